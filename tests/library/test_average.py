"""AutoBayes as a weighted average."""

import io
import random
from math import exp

import pytest
from pytest import approx

import purenb as nb
from purenb.cli import main

from .samples import close

IRIS = nb.datasets.load_iris(return_X_y=True)


def two_signals(n, seed=0):
    """Half of the class is in a pair of categories, and half in one measurement."""
    rng, X, y = random.Random(seed), [], []
    for _ in range(n):
        c, a = rng.randrange(2), rng.randrange(2)
        X.append(["pq"[a], "pq"[a ^ c ^ (rng.random() < 0.25)], rng.gauss(c, 1), rng.random()])
        y.append(c)
    return X, y


@pytest.fixture(scope="module")
def model():
    return nb.AutoBayes().fit(*two_signals(300))


def test_the_posterior_is_the_average_of_the_members(model):
    X, _ = two_signals(20, seed=1)
    weights = list(model.weights_.values())
    assert len(weights) > 1 and sum(weights) == approx(1) and weights == sorted(weights)[::-1]
    assert model.members_[model.chosen_] is model.estimator_
    for x, found in zip(X, model.predict_proba(X)):
        said = [member.predict_proba([x])[0] for member in model.members_.values()]
        mean = [sum(w * p[k] for w, p in zip(weights, said)) for k in (0, 1)]
        powers = [p ** (1 / model.last_temperature_) for p in mean]
        assert found == approx([p / sum(powers) for p in powers])
        working = model.explain(x)
        assert working.posterior == found and [*map(exp, working.log_posterior)] == approx(found)
        assert [working.decision] == model.predict([x])
    assert all(name in str(working) and name in str(model.summary()) for name in model.weights_)
    assert "加权平均" in model.explain(x, lang="zh").to_latex()


def test_every_member_is_saved_and_learns(model, tmp_path):
    nb.save(model, tmp_path / "m.json")
    loaded, (X, y) = nb.load(tmp_path / "m.json"), two_signals(50, seed=2)
    assert loaded.weights_ == model.weights_ and loaded.predict_proba(X) == model.predict_proba(X)
    merged = loaded.merge(model)
    loaded.partial_fit(iter(X), iter(y))
    assert {sum(each.class_count_) for each in loaded.members_.values()} == {350}
    assert {sum(each.class_count_) for each in merged.members_.values()} == {600}


def test_a_bad_row_is_placed_and_no_member_drops_out(model):
    X, y = two_signals(1500, seed=3)
    X[1200][2], weights = "tall", dict(model.weights_)
    for call in model.predict, lambda rows: model.partial_fit(rows, y):
        with pytest.raises(nb.RowError, match="row 1200, column 2"):
            call(X)
    assert model.weights_ == weights and sum(model.class_count_) == 300


def test_a_member_that_cannot_learn_an_empty_cell_drops_out():
    model = nb.AutoBayes().fit(*IRIS)
    assert "GaussianBayes" in model.chosen_
    with pytest.warns(UserWarning, match="GaussianBayes.*left the average"):
        model.partial_fit([[5, None, 1.4, 0.2]], [0])
    assert "GaussianBayes" not in str(model.weights_) and sum(model.weights_.values()) == approx(1)
    assert sum(model.class_count_) == 151 and model.score(*IRIS) > 0.9


def test_a_member_that_a_new_class_would_make_singular_drops_out():
    model = nb.AutoBayes().fit(*IRIS)
    with pytest.warns(UserWarning, match=r"GaussianBayes\(\) has left the average"):
        model.partial_fit([[9, 9, 9, 9]], [3])
    assert model.predict([[5, 3, 1, 0.2], [9, 9, 9, 9]]) == [0, 3]


def test_update_says_which_member_dropped_out(tmp_path, capsys):
    path, more = str(tmp_path / "m.json"), tmp_path / "more.csv"
    more.write_text(",".join(nb.datasets.load_iris().feature_names) + ",species\n5,,1,0.2,setosa")
    assert main(["fit", "iris", "--model", "auto", "-o", path]) == 0
    for _ in range(2):  # the second time, the new heaviest member must know the file's columns
        assert main(["update", path, str(more), "-o", path]) == 0
    assert "left the average" in capsys.readouterr().err


def test_a_column_with_several_peaks():
    rng = random.Random(0)
    y = [rng.randrange(2) for _ in range(3000)]
    X = [[rng.gauss(6 + 4 * c + rng.choice([0, 8]), 0.6)] for c in y]
    assert nb.AutoBayes().fit(X[:2250], y[:2250]).score(X[2250:], y[2250:]) > 0.95


def test_a_mixed_model_with_the_complement_is_the_complement_model():
    texts, y = ["win cash now", "cash prize", "lunch at noon", "see you", "noon"], list("aabbc")
    mixed = nb.MixedNB(kinds={0: "text"}, event_model="complement").fit(list(zip(texts)), y)
    expected = nb.TextNB(event_model="complement").fit(texts, y).predict_proba(texts)
    assert mixed.predict_proba(list(zip(texts))) == close(expected)
    assert "complement" in str(mixed.explain([texts[0]]))


@pytest.mark.parametrize(("colour", "label"), [("RED", "a"), ("Red", "A")])
def test_a_misspelled_value_is_an_error_and_removes_no_member(colour, label):
    rng = random.Random(0)
    rows = [(rng.expovariate(1 + k), rng.choice(["Red", "blue"]), "ab"[k]) for k in [0, 1] * 150]
    lines = [f"{x:.3f},{word},{c}" for x, word, c in rows]
    model = nb.read_table(io.BytesIO("\n".join(["x,colour,y", *lines]).encode()), "y")
    model = model.fit(nb.AutoBayes)
    weights = dict(model.weights_)
    assert len(weights) > 1
    with pytest.raises(nb.RowError, match=r"row 1.*another way"):
        model.partial_fit([[1, "blue"], [1, colour]], ["a", label])
    assert model.weights_ == weights and sum(model.class_count_) == 300
