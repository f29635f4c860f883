"""Rows and models out of the ordinary."""

import random
from contextlib import suppress

import pytest

import purenb as nb
from purenb.terminal import width

from ..library.samples import every_model, sample
from .examples import MELONS, china_model, line, melon_model

NAN = float("nan")


def reasons(working):
    return {
        each.column if each.kind != "word" else each.value: each.reason for each in working.skipped
    }


def test_skipped_cells_have_their_reasons():
    X = [["a", 1.0, 7.0, None, 1.0], ["b", 2.0, 7.0, None, 2.0]]
    X += [["a", 4.0, 7.0, 1.0, 3.0], ["b", 5.0, 7.0, 2.0, 5.0]]
    model = nb.MixedNB(kinds=dict.fromkeys([2, 3], "gaussian")).fit(X, [0, 0, 1, 1])
    assert reasons(model.explain(["z", NAN, 8.0, 1.0, 2.0])) == {
        0: "never seen in training",
        1: "missing",
        2: "constant in training",
    }
    full = nb.GaussianBayes().fit([row[1:3] for row in X], [0, 0, 1, 1]).explain([None, 1])
    assert reasons(full) == {0: "missing", 1: "constant in training"}
    assert full.posterior == [0.5, 0.5]


@pytest.mark.parametrize("kind", [nb.MultinomialNB, nb.BernoulliNB])
def test_skipped_words(kind):
    model = kind().fit([{"a": 1, "b": 2}, {"c": 1}], [0, 1])
    working = model.explain({"a": None, "b": 1, "c": 0, "new": 3})
    assert reasons(working) == {"a": "missing", "new": "never seen in training"}


@pytest.mark.parametrize("event_model", ["multinomial", "bernoulli"])
def test_a_missing_text_leaves_the_prior(event_model):
    working = china_model(event_model=event_model).explain(None)
    assert not working.factors and "Missing: the row" in str(working)
    assert line(working, "P(c|x)") == ["0.250", "0.750"]


def test_a_text_column_names_its_words():
    model = nb.MixedNB(kinds={"note": "text"}).fit([{"note": "win cash"}, {"note": "hi"}], [1, 0])
    working = model.explain({"note": "win win zzz"})
    assert line(working, "note: win (2 times)")[1] == "(1+1)/(2+3) = 2/5 = 0.400"
    assert "Never seen in training: note: zzz" in str(working)
    assert "No words: note" in str(model.explain({"note": "!"}))


@pytest.mark.parametrize(
    ("settings", "cells"),
    [
        ({}, ["2.5/4 = 0.625", "1.5/4 = 0.375"]),
        ({"prior_alpha": 0.5}, ["(2.5+0.5)/(4+1) = 3/5 = 0.600", "(1.5+0.5)/(4+1) = 2/5 = 0.400"]),
        ({"fit_prior": False}, ["1/2 = 0.500", "1/2 = 0.500"]),
        ({"class_prior": [0.3, 0.7]}, ["0.300", "0.700"]),
    ],
)
def test_priors_with_weights(settings, cells):
    model = nb.CategoricalNB(**settings).fit([["a"], ["b"]], [0, 1], [2.5, 1.5])
    assert line(model.explain(["a"]), "P(c)")[:2] == cells


def test_each_column_has_its_own_alpha():
    working = nb.BernoulliNB(alpha=[1, 5]).fit([[1, 1], [0, 0]], [0, 1]).explain([1, 1])
    assert line(working, "x[1]")[0] == "(1+5)/(1+10) = 6/11 = 0.545"


@every_model
def test_a_declared_class_with_no_rows(name):
    model, X, y = sample(name)
    working = model.partial_fit(X, y, classes=[*"abcd"]).explain(X[0])
    assert working.posterior[3] == 0 and 3 not in working.rivals()
    assert "Class d is ruled out by P(c)" in str(working)
    assert "d" not in {c for each in model.summary().telling for c in (each.favours, each.against)}


@pytest.mark.parametrize("kind", [nb.GaussianNB, nb.GaussianBayes])
def test_a_prior_cannot_save_a_class_with_no_density(kind):
    model = kind(priors=[0.5, 0.5]).partial_fit([[1], [2]], [0, 0], classes=[0, 1])
    assert line(model.explain([1]), "P(c)") == ["0.500", "0.500, but no rows: 0"]
    assert line(model.summary(), "x[0]") == ["1.500, 0.500", "no rows"]


def test_no_counts_and_no_smoothing():
    model = nb.CategoricalNB(alpha=0).fit([["a"], ["b"], [None]], [0, 0, 1])
    assert line(model.explain(["a"]), "x[0] = a")[1] == "0/0, taken as 0.500"


def test_a_row_that_every_class_rules_out():
    model = nb.CategoricalNB(alpha=0).fit([[0, 0], [1, 1]], ["a", "b"])
    for each in model, nb.MinimumRisk(model, {"go": {"a": 1, "b": 2}}):
        working = each.explain([0, 1])
        assert (working.posterior, working.risk, working.decision) == (None, None, None)
        assert line(working, "x[1] = 1")[:2] == ["0/1 = 0", "1/1 = 1.000"]
        for words in "a is ruled out by x[1] = 1", "b is ruled out by x[0] = 0", "alpha > 0":
            assert words in str(working)


def test_a_tie_is_called_one():
    working = nb.CategoricalNB().fit([[0], [0]], ["a", "b"]).explain([0])
    assert "A tie goes to the first of a, b." in str(working)


def test_a_product_too_small_for_a_float():
    model = nb.MultinomialNB(alpha=0).fit([[1, 9], [1, 99]], [0, 1])
    assert line(model.explain([1000, 0]), "P(c, x)") == ["5.00e-1001", "5.00e-2001"]
    assert line(model.explain([1000, 0]), "P(c|x)") == ["1.000", "1.00e-1000"]


@pytest.mark.parametrize("kind", [nb.GaussianNB, nb.GaussianBayes])
@pytest.mark.parametrize("far", [1e9, 1e60, -1e99])
def test_a_row_far_from_the_data(kind, far):
    model = kind().fit([[1, 1], [2, 3], [3, 2], [4, 4], [8, 6], [6, 9]], [0, 0, 0, 1, 1, 1])
    working = model.explain([far, far])
    assert [working.posterior] == model.predict_proba([[far, far]])
    assert "nan" not in str(working) and "ruled out" not in str(working)


def test_a_wide_row_with_many_classes_stays_short():
    rng = random.Random(0)
    X = [[rng.gauss(100 * (i % 20) * (j == 777), 1) for j in range(1000)] for i in range(200)]
    model = nb.GaussianNB().fit(X, [i % 20 for i in range(200)])
    working = model.explain(X[7])
    assert working.strongest(2, working.rivals())[0].column == 777
    assert "981 other factors" in str(working) and "c = 7" in str(working)
    for shown in working, model.summary():
        rows = str(shown).splitlines()
        assert len(rows) < 100 and max(map(width, rows)) <= 100
    assert str(working.in_full()).count("x[999] = ") > 1  # in each fold of the table


class Unlistable(set):
    def __iter__(self):
        raise AssertionError("a pass over the vocabulary")


def test_absent_words_are_one_line_without_a_pass_over_the_vocabulary():
    words = [f"w{i}" for i in range(1001)]
    model = nb.TextNB(event_model="bernoulli").fit([" ".join(words), "w0"], ["all", "one"])
    for density in model.estimates_.densities:
        density.vocabulary = Unlistable(density.vocabulary)
    cells = line(model.explain("w0"), "1,000 absent words")
    assert cells[:2] == ["7.56e-478", "8.10e-177"]  # (1/3)¹⁰⁰⁰ and (2/3)¹⁰⁰⁰


def test_an_absence_that_rules_a_class_out_is_named():
    X = [["key", *(f"w{i}" for i in range(30))], ["key"], ["other"]]
    model = nb.TextNB(event_model="bernoulli", alpha=0).fit(list(map(" ".join, X)), [0, 0, 1])
    assert "Class 0 is ruled out by other, key absent." in str(model.explain("other"))


def test_bad_rows_fail_as_they_do_in_predict():
    with pytest.raises(nb.RowError, match="column '密度': 'heavy' is not a number"):
        melon_model().explain([*MELONS.data[0][:6], "heavy", 0.4])
    for ask in nb.GaussianNB().summary, lambda: nb.GaussianNB().explain([1]):
        with pytest.raises(nb.NotFittedError):
            ask()


def test_series_frames_and_arrays():
    pandas = pytest.importorskip("pandas")
    frame = pandas.DataFrame(MELONS.data, columns=MELONS.feature_names)
    model = nb.MixedNB(alpha=0, ddof=1, var_smoothing=0).fit(frame, pandas.Series(MELONS.target))
    expected = str(melon_model().explain(MELONS.data[0]))
    for row in frame.iloc[0], frame.iloc[0][::-1], frame.iloc[:1], frame.to_numpy()[0]:
        working = model.explain(row)
        assert str(working) == expected
        assert (type(working.posterior), type(working.decision)) == (list, str)
    with pytest.raises(ValueError, match="one row, not 17"):
        model.explain(frame)


@pytest.mark.parametrize("kind", [nb.MultinomialNB, nb.BernoulliNB])
def test_sparse_rows(kind):
    sparse = pytest.importorskip("scipy.sparse")
    X = [[2, 0, 1], [0, 3, 0]]
    model = kind().fit(X, [0, 1])
    for matrix in sparse.csr_matrix(X), sparse.csr_array(X):
        rows = [matrix[[0]]]
        with suppress(NotImplementedError):  # an older scipy has no rows of one dimension
            rows.append(matrix[0])
        assert {str(model.explain(row)) for row in rows} == {str(model.explain(X[0]))}


def test_a_foreign_classifier_shows_posterior_and_risk_only():
    dummy = pytest.importorskip("sklearn.dummy")
    model = nb.MinimumRisk(dummy.DummyClassifier(), [[0, 6], [1, 0]])
    working = model.fit([[0]] * 4, [0, 0, 0, 1]).explain([0])
    assert (working.posterior, working.risk, working.decision) == ([0.75, 0.25], [1.5, 0.75], 1)
    assert [s.title for s in working.document().sections] == ["Posterior", "Risk", "Decision"]
