"""What one cell means: nothing, a number or a word.

An exported model has copies of these functions. They must run on MicroPython too, so they use no
regular expressions, and `strip` only ASCII characters.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Sequence
from math import isfinite
from unicodedata import normalize

UNITS = "%$¢£¤¥֏؋৳฿៛﷼＄￠￡￥￦₡₦₩₪₫€₭₮₱₲₴₵₸₹₺₼₽₾₿"
CAPITALS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
# A decimal mark is "." or ",". With one of these two, both 1.5 and 1,5 are read.
EITHER_MARK = "either"  # 1.500 and 1,500 both stop the reader
PROBABLY_POINT = "probably ."  # only 1,500 stops it


def number(cell: str, mark: str = ".") -> float | None:
    """The finite number that a cell spells with this decimal mark, or None.

    Whole numbers are exact. Accountants write (5) for -5, and $- for 0.

    >>> [number(cell) for cell in ("12.0", "($1,200.50)", "50%", "1-")], number("1.234,5", ",")
    ([12, -1200.5, 0.5, None], 1234.5)
    """
    text = cell.replace("−", "-").replace("－", "-").replace("．", ".")
    prefixes = UNITS + "+-( \xa0" + (CAPITALS if "$" in text[:5] else "")  # as in US$
    start, end = 0, len(text)
    while start < end and text[start] in prefixes:
        start += 1
    while start < end and text[end - 1] in UNITS + ") \xa0\u202f":
        end -= 1
    before, digits = text[:start], text[start:end]
    signs = "".join([c for c in before + text[end:] if c in "+-()"])
    if not digits:
        return 0 if signs == "-" and unit_of(cell) else None
    whole, _, fraction = digits.partition(mark)
    for separator in ",. '’\xa0\u202f":  # of thousands
        whole = whole.replace(separator, "_")
    groups = whole.split("_")
    is_grouped = len(groups[0]) <= 3 and whole[:1] not in "0_" and set(map(len, groups[1:])) == {3}
    if (len(groups) > 1 and not is_grouped) or "_" in digits or signs not in ("", "+", "-", "()"):
        return None
    try:
        value: float = float("".join(groups) + ("." + fraction if fraction else ""))
    except ValueError:
        return None
    if not isfinite(value) or len(digits) > 400 or "%" in before:
        return None
    if value % 1 == 0:  # a float cannot hold every digit of a long whole number
        value = int(digits) if digits.isdigit() else int(value) if value < 2**53 else value
    value = -value if signs in ("-", "()") else value
    return value / 100 if "%" in cell else value


def unit_of(cell: str) -> str:
    """The % or the currency sign of a number, such as € or US$."""
    signs = UNITS + (CAPITALS if "$" in cell else "")
    return normalize("NFKC", "".join([c for c in cell if c in signs]))


def readings(cell: str) -> list[float]:
    """The different numbers that a cell can be, with either decimal mark.

    >>> readings("1,5"), readings("1,500"), readings("15"), readings("a")
    ([1.5], [1500, 1.5], [15], [])
    """
    point = number(cell, ".")
    comma = number(cell, ",") if "." in cell or "," in cell else None
    return [x for x in ([point] if point == comma else [point, comma]) if x is not None]


def is_number(cell: str) -> bool:
    """With either decimal mark. Most words are ruled out at once, by their first letter."""
    return len(cell) < 400 and (not cell[:1].isalpha() or "$" in cell) and bool(readings(cell))


def read_number(cell: str, mark: str) -> float | None:
    if mark in (".", ","):
        return number(cell, mark)
    values = readings(cell)
    if len(values) > 1 and (mark == EITHER_MARK or (mark == PROBABLY_POINT and "," in cell)):
        raise ValueError(
            f"{cell!r} could be {values[0]} or {values[1]}. "
            "Say which with --decimal . or --decimal ,"
        )
    return values[0] if values else None


def read_measurement(cell: str, mark: str, usual_unit: str | None) -> float:
    """A cell of a column of numbers. It may lack its currency sign, but 5 is not 5%."""
    value, unit, shown = read_number(cell, mark), unit_of(cell), repr(cell[:60])
    if value is None and readings(cell):
        raise ValueError(
            f"{shown} does not fit the decimal mark {mark!r} of this column. "
            "Correct it, or use --decimal"
        )
    if value is None:
        raise ValueError(
            f"{shown} is not a number. "
            f"Correct it, or if it means a missing value, use --missing {shown}"
        )
    differs = "%" in (unit, usual_unit) or (unit and usual_unit)
    if value and usual_unit not in (None, unit) and differs:  # 0 is the same in every unit
        raise ValueError(
            f"{shown} has another unit than the column's other numbers ({usual_unit or 'none'}). "
            "Write them alike, or train with --categorical or --ignore"
        )
    return float(value)


def plain_numbers(cells: Sequence[str]) -> list[float] | None:
    """A whole column at once, if every cell is an ordinary finite number. This is much faster."""
    try:
        values = list(map(float, cells))
    except ValueError:
        return None
    return values if isfinite(sum(values)) and "_" not in "".join(cells) else None


def is_missing(cell: str, spellings: Collection[str], codes: Collection[float], mark: str) -> bool:
    """`codes` are numbers such as -999, which match by value."""
    if cell in spellings or not codes:
        return cell in spellings
    values = [number(cell, mark)] if mark in (".", ",") else readings(cell)
    return len(values) == 1 and values[0] in codes


def is_code(cell: str) -> bool:
    """A number that as a category is better kept as written: 007 is not 7, nor is (7) -7."""
    return (cell[:1] == "0" and cell[1:2].isdigit()) or (cell[-1:] in ")%" and bool(readings(cell)))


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
    plain = normalize("NFKC", word).replace("\u200b", "")
    return plain.upper().lower().replace("。", ".").rstrip(".") or word


def name_key(name: str) -> str:
    """What two spellings of a column's name have in common.

    >>> name_key("Passenger Id") == name_key("passenger_id") == name_key("PassengerId")
    True
    """
    # Excel starts a file with U+FEFF, and csv.DictReader keeps it in the first name.
    return fold(clean(name)).replace(" ", "").replace("_", "").replace("\ufeff", "")


class Spellings:
    """Finds a model's categories, of any type, however a file spells them."""

    def __init__(self, values: Iterable[Hashable], keep_case: bool) -> None:
        self.keep_case = keep_case
        self.exact = {clean(str(value)): value for value in values}
        self.alike: dict[Hashable, list[Hashable]] = {}
        for word, value in self.exact.items():
            self.alike.setdefault(self.key(word, "."), []).append(value)
            if type(value) is bool:  # 1 is True too
                self.alike.setdefault(value, []).append(value)

    def key(self, word: str, mark: str) -> Hashable:
        value = None if is_code(word) else read_number(word, mark)
        return value if value is not None else word if self.keep_case else fold(word)

    def find(self, word: str, mark: str) -> Hashable:
        """The value that a clean word stands for, or None."""
        found = [self.exact[word]] if word in self.exact else self.alike.get(self.key(word, mark))
        if found and len(found) > 1:
            raise ValueError(f"{word!r} could be any of the model's {found!r}")
        return found[0] if found else None
