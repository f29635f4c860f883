"""式1–式6: the decision of least risk."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Step,
    Sum,
    Term,
    argmax,
    argmin,
    bracket,
    hypothesis,
    notation,
)
from .formula import Formula, definition
from .symbols import K, M, i, j, m

loss = Family("λ_{#1#2}", (K, K))  # of deciding the first class when the truth is the second
posterior = Family("P(c_{#1}|x)", (K,), "nonnegative")


@notation("R(c_{#1}|x)")
def risk(decision: Term) -> Term:
    return Sum(j, loss(decision, j) * posterior(j))


@notation(r"h^{\ast}(x)")
def best_decision() -> Term:
    return argmin(i, risk(i))


# 式1: deciding well at each input is deciding well overall.

chance = Family("P(x_{#1})", (M,), "nonnegative")
risk_at = Family("R(c_{#1}|x_{#2})", (K, M))
h = Family("h(x_{#1})", (M,), picks=K)
h_star = Family(r"h^{\ast}(x_{#1})", (M,), picks=K)
overall_risk = notation("R(h)")(lambda: Sum(m, chance(m) * risk_at(h(m), m)))
bayes_risk = notation(r"R(h^{\ast})")(lambda: Sum(m, chance(m) * risk_at(h_star(m), m)))

POINTWISE = hypothesis("h* has the least risk at each x", risk_at(i, m) >= risk_at(h_star(m), m))

OVERALL = Derivation(
    "式1",
    overall_risk() >= bayes_risk(),
    given=[POINTWISE],
    steps=[
        Step("=", Sum(m, chance(m) * risk_at(h(m), m)), "the expected risk of any classifier h"),
        Step(
            "≥",
            Sum(m, chance(m) * risk_at(h_star(m), m)),
            "no term grows, and no weight is negative",
            by=[POINTWISE],
        ),
        Step("=", bayes_risk(), "the expected risk of h*"),
    ],
)

# 式3–式6: the 0/1 loss.

ZERO_ONE = hypothesis("the 0/1 loss, 式3", Eq(loss(i, j), bracket(i, "≠", j)))
SUM_TO_ONE = hypothesis("the posteriors sum to 1", Eq(Sum(j, posterior(j)), 1))
before, after = bracket(j, "<", i), bracket(j, ">", i)

OTHER_CLASSES = Derivation(
    "式4",
    Eq(risk(i), Sum(j, posterior(j), before) + Sum(j, posterior(j), after)),
    given=[ZERO_ONE],
    steps=[
        Step("=", Sum(j, loss(i, j) * posterior(j)), "式2"),
        Step(
            "=",
            Sum(j, 1 * posterior(j), before) + 0 * posterior(i) + Sum(j, 1 * posterior(j), after),
            "split the sum at j = i, and put in each loss",
            by=[ZERO_ONE],
        ),
        Step(
            "=",
            Sum(j, posterior(j), before) + Sum(j, posterior(j), after),
            "every class but the one decided",
        ),
    ],
)

ERROR_RATE = Derivation(
    "式5",
    Eq(risk(i), 1 - posterior(i)),
    given=[ZERO_ONE, SUM_TO_ONE],
    steps=[
        Step(
            "=",
            Sum(j, posterior(j), before) + Sum(j, posterior(j), after),
            "every class but the one decided",
            by=[OTHER_CLASSES],
        ),
        Step("=", Sum(j, posterior(j)) - posterior(i), "add the missing term, and take it away"),
        Step("=", 1 - posterior(i), "some class is true", by=[SUM_TO_ONE]),
    ],
)

MOST_PROBABLE = Derivation(
    "式6",
    Eq(best_decision(), argmax(i, posterior(i))),
    given=[ZERO_ONE, SUM_TO_ONE],
    steps=[
        Step("=", argmin(i, risk(i)), "式1"),
        Step("=", argmin(i, 1 - posterior(i)), "the risk is the chance of error", by=[ERROR_RATE]),
        Step("=", argmax(i, posterior(i)), "1 − P falls as P rises"),
    ],
)

FORMULAS = [
    Formula(
        "1",
        "The Bayes decision rule",
        "(7.3)",
        states=[definition(best_decision())],
        proofs=[OVERALL],
        outside_lemmas=["monotonicity of expectation (for a continuous x only)"],
        note="Choosing the least conditional risk at each input minimises the overall risk. "
        "Nothing need be independent. The checked lines cover any finite number M of inputs; "
        "for a continuous x the sums are integrals, and the inequality is the lemma.",
        implemented_by=["maths.decision.least_risky"],
    ),
    Formula(
        "2",
        "Conditional risk",
        "(7.1)",
        states=[definition(risk(i))],
        note="λᵢⱼ is the loss of deciding cᵢ when the truth is cⱼ.",
        implemented_by=["maths.decision.conditional_risk"],
    ),
    Formula(
        "3",
        "Zero-one loss",
        "(7.4)",
        states=[ZERO_ONE.claim],
        implemented_by=["maths.decision.zero_one_loss"],
    ),
    Formula(
        "4",
        "Risk under zero-one loss",
        proofs=[OTHER_CLASSES],
        implemented_by=["maths.decision.conditional_risk", "maths.decision.zero_one_loss"],
    ),
    Formula(
        "5",
        "Risk is the chance of error",
        "(7.5)",
        proofs=[ERROR_RATE],
        implemented_by=["maths.decision.conditional_risk", "maths.decision.zero_one_loss"],
    ),
    Formula(
        "6",
        "Least error is greatest posterior",
        "(7.6)",
        proofs=[MOST_PROBABLE],
        implemented_by=["maths.decision.most_probable"],
    ),
]
