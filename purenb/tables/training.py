"""Read a file to learn from: find its target, survey it, and give each column its converter."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from typing import Any

from ..errors import show
from .cells import is_code, is_number, name_key, number, unit_of
from .columns import Categories, Column, Numbers, are_capital_codes, labelled, rows_of
from .delimited import Delimited, looks_like_data, votes
from .forms import open_sheet
from .kinds import EMPTY, IF_MISSING, KINDS, LEFT_OUT, UNNAMED, Verdicts, judge_all
from .options import Options, Origin
from .sheet import Chunk, Row, Sheet
from .survey import Profile, survey
from .table import Batch, Table, listing
from .text import Text

MAX_CLASSES = 1000
MOST_HELD = 16  # chunks
GIVEN = {"ignore": "ignore", "categorical": "categorical", "numeric": "gaussian", "text": "text"}


class Training:
    """The first pass over a file. `table` then gives its rows, in a second pass."""

    def __init__(self, text: Text, target: str | None, options: Options) -> None:
        key = None if target is None or target.lower() in ("first", "last") else name_key(target)
        self.sheet = sheet = open_sheet(text, options, lambda cell: name_key(cell) == key)
        j = find_target(sheet, target)
        column, given = Column(sheet, j), given_kinds(sheet)
        if given.get(j, "categorical") != "categorical":
            raise column.stop("the target cannot be ignored, numeric or text")
        ignored = {each for each in given if given[each] == "ignore"}
        self.profiles = survey(sheet, (chunk for chunk, _ in labelled(column)), ignored)
        self.labels = labels_of(self.profiles[j], declared=j in given or j in sheet.categories)
        self.given = {**given, j: "ignore"}  # the target is not a feature
        self.verdicts = judge_all(self.profiles, self.given)
        self.held: list[tuple[Chunk, Sequence[Any]]] | None = None  # see `judged_on`

    def judged_on(self, flags: Iterable[object]) -> Table:
        """Judge the kinds again on some rows. Counters, codes and mixed columns keep theirs."""
        # Each fold needs the rows three times, so a small file is held in memory.
        if self.held is None and len(self.profiles) < 100:  # a wider table has larger chunks
            start = list(islice(labelled(self.labels), MOST_HELD))
            self.held = start if len(start) < MOST_HELD else []
        fixed, remaining, chunks = dict(self.given), iter(flags), self.held or labelled(self.labels)
        for each in self.profiles:
            if each.counts_from or each.has_leading_zero or (each.n_numbers and each.n_words):
                fixed[each.j] = self.verdicts.get(each.j, "ignore")
        chosen = (x.only(list(islice(remaining, len(y)))) for x, y in chunks)
        profiles = survey(self.sheet, (chunk for chunk in chosen if chunk.lines), ignored=fixed)
        return self.table(judge_all(profiles, fixed))

    def table(self, verdicts: Verdicts) -> Table:
        """The table of the columns that have a kind."""
        sheet, profiles = self.sheet, self.profiles
        features = {j: column_of(profiles[j], x) for j, x in verdicts.items() if x in KINDS}
        marks = {x.title: x.mark for j, x in features.items() if x.mark and profiles[j].marks}
        commas = [name for name, mark in marks.items() if mark == ","]
        points = [name for name, mark in marks.items() if mark != ","]
        notes = self.notes(features, verdicts, commas)

        def batches() -> Iterator[Batch]:
            for chunk, labels in self.held or labelled(self.labels):
                yield chunk.lines, rows_of(chunk, features.values()), labels

        kinds = {each.title: each.kind for each in features.values()}
        origin = self.origin(list(features.values()), verdicts, commas, points)._asdict()
        table = Table(sheet.text.name, kinds, batches, lambda: notes, origin)
        table.judged_on = self.judged_on
        for j, column in features.items():
            if column.kind == "categorical" and j in sheet.categories:
                values = dict.fromkeys(map(column.value, sheet.categories[j]))
                table.categories[column.title] = [x for x in values if x is not None]
            elif column.kind == "categorical" and j not in self.given and not sheet.options.kind:
                are_numerals = profiles[j].n_numbers and not column.mark  # strings like "007"
                table.undecided.update(() if are_numerals else [column.title])
        return table

    def notes(self, features: dict[int, Column], verdicts: Verdicts, commas: Row) -> list[str]:
        def named(verdict: str) -> list[str]:
            return [self.sheet.names[j] for j in verdicts if verdicts[j] == verdict]

        classes, counts = sorted({*self.labels.read.values()} - {None}), []
        for j, column in features.items():
            own = self.profiles[j]
            n_values = own.n_numbers + own.n_words + (0 if column.mark else own.n_gaps)
            if n_values < own.n_rows:
                counts.append(f"{own.n_rows - n_values:,} in {show(column.title, 40)}")
        more = f" and in {len(counts) - 40:,} more columns" if len(counts) > 40 else ""
        notes = [*self.sheet.row_notes, f"target {show(self.labels.title)}: {listing(classes)}"]
        notes += [f"{title}: {listing(named(x), 12)}" for x, title in KINDS.items() if named(x)]
        notes += [f"decimal commas: {listing(commas)}"] if commas else []
        notes += [f"missing cells: {', '.join(counts[:40])}{more}"] if counts else []
        return notes + [f"left out {listing(named(x))}: {x}" for x in LEFT_OUT if named(x)]

    def origin(self, columns: list[Column], verdicts: Verdicts, commas: Row, points: Row) -> Origin:
        """`commas` and `points` name the columns that have numbers with each decimal mark."""
        sheet, options = self.sheet, self.sheet.options
        blank = {j for j, verdict in verdicts.items() if verdict in (EMPTY, UNNAMED)}
        units = {each.title: each.unit for each in columns if isinstance(each, Numbers)}
        return Origin(
            columns=sheet.names[: max(set(range(len(sheet.names))) - blank) + 1],
            features=[each.title for each in columns],
            empty=[sheet.names[j] for j in sorted(blank - sheet.unnamed)],
            target=self.labels.title,
            header=sheet.has_header,
            encoding=options.encoding or "",
            delimiter=sheet.delimiter,
            quotes=options.quotes or "",
            decimal=options.decimal or ("," if commas else "." if points else ""),
            points=points if commas else [],
            units={name: unit for name, unit in units.items() if unit is not None},
            case=options.case or "",
            missing=list(options.missing),
            not_missing=list(options.not_missing),
        )


def find_target(sheet: Sheet, target: str | None) -> int:
    """This also refuses data in place of the header, and a title in place of data."""
    j = sheet.find_target(target)
    if isinstance(sheet, Delimited):
        tally, is_named = votes(sheet.sample), target and sheet.lookup(target) is not None
        like_the_labels = tally[j] if j is not None and j < len(tally) else None
        # A word that the user named, and that is unlike the labels, proves that this is a header.
        proven = is_named and not like_the_labels and not is_number(sheet.names[j or 0])
        in_doubt = looks_like_data(sheet.sample) or (like_the_labels and not is_named)
        if sheet.options.header is None and in_doubt and not proven:
            raise sheet.missing_header()
        is_one_cell = sum(map(bool, sheet.sample[0])) == 1
        if is_one_cell and like_the_labels is False and not sheet.has_header:
            raise sheet.error("this looks like a title, not data. Remove it", sheet.top_line)
    if j is None:
        raise sheet.no_target(target)
    return j


def given_kinds(sheet: Sheet) -> Verdicts:
    given: dict[int, str] = {}
    for option in GIVEN:
        for j in sheet.select(getattr(sheet.options, option), f"--{option}"):
            if (other := given.setdefault(j, option)) != option:
                raise sheet.error(f"it is in both --{other} and --{option}", None, sheet.names[j])
    unused = {j: kind for j, kind in sheet.kinds.items() if kind == "ignore"}
    return {**unused, **{j: GIVEN[option] for j, option in given.items()}}


def column_of(profile: Profile, kind: str) -> Column:
    sheet, j = profile.sheet, profile.j
    sheet.lookup(profile.title)  # refuses a name that two columns share
    if kind == "text":
        return Column(sheet, j)
    if kind == "categorical":
        return categories_of(profile, all_numbers=not profile.n_words)
    column = Numbers(sheet, j, profile.decimal_mark())
    column.convert(list(islice(profile.seen, 100)), list(profile.seen.values()))  # finds its unit
    return column


def categories_of(profile: Profile, all_numbers: bool) -> Categories:
    """Categories are numbers only if all are, and none is a code such as 007."""
    sheet, seen = profile.sheet, profile.seen
    if declared := sheet.categories.get(profile.j):  # Weka tells 1.1 from 1.10
        all_numbers = len(set(map(number, declared)) - {None}) == len(declared)
    elif all_numbers:  # $5 is not €5
        all_numbers = len(set(map(unit_of, seen)) - {""}) < 2
    as_numbers = all_numbers and profile.n_numbers and not any(map(is_code, declared or seen))
    column = Categories(sheet, profile.j, profile.decimal_mark() if as_numbers else "")
    column.case = column.case or ("keep" if declared else None)
    column.among_codes = are_capital_codes(profile.values)
    column.convert(list(seen), list(seen.values()))  # to fail before the second pass
    return column


def labels_of(profile: Profile, declared: bool) -> Categories:
    """Labels are integers if all are whole numbers, and otherwise strings."""
    numeric, name = not profile.n_words and not profile.n_gaps, show(profile.title)
    if profile.mostly_numbers and not numeric and not declared:
        word = next(filterfalse(is_number, [*profile.values, *profile.seen]), "")
        cause = f"{show(word)} is among labels that are numbers. {IF_MISSING} {show(word)}"
        advice = "If it is a class, name the target in --categorical"
        raise profile.stop(f"{cause}. {advice}", profile.seen.get(word))
    labels = categories_of(profile, numeric)
    classes = set(labels.read.values()) - {None}
    n, fractions = len(classes), float in map(type, classes)
    scattered = 2 * n > profile.n_sampled and n >= (3 if fractions else 10)
    if not declared and (scattered or (numeric and n > (10 if fractions else 30))):
        looks = "looks continuous" if numeric else "has a different value in most rows"
        raise profile.stop(
            f"the target {looks} ({listing(profile.seen, 4)}), but a classifier predicts classes. "
            f"Choose another --target, or if these are classes, use --categorical {name}"
        )
    if n > MAX_CLASSES or not profile.has_room:
        raise profile.stop(f"there are more classes than the limit of {MAX_CLASSES:,}")
    if n < 2:
        raise profile.stop(f"there is only one class, {listing(classes)}")
    if fractions or str in map(type, classes):  # the library takes 0.5 for a continuous target
        labels.as_text = True
        labels.read = {cell: labels.value(cell) for cell in labels.read}
    return labels
