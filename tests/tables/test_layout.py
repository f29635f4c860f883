"""Encodings, separators, quotes, titles and headers."""

import io
import os
import threading

import pytest

from purenb.tables import read_table, sheet, text

from .helpers import CLEAN, X, Y, read, refusal, stop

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


def test_limits():
    too_long = "x" * (sheet.MAX_CELL + 1)
    for cell in (too_long, f'"{too_long}"', '"' + "x\n" * (2 * sheet.MAX_CELL)):
        assert "line 8: a cell is longer than the limit" in refusal(f"{CLEAN}{cell},1,no", "sweet")
    assert "line 1: the line is longer" in refusal("x" * (2 * text.MAX_LINE), "y")
    assert "more columns than the limit" in refusal("x," * sheet.MAX_COLUMNS + "y\n", "y")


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
    monkeypatch.setattr(text, "IN_MEMORY", 20)
    os.mkfifo(tmp_path / "pipe")
    threading.Thread(target=(tmp_path / "pipe").write_text, args=[CLEAN]).start()
    assert read_table(tmp_path / "pipe", "sweet").X == X


def test_a_value_equal_to_the_targets_name():
    assert read(",k,t\n0,p,no\n1,t,no\n2,q,yes\n3,p,yes\n", "t").y == ["no", "no", "yes", "yes"]


def test_a_header_read_as_data_is_warned_of():
    rows = "sun,go\nrain,stay\nsun,go\nrain,stay\n"
    assert "warning: line 1 looks like a header" in repr(read(f"sky,act\n{rows}", 2, header=False))
    assert "warning" not in repr(read(rows, 2, header=False))


def test_one_pass_over_a_stream_may_start_during_another():
    data = "x,y\n" + "".join(f"{'pq'[n % 2] * 200},{n % 2}\n" for n in range(12_000))
    table, n_rows = read_table(io.BytesIO(data.encode()), "y"), 0
    for _, rows, _ in table.batches():
        n_rows += len(rows)
        assert len(table.y) == 12_000
    assert n_rows == 12_000


@pytest.mark.parametrize("delimiter", ["\t", " ", ","])
def test_a_short_header_is_not_always_from_r(delimiter):
    content = "size y\n17 p old\n25 q new\n9 p new\n".replace(" ", delimiter)
    assert stop(content, "y") == (2, None, {"--delimiter"})


@pytest.mark.parametrize(
    ("row", "column"), [("San Jose            b", "colour"), ("San Jose   red", "y")]
)
def test_a_blank_cell_never_shifts_the_words_of_its_neighbour(row, column):
    content = "town       colour   y\n" + "Bern       red      a\n" * 300 + row
    assert stop(content, "y")[:2] == (302, column)


def test_a_file_is_opened_twice_for_training_and_once_for_prediction(tmp_path, monkeypatch):
    (tmp_path / "a.csv").write_text(CLEAN + "green,1,no\n" * 40_000)
    opened, real = [], open
    monkeypatch.setattr("builtins.open", lambda *given: opened.append(given) or real(*given))
    model = read_table(tmp_path / "a.csv", "sweet").fit()
    assert len(opened) == 2
    table = read_table(tmp_path / "a.csv", model=model)
    assert len(table.X) == 40_006 and table.notes and len(opened) == 3


def test_spaced_columns_need_not_line_up_with_their_names():
    assert read("length  breadth    y\n 5.1  3.5 a\n10.2 12.0 b\n", "y").y == ["a", "b"]


def test_total_may_be_a_value():
    assert len(read("kind,x,y\nTotal,1.5,a\nPart,2.5,b\nTotal,3.5,a\n", "y", ignore="kind").y) == 3


@pytest.mark.parametrize(
    "top",
    [
        "colour,weight,sweet\n------,------,-----\n{}",
        "| colour | weight | sweet |\n|:--|--:|:-:|\n{}",
        "colour | weight | sweet\n-------+--------+------\n{}",
        "colour  weight  sweet\n======  ======  =====\n{}",
    ],
)
def test_a_line_under_the_header_is_not_a_row(top):
    header = top.split("\n")[0]
    rows = [line.replace(",,", ",?,").split(",") for line in CLEAN.splitlines()[1:]]
    pattern = header.replace("colour", "{}").replace("weight", "{}").replace("sweet", "{}")
    table = read(top.format("\n".join(pattern.format(*row) for row in rows)), "sweet")
    assert (table.X, table.y, table.whole[0]) == (X, Y, [3, 4, 5, 6, 7, 8])
    assert any("skipped line 2" in note for note in table.notes)


def test_a_row_of_minus_signs_is_data():
    assert read("a,b,y\n-,-,-\n-,+,+\n+,-,+\n+,+,+\n", "y").y == [*"-+++"]
    assert read("a,b,y\n--,+,-\n+,++,+\n-,--,-\n++,+,+\n", "y").y == [*"-+-+"]
