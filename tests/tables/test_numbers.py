"""Cells that are numbers, or nearly."""

import pytest

from .helpers import beside, read, refusal, stop, values


@pytest.mark.parametrize("cell", ["-99", "-99.0", " -99.00", "-9.9e1", "-99.000"])
def test_a_missing_code_matches_by_value(cell):
    assert values([1.5, cell, 2.5, 4], missing="-99") == [1.5, None, 2.5, 4]
    assert values([1, cell, 0, 1], missing="-99") == [1, None, 0, 1]


def test_a_missing_code_among_labels_and_decimal_commas():
    assert values(["1,5", "-99,0", "2,5", "4"], ";", missing="-99") == [1.5, None, 2.5, 4]
    assert read("x,y\na,1\nb,0\na,-99.0\n", "y", missing="-99").y == [1, 0]


@pytest.mark.parametrize("delimiter", ";,\t")
def test_thousands_or_decimals(delimiter):
    assert "--decimal" in refusal(beside(["450", "2.100", "610", "13.500"], "x", delimiter), "y")
    assert values(["0.450", "2.100", "61"], delimiter) == [0.45, 2.1, 61]


@pytest.mark.parametrize("sign", ["$", "₹", "₽", "₩", "R$", "€ "])
def test_money(sign):
    cells = [f" {sign}({n}.25)" if n % 2 else f" {sign}{n}.25 " for n in range(30)]
    assert values([*cells, f" {sign}-  "]) == [*((-1) ** n * (n + 0.25) for n in range(30)), 0]


@pytest.mark.parametrize(
    "form", ["CHF {}", "{} kr", "~{}", "kr{}.50", "{}.5 CR", "{}*", "Rs.{}", "USD{}", "₹1,23,{}"]
)
def test_near_numbers_are_never_dropped(form):
    assert "is a number with a unit" in refusal(
        beside(map(form.format, range(100, 130)), "x", "\t"), "y"
    )


def test_whole_numbers_among_many_words_are_not_dropped():
    cells = [*range(500, 900, 10), "tbd", "ask", "refused", "later", "lost"]
    assert "'tbd' is in a column of numbers" in refusal(beside(cells), "y")


def test_spaces_around_fractional_labels():
    content = "x,y\n" + "".join(f"{n / 3},{n % 2 + 0.5}\n" for n in range(8))
    assert read(content.replace(",", ", "), "y").fit().classes_ == ["0.5", "1.5"]


@pytest.mark.parametrize("form", ["v3.{}", "Wk {}", "#{}", "INV {}", "★{}"])
def test_codes_are_not_near_numbers(form):
    cells = [form.replace("★{}", "★" * (n % 9 + 1)).format(n % 25) for n in range(99)]
    assert read(beside(cells), "y").kinds["x"] == "categorical"


def test_a_model_that_recorded_no_decimal_mark_had_points():
    model = read(beside([1.5, 2.25, 3.125, 14.5], "x", ";"), "y").fit()
    del model.origin_["points"]
    model.origin_["decimal"] = ""
    assert read("x;other\n1.250;u\n12;u\n", model=model).X[0] == (1.25, "u")


@pytest.mark.parametrize(
    "cells", [["3", "3-", "4", "5+"], ["2", "none", "1", "3"], ["00501", "10001", "94105", "10001"]]
)
def test_what_is_nearly_a_number_stays_as_it_is_written(cells):
    assert values(cells) == cells


@pytest.mark.parametrize("word", ["absent", "缺考", "#DIV/0!", "none"])
@pytest.mark.parametrize("n", [4, 9, 14])
def test_a_word_among_measurements_stops_a_small_table_too(word, n):
    scores = [85, 92, 78, 88, 73, 90, 55, 55, 49, 61, 78, 66, 85, 70][:n]
    line, column, options = stop(beside([*scores, word]), "y")
    assert (line, column) == (n + 2, "x") and {"--missing", "--categorical"} <= options
    assert values([*scores, word], missing=word) == [*scores, None]


@pytest.mark.parametrize("n", [5, 10, 30])
def test_units_stop_a_small_table_too(n):
    heights = [f"{160 + k % 19}cm" for k in range(n - 1)] + ["160cm"]
    assert stop(beside(heights), "y") == (2, "x", {"--categorical", "--ignore"})


@pytest.mark.parametrize(
    "cells",
    [
        "1st 2nd 3rd 1st 3rd",
        "1A 1B 2A 2B 3A 3B 1A 2A 3B 1B",
        "1年级 2年级 3年级 4年级 1年级 2年级 3年级",
        "<30K >50K >70K <30K >50K",
        "20s 30s 40s 50s 20s 30s 40s 20s",
        "0 1 2 3+ 0 1",
        "2 5 7 K 9 10 A 3 5 Q 7 8",
    ],
)
def test_categories_with_digits_in_a_small_table(cells):
    assert values(cells.split()) == cells.split()


def test_none_among_measurements_may_mean_0():
    cells = [*(n / 4 for n in range(30)), "none"]
    assert stop(beside(cells), "y") == (32, "x", {"--missing", "--categorical", "--ignore"})


def test_leading_zeros_are_numbers_where_that_was_asked_for():
    for options in {"numeric": "x"}, {"kind": "gaussian", "ignore": "other"}:
        assert values(["08", "09", "10"], **options) == [8, 9, 10]


@pytest.mark.parametrize("cells", [["€4", "6", "£9"], ["4%", "6%", "9"], ["4", "6", "9%"]])
@pytest.mark.parametrize("n_before", [0, 20_000])
def test_two_units_in_one_column(cells, n_before):
    content = beside([*cells[:2] * (n_before // 2), *cells, cells[0].replace("4", "5")])
    assert stop(content, "y") == (n_before + 4, "x", {"--categorical", "--ignore"})


@pytest.mark.parametrize(("trained", "later"), [("{}%", "7"), ("{}", "7%"), ("${}", "€7")])
def test_the_unit_of_training_is_remembered(trained, later):
    model = read(beside(map(trained.format, [4, 6, 9, 30])), "y").fit()
    assert stop(beside([later]), model=model)[:2] == (2, "x")
    assert read(beside([trained.format(50)]), model=model).X[0][0] in (50, 0.5)


def test_a_column_that_the_model_does_not_use_settles_no_decimal_mark():
    model = read("w;y\n1,5;a\n2,5;a\n900,5;b\n", "y").fit()
    assert read("w;version\n1,250;2.1\n", model=model).X == [(1.25,)]


def test_one_leading_zero_among_many_numbers_is_not_guessed_at():
    cells = [*range(10, 50), "07"]
    assert stop(beside(cells), "y") == (42, "x", {"--numeric", "--categorical", "--ignore"})
    arff = "@relation r\n@attribute x real\n@attribute y {a,b}\n@data\n"
    assert read(arff + "".join(f"{n:03},{'ab'[n % 2]}\n" for n in range(5, 99))).X[0] == {"x": 5}


def test_categories_in_two_currencies_stay_apart():
    assert values(["$5", "¥5", "$5"]) == ["$5", "¥5", "$5"]
