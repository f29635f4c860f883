"""One column of a model, in every class. It reads the figures out of that column's densities."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate
from math import exp, inf, sinh, sqrt
from typing import Any, NamedTuple

from ..inputs.cells import ordered
from ..likelihoods import bernoulli, complement, distribution, gaussian, given
from ..likelihoods.base import Column, Label, NoEvidence
from ..likelihoods.categorical import Table
from ..likelihoods.dirichlet import DirichletTable
from ..likelihoods.distribution import MISTAKES
from ..likelihoods.multinomial import Bag, Words
from ..maths.bayes import log_probability
from ..maths.statistics import Value, tally
from ..maths.vectors import Vector
from .factors import Estimate, Evidence, Factor, Normal, Ratio, Skipped, Term

MISSING, UNSEEN, NO_WORDS = "missing", "never seen in training", "no words"  # why a cell is skipped
SMALL_VOCABULARY = 20  # up to this size, the working has a line for every absent word


class Support(NamedTuple):
    """The values of one column that a summary lists, or a picture draws."""

    values: Collection[Value] = ()  # its categories or words
    seen: Sequence[Collection[Value]] = ()  # in each class; its unseen values are equally likely
    means: Vector = ()  # or, for a column of numbers: its mean in each class,
    ranges: Sequence[tuple[float, float]] = ()  # and its lowest and highest likely values there
    discrete: bool = True  # if False, it is drawn as a curve


class ColumnView:
    """A class is known by its position k."""

    takes = "numbers"  # what a cell holds: "numbers", "categories" or "text"
    factor_kinds: Sequence[str] = ["density"]  # the kinds of Factor that one value has

    def __init__(self, name: Column, classes: Sequence[Label], densities: Sequence[Any]) -> None:
        self.name, self.classes, self.densities = name, classes, densities

    def support(self) -> Support:
        return Support()

    def term(self, k: int, value: Any, kind: str) -> tuple[float, Term]:
        """ln P(value|c) in one class, and the figures that it comes from."""
        raise NotImplementedError

    def log_density(self, k: int, x: float) -> float:
        """ln p(x|c) for a column of numbers. It is −∞ where the distribution refuses x."""
        try:
            return self.term(k, x, self.factor_kinds[0])[0]
        except MISTAKES:
            return -inf

    def factor(self, value: Value, kind: str = "") -> Factor:
        kind = kind or self.factor_kinds[0]
        logs, terms = zip(*[self.term(k, value, kind) for k in range(len(self.classes))])
        return Factor(kind, self.name, value, list(logs), list(terms))

    def evidence(self, cell: Any) -> Iterator[Evidence]:
        """The factors of a cell that is not missing."""
        yield self.factor(cell)

    def skipped(self, cell: Any, reason: str) -> Skipped:
        kind = {"numbers": "density", "categories": "category", "text": "text"}[self.takes]
        return Skipped(kind, self.name, cell, reason)


class Measurements(ColumnView):
    def support(self) -> Support:
        normals = [(each.mean, sqrt(each.variance)) for each in self.densities]
        ranges = [(mu - 3.5 * sigma, mu + 3.5 * sigma) for mu, sigma in normals]
        return Support(means=[mu for mu, _ in normals], ranges=ranges, discrete=False)

    def term(self, k: int, value: float, kind: str) -> tuple[float, Term]:
        own = self.densities[k]
        return own.log_density(value), Normal(own.mean, sqrt(own.variance))


class OwnDistribution(ColumnView):
    factor_kinds = ["distribution"]

    def support(self) -> Support:
        sums = [each.own for each in self.densities]
        discrete = self.densities[0].distribution.discrete
        means = [round(each.total / each.n) if discrete else each.total / each.n for each in sums]
        return Support(means=means, ranges=[(x.low, x.high) for x in sums], discrete=discrete)

    def term(self, k: int, value: float, kind: str) -> tuple[float, Term]:
        own = self.densities[k]
        own.distribution.statistics(value)  # this is the method that refuses a value
        return own.log_density(value), Estimate(own.distribution.name, own.parameters)


class GivenFunctions(ColumnView):
    factor_kinds = ["distribution"]

    def support(self) -> Support:
        discrete, ranges, means = self.densities[0].method == "pmf", [], []
        for k in range(len(self.classes)):
            if not (found := self.quantiles(k, [0.001, 0.25, 0.5, 0.75, 0.999], discrete)):
                return Support(discrete=discrete)
            low, first, middle, third, high = found
            reach = inf if discrete else 4 * (third - first)  # some tails are extremely long
            ranges.append((max(low, middle - reach), min(high, middle + reach)))
            means.append(middle)
        return Support(means=means, ranges=ranges, discrete=discrete)

    def quantiles(self, k: int, shares: Vector, discrete: bool) -> list[float]:
        """From its own method; or else roughly, from its area. Nothing if that is not near 1."""
        own = self.densities[k].distribution
        if names := [name for name in ("ppf", "icdf", "inv_cdf") if hasattr(own, name)]:
            return [float(getattr(own, names[0])(share)) for share in shares]
        xs = [] if discrete else [1e-6 * sinh(n / 200) for n in range(-8000, 8001)]  # to ±1e11
        steps = [(b - a) * exp(min(self.log_density(k, b), 700)) for a, b in zip(xs, xs[1:])]
        areas = list(accumulate(steps, initial=0.0))
        if not 0.5 < areas[-1] < 2:
            return []
        return [xs[bisect_left(areas, share * areas[-1])] for share in shares]

    def term(self, k: int, value: float, kind: str) -> tuple[float, Term]:
        return self.densities[k].log_density(value), Estimate(self.densities[k].method, {})


class GivenTables(ColumnView):
    takes, factor_kinds = "categories", ["given"]

    def support(self) -> Support:
        return Support({x: None for each in self.densities for x in each.probabilities})

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        return self.densities[k].log_density(value), self.densities[k].probability(value)


def table_term(table: Table, x: Value) -> tuple[float, Ratio]:
    alpha, alpha_sum = table.alpha, table.alpha * table.n_values
    if isinstance(table, DirichletTable):
        alpha, alpha_sum = table.alphas[x], table.alpha_sum
    term = Ratio(table.seen.get(x, 0), table.total, alpha, alpha_sum, table.probability(x))
    return log_probability(term.probability), term


class Categories(ColumnView):
    takes, factor_kinds = "categories", ["category"]

    def support(self) -> Support:
        return Support(self.densities[0].values, [table.seen for table in self.densities])

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        return table_term(self.densities[k], value)

    def evidence(self, cell: Value) -> Iterator[Evidence]:
        yield self.factor(cell) if cell in self.densities[0].values else self.skipped(cell, UNSEEN)


class WordCounts(ColumnView):
    takes, factor_kinds = "text", ["word"]

    def support(self) -> Support:
        tables = [each.table for each in self.densities]
        return Support(tables[0].values, [each.seen for each in tables if type(each) is Table])

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        return table_term(self.densities[k].table, value)

    def evidence(self, cell: Bag) -> Iterator[Evidence]:
        if not cell.words and not cell.missing:
            yield self.skipped(None, NO_WORDS)
        for word, n in tally(cell.words, cell.times).items():
            if word in self.densities[0].table.values:
                factor = self.factor(word)
                yield factor._replace(logs=[n * each for each in factor.logs], times=n)
            else:
                yield Skipped("word", self.name, word, UNSEEN)
        yield from (Skipped("word", self.name, word, MISSING) for word in cell.missing)


class WordRarities(WordCounts):
    factor_kinds = ["complement"]

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        return self.densities[k].log_density(Bag([value])), Estimate(kind, {})


class WordFlags(ColumnView):
    takes, factor_kinds = "text", ["present", "absent"]

    def support(self) -> Support:
        seen = [{*each.present, *each.missing} for each in self.densities if not each.own_alphas]
        return Support(self.densities[0].vocabulary, seen)

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        having, lacking, alpha = counts = self.densities[k].word_counts(value)
        p, q = bernoulli.p_and_q(*counts)
        seen, probability = (having, p) if kind == "present" else (lacking, q)
        term = Ratio(seen, having + lacking, alpha, 2 * alpha, probability)
        return log_probability(probability), term

    def evidence(self, cell: Bag) -> Iterator[Evidence]:
        vocabulary = self.densities[0].vocabulary
        for word in cell.words:
            unseen = word not in vocabulary
            yield Skipped("word", self.name, word, UNSEEN) if unseen else self.factor(word)
        yield from (Skipped("word", self.name, word, MISSING) for word in cell.missing)
        shown = [word for word in (*cell.words, *cell.missing) if word in vocabulary]
        listed = set(vocabulary if len(vocabulary) <= SMALL_VOCABULARY else ())
        absent = ordered(listed.union(*[each.required for each in self.densities]) - {*shown})
        yield from (self.factor(word, "absent") for word in absent)
        if n_others := len(vocabulary) - len(shown) - len(absent):
            others = Bag([], missing=shown + absent)
            logs = [each.log_density(others) for each in self.densities]
            yield Factor("other absent", self.name, n_others, logs)


class Unused(ColumnView):
    """A column that carries no evidence."""


VIEWS: dict[type, type[ColumnView]] = {
    gaussian.Normal: Measurements,
    distribution.Member: OwnDistribution,
    given.GivenFunction: GivenFunctions,
    given.GivenTable: GivenTables,
    Table: Categories,
    Words: WordCounts,
    complement.Rarity: WordRarities,
    bernoulli.Presence: WordFlags,
    NoEvidence: Unused,
}
