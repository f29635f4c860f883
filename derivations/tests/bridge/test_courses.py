"""The estimates that courses derive, and the shared covariance."""

from fractions import Fraction
from itertools import product
from math import log

from hypothesis import strategies as st

import purenb
from purenb.likelihoods.multivariate import JointNormal
from purenb.likelihoods.poisson import Poisson
from purenb.maths import bayes, estimation

from ...checker import evaluate, ln
from ...formulas import bernoulli, bias, boundary, frequencies, lagrange, poisson, smoothing
from ...formulas.likelihood import Sigma, point
from ...formulas.symbols import K, M, N, V, d, i, n, v
from .reference import estimates, poisson_rates
from .test_gaussians import covariances
from .tools import (
    assert_close,
    assert_exact,
    bridge,
    floats,
    for_each,
    numbers,
    positives,
    proved,
    stated,
    table,
)


@bridge("poisson")
def test_poisson(data):
    counts = data.draw(st.lists(st.integers(0, 30), min_size=1, max_size=4).filter(any))
    rate, model = data.draw(positives), Poisson()
    values = {N: len(counts), poisson.x: counts, poisson.rate: rate}
    expected = for_each(n, ln(poisson.probability(poisson.x(n), poisson.rate)), values)
    assert_close([model.log_density(x, rate) for x in counts], expected)
    sums = map(sum, zip(*map(model.statistics, counts)))
    found = model.estimate(Fraction(len(counts)), *sums)
    assert_exact(found["rate"], evaluate(stated("poisson"), values))


def test_one_count_of_0_is_half_an_event():
    assert_exact([Poisson().estimate(1, 0)["rate"]], poisson_rates([[0]]))


@bridge("beta")
def test_smoothing_is_the_map_estimate_under_a_symmetric_beta_prior(data):
    hits, misses, alpha = data.draw(table(positives, 3))
    values = {bernoulli.hits: hits, bernoulli.misses: misses}
    values.update(dict.fromkeys([bernoulli.alpha, bernoulli.beta], alpha + 1))
    found = estimation.smoothed(hits, hits + misses, alpha, 2)
    assert_exact(found, evaluate(stated("beta"), values))


@bridge("lagrange", "lagrange-map")
def test_the_stationary_points_of_the_lagrangians(data):
    counts, alpha = data.draw(st.lists(positives, min_size=1, max_size=4)), data.draw(positives)
    families = frequencies.class_count, frequencies.count, lagrange.class_count, smoothing.count
    values = {K: len(counts), V: len(counts), lagrange.extra: alpha}
    values.update(dict.fromkeys(families, counts))
    for extra, key, conditional in [
        (0, "lagrange", lagrange.CONDITIONAL),
        (alpha, "lagrange-map", lagrange.SMOOTHED_CONDITIONAL),
    ]:
        assert_exact(estimation.prior(counts, extra), for_each(i, stated(key), values))
        found = [estimation.smoothed(count, sum(counts), extra, len(counts)) for count in counts]
        assert_exact(found, for_each(v, proved(conditional[-1]), values))


@bridge("bias", examples=5)
def test_the_mean_of_式19_over_every_data_set(data):
    """The samples are drawn from three equally likely points."""
    points, size = data.draw(table(numbers, 3, 2)), data.draw(st.integers(2, 3))
    data_sets = list(product(points, repeat=size))
    values = {N: size, M: len(data_sets), d: 2, Sigma: estimates(points)[1]}
    for ddof, proof in enumerate([bias.BIASED, bias.UNBIASED]):
        each = [purenb.covariance(rows, ddof=ddof) for rows in data_sets]
        found = [[estimation.mean(cells) for cells in zip(*rows)] for rows in zip(*each)]
        assert_exact(found, evaluate(proved(proof), values).tolist())


@bridge("boundary", examples=10)
def test_the_posterior_under_a_shared_covariance(data):
    first, second, row = data.draw(table(floats.map(lambda t: t / 8), 3, 2))
    spread, prior = data.draw(covariances(2)), data.draw(st.integers(1, 7)) / 8
    scores = [
        log(p) + JointNormal(centre, spread).log_density(row)
        for p, centre in [(prior, first), (1 - prior, second)]
    ]
    values = {d: 2, point: row, Sigma: spread, boundary.mu_1: first, boundary.mu_2: second}
    values.update({boundary.prior_1: prior, boundary.prior_2: 1 - prior})
    assert_close(scores[0] - scores[1], evaluate(proved(boundary.LOG_ODDS), values))
    assert_close(bayes.posterior_from_logs(scores)[0], evaluate(stated("boundary"), values))
