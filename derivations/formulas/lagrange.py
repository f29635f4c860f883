"""Exercises 4.1 and 4.2 of 李航's 统计学习方法: the frequencies, by a Lagrange multiplier."""

from __future__ import annotations

from collections.abc import Callable

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Product,
    Step,
    Sum,
    Term,
    grad,
    hypothesis,
    ln,
    scalar,
)
from . import frequencies, smoothing
from .formula import Formula, definition
from .symbols import K, V, i, j, v, w

multiplier = scalar("γ")
extra = scalar("λ", "positive")  # what the Bayesian estimate adds to each count


def by_multiplier(
    name: str, theta: Family, each: Term, other: Term, weight: Callable[[Term], Term], total: Term
) -> list[Derivation]:
    """Maximise ∑ weight · ln θ subject to ∑ θ = 1. `total` is the sum of the weights."""
    lagrangian = Sum(other, weight(other) * ln(theta(other))) + multiplier * (
        1 - Sum(other, theta(other))
    )
    stationary = Derivation(
        f"the stationary point for {name}",
        Iff(Eq(grad(lagrangian, theta(each)), 0), Eq(weight(each), multiplier * theta(each))),
        steps=[
            Step(
                "⟺",
                Eq(weight(each) / theta(each) - multiplier, 0),
                "one term of each sum has this θ",
            ),
            Step("⟺", Eq(weight(each), multiplier * theta(each)), "multiply by θ"),
        ],
    )
    at_that_point = hypothesis("the Lagrangian is stationary", stationary.claim.rhs)
    constraint = hypothesis("the θs sum to 1", Eq(Sum(other, theta(other)), 1))
    found = Derivation(
        f"the multiplier for {name}",
        Eq(total, multiplier),
        given=[at_that_point, constraint],
        steps=[
            Step("=", Sum(other, weight(other)), "write the total as one sum"),
            Step("=", multiplier * Sum(other, theta(other)), "term by term", by=[at_that_point]),
            Step("=", multiplier, "the constraint", by=[constraint]),
        ],
    )
    estimate = Derivation(
        f"the estimate of {name}",
        Eq(theta(each), weight(each) / total),
        given=found.given,
        steps=[
            Step("=", multiplier * theta(each) / total, "γ is the total", by=[found]),
            Step("=", weight(each) / total, "the stationary point", by=[at_that_point]),
        ],
    )
    return [stationary, found, estimate]


# Exercise 4.1.

prior, conditional = frequencies.rival_prior, frequencies.rival

PRIOR = by_multiplier("the prior", prior, i, j, frequencies.class_count, frequencies.rows)
CONDITIONAL = by_multiplier(
    "the conditional", conditional, v, w, frequencies.count, frequencies.class_rows
)

# Exercise 4.2. Here a count may be 0.

class_count, count = Family("|D_{#1}|", (K,), "nonnegative"), smoothing.count

POSTERIOR = Derivation(
    "the logarithm of the posterior",
    Eq(
        ln(Product(j, prior(j) ** extra) * Product(j, prior(j) ** class_count(j))),
        Sum(j, (class_count(j) + extra) * ln(prior(j))),
    ),
    steps=[
        Step(
            "=",
            Sum(j, (class_count(j) + extra) * ln(prior(j))),
            "the Dirichlet prior adds λ to every exponent of the likelihood",
        )
    ],
)
SMOOTHED_PRIOR = by_multiplier(
    "the smoothed prior",
    prior,
    i,
    j,
    lambda c: class_count(c) + extra,
    Sum(j, class_count(j)) + K * extra,
)
SMOOTHED_CONDITIONAL = by_multiplier(
    "the smoothed conditional",
    conditional,
    v,
    w,
    lambda each: count(each) + extra,
    smoothing.rows + V * extra,
)

FORMULAS = [
    Formula(
        "lagrange",
        "Frequencies by a Lagrange multiplier",
        states=[definition(frequencies.rows), definition(frequencies.class_rows)],
        proofs=[*PRIOR, *CONDITIONAL],
        result=[PRIOR[-1]],
        note="Exercise 4.1 of 李航's 统计学习方法. Maximise the log-likelihood of 式25 subject to "
        "∑ θ = 1, with the multiplier γ. Then do the same for one attribute in one class. This "
        "finds the one stationary point; the proof of 式25 shows that it is the maximum.",
        implemented_by=["maths.estimation.prior", "maths.estimation.smoothed"],
    ),
    Formula(
        "lagrange-map",
        "Smoothing by a Lagrange multiplier",
        states=[definition(smoothing.rows)],
        proofs=[POSTERIOR, *SMOOTHED_PRIOR, *SMOOTHED_CONDITIONAL],
        result=[SMOOTHED_PRIOR[-1]],
        note="Exercise 4.2 of the same book. Give θ a Dirichlet prior with every parameter λ + 1, "
        "and find the stationary point of the posterior. The first chain is for the classes; for "
        "an attribute, put its counts in their place. λ is purenb's alpha.",
        implemented_by=["maths.estimation.prior", "maths.estimation.smoothed"],
    ),
]
