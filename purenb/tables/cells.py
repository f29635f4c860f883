"""What one cell means: a number or a word."""

from __future__ import annotations

import re
from collections.abc import Sequence
from math import isfinite
from unicodedata import normalize

CURRENCY = r"[A-Z]{0,2}\$|[¢£¤¥֏؋৳฿៛﷼＄￠￡￥￦\u20a0-\u20c0]"  # the last range has €, ₹, ₽, ...
UNIT = re.compile(f"%|{CURRENCY}")


def number_pattern(decimal: str, thousands: str) -> str:
    sign, money = "[-−－+]", f"(?:{CURRENCY})"
    whole = rf"(?:[1-9]\d{{0,2}}(?:[{thousands} '’\xa0\u202f]\d{{3}})+|\d+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d*)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{money}\s*{sign}?)?{digits}(?:\s?(?:%|{money}))?"
    # Accountants write (5) and $(5) for negative amounts, and $- for 0.
    return rf"(?:(?:{money}\s*)?(\()|{sign})?{amount}(?(1)\))|{money}\s*-"


NUMBER = {".": re.compile(number_pattern(".．", ",")), ",": re.compile(number_pattern(",", ".．"))}
TO_PLAIN = {
    ".": str.maketrans("(−－．", "---.", ",)'’"),
    ",": str.maketrans("(−－,", "---.", ".．)'’"),
}


def number(cell: str, mark: str = ".") -> float | None:
    """The finite number that a stripped cell spells with this decimal mark. Whole ones are exact.

    >>> [number(cell) for cell in ("12.0", "($1,200.50)", "50%", "1-")], number("1.234,5", ",")
    ([12, -1200.5, 0.5, None], 1234.5)
    """
    if len(cell) > 400 or not NUMBER[mark].fullmatch(cell):
        return None
    plain = "".join(UNIT.sub("", cell).translate(TO_PLAIN[mark]).split())
    try:
        value = 0.0 if plain == "-" else float(plain)
    except ValueError:  # it has two signs
        return None
    if not isfinite(value):
        return None
    if "%" in cell:
        return value / 100
    if plain.lstrip("+-").isdecimal():
        return int(plain)
    return int(value) if value.is_integer() and abs(value) < 2**53 else value


def readings(cell: str) -> list[float]:
    """The different numbers that a cell can be, with either decimal mark.

    >>> readings("1,5"), readings("1,500"), readings("15"), readings("a")
    ([1.5], [1500, 1.5], [15], [])
    """
    found = [number(cell, mark) for mark in (".," if "." in cell or "," in cell else ".")]
    return [value for value in dict.fromkeys(found) if value is not None]


def is_number(cell: str) -> bool:
    return bool(NUMBER["."].fullmatch(cell) or NUMBER[","].fullmatch(cell))


def plain_numbers(cells: Sequence[str]) -> list[float] | None:
    """A whole column at once, if every cell is an ordinary finite number. This is much faster."""
    try:
        values = list(map(float, cells))
    except ValueError:
        return None
    return values if isfinite(sum(values)) and "_" not in "".join(cells) else None


def is_code(cell: str) -> bool:
    """A number that as a category is better kept as written: 007 is not 7, nor is (7) -7."""
    return (cell[:1] == "0" and cell[1:2].isdigit()) or (cell[-1:] in ")%" and is_number(cell))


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
