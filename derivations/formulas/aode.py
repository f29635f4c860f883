"""SPODE and AODE: one attribute is the parent of all the others, and each takes its turn."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Product,
    Step,
    Sum,
    Term,
    bracket,
    hypothesis,
    index,
    notation,
    one,
    scalar,
    size,
)
from .formula import Formula, definition
from .symbols import K, M, U, V, d, i, j, k, m, u, v, w

# The smoothed estimates. The parent has the value u, and one other attribute has the value v.

alpha = scalar("α", "positive")
parent_count = Family("|D_{#1,#2}|", (K, U), "nonnegative")
pair_count = Family("|D_{c,u,#1}|", (V,), "nonnegative")
any_u = index("s", U)
rows = Sum(j, Sum(any_u, parent_count(j, any_u)))


@notation(r"\hat{P}(c_{#1}, #2)")
def parent_estimate(c: Term, value: Term) -> Term:
    return (parent_count(c, value) + alpha) / (rows + alpha * K * U)


@notation(r"\hat{P}(#1|c, u)")
def child_estimate(value: Term) -> Term:
    return (pair_count(value) + alpha) / (Sum(w, pair_count(w)) + alpha * V)


PARENT_SUM = Derivation(
    "the parent's table sums to 1",
    Eq(Sum(i, Sum(u, parent_estimate(i, u))), 1),
    steps=[Step("=", one, "α is added to each of the KU counts")],
)

CHILD_SUM = Derivation(
    "each other table sums to 1",
    Eq(Sum(v, child_estimate(v)), 1),
    steps=[Step("=", one, "α is added to each of the V counts")],
)

# One SPODE. Row m gives the value x(m, b) to each attribute b that is not the parent.

b = index("l", size("B"))
x = Family("x_{#1#2}", (M, size("B")), picks=V)
parent = Family("P(c_{#1}, #2)", (K, U), "nonnegative")
child = Family("P_{#1}(#2|c_{#3}, #4)", (size("B"), V, K, U), "nonnegative")
children = Product(b, child(b, x(m, b), i, u))

EVERY_ROW = hypothesis(
    "m runs over every possible row once",
    Eq(Sum(m, children), Product(b, Sum(v, child(b, v, i, u)))),
)
CHILDREN = hypothesis("each table sums to 1", Eq(Sum(v, child(b, v, i, u)), 1))
PARENT = hypothesis("each table sums to 1", Eq(Sum(i, Sum(u, parent(i, u))), 1))

SPODE = Derivation(
    "a SPODE is a distribution",
    Eq(Sum(i, Sum(u, Sum(m, parent(i, u) * children))), 1),
    given=[EVERY_ROW, CHILDREN, PARENT],
    steps=[
        Step("=", Sum(i, Sum(u, parent(i, u) * Sum(m, children))), "take out the first factor"),
        Step(
            "=",
            Sum(i, Sum(u, parent(i, u))),
            "a sum of products is a product of sums, and each sum is 1",
            by=[EVERY_ROW, CHILDREN],
        ),
        Step("=", one, "this sum is 1 too", by=[PARENT]),
    ],
)

# Their mean. Attribute a is the parent, and row m now has all d attributes.

a = index("a", d)
spode = Family("P_{#1}(c_{#2}, x_{#3})", (d, K, M), "nonnegative")
EACH_SPODE = hypothesis("each SPODE sums to 1", Eq(Sum(i, Sum(m, spode(a, i, m))), 1))

MEAN = Derivation(
    "their mean is a distribution",
    Eq(Sum(i, Sum(m, 1 / d * Sum(a, spode(a, i, m)))), 1),
    given=[EACH_SPODE],
    steps=[
        Step("=", 1 / d * Sum(a, Sum(i, Sum(m, spode(a, i, m)))), "exchange the sums"),
        Step("=", one, "there are d of them", by=[EACH_SPODE]),
    ],
)

# The score of one class at one row.

as_parent = Family("P(c, x_{#1})", (d,), "positive")
given_parent = Family("P(x_{#1}|c, x_{#2})", (d, d), "positive")
joint = notation("P(c, x)")(
    lambda: 1 / d * Sum(a, as_parent(a) * Product(k, given_parent(k, a) ** bracket(k, "≠", a)))
)()

FORMULAS = [
    Formula(
        "aode",
        "SPODE and AODE",
        "(7.23)",
        states=[definition(joint)],
        proofs=[SPODE, MEAN],
        outside_lemmas=["the distributive law, for a sum over every possible row"],
        implemented_by=["likelihoods.aode.Average.log_paired"],
        note="Attribute a is the parent, and the power [k ≠ a] leaves it out of the product. The "
        "book adds the terms, which gives the same posterior as their mean. The parent has U "
        "values u, and each of the B other attributes l has V values v; if one has fewer, the rest "
        "have probability 0. The mean need not sum to 1 if the choice of parents depends on the "
        "row. The two kinds of factor are estimated by (7.24) and (7.25).",
    ),
    Formula(
        "aode-parent",
        "The estimate for a parent",
        "(7.24)",
        states=[definition(parent_estimate(i, u))],
        proofs=[PARENT_SUM],
        implemented_by=["maths.estimation.smoothed"],
        note="The parent has U values u, and α is that of its column. The counts are over the rows "
        "where the parent is known.",
    ),
    Formula(
        "aode-child",
        "The estimate for a child",
        "(7.25)",
        states=[definition(child_estimate(v))],
        proofs=[CHILD_SUM],
        implemented_by=["likelihoods.pairs.Link.log_density"],
        note="The parent has the value u. The child has V values v, and α is that of the child's "
        "column. The counts are over the rows where both are known.",
    ),
]
