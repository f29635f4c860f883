"""The printed working, against the books' own."""

import pytest

import purenb as nb
from purenb.terminal import width

from .examples import MELONS, china_model, line, melon_model

QUERY = "Chinese Chinese Chinese Tokyo Japan"


@pytest.mark.parametrize(
    ("first", "cells"),
    [
        ("P(c)", ["9/17 = 0.529", "8/17 = 0.471"]),
        ("色泽 = 青绿", ["3/9 = 0.333", "3/8 = 0.375", "是 ×1.13"]),
        ("根蒂 = 蜷缩", ["3/9 = 0.333", "5/8 = 0.625"]),
        ("敲声 = 浊响", ["4/9 = 0.444", "6/8 = 0.750"]),
        ("纹理 = 清晰", ["2/9 = 0.222", "7/8 = 0.875", "是 ×3.94"]),
        ("脐部 = 凹陷", ["2/9 = 0.222", "5/8 = 0.625"]),
        ("触感 = 硬滑", ["6/9 = 0.667", "6/8 = 0.750"]),
        ("密度 = 0.697", ["1.203", "1.959"]),
        ("μ, σ", ["0.496, 0.195", "0.574, 0.129"]),
        ("含糖率 = 0.46", ["0.0662", "0.788"]),
        ("P(c, x)", ["6.86e-5", "0.0524"]),
        ("h(x) = 是", []),
    ],
)
def test_zhou_worked_example(first, cells):
    assert line(melon_model().explain(MELONS.data[0]), first)[: len(cells)] == cells


def test_the_stages_are_numbered_and_line_up_in_80_columns():
    text = str(melon_model().explain(MELONS.data[0]))
    places = [text.index(n) for n in ("式25", "(7.17)", "(7.18)", "式24", "式21", "式6")]
    assert places == sorted(places)
    assert max(map(width, text.splitlines())) <= 80
    cells = ["c = 是", "8/17", "3/8", "1.959", "0.788", "0.0524"]
    rows = [row for row in text.splitlines() if ") = " not in row]  # only the tables
    assert len({width(r[: r.index(c)]) for c in cells for r in rows if c in r}) == 1


def test_zhou_laplace_correction():
    working = melon_model(alpha=1, prior_alpha=1).explain(MELONS.data[0])
    assert line(working, "P(c)")[1] == "(8+1)/(17+2) = 9/19 = 0.474"
    assert line(working, "色泽 = 青绿")[1] == "(3+1)/(8+3) = 4/11 = 0.364"
    assert line(working, "P(c, x)") == ["7.72e-5", "0.0256"]
    assert "(7.19)" in str(working) and "(7.20)" in str(working)


def test_manning_multinomial():
    working = china_model().explain(QUERY)
    assert line(working, "chinese (3 times)") == [
        "(1+1)/(3+6) = 2/9 = 0.222",
        "(5+1)/(8+6) = 6/14 = 0.429",
        "yes ×7.17",  # (27/14)³
    ]
    assert line(working, "P(c, x)") == ["1.35e-4", "3.01e-4"]  # 8/59049 and 81/268912


def test_manning_bernoulli():
    working = china_model(event_model="bernoulli").explain(QUERY)
    assert line(working, "chinese")[1] == "(3+1)/(3+2) = 4/5 = 0.800"
    assert line(working, "macao absent")[1] == "(2+1)/(3+2) = 3/5 = 0.600"
    assert line(working, "P(c, x)") == ["0.0219", "0.00518"]  # 16/729 and 81/15625


def test_the_cell_example():
    rows = [["x"]] * 3 + [["o"]] * 7
    labels = [0, 1, 1, 0, 0, 0, 0, 1, 1, 1]
    model = nb.CategoricalNB(alpha=0, class_prior=[0.9, 0.1]).fit(rows, labels)
    working = nb.MinimumRisk(model, [[0, 6], [1, 0]]).explain(["x"])
    assert working.risk == pytest.approx([12 / 11, 9 / 11])
    assert line(working, "0") == ["0 × 0.818 + 6 × 0.182", "1.091"]
    assert "h(x) = 1\n  Without the loss it would be 0" in str(working)


def test_full_covariance_by_hand():
    rising, falling = [[0, 0], [1, 2], [2, 1], [3, 3]], [[0, 3], [1, 1], [2, 2], [3, 0]]
    model = nb.GaussianBayes().fit(rising + falling, ["a", "a", "a", "a", "b", "b", "b", "b"])
    working = model.explain([2.5, 2.5])  # Σ = [[5/4, ±1], [±1, 5/4]] and x − μ = (1, 1)
    assert line(working, "Σ, row x[0]") == ["1.250 1.000", "1.250 -1.000"]
    assert line(working, "|Σ|") == ["0.563", "0.563"]
    assert line(working, "(x − μ)ᵀΣ⁻¹(x − μ)") == ["0.889", "8.000"]
    assert line(working, "p(x|c)")[:2] == ["0.136", "0.00389"]
    assert line(model.explain([None, 2.5]), "|Σ|") == ["1.250", "1.250"]


def test_li_hang_in_exact_fractions():
    X = list(zip([1] * 5 + [2] * 5 + [3] * 5, "SMMSSSMMLLLMMLL"))
    y = [-1, -1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, -1]
    working = nb.CategoricalNB(alpha=0).fit(X, y).explain((2, "S"))
    assert line(working, "exactly") == ["1/15", "1/45"]
    assert "P(-1, x) = 6/15 × 2/6 × 3/6 = 1/15" in str(working)
    assert "P(x) = 1/15 + 1/45 = 4/45" in str(working)
    smoothed = nb.CategoricalNB(alpha=1, prior_alpha=1).fit(X, y).explain((2, "S"))
    assert line(smoothed, "exactly") == ["28/459", "5/153"]
    assert line(china_model().explain(QUERY), "exactly") == ["8/59049", "81/268912"]
    assert "exactly" not in str(melon_model().explain(MELONS.data[0]))
