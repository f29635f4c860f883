"""How a number and a name are written."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import accumulate, takewhile
from math import exp, floor, inf, log, log10
from typing import Any, TypeVar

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


def precise_cell(log_x: float) -> str:
    """Up to six digits, as an answer key gives a product of given factors."""
    return math(f"{exp(log_x):.6g}".replace("e-0", "e-") if abs(log_x) < 700 else from_log(log_x))


def log_cell(log_x: float) -> str:
    """A logarithm keeps its decimals however large it is: they are the digits of its number."""
    return math(f"{log_x:.3f}" if 1 <= abs(log_x) < 1e9 else figure(log_x))


def mean_text(mean: float, deviation: float) -> str:
    """μ, with the digits that it takes to show a step as small as σ.

    >>> mean_text(0.57375, 0.129), mean_text(1700000123.25, 20)
    ('0.574', '1700000123.2')
    """
    if abs(mean) < 100 * deviation:
        return figure(mean)
    digits = floor(log10(abs(mean))) - floor(log10(deviation)) + 3
    return f"{mean:.{min(digits, 16)}g}"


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


def fraction(x: float | Fraction) -> Any:
    """The number that a person means: 0.1 is 1/10, and the float 1/3 is 1/3.

    Any other number stays a float, and so does whatever is computed from it.

    >>> fraction(0.1), fraction(1 / 3), fraction(2**0.5)
    (Fraction(1, 10), Fraction(1, 3), 1.4142135623730951)
    """
    near = x if isinstance(x, Fraction) else Fraction(x).limit_denominator(10**6)
    return near if float(near) == float(x) else float(x)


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
