"""Words present and absent: P(x|c) = ∏_w p^x_w (1 − p)^(1 − x_w), where p = P(w|c) is (7.20).

Nearly every word is absent from any one document. So we score the empty document once, and then
correct that score for the few words that are present or unknown.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import repeat
from math import inf, log
from typing import NamedTuple

from .bayes import log_probability, naive_log_joint
from .categorical import Tally, alpha_of
from .estimation import size, smoothed
from .multinomial import count_words
from .vectors import Label, Value, Vector, Weights

Record = tuple[float, float]  # in how many rows of one class a word is present, and missing


class Marks(NamedTuple):
    """One row. Every word not listed as present or missing is absent."""

    present: Collection[Value]
    missing: Collection[Value] = ()
    named: Collection[Value] = ()  # words that join the vocabulary even if they are absent


class BernoulliStatistics:
    def __init__(self) -> None:
        self.rows: dict[Label, float] = {}
        self.present, self.missing = Tally(), Tally()
        self.values: set[Value] = set()  # the vocabulary
        # Words with the same record have the same p, and few records differ. Counting the words
        # of each lets us score the empty document without a pass over the vocabulary.
        self.records: dict[Label, Counter[Record]] = {}

    def add(self, label: Label, rows: Sequence[Marks], weights: Weights) -> None:
        present, missing, named = zip(*rows)
        counts = count_words(present, weights), count_words(missing, weights)
        self.add_counts(label, size(rows, weights), *counts)
        self.values.update(*named)

    def add_counts(
        self, label: Label, n: float, present: Mapping[Value, float], missing: Mapping[Value, float]
    ) -> None:
        words = present.keys() | missing.keys()
        before = Counter(self.records_of(label, words))
        self.rows[label] = self.rows.get(label, 0) + n
        self.present.add_counts(label, present)
        self.missing.add_counts(label, missing)
        self.values |= words
        records = self.records.setdefault(label, Counter())
        records.update(self.records_of(label, words))
        for record, n_words in before.items():
            records[record] -= n_words
            if records[record] <= 0:
                del records[record]

    def merge(self, other: BernoulliStatistics) -> None:
        for label, n in other.rows.items():
            self.add_counts(label, n, other.present.counts[label], other.missing.counts[label])
        self.values |= other.values

    def records_of(self, label: Label, words: Collection[Value]) -> Iterator[Record]:
        present, missing = self.present.counts.get(label, {}), self.missing.counts.get(label, {})
        return zip(map(present.get, words, repeat(0)), map(missing.get, words, repeat(0)))


def coin(record: Record, n: float, alpha: float) -> tuple[float, float]:
    """(p, 1 − p) for a word in a class of n rows: (7.20) with two values. 0/0 has the limit 1/2.

    >>> coin((2, 1), n=3, alpha=1)
    (0.75, 0.25)
    """
    present, missing = record
    absent = n - missing - present
    if absent < 1e-13 * n:  # the remains of rounding, when weights are fractions
        absent = 0
    seen = present + absent
    if not seen + alpha:
        return 0.5, 0.5
    return smoothed(present, seen, alpha, 2), smoothed(absent, seen, alpha, 2)


def log_absent(q: float) -> float:
    """ln (1 − p). A factor of 0 could not be divided out again, so `required` stands for it."""
    return log(q) if q else 0.0


class Corrections(dict[Value, Vector]):
    """word → what to add to each class's score. An entry is computed when it is first looked up."""

    def __init__(self, model: Bernoulli, log_factor: Callable[[float], float]) -> None:
        self.model, self.log_factor = model, log_factor

    def __missing__(self, word: Value) -> Vector:
        if word not in self.model.vocabulary:
            return [0.0] * len(self.model.classes)
        logs = self[word] = [self.log_factor(p) - log_absent(q) for p, q in self.model.coins(word)]
        return logs


class Bernoulli:
    def __init__(
        self,
        statistics: BernoulliStatistics,
        classes: Sequence[Label],
        vocabulary: Collection[Value],
        alpha: float | dict[Value, float],
    ) -> None:
        self.statistics, self.classes = statistics, classes
        self.vocabulary, self.alpha = vocabulary, alpha
        present, missing = statistics.present.counts, statistics.missing.counts
        self.seen = [
            (present.get(c, {}), missing.get(c, {}), statistics.rows.get(c, 0)) for c in classes
        ]
        self.if_present = Corrections(self, log_probability)  # the factor 1 − p becomes p
        self.if_missing = Corrections(self, lambda p: 0.0)  # or p + (1 − p) = 1
        self.empty: list[float] = []  # Σ_w ln (1 − p) for each class
        self.required: dict[int, set[Value]] = {}  # words with p = 1, which takes α = 0
        for k, label in enumerate(classes):
            groups = self.absences(label)
            self.empty.append(sum(n_words * log_absent(q) for q, n_words in groups))
            if not all(q for q, _ in groups):
                self.required[k] = {w for w in vocabulary if not self.coin_in_class(w, label)[1]}

    def coins(self, word: Value) -> list[tuple[float, float]]:
        """(p, 1 − p) for each class."""
        alpha = alpha_of(self.alpha, word)
        return [
            coin((present.get(word, 0), missing.get(word, 0)), n, alpha)
            for present, missing, n in self.seen
        ]

    def coin_in_class(self, word: Value, label: Label) -> tuple[float, float]:
        alpha = alpha_of(self.alpha, word)
        [record] = self.statistics.records_of(label, [word])
        return coin(record, self.statistics.rows.get(label, 0), alpha)

    def absences(self, label: Label) -> list[tuple[float, int]]:
        """Each value of 1 − p in a class, with the number of words that have it."""
        if isinstance(self.alpha, dict):
            return [(self.coin_in_class(word, label)[1], 1) for word in self.vocabulary]
        n = self.statistics.rows.get(label, 0)
        records = self.statistics.records.get(label, Counter())
        never_seen = (0, 0), len(self.vocabulary) - sum(records.values())
        groups = sorted([never_seen, *records.items()])  # a fixed order gives a fixed rounding
        return [(coin(record, n, self.alpha)[1], n_words) for record, n_words in groups]

    def log_joint(self, log_prior: Vector, x: Marks) -> list[float]:
        present = map(self.if_present.__getitem__, x.present)
        missing = map(self.if_missing.__getitem__, x.missing)
        scores = naive_log_joint(log_prior, (self.empty, *present, *missing))
        for k, words in self.required.items():
            if not words <= {*x.present, *x.missing}:
                scores[k] = -inf
        return scores
