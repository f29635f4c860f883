"""Quotes, and cells of several lines."""

import pytest

from .helpers import read, refusal, stop


@pytest.mark.parametrize("middle", ["c,one\nd,two\n", "", "b,one, and more\nb,two\n"])
def test_stray_quotes_around_rows_with_rare_labels(middle):
    content = f'y,text\na,"opens\n{middle}e,a 40"\nb,last\na,really\n'
    assert "line 2: a quote opens a cell" in refusal(content, "y")


@pytest.mark.parametrize(
    "text", ["Hi Bob,\nsee you", "Great, love it\nworks", "12 Elm St, Apt 4\nRome"]
)
def test_well_formed_cells_of_two_lines(text):
    assert read(f'text,y\n"{text}",a\nfine,b\n', "y", text="text").X[0] == {"text": text}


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


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize(
    ("style", "cell", "value"),
    [("single", "'it\\'s{} ok'", "it's{} ok"), ("backslash", '"a 2\\" C:\\d{}x"', 'a 2" C:\\d{}x')],
)
def test_other_styles_of_quoting_are_named(delimiter, style, cell, value):
    rows = [["y", "text"], ["a", "plain"], ["b", cell.format(delimiter)], ["a", "\\N"]]
    content = "\n".join(map(delimiter.join, rows))
    assert stop(content, "y")[0] == 3 and f"--quotes {style}" in refusal(content, "y")
    assert texts(content, quotes=style) == ["plain", value.format(delimiter), None]


def test_a_stray_quote_far_down_is_text():
    content = "y,text\n" + 'a,"one, two"\n' * 30_000 + 'b,"Hi" he said\nb,last\n'
    assert texts(content)[-3:] == ["one, two", '"Hi" he said', "last"]


def test_lines_are_counted_past_stray_quotes_and_cells_of_several_lines():
    table = read('y\ttext\na\t"Hi" Li\nb\t"two\nlines"\na\t"Hi" Bo\nb\tend\n', "y", text="text")
    assert table.whole[0] == [2, 3, 5, 6]
