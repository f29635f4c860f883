"""Laplace smoothing is the mean of a Dirichlet posterior."""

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
    gamma,
    hypothesis,
    lemma,
    notation,
    one,
    scalar,
)
from .formula import Formula, definition
from .symbols import V, t, v, w

count = Family("|D_{c,#1}|", (V,), "nonnegative")
alpha_of, alpha = Family("α_{#1}", (V,), "positive"), scalar("α", "positive")
theta = Family("θ_{#1}", (V,), "positive")
rows = notation("|D_{c}|")(lambda: Sum(w, count(w)))()
a = notation("a_{#1}")(lambda each: count(each) + alpha_of(each))
A = notation("A")(lambda: Sum(w, a(w)))()


@notation(r"\hat{P}(#1|c)")
def smoothed(each: Term) -> Term:
    """(7.20), where each value has its own α."""
    return (count(each) + alpha_of(each)) / (rows + Sum(w, alpha_of(w)))


laplace = (count(v) + alpha) / (rows + alpha * V)

CONJUGATE = Derivation(
    "the Dirichlet posterior",
    Eq(
        Product(w, theta(w) ** (alpha_of(w) - 1)) * Product(w, theta(w) ** count(w)),
        Product(w, theta(w) ** (a(w) - 1)),
    ),
    steps=[
        Step(
            "=",
            Product(w, theta(w) ** (a(w) - 1)),
            "prior times likelihood is a Dirichlet density again, up to a constant",
        )
    ],
)

# The checker has no integrals. These two are positive unknowns, whose values are assumed.
mass = scalar(r"∫ ∏_{w} θ_{w}^{a_{w} - 1}\ \mathrm{d}θ", "positive")
moment = Family(r"∫ θ_{#1} ∏_{w} θ_{w}^{a_{w} - 1}\ \mathrm{d}θ", (V,), "positive")
extra = bracket(w, "=", v)

MASS = hypothesis("the values of two integrals", Eq(mass, Product(w, gamma(a(w))) / gamma(A)))
MOMENT = hypothesis(MASS.name, Eq(moment(v), Product(w, gamma(a(w) + extra)) / gamma(A + 1)))
ONE_MORE = lemma("Γ(t + 1) = t Γ(t)", Eq(gamma(t + 1), t * gamma(t)), for_all=[t])
MAYBE_MORE = lemma(ONE_MORE.name, Eq(gamma(t + extra), t**extra * gamma(t)), for_all=[t])

POSTERIOR_MEAN = Derivation(
    "the posterior mean",
    Eq(moment(v) / mass, smoothed(v)),
    given=[MASS, MOMENT],
    steps=[
        Step(
            "=",
            Product(w, gamma(a(w) + extra) / gamma(a(w))) * (gamma(A) / gamma(A + 1)),
            "the factor θᵥ raises one exponent by 1",
            by=[MASS, MOMENT],
        ),
        Step("=", a(v) / A, "all the Γs cancel", by=[ONE_MORE, MAYBE_MORE]),
        Step("=", smoothed(v), "write out a and A"),
    ],
)

SUMS_TO_ONE = Derivation(
    "smoothing sums to 1",
    Eq(Sum(v, smoothed(v)), 1),
    steps=[
        Step(
            "=",
            (Sum(v, count(v)) + Sum(v, alpha_of(v))) / (rows + Sum(w, alpha_of(w))),
            "the denominator is common to all",
        ),
        Step("=", one, "it equals the numerator"),
    ],
)

SAME_ALPHA = hypothesis("every value has the same α", Eq(alpha_of(v), alpha))

LAPLACE = Derivation(
    "the Laplace correction",
    Eq(smoothed(v), laplace),
    given=[SAME_ALPHA],
    steps=[Step("=", laplace, "there are V values; the book takes α = 1", by=[SAME_ALPHA])],
)

FORMULAS = [
    Formula(
        "laplace",
        "Laplace smoothing",
        "(7.19), (7.20)",
        states=[definition(smoothed(v))],
        proofs=[LAPLACE, SUMS_TO_ONE],
        note="A count may be 0 here. With the classes as the values, this smooths the prior.",
        implemented_by=[
            "maths.estimation.smoothed",
            "likelihoods.dirichlet.dirichlet_mean",
            "maths.estimation.prior",
        ],
    ),
    Formula(
        "dirichlet",
        "Smoothing is a Dirichlet posterior mean",
        states=[definition(a(w)), definition(A)],
        proofs=[CONJUGATE, POSTERIOR_MEAN],
        result=[POSTERIOR_MEAN],
        outside_lemmas=["the Dirichlet integral"],
        note="Give the probabilities θ a Dirichlet prior with parameters α. The integrals run over "
        "all θ that sum to 1, and their ratio is the posterior mean of θᵥ.",
        implemented_by=["likelihoods.dirichlet.dirichlet_mean"],
    ),
]
