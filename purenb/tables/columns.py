"""Turn a column of cells into values: numbers, categories or text. Missing cells become None."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import filterfalse, repeat
from unicodedata import normalize

from ..errors import show
from .cells import clean, fold, is_number, number, numbers_among, plain_numbers
from .table import listing


class CellError(ValueError):
    """What is wrong with a cell. The caller knows where it is."""

    def __init__(self, cell: str, cause: str) -> None:
        super().__init__(cause)
        self.cell = cell.strip()


class Numbers:
    kind = "gaussian"

    def __init__(self, missing: frozenset[str], decimal: str) -> None:
        self.missing, self.decimal = missing, decimal
        self.codes = numbers_among(missing)

    def convert(self, cells: Sequence[str]) -> Sequence[float | None]:
        values: Sequence[float | None] | None = self._quickly(cells)
        if values is None:
            present = list(filterfalse(self.missing.__contains__, dict.fromkeys(cells)))
            known = self._quickly(present) or map(self.value, map(str.strip, present))
            values = list(map(dict(zip(present, known)).get, cells))
        return [None if x in self.codes else x for x in values] if self.codes else values

    def _quickly(self, cells: Sequence[str]) -> list[float] | None:
        if self.decimal == ".":
            return plain_numbers(cells)
        swapped = list(map(str.replace, cells, repeat(","), repeat(".")))
        return None if "." in "".join(cells) else plain_numbers(swapped)

    def value(self, cell: str) -> float | None:
        if cell in self.missing:
            return None
        if (value := number(cell, self.decimal)) is not None:
            return float(value)
        if is_number(cell):
            cause = f"does not fit the decimal mark {self.decimal!r} of this column"
            raise CellError(cell, f"{show(cell)} {cause}. Correct it, or use --decimal")
        raise CellError(cell, f"{show(cell)} is not a number. {if_missing(cell)}")


def if_missing(cell: str) -> str:
    return f"Correct it, or if it means a missing value, use --missing {show(cell)}"


class Text:
    kind = "text"

    def __init__(self, missing: frozenset[str]) -> None:
        self.blanks = dict.fromkeys(missing)

    def convert(self, cells: Sequence[str]) -> Sequence[Hashable]:
        texts = list(map(partial(normalize, "NFC"), map(str.strip, cells)))
        return list(map(self.blanks.get, texts, texts))


class Categories(dict[str, Hashable]):
    """{cell: its value}, worked out when a spelling is first met."""

    kind = "categorical"

    def convert(self, cells: Sequence[str]) -> Sequence[Hashable]:
        return list(map(self.__getitem__, cells))


class NewCategories(Categories):
    """Categories as training meets them. With a `decimal` mark they are numbers: 1.0 is 1."""

    def __init__(self, missing: frozenset[str], case: str | None, decimal: str | None) -> None:
        self.missing, self.case, self.decimal = missing, case, decimal
        self.codes = numbers_among(missing)
        self.as_text = False  # numbers are given as strings
        self.spellings: dict[str, str] = {}  # the first one met of each folded word

    def __missing__(self, cell: str) -> Hashable:
        value = self[cell] = self._value(cell, clean(cell))
        return value

    def _value(self, cell: str, word: str) -> Hashable:
        if word in self.missing:
            return None
        if self.decimal and (value := number(word, self.decimal)) is not None:
            return None if value in self.codes else str(value) if self.as_text else value
        if self.case == "keep":
            return word
        first = self.spellings.setdefault(fold(word), word)
        if first != word and self.case is None:
            how = "in case" if first.casefold() == word.casefold() else "in form"
            raise CellError(
                cell,
                f"{show(word)} and {show(first)} differ only {how}. "
                "Use --case fold to make them one, or --case keep to keep them apart",
            )
        return first


class KnownCategories(Categories):
    """A model's categories or classes, of any type, however a file spells them.

    If the model is `learning`, a value that it has not seen is read by the rules of training.
    """

    def __init__(
        self,
        values: Iterable[Hashable],
        missing: frozenset[str],
        case: str | None,
        decimal: str,
        learning: bool = False,
    ) -> None:
        self.known, self.missing, self.case, self.decimal = list(values), missing, case, decimal
        self.exact = {clean(str(value)): value for value in self.known}
        self.alike: dict[Hashable, list[Hashable]] = {}
        for word, value in self.exact.items():
            keys = {self._key(word, "."), *([value] if type(value) is bool else [])}
            for key in keys:
                self.alike.setdefault(key, []).append(value)
        self.n_unseen, self.examples = 0, Counter[str]()
        self.are_numbers = any(type(value) in (int, float) for value in self.known)
        self.learning, self.new = learning, NewCategories(missing, case, decimal * self.are_numbers)

    def _key(self, word: str, decimal: str) -> Hashable:
        if (value := number(word, decimal)) is not None:
            return value
        return word if self.case == "keep" else fold(word)

    def __missing__(self, cell: str) -> Hashable:
        word = clean(cell)
        found = [self.exact[word]] if word in self.exact else []
        if not found and word in self.missing:
            found = [None]
        found = found or self.alike.get(self._key(word, self.decimal), [])
        if len(found) > 1:
            raise CellError(cell, f"{show(word)} could be any of the model's {listing(found)}")
        if found:
            self[cell] = found[0]
            return found[0]
        self.n_unseen += 1  # and is not remembered, for there may be no end of them
        if len(self.examples) < 3:
            self.examples[word] += 1
        if self.learning:
            return self.new[cell]
        value = number(word, self.decimal) if self.are_numbers else None
        return word if value is None else value

    def knows(self, cell: str) -> bool:
        with suppress(CellError):
            self[cell]
        return cell in self
