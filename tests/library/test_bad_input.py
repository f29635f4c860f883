"""Each error names its cause and place, and leaves the model as it was."""

from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import pytest

import purenb as nb
from purenb.classifiers import predictor
from purenb.inputs import rows

from .samples import every_model, sample

X, Y = [[1, 2], [2, 1], [1, 1], [5, 6], [7, 5], [6, 8]], [0, 0, 0, 1, 1, 1]
NUMERIC = [nb.GaussianNB, nb.GaussianBayes, nb.MultinomialNB, nb.BernoulliNB, nb.MixedNB]


@pytest.fixture(autouse=True)
def small_chunks(monkeypatch):
    """So that the fault comes after some rows have been counted."""
    monkeypatch.setattr(rows, "CHUNK_ROWS", 2)
    monkeypatch.setattr(predictor, "SCORED_AT_ONCE", 2)


def refused(model, queries, message, *args, **kwargs):
    before = model.predict_joint_log_proba(queries), model.class_count_
    for learn in model.fit, model.partial_fit:
        with pytest.raises(ValueError, match=message):
            learn(*args, **kwargs)
        model._estimates = None
        assert (model.predict_joint_log_proba(queries), model.class_count_) == before


@every_model
def test_bad_labels_weights_and_lengths(name):
    model, X, y = sample(name)
    model.fit(X, y)
    ones = [1] * 44
    for message, labels, weights in [
        ("X has more rows than the 44 of y", y[:-1], None),
        ("y is longer than the 45 rows", [*y, "a"], None),
        ("the 44 of sample_weight", y, ones),
        ("sample_weight is longer", y, [*ones, 1, 1]),
        ("row 44: the sample_weight must be 0 or more", y, [*ones, -1]),
        ("row 44: the sample_weight must be", y, [*ones, nan]),
        ("row 44: the sample_weight inf", y, [*ones, inf]),
        ("row 44: the sample_weight '1' is not a number", y, [*ones, "1"]),
        ("row 44: the label is missing", [*y[:-1], None], None),
        ("row 44: the label is missing", [*y[:-1], nan], None),
        ("row 44: the label 0.5 looks continuous", [*y[:-1], 0.5], None),
        ("row 44: .* not hashable", [*y[:-1], ["a"]], None),
        ("cannot be sorted", [*y[:-1], 1], None),
        ("y should be", None, None),
    ]:
        refused(model, X, message, X, labels, sample_weight=weights)
    refused(model, X, "X has no rows", [], [])
    refused(model, X, "X must be a list of rows", "text", y)
    with pytest.raises(ValueError, match="every sample_weight is zero"):
        model.fit(X, y, [0] * 45)


@pytest.mark.parametrize("new", NUMERIC)
@pytest.mark.parametrize(
    ("row", "message"),
    [
        ([1, "2"], "row 5, column 1: '2' is"),
        ([None, ""], "row 5, column 1: '' is"),
        ([1, [2]], r"row 5, column 1: \[2\] is not"),
        ([1j, 2], "row 5, column 0: 1j is"),
        ([inf, -inf], "row 5, column 0: inf is not a finite number"),
        ([10**5000, 1], "row 5, column 0: .* not a finite number"),
        ([1], "row 5: X has 1 features"),
        ([1, 2, 3], "row 5: X has 3 features"),
        (7, "row 5: 7 is not a sequence"),
        ("12", "row 5: '12' is not a sequence"),
        ({0: 1, "b": 2}, "row 5: .*no column 'b'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_cells(new, row, message):
    model = new().fit(X, Y)
    refused(model, X, message, [*X[:5], row], Y)
    with pytest.raises(ValueError, match=message):
        model.predict([*X[:5], row])


@pytest.mark.parametrize("new", [nb.GaussianNB, nb.GaussianBayes, nb.MultinomialNB, nb.MixedNB])
def test_numbers_whose_squares_would_overflow(new):
    refused(new().fit(X, Y), X, "row 5, column 0: .*limit", [*X[:5], [1e200, -1e200]], Y)
    for huge, weight in (1e101, 1e-300), (10**300, 10**10):
        rows_with_huge = [*X[:5], [huge, 1]]
        weights = [1] * 5 + [weight]
        refused(
            new().fit(X, Y), X, "row 5, column 0: .*limit", rows_with_huge, Y, sample_weight=weights
        )


def test_other_kinds_of_number_are_numbers():
    other = [[Decimal(a), Fraction(b)] for a, b in X]
    for new in NUMERIC:
        assert new().fit(other, Y).predict_proba(other) == new().fit(X, Y).predict_proba(X)


def test_cells_that_one_model_cannot_take():
    for model, row, message in [
        (nb.MultinomialNB(), [0, -1], "row 5, column 1: Negative"),
        (nb.CategoricalNB(), [0, []], "row 5, column 1: .* not hashable"),
        (nb.GaussianBayes(), [0, nan], "row 5, column 1: .*missing"),
    ]:
        refused(model.fit(X, Y), X, message, [*X[:5], row], Y)
    with pytest.raises(ValueError, match=r"row 0, column 1: .*0 or 1"):
        nb.BernoulliNB(binarize=None).fit(X, Y)
    refused(nb.TextNB().fit(["ab"], [0]), ["ab"], "row 2: 3 is not a string", ["a", "b", 3], Y[:3])


def test_absent_and_unknown_keys():
    model = nb.GaussianNB().fit(X, Y, feature_names=["a", "b"])
    with pytest.raises(ValueError, match="row 0: column 'b' is absent"):
        model.predict([{"a": 1}])
    with pytest.raises(ValueError, match="row 0: the model has no column 'c'"):
        model.predict([{"a": 1, "b": 1, "c": 1}])
    with pytest.raises(ValueError, match="two columns are named 'a'"):
        model.fit(X, Y, feature_names=["a", "a"])
    with pytest.raises(ValueError, match="must be a mapping"):
        nb.MultinomialNB().fit([{"a": 1}], [0]).predict([[1]])


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (nb.MultinomialNB(class_prior=[-1, 2]), r"class_prior\[0\] must be"),
        (nb.BernoulliNB(class_prior=[3, 1]), "class_prior must sum to 1"),
        (nb.GaussianNB(priors=[1]), "priors must be one number for each"),
        (nb.GaussianBayes(priors={0: 0.5, 2: 0.5}), "priors must be one number for each"),
        (nb.MixedNB(priors=[nan, 1]), r"priors\[0\]"),
        (nb.CategoricalNB(alpha=-1), "alpha must be"),
        (nb.MultinomialNB(alpha="1"), "alpha must be"),
        (nb.MultinomialNB(alpha=[1, 1, 1]), "alpha must be .* the 2 columns"),
        (nb.BernoulliNB(prior_alpha=inf), "prior_alpha must be"),
        (nb.BernoulliNB(fit_prior="no"), "fit_prior must be"),
        (nb.GaussianNB(var_smoothing=-1), "var_smoothing must be"),
        (nb.GaussianNB(ddof=3), "class 0 has 3 row.* too few"),
        (nb.GaussianBayes(ddof=3), "class 0 has 3 row.* too few"),
        (nb.GaussianBayes(reg_param=2), "reg_param must be"),
        (nb.CategoricalNB(min_categories=10**9), "min_categories must be"),
        (nb.CategoricalNB(categories={"x": [1]}), "categories names column 'x'"),
        (nb.MixedNB(kinds={0: "normal"}), r"kinds\[0\] must be"),
        (nb.MixedNB(kinds={2: "text"}), "kinds names column 2"),
        (nb.TextNB(event_model="poisson"), "event_model must be"),
        (nb.MinimumRisk(nb.GaussianNB(), [[0, 1], [1]]), r"loss\[1\] has 1 entries"),
        (nb.MinimumRisk(nb.GaussianNB(), [[0, nan], [1, 0]]), r"loss\[0\]\[1\] must be"),
        (nb.MinimumRisk(nb.GaussianNB(), {"go": {0: 1}}), r"loss\['go'\] has no entry for class 1"),
        (nb.MinimumRisk(nb.GaussianNB(), {}), "loss has no decisions"),
    ],
    ids=repr,
)
def test_bad_parameters(model, message):
    with pytest.raises(ValueError, match=message):
        model.fit(X, Y)
    with pytest.raises(nb.NotFittedError, match="not fitted"):
        model.predict(X)
    assert not hasattr(model, "classes_")


def test_a_bare_loss_matrix_needs_numbered_classes():
    with pytest.raises(ValueError, match="bare loss matrix"):
        nb.MinimumRisk(nb.GaussianNB(), [[0, 1], [5, 0]]).fit(X, list("bbbaaa"))


def test_variances_that_cannot_be_used():
    with pytest.raises(ValueError, match=r"column 0: it is constant in class 0.*var_smoothing"):
        nb.GaussianNB(var_smoothing=0, smoothing_cap=None).fit([[1], [1], [2], [2]], [0, 0, 1, 1])
    with pytest.raises(ValueError, match="column 0: it varies by too little"):
        nb.GaussianNB().fit([[k * 1e-200] for k in range(4)], [0, 0, 1, 1])


def test_models_that_cannot_merge_or_go_on():
    model = nb.BernoulliNB().fit(X, Y)
    for other, message in [
        (nb.GaussianNB().fit(X, Y), "cannot merge"),
        (nb.BernoulliNB(), "not fitted"),
        (nb.BernoulliNB(alpha=2).fit(X, Y), "alpha"),
        (nb.BernoulliNB().fit([[1]], [0]), "column 1 is absent"),
        (nb.BernoulliNB().fit([{0: 1}], [0]), "mappings"),
        (nb.BernoulliNB().fit([[1, 1]], ["a"]), "cannot be sorted"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.merge(other)
    with pytest.raises(ValueError, match="classes leaves out 1"):
        model.partial_fit(X[:1], Y[:1], classes=[0, 2])
    with pytest.raises(ValueError, match=r"binarize .* has changed"):
        model.set_params(binarize=3).partial_fit(X, Y)


@pytest.mark.parametrize(
    ("formula", "args", "message"),
    [
        (nb.conditional_risk, ([0.5, 0.5], [[0, 1], [1]]), r"loss\[1\] has 1 entries, not 2"),
        (nb.conditional_risk, ([nan, 0.5], [[0, 1]]), r"posterior\[0\]"),
        (nb.minimum_risk_decision, ([0.5, 0.6], [[0, 1]]), "posterior must sum to 1"),
        (nb.posterior, ([0.5, 0.5], [1]), "likelihood has 1 entries"),
        (nb.posterior, ([0.5, 0.5], [0, 0]), "0 for every class"),
        (nb.prior, ([1, -1],), r"class_counts\[1\]"),
        (nb.smoothed, (3, 2, 1, 2), "count is more than total"),
        (nb.mean, ([],), "values is empty"),
        (nb.mean, ([1, 2], [1]), "weights has 1 entries"),
        (nb.variance, ([1], None, 1), "too few"),
        (nb.covariance, ([[1, 2], [3]],), r"rows\[1\] has 1 entries"),
        (nb.normal_log_density, (0, 0, 0), "variance must be above 0"),
        (nb.multivariate_log_density, ([0, 0], [0], [[1]]), "mu has 1 entries"),
        (nb.multivariate_log_density, ([0, 0], [0, 0], [[1, 1], [0, 1]]), "not symmetric"),
        (nb.train_test_split, (X, Y[:5]), "X has 6 rows, but y has 5"),
        (nb.train_test_split, (X, Y, 1.0), "test_size must be"),
        (nb.train_test_split, (X, Y, 0.5, -1), "random_state must be"),
    ],
)
def test_bad_arguments_to_a_function(formula, args, message):
    with pytest.raises(ValueError, match=message):
        formula(*args)


def test_a_score_that_could_only_be_zero():
    with pytest.raises(ValueError, match="row 0: the label '0' is unlike the class 0"):
        nb.GaussianNB().fit(X, Y).score(X, list(map(str, Y)))
    with pytest.raises(ValueError, match="no decision is a class"):
        nb.MinimumRisk(nb.GaussianNB(), {"go": {0: 0, 1: 1}}).fit(X, Y).score(X, Y)
