"""The variance of a value that is known only to the nearest multiple of a gap g."""

from __future__ import annotations

from ..checker import Derivation, Eq, Iff, Step, notation, scalar
from .formula import Formula, definition

g = scalar("g", "positive")
v = scalar("v", "positive")
rounding_variance = notation("σ^{2}(#1)")(lambda gap: gap**2 / 12)

BY_HALVES = Derivation(
    "the variance of a rounding error",
    Iff(Eq(v, (g / 4) ** 2 + v / 4), Eq(v, rounding_variance(g))),
    steps=[
        Step("⟺", Eq(3 * v / 4, g**2 / 16), "collect v"),
        Step("⟺", Eq(v, rounding_variance(g)), "solve for v"),
    ],
)

FORMULAS = [
    Formula(
        "rounding",
        "The variance of a rounded value",
        states=[definition(rounding_variance(g))],
        proofs=[BY_HALVES],
        implemented_by=["likelihoods.safeguards.rounding_variance"],
        note="The rounding error is uniform on a range of width g. Call its variance v. The error "
        "is the middle of one half of that range, ±g/4, plus an independent error inside that "
        "half, whose variance is v/4. So v = (g/4)² + v/4. The code uses this for a column in "
        "which no class has any spread.",
    ),
]
