"""Word counts: a document is a run of draws from its class's one die, P(x|c) ∝ ∏_w P(w|c)^x_w.

The multinomial coefficient is the same for every class, so it is left out. P(w|c) is (7.20), with
the words of the vocabulary as the values of a single attribute.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import chain, compress, repeat

from .bayes import naive_log_joint
from .categorical import LogFrequencies, Tally, count
from .vectors import Label, Value, Vector, Weights, dot

Document = Collection[Value]  # its words, one after another
Bag = tuple[Sequence[Value], Vector]  # its words, and how often each occurs


def count_words(documents: Sequence[Document], weights: Weights) -> dict[Value, float]:
    """How often each word occurs in all the documents.

    >>> count_words([["a", "b"], ["a", "a"]], [1, 10])
    {'a': 21, 'b': 1}
    """
    each = weights and chain.from_iterable(map(repeat, weights, map(len, documents)))
    return count(chain.from_iterable(documents), each)


class DocumentStatistics(Tally):
    def add(self, label: Label, rows: Sequence[Document], weights: Weights) -> None:
        self.add_counts(label, count_words(rows, weights))


class BagStatistics(Tally):
    def add(self, label: Label, rows: Sequence[Bag], weights: Weights) -> None:
        words, counts = zip(*rows)
        if all(each is words[0] for each in words):  # a table: add up its columns
            totals = [dot(weights, x) if weights else sum(x) for x in zip(*counts)]
            self.add_counts(label, dict(zip(words[0], totals)))
            return
        if weights:
            counts = tuple([weight * n for n in x] for weight, x in zip(weights, counts))
        self.add_counts(label, count(chain.from_iterable(words), chain.from_iterable(counts)))


class DocumentMultinomial:
    def __init__(self, table: LogFrequencies) -> None:
        self.table = table

    def log_joint(self, log_prior: Vector, x: Document) -> list[float]:
        """ln P(c) + Σ ln P(w|c) over the words as they come."""
        return naive_log_joint(log_prior, map(self.table.__getitem__, x))


class BagMultinomial:
    def __init__(self, table: LogFrequencies) -> None:
        self.table = table

    def log_joint(self, log_prior: Vector, x: Bag) -> list[float]:
        """ln P(c) + Σ_w x_w ln P(w|c) over the words with x_w > 0, since 0 · ln 0 would be NaN."""
        words, counts = x
        powers = (1, *filter(None, counts))
        factors = map(self.table.__getitem__, compress(words, counts))
        return [dot(powers, logs) for logs in zip(log_prior, *factors)]
