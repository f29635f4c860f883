"""Files that could be misread, and outputs that could destroy one."""

import errno
import io
import json
import sys

import pytest

from purenb import read_table
from purenb.terminal import printable, width

from ..tables.helpers import beside, read, refusal, values


def predictions(result):
    return [line.split(",")[0] for line in result.out.splitlines()[1:]]


@pytest.mark.parametrize("cell", ["-99", "-99.0", " -99.00", "-9.9e1", "-99.000"])
def test_a_missing_code_matches_by_value(cell):
    assert values([1.5, cell, 2.5, 4], missing="-99") == [1.5, None, 2.5, 4]
    assert values([1, cell, 0, 1], missing="-99") == [1, None, 0, 1]


def test_a_missing_code_among_labels_and_decimal_commas():
    assert values(["1,5", "-99,0", "2,5", "4"], ";", missing="-99") == [1.5, None, 2.5, 4]
    assert read("x,y\na,1\nb,0\na,-99.0\n", "y", missing="-99").y == [1, 0]


def test_the_decimal_mark_is_remembered(purenb, write):
    write("a.csv", "Miete;y\n450;lo\n520,50;lo\n610;lo\n2.100;hi\n2.450,50;hi\n1.900;hi\n")
    write("new.csv", "Miete\n2.200\n")
    purenb("fit a.csv --target y -o m.json")
    assert predictions(purenb("predict m.json new.csv")) == ["hi"]
    assert "Miete = 2200 " in purenb("explain m.json Miete=2.200").out
    write("other.csv", "Miete,z\n2.200,a\n")
    assert "--decimal" in purenb("predict m.json other.csv", status=1).err


@pytest.mark.parametrize("delimiter", ";,\t")
def test_thousands_or_decimals(delimiter):
    assert "--decimal" in refusal(beside(["450", "2.100", "610", "13.500"], "x", delimiter), "y")
    assert values(["0.450", "2.100", "61"], delimiter) == [0.45, 2.1, 61]


def test_a_row_of_separators_gets_its_line(purenb, write):
    purenb("fit melons.csv --target sweet -o m.json")
    write("new.csv", "colour,weight\nblack,3\n,\n\nwhite,1\n")
    assert predictions(purenb("predict m.json new.csv")) == ["yes", "no", "no"]


@pytest.mark.parametrize("middle", ["c,one\nd,two\n", "", "b,one, and more\nb,two\n"])
def test_stray_quotes_around_rows_with_rare_labels(middle):
    content = f'y,text\na,"opens\n{middle}e,a 40"\nb,last\na,really\n'
    assert "line 2: a quote opens a cell" in refusal(content, "y")


def test_a_value_equal_to_the_targets_name():
    assert read(",k,t\n0,p,no\n1,t,no\n2,q,yes\n3,p,yes\n", "t").y == ["no", "no", "yes", "yes"]


def test_a_header_read_as_data_is_warned_of():
    rows = "sun,go\nrain,stay\nsun,go\nrain,stay\n"
    assert "warning: line 1 looks like a header" in repr(read(f"sky,act\n{rows}", 2, header=False))
    assert "warning" not in repr(read(rows, 2, header=False))


def test_a_test_file_may_have_a_header_of_its_own(purenb, write):
    write("a.csv", "1.5,no\n2,no\n7,yes\n8.5,yes\n")
    write("b.csv", "size,label\n1,no\n9,yes\n")
    assert "2 of 2" in purenb("evaluate a.csv --no-header --target 2 --test b.csv").out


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


@pytest.mark.parametrize("name", ["BranchID", "postal_code", "zip", "邮编"])
def test_codes_are_categories(name):
    assert read(beside([1010, 4020, 8010, 6020] * 5, name), "y").kinds[name] == "categorical"


def test_spilled_cells_are_left_out(purenb, write):
    rows = [f"{'ab'[i % 2]},{['up', 'down'][i % 2]},{'spilled' * (i == 3)}," for i in range(9)]
    write("a.csv", "\n".join(["y,way,,", *rows]))
    write("new.csv", "way\ndown\n")
    assert "'column 3': it has no name" in purenb("fit a.csv --target y -o m.json").err
    assert predictions(purenb("predict m.json new.csv")) == ["b"]


def test_spaces_around_fractional_labels():
    content = "x,y\n" + "".join(f"{n / 3},{n % 2 + 0.5}\n" for n in range(8))
    assert read(content.replace(",", ", "), "y").fit().classes_ == ["0.5", "1.5"]


def test_kinds_come_from_the_training_rows_alone(purenb, write):
    """Seed 0 tests rows 2 and 6 of 8, whose values the two categories cannot tell apart."""
    rows = ["0,a", "1,b", "9,b", "0,a", "1,b", "0,a", "8,b", "0,a"]
    write("all.csv", "\n".join(["x,y", *rows]))
    result = purenb("evaluate all.csv --target y --json")
    assert json.loads(result.out)["accuracy"] == 0 and "'x' is categorical" in result.err


def test_one_pass_over_a_stream_may_start_during_another():
    data = "x,y\n" + "".join(f"{'pq'[n % 2] * 200},{n % 2}\n" for n in range(12_000))
    table, n_rows = read_table(io.BytesIO(data.encode()), "y"), 0
    for _, rows, _ in table.batches():
        n_rows += len(rows)
        assert len(table.y) == 12_000
    assert n_rows == 12_000


def test_fit_replaces_only_a_model_or_an_empty_file(purenb, write, tmp_path):
    write("m.json", "")
    for _ in range(2):
        purenb("fit iris -o m.json")
    before = (tmp_path / "melons.csv").read_bytes()
    assert "not a model file" in purenb("fit iris -o melons.csv", status=1).err
    assert (tmp_path / "melons.csv").read_bytes() == before


def test_a_pipe_closed_as_windows_reports_it(purenb, monkeypatch):
    def write(_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(sys.stdout, "write", write)
    assert not purenb("evaluate iris", status=141).err


def test_joiners_are_text(purenb, write):
    label = "می\u200cخواهم"
    assert (printable(label), width(label)) == (label, 7)
    write("a.csv", f"x,y\np,{label}\np,{label}\nq,no\nq,no\n")
    result = purenb("evaluate a.csv --target y")
    assert label in result.out and label in result.err


@pytest.mark.parametrize("form", ["v3.{}", "Wk {}", "#{}", "INV {}", "★{}"])
def test_codes_are_not_near_numbers(form):
    cells = [form.replace("★{}", "★" * (n % 9 + 1)).format(n % 25) for n in range(99)]
    assert read(beside(cells), "y").kinds["x"] == "categorical"


@pytest.mark.parametrize(
    "text", ["Hi Bob,\nsee you", "Great, love it\nworks", "12 Elm St, Apt 4\nRome"]
)
def test_well_formed_cells_of_two_lines(text):
    assert read(f'text,y\n"{text}",a\nfine,b\n', "y", text="text").X[0] == {"text": text}


def test_a_fold_never_stops_on_a_file_that_fit_reads(purenb, write):
    write("a.csv", beside([n % 5 + 1 if n % 17 else "5+" for n in range(100)]))
    assert "accuracy" in purenb("evaluate a.csv --target y --folds 5").out


def test_a_model_that_recorded_no_decimal_mark_had_points():
    model = read(beside([1.5, 2.25, 3.125, 14.5], "x", ";"), "y").fit()
    del model.origin_["points"]
    model.origin_["decimal"] = ""
    assert read("x;other\n1.250;u\n12;u\n", model=model).X[0] == (1.25, "u")
