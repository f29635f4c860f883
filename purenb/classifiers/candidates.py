"""The models that AutoBayes tries: those that suit the columns, and that it can afford.

The cost of a model is estimated from the table's shape. It is never timed, so every machine tries
the same models.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf
from typing import Any, NamedTuple

from ..inputs.parameters import Parameters
from .binned import Binned
from .folds import Fold
from .gaussian import GaussianBayes
from .kinds import NUMBERS
from .mixed import MixedNB
from .predictor import Predictor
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
TO_SUM_OUT = 3e-6  # one missing cell, in TAN
TO_CALIBRATE = 5e-6  # one posterior
TO_FINISH = 1e-6  # one class of one row, from its factors to its posterior
DEFAULT = "MixedNB()"


class Candidate(NamedTuple):
    model: Predictor
    to_try: float  # seconds, for its cross-validation
    to_predict: float  # seconds, for one row


class Work:
    """The size of a cross-validation."""

    def __init__(self, splits: Sequence[Fold], n_rows: int, n_classes: int) -> None:
        """`n_rows` counts all the training rows, not only those of the sample."""
        self.n_rows, self.n_classes, self.n_folds = n_rows, n_classes, len(splits)
        self.n_learned = sum(len(fold.rest.rows) for fold in splits)
        self.n_scores = sum(len(fold.test.rows) for fold in splits) * n_classes

    def candidate(
        self, model: Predictor, to_learn: float, to_score: float, once: float = 0
    ) -> Candidate:
        """It takes `to_learn` for one row, and `to_score` for one row in one class."""
        to_try = once + self.n_learned * to_learn + self.n_scores * (to_score + TO_CALIBRATE)
        return Candidate(model, to_try, self.n_classes * (to_score + TO_FINISH) + 2 * TO_FINISH)

    def with_pairs(
        self, model: Predictor, n_values: Sequence[int], n_factors: int, n_summed_out: float = 0
    ) -> Candidate:
        """`n_values` has each column's Nᵢ. One P(x|c) has `n_factors` factors."""
        sizes = [self.n_classes * a * b for a, b in combinations(n_values, 2)]
        if sum(min(size, self.n_rows) for size in sizes) > MOST_PAIRS:
            return Candidate(model, inf, inf)
        n_stored = sum(min(size * self.n_folds, self.n_learned) for size in sizes)
        n_computed = n_factors * min(self.n_scores, self.n_folds * sum(sizes) / len(sizes))
        once = n_stored * TO_STORE + n_computed * TO_COMPUTE
        to_score = (n_factors + 2 * len(n_values)) * TO_LOOK_UP + n_summed_out * TO_SUM_OUT
        return self.candidate(model, len(sizes) * TO_COUNT, to_score, once)


def affordable(naive: MixedNB, given: Parameters, work: Work) -> dict[str, Candidate]:
    """{name: candidate}. The first two are always tried, if they are naive."""
    chosen: dict[str, Candidate] = {}
    spent = 0.0
    for name, candidate in candidates(naive, given, work):
        always = len(chosen) < 2 and MixedNB.__name__ in name
        if always or spent + candidate.to_try <= MOST_SECONDS:
            chosen[name], spent = candidate, spent + candidate.to_try
    return chosen


def missing_in_a_row(naive: MixedNB) -> float:
    """The mean number of missing categories and measurements."""
    learned = naive.to_save()
    n_known = [learned.overall[j]["total"] for j in naive.categories_]
    n_known += [learned.overall[j].n for j, kind in naive.kinds_.items() if kind == "gaussian"]
    return float(len(n_known) - sum(n_known) / sum(learned.class_counts.values()))


def candidates(naive: MixedNB, given: Parameters, work: Work) -> Iterator[tuple[str, Candidate]]:
    """The most useful come first. `naive` has learned the sample, so it knows the columns."""
    kinds, learned = naive.kinds_, naive.to_save()
    texts = [learned.overall[j] for j in kinds if kinds[j] == "text"]
    n_cells = len(kinds) + round(sum(each["total"] / max(1, each["rows"]) for each in texts))
    n_numbers = list(kinds.values()).count("gaussian")
    n_values = list(map(len, naive.categories_.values()))

    def named(kind: Any, bins: int, **own: object) -> tuple[str, Predictor]:
        name = f"{kind.__name__}({', '.join(f'{key}={value!r}' for key, value in own.items())})"
        model = kind(**own, **({} if kind is GaussianBayes else given))
        return (f"Binned({name}, bins={bins})", Binned(model, bins)) if bins else (name, model)

    def plain(bins: int = 0, **own: object) -> tuple[str, Candidate]:
        name, model = named(MixedNB, bins, **own)
        to_learn = n_cells * (TO_COUNT + TO_COMPUTE * bool(texts))
        return name, work.candidate(model, to_learn, n_cells * TO_LOOK_UP * (3 if texts else 1))

    def paired(kind: Any, bins: int, **own: object) -> tuple[str, Candidate]:
        name, model = named(kind, bins, **own)
        sizes = n_values + [bins] * n_numbers
        if kind is AODE:
            return name, work.with_pairs(model, sizes, len(sizes) ** 2 + n_cells - len(sizes))
        return name, work.with_pairs(model, sizes, n_cells, missing_in_a_row(naive))

    yield plain()
    if n_numbers:
        yield plain(10)
    if texts:
        yield from [plain(alpha=0.1), plain(event_model="complement"), plain(alpha=0.3)]
        yield from [plain(alpha=0.03), plain(event_model="complement", alpha=0.3)]
    elif max(n_values, default=0) > 10:  # adding 1 to each of many values swamps a rare class
        yield plain(10 if n_numbers else 0, alpha=0.1)
    if n_numbers and work.n_rows >= 300:  # for a column with several peaks
        yield plain(30)
    if not 2 <= n_numbers + len(n_values) <= MOST_COLUMNS:
        return
    if n_numbers and {*learned.kinds.values()} <= {"gaussian", NUMBERS}:
        to_score = n_cells * (n_cells * TO_LOOK_UP / 4 + TO_COMPUTE)
        for own in {"shared_covariance": True}, {}:
            name, model = named(GaussianBayes, 0, **own)
            yield name, work.candidate(model, n_cells**2 * TO_LOOK_UP, to_score)
    tree = max(n_values, default=0) <= MOST_VALUES_IN_A_TREE
    order = (
        [(AODE, 5), (TAN, 6), (AODE, 10), (TAN, 3), (AODE, 3)]
        if n_numbers
        else [(AODE, 0), (TAN, 0)]
    )
    yield from (paired(kind, bins) for kind, bins in order if tree or kind is AODE)
    yield paired(AODE, 10 if n_numbers else 0, alpha=0.1)
