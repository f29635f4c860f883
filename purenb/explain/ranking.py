"""Rank features by how well they tell the classes apart."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import filterfalse, islice
from math import exp, inf
from typing import Any, NamedTuple

from ..inputs.cells import ordered
from ..inputs.labels import grouped
from ..likelihoods.base import Column, Label
from ..maths.statistics import Value
from .columns import ColumnView


class LikelihoodRatio(NamedTuple):
    """A value or word that is `ratio` times as likely in one class as in another."""

    kind: str
    column: Column
    value: Any
    favours: Label
    against: Label
    ratio: float
    log_ratio: float


Ranked = tuple[tuple[float, float], LikelihoodRatio]  # with its place in the order


def log_ratio(log_a: float, log_b: float) -> float:
    """ln (a/b), where 0/0 favours neither."""
    return 0.0 if log_a == log_b else log_a - log_b


def ranked(columns: Iterable[ColumnView], among: Sequence[int]) -> list[LikelihoodRatio]:
    """Every feature, by the ratio of its largest likelihood to its smallest.

    Only the classes at the positions `among` take part.
    """
    found = [each for column in columns for each in features(column, among)]
    return [ratio for _, ratio in sorted(found, key=lambda each: each[0])]


def features(column: ColumnView, among: Sequence[int]) -> Iterator[Ranked]:
    support, many = column.support(), len(among) > 4
    values = ordered(support.values)
    for kind in column.factor_kinds:
        if support.means:  # the ratio depends on x, so take the class mean where it is largest
            at_means = [compare(column, kind, support.means[k], among) for k in among]
            yield max(at_means, key=lambda each: each[1].log_ratio)
        rivals = shortcut(column, kind, support.seen, among) if support.seen and many else None
        for value in values:
            yield compare(column, kind, value, rivals(value) if rivals else among)


def shortcut(
    column: ColumnView, kind: str, seen: Sequence[Collection[Value]], among: Sequence[int]
) -> Callable[[Value], list[int]]:
    """value → the few classes in which its likelihood may be the highest or the lowest.

    They are the classes that have seen it, and two of the others: the classes that give an unseen
    value the most and the least.
    """
    seen_by = grouped(
        (value for k in among for value in seen[k]), (k for k in among for _ in seen[k])
    )
    if_unseen = {k: column.term(k, object(), kind)[0] for k in among}
    orders = [sorted(among, key=if_unseen.__getitem__, reverse=high) for high in (False, True)]

    def rivals(value: Value) -> list[int]:
        known = set(seen_by.get(value, ()))
        ends = [k for order in orders for k in islice(filterfalse(known.__contains__, order), 1)]
        return sorted(known.union(ends))

    return rivals


def compare(column: ColumnView, kind: str, value: object, among: Sequence[int]) -> Ranked:
    logs = [column.term(k, value, kind)[0] for k in among]
    high, low = max(logs), min(logs)
    favours, against = (column.classes[among[logs.index(each)]] for each in (high, low))
    gap = log_ratio(high, low)
    ratio = exp(gap) if gap < 709 else inf
    # Of two equal ratios, the commoner feature comes first. Rounding must not break such a tie.
    place = -round(gap, 10), -round(high, 10)
    return place, LikelihoodRatio(kind, column.name, value, favours, against, ratio, gap)
