"""A definition has no proof, so these are tried on examples whose answers come from elsewhere."""

from itertools import combinations

import pytest
from sympy import Rational as Q
from sympy import log

from purenb.datasets import load_watermelon

from ..checker import evaluate
from ..formulas import bayes, complement, smoothing, temperature
from ..formulas.symbols import K, V, i
from .bridge.pairs import aode_joint, information
from .bridge.tools import assert_close, for_each, stated

MELONS = load_watermelon()
NAMES = MELONS.feature_names[:6]
BY_CLASS = [[x[:6] for x, y in zip(MELONS.data, MELONS.target) if y == c] for c in "是否"]


def test_aode_on_the_watermelons():
    """Exercise 7.6. The book adds the six terms, where we take their mean."""
    sums = [float(6 * mean) for mean in aode_joint(BY_CLASS, MELONS.data[0][:6])]
    assert sums == pytest.approx([0.1089236595, 0.004149870345], rel=1e-9)


def test_the_tree_of_the_watermelons():
    """Take the links from the strongest down, and keep each that joins two separate groups."""
    weights = {pair: float(information(BY_CLASS, *pair)) for pair in combinations(range(6), 2)}
    group, links = list(range(6)), set()
    for a, b in sorted(weights, key=weights.get, reverse=True):
        if group[a] != group[b]:
            links.add(f"{NAMES[a]}–{NAMES[b]}")
            group = [group[a] if each == group[b] else each for each in group]
    assert links == {"根蒂–脐部", "纹理–脐部", "根蒂–敲声", "纹理–触感", "色泽–纹理"}


def test_the_information_of_a_copied_bit():
    copied, independent = [[0, 0], [1, 1]] * 2, [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert information([copied, independent], 0, 1) == log(2) / 2


def test_a_temperature_of_2_takes_square_roots():
    values = {K: 2, bayes.score: [log(Q(9, 100)), log(Q(1, 100))], temperature.T: 2}
    assert for_each(i, stated("temperature"), values) == [Q(3, 4), Q(1, 4)]


def test_the_complement_weights():
    """Outside class 1, the two words occur 3 + 1 and 0 + 2 times. Smoothed: 5/8 and 3/8."""
    values = {K: 3, V: 2, i: 1, complement.count: [[3, 0], [7, 9], [1, 2]]}
    values.update({smoothing.alpha_of: [1, 1], complement.occurs: [2, 1]})
    score = float(evaluate(complement.score(i), values))
    assert_close(score, -2 * log(Q(5, 8)) - log(Q(3, 8)))
