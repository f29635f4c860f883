"""Check the cells of a chunk of rows, and turn each missing one into None.

A whole chunk is tested at once, inside built-ins. Only if that fails is each cell looked at.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import repeat, starmap
from math import hypot, inf, isinf
from operator import eq
from typing import Any, TypeVar

from ..errors import CellTypeError, RowError, show

T = TypeVar("T")
Row = Sequence[Any]
PLAIN = {str, int, float, bool, type(None)}
LARGEST = 1e100  # number to learn from; squared, weighted and added up, it still fits in a float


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


def has_missing(cells: Row) -> bool:
    """Is any checked cell None? `all` is the faster test, and it is often enough."""
    return not all(cells) and None in cells


def is_number(value: object) -> bool:
    return hasattr(value, "__float__") and not isinstance(value, (str, bytes, complex))


def number(value: Any, limit: float = inf) -> float | None:
    """A cell as a float, or None if it is missing."""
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
    if abs(result) >= limit:
        raise RowError(f"{show(value)} is beyond the limit of {limit:g}; rescale it")
    return result


def category(value: object) -> Any:
    if getattr(value, "ndim", 0) == 0 and is_missing(value):
        return None
    try:
        hash(value)
    except TypeError:
        raise CellTypeError(f"{show(value)} is not hashable, so it is not a category") from None
    return plain(value)


def text(value: object) -> str | None:
    if isinstance(value, str):
        return value
    if getattr(value, "ndim", 0) == 0 and is_missing(value):
        return None
    raise CellTypeError(f"{show(value)} is not a string")


def each_cell(check: Callable[[Any], T], row: Row, at: int, names: Iterable[Hashable]) -> list[T]:
    """Check the cells of row number `at`, and say where one fails."""
    cells = []
    for name, value in zip(names, row):
        try:
            cells.append(check(value))
        except RowError as error:
            error.row, error.column = at, name
            raise
    return cells


def each_row(check: Callable[[Any], T], column: Row, name: Hashable = None) -> list[T]:
    """Check the cells of one column, and say where one fails."""
    cells: list[T] = []
    try:
        for value in column:
            cells.append(check(value))
    except RowError as error:
        error.row, error.column = len(cells), name
        raise
    return cells


def are_numbers(rows: Sequence[Row], limit: float) -> bool:
    """Are all cells plain numbers within the limit? Anything else spoils the total or its type."""
    try:
        total = sum(map(sum, rows, repeat(0.0)), 0.0)
        if type(total) is not float:
            return False
        return (abs(total) if limit == inf else sum(starmap(hypot, rows))) < limit
    except (TypeError, ValueError, OverflowError):
        return False


def numbers(
    rows: Sequence[Row], names: Iterable[Iterable[Hashable]], limit: float
) -> Sequence[Row]:
    """Rows of numbers and None. If `rows` itself comes back, no cell is missing.

    `names` gives each row's column names, for the error.
    """
    if are_numbers(rows, limit):
        return rows
    clean = []
    for at, (row, row_names) in enumerate(zip(rows, names)):
        known = [x for x in row if x is not None]
        if are_numbers([known], limit):
            clean.append(row)
        elif {*map(type, known)} <= {float, int} and are_numbers([without_nan(known)], limit):
            clean.append([x if x == x else None for x in row])
        else:
            clean.append(each_cell(lambda x: number(x, limit), row, at, row_names))
    return clean


def without_nan(values: Row) -> Row:
    return [x for x in values if x == x]


def categories(rows: Sequence[Row], names: Sequence[Hashable]) -> Sequence[Row]:
    """Rows of hashable values and None."""
    try:
        distinct = set[Any]().union(*rows)
        if {*map(type, distinct)} <= PLAIN and all(map(eq, distinct, distinct)):  # no NaN
            return rows
        if all(category(x) is x for x in distinct):
            return rows
    except TypeError:
        pass
    return [each_cell(category, row, at, names) for at, row in enumerate(rows)]


def texts(column: Row) -> Sequence[str | None]:
    return column if {*map(type, column)} == {str} else each_row(text, column)


def listed(values: Any) -> list[Any]:
    """A list or an array, as a list of Python values."""
    return list(values.tolist() if hasattr(values, "tolist") else values)
