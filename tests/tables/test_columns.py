"""What each column is taken to be, and what its cells become."""

import random
import tracemalloc

import pytest

from purenb import GaussianNB, MixedNB
from purenb.tables import read_table, survey

from .helpers import CLEAN, X, Y, beside, read, refusal, stop, values

SHUFFLED = random.Random(0).sample(range(1, 61), 60)
SPARSE = random.Random(0).sample(range(10_000, 90_000), 60)
MEASURED = [f"{n / 7:.2f}" for n in SHUFFLED]


@pytest.mark.parametrize(
    ("name", "cells", "kind"),
    [
        ("x", MEASURED, "gaussian"),
        ("x", [0, 1, "1.0", 0], "categorical"),
        ("x", [2, 3, 4, "5more"] * 5, "categorical"),
        ("x", [f"see you at {n} then" for n in SPARSE], "text"),
        ("x", [f"第{n}次点餐味道很好" for n in SPARSE], "text"),
        ("x", ["", "?", "", "NA"], None),
        # Measurements are not identifiers, even if distinct, sorted or evenly spaced.
        ("income", SPARSE, "gaussian"),
        ("income", sorted(SPARSE), "gaussian"),
        ("age", range(20, 60), "gaussian"),
        ("dose", range(0, 600, 10), "gaussian"),
        ("uric acid", SPARSE, "gaussian"),
        ("id", MEASURED, "gaussian"),
        ("hours", SHUFFLED, "gaussian"),
        ("age", [n for n in range(1, 40) if n % 7], "gaussian"),
        ("year", range(1900, 2020), "gaussian"),
        ("No", range(1, 18), None),
        ("", range(30), None),
        ("row", SHUFFLED, None),
        ("编号", [n for n in range(1, 40) if n % 7], None),
        ("id", range(892, 1310), None),
        ("CustomerID", SPARSE, None),
        ("学号", SPARSE, None),
        ("x", [f"D{n}" for n in range(14)], None),
        ("x", [f"PC {n}" if n % 4 == 0 else n for n in SPARSE], None),
        ("x", [f"{n % 28 + 1} March {1900 + n}" for n in SHUFFLED], None),
        ("x", ["2024-01-05", "2024-01-06"] * 30, None),
        ("x", ["5/1/24", "6/1/24 10:30"] * 30, None),
        ("x", ["1.2.3", "10.2.11"] * 30, "categorical"),
        ("x", ["01067", "10115", "80331"] * 9, "categorical"),
    ],
)
def test_kinds(name, cells, kind):
    table = read(beside(cells, name), "y")
    assert table.kinds.get(name or "column 1") == kind
    said = any(note.startswith(f"left out {name or 'column 1'!r}") for note in table.notes)
    assert said == (kind is None)


def test_options_overrule_inference():
    content = beside(range(1, 9))
    for option, kind in [("numeric", "gaussian"), ("categorical",) * 2, ("text",) * 2]:
        assert read(content, "y", **{option: "X"}).kinds["x"] == kind
    assert list(read(CLEAN, "sweet", ignore=["Colour"]).kinds) == ["weight"]
    assert "no column is left" in refusal(CLEAN, "sweet", ignore="colour,weight")
    assert "both --ignore and --text" in refusal(CLEAN, "sweet", ignore="colour", text="colour")
    assert "--ignore: there is no column 'size'" in refusal(CLEAN, "sweet", ignore="size")
    assert "the target cannot be" in refusal(CLEAN, "sweet", ignore="sweet")


def test_a_lone_column_of_1_2_3_is_kept_unless_it_is_named_as_an_identifier():
    rows = "\n1,a\n2,a\n3,b\n4,b\n"
    assert read("hours,y" + rows, "y").kinds == {"hours": "gaussian"}
    assert "a row counter" in refusal("id,y" + rows, "y")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,5", "2,25", "1.234,5"], [1.5, 2.25, 1234.5]),
        (["1,234.5", "2", "1,000"], [1234.5, 2, 1000]),
        (["0,697", "1,959", "3"], [0.697, 1.959, 3]),
        (["1 234,5", "2", "3"], [1234.5, 2, 3]),
        (["$5.50", "-$2", "(3.5)", "−1"], [5.5, -2, -3.5, -1]),
        (["50%", "25 %", "0", "１２．５%"], [0.5, 0.25, 0, 0.125]),
        (["1e2", "１２．５", "3"], [100, 12.5, 3]),
    ],
)
def test_numbers_as_people_write_them(cells, expected):
    assert values(cells, ";") == expected


def test_a_comma_that_could_be_either_mark():
    cells = ["7", "1,234", "2,500"]
    message = refusal(beside(cells, delimiter=";"), "y")
    assert "line 3, column 'x': '1,234' could be 1234 or 1.234" in message
    assert values(cells, ";", decimal=",") == [7, 1.234, 2.5]
    assert values(cells, ";", decimal=".") == [7, 1234, 2500]
    for other, expected in [("0,5", 1.234), ("0.5", 1234)]:  # another column settles it
        assert read(f"x;z;y\n1,234;{other};a\n2;1;b\n3;2;b\n", "y").X[0]["x"] == expected


def test_two_decimal_marks_in_one_column():
    message = refusal(beside(["1,5", "2,5", "3.5"], delimiter=";"), "y")
    assert "line 4, column 'x': '3.5' does not fit the decimal mark ','" in message


@pytest.mark.parametrize("word", ["unknown", "inf", "1_0", "#DIV/0!", "1e999"])
@pytest.mark.parametrize("n", [10, 30_000])
def test_a_stray_word_among_numbers(word, n):
    cells = [*(i / 4 for i in range(n)), word]
    message = refusal(beside(cells), "y")
    assert f"line {n + 2}, column 'x': {word!r}" in message
    assert "--missing" in message
    assert values(cells, missing=[word])[-2:] == [(n - 1) / 4, None]


def test_95_percent_of_whole_numbers_make_a_word_stray():
    assert "'few'" in refusal(beside([1, 2, 3] * 6 + [1, "few"]), "y")
    assert values([1, 2, 3] * 6 + ["few"])[-2:] == ["3", "few"]


def test_measurements_with_units_are_not_taken_for_identifiers():
    assert "line 2, column 'x'" in refusal(beside([f"{x} kg" for x in MEASURED]), "y")


def test_a_number_can_mean_missing():
    assert values([1, -999, " -999", 2, 3], missing="-999") == [1, None, None, 2, 3]


def test_words_that_only_look_missing():
    assert values(["none", "-", "Na", "NA", "?"]) == ["none", "-", "Na", None, None]
    assert values(["EU", "NA", "?"], not_missing="NA") == ["EU", "NA", None]


def test_codes_keep_their_zeros():
    assert values(["007", "7", "07"], categorical="x") == ["007", "7", "07"]


@pytest.mark.parametrize("other", ["Red", "red.", "ｒｅｄ", "red\u200b"])
def test_categories_that_are_almost_the_same(other):
    cells = ["red", "blue", other]
    message = refusal(beside(cells), "y")
    assert "line 4, column 'x'" in message
    assert "--case" in message
    assert values(cells, case="fold") == ["red", "blue", "red"]
    assert values(cells, case="keep") == cells


def test_differences_that_nobody_can_see():
    assert set(values(["é b", "e\u0301 b", "é\xa0b", " é  b\0"])) == {"é b"}


def labels(cells, **options):
    return read("x,y\n" + "".join(f"{i / 8},{c}\n" for i, c in enumerate(cells)), "y", **options).y


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["-1", "+1", "1.0", "10"], [-1, 1, 1, 10]),
        (["+", "-", "none", "1"], ["+", "-", "none", "1"]),
        (["0.5", "0.50", "1", "1.0"], ["0.5", "0.5", "1", "1"]),
        (["01", "02"], ["01", "02"]),
    ],
)
def test_labels(cells, expected):
    assert repr(labels(cells)) == repr(expected)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["yes", "no", "Yes"], "line 4, column 'y': 'Yes' and 'yes' differ only in case"),
        (MEASURED, "looks continuous"),
        (SHUFFLED * 50, "looks continuous"),
        ([f"n{n}" for n in SPARSE], "a different value in most rows"),
        ([0, 1] * 20 + ["x"], "line 42, column 'y': 'x' is among labels that are numbers"),
        (["a", "a"], "only one class"),
        ([f"c{i % 1001}" for i in range(4000)], "more classes than the limit of 1,000"),
    ],
)
def test_bad_targets(cells, expected):
    with pytest.raises(ValueError, match=expected):
        labels(cells)


def test_labels_are_strings_if_one_does_not_fit_the_decimal_mark():
    assert read(beside(["0.5", "5", "0.5"]), "x", decimal=",").y == ["0.5", "5", "0.5"]


def test_many_numbered_classes_can_be_declared():
    assert labels(SHUFFLED * 2, categorical="y") == SHUFFLED * 2


def test_fit_streams_the_rows_that_X_and_y_hold():
    table, query = read(CLEAN, "sweet"), [{"colour": "green", "weight": 2}]
    assert table.fit(alpha=2).predict_proba(query) == MixedNB(alpha=2).fit(X, Y).predict_proba(
        query
    )


def test_a_models_complaint_names_the_line():
    with pytest.raises(ValueError, match="line 3, column 'colour'"):
        read("Melons\n" + CLEAN, "sweet").fit(GaussianNB)


def test_memory_does_not_follow_the_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(survey, "MAX_WORDS", 500)

    def peak(n):
        words = ["red", "green", "blue", "cold", "warm", "big", "small", "old", "new", "wet"]
        rows = (
            f"k{i},{i / 7},{' '.join(words[int(d)] for d in f'{i:08}')},{i % 2}\n" for i in range(n)
        )
        (tmp_path / "a.csv").write_text("key,x,note,y\n" + "".join(rows))
        tracemalloc.start()
        try:
            model = read_table(tmp_path / "a.csv", "y").fit()
            assert model.kinds_ == {"x": "gaussian", "note": "text"}
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    small = peak(6_000)
    assert peak(30_000) < 1.3 * small


@pytest.mark.parametrize("name", ["BranchID", "postal_code", "zip", "邮编"])
def test_codes_are_categories(name):
    assert read(beside([1010, 4020, 8010, 6020] * 5, name), "y").kinds[name] == "categorical"


def test_the_row_numbers_under_another_name_are_not_guessed_at():
    content = beside(range(1, 53), "week")
    assert stop(content, "y") == (2, "week", {"--ignore", "--numeric"})
    assert list(read(content.partition("\n")[2], 3, header=False).kinds) == ["2"]


@pytest.mark.parametrize("target", ["y", "x"])
def test_na_among_capital_codes(target):
    cells = ["EMEA", "SA", "NA", "SA"]
    assert stop(beside(cells), target) == (4, "x", {"--missing", "--not-missing"})
    assert values(cells, not_missing="NA") == cells and values(cells, missing="NA")[2] is None


def test_na_among_capital_codes_in_an_update():
    model = read(beside(["EU", "SA"]), "y").fit()
    with pytest.raises(ValueError, match=r"line 2, column 'x'.*--not-missing"):
        read(beside(["NA"]), model=model).update()


@pytest.mark.parametrize("words", [["TRUE", "FALSE"], ["M", "F"], ["Gd", "TA"]])
def test_na_among_other_words_is_missing_and_counted(words):
    table = read(beside([*words, "NA", ""]), "y")
    assert table.X[2]["x"] is None and "missing cells: 2 in 'x'" in table.notes


def test_a_column_of_addresses_can_be_text():
    assert "--text" in read(beside([f"https://a.org/{n}" for n in SPARSE]), "y").notes[-1]


def test_a_few_short_messages_are_not_categories():
    file = "text,y\nsend money,spam\nfree money,spam\nlunch today,ham\nmeeting today,ham\n"
    assert {"--text", "--categorical"} <= stop(file, "y")[2]
    assert read(file, "y", text="text").fit().predict([["money now"]]) == ["spam"]
    assert read(file, "y", kind="categorical").kinds == {"text": "categorical"}
    children = "children,y\n" + "0,a\n1,a\n2,b\n" * 5 + "3+,b\n" * 4
    assert read(children, "y").kinds == {"children": "categorical"}
