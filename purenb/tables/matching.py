"""Read a file for a fitted model, in one pass, and spell its values as the model knows them."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from ..errors import show
from .cells import PROBABLY_POINT
from .columns import Categories, Column, Numbers
from .options import ONE_COLUMN, Options
from .positions import Expected, find_columns, matching_sheet
from .schema import Schema
from .sheet import Chunk, Sheet
from .survey import Survey
from .table import Batch, Table, TableError, listing, plural
from .text import File, Text


def matching_table(
    file: File,
    model: Any,
    target: str | None,
    options: Options,
    purpose: str,
    progress: Callable[[int], None] | None = None,
) -> MatchingTable:
    expected = Expected(model, options)
    text = Text(file, options.encoding, progress, expected.origin.encoding)
    return MatchingTable(text, expected, target, purpose)


class MatchingTable(Table):
    """Its `purpose` is to "predict" every row, or to "score" or "learn" the rows with a label."""

    def __init__(self, text: Text, expected: Expected, target: str | None, purpose: str) -> None:
        self.expected, self.target, self.purpose = expected, target, purpose
        self.sheet = sheet = matching_sheet(text, expected, needs_labels=purpose != "predict")
        label = find_target(sheet, target, expected.origin.target, purpose != "predict")
        start = Survey(sheet, islice(sheet.chunks(), 1))  # the first rows show the decimal marks
        positions = find_columns(start, expected, label)
        features = columns_for(start, expected, positions, "learned" if purpose == "learn" else "")
        title = "" if label is None else sheet.names[label]
        are_numbers = any(type(c) is int for c in expected.classes)
        mark = (sheet.options.decimal or PROBABLY_POINT) if are_numbers else None
        unseen = "learned" if sheet.options.new_labels else "refused"
        unseen = "ignored" if purpose == "predict" else unseen
        labels = Categories(sheet, title, mark, expected.classes, unseen)
        self.schema = Schema(sheet, features, label, labels, needs_labels=purpose != "predict")
        self.categories_read = [x for x in features.values() if isinstance(x, Categories)]
        super().__init__(text.name, expected.kinds, self._batches, self._all_notes)

    def with_cells(self) -> Iterator[tuple[Batch, Chunk]]:
        """Each batch, with the cells from which it came."""
        for column in self.categories_read:
            column.n_unseen = 0
        for chunk, labels in self.schema.labelled():
            if self.purpose == "learn":
                self.refuse_new_columns(chunk)
            yield (chunk.lines, self.expected.shaped(self.schema.rows(chunk)), labels), chunk

    def _batches(self) -> Iterator[Batch]:
        return (batch for batch, _ in self.with_cells())

    def refuse_new_columns(self, chunk: Chunk) -> None:
        for name in self.expected.origin.empty:
            cells = chunk.column(self.sheet.lookup(name))
            for line, cell in zip(chunk.lines, map(str.strip, cells)):
                if cell not in self.sheet.missing.among_numbers:
                    cause = "it had no values in the first file, so the model left it out"
                    raise self.sheet.error(f"{cause}. Fit again on all the rows", line, name)

    def _all_notes(self) -> list[str]:
        sheet, schema = self.sheet, self.schema
        if not schema.row_notes:
            all(schema.labelled())
        notes, used = list(schema.row_notes), {*schema.features, schema.target}
        if unused := [sheet.names[j] for j in sheet.in_use() if j not in used]:
            notes.append(f"not used by the model: {listing(unused)}")
        effect = "is learned" if self.purpose == "learn" else "carries no evidence"
        return notes + [
            f"{show(each.title)} has {plural(each.n_unseen, 'cell')} with a value never "
            f"seen in training, which {effect}: {listing(each.examples)}"
            for each in self.categories_read
            if each.n_unseen
        ]

    def update(self) -> Any:
        table, model = self, self.expected.model
        if self.purpose != "learn":
            table = MatchingTable(self.sheet.text, self.expected, self.target, "learn")
        table.teach(model.partial_fit, table.batches)
        self.make_notes = table.make_notes
        return model


def find_target(sheet: Sheet, named: str | None, usual: str, needed: bool) -> int | None:
    """The column that the user names; or else the one that held the labels in training."""
    if named is None and usual and not sheet.text.is_folder:
        j = sheet.find(usual) if needed else sheet.lookup(usual)
    else:
        j = sheet.find_target(named)
    if j is None and needed:
        fault = f"there is no column {show(named or usual)} of labels" if named or usual else ""
        raise sheet.error(f"{fault or 'name the column of labels with --target'}. {sheet.offer()}")
    return j


def columns_for(
    start: Survey, expected: Expected, positions: Sequence[int], unseen: str
) -> dict[int, Column]:
    sheet, origin, columns = start.sheet, expected.origin, dict[int, Column]()
    start.consider(positions)
    same_delimiter = sheet.delimiter in (origin.delimiter, ONE_COLUMN)
    for j, (name, kind) in zip(positions, expected.kinds.items()):
        title, known = sheet.names[j], expected.categories.get(name, ())
        mark = start.decimal_mark(j, origin.decimal_of(name), same_delimiter)
        if kind == "categorical":
            are_numbers = any(type(value) in (int, float) for value in known)
            own_mark = mark if are_numbers else None
            columns[j] = Categories(sheet, title, own_mark, known, unseen or "ignored")
        elif kind == "gaussian":
            columns[j] = Numbers(sheet, title, mark, origin.units.get(name))
        else:
            columns[j] = Column(sheet, title)
    return columns


class Typed(Sheet):
    """One row, typed as COLUMN=VALUE arguments. A column that is left out is missing."""

    delimiter = ONE_COLUMN

    def __init__(self, expected: Expected, arguments: Sequence[str]) -> None:
        super().__init__(text := Text(BytesIO()), expected.options)
        text.name = ""
        self.expected = expected
        self.titles = expected.titles or [str(j) for j in range(1, len(expected.kinds) + 1)]
        # The target, and the columns that training left out, may be typed too.
        self.set_names(dict.fromkeys([*self.titles, *expected.origin.columns]))
        self.chunk = Chunk([0], cells := {})
        for j, cell in map(self.split, arguments):
            if j in cells:
                raise TableError(f"column {show(self.names[j])} is given twice")
            cells[j] = [cell]

    def split(self, argument: str) -> tuple[int, str]:
        """A name and a value may each contain "=". A single column of text needs no name."""
        cuts = [at for at, character in enumerate(argument[:1000]) if character in "=＝"]
        for at in cuts:
            if (j := self.lookup(argument[:at])) is not None:
                return j, argument[at + 1 :]
        if self.expected.one_text and (not cuts or " " in argument[: cuts[0]]):
            return 0, argument
        if self.expected.is_text and not self.expected.titles:
            return 0, argument[cuts[0] + 1 :]
        fault = f"the model has no column {show(argument[: cuts[0]])}" if cuts else show(argument)
        fault += "" if cuts else " is not COLUMN=VALUE (quote a name or value that has spaces)"
        raise TableError(f"{fault}. The columns are {listing(self.titles, 40)}")


def typed_row(model: Any, arguments: Sequence[str], options: Options) -> Any:
    expected = Expected(model, options)
    sheet = Typed(expected, arguments)
    columns = columns_for(Survey(sheet, [sheet.chunk]), expected, range(len(expected.kinds)), "")
    return expected.shaped(Schema(sheet, columns, None, Column(sheet, "")).rows(sheet.chunk))[0]
