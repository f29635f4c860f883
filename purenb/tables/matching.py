"""Read a file for a fitted model, in one pass, and spell its values as the model knows them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import islice
from typing import Any

from ..errors import show
from .cells import PROBABLY_POINT
from .columns import Categories, Column, Numbers, labelled, rows_of
from .options import ONE_COLUMN, Options
from .positions import Expected, find_columns, find_target, matching_sheet
from .sheet import Chunk, Sheet
from .survey import survey
from .table import Batch, Table, TableError, listing, plural
from .text import File, Progress, Text


def matching_table(
    file: File, model: Any, target: str | None, options: Options, purpose: str, progress: Progress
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
        start = list(islice(sheet.chunks(), 1))
        positions = find_columns(sheet, start, expected, label)
        self.features = columns_for(sheet, start, expected, positions, purpose == "learn")
        self.counted = [each for each in self.features if isinstance(each, Categories)]
        are_numbers = any(type(c) is int for c in expected.classes)
        mark = (sheet.options.decimal or PROBABLY_POINT) if are_numbers else ""
        unseen = "learned" if sheet.options.new_labels else "refused"
        unseen = "ignored" if purpose == "predict" else unseen
        self.labels = Categories(sheet, label, mark, expected.classes, unseen)
        super().__init__(text.name, expected.kinds, self.only_batches, self.all_notes)

    def with_cells(self) -> Iterator[tuple[Batch, Chunk]]:
        """Each batch, with the cells from which it came."""
        for column in self.counted:
            column.n_unseen = 0
        for chunk, labels in labelled(self.labels, needs_labels=self.purpose != "predict"):
            if self.purpose == "learn":
                for name in self.expected.origin.empty:
                    self.refuse_values(name, chunk)
            yield (chunk.lines, self.expected.shaped(rows_of(chunk, self.features)), labels), chunk

    def refuse_values(self, name: str, chunk: Chunk) -> None:
        """An update cannot add a column that training left out."""
        for line, cell in zip(chunk.lines, chunk.column(self.sheet.lookup(name))):
            if cell.strip() not in self.sheet.missing.among_numbers:
                cause = "it had no values in the first file, so the model left it out"
                raise self.sheet.error(f"{cause}. Fit again on all the rows", line, name)

    def only_batches(self) -> Iterator[Batch]:
        return (batch for batch, _ in self.with_cells())

    def all_notes(self) -> list[str]:
        if not (sheet := self.sheet).row_notes:
            for _ in labelled(self.labels, needs_labels=self.purpose != "predict"):
                pass  # the notes need one whole pass, which counts the rows
        notes, used = list(sheet.row_notes), {each.j for each in [*self.features, self.labels]}
        if unused := [sheet.names[j] for j in sheet.in_use() if j not in used]:
            notes.append(f"not used by the model: {listing(unused)}")
        effect = "is learned" if self.purpose == "learn" else "carries no evidence"
        return notes + [
            f"{show(each.title)} has {plural(each.n_unseen, 'cell')} with a value never "
            f"seen in training, which {effect}: {listing(each.examples)}"
            for each in self.counted
            if each.n_unseen
        ]

    def update(self) -> Any:
        table, model = self, self.expected.model
        if self.purpose != "learn":
            table = MatchingTable(self.sheet.text, self.expected, self.target, "learn")
        table.teach(model.partial_fit, table.batches)
        self.make_notes = table.make_notes
        return model


def columns_for(
    sheet: Sheet, start: list[Chunk], expected: Expected, positions: Sequence[int], learns: bool
) -> list[Column]:
    """The converter of each of the model's columns. The rows at the `start` show their marks."""
    origin, columns = expected.origin, list[Column]()
    profiles = survey(sheet, start, set(range(len(sheet.names))).difference(positions))
    same_delimiter = sheet.delimiter in (origin.delimiter, ONE_COLUMN)
    for j, (name, kind) in zip(positions, expected.kinds.items()):
        mark = profiles[j].decimal_mark(origin.decimal_of(name), same_delimiter)
        if kind == "categorical":
            known = expected.categories.get(name, ())
            mark = mark if any(type(value) in (int, float) for value in known) else ""
            columns.append(Categories(sheet, j, mark, known, "learned" if learns else "ignored"))
        elif kind == "gaussian":
            columns.append(Numbers(sheet, j, mark, origin.units.get(name)))
        else:
            columns.append(Column(sheet, j))
    return columns


class Typed(Sheet):
    """One row, typed as COLUMN=VALUE arguments. A column that is left out is missing."""

    delimiter = ONE_COLUMN

    def split(self, argument: str, expected: Expected) -> tuple[int, str]:
        """A name and a value may each contain "=". A single column of text needs no name."""
        cuts = [at for at, character in enumerate(argument[:1000]) if character in "=＝"]
        for at in cuts:
            if (j := self.lookup(argument[:at])) is not None:
                return j, argument[at + 1 :]
        if expected.one_text and (not cuts or " " in argument[: cuts[0]]):
            return 0, argument
        if expected.is_text and not expected.titles:
            return 0, argument[cuts[0] + 1 :]
        fault = f"the model has no column {show(argument[: cuts[0]])}" if cuts else show(argument)
        fault += "" if cuts else " is not COLUMN=VALUE (quote a name or value that has spaces)"
        titles = self.names[: len(expected.kinds)]
        raise TableError(f"{fault}. The columns are {listing(titles, 40)}")


def typed_row(model: Any, arguments: Sequence[str], options: Options) -> Any:
    expected = Expected(model, options)
    sheet, positions = Typed(Text(BytesIO()), expected.options), range(len(expected.kinds))
    sheet.text.name = ""
    # The target, and the columns that training left out, may be typed too.
    titles = expected.titles or [str(j + 1) for j in positions]
    sheet.set_names(dict.fromkeys([*titles, *expected.origin.columns]))
    cells: dict[int, list[str]] = {}
    for j, cell in (sheet.split(argument, expected) for argument in arguments):
        if j in cells:
            raise TableError(f"column {show(sheet.names[j])} is given twice")
        cells[j] = [cell]
    chunk = Chunk([0], cells)
    columns = columns_for(sheet, [chunk], expected, positions, learns=False)
    return expected.shaped(rows_of(chunk, columns))[0]
