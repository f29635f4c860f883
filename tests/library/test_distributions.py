"""Distributions of one's own, and the Poisson that is written as one."""

import copy
import json
from dataclasses import dataclass
from math import exp, factorial, inf, log, nan, sqrt

import pytest
from pytest import approx

import purenb as nb
from purenb.cli import main

from ..explain.examples import line
from .samples import close


class Exponential(nb.Distribution):
    def statistics(self, x):
        return (x,)

    def estimate(self, n, total):
        return {"rate": n / total}

    def log_density(self, x, rate):
        return log(rate) - rate * x


X = [
    {"wait": wait, "calls": calls} for wait, calls in [(1, 0), (3, 2), (None, 4), (6, 9), (10, nan)]
]
Y, QUERY = list("aaabb"), {"wait": 4, "calls": 3}  # the rates are 1/2 and 1/8, and 2 and 9


def new():
    return nb.MixedNB(kinds={"wait": Exponential(), "calls": "poisson"})


def poisson(x, rate):
    return rate**x * exp(-rate) / factorial(x)


def joints(model, row):
    return list(map(exp, model.predict_joint_log_proba([row])[0]))


EXPECTED = [3 / 5 * exp(-2) / 2 * poisson(3, 2), 2 / 5 * exp(-1 / 2) / 8 * poisson(3, 9)]


def test_the_joint_with_gaps():
    model = new().fit(X, Y)
    assert model.kinds_ == {"wait": "exponential", "calls": "poisson"}
    assert joints(model, QUERY) == approx(EXPECTED)
    assert joints(model, {"wait": 4, "calls": None}) == approx([0.3 * exp(-2), 0.05 * exp(-0.5)])


def test_weights_batches_and_merging():
    online = new()
    for row, label in zip(X, Y):
        online.partial_fit([row], [label])
    merged = new().partial_fit(X[:1], Y[:1]).merge(new().partial_fit(X[1:], Y[1:]))
    for model in online, merged, copy.deepcopy(merged):
        assert joints(model, QUERY) == approx(EXPECTED)
    copies = new().fit([X[0], *X, X[3]], ["a", *Y, "b"])
    assert new().fit(X, Y, [2, 1, 1, 2, 1]).predict_proba(X) == close(copies.predict_proba(X))


def test_a_file_names_no_code(tmp_path):
    path = tmp_path / "model.json"
    nb.save(new().fit(X[:4], Y[:4]), path)
    kinds = json.loads(path.read_text())["model"]["parameters"]["values"][0]
    assert kinds == {"keys": ["wait", "calls"], "values": [["custom", "exponential"], "poisson"]}
    loaded = nb.load(path, distributions=[Exponential()]).partial_fit(X[4:], Y[4:])
    assert joints(loaded, QUERY) == approx(EXPECTED)
    with pytest.raises(ValueError, match=r"'wait' has its own .*distributions=\[\.\.\.\]"):
        nb.load(path)
    with pytest.raises(ValueError, match="must be a list of objects"):
        nb.load(path, distributions=[Exponential])


def test_ones_own_poisson_is_not_taken_for_ours(tmp_path):
    own = type("Poisson", (Exponential,), {})()
    nb.save(nb.MixedNB(kinds={0: own}).fit([[1], [2]], [0, 1]), tmp_path / "model.json")
    with pytest.raises(ValueError, match="its own distribution, 'poisson'"):
        nb.load(tmp_path / "model.json")


def test_the_working_the_summary_and_the_pictures():
    model = new().fit(X, Y)
    working = model.explain(QUERY)
    assert line(working, "wait = 4")[:2] == ["0.0677", "0.0758"]  # e⁻²/2 and e^(−1/2)/8
    assert line(working, "exponential: rate") == ["0.500", "0.125"]
    assert line(model.summary(), "calls (poisson: rate)") == ["2.000", "9.000"]
    assert model.summary().telling[0].ratio == approx(poisson(9, 9) / poisson(9, 2))
    assert "density p(x|c)" in nb.pictures.distributions(model, "wait").svg
    assert "a: 0.135" in nb.pictures.distributions(model, "calls").svg  # P(0) = e⁻²
    assert "wait = 4" in nb.pictures.evidence(model, QUERY).svg


def test_regions_over_two_distributions():
    """The margin of the picture is below 0, which this distribution refuses."""
    strict = type("Strict", (Exponential,), {"statistics": lambda _, x: (sqrt(x) ** 2,)})()
    rows = [[0.1, 2], [2, 0.1], [7, 9], [9, 6]]
    model = nb.MixedNB(kinds={0: strict, 1: strict}).fit(rows, [0, 0, 1, 1])
    assert "2σ" not in nb.pictures.regions(model, rows, [0, 0, 1, 1]).svg


def test_a_class_whose_counts_are_all_zero():
    model = nb.MixedNB(kinds={0: "poisson"}).fit([[0], [0], [3], [5]], [0, 0, 1, 1])
    assert joints(model, [1]) == approx([poisson(1, 1 / 4) / 2, poisson(1, 4) / 2])


def test_a_class_with_no_value_takes_all_the_values():
    model = nb.MixedNB(kinds={0: "poisson"}).fit([[None], [1], [5]], [0, 1, 2])
    assert joints(model, [2])[0] == approx(poisson(2, 3) / 3)
    empty = nb.MixedNB(kinds={0: "poisson"}).fit([[None], [None]], [0, 1])
    assert empty.predict_proba([[2]]) == [[0.5, 0.5]]


@pytest.mark.parametrize("cell", [-1, 2.5])
def test_a_count_must_be_whole(cell):
    model, bad = new().fit(X, Y), [*X[:4], {"wait": 1, "calls": cell}]
    for call in lambda: model.partial_fit(bad, Y), lambda: model.predict(bad):
        with pytest.raises(nb.RowError, match=r"row 4, column 'calls': .*whole number"):
            call()
    assert joints(model, QUERY) == approx(EXPECTED)


def test_faults_in_ones_own_methods_are_placed():
    with pytest.raises(ValueError, match="column 0: exponential cannot be estimated for class 1"):
        nb.MixedNB(kinds={0: Exponential()}).fit([[1], [0]], [0, 1])
    for result in nan, inf:
        odd = type("Odd", (Exponential,), {"log_density": lambda _, x, rate, y=result: x > 2 and y})
        model = nb.MixedNB(kinds={0: odd()}).fit([[1], [2]], [0, 1])
        with pytest.raises(nb.RowError, match=r"row 2, column 0: odd .* has no density at 7"):
            model.predict([[None], [0], [7]])
    for kind, message in (nb.Distribution(), "no method statistics"), (Exponential, "object, not"):
        with pytest.raises(ValueError, match=message):
            nb.MixedNB(kinds={0: kind}).fit([[1]], [0])


def test_the_command_line_takes_a_saved_poisson(tmp_path, capsys):
    model = nb.MixedNB(kinds={"calls": "poisson"}).fit([{"calls": 1}, {"calls": 9}], ["a", "b"])
    nb.save(model, tmp_path / "model.json")
    (tmp_path / "new.csv").write_text("calls\n0\n12\n")
    assert main(["predict", str(tmp_path / "model.json"), str(tmp_path / "new.csv")]) == 0
    assert [row[0] for row in capsys.readouterr().out.splitlines()[1:]] == ["a", "b"]


def test_zero_counts_under_small_weights_and_in_every_class():
    model = nb.MixedNB(kinds={0: "poisson"})
    assert model.fit([[0], [0], [1], [3]], list("aabb"), [0.01] * 4).predict([[0]]) == ["a"]
    assert model.fit([[0]] * 4, [0, 0, 0, 1]).predict_proba([[3]]) == close([[3 / 4, 1 / 4]])


def test_a_dataclass_and_bars_far_apart():
    own = dataclass(type("Own", (Exponential,), {"discrete": True}))()
    model = nb.MixedNB(kinds={0: own}).fit([[1], [2], [1000], [1010]], [0, 0, 1, 1])
    svg = nb.pictures.distributions(model, 0).svg
    assert all(words in svg for words in (">2<", ">1005<", "some of its values"))
