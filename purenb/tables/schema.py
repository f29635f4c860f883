"""How each column of a sheet is read, and what a model remembers of that."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from .columns import Column
from .sheet import Chunk, Sheet
from .table import Batch, TableError, plural


class Origin(NamedTuple):
    """A model's record of its training file. One that had no file has these defaults."""

    columns: Sequence[str] = ()  # all of the file's, in order
    features: Sequence[str] = ()  # those that the model uses
    empty: Sequence[str] = ()  # those that it left out because they had no values
    target: str = ""
    header: bool = True
    encoding: str = ""
    delimiter: str = ""
    quotes: str = ""
    decimal: str = ""
    points: Sequence[str] = ()  # columns that had decimal points, though `decimal` is a comma
    units: Mapping[str, str] = {}  # "%", a currency sign or "", for each column of measurements
    case: str = ""
    missing: Sequence[str] = ()
    not_missing: Sequence[str] = ()

    def decimal_of(self, column: object) -> str:
        return "." if column in self.points else self.decimal


def origin_of(model: Any) -> Origin:
    stored = {key: value for key, value in model.origin_.items() if key in Origin._fields}
    if stored and "points" not in stored:  # in such a file, no decimal mark means a point
        stored["decimal"] = stored.get("decimal") or "."
    origin = Origin(**stored)

    def has_its_type(value: Any, default: object) -> bool:
        parts = value.values() if type(value) is dict else value if type(value) is list else ()
        kind = list if default == () else type(default)
        return type(value) is kind and all(type(part) is str for part in parts)

    if (
        not all(has_its_type(value, Origin._field_defaults[key]) for key, value in stored.items())
        or origin.decimal not in ("", ".", ",")
        or (origin.columns and origin.target not in origin.columns)
    ):
        raise TableError("the model's record of its training file is invalid")
    return origin


class Schema:
    """`features` has each column that is used, by position. `target` is that of the labels."""

    def __init__(
        self,
        sheet: Sheet,
        features: Mapping[int, Column],
        target: int | None,
        labels: Column,
        needs_labels: bool = True,
    ) -> None:
        self.sheet, self.features, self.target, self.labels = sheet, features, target, labels
        self.needs_labels = needs_labels
        self.row_notes: list[str] = []  # what the latest whole pass counted

    def labelled(self) -> Iterator[tuple[Chunk, Sequence[Any]]]:
        """The rows and their labels. If labels are needed, a row without one is left out."""
        n_rows, unlabelled = 0, Counter[str]()
        for chunk in self.sheet.chunks(keep_empty=not self.needs_labels):
            labels = self.labels.convert(cells := chunk.column(self.target), chunk.lines)
            if self.needs_labels and None in labels:
                unlabelled.update(cell.strip() for cell, c in zip(cells, labels) if c is None)
                chunk = chunk.only([c is not None for c in labels])
                labels = [c for c in labels if c is not None]
            n_rows += len(labels)
            if labels:
                yield (last := chunk), labels
        if not n_rows:
            raise self.sheet.error(
                "no row has a label" if unlabelled else "there are no rows of data"
            )
        self.sheet.check_last_rows(last)
        notes = [f"{plural(n_rows, 'row')}, {self.sheet.description}", *self.sheet.notes]
        notes += [f"skipped {plural(n, what)}" for what, n in self.sheet.skipped.items()]
        if unlabelled:
            spelled = " or ".join(repr(each) if each else "empty" for each in unlabelled)
            n = sum(unlabelled.values())
            notes.append(f"left out {plural(n, 'row')} without a label ({spelled})")
        self.row_notes = notes

    def rows(self, chunk: Chunk) -> list[tuple[Any, ...]]:
        columns = [each.convert(chunk.column(j), chunk.lines) for j, each in self.features.items()]
        return list(zip(*columns))

    def batches(self) -> Iterator[Batch]:
        return ((chunk.lines, self.rows(chunk), labels) for chunk, labels in self.labelled())
