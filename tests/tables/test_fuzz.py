"""Whatever the bytes, the reader gives the right result or a clear error."""

import csv
import io
import random
from math import isfinite
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from purenb.tables import TableError
from purenb.tables.dialects import Dialect
from purenb.tables.loss import read_loss
from purenb.tables.options import Options
from purenb.tables.text import Text

from .helpers import CLEAN, read

fuzz = settings(max_examples=200, derandomize=True, deadline=None, database=None)
PIECES = [*',,,;\t\n\n\n\r"" .-%0179aAy好?\0\ufeff', "NA", "1e999", "sweet", "weight", "Total"]
soup = st.lists(st.sampled_from(PIECES), max_size=40).map("".join)
MODELS = [read(CLEAN, "sweet").fit(), read(CLEAN.split("\n", 1)[1], 3, header=False).fit()]


@st.composite
def damaged(draw, original=CLEAN):
    data = original.encode()
    for _ in range(draw(st.integers(1, 3))):
        at, cut = draw(st.integers(0, len(data))), draw(st.sampled_from([0, 0, 1, 3, 1000]))
        patch = draw(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2))
        data = data[:at] + patch + data[at + cut :]
    return data


files = soup.map(str.encode) | damaged() | st.binary(max_size=30)


def split(text, delimiter, size):
    with mock.patch("purenb.tables.text.BLOCK", size):
        file = Text(io.BytesIO(text.encode()))
        found = list(Dialect(delimiter, None).records(file))
    return [pair for lines, rows, _ in found for pair in zip(lines, rows)]


@fuzz
@given(
    st.lists(st.lists(st.text('a好,;\t\n"', max_size=6), min_size=2, max_size=4), max_size=6),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 50),
)
def test_what_the_csv_module_writes_is_read_back(rows, delimiter, quoting, size):
    out, lines = io.StringIO(), []
    for row in rows:
        lines.append(out.getvalue().count("\n") + 1)
        csv.writer(out, delimiter=delimiter, quoting=quoting).writerow(row)
    assert split(out.getvalue(), delimiter, size) == list(zip(lines, rows))


@fuzz
@given(st.text('a ,\n""', max_size=30), st.integers(1, 12))
def test_the_size_of_a_block_changes_nothing(text, size):
    def stripped(size):
        return [(n, [c.strip() for c in row] or [""]) for n, row in split(text, ",", size)]

    assert stripped(size) == stripped(1000)


@st.composite
def written_tables(draw):
    """Rows, and a file of them in one of the styles that people use."""
    row = st.tuples(
        st.none() | st.sampled_from(["red", "a,b", "c;d", 'say "hi"', "青绿"]),
        st.none() | st.integers(-(10**6), 10**6).map(lambda n: n / 100),
        st.sampled_from(["yes", "no"]),
    )
    rows = [("red", 0.25, "yes"), ("red", 1.5, "no"), *draw(st.lists(row, max_size=8))]
    rows = draw(st.permutations(rows))
    delimiter, mark = draw(st.sampled_from(",;\t")), draw(st.sampled_from(".,"))
    gap, pad = draw(st.sampled_from(["", "?", "NA"])), draw(st.sampled_from(["", " "]))
    order, extra = draw(st.permutations(range(3))), [""] * draw(st.integers(0, 2))
    out = io.StringIO()
    out.write(draw(st.sampled_from(["", "\ufeff", "\n", "A title\n\n", "Fruit, by weight\n"])))
    writer = csv.writer(
        out, delimiter=delimiter, lineterminator=draw(st.sampled_from(["\n", "\r\n"]))
    )
    for record in [("c", "w", "y"), *rows]:
        cells = [gap if x is None else str(x).replace(".", mark) for x in record]
        writer.writerow([pad + cells[j] + pad for j in order] + extra)
    return rows, out.getvalue()


@fuzz
@given(written_tables())
def test_every_style_gives_the_same_rows(example):
    rows, content = example
    table = read(content, "y", categorical="c")
    assert [(x["c"], x["w"], y) for x, y in zip(table.X, table.y)] == rows


@fuzz
@given(files, st.sampled_from([("sweet", None), ("y", None), ("1", False), ("3", False)]))
def test_training_on_anything(data, choice):
    try:
        table = read(data, choice[0], header=choice[1])
        lines, rows, labels = table.whole
    except TableError as error:
        assert str(error).startswith("the input") and "file changed" not in str(error)
        return
    assert lines == sorted(set(lines)) and len(set(labels)) > 1 and None not in labels
    assert table.notes[0].startswith(f"{len(rows)} row")
    for row in table.X:
        for name, value in row.items():
            assert value is None or table.kinds[name] != "gaussian" or isfinite(value)


@fuzz
@given(files, st.sampled_from(MODELS), st.sampled_from([None, True, False]))
def test_predicting_anything(data, model, header):
    try:
        rows = read(data, model=model, header=header).X
    except TableError as error:
        assert str(error).startswith("the input") and "file changed" not in str(error)
        return
    assert all(abs(sum(p) - 1) < 1e-9 for p in model.predict_proba(rows))


@fuzz
@given(files | damaged("decision\\truth,a,y\na,0,1.5\ny,9,0\n"))
def test_any_loss_table(data):
    try:
        loss = read_loss(Text(io.BytesIO(data)), ["a", "y"], Options())
    except TableError as error:
        assert str(error).startswith("the input")
        return
    assert loss and all(isfinite(costs["a"] + costs["y"]) for costs in loss.values())


# Files that are mostly valid. Each test counts the files that were read, so it cannot pass idly.

WORDS = ["green", "black", "white", "a,b", 'say "hi"', "青绿", '5" nail', "two\nlines"]
NUMBERS = {"1.5": 1.5, " 2.25 ": 2.25, "-3": -3, "1e2": 100, "$4.50": 4.5, "(7)": -7}
NUMBERS |= dict.fromkeys(["", "?", "NA", "-999", "-999.0"])
FAULTS = ["\n", "\n\n", "oops\n", "green,1,yes,more\n", "colour,weight,sweet\n"]


def mostly_valid(rng):
    """The rows, and their file. One file in three has an odd line, which may stop the reader."""
    cells = [("green", "1.5", "yes"), ("black", "-3", "no"), ("green", "1e2", "no")] * 2
    for _ in range(rng.randrange(12)):
        cells.append((rng.choice(WORDS), rng.choice(list(NUMBERS)), rng.choice(["yes", "no"])))
    rng.shuffle(cells)
    lines = []
    for record in [("colour", "weight", "sweet"), *cells]:
        csv.writer(out := io.StringIO(), lineterminator="\n").writerow(record)
        lines.append(out.getvalue())
    if rng.random() < 1 / 3:
        lines.insert(rng.randrange(1, len(lines) + 1), rng.choice(FAULTS))
    rows = [(" ".join(word.split()), NUMBERS[number], y) for word, number, y in cells]
    return rows, "".join(lines)


def successes(check):
    """How many of 200 files were read. The others must name the line that stopped them."""
    n = 0
    for seed in range(200):
        try:
            check(random.Random(seed))
            n += 1
        except TableError as error:
            assert error.line
    return n


def test_every_row_in_is_a_training_row_out_with_its_values():
    def check(rng):
        rows, content = mostly_valid(rng)
        table = read(content, "sweet", missing="-999")
        assert [(x["colour"], x["weight"], y) for x, y in zip(table.X, table.y)] == rows

    assert successes(check) > 150


def test_every_row_in_is_a_row_to_predict_with_its_values():
    def check(rng):
        rows, content = mostly_valid(rng)
        found = read(content + ",,\nred,1,\n,,\n", model=MODELS[0], missing="-999").X
        assert found == [*(row[:2] for row in rows), (None, None), ("red", 1)]

    assert successes(check) > 150


def test_every_loss_in_is_a_loss_out():
    def check(rng):
        spellings = [cell for cell, value in NUMBERS.items() if value is not None] * 9 + ["x"]
        cells = {d: {c: rng.choice(spellings) for c in "ay"} for d in ("a", "y", "ask")}
        lines = [",".join([d, *costs.values()]) for d, costs in cells.items()]
        data = rng.choice(["\n", "\r\n", "\n\n"]).join(["decision\\truth,a,y", *lines]).encode()
        loss = read_loss(Text(io.BytesIO(data)), ["a", "y"], Options())
        assert loss == {d: {c: NUMBERS[x] for c, x in row.items()} for d, row in cells.items()}

    assert successes(check) > 150
