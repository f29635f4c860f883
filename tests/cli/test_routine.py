"""A month with a saved model: update it, score it, join its predictions back and explain one."""

import csv
import json
import random
from pathlib import Path

import pytest

import purenb as nb

HEAD = "id;plan;stars;spend;note;left\n"
JANUARY = "".join(
    f"{i};{['basic', 'Gold'][i % 3 == 0]};{i % 2};{i * 7 % 11},5;call number {i} was fine;"
    f"{['No', 'Yes'][i % 4 == 0]}\n"
    for i in range(1, 13)
)
FEBRUARY = (
    "13;GOLD;1;-9;so very bad;no\n14;Été;2;3,25;bad call again;YES\n15;été;2,0;1;;yes\n16;;;;;\n"
)
READING = "--case fold --missing=-9 --categorical stars --decimal , --encoding cp1252"


@pytest.fixture
def months(purenb):
    for name, rows in {"jan": JANUARY, "feb": FEBRUARY, "both": JANUARY + FEBRUARY}.items():
        Path(f"{name}.csv").write_text(HEAD + rows, "cp1252")
    purenb(f"fit jan.csv --target left -o jan.json {READING}")


def statistics(path):
    model = nb.load(path)
    rows = nb.read_table("both.csv", model=model, encoding="cp1252").X
    return model.classes_, model.class_count_, model.categories_, model.predict_log_proba(rows)


@pytest.mark.parametrize(
    "model", ["mixed", "aode --ignore spend", "categorical --ignore note,spend"]
)
def test_update_equals_a_fit_on_both(purenb, months, model):
    for name in "jan", "both":
        purenb(f"fit {name}.csv --target left -o {name}.json {READING} --model {model}")
    said = purenb("update jan.json feb.csv -o new.json --encoding cp1252").err
    assert "3 more rows, 15 in all" in said and "which is learned: 'Été', 'été'" in said
    updated = nb.read_table("feb.csv", model=nb.load("jan.json"), encoding="cp1252").update()
    nb.save(updated, "python.json")
    *counts, logs = statistics("both.json")
    for path in "new.json", "python.json":
        assert statistics(path) == (*counts, [pytest.approx(each) for each in logs])


def test_the_other_python_routes_are_right_or_refused(purenb, write):
    model = nb.read_table("melons.csv", "sweet").fit()
    write("more.csv", "colour,weight,sweet\nblack,2,YES\nwhite,1,NO\n")
    assert nb.read_table("more.csv", model=model).y == ["yes", "no"]
    apart = nb.read_table("more.csv", "sweet")
    with pytest.raises(ValueError, match=r"spelled another way.*update\(\)"):
        model.partial_fit(apart.X, apart.y)
    assert model.class_count_ == [4, 3]


def test_a_failed_update_writes_nothing_and_a_loss_is_kept(purenb, write):
    loss = {"eat": {"yes": 0, "no": 2}, "wait": {"yes": 1, "no": 0}}
    nb.save(nb.MinimumRisk(nb.read_table("melons.csv", "sweet").fit(), loss), "m.json")
    before = Path("m.json").read_bytes()
    write("new.csv", "colour,weight,sweet\nblack,2,yes\nwhite,1,yse\n")
    assert "line 3, column 'sweet'" in purenb("update m.json new.csv -o m.json", status=1).err
    assert "yse" in purenb("update m.json new.csv -o m.json --new-labels", status=1).err
    assert "yse" in purenb("score m.json new.csv --new-labels", status=1).err
    assert "overwrite the input" in purenb("update m.json new.csv -o new.csv", status=1).err
    assert Path("m.json").read_bytes() == before
    purenb("update m.json melons.csv -o m.json")
    assert (nb.load("m.json").loss, nb.load("m.json").estimator_.class_count_) == (loss, [8, 6])


def test_an_update_that_could_not_predict_is_not_saved(purenb, write):
    write("first.csv", "u,v,c\n1,2,a\n2,1,a\n4,5,a\n7,1,b\n8,3,b\n9,9,b\n")
    write("more.csv", "u,v,c\n1,2,z\n2,4,z\n3,6,z\n")
    purenb("fit first.csv --target c --model full-covariance -o m.json")
    before = Path("m.json").read_bytes()
    assert "singular" in purenb("update m.json more.csv --new-labels -o m.json", status=1).err
    assert Path("m.json").read_bytes() == before


def test_score_is_evaluate_on_another_file(purenb, months):
    report = purenb(f"evaluate jan.csv --target left --test feb.csv {READING}").out
    assert (
        purenb("score jan.json feb.csv --encoding cp1252").out == report and "tested on 3" in report
    )


@pytest.mark.parametrize("classes", ["aaaaab", "aaabc"])
def test_the_scores_are_scikit_learns(purenb, write, classes):
    metrics = pytest.importorskip("sklearn.metrics")
    rng = random.Random(0)
    y = [rng.choice(classes) for _ in range(300)]
    write("d.csv", "x,y\n" + "".join(f"{round(rng.gauss(2 * ord(c), 1))},{c}\n" for c in y))
    write("loss.csv", "decision\\truth,a,b,c\na,0,9,9\nb,1,0,1\nc,2,2,0\n")
    purenb("fit d.csv --target last -o m.json")
    lines = list(csv.reader(purenb("predict m.json d.csv").out.splitlines()))[1:]
    guesses, P = [line[0] for line in lines], [list(map(float, line[1:])) for line in lines]
    scores = json.loads(purenb("score m.json d.csv --json").out)
    assert scores["f1"] == pytest.approx(metrics.f1_score(y, guesses, average=None))
    assert scores["macro_f1"] == pytest.approx(metrics.f1_score(y, guesses, average="macro"))
    sure = [guess == c for guess, c, p in zip(guesses, y, P) if max(p) >= 0.99]
    assert (scores["n_sure"], scores["n_sure_correct"]) == (len(sure), sum(sure)) != (0, 0)
    if "c" in classes:
        scores = json.loads(purenb("score m.json d.csv --json --loss loss.csv").out)
        assert "auc" not in scores and scores["constant_decision"] == "b"
        assert scores["constant_loss"] == pytest.approx(1 - y.count("b") / 300)
    else:
        assert scores["auc"] == pytest.approx(metrics.roc_auc_score(y, [p[1] for p in P]))


def test_keep_copies_cells_as_text_and_in_step(purenb, write):
    purenb("fit melons.csv --target sweet -o m.json")
    rows = [["007", "a,b"], ["=1+1", ""], *([str(i), "x" * 99] for i in range(2000))]
    lines = [f'{key},"{name}",green,{i % 4}' for i, (key, name) in enumerate(rows)]
    write("new.csv", "\n\n".join(["Key,@name,colour,weight", *lines]))
    head, *found = csv.reader(purenb("predict m.json new.csv --keep key,@name").out.splitlines())
    rows[1][0] = "'=1+1"
    assert head[:3] == ["Key", "'@name", "prediction"] and [line[:2] for line in found] == rows
    plain = list(csv.reader(purenb("predict m.json new.csv").out.splitlines()))
    assert [line[2:] for line in found] == plain[1:]
    assert "no column 'kee'" in purenb("predict m.json new.csv --keep kee", status=1).err


def test_explain_a_row_of_a_file(purenb):
    purenb("fit melons.csv --target sweet -o m.json")
    typed = purenb("explain m.json colour=black weight=2.25").out
    assert purenb("explain m.json --file melons.csv --row 2").out == typed
    for row in 0, 8:
        assert "from 1 to" in purenb(f"explain m.json --file melons.csv --row {row}", status=1).err
    assert "--file DATA --row N" in purenb("explain m.json --row 1", status=1).err


def test_first_and_last_unless_a_column_has_that_name(purenb, write):
    write("d.csv", "p,last,q,\nfirst,u,a,\nfirst,v,a,\nb,v,b,\nb,u,b,\n")
    for target, found in {"first": "p", "last": "last"}.items():
        assert f"target '{found}'" in purenb(f"fit d.csv --target {target} -o m.json").err
    write("d.csv", "1.5,a\n2.5,b\n3,a\n")
    assert "--no-header" in purenb("fit d.csv --target last -o m.json", status=1).err


@pytest.mark.parametrize(
    "messages",
    [
        ["win cash, now", "see you, Bo"],
        ['"win', "1,000; ok", "cash"],
        ["I will note it"],
        ["note me", "see you"],
    ],
)
@pytest.mark.parametrize("training", ["--target y", "--target first --no-header", None])
def test_one_message_a_line(purenb, write, messages, training):
    texts, labels = ["win cash right now", "see you at noon"], ["spam", "ham"]
    model = nb.TextNB().fit(texts, labels)
    nb.save(model, "m.json")
    if training:
        lines = ["y,note"] * ("--no" not in training) + [f"{c},{x}" for c, x in zip(labels, texts)]
        write("d.csv", "\n".join(lines))
        purenb(f"fit d.csv {training} -o m.json")
    write("new.txt", "\n".join(messages))
    found = list(csv.reader(purenb("predict m.json new.txt").out.splitlines()))[1:]
    expected = model.predict_proba(messages)
    assert [list(map(float, line[1:])) for line in found] == list(map(pytest.approx, expected))
    if training == "--target y":  # a table with other names is not taken for messages
        write("new.csv", "Who,SMS body\nAn,win cash\nBo,see you\n")
        assert "needs 1 more column" in purenb("predict m.json new.csv", status=1).err
        write("new.csv", "Message\nwin cash\n")
        assert len(purenb("predict m.json new.csv").out.splitlines()) == 2
    write("new.txt", '"win\ncash"\n')
    assert "--quotes text" in purenb("predict m.json new.txt", status=1).err


def test_a_later_file_is_never_tried_in_a_second_encoding(purenb, months):
    Path("utf8.csv").write_text(HEAD + FEBRUARY, "utf-8")
    assert "'Été'" in purenb("update jan.json utf8.csv -o new.json").err
    Path("russian.csv").write_text(HEAD + "13;Лето;1;2;ok;No\n", "cp1251")
    error = purenb("update jan.json russian.csv -o new.json", status=1).err
    assert "line 2" in error and "--encoding" in error and "cp1252" in error


def test_a_saved_loss_may_be_a_bare_matrix(purenb, write):
    """The last row is a 1 that gets the decision 0, at a loss of 3."""
    model = nb.GaussianNB().fit([[0], [1], [8], [9]], [0, 0, 1, 1])
    nb.save(nb.MinimumRisk(model, [[0, 3], [1, 0]]), "m.json")
    write("d.csv", "x,y\n0.5,0\n8.5,1\n1.5,1\n")
    assert json.loads(purenb("score m.json d.csv --target y --json").out)["mean_loss"] == 1
