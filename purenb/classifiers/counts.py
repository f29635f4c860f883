"""MultinomialNB and BernoulliNB: each column is a word, and each cell says how often it occurs."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from itertools import chain, compress, repeat
from math import inf
from operator import gt
from typing import Any

from ..errors import RowError, show
from ..inputs.cells import LARGEST, Row, numbers
from ..inputs.parameters import Settings, per_column, smoothing
from ..inputs.rows import Columns, Source, columns_of, keyed, shaped
from ..maths.bayes import log_probability
from ..maths.bernoulli import Bernoulli, BernoulliStatistics, Marks
from ..maths.categorical import LogFrequencies
from ..maths.multinomial import BagMultinomial, BagStatistics
from ..maths.vectors import Label, Value
from .base import Classifier, fitted
from .training import Training


def ordered(values: Iterable[Value]) -> list[Value]:
    """Sorted; values that cannot be compared go by their type, then by how they print."""
    values = list(values)
    try:
        return sorted(values)
    except TypeError:
        return sorted(values, key=lambda value: (type(value).__name__, show(value, 1000)))


class WordClassifier(Classifier):
    """What the models of words share: a vocabulary, and a table of classes by words."""

    def _vocabulary(self, training: Training) -> Collection[Value]:
        return training.columns.keys if training.columns else training.statistics.values

    def _alpha(self, settings: Settings, columns: Columns | None) -> Any:
        """One α, or {word: α}."""
        alpha = smoothing(settings)
        if not isinstance(alpha, list):
            return alpha
        if not columns:
            raise ValueError("alpha must be one number, since these rows have no fixed columns")
        return dict(zip(columns.names, per_column(alpha, "alpha", len(columns.names))))

    def _frequencies(self, training: Training, classes: list[Label]) -> LogFrequencies:
        alpha = self._alpha(training.settings, training.columns)
        return LogFrequencies(training.statistics, classes, self._vocabulary(training), alpha)

    def _features(self) -> Sequence[Any]:
        return self._trained().names or ordered(self._trained().statistics.values)

    @property
    def n_features_in_(self) -> int:
        return len(self._vocabulary(self._trained()))

    @fitted
    def feature_count_(self) -> Any:
        """For each class and word: its occurrences or, for Bernoulli, the rows that have it."""
        statistics, words = self._trained().statistics, self._features()
        tally = statistics.present if isinstance(statistics, BernoulliStatistics) else statistics
        counts = [tally.counts.get(c, {}) for c in self._estimates().classes]
        return [[float(row.get(word, 0)) for word in words] for row in counts]

    @fitted
    def feature_log_prob_(self) -> Any:
        """ln P(word|c) for each class and word."""
        model, words = self._estimates().likelihood, self._features()
        if isinstance(model, Bernoulli):
            table = [[log_probability(p) for p, _ in model.coins(word)] for word in words]
        else:
            table = [model.table[word] for word in words]
        return [[logs[k] for logs in table] for k in range(len(self._estimates().classes))]


class CountClassifier(WordClassifier):
    """Rows are sequences of counts, or mappings in which an absent key is 0."""

    _limit = LARGEST

    def _columns(self, source: Source, first_row: Any) -> Columns | None:
        if source.names is None and isinstance(shaped(first_row, 0), dict):
            return None
        return columns_of(first_row, source.names)

    def _bags(
        self, training: Training, chunk: list[Any], source: Source, learning: bool
    ) -> tuple[Sequence[Row], Sequence[Row], bool]:
        """Each row's words and counts, and whether any count may be missing."""
        words, given = keyed(chunk, source.names, training.columns, type(self).__name__, learning)
        counts = numbers(given, words, self._limit)
        return words, counts, counts is not given


class MultinomialNB(CountClassifier):
    """Naive Bayes for counts.

    >>> model = MultinomialNB().fit([{"win": 2, "cash": 1}, {"lunch": 1}], ["spam", "ham"])
    >>> model.predict([{"cash": 1, "now": 3}])
    ['spam']
    """

    def __init__(
        self,
        *,
        alpha: Any = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Any = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _statistics(self, settings: Settings, columns: Columns | None) -> BagStatistics:
        self._alpha(settings, columns)
        return BagStatistics()

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        words, counts, gaps = self._bags(training, chunk, source, learning)
        if gaps:
            counts = [[n or 0 for n in row] for row in counts]
        if min(filter(None, chain.from_iterable(counts)), default=0) < 0:
            at, row = next((at, row) for at, row in enumerate(counts) if min(row, default=0) < 0)
            cause = f"Negative values in data: {show(min(row))} cannot be a count"
            raise RowError(cause, at, words[at][row.index(min(row))])
        return list(zip(words, counts))

    def _likelihood(self, training: Training, classes: list[Label]) -> BagMultinomial:
        return BagMultinomial(self._frequencies(training, classes))


class BernoulliNB(CountClassifier):
    """Naive Bayes for yes and no. A cell above `binarize` is a yes, and a no is evidence too.

    >>> model = BernoulliNB().fit([[1, 1], [1, 0], [0, 0]], ["a", "a", "b"])
    >>> model.predict([[0, 0], [5, None]])
    ['b', 'a']
    """

    _counting = ("binarize",)
    _limit = inf

    def __init__(
        self,
        *,
        alpha: Any = 1.0,
        force_alpha: bool = True,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Any = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.binarize = binarize
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _statistics(self, settings: Settings, columns: Columns | None) -> BernoulliStatistics:
        self._alpha(settings, columns)
        return BernoulliStatistics()

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        all_words, all_counts, gaps = self._bags(training, chunk, source, learning)
        threshold = training.settings["binarize"]
        rows = []
        for at, (words, counts) in enumerate(zip(all_words, all_counts)):
            present = list(compress(words, counts))
            if threshold is None:
                check_binary(words, counts, at)
            elif present and min(filter(None, counts)) <= threshold:
                present = list(compress(present, map(gt, filter(None, counts), repeat(threshold))))
            missing = [word for word, n in zip(words, counts) if n is None] if gaps else ()
            rows.append(Marks(present, missing, () if training.columns else words))
        return rows

    def _likelihood(self, training: Training, classes: list[Label]) -> Bernoulli:
        alpha = self._alpha(training.settings, training.columns)
        return Bernoulli(training.statistics, classes, self._vocabulary(training), alpha)


def check_binary(words: Row, counts: Row, at: int) -> None:
    if not {*counts} <= {0, 1, None}:
        word, n = next((word, n) for word, n in zip(words, counts) if n not in (0, 1, None))
        raise RowError(f"with binarize=None a cell must be 0 or 1, not {show(n)}", at, word)
