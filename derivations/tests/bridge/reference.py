"""The stated formulas, applied to rows. Nothing here calls purenb.

A likelihood is a list with one P(x|c) for each class. A missing or unknown cell has the factor 1.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import chain, compress
from typing import Any

import sympy

from ...checker import evaluate
from ...checker.values import exact
from ...formulas import (
    averaging,
    bayes,
    bernoulli,
    covariance,
    decision,
    frequencies,
    mean,
    poisson,
    rounding,
    smoothing,
    temperature,
)
from ...formulas.density import variance
from ...formulas.likelihood import Sigma, mu, point, x
from ...formulas.symbols import K, M, N, V, d, i, k, n, v
from .tools import for_each, proved, stated

Numbers = Sequence[Any]
Table = Sequence[Numbers]

MU_HAT, SIGMA_HAT = proved(mean.MEAN).rhs, proved(covariance.COVARIANCE).rhs  # 式18, 式19


def digits(number: Any) -> Any:
    """A fraction stays exact, so that ties stay ties. Other numbers are quicker as 40 digits."""
    return number if number.is_Rational else number.evalf(40)


# From the prior and the likelihoods to the decision.


def joint(prior: Numbers, *factors: Numbers) -> list[Any]:
    """P(c, x), where P(x|c) is the product of the factors (式23)."""
    values = {K: len(prior), d: len(factors), bayes.conditional: factors, bayes.prior: prior}
    values[bayes.likelihood] = for_each(i, stated("23"), values)
    return for_each(i, bayes.GIVEN_C.claim.rhs, values)


def posterior(joints: Numbers) -> list[Any]:
    """式21."""
    values = {K: len(joints), bayes.joint: joints}
    values[bayes.evidence] = evaluate(bayes.ONE_CLASS.claim.lhs, values)
    return for_each(i, bayes.GIVEN_X.claim.rhs, values)


def tempered(joints: Numbers, T: float) -> list[Any]:
    """The posterior at a temperature."""
    scores = [sympy.Rational(str(sympy.log(sympy.N(p, 20)))) for p in joints]
    values = {K: len(joints), bayes.score: scores, temperature.T: T}
    return list(map(digits, for_each(i, stated("temperature"), values)))


def average(posteriors: Table, weights: Numbers) -> list[Any]:
    """The weighted average of the members' posteriors."""
    values = {M: len(weights), K: len(posteriors[0]), averaging.member: posteriors}
    return for_each(i, stated("average"), {**values, averaging.w: weights})


def most_probable(posteriors: Numbers) -> int:
    """式6. A tie goes to the first."""
    return int(min(evaluate(stated("6"), {K: len(posteriors), decision.posterior: posteriors})))


def risks(posteriors: Numbers, loss: Table) -> tuple[list[Any], int]:
    """式2 and 式1. A decision that is not a class counts as a class that never occurs."""
    zeros = [0] * (len(loss) - len(posteriors))
    values = {K: len(loss), decision.posterior: [*posteriors, *zeros]}
    values[decision.loss] = [[*costs, *zeros] for costs in loss]
    return for_each(i, stated("2"), values), min(evaluate(stated("1"), values))


# Counts.


def smoothed(counts: Numbers, alpha: Any) -> list[Any]:
    """(7.20) for each value. Where it is 0/0, every α > 0 gives the same, so we take that."""
    each = alpha if isinstance(alpha, list) else [alpha] * len(counts)
    each = each if any([*counts, *each]) else [1] * len(counts)
    values = {V: len(counts), smoothing.count: counts, smoothing.alpha_of: each}
    return for_each(v, stated("laplace"), values)


def alphas(options: Mapping[str, Any], width: int) -> list[Any]:
    """The α of each column."""
    alpha = options.get("alpha", 1)
    each = alpha if isinstance(alpha, list) else [alpha] * width
    return each if options.get("force_alpha", True) else [max(a, 1e-10) for a in each]


def prior(by_class: Table, options: Mapping[str, Any]) -> list[Any]:
    """式25, unless the classifier's options change it."""
    counts = list(map(len, by_class))
    if given := options.get("priors") or options.get("class_prior"):
        return list(given)
    if not options.get("fit_prior", True):
        counts = [1] * len(counts)
    elif "prior_alpha" in options:
        return smoothed(counts, options["prior_alpha"])
    return for_each(i, stated("25"), {K: len(counts), frequencies.class_count: counts})


class Frequencies:
    """The values of one attribute, or the words of a vocabulary, counted in each class."""

    def __init__(self, cells: Table, alpha: Any, declared: Sequence[Any] = ()) -> None:
        self.values = sorted({*declared, *(cell for own in cells for cell in own)})
        self.counts = [[own.count(value) for value in self.values] for own in cells]
        self.probabilities = [smoothed(counts, alpha) for counts in self.counts]

    def categorical(self, cell: Any) -> list[Any]:
        return [dict(zip(self.values, own)).get(cell, 1) for own in self.probabilities]

    def multinomial(self, words: Sequence[Any]) -> list[Any]:
        occurs = [[words.count(word) for word in self.values]]
        values = {V: len(self.values), n: 0, frequencies.occurs: occurs}
        document = stated("multinomial")
        return [evaluate(document, {**values, frequencies.rival: p}) for p in self.probabilities]


def word_frequencies(texts: Table, alpha: Any) -> Frequencies:
    return Frequencies([" ".join(filter(None, own)).split() for own in texts], alpha)


class Presences:
    """Each row has a flag for each word: 1 if it is present, 0 if absent, None if missing."""

    def __init__(self, by_class: Sequence[Table], alphas: Numbers) -> None:
        flags = [[[row[j] for row in rows] for j in range(len(alphas))] for rows in by_class]
        self.counts = [[word.count(1) for word in own] for own in flags]
        self.probabilities = [
            [smoothed([word.count(1), word.count(0)], a)[0] for word, a in zip(own, alphas)]
            for own in flags
        ]

    def bernoulli(self, flags: Numbers) -> list[Any]:
        known = [flag is not None for flag in flags]
        values = {V: sum(known), bernoulli.has: list(compress(flags, known))}
        return [
            evaluate(bernoulli.document, {**values, bernoulli.p_of: list(compress(p, known))})
            for p in self.probabilities
        ]


def poisson_rates(cells: Table) -> list[Any]:
    """A class with no cells takes those of all classes. If all are 0, half an event is added."""
    samples = [own or list(chain(*cells)) for own in cells]
    samples = [own if any(own) else [0.5, *own[1:]] for own in samples]
    return [evaluate(stated("poisson"), {N: len(own), poisson.x: own}) for own in samples]


def poisson_probability(cell: Any, rate: Any) -> Any:
    values = {N: 1, n: 0, poisson.x: [cell], poisson.rate: rate}
    written = poisson.probability(poisson.x(n), poisson.rate)
    return 1 if cell is None else digits(evaluate(written, values))


# Measurements.


def estimates(rows: Table, ddof: int = 0) -> tuple[Any, Any]:
    """式18 and 式19, as sympy matrices. With `ddof`, the divisor is N − ddof."""
    values = {N: len(rows), d: len(rows[0]), x: rows}
    values[mu] = evaluate(MU_HAT, values)
    return values[mu], evaluate(SIGMA_HAT, values) * sympy.Rational(len(rows), len(rows) - ddof)


def pooled(by_class: Sequence[Table], ddof: int = 0) -> Any:
    """式19, with each row measured from the mean of its own class. Each class uses up `ddof`."""
    classes = list(filter(None, by_class))
    scatters = [len(rows) * estimates(rows)[1] for rows in classes]
    return sum(scatters[1:], scatters[0]) / sum(len(rows) - ddof for rows in classes)


def gaussian_columns(columns: Sequence[Table], options: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    """Each column's (μ, σ²) in each class; each column's ε; and ε before its cap.

    The book has no ε, and no rule for a class with no spread or no cells. These are the manual's.
    """
    ddof, share = options.get("ddof", 0), options.get("var_smoothing", 1e-9)
    cap = options.get("smoothing_cap", 0.1 if share <= 1e-9 else None)
    samples = [[[[cell] for cell in own] for own in column] for column in columns]
    wholes = [estimates(list(chain(*column)))[1][0] for column in samples]
    uncapped, normals, epsilons = exact(share) * max(wholes), [], []
    for column in samples:
        means = sorted({estimates(rows)[0][0] for rows in column if rows})
        gap = min((b - a for a, b in zip(means, means[1:])), default=0)
        rounded = evaluate(stated("rounding"), {rounding.g: gap}) if gap else 0
        epsilon = min(uncapped, exact(cap) * (pooled(column)[0] or rounded)) if cap else uncapped
        if_no_spread = (pooled(column, ddof)[0] or rounded) if cap else 0
        own = [estimates(rows or list(chain(*column)), ddof) for rows in column]
        normals.append([(centre, (spread or if_no_spread) + epsilon) for [centre], [spread] in own])
        epsilons.append(epsilon)
    return normals, epsilons, uncapped


def normal(cell: Any, centre: Any, sigma_squared: Any) -> Any:
    """(7.18)."""
    values = {d: 1, k: 0, point: [cell], mu: [centre], variance: [sigma_squared]}
    return 1 if cell is None else digits(evaluate(stated("gaussian"), values))


def multivariate(row: Numbers, centre: Numbers, spread: Any) -> Any:
    """式9 for the known cells. Their μ and Σ are those parts of the whole μ and Σ."""
    known = [j for j, cell in enumerate(row) if cell is not None]
    values = {d: len(known), point: [row[j] for j in known], mu: [centre[j] for j in known]}
    values[Sigma] = [[spread[a][b] for b in known] for a in known]
    return digits(evaluate(stated("9"), values)) if known else 1
