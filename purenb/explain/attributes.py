"""Take a likelihood apart. Every figure is asked of the estimate that predicts.

An attribute gives the `evidence` in one cell, and `contrasts` the classes on each of its values.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from itertools import repeat
from math import inf, log, sqrt
from operator import itemgetter
from typing import Any, Optional, Union

from ..classifiers.counts import ordered
from ..classifiers.multivariate import MultivariateEstimate
from ..maths.bayes import log_probability
from ..maths.bernoulli import Bernoulli, Marks
from ..maths.categorical import LogFrequencies, alpha_of
from ..maths.gaussian import Gaussian, Row, normal
from ..maths.vectors import Value, Vector
from .factors import Bell, Ellipsoid, Factor, Ratio, Skipped, log_ratio

Evidence = Iterator[Union[Factor, Skipped]]
Contrast = tuple[str, Value, Vector]  # a kind, a value, and its log likelihood in some classes
Bag = Optional[Mapping[Value, Optional[float]]]  # how often each word occurs; None is missing

MISSING, UNSEEN = "missing", "never seen in training"
SMALL_VOCABULARY = 20  # up to here, each absent word is a factor of its own


def once_per_count(
    compute: Callable[[Value], float], values: Sequence[Value], alpha: Any, *counts: Any
) -> list[float]:
    """`compute` of each value, called once for all the values that have the same counts and α."""
    tables = [*counts, alpha] if isinstance(alpha, dict) else counts
    keys: list[Hashable] = list(zip(*[map(table.get, values) for table in tables]))
    known = {key: compute(value) for key, value in dict(zip(keys, values)).items()}
    return list(map(known.__getitem__, keys))


class Categories:
    """A discrete column."""

    kind = "category"

    def __init__(self, column: Any, table: LogFrequencies) -> None:
        self.column, self.table = column, table

    def factor(self, value: Value, times: float = 1) -> Factor:
        table = self.table
        alpha = alpha_of(table.alpha, value)
        ratios = [
            Ratio(counts.get(value, 0), total, alpha, table.alpha_sum, p)
            for (counts, total), p in zip(table.seen, table.probabilities(value))
        ]
        logs = [times * each for each in table[value]]
        return Factor(self.kind, self.column, value, logs, ratios, times)

    def evidence(self, cell: Any) -> Evidence:
        if cell in self.table.domain:
            yield self.factor(cell)
        else:
            yield Skipped(self.kind, self.column, cell, MISSING if cell is None else UNSEEN)

    def contrasts(self, among: Sequence[int]) -> Iterator[Contrast]:
        values = ordered(self.table.domain)
        return zip(repeat(self.kind), values, zip(*[self.logs(values, k) for k in among]))

    def logs(self, values: Sequence[Value], k: int) -> list[float]:
        table = self.table
        return once_per_count(lambda value: table[value][k], values, table.alpha, table.seen[k][0])


class Words(Categories):
    """A multinomial vocabulary: one discrete attribute, drawn again for each word."""

    kind = "word"

    def evidence(self, cell: Bag) -> Evidence:
        if not cell:
            yield Skipped("text", self.column, None, MISSING if cell is None else "no words")
            return
        for word, times in cell.items():
            if times is not None and word in self.table.domain:
                yield self.factor(word, times)
            else:
                yield Skipped(self.kind, self.column, word, MISSING if times is None else UNSEEN)


class Coins:
    """A Bernoulli vocabulary."""

    column = None

    def __init__(self, model: Bernoulli) -> None:
        self.model = model

    def factor(self, word: Value, kind: str = "present") -> Factor:
        model, absent = self.model, kind == "absent"
        alpha, ratios = alpha_of(model.alpha, word), []
        for label, coin in zip(model.classes, model.coins(word)):
            [(present, missing)] = model.statistics.records_of(label, [word])
            total = model.statistics.rows.get(label, 0) - missing
            seen = total - present if absent else present
            ratios.append(Ratio(seen if coin[absent] else 0, total, alpha, 2 * alpha, coin[absent]))
        return Factor(kind, None, word, [log_probability(r.probability) for r in ratios], ratios)

    def evidence(self, cell: Marks | None) -> Evidence:
        if cell is None:
            yield Skipped("text", None, None, MISSING)
            return
        vocabulary = self.model.vocabulary
        for word in cell.present:
            yield self.factor(word) if word in vocabulary else Skipped("word", None, word, UNSEEN)
        for word in cell.missing:
            yield Skipped("word", None, word, MISSING)
        yield from self.absences([w for w in (*cell.present, *cell.missing) if w in vocabulary])

    def absences(self, marked: list[Value]) -> Iterator[Factor]:
        """The other words as one factor, but for those whose absence rules a class out."""
        model = self.model
        small = len(model.vocabulary) <= SMALL_VOCABULARY
        notable = set(model.vocabulary) if small else set().union(*model.required.values())
        listed = ordered(notable.difference(marked))
        yield from (self.factor(word, "absent") for word in listed)
        if n_others := len(model.vocabulary) - len(marked) - len(listed):
            # Score the row in which every word that we have dealt with is missing.
            logs = model.log_joint([0.0] * len(model.classes), Marks((), marked + listed))
            yield Factor("other absent", None, n_others, logs)

    def contrasts(self, among: Sequence[int]) -> Iterator[Contrast]:
        words = ordered(self.model.vocabulary)
        for side, kind in enumerate(("present", "absent")):
            yield from zip(repeat(kind), words, zip(*[self.logs(words, k, side) for k in among]))

    def logs(self, words: Sequence[Value], k: int, side: int) -> list[float]:
        model, label = self.model, self.model.classes[k]
        tallies = model.statistics.present, model.statistics.missing
        counts = [tally.counts.get(label, {}) for tally in tallies]
        return once_per_count(
            lambda word: log_probability(model.coin_in_class(word, label)[side]),
            words,
            model.alpha,
            *counts,
        )


class Measurement:
    """A Gaussian column. In a class with no rows, its variance is ∞."""

    def __init__(self, column: Any, means: Vector, variances: Vector, unused: str | None) -> None:
        self.column, self.unused = column, unused  # why it carries no evidence, if it does not
        self.bells = [Bell(mu, sqrt(v)) if v < inf else None for mu, v in zip(means, variances)]
        self.density = Gaussian(
            [] if unused else [normal([mu], [v]) for mu, v in zip(means, variances)]
        )

    def factor(self, x: float) -> Factor:
        logs = self.density.log_joint([0.0] * len(self.bells), [x])
        return Factor("density", self.column, x, logs, self.bells)

    def evidence(self, cell: float | None) -> Evidence:
        if cell is None or self.unused:
            yield Skipped("density", self.column, cell, self.unused or MISSING)
        else:
            yield self.factor(cell)

    def contrasts(self, among: Sequence[int]) -> Iterator[Contrast]:
        """The ratio depends on x, so take the class mean at which it is largest."""
        if self.unused:
            return
        factors = [self.factor(bell.mean) for k in among if (bell := self.bells[k])]
        found = [(factor.value, [factor.logs[k] for k in among]) for factor in factors]
        x, logs = max(found, key=lambda each: log_ratio(max(each[1]), min(each[1])))
        yield "density", x, logs


def joint_evidence(
    estimate: MultivariateEstimate, names: Sequence[Any], x: Row, has_rows: Sequence[bool]
) -> Evidence:
    """式9 does not split by column, so the cells that it uses make one factor."""
    for name, cell, varies in zip(names, x, estimate.varies):
        if cell is None or not varies:
            yield Skipped("density", name, cell, MISSING if varies else "constant in training")
    density, cells = estimate.known(x)
    if not cells:
        return
    scores = estimate.log_joint([0.0] * len(has_rows), x)
    logs = [score if known else 0.0 for score, known in zip(scores, has_rows)]
    used = [name for name, cell in estimate.varying(list(zip(names, x))) if cell is not None]
    terms = [
        Ellipsoid(
            each.mu,
            each.sigma,
            2 * (each.log_peak - score),
            2 * sum(map(log, map(itemgetter(-1), each.lower))),
        )
        if known
        else None
        for each, score, known in zip(density.normals, logs, has_rows)
    ]
    yield Factor("joint density", used, list(map(float, cells)), logs, terms)


Attribute = Union[Categories, Coins, Measurement]
