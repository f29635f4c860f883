"""What the commands write, and where."""

import csv
import errno
import io
import sys

from purenb.terminal import printable, width


def predictions(result):
    return [line.split(",")[0] for line in result.out.splitlines()[1:]]


def test_the_decimal_mark_is_remembered(purenb, write):
    write("a.csv", "Miete;y\n450;lo\n520,50;lo\n610;lo\n2.100;hi\n2.450,50;hi\n1.900;hi\n")
    write("new.csv", "Miete\n2.200\n")
    purenb("fit a.csv --target y -o m.json")
    assert predictions(purenb("predict m.json new.csv")) == ["hi"]
    assert "Miete = 2200 " in purenb("explain m.json Miete=2.200").out
    write("other.csv", "Miete,z\n2.200,a\n")
    assert "--decimal" in purenb("predict m.json other.csv", status=1).err


def test_a_row_of_separators_gets_its_line(purenb, write):
    purenb("fit melons.csv --target sweet -o m.json")
    write("new.csv", "colour,weight\nblack,3\n,\n\nwhite,1\n")
    assert predictions(purenb("predict m.json new.csv")) == ["yes", "no", "no"]


def test_spilled_cells_are_left_out(purenb, write):
    rows = [f"{'ab'[i % 2]},{['up', 'down'][i % 2]},{'spilled' * (i == 3)}," for i in range(9)]
    write("a.csv", "\n".join(["y,way,,", *rows]))
    write("new.csv", "way\ndown\n")
    assert "'column 3': it has no name" in purenb("fit a.csv --target y -o m.json").err
    assert predictions(purenb("predict m.json new.csv")) == ["b"]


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


def test_kept_cells_are_exactly_as_they_were(purenb, write):
    purenb("fit melons.csv --target sweet -o m.json")
    keys = ["ok;-bad", "two\nlines", "two\\nlines", " padded ", "a\tb", 'say "hi"', "-5", "=1"]
    csv.writer(out := io.StringIO()).writerows(
        [["key", "colour", "weight"], *([key, "green", 1] for key in keys), ["", "", ""]]
    )
    write("new.csv", out.getvalue())
    lines = csv.reader(io.StringIO(purenb("predict m.json new.csv --keep key").out))
    assert [line[0] for line in lines] == ["key", *keys[:-1], "'=1"]
