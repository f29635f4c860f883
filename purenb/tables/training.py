"""Read a file to learn from: find its target, and decide what each other column is."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import partial

from ..errors import show
from ..likelihoods.base import Column
from . import kinds, layout
from .cells import is_code, is_number, name_key, number
from .columns import NewCategories, Numbers, Text, if_missing
from .grid import Grid
from .options import Options
from .origin import Origin
from .source import Source
from .stream import Converter, batches, convert
from .survey import Survey
from .table import Table, listing
from .target import read_labels

KEEPING = {kinds.COUNTER: " (--numeric keeps it)", kinds.IDENTIFIER: " (--categorical keeps it)"}
KIND_NAMES = {"gaussian": "numbers", "categorical": "categories", "text": "text"}


def training_table(source: Source, target: str | None, options: Options) -> Table:
    key = None if target is None or target.lower() in ("first", "last") else name_key(target)
    grid = Grid(source, lambda cell: name_key(cell) == key, options)
    label = _find_target(grid, target)
    given = _given_kinds(grid)
    if given.get(label, "categorical") != "categorical":
        raise grid.error("the target cannot be ignored, numeric or text", column=grid.names[label])
    used = [j for j in range(len(grid.names)) if given.get(j) != "ignore"]
    survey = Survey(grid, used, label)
    survey.run()
    labels = read_labels(survey, label, declared=label in given or bool(_declared(grid, label)))
    used.remove(label)
    chosen, left_out = _choose_kinds(survey, used, given)
    columns, converters, marks = _read_as(survey, chosen)

    notes = survey.notes()
    notes.append(
        f"target {show(grid.names[label])}: {listing(sorted({*labels.values()} - {None}))}"
    )
    for kind, title in KIND_NAMES.items():
        if names := [name for name in columns if columns[name] == kind]:
            notes.append(f"{title}: {listing(names, 12)}")
    if commas := [grid.names[j] for j in marks if marks[j] == "," and survey.profiles[j].marks]:
        notes.append(f"decimal commas: {listing(commas)}")
    for reason in kinds.LEFT_OUT:
        if names := [grid.names[j] for j in left_out if left_out[j] == reason]:
            notes.append(f"left out {listing(names)}: {reason}{KEEPING.get(reason, '')}")
    points = [grid.names[j] for j in marks if marks[j] == "." and survey.profiles[j].marks]
    last = max(
        j for j in range(len(grid.names)) if left_out.get(j) not in (kinds.EMPTY, kinds.SPILLED)
    )
    origin = Origin(
        columns=grid.names[: last + 1],
        features=[grid.names[j] for j in chosen],
        empty=[grid.names[j] for j in left_out if left_out[j] == kinds.EMPTY and grid.names[j]],
        target=grid.names[label],
        header=grid.header,
        encoding=options.encoding or "",
        delimiter=grid.form.delimiter,
        quotes=options.quotes or "",
        decimal=options.decimal or ("," if commas else "." if points else ""),
        points=points if commas else [],
        case=options.case or "",
        missing=list(options.missing),
        not_missing=list(options.not_missing),
    )

    def table(columns: dict[Column, str], converters: dict[int, Converter]) -> Table:
        stream = partial(batches, survey, converters, labels)
        found = Table(source.name, columns, stream, notes, origin._asdict(), judged_on)
        for j, converter in converters.items():
            profile = survey.profiles[j]
            are_words = (
                not (profile.n_numbers and (profile.n_words or any(map(is_code, profile.seen))))
                and columns[grid.names[j]] == "categorical"
            )
            if are_words and j not in given and not options.kind and not _declared(grid, j):
                found.undecided.add(grid.names[j])
            if columns[grid.names[j]] == "categorical" and _declared(grid, j):
                values = convert(grid, j, converter, _declared(grid, j))
                found.categories[grid.names[j]] = [
                    x for x in dict.fromkeys(values) if x is not None
                ]
        return found

    def judged_on(rows: Iterable[object]) -> Table:
        """Row counters, and words among numbers, are facts of the whole file, so they stay."""
        grid.read_often = True
        mixed = {j for j in used if survey.profiles[j].n_numbers and survey.profiles[j].n_words}
        dropped = {j for j in left_out if j in mixed or left_out[j] == kinds.COUNTER}
        candidates = [j for j in used if j not in dropped]
        part = Survey(grid, candidates, label)
        part.run(rows)
        own, _ = _choose_kinds(
            part, candidates, {**{j: chosen[j] for j in mixed - dropped}, **given}
        )
        return table(columns, converters) if own == chosen else table(*_read_as(survey, own)[:2])

    return table(columns, converters)


def _read_as(
    survey: Survey, chosen: dict[int, str]
) -> tuple[dict[Column, str], dict[int, Converter], dict[int, str]]:
    """The kind of each chosen column by name, its converter, and its decimal mark if it has one."""
    marks = survey.decimal_marks(j for j in chosen if _reads_numbers(survey, j, chosen[j]))
    converters = {j: _converter(survey, j, kind, marks.get(j)) for j, kind in chosen.items()}
    return {survey.grid.names[j]: kind for j, kind in chosen.items()}, converters, marks


def _find_target(grid: Grid, target: str | None) -> int:
    j = grid.find_target(target)
    if grid.options.header is None:
        named = None if target is None else grid.lookup(target)
        like_its_column = j is not None and layout.votes(grid.sample)[j : j + 1] == [True]
        # A word that the user named, and that is unlike its column, proves that this is a header.
        proven = named is not None and not like_its_column and not is_number(grid.names[named])
        if (not proven and layout.looks_like_data(grid.sample)) or (
            named is None and like_its_column
        ):
            raise grid.missing_header()
    if j is None:
        fault = (
            "name the column to predict, or say first or last"
            if target is None
            else f"no column is {show(target)}"
        )
        hint = ". If the file has no header, use --no-header" * (
            grid.header and not grid.form.names
        )
        raise grid.error(f"--target: {fault}. {grid.offer()}{hint}")
    alone = "".join(grid.sample[0]).strip() == grid.sample[0][j].strip()
    if not grid.header and alone and layout.votes(grid.sample)[j : j + 1] == [False]:
        raise grid.error("this looks like a title, not a row of data. Remove it", grid.top_line)
    return j


def _declared(grid: Grid, j: int) -> Sequence[str]:
    """The values that the file itself lists for a column."""
    return grid.form.categories.get(grid.form.names[j], ()) if grid.form.categories else ()


def _given_kinds(grid: Grid) -> dict[int, str]:
    given: dict[int, str] = {}
    for option in ("ignore", "categorical", "numeric", "text"):
        for j in grid.select(getattr(grid.options, option), f"--{option}"):
            if given.setdefault(j, option) != option:
                raise grid.error(f"it is in both --{given[j]} and --{option}", column=grid.names[j])
    return {**dict.fromkeys(grid.unused(), "ignore"), **given}


def _choose_kinds(
    survey: Survey, columns: list[int], given: dict[int, str]
) -> tuple[dict[int, str], dict[int, str]]:
    """The kind of each column that is used, and the reason for each that is left out."""
    grid, only = survey.grid, survey.options.kind
    verdicts = {
        j: kinds.judge(grid.names[j], survey.profiles[j], survey.n_rows, leading=j == 0)
        for j in columns
    }
    for j in columns:  # a declared kind does not make a row counter or a name worth learning from
        declared = grid.form.kinds.get(grid.names[j])
        if declared == "text" or (declared and verdicts[j] not in kinds.LEFT_OUT):
            verdicts[j] = declared
    for j in columns:  # where a row's text has spilled over into the cells beside it
        profile = survey.profiles[j]
        sparse = 0 < profile.n_numbers + profile.n_words <= max(1, survey.n_rows / 5)
        if sparse and grid.header and not grid.titles[j]:
            verdicts[j] = kinds.SPILLED
    if not any(j in given or verdicts[j] not in kinds.LEFT_OUT for j in columns):
        for j in columns:  # with nothing else to learn from, these are the data
            if verdicts[j] == kinds.COUNTER and not kinds.named_like_an_identifier(grid.names[j]):
                verdicts[j] = "gaussian"
            elif only == "text" and verdicts[j] in (kinds.IDENTIFIER, kinds.TOO_VARIED):
                verdicts[j] = "text"
    chosen: dict[int, str] = {}
    for j, verdict in verdicts.items():
        grid.lookup(grid.names[j])  # refuses a name that two columns share
        if j in given:
            chosen[j] = "gaussian" if given[j] == "numeric" else given[j]
        elif verdict not in kinds.LEFT_OUT:
            chosen[j] = _inferred_kind(survey, j, verdict)
    if not chosen:
        reasons = "".join(f"; {show(grid.names[j])}: {verdicts[j]}" for j in columns[:8])
        advice = "Use --text, --categorical or --numeric to keep one, or check --delimiter"
        raise grid.error(f"no column is left to learn from{reasons}. {advice}")
    return chosen, {j: verdict for j, verdict in verdicts.items() if j not in chosen}


def _inferred_kind(survey: Survey, j: int, verdict: str) -> str:
    profile, only = survey.profiles[j], survey.options.kind
    numeric = kinds.holds_numbers(profile)
    if survey.grid.names[j] in survey.grid.form.kinds:
        numeric = verdict == "gaussian"
    name = show(survey.grid.names[j])

    def stray(cell: str) -> str | None:
        if not profile.is_word(cell):
            return None
        return (
            f"{show(cell)} is in a column of numbers. {if_missing(cell)}. "
            f"For the whole column, use --categorical {name} or --ignore {name}"
        )

    def with_unit(cell: str) -> str | None:
        if not (profile.is_word(cell) and any(map(str.isdecimal, cell))):
            return stray(cell)
        advice = f"Remove the units, or use --categorical {name} or --ignore {name}"
        return f"{show(cell)} is a number with a unit. {advice}"

    if numeric and profile.n_words and only != "categorical":
        raise survey.grid.blame(j, stray)
    if verdict == kinds.QUANTITIES and only != "categorical":
        raise survey.grid.blame(j, with_unit)
    if only == "gaussian" and not numeric:
        if verdict == "text":
            return "text"
        advice = f"Use --ignore {name}, or --model mixed"
        raise survey.grid.error(f"this model takes numbers, but {name} holds words. {advice}")
    return only or verdict


def _reads_numbers(survey: Survey, j: int, kind: str) -> bool:
    """Categories are numbers only if all are, and none is a code such as 007."""
    profile = survey.profiles[j]
    if kind != "categorical":
        return kind == "gaussian"
    if declared := _declared(survey.grid, j):  # Weka tells 1 from 1.0
        numbers = set(map(number, declared)) - {None}
        return len(numbers) == len(declared) and not any(map(is_code, declared))
    return profile.n_numbers > profile.n_words == 0 and not any(map(is_code, profile.seen))


def _converter(survey: Survey, j: int, kind: str, decimal: str | None) -> Converter:
    missing = survey.options.missing_spellings(among_numbers=decimal is not None)
    if kind == "gaussian":
        return Numbers(missing, decimal or ".")
    if kind == "text":
        return Text(missing)
    categories = NewCategories(
        missing, survey.options.case or ("keep" if _declared(survey.grid, j) else None), decimal
    )
    convert(survey.grid, j, categories, list(survey.profiles[j].seen))  # to fail before learning
    return categories
