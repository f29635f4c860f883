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
from ..maths.estimation import size
from ..maths.vectors import Vector
from .base import Column, Label, Likelihood, Sample, Settings, Support, Value
from .counts import Bag, Counts, Table, count_words
from .factors import MISSING, UNSEEN, Evidence, Factor, Ratio, Skipped, frequency, ratio

SMALL_VOCABULARY = 20  # up to this size, the working has a line for every absent word


class Bernoulli(Likelihood):
    """It has one column, whose cell is a bag of words. Each count in the bag is 0 or 1."""

    takes, factor_kinds = "text", ["present", "absent"]

    def __init__(self, columns: Sequence[Column], words: Collection[Value] | None = None) -> None:
        """`words` fixes the vocabulary. Otherwise it is the words named in training."""
        self.columns = columns
        self.rows: dict[Label, float] = {}  # |D_c|
        self.counts = Counts()  # of the rows that have each word
        self.missing = Counts()  # of the rows where each word is unknown
        self.named: dict[Value, object] = {}
        self.vocabulary = self.named if words is None else words

    def add(self, label: Label, samples: Sequence[Sample]) -> None:
        [(bags, weights)] = samples
        counts = count_words(bags, weights)
        self.rows[label] = self.rows.get(label, 0) + size(bags, weights)
        self.counts.add(label, {word: n for word, n in counts.items() if n})
        self.missing.add(label, count_words([(gaps, None, ()) for _, _, gaps in bags], weights))
        self.named.update(counts)

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Bernoulli:
        self.classes, self.alpha, self.word_alphas = classes, settings.alpha, settings.word_alphas
        self.seen = [
            (self.rows.get(c, 0), self.counts.of(c)[0], self.missing.of(c)[0]) for c in classes
        ]
        every = range(len(classes))
        self.log_empty, self.required = zip(*map(self.empty_text, every))
        self.if_present = Table(self.vocabulary, self.log_change_if_present, len(classes))
        self.if_missing = Table(self.vocabulary, self.log_change_if_missing, len(classes))
        return self

    def counts_of(self, k: int, word: Value) -> tuple[float, float, float]:
        """In class k: the rows that have the word, the rows where it is not missing, and its α."""
        n, present, missing = self.seen[k]
        alpha = self.word_alphas.get(word, self.alpha)
        return present.get(word, 0), n - missing.get(word, 0), alpha

    def conditionals(self, word: Value) -> list[tuple[float, float]]:
        """p and 1 − p, in each class."""
        return [p_and_q(*self.counts_of(k, word)) for k in range(len(self.classes))]

    def empty_text(self, k: int) -> tuple[float, set[Value]]:
        """Σ_w ln (1 − p) in class k, and the words with p = 1, which that sum has to leave out."""
        n, present, missing = self.seen[k]
        # Words with equal counts have equal p, so each count is worked out once.
        special = {*missing, *self.word_alphas}
        usual = [x for w, x in present.items() if w not in special] if special else present.values()
        groups = [((x, n, self.alpha), n_words) for x, n_words in Counter(usual).items()]
        groups += [(self.counts_of(k, word), 1) for word in special]
        groups.append(((0, n, self.alpha), len(self.vocabulary) - len(usual) - len(special)))
        absences = sorted((p_and_q(*counts)[1], n_words) for counts, n_words in groups)
        log_empty = sum(n_words * log(q) for q, n_words in absences if q)
        if all(q for q, _ in absences):
            return log_empty, set()
        return log_empty, {w for w in present if p_and_q(*self.counts_of(k, w))[1] == 0}

    def log_change_if_present(self, word: Value) -> Vector:
        """The factor p is put in, and 1 − p is taken out."""
        return [log_probability(p) - (log(q) if q else 0) for p, q in self.conditionals(word)]

    def log_change_if_missing(self, word: Value) -> Vector:
        """The factor 1 − p is taken out."""
        return [-log(q) if q else 0 for _, q in self.conditionals(word)]

    def log_likelihoods(self, rows: Sequence[Sequence[Bag]]) -> list[Vector]:
        return [self.log_likelihood(words_in(bag), bag[2]) for [bag] in rows]

    def log_likelihood(self, present: Collection[Value], missing: Collection[Value]) -> Vector:
        put_in = map(self.if_present.__getitem__, present)
        taken_out = map(self.if_missing.__getitem__, missing)
        logs = log_product([self.log_empty, *put_in, *taken_out])
        if any(self.required):
            allowed = [words <= {*present, *missing} for words in self.required]
            return [each if possible else -inf for each, possible in zip(logs, allowed)]
        return logs

    def merge(self, other: Bernoulli) -> None:
        for label, n in other.rows.items():
            self.rows[label] = self.rows.get(label, 0) + n
        self.counts.merge(other.counts)
        self.missing.merge(other.missing)
        self.named.update(other.named)

    # Showing the working.

    def support(self) -> Support:
        return Support(self.vocabulary)

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Ratio]:
        rows_with, known, alpha = self.counts_of(k, value)
        without = rows_without(rows_with, known)
        term = ratio(rows_with if kind == "present" else without, rows_with + without, alpha, 2)
        return log_probability(term.probability), term

    def factors(self, row: Sequence[Bag]) -> Iterator[Evidence]:
        [bag], [column], vocabulary = row, self.columns, self.vocabulary
        present, missing = words_in(bag), bag[2]
        for word in present:
            yield self.factor(word) if word in vocabulary else Skipped("word", column, word, UNSEEN)
        yield from (Skipped("word", column, word, MISSING) for word in missing)
        shown = [word for word in (*present, *missing) if word in vocabulary]
        small = len(vocabulary) <= SMALL_VOCABULARY
        absent = ordered(set(vocabulary if small else ()).union(*self.required).difference(shown))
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
        never_present = ordered(self.named.keys() - self.counts.values.keys())
        return {"absent": encode_all(never_present), "classes": entries}

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for label, entry in zip(classes, items(field(state, "classes"), len(classes))):
            n = self.rows[label] = number(field(entry, "n"))
            self.counts.add(label, decode_counts(field(entry, "present"), n))
            self.missing.add(label, decode_counts(field(entry, "missing"), n))
        never_present = dict.fromkeys(distinct(field(state, "absent")))
        self.named.update({**self.counts.values, **self.missing.values, **never_present})


def p_and_q(rows_with: float, known: float, alpha: float) -> tuple[float, float]:
    """p and q = 1 − p, each by (7.20), for a word that is in some of the known rows.

    >>> p_and_q(2, known=2, alpha=1)
    (0.75, 0.25)
    """
    without = rows_without(rows_with, known)
    total = rows_with + without
    return frequency(rows_with, total, alpha, 2), frequency(without, total, alpha, 2)


def rows_without(rows_with: float, known: float) -> float:
    """A tiny difference is only rounding error, from weights that are fractions."""
    return known - rows_with if known - rows_with > 1e-13 * known else 0


def words_in(bag: Bag) -> Sequence[Value]:
    """The words that are present."""
    words, flags, _ = bag
    return words if flags is None else list(compress(words, flags))
