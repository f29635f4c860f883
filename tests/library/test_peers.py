"""Equal to scikit-learn wherever we keep its rule."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purenb as nb
from purenb.inputs.tokens import split_as_sklearn

from .samples import close

pytest.importorskip("sklearn")
import numpy as np
from sklearn import datasets, model_selection, naive_bayes
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis
from sklearn.feature_extraction.text import CountVectorizer

# Accents that are separate characters, İ (which lowers to one), emoji and unspaced scripts differ.
LETTERS = st.characters(max_codepoint=0x58F, exclude_categories=["M"], exclude_characters="İʹ")
COMMON = ["classes_", "class_count_", "n_features_in_"]
COUNTS = ["class_log_prior_", "feature_count_", "feature_log_prob_"]
ATTRIBUTES = {
    "GaussianNB": ["class_prior_", "theta_", "var_", "epsilon_"],
    "MultinomialNB": COUNTS,
    "BernoulliNB": COUNTS,
    "ComplementNB": [*COUNTS, "feature_all_"],
    "CategoricalNB": ["class_log_prior_", "n_categories_", "category_count_", "feature_log_prob_"],
}


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("GaussianNB", {}),
        ("GaussianNB", {"priors": [0.2, 0.3, 0.5], "var_smoothing": 1e-3}),
        ("MultinomialNB", {}),
        ("MultinomialNB", {"alpha": [0.1, 1, 2, 3], "fit_prior": False}),
        ("ComplementNB", {}),
        ("ComplementNB", {"alpha": [0.1, 1, 2, 3], "norm": True}),
        ("BernoulliNB", {}),
        ("BernoulliNB", {"alpha": 0.3, "binarize": 1.5, "class_prior": [0.2, 0.3, 0.5]}),
        ("CategoricalNB", {"alpha": 0.5, "min_categories": 4}),
        ("CategoricalNB", {"min_categories": [6, 6, 6, 6]}),
    ],
)
@given(seed=st.integers(0, 10**6), weighted=st.booleans())
def test_posteriors_and_attributes(name, settings, seed, weighted):
    rng = np.random.default_rng(seed)
    y = rng.permutation(np.arange(60) % 3)
    gaussian = name == "GaussianNB"
    X = rng.normal(y[:, None], [1, 2, 3, 0.5]) if gaussian else rng.integers(0, 4, (60, 4))
    weights = rng.uniform(0.1, 3, 60) if weighted else None
    if gaussian and weighted:  # scikit-learn's smoothing ignores the weights
        settings = {**settings, "var_smoothing": 0}
    theirs = getattr(naive_bayes, name)(**settings).fit(X, y, weights)
    ours = getattr(nb, name)(**settings)
    ours.fit(X.tolist(), y.tolist(), weights.tolist() if weighted else None)
    for method in "predict_proba", "predict_log_proba", "predict_joint_log_proba":
        assert getattr(ours, method)(X.tolist()) == close(getattr(theirs, method)(X))
    for attribute in COMMON + ATTRIBUTES[name]:
        np.testing.assert_allclose(getattr(ours, attribute), getattr(theirs, attribute), atol=1e-9)
    if gaussian:  # discrete models have exact ties, which scikit-learn leaves to rounding
        assert ours.score(X, y, weights) == pytest.approx(theirs.score(X, y, weights))


@pytest.mark.parametrize(
    ("data", "cap"), [("iris", 0.1), ("wine", 0.1), ("digits", None), ("breast_cancer", None)]
)
def test_gaussian_on_real_data(data, cap):
    X, y = getattr(datasets, f"load_{data}")(return_X_y=True)
    expected = naive_bayes.GaussianNB().fit(X, y).predict_proba(X)
    assert abs(nb.GaussianNB(smoothing_cap=cap).fit(X, y).predict_proba(X) - expected).max() < 1e-9


@pytest.mark.parametrize("reg_param", [0, 0.2])
def test_full_covariance(reg_param):
    X, y = datasets.load_iris(return_X_y=True)
    theirs = QuadraticDiscriminantAnalysis(reg_param=reg_param, store_covariance=True).fit(X, y)
    # Releases of scikit-learn differ on the divisor.
    ddof = int(theirs.covariance_[0][0, 0] > ((1 - reg_param) * X[:50, 0].var() + reg_param) + 1e-9)
    ours = nb.GaussianBayes(reg_param=reg_param, ddof=ddof).fit(X, y)
    np.testing.assert_allclose(ours.predict_proba(X), theirs.predict_proba(X), atol=1e-9)
    np.testing.assert_allclose(ours.covariance_, theirs.covariance_, atol=1e-12)
    np.testing.assert_allclose(ours.means_, theirs.means_)


@pytest.mark.parametrize("name", ["load_iris", "load_breast_cancer"])
def test_bundled_data(name):
    ours, theirs = getattr(nb.datasets, name)(), getattr(datasets, name)()
    for key in "data", "target", "feature_names", "target_names":
        assert ours[key] == np.asarray(theirs[key]).tolist()


@given(st.integers(10, 300), st.sampled_from([0.1, 0.25, 0.3, 7]), st.integers(0, 2**32 - 1))
def test_split(n, test_size, seed):
    X, y = [[i] for i in range(n)], list(range(n))
    options = {"test_size": test_size, "random_state": seed}
    assert nb.train_test_split(X, y, **options) == model_selection.train_test_split(X, y, **options)


@given(st.text(st.characters(max_codepoint=127)) | st.text(LETTERS))
def test_tokens(text):
    everything = "".join(f"a{chr(c)}b " for c in range(128))
    for each in text, everything + text:
        assert split_as_sklearn(each) == CountVectorizer().build_analyzer()(each)


@pytest.mark.parametrize("event_model", ["multinomial", "bernoulli", "complement"])
@pytest.mark.parametrize("ngrams", [1, 3])
def test_text(event_model, ngrams):
    lines = [datasets.load_iris().DESCR.splitlines(), datasets.load_wine().DESCR.splitlines()]
    X, y = lines[0] + lines[1], [0] * len(lines[0]) + [1] * len(lines[1])
    words = CountVectorizer(ngram_range=(1, ngrams)).fit(X[::2])
    theirs = getattr(naive_bayes, event_model.title() + "NB")().fit(words.transform(X[::2]), y[::2])
    ours = nb.TextNB(event_model=event_model, tokenizer="sklearn", ngrams=ngrams).fit(
        X[::2], y[::2]
    )
    assert ours.predict_proba(X) == close(theirs.predict_proba(words.transform(X)))
    assert ours.vocabulary_ == words.vocabulary_
    assert ours.feature_log_prob_ == close(theirs.feature_log_prob_)
