"""Files read for a fitted model, and loss tables."""

from functools import partial
from io import BytesIO

import pytest

from purenb import (
    AODE,
    Binned,
    CategoricalNB,
    GaussianNB,
    MinimumRisk,
    MixedNB,
    MultinomialNB,
    TextNB,
)
from purenb.tables.loss import read_loss
from purenb.tables.options import Options
from purenb.tables.text import Text

from .helpers import CLEAN, X, Y, beside, read, refusal

MODEL = read(CLEAN, "sweet").fit()
HEADLESS = read("yes,red,1\nno,blue,2\nyes,red,3\nno,red,4.5\n", 1, header=False).fit()


@pytest.mark.parametrize("model", [MODEL, MixedNB().fit(X, Y), MinimumRisk(MODEL, {})])
@pytest.mark.parametrize(
    "content",
    [
        "colour,weight\ngreen,1.5\n",
        "WEIGHT;extra;Colour\n1,5;x;GREEN\n",
        "New melons\n\nsweet,weight,colour\n,1.5,green\n",
    ],
)
def test_columns_match_by_name_and_values_in_any_case(model, content):
    assert read(content, model=model).X == [("green", 1.5)]


def test_a_row_with_nothing_known_is_still_a_row():
    assert read("colour,weight\n?,NA\n", model=MODEL).X == [(None, None)]


def test_an_empty_cell_in_a_file_of_one_column_is_a_row_if_it_is_quoted():
    model = read(CLEAN, "sweet", ignore="colour").fit()
    assert read('weight\n1\n""\n \n\n2\n', model=model).X == [(1,), (None,), (2,)]


def test_unseen_values_are_counted():
    table = read("colour,weight\nred,1\nred,2\ngreen,3\n", model=MODEL)
    assert [row[0] for row in table.X] == ["red", "red", "green"]
    assert "'colour' has 2 cells with a value never seen" in table.notes[-1]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("colour,size\ngreen,1\n", "needs 1 more column: 'weight'"),
        ("colour,weight\ngreen,1\ngreen,heavy\n", "line 3, column 'weight': 'heavy'"),
        ("green,1\ngreen,2\n", "--no-header"),
        ("colour,weight\ngreen,1\nwhite,2\nTotal,3\n", "line 4: the last row looks like totals"),
        ('colour,weight\ngreen,"1,234"\n', "--decimal"),
    ],
)
def test_files_that_do_not_match(content, expected):
    assert expected in refusal(content, model=MODEL)


def test_training_options_are_remembered():
    content = beside(["1,5", "2,5", "lost", "3"], delimiter=";").replace(";u;", ";NA;")
    model = read(content, "y", missing="lost", not_missing="NA").fit()
    assert read("x;other\n1,234;NA\nlost;v\n", model=model).X == [(1.234, "NA"), (None, "v")]


def test_case_that_was_kept_is_not_folded():
    model = read(beside(["A", "a", "B"]), "y", case="keep").fit()
    assert [row[0] for row in read(beside(["a", "A", "b"]), model=model).X] == ["a", "A", "b"]


def test_a_value_that_could_be_two_categories():
    model = CategoricalNB().fit([{"x": "ab"}, {"x": "AB"}], [0, 1])
    assert "line 3, column 'x': 'Ab' could be" in refusal("x\nab\nAb\n", model=model)


def test_categories_keep_the_models_types():
    model = CategoricalNB().fit(
        [{"a": True, "b": 1, "c": "1"}, {"a": False, "b": 2, "c": "?"}], [0, 1]
    )
    rows = read("a,b,c\nTRUE,1.0,1\n0,2,?\n", model=model).X
    assert repr(rows) == repr([(True, 1, "1"), (False, 2, "?")])


@pytest.mark.parametrize("content", ["yes,red,2\n", "red,2\n", "?,red,2\n", "red,2,\n"])
def test_without_headers_columns_match_by_position(content):
    assert read(content, model=HEADLESS).X == [("red", 2)]


def test_a_header_on_one_side_only():
    assert read("green,1.5\n", model=MODEL, header=False).X == [("green", 1.5)]
    assert "--header" in refusal("colour,size\nred,2\n", model=HEADLESS)
    assert read("colour,size\nred,2\n", model=HEADLESS, header=True).X == [("red", 2)]
    assert "match by position" in refusal("yes,red,2,3\n", model=HEADLESS)


def test_a_model_without_names():
    model = GaussianNB().fit([[1, 2], [3, 4]], [0, 1])
    assert read("p,q\n1,2\n", model=model).X == [(1, 2)]
    assert "--no-header" in refusal("1,2\n", model=model)
    assert "--ignore" in refusal("id,p,q\n7,1,2\n", model=model)
    assert read("id,p,q\n7,1,2\n", model=model, ignore="id").X == [(1, 2)]


def test_a_model_of_counts_that_learned_from_mappings():
    model = MultinomialNB().fit([{"win": 2}, {"lunch": 1}], ["spam", "ham"])
    assert model.predict(read("win,lunch\n3,0\n0,3\n", model=model).X) == ["spam", "ham"]


def test_a_file_of_one_column_has_no_delimiter():
    rows = "spam\twin cash now\nham\tsee you soon\n"
    messages = ["well, see you", "cash, now"]
    named = read("y\tnote\n" + rows, "y").fit(TextNB)
    assert messages == read("\n".join(["Note", *messages]), model=named).X
    headless = read(rows, 1, header=False).fit(TextNB)
    assert messages == read("\n".join(messages), model=headless).X
    assert "line 2: the row has 2 cells" in refusal("Inbox\n" + rows, model=headless)
    assert "by position" in refusal("win cash\tspam\nsee you\tham\n", model=headless)


def test_a_text_model_from_the_library_finds_the_prose():
    model = TextNB().fit(["win cash", "see you"], ["spam", "ham"])
    assert read("id,note\n7,win some cash now\n", model=model).X == ["win some cash now"]


def test_test_labels():
    content = "colour,weight,sweet\ngreen,1,YES\ngreen,2,\ngreen,3,maybe\n"
    assert "line 4, column 'sweet': the label 'maybe'" in refusal(content, "sweet", model=MODEL)
    assert read(content, "sweet", model=MODEL, new_labels=True).y == ["yes", "maybe"]
    assert "no column 'sweet'" in refusal("colour,weight\ngreen,1\n", "sweet", model=MODEL)


@pytest.mark.parametrize(
    "origin",
    [{"columns": 3}, {"header": "no"}, {"decimal": "x"}, {"missing": [1]}, {"target": "z"}],
)
def test_an_invalid_origin(origin):
    model = read(CLEAN, "sweet").fit()
    model.origin_.update(origin)
    assert "record of its training file" in refusal(CLEAN, model=model)


def loss(content, classes=("ham", "spam")):
    return read_loss(Text(BytesIO(content.encode())), classes, Options())


@pytest.mark.parametrize(
    "content",
    [
        "decision\\truth,ham,spam\nham,0,1\nspam,9,0\nask,0.5,0.25\n",
        "truth\\decision,ham,spam,ask\nspam,1,0,0.25\nham,0,9,0.5\n",
        "Costs\n\n;Predicted / Actual;SPAM;Ham;\n;Ham;1;0;\n;Spam;0;9;\n;ask;0,25;0,5;\n",
        "真实\\决策\tham\tspam\task\nham\t0\t9\t0.5\nspam\t1\t0\t0.25\n",
    ],
)
def test_a_loss_table_either_way_round(content):
    assert loss(content) == {
        "ham": {"ham": 0, "spam": 1},
        "spam": {"ham": 9, "spam": 0},
        "ask": {"ham": 0.5, "spam": 0.25},
    }


def test_a_loss_table_of_numbered_classes():
    assert loss("decision,1,0\n0,6,0\n1,0,1\n", [0, 1]) == {0: {0: 0, 1: 6}, 1: {0: 1, 1: 0}}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (",ham,spam\nham,0,1\nspam,9,0\n", "must say which axis is the truth"),
        ("columns are truth,ham,spam\nham,0,1\n", "must say which axis is the truth"),
        ("decision,ham,junk\nham,0,1\n", "no loss for the true class 'spam'"),
        ("decision,ham,spam\nham,0,\n", "line 2, column 'spam': a loss must be a number"),
        ("decision,ham,spam\nham,0,1\nHAM,1,0\n", "line 3: 'ham' is repeated"),
        ("decision,ham,spam\n,0,1\n", "line 2: a row or column has no name"),
        ("decision,ham,spam\n", "no rows"),
    ],
)
def test_bad_loss_tables(content, expected):
    with pytest.raises(ValueError, match=expected):
        loss(content)


@pytest.mark.parametrize("header", [True, False])
def test_a_ragged_table_is_not_taken_for_messages(header):
    rows = "y,note\n" * header + "spam,win cash now\nham,see you soon\n"
    model = read(rows, "first", header=header).fit(TextNB)
    assert refusal("key,body\n1,win, and win\n2,see you\n3,well, well, well\n", model=model)


@pytest.mark.parametrize("new", [MixedNB, CategoricalNB, partial(Binned, AODE())])
@pytest.mark.parametrize(("column", "cell"), [("plan", "gold"), ("old", "1"), ("old", "1.0")])
def test_python_names_a_cell_that_only_the_reader_would_match(new, column, cell):
    model = read("plan,old,y\nGold,1,a\nFree,0,b\n", "y").fit(new)
    row = {"plan": "Gold", "old": 1, column: cell}
    with pytest.raises(ValueError, match=f"row 0, column '{column}': '{cell}'"):
        model.predict([row])
    with pytest.raises(ValueError, match="read_table"):
        model.partial_fit([row], ["a"])
    assert model.predict([{"plan": "Other", "old": 1}]) == ["a"]


def test_fit_refuses_a_wrapper_around_something_else():
    with pytest.raises(ValueError, match="must be a purenb classifier"):
        read(CLEAN, "sweet").fit(Binned, estimator="aode")
