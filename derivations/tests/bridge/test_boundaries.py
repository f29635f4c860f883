"""`purenb.boundary` and `purenb.bayes_risk`, and the functions of purenb.likelihoods.boundaries."""

import re
from itertools import product
from statistics import NormalDist

import mpmath
import pytest
import sympy
from hypothesis import strategies as st

import purenb
from purenb.explain.wording import column_name
from purenb.likelihoods import boundaries

from ...checker import evaluate, sqrt
from ...formulas import bayes, boundary, decision, quadratic, risk
from ...formulas.density import variance
from ...formulas.likelihood import Sigma, mu, point
from ...formulas.symbols import K, M, d, i, k, m
from . import reference
from .classifiers.sample import CLASSES, GIVEN, Draw
from .tools import assert_close, bridge, proved, stated, table

X = sympy.Symbol("x", real=True)
ZERO_ONE, COSTLY, REVERSED = [[0, 1], [1, 0]], [[-1, 6], [2, 0.5]], [[3, 1], [0, 2]]
SPREADS = [[2, 1], [1, 3]], [[1, -0.5], [-0.5, 4]]


def with_loss(model, loss):
    """With the 0/1 loss, the model is left as it is. Decision 0 is called a, and so on."""
    named = {name: dict(zip(CLASSES, costs)) for name, costs in zip("abcd", loss)}
    return model if loss == ZERO_ONE else purenb.MinimumRisk(model, named)


def given(prior, **columns):
    likelihoods = {tuple(c) if len(c) > 1 else c: dict(zip(CLASSES, e)) for c, e in columns.items()}
    return purenb.BayesClassifier(dict(zip(CLASSES, prior)), likelihoods)


def two_gaussians(prior, means, sigmas, loss):
    values = {d: len(means[0]), bayes.evidence: 1}
    values.update(zip([boundary.prior_1, boundary.prior_2], prior))
    values.update(zip([boundary.mu_1, boundary.mu_2], means))
    values.update(zip([quadratic.Sigma_1, quadratic.Sigma_2], sigmas))
    values.update(zip([quadratic.loss_11, quadratic.loss_12], loss[0]))
    values.update(zip([quadratic.loss_21, quadratic.loss_22], loss[1]))
    return values


def assert_printed(found, values):
    """Read the equation as a student would. Its numbers have 6 digits, and a threshold 4 places."""
    equation, rule, *rest = repr(found).splitlines()
    x = sympy.symbols(f"x:{values[d]}")
    left = equation.removesuffix(" = 0")
    for column, symbol in zip(found.columns, x):
        left = re.sub(rf"(?<!\(){re.escape(column_name(column))}", f"({symbol})", left)
    left = re.sub(r"(?<=\d) \(", "*(", left).translate(
        {ord("−"): "-", ord("·"): "*", ord("²"): "**2"}
    )
    printed = sympy.Poly(sympy.sympify(left), *x).as_dict()
    expected = sympy.Poly(evaluate(stated("quadratic"), {**values, point: x}).evalf(), *x).as_dict()
    assert_close({key: float(n) for key, n in printed.items()}, expected, 1e-5)
    assert rule.startswith(f"Decide {found.decisions[0]} where the left side is above 0")
    thresholds = re.findall(r"-?\d[\d.e-]*", "".join(rest).replace("−", "-"))
    assert_close(list(map(float, thresholds)), found.thresholds or [], 1e-4)


def assert_boundary(model, prior, means, sigmas, loss):
    found, values = (
        purenb.boundary(with_loss(model, loss)),
        two_gaussians(prior, means, sigmas, loss),
    )
    assert_close(found.quadratic, evaluate(quadratic.W, values).tolist())
    assert_close(found.linear, list(evaluate(quadratic.w, values)))
    assert_close(found.constant, evaluate(quadratic.w_0, values))
    assert_printed(found, values)
    at_0 = {**values, point: [0] * len(means[0])}  # where the quadratic is its constant
    best = "a" if evaluate(quadratic.DECISION.claim.lhs, at_0) else "b"
    assert found.decisions[0 if found.constant > 0 else 1] == best
    if len(means[0]) == 1:
        score = sympy.Poly(evaluate(stated("quadratic"), {**values, point: [X]}).evalf(30), X)
        assert_close(found.thresholds, [x for x in score.nroots() if x.is_real], 1e-10)


@pytest.mark.parametrize("loss", [ZERO_ONE, COSTLY, REVERSED], ids=str)
def test_the_boundary_of_given_distributions(loss):
    prior, means = [0.25, 0.75], [[1, -2], [0.5, 3]]
    model = given(prior, xy=map(purenb.MultivariateNormal, means, SPREADS))
    assert_boundary(model, prior, means, SPREADS, loss)
    for sigma in (2, 1.5, 0.5):  # two thresholds; one; two or none
        model = given(prior, x=[NormalDist(-2, 1.5), NormalDist(-1, sigma)])
        assert_boundary(model, prior, [[-2], [-1]], [[[2.25]], [[sigma**2]]], loss)


def test_the_printed_boundary_of_three_columns():
    """Each two columns have a cross term of their own. Some coefficients are 1, and some are 0."""
    prior, means = [0.5, 0.5], [[0, 0, 0], [1, 0, -2]]
    sigmas = [[2, 1, 0.5], [1, 3, -1], [0.5, -1, 4]], [[1, 0, 0], [0, 0.25, 0], [0, 0, 2]]
    model = given(prior, xyz=map(purenb.MultivariateNormal, means, sigmas))
    assert_boundary(model, prior, means, sigmas, ZERO_ONE)
    model = given(prior, xyz=map(purenb.MultivariateNormal, means, [sigmas[1]] * 2))
    assert_boundary(model, prior, means, [sigmas[1]] * 2, ZERO_ONE)


def two_classes():
    draw = Draw(1)
    sample = draw.rows(lambda c: [draw.number(2 * c), draw.number(-c, 2)], (4, 6))
    by_class = sample.by_class[:2]
    means, sigmas = zip(*map(reference.estimates, by_class))
    return (sample.X, sample.y, sample.weights), by_class, list(map(list, means)), sigmas


def test_the_boundary_of_fitted_models():
    rows, by_class, means, sigmas = two_classes()
    for model, spreads in [
        (purenb.GaussianBayes(), sigmas),
        (purenb.GaussianBayes(shared_covariance=True), [reference.pooled(by_class)] * 2),
        (purenb.GaussianNB(var_smoothing=0), [sympy.diag(*each.diagonal()) for each in sigmas]),
    ]:
        assert_boundary(model.fit(*rows), reference.prior(by_class, {}), means, spreads, COSTLY)


@bridge("yes-or-no", examples=4)
def test_the_boundary_of_yes_or_no_columns(data):
    """Each column adds its own wx + w₀ to the logarithm of the prior odds."""
    X = [*data.draw(table(st.integers(0, 1), 5, 2)), [0, 1], [1, 0]]
    y, by_class = list("aaabbbb"), [X[:3], X[3:]]
    columns = []
    for j in range(2):
        counts = [[sum(row[j] == x for row in rows) for x in (0, 1)] for rows in by_class]
        (_, p_1), (_, p_2) = (reference.smoothed(own, 1) for own in counts)
        columns.append({boundary.p_1: p_1, boundary.p_2: p_2})
    log_odds = sympy.log(sympy.Rational(3, 4))
    for model in purenb.BernoulliNB(), purenb.CategoricalNB():
        found = purenb.boundary(model.fit(X, y))
        for row in product([0, 1], repeat=2):
            cells = [{**column, boundary.x: x} for column, x in zip(columns, row)]
            terms = [evaluate(stated("yes-or-no"), cell) for cell in cells]
            score = sum(w * x for w, x in zip(found.linear, row)) + found.constant
            assert_close(score, log_odds + sum(terms))


@bridge("quadratic", "thresholds")
def test_the_thresholds_are_the_simple_roots(data):
    a, b, c = data.draw(table(st.integers(-3, 3), 3))
    values = {quadratic.a: a, quadratic.b: b, quadratic.c: c, quadratic.t: X}
    polynomial = evaluate(proved(quadratic.FACTORS).args[1], values)
    roots = sympy.roots(polynomial, X, filter="R") if polynomial.has(X) else {}
    assert_close(boundaries.sign_changes(a, b, c), sorted(x for x in roots if roots[x] == 1))


# The Bayes risk.


def joint_risks(prior, likelihood, loss):
    """r for each decision. Each is taken as the first in turn, since it need not be a class."""
    values = {K: len(prior), M: 1, m: 0, i: 0, bayes.prior: prior, risk.likelihood: [likelihood]}
    first = risk.joint_risk(i, m)
    return [evaluate(first, {**values, decision.loss: [costs] * len(prior)}) for costs in loss]


ERRORS = [[0, 1, 1], [1, 0, 1], [1, 1, 0]]
THREE_WAY = [[0, 1, 10], [2, 0, 6], [1, 3, -1], [0.75, 0.75, 0.75]]


def summed(prior, likelihoods, loss):
    return sum(min(joint_risks(prior, each, loss)) for each in likelihoods)


@bridge("risk", examples=5)
def test_the_risk_of_finite_tables(data):
    tables = data.draw(table(st.permutations([0, 0.125, 0.25, 0.625]), 2, 3))
    model = given(GIVEN, **{c: [dict(enumerate(p)) for p in own] for c, own in zip("xy", tables)})
    rows = product(*(zip(*own) for own in tables))
    likelihoods = [reference.joint([1, 1, 1], *factors) for factors in rows]
    assert_close(
        purenb.bayes_risk(with_loss(model, THREE_WAY)), summed(GIVEN, likelihoods, THREE_WAY)
    )


def test_the_risk_of_fitted_tables():
    X, y = [[1, 0], [1, 1], [0, 0], [0, 1], [0, 1]], "aabbb"
    by_class = [X[:2], X[2:]]
    words = reference.Presences(by_class, [1, 1])
    likelihoods = map(words.bernoulli, product([0, 1], repeat=2))
    expected = summed(reference.prior(by_class, {"prior_alpha": 2}), likelihoods, ZERO_ONE)
    for model in purenb.BernoulliNB(prior_alpha=2), purenb.CategoricalNB(prior_alpha=2):
        assert_close(purenb.bayes_risk(model.fit(X, list(y))), expected)


def integrated(prior, normals, loss):
    """The integral of the least joint risk, by Simpson's rule. It solves for no thresholds."""
    values = [{d: 1, k: 0, point: [X], mu: [centre], variance: [s**2]} for centre, s in normals]
    risks = joint_risks(prior, [evaluate(stated("gaussian"), each) for each in values], loss)
    at = sympy.lambdify(X, [each.evalf() for each in risks], "math")

    def area(low, high):
        middle = (low + high) / 2
        left, centre, right = at(low), at(middle), at(high)
        if left.index(min(left)) != right.index(min(right)) and high - low > 1e-6:  # a corner
            return area(low, middle) + area(middle, high)
        return (high - low) * (min(left) + 4 * min(centre) + min(right)) / 6

    return sum(area(step / 40, (step + 1) / 40) for step in range(-720, 720))


@pytest.mark.parametrize(
    ("prior", "normals", "loss"),
    [
        ([0.875, 0.125], [(-2, 1.5), (2, 2)], COSTLY),
        ([0.875, 0.125], [(0, 2), (0.5, 1.5)], ZERO_ONE),
        ([0.5, 0.5], [(1, 1), (0, 2)], REVERSED),
        ([0.5, 0.5], [(1, 1), (0, 2)], [[0, 1], [2, 3]]),
        (GIVEN, [(-2, 1), (0, 1), (1, 0.5)], ERRORS),
        (GIVEN, [(-2, 1), (0, 2), (1, 1)], THREE_WAY),
        ([0.53125, 0.3125, 0.15625], [(0, 1), (0.5, 0.8), (-5, 1)], [[0, 1, 1], [1, 0, 2]]),
    ],
    ids=["two", "none", "reversed", "one decision", "three classes", "no closed form", "narrow"],
)
def test_the_risk_of_one_gaussian_column(prior, normals, loss):
    """Moving every class by the same amount changes nothing."""
    expected = integrated(prior, normals, loss)
    for shift in (-50, 50):
        model = given(prior, x=[NormalDist(*each) + shift for each in normals])
        assert_close(purenb.bayes_risk(with_loss(model, loss)), expected, 1e-8)


def test_a_class_with_no_rows_adds_no_risk():
    model = purenb.GaussianNB(priors=GIVEN, var_smoothing=0)
    model.partial_fit([[0], [2], [1], [5]], list("aacc"), CLASSES)
    expected = integrated([1 / 3, 2 / 3], [(1, 1), (3, 2)], ZERO_ONE)
    assert_close(purenb.bayes_risk(model), expected, 1e-8)


def test_no_number_is_given_where_these_formulas_do_not_hold():
    unequal = given([0.5, 0.5], xy=map(purenb.MultivariateNormal, [[0, 0], [1, 1]], SPREADS))
    mixed = given([0.5, 0.5], x=[NormalDist(), NormalDist(1)], y=[{0: 1}, {0: 0.5, 1: 0.5}])
    for model in unequal, mixed:
        with pytest.raises(ValueError, match="cannot be computed"):
            purenb.bayes_risk(model)


@pytest.mark.parametrize(("low", "high"), [(-2, 2), (2, 5), (40, 41), (-41, -40)])
def test_the_probability_of_a_range(low, high):
    """Far in a tail too, all its digits are right."""
    density = evaluate(stated("gaussian"), {d: 1, k: 0, point: [X], mu: [1], variance: [9]})
    unit = density.subs(X, low)
    expected = mpmath.quad(sympy.lambdify(X, density / unit, "mpmath"), [low, high])
    assert_close(boundaries.normal_probability(low, high, 1, 3) / float(unit), expected)


@bridge("shared", examples=2)
def test_the_risk_under_a_shared_covariance(data):
    rows, by_class, means, _ = two_classes()
    loss = data.draw(st.sampled_from([COSTLY, ZERO_ONE]))
    values = {d: 2, boundary.mu_1: means[0], boundary.mu_2: means[1]}
    distance = evaluate(sqrt(risk.squared), {**values, Sigma: reference.pooled(by_class)})
    expected = integrated(reference.prior(by_class, {}), [(0, 1), (distance, 1)], loss)
    model = purenb.GaussianBayes(shared_covariance=True).fit(*rows)
    assert_close(purenb.bayes_risk(with_loss(model, loss)), expected, 1e-8)
