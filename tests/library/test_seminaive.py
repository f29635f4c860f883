"""AODE and TAN."""

import csv
import pickle
import random
from itertools import product
from math import exp, log

import pytest
from pytest import approx

import purenb as nb
from purenb.classifiers import seminaive

from ..explain.examples import MELONS, line
from .samples import REAL_FILES, close, needs_real_files

NAMES, X, Y = MELONS.feature_names[:6], [row[:6] for row in MELONS.data], MELONS.target


def joints(model, row):
    return [exp(score) for score in model.predict_joint_log_proba([row])[0]]


def test_exercise_7_6():
    model = nb.AODE().fit(X, Y, feature_names=NAMES)
    assert joints(model, X[0]) == approx([0.004149870345 / 6, 0.1089236595 / 6], rel=1e-9)
    working = model.explain(X[0])
    assert line(working, "sum") == ["0.00415", "0.109"]
    assert line(working, "c, 色泽 = 青绿")[1] == "(3+1)/(17+6) = 4/23 = 0.174"
    assert line(working, "根蒂 = 蜷缩")[1] == "(2+1)/(3+3) = 3/6 = 0.500"


def test_spode_and_a_row_with_no_parent():
    rows, y = [["a", "p"], ["a", "q"], ["b", "q"], ["a", "p"]], [0, 0, 1, 1]
    spode = nb.AODE(parents=[0]).fit(rows, y)
    assert joints(spode, ["a", "p"]) == approx([3 / 8 * 2 / 4, 2 / 8 * 2 / 3])
    for row in [None, "p"], ["new", "p"]:  # naive Bayes
        assert joints(spode, row) == approx([1 / 2 * 2 / 4, 1 / 2 * 2 / 4])
    assert joints(nb.AODE(min_count=3).fit(rows, y), ["a", "p"]) == approx(
        joints(spode, ["a", "p"])
    )
    with pytest.raises(ValueError, match="parents names column 2"):
        nb.AODE(parents=[2]).fit(rows, y)


@needs_real_files
def test_wekas_posteriors():
    table = nb.read_table(REAL_FILES / "uci" / "vote.arff")
    votes, found = [x.values() for x in table.X], table.fit(nb.AODE).predict_proba(table.X)
    _, *expected = csv.reader((REAL_FILES / "weka" / "aode-vote.csv").read_text().splitlines())
    pairs = [(a, map(float, b)) for a, b, row in zip(found, expected, votes) if any(row)]
    assert len(pairs) == 434 and [a for a, _ in pairs] == close([b for _, b in pairs], 1e-12)


def test_the_watermelon_tree():
    model = nb.TAN().fit(X, Y, feature_names=NAMES)
    edges = {frozenset(edge) for edge in model.parents_.items() if edge[1]}
    pairs = ["根蒂 脐部", "纹理 脐部", "根蒂 敲声", "纹理 触感", "色泽 纹理"]
    assert edges == {frozenset(pair.split()) for pair in pairs}
    assert line(model.summary(), "敲声")[0] == "根蒂"
    assert line(model.explain(X[0]), "纹理 = 清晰 | 色泽 = 青绿")[1] == "(3+1)/(3+3) = 4/6 = 0.667"


@pytest.mark.parametrize("seed", range(12))
def test_tan_sums_missing_cells_out(seed):
    model = nb.TAN().fit(X, Y)
    row = [
        cell if random.Random(seed * 9 + j).random() < 0.5 else None
        for j, cell in enumerate(X[seed])
    ]
    choices = [model.categories_[j] if cell is None else [cell] for j, cell in enumerate(row)]
    every = [joints(model, full) for full in product(*choices)]
    assert joints(model, row) == approx(list(map(sum, zip(*every))))
    working = model.explain(row)
    total = [sum(f.logs[k] for f in [working.prior, *working.factors]) for k in (0, 1)]
    assert total == approx(list(map(log, joints(model, row))))


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
def test_text_and_measurements_stay_naive(new):
    texts = [
        f"melon number {i} is {'very sweet' if c == '是' else 'dull'}" for i, c in enumerate(Y)
    ]
    rows = [[*row, text] for row, text in zip(MELONS.data, texts)]
    model, others = new().fit(rows, Y), nb.MixedNB().fit([row[6:] for row in rows], Y)
    assert list(model.kinds_.values())[5:] == ["categorical", "gaussian", "gaussian", "text"]
    parts = zip(joints(new().fit(X, Y), X[0]), joints(others, rows[0][6:]), [9 / 17, 8 / 17])
    assert joints(model, rows[0]) == approx([a * b / prior for a, b, prior in parts])
    with pytest.raises(ValueError, match="cannot be computed"):
        nb.bayes_risk(new().fit(X, Y))


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
def test_too_wide_or_too_varied(new, monkeypatch):
    with pytest.raises(ValueError, match="5,000 columns are over the limit of 200"):
        new().fit([["a"] * 5000] * 2, [0, 1])
    monkeypatch.setattr(seminaive, "MOST_PAIRS", 100)
    model = new().fit([[i % 5, i % 3, i % 2] for i in range(60)], [0, 1] * 30)
    with pytest.raises(ValueError, match="more than 100 pairs of values"):
        model.partial_fit([[i % 9, i % 7, i % 5] for i in range(630)], [0, 1] * 315)
    assert len(model.categories_[0]) == 5


@pytest.mark.parametrize("n_filled", [0, 1, 6])
@pytest.mark.parametrize("place", [0, 1, 2])
def test_a_nearly_empty_column_is_no_parent_in_a_tree(n_filled, place):
    rng = random.Random(0)
    y = [0, 1] * 30
    rows = [[rng.choice("aab" if c else "abb"), rng.choice("pq"[c:])] for c in y]
    sparse = ["uv"[n // 2 % 2] if n < n_filled else None for n in range(60)]

    def with_cell(row, cell):
        return [*row[:place], cell, *row[place:]]

    model = nb.TAN().fit(list(map(with_cell, rows, sparse)), y)
    expected = nb.TAN().fit(rows, y).predict_proba(rows)
    assert model.predict_proba([with_cell(row, None) for row in rows]) == close(expected)


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
@pytest.mark.parametrize("weight", [1, 3, 0.02])
def test_a_column_of_names_is_in_no_pair(new, weight, tmp_path):
    rows = [{"name": f"person{n}", "town": "ab"[n % 2], "job": "xyz"[n % 3]} for n in range(50)]
    y, weights = [n % 5 < 2 for n in range(50)], [weight] * 50
    first, second = new().fit(rows[:25], y[:25], weights[:25]), new().partial_fit(rows[:3], y[:3])
    for model in new().fit(rows, y, weights), new().partial_fit(rows, y), second.merge(first):
        nb.save(model, tmp_path / "m.json")
        learned = nb.load(tmp_path / "m.json").learned_
        for tree in learned.overall, *learned.by_class.values():
            assert [names for names, pairs in tree["pairs"].items() if pairs] == [("job", "town")]
    with pytest.raises(ValueError, match="'name', which has mostly unique values"):
        nb.AODE(parents=["name"]).fit(rows, y)


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
def test_a_pickle_holds_no_sentence(new):
    rows = [[f"my secret number is {n}", "ab"[n % 2], n % 3] for n in range(20)]
    data = pickle.dumps(new().fit(rows, [0, 1] * 10))
    assert b"secret" in data and b"my secret" not in data


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
def test_a_column_that_was_unique_in_the_first_rows_is_paired_later(new):
    rows = [[f"city{n}", "ab"[k]] for k in (0, 1) for n in range(30)] * 9
    y = [(n + k) % 2 for k in (0, 1) for n in range(30)] * 9
    assert new().fit(rows[:30], y[:30]).partial_fit(rows[30:], y[30:]).score(rows, y) == 1
    assert new().fit(rows, y, [0.1] * len(y)).score(rows, y) == 1


def test_neither_a_rare_class_nor_a_sparse_first_column_costs_a_link():
    rows, y = [["a", "a"], ["a", "b"], ["b", "a"], ["b", "b"]] * 10, [0, 1, 1, 0] * 10
    assert nb.TAN().fit([*rows, [None, "a"]], [*y, 2]).parents_ == {0: None, 1: 0}
    sparse = rows + [[None, b] for _, b in rows * 2]
    assert nb.TAN().fit(sparse, y * 3).parents_ == {0: 1, 1: None}
