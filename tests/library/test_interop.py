"""numpy, scipy, pandas and scikit-learn."""

import pytest

import purenb as nb

from .samples import close, sample

pytest.importorskip("sklearn")
pytest.importorskip("pandas")
import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context, ensemble, naive_bayes
from sklearn.base import clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import get_scorer
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

X, Y = nb.datasets.load_breast_cancer(return_X_y=True)
X, Y = [[min(3, int(x) % 4) for x in row[:4]] for row in X[::3]], Y[::3]
PAIRS = pytest.mark.parametrize(
    "name", ["GaussianNB", "MultinomialNB", "BernoulliNB", "CategoricalNB"]
)
SHUFFLED = {
    f"check_sample_weight_equivalence_on_{form}_data": "it shuffles the rows, so the folds change"
    for form in ("dense", "sparse")
}
EXPECTED_FAILURES = {
    "Calibrated": SHUFFLED,
    "AutoBayes": SHUFFLED,
    "GaussianBayes": {
        "check_estimators_nan_inf": "fit refuses NaN, but predict marginalises it out",
    },
    "MinimumRisk": {
        "check_classifiers_classes": "the loss names its classes; this check renames them"
    },
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "model",
    [
        nb.GaussianNB(),
        nb.MultinomialNB(),
        nb.BernoulliNB(),
        nb.CategoricalNB(),
        nb.MixedNB(),
        nb.GaussianBayes(reg_param=0.01),  # some checks have classes with singular covariances
        nb.TextNB(),
        nb.ComplementNB(),
        nb.AODE(),
        nb.TAN(),
        nb.Binned(nb.MixedNB()),
        nb.Calibrated(nb.GaussianNB()),
        nb.AutoBayes(),
        nb.MinimumRisk(nb.GaussianNB(), {i: {j: int(i != j) for j in range(4)} for i in range(4)}),
    ],
    ids=lambda model: type(model).__name__,
)
def test_check_estimator(model):
    results = check_estimator(model, on_fail=None)
    failed = {r["check_name"]: r["exception"] for r in results if r["status"] == "failed"}
    assert failed.keys() == EXPECTED_FAILURES.get(type(model).__name__, {}).keys(), failed


@PAIRS
@pytest.mark.parametrize("scoring", ["roc_auc", "f1", "neg_log_loss", None])
def test_cross_validation_from_lists(name, scoring):
    ours, theirs = (
        cross_val_score(getattr(library, name)(), X, Y, scoring=scoring, error_score="raise")
        for library in (nb, naive_bayes)
    )
    # Two different rows here have exactly equal posteriors, so rounding ranks that pair of 15 × 23.
    tie = (name, scoring) == ("CategoricalNB", "roc_auc")
    np.testing.assert_allclose(ours, theirs, atol=1e-9 + tie * 0.5 / (15 * 23))


@PAIRS
@pytest.mark.parametrize(
    "build",
    [
        lambda new: CalibratedClassifierCV(new()),
        lambda new: ensemble.VotingClassifier([("a", new()), ("b", new())], voting="soft"),
        lambda new: ensemble.StackingClassifier([("a", new())]),
    ],
)
def test_inside_other_estimators(name, build):
    ours, theirs = (
        build(getattr(lib, name)).fit(X, Y).predict_proba(X) for lib in (nb, naive_bayes)
    )
    np.testing.assert_allclose(ours, theirs, atol=1e-6)


def test_pipelines_and_grid_search():
    texts, labels = sample("text")[1:]
    texts = [text or "" for text in texts]

    def results(library):
        words = make_pipeline(TfidfVectorizer(), library.MultinomialNB())
        search = GridSearchCV(words, {"multinomialnb__alpha": [0.1, 3]}, scoring="neg_log_loss")
        scaled = make_pipeline(StandardScaler(), library.GaussianNB()).fit(X, Y)
        return [*search.fit(texts, labels).cv_results_["mean_test_score"], scaled.score(X, Y)]

    assert results(nb) == pytest.approx(results(naive_bayes))


@pytest.mark.parametrize("name", ["mixed", "text", "multinomial-mappings"])
def test_rows_that_are_not_arrays_cross_validate(name):
    model, rows, labels = sample(name)
    folds = [(list(range(30)), list(range(30, 45)))]
    expected = model.fit(rows[:30], labels[:30]).score(rows[30:], labels[30:])
    assert cross_val_score(model, rows, labels, cv=folds, scoring="accuracy") == [expected]


def test_minimum_risk_around_and_inside_scikit_learn():
    loss = {0: {0: 0, 1: 1}, 1: {0: 4, 1: 0}}
    theirs = nb.MinimumRisk(naive_bayes.GaussianNB(), loss).fit(X, Y)
    ours = clone(nb.MinimumRisk(nb.GaussianNB(var_smoothing=1), loss))
    ours.set_params(estimator__var_smoothing=1e-9).fit(X, Y)
    np.testing.assert_allclose(ours.risk(X), theirs.risk(X), atol=1e-9)
    assert ours.predict(X).tolist() == [int(p > 0.8) for _, p in theirs.predict_proba(X)]
    refer = ours.set_params(loss={**loss, "refer": {0: 0.6, 1: 0.6}})
    assert {0, "refer"} <= set(refer.predict(X))


def test_lists_in_lists_out():
    model = nb.GaussianNB().fit(X, Y)
    assert {type(model.predict(X)), type(model.theta_), type(model.classes_)} == {list}
    assert type(model.predict(np.array(X))) is np.ndarray
    for other in clone(model).fit(X, Y), nb.GaussianNB().fit(np.array(X), Y):
        assert {type(other.predict(X)), type(other.theta_), type(other.classes_)} == {np.ndarray}


@PAIRS
@pytest.mark.parametrize(
    "convert",
    [
        sparse.csr_matrix,
        sparse.coo_array,
        pd.DataFrame,
        lambda rows: np.array(rows, dtype="uint8"),
        lambda rows: [list(row) for row in np.array(rows, dtype="float32")],
        lambda rows: list(np.array(rows)),
    ],
)
def test_containers(name, convert):
    new = getattr(nb, name)
    posteriors = new().fit(convert(X), np.array(Y)).predict_proba(convert(X))
    assert posteriors.tolist() == close(new().fit(X, Y).predict_proba(X), 1e-12)


@pytest.mark.parametrize("new", [nb.MultinomialNB, nb.BernoulliNB])
def test_a_sparse_matrix_is_never_made_dense(new):
    wide = sparse.csr_array(([2, 1], [0, 10**12 - 1], [0, 1, 2]), shape=(2, 10**12))
    model = new(alpha=1e-12).fit(wide, [0, 1])
    assert (model.predict(wide).tolist(), model.n_features_in_) == ([0, 1], 10**12)


def test_frames_keep_their_names_types_and_gaps(tmp_path):
    model, rows, labels = sample("mixed")
    expected = close(model.fit(rows, labels).predict_proba(rows))
    for frame in pd.DataFrame(rows), pd.DataFrame(rows).convert_dtypes():
        before = frame.copy()
        model.fit(frame, pd.Series(labels))
        assert model.feature_names_in_.tolist() == list(rows[0])
        assert model.predict_proba(frame[frame.columns[::-1]]).tolist() == expected
        assert model.predict_proba([row for _, row in frame.iterrows()]).tolist() == expected
        assert frame.equals(before)
    nb.save(model, tmp_path / "model.json")
    assert nb.load(tmp_path / "model.json").predict_proba(rows).tolist() == expected
    with pytest.raises(ValueError, match="column 'size' is absent"):
        model.predict(frame.drop(columns="size"))
    assert model.fit(frame.astype({"rooms": "category"}), labels).kinds_["rooms"] == "categorical"


def test_split_keeps_the_container():
    frame = pd.DataFrame({"a": range(4)}, index=[9, 8, 7, 6])
    _, test, _, labels = nb.train_test_split(frame, np.arange(4), random_state=0)
    assert (test.index.tolist(), labels.tolist()) == ([7], [2])


@PAIRS
def test_numbers_as_column_names_match_by_name(name):
    frame = pd.DataFrame(X)
    turned, expected = frame[[2, 0, 3, 1]], getattr(nb, name)().fit(X, Y).predict_proba(X)
    for learned, asked in (frame, turned), (turned, frame):
        assert getattr(nb, name)().fit(learned, Y).predict_proba(asked).tolist() == close(expected)


def test_a_model_that_learned_from_arrays_is_scored_after_loading(tmp_path):
    nb.save(nb.GaussianNB().fit(np.array(X), Y), tmp_path / "model.json")
    ours, theirs = nb.load(tmp_path / "model.json"), naive_bayes.GaussianNB().fit(X, Y)
    scorer = get_scorer("roc_auc")
    assert scorer(ours, X, Y) == pytest.approx(scorer(theirs, X, Y))


@pytest.mark.filterwarnings("ignore")
def test_bagging_with_a_rare_class():
    y = [2, *Y[1:]]
    ours, theirs = (
        ensemble.BaggingClassifier(lib.MultinomialNB(), oob_score=True, random_state=0).fit(X, y)
        for lib in (nb, naive_bayes)
    )
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)


def test_metadata_routing():
    expected = naive_bayes.MultinomialNB().fit(X, Y, Y + np.ones(len(Y))).score(X, Y)
    with config_context(enable_metadata_routing=True):
        pipeline = make_pipeline(nb.MultinomialNB()).fit(X, Y, sample_weight=Y + np.ones(len(Y)))
        assert pipeline.score(X, Y) == pytest.approx(expected)
