"""Means, covariances and densities."""

from fractions import Fraction
from functools import partial

import pytest
import sympy
from hypothesis import strategies as st

import purenb
from purenb.likelihoods.gaussian import Normal
from purenb.likelihoods.product import Product
from purenb.maths import covariance as matrices
from purenb.maths import estimation
from purenb.maths.statistics import Moments, moments

from ...checker import evaluate, ln
from ...formulas import covariance, density, likelihood, mean
from ...formulas.likelihood import Sigma, mu, point, x
from ...formulas.symbols import M, N, d, k
from .reference import SIGMA_HAT, estimates
from .tools import (
    assert_close,
    assert_exact,
    bridge,
    copies,
    floats,
    numbers,
    positives,
    proved,
    stated,
    table,
    weightings,
)

widths = st.integers(1, 3)


def samples(element, width, least=1):
    return st.lists(table(element, width), min_size=least, max_size=4)


def covariances(width):
    """AAᵀ + I/4 is positive definite, and exact in floats."""

    def square(rows):
        matrix = sympy.Matrix(rows) * sympy.Matrix(rows).T + sympy.eye(width) / 4
        return [[float(entry) for entry in row] for row in matrix.tolist()]

    return table(st.integers(-3, 3), width, width).map(square)


def joint_moments(rows):
    centre, spread = estimates(rows)
    return len(rows), list(centre), (len(rows) * spread).tolist()


def pooled(a, b):
    """n, μ and the scatter of both. The second is given with its columns in the other order."""
    columns, (n, centre, scatter) = list(range(len(a[1]))), b
    turned = columns[::-1], n, centre[::-1], [row[::-1] for row in scatter[::-1]]
    return list(matrices.JointMoments(columns, *a) + matrices.JointMoments(*turned))[1:]


def log_density(at, centre, spread):
    values = {d: len(at), point: at, mu: centre, Sigma: spread}
    return evaluate(ln(stated("9")), values)


@bridge("18", "19")
def test_式18_式19_estimates(data):
    rows = data.draw(samples(numbers, data.draw(widths), least=2))
    weights, ddof = data.draw(weightings(len(rows))), data.draw(st.integers(0, 1))
    centre, spread = estimates(copies(rows, weights), ddof)
    assert_exact(purenb.mean_vector(rows, weights), list(centre))
    assert_exact(purenb.covariance(rows, weights, ddof), spread.tolist())
    for place, column in enumerate(zip(*rows)):
        assert_exact(estimation.mean(column, weights), centre[place])
        assert_exact(purenb.variance(column, weights, ddof), spread[place, place])


@bridge("19", examples=10)
def test_式19_scatter_about_any_centre(data):
    """About the mean itself, ∑ x (x − μ) would pass for ∑ (x − μ)²."""
    rows, centre = data.draw(samples(numbers, 2)), data.draw(table(numbers, 2))
    weights = data.draw(weightings(len(rows)))
    sample = copies(rows, weights)
    expected = evaluate(N * SIGMA_HAT, {N: len(sample), d: 2, x: sample, mu: centre})
    assert_exact(matrices.scatter_matrix(list(zip(*rows)), centre, weights), expected.tolist())
    assert_close(estimation.scatter([row[0] for row in rows], centre[0], weights), expected[0, 0])


@bridge("12", "maximum", examples=8)
def test_式12_no_rival_beats_the_estimates(data):
    corners = [[Fraction(value) for value in row] for row in ([0, 0], [1, 0], [0, 1])]
    rows = corners + data.draw(samples(numbers, 2))  # so the scatter is nonsingular
    best = {mu: purenb.mean_vector(rows), Sigma: purenb.covariance(rows)}
    values = {N: len(rows), d: 2, x: rows, **best}
    for gradient in (proved(mean.GRADIENT), proved(covariance.GRADIENT)):
        assert evaluate(gradient, values).is_zero_matrix
    rival = {mu: data.draw(table(numbers, 2)), Sigma: data.draw(covariances(2))}
    values = {**values, **rival, covariance.S: best[Sigma]}
    assert evaluate(covariance.MAXIMUM.claim.args[0], values).evalf(50) > -1e-40


@bridge("7", "8", "9", "10", "11")
def test_式7_to_式11_log_likelihood(data):
    width = data.draw(widths)
    rows, centre = data.draw(samples(floats, width)), data.draw(table(floats, width))
    spread = data.draw(covariances(width))
    shipped = partial(purenb.multivariate_log_density, mu=centre, sigma=spread)
    each = [log_density(row, centre, spread) for row in rows]
    assert_close(list(map(shipped, rows)), each)
    values = {N: len(rows), d: width, x: rows, mu: centre, Sigma: spread}
    values[likelihood.any_density] = [[sympy.exp(value.evalf(50))] for value in each]
    values.update({likelihood.theta: 0, likelihood.ln_base: 1})
    lines = stated("7"), stated("8"), proved(likelihood.SUBSTITUTED), proved(likelihood.EXPANDED)
    for line in lines:
        assert_close(estimation.log_likelihood(rows, shipped), evaluate(line, values))


@bridge("density")
def test_式9_cholesky(data):
    width = data.draw(widths)
    spread, z = data.draw(covariances(width)), data.draw(table(floats, width))
    lower = matrices.cholesky(spread)
    values = {d: width, Sigma: spread, density.z: z, density.pivot: [row[-1] for row in lower]}
    values[density.L] = [row + [0] * (width - len(row)) for row in lower]
    whitened, identity = (evaluate(side, values).tolist() for side in density.WHITENS.claim.args)
    assert_close(whitened, identity)
    assert_close(*(evaluate(side, values) for side in density.PIVOTS.claim.args))
    assert_close(
        matrices.solve(lower, list(map(float, evaluate(density.L @ density.z, values)))), z
    )


@pytest.mark.parametrize("unit", [2.0**-40, 1, 2.0**40], ids=["tiny", "plain", "huge"])
def test_式19_singular_in_any_unit(unit):
    def correlated(gap):
        return [[unit, unit], [unit, unit * (1 + gap)]]

    assert_close(matrices.cholesky(correlated(2**-30))[1][1] ** 2 / unit * 2**30, 1, 1e-5)
    for spread, column in [(correlated(0), 1), (correlated(2**-36), 1), ([[0.0]], 0)]:
        with pytest.raises(matrices.SingularError, match=f"column {column} ") as info:
            matrices.cholesky(spread)
        assert info.value.column == column


@bridge("gaussian", "diagonal")
def test_式23_gaussian_attributes(data):
    width = data.draw(widths)
    centre, row = data.draw(table(floats, 2, width))
    variances = data.draw(table(positives.map(float), width))
    values = {d: width, point: row, mu: centre, density.variance: variances}
    first = purenb.normal_log_density(row[0], centre[0], variances[0])
    assert_close(first, evaluate(ln(stated("gaussian")), {**values, k: 0}))
    found = [Product(dict(enumerate(map(Normal, centre, variances)))).log_density(row)]
    assert_close(found, [evaluate(ln(proved(density.FACTORISED)), values)])


@bridge("pooling")
def test_pooling(data):
    width = data.draw(widths)
    first, second = data.draw(samples(numbers, width)), data.draw(samples(numbers, width))
    values = {N: len(first), M: len(second), d: width, x: first, covariance.y: second}
    centre = evaluate(proved(covariance.POOLED_MEAN), values)
    scatter = evaluate(proved(covariance.POOLED_SCATTER), values)
    count = len(first) + len(second)
    a, b = [(sympy.S(n), *rest) for n, *rest in map(joint_moments, (first, second))]
    assert_exact(pooled(a, b), [count, list(centre), scatter.tolist()])
    a, b = [(n, centres[0], scatters[0][0]) for n, centres, scatters in (a, b)]
    assert_exact(list(Moments(*a) + Moments(*b)), [count, centre[0], scatter[0, 0]])


def test_pooling_with_nothing_changes_nothing():
    huge, nothing = Moments(2, 1e200, 0.0), moments([])  # the square of the gap would overflow
    assert huge + nothing == nothing + huge == huge
    assert nothing + nothing == (0, 0, 0)


@pytest.mark.parametrize(
    "column", [[0.1] * 3, [0.1], [1.0, 4.0, 1.0], [1e9, 1e9 + 1, 1e9 + 2]], ids=str
)
def test_式19_where_rounding_could_invent_or_lose_a_variance(column):
    count, centre, scatter = moments(column)
    size, [mu_hat], [[expected]] = joint_moments([[value] for value in column])
    assert_exact([count, centre], [size, mu_hat])
    assert_close(scatter, expected, 1e-15 * bool(expected))


def test_式18_when_the_first_value_is_the_weighted_mean():
    """The code then makes a second pass, which needs the weights too."""
    column, weights = [2, 1, 5], [1, 3, 1]
    count, [centre], [[scatter]] = joint_moments(copies(list(zip(column)), weights))
    assert_exact(list(moments(column, weights)), [count, centre, scatter])
