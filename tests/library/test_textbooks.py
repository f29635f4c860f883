"""Answers printed in books, or worked out from them in exact arithmetic."""

from collections import Counter
from fractions import Fraction as F
from math import exp

import pytest
from pytest import approx

import purenb as nb
from purenb import datasets


def joints(model, row):
    return [exp(score) for score in model.predict_joint_log_proba([row])[0]]


def test_breast_cancer():
    X, y = datasets.load_breast_cancer(return_X_y=True)
    X_train, X_test, y_train, y_test = nb.train_test_split(X, y, random_state=38)
    assert (len(X_train), len(X_test), len(X_test[0])) == (426, 143, 30)
    models = [nb.GaussianNB(), nb.GaussianNB(var_smoothing=0), nb.GaussianBayes()]
    scores = [model.fit(X_train, y_train).score(X_test, y_test) for model in models]
    assert scores == [135 / 143, 134 / 143, 137 / 143]


def test_iris():
    iris = datasets.load_iris()
    X_train, X_test, y_train, y_test = nb.train_test_split(
        iris.data, iris["target"], random_state=20, test_size=0.3
    )
    model = nb.GaussianNB().fit(X_train, y_train)
    assert (X_test[0], model.predict(X_test[:1])) == ([4.6, 3.2, 1.4, 0.2], [0])
    assert model.predict_log_proba(X_test[:1])[0] == approx(
        [0, -42.51931503, -69.51770936], abs=1e-8
    )
    assert model.score(X_test, y_test) == 41 / 45


@pytest.mark.parametrize(
    ("settings", "good", "bad"),
    [
        ({"alpha": 0, "ddof": 1}, 0.05237871893, 6.85842403e-5),
        ({"alpha": 0, "ddof": 0}, 0.04455231028, 4.365876684e-5),
        ({"alpha": 1, "prior_alpha": 1, "ddof": 1}, 0.02563102453, 7.722360621e-5),
    ],
)
def test_zhou_watermelon(settings, good, bad):
    X, y = datasets.load_watermelon(return_X_y=True)
    model = nb.MixedNB(var_smoothing=0, **settings).fit(X, y)
    assert model.classes_ == ["否", "是"]
    assert joints(model, X[0]) == approx([bad, good], rel=1e-9)


@pytest.mark.parametrize(("alpha", "expected"), [(0, [1 / 15, 1 / 45]), (1, [28 / 459, 5 / 153])])
def test_li_hang(alpha, expected):
    X = list(zip([1] * 5 + [2] * 5 + [3] * 5, "SMMSSSMMLLLMMLL"))
    y = [-1, -1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, -1]
    model = nb.CategoricalNB(alpha=alpha, prior_alpha=alpha).fit(X, y)
    assert joints(model, (2, "S")) == approx(expected, rel=1e-12)


@pytest.mark.parametrize(
    ("event_model", "counter", "expected"),
    [
        ("multinomial", nb.MultinomialNB, [8 / 59049, 81 / 268912]),
        ("bernoulli", nb.BernoulliNB, [16 / 729, 81 / 15625]),
    ],
)
def test_manning(event_model, counter, expected):
    X = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    y, query = ["yes", "yes", "yes", "no"], "Chinese Chinese Chinese Tokyo Japan"
    assert joints(nb.TextNB(event_model=event_model).fit(X, y), query) == approx(
        expected, rel=1e-12
    )
    model = counter().fit([Counter(text.split()) for text in X], y)
    assert joints(model, Counter(query.split())) == approx(expected, rel=1e-12)


def test_the_cell_example():
    posterior, loss = nb.posterior([F(9, 10), F(1, 10)], [F(1, 5), F(2, 5)]), [[0, 6], [1, 0]]
    assert posterior == [F(9, 11), F(2, 11)]
    assert nb.conditional_risk(posterior, loss) == [F(12, 11), F(9, 11)]
    assert nb.minimum_risk_decision(posterior, nb.zero_one_loss(2)) == 0
    assert nb.minimum_risk_decision(posterior, loss) == 1

    cells = nb.CategoricalNB(alpha=0, class_prior=[0.9, 0.1])
    model = nb.MinimumRisk(cells, loss).fit([["x"], ["o"]] * 2, [0, 0, 1, 1], [1, 4, 2, 3])
    assert model.risk([["x"]]) == [approx([12 / 11, 9 / 11])]
    assert (model.estimator_.predict([["x"]]), model.predict([["x"]])) == ([0], [1])


def test_three_way_loss():
    risks = nb.conditional_risk([F(1, 2), F(3, 10), F(1, 5)], [[0, 1, 10], [1, 0, 10], [1, 1, 0]])
    assert risks == [F(23, 10), F(5, 2), F(4, 5)]


def test_estimates_stay_exact():
    rows = [[F(0), F(1)], [F(1), F(1)], [F(1), F(3)]]
    assert nb.prior([F(8), F(9)], alpha=1) == [F(9, 19), F(10, 19)]
    assert nb.smoothed(F(3), 8, 1, 3) == F(4, 11)
    assert nb.mean_vector(rows) == [F(2, 3), F(5, 3)]
    assert nb.covariance(rows) == [[F(2, 9), F(2, 9)], [F(2, 9), F(8, 9)]]
    assert nb.covariance(rows, ddof=1) == [[F(1, 3), F(1, 3)], [F(1, 3), F(4, 3)]]


def test_zhou_densities():
    density = [row[6] for row in datasets.load_watermelon().data[:8]]
    mu, variance = nb.mean(density), nb.variance(density, ddof=1)
    assert exp(nb.normal_log_density(0.697, mu, variance)) == approx(1.959, abs=5e-4)
