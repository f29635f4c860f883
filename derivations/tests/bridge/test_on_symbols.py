"""Plain arithmetic, run on sympy symbols: at these sizes it is the formula for every input."""

import sympy

import purenb
from purenb.likelihoods.dirichlet import dirichlet_mean
from purenb.maths import bayes as shipped_bayes
from purenb.maths import covariance as matrices
from purenb.maths import decision as shipped_decision
from purenb.maths import estimation
from purenb.maths.statistics import Moments

from ...checker import evaluate
from ...formulas import bayes, covariance, decision, density, frequencies, likelihood, smoothing
from ...formulas.symbols import K, M, N, V, d, i, v
from .reference import estimates
from .test_decisions import log_products
from .test_gaussians import joint_moments, pooled
from .tools import copies, for_each, proved, stated


def symbols(name, size, width=None):
    if width is None:
        return list(sympy.symbols(f"{name}:{size}", positive=True))
    return [symbols(f"{name}{row}_", width) for row in range(size)]


def assert_same(found, expected):
    gap = sympy.Matrix(found) - sympy.Matrix(expected)
    assert not gap.has(sympy.Float)
    assert all(sympy.cancel(entry) == 0 for entry in gap)


def test_式2_式5():
    posterior, loss = symbols("p", 3), symbols("l", 3, 3)
    values = {K: 3, decision.posterior: posterior, decision.loss: loss}
    assert_same(
        shipped_decision.conditional_risk(posterior, loss), for_each(i, stated("2"), values)
    )
    posterior[2] = 1 - posterior[0] - posterior[1]
    risks = shipped_decision.conditional_risk(posterior, shipped_decision.zero_one_loss(3))
    assert_same(risks, for_each(i, proved(decision.ERROR_RATE), values))


def test_式8():
    each = symbols("p", 3)
    values = {N: 3, likelihood.theta: 0, likelihood.any_density: [[p] for p in each]}
    assert estimation.log_likelihood(each, sympy.log) == evaluate(stated("8"), values)


def test_式18_式19():
    rows = symbols("x", 3, 2)
    for weights in (None, [2, 1, 3]):
        centre, spread = estimates(copies(rows, weights))
        assert_same(purenb.mean_vector(rows, weights), centre)
        assert_same(purenb.covariance(rows, weights), spread)
        assert_same([purenb.variance(each, weights) for each in zip(*rows)], spread.diagonal().T)


def test_式21():
    prior, given_class = symbols("p", 3), symbols("l", 3)
    values = {K: 3, bayes.prior: prior, bayes.likelihood: given_class}
    values[bayes.evidence] = evaluate(proved(bayes.TOTAL), values)
    expected = for_each(i, proved(bayes.BAYES), values)
    assert_same(purenb.posterior(prior, given_class), expected)


def test_式24():
    prior, conditional = symbols("p", 2), symbols("q", 3, 2)
    values = {K: 2, d: 3, bayes.positive_prior: prior, bayes.positive_conditional: conditional}
    logs = [list(map(sympy.log, each)) for each in (prior, *conditional)]
    found = shipped_bayes.log_joint(logs[0], log_products(logs[1:]))
    assert_same(found, for_each(i, bayes.log_joint, values))


def test_式25_and_smoothing():
    counts, each, [alpha] = symbols("n", 3), symbols("a", 3), symbols("alpha", 1)
    values = {K: 3, V: 3, frequencies.class_count: counts, smoothing.count: counts}
    values.update({smoothing.alpha: alpha, smoothing.alpha_of: each})
    assert_same(estimation.prior(counts), for_each(i, stated("25"), values))
    assert_same(estimation.prior(counts, alpha), for_each(v, proved(smoothing.LAPLACE), values))
    found = [dirichlet_mean(c, sum(counts), a, sum(each)) for c, a in zip(counts, each)]
    assert_same(found, for_each(v, proved(smoothing.POSTERIOR_MEAN), values))


def test_pooling():
    first, second = symbols("x", 2, 2), symbols("y", 1, 2)
    values = {N: 2, M: 1, d: 2, likelihood.x: first, covariance.y: second}
    centre = evaluate(proved(covariance.POOLED_MEAN), values)
    scatter = evaluate(proved(covariance.POOLED_SCATTER), values)
    a, b = [(sympy.S(n), *rest) for n, *rest in map(joint_moments, (first, second))]
    assert_same(pooled(a, b)[1], centre)
    assert_same(pooled(a, b)[2], scatter)
    a, b = [(n, centres[0], scatters[0][0]) for n, centres, scatters in (a, b)]
    assert_same(list(Moments(*a) + Moments(*b)), [3, centre[0], scatter[0, 0]])


def test_forward_substitution():
    lower, z = [symbols(f"l{row}_", row + 1) for row in range(3)], symbols("z", 3)
    values = {d: 3, density.L: [row + [0] * (3 - len(row)) for row in lower], density.z: z}
    assert_same(matrices.solve(lower, evaluate(density.L @ density.z, values)), z)
