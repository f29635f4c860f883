"""How a number and a name are written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, takewhile
from math import exp, inf, log
from typing import TypeVar

from ..errors import show
from ..terminal import printable, width
from .document import math
from .phrases import LANGUAGE, say

T = TypeVar("T")
LONGEST_NAME = 40  # terminal cells
HALF_UP = 1 + 1e-12  # 0.3125 rounds to 0.313, as by hand, whichever side of it the float fell


def figure(x: float) -> str:
    """Three decimals, as the book prints them, but never fewer than three digits.

    >>> [figure(x) for x in (0, 0.375, 1.9590, 0.06622, 6.858e-5, 1234.56)]
    ['0', '0.375', '1.959', '0.0662', '6.86e-5', '1235']
    """
    x = float(x)
    size = abs(x)
    if size in (0, inf):
        return "0" if x == 0 else "∞" if x > 0 else "-∞"
    x = x * HALF_UP if size < 1e6 else x
    if not 0.001 <= size < 1e6:
        mantissa, exponent = f"{x:.2e}".split("e")
        return f"{mantissa}e{int(exponent)}"
    return f"{x:#.3g}" if size < 0.1 else f"{x:.3f}" if size < 1000 else f"{x:.0f}"


def from_log(log_x: float) -> str:
    """A number given by its logarithm, even where a float cannot hold it.

    >>> [from_log(x) for x in (-inf, 0, -5000, -3e15)]
    ['0', '1.000', '3.37e-2172', 'exp(-3.00e15)']
    """
    if abs(log_x) < 700 or abs(log_x) == inf:
        return figure(exp(log_x))
    if abs(log_x) > 1e9:  # the logarithm's own rounding would reach the mantissa
        return f"exp({figure(log_x)})"
    exponent, fraction = divmod(log_x / log(10), 1)
    mantissa, carry = f"{10**fraction:.2e}".split("e")
    return f"{mantissa}e{int(exponent) + int(carry)}"


def number_cell(log_x: float) -> str:
    return math(from_log(log_x))


def odds(log_ratio: float) -> str:
    """A likelihood ratio of 1 or more.

    >>> [odds(log(x)) for x in (1.2, 45.67, 764.2, inf)]
    ['1.20', '45.7', '764', '∞']
    """
    if log_ratio > log(999):
        return from_log(log_ratio)
    return f"{exp(log_ratio) * HALF_UP:#.3g}".rstrip(".")


def amount(n: float) -> str:
    """A count, a weight or a loss."""
    return f"{float(n):.0f}" if n % 1 == 0 and abs(n) < 1e15 else f"{float(n):.6g}"


def several(n: float, noun: str) -> str:
    """A number of things, with the plural that English needs."""
    ending = "" if n == 1 or LANGUAGE.get() != "en" else "es" if noun.endswith("s") else "s"
    return f"{f'{int(n):,}' if n % 1 == 0 and n < 1e15 else amount(n)} {say(noun)}{ending}"


def clipped(text: str, most: int = LONGEST_NAME) -> str:
    """Printable text of at most this many cells. Both ends stay: similar names differ at either.

    >>> clipped("mean concave points", 11), clipped("西瓜数据集", 7)
    ('mean …oints', '西…集')
    """
    text = printable(text if len(text) <= 4 * most else text[: 2 * most] + text[-2 * most :])
    if width(text) <= most:
        return text

    def fitting(part: str) -> str:
        ends = accumulate(map(width, part))
        return part[: len(list(takewhile(lambda end: end <= (most - 1) // 2, ends)))]

    return f"{fitting(text)}…{fitting(text[::-1])[::-1]}"


def name(value: object) -> str:
    """A user's class, value or word. Quotes reveal a blank one, or spaces at its ends."""
    if isinstance(value, float):
        return f"{value:.12g}"
    if type(value) is int or (isinstance(value, str) and value.strip() != (value or " ")):
        return clipped(show(value))
    return clipped(str(value))


def column_name(column: object) -> str:
    return f"x[{name(column)}]" if type(column) is int else name(column)


def listing(items: Sequence[T], write: Callable[[T], str], most: int | None) -> str:
    """The first few items, and how many more there are."""
    shown, more = say(", ").join(map(write, items[:most])), len(items) - len(items[:most])
    return say("{0} and {1} more", shown, f"{more:,}") if more else shown
