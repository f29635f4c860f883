"""A temperature makes a posterior more sure or less sure, and keeps its most probable class."""

from __future__ import annotations

from ..checker import Derivation, Eq, Step, Sum, argmax, exp, notation, one, scalar
from .bayes import score
from .formula import Formula, definition
from .symbols import i, j

T = scalar("T", "positive")
total = Sum(j, exp(score(j) / T))
tempered = notation("P_{T}(c_{#1}|x)")(lambda c: exp(score(c) / T) / total)

SAME_CLASS = Derivation(
    "the most probable class stays",
    Eq(argmax(i, tempered(i)), argmax(i, score(i))),
    steps=[
        Step("=", argmax(i, exp(score(i) / T)), "the denominator is the same for every class"),
        Step("=", argmax(i, score(i) / T), "exp keeps order"),
        Step("=", argmax(i, score(i)), "T is positive"),
    ],
)

SUMS_TO_ONE = Derivation(
    "it is a distribution",
    Eq(Sum(i, tempered(i)), 1),
    steps=[Step("=", one, "the numerators add up to the denominator")],
)

FORMULAS = [
    Formula(
        "temperature",
        "A temperature keeps the most probable class",
        states=[definition(tempered(i))],
        proofs=[SAME_CLASS, SUMS_TO_ONE],
        implemented_by=["maths.calibration.tempered"],
        note="sᵢ is ln P(x, cᵢ), so T = 1 gives 式21. Under a loss other than 0/1, a temperature "
        "can change the decision.",
    ),
]
