"""Inputs on which well-known libraries go wrong."""

import random
from math import exp, inf, nan

import pytest
from pytest import approx

import purenb as nb

from .samples import close

DENSITIES = pytest.mark.parametrize(
    "new", [nb.GaussianNB, nb.GaussianBayes, lambda: nb.MixedNB(kinds={0: "gaussian"})]
)
DISCRETE = pytest.mark.parametrize("new", [nb.MultinomialNB, nb.BernoulliNB, nb.CategoricalNB])
NEAR_ZERO = 1 / (1 + exp(-12))  # x = 2, between means 1.5 and 4.5 with σ² = 1/4


def posterior(model, row):
    return model.predict_proba([row])[0]


def test_one_column_in_large_units_does_not_erase_another():
    X, y = [[0, 0.001], [1e6, 0.002], [0, 0.008], [1e6, 0.009]], [0, 0, 1, 1]
    for model in nb.GaussianNB(), nb.MixedNB():
        assert posterior(model.fit(X, y), [5e5, 0.009])[1] > 0.999
    assert posterior(nb.GaussianNB(smoothing_cap=None).fit(X, y), [5e5, 0.009])[1] < 0.51


def test_the_cap_uses_the_spacing_where_the_classes_are_constant():
    X = [[0, 0], [2e9, 0], [0, 2], [2e9, 2]]
    assert nb.GaussianNB().fit(X, [0, 0, 1, 1]).smoothing_ == approx([1e9, 0.1 * 2**2 / 12])


@DENSITIES
def test_a_row_of_weight_zero_is_no_row(new):
    model = new().fit([[1], [2], [4], [5], [1e7]], [0, 0, 1, 1, 1], [1, 1, 1, 1, 0])
    assert posterior(model, [2])[0] == approx(0.9999938558, abs=1e-10)


@DENSITIES
@pytest.mark.parametrize(("value", "n"), [(3, 3), (0.1, 4), (0.1, 7)])
def test_a_constant_column_gives_the_prior(new, value, n):
    model = new().fit([[value]] * n, [0] + [1] * (n - 1), [0.7] * n)
    assert model.predict_proba([[value], [99]]) == close([[1 / n, 1 - 1 / n]] * 2, 1e-15)


@DENSITIES
def test_far_along_a_column_that_cannot_tell_the_classes_apart(new):
    constant = new().fit([[1, 0], [2, 0], [4, 0], [5, 0]], [0, 0, 1, 1])
    X = [[a, b] for a in (1, 2, 4, 5) for b in (-3, -1, 1, 3)]
    shared = new().fit(X, [0] * 8 + [1] * 8)
    for model, far in (constant, 1e5), (constant, -1e99), (shared, 1e5):
        assert posterior(model, [2, far]) == approx([NEAR_ZERO, 1 - NEAR_ZERO], abs=1e-10)
    with pytest.raises(nb.RowError, match=r"row 1: .*rounding would decide"):
        shared.predict([[2, 0], [2, 1e9]])


@DENSITIES
def test_a_very_far_row_goes_to_the_nearer_class_or_is_an_error(new):
    model = new().fit([[1], [2], [4], [5]], [0, 0, 1, 1])
    assert model.predict_proba([[1e12], [-1e12]]) == [[0, 1], [1, 0]]
    for far, cause in (1e30, "rounding would decide"), (-1e300, "beyond the limit"):
        with pytest.raises(nb.RowError, match=cause):
            model.predict_proba([[far]])
    tiny = new().fit([[x * 1e-90] for x in (1, 2, 4, 5)], [0, 0, 1, 1])
    with pytest.raises(nb.RowError, match="far too large"):  # the exponent overflows
        tiny.predict_proba([[1e90]])


@DENSITIES
def test_a_large_offset_costs_no_accuracy(new):
    model = new().fit([[1e9 + x] for x in (1, 2, 4, 5)], [0, 0, 1, 1])
    assert posterior(model, [1e9 + 2])[0] == approx(NEAR_ZERO, abs=1e-10)


@DENSITIES
def test_a_declared_class_with_no_rows_has_no_density(new):
    model = new().set_params(priors=[0.25, 0.25, 0.5])
    model.partial_fit([[1], [2], [4], [5]], [0, 0, 1, 1], classes=[0, 1, 2])
    assert posterior(model, [2]) == approx([NEAR_ZERO, 1 - NEAR_ZERO, 0], abs=1e-10)
    assert posterior(model, [1e9]) == [0, 1, 0]


@DISCRETE
@pytest.mark.parametrize("alpha", [0, 1])
def test_a_declared_class_with_no_rows_follows_its_prior(new, alpha):
    def absent(**settings):
        model = new(alpha=alpha, **settings)
        model.partial_fit([[1, 0], [0, 1]], [0, 1], classes=[0, 1, 2])
        return posterior(model, [None, None])[2]

    assert absent() == 0
    assert absent(prior_alpha=1) == approx(1 / 5)
    assert absent(class_prior={2: 0.5, 0: 0.25, 1: 0.25}) == approx(1 / 2)


@DISCRETE
def test_a_late_class(new):
    model = new().partial_fit([[1, 0]], ["b"]).partial_fit([[0, 1]], ["a"])
    assert model.classes_ == ["a", "b"]
    closed = new().partial_fit([[1, 0]], ["b"], classes=["b", "c"])
    with pytest.raises(ValueError, match="row 1: the label 'a' is not among classes"):
        closed.partial_fit([[0, 1], [0, 1]], ["c", "a"])


@pytest.mark.parametrize("new", [nb.CategoricalNB, nb.MixedNB])
def test_an_unseen_category_carries_no_evidence_unless_declared(new):
    X, y = [[0, 0], [0, 0], [1, 1], [1, 0]], [0, 0, 1, 1]
    assert posterior(new().fit(X, y), [0, 2]) == approx([3 / 4, 1 / 4])
    declared = new(categories={0: [0, 1, 2]}).fit([[0], [0], [1]], [0, 0, 1])
    assert posterior(declared, [2]) == approx([8 / 13, 5 / 13])  # 2/3 · 1/5 against 1/3 · 1/4


def test_no_smoothing():
    X, y = [[2, 0], [1, 1]], [0, 1]
    assert posterior(nb.MultinomialNB(alpha=0).fit(X, y), [1, 0]) == approx([2 / 3, 1 / 3])
    model = nb.BernoulliNB(alpha=0).fit(X, y)
    assert model.predict_proba([[1, 1], [1, 0], [1, None]]) == [[0, 1], [1, 0], [0.5, 0.5]]


@DISCRETE
def test_an_impossible_row(new):
    model = new(alpha=0).fit([[1, 0], [0, 1]], [0, 1])
    assert model.predict_joint_log_proba([[1, 1]]) == [[-inf, -inf]]
    for method in model.predict, model.predict_proba, model.predict_log_proba:
        with pytest.raises(ValueError, match=r"row 1: .*smooth"):
            method([[1, 0], [1, 1]])
    assert posterior(model.set_params(force_alpha=False).fit([[1, 0], [0, 1]], [0, 1]), [1, 1]) == [
        0.5,
        0.5,
    ]


def test_an_alpha_for_each_column():
    model = nb.BernoulliNB(alpha=[1, 5]).fit([[1, 1], [0, 0]], [0, 1])
    table = [[exp(p) for p in row] for row in model.feature_log_prob_]
    assert table == close([[2 / 3, 6 / 11], [1 / 3, 5 / 11]], 1e-15)
    assert posterior(model, [1, 0]) == approx([10 / 16, 6 / 16])


@pytest.mark.parametrize("new", [nb.BernoulliNB, nb.CategoricalNB, nb.MixedNB])
@pytest.mark.parametrize("gap", [None, nan])
def test_missing_cells(new, gap):
    model = new().fit([[1, 1], [1, gap], [0, 0], [gap, 1]], [0, 0, 1, 1])
    assert posterior(model, [1, gap]) == approx([9 / 13, 4 / 13])


@DENSITIES
def test_a_missing_measurement_is_marginalised_out(new):
    model = new().fit([[a, a * b] for a in (1, 2, 4, 5) for b in (1, 3)], [0] * 4 + [1] * 4)
    assert posterior(model, [2, nan])[0] == approx(NEAR_ZERO, abs=1e-9)
    assert posterior(model, [None, None]) == [0.5, 0.5]


def test_a_column_with_no_value_in_one_class_carries_no_evidence():
    model = nb.GaussianNB().fit([[1, None], [2, None], [4, 0], [5, 1]], [0, 0, 1, 1])
    assert posterior(model, [2, 0.5])[0] == approx(NEAR_ZERO, abs=1e-10)


@pytest.mark.parametrize("unit", [1, 1e-3, 1e-40, 1e40])
def test_full_covariance_does_not_depend_on_units(unit):
    points = [[0, 0], [2, 1], [1, 3], [3, 3], [4, 4], [6, 5], [5, 8], [8, 6]]
    X, y = [[a * unit, b * unit] for a, b in points], [0] * 4 + [1] * 4
    model = nb.GaussianBayes().fit(X, y)
    assert posterior(model, [3.5 * unit] * 2)[0] == approx(0.708107621, abs=1e-9)
    with pytest.raises(ValueError, match=r"column 2 .*reg_param"):
        nb.GaussianBayes().fit([[a, b, a] for a, b in X], y)


def test_a_tie_goes_to_the_first_class_whatever_the_rounding():
    for a in range(1, 12):
        for b in range(1, 12):  # each class has one "x": a/(a+b) · 1/a equals b/(a+b) · 1/b
            X = [["x"]] + [["o"]] * (a - 1) + [["x"]] + [["o"]] * (b - 1)
            model = nb.CategoricalNB(alpha=0).fit(X, [0] * a + [1] * b)
            assert (model.predict([["x"]]), posterior(model, ["x"])) == ([0], [0.5, 0.5])


def test_a_tie_in_risk_goes_to_the_first_decision():
    for k in range(1, 30):
        model = nb.MinimumRisk(nb.CategoricalNB(), [[0, k], [1, 0]])
        assert model.fit([["x"]] * (k + 1), [0] * k + [1]).predict([["x"]]) == [0]


def test_a_product_too_small_for_a_float():
    model = nb.MultinomialNB().fit([[2, 0], [0, 2]], [0, 1])
    assert posterior(model, [5001, 5000]) == approx([3 / 4, 1 / 4])


@DENSITIES
def test_the_order_of_the_rows_does_not_decide_a_far_one(new):
    values = [100.13, 100.85, 100.76, 100.26, 100.5]
    X = [[a, b] for a in (1, 2) for b in values] + [[a, b] for a in (4, 5) for b in sorted(values)]
    y, online = [0] * 10 + [1] * 10, new()
    for row, label in zip(X, y):
        online.partial_fit([row], [label])
    for model in new().fit(X, y), online:
        assert posterior(model, [2, 1e3])[0] == approx(NEAR_ZERO, abs=1e-9)
        with pytest.raises(nb.RowError, match="rounding would decide"):
            posterior(model, [2, 1e8])


def test_a_small_difference_of_large_columns_is_singular():
    for seed in range(50):
        rng = random.Random(seed)
        spans = [(rng.randrange(10**6), rng.randrange(60)) for _ in range(20)]
        with pytest.raises(ValueError, match="singular"):
            nb.GaussianBayes().fit([[a, a + d, d] for a, d in spans], [0, 1] * 10)
