"""MultinomialNB and BernoulliNB: each column is a word, and each cell says how often it occurs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..inputs.bags import bags_of_counts, bags_of_flags
from ..inputs.cells import ordered
from ..inputs.parameters import Alpha, Prior, alphas
from ..inputs.rows import keyed
from ..inputs.source import Chunk
from ..likelihoods.base import Likelihood
from ..likelihoods.bernoulli import Bernoulli
from ..likelihoods.complement import Complement
from ..likelihoods.dirichlet import DirichletMultinomial
from ..likelihoods.multinomial import Bag, Multinomial
from ..maths.bayes import log_probability
from ..maths.statistics import Tally, Value
from .base import Classifier, fitted
from .estimates import Estimates
from .learned import Learned, Tree


class WordClassifier(Classifier):
    """What the models of words share: a vocabulary, and a table of classes by words."""

    row_form = "counts"  # a sequence of counts, or a mapping in which an absent key is 0
    _event_model = "multinomial"

    def _event(self, learned: Learned) -> str:
        return str(learned.parameters.get("event_model", self._event_model))

    def _likelihood(self, learned: Learned) -> Likelihood[Bag, Any]:
        p, event, names = learned.parameters, self._event(learned), learned.names
        words = learned.columns.keys if learned.columns else ()
        if not isinstance(p["alpha"], list):
            [alpha], own = alphas(p, 1), {}
        elif names:
            alpha, own = 0, dict(zip(names, alphas(p, len(names))))
        else:
            raise ValueError("alpha must be one number, since these rows have no fixed columns")
        if event == "bernoulli":
            return Bernoulli(alpha, words, own)
        if event == "complement":
            return Complement(alpha, words, own, p.get("norm", False))
        return DirichletMultinomial(own) if any(own.values()) else Multinomial(alpha, words)

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Any]:
        words, counts = keyed(chunk, learned.columns, type(self).__name__)
        keep_zeros = bool(chunk.labels) and not learned.columns
        if self._event_model == "bernoulli":
            return bags_of_flags(words, counts, keep_zeros, learned.parameters["binarize"])
        return bags_of_counts(words, counts, keep_zeros)

    def _estimate(self, learned: Learned) -> Estimates:
        usual = self._event(learned) != "complement"
        return Estimates(learned, self._likelihood(learned), discrete=usual, uses_prior=usual)

    def _tally(self, learned: Learned, statistics: Tree) -> Tally:
        key = "present" if self._event(learned) == "bernoulli" else "seen"
        return statistics[key] if statistics else {}

    def _features(self) -> Sequence[Value]:
        return self.learned_.names or ordered(self._tally(self.learned_, self.learned_.overall))

    @fitted
    def feature_count_(self) -> list[list[float]]:
        """For each class and word: its occurrences or, for Bernoulli, the rows that have it."""
        learned, words = self.learned_, self._features()
        tallies = [self._tally(learned, learned.by_class.get(c)) for c in learned.classes]
        return [[float(seen.get(word, 0)) for word in words] for seen in tallies]

    @fitted
    def feature_log_prob_(self) -> list[list[float]]:
        """ln P(word|c) for each class and word."""
        words, densities = self._features(), self.estimates_.densities
        if self._event(self.learned_) == "bernoulli":
            return [[log_probability(own.factors(word)[0]) for word in words] for own in densities]
        return [[own.log_density(Bag([word])) for word in words] for own in densities]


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
        self._keep(locals())


class ComplementNB(MultinomialNB):
    """Naive Bayes for counts, estimated from the other classes. It suits classes of unequal size.

    >>> ComplementNB().fit([[3, 0], [2, 1], [0, 4]], ["a", "a", "b"]).predict([[1, 2]])
    ['b']
    """

    _event_model = "complement"

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        norm: bool = False,
    ) -> None:
        self._keep(locals())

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
    _event_model = "bernoulli"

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
        self._keep(locals())
