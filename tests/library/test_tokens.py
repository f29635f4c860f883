"""From a text to its words."""

from math import log

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

import purenb as nb

LECTURE = {
    "A great game": "S",
    "The election was over": "N",
    "Very clean match": "S",
    "A clean but forgettable game": "S",
    "It was a close election": "N",
}


@pytest.mark.parametrize("tokenizer", [None, "spaces"])
def test_a_word_of_one_letter_counts(tokenizer):
    model = nb.TextNB(tokenizer=tokenizer).fit(list(LECTURE), list(LECTURE.values()))
    [joints] = model.predict_joint_log_proba(["A very close game"])
    expected = [2 / 5 * (2 * 1 * 2 * 1) / 23**4, 3 / 5 * (3 * 2 * 1 * 3) / 25**4]
    assert joints == approx(list(map(log, expected)))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("I can't, you'd've; can’t can´t", "i can't you'd've can't can't"),
        ("'quoted' dogs' ''", "quoted dogs"),
        ("R, C, C++, C#, C/C++. C++11 A+", "r c c++ c# c c++ c++ 11 a+"),
        ("a+b 1+1 +44 #tag a#b 5+ ++", "a b 1 1 44 tag a b 5"),
        ("$40 US$5 40€ £1 ￥3", "$ 40 us $ 5 40 € £ 1 ¥ 3"),
        ("ＵＳＢ３ Ｃ＋＋ ｃａｎ＇ｔ ﬁne", "usb3 c++ can't fine"),
        ("Windows™ 用C#写", "windows c# 用 写"),
    ],
)
def test_the_default_rule(text, words):
    assert nb.tokenize(text) == words.split()


@given(st.text("aZ1_ '+#$.\t\n-"))
def test_ascii_text_is_split_as_any_other(text):
    assert [*nb.tokenize(text), "é"] == nb.tokenize(text + " é")


@pytest.mark.parametrize("new", [nb.TextNB, nb.MixedNB, nb.AODE, nb.TAN, nb.AutoBayes])
@pytest.mark.parametrize("tokenizer", [None, "spaces", "sklearn", str.split])
def test_the_tokenizer_is_used_and_saved(new, tokenizer, tmp_path):
    """Only the rule of scikit-learn cannot tell these texts apart."""
    texts, options = ["we use C#", "we use R"] * 6, {"tokenizer": tokenizer}
    if new is not nb.TextNB:
        texts, options["kinds"] = [[text] for text in texts], {0: "text"}
    nb.save(new(**options).fit(texts, [0, 1] * 6), tmp_path / "m.json")
    model = nb.load(tmp_path / "m.json", tokenizer=tokenizer if callable(tokenizer) else None)
    assert model.tokenizer == tokenizer
    assert model.predict(texts[:2]) == ([0, 0] if tokenizer == "sklearn" else [0, 1])


def test_an_unknown_name_is_refused():
    with pytest.raises(ValueError, match="'spaces', 'sklearn' or a function"):
        nb.TextNB(tokenizer="words").fit(["a"], [0])
