"""Problems that give the distributions; boundaries; and the Bayes risk."""

import pickle
from fractions import Fraction as F
from math import exp, log, pi
from statistics import NormalDist

import pytest
from pytest import approx

import purenb as nb

from ..explain.examples import line
from .samples import close, sample

CELLS = {"normal": 0.9, "abnormal": 0.1}
LOSS = {"normal": {"normal": 0, "abnormal": 6}, "abnormal": {"normal": 1, "abnormal": 0}}
NORMALS = {"normal": NormalDist(-2, 1.5), "abnormal": NormalDist(2, 2)}
HALVES = {"a": 0.5, "b": 0.5}
TEST = {"sick": {"+": F(99, 100), "-": F(1, 100)}, "well": {"+": F(1, 20), "-": F(19, 20)}}


def one_column():
    return nb.BayesClassifier(CELLS, {"x": NORMALS})


def two_columns(first=((0.5, 0), (0, 2))):
    normals = {
        "a": nb.MultivariateNormal([3, 6], first),
        "b": nb.MultivariateNormal([3, -2], [[2, 0], [0, 2]]),
    }
    return nb.BayesClassifier(HALVES, {("x1", "x2"): normals})


def test_the_cell_example():
    working = nb.decide(CELLS, {"normal": 0.2, "abnormal": 0.4}, LOSS)
    assert (working.classes, working.decision) == (["abnormal", "normal"], "abnormal")
    assert [*working.posterior, *working.risk] == approx([2 / 11, 9 / 11, 12 / 11, 9 / 11])
    for text in "0.9 × 0.2 = 9/50", "P(x) = 1/25 + 9/50 = 11/50", "6 × 2/11 + 0 × 9/11    12/11":
        assert text in str(working)
    assert nb.decide(CELLS, {"normal": 2.0, "abnormal": 4.0}).decision == "normal"  # densities


def test_a_medical_test():
    model = nb.BayesClassifier({"sick": F(1, 100), "well": F(99, 100)}, {"test": TEST})
    assert model.predict_proba([["+"], [None]]) == close([[1 / 6, 5 / 6], [0.01, 0.99]])
    assert nb.bayes_risk(model) == F(1, 100)
    assert "1/100 × 99/100 = 99/10000" in str(model.explain({"test": "+"}))
    assert line(model.summary(), "test = -")[0] == "1/100 = 0.0100"
    loss = {"treat": {"sick": 0, "well": 1}, "wait": {"sick": 20, "well": 0}}
    cautious = nb.MinimumRisk(model, loss).fit([["+"]], ["sick"])
    assert cautious.predict([["+"], ["-"]]) == ["treat", "wait"]
    assert nb.bayes_risk(cautious) == F(99, 2000) + F(20, 10000)
    with pytest.raises(nb.RowError, match="row 1, column 'test': 'yes'"):
        model.predict([["+"], ["yes"]])


@pytest.mark.parametrize(
    ("loss", "thresholds", "risk"),
    [
        (None, [-15.662214395, 1.376500109], 0.04873501811),
        (LOSS, [-14.501520202, 0.215805916], 0.17453171568),
    ],
)
def test_one_gaussian_column(loss, thresholds, risk):
    model = nb.MinimumRisk(one_column(), loss) if loss else one_column()
    assert nb.boundary(model).thresholds == approx(thresholds, abs=1e-9)
    assert nb.bayes_risk(model) == approx(risk, abs=1e-11)
    shown = nb.pictures.decision(model, "x").svg
    assert f"{thresholds[1]:.4f}" in shown and f"{risk:.3g}" in shown
    assert shown.count('opacity="0.3"') == 3  # one area on each side, and the legend


def test_two_gaussian_columns():
    """x₂ = 3.514213205 − 1.125 x₁ + 0.1875 x₁², times 4."""
    found = nb.boundary(two_columns())
    assert found.quadratic == close([[-0.75, 0], [0, 0]])
    assert [*found.linear, found.constant] == approx([4.5, 4, -4 * 3.514213205])
    assert str(found).startswith("−0.75 x1² + 4.5 x1 + 4 x2 − 14.0569 = 0")
    assert two_columns().predict_joint_log_proba([[None, 6]])[0][0] == approx(-log(16 * pi) / 2)
    with pytest.raises(ValueError, match="cannot be computed exactly"):
        nb.bayes_risk(two_columns())
    shared = two_columns([[2, 0], [0, 2]])
    assert nb.bayes_risk(shared) == approx(NormalDist().cdf(-(8 / 2**0.5) / 2))
    assert "2σ" in nb.pictures.regions(shared, [[0, 0], [5, 7]], ["b", "a"]).svg


@pytest.mark.parametrize(
    "new", [nb.GaussianNB, nb.GaussianBayes, lambda: nb.GaussianBayes(shared_covariance=True)]
)
def test_the_boundary_of_a_fitted_model_is_its_log_odds(new):
    _, X, y = sample("full")
    X, y = [[*row, 7.0] for row in X], [c == "a" for c in y]
    loss = {"yes": {False: 3, True: 1}, "no": {False: 0, True: 7}}  # the savings are 3 and 6
    found = nb.boundary(nb.MinimumRisk(model := new().fit(X, y), loss))
    assert found.decisions == ["no", "yes"]
    for x, (first, second) in zip(X, model.predict_log_proba(X)):
        square = sum(a * w * b for a, row in zip(x, found.quadratic) for w, b in zip(row, x))
        value = square + sum(w * a for w, a in zip(found.linear, x)) + found.constant
        assert value == approx(first - second + log(3 / 6), abs=1e-7)


def test_thresholds_far_from_zero_and_with_equal_variances():
    model = nb.GaussianNB().fit([[1e9 + x] for x in (0.1, 0.3, 1.1, 1.3)], [0, 0, 1, 1])
    assert approx(1e9 + 0.7, abs=1e-5) in nb.boundary(model).thresholds
    model = nb.GaussianNB().fit([[0.1], [0.3], [1.1], [1.3]], [0, 0, 1, 1])
    assert nb.boundary(model).thresholds == approx([0.7])


@pytest.mark.parametrize("reject", [None, 0.25])
def test_three_classes_against_a_sum_over_a_fine_grid(reject):
    prior = {"a": 0.5, "b": 0.3, "c": 0.2}
    normals = {"a": NormalDist(0, 1), "b": NormalDist(2, 0.5), "c": NormalDist(4, 2)}
    loss = {d: {c: int(c != d) for c in prior} for d in prior}
    loss |= {"ask": dict.fromkeys(prior, reject)} if reject else {}
    grid = [step / 1000 for step in range(-12_000, 20_000)]
    joints = ({c: prior[c] * normals[c].pdf(x) for c in prior} for x in grid)
    total = sum(min(sum(row[c] * p[c] for c in p) for row in loss.values()) for p in joints)
    model = nb.MinimumRisk(nb.BayesClassifier(prior, {"x": normals}), loss)
    assert nb.bayes_risk(model) == approx(total / 1000, abs=1e-7)


def test_the_bayes_error_of_fitted_tables():
    X, y = [[1], [1], [0], [0], [0], [1]], [0, 0, 0, 1, 1, 1]
    for model in nb.CategoricalNB(alpha=0), nb.BernoulliNB(alpha=0), nb.MixedNB(alpha=0):
        assert nb.bayes_risk(model.fit(X, y)) == approx(1 / 3)
    with pytest.raises(ValueError, match="cannot be computed"):
        nb.bayes_risk(nb.MultinomialNB().fit(X, y))


def test_scipys_distributions():
    stats = pytest.importorskip("scipy.stats")
    normals = {"normal": stats.norm(-2, 1.5), "abnormal": stats.norm(2, 2)}
    assert nb.bayes_risk(nb.BayesClassifier(CELLS, {"x": normals})) == approx(0.04873501811)
    calls = {"a": stats.poisson(1), "b": stats.poisson(3)}
    waits = {"a": stats.expon(scale=1), "b": stats.uniform(0, 4)}
    model = nb.BayesClassifier(HALVES, {"calls": calls, "wait": waits})
    joints = [exp(-1) * exp(-2) / 2, 3 * exp(-3) / 4 / 2]
    assert model.predict_joint_log_proba([[1, 2]]) == close([map(log, joints)])
    assert model.predict([[9, 5]]) == ["a"] and "calls = 1" in str(model.explain([1, 2]))
    assert f"{log(4):.4f}" in nb.pictures.decision(model, "wait").svg
    assert "a: 0.368" in nb.pictures.distributions(model, "calls").svg
    assert "Most telling" in str(model.summary())


@pytest.mark.parametrize(
    ("prior", "likelihoods", "message"),
    [
        ({"a": 0.5, "b": 0.6}, {}, "prior must sum to 1, not 1.1"),
        ([0.5, 0.5], {}, "prior must be {class"),
        (HALVES, {"x": {"a": {0: 1}}}, r"likelihoods\['x'\] has no entry for class 'b'"),
        (HALVES, {"x": {c: {0: 1} for c in "abc"}}, "the class 'c', which the prior"),
        (HALVES, {"x": {"a": {0: 1}, "b": {0: 0.7}}}, r"\['x'\]\['b'\] must sum to 1"),
        (HALVES, {"x": {"a": {0: 1}, "b": 0.7}}, r"\['x'\]\['b'\] must be {value"),
        (HALVES, {"x": {"a": {0: 1}, "b": NormalDist()}}, "mixes kinds"),
        (HALVES, {"x": {"a": NormalDist(), "b": NormalDist(1, 0)}}, r"\['b'\].*positive definite"),
        (HALVES, {("x", "y"): dict.fromkeys("ab", NormalDist())}, "MultivariateNormal of 2"),
    ],
)
def test_a_fault_names_its_place(prior, likelihoods, message):
    with pytest.raises(ValueError, match=message):
        nb.BayesClassifier(prior, likelihoods)


def test_what_has_no_answer_says_why(tmp_path):
    always = {"go": {"normal": 0, "abnormal": 0}, "stop": {"normal": 1, "abnormal": 1}}
    for call, message in [
        (lambda: nb.MultivariateNormal([0, 0], [[1, 2], [2, 1]]), r"positive definite.*\[1\]\[1\]"),
        (lambda: nb.MultivariateNormal([0, 0], [[1, 0], [0.5, 1]]), "not symmetric"),
        (lambda: nb.decide(CELLS, {"normal": -1, "abnormal": 1}), r"likelihood\['normal'\]"),
        (lambda: nb.boundary(nb.MinimumRisk(one_column(), always)), "one decision everywhere"),
        (lambda: nb.boundary(nb.CategoricalNB().fit([[0], [1], [2]], [0, 1, 1])), "Gaussian or"),
        (lambda: nb.boundary(nb.GaussianNB().fit(*sample("full")[1:])), r"classes=\(a, b\)"),
        (lambda: nb.save(one_column(), tmp_path / "m.json"), "nothing to save"),
        (lambda: one_column().partial_fit([[0]], ["normal"]), "cannot learn"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


def test_a_shared_covariance():
    X, y = nb.datasets.load_breast_cancer(return_X_y=True)
    X, X_test, y, y_test = nb.train_test_split(X, y, random_state=38)
    model = nb.GaussianBayes(shared_covariance=True).fit(X, y)
    assert model.score(X_test, y_test) == 135 / 143
    assert not any(map(any, nb.boundary(model).quadratic))
    lone = nb.GaussianBayes(shared_covariance=True, ddof=1).fit([[0], [2], [4], [9]], [0, 0, 0, 1])
    assert lone.covariance_ == [[[4]], [[4]]]
    constant = nb.GaussianBayes(shared_covariance=True).fit(
        [[x, 3] for x in (0, 2, 4, 6)], [0, 0, 1, 1]
    )
    assert nb.bayes_risk(constant) == approx(NormalDist().cdf(-2))
    peer = pytest.importorskip("sklearn.discriminant_analysis").LinearDiscriminantAnalysis
    expected = peer(solver="lsqr").fit(X, y).predict_proba(X_test)
    assert model.predict_proba(X_test) == close(expected, 1e-6)


def test_the_printed_boundary_has_no_rounding_noise():
    sigma = [[2, 1], [1, 2]]
    normals = {"a": nb.MultivariateNormal([0, 0], sigma), "b": nb.MultivariateNormal([2, 1], sigma)}
    model = nb.BayesClassifier(HALVES, {("x1", "x2"): normals})
    assert str(nb.boundary(model, lang="zh")).startswith("−x1 + 1 = 0\n左边大于 0 时判为 a")
    X = [[0.1, 0.2], [0.4, 0.3], [0.2, 0.7], [1.1, 1.2], [1.4, 1.3], [1.2, 1.7]]
    assert "²" not in str(nb.boundary(nb.GaussianBayes().fit(X, [0, 0, 0, 1, 1, 1])))
    close_by = {"a": NormalDist(1000, 0.1), "b": NormalDist(1000.5, 0.1)}
    assert "1000.25" in nb.pictures.decision(nb.BayesClassifier(HALVES, {"x": close_by})).svg


def test_the_newer_distributions_of_scipy():
    pytest.importorskip("scipy", minversion="1.17")
    from scipy import stats

    a, b = NormalDist(0, 1).pdf(1), NormalDist(2, 2).pdf(1)
    for first, second, posterior in [
        (stats.Normal(mu=0, sigma=1), stats.Normal(mu=2, sigma=2), a / (a + b)),
        (stats.Normal(), stats.Normal() * 2 + 2, a / (a + b)),
        (stats.Uniform(a=0, b=2), stats.Uniform(a=0, b=6), 3 / 4),
        (stats.Binomial(n=2, p=0.5), stats.Binomial(n=2, p=0.25), 4 / 7),
    ]:
        model = nb.BayesClassifier(HALVES, {"x": {"a": first, "b": second}})
        assert model.predict_proba([[1]])[0][0] == approx(posterior)
        assert "<svg" in str(nb.pictures.distributions(model, "x"))


def test_it_pickles():
    model = nb.BayesClassifier(CELLS, {"x": NORMALS})
    assert model.predict_proba([[1]]) == pickle.loads(pickle.dumps(model)).predict_proba([[1]])


def test_given_distributions_cannot_be_calibrated():
    given = nb.BayesClassifier({"a": 0.5, "b": 0.5}, {"x": {"a": {0: 1}, "b": {0: 0.5, 1: 0.5}}})
    with pytest.raises(ValueError, match="cannot learn"):
        nb.Calibrated(given).fit([[0], [1]] * 10, ["a", "b"] * 10)


def test_a_constant_column_does_not_change_the_bayes_error():
    X, y = [["p", 5], ["p", 5], ["q", 5], ["q", 5], ["q", 5]], ["a", "a", "a", "b", "b"]
    model = nb.MixedNB(alpha=0, kinds={1: "gaussian"}).fit(X, y)
    assert nb.bayes_risk(model) == pytest.approx(1 / 5)  # only the row (q, a) is wrong
