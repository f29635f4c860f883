"""More about 式9: a diagonal Σ makes it naive, and it is a density."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Product,
    Step,
    Sum,
    Term,
    det,
    diag,
    exp,
    half,
    hypothesis,
    lemma,
    ln,
    matrix,
    notation,
    pi,
    sqrt,
    vector,
)
from .formula import Formula, definition
from .likelihood import Sigma, density, mu, point
from .symbols import d, k

variance = Family("σ_{#1}^{2}", (d,), "positive")


@notation("p(x_{#1}|c)")
def bell(attribute: Term) -> Term:
    """(7.18)."""
    gap = point[attribute] - mu[attribute]
    return 1 / sqrt(2 * pi * variance(attribute)) * exp(-(gap**2 / (2 * variance(attribute))))


scale = notation("s_{#1}")(lambda attribute: 1 / sqrt(variance(attribute)))
log_peak = ln(1 / sqrt(2 * pi * variance(k)))
scaled = log_peak - (scale(k) * point[k] - scale(k) * mu[k]) ** 2 / 2

SCALED = Derivation(
    "the Gaussian conditional",
    Eq(ln(bell(k)), scaled),
    steps=[
        Step(
            "=",
            -half * ln(2 * pi * variance(k)) - (point[k] - mu[k]) ** 2 / (2 * variance(k)),
            "the logarithm of a product",
        ),
        Step("=", scaled, "the peak, less half a squared distance, as the code computes it"),
    ],
)

DIAGONAL = hypothesis("Σ is diagonal", Eq(diag(k, variance(k)), Sigma))
DIAGONAL_DET = lemma(
    "the determinant of a diagonal matrix",
    Eq(det(Sigma), Product(k, variance(k))),
    given=[DIAGONAL],
)

DIAGONAL_INVERSE = Derivation(
    "the inverse of a diagonal matrix",
    Eq(Sigma.inverse, diag(k, 1 / variance(k))),
    given=[DIAGONAL],
    steps=[
        Step(
            "=",
            Sigma.inverse @ diag(k, variance(k)) @ diag(k, 1 / variance(k)),
            "multiply by the identity",
        ),
        Step("=", diag(k, 1 / variance(k)), "the first two factors cancel", by=[DIAGONAL]),
    ],
)

FACTORISED = Derivation(
    "a diagonal covariance",
    Eq(density(point, mu, Sigma), Product(k, bell(k))),
    given=[DIAGONAL],
    steps=[
        Step(
            "=",
            1
            / sqrt((2 * pi) ** d * Product(k, variance(k)))
            * exp(-half * (point - mu).T @ diag(k, 1 / variance(k)) @ (point - mu)),
            "式9, with the determinant and the inverse put in",
            by=[DIAGONAL_DET, DIAGONAL_INVERSE],
        ),
        Step(
            "=",
            Product(k, 1 / sqrt(2 * pi * variance(k)))
            * exp(-Sum(k, (point[k] - mu[k]) ** 2 / (2 * variance(k)))),
            "a diagonal quadratic form has no cross terms",
        ),
        Step("=", Product(k, bell(k)), "exp turns the sum into a product"),
    ],
)

L, z = matrix("L", d, d), vector("z", d)
pivot = Family("L_{#1#1}", (d,), "positive")
identity = notation("I")(lambda: diag(k, 1))()
WHITENS = hypothesis("L is the Cholesky factor of Σ", Eq(L.T @ Sigma.inverse @ L, identity))
PIVOTS = hypothesis(WHITENS.name, Eq(det(Sigma), Product(k, pivot(k)) ** 2))

STANDARDISED = Derivation(
    "the density standardised",
    Eq(
        density(mu + L @ z, mu, Sigma) * Product(k, pivot(k)),
        Product(k, 1 / sqrt(2 * pi) * exp(-(z[k] ** 2 / 2))),
    ),
    given=[WHITENS, PIVOTS],
    steps=[
        Step(
            "=",
            1 / sqrt((2 * pi) ** d) * exp(-half * z.T @ (L.T @ Sigma.inverse @ L) @ z),
            "式9; the Jacobian cancels the root of the determinant",
            by=[PIVOTS],
        ),
        Step(
            "=",
            1 / sqrt((2 * pi) ** d) * exp(-half * z.T @ z),
            "L undoes the covariance",
            by=[WHITENS],
        ),
        Step(
            "=",
            Product(k, 1 / sqrt(2 * pi) * exp(-(z[k] ** 2 / 2))),
            "one standard normal density for each coordinate",
        ),
    ],
)

FORMULAS = [
    Formula(
        "gaussian",
        "The Gaussian conditional",
        "(7.18)",
        states=[definition(bell(k)), definition(scale(k))],
        proofs=[SCALED],
        note="Here xₖ is attribute k of the one input x.",
        implemented_by=["likelihoods.gaussian.Normal"],
    ),
    Formula(
        "diagonal",
        "A diagonal covariance is the naive assumption",
        proofs=[DIAGONAL_INVERSE, FACTORISED],
        result=[FACTORISED],
        note="With a diagonal Σ, 式9 is the product in 式23, and each factor is (7.18).",
        implemented_by=["likelihoods.product.Product", "likelihoods.gaussian.Normal"],
    ),
    Formula(
        "density",
        "The Gaussian density integrates to 1",
        proofs=[STANDARDISED],
        outside_lemmas=[
            "the Cholesky factorisation",
            "change of variables",
            "Fubini's theorem",
            "the Gaussian integral",
        ],
        note="Write Σ = LLᵀ with L triangular, and put x = μ + Lz, whose Jacobian is the product "
        "of L's diagonal. The checked lines turn the integrand into d standard normal densities. "
        "Integrating those one at a time is left to the last three lemmas.",
        implemented_by=["maths.covariance.cholesky", "maths.covariance.solve"],
    ),
    Formula(
        "integral",
        "The same by direct integration",
        states=[definition(density(point, mu, Sigma))],
        fixed_sizes="d = 1 for every μ and Σ; d = 2 for one μ and one correlated Σ",
        note="Sympy integrates the expression of 式9 over the whole space, with no lemma of ours.",
    ),
]
