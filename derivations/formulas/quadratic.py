"""Two Gaussian classes under any loss: the boundary is where a quadratic is 0."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Iff,
    Step,
    det,
    half,
    hypothesis,
    ln,
    matrix,
    notation,
    scalar,
)
from .bayes import evidence
from .boundary import mu_1, mu_2, prior_1, prior_2
from .formula import Formula, definition
from .likelihood import density, point, quadratic
from .symbols import d

Sigma_1, Sigma_2 = (matrix(f"Σ_{{{c}}}", d, d, "positive definite") for c in "12")
loss_11, loss_12, loss_21, loss_22 = (scalar(f"λ_{{{ij}}}") for ij in ("11", "12", "21", "22"))
first = prior_1 * density(point, mu_1, Sigma_1)
second = prior_2 * density(point, mu_2, Sigma_2)
risk_1 = notation("R(c_{1}|x)")(lambda: (loss_11 * first + loss_12 * second) / evidence)()
risk_2 = notation("R(c_{2}|x)")(lambda: (loss_21 * first + loss_22 * second) / evidence)()

saving_1, saving_2 = loss_21 - loss_11, loss_12 - loss_22
offset = ln(saving_1 * prior_1 / (saving_2 * prior_2)) - half * ln(det(Sigma_1) / det(Sigma_2))
W = notation("W")(lambda: -half * (Sigma_1.inverse - Sigma_2.inverse))()
w = notation("w")(lambda: Sigma_1.inverse @ mu_1 - Sigma_2.inverse @ mu_2)()
w_0 = notation("w_{0}")(
    lambda: offset - half * quadratic(mu_1, Sigma_1) + half * quadratic(mu_2, Sigma_2)
)()
score = point.T @ W @ point + w.T @ point + w_0

ERRORS_COST = [
    hypothesis("a wrong decision costs more than a right one", saving > 0)
    for saving in (saving_1, saving_2)
]
log_ratio = ln(saving_1 * first / (saving_2 * second))

LOG_RATIO = Derivation(
    "the quadratic",
    Eq(log_ratio, score),
    given=ERRORS_COST,
    steps=[
        Step(
            "=",
            offset
            - half * quadratic(point - mu_1, Sigma_1)
            + half * quadratic(point - mu_2, Sigma_2),
            "式9; only the powers of 2π cancel",
        ),
        Step("=", score, "multiply out"),
    ],
)

DECISION = Derivation(
    "the quadratic boundary",
    Iff(risk_1 < risk_2, score > 0),
    given=ERRORS_COST,
    steps=[
        Step(
            "⟺",
            saving_1 * first > saving_2 * second,
            "multiply by P(x), and collect each class on one side",
        ),
        Step("⟺", log_ratio > 0, "ln keeps order"),
        Step("⟺", score > 0, "the logarithm is a quadratic", by=[LOG_RATIO]),
    ],
)

# One column.

a, b, c, t = map(scalar, "abct")
root = scalar("r")
DISCRIMINANT = hypothesis("r² is the discriminant", Eq(root**2, b**2 - 4 * a * c))
q = notation("q")(lambda: -(b + root) / 2)()

FACTORS = Derivation(
    "the thresholds",
    Eq((a * t - q) * (q * t - c), q * (a * t**2 + b * t + c)),
    given=[DISCRIMINANT],
    steps=[
        Step("=", q * (a * t**2 + c) - (a * c + q**2) * t, "multiply out"),
        Step("=", q * (a * t**2 + b * t + c), "ac + q² = −bq", by=[DISCRIMINANT]),
    ],
)

FORMULAS = [
    Formula(
        "quadratic",
        "The boundary between two Gaussians",
        states=[definition(each) for each in (W, w, w_0, risk_1, risk_2)],
        proofs=[LOG_RATIO, DECISION],
        result=[LOG_RATIO],
        note="The risks are 式2 with 式21. By 式1, the decision is c₁ where the quadratic is above "
        "0. If Σ₁ = Σ₂, then W = 0 and the boundary is linear.",
        implemented_by=[
            "likelihoods.boundaries.log_density_coefficients",
            "likelihoods.boundaries.log_ratio_coefficients",
        ],
    ),
    Formula(
        "thresholds",
        "The thresholds of one column",
        states=[definition(q)],
        proofs=[FACTORS],
        result=[FACTORS],
        note="If a and q are not 0, the roots of at² + bt + c are q/a and c/q. The code gives r "
        "the sign of b, so that b + r loses no digits.",
        implemented_by=["likelihoods.boundaries.sign_changes"],
    ),
]
