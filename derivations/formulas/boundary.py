"""Two Gaussian classes with one covariance: the boundary is linear, and the posterior logistic."""

from __future__ import annotations

from ..checker import Derivation, Eq, Iff, Step, exp, half, ln, notation, scalar, vector
from .formula import Formula, definition
from .likelihood import Sigma, density, point, quadratic
from .symbols import d

mu_1, mu_2 = vector("μ_{1}", d), vector("μ_{2}", d)
prior_1, prior_2 = scalar("P(c_{1})", "positive"), scalar("P(c_{2})", "positive")
first = prior_1 * density(point, mu_1, Sigma)
second = prior_2 * density(point, mu_2, Sigma)
log_prior_odds = ln(prior_1 / prior_2)

w = notation("w")(lambda: Sigma.inverse @ (mu_1 - mu_2))()
w_0 = notation("w_{0}")(lambda: log_prior_odds - half * (quadratic(mu_1) - quadratic(mu_2)))()
score = w.T @ point + w_0
posterior = notation("P(c_{1}|x)")(lambda: first / (first + second))()

LOG_ODDS = Derivation(
    "the log odds",
    Eq(ln(first / second), score),
    steps=[
        Step(
            "=",
            log_prior_odds - half * quadratic(point - mu_1) + half * quadratic(point - mu_2),
            "式9; the classes share Σ, so the constants cancel",
        ),
        Step("=", score, "multiply out; xᵀΣ⁻¹x cancels too"),
    ],
)

DECISION = Derivation(
    "the linear boundary",
    Iff(first > second, score > 0),
    steps=[
        Step("⟺", first / second > 1, "divide by a positive number"),
        Step("⟺", ln(first / second) > 0, "ln keeps order"),
        Step("⟺", score > 0, "the log odds are linear", by=[LOG_ODDS]),
    ],
)

LOGISTIC = Derivation(
    "the logistic posterior",
    Eq(posterior, 1 / (1 + exp(-score))),
    steps=[
        Step("=", 1 / (1 + second / first), "式21; divide above and below by the numerator"),
        Step("=", 1 / (1 + exp(-ln(first / second))), "exp undoes ln"),
        Step("=", 1 / (1 + exp(-score)), "the log odds are linear", by=[LOG_ODDS]),
    ],
)

FORMULAS = [
    Formula(
        "boundary",
        "A shared covariance gives a linear boundary",
        states=[definition(w), definition(w_0), definition(posterior)],
        proofs=[LOG_ODDS, DECISION, LOGISTIC],
        result=[LOGISTIC],
        note="The book's exercise 7.5. By 式22, the classifier of least error chooses c₁ where its "
        "joint probability is the greater, and that is one side of a plane. Linear discriminant "
        "analysis projects onto Σ⁻¹(μ₁ − μ₂), which is the w of this plane.",
        implemented_by=["likelihoods.multivariate.JointNormal", "maths.bayes.posterior_from_logs"],
    ),
]
