"""Turn cells into values: numbers, categories or text. A missing cell becomes None.

Training, prediction, labels, loss tables and typed values all use these.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Sequence
from itertools import repeat
from typing import Any
from unicodedata import normalize

from ..errors import show
from .cells import (
    EITHER_MARK,
    PROBABLY_POINT,
    Spellings,
    clean,
    fold,
    is_missing,
    plain_numbers,
    read_measurement,
    read_number,
    unit_of,
)
from .sheet import Sheet
from .table import listing


def if_missing(cell: str) -> str:
    return f"Correct it, or if it means a missing value, use --missing {show(cell)}"


class Column:
    kind = "text"
    mark: str | None = None  # its decimal mark, if its values are numbers

    def __init__(self, sheet: Sheet, title: str) -> None:
        self.sheet, self.title, self.missing = sheet, title, sheet.missing

    def value(self, cell: str, times: int = 1) -> Any:
        """The value of a stripped cell, which occurs so many `times`. It may raise a ValueError."""
        return None if self.is_missing(cell) else normalize("NFC", cell)

    def is_missing(self, cell: str) -> bool:
        missing = self.missing
        spellings = missing.among_words if self.mark is None else missing.among_numbers
        return is_missing(cell, spellings, missing.codes, self.mark or "")

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[Any]:
        """Each different cell is read once."""
        values = {}
        for cell, times in Counter(cells).items():
            try:
                values[cell] = self.value(cell.strip(), times)
            except ValueError as error:
                raise self.sheet.error(error, lines[cells.index(cell)], self.title) from None
        return list(map(values.__getitem__, cells))


class Numbers(Column):
    """`unit` is "%", a currency sign or "". With None, the first number decides it."""

    kind = "gaussian"
    mark: str

    def __init__(self, sheet: Sheet, title: str, mark: str, unit: str | None = None) -> None:
        super().__init__(sheet, title)
        self.mark, self.unit = mark, unit

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[float | None]:
        if (values := self.at_once(cells)) is not None:
            return values
        present = [cell for cell in set(cells) if cell not in self.missing.among_numbers]
        if (values := self.at_once(present)) is not None:
            return list(map(dict(zip(present, values)).get, cells))
        return super().convert(cells, lines)

    def at_once(self, cells: Sequence[str]) -> Sequence[float | None] | None:
        """Plain numbers need no look at each cell. None if these are not all plain."""
        if self.unit in ("%", None) or (self.mark in (",", EITHER_MARK) and "." in "".join(cells)):
            return None
        if self.mark == ",":
            cells = list(map(str.replace, cells, repeat(","), repeat(".")))
        values, codes = plain_numbers(cells), self.missing.codes
        return [None if x in codes else x for x in values] if codes and values else values

    def value(self, cell: str, times: int = 1) -> float | None:
        if self.is_missing(cell):
            return None
        value = read_measurement(cell, self.mark, self.unit)
        if value:
            self.unit = self.unit or unit_of(cell)
        return value


class Categories(Column):
    """A cell becomes one of the `known` values, however it is spelled.

    Any other value is "learned", "ignored" or "refused", as `unseen` says.
    """

    kind = "categorical"

    def __init__(
        self,
        sheet: Sheet,
        title: str,
        mark: str | None,
        known: Iterable[Hashable] = (),
        unseen: str = "learned",
    ) -> None:
        super().__init__(sheet, title)
        self.mark, self.unseen, self.case = mark, unseen, sheet.options.case
        self.spellings = Spellings(known, keep_case=self.case == "keep")
        self.known = self.spellings.exact
        self.among_codes = unseen == "learned" and are_capital_codes(self.known)
        self.as_text = False  # a number is given as a string
        self.read: dict[str, Hashable] = {}  # cell → its value
        self.first_spelling: dict[str, str] = {}  # of each folded word that was learned
        self.n_unseen, self.examples = 0, dict[str, None]()

    def convert(self, cells: Sequence[str], lines: Sequence[int]) -> Sequence[Hashable]:
        try:
            return list(map(self.read.__getitem__, cells))
        except KeyError:
            n_unseen, values = self.n_unseen, super().convert(cells, lines)
        if self.n_unseen == n_unseen:  # an unseen value must be counted each time
            self.read.update(zip(cells, values))
        return values

    def value(self, cell: str, times: int = 1) -> Hashable:
        if (word := clean(cell)) in self.known:
            return self.known[word]
        if self.is_missing(word):
            if word == "NA" and self.among_codes and word not in self.sheet.options.missing:
                cause = "'NA' is among short codes, so it may be one, such as North America"
                raise ValueError(f"{cause}. Say which with --missing NA or --not-missing NA")
            return None
        if (
            self.known
            and (found := self.spellings.find(word, self.mark or PROBABLY_POINT)) is not None
        ):
            return found
        return self.new_value(word, times)

    def new_value(self, word: str, times: int) -> Hashable:
        if self.unseen == "refused":
            raise ValueError(
                f"the label {show(word)} never occurs in training, which has "
                f"{listing(self.known.values())}. Correct it, or use --new-labels if it is new"
            )
        if self.known or self.unseen == "ignored":
            self.n_unseen += times
            if len(self.examples) < 3:
                self.examples[word] = None
        if self.mark and (value := read_number(word, self.mark)) is not None:
            return str(value) if self.as_text else value
        if self.unseen == "ignored" or self.case == "keep":
            return word
        if (first := self.first_spelling.setdefault(fold(word), word)) != word and not self.case:
            how = "in case" if first.casefold() == word.casefold() else "in form"
            raise ValueError(
                f"{show(word)} and {show(first)} differ only {how}. "
                "Use --case fold to make them one, or --case keep to keep them apart"
            )
        return first

    def knows(self, cell: str) -> bool:
        """Is it missing, or one of the known values?"""
        word = clean(cell)
        return (
            word in self.known
            or self.is_missing(word)
            or self.spellings.key(word, ".") in self.spellings.alike
        )


def are_capital_codes(words: Collection[str]) -> bool:
    """
    >>> are_capital_codes(["EU", "APAC"]), are_capital_codes(["TRUE", "FALSE"])
    (True, False)
    """
    codes = all(re.fullmatch("[A-Z]{2,5}", word) for word in words)
    return codes and not {*words} <= {"YES", "NO", "TRUE", "FALSE"}
