import csv

import pytest

import purenb as nb

from .samples import REAL_FILES, close, needs_real_files

COLUMNS = {
    "flag": ([True, False, True, None], "categorical"),
    "two numbers": ([1, 2.5, 1, 2.5], "categorical"),
    "three numbers": ([1, 2, 3, 1], "gaussian"),
    "words": (["sun", "rain", "fog", "hail"], "categorical"),
    "repeated phrases": (["New York City", "Rio de Janeiro"] * 2, "categorical"),
    "prose": (["see you at noon", "win cash now", "ok", "call me when you land"], "text"),
    "chinese words": (["青绿", "乌黑", "浅白", "青绿"], "categorical"),
    "chinese prose": (["送餐很快味道很好", "太难吃了再也不点", "分量很足", "等了两个小时"], "text"),
    "nothing": ([None] * 4, "categorical"),
}


def test_kinds_are_inferred():
    rows = list(zip(*[values for values, _ in COLUMNS.values()]))
    model = nb.MixedNB().fit(rows, [0, 0, 1, 1], feature_names=COLUMNS)
    assert model.kinds_ == {name: kind for name, (_, kind) in COLUMNS.items()}


def test_a_late_third_number_makes_a_column_gaussian():
    X, y = [[i % 2] for i in range(5000)] + [[7]], [i % 3 for i in range(5001)]
    expected = close(nb.GaussianNB().fit(X, y).predict_proba([[0.5]]))
    assert nb.MixedNB().fit(iter(X), y).predict_proba([[0.5]]) == expected
    later = nb.MixedNB().fit(X[:-1], y[:-1]).partial_fit(X[-1:], y[-1:])
    assert later.predict_proba([[0.5]]) == expected


def test_one_late_phrase_does_not_make_categories_text():
    model = nb.MixedNB().fit([["Oslo"], ["Rome"]] * 3, [0, 1] * 3)
    assert model.partial_fit([["Rio de Janeiro"]], [0]).kinds_ == {0: "categorical"}


def test_numbers_and_words_conflict():
    words = nb.MixedNB().fit([["a"], ["b"]], [0, 1])
    with pytest.raises(ValueError, match="row 1, column 0: 3 is in a column of words"):
        words.partial_fit([["a"], [3]], [0, 1])
    with pytest.raises(ValueError, match="column 0 is words in some rows and numbers in others"):
        words.merge(nb.MixedNB().fit([[1]], [0]))
    with pytest.raises(ValueError, match=r"row 1, column 0: '2\.5' is a number written as text"):
        nb.MixedNB().fit([["1"], ["2.5"], [""]], [0, 1, 1])
    given = nb.MixedNB(kinds={0: "categorical"}).fit([["a"], [3]], [0, 1])
    assert given.predict([[3]]) == [1]


def test_a_mixed_model_is_the_product_of_its_parts():
    X = [[1.0, "a", "win cash"], [2.5, "a", "win"], [4.0, "b", "at noon"], [7.0, "a", "noon cash"]]
    y, query = [0, 0, 1, 1], [3.0, "b", "cash at noon"]
    mixed = nb.MixedNB(kinds={2: "text"}).fit(X, y)
    parts = [
        nb.GaussianNB().fit([r[:1] for r in X], y).predict_proba([query[:1]])[0],
        nb.CategoricalNB().fit([r[1:2] for r in X], y).predict_proba([query[1:2]])[0],
        nb.TextNB().fit([r[2] for r in X], y).predict_proba([query[2]])[0],
    ]
    joint = [a * b * c for a, b, c in zip(*parts)]  # the priors are equal
    assert mixed.predict_proba([query]) == close([[p / sum(joint) for p in joint]])


def test_unspaced_scripts_give_pairs():
    assert nb.tokenize("コーヒーを飲む。好 iPhone手机") == (
        ["iphone", "コー", "ーヒ", "ヒー", "ーを", "を飲", "飲む", "好", "手机"]
    )


def test_a_missing_text_is_not_an_empty_one():
    model = nb.TextNB(event_model="bernoulli").fit(["aa", None, "", ""], [0, 0, 1, 1])
    assert model.predict_proba([None, ""]) == close([[1 / 2, 1 / 2], [4 / 13, 9 / 13]])


def test_a_tokenizer_of_ones_own():
    assert nb.TextNB(tokenizer=list).fit(["ab", "B"], [0, 1]).vocabulary_ == {
        "B": 0,
        "a": 1,
        "b": 2,
    }
    with pytest.raises(ValueError, match="row 0: the tokenizer must return a list"):
        nb.TextNB(tokenizer=str.lower).fit(["ab"], [0])


@pytest.mark.parametrize("event_model", ["multinomial", "bernoulli"])
def test_a_document_does_not_visit_the_vocabulary(event_model):
    touched = []

    class Word(str):
        def __hash__(self):
            touched.append(str(self))
            return super().__hash__()

    model = nb.TextNB(event_model=event_model, tokenizer=lambda text: map(Word, text.split()))
    model.fit([" ".join(map(str, range(500))), "aa bb"], [0, 1])
    touched.clear()
    assert model.partial_fit(["aa cc"], [1]).predict(["bb cc"]) == [1]
    assert set(touched) == {"aa", "bb", "cc"}


def real_rows(name):
    with open(REAL_FILES / name, encoding="utf-8", newline="") as file:
        return [[None if x in ("?", "") else x for x in row] for row in csv.reader(file) if row]


def check_against_e1071(name, X, y, kinds=None):
    model = nb.MixedNB(alpha=1, ddof=1, var_smoothing=0, kinds=kinds).fit(X, y)
    header, *rows = real_rows(f"e1071/{name}.csv")
    assert model.classes_ == header[1:]
    assert model.predict_proba(X) == close([map(float, row[1:]) for row in rows])


@needs_real_files
@pytest.mark.parametrize(
    ("name", "file"), [("votes", "house-votes-84.data"), ("mushroom", "agaricus-lepiota.data")]
)
def test_e1071_on_categories(name, file):
    rows = real_rows(file)
    check_against_e1071(name, [row[1:] for row in rows], [row[0] for row in rows])


@needs_real_files
def test_e1071_on_titanic():
    header, *rows = real_rows("titanic_train.csv")
    records = [dict(zip(header, row)) for row in rows]
    X = [
        {name: record[name] for name in ("Pclass", "Sex", "Embarked")}
        | {name: record[name] and float(record[name]) for name in ("Age", "SibSp", "Parch", "Fare")}
        for record in records
    ]
    check_against_e1071("titanic", X, [record["Survived"] for record in records])


@pytest.mark.parametrize(("copies", "kind"), [(1, "text"), (20, "categorical")])
def test_batching_and_the_scale_of_weights_do_not_change_a_kind(copies, kind):
    X = [["Some college credit"], ["Masters"], ["High school"], ["High school diploma or GED"]]
    X, y, online = X * copies, [0, 0, 1, 1] * copies, nb.MixedNB()
    for row, label in zip(X, y):
        online.partial_fit([row], [label])
    assert online.predict_proba(X) == close(nb.MixedNB(kinds={0: kind}).fit(X, y).predict_proba(X))
    for model in online, nb.MixedNB().fit(X, y), nb.MixedNB().fit(X, y, [1 / len(y)] * len(y)):
        assert model.kinds_ == {0: kind}


def test_numbers_in_quotes():
    for column in ["1.5", "1.6", "NA", "7.5"], list(map(str, range(20, 60))):
        with pytest.raises(ValueError, match="a number written as text"):
            nb.MixedNB().fit([[cell] for cell in column], [0, 1] * (len(column) // 2))
    assert nb.MixedNB().fit([["1"], ["2"], ["3"]], [0, 1, 1]).kinds_ == {0: "categorical"}
    with pytest.raises(ValueError, match="row 0, column 0: '1' is not a number"):
        nb.MixedNB().fit([[0], [1]], [0, 1]).predict([["1"]])
