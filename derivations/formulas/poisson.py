"""The maximum-likelihood rate of a Poisson distribution is the mean count."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Step,
    Sum,
    exp,
    gamma,
    grad,
    hypothesis,
    ln,
    notation,
    scalar,
)
from .formula import Formula, definition
from .likelihood import log_likelihood
from .symbols import TANGENT, N, n

x = Family("x_{#1}", (N,), "nonnegative")
rate = scalar("λ", "positive")
total = Sum(n, x(n))
probability = notation("P(#1|#2)")(lambda count, t: t**count * exp(-t) / gamma(count + 1))
LL = notation("LL(#1)")(lambda t: log_likelihood(lambda each: probability(x(each), t)))
rate_hat = notation(r"\hat{λ}")(lambda: total / N)()

ESTIMATE = Derivation(
    "the Poisson estimate",
    Iff(Eq(grad(LL(rate), rate), 0), Eq(rate, rate_hat)),
    steps=[
        Step(
            "⟺",
            Eq(grad(total * ln(rate) - N * rate - Sum(n, ln(gamma(x(n) + 1))), rate), 0),
            "the logarithm of a product",
        ),
        Step("⟺", Eq(total / rate - N, 0), "differentiate; the last term does not depend on λ"),
        Step("⟺", Eq(rate, rate_hat), "solve for λ"),
    ],
)

SOME_EVENT = hypothesis("some count is not 0", total > 0)

MAXIMUM = Derivation(
    "the Poisson maximum",
    LL(rate) - LL(rate_hat) <= 0,
    given=[SOME_EVENT],
    steps=[
        Step("=", total * ln(rate / rate_hat) - N * (rate - rate_hat), "the factorials cancel"),
        Step(
            "≤",
            total * (rate / rate_hat - 1) - N * (rate - rate_hat),
            "bound the logarithm",
            by=[TANGENT],
        ),
        Step("=", 0, "the sum of the counts is N times their mean"),
    ],
)

FORMULAS = [
    Formula(
        "poisson",
        "The Poisson rate",
        states=[definition(rate_hat), definition(probability(x(n), rate)), definition(LL(rate))],
        proofs=[ESTIMATE, MAXIMUM],
        note="Γ(x + 1) is x!. If every count is 0, no positive rate is best, and the code counts "
        "half an event instead.",
        implemented_by=[
            "likelihoods.poisson.Poisson.log_density",
            "likelihoods.poisson.Poisson.estimate",
        ],
    ),
]
