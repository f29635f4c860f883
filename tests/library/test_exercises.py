"""Published exercises that give factors, other densities, or yes-or-no columns."""

from fractions import Fraction as F
from math import atan, exp, log, pi
from statistics import NormalDist

import pytest
from pytest import approx

import purenb as nb

from . import test_distributions

HALVES = {"a": 0.5, "b": 0.5}
REVIEW = {"pos": [0.09, 0.07, 0.29, 0.04, 0.08], "neg": [0.16, 0.06, 0.06, 0.15, 0.11]}


class Cauchy:
    def __init__(self, centre, width=1):
        self.centre, self.width = centre, width

    def pdf(self, x):
        return 1 / (pi * self.width * (1 + ((x - self.centre) / self.width) ** 2))


class Uniform:
    def __init__(self, low, high, area=1):
        self.low, self.high, self.area = low, high, area

    def pdf(self, x):
        return self.area * (self.low <= x <= self.high) / (self.high - self.low)


class Exponential(test_distributions.Exponential):
    def statistics(self, x):
        if x < 0:
            raise ValueError("a wait cannot be negative")
        return (x,)


def one_column(*densities, prior=None):
    by_class = dict(zip("abc", densities))
    return nb.BayesClassifier(prior or dict.fromkeys(by_class, 1 / len(by_class)), {"x": by_class})


def test_given_factors_are_multiplied():
    """Jurafsky and Martin, exercise 4.1."""
    words = ["I", "always", "like", "foreign", "films"]
    named = {
        "neg": dict(zip(words, REVIEW["neg"])),
        "pos": dict([*zip(words, REVIEW["pos"])][::-1]),
    }
    for factors in REVIEW, named:
        working = nb.decide({"pos": 0.5, "neg": 0.5}, factors)
        assert [2 * exp(x) for x in working.log_joint] == approx([9.504e-6, 5.8464e-6])
        assert "9.504e-6" in str(working) and "5.8464e-6" in str(working)
        assert working.decision == "neg" and "0.5 × 0.09 × 0.07" in " ".join(str(working).split())
    assert [factor.column for factor in working.factors] == words
    assert "1/12" in str(nb.decide(HALVES, {"a": [F(1, 3), F(1, 2)], "b": [1, 1]}))


@pytest.mark.parametrize("other", [[0.1], 0.1, {"u": 0.1, "v": 0.2}, []])
def test_each_class_needs_the_same_factors(other):
    with pytest.raises(ValueError, match="same factors"):
        nb.decide(HALVES, {"a": [0.1, 0.2], "b": other})


def test_cauchy_densities():
    """Duda, Hart and Stork, chapter 2."""
    model = one_column(Cauchy(3), Cauchy(5))
    found = nb.boundary(model)
    assert (found.thresholds, found.decisions) == (approx([4]), ["a", "b"])
    assert nb.bayes_risk(model) == approx(1 / 2 - atan(1) / pi, abs=1e-7)
    assert "Thresholds: 4.0000; Bayes error of this column 0.250" in nb.pictures.decision(model).svg


def test_cauchy_densities_with_a_loss():
    """2 / (1 + (x − 3)²) = 3 / (1 + (x − 5)²) is x² + 2x − 22 = 0."""
    model = nb.MinimumRisk(
        one_column(Cauchy(3), Cauchy(5)), {"a": {"a": 0, "b": 3}, "b": {"a": 2, "b": 0}}
    )
    low, high = -1 - 23**0.5, -1 + 23**0.5
    inside_a, inside_b = ((atan(high - m) - atan(low - m)) / pi for m in (3, 5))
    assert nb.boundary(model).thresholds == approx([low, high])
    assert nb.bayes_risk(model) == approx((2 * (1 - inside_a) + 3 * inside_b) / 2, abs=1e-7)


def test_densities_with_edges():
    model = one_column(Uniform(0, 2), Uniform(1, 5))
    assert nb.boundary(model).thresholds == approx([2])
    assert nb.bayes_risk(model) == approx(1 / 8, abs=1e-7)
    with pytest.raises(ValueError, match=r"class 'b' has area 1\.5"):
        nb.bayes_risk(one_column(Uniform(0, 2), Uniform(1, 5, area=1.5)))


def test_a_fitted_distribution_of_ones_own():
    """The rates are 1 and 1/4, so e⁻ˣ = e^(−x/4) / 4."""
    model = nb.MixedNB(kinds={0: Exponential()}).fit([[0.5], [1.5], [3], [5]], list("aabb"))
    t = 4 / 3 * log(4)
    assert nb.boundary(model).thresholds == approx([t])
    assert nb.bayes_risk(model) == approx((exp(-t) + 1 - exp(-t / 4)) / 2, abs=1e-7)


def test_scipys_densities():
    stats = pytest.importorskip("scipy.stats")
    model = one_column(stats.laplace(0), stats.laplace(2))
    assert nb.boundary(model).thresholds == approx([1])
    assert nb.bayes_risk(model) == approx(exp(-1) / 2, abs=1e-7)


@pytest.mark.parametrize(("yes", "no"), [(1, 0), (True, False), ("yes", "no")])
def test_yes_or_no_columns(yes, no):
    """Duda, Hart and Stork, chapter 2."""
    table = {"a": {yes: 0.8, no: 0.2}, "b": {yes: 0.5, no: 0.5}}
    found = nb.boundary(nb.BayesClassifier(HALVES, dict.fromkeys(["u", "v", "w"], table)))
    assert (found.linear, found.constant) == (approx([log(4)] * 3), approx(3 * log(0.4)))
    assert ("1 stands for yes and 0 for no" in str(found)) == (yes == "yes")


@pytest.mark.parametrize("new", [nb.BernoulliNB, nb.CategoricalNB, nb.MixedNB])
def test_the_boundary_of_a_pair_is_its_log_odds(new):
    X = [[n % 2, n // 2 % 2, n * n % 7 if new is nb.MixedNB else n // 5 % 2] for n in range(23)]
    model = new().fit(X, ["abc"[n % 7 % 3] for n in range(23)])
    found = nb.boundary(model, classes=("c", "a"))
    assert list(found.decisions) == ["c", "a"]
    for x, (a, _, c) in zip(X, model.predict_log_proba(X)):
        terms = [found.quadratic[j][j] * x[j] ** 2 + found.linear[j] * x[j] for j in range(3)]
        assert sum(terms) + found.constant == approx(c - a)


def test_one_pair_of_several_classes_in_one_column():
    normals = one_column(NormalDist(0), NormalDist(2), NormalDist(6))
    for model in normals, one_column(Cauchy(0), Cauchy(2), Cauchy(6)):
        assert nb.boundary(model, classes=("a", "c")).thresholds == approx([3])
    costs = {d: {c: int(c != d) for c in "abc"} for d in "abc"}
    with pytest.raises(ValueError, match="with a loss"):
        nb.boundary(nb.MinimumRisk(normals, costs), classes=("a", "c"))
    with pytest.raises(ValueError, match="probability of 0"):
        nb.boundary(nb.CategoricalNB(alpha=0).fit([[0], [1]], [0, 1]))
