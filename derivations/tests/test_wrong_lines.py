"""For each proof, a tempting mistake that the checker must reject.

test_on_numbers.py shows that each of them is false, and not merely beyond the checker.
"""

import pytest

from ..checker import (
    Eq,
    Product,
    Sum,
    argmax,
    argmin,
    bracket,
    det,
    diag,
    exp,
    half,
    ln,
    pi,
    sqrt,
    trace,
    zero,
)
from ..checker.calc import DoesNotFollow, verify
from ..formulas import (
    aode,
    averaging,
    bayes,
    bernoulli,
    bias,
    boundary,
    covariance,
    decision,
    density,
    em,
    frequencies,
    lagrange,
    likelihood,
    mean,
    poisson,
    quadratic,
    risk,
    rounding,
    smoothing,
    tan,
    temperature,
)
from ..formulas.symbols import K, M, N, V, d, i, j, k, m, n, u, v, w
from ..registry import PROOFS
from .tools import with_step

WRONG = {  # proof: (the number of a step, a wrong line for it)
    decision.OVERALL: (2, Sum(m, decision.risk_at(decision.h_star(m), m))),
    decision.OTHER_CLASSES: (
        2,
        Sum(j, 0 * decision.posterior(j), decision.before)
        + 1 * decision.posterior(i)
        + Sum(j, 0 * decision.posterior(j), decision.after),
    ),
    decision.ERROR_RATE: (3, K - decision.posterior(i)),
    decision.MOST_PROBABLE: (3, argmin(i, decision.posterior(i))),
    likelihood.SUBSTITUTED: (
        2,
        Sum(n, ln(1 / sqrt(2 * pi * det(likelihood.Sigma)) * exp(-half * likelihood.q))),
    ),
    likelihood.EXPANDED: (
        5,
        -(N * d / 2) * ln(2 * pi) - half * ln(det(likelihood.Sigma)) - half * Sum(n, likelihood.q),
    ),
    mean.MULTIPLIED_OUT: (
        6,
        -half
        * Sum(
            n,
            mean.by_mu(
                mean.xn.T @ mean.inv @ mean.xn
                - mean.xn.T @ likelihood.Sigma.T @ likelihood.mu
                - likelihood.mu.T @ mean.inv @ mean.xn
                + likelihood.mu.T @ mean.inv @ likelihood.mu
            ),
        ),
    ),
    mean.CROSS_TERMS: (3, likelihood.mu.T @ likelihood.Sigma.T @ mean.xn),
    mean.COLLECTED: (
        2,
        -half
        * Sum(
            n,
            mean.by_mu(mean.xn.T @ mean.inv @ mean.xn + likelihood.mu.T @ mean.inv @ likelihood.mu),
        ),
    ),
    mean.LINEAR: (2, likelihood.point),
    mean.QUADRATIC: (2, 2 * mean.B @ likelihood.point),
    mean.ONE_SAMPLE: (
        1,
        zero(likelihood.mu) - (2 * mean.xn.T @ mean.B).T + (mean.B + mean.B).T @ likelihood.mu,
    ),
    mean.GRADIENT: (5, Sum(n, mean.inv @ mean.xn) - mean.inv @ likelihood.mu),
    mean.MEAN: (5, Eq(likelihood.mu, 1 / (N + 1) * Sum(n, mean.xn))),
    covariance.GRADIENT: (
        3,
        -(N / 2) * mean.inv + half * Sum(n, covariance.outer(covariance.u) @ mean.inv @ mean.inv),
    ),
    covariance.COVARIANCE: (
        3,
        Eq(likelihood.Sigma, 1 / N * Sum(n, covariance.outer(likelihood.x(n)))),
    ),
    covariance.ADVANTAGE: (
        2,
        -(N / 2) * ln(det(covariance.S) / det(likelihood.Sigma))
        - half * trace(covariance.S.inverse @ covariance.W)
        + half * trace(mean.inv @ covariance.W),
    ),
    covariance.MAXIMUM: (4, N * d / 2),
    covariance.POOLED_MEAN: (1, half * (covariance.mean_x + covariance.mean_y)),
    covariance.POOLED_SCATTER: (1, covariance.scatter_x + covariance.scatter_y),
    bias.BIASED: (3, likelihood.Sigma),
    bias.UNBIASED: (2, N / (N - 1) * likelihood.Sigma),
    rounding.BY_HALVES: (1, Eq(3 * rounding.v / 4, rounding.g**2 / 4)),
    bayes.LEAST_ERROR: (1, argmax(i, bayes.likelihood(i))),
    bayes.BAYES: (2, (bayes.prior(i) + bayes.likelihood(i)) / bayes.evidence),
    bayes.TOTAL: (2, Sum(j, bayes.likelihood(j))),
    bayes.BAYES_IN_FULL: (2, bayes.likelihood(i)),
    bayes.NORMALISED: (2, 1 / bayes.evidence),
    bayes.DROP_EVIDENCE: (3, argmax(i, bayes.likelihood(i))),
    bayes.CLASSIFIER: (2, argmax(i, Product(k, bayes.conditional(k, i)))),
    bayes.IN_LOGS: (1, argmin(i, ln(bayes.naive_joint))),
    bayes.SHIFTED: (1, ln(exp(bayes.score(i) - bayes.shift) / Sum(j, exp(bayes.score(j))))),
    frequencies.PRIOR_SUM: (2, 1 / K),
    frequencies.DOCUMENTS: (1, Sum(n, Sum(v, ln(frequencies.rival(v))))),
    smoothing.CONJUGATE: (
        1,
        Product(w, smoothing.theta(w) ** (smoothing.count(w) * smoothing.alpha_of(w) - 1)),
    ),
    smoothing.POSTERIOR_MEAN: (2, smoothing.a(v) / (smoothing.A + 1)),
    smoothing.SUMS_TO_ONE: (
        1,
        (Sum(v, smoothing.count(v)) + 1) / (smoothing.rows + Sum(w, smoothing.alpha_of(w))),
    ),
    smoothing.LAPLACE: (
        1,
        (smoothing.count(v) + smoothing.alpha) / (smoothing.rows + smoothing.alpha),
    ),
    lagrange.POSTERIOR: (
        1,
        Sum(j, lagrange.class_count(j) * ln(lagrange.prior(j))) + lagrange.extra,
    ),
    bernoulli.LIKELIHOOD: (1, Sum(n, bernoulli.present(n)) * ln(bernoulli.p)),
    bernoulli.ESTIMATE: (
        1,
        Eq(bernoulli.hits / bernoulli.p + bernoulli.misses / (1 - bernoulli.p), 0),
    ),
    bernoulli.MAXIMUM: (
        2,
        bernoulli.hits * (1 - 1 / bernoulli.ratio)
        + bernoulli.misses * (1 - 1 / bernoulli.other_ratio),
    ),
    bernoulli.MAP: (
        3,
        Eq(
            bernoulli.p,
            (bernoulli.hits + bernoulli.alpha)
            / (bernoulli.hits + bernoulli.misses + bernoulli.alpha + bernoulli.beta),
        ),
    ),
    bernoulli.CONCAVE: (1, -(bernoulli.a / bernoulli.p**2) + bernoulli.b / (1 - bernoulli.p) ** 2),
    bernoulli.SPARSE: (
        2,
        bernoulli.empty_document + Sum(v, bernoulli.has(v) * ln(bernoulli.p_of(v))),
    ),
    poisson.ESTIMATE: (2, Eq(poisson.total / poisson.rate - 1, 0)),
    poisson.MAXIMUM: (
        2,
        poisson.total * (1 - poisson.rate_hat / poisson.rate)
        - N * (poisson.rate - poisson.rate_hat),
    ),
    density.SCALED: (
        1,
        -ln(2 * pi * density.variance(k))
        - (likelihood.point[k] - likelihood.mu[k]) ** 2 / (2 * density.variance(k)),
    ),
    density.DIAGONAL_INVERSE: (2, diag(k, 1 / sqrt(density.variance(k)))),
    density.FACTORISED: (3, Sum(k, density.bell(k))),
    density.STANDARDISED: (
        2,
        1 / sqrt((2 * pi) ** d) * exp(-half * density.z.T @ likelihood.Sigma @ density.z),
    ),
    boundary.LOG_ODDS: (
        2,
        boundary.w.T @ likelihood.point
        + boundary.log_prior_odds
        - half * likelihood.quadratic(boundary.mu_1 - boundary.mu_2),
    ),
    boundary.DECISION: (3, boundary.score < 0),
    boundary.LOGISTIC: (3, 1 / (1 + exp(boundary.score))),
    quadratic.LOG_RATIO: (2, quadratic.w.T @ likelihood.point + quadratic.w_0),
    quadratic.DECISION: (
        1,
        quadratic.saving_1 * quadratic.first < quadratic.saving_2 * quadratic.second,
    ),
    quadratic.FACTORS: (
        2,
        quadratic.q * (quadratic.a * quadratic.t**2 - quadratic.b * quadratic.t + quadratic.c),
    ),
    risk.SAME_DECISION: (1, argmin(i, Sum(j, decision.loss(i, j) * risk.likelihood(m, j)))),
    risk.TOTAL: (2, Sum(m, decision.chance(m) * risk.joint_risk(decision.h_star(m), m))),
    risk.ONE_COLUMN: (
        2,
        -(risk.t(likelihood.point) ** 2) / 2 + (risk.t(likelihood.point) + risk.distance) ** 2 / 2,
    ),
    risk.MEANS: (2, risk.distance**2),
    risk.VARIANCE: (2, risk.distance),
    aode.PARENT_SUM: (1, K),
    aode.CHILD_SUM: (1, V),
    aode.SPODE: (2, M * Sum(i, Sum(u, aode.parent(i, u)))),
    aode.MEAN: (2, d),
    tan.ONE_MORE: (2, V * Sum(m, tan.so_far(m))),
    tan.AS_A_MEAN: (2, N * tan.information(tan.b)),
    tan.LIKELIHOOD: (2, tan.naive_LL - N * Sum(tan.b, tan.information(tan.b))),
    tan.CONSTANT: (2, Sum(n, bracket(tan.y(n), "=", i))),
    em.LOWER_BOUND: (3, em.LL + em.over_cells(em.q(n, i) * (1 - 1 / em.ratio))),
    em.TIGHT: (1, em.over_cells(ln(em.evidence(n)))),
    averaging.DISTRIBUTION: (2, K * Sum(m, averaging.w(m))),
    averaging.SHARES: (1, M),
    averaging.NEW_WEIGHTS: (1, averaging.all_shares / M),
    averaging.LOSS_DOES_NOT_RISE: (6, Sum(m, averaging.w(m)) - N),
    boundary.YES_OR_NO: (2, boundary.if_yes * boundary.x + boundary.if_no),
    temperature.SAME_CLASS: (3, argmin(i, bayes.score(i))),
    temperature.SUMS_TO_ONE: (1, 1 / temperature.T),
}


def add_frequencies(counted, best, each, count, estimate, rival):
    if counted:
        WRONG[counted] = 2, Sum(each, ln(rival(each)))
    WRONG[best] = 2, Sum(each, count(each) * (1 - estimate(each) / rival(each)))


def add_multiplier(proofs, theta, other, weight):
    stationary, found, estimate = proofs
    WRONG[stationary] = 1, Eq(Sum(other, weight / theta(other)) - lagrange.multiplier, 0)
    WRONG[found] = 3, -lagrange.multiplier
    count, total = estimate.claim.rhs.args
    WRONG[estimate] = 2, count / (total + 1)


f = frequencies
add_frequencies(f.LABELS, f.PRIOR, i, f.class_count, f.prior, f.rival_prior)
add_frequencies(f.VALUES, f.CATEGORICAL, v, f.count, f.frequency, f.rival)
add_frequencies(None, f.MULTINOMIAL, v, f.word_count, f.word_frequency, f.rival)
add_multiplier(lagrange.PRIOR, f.rival_prior, j, f.class_count(j))
add_multiplier(lagrange.CONDITIONAL, f.rival, w, f.count(w))
add_multiplier(lagrange.SMOOTHED_PRIOR, f.rival_prior, j, lagrange.class_count(j) + lagrange.extra)
add_multiplier(lagrange.SMOOTHED_CONDITIONAL, f.rival, w, smoothing.count(w) + lagrange.extra)


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof.name)
def test_a_wrong_line_is_rejected(proof):
    number, wrong = WRONG[proof]
    with pytest.raises(DoesNotFollow) as info:
        verify(with_step(proof, number, line=wrong))
    assert (info.value.name, info.value.line) == (proof.name, number)
