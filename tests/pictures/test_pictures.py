"""Read each picture back, through its own axes, and compare it with the mathematics."""

import doctest
import math
import re
from pathlib import Path
from statistics import NormalDist
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import purenb as nb
from purenb import pictures
from purenb.pictures.chart import COLOURS
from purenb.pictures.columns import DASHES
from purenb.pictures.maps import SHAPES
from purenb.terminal import printable

from ..explain.examples import AWKWARD, MELONS, awkward_model, china_model, melon_model
from ..library.samples import every_model, sample

DOCS = Path(__file__).parents[2] / "docs"
SQUARES = [[u + du, v] for du in (0, 4) for u in (-1, 1) for v in (-1, 1)]  # about (0, 0), (4, 0)
SIDES = ["left"] * 4 + ["right"] * 4


def elements(picture, name):
    assert not re.search(r"\b(nan|inf)\b", picture.svg)
    root = ElementTree.fromstring(picture.svg.encode())
    return list(root.iter("{http://www.w3.org/2000/svg}" + name))


def texts(picture):
    return [each.text for each in elements(picture, "text")]


def tick(picture, label, axis="x"):
    anchor, offset = ("middle", 0) if axis == "x" else ("end", 4)
    found = [
        e for e in elements(picture, "text") if (e.text, e.get("text-anchor")) == (label, anchor)
    ]
    return float(found[0].get(axis)) - offset


def points(path):
    numbers = list(map(float, re.findall(r"-?[\d.]+", path.get("d"))))
    return list(zip(numbers[::2], numbers[1::2]))


def test_each_bar_is_as_long_as_its_log_ratio():
    picture = pictures.evidence(melon_model(), MELONS.data[0])
    one, ten = tick(picture, "×1"), tick(picture, "×10")
    bars = [e for e in elements(picture, "rect") if e.get("fill") in COLOURS][:10]
    ends = [(float(e.get("x")), float(e.get("x")) + float(e.get("width"))) for e in bars]
    ratios = [10 ** ((left + right - 2 * one) / (ten - one)) for left, right in ends]
    book = [8 / 9, 0.788 / 0.0662, 63 / 16, 45 / 16, 15 / 8, 27 / 16, 1.959 / 1.203, 9 / 8, 9 / 8]
    assert ratios == pytest.approx([*book, 0.05238 / 6.858e-5], rel=0.01)


def test_evidence_against_a_chosen_class():
    X, y = nb.datasets.load_iris(return_X_y=True)
    model = nb.GaussianNB().fit(X, y)
    assert "← favours 1" in texts(pictures.evidence(model, X[0]))
    assert "← favours 2" in texts(pictures.evidence(model, X[0], against=2))
    with pytest.raises(ValueError, match="against=7 is not among"):
        pictures.evidence(model, X[0], against=7)


def test_evidence_with_zero_factors():
    model = nb.CategoricalNB(alpha=0).fit([[0, 0], [1, 1]], ["a", "b"])
    assert {"No decision", "×∞", "0/0"} <= set(texts(pictures.evidence(model, [0, 1])))


@every_model
def test_every_model_can_be_drawn(name):
    model, X, y = sample(name)
    model.partial_fit(X, y, classes=[*"abcd"])
    assert f"Decision: {model.predict(X[:1])[0]}" in texts(pictures.evidence(model, X[0]))
    for column in model._features():
        shown = set(texts(pictures.distributions(model, column)))
        assert shown >= {*"abc"} and not any(text.startswith("d: ") for text in shown)


def test_a_curve_peaks_at_its_mean():
    picture = pictures.distributions(nb.GaussianNB().fit(SQUARES, SIDES), 0)
    curves = [points(e) for e in elements(picture, "path") if e.get("stroke") in COLOURS][:2]
    floor, level = tick(picture, "0", "y"), tick(picture, "0.4", "y")
    height = floor + (level - floor) / 0.4 / math.sqrt(2 * math.pi)
    for curve, mean in zip(curves, "04"):
        assert min(curve, key=lambda x: abs(x[0] - tick(picture, mean))) == pytest.approx(
            (tick(picture, mean), height), abs=0.2
        )


def test_bars_for_categories_and_words():
    assert {"清晰", "是: 0.875", "否: 0.222"} <= {
        *texts(pictures.distributions(melon_model(), "纹理"))
    }
    assert {"yes: 0.429", "no: 0.222"} <= {*texts(pictures.distributions(china_model(), "chinese"))}


@pytest.mark.parametrize("kind", [nb.GaussianNB, nb.GaussianBayes])
def test_a_loss_moves_the_boundary(kind):
    """The log odds are 4u − 8, so a loss of e⁴ to 1 moves the boundary from u = 2 to u = 1."""
    loss = {"left": {"left": 0, "right": math.exp(4)}, "right": {"left": 1, "right": 0}}
    picture = pictures.regions(nb.MinimumRisk(kind(), loss).fit(SQUARES, SIDES), SQUARES, SIDES)
    panel = elements(picture, "svg")[1]
    for path, u in zip(panel[-2:], "21"):
        xs, ys = zip(*points(path))
        assert xs == pytest.approx([tick(picture, u) - float(panel.get("x"))] * len(xs), abs=0.2)
        assert (min(ys), max(ys)) == (0, 400)
    assert panel[-2].get("stroke-dasharray") and not panel[-1].get("stroke-dasharray")


def test_other_columns_are_marginalised_out_and_names_match_in_any_order():
    iris = nb.datasets.load_iris()
    rows = [dict(zip("abcd", row)) for row in iris.data]
    pairs = [{"c": row["c"], "a": row["a"]} for row in rows]
    whole, part = (nb.GaussianBayes().fit(X, iris.target) for X in (rows, pairs))
    drawn = [pictures.regions(m, rows, iris.target, columns=("a", "c")) for m in (whole, part)]
    assert drawn[0] == drawn[1]


def test_a_foreign_classifier_has_the_same_boundary():
    peer = pytest.importorskip("sklearn.naive_bayes").GaussianNB().fit(SQUARES, SIDES)
    ours = nb.GaussianNB().fit(SQUARES, SIDES)
    panels = [elements(pictures.regions(m, SQUARES, SIDES), "svg")[1] for m in (peer, ours)]
    flat = [[x for point in points(panel[-1]) for x in point] for panel in panels]
    assert flat[0] == pytest.approx(flat[1], abs=0.2)
    with pytest.raises(ValueError, match="needs one of purenb's classifiers"):
        pictures.evidence(peer, [0, 0])


@pytest.mark.parametrize(("scale", "shift"), [(1e-90, 0), (1e90, 0), (1, 1e15), (0, 3)])
def test_any_units_fit_the_picture(scale, shift):
    X = [[u * scale + shift, v] for u, v in SQUARES]
    model = nb.GaussianNB().fit(X, SIDES)
    drawn = [
        pictures.regions(model, X, SIDES),
        pictures.evidence(model, [X[0][0] + 1e6 * scale, 1e6]),
    ]
    for picture in [*drawn, pictures.distributions(model, 0 if scale else 1)]:
        width = float(elements(picture, "svg")[0].get("width"))
        upright = [e for e in elements(picture, "text") if not e.get("transform")]
        assert all(0 < float(e.get("x")) < width for e in upright)


def test_twenty_classes_each_look_different():
    for marks in SHAPES, DASHES:
        assert len({(COLOURS[k % len(COLOURS)], marks[k % len(marks)]) for k in range(20)}) == 20
    X = [[k % 20 + (k % 3) / 9, k / 3000] for k in range(3000)]
    y = [f"c{k % 20}" for k in range(3000)]
    shown = texts(pictures.regions(nb.GaussianNB().fit(X, y), X, y))
    assert shown.count("c9") == 2 and "2,000 of 3,000 rows are drawn" in shown


@pytest.mark.parametrize("text", AWKWARD, ids=range(len(AWKWARD)))
def test_users_text_stays_text(text):
    model, row = awkward_model(text)
    y, names = [text] * 4 + ["z"] * 4, [text, "v"]
    plane = nb.GaussianNB().fit(SQUARES, y, feature_names=names)
    drawn = [pictures.evidence(model, row), pictures.regions({text: plane}, SQUARES, y)]
    for picture in [*drawn, *(pictures.distributions(model, column) for column in row)]:
        tags = {each.tag.partition("}")[2] for each in elements(picture, "svg")[0].iter()}
        assert tags <= {"svg", "title", "rect", "text", "path", "ellipse"}
        assert any(printable(text) in each for each in texts(picture))
        assert repr(picture).isprintable()


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (None, "choose two of the columns"),
        (("密度", "密度"), "choose two of the columns"),
        (("密度", "重量"), "there is no column '重量'"),
        (("密度", "色泽"), "row 0, column '色泽': '青绿' is not a number"),
    ],
)
def test_regions_needs_two_measurements(columns, message):
    with pytest.raises(ValueError, match=message):
        pictures.regions(melon_model(), MELONS.data, MELONS.target, columns=columns)


def test_what_cannot_be_drawn_says_why():
    with pytest.raises(ValueError, match="no column '重量'; it has"):
        pictures.distributions(melon_model(), "重量")
    with pytest.raises(ValueError, match="'paris' is not in the model's vocabulary"):
        pictures.distributions(china_model(), "paris")
    with pytest.raises(ValueError, match="no Gaussian columns"):
        pictures.regions(nb.CategoricalNB().fit(SQUARES, SIDES), SQUARES, SIDES)
    with pytest.raises(ValueError, match="one class"):
        pictures.evidence(nb.GaussianNB().fit([[1], [2]], [0, 0]), [1])
    with pytest.raises(nb.NotFittedError):
        pictures.regions(nb.GaussianNB(), SQUARES, SIDES)


def test_the_pictures_in_the_manual_are_current(tmp_path, monkeypatch):
    page = "".join((DOCS / f).read_text(encoding="utf-8") for f in ("explain.md", "textbooks.md"))
    monkeypatch.chdir(tmp_path)
    code = "\n".join(re.findall(r"(?s)```pycon\n(.*?)```", page))
    exec("".join(each.source for each in doctest.DocTestParser().get_examples(code)), {})
    made, kept = (
        {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.svg")}
        for folder in (tmp_path, DOCS / "pictures")
    )
    assert made == kept, f"copy the pictures from {tmp_path} to docs/pictures"


def two_classes(a, b, prior=0.5, key="x"):
    return nb.BayesClassifier({"a": prior, "b": 1 - prior}, {key: {"a": a, "b": b}})


def thresholds_drawn(picture):
    return [
        points(e)[0][0] for e in elements(picture, "path") if e.get("stroke-dasharray") == "4 3"
    ]


def test_a_wide_density_does_not_hide_a_narrow_one():
    picture = pictures.decision(two_classes(NormalDist(0, 1), NormalDist(1, 1000)))
    left, right = thresholds_drawn(picture)
    assert right - left > 100 and "the curves go on beyond this range" in texts(picture)


def test_a_far_threshold_is_shown():
    assert thresholds_drawn(pictures.decision(two_classes(NormalDist(0), NormalDist(1), 0.9999)))


@pytest.mark.parametrize("draw", [pictures.decision, pictures.distributions])
def test_curves_keep_to_the_given_range(draw):
    model = two_classes(NormalDist(0), NormalDist(1))
    picture = draw(model, "x", xlim=(-1, 3))
    curve = next(points(e) for e in elements(picture, "path") if e.get("stroke") == COLOURS[0])
    assert (curve[0][0], curve[-1][0]) == (tick(picture, "-1"), tick(picture, "3"))
    with pytest.raises(ValueError, match="xlim must be"):
        draw(model, "x", xlim=(3, 1))


@pytest.mark.parametrize("prior", [0.5, 1 - 1e-12])
@pytest.mark.parametrize("limits", [{}, {"xlim": (0, 20), "ylim": (-4, 8)}])
def test_regions_need_no_rows_and_show_the_boundary(prior, limits):
    """The boundary is u = 1 + ln(P(a) / P(b)) / 2."""
    a, b = (nb.MultivariateNormal([u, 0], [[1, 0], [0, 1]]) for u in (0, 2))
    picture = pictures.regions(two_classes(a, b, prior, ("u", "v")), **limits)
    panel = elements(picture, "svg")[1]
    [line] = [e for e in panel if e.get("stroke") == "#222"]
    ticks = [e for e in elements(picture, "text") if e.get("y") == "457"]
    (u0, x0), (u1, x1) = ((float(e.text), float(e.get("x"))) for e in ticks[:2])
    u = u0 + (float(panel.get("x")) + points(line)[0][0] - x0) * (u1 - u0) / (x1 - x0)
    assert u == pytest.approx(1 + math.log(prior / (1 - prior)) / 2, abs=0.05)


def test_a_picture_is_not_saved_under_the_name_of_another_format(tmp_path):
    with pytest.raises(ValueError, match=r"end in \.svg"):
        pictures.distributions(melon_model(), "纹理").save(tmp_path / "x.png")
    assert not list(tmp_path.iterdir())


def test_regions_are_white_where_no_class_can_occur():
    """Class a is uniform on the square from 0 to 2, and b on the square from 1 to 4."""

    def uniform(low, high):
        return SimpleNamespace(pdf=lambda x: (low <= x <= high) / (high - low))

    column = {"a": uniform(0, 2), "b": uniform(1, 4)}
    model = nb.BayesClassifier({"a": 0.5, "b": 0.5}, {"u": column, "v": column})
    assert "white: every class has density 0" in texts(pictures.regions(model))
    panel = elements(pictures.regions(model, xlim=(-1, 7), ylim=(-1, 7)), "svg")[1]

    def extent(key, colour):
        [path] = [e for e in panel if e.get(key) == colour]
        across = [x / 50 - 1 for x, _ in points(path)]  # 400 pixels for 8 units
        return round(min(across), 1), round(max(across), 1)

    assert extent("fill", COLOURS[0]) == (0, 2) and extent("fill", COLOURS[1]) == (1, 4)
    assert extent("stroke", "#222") == (1, 2)  # the edge of the white is no decision boundary


def test_an_average_says_which_parts_are_of_one_member():
    """That member may favour another class than the average does."""
    X, y = nb.datasets.load_iris(return_X_y=True)
    average, single = nb.AutoBayes().fit(X, y), nb.AutoBayes().fit([[1], [2]], [0, 1])
    assert "heaviest member" in pictures.evidence(average, X[0]).svg
    assert "follows the weighted average" in average.explain(X[0]).to_markdown()
    assert "heaviest member" not in pictures.evidence(single, [1]).svg
