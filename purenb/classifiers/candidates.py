"""The models that AutoBayes tries: those that suit the columns, and that it can afford.

The cost of a model is estimated from the table's shape. It is never timed, so every machine tries
the same models.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf
from typing import NamedTuple

from ..inputs.parameters import Parameters
from .binned import Binned
from .estimator import Estimator
from .folds import Fold
from .gaussian import GaussianBayes
from .mixed import MixedNB
from .seminaive import AODE, TAN

MOST_SECONDS = 7  # for the cross-validation of all the candidates together
MOST_PAIRS = 600_000  # the most pairs of values that AODE or TAN may store
MOST_COLUMNS = 100  # for a model of pairs or of a covariance
MOST_VALUES_IN_A_TREE = 50  # for a missing cell, TAN sums over every possible value

# The seconds that one step takes, on an ordinary laptop.
TO_COUNT = 0.15e-6  # one cell, or one pair of cells
TO_STORE = 1e-6  # one distinct pair of values
TO_COMPUTE = 0.9e-6  # one factor, for the first time
TO_LOOK_UP = 0.08e-6  # the same factor again
TO_CALIBRATE = 5e-6  # one posterior


class Candidate(NamedTuple):
    name: str
    model: Estimator
    seconds: float
    always: bool = False  # it is tried whatever it costs


class Work:
    """The size of a cross-validation."""

    def __init__(self, splits: Sequence[Fold], n_rows: int, n_classes: int) -> None:
        """`n_rows` counts all the training rows, not only those of the sample."""
        self.n_rows, self.n_classes, self.n_folds = n_rows, n_classes, len(splits)
        self.n_learned = sum(len(fold.rest.rows) for fold in splits)
        self.n_scores = sum(len(fold.test.rows) for fold in splits) * n_classes

    def seconds(self, to_learn_a_row: float, to_score_a_row: float) -> float:
        return self.n_learned * to_learn_a_row + self.n_scores * (to_score_a_row + TO_CALIBRATE)

    def seconds_with_pairs(self, n_values: Sequence[int], n_factors: int) -> float:
        """`n_values` has each column's Nᵢ. One P(x|c) has `n_factors` factors."""
        sizes = [self.n_classes * a * b for a, b in combinations(n_values, 2)]
        if not sizes or sum(min(size, self.n_rows) for size in sizes) > MOST_PAIRS:
            return inf
        n_stored = sum(min(size * self.n_folds, self.n_learned) for size in sizes)
        n_computed = n_factors * min(self.n_scores, self.n_folds * sum(sizes) / len(sizes))
        set_up = n_stored * TO_STORE + n_computed * TO_COMPUTE
        return set_up + self.seconds(len(sizes) * TO_COUNT, n_factors * TO_LOOK_UP)


def affordable(naive: MixedNB, given: Parameters, work: Work) -> dict[str, Estimator]:
    """{name: model}."""
    chosen: dict[str, Estimator] = {}
    spent = 0.0
    for name, model, seconds, always in candidates(naive, given, work):
        if spent + seconds <= MOST_SECONDS or always:
            chosen[name], spent = model, spent + seconds
    return chosen


def candidates(naive: MixedNB, given: Parameters, work: Work) -> Iterator[Candidate]:
    """The simplest come first. `naive` has learned the sample, so it knows the columns."""
    kinds = list(naive.kinds_.values())
    d, n_numbers = len(kinds), kinds.count("gaussian")
    seconds = work.seconds(d * TO_COUNT, d * TO_LOOK_UP)
    yield Candidate("MixedNB()", MixedNB(**given), seconds, always=True)
    if n_numbers:
        yield Candidate(
            "Binned(MixedNB(), bins=10)", Binned(MixedNB(**given), 10), seconds, always=True
        )
    n_values = list(map(len, naive.categories_.values()))
    if not 2 <= (n_paired := n_numbers + len(n_values)) <= MOST_COLUMNS:
        return
    if n_numbers == d:
        seconds = work.seconds(d * d * TO_LOOK_UP, d * d * TO_LOOK_UP / 2 + d * TO_COMPUTE)
        shared = GaussianBayes(shared_covariance=True)
        yield Candidate("GaussianBayes(shared_covariance=True)", shared, seconds)
        yield Candidate("GaussianBayes()", GaussianBayes(), seconds)

    def with_bins(model: Estimator, bin_counts: list[int], n_factors: int) -> Iterator[Candidate]:
        name = f"{type(model).__name__}()"
        if not n_numbers:
            yield Candidate(name, model, work.seconds_with_pairs(n_values, n_factors))
            return
        for bins in bin_counts:
            seconds = work.seconds_with_pairs(n_values + [bins] * n_numbers, n_factors)
            yield Candidate(f"Binned({name}, bins={bins})", Binned(model, bins), seconds)

    yield from with_bins(AODE(**given), [3, 5, 10], n_paired**2)
    if max(n_values, default=0) <= MOST_VALUES_IN_A_TREE:
        yield from with_bins(TAN(**given), [3, 6], n_paired)
