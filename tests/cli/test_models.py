"""fit, predict and explain."""

import csv
import os
from pathlib import Path

import pytest

from purenb import CategoricalNB, GaussianNB, MinimumRisk, TextNB, load, save

FIT = "fit melons.csv --target sweet -o m.json"
MELON = "色泽=青绿 根蒂=蜷缩 敲声=浊响 纹理=清晰 脐部=凹陷 触感=硬滑 密度=0.697 含糖率=0.460"
LOSS = "decision\\truth,no,yes\nno,0,1\nyes,1,0\ntaste,0.1,0.1\n"


def rows(text):
    return list(csv.reader(text.splitlines()))


def test_fit_says_what_it_inferred_on_standard_error(purenb):
    result = purenb(FIT)
    assert not result.out
    assert "left out 'id': a row counter" in result.err
    assert load("m.json").kinds_ == {"colour": "categorical", "weight": "gaussian"}


def test_predict_writes_a_line_for_each_row_at_full_precision(purenb, write):
    purenb(FIT)
    write("new.csv", "Weight,Colour\n,BLACK\n?,purple\n")
    result = purenb("predict m.json new.csv")
    header, black, purple = rows(result.out)
    assert header == ["prediction", "P(no)", "P(yes)"]
    no, yes = 4 / 7 * 1 / 7, 3 / 7 * 3 / 6
    assert (black[0], float(black[2])) == ("yes", pytest.approx(yes / (no + yes), abs=1e-15))
    assert (purple[0], float(purple[1])) == ("no", pytest.approx(4 / 7, abs=1e-15))
    assert "never seen in training" in result.err


def test_predict_with_a_loss_from_a_file_or_from_the_model(purenb, write):
    purenb(FIT)
    write("loss.csv", LOSS)
    write("new.csv", "weight,colour\n,green\n9,black\n")
    out = purenb("predict m.json new.csv --loss loss.csv").out
    assert [row[0] for row in rows(out)[1:]] == ["taste", "yes"]
    save(MinimumRisk(load("m.json"), {"wait": {"no": 0, "yes": 0}}), "risk.json")
    assert rows(purenb("predict risk.json new.csv").out)[1][0] == "wait"


def test_an_impossible_row_is_placed(purenb, write):
    write("d.csv", "p,q,y\na,c,0\nb,d,1\n")
    write("new.csv", "p,q\n" + "a,c\n" * 20_000 + "\na,d\n")
    purenb("fit d.csv --target y --alpha 0 -o m.json")
    assert "new.csv, line 20003" in purenb("predict m.json new.csv", status=1).err


@pytest.mark.parametrize(
    ("label", "cell"),
    [
        ("=1+1", "'=1+1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("-2+3", "'-2+3"),
        (" +x", "' +x"),
        ("a;=1", "a;'=1"),
        ("\t=1", "\\t=1"),
        ("\x1b[2J", "\\x1b[2J"),
        ('a,"b"', 'a,"b"'),
        ("-1", "-1"),
        (-1, "-1"),
    ],
)
def test_labels_stay_text(purenb, write, label, cell):
    save(CategoricalNB().fit([{"x": "a"}], [label]), "m.json")
    write("new.csv", "x\na\n")
    assert rows(purenb("predict m.json new.csv").out)[1][0] == cell


def test_notes_and_errors_escape_control_characters(purenb, write):
    write("d.csv", "x\x1b[2J,y\n1,\x1b[31ma\n2,b\n3,b\n5,b\n")
    result = purenb("evaluate d.csv --target y")
    assert "\x1b" not in result.out + result.err + purenb("evaluate \x1b.csv", status=1).err


def test_an_input_is_never_overwritten(purenb, write):
    purenb("fit melons.csv --target sweet -o m.md")
    write("loss.md", LOSS)
    os.link("melons.csv", "link.csv")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    for command in [
        "fit melons.csv --target sweet -o ./melons.csv",
        "fit melons.csv --target sweet -o link.csv",
        "explain m.md weight=1 -o m.md",
        "explain m.md weight=1 --loss loss.md -o loss.md",
    ]:
        assert "would overwrite" in purenb(command, status=1).err
    purenb("fit melons.csv --target absent -o m.md", status=1)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_explain_the_books_example(purenb):
    purenb("fit watermelon --alpha 0 --ddof 1 --var-smoothing 0 -o m.json")
    out = purenb(f"explain m.json {MELON}").out
    assert all(figure in out for figure in ("8/17", "3/8", "1.959", "0.0524", "6.86e-5"))


@pytest.mark.parametrize(
    ("cells", "row"),
    [
        ("COLOUR=Green weight=1,5", {"colour": "green", "weight": 1.5}),
        ("weight=2 id=9 sweet=no", {"colour": None, "weight": 2.0}),
        ("colour=a=b weight=?", {"colour": "a=b", "weight": None}),
    ],
)
def test_explain_reads_cells_as_a_file_would(purenb, cells, row):
    purenb(FIT)
    assert purenb(f"explain m.json {cells}").out == f"{load('m.json').explain(row)}\n"


def test_explain_with_a_loss_into_files_and_as_a_summary(purenb, write):
    purenb(FIT)
    write("loss.csv", LOSS)
    assert "taste" in purenb("explain m.json --loss loss.csv colour=green").out
    working = load("m.json").explain({"colour": "green", "weight": None})
    for name, expected in [("a.html", working.to_html()), ("a.MD", working.to_markdown())]:
        assert not purenb(f"explain m.json colour=green -o {name}").out
        assert Path(name).read_text(encoding="utf-8") == expected
    assert purenb("explain m.json").out == f"{load('m.json').summary()}\n"


def test_explain_models_from_the_library(purenb):
    numbers = GaussianNB().fit([[1, 2], [2, 3], [5, 1], [6, 0]], [0, 0, 1, 1])
    words = TextNB().fit(["win cash", "see you"], ["spam", "ham"])
    for model, argument, row in [
        (numbers, "2=1.5", [None, 1.5]),
        (words, "text=win now", "win now"),
        (words, "win now", "win now"),
        (words, "win at x.org/?a=cash", "win at x.org/?a=cash"),
    ]:
        save(model, "m.json")
        assert purenb("explain m.json", argument).out == f"{model.explain(row)}\n"


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("size=1", "no column 'size'. The columns are 'colour', 'weight'"),
        ("green", "not COLUMN=VALUE"),
        ("weight=1 Weight=2", "given twice"),
        ("weight=heavy", "column 'weight': 'heavy' is not a number"),
        ("weight=1,234", "--decimal"),
        ("weight=1 -o a.pdf", ".html or .md"),
    ],
)
def test_explain_mistakes(purenb, arguments, expected):
    purenb(FIT)
    assert expected in purenb(f"explain m.json {arguments}", status=1).err


@pytest.mark.parametrize("options", ["", "--model text", "--model complement", "--calibrate"])
def test_ngrams_learn_not_good(purenb, write, options):
    rows = ["good not bad,yes", "bad not good,no"] * 3
    write("a.csv", "\n".join(["review,y", *rows]))
    write("new.csv", "review\nnot good\nnot bad\n")
    purenb(f"fit a.csv --target y --text review --ngrams 2 -o m.json {options}")
    assert [row[:2] for row in purenb("predict m.json new.csv").out.split()[1:]] == ["no", "ye"]


@pytest.mark.parametrize("options", ["--bins 4", "--model categorical --bins 4", "--model tan"])
def test_measurements_are_binned(purenb, options):
    purenb(f"fit iris -o m.json --calibrate {options}")
    working = purenb("explain m.json", "petal length (cm)=1.2").out
    assert "#" in working and "temperature" in working and "h(x) = setosa" in working


def test_auto_says_what_each_candidate_scored(purenb):
    said = purenb("fit iris --model auto -o m.json").err
    assert said.count("(chosen)") == 1 and "MixedNB()" in said
    assert "does not apply" in purenb("fit iris --model auto --bins 3 -o m.json", status=1).err


def test_the_tokenizer_is_saved_with_the_model(purenb, write):
    write("t.csv", "y,text\nyes,I like C#\nno,I like R\n")
    purenb("fit t.csv --target y --text text --tokenizer spaces -o m.json")
    assert load("m.json").tokenizer == "spaces"
    assert "needs a column of text" in purenb(f"{FIT} --tokenizer spaces", status=1).err


@pytest.mark.parametrize("first", ["{n}.5", ""], ids=["lowest values", "no values"])
def test_update_stops_when_the_first_file_misled_the_model(purenb, write, first):
    def lines(numbers, cell):
        return "".join(f"{cell.format(n=n)},{'ab'[n % 2]},{'pq'[n % 3 > 0]}\n" for n in numbers)

    write("first.csv", "size,kind,y\n" + lines(range(30), first))
    write("rest.csv", "size,kind,y\n" + lines(range(30, 300), "{n}.5"))
    purenb("fit first.csv --target y --model aode -o m.json")
    error = purenb("update m.json rest.csv -o new.json", status=1).err
    assert "'size'" in error and "fit again" in error.lower() and not os.path.exists("new.json")


@pytest.mark.parametrize("model", ["mixed", "aode"])
def test_update_turns_short_messages_into_words_when_longer_ones_come(purenb, write, model):
    write("first.csv", "y,kind,note\n" + "a,p,ok\nb,q,call me\n" * 5)
    write(
        "rest.csv", "y,kind,note\n" + "".join(f"a,q,my secret number is {n}\n" for n in range(40))
    )
    purenb(f"fit first.csv --target y --model {model} -o m.json")
    purenb("update m.json rest.csv -o m.json")
    assert "secret" in Path("m.json").read_text() and "my secret" not in Path("m.json").read_text()
