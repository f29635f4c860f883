"""Linear boundaries: two Gaussian classes with one covariance, and yes-or-no columns."""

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

# One yes-or-no column.

x = scalar("x", "nonnegative")
p_1, p_2 = scalar("p_{1}", "in (0, 1)"), scalar("p_{2}", "in (0, 1)")
given_1 = notation("P(x|c_{1})")(lambda: p_1**x * (1 - p_1) ** (1 - x))()
given_2 = notation("P(x|c_{2})")(lambda: p_2**x * (1 - p_2) ** (1 - x))()
if_yes, if_no = ln(p_1 / p_2), ln((1 - p_1) / (1 - p_2))
column_w = notation("w")(lambda: if_yes - if_no)()
column_w_0 = notation("w_{0}")(lambda: if_no)()

YES_OR_NO = Derivation(
    "the log ratio of a yes-or-no column",
    Eq(ln(given_1 / given_2), column_w * x + column_w_0),
    steps=[
        Step("=", x * if_yes + (1 - x) * if_no, "the logarithm of a product"),
        Step("=", column_w * x + column_w_0, "collect the terms in x"),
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
    Formula(
        "yes-or-no",
        "Yes-or-no columns give a linear boundary",
        states=[definition(each) for each in (column_w, column_w_0, given_1, given_2)],
        proofs=[YES_OR_NO],
        result=[YES_OR_NO],
        note="x is 1 for yes and 0 for no. Yes has probability p₁ in class c₁, and p₂ in c₂. By "
        "式23, each such column adds its wx + w₀ to the log odds.",
        implemented_by=["likelihoods.boundaries.yes_or_no_coefficients"],
    ),
]
