"""Priors, frequencies and smoothing, in exact fractions."""

from fractions import Fraction

from hypothesis import strategies as st

from purenb.likelihoods import bernoulli, dirichlet
from purenb.maths import estimation

from ...checker import evaluate
from ...formulas import bernoulli as coin
from ...formulas import frequencies, smoothing
from ...formulas.symbols import K, V, i, v
from .tools import (
    assert_exact,
    bridge,
    for_each,
    positives,
    proved,
    stated,
    table,
)

tallies = st.lists(st.integers(0, 9).map(Fraction), min_size=1, max_size=4).filter(any)


@bridge("25", "categorical")
def test_式25_frequencies(data):
    counts = data.draw(tallies)
    values = {K: len(counts), frequencies.class_count: counts}
    assert_exact(estimation.prior(counts), for_each(i, stated("25"), values))
    found = [estimation.smoothed(count, sum(counts), 0, len(counts)) for count in counts]
    values = {V: len(counts), frequencies.count: counts}
    assert_exact(found, for_each(v, stated("categorical"), values))


@bridge("laplace", "dirichlet")
def test_smoothing(data):
    counts, alpha = data.draw(tallies), data.draw(positives)
    each = data.draw(table(positives, len(counts)))
    values = {V: len(counts), smoothing.count: counts}
    values.update({smoothing.alpha: alpha, smoothing.alpha_of: each})
    expected = for_each(v, proved(smoothing.LAPLACE), values)
    assert_exact(estimation.prior(counts, alpha), expected)
    assert_exact(
        [estimation.smoothed(c, sum(counts), alpha, len(counts)) for c in counts], expected
    )
    found = [dirichlet.dirichlet_mean(c, sum(counts), a, sum(each)) for c, a in zip(counts, each)]
    assert_exact(found, for_each(v, proved(smoothing.POSTERIOR_MEAN), values))


@bridge("bernoulli")
def test_bernoulli_estimates(data):
    hits, misses = data.draw(table(positives, 2))
    values = {coin.hits: hits, coin.misses: misses}
    expected = [evaluate(each, values) for each in (stated("bernoulli"), 1 - stated("bernoulli"))]
    assert_exact(bernoulli.p_and_q(hits, misses, 0), expected)


def test_bernoulli_rounding_invents_no_absence():
    for unit in (2.0**-60, 1, 2.0**60):
        assert bernoulli.texts_without(0.3 * unit, (0.1 + 0.2) * unit) == 0
        assert bernoulli.texts_without((1 - 2**-40) * unit, unit) == 2**-40 * unit
