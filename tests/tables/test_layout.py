"""Encodings, separators, quotes, titles and headers."""

import io
import os
import threading

import pytest

from purenb.tables import read_table, source
from purenb.tables.forms import base

from .helpers import CLEAN, X, Y, read, refusal

HEADER, *ROWS = CLEAN.splitlines()


def each_line(change):
    return "".join(change(line) + "\n" for line in CLEAN.splitlines())


SAME = {
    "clean": CLEAN,
    "NUL padding": CLEAN.replace("\n", "\0\n") + "white,1,\0\n",
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "mixed line ends": CLEAN.replace("\n", "\r\n", 3),
    "no last line end": CLEAN.rstrip(),
    "padded": CLEAN.replace(",", " ,  "),
    "quoted": each_line(lambda line: '"' + line.replace(",", '","') + '"'),
    "padded and quoted": each_line(lambda line: ' "' + line.replace(",", '" , "') + '" '),
    "empty rows": "\n" + CLEAN.replace("no\n", "no\n\n  \n,,\n"),
    "empty columns": each_line(lambda line: f",{line},,"),
    "a comma after the header": CLEAN.replace("sweet", "sweet,"),
    "a comma after each row": CLEAN.replace("yes", "yes,").replace("no", "no,"),
    "title": "Melons, 2024\n\n" + CLEAN,
    "padded title": "Melons,,\nExported,today,\n,,\n" + CLEAN,
    "title that names the target": "Sweet,,\n" + CLEAN,
    "groups above the names": "looks,size,taste\n" + CLEAN,
    "Excel's hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "two files joined": "\n".join([HEADER, *ROWS[:3], "\ufeff" + HEADER, *ROWS[3:]]),
    **{gap: CLEAN.replace(",,", f",{gap},") for gap in ("?", "NA", " n/a ", "NaN", "-", "None")},
}


@pytest.mark.parametrize("form", SAME)
def test_the_same_table_in_another_form(form):
    table = read(SAME[form], "sweet")
    assert (table.X, table.y) == (X, Y)


def test_what_is_skipped_is_said():
    notes = read("Melons\n" + CLEAN + ",,\ngreen,2,\nwhite,2,?\n", "sweet").notes
    assert "skipped 1 line above the header on line 2" in notes
    assert "skipped 1 empty row" in notes
    assert "left out 2 rows without a label (empty or '?')" in notes


@pytest.mark.parametrize("name", ["SWEET", " Sweet ", "swe_et"])
def test_names_match_loosely(name):
    assert read(CLEAN, name).y == Y


def test_an_exact_name_wins_and_a_shared_one_is_refused():
    assert read(CLEAN.replace("colour", "Sweet"), "sweet").y == Y
    assert "columns 1 and 2 are both named" in refusal(CLEAN.replace("weight", "colour"), "sweet")


def test_a_value_that_is_also_a_name_does_not_move_the_header():
    assert read(",x,spam\n0,1.5,ham\n1,2.5,spam\n", "spam").y == ["ham", "spam"]


def test_an_unknown_target_lists_the_columns():
    for target in (None, "taste"):
        assert "'colour', 'weight', 'sweet'" in refusal(CLEAN, target)


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-16-le"])
def test_another_encoding_must_be_named(encoding):
    data = CLEAN.replace("white", "浅白").encode(encoding)
    message = refusal(data, "sweet")
    assert f"line {5 if encoding == 'gbk' else 1}: this is not UTF-8" in message
    assert "--encoding" in message
    assert read(data, "sweet", encoding=encoding).X[3]["colour"] == "浅白"


def test_a_late_bad_byte_is_placed():
    assert "line 60008" in refusal(CLEAN.encode() + b"green,1,no\n" * 60000 + b"\xe9,1,no", "sweet")


@pytest.mark.parametrize("encoding", ["nonsense", "hex", "utf-16"])
def test_a_wrong_encoding(encoding):
    assert "--encoding" in refusal(CLEAN, "sweet", encoding=encoding)


@pytest.mark.parametrize("target", [None, "3", "yes", "1.5"])
def test_a_missing_header(target):
    assert "--no-header" in refusal("\n".join(ROWS), target)


def test_without_a_header_the_columns_are_numbered():
    table = read("\n".join(ROWS), 3, header=False)
    assert (table.X[0], table.y) == ({"1": "green", "2": 1.5}, Y)


def test_numbers_can_be_names():
    content = "400,500,{}\n1.5,2.5,0\n1.25,2,1\n3,4,1\n1,1,0\n"
    assert list(read(content.format("y"), "y").kinds) == ["400", "500"]
    assert "--header" in refusal(content.format("600"), "600")
    assert read(content.format("600"), "600", header=True).y == [0, 1, 1, 0]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "the file is empty"),
        (" \n,,\n", "the file is empty"),
        (HEADER, "no rows of data"),
        (HEADER + "\ngreen,1,\n", "no row has a label"),
        (CLEAN + "green,1\n", "line 8: the row has 2 cells, but line 1 has 3"),
        (CLEAN + "dark,green,1,no\n", "line 8: the row has 4 cells"),
        (CLEAN + "Total,9.25,6\n", "line 8: the last row looks like totals"),
        ("a,b,sweet\ncm,kg,\n1,2,no\n3,4,yes\n", "line 2: this row looks like units"),
    ],
)
def test_rows_that_are_not_data(content, expected):
    assert expected in refusal(content, "sweet")


def test_a_title_does_not_become_a_class():
    content = "Melons,\n" + "yes,1.5\nno,2.5\n" * 3
    assert "line 1: this looks like a title" in refusal(content, 1, header=False)


def texts(content, **options):
    return [row["text"] for row in read(content, "y", text="text", **options).X]


@pytest.mark.parametrize("delimiter", ",\t")
def test_stray_quotes_are_text(delimiter):
    messages = ['"Hi" he said', '"never closed', "plain", 'a 5" nail', '"Bye" she said']
    rows = [f"{'ab'[i % 2]}{delimiter}{message}" for i, message in enumerate(messages)]
    assert texts("\n".join([f"y{delimiter}text", *rows])) == messages


@pytest.mark.parametrize("delimiter", ",\t")
def test_two_stray_quotes_never_merge_rows_silently(delimiter):
    content = 'y,text\na,"opens\nb,between\na,closes"\nb,last\n'.replace(",", delimiter)
    assert "line 2: a quote opens a cell" in refusal(content, "y")
    assert texts(content, quotes="text") == ['"opens', "between", 'closes"', "last"]
    assert len(texts(content, quotes="csv")) == 2


def test_a_cell_of_several_lines():
    content = 'y,text\na,"Good food\nHowever, ""slow"""\nb,fine\n'
    assert texts(content) == ['Good food\nHowever, "slow"', "fine"]
    assert "line 5: the row has 1 cell" in refusal(content + "oops\n", "y")


def test_a_cell_may_span_blocks():
    long = "many words\n" * 30000 + "end"
    assert texts(f'y,text\na,"{long}"\nb,short\n') == [long, "short"]


def test_limits():
    too_long = "x" * (base.MAX_CELL + 1)
    for cell in (too_long, f'"{too_long}"', '"' + "x\n" * (2 * base.MAX_CELL)):
        assert "line 8: a cell is longer than the limit" in refusal(f"{CLEAN}{cell},1,no", "sweet")
    assert "line 1: the line is longer" in refusal("x" * (2 * source.MAX_LINE), "y")
    assert "more columns than the limit" in refusal("x," * base.MAX_COLUMNS + "y\n", "y")


@pytest.mark.parametrize(
    "options", [{"delimiter": "ab"}, {"delimiter": '"'}, {"case": "upper"}, {"decimal": ";"}]
)
def test_bad_options(options):
    assert f"--{next(iter(options))} must be" in refusal(CLEAN, "sweet", **options)


def test_a_path_and_a_text_stream(tmp_path):
    (tmp_path / "a.csv").write_text(CLEAN)
    assert read_table(tmp_path / "a.csv", "sweet").X == X
    with pytest.raises(ValueError, match="binary mode"):
        read_table(io.StringIO(CLEAN), "sweet")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_long_pipe_is_read_twice(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "IN_MEMORY", 20)
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[CLEAN]).start()
    assert read_table(tmp_path / "pipe", "sweet").X == X
