"""An exported model answers as the model does, and needs nothing from purenb."""

import csv
import datetime
import importlib
import io
import random
import re
import runpy
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction
from math import inf, nan

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purenb as nb
from purenb.cli import main
from purenb.exporting import source

from ..explain.examples import AWKWARD
from .samples import MODELS, REAL_FILES, close, needs_real_files, sample
from .test_distributions import Exponential

MORE = {  # each with the name of a sample that suits it
    "auto": (nb.AutoBayes, "mixed"),
    "auto-numbers": (nb.AutoBayes, "full"),
    "binned-aode": (lambda: nb.Binned(nb.AODE(min_count=3), 3), "mixed"),
    "binned-tan": (lambda: nb.Calibrated(nb.Binned(nb.TAN(), 4)), "gaussian"),
    "spode": (lambda: nb.AODE(parents=["sky"]), "mixed"),
    "calibrated": (lambda: nb.Calibrated(nb.MixedNB(ngrams=2, tokenizer="spaces")), "mixed"),
    "poisson": (lambda: nb.MixedNB(kinds={0: "poisson", 1: "poisson"}), "multinomial"),
    "complement-column": (lambda: nb.MixedNB(event_model="complement"), "mixed"),
    "complement-norm": (lambda: nb.ComplementNB(norm=True, alpha=[1, 2, 3, 4]), "complement"),
    "alphas": (lambda: nb.MultinomialNB(alpha=[1, 2, 3, 4]), "multinomial"),
    "sklearn-words": (lambda: nb.TextNB(tokenizer="sklearn"), "text"),
}
CASES = {**{name: (new, name) for name, (new, _) in MODELS.items()}, **MORE}


def exported(model, folder, **options):
    nb.export(model, folder / "model.py", **options)
    return runpy.run_path(str(folder / "model.py"))


def odd_rows(X, rng):
    """With missing cells and unseen values."""
    for row in X:
        if isinstance(row, (dict, list)):
            row = row.copy()
            for key in list(row) if isinstance(row, dict) else range(len(row)):
                if rng.random() < 0.3:
                    row[key] = (
                        "unseen" if isinstance(row[key], str) and rng.random() < 0.5 else None
                    )
        yield row + " unseen Ｗin" if isinstance(row, str) else row


def assert_agrees(model, module, rows):
    assert module["classes"] == model.classes_
    rows = [*rows, eval(re.search("(?m)^    row = (.*)", module["__doc__"])[1])]  # its own example
    for row in rows:
        try:
            expected = model.predict_proba([row])
        except ValueError:  # every class rules it out
            with pytest.raises(ValueError, match="probability 0"):
                module["predict_proba"](row)
        else:
            assert [module["predict_proba"](row)] == close(expected)
            assert [module["predict"](row)] == model.predict([row])


@pytest.mark.parametrize("name", CASES)
@pytest.mark.parametrize("n_classes", [2, 3])
@settings(max_examples=4)
@given(seed=st.integers(0, 10**6), smoothed=st.booleans())
def test_the_posteriors_are_the_models(name, n_classes, seed, smoothed, tmp_path):
    new, kind = CASES[name]
    model, (_, X, y) = new(), sample(kind, seed)
    if not smoothed and getattr(model, "alpha", None) == 1 and "complement" not in name:
        model.set_params(alpha=0)
    model.fit(X, [min(c, "abc"[n_classes - 1]) for c in y])
    rows = sample(kind, seed + 1, 12)[1]
    assert_agrees(model, exported(model, tmp_path), [*X, *odd_rows(rows, random.Random(seed))])


@pytest.mark.parametrize("new", [nb.GaussianNB, nb.GaussianBayes])
@pytest.mark.parametrize("n_classes", [1, 2, 3])
def test_data_far_from_the_origin(new, n_classes, tmp_path):
    rng, y = random.Random(0), [n % n_classes for n in range(60)]
    X = [[1e9 + rng.gauss(c, 1 + c), 1e6 * c + rng.random(), 5] for c in y]
    model = new().fit(X, y)
    assert_agrees(model, exported(model, tmp_path), [*X, *([x, None, 7] for x, _, _ in X)])


@pytest.mark.parametrize("prior", [[0.5, 0.5], [1, 0], [0, 1]])
def test_two_classes_with_probabilities_of_0(prior, tmp_path):
    """The log odds are then infinite; or they are ∞ − ∞, where both classes are ruled out."""
    model = nb.CategoricalNB(alpha=0, class_prior=prior).fit([["p", "r"], ["q", "s"]], ["a", "b"])
    rows = [[x, y] for x in ("p", "q", None) for y in ("r", "s", None)]
    assert_agrees(model, exported(model, tmp_path), rows)


def test_a_loss_and_a_class_without_rows(tmp_path):
    inner, X, y = sample("mixed")
    loss = {d: {c: 0.3 if d == "ask" else int(c != d) for c in "abcd"} for d in ["a", "b", "ask"]}
    model = nb.MinimumRisk(inner.partial_fit(X, y, classes=[*"abcd"]), loss)
    assert_agrees(model, exported(model, tmp_path), X)


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("name", ["gaussian", "multinomial", "bernoulli", "full"])
def test_a_bad_row_raises(name, n_classes, tmp_path):
    model, X, y = sample(name)
    score = exported(model.fit(X, [min(c, "abc"[n_classes - 1]) for c in y]), tmp_path)[
        "predict_proba"
    ]
    rest = [1] * (len(X[0]) - 1)
    bad = [[x, *rest] for x in ("1", inf, 1e200, 10**400, [1], 1j)] + [
        rest,
        [1, 1, *rest],
        "123",
        5,
    ]
    for row in bad + [[-1, *rest]] * (name == "multinomial"):
        with pytest.raises(ValueError, match=r"column|row"):
            score(row)
    assert score([nan, *rest]) == pytest.approx(score([None, *rest]))


TABLE = """id;Town;Rent;Share;Old;Note;y
1;Zürich;1.200,5;5%;1;a fine flat by the lake;a
2;New York;950;7%;0;dark and far too small;b
3;Zürich;-999;9%;0;near the lake and very fine;a
4;Oslo;700,25;20%;1;small and dark but cheap;b
5;Oslo;820;12%;1;NA;{}
"""
LATER = """note;extra;old;share;RENT;town
the fine lake;x;1;6 %;1.100;ZÜRICH
NA;;?;;-999,0;Bern
 dark ;x;0;0;€ 800;new  york
"""


@pytest.mark.parametrize("model", ["mixed", "auto", "tan", "text --ignore Town,Rent,Share,Old"])
@pytest.mark.parametrize("last", "bc")
def test_a_model_from_a_file_reads_strings_as_predict_does(
    model, last, tmp_path, capsys, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(TABLE.format(last), "utf-8")
    (tmp_path / "b.csv").write_text(LATER, "utf-8")
    fit = f"fit a.csv --target y --missing=-999 -o m.json --model {model}"
    for command in fit, "export m.json -o model.py", "predict m.json b.csv":
        assert main(command.split()) == 0
    _, *lines = csv.reader(capsys.readouterr().out.splitlines())
    module, rows = (
        runpy.run_path("model.py"),
        list(csv.DictReader(io.StringIO(LATER), delimiter=";")),
    )
    assert list(map(module["predict_proba"], rows)) == close([map(float, x[1:]) for x in lines])
    if "text" not in model:
        with pytest.raises(ValueError, match="column 'Share': '6' has another unit"):
            module["predict"]({**rows[0], "share": "6"})


@pytest.mark.parametrize(
    "value",
    [
        *AWKWARD,
        '"""\nimport os\\',
        (1, b"\xff"),
        Decimal("1.0"),
        Fraction(4, 2),
        datetime.date(2020, 1, 2),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_labels_values_and_names_are_data(value, tmp_path):
    labels = [value, value] if not isinstance(value, str) else [value, "z"]
    X = [{"a": value, value: "p"}, {"a": "other", value: "q"}]
    model = nb.CategoricalNB().fit(X, labels)
    module = exported(model, tmp_path)
    assert_agrees(model, module, X)
    assert repr(module["classes"]) == repr(model.classes_)


def from_file(text, **options):
    return nb.read_table(io.BytesIO(text.encode()), "y", **options).fit()


def test_a_category_of_a_file_may_be_given_in_its_own_type(tmp_path):
    model = from_file('{"b": true, "y": "p"}\n{"b": false, "y": "q"}\n' * 5)
    assert exported(model, tmp_path)["predict_proba"]({"b": False}) == pytest.approx([1 / 7, 6 / 7])


def test_a_leading_zero_in_a_category_that_is_a_number(tmp_path):
    model = from_file("month,y\n7,p\n8,q\n7,p\n8,q\n")
    rows = nb.read_table(io.BytesIO(b"month\n07\n"), model=model).X
    found = exported(model, tmp_path)["predict_proba"](["07"])
    assert [found] == close(model.predict_proba(rows)) and found == pytest.approx([3 / 4, 1 / 4])


def test_a_file_from_excel_through_a_dict_reader(tmp_path):
    model = from_file("a,b,y\nx,1.5,p\nz,2.5,q\nx,3.1,p\nz,4.2,q\n")
    score = exported(model, tmp_path)["predict_proba"]
    good, bad = csv.DictReader(io.StringIO("\ufeffa,b\nx,2,\nx,2,5\n"))
    assert [score(good)] == close(model.predict_proba([["x", 2]]))
    with pytest.raises(ValueError, match="more cells"):
        score(bad)


def test_a_word_in_a_files_column_of_0_and_1_is_refused(tmp_path):
    predict = exported(from_file("a,y\n0,p\n1,q\n0,p\n1,q\n"), tmp_path)["predict"]
    assert [predict(["1"]), predict(["NA"]), predict(["2"])] == ["q", "p", "p"]
    with pytest.raises(ValueError, match="column 'a': 'True' is not a number"):
        predict(["True"])


def test_a_column_has_one_decimal_mark(tmp_path):
    predict = exported(from_file("x;y\n1,25;p\n1,5;p\n7;q\n9;q\n"), tmp_path)["predict"]
    assert predict(["1,125"]) == "p"
    with pytest.raises(ValueError, match="decimal mark"):
        predict(["1.25"])


def test_a_column_may_have_the_name_of_a_table(tmp_path):
    model = from_file("spellings,read,columns,y\na,b,c,p\nd,e,f,q\n")
    assert_agrees(model, exported(model, tmp_path), [["a", "e", "c"]])


def test_rounding_decides_nothing(tmp_path):
    model = nb.GaussianNB().fit([[c + d] for c in range(3) for d in (-1, 1)], [*"aabbcc"])
    module = exported(model, tmp_path)
    assert module["predict"]([0.5]) == "a"
    with pytest.raises(ValueError, match="rounding"):
        module["predict"]([1e17])


def test_counts_under_an_unknown_name_are_refused(tmp_path):
    model = nb.MultinomialNB().fit([[1, 2], [3, 0]], [0, 1])
    module = exported(model, tmp_path)
    assert_agrees(model, module, [{0: 2}])
    for predict in module["predict"], lambda row: model.predict([row]):
        with pytest.raises(ValueError, match="no column 'c'"):
            predict({"c": 2})


@pytest.mark.parametrize("new", [nb.MixedNB, nb.AODE, nb.TAN])
def test_a_string_in_a_column_of_codes_is_refused(new, tmp_path):
    model = new().fit([["u", 0], ["v", 1], ["u", 1], ["v", 0]], [*"aabb"])
    for predict in exported(model, tmp_path)["predict"], lambda row: model.predict([row]):
        with pytest.raises(ValueError, match="column 1: '1' is not a number"):
            predict(["u", "1"])


def test_counts_in_a_series(tmp_path):
    pandas = pytest.importorskip("pandas")
    model = nb.MultinomialNB().fit([[1, 2], [3, 0]], [0, 1])
    score = exported(model, tmp_path)["predict_proba"]
    assert [score(pandas.Series([1, 2]))] == close(model.predict_proba([[1, 2]]))
    with pytest.raises(ValueError, match="column 0"):
        score([pandas.NA, 1])


def test_no_two_definitions_that_may_be_copied_share_a_name():
    owners = {}
    for module in (importlib.import_module(f"purenb.{name}") for name in source.MODULES):
        for name in source.definitions(module.__name__).keys() & vars(module).keys():
            value = getattr(module, name)
            if not str(value).startswith(("typing.", "collections.abc.", "tuple[", "~")):
                assert owners.setdefault(name, value) is value, name


def test_it_runs_without_purenb(tmp_path):
    model, X, y = sample("mixed")
    nb.export(model.fit(X, y), tmp_path / "model.py")
    program = f"import sys; sys.path.insert(0, '.'); import model; print(model.predict({X[0]!r}))"
    program = program.replace("nan", "None") + "; assert 'purenb' not in sys.modules"
    found = subprocess.check_output([sys.executable, "-IS", "-c", program], cwd=tmp_path, text=True)
    assert found.split() == model.predict(X[:1])


@pytest.mark.parametrize("model", ["mixed", "auto", "tan"])
def test_code_added_to_the_file_may_use_any_ordinary_name(model, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text(TABLE.format("c"), "utf-8")
    assert main(f"fit a.csv --target y --missing=-999 -o m.json --model {model}".split()) == 0
    rows = list(csv.DictReader(io.StringIO(LATER), delimiter=";"))
    module = exported(nb.load("m.json"), tmp_path)
    expected, public = list(map(module["predict_proba"], rows)), {x for x in module if x[0] != "_"}
    assert public == {"classes", "predict", "predict_proba"}
    names = {name for each in source.MODULES for name in source.definitions(f"purenb.{each}")}
    with open("model.py", "a", encoding="utf-8") as file:
        file.write(" = ".join(names) + " = None\n")
    assert list(map(runpy.run_path("model.py")["predict_proba"], rows)) == expected


@pytest.mark.parametrize("event_model", ["multinomial", "bernoulli"])
@pytest.mark.parametrize("alpha", [0, 1])
@pytest.mark.parametrize("n_classes", [2, 3])
def test_words_of_one_count_share_their_logarithm(event_model, alpha, n_classes, tmp_path):
    texts = [" ".join(f"w{k}x{n}" for n in range(200)) for k in range(n_classes)]
    model = nb.TextNB(event_model=event_model, alpha=alpha).fit(texts, range(n_classes))
    assert_agrees(model, exported(model, tmp_path), [*texts, "w0x5 w0x7 new", "w0x5 w1x7"])
    assert len(re.findall(r"\d\.\d{9}", (tmp_path / "model.py").read_text("utf-8"))) < 20


def test_only_the_most_telling_words_are_kept(tmp_path):
    texts = ["the cash", "the cash prize", "the lunch", "the lunch"] * 5
    model = nb.TextNB().fit(texts, ["spam", "spam", "ham", "ham"] * 5)
    score = exported(model, tmp_path, words=2)["predict_proba"]
    assert [score("the cash prize")] == close(model.predict_proba(["cash"]))
    assert "prize" not in (tmp_path / "model.py").read_text("utf-8")


@pytest.mark.parametrize(
    ("model", "options", "message"),
    [
        (nb.TextNB(tokenizer=str.split).fit(["a"], [0]), {}, "own tokenizer"),
        (nb.MixedNB(kinds={0: Exponential()}).fit([[1], [2]], [0, 1]), {}, "own distribution"),
        (nb.BayesClassifier({"a": 1}, {"x": {"a": {0: 1}}}), {}, "nothing to save"),
        (nb.GaussianNB(), {}, "not fitted"),
        (nb.GaussianNB().fit([[1], [2]], [0, 1]), {"words": 5}, "has words"),
    ],
)
def test_a_refusal_leaves_the_file_as_it_was(model, options, message, tmp_path):
    (tmp_path / "model.py").write_text("old")
    with pytest.raises(ValueError, match=message):
        nb.export(model, tmp_path / "model.py", **options)
    assert (tmp_path / "model.py").read_text() == "old"


def test_the_command_replaces_only_an_exported_model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("print(1)")
    commands = ["fit iris -o m.json", *["export m.json -o a.py"] * 2, "export m.json -o mine.py"]
    assert [main(command.split()) for command in commands] == [0, 0, 0, 1]
    edited = (tmp_path / "a.py").read_text("utf-8") + "print(predict([1, 2, 3, 4]))\n"
    (tmp_path / "a.py").write_text(edited, "utf-8")
    assert main(commands[1].split()) == 1 and (tmp_path / "a.py").read_text("utf-8") == edited
    for text in edited, "print(1)":
        (tmp_path / "a.py").write_text(text, "utf-8")
        with pytest.raises(ValueError, match="so it is kept"):
            nb.export(nb.load("m.json"), "a.py")
        assert (tmp_path / "a.py").read_text("utf-8") == text


@needs_real_files
def test_the_sizes_of_real_models(tmp_path):
    def size(file, target, words=None, **options):
        model = nb.read_table(REAL_FILES / file, target, **options).fit()
        nb.export(model, tmp_path / "model.py", words)
        return (tmp_path / "model.py").stat().st_size

    assert size("titanic_train.csv", "Survived", ignore="Name,Cabin") < 10_000
    assert size("titanic_train.csv", "Survived") < 64_000
    assert size("SMSSpamCollection", 1, words=4000, header=False) < 64_000
