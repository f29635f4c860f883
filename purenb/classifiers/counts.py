"""MultinomialNB and BernoulliNB: each column is a word, and each cell says how often it occurs."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import Union, cast

from ..inputs.bags import binarized, count_bags
from ..inputs.cells import LARGEST
from ..inputs.parameters import Alpha, Parameters, Prior
from ..inputs.rows import Columns, keyed
from ..inputs.source import Source
from ..jsonvalues import ordered
from ..likelihoods.base import Row, Value
from ..likelihoods.bernoulli import Bernoulli
from ..likelihoods.complement import Complement
from ..likelihoods.multinomial import Multinomial
from .base import Checked, Classifier, fitted
from .training import Training

WordLikelihood = Union[Multinomial, Bernoulli]


class WordClassifier(Classifier):
    """What the models of words share: a vocabulary, and a table of classes by words."""

    row_form = "counts"  # a sequence of counts, or a mapping in which an absent key is 0

    def _keyed(
        self, training: Training, chunk: Row, source: Source, learning: bool
    ) -> tuple[Sequence[Row], Sequence[Row]]:
        """Each row's words, and their counts."""
        return keyed(chunk, source.names, training.columns, type(self).__name__, learning)

    def _features(self) -> Sequence[Value]:
        training = self.training_
        return training.names or ordered(cast(WordLikelihood, training.likelihood).vocabulary)

    @fitted
    def feature_count_(self) -> list[list[float]]:
        """For each class and word: its occurrences or, for Bernoulli, the rows that have it."""
        counts, words = cast(WordLikelihood, self.training_.likelihood).counts, self._features()
        by_class = map(counts.of, self.estimates_.classes)
        return [[float(seen.get(word, 0)) for word in words] for seen, _ in by_class]

    @fitted
    def feature_log_prob_(self) -> list[list[float]]:
        """ln P(word|c) for each class and word."""
        likelihood, words = self.estimates_.likelihood, self._features()
        kind, classes = likelihood.factor_kinds[0], range(len(likelihood.classes))
        return [[likelihood.term(k, word, kind)[0] for word in words] for k in classes]


class MultinomialNB(WordClassifier):
    """Naive Bayes for counts.

    >>> model = MultinomialNB().fit([{"win": 2, "cash": 1}, {"lunch": 1}], ["spam", "ham"])
    >>> model.predict([{"cash": 1, "now": 3}])
    ['spam']
    """

    _tags = {"positive_only": True, "poor_score": True}

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Multinomial:
        return Multinomial(words=columns.keys if columns else None)

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        words, counts = self._keyed(training, chunk, source, learning)
        return list(zip(count_bags(words, counts, LARGEST, may_be_negative=False))), ()


class ComplementNB(MultinomialNB):
    """Naive Bayes for counts, estimated from the other classes. It suits classes of unequal size.

    >>> ComplementNB().fit([[3, 0], [2, 1], [0, 4]], ["a", "a", "b"]).predict([[1, 2]])
    ['b']
    """

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        norm: bool = False,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.norm = norm

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Complement:
        return Complement(words=columns.keys if columns else None)

    @fitted
    def feature_all_(self) -> list[float]:
        """Each word's occurrences in all the classes."""
        return [float(sum(counts)) for counts in zip(*self.feature_count_)]


class BernoulliNB(WordClassifier):
    """Naive Bayes for yes and no. A cell above `binarize` is a yes, and a no is evidence too.

    >>> model = BernoulliNB().fit([[1, 1], [1, 0], [0, 0]], ["a", "a", "b"])
    >>> model.predict([[0, 0], [5, None]])
    ['b', 'a']
    """

    _tags = {"poor_score": True}

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        binarize: float | None = 0.0,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.alpha = alpha
        self.force_alpha = force_alpha
        self.binarize = binarize
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Bernoulli:
        return Bernoulli(words=columns.keys if columns else None)

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        words, counts = self._keyed(training, chunk, source, learning)
        bags = count_bags(words, counts, inf, may_be_negative=True)
        return list(zip(binarized(bags, training.parameters["binarize"]))), ()
