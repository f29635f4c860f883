"""The counterexample to each misprint, worked out exactly on the checked expressions."""

from itertools import product

import pytest
import sympy
from sympy import Matrix, oo
from sympy import Rational as Q

from ..checker import Eq, Refused, Sum, det, evaluate, grad, scalar
from ..checker.conditions import require_defined
from ..checker.rules import normal
from ..formulas import bayes, covariance, decision, frequencies, likelihood, mean, smoothing
from ..formulas.likelihood import LL, Sigma, mu, point, x
from ..formulas.symbols import K, N, V, d, i, j, n, v
from ..misprints import MISPRINTS
from ..registry import FORMULAS
from .test_wrong_lines import WRONG

t = sympy.Symbol("t", positive=True)
location = sympy.Symbol("m", real=True)


def ll_of_0_and_2(centre, variance):
    values = {N: 2, d: 1, x: [[0], [2]], mu: [centre], Sigma: [[variance]]}
    return sympy.expand_log(evaluate(LL(mu, Sigma), values))


def each_class(term, values):
    return [evaluate(term, {**values, i: c}) for c in range(values[K])]


def posteriors(prior, given_class):
    values = {K: len(prior), bayes.prior: prior, bayes.likelihood: given_class}
    values[bayes.evidence] = evaluate(bayes.TOTAL.claim.args[1], values)
    return each_class(bayes.BAYES.claim.args[1], values)


def test_each_misprint_has_its_test_and_its_formula():
    assert {f"test_{name}" for name in MISPRINTS} <= set(globals())
    assert {misprint.formula for misprint in MISPRINTS.values()} <= set(FORMULAS)


def test_loss_as_probability():
    values = {
        K: 2,
        decision.loss: [[Q(9, 10), Q(1, 10)], [Q(1, 10), Q(9, 10)]],
        decision.posterior: [Q(4, 5), Q(1, 5)],
    }
    assert each_class(decision.risk(i), values) == [Q(37, 50), Q(13, 50)]
    assert evaluate(decision.best_decision(), values) == {1}


def test_dependent_samples():
    outcomes = [(0, 0), (1, 1)]  # one fair toss, recorded twice
    alone = [[Q(sum(pair[copy] for pair in outcomes), 2)] for copy in (0, 1)]
    values = {N: 2, likelihood.theta: 0, likelihood.any_density: alone}
    summed = evaluate(likelihood.any_LL(likelihood.theta), values)
    assert sympy.exp(summed) == Q(1, 4) != Q(outcomes.count((1, 1)), 2)


def test_sum_notation():
    with pytest.raises(Refused, match="an index is needed"):
        Sum(point, likelihood.quadratic(x(n) - mu))


def test_argmin():
    assert sympy.expand(ll_of_0_and_2(1, 1) - ll_of_0_and_2(0, 1)) == 1
    assert sympy.limit(ll_of_0_and_2(t, 1), t, oo) == -oo
    assert likelihood.estimate().args[0].op == "argmax"


def test_transpose_for_inverse():
    values = {N: 1, d: 1, x: [[1]], mu: [location], Sigma: [[2]]}
    number, misprinted = WRONG[mean.MULTIPLIED_OUT]
    corrected = mean.MULTIPLIED_OUT.steps[number - 1].line
    assert sympy.solve(evaluate(misprinted, values)[0], location) == [Q(5, 2)]
    assert sympy.solve(evaluate(corrected, values)[0], location) == [1]


def test_layout():
    values = {d: 2, mean.a: [1, 2], point: [3, 4]}
    coordinates = Matrix(sympy.symbols("x:2"))
    linear = evaluate(mean.a.T @ point, {**values, point: coordinates})
    assert Matrix([linear]).jacobian(coordinates) == Matrix([[1, 2]])
    assert evaluate(grad(mean.a.T @ point, point), values) == Matrix([1, 2])
    with pytest.raises(Refused, match="different shapes"):
        Eq(grad(mean.a.T @ point, point), mean.a.T)


def test_misplaced_transpose():
    B, values = mean.B, {d: 2, mean.B: [[0, 1], [0, 0]], mu: [1, 1]}
    assert evaluate(grad(mu.T @ B @ mu, mu), values) == Matrix([1, 1])
    assert evaluate((B + B.T) @ mu, values) == Matrix([1, 1])
    assert evaluate((B + B).T @ mu, values) == Matrix([0, 2])
    inverse = Sigma.inverse
    assert normal((inverse + inverse).T) == normal(inverse + inverse.T)


def test_stationary_only():
    assert ll_of_0_and_2(1, t).diff(t, 2).subs(t, 3) == Q(1, 27)


def test_singular_scatter():
    values = {N: 2, d: 2, x: [[0, 0], [2, 2]], mu: [1, 1]}
    assert evaluate(det(covariance.sample_covariance), values) == 0
    nearly_singular = {**values, Sigma: [[1 + t, 1], [1, 1 + t]]}
    along_the_way = evaluate(likelihood.EXPANDED.claim.args[1], nearly_singular)
    assert sympy.limit(sympy.factor_terms(along_the_way), t, 0, "+") == oo


def test_no_evidence():
    assert posteriors([Q(1, 2), Q(1, 2)], [0, 0]) == [sympy.nan, sympy.nan]
    with pytest.raises(Refused, match="might be 0"):
        require_defined(bayes.joint(i) / scalar("P(x)", "nonnegative"))


def test_prior_plus_data():
    prior, given_class = [Q(9, 10), Q(1, 10)], [Q(1, 5), Q(2, 5)]
    assert posteriors(prior, given_class) == [Q(9, 11), Q(2, 11)]
    added = (bayes.prior(i) + bayes.likelihood(i)) / Sum(j, bayes.prior(j) + bayes.likelihood(j))
    values = {K: 2, bayes.prior: prior, bayes.likelihood: given_class}
    assert each_class(added, values) == [Q(11, 16), Q(5, 16)]


def independent(outcomes):
    """Are X and Y, over equally likely (X, Y, C)?"""
    pairs = [outcome[:2] for outcome in outcomes]
    xs, ys = zip(*pairs)
    cells = product((0, 1), repeat=2)
    return all(pairs.count((a, b)) * len(pairs) == xs.count(a) * ys.count(b) for a, b in cells)


def independent_given_c(outcomes):
    return all(independent([each for each in outcomes if each[2] == c]) for c in (0, 1))


def test_marginal_independence():
    xor = [(a, b, a ^ b) for a, b in product((0, 1), repeat=2)]
    copies = [(0, 0, 0), (1, 1, 1)]
    assert independent(xor) and not independent_given_c(xor)
    assert independent_given_c(copies) and not independent(copies)


def frequency(counts, alpha, of):
    values = {V: len(counts), smoothing.count: counts, smoothing.alpha: alpha, v: of}
    return evaluate(smoothing.laplace, values)


def test_no_smoothing():
    counts = [[1, 0], [0, 1]]  # of each value in each class, alike for both attributes
    score = bayes.CLASSIFIER.claim.args[1].args[1]
    for alpha, expected in [(0, 0), (1, Q(1, 9))]:
        conditional = [[frequency(each, alpha, seen) for each in counts] for seen in (0, 1)]
        values = {K: 2, d: 2, bayes.prior: [Q(1, 2)] * 2, bayes.conditional: conditional}
        assert each_class(score, values) == [expected, expected]


def test_multinomial_for_categories():
    even = [Q(1, 2), Q(1, 2)]
    as_categories = [frequency(counts, 1, 0) for counts in ([2, 0], [0, 2])]
    assert posteriors(even, as_categories) == [Q(3, 4), Q(1, 4)]
    query = {V: 1, n: 0, frequencies.occurs: [[1]]}  # one word, which occurs 2 and 4 times
    as_counts = [
        evaluate(frequencies.document(n), {**query, frequencies.rival: [frequency([total], 1, 0)]})
        for total in (2, 4)
    ]
    assert posteriors(even, as_counts) == even
