"""Read a file to learn from: find its target, and decide what each other column is."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

from ..errors import show
from . import kinds, layout
from .cells import is_code, is_number, name_key, number, unit_of
from .columns import Categories, Column, Numbers, are_capital_codes, if_missing
from .delimited import Delimited
from .forms import open_sheet
from .options import Options
from .schema import Origin, Schema
from .sheet import Chunk, Sheet
from .survey import Survey
from .table import Table, listing
from .text import Text

MAX_CLASSES = 1000
KINDS = {"gaussian": "numbers", "categorical": "categories", "text": "text"}
GIVEN = {"ignore": "ignore", "categorical": "categorical", "numeric": "gaussian", "text": "text"}
Verdicts = dict[int, str]  # for each column, its kind or the reason why it is left out


def training_table(text: Text, target: str | None, options: Options) -> Table:
    key = None if target is None or target.lower() in ("first", "last") else name_key(target)
    sheet = open_sheet(text, options, lambda cell: name_key(cell) == key)
    label, given = find_target(sheet, target), given_kinds(sheet)
    if given.get(label, "categorical") != "categorical":
        raise sheet.error("the target cannot be ignored, numeric or text", None, sheet.names[label])
    rows = Schema(sheet, {}, label, Column(sheet, sheet.names[label]))
    ignored = {j for j in given if given[j] == "ignore"}
    whole = Survey(sheet, (chunk for chunk, _ in rows.labelled()), ignored)
    labels = labels_of(whole, label, declared=label in given or label in sheet.categories)
    verdicts = judge_all(whole, label, given)

    def table(verdicts: Verdicts) -> Table:
        features = {j: column_of(whole, j, kind) for j, kind in verdicts.items() if kind in KINDS}
        schema = Schema(sheet, features, label, labels)
        notes = rows.row_notes + column_notes(whole, schema, labels, verdicts)
        found = {column.title: column.kind for column in features.values()}
        made = Table(
            text.name, found, schema.batches, lambda: notes, origin(whole, schema, verdicts)
        )
        made.judged_on = judged_on
        for j, column in features.items():
            if j in sheet.categories and column.kind == "categorical":
                values = dict.fromkeys(map(column.value, sheet.categories[j]))
                made.categories[column.title] = [x for x in values if x is not None]
            elif column.kind == "categorical" and j not in given and not options.kind:
                are_numerals = whole.profiles[j].n_numbers and not column.mark  # strings like "007"
                made.undecided.update(() if are_numerals else [column.title])
        return made

    def judged_on(flags: Iterable[object]) -> Table:
        """Judge the kinds again on some rows. Counters, codes and mixed columns keep theirs."""
        fixed = {
            j: verdicts[j]
            for j, each in whole.profiles.items()
            if j in verdicts
            and (each.counts_rows or each.has_leading_zero or (each.n_numbers and each.n_words))
        }
        part = Survey(sheet, chosen(rows, flags), {*ignored, *fixed, label})
        return table(judge_all(part, label, {**fixed, **given}))

    return table(verdicts)


def chosen(rows: Schema, flags: Iterable[object]) -> Iterator[Chunk]:
    remaining = iter(flags)
    for chunk, labels in rows.labelled():
        if any(keep := list(islice(remaining, len(labels)))):
            yield chunk.only(keep)


def find_target(sheet: Sheet, target: str | None) -> int:
    j = sheet.find_target(target)
    if isinstance(sheet, Delimited):
        check_first_row(sheet, j, is_named=target is not None and sheet.lookup(target) is not None)
    if j is None:
        unknown = f"no column is {show(target)}"
        fault = "name the column to predict, or say first or last" if target is None else unknown
        in_doubt = sheet.delimiter and sheet.has_header
        hint = ". If the file has no header, use --no-header" if in_doubt else ""
        raise sheet.error(f"--target: {fault}. {sheet.offer()}{hint}")
    return j


def check_first_row(sheet: Delimited, target: int | None, is_named: bool) -> None:
    """Refuse data in place of the header, and a title in place of data."""
    first, votes = sheet.sample[0], layout.votes(sheet.sample)
    like_the_labels = votes[target] if target is not None and target < len(votes) else None
    if sheet.options.header is None:
        # A word that the user named, and that is unlike the labels, proves that this is a header.
        proven = is_named and not like_the_labels and not is_number(sheet.names[target or 0])
        if (layout.looks_like_data(sheet.sample) and not proven) or (
            like_the_labels and not is_named
        ):
            raise sheet.missing_header()
    if like_the_labels is False and not sheet.has_header and sum(map(bool, first)) == 1:
        raise sheet.error("this looks like a title, not a row of data. Remove it", sheet.top_line)


def given_kinds(sheet: Sheet) -> Verdicts:
    given: dict[int, str] = {}
    for option in GIVEN:
        for j in sheet.select(getattr(sheet.options, option), f"--{option}"):
            if given.setdefault(j, option) != option:
                raise sheet.error(
                    f"it is in both --{given[j]} and --{option}", None, sheet.names[j]
                )
    unused = {j: kind for j, kind in sheet.kinds.items() if kind == "ignore"}
    return {**unused, **{j: GIVEN[option] for j, option in given.items()}}


# The kind of each column.


def judge_all(survey: Survey, label: int, given: Mapping[int, str]) -> Verdicts:
    sheet = survey.sheet
    columns = [j for j in range(len(sheet.names)) if j != label and given.get(j) != "ignore"]
    found = {j: given.get(j) or first_verdict(survey, j) for j in columns}
    if all(each in (*kinds.LEFT_OUT, kinds.ROW_NUMBERS) for each in found.values()):
        # With nothing else to learn from, these are the data.
        instead = {kinds.ROW_NUMBERS: "gaussian"}
        instead |= {kinds.VARIED: "text"} if sheet.options.kind == "text" else {}
        found = {j: instead.get(verdict, verdict) for j, verdict in found.items()}
    for j, verdict in found.items():
        if j not in given and verdict not in kinds.LEFT_OUT:
            found[j] = checked_kind(survey, j, verdict)
    if not KINDS.keys() & found.values():
        reasons = "".join(f"; {show(sheet.names[j])}: {found[j]}" for j in columns[:8])
        advice = "Use --text, --categorical or --numeric to keep one, or check --delimiter"
        raise sheet.error(f"no column is left to learn from{reasons}. {advice}")
    return found


def first_verdict(survey: Survey, j: int) -> str:
    sheet, profile = survey.sheet, survey.profiles[j]
    n_values, declared = profile.n_numbers + profile.n_words, sheet.kinds.get(j)
    if sheet.has_header and j in sheet.unnamed and 0 < n_values <= max(1, survey.n_rows / 5):
        return kinds.SPILLED
    is_rare = 0 < n_values <= max(1, survey.n_rows / 1000)
    if is_rare and not (sheet.delimiter or declared) and len(sheet.names) > 1000:
        return kinds.RARE  # a key of JSON Lines
    verdict = kinds.judge(sheet.names[j], profile, survey.n_rows)
    # A declared kind does not make a row counter or a name worth learning from.
    is_empty = not profile.seen if declared == "categorical" else verdict == kinds.EMPTY
    useless = is_empty or verdict in (kinds.COUNTER, kinds.IDENTIFIER, kinds.VARIED)
    if declared == "text" or (declared and not useless):
        return declared
    are_numbers = profile.has_leading_zero and profile.mostly_numbers and not useless
    return "gaussian" if are_numbers and sheet.options.kind == "gaussian" else verdict


def checked_kind(survey: Survey, j: int, verdict: str) -> str:
    """Stop where a column could be read in two ways. `only` is the kind that the model takes."""
    sheet, profile, only = survey.sheet, survey.profiles[j], survey.sheet.options.kind
    numeric = verdict == "gaussian" if j in sheet.kinds else kinds.holds_numbers(profile)
    name, (line, word) = show(sheet.names[j]), profile.first_word or (None, "")
    no_digit = not any(map(str.isdecimal, word))
    whole_column = f"--categorical {name} or --ignore {name}"
    if verdict == kinds.ROW_NUMBERS:
        line, cause = min(profile.seen.values()), "it counts the rows, so it may be an identifier"
        cause += f". Use --ignore {name} if it is, or else --numeric {name}"
    elif verdict == kinds.LEADING_ZEROS and not word and only != "categorical":
        line = next((n for cell, n in profile.seen.items() if is_code(cell)), None)
        cause = "a number has a leading zero, so these may be codes"
        cause += f". Use --numeric {name} if they are measurements, or else {whole_column}"
    elif (numeric or (verdict == kinds.QUANTITIES and no_digit)) and word and only != "categorical":
        cause = f"{show(word)} is in a column of numbers. {if_missing(word)}"
        cause += f". For the whole column, use {whole_column}"
    elif verdict == kinds.QUANTITIES and only != "categorical":
        cause = f"{show(word)} is a number with a unit. Remove the units, or use {whole_column}"
    elif only == "gaussian" and not numeric and verdict != "text":
        cause = f"this model takes numbers, but {name} holds words"
        cause += f". Use --ignore {name}, or --model mixed"
    else:
        return verdict if only is None or (only, verdict) == ("gaussian", "text") else only
    raise sheet.error(cause, line, sheet.names[j])


# How each column is read.


def column_of(survey: Survey, j: int, kind: str) -> Column:
    sheet, seen = survey.sheet, survey.profiles[j].seen
    sheet.lookup(name := sheet.names[j])  # refuses a name that two columns share
    if kind == "text":
        return Column(sheet, name)
    column = Numbers(sheet, name, survey.decimal_mark(j)) if kind == "gaussian" else None
    found = column or categories_of(survey, j, all_numbers=not survey.profiles[j].n_words)
    some = list(islice(seen, 100 if column else None))
    found.convert(some, [seen[cell] for cell in some])  # to find its unit, and to fail early
    return found


def categories_of(survey: Survey, j: int, all_numbers: bool) -> Categories:
    """Categories are numbers only if all are, and none is a code such as 007."""
    sheet, profile = survey.sheet, survey.profiles[j]
    if all_numbers:  # $5 is not €5
        all_numbers = len(set(map(unit_of, profile.seen)) - {""}) < 2
    if declared := sheet.categories.get(j):  # Weka tells 1.1 from 1.10
        all_numbers = len(set(map(number, declared)) - {None}) == len(declared)
    as_numbers = (
        all_numbers and profile.n_numbers and not any(map(is_code, declared or profile.seen))
    )
    column = Categories(sheet, sheet.names[j], survey.decimal_mark(j) if as_numbers else None)
    column.case = column.case or ("keep" if declared else None)
    column.among_codes = are_capital_codes(profile.values)
    return column


def labels_of(survey: Survey, j: int, declared: bool) -> Categories:
    """Labels are integers if all are whole numbers, and otherwise strings."""
    sheet, profile, name = survey.sheet, survey.profiles[j], survey.sheet.names[j]
    numeric = not profile.n_words and not profile.n_gaps
    cells, lines = list(profile.seen), list(profile.seen.values())
    if profile.mostly_numbers and not numeric and not declared:
        line, word = profile.first_word or next(
            (n, x) for n, x in zip(lines, cells) if not is_number(x)
        )
        advice = f"{if_missing(word)}. If it is a class, name the target in --categorical"
        raise sheet.error(f"{show(word)} is among labels that are numbers. {advice}", line, name)
    labels = categories_of(survey, j, numeric)
    classes = set(labels.convert(cells, lines)) - {None}
    n, fractions = len(classes), float in map(type, classes)
    scattered = 2 * n > profile.n_sampled and n >= (3 if fractions else 10)
    if not declared and (scattered or (numeric and n > (10 if fractions else 30))):
        looks = "looks continuous" if numeric else "has a different value in most rows"
        cause = f"the target {looks} ({listing(cells, 4)}), but a classifier predicts classes"
        cause += (
            f". Choose another --target, or if these are classes, use --categorical {show(name)}"
        )
    elif n > MAX_CLASSES or not profile.has_room:
        cause = f"there are more classes than the limit of {MAX_CLASSES:,}"
    elif n < 2:
        cause = f"there is only one class, {listing(classes)}"
    else:
        labels.as_text, labels.read = fractions, {}  # the library takes 0.5 for a continuous target
        labels.convert(cells, lines)
        return labels
    raise sheet.error(cause, column=name)


# What is said, and what the model remembers.


def column_notes(
    survey: Survey, schema: Schema, labels: Categories, verdicts: Verdicts
) -> list[str]:
    def named(verdict: str) -> list[str]:
        return [survey.sheet.names[j] for j in verdicts if verdicts[j] == verdict]

    notes = [f"target {show(labels.title)}: {listing(sorted({*labels.read.values()} - {None}))}"]
    notes += [f"{title}: {listing(named(x), 12)}" for x, title in KINDS.items() if named(x)]
    if commas := with_mark(survey, schema, ","):
        notes.append(f"decimal commas: {listing(commas)}")
    counts = []
    for j, column in schema.features.items():
        own = survey.profiles[j]
        if n := survey.n_rows - own.n_numbers - own.n_words - (0 if column.mark else own.n_gaps):
            counts.append(f"{n:,} in {show(column.title, 40)}")
    if counts:
        more = f" and in {len(counts) - 40:,} more columns" if len(counts) > 40 else ""
        notes.append(f"missing cells: {', '.join(counts[:40])}{more}")
    reasons = [(reason, advice) for reason, advice in kinds.LEFT_OUT.items() if named(reason)]
    return notes + [f"left out {listing(named(x))}: {x}{advice}" for x, advice in reasons]


def with_mark(survey: Survey, schema: Schema, mark: str) -> list[str]:
    """The columns that have numbers with this decimal mark."""
    marked = [each for j, each in schema.features.items() if each.mark and survey.profiles[j].marks]
    return [each.title for each in marked if (each.mark == ",") == (mark == ",")]


def origin(survey: Survey, schema: Schema, verdicts: Verdicts) -> dict[str, object]:
    sheet, options, columns = survey.sheet, survey.sheet.options, schema.features.values()
    commas, points = with_mark(survey, schema, ","), with_mark(survey, schema, ".")
    blank = {j for j, verdict in verdicts.items() if verdict in (kinds.EMPTY, kinds.SPILLED)}
    return Origin(
        columns=sheet.names[: max(set(range(len(sheet.names))) - blank) + 1],
        features=[each.title for each in columns],
        empty=[sheet.names[j] for j in sorted(blank - sheet.unnamed)],
        target=schema.labels.title,
        header=sheet.has_header,
        encoding=options.encoding or "",
        delimiter=sheet.delimiter,
        quotes=options.quotes or "",
        decimal=options.decimal or ("," if commas else "." if points else ""),
        points=points if commas else [],
        units={x.title: x.unit for x in columns if isinstance(x, Numbers) and x.unit is not None},
        case=options.case or "",
        missing=list(options.missing),
        not_missing=list(options.not_missing),
    )._asdict()
