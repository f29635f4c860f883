"""The Bayes risk, R(h*): the least expected loss that any classifier can have."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Step,
    Sum,
    argmin,
    hypothesis,
    ln,
    notation,
    one,
    scalar,
)
from .bayes import prior
from .boundary import mu_1, mu_2, w
from .decision import bayes_risk, chance, h_star, loss, risk_at
from .formula import Formula, definition
from .likelihood import Sigma, density, point, quadratic
from .symbols import K, M, i, j, m

likelihood = Family("P(x_{#1}|c_{#2})", (M, K), "nonnegative")
joint_risk = notation("r_{#1#2}")(
    lambda decision, x: Sum(j, loss(decision, j) * prior(j) * likelihood(x, j))
)

POSSIBLE = hypothesis("each x can occur", chance(m) > 0)
CONDITIONAL = hypothesis(
    "the risk is 式2 with 式21", Eq(risk_at(i, m), joint_risk(i, m) / chance(m))
)

SAME_DECISION = Derivation(
    "the least joint risk",
    Eq(argmin(i, risk_at(i, m)), argmin(i, joint_risk(i, m))),
    given=[POSSIBLE, CONDITIONAL],
    steps=[
        Step(
            "=",
            argmin(i, joint_risk(i, m)),
            "P(xₘ) is the same for every decision",
            by=[CONDITIONAL],
        )
    ],
)

TOTAL = Derivation(
    "the Bayes risk",
    Eq(bayes_risk(), Sum(m, joint_risk(h_star(m), m))),
    given=[POSSIBLE, CONDITIONAL],
    steps=[
        Step("=", Sum(m, chance(m) * risk_at(h_star(m), m)), "the expected risk of h*"),
        Step("=", Sum(m, joint_risk(h_star(m), m)), "P(xₘ) cancels", by=[CONDITIONAL]),
    ],
)

# Two classes with one covariance.

distance = scalar("Δ", "positive")
MAHALANOBIS = hypothesis(
    "Δ is the distance between the means", Eq(quadratic(mu_1 - mu_2), distance**2)
)
t = notation("t(#1)")(lambda x: w.T @ (mu_1 - x) / distance)
squared = quadratic(mu_1 - mu_2)

ONE_COLUMN = Derivation(
    "only t matters",
    Eq(
        ln(density(point, mu_1, Sigma) / density(point, mu_2, Sigma)),
        -(t(point) ** 2) / 2 + (t(point) - distance) ** 2 / 2,
    ),
    given=[MAHALANOBIS],
    steps=[
        Step("=", squared / 2 - distance * t(point), "式9, multiplied out"),
        Step(
            "=",
            -(t(point) ** 2) / 2 + (t(point) - distance) ** 2 / 2,
            "this is the log ratio of two normals with σ = 1, and means 0 and Δ",
            by=[MAHALANOBIS],
        ),
    ],
)

MEANS = Derivation(
    "the means of t",
    Eq(t(mu_2), distance),
    given=[MAHALANOBIS],
    steps=[
        Step("=", squared / distance, "write out w; plainly t(μ₁) is 0"),
        Step("=", distance, "cancel", by=[MAHALANOBIS]),
    ],
)

VARIANCE = Derivation(
    "the variance of t",
    Eq(w.T @ Sigma @ w / distance**2, 1),
    given=[MAHALANOBIS],
    steps=[
        Step("=", squared / distance**2, "Σ cancels one Σ⁻¹"),
        Step("=", one, "cancel", by=[MAHALANOBIS]),
    ],
)

FORMULAS = [
    Formula(
        "risk",
        "The Bayes risk",
        states=[definition(joint_risk(i, m))],
        proofs=[SAME_DECISION, TOTAL],
        result=[TOTAL],
        outside_lemmas=["the sum becomes an integral (for a continuous x only)"],
        note="By 式1, h* chooses the least R at each x. So it chooses the least joint risk r, and "
        "the Bayes risk adds up those least values. For one Gaussian column, the code takes each "
        "xₘ to be a whole range between two thresholds, where the decision does not change.",
        implemented_by=[
            "likelihoods.boundaries.least_risk",
            "likelihoods.boundaries.gaussian_risk",
            "likelihoods.boundaries.normal_probability",
        ],
    ),
    Formula(
        "shared",
        "The Bayes risk under a shared covariance",
        states=[definition(t(point)), definition(w)],
        proofs=[ONE_COLUMN, MEANS, VARIANCE],
        result=[ONE_COLUMN],
        outside_lemmas=["if x is Gaussian, so is aᵀx + b, with mean aᵀμ + b and variance aᵀΣa"],
        note="The decision depends on x only through t(x). In the two classes, t is Gaussian with "
        "σ = 1 and the means 0 and Δ. So the Bayes risk is that of this one column.",
        implemented_by=["likelihoods.boundaries.gaussian_risk"],
    ),
]
