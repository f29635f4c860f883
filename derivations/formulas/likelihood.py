"""式7–式12: the log-likelihood of a Gaussian sample."""

from __future__ import annotations

from collections.abc import Callable

from ..checker import (
    Derivation,
    Eq,
    Family,
    Step,
    Sum,
    Term,
    argmax,
    det,
    exp,
    half,
    index,
    ln,
    matrix,
    notation,
    pi,
    scalar,
    size,
    sqrt,
    vector,
)
from .formula import Formula, definition
from .symbols import N, d, n

x = Family("x_{#1}", (N,), rows=d)  # the samples of one class
point = vector("x", d)
mu = vector("μ", d)
Sigma = matrix("Σ", d, d, "positive definite")


def log_likelihood(density_of: Callable[[Term], Term]) -> Term:
    """式8, for whichever density."""
    return Sum(n, ln(density_of(n)))


def quadratic(u: Term, covariance: Term = Sigma) -> Term:
    return u.T @ covariance.inverse @ u


@notation("p(#1|#2, #3)")
def density(at: Term, mean: Term, covariance: Term) -> Term:
    """式9."""
    return 1 / sqrt((2 * pi) ** d * det(covariance)) * exp(-half * quadratic(at - mean, covariance))


@notation("LL(#1, #2)")
def LL(mean: Term, covariance: Term) -> Term:
    return log_likelihood(lambda each: density(x(each), mean, covariance))


# 式7, 式8 and 式12 hold for any model, with θ standing for one of its candidate parameters.

candidates = size("T")
theta = index("θ", candidates)
any_density = Family("P(x_{#1}|#2)", (N, candidates), "positive")
ln_base = scalar(r"\mathrm{ln}\ b", "positive")
log = notation(r"\log_{b} #1")(lambda t: ln(t) / ln_base)
any_base_LL = notation("LL_{b}(#1)")(lambda t: Sum(n, log(any_density(n, t))))
any_LL = notation("LL(#1)")(lambda t: log_likelihood(lambda each: any_density(each, t)))
estimate = notation(r"\hat{θ}")(lambda: argmax(theta, any_LL(theta)))

q = quadratic(x(n) - mu)
written_out = log_likelihood(lambda each: definition(density(x(each), mu, Sigma)).rhs)

SUBSTITUTED = Derivation(
    "式10",
    Eq(LL(mu, Sigma), written_out),
    steps=[
        Step("=", Sum(n, ln(density(x(n), mu, Sigma))), "式8"),
        Step("=", written_out, "式9"),
    ],
)

EXPANDED = Derivation(
    "式11",
    Eq(LL(mu, Sigma), -(N * d / 2) * ln(2 * pi) - N / 2 * ln(det(Sigma)) - half * Sum(n, q)),
    steps=[
        Step("=", written_out, "the Gaussian log-likelihood", by=[SUBSTITUTED]),
        Step(
            "=",
            Sum(n, ln(1 / sqrt((2 * pi) ** d) * (1 / sqrt(det(Sigma))) * exp(-half * q))),
            "the root of a product of positive factors",
        ),
        Step(
            "=",
            Sum(n, ln(1 / sqrt((2 * pi) ** d)) + ln(1 / sqrt(det(Sigma))) + ln(exp(-half * q))),
            "the logarithm of a product of positive factors",
        ),
        Step(
            "=",
            Sum(n, -(d / 2) * ln(2 * pi) - half * ln(det(Sigma)) - half * q),
            "ln aᵗ = t ln a, and ln undoes exp",
        ),
        Step(
            "=",
            -(N * d / 2) * ln(2 * pi) - N / 2 * ln(det(Sigma)) - half * Sum(n, q),
            "the first two terms are the same for all N samples",
        ),
    ],
)

SUMMED_DENSITY = ["maths.estimation.log_likelihood", "likelihoods.multivariate.JointNormal"]

FORMULAS = [
    Formula(
        "7",
        "Log-likelihood",
        "(7.10)",
        states=[definition(any_base_LL(theta))],
        note="The samples x₁, x₂, … are those of one class. They are assumed independent and "
        "identically distributed, so that their likelihood is a product. The base is any b > 1.",
        implemented_by=["maths.estimation.log_likelihood"],
    ),
    Formula(
        "8",
        "Log-likelihood in base e",
        "(7.10)",
        states=[definition(any_LL(theta))],
        implemented_by=["maths.estimation.log_likelihood"],
    ),
    Formula(
        "9",
        "The Gaussian density",
        states=[definition(density(point, mu, Sigma))],
        note="Positive definite includes symmetric, here and below.",
        implemented_by=["likelihoods.multivariate.JointNormal"],
    ),
    Formula(
        "10", "The Gaussian log-likelihood", proofs=[SUBSTITUTED], implemented_by=SUMMED_DENSITY
    ),
    Formula("11", "The log-likelihood expanded", proofs=[EXPANDED], implemented_by=SUMMED_DENSITY),
    Formula(
        "12",
        "Maximum likelihood",
        "(7.11)",
        states=[definition(estimate())],
        note="In the book θ is continuous. The checker's argmax is over a finite list, so here θ "
        "is one of T candidates. 式18 and 式19 find the best of all μ and Σ.",
        implemented_by=[
            "maths.estimation.mean",
            "maths.estimation.variance",
            "maths.covariance.covariance",
        ],
    ),
]
