"""Turn cells into values: numbers, categories or text. A missing cell becomes None.

Training, prediction, labels, loss tables and typed values all use these.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, repeat
from typing import Any
from unicodedata import normalize

from ..errors import show
from . import cells as rules
from .cells import EITHER_MARK, PROBABLY_POINT, Spellings, clean, fold, plain_numbers
from .delimited import Delimited
from .sheet import Chunk, Sheet
from .table import TableError, listing, plural


class Column:
    """Column `j` of a sheet, as text. It has a decimal `mark` only if its values are numbers."""

    kind = "text"

    def __init__(self, sheet: Sheet, j: int | None, mark: str = "") -> None:
        self.sheet, self.j, self.mark, self.missing = sheet, j, mark, sheet.missing
        self.title = "" if j is None else sheet.names[j]
        self.blanks = self.missing.among_numbers if mark else self.missing.among_words

    def value(self, cell: str) -> Any:
        """The value of a stripped cell. It may raise a ValueError."""
        return None if self.is_missing(cell) else normalize("NFC", cell)

    def is_missing(self, cell: str) -> bool:
        return rules.is_missing(cell, self.blanks, self.missing.codes, self.mark)

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[Any]:
        """Each different cell is read once."""
        values = dict.fromkeys(cells)
        for cell in values:
            try:
                values[cell] = self.value(cell.strip())
            except ValueError as error:
                raise self.stop(error, lines[cells.index(cell)]) from None
        return list(map(values.__getitem__, cells))

    def stop(self, cause: object, line: int | None = None) -> TableError:
        return self.sheet.error(cause, line, self.title)


class Numbers(Column):
    """`unit` is "%", a currency sign or "". With None, the first number decides it."""

    kind = "gaussian"

    def __init__(self, sheet: Sheet, j: int, mark: str, unit: str | None = None) -> None:
        super().__init__(sheet, j, mark)
        self.unit = unit

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[float | None]:
        if values := self.plain_values(cells):
            return values
        if values := self.plain_values(present := list(set(cells) - self.blanks)):
            return list(map(dict(zip(present, values)).get, cells))
        return super().convert(cells, lines)

    def plain_values(self, cells: Sequence[str]) -> Sequence[float | None] | None:
        """Plain numbers need no look at each cell. None if these are not all plain."""
        if self.unit in ("%", None) or (self.mark in (",", EITHER_MARK) and "." in "".join(cells)):
            return None
        if self.mark == ",":
            cells = list(map(str.replace, cells, repeat(","), repeat(".")))
        values, codes = plain_numbers(cells), self.missing.codes
        return [None if x in codes else x for x in values] if codes and values else values

    def value(self, cell: str) -> float | None:
        if self.is_missing(cell):
            return None
        if value := rules.read_measurement(cell, self.mark, self.unit):
            self.unit = self.unit or rules.unit_of(cell)
        return value


class Categories(Column):
    """A cell becomes one of the `known` values, however it is spelled.

    Any other value is "learned", "ignored" or "refused", as `unseen` says.
    """

    kind = "categorical"

    def __init__(
        self, sheet: Sheet, j: int | None, mark: str, known: Any = (), unseen: str = "learned"
    ) -> None:
        super().__init__(sheet, j, mark)
        self.unseen, self.case = unseen, sheet.options.case
        self.spellings = Spellings(known, keep_case=self.case == "keep")
        self.known, self.usual_values = self.spellings.exact, {None, *known}
        self.among_codes = unseen == "learned" and are_capital_codes(self.known)
        self.as_text = False  # a number is given as a string
        self.read: dict[str, Any] = {}  # cell → its value
        self.first_spelling: dict[str, str] = {}  # of each folded word that was learned
        self.n_unseen, self.examples = 0, list[str]()

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[Hashable]:
        with suppress(KeyError):
            return list(map(self.read.__getitem__, cells))
        values = super().convert(cells, lines)
        new = [cell for cell, value in zip(cells, values) if value not in self.usual_values]
        if new and (self.known or self.unseen == "ignored"):  # these must be counted each time
            self.n_unseen += len(new)
            self.examples += map(clean, islice(dict.fromkeys(new), 3))
            self.examples = list(dict.fromkeys(self.examples))[:3]
        else:
            self.read.update(zip(cells, values))
        return values

    def value(self, cell: str) -> Hashable:
        if (word := clean(cell)) in self.known:
            return self.known[word]
        if self.is_missing(word):
            if word == "NA" and self.among_codes and word not in self.sheet.options.missing:
                cause = "'NA' is among short codes, so it may be one, such as North America"
                raise ValueError(f"{cause}. Say which with --missing NA or --not-missing NA")
            return None
        found = self.spellings.find(word, self.mark or PROBABLY_POINT) if self.known else None
        return self.new_value(word) if found is None else found

    def new_value(self, word: str) -> Hashable:
        if self.unseen == "refused":
            raise ValueError(
                f"the label {show(word)} never occurs in training, which has "
                f"{listing(self.known.values())}. Correct it, or use --new-labels if it is new"
            )
        if self.mark and (value := rules.read_number(word, self.mark)) is not None:
            return str(value) if self.as_text else value
        if self.unseen == "ignored" or self.case == "keep":
            return word
        if (first := self.first_spelling.setdefault(fold(word), word)) != word and not self.case:
            how = "in case" if first.casefold() == word.casefold() else "in form"
            advice = "Use --case fold to make them one, or --case keep to keep them apart"
            raise ValueError(f"{show(word)} and {show(first)} differ only {how}. {advice}")
        return first


def are_capital_codes(words: Collection[str]) -> bool:
    """
    >>> are_capital_codes(["EU", "APAC"]), are_capital_codes(["TRUE", "FALSE"])
    (True, False)
    """
    codes = all(re.fullmatch("[A-Z]{2,5}", word) for word in words)
    return codes and not {*words} <= {"YES", "NO", "TRUE", "FALSE"}


def rows_of(chunk: Chunk, columns: Iterable[Column]) -> list[tuple[Any, ...]]:
    return list(zip(*(each.convert(chunk.column(each.j), chunk.lines) for each in columns)))


def labelled(target: Column, needs_labels: bool = True) -> Iterator[tuple[Chunk, Sequence[Any]]]:
    """One pass over the rows and their labels. If those are needed, other rows are left out."""
    sheet, n_rows, unlabelled = target.sheet, 0, Counter[str]()
    for chunk in sheet.chunks(keep_empty=not needs_labels):
        labels = target.convert(cells := chunk.column(target.j), chunk.lines)
        if needs_labels and None in labels:
            unlabelled.update(cell.strip() for cell, c in zip(cells, labels) if c is None)
            chunk = chunk.only([c is not None for c in labels])
            labels = [c for c in labels if c is not None]
        if labels:
            n_rows += len(labels)
            yield (last := chunk), labels
    if not n_rows:
        raise sheet.error("no row has a label" if unlabelled else "there are no rows of data")
    if isinstance(sheet, Delimited):
        sheet.refuse_totals(last)
    sheet.row_notes = [f"{plural(n_rows, 'row')}, {sheet.description}", *sheet.notes]
    sheet.row_notes += [f"skipped {plural(n, what)}" for what, n in sheet.skipped.items() if n]
    if n := sum(unlabelled.values()):
        spelled = " or ".join(repr(each) if each else "empty" for each in unlabelled)
        sheet.row_notes.append(f"left out {plural(n, 'row')} without a label ({spelled})")
