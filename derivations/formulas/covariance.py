"""式19, the proof that 式18 and 式19 give the global maximum, and how two batches combine."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Product,
    Step,
    Sum,
    Term,
    det,
    grad,
    half,
    hypothesis,
    ln,
    matrix,
    notation,
    term,
    trace,
)
from .formula import Formula, definition
from .likelihood import EXPANDED, LL, Sigma, mu, quadratic, x
from .mean import inv, sample_mean
from .symbols import TANGENT, M, N, d, k, m, n


def outer(u: Term) -> Term:
    return u @ u.T


u = x(n) - mu
slope = grad(LL(mu, Sigma), Sigma)
sample_covariance = 1 / N * Sum(n, outer(u))

GRADIENT = Derivation(
    "the gradient in Σ",
    Eq(slope, -(N / 2) * inv + half * inv @ (Sum(n, outer(u)) @ inv)),
    steps=[
        Step("=", grad(EXPANDED.claim.rhs, Sigma), "式11"),
        Step(
            "=",
            -(N / 2) * grad(ln(det(Sigma)), Sigma)
            - half * Sum(n, grad(trace(inv @ outer(u)), Sigma)),
            "the derivative is linear, and uᵀAu = tr(Auuᵀ)",
        ),
        Step(
            "=",
            -(N / 2) * inv + half * Sum(n, inv @ outer(u) @ inv),
            "d ln det Σ = tr(Σ⁻¹ dΣ) and d(Σ⁻¹) = −Σ⁻¹ dΣ Σ⁻¹, two of the trusted rules",
        ),
        Step(
            "=",
            -(N / 2) * inv + half * inv @ (Sum(n, outer(u)) @ inv),
            "take Σ⁻¹ out of the sum, on each side",
        ),
    ],
)

COVARIANCE = Derivation(
    "式19",
    Iff(Eq(slope, 0), Eq(Sigma, sample_covariance)),
    steps=[
        Step(
            "⟺",
            Eq(-(N / 2) * inv + half * inv @ (Sum(n, outer(u)) @ inv), 0),
            "put in the gradient",
            by=[GRADIENT],
        ),
        Step(
            "⟺",
            Eq(N * Sigma, Sum(n, outer(u))),
            "multiply by −2Σ on the left and by Σ on the right",
            times=(-2 * Sigma, Sigma),
        ),
        Step("⟺", Eq(Sigma, sample_covariance), "divide by N"),
    ],
)

# The global maximum.

mu_hat = notation(r"\hat{μ}")(lambda: sample_mean)()
W = notation("W")(lambda: Sum(n, outer(x(n) - mu_hat)))()
S = matrix(r"\hat{Σ}", d, d, "positive definite")
rho = Family("ρ_{#1}", (d,), "positive")  # the eigenvalues of Σ⁻¹Σ̂
off_centre = quadratic(mu_hat - mu)

NONSINGULAR = hypothesis("the estimate of 式19 is positive definite", Eq(W, N * S))
EIGEN_SUM = hypothesis("ρ are the eigenvalues of Σ⁻¹Σ̂", Eq(trace(inv @ S), Sum(k, rho(k))))
EIGEN_PRODUCT = hypothesis(EIGEN_SUM.name, Eq(det(S) / det(Sigma), Product(k, rho(k))))

advantage = LL(mu_hat, S) - LL(mu, Sigma)
mismatch = trace(inv @ S) - ln(det(S) / det(Sigma)) - d

ADVANTAGE = Derivation(
    "the gap in log-likelihood",
    Eq(advantage, N / 2 * mismatch + N / 2 * off_centre),
    given=[NONSINGULAR],
    steps=[
        Step(
            "=",
            -(N / 2) * ln(det(S) / det(Sigma))
            - half * Sum(n, quadratic(x(n) - mu_hat, S))
            + half * Sum(n, quadratic(x(n) - mu)),
            "式11, twice",
        ),
        Step(
            "=",
            -(N / 2) * ln(det(S) / det(Sigma))
            - half * trace(S.inverse @ W)
            + half * trace(inv @ W)
            + N / 2 * off_centre,
            "measure each sample from μ̂: the cross terms sum to 0, and uᵀAu = tr(Auuᵀ)",
        ),
        Step(
            "=",
            N / 2 * mismatch + N / 2 * off_centre,
            "the trace of the identity is d",
            by=[NONSINGULAR],
        ),
    ],
)

MAXIMUM = Derivation(
    "the global maximum",
    advantage >= 0,
    given=[NONSINGULAR, EIGEN_SUM, EIGEN_PRODUCT],
    steps=[
        Step(
            "=",
            N / 2 * mismatch + N / 2 * off_centre,
            "two terms, to be bounded in turn",
            by=[ADVANTAGE],
        ),
        Step("≥", N / 2 * mismatch, "Σ⁻¹ is positive definite, so the second term is at least 0"),
        Step(
            "=",
            N / 2 * Sum(k, rho(k) - 1 - ln(rho(k))),
            "trace and determinant are the sum and product of the eigenvalues",
            by=[EIGEN_SUM, EIGEN_PRODUCT],
        ),
        Step("≥", term(0), "each term is at least 0", by=[TANGENT]),
    ],
)

# Two batches.

y = Family("y_{#1}", (M,), rows=d)
mean_x = notation("μ_{x}")(lambda: sample_mean)()
mean_y = notation("μ_{y}")(lambda: 1 / M * Sum(m, y(m)))()
scatter_x = notation("W_{x}")(lambda: Sum(n, outer(x(n) - mean_x)))()
scatter_y = notation("W_{y}")(lambda: Sum(m, outer(y(m) - mean_y)))()
mean_xy = notation("μ_{xy}")(lambda: 1 / (N + M) * (Sum(n, x(n)) + Sum(m, y(m))))()

POOLED_MEAN = Derivation(
    "the pooled mean",
    Eq(mean_xy, mean_x + M / (N + M) * (mean_y - mean_x)),
    steps=[
        Step("=", 1 / (N + M) * (N * mean_x + M * mean_y), "a sum is its count times its mean"),
        Step("=", mean_x + M / (N + M) * (mean_y - mean_x), "rearrange"),
    ],
)

POOLED_SCATTER = Derivation(
    "the pooled scatter",
    Eq(
        Sum(n, outer(x(n) - mean_xy)) + Sum(m, outer(y(m) - mean_xy)),
        scatter_x + scatter_y + N * M / (N + M) * outer(mean_y - mean_x),
    ),
    steps=[
        Step(
            "=",
            scatter_x + N * outer(mean_x - mean_xy) + scatter_y + M * outer(mean_y - mean_xy),
            "measure each batch from its own mean: the cross terms sum to 0",
        ),
        Step(
            "=",
            scatter_x + scatter_y + N * M / (N + M) * outer(mean_y - mean_x),
            "both offsets are multiples of the gap between the means",
        ),
    ],
)

FORMULAS = [
    Formula(
        "19",
        "The estimate of the covariance",
        "(7.13)",
        proofs=[GRADIENT, COVARIANCE],
        result=[COVARIANCE],
        note="Σ is positive definite, so the last equation has a solution only if the sum in it "
        "is nonsingular. At the μ of 式18 that takes N > d.",
        implemented_by=[
            "maths.estimation.scatter",
            "maths.estimation.variance",
            "maths.covariance.scatter_matrix",
            "maths.covariance.covariance",
        ],
    ),
    Formula(
        "maximum",
        "The estimates are the global maximum",
        states=[definition(mu_hat), definition(W)],
        proofs=[ADVANTAGE, MAXIMUM],
        result=[MAXIMUM],
        outside_lemmas=["the spectral theorem"],
        note="LL is not concave, so a stationary point could be a saddle or a local peak. Here μ "
        "and Σ are any rivals. Σ⁻¹Σ̂ is similar to a positive definite matrix, so by the spectral "
        "theorem its eigenvalues ρₖ are positive.",
        implemented_by=[
            "maths.estimation.mean",
            "maths.estimation.variance",
            "maths.covariance.covariance",
        ],
    ),
    Formula(
        "pooling",
        "Two batches pooled",
        states=[definition(each) for each in (mean_x, scatter_x, mean_xy)],
        proofs=[POOLED_MEAN, POOLED_SCATTER],
        result=[POOLED_MEAN, POOLED_SCATTER],
        note="A count, a mean and a scatter are all that a model need keep of a batch. The second "
        "batch is y, of M samples.",
        implemented_by=[
            "maths.statistics.Moments.__add__",
            "maths.covariance.JointMoments.__add__",
        ],
    ),
]
