"""On average, 式19 is too small by the factor (N − 1)/N."""

from __future__ import annotations

from ..checker import Derivation, Eq, Family, Step, Sum, Term, bracket, hypothesis, index, notation
from .covariance import outer
from .formula import Formula, definition
from .likelihood import Sigma, mu
from .symbols import M, N, d, m, n

r = index("r", N)  # a second sample
chance = Family("P_{#1}", (M,), "nonnegative")  # of drawing data set m
x = Family("x_{#1#2}", (M, N), rows=d)  # sample n of data set m

centre = notation(r"\hat{μ}_{#1}")(lambda each: 1 / N * Sum(r, x(each, r)))
scatter = notation("W_{#1}")(lambda each: Sum(n, outer(x(each, n) - centre(each))))


@notation("C_{#1#2}")
def covariance(first: Term, second: Term) -> Term:
    return Sum(m, chance(m) * (x(m, first) - mu) @ (x(m, second) - mu).T)


UNCORRELATED = hypothesis(
    "the samples are uncorrelated, each with covariance Σ",
    Eq(covariance(n, r), bracket(n, "=", r) * Sigma),
)

BIASED = Derivation(
    "the bias of 式19",
    Eq(Sum(m, chance(m) * (scatter(m) / N)), (N - 1) / N * Sigma),
    given=[UNCORRELATED],
    steps=[
        Step(
            "=",
            Sum(m, chance(m) * (1 / N * Sum(n, outer(x(m, n) - mu)) - outer(centre(m) - mu))),
            "measure each sample from the true mean μ",
        ),
        Step(
            "=",
            1 / N * Sum(n, covariance(n, n)) - 1 / N**2 * Sum(n, Sum(r, covariance(n, r))),
            "write out μ̂, and exchange the sums",
        ),
        Step(
            "=",
            Sigma - 1 / N * Sigma,
            "only the N terms with r = n are left in the double sum",
            by=[UNCORRELATED],
        ),
        Step("=", (N - 1) / N * Sigma, "collect"),
    ],
)

UNBIASED = Derivation(
    "dividing by N − 1",
    Eq(Sum(m, chance(m) * (scatter(m) / (N - 1))), Sigma),
    given=[UNCORRELATED, hypothesis("N > 1", N > 1)],
    steps=[
        Step("=", N / (N - 1) * BIASED.claim.lhs, "take a factor out"),
        Step("=", Sigma, "it cancels the bias", by=[BIASED]),
    ],
)

FORMULAS = [
    Formula(
        "bias",
        "The bias of the covariance estimate",
        states=[definition(each) for each in (centre(m), scatter(m), covariance(n, r))],
        proofs=[BIASED, UNBIASED],
        result=[BIASED],
        outside_lemmas=["linearity of expectation (for a continuous x only)"],
        note="Data set m is drawn with probability Pₘ, so a sum over m is an expected value. "
        "Wₘ/N is 式19 at the mean of that data set. Independent samples from one distribution "
        "meet the hypothesis. The checked lines cover any finite number M of data sets; for a "
        "continuous x the sums are integrals. Dividing by N − 1 is ddof=1 in purenb.",
        implemented_by=["maths.estimation.variance", "maths.covariance.covariance"],
    ),
]
