"""Under default settings: no wrong answer, no half-made model, and no leaked text."""

import copy
import json
import random
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime
from math import log
from statistics import NormalDist, pvariance
from unicodedata import normalize

import pytest
from pytest import approx

import purenb as nb
from purenb.explain import summarise

from .samples import close, every_model, sample

NAIVE = pytest.mark.parametrize(
    "new", [nb.GaussianNB, lambda **more: nb.MixedNB(kinds={0: "gaussian"}, **more)]
)


def log_joints(priors, normals, x):
    return [log(p * NormalDist(mu, v**0.5).pdf(x)) for p, (mu, v) in zip(priors, normals)]


@NAIVE
@pytest.mark.parametrize(("ddof", "own", "pooled"), [(0, 8 / 3, 8 / 5), (1, 4, 8 / 3)])
@pytest.mark.parametrize("twin", [20.3, 20.1 + 0.2])
def test_a_class_with_no_spread_takes_the_pooled_variance(new, ddof, own, pooled, twin):
    model = new(ddof=ddof).fit([[2], [4], [6], [20.3], [twin]], list("aaabb"))
    expected = log_joints([3 / 5, 2 / 5], [(4, own), (20.3, pooled)], 19)
    assert model.predict_joint_log_proba([[19]]) == [approx(expected)]


def test_without_a_cap_the_spike_is_scikit_learns():
    model = nb.GaussianNB(smoothing_cap=None).fit([[2], [4], [6], [20]], list("aaab"))
    assert model.var_[1] == approx([1e-9 * pvariance([2, 4, 6, 20])])


@NAIVE
def test_a_class_with_no_value_takes_the_whole_column(new):
    model = new().fit([[1], [3], [7], [9], [None]], list("aabbc"))
    expected = log_joints([2 / 5, 2 / 5, 1 / 5], [(2, 1), (8, 1), (5, 10)], 3)
    assert model.predict_joint_log_proba([[3]]) == [approx(expected)]


@pytest.mark.parametrize("new", [nb.GaussianNB, nb.GaussianBayes])
def test_rounding_noise_is_no_evidence(new):
    X = [[1, 0.8], [2, 0.8], [4, 0.8], [21, 0.8], [22, 0.7 + 0.1], [24, 0.8]]
    alone = new().fit([row[:1] for row in X], list("aaabbb")).predict_proba([[12]])
    assert new().fit(X, list("aaabbb")).predict_proba([[12, 0.800001]]) == close(alone)


@pytest.mark.parametrize("smoothing", [0.1, 1, 100])
def test_a_raised_var_smoothing_is_obeyed(smoothing):
    X, y = [[1], [3], [7], [9]], list("aabb")  # the variances are 1 within, and 10 in all
    assert nb.GaussianNB(var_smoothing=smoothing).fit(X, y).var_[0] == approx([1 + 10 * smoothing])
    capped = nb.GaussianNB(var_smoothing=smoothing, smoothing_cap=0.1)
    assert capped.fit(X, y).var_[0] == approx([1.1])


def test_the_default_cap_merges_with_the_same_cap_written_out():
    a, b = nb.GaussianNB().fit([[1], [3]], [0, 0]), nb.GaussianNB(smoothing_cap=0.1)
    assert a.merge(b.fit([[7], [9]], [1, 1])).theta_ == [[2], [8]]


@pytest.mark.parametrize(
    "text", ["खाना अच्छा था", "আমি ভাত খাই", "உணவு நன்றாக இருந்தது", "déjà été", "كَتَبَ الوَلَدُ"]
)
def test_words_are_whole_in_every_script(text):
    for form in "NFC", "NFD":
        assert nb.tokenize(normalize(form, text)) == normalize("NFC", text).split()


def test_unspaced_scripts_and_emoji():
    assert nb.tokenize("ดีมาก") == ["ดี", "ีม", "มา", "าก"]
    assert nb.tokenize("ok👍🏽👍 ❤️❤ 🇨🇳 👩‍🍳") == ["ok", "👍🏽", "👍", "❤", "❤", "🇨🇳", "👩‍🍳"]
    model = nb.TextNB().fit(["meal 😋", "meal 🤢"], ["good", "bad"])
    assert model.predict_proba(["😋"]) == close([[1 / 3, 2 / 3]])
    reviews = [["อาหารอร่อยมาก"], ["บริการแย่มาก"], ["ราคาแพงเกินไป"], ["ร้านสะอาดดี"]]
    assert nb.MixedNB().fit(reviews, [1, 0, 0, 1]).kinds_ == {0: "text"}


def test_text_with_no_words_is_an_error():
    for event_model in "multinomial", "bernoulli":
        with pytest.raises(ValueError, match="the text has no words"):
            nb.TextNB(event_model=event_model).fit(["...", "?!"], [0, 1])
    with pytest.raises(ValueError, match="column 1 has no words"):
        nb.MixedNB(kinds={1: "text"}).fit([["x", "..."], ["y", "?!"]], [0, 1])


@pytest.mark.parametrize("method", ["fit", "partial_fit"])
@pytest.mark.parametrize(
    "name", ["categorical", "text", "text-bernoulli", "multinomial-mappings", "mixed"]
)
def test_a_file_does_not_depend_on_the_order_of_rows_or_words(name, method, tmp_path):
    def reverse(row):
        if isinstance(row, str):
            return " ".join(row.split()[::-1])
        return {k: reverse(v) for k, v in row.items()} if isinstance(row, dict) else row

    def saved(X, y):
        nb.save(getattr(copy.copy(blank), method)(X, y), tmp_path / "model.json")
        return (tmp_path / "model.json").read_text(encoding="utf-8")

    blank, X, y = sample(name)
    if name == "mixed":  # the order of a sum of floats changes its last digit
        X = [{"sky": row["sky"], "note": row["note"]} for row in X]
    text = saved(X, y)
    assert text == saved(list(map(reverse, X[::-1])), y[::-1]) and " " not in text


@every_model
def test_an_interrupt_leaves_the_model_from_before_or_after(name, tmp_path):
    """Interrupt at each line in turn. The new rows change the kinds of the mixed columns."""

    def state(model):
        nb.save(model, tmp_path / "model.json")
        return json.loads((tmp_path / "model.json").read_bytes())

    def interrupted(model, at):
        def trace(frame, event, _):
            nonlocal at
            if not frame.f_globals["__name__"].startswith("purenb"):  # such as a callback of gc
                return None
            merging = merging_frames or frame.f_code.co_name == "_plan_sum"
            if merging:
                merging_frames.append(frame)
                at -= event == "line"
                if at == -1 and event == "line":
                    raise KeyboardInterrupt
            return trace

        merging_frames = []
        sys.settrace(trace)
        try:
            model.partial_fit(X[2:8], [*y[2:7], "z"])
        except KeyboardInterrupt:
            return True
        finally:
            sys.settrace(None)

    first, X, y = sample(name)
    first.partial_fit(X[:2], y[:2])
    before, after = state(first), state(copy.deepcopy(first).partial_fit(X[2:8], [*y[2:7], "z"]))
    at = 0
    while interrupted(model := copy.deepcopy(first), at):
        assert state(model) in (before, after), at
        at += 3
    assert at > 20 and state(model) == after != before


def test_batching_does_not_change_a_kind():
    X = [[f"three word value{i}"] for i in range(150)] + [[f"word{i}"] for i in range(500)]
    y, online = [i % 2 for i in range(650)], nb.MixedNB()
    for at in range(0, 650, 130):
        online.partial_fit(X[at : at + 130], y[at : at + 130]).predict(X[:1])
    assert online.kinds_ == nb.MixedNB().fit(X, y).kinds_ == {0: "categorical"}


def test_numbers_in_quotes_among_several_kinds_of_gap():
    X, y = [["NA"], ["?"], ["-"], ["4.5"], ["6.25"], ["7.5"]], [0, 1] * 3
    with pytest.raises(nb.RowError, match=r"row 3, column 0: '4\.5' is a number written as text"):
        nb.MixedNB().fit(X, y)
    with pytest.raises(nb.RowError, match="a number written as text"):
        nb.MixedNB().partial_fit(X[:3], y[:3]).partial_fit(X[3:], y[3:])
    versions = nb.MixedNB().fit([["old"], ["new"]], [0, 1]).partial_fit([["2.0"]], [1])
    assert versions.categories_ == {0: ["2.0", "new", "old"]}


def test_codes_are_categories():
    rows = [{"ShopID": n, "post_code": n, "lines of code": n} for n in (11, 52, 73, 11)]
    assert list(nb.MixedNB().fit(rows, [0, 1, 1, 0]).kinds_.values()) == (
        ["categorical", "categorical", "gaussian"]
    )


def test_merging_a_mixed_model_whose_columns_are_in_another_order():
    blank, X, y = sample("mixed")
    turned = [dict(reversed(row.items())) for row in X[20:]]
    first, second = copy.copy(blank).fit(X[:20], y[:20]), copy.copy(blank).fit(turned, y[20:])
    expected = close(blank.fit(X, y).predict_proba(X))
    assert first.merge(second).predict_proba(X) == expected
    assert second.merge(first).predict_proba(X) == expected


def test_minimum_risk_obeys_parameters_and_refuses_a_label_with_no_loss():
    model = nb.MinimumRisk(nb.CategoricalNB(), {"go": {0: 0, 1: 1}}).fit([["x"], ["o"]], [0, 1])
    model.set_params(estimator__alpha=9).partial_fit([["x"], ["o"]], iter([0, 1]))
    with pytest.raises(ValueError, match=r"loss\['go'\] has no entry for class 2"):
        model.partial_fit([["x"], ["x"]], [0, 2])
    assert model.predict_proba([["x"]]) == close([[11 / 20, 9 / 20]])


def test_a_covariance_too_wide_to_estimate():
    with pytest.raises(ValueError, match="9,000 columns are over the limit of 1,000"):
        nb.GaussianBayes().fit([[0.0] * 9000] * 4, [0, 0, 1, 1])


@pytest.mark.parametrize("event_model", ["multinomial", "bernoulli", "complement"])
def test_memory_does_not_grow_to_words_times_classes(event_model):
    X = [" ".join(f"w{20 * c + i}" for i in range(20)) for c in range(200)]
    model = nb.TextNB(event_model=event_model).fit(X, range(200))
    tracemalloc.start()
    try:
        assert model.predict(X) == list(range(200))
        assert tracemalloc.get_traced_memory()[1] < 8 * 4000 * 200
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("new", [nb.MultinomialNB, nb.BernoulliNB, nb.CategoricalNB])
def test_the_ranking_of_many_classes_finds_the_extremes(new):
    rng = random.Random(1)
    X = [[rng.choice([0, 0, 0, 0, None, rng.randrange(9)]) for _ in range(6)] for _ in range(40)]
    model = new().fit(X, [rng.randrange(9) for _ in X])
    for each in summarise(model, lines=999).tables:
        [found] = [t for t in model.summary().telling if t[:3] == each[:3]]
        assert found.log_ratio == approx(max(each.logs) - min(each.logs))


def test_times_in_a_frame_and_in_its_array(tmp_path):
    pd = pytest.importorskip("pandas")
    days = [[datetime(2020, 1, d)] for d in (1, 1, 2)]
    frame, expected = pd.DataFrame(days).astype("datetime64[ns]"), [[9 / 11, 2 / 11]]
    nb.save(nb.CategoricalNB().fit(frame, [0, 0, 1]), tmp_path / "model.json")
    model = nb.load(tmp_path / "model.json")
    for X in frame, frame.values, list(frame.values), [list(row) for row in frame.values], days:
        assert model.predict_proba(X)[:1].tolist() == close(expected)


@pytest.mark.parametrize(("package", "new"), [("polars", "DataFrame"), ("pyarrow", "table")])
def test_frames_of_typed_columns(package, new):
    columns = {"day": [date(2020, 1, d) for d in (1, 1, 2, 2)], "x": [1.5, None, 4.0, 6.5]}
    columns |= {"s": ["a", "b", None, "b"], "n": [1, 2, 5, 9]}
    frame, y = getattr(pytest.importorskip(package), new)(columns), [0, 0, 1, 1]
    rows = [dict(zip(columns, row)) for row in zip(*columns.values())]
    model, expected = nb.MixedNB().fit(frame, y), nb.MixedNB().fit(rows, y)
    assert model.kinds_ == expected.kinds_
    assert list(map(list, model.predict_proba(frame))) == close(expected.predict_proba(rows))
    assert str(model.explain(frame.slice(0, 1))) == str(expected.explain(rows[0]))
    _, test, _, labels = nb.train_test_split(frame, frame["n"], random_state=0)
    assert list(nb.MixedNB().fit(test, labels).classes_) == [5]


@pytest.mark.parametrize("name", ["gaussian", "multinomial", "bernoulli", "categorical", "mixed"])
def test_masked_cells_in_lists_are_missing(name):
    masked = pytest.importorskip("numpy").ma.masked
    model, _, _ = sample(name)
    X, y = [[1, 2], [2, None], [None, 1], [5, 7], [7, 4]], [0, 0, 0, 1, 1]
    same = [[masked if x is None else x for x in row] for row in X]
    assert model.fit(same, y).predict_proba(same) == close(model.fit(X, y).predict_proba(X))


def test_a_count_under_a_mask_is_missing():
    masked = pytest.importorskip("numpy").ma.array(3, mask=True)
    model = nb.MultinomialNB().fit([[1, masked], [0, 2]], ["a", "b"])
    assert model.feature_count_ == [[1, 0], [0, 2]]


@NAIVE
@pytest.mark.parametrize("ddof", [0, 1])
def test_with_no_spread_in_any_class_the_spacing_gives_the_variance(new, ddof):
    model = new(ddof=ddof).fit([[1], [1], [3], [3], [9], [9]], list("aabbcc"))
    densities = [NormalDist(mu, (2**2 / 12) ** 0.5).pdf(2.5) for mu in (1, 3, 9)]
    assert model.predict_proba([[2.5]]) == close([[p / sum(densities) for p in densities]], 1e-7)


@pytest.mark.parametrize(
    "new",
    [
        nb.MixedNB,
        lambda: nb.Binned(nb.MixedNB()),
        lambda: nb.MinimumRisk(nb.GaussianNB(), [[0, 1], [1, 0]]),
    ],
)
def test_threads_lose_no_counts(new):
    model, interval = new(), sys.getswitchinterval()

    def learn(_):
        for _ in range(100):
            model.partial_fit([[x] for x in range(10)], [0, 1] * 5).predict([[1]])

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(learn, range(4)))
    finally:
        sys.setswitchinterval(interval)
    assert getattr(copy.deepcopy(model), "estimator_", model).class_count_ == [2000, 2000]
