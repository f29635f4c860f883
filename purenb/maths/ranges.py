"""Ranges, for a column whose distribution has no simple shape."""

from __future__ import annotations

from collections.abc import Mapping


def equal_frequency_edges(counts: Mapping[float, float], bins: int) -> list[float]:
    """Cut the values into at most `bins` ranges, with about equal counts in each.

    One very common value, such as 0, leaves few rows for the other ranges. Then we make fewer
    ranges, since a range of one or two rows would be hidden by smoothing.

    >>> equal_frequency_edges({0: 90, 1: 3, 2: 2, 3: 2, 9: 3}, bins=10)
    [0.5, 2.5]
    """
    values, edges = sorted(counts), list[float]()
    remaining, in_range = sum(counts.values()), 0.0  # from the start of the current range
    min_rows = min(5, remaining / bins / 2)
    for n_passed, (value, following) in enumerate(zip(values, values[1:]), 1):
        in_range += counts[value]
        ranges_left = bins - len(edges)
        # The range is full if over half of the next value's rows would not fit in its share.
        is_full = in_range + counts[following] / 2 > remaining / ranges_left
        values_run_out = len(values) - n_passed < ranges_left  # so each value can have a range
        # A small range is allowed next to a common value. Merged with it, its rows would be lost.
        enough_below = max(in_range, counts[following]) >= min_rows
        enough_above = max(remaining - in_range, counts[value]) >= min_rows
        if ranges_left > 1 and (is_full or values_run_out) and enough_below and enough_above:
            edges.append((value + following) / 2)
            remaining, in_range = remaining - in_range, 0.0
    return edges
