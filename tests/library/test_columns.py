"""Columns that say nothing, the order of columns, and weights: for each classifier of columns."""

import random
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purenb as nb

from .samples import close, sample

# Each classifier, and the name of a sample that suits it.
CASES = {
    "GaussianNB": (nb.GaussianNB, "gaussian"),
    "GaussianBayes": (nb.GaussianBayes, "full"),
    "shared": (partial(nb.GaussianBayes, shared_covariance=True), "full"),
    "CategoricalNB": (nb.CategoricalNB, "categorical"),
    "MultinomialNB": (nb.MultinomialNB, "multinomial"),
    "ComplementNB": (nb.ComplementNB, "complement"),
    "BernoulliNB": (nb.BernoulliNB, "bernoulli"),
    "MixedNB": (nb.MixedNB, "mixed"),
    "AODE": (nb.AODE, "mixed"),
    "TAN": (nb.TAN, "mixed"),
    "Binned": (lambda: nb.Binned(nb.MixedNB(), 4), "mixed"),
    "Calibrated": (lambda: nb.Calibrated(nb.MixedNB()), "mixed"),
    "AutoBayes": (nb.AutoBayes, "mixed"),
}


def for_all_but(*left_out):
    def decorate(test):
        names = [name for name in CASES if name not in left_out]
        seeded = given(seed=st.integers(0, 10**6), place=st.integers(0, 3))(test)
        return pytest.mark.parametrize("name", names)(settings(max_examples=5)(seeded))

    return decorate


def case(name, seed):
    new, kind = CASES[name]
    _, X, y = sample(kind, seed)
    return new, [list(row.values() if isinstance(row, dict) else row) for row in X], y


def assert_same(new, X, y, changed):
    expected = new().fit(X, y).predict_proba(X)
    assert new().fit(changed, y).predict_proba(changed) == close(expected, 1e-7)


# In the multinomial models a column is one more word, which takes a share of the smoothing.
@for_all_but("GaussianBayes", "shared", "MultinomialNB", "ComplementNB")
def test_an_empty_column_changes_nothing(name, seed, place):
    new, X, y = case(name, seed)
    assert_same(new, X, y, [[*row[:place], None, *row[place:]] for row in X])


# Bernoulli smooths towards a second value. In AODE a constant is a parent, whose term is naive.
@for_all_but("MultinomialNB", "ComplementNB", "BernoulliNB", "AODE", "AutoBayes")
def test_a_constant_column_changes_nothing(name, seed, place):
    new, X, y = case(name, seed)
    assert_same(new, X, y, [[*row[:place], 7, *row[place:]] for row in X])


# The first column is the root of TAN's tree, and with smoothing the root matters a little.
@for_all_but("TAN", "AutoBayes")
def test_the_order_of_the_columns_changes_nothing(name, seed, place):
    new, X, y = case(name, seed)
    assert_same(new, X, y, [[*row[place:], *row[:place]][::-1] for row in X])


@given(seed=st.integers(0, 10**6))
def test_without_smoothing_any_root_gives_the_same_tree(seed):
    rng = random.Random(seed)
    X, y = [[rng.randrange(3) for _ in range(4)] for _ in range(200)], [0, 1] * 100
    assert_same(partial(nb.TAN, alpha=0), X, y, [row[::-1] for row in X])


@for_all_but()
def test_whole_weights_are_copies(name, seed, place):
    new, X, y = case(name, seed)
    weights = [(n + place) % 4 for n in range(len(X))]
    copies = [(row, c) for row, c, k in zip(X, y, weights) for _ in range(k)]
    expected = new().fit(*zip(*copies)).predict_proba(X)
    assert new().fit(X, y, weights).predict_proba(X) == close(expected, 1e-7)
