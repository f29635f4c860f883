"""Ranges, for a column whose distribution has no simple shape."""

from __future__ import annotations

from collections.abc import Mapping


def equal_frequency_edges(counts: Mapping[float, float], bins: int) -> list[float]:
    """Cut the values into at most `bins` ranges, with about equal counts in each.

    >>> equal_frequency_edges({0: 90, 1: 3, 2: 2, 3: 2, 9: 3}, bins=3)
    [0.5, 2.5]
    """
    values, edges = sorted(counts), list[float]()
    remaining, in_range = sum(counts.values()), 0.0  # from the start of the current range
    for n_passed, (value, following) in enumerate(zip(values, values[1:]), 1):
        in_range += counts[value]
        ranges_left = bins - len(edges)
        # The range is full if over half of the next value's rows would not fit in its share.
        is_full = in_range + counts[following] / 2 > remaining / ranges_left
        if ranges_left > 1 and (is_full or len(values) - n_passed < ranges_left):
            edges.append((value + following) / 2)
            remaining, in_range = remaining - in_range, 0.0
    return edges
