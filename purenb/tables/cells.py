"""What one cell means: nothing, a number or a word."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from math import isfinite
from unicodedata import normalize

_CURRENCIES = "$¢£¤¥֏؋৳฿៛﷼＄￠￡￥￦" + "".join(map(chr, range(0x20A0, 0x20C1)))  # €, ₹, ₽, ...
_SPACERS = " '’\xa0\u202f"
_POINTS, _COMMAS, _MINUSES = ".．", ",", "-−－"


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    sign, money = f"[{_MINUSES}+]", rf"(?:[A-Z]{{1,2}}\$|[{_CURRENCIES}])"  # R$ and US$ too
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands}{_SPACERS}]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{money}\s*{sign}?)?{digits}(?:\s?[%{_CURRENCIES}])?"
    # Accountants write (5), $(5) and 5- for negative amounts, and $- for 0.
    return re.compile(rf"(?:(?:{money}\s*)?(\()|{sign})?{amount}(?(1)\)|-?)|{money}\s*-")


NUMBER = {".": _number_pattern(_POINTS, _COMMAS), ",": _number_pattern(_COMMAS, _POINTS)}
_DECORATION = "()%" + _CURRENCIES + _SPACERS
_TO_PLAIN = {
    ".": str.maketrans("−－．", "--.", _COMMAS + _DECORATION),
    ",": str.maketrans("−－,", "--.", _POINTS + _DECORATION),
}


def number(cell: str, decimal: str = ".") -> float | None:
    """The finite number that a stripped cell spells, if any. Whole numbers are exact.

    >>> [number(cell) for cell in ("12.0", "($1,200.50)", "50%", "inf")], number("1.234,5", ",")
    ([12, -1200.5, 0.5, None], 1234.5)
    """
    if not NUMBER[decimal].fullmatch(cell):
        return None
    bare = re.sub("[A-Z]+[$]", "", cell) if "$" in cell else cell
    plain = "".join(bare.translate(_TO_PLAIN[decimal]).split())
    if cell[-1] in ")-":
        plain = "-" + (plain.rstrip("-") or "0")
    try:
        value = float(plain)
    except ValueError:  # it has two signs
        return None
    if not isfinite(value):
        return None
    if "%" in cell:
        return value / 100
    if plain.lstrip("+-").isdecimal() and len(plain) < 400:
        return int(plain)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def is_number(cell: str) -> bool:
    """With either decimal mark."""
    return number(cell, ".") is not None or number(cell, ",") is not None


def two_readings(cell: str) -> str | None:
    """What to say about a number that each decimal mark reads differently."""
    a, b = number(cell, "."), number(cell, ",")
    if a == b or a is None or b is None:
        return None
    return f"{cell!r} could be {a} or {b}. Say which with --decimal . or --decimal ,"


def numbers_among(spellings: Iterable[str]) -> frozenset[float]:
    """Codes for a missing value, such as -999, match by value."""
    return frozenset(value for value in map(number, spellings) if value is not None)


def is_code(cell: str) -> bool:
    """A number that as a category is better kept as written: 007 is not 7, nor is (7) -7."""
    return (cell[:1] == "0" and cell[1:2].isdigit()) or (is_number(cell) and cell[-1] in ")-%")


def plain_numbers(cells: Sequence[str]) -> list[float] | None:
    """A whole column at the speed of C, if every cell is an ordinary finite number."""
    try:
        values = list(map(float, cells))
    except ValueError:
        return None
    return values if isfinite(sum(values)) and "_" not in "".join(cells) else None


def clean(cell: str) -> str:
    r"""A word without the differences that nobody can see.

    >>> clean(" New\xa0 York ")
    'New York'
    """
    return " ".join(normalize("NFC", cell).split())


def fold(word: str) -> str:
    """A clean word without its case, its letters' width, zero-width spaces or a last full stop.

    >>> fold("Ｙｅｓ.") == fold("YES")
    True
    """
    return normalize("NFKC", word).replace("\u200b", "").casefold().rstrip(".。") or word


def name_key(name: str) -> str:
    """What two spellings of a column's name have in common.

    >>> name_key("Passenger Id") == name_key("passenger_id") == name_key("PassengerId")
    True
    """
    return fold(clean(name)).replace(" ", "").replace("_", "")


class Names:
    """Finds columns by name: by the exact spelling if it is there, or else by any other."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(map(clean, names))
        self.alike: dict[str, list[int]] = {}
        for j, name in enumerate(names):
            self.alike.setdefault(name_key(name), []).append(j)

    def find(self, name: str) -> list[int]:
        alike, name = self.alike.get(name_key(name), []), clean(name)
        return [j for j in alike if self.names[j] == name] or alike
