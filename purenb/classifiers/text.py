"""TextNB: from raw strings to words to a multinomial or Bernoulli model."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import compress, filterfalse
from typing import Any

from ..errors import CellTypeError, show
from ..inputs.cells import each_row, texts
from ..inputs.parameters import Settings
from ..inputs.rows import Columns, Source
from ..maths.bernoulli import Bernoulli, BernoulliStatistics, Marks
from ..maths.multinomial import Document, DocumentMultinomial, DocumentStatistics
from ..maths.vectors import Label, Vector, Weights
from .base import fitted
from .counts import WordClassifier
from .tokens import tokenize
from .training import Likelihood, Training

Tokenizer = Callable[[str], Iterable[Any]]


def documents(column: Sequence[str | None], tokenizer: Tokenizer | None = None) -> list[Document]:
    """The words of each string. A missing one has none."""
    if tokenizer is None:
        return [tokenize(text) if text else [] for text in column]

    def words(text: str | None) -> Document:
        result = () if text is None else tokenizer(text)
        if isinstance(result, str) or not isinstance(result, Iterable):
            raise CellTypeError(f"the tokenizer must return a list of words, not {show(result)}")
        document = tuple(result)
        try:
            hash(document)
        except TypeError:
            raise CellTypeError(f"the tokenizer gave unhashable words: {show(document)}") from None
        return document

    return each_row(words, column)


class TextStatistics(DocumentStatistics):
    """Word counts from strings, by the default tokenizer."""

    def add(self, label: Label, rows: Sequence[Any], weights: Weights) -> None:
        if weights is None:  # one long text has the same words; ASCII apart, as it splits faster
            known = list(filter(None, rows))
            rows = [" ".join(pick(str.isascii, known)) for pick in (filter, filterfalse)]
        super().add(label, documents(rows), weights)


class TextBernoulliStatistics(BernoulliStatistics):
    """A missing text, None, is not an empty one: it says nothing about which words are absent."""

    def add(self, label: Label, rows: Sequence[Any], weights: Weights) -> None:
        if known := list(filter(None, rows)):
            super().add(label, known, weights and list(compress(weights, rows)))


class TextBernoulli(Bernoulli):
    def log_joint(self, log_prior: Vector, x: Marks | None) -> list[float]:
        return list(log_prior) if x is None else super().log_joint(log_prior, x)


class TextNB(WordClassifier):
    """Naive Bayes for text. Each row is a string.

    >>> model = TextNB().fit(["Win cash now", "Lunch at noon?", "味道很好"], ["spam", "ham", "ham"])
    >>> model.predict(["cash prize, win!", "味道不错"])
    ['spam', 'ham']
    """

    _flat = True
    _counting = ("event_model", "tokenizer")

    def __init__(
        self,
        *,
        event_model: str = "multinomial",
        alpha: float = 1.0,
        tokenizer: Tokenizer | None = None,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Any = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.event_model = event_model
        self.alpha = alpha
        self.tokenizer = tokenizer
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _columns(self, source: Source, first_row: Any) -> None:
        return None

    def _statistics(self, settings: Settings, columns: Columns | None) -> Any:
        self._alpha(settings, columns)
        if settings["event_model"] == "bernoulli":
            return TextBernoulliStatistics()
        return DocumentStatistics() if settings["tokenizer"] else TextStatistics()

    def _rows(self, training: Training, chunk: list[Any], source: Source, learning: bool) -> Any:
        column = texts(chunk)
        if learning and isinstance(training.statistics, TextStatistics):
            return column
        rows = documents(column, training.settings["tokenizer"])
        if training.settings["event_model"] == "multinomial":
            return rows
        return [None if x is None else Marks(dict.fromkeys(row)) for x, row in zip(column, rows)]

    def _likelihood(self, training: Training, classes: list[Label]) -> Likelihood:
        if training.settings["event_model"] == "multinomial":
            return DocumentMultinomial(self._frequencies(training, classes))
        statistics, alpha = training.statistics, self._alpha(training.settings, None)
        return TextBernoulli(statistics, classes, statistics.values, alpha)

    @fitted
    def vocabulary_(self) -> Any:
        """{word: its position in `feature_count_` and `feature_log_prob_`}."""
        return {word: j for j, word in enumerate(self._features())}

    @property
    def n_features_in_(self) -> int:
        raise AttributeError("TextNB has no columns; see vocabulary_")

    @property
    def feature_names_in_(self) -> Any:
        raise AttributeError("TextNB has no columns; see vocabulary_")
