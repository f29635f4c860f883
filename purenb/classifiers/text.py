"""TextNB: from strings to words, and from words to a multinomial or Bernoulli model."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import NoReturn

from ..inputs.bags import Tokenizer, bag_of_text, refuse_no_words
from ..inputs.cells import each_row
from ..inputs.parameters import Prior
from ..inputs.source import Chunk
from ..likelihoods.multinomial import Bag
from ..maths.statistics import Value
from .base import fitted
from .counts import WordClassifier
from .learned import Learned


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
        tokenizer: Tokenizer = None,
        ngrams: int = 1,
        force_alpha: bool = True,
        fit_prior: bool = True,
        class_prior: Prior | None = None,
        prior_alpha: float = 0.0,
    ) -> None:
        self._keep(locals())

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Bag | None]:
        p = learned.parameters
        bags = each_row(partial(bag_of_text, p["tokenizer"], p["ngrams"]), chunk.rows)
        if p["event_model"] == "bernoulli":  # each word once
            return [bag and Bag(list(dict.fromkeys(bag.words))) for bag in bags]
        return bags

    def _check(self, learned: Learned) -> None:
        refuse_no_words(self._tally(learned, learned.overall), "the text")

    @fitted
    def vocabulary_(self) -> dict[Value, int]:
        """{word: its position in `feature_count_` and `feature_log_prob_`}."""
        return {word: j for j, word in enumerate(self._features())}

    def _no_columns(self) -> NoReturn:
        raise AttributeError("TextNB has no columns; see vocabulary_")

    n_features_in_ = feature_names_in_ = property(_no_columns)
