"""A model's tables, and the ranking of its features."""

import math

import pytest

import purenb as nb
from purenb.explain import summarise

from ..library.samples import every_model, sample
from .examples import line, melon_model


def test_a_word_common_in_every_class_ranks_last():
    telling = nb.MultinomialNB().fit([[9, 0, 3], [9, 3, 0]], [0, 1]).summary().telling
    assert [(each.value, each.ratio) for each in telling] == [
        (1, pytest.approx(4)),
        (2, pytest.approx(4)),
        (0, pytest.approx(1)),
    ]
    assert [(each.favours, each.against) for each in telling[:2]] == [(1, 0), (0, 1)]


def test_the_watermelon_tables():
    summary = melon_model().summary()
    assert len(summary.tables) == 17 + 2
    assert line(summary, "敲声 = 清脆") == ["2/9 = 0.222", "0/8 = 0"]
    assert line(summary, "含糖率") == ["0.154, 0.108", "0.279, 0.101"]
    assert summary.telling[0][1:6] == ("脐部", "平坦", "否", "是", math.inf)  # 4/9 against 0


def test_an_absence_can_be_telling():
    model = nb.BernoulliNB().fit([[1]] * 12 + [[0]] * 4, [0] * 8 + [1] * 8)
    found = [(each.kind, each.favours, each.ratio) for each in model.summary().telling]
    assert found == [("absent", 1, pytest.approx(5)), ("present", 0, pytest.approx(9 / 5))]


def test_words_with_the_same_counts_keep_their_own_alpha():
    model = nb.BernoulliNB(alpha=[1, 5]).fit([[1, 1], [0, 0]], [0, 1])
    ratios = {each.value: each.ratio for each in model.summary().telling}
    assert ratios == pytest.approx({0: 2, 1: 6 / 5})


@pytest.mark.parametrize("kind", [nb.GaussianNB, nb.GaussianBayes])
def test_a_measurement_is_taken_at_a_class_mean(kind):
    summary = kind().fit([[-1, 7], [1, 7], [1, 7], [5, 7]], [0, 0, 1, 1]).summary()
    [each] = summary.telling  # N(3; 3, 2²) / N(3; 0, 1)
    assert (each.value, each.favours, each.ratio) == (3, 1, pytest.approx(math.exp(4.5) / 2))
    assert "Constant in training: x[1]" in str(summary)


@every_model
def test_the_ranking_agrees_with_the_tables(name):
    model, X, y = sample(name)
    summary = summarise(model.fit(X, y), lines=1000)
    logs = {factor[:3]: factor.logs for factor in summary.tables if factor.kind != "joint density"}
    gaps = [max(logs[each[:3]]) - min(logs[each[:3]]) for each in summary.telling]
    assert gaps and gaps == pytest.approx(sorted(gaps, reverse=True))
    assert gaps == pytest.approx([each.log_ratio for each in summary.telling])


def test_words_do_not_crowd_out_the_other_columns():
    texts = [" ".join(f"{letter}{i}" for i in range(100)) for letter in "aabb"]
    model = nb.MixedNB().fit(list(zip(texts, [1.0, 5.0, 2.0, 6.0])), [0, 0, 1, 1])
    assert [factor.kind for factor in model.summary().tables] == ["word"] * 10 + ["density"]
    assert "11 of 201 features" in str(model.summary()) and "first few" in str(model.summary())
    with pytest.raises(ValueError, match="lines must be a whole number"):
        summarise(model, lines=0)
