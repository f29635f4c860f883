"""式13–式18: the mean at which the log-likelihood is stationary."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Iff,
    Step,
    Sum,
    Term,
    grad,
    half,
    matrix,
    one,
    vector,
    zero,
)
from .formula import Formula
from .likelihood import EXPANDED, LL, Sigma, mu, point, x
from .symbols import N, d, k, n

inv, xn = Sigma.inverse, x(n)
a, B = vector("a", d), matrix("B", d, d)  # B need not be symmetric


def by_mu(f: Term) -> Term:
    return grad(f, mu)


slope = by_mu(LL(mu, Sigma))
four_terms = xn.T @ inv @ xn - xn.T @ inv @ mu - mu.T @ inv @ xn + mu.T @ inv @ mu
three_terms = xn.T @ inv @ xn - 2 * xn.T @ inv @ mu + mu.T @ inv @ mu

MULTIPLIED_OUT = Derivation(
    "式13",
    Eq(slope, -half * Sum(n, by_mu(four_terms))),
    steps=[
        Step("=", by_mu(EXPANDED.claim.rhs), "式11"),
        Step(
            "=",
            by_mu(-half * Sum(n, (xn - mu).T @ inv @ (xn - mu))),
            "the first two terms do not depend on μ",
        ),
        Step("=", -half * Sum(n, by_mu((xn - mu).T @ inv @ (xn - mu))), "the derivative is linear"),
        Step("=", -half * Sum(n, by_mu((xn.T - mu.T) @ inv @ (xn - mu))), "so is the transpose"),
        Step(
            "=",
            -half * Sum(n, by_mu((xn.T - mu.T) @ (inv @ xn - inv @ mu))),
            "multiply out on the right",
        ),
        Step("=", -half * Sum(n, by_mu(four_terms)), "multiply out on the left"),
    ],
)

CROSS_TERMS = Derivation(
    "式14",
    Eq(xn.T @ inv @ mu, mu.T @ inv @ xn),
    steps=[
        Step("=", (xn.T @ inv @ mu).T, "a scalar is its own transpose"),
        Step("=", mu.T @ inv.T @ xn, "a transpose reverses a product"),
        Step("=", mu.T @ Sigma.T.inverse @ xn, "the inverse and the transpose commute"),
        Step("=", mu.T @ inv @ xn, "Σ is symmetric"),
    ],
)

COLLECTED = Derivation(
    "式15",
    Eq(slope, -half * Sum(n, by_mu(three_terms))),
    steps=[
        Step("=", -half * Sum(n, by_mu(four_terms)), "multiplied out", by=[MULTIPLIED_OUT]),
        Step("=", -half * Sum(n, by_mu(three_terms)), "the two middle terms are equal, as in 式14"),
    ],
)

LINEAR = Derivation(
    "式16, linear",
    Eq(grad(a.T @ point, point), a),
    steps=[
        Step("=", grad(Sum(k, a[k] * point[k]), point), "write out the product"),
        Step("=", a, "entry k of x occurs once, multiplied by entry k of a"),
    ],
)

QUADRATIC = Derivation(
    "式16, quadratic",
    Eq(grad(point.T @ B @ point, point), (B + B.T) @ point),
    steps=[
        Step(
            "=",
            B @ point + (point.T @ B).T,
            "the product rule: vary one x at a time, which makes each part linear",
        ),
        Step("=", (B + B.T) @ point, "collect; B need not be symmetric"),
    ],
)

ONE_SAMPLE = Derivation(
    "式17, for any matrix",
    Eq(
        by_mu(xn.T @ B @ xn - 2 * xn.T @ B @ mu + mu.T @ B @ mu),
        -(2 * B.T @ xn) + (B + B.T) @ mu,
    ),
    steps=[
        Step("=", zero(mu) - (2 * xn.T @ B).T + (B + B.T) @ mu, "式16, term by term"),
        Step("=", -(2 * B.T @ xn) + (B + B.T) @ mu, "a transpose reverses a product"),
    ],
)

GRADIENT = Derivation(
    "式17",
    Eq(slope, Sum(n, inv @ xn) - N * inv @ mu),
    steps=[
        Step("=", -half * Sum(n, by_mu(three_terms)), "collected", by=[COLLECTED]),
        Step(
            "=",
            -half * Sum(n, zero(mu) - (2 * xn.T @ inv).T + (inv + inv.T) @ mu),
            "式16, term by term",
        ),
        Step(
            "=",
            -half * Sum(n, -(2 * inv.T @ xn) + (inv + inv.T) @ mu),
            "a transpose reverses a product",
        ),
        Step("=", -half * Sum(n, -(2 * inv @ xn) + 2 * inv @ mu), "Σ⁻¹ is symmetric"),
        Step("=", Sum(n, inv @ xn) - N * inv @ mu, "the second term is the same for all N samples"),
    ],
)

sample_mean = 1 / N * Sum(n, xn)

MEAN = Derivation(
    "式18",
    Iff(Eq(slope, 0), Eq(mu, sample_mean)),
    steps=[
        Step("⟺", Eq(Sum(n, inv @ xn) - N * inv @ mu, 0), "the gradient", by=[GRADIENT]),
        Step("⟺", Eq(Sum(n, inv @ xn), N * inv @ mu), "move one term across"),
        Step("⟺", Eq(inv @ Sum(n, xn), N * inv @ mu), "take Σ⁻¹ out of the sum"),
        Step(
            "⟺",
            Eq(N * mu, Sum(n, xn)),
            "multiply by Σ on the left, and swap the sides",
            times=(Sigma, one),
        ),
        Step("⟺", Eq(mu, sample_mean), "divide by N"),
    ],
)

FORMULAS = [
    Formula("13", "The gradient in the mean", proofs=[MULTIPLIED_OUT]),
    Formula("14", "The cross terms are equal", proofs=[CROSS_TERMS]),
    Formula("15", "The gradient collected", proofs=[COLLECTED]),
    Formula(
        "16",
        "Two vector derivatives",
        proofs=[LINEAR, QUADRATIC],
        result=[LINEAR, QUADRATIC],
        note="The layout is the denominator's: a gradient has the shape of its variable.",
    ),
    Formula(
        "17",
        "The gradient worked out",
        proofs=[GRADIENT, ONE_SAMPLE],
        note="The second chain repeats lines 2 and 3 for a matrix that need not be symmetric, "
        "where a misplaced transpose shows.",
    ),
    Formula(
        "18",
        "The estimate of the mean",
        "(7.12)",
        proofs=[MEAN],
        note="This finds the one stationary μ. That it is a maximum is proved separately.",
        implemented_by=["maths.estimation.mean"],
    ),
]
