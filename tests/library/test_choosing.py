"""What the wrappers choose from their first rows, and what it costs."""

import random
from math import log

import pytest
from pytest import approx

import purenb as nb
from purenb.classifiers.folds import folds
from purenb.inputs.source import Chunk, Source


def weak_columns(n, seed):
    rng = random.Random(seed)
    y = [rng.randrange(2) for _ in range(n)]
    X = [["pq"[c] if rng.random() < 0.15 else rng.choice("pqrs") for _ in range(12)] for c in y]
    return X, y


def test_copies_of_rows_do_not_make_auto_too_sure():
    (X, y), (new_X, new_y) = weak_columns(300, 0), weak_columns(2000, 1)
    plain, weighted = nb.AutoBayes().fit(X, y), nb.AutoBayes().fit(X, y, [2] * 300)
    twice = nb.AutoBayes().fit(X * 2, y * 2)
    assert twice.scores_ == approx(weighted.scores_)
    for model in weighted, twice:
        loss = -sum(log(p[c]) for p, c in zip(model.predict_proba(new_X), new_y)) / 2000
        assert min(model.scores_.values()) == approx(min(plain.scores_.values()), abs=0.02)
        assert min(model.scores_.values()) == approx(loss, abs=0.07)


def test_copies_of_a_text_stay_in_one_fold():
    texts = [f"message number {n} is here" for n in range(40)] * 3
    for rest, test in folds(Chunk(Source(texts), range(120), texts, [0, 1] * 60, [1] * 120)):
        assert {*rest.rows}.isdisjoint(test.rows) and sum(rest.weights + test.weights) == 120


def test_rows_that_are_equal_by_chance_are_in_several_folds():
    """A model can only learn the class of a value from the other rows that have that value."""
    rng = random.Random(0)
    X = [[f"v{rng.randrange(30)}"] for _ in range(600)]
    model = nb.Calibrated(nb.MixedNB()).fit(X, [int(x[1:]) % 2 for [x] in X])
    assert model.predict_proba([["v7"]])[0][1] > 0.99


@pytest.mark.parametrize("sign", [1, -1])
def test_a_few_rows_beside_a_common_value_share_one_range(sign):
    rare = [[sign * x] for x in (4, 7, 12, 25, 60)]
    model = nb.Binned(nb.MixedNB()).fit([[0]] * 95 + rare, ["none"] * 95 + ["some"] * 5)
    assert model.edges_ == {0: [sign * 2]} and model.predict(rare) == ["some"] * 5


@pytest.mark.parametrize(
    "first", [[*range(49), 999], [7] * 50, [None] * 50], ids=["low", "equal", "empty"]
)
@pytest.mark.parametrize("batch", [1, 450])
def test_ranges_that_no_longer_fit_stop_the_learning(first, batch, tmp_path):
    model = nb.Binned(nb.MixedNB(kinds={"x": "gaussian"} if first[0] == 7 else None))
    nb.save(model.fit([{"x": x, "z": "a"} for x in first], [0, 1] * 25), tmp_path / "m.json")
    model = nb.load(tmp_path / "m.json")
    with pytest.raises(ValueError, match=r"column 'x'.*fit again"):
        for start in range(50, 500, batch):
            before = model.class_count_
            model.partial_fit([{"x": start + n, "z": "a"} for n in range(batch)], [0] * batch)
    assert model.class_count_ == before and sum(before) <= 100


def test_more_rows_of_the_same_kind_are_learned():
    rng = random.Random(0)
    X, y = [[rng.gauss(0, 1) for _ in range(5)] for _ in range(2000)], [0, 1] * 1000
    model = nb.Binned(nb.MixedNB()).fit(X[:30], y[:30]).partial_fit(X[30:], y[30:])
    assert model.class_count_ == [1000, 1000]


@pytest.mark.parametrize(("d", "n_values", "n_classes"), [(20, 50, 20), (100, 19, 2)])
def test_auto_leaves_out_models_with_too_many_pairs(d, n_values, n_classes):
    rng = random.Random(0)
    X = [[f"v{rng.randrange(n_values)}" for _ in range(d)] for _ in range(4000)]
    tried = nb.AutoBayes().fit(X, [n % n_classes for n in range(4000)]).scores_
    assert all(name.startswith("MixedNB") for name in tried)


@pytest.mark.parametrize("ngrams", [1, 2])
def test_auto_keeps_runs_of_words_only_if_asked(ngrams, tmp_path):
    """Only the order of the words tells the class."""
    X, y = [["dog bites man"], ["man bites dog"]] * 20, [0, 1] * 20
    model = nb.AutoBayes(kinds={0: "text"}, ngrams=ngrams).fit(X, y)
    nb.save(model, tmp_path / "m.json")
    assert ("dog bites" in (tmp_path / "m.json").read_text()) == (ngrams == 2)
