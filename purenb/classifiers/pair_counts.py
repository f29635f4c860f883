"""Count the pairs of values (xᵢ, xⱼ) in every two columns. Most of the training of AODE is this."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from itertools import combinations
from typing import Any

from ..likelihoods.base import Column, Row, Value
from ..likelihoods.counts import count
from ..maths.vectors import Weights

count_ones: Callable[[int], int] = getattr(int, "bit_count", lambda bits: bin(bits).count("1"))


def count_pairs(
    columns: Mapping[Column, Row], weights: Weights
) -> Iterator[tuple[tuple[Column, Column], dict[Any, float]]]:
    """For each two columns, how often each pair of values occurs. None is not a value.

    >>> list(count_pairs({"a": "xxxy", "b": [0, 0, None, 1]}, weights=None))
    [(('a', 'b'), {('x', 0): 2, ('y', 1): 1})]
    """
    gaps = {name for name, cells in columns.items() if not all(cells) and None in cells}
    rows_with = {} if weights else {name: rows_by_value(cells) for name, cells in columns.items()}
    for a, b in combinations(columns, 2):
        if not weights and len(rows_with[a]) * len(rows_with[b]) <= 2 * len(columns[a]):
            # There are few pairs of values, so going through them is faster than through the rows.
            yield (
                (a, b),
                {
                    (x, y): count_ones(rows_with_both)
                    for x, rows_with_x in rows_with[a].items()
                    for y, rows_with_y in rows_with[b].items()
                    if (rows_with_both := rows_with_x & rows_with_y)
                },
            )
        else:
            seen: dict[Any, float] = count(zip(columns[a], columns[b]), weights)
            if a in gaps or b in gaps:
                seen = {pair: n for pair, n in seen.items() if None not in pair}
            yield (a, b), seen


def rows_by_value(cells: Row) -> dict[Value, int]:
    """value → the rows that have it, as the bits of one integer. Row 0 is the last bit.

    >>> {value: bin(rows) for value, rows in rows_by_value("abaa").items()}
    {'a': '0b1101', 'b': '0b10'}
    """
    rows, bit = dict.fromkeys(cells, 0), 1
    for value in cells:
        rows[value] |= bit
        bit += bit
    rows.pop(None, None)
    return rows
