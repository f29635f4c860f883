"""Rank features by how well they tell the classes apart."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import exp, inf
from operator import itemgetter
from typing import Any, NamedTuple

from ..inputs.cells import ordered
from ..likelihoods.base import Column, Label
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
    found = []
    for column in columns:
        support = column.support()
        for kind in column.factor_kinds:
            found += [compare(column, kind, value, among) for value in ordered(support.values)]
            if support.means:  # the ratio depends on x, so take the class mean where it is largest
                at_means = [compare(column, kind, support.means[k], among) for k in among]
                found.append(max(at_means, key=lambda each: each[1].log_ratio))
    return [ratio for _, ratio in sorted(found, key=itemgetter(0))]


def compare(column: ColumnView, kind: str, value: object, among: Sequence[int]) -> Ranked:
    logs = [column.term(k, value, kind)[0] for k in among]
    high, low = max(logs), min(logs)
    favours, against = (column.classes[among[logs.index(each)]] for each in (high, low))
    gap = log_ratio(high, low)
    ratio = exp(gap) if gap < 709 else inf
    # Of two equal ratios, the commoner feature comes first. Rounding must not break such a tie.
    place = -round(gap, 10), -round(high, 10)
    return place, LikelihoodRatio(kind, column.name, value, favours, against, ratio, gap)
