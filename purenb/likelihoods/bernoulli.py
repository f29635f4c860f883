"""Words present and absent: P(x|c) = ∏_w (p if x has the word w, else 1 − p).

p = P(w|c) is the share of the class's rows that have w: (7.20) with two values. The product runs
over the whole vocabulary, but a text has few words. So we compute it once for the empty text, and
then replace the factor 1 − p by p for each word that is present.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import compress
from math import inf, log

from ..jsonvalues import (
    JSON,
    decode_counts,
    distinct,
    encode_all,
    encode_counts,
    field,
    items,
    number,
    ordered,
)
from ..maths.bayes import log_probability, log_product
from ..maths.estimation import size, smoothed
from ..maths.vectors import Vector
from .base import Column, Entries, Label, Likelihood, Settings, Support, Value, WeightedColumn
from .counts import Bag, Counts, count_words
from .factors import MISSING, UNSEEN, Evidence, Factor, Ratio, Skipped, ratio
from .logtables import LogTable

SMALL_VOCABULARY = 20  # up to this size, the working has a line for every absent word


class Bernoulli(Likelihood):
    """It has one column, whose cell is a bag of words. Each count in the bag is 0 or 1."""

    takes = "text"
    factor_kinds = ["present", "absent"]

    def __init__(
        self, columns: Sequence[Column] = (), words: Collection[Value] | None = None
    ) -> None:
        """`words` fixes the vocabulary. Otherwise it is the words seen in training."""
        self.columns, self.whole_row = columns or [None], not columns
        self.rows: dict[Label, float] = {}  # |D_c|
        self.counts = Counts()  # of the rows that have each word
        self.missing = Counts()  # of the rows where each word is unknown
        self.words_seen: dict[Value, object] = {}
        self.vocabulary = self.words_seen if words is None else words

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        [(bags, weights)] = columns
        counts = count_words(bags, weights)
        self.rows[label] = self.rows.get(label, 0) + size(bags, weights)
        self.counts.add(label, {word: n for word, n in counts.items() if n})
        self.missing.add(label, count_words([(gaps, None, ()) for _, _, gaps in bags], weights))
        self.words_seen.update(counts)

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Bernoulli:
        self.classes, self.alpha, self.word_alphas = classes, settings.alpha, settings.word_alphas
        self.class_counts = [
            (self.rows.get(c, 0), self.counts.of(c)[0], self.missing.of(c)[0]) for c in classes
        ]
        every = range(len(classes))
        self.always_present: list[set[Value]] = [set() for _ in classes]  # the words with p = 1
        self.log_empty = list(map(self.log_empty_text, every))
        # Most classes never have most words, so the result for a count of 0 is computed just once.
        self.log_odds_if_unseen = [
            log_odds(*p_and_q(0, n, self.alpha)) for n, _, _ in self.class_counts
        ]
        inputs = [*self.counts.by_class.values(), *self.missing.by_class.values(), self.word_alphas]
        words, n_classes = self.vocabulary, len(classes)
        self.if_present = LogTable(words, self.log_change_if_present, n_classes, inputs)
        self.if_missing = LogTable(words, self.log_change_if_missing, n_classes, inputs)
        return self

    def counts_of(self, k: int, word: Value) -> tuple[float, float, float]:
        """In class k: the rows that have the word, the rows where it is not missing, and its α."""
        n, present, missing = self.class_counts[k]
        alpha = self.word_alphas.get(word, self.alpha)
        return present.get(word, 0), n - missing.get(word, 0), alpha

    def log_empty_text(self, k: int) -> float:
        """Σ_w ln (1 − p) in class k. A word with p = 1 is left out, and put in `always_present`."""
        absent = [(p_and_q(*counts)[1], n_words) for counts, n_words in self.words_by_counts(k)]
        absent.sort()  # so that the order of the words cannot change the rounding of the sum
        smallest_q, _ = absent[0]
        if smallest_q == 0:
            _, present, _ = self.class_counts[k]
            self.always_present[k] = {w for w in present if p_and_q(*self.counts_of(k, w))[1] == 0}
        return sum([n_words * log(q) for q, n_words in absent if q])

    def words_by_counts(self, k: int) -> list[tuple[tuple[float, float, float], int]]:
        """Each result of `counts_of`, with how many words have it. This is only for speed."""
        n, present, missing = self.class_counts[k]
        one_by_one = {*missing, *self.word_alphas}
        others = (
            [present[w] for w in present.keys() - one_by_one] if one_by_one else present.values()
        )
        n_never_seen = len(self.vocabulary) - len(one_by_one) - len(others)
        return [
            *[(self.counts_of(k, word), 1) for word in one_by_one],
            *[((rows_with, n, self.alpha), m) for rows_with, m in Counter(others).items()],
            ((0, n, self.alpha), n_never_seen),
        ]

    def log_change_if_present(self, word: Value) -> Vector:
        """The factor p is put in, and 1 − p is taken out."""
        return [
            log_odds(*p_and_q(*self.counts_of(k, word)))
            if word in present or word in missing or self.word_alphas
            else self.log_odds_if_unseen[k]
            for k, (_, present, missing) in enumerate(self.class_counts)
        ]

    def log_change_if_missing(self, word: Value) -> Vector:
        """The factor 1 − p is taken out. Nothing is put in, which is a factor of 1."""
        classes = range(len(self.classes))
        return [log_odds(1, p_and_q(*self.counts_of(k, word))[1]) for k in classes]

    def log_likelihoods(self, rows: Sequence[Sequence[Bag]]) -> list[Vector]:
        return [self.log_likelihood(*present_and_missing(bag)) for [bag] in rows]

    def log_likelihood(self, present: Collection[Value], missing: Collection[Value]) -> Vector:
        put_in = map(self.if_present.__getitem__, present)
        taken_out = map(self.if_missing.__getitem__, missing)
        logs = log_product([self.log_empty, *put_in, *taken_out])
        if any(self.always_present):
            possible_classes = [words <= {*present, *missing} for words in self.always_present]
            return [each if possible else -inf for each, possible in zip(logs, possible_classes)]
        return logs

    def merge(self, other: Bernoulli) -> None:
        for label, n in other.rows.items():
            self.rows[label] = self.rows.get(label, 0) + n
        self.counts.merge(other.counts)
        self.missing.merge(other.missing)
        self.words_seen.update(other.words_seen)

    def changed_by(self, other: Bernoulli) -> Iterator[Entries]:
        yield self.rows, other.rows
        yield self.words_seen, other.words_seen
        yield from self.counts.changed_by(other.counts)
        yield from self.missing.changed_by(other.missing)

    # Showing the working.

    def support(self) -> Support:
        seen = [{*present, *missing} for _, present, missing in self.class_counts]
        return Support(self.vocabulary, () if self.word_alphas else seen)

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Ratio]:
        rows_with, known, alpha = self.counts_of(k, value)
        without = rows_without(rows_with, known)
        term = ratio(rows_with if kind == "present" else without, rows_with + without, alpha, 2)
        return log_probability(term.probability), term

    def factors(self, row: Sequence[Bag]) -> Iterator[Evidence]:
        [bag], [column], vocabulary = row, self.columns, self.vocabulary
        present, missing = present_and_missing(bag)
        for word in present:
            yield self.factor(word) if word in vocabulary else Skipped("word", column, word, UNSEEN)
        yield from (Skipped("word", column, word, MISSING) for word in missing)
        shown = [word for word in (*present, *missing) if word in vocabulary]
        small = len(vocabulary) <= SMALL_VOCABULARY
        absent = ordered(
            set(vocabulary if small else ()).union(*self.always_present).difference(shown)
        )
        yield from (self.factor(word, "absent") for word in absent)
        if n_others := len(vocabulary) - len(shown) - len(absent):
            logs = self.log_likelihood(present=(), missing=shown + absent)
            yield Factor("other absent", column, n_others, logs)

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        entries: list[JSON] = [
            {
                "n": self.rows.get(label, 0),
                "present": encode_counts(self.counts.of(label)[0]),
                "missing": encode_counts(self.missing.of(label)[0]),
            }
            for label in classes
        ]
        never_present = ordered(self.words_seen.keys() - self.counts.values.keys())
        return {"absent": encode_all(never_present), "classes": entries}

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for label, entry in zip(classes, items(field(state, "classes"), len(classes))):
            n = self.rows[label] = number(field(entry, "n"))
            self.counts.add(label, decode_counts(field(entry, "present"), n))
            self.missing.add(label, decode_counts(field(entry, "missing"), n))
        never_present = dict.fromkeys(distinct(field(state, "absent")))
        self.words_seen.update({**self.counts.values, **self.missing.values, **never_present})


def p_and_q(rows_with: float, known: float, alpha: float) -> tuple[float, float]:
    """p and q = 1 − p, each by (7.20), for a word that is in some of the known rows.

    >>> p_and_q(2, known=2, alpha=1)
    (0.75, 0.25)
    """
    without = rows_without(rows_with, known)
    total = rows_with + without
    return smoothed(rows_with, total, alpha, 2), smoothed(without, total, alpha, 2)


def log_odds(p: float, q: float) -> float:
    """ln p − ln q. A factor q = 0 is not in the empty text's sum, so it is not subtracted."""
    return log_probability(p) - (log(q) if q else 0)


def rows_without(rows_with: float, known: float) -> float:
    """A tiny difference is only rounding error, from weights that are fractions."""
    return known - rows_with if known - rows_with > 1e-13 * known else 0


def present_and_missing(bag: Bag) -> tuple[Collection[Value], Collection[Value]]:
    words, flags, missing = bag
    return words if flags is None else list(compress(words, flags)), missing
