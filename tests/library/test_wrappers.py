"""Binned, Calibrated, AutoBayes and em."""

import copy
import pickle
import random
from itertools import count
from math import exp, log

import pytest
from pytest import approx

import purenb as nb
from purenb.classifiers import sample as sampling
from purenb.inputs.examples import examples
from purenb.inputs.source import Source

from ..explain.examples import line
from .samples import close, sample

WRAPPERS = {
    "binned": lambda: nb.Binned(nb.AODE(kinds={"size": "gaussian"}), bins=3),
    "calibrated": lambda: nb.Calibrated(nb.MixedNB()),
    "nested": lambda: nb.Calibrated(nb.Binned(nb.TAN(), bins=3)),
    "turned": lambda: nb.Binned(nb.Calibrated(nb.MixedNB(kinds={"size": "gaussian"})), bins=3),
    "auto": nb.AutoBayes,
}
every_wrapper = pytest.mark.parametrize("new", WRAPPERS.values(), ids=WRAPPERS)
_, X, Y = sample("mixed")


@every_wrapper
def test_saving_explaining_and_going_on(new, tmp_path):
    model = new().fit(iter(X), iter(Y))
    assert model.predict_proba(X) == new().partial_fit(X, Y).predict_proba(X)
    model.origin_["note"] = "kept"
    nb.save(model, tmp_path / "model.json")
    for other in nb.load(tmp_path / "model.json"), pickle.loads(pickle.dumps(model)):
        assert (other.predict_proba(X), other.origin_) == (model.predict_proba(X), {"note": "kept"})
        assert str(other.summary()) == str(model.summary())
        assert other.partial_fit(X, Y).predict_proba(X) == close(
            model.merge(model).predict_proba(X)
        )
    cautious = nb.MinimumRisk(model, {d: {c: int(c != d) for c in "abc"} for d in "abc"})
    for row in X[:9]:
        working = cautious.explain(row)
        assert [working.posterior] == close(model.predict_proba([row]))
        assert [working.decision] == model.predict([row]) and "<svg" in working.to_html()
    assert "<svg" in nb.pictures.distributions(model, "size").svg
    assert "<svg" in nb.pictures.regions(model, X, Y, columns=("size", "rooms")).svg


@every_wrapper
def test_a_bad_row_is_placed_and_changes_nothing(new, monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 20)
    model = new().fit(X, Y)
    before = model.predict_proba(X)
    for at in range(38, 45):  # some of these are in the sample
        bad = [*X[:at], {**X[at], "size": "big"}, *X[at + 1 :]]
        for learn in model.fit, model.partial_fit:
            with pytest.raises(nb.RowError, match=f"row {at}, column 'size'"):
                learn(bad, Y)
    assert model.predict_proba(X) == before
    with pytest.raises(nb.NotFittedError):
        new().predict(X)


@every_wrapper
def test_cloning_and_frames(new):
    pd, selection = pytest.importorskip("pandas"), pytest.importorskip("sklearn.model_selection")
    expected = new().fit(X[:30], Y[:30]).predict_proba(X[30:])
    loss = -sum(log(p["abc".index(c)]) for p, c in zip(expected, Y[30:])) / 15
    folds = [(list(range(30)), list(range(30, 45)))]
    for rows in X, pd.DataFrame(X):
        found = selection.cross_val_score(new(), rows, Y, cv=folds, scoring="neg_log_loss")
        assert found == approx([-loss])


def test_ranges_have_equal_counts_and_a_common_value_has_its_own():
    rows, y = [[x, x * (x > 89)] for x in range(100)], [0, 1] * 50
    model = nb.Binned(nb.CategoricalNB(), bins=4).fit(rows, y)
    assert model.edges_[0] == [24.5, 49.5, 74.5] and model.edges_[1] == [45, 94.5]
    assert line(model.explain([30, None]), "x[0] = #2 (24.5, 49.5]")[0].startswith("(12+1)/(50+4)")
    edges = copy.deepcopy(model.edges_)
    assert model.partial_fit([[50, 1]] * 500, [0] * 500).edges_ == edges
    with pytest.raises(ValueError, match="differ in edges_"):
        model.merge(nb.Binned(nb.CategoricalNB(), bins=2).fit(rows, y))


def test_the_sample_covers_a_long_sorted_stream():
    rows, y = ([x] for x in range(20_000)), (x // 10_000 for x in range(20_000))
    model = nb.Binned(nb.CategoricalNB(), bins=2).fit(rows, y)
    assert model.edges_[0] == approx([10_000], abs=600) and model.class_count_ == [10_000] * 2


def test_four_copies_of_a_column_need_a_temperature_of_four():
    rng = random.Random(0)
    y = [rng.randrange(2) for _ in range(2000)]
    rows = [[c if rng.random() < 0.8 else 1 - c] * 4 for c in y]
    model = nb.Calibrated(nb.CategoricalNB()).fit(rows, y)
    assert model.temperature_ == approx(4, abs=0.1)
    assert model.predict_proba([[1] * 4])[0][1] == approx(0.8, abs=0.02)
    assert model.predict(rows) == model.estimator_.predict(rows)
    assert "The temperature is T = " in str(model.explain(rows[0]))


def test_auto_finds_what_naive_bayes_cannot_and_says_what_it_tried():
    rng, said = random.Random(0), []
    rows = [[rng.choice("ab"), rng.choice("ab")] for _ in range(200)]
    model = nb.AutoBayes(progress=said.append).fit(rows, [a == b for a, b in rows])
    assert model.predict([["a", "a"], ["a", "b"]]) == [True, False]
    assert model.scores_["MixedNB()"] == approx(log(2), abs=0.05)
    assert "MixedNB()" not in model.weights_
    assert len(said) == len(model.scores_) + len(model.weights_) and "Candidates" in str(
        model.summary()
    )


@pytest.mark.parametrize(
    ("rows", "y"),
    [
        ([[1.5], [2.5]], [0, 1]),
        ([[1.5]], [0]),
        ([[x, 7] for x in range(10)], [0] * 9 + [1]),
        ([[None, "a"]] * 10, [0, 1] * 5),
        ([[i % 2] * 300 for i in range(10)], [0, 1] * 5),
    ],
    ids=count(),
)
def test_auto_takes_any_table_that_mixed_takes(rows, y):
    for p in nb.AutoBayes().fit(rows, y).predict_proba(rows):
        assert sum(p) == approx(1)


def test_auto_falls_back_when_the_best_fails_outside_the_sample(monkeypatch):
    monkeypatch.setattr(sampling, "SAMPLE_ROWS", 100)
    rng = random.Random(0)
    rows = [[x := rng.gauss(0, 9), x + i % 2 + rng.gauss(0, 0.1)] for i in range(2000)]
    y = [0, 1] * 1000
    assert nb.AutoBayes().fit(rows, y).chosen_.startswith("GaussianBayes")
    model = nb.AutoBayes().fit([*rows, [None, 1]], [*y, 0])
    assert not model.chosen_.startswith("GaussianBayes") and sum(model.class_count_) == 2001


def objective(model, rows, labels, log_prior_of_parameters):
    """ln P(labelled rows) + ln P(unlabelled rows) + ln P(the parameters)."""
    joints = model.predict_joint_log_proba(rows)
    each = [
        log(sum(map(exp, j))) if c is None else j["abc".index(c)] for j, c in zip(joints, labels)
    ]
    return sum(each) + log_prior_of_parameters(model)


@pytest.mark.parametrize(
    ("name", "blank", "log_prior"),
    [
        ("text", nb.TextNB(), lambda model: sum(map(sum, model.feature_log_prob_))),
        ("gaussian", nb.GaussianNB(var_smoothing=0), lambda model: 0),
    ],
)
@pytest.mark.parametrize("seed", range(3))
def test_the_objective_of_em_never_falls(name, blank, log_prior, seed):
    _, rows, y = sample(name, seed, 90)
    y = [c if i < 20 else None for i, c in enumerate(y)]
    values = [objective(nb.em(blank, rows, y, rounds=n), rows, y, log_prior) for n in range(1, 9)]
    assert all(b >= a - 1e-9 for a, b in zip(values, values[1:])) and values[-1] > values[0]
    assert not hasattr(blank, "classes_")


def test_em_takes_kinds_from_every_row_and_places_a_bad_one():
    rows, y = [[0], [1], [2], [8], [9], [10]], ["a", None, None, None, None, "b"]
    assert nb.em(nb.MixedNB(), rows, y).predict([[3], [7]]) == ["a", "b"]
    with pytest.raises(nb.RowError, match="row 3, column 0"):
        nb.em(nb.GaussianNB(), [*rows[:3], ["x"], *rows[4:]], y)
    with pytest.raises(ValueError, match="some rows that have a label"):
        nb.em(nb.GaussianNB(), rows, [None] * 6)


def test_a_whole_weight_is_dealt_to_the_folds_as_copies():
    rows, y, weights = [["a"], ["a"], ["b"], ["b"]], [0, 1, 0, 1], [900, 100, 100, 900]
    for model in nb.Calibrated(nb.MixedNB()), nb.AutoBayes():
        [[p, _]] = model.fit(rows, y, weights).predict_proba([["a"]])
        assert p == pytest.approx(0.9, abs=0.005)


def test_the_sample_has_rows_of_a_rare_class():
    y = ["rare" if i % 2500 == 7 else "usual" for i in range(25_000)]
    X = [[i] for i in range(len(y))]
    sample = sampling.sample_of(examples(lambda: Source(X), X, y, None))
    assert sample.labels.count("rare") == 10 and len(set(sample.numbers)) == len(sample.numbers)


def test_given_priors_survive_a_fold_that_lacks_a_class():
    rows, y = [[i % 3, 2] for i in range(13)], [0, 1] * 6 + [2]
    model = nb.Calibrated(nb.MultinomialNB(class_prior=[0.2, 0.4, 0.4])).fit(rows, y)
    assert model.class_prior_ == pytest.approx([0.2, 0.4, 0.4])


def test_what_would_silently_do_nothing_or_do_harm_is_refused():
    X, y = nb.datasets.load_iris(return_X_y=True)
    for first in slice(0, 150, 50), slice(50):
        with pytest.raises(ValueError, match="first partial_fit needs at least 10 rows and 2"):
            nb.Binned(nb.AODE()).partial_fit(X[first], y[first])
    with pytest.raises(ValueError, match="its own guesses"):
        nb.em(nb.Binned(nb.Calibrated(nb.MixedNB())), X, y)
    with pytest.raises(ValueError, match="needs a classifier of categories"):
        nb.Binned(nb.GaussianNB()).fit(X, y)
    with pytest.raises(ValueError, match="column 0, which is not categorical"):
        nb.AODE(parents=[0]).fit(X, y)


def test_many_whole_numbers_are_measurements_and_many_names_stay_out_of_a_tree():
    rows, y = [[1000 * (i % 2) + i, i % 7, f"n{i % 60}"] for i in range(240)], [0, 1] * 120
    assert nb.AODE().fit(rows, y).kinds_ == {0: "gaussian", 1: "categorical", 2: "categorical"}
    assert not any("TAN" in name for name in nb.AutoBayes().fit(rows, y).scores_)
