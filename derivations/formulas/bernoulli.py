"""A word is present or absent: the estimates of its probability, and the score of a document."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Product,
    Step,
    Sum,
    grad,
    hypothesis,
    ln,
    notation,
    scalar,
)
from .formula import Formula, definition
from .symbols import TANGENT, N, V, n, v

# One word in N documents.

present = Family("x_{#1}", (N,), "nonnegative")
p = scalar("p", "in (0, 1)")
hits, misses = scalar("N_{1}", "positive"), scalar("N_{0}", "positive")
p_hat = notation(r"\hat{p}")(lambda: hits / (hits + misses))()
LL = notation("LL(#1)")(lambda t: hits * ln(t) + misses * ln(1 - t))

COUNT_HITS = hypothesis("N₁ counts the presences", Eq(hits, Sum(n, present(n))))
COUNT_MISSES = hypothesis("N₀ counts the absences", Eq(misses, Sum(n, 1 - present(n))))

LIKELIHOOD = Derivation(
    "the Bernoulli likelihood",
    Eq(Sum(n, ln(p ** present(n) * (1 - p) ** (1 - present(n)))), LL(p)),
    given=[COUNT_HITS, COUNT_MISSES],
    steps=[
        Step(
            "=",
            Sum(n, present(n)) * ln(p) + Sum(n, 1 - present(n)) * ln(1 - p),
            "the logarithm of a product",
        ),
        Step("=", LL(p), "two counts", by=[COUNT_HITS, COUNT_MISSES]),
    ],
)

ESTIMATE = Derivation(
    "the Bernoulli estimate",
    Iff(Eq(grad(LL(p), p), 0), Eq(p, p_hat)),
    steps=[
        Step("⟺", Eq(hits / p - misses / (1 - p), 0), "the chain rule: the slope of 1 − p is −1"),
        Step("⟺", Eq(hits * (1 - p), misses * p), "multiply by p (1 − p)"),
        Step("⟺", Eq(p, p_hat), "solve for p"),
    ],
)

ratio, other_ratio = p / p_hat, (1 - p) / (1 - p_hat)

MAXIMUM = Derivation(
    "the Bernoulli maximum",
    LL(p) - LL(p_hat) <= 0,
    steps=[
        Step("=", hits * ln(ratio) + misses * ln(other_ratio), "the logarithm of a quotient"),
        Step(
            "≤",
            hits * (ratio - 1) + misses * (other_ratio - 1),
            "term by term",
            by=[TANGENT],
        ),
        Step("=", 0, "a count over its frequency is the total, so the terms cancel"),
    ],
)

# With a Beta prior.

alpha, beta = scalar("α", "positive"), scalar("β", "positive")
a, b = hits + alpha - 1, misses + beta - 1
beta_prior = notation("f(#1)")(lambda t: t ** (alpha - 1) * (1 - t) ** (beta - 1))
log_posterior = notation("g(#1)")(lambda t: LL(t) + ln(beta_prior(t)))
p_map = notation(r"\hat{p}_{\mathrm{MAP}}")(lambda: a / (hits + misses + alpha + beta - 2))()

PEAK_INSIDE = [hypothesis("N₁ + α > 1", a > 0), hypothesis("N₀ + β > 1", b > 0)]

MAP = Derivation(
    "the MAP estimate",
    Iff(Eq(grad(log_posterior(p), p), 0), Eq(p, p_map)),
    given=PEAK_INSIDE,
    steps=[
        Step("⟺", Eq(grad(a * ln(p) + b * ln(1 - p), p), 0), "the prior adds to each count"),
        Step("⟺", Eq(a / p - b / (1 - p), 0), "differentiate"),
        Step("⟺", Eq(p, p_map), "solve for p"),
    ],
)

CONCAVE = Derivation(
    "the MAP estimate is a maximum",
    grad(grad(log_posterior(p), p), p) < 0,
    given=PEAK_INSIDE,
    steps=[
        Step("=", -(a / p**2) - b / (1 - p) ** 2, "differentiate twice"),
        Step("<", -(a / p**2), "the second term is negative"),
        Step("<", 0, "and so is the first"),
    ],
)

# One document of V words.

has = Family("x_{#1}", (V,), "nonnegative")
p_of = Family("p_{#1}", (V,), "in (0, 1)")
document = Product(v, p_of(v) ** has(v) * (1 - p_of(v)) ** (1 - has(v)))
empty_document = Sum(v, ln(1 - p_of(v)))
sparse_score = empty_document + Sum(v, has(v) * (ln(p_of(v)) - ln(1 - p_of(v))))

SPARSE = Derivation(
    "the Bernoulli score",
    Eq(ln(document), sparse_score),
    steps=[
        Step(
            "=",
            Sum(v, has(v) * ln(p_of(v)) + (1 - has(v)) * ln(1 - p_of(v))),
            "the logarithm of a product",
        ),
        Step(
            "=",
            sparse_score,
            "score the empty document, then correct for the words that are present",
        ),
    ],
)

FORMULAS = [
    Formula(
        "bernoulli",
        "The Bernoulli frequencies",
        states=[definition(p_hat), definition(LL(p))],
        proofs=[LIKELIHOOD, ESTIMATE, MAXIMUM, SPARSE],
        note="xₙ is 1 if the word is in document n, else 0. If either count "
        "is 0, the categorical proof applies. The last chain scores one document over all words.",
        implemented_by=["likelihoods.bernoulli.Bernoulli"],
    ),
    Formula(
        "beta",
        "The Beta–Bernoulli MAP estimate",
        states=[definition(each) for each in (p_map, log_posterior(p), LL(p), beta_prior(p))],
        proofs=[MAP, CONCAVE],
        note="f is the Beta(α, β) prior and g is the logarithm of the posterior, each without its "
        "constant. The maximum a posteriori (MAP) estimate is the peak of g, which is not the "
        "posterior mean. Beta(2, 2) gives the Laplace correction.",
        implemented_by=["maths.estimation.smoothed"],
    ),
]
