"""What must hold for every classifier on any data."""

import copy
import pickle
import random
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purenb as nb
from purenb.classifiers import predictor
from purenb.inputs import rows

from .samples import close, every_model, sample

seeds = st.integers(0, 10**6)


def pick(values, indices):
    return [values[i] for i in indices]


@every_model
@given(seed=seeds)
def test_posteriors_sum_to_one_and_decide(name, seed):
    model, X, y = sample(name, seed)
    queries = sample(name, seed + 1)[1]
    posteriors = model.fit(X, y).predict_proba(queries)
    assert [sum(p) for p in posteriors] == pytest.approx([1] * len(queries), abs=1e-12)
    assert model.predict(queries) == ["abc"[p.index(max(p))] for p in posteriors]


@every_model
@given(seed=seeds, order=st.permutations(range(45)), cuts=st.sets(st.integers(1, 44)))
def test_order_batching_and_merging_change_nothing(name, seed, order, cuts):
    blank, X, y = sample(name, seed)
    expected = close(copy.copy(blank).fit(X, y).predict_proba(X))
    ends = [0, *sorted(cuts), 45]
    batches = [(pick(X, order[a:b]), pick(y, order[a:b])) for a, b in zip(ends, ends[1:])]
    assert copy.copy(blank).fit(pick(X, order), pick(y, order)).predict_proba(X) == expected

    online, merged = copy.copy(blank), None
    for batch in batches:
        online.partial_fit(*batch)
        shard = copy.copy(blank).partial_fit(*batch)
        merged = merged.merge(shard) if merged else shard
    assert online.predict_proba(X) == expected
    assert merged.predict_proba(X) == expected


@every_model
def test_predicting_between_single_rows_changes_nothing(name):
    model, X, y = sample(name)
    expected = close(copy.copy(model).fit(X, y).predict_proba(X))
    model.fit(X[:30], y[:30])
    for row, label in zip(X[30:], y[30:]):
        model.predict([row])
        model.partial_fit([row], [label])
    assert model.predict_proba(X) == expected


@every_model
@given(seed=seeds, weights=st.lists(st.integers(0, 3), min_size=15, max_size=15))
def test_weight_k_is_k_copies(name, seed, weights):
    model, X, y = sample(name, seed)
    weights = weights + [1] * 30
    copies = [i for i, k in enumerate(weights) for _ in range(k)]
    expected = close(copy.copy(model).fit(pick(X, copies), pick(y, copies)).predict_proba(X))
    assert model.fit(X, y, weights).predict_proba(X) == expected


@every_model
def test_generators_and_small_chunks_change_nothing(name, monkeypatch):
    model, X, y = sample(name)
    expected = close(copy.copy(model).fit(X, y).predict_proba(X))
    monkeypatch.setattr(rows, "CHUNK_ROWS", 4)
    monkeypatch.setattr(predictor, "SCORED_AT_ONCE", 4)
    assert model.fit(iter(X), iter(y), iter([1] * len(y))).predict_proba(iter(X)) == expected


@every_model
def test_many_rows_of_two_classes_score_as_single_rows_do(name):
    model, X, y = sample(name, n=450)
    model.fit(X[:60], [label == "a" for label in y[:60]])
    assert model.predict_proba(X) == close([model.predict_proba([x])[0] for x in X])


@every_model
def test_a_merged_model_shares_nothing_with_its_parts(name):
    blank, X, y = sample(name)
    a, b = copy.copy(blank).fit(X, y), blank.fit(X[::-1], y)
    before = pickle.dumps((a, b))
    a.merge(b).partial_fit(*sample(name, 1)[1:])
    assert pickle.dumps((a, b)) == before


@pytest.mark.parametrize("name", ["gaussian", "full", "multinomial", "bernoulli", "categorical"])
def test_named_columns_match_in_any_order(name):
    blank, X, y = sample(name)
    expected = close(copy.copy(blank).fit(X, y).predict_proba(X))
    names = list("pqrs"[: len(X[0])])
    records = [dict(zip(names[::-1], row[::-1])) for row in X]
    assert copy.copy(blank).fit(records, y).predict_proba(records) == expected

    first = copy.copy(blank).partial_fit(X[:20], y[:20], feature_names=names)
    turned = [row[1:] + row[:1] for row in X[20:]], y[20:]
    second = blank.partial_fit(*turned, feature_names=names[1:] + names[:1])
    assert first.merge(second).predict_proba(records) == expected
    first.partial_fit(*turned, feature_names=names[1:] + names[:1])
    assert (first.feature_names_in_, first.predict_proba(X)) == (names, expected)


@every_model
def test_pickle(name):
    model, X, y = sample(name)
    posteriors = model.fit(X, y).predict_proba(X)
    assert pickle.loads(pickle.dumps(model)).predict_proba(X) == posteriors


@given(
    seed=seeds,
    loss=st.lists(st.lists(st.integers(-5, 20), min_size=3, max_size=3), min_size=1, max_size=5),
)
def test_no_decision_has_lower_risk_than_the_chosen_one(seed, loss):
    estimator, X, y = sample("gaussian", seed)
    model = nb.MinimumRisk(
        estimator, {i: dict(zip("cba", row[::-1])) for i, row in enumerate(loss)}
    )
    for p, decision in zip(model.fit(X, y).predict_proba(X), model.predict(X)):
        risks = [sum(cost * Fraction(q) for cost, q in zip(row, p)) for row in loss]
        assert risks[decision] <= min(risks) + 1e-12


def test_parameters_wait_for_the_next_fit():
    model = nb.CategoricalNB(alpha=1).partial_fit([["x"], ["o"]], [0, 1]).set_params(alpha=2)
    assert model.predict_proba([["x"]]) == close([[2 / 3, 1 / 3]])
    assert model.partial_fit([["x"], ["o"]], [0, 1]).predict_proba([["x"]]) == close(
        [[4 / 6, 2 / 6]]
    )
    assert repr(model) == "CategoricalNB(alpha=2)"


def test_a_parameter_changed_in_place_is_read_again():
    model = nb.CategoricalNB(class_prior=[0.5, 0.5]).fit([["x"], ["o"]], [0, 1])
    model.class_prior[:] = [0.9, 0.1]
    assert model.fit([["x"], ["o"]], [0, 1]).class_prior_ == [0.9, 0.1]


@pytest.mark.parametrize("new", [nb.GaussianBayes, nb.GaussianNB, nb.MixedNB, nb.AODE])
def test_merging_a_class_that_only_the_model_with_another_column_order_has(new):
    first = [{"p": p, "q": q} for p, q in [(0, 100), (1, 102), (2, 101)]]
    second = [{"q": q, "p": p} for p, q in [(5, 100), (6, 102), (7, 101)]]
    both = new().fit(first, ["a", "a", "a"]).merge(new().fit(second, ["b", "b", "b"]))
    rows = [*first, *second, {"p": 3.6, "q": 101}]
    assert both.predict_proba(rows) == close(new().fit(rows[:6], [*"aaabbb"]).predict_proba(rows))


@pytest.mark.parametrize("new", [nb.AODE, nb.TAN])
def test_pairs_survive_when_a_column_with_another_type_of_name_leaves_them(new):
    rng = random.Random(0)
    X = [{2: rng.choice("ab"), 10: rng.choice("pq"), "x": i // 9 / 2} for i in range(60)]
    y = [row[2] == "a" and row[10] == "q" for row in X]
    online = new().partial_fit(X[:9], y[:9]).partial_fit(X[9:], y[9:])
    assert online.predict_proba(X) == close(new().fit(X, y).predict_proba(X))


@every_model
def test_a_copy_learns_alone(name):
    model, X, y = sample(name)
    before = model.fit(X, y).predict_proba(X), model.classes_
    copy.copy(model).partial_fit(X[:9], ["A"] * 9)
    assert (model.predict_proba(X), model.classes_) == before
