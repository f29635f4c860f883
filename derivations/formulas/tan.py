"""TAN: each attribute but the root has one other attribute as its parent."""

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
    ln,
    notation,
    one,
    size,
)
from .formula import Formula, definition
from .symbols import K, M, N, U, V, i, m, n, u, v, w

# One more attribute. Case m is a class, with a value for each attribute so far.

so_far = Family("Q_{#1}", (M,), "nonnegative")
class_in, parent_in = Family("y_{#1}", (M,), picks=K), Family("u_{#1}", (M,), picks=U)
table = Family("P(#1|c_{#2}, #3)", (V, K, U), "nonnegative")
new_factor = table(v, class_in(m), parent_in(m))

SO_FAR = hypothesis("the product so far sums to 1", Eq(Sum(m, so_far(m)), 1))
TABLE = hypothesis("each table sums to 1", Eq(Sum(v, table(v, i, u)), 1))

ONE_MORE = Derivation(
    "one more attribute keeps the sum at 1",
    Eq(Sum(m, Sum(v, so_far(m) * new_factor)), 1),
    given=[SO_FAR, TABLE],
    steps=[
        Step("=", Sum(m, so_far(m) * Sum(v, new_factor)), "no earlier factor depends on v"),
        Step("=", Sum(m, so_far(m)), "sum v out", by=[TABLE]),
        Step("=", one, "as before", by=[SO_FAR]),
    ],
)

# The log-likelihood. In sample n, attribute b has the value x(n, b) and its parent z(n, b).

B = size("B")
b, any_u = index("k", B), index("s", U)
y = Family("y_{#1}", (N,), picks=K)
x, z = Family("x_{#1#2}", (N, B), picks=V), Family("z_{#1#2}", (N, B), picks=U)
count = Family("n_{#1#2#3#4}", (B, K, U, V), "positive")
root = Family("ρ_{#1}", (N,), "positive")

in_class = notation("n_{#1#2}")(lambda e, c: Sum(any_u, Sum(w, count(e, c, any_u, w))))


@notation("P_{#1}(#4|c_{#2}, #3)")
def given_parent(e: Term, c: Term, parent: Term, value: Term) -> Term:
    return count(e, c, parent, value) / Sum(w, count(e, c, parent, w))


@notation("P_{#1}(#3|c_{#2})")
def given_class(e: Term, c: Term, value: Term) -> Term:
    return Sum(any_u, count(e, c, any_u, value)) / in_class(e, c)


def gain(c: Term, parent: Term, value: Term) -> Term:
    return ln(given_parent(b, c, parent, value) / given_class(b, c, value))


def over_cells(body: Term) -> Term:
    return Sum(i, Sum(u, Sum(v, body)))


@notation("I_{#1}")
def information(e: Term) -> Term:
    """I(xᵢ, xⱼ | c). P(u, v|c) / (P(u|c) P(v|c)) is P(v|c, u) / P(v|c)."""
    ratio = given_parent(e, i, u, v) / given_class(e, i, v)
    return over_cells(count(e, i, u, v) / N * ln(ratio))


in_cell = Sum(n, bracket(y(n), "=", i) * bracket(z(n, b), "=", u) * bracket(x(n, b), "=", v))
COUNTS = hypothesis("the counts come from the sample", Eq(in_cell, count(b, i, u, v)))
by_sample = Sum(n, gain(y(n), z(n, b), x(n, b))) / N

AS_A_MEAN = Derivation(
    "the information as a mean",
    Eq(by_sample, information(b)),
    given=[COUNTS],
    steps=[
        Step("=", over_cells(in_cell / N * gain(i, u, v)), "group the equal terms"),
        Step("=", information(b), "the sum over n is a count", by=[COUNTS]),
    ],
)

LL = notation("LL")(
    lambda: Sum(n, ln(root(n) * Product(b, given_parent(b, y(n), z(n, b), x(n, b)))))
)()
naive_LL = notation("LL_{0}")(
    lambda: Sum(n, ln(root(n) * Product(b, given_class(b, y(n), x(n, b)))))
)()

LIKELIHOOD = Derivation(
    "the log-likelihood of a tree",
    Eq(LL, naive_LL + N * Sum(b, information(b))),
    given=[COUNTS],
    steps=[
        Step("=", naive_LL + N * Sum(b, by_sample), "the logarithm of a product"),
        Step(
            "=",
            naive_LL + N * Sum(b, information(b)),
            "each mean is an information",
            by=[AS_A_MEAN],
        ),
    ],
)

CONSTANT = Derivation(
    "the counts in LL₀ do not depend on the tree",
    Eq(Sum(u, count(b, i, u, v)), Sum(n, bracket(y(n), "=", i) * bracket(x(n, b), "=", v))),
    given=[COUNTS],
    steps=[
        Step("=", Sum(u, in_cell), "write out the count", by=[COUNTS]),
        Step(
            "=",
            Sum(n, bracket(y(n), "=", i) * bracket(x(n, b), "=", v)),
            "in each sample the parent has exactly one value",
        ),
    ],
)

FORMULAS = [
    Formula(
        "tan",
        "Tree-augmented naive Bayes",
        "(7.22)",
        states=[
            definition(each)
            for each in (
                information(b),
                given_parent(b, i, u, v),
                given_class(b, i, v),
                in_class(b, i),
                LL,
                naive_LL,
            )
        ],
        proofs=[ONE_MORE, AS_A_MEAN, LIKELIHOOD, CONSTANT],
        outside_lemmas=["induction over the attributes, with each parent before its children"],
        implemented_by=[
            "maths.dependence.conditional_mutual_information",
            "likelihoods.tan.Tree.log_paired",
        ],
        note="I is the conditional mutual information of attribute k and its parent, because "
        "P(v|c, u)/P(v|c) = P(u, v|c)/(P(u|c) P(v|c)). Each class is weighted by its frequency. "
        "In sample n, the class is yₙ, attribute k "
        "has the value xₙₖ, and its parent has the value zₙₖ. The root has no parent: ρₙ is the "
        "probability of the class and the root, and k runs over the B other attributes. LL₀ is the "
        "log-likelihood of naive Bayes, so the best tree has the greatest sum of I. The "
        "frequencies are not smoothed, and the checked lines assume that no count is 0. In the "
        "first chain, m is a class yₘ with some attributes, Qₘ is their product, and uₘ is the "
        "value of the next attribute's parent.",
    ),
]
