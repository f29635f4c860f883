"""TextNB: from strings to words, and from words to a multinomial or Bernoulli model."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NoReturn, cast

from ..inputs.bags import Tokenizer, joined_bags, refuse_no_words, text_bags
from ..inputs.cells import texts
from ..inputs.parameters import Parameters, Prior
from ..inputs.rows import Columns
from ..inputs.source import Source
from ..likelihoods.base import Likelihood, Row, Value, WeightedColumn
from ..likelihoods.bernoulli import Bernoulli
from ..likelihoods.complement import Complement
from ..likelihoods.multinomial import Multinomial
from ..maths.vectors import Weights
from .base import Checked, fitted
from .counts import WordClassifier, WordLikelihood
from .gaps import samples
from .training import Training

EVENT_MODELS = {"multinomial": Multinomial, "bernoulli": Bernoulli, "complement": Complement}


class TextNB(WordClassifier):
    """Naive Bayes for text. Each row is a string.

    >>> model = TextNB().fit(["Win cash now", "Lunch at noon?", "味道很好"], ["spam", "ham", "ham"])
    >>> model.predict(["cash prize, win!", "味道不错"])
    ['spam', 'ham']
    """

    row_form = "text"
    _tags = {"one_d_array": True, "two_d_array": False, "sparse": False, "string": True}

    def __init__(
        self,
        *,
        event_model: str = "multinomial",
        alpha: float = 1.0,
        tokenizer: Tokenizer | None = None,
        ngrams: int = 1,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self.event_model = event_model
        self.alpha = alpha
        self.tokenizer = tokenizer
        self.ngrams = ngrams
        self.force_alpha = force_alpha
        self.fit_prior = fit_prior
        self.class_prior = class_prior
        self.prior_alpha = prior_alpha

    def _likelihood(self, parameters: Parameters, columns: Columns | None) -> Likelihood:
        return EVENT_MODELS[parameters["event_model"]]()

    def _checked(self, training: Training, chunk: Row, source: Source, learning: bool) -> Checked:
        parameters = training.parameters
        cells: Row = texts(chunk)
        gaps = [0] if None in cells else []
        if not (learning and can_join_texts(parameters)):
            once = parameters["event_model"] == "bernoulli"
            cells = text_bags(cells, parameters["tokenizer"], once, parameters["ngrams"])
        return list(zip(cells)), gaps

    def _samples(
        self, training: Training, rows: Sequence[Row], weights: Weights, gaps: Sequence[int]
    ) -> Sequence[WeightedColumn]:
        [(cells, weights)] = samples(rows, weights, gaps)
        if can_join_texts(training.parameters):
            cells = joined_bags(cells, weights, training.parameters["ngrams"])
        return [(cells, weights)]

    def _finish(self, training: Training) -> None:
        refuse_no_words(cast(WordLikelihood, training.likelihood).vocabulary, "the text")

    @fitted
    def vocabulary_(self) -> dict[Value, int]:
        """{word: its position in `feature_count_` and `feature_log_prob_`}."""
        return {word: j for j, word in enumerate(self._features())}

    def _no_columns(self) -> NoReturn:
        raise AttributeError("TextNB has no columns; see vocabulary_")

    n_features_in_ = feature_names_in_ = property(_no_columns)


def can_join_texts(parameters: Parameters) -> bool:
    """Does training only count words? Then all the texts of a class can be split at once."""
    return parameters["event_model"] != "bernoulli" and not parameters["tokenizer"]
