"""Check the cells of a chunk of rows, and turn each missing one into None.

A whole chunk is tested at once, inside built-ins. Only if that fails is each cell looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import repeat, starmap
from math import hypot, inf, isinf
from operator import eq
from typing import Any, TypeVar

from ..calls import call
from ..errors import CellTypeError, RowError, show

T = TypeVar("T")
Row = Sequence[Any]
Check = Callable[[Any], object]  # it returns the cell as a likelihood takes it, or raises RowError
PLAIN = {str, int, float, bool, type(None)}
LARGEST = 1e100  # number in a cell; squared, weighted and added up, it still fits in a float


def plain(value: Any) -> Any:
    """The Python value behind a numpy scalar or a pandas time; anything else as it is."""
    if getattr(value, "shape", None) == ():
        return in_python_units(value).item()
    return value.to_pydatetime() if getattr(value, "nanosecond", None) == 0 else value


def in_python_units(array: Any) -> Any:
    """numpy turns times in nanoseconds into bare integers, but microseconds into Python's times."""
    if not str(getattr(array, "dtype", "")).endswith("[ns]"):
        return array
    coarse = array.astype(str(array.dtype).replace("[ns]", "[us]"))
    if ((coarse != array) & (array == array)).any():
        raise ValueError("a time has nanoseconds, which Python's times lack; round it first")
    return coarse


def is_missing(value: object) -> bool:
    """None, or a value that is not equal to itself, such as NaN or a masked cell."""
    try:
        return value is None or not value == value  # noqa: SIM201
    except TypeError:  # pandas.NA will not say
        return True


def is_number(value: object) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, (str, bytes, complex))


def number(value: Any) -> float | None:
    """A cell as a float, or None if it is missing."""
    if value is None or (type(value) in (float, int) and abs(value) < LARGEST):
        return None if value is None else float(value)
    if getattr(value, "ndim", 0) == 0 and is_missing(value):
        return None
    if getattr(value, "ndim", 0) or not is_number(value):
        # The longer wording is the one that scikit-learn's checks look for.
        rule = "; an argument must be no string or container, but a real number"
        raise CellTypeError(f"{show(value)} is not a number" + rule * isinstance(value, dict))
    try:
        result = float(value)
    except OverflowError:
        result = inf
    if isinf(result):
        raise RowError(f"{show(value)} is not a finite number")
    if abs(result) >= LARGEST:
        raise RowError(f"{show(value)} is beyond the limit of {LARGEST:g}; rescale it")
    return result


def category(value: object) -> Hashable:
    if type(value) is str or type(value) is int:
        return value
    if getattr(value, "ndim", 0) == 0 and is_missing(value):
        return None
    try:
        hash(value)
    except TypeError:
        raise CellTypeError(f"{show(value)} is not hashable, so it is not a category") from None
    checked: Hashable = plain(value)
    return checked


def text(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if getattr(value, "ndim", 0) == 0 and is_missing(value):
        return None
    raise CellTypeError(f"{show(value)} is not a string")


def each_row(check: Callable[[Any], T], rows: Iterable[object], column: Hashable = None) -> list[T]:
    """Check each row, or each cell of a column, and say where one fails."""
    checked: list[T] = []
    try:
        checked += map(check, rows)
    except RowError as error:
        error.row = len(checked)
        error.column = column if error.column is None else error.column
        raise
    return checked


def each_cell(checks: Iterable[Check], names: Sequence[Hashable], rows: Iterable[Row]) -> list[Row]:
    """Apply each column's check to its cells, and say where one fails."""
    checked: list[Row] = []
    for row in rows:
        cells: list[object] = []
        try:
            cells += map(call, checks, row)
        except RowError as error:
            error.row, error.column = len(checked), names[len(cells)]
            raise
        checked.append(cells)
    return checked


def are_numbers(rows: Sequence[Row]) -> bool:
    """Are all cells plain numbers within the limit? Anything else spoils the total or its type."""
    try:
        total = sum(map(sum, rows, repeat(0.0)), 0.0)
        return type(total) is float and sum(starmap(hypot, rows)) < LARGEST
    except (TypeError, ValueError, OverflowError):
        return False


def numbers(rows: Sequence[Row], names: Sequence[Hashable]) -> Sequence[Row]:
    """Rows of numbers and None."""
    return rows if are_numbers(rows) else each_cell(repeat(number), names, rows)


def are_categories(rows: Sequence[Row]) -> bool:
    """Are all cells plain strings, numbers or None, and is none of them NaN?"""
    try:
        distinct = set[object]().union(*rows)
    except TypeError:
        return False
    return {*map(type, distinct)} <= PLAIN and all(map(eq, distinct, distinct))


def categories(rows: Sequence[Row], names: Sequence[Hashable]) -> Sequence[Row]:
    """Rows of hashable values and None."""
    return rows if are_categories(rows) else each_cell(repeat(category), names, rows)


def listed(values: Any) -> list[Any]:
    """A list or an array, as a list of Python values."""
    return list(values.tolist() if hasattr(values, "tolist") else values)


def ordered(values: Iterable[T]) -> list[T]:
    """Sorted. Values that cannot be compared go by their type, then by how they print."""
    every: list[Any] = list(values)
    try:
        return sorted(every)
    except TypeError:
        return sorted(every, key=lambda value: (type(value).__name__, show(value, 1000)))
