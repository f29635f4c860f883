"""EM: a lower bound on the log-likelihood of rows whose classes are unknown."""

from __future__ import annotations

from ..checker import Derivation, Eq, Family, Step, Sum, Term, hypothesis, ln, notation
from .formula import Formula, definition
from .symbols import TANGENT, K, N, i, j, n

joint = Family("P(x_{#1}, c_{#2})", (N, K), "positive")
q = Family("q_{#1#2}", (N, K), "positive")
evidence = notation("P(x_{#1})")(lambda row: Sum(j, joint(row, j)))
LL = notation("LL")(lambda: Sum(n, ln(evidence(n))))()


def over_cells(body: Term) -> Term:
    return Sum(n, Sum(i, body))


bound = notation("B")(lambda: over_cells(q(n, i) * ln(joint(n, i) / q(n, i))))()
ratio = joint(n, i) / (q(n, i) * evidence(n))

SUM_TO_ONE = hypothesis("each row's q sums to 1", Eq(Sum(i, q(n, i)), 1))
E_STEP = hypothesis("for equality, q is the posterior", Eq(q(n, i), joint(n, i) / evidence(n)))

LOWER_BOUND = Derivation(
    "the lower bound",
    bound <= LL,
    given=[SUM_TO_ONE],
    steps=[
        Step(
            "=",
            Sum(n, Sum(i, q(n, i)) * ln(evidence(n))) + over_cells(q(n, i) * ln(ratio)),
            "multiply and divide by P(xₙ)",
        ),
        Step("=", LL + over_cells(q(n, i) * ln(ratio)), "the first term is LL", by=[SUM_TO_ONE]),
        Step("≤", LL + over_cells(q(n, i) * (ratio - 1)), "term by term", by=[TANGENT]),
        Step("=", LL + N - over_cells(q(n, i)), "each row's posteriors sum to 1"),
        Step("=", LL, "and so does its q", by=[SUM_TO_ONE]),
    ],
)

TIGHT = Derivation(
    "the E step closes the gap",
    Eq(bound, LL),
    given=[E_STEP],
    steps=[
        Step(
            "=",
            over_cells(joint(n, i) / evidence(n) * ln(evidence(n))),
            "the joint over the posterior is P(xₙ)",
            by=[E_STEP],
        ),
        Step("=", LL, "each row's posteriors sum to 1"),
    ],
)

FORMULAS = [
    Formula(
        "em",
        "The lower bound of EM",
        states=[definition(each) for each in (bound, LL, evidence(n))],
        proofs=[LOWER_BOUND, TIGHT],
        result=[LOWER_BOUND],
        implemented_by=["classifiers.unlabelled.em"],
        note="The book's §7.6. Row n has no label, and counts with weight qₙᵢ in class i. The E "
        "step makes B equal to LL. The M step refits the model with these weights, which does not "
        "lower B. So LL cannot fall; that last argument is in words only. The terms of labelled "
        "rows, and of a smoothing prior, are added to both B and LL.",
    ),
]
