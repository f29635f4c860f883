import json
from collections import Counter
from math import log

import pytest

from purenb import datasets
from purenb.cli.models import MODELS
from purenb.split import stratified_folds
from purenb.tables.sheet import Sheet

from ..tables.helpers import beside

# With --alpha 0, P(ill | pos) = 3/4 and P(ill | neg) = 1/5.
TRAIN = "test,state\n" + "pos,ill\n" * 3 + "pos,well\nneg,ill\n" + "neg,well\n" * 4
TEST = "State,Test\nill,pos\nwell,pos\nill,neg\nill,neg\nwell,neg\n"


def scores(purenb, command):
    return json.loads(purenb(f"evaluate {command} --json").out)


def test_the_main_job(purenb):
    out = purenb("evaluate breast-cancer --seed 38").out
    assert "trained on 426 rows, tested on 143" in out
    assert "accuracy  0.944  135 of 143" in out


@pytest.mark.parametrize(
    ("command", "right", "n"),
    [
        ("iris --seed 20 --test-size 0.3", 41, 45),
        ("iris --seed 20 --test-size 45 --model gaussian", 41, 45),
        ("breast-cancer --seed 38 --var-smoothing 0", 134, 143),
        ("breast-cancer --seed 38 --model full-covariance", 137, 143),
    ],
)
def test_known_scores(purenb, command, right, n):
    result = scores(purenb, command)
    assert (result["accuracy"], result["n_test"]) == (right / n, n)


@pytest.mark.parametrize("name", ["iris", "breast-cancer", "watermelon"])
def test_bundled_data_is_the_same_through_the_reader(purenb, name):
    assert scores(purenb, name) == scores(purenb, f"{name} --case fold")


def test_scores_agree_with_scikit_learn(purenb):
    metrics = pytest.importorskip("sklearn.metrics")
    from sklearn.model_selection import train_test_split
    from sklearn.naive_bayes import GaussianNB

    X, X_test, y, truth = train_test_split(*datasets.load_iris(return_X_y=True), random_state=20)
    model, result = GaussianNB().fit(X, y), scores(purenb, "iris --seed 20")
    predicted = model.predict(X_test)
    assert result["confusion"] == metrics.confusion_matrix(truth, predicted).tolist()
    assert result["log_loss"] == pytest.approx(metrics.log_loss(truth, model.predict_proba(X_test)))
    for name, score in [("precision", metrics.precision_score), ("recall", metrics.recall_score)]:
        assert result[name] == pytest.approx(score(truth, predicted, average=None))


def test_scores_by_hand(purenb, write):
    write("train.csv", TRAIN)
    write("test.csv", TEST)
    write("loss.csv", "decision\\truth,ill,well\nill,0,2\nwell,10,0\nrefer,1,1\n")
    command = "train.csv --target state --test test.csv --alpha 0"
    plain, careful = scores(purenb, command), scores(purenb, command + " --loss loss.csv")
    assert (plain["n_train"], plain["n_test"], plain["confusion"]) == (9, 5, [[1, 2], [1, 1]])
    assert (plain["accuracy"], plain["baseline"]) == (2 / 5, 2 / 5)
    assert plain["log_loss"] == pytest.approx(-log(3 / 4 * 1 / 4 * 1 / 5 * 1 / 5 * 4 / 5) / 5)
    assert careful["decisions"] == ["ill", "well", "refer"]
    assert careful["confusion"] == [[1, 0, 2], [1, 0, 1]]
    assert (careful["mean_loss"], careful["precision"]) == (1, [1 / 2, None])


def test_a_label_that_training_never_saw(purenb, write):
    write("train.csv", TRAIN)
    write("test.csv", TEST + "gone,neg\n")
    command = "train.csv --target state --test test.csv"
    assert "test.csv, line 7" in purenb(f"evaluate {command}", status=1).err
    result = scores(purenb, command + " --new-labels")
    assert (result["accuracy"], result["log_loss"]) == (2 / 6, None)


def test_folds_are_stratified_and_test_each_row_once():
    labels = list("a" * 23 + "b" * 10 + "c" * 2)
    folds = list(stratified_folds(labels, 5, seed=1))
    assert sorted(i for test in folds for i in test) == list(range(35))
    for test in folds:
        counts = Counter(labels[i] for i in test)
        assert len(test) == 7 and counts["a"] in (4, 5) and counts["b"] == 2
    assert folds != list(stratified_folds(labels, 5, seed=2))


def test_leave_one_out_by_hand(purenb, write):
    write("train.csv", TRAIN)  # only the two exceptions are misjudged
    result = scores(purenb, "train.csv --target state --folds 9 --alpha 0")
    assert result["accuracy"] == 7 / 9
    assert [fold["n_train"] for fold in result["folds"]] == [8] * 9


@pytest.mark.parametrize("model", MODELS)
def test_every_model_evaluates_fits_predicts_and_explains(purenb, write, model):
    rows = ["1,0,a", "2,0,a", "2,1,a", "3,0,a", "0,5,b", "1,6,b", "0,7,b", "0,6,b"]
    if model == "text":
        rows = ["win cash now,a", "see you soon,b"]
    write("d.csv", "\n".join(["p,y" if model == "text" else "p,q,y", *rows * 4]))
    options = f"d.csv --target y --model {model}"
    assert scores(purenb, options + " --folds 2")["accuracy"] >= 0.75
    purenb(f"fit {options} -o m.json")
    assert purenb("predict m.json d.csv").out.splitlines()[1].startswith("a,")
    cells = ["p=win cash"] if model == "text" else ["p=2", "q=0"]
    assert "h(x) = a" in purenb("explain m.json", *cells).out


@pytest.mark.parametrize(
    ("command", "status", "expected"),
    [
        ("", 2, "a command is needed"),
        ("train", 2, "'train' is not a command"),
        ("evaluate iris --folds 3 --test-size 0.5", 2, "not allowed with"),
        ("evaluate iris --test-size half", 2, "--test-size"),
        ("evaluate iris --test-size 1.5", 1, "--test-size must be"),
        ("evaluate iris --folds 1", 1, "--folds must be from 2"),
        ("evaluate iris --seed -1", 1, "--seed must be"),
        ("evaluate iris --alpha nan", 1, "alpha must be"),
        ("evaluate iris --model gaussian --alpha 1", 1, "--alpha does not apply"),
        ("evaluate iris --model text", 1, "one column of text"),
        ("evaluate watermelon --model gaussian", 1, "'色泽' holds words"),
        ("evaluate absent.csv", 1, "absent.csv: No such file"),
        ("evaluate melons.csv", 1, "'id', 'colour', 'weight', 'sweet'"),
        ("predict melons.csv melons.csv", 1, "not a purenb model"),
        ("fit melons.csv --target sweet", 2, "-o"),
        ("fit melons.csv --target sweet -o absent/m.json", 1, "no such folder"),
        (
            "fit melons.csv --target sweet --ignore colour --model full-covariance -o m.json",
            1,
            "melons.csv, line 4, column 'weight'",
        ),
    ],
)
def test_mistakes(purenb, command, status, expected):
    result = purenb(command, status=status)
    assert expected in result.err.splitlines()[-1]
    assert not result.out


@pytest.mark.parametrize("command", ["", "evaluate", "fit", "predict", "explain"])
def test_help(purenb, command):
    assert purenb(f"{command} --help").out.startswith(f"usage: purenb {command}")


def test_a_test_file_may_have_a_header_of_its_own(purenb, write):
    write("a.csv", "1.5,no\n2,no\n7,yes\n8.5,yes\n")
    write("b.csv", "size,label\n1,no\n9,yes\n")
    assert "2 of 2" in purenb("evaluate a.csv --no-header --target 2 --test b.csv").out


def test_kinds_come_from_the_training_rows_alone(purenb, write):
    """Seed 0 tests rows 2 and 6 of 8, whose values the two categories cannot tell apart."""
    rows = ["0,a", "1,b", "9,b", "0,a", "1,b", "0,a", "8,b", "0,a"]
    write("all.csv", "\n".join(["x,y", *rows]))
    result = purenb("evaluate all.csv --target y --json")
    assert json.loads(result.out)["accuracy"] == 0 and "'x' is categorical" in result.err


def test_a_fold_never_stops_on_a_file_that_fit_reads(purenb, write):
    write("a.csv", beside([n % 5 + 1 if n % 17 else "5+" for n in range(100)]))
    assert "accuracy" in purenb("evaluate a.csv --target y --folds 5").out


def test_an_infinite_log_loss_is_explained(purenb, write):
    write("train.csv", TRAIN)
    write("test.csv", "state,test\nill,pos\ngone,neg\n")
    command = "train.csv --target state --test test.csv --alpha 0 --new-labels"
    assert scores(purenb, command)["log_loss_of_others"] == pytest.approx(-log(3 / 4))
    assert "in 1 row; on the other rows it is 0.288" in purenb(f"evaluate {command}").out


def test_a_model_below_the_baseline_gets_advice(purenb, write):
    write("train.csv", TRAIN)
    write("test.csv", "state,test\nwell,pos\n")
    assert "--model auto" in purenb("evaluate train.csv --target state --test test.csv").err
    assert "--model auto" not in purenb("evaluate iris").err


def test_the_folds_of_a_small_file_do_not_read_it_again(purenb, monkeypatch):
    passes, real = [], Sheet.chunks
    monkeypatch.setattr(Sheet, "chunks", lambda *a, **k: passes.append(1) or real(*a, **k))
    held = scores(purenb, "melons.csv --target sweet --folds 3")
    assert len(passes) == 3
    monkeypatch.setattr("purenb.tables.training.MOST_HELD", 1)
    assert scores(purenb, "melons.csv --target sweet --folds 3") == held
    assert len(passes) > 3 + 3 * 3


def test_a_test_file_without_labels(purenb, write):
    write("train.csv", TRAIN)
    write("test.csv", "test,age\npos,30\nneg,41\n")
    error = purenb("evaluate train.csv --target state --test test.csv", status=1).err
    assert "'state', is not in this file" in error and "--no-header" not in error


def test_a_loss_table_without_decisions(purenb, write):
    write("train.csv", TRAIN)
    write("loss.csv", "truth\\decision\nill\nwell\n")
    error = purenb("evaluate train.csv --target state --loss loss.csv", status=1).err
    assert "loss.csv: the loss table has no decisions" in error
