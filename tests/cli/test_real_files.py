"""Public files that are not part of the project. These tests skip where they are absent."""

import csv
import json
from pathlib import Path

import pytest

DATA = Path(__file__).parents[3] / "shared" / "data"
pytestmark = pytest.mark.skipif(not DATA.is_dir(), reason="the public data files are absent")
FIRST = "--no-header --target 1"


@pytest.mark.parametrize(
    ("name", "options", "n_rows", "accuracy"),
    [
        ("SMSSpamCollection", f"{FIRST} --tokenizer sklearn", 5574, 0.986),
        ("waimai_10k.csv", "--target label --tokenizer sklearn", 11987, 0.875),
        ("winequality-red.csv", "--target quality", 1599, None),
        ("watermelon3_utf8_bom.csv", "--target 好瓜", 17, None),
        ("watermelon3_gbk.csv", "--target 好瓜 --encoding gbk", 17, None),
    ],
)
def test_every_row_is_read(purenb, name, options, n_rows, accuracy):
    scores = json.loads(purenb(f"evaluate --json {options}", DATA / name).out)
    assert scores["n_train"] + scores["n_test"] == n_rows
    assert accuracy in (None, round(scores["accuracy"], 3))


@pytest.mark.parametrize(
    ("name", "options", "reference"),
    [
        ("house-votes-84.data", FIRST, "votes"),
        ("agaricus-lepiota.data", FIRST, "mushroom"),
        (
            "titanic_train.csv",
            "--target Survived --categorical Pclass --ignore Name,Cabin",
            "titanic",
        ),
    ],
)
def test_posteriors_equal_e1071s(purenb, name, options, reference):
    purenb(f"fit {options} --ddof 1 --var-smoothing 0 -o m.json", DATA / name)
    ours = purenb("predict m.json", DATA / name).out
    theirs = (DATA / "e1071" / f"{reference}.csv").read_text()
    a, b = ([float(row[1]) for row in csv.reader(t.splitlines()[1:])] for t in (ours, theirs))
    assert a == pytest.approx(b, abs=1e-9)


def test_titanic(purenb):
    notes = purenb("fit --target survived -o m.json", DATA / "titanic_train.csv").err
    assert "left out 'PassengerId'" in notes and "left out 'Ticket'" in notes
    assert len(purenb("predict m.json", DATA / "titanic_test.csv").out.splitlines()) == 419


def test_every_arff_file_is_read_whole(purenb):
    for path in (DATA / "uci").glob("*.arff"):
        lines = path.read_text().lower().partition("\n@data")[2].splitlines()
        n_rows = sum(bool(line.strip()) and line[0] != "%" for line in lines)
        assert f"trained on {n_rows:,} rows" in purenb("fit -o m.json", path).err
