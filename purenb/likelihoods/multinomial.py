"""Word counts: P(x|c) = ∏_w P(w|c)^x_w, where x_w is how often the word w occurs in the text x.

Each word of a text is drawn from its class's one table of words. So P(w|c) is (7.20), with the
whole vocabulary as the values of one attribute:

    P(w|c) = (how often w occurs in class c + α) / (all the words of class c + α × vocabulary size)

The multinomial coefficient is the same in every class, so it is left out.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain, repeat
from operator import mul

from ..maths.statistics import Counts, Value, counts
from ..maths.vectors import Vector, Weights
from .base import ByClass, Density, Likelihood
from .categorical import Table


class Bag:
    """The words of one text, without their order. There are two ways to write "win cash win":

    Bag(["win", "cash", "win"])
    Bag(["win", "cash"], times=[2, 1])

    TextNB makes a bag from a string. MultinomialNB makes one from a row of counts.
    """

    __slots__ = ("missing", "times", "words")

    def __init__(
        self, words: Sequence[Value], times: Vector | None = None, missing: Sequence[Value] = ()
    ) -> None:
        """The row {"win": 2, "cash": None} becomes Bag(["win"], times=[2], missing=["cash"])."""
        self.words, self.times, self.missing = words, times, missing


def word_counts(bags: Sequence[Bag], weights: Weights) -> Counts:
    """How often each word occurs in all the bags together.

    >>> word_counts([Bag(["win", "cash", "win"]), Bag(["win"])], weights=None)
    {'seen': {'win': 3, 'cash': 1}, 'total': 4}
    """
    words = chain.from_iterable([bag.words for bag in bags])
    if weights is None and not any(bag.times for bag in bags):
        return counts(words)
    amounts: list[float] = []  # for each of `words`: how often it occurs, times its text's weight
    for bag, weight in zip(bags, weights or repeat(1)):
        times = [1] * len(bag.words) if bag.times is None else bag.times
        amounts += times if weight == 1 else [weight * n for n in times]
    return counts(words, amounts)


class Multinomial(Likelihood[Bag, Counts]):
    def __init__(self, alpha: float, vocabulary: Collection[Value] = ()) -> None:
        """If no `vocabulary` is given, it is the words of all the training texts."""
        self.alpha, self.vocabulary = alpha, vocabulary

    def statistics(self, bags: Sequence[Bag], weights: Weights) -> Counts:
        return word_counts(bags, weights)

    def estimate(self, by_class: ByClass[Counts], overall: Counts) -> ByClass[Words]:
        vocabulary = self.vocabulary or overall["seen"]
        return {c: Words(Table(own, vocabulary, self.alpha)) for c, own in by_class.items()}


class Words(Density[Bag]):
    """P(x|c) for a text x, in one class. `table` has P(w|c) for each word w."""

    def __init__(self, table: Table) -> None:
        self.table, self.log_p_word = table, table.log_density

    def log_density(self, x: Bag | None) -> float:
        """Σ_w x_w ln P(w|c)."""
        if x is None:
            return 0.0
        logs = map(self.log_p_word, x.words)
        return sum(logs) if x.times is None else sum(map(mul, x.times, logs))
