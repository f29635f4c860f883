"""Count the pairs of values (xᵢ, xⱼ). AODE and TAN spend most of their training time here."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import Any, cast

from ..inputs.cells import has_missing
from ..likelihoods.base import Column, Row, Value
from ..likelihoods.counts import count
from ..maths.vectors import Weights

# `int.bit_count` needs Python 3.10.
count_ones: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))


def count_pairs(
    columns: Mapping[Column, Row], weights: Weights
) -> Iterator[tuple[tuple[Column, Column], dict[Any, float]]]:
    """For each two columns, how often each pair of values occurs. None is not a value.

    >>> list(count_pairs({"a": "xxxy", "b": [0, 0, None, 1]}, weights=None))
    [(('a', 'b'), {('x', 0): 2, ('y', 1): 1})]
    """
    gaps = {name for name, cells in columns.items() if has_missing(cells)}
    bits = {} if weights else {name: rows_by_value(cells) for name, cells in columns.items()}
    for a, b in combinations(columns, 2):
        # Go through the possible pairs, unless they are many more than the rows.
        if not weights and len(bits[a]) * len(bits[b]) <= 2 * len(columns[a]):
            counts = count_by_bits(bits[a], bits[b])
        else:
            counts = cast(dict[Any, float], count(zip(columns[a], columns[b]), weights))
            if a in gaps or b in gaps:
                counts = {pair: n for pair, n in counts.items() if None not in pair}
        yield (a, b), counts


def count_by_bits(a: Mapping[Value, int], b: Mapping[Value, int]) -> dict[Any, float]:
    return {
        (x, y): count_ones(rows_with_both)
        for x, rows_with_x in a.items()
        for y, rows_with_y in b.items()
        if (rows_with_both := rows_with_x & rows_with_y)
    }


def rows_by_value(cells: Row) -> dict[Value, int]:
    """value → an integer whose bit r is 1 if row r has the value. Bit 0 is on the right.

    >>> {value: bin(rows) for value, rows in rows_by_value("abaa").items()}
    {'a': '0b1101', 'b': '0b10'}
    """
    rows, bit = dict.fromkeys(cells, 0), 1
    for value in cells:
        rows[value] |= bit
        bit <<= 1
    rows.pop(None, None)
    return rows
