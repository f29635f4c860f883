"""Word counts: P(x|c) = ∏_w P(w|c)^x_w, where x_w is how often the word w occurs in x.

Each word of a text is drawn from its class's one table of words, so P(w|c) is (7.20) with the whole
vocabulary as the values of one attribute. The multinomial coefficient is the same in every class,
so it is left out.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import compress, repeat

from ..jsonvalues import JSON
from ..maths.bayes import log_probability, log_product
from ..maths.estimation import dirichlet_mean
from ..maths.vectors import Vector, dot, sparse_dot
from .base import Column, Entries, Label, Likelihood, Settings, Support, Value, WeightedColumn
from .categorical import frequency_table
from .counts import Bag, Counts, are_rows_of_a_table, count, count_words
from .factors import MISSING, NO_WORDS, UNSEEN, Evidence, Ratio, Skipped, Term, ratio
from .logtables import LogTable, faster_by_class


class Multinomial(Likelihood):
    """It has one column, whose cell is a bag of words."""

    name = "text"
    takes = "text"
    factor_kinds = ["word"]

    def __init__(
        self, columns: Sequence[Column] = (), words: Collection[Value] | None = None
    ) -> None:
        """`words` fixes the vocabulary. Otherwise it is the words seen in training."""
        self.columns, self.whole_row = columns or [None], not columns
        self.counts = Counts()
        self.vocabulary = self.counts.values if words is None else words

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        [(bags, weights)] = columns
        self.counts.add(label, count_words(bags, weights))

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Multinomial:
        self.classes, self.alpha = classes, settings.alpha_of(self.columns[0])
        self.word_alphas, self.alpha_sum = settings.word_alphas, sum(settings.word_alphas.values())
        if self.alpha_sum:
            self.table = self.word_table(self.log_conditionals_with_word_alphas)
        else:
            self.table = frequency_table(self.counts, classes, self.vocabulary, self.alpha)
        return self

    def log_conditionals_with_word_alphas(self, word: Value) -> Vector:
        """ln P(w|c) in each class, where each word has its own α."""
        alpha = self.word_alphas[word]
        return [
            log_probability(dirichlet_mean(n.get(word, 0), total, alpha, self.alpha_sum))
            for n, total in map(self.counts.of, self.classes)
        ]

    def word_table(self, log_conditionals: Callable[[Value], Vector]) -> LogTable:
        inputs = [*self.counts.by_class.values(), self.word_alphas]
        return LogTable(self.vocabulary, log_conditionals, len(self.classes), inputs)

    def log_likelihoods(self, rows: Sequence[Sequence[Bag]]) -> Iterable[Vector]:
        bags = [bag for [bag] in rows]
        if faster_by_class(rows, self.classes) and are_rows_of_a_table(bags):
            return self.class_by_class(bags)
        return [self.log_likelihood(words, times) for words, times, _ in bags]

    def log_likelihood(self, words: Sequence[Value], times: Vector | None) -> Vector:
        """Σ_w x_w ln P(w|c), over the words that occur."""
        if times is not None:  # leave out each x_w = 0, since 0 × ln 0 would be NaN
            words, times = list(compress(words, times)), list(filter(None, times))
        if not words:
            return self.table.no_evidence
        logs_by_word = map(self.table.__getitem__, words)
        if times is None:  # a text lists a word once for each time that it occurs
            return log_product(logs_by_word)
        return [dot(times, logs) for logs in zip(*logs_by_word)]

    def class_by_class(self, bags: Sequence[Bag]) -> Iterable[Vector]:
        """Only for speed: the same sums, computed for one class at a time."""
        words, times, _ = zip(*bags)
        logs_by_class = self.table.by_class(words[0])
        return zip(*[map(sparse_dot, times, repeat(logs)) for logs in logs_by_class])

    def merge(self, other: Multinomial) -> None:
        self.counts.merge(other.counts)

    def changed_by(self, other: Multinomial) -> Iterator[Entries]:
        return self.counts.changed_by(other.counts)

    # Showing the working.

    def support(self) -> Support:
        seen = [self.counts.of(label)[0] for label in self.classes]
        return Support(self.vocabulary, () if self.word_alphas else seen)

    def term(self, k: int, value: Value, kind: str) -> tuple[float, Term]:
        seen, total = self.counts.of(self.classes[k])
        n = seen.get(value, 0)
        if self.alpha_sum:
            alpha, alpha_sum = self.word_alphas[value], self.alpha_sum
            term = Ratio(n, total, alpha, alpha_sum, dirichlet_mean(n, total, alpha, alpha_sum))
        else:
            term = ratio(n, total, self.alpha, len(self.vocabulary))
        return log_probability(term.probability), term

    def factors(self, row: Sequence[Bag]) -> Iterator[Evidence]:
        [(words, times, missing)], [column] = row, self.columns
        occurring = {word: n for word, n in count(words, times).items() if n}
        if not occurring and not missing:
            yield Skipped("text", column, None, NO_WORDS)
        for word, n in occurring.items():
            if word in self.vocabulary:
                factor = self.factor(word)
                yield factor._replace(logs=[n * each for each in factor.logs], times=n)
            else:
                yield Skipped("word", column, word, UNSEEN)
        yield from (Skipped("word", column, word, MISSING) for word in missing)

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        return self.counts.state(classes)

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        self.counts.restore(classes, state)
