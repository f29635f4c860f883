"""Words present and absent: P(x|c) = ∏_w (p if the text x has the word w, else 1 − p).

Each word of the vocabulary is an attribute with two values, yes and no. So p is (7.20) with Nᵢ = 2:

    p = (texts of class c that have w + α) / (texts of class c + 2α)

A bag here lists each of its words once. Unlike in the multinomial model, an absent word counts too.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Sequence
from math import fsum, inf, log
from typing import TypedDict

from ..calls import remembered
from ..maths.bayes import log_probability
from ..maths.estimation import size, smoothed
from ..maths.statistics import Tally, Value
from ..maths.vectors import Weights
from .base import ByClass, Density, Likelihood
from .multinomial import Bag, word_counts


class TextCounts(TypedDict):
    texts: float  # |D_c|
    present: Tally  # for each word: the texts that have it
    missing: Tally  # for each word: the rows of a table in which its cell is empty


class Bernoulli(Likelihood[Bag, TextCounts]):
    def __init__(
        self, alpha: float, vocabulary: Collection[Value] = (), own_alphas: Tally | None = None
    ) -> None:
        """A word in `own_alphas` has that α instead. `vocabulary` is as in `Multinomial`."""
        self.alpha, self.vocabulary, self.own_alphas = alpha, vocabulary, own_alphas or {}

    def statistics(self, bags: Sequence[Bag], weights: Weights) -> TextCounts:
        gaps = [Bag(bag.missing) if bag.missing else NO_WORDS for bag in bags]
        return {
            "texts": size(bags, weights),
            "present": word_counts(bags, weights)["seen"],
            "missing": word_counts(gaps, weights)["seen"],
        }

    def estimate(self, by_class: ByClass[TextCounts], overall: TextCounts) -> ByClass[Presence]:
        words = self.vocabulary or overall["present"]
        return {c: Presence(own, words, self.alpha, self.own_alphas) for c, own in by_class.items()}


NO_WORDS = Bag([])


def p_and_q(having: float, lacking: float, alpha: float) -> tuple[float, float]:
    """p and q = 1 − p, from the number of texts that have a word and the number that lack it.

    >>> p_and_q(having=2, lacking=0, alpha=1)
    (0.75, 0.25)
    """
    texts = having + lacking
    return smoothed(having, texts, alpha, 2), smoothed(lacking, texts, alpha, 2)


def texts_without(having: float, texts: float) -> float:
    """The number of texts that lack a word. A tiny one is rounding error, from weights like 0.1."""
    return texts - having if texts - having > 1e-13 * texts else 0


class Presence(Density[Bag]):
    """P(x|c) for a text x, in one class.

    The product runs over the whole vocabulary, but a text has few words. So we start from the empty
    text, in which every word has the factor q. Each word of x then changes its q into p:

        ln P(x|c) = Σ over all words of ln q  +  Σ over the words of x of (ln p − ln q)
    """

    def __init__(
        self, own: TextCounts, vocabulary: Collection[Value], alpha: float, own_alphas: Tally
    ) -> None:
        self.texts, self.present, self.missing = own["texts"], own["present"], own["missing"]
        self.vocabulary, self.alpha, self.own_alphas = vocabulary, alpha, own_alphas
        self.cache_size = 100 + 10 * len(self.present)  # for `remembered`; it changes no result
        self.log_empty_text = self.sum_of_log_q()
        # With α = 0, a word that is in every text of the class has q = 0: a text must have it.
        self.required = set() if alpha else {w for w in self.present if self.factors(w)[1] == 0}

    def log_density(self, x: Bag | None) -> float:
        if x is None:
            return 0.0
        if self.required and not self.required <= {*x.words, *x.missing}:
            return -inf
        log_p = self.log_empty_text + sum(map(self.log_odds, x.words))
        for word in x.missing:  # a missing cell gives neither p nor q, so we remove its q
            log_p -= self.log_q(word)
        return log_p

    def word_counts(self, word: Value) -> tuple[float, float, float]:
        """The texts that have the word, the texts that lack it, and its α."""
        having, known = self.present.get(word, 0), self.texts - self.missing.get(word, 0)
        return having, texts_without(having, known), self.own_alphas.get(word, self.alpha)

    def factors(self, word: Value) -> tuple[float, float]:
        """The word's p and q. A word outside the vocabulary is ignored, so both are 1."""
        return p_and_q(*self.word_counts(word)) if word in self.vocabulary else (1, 1)

    @remembered
    def log_odds(self, word: Value) -> float:
        p, q = self.factors(word)
        return log_probability(p) - log_unless_zero(q)

    @remembered
    def log_q(self, word: Value) -> float:
        _, q = self.factors(word)
        return log_unless_zero(q)

    def sum_of_log_q(self) -> float:
        """This equals sum(self.log_q(word) for word in self.vocabulary), but is much faster.

        Words that are in equally many texts have the same q, so they are added up as one group.
        """
        groups = Counter(self.present.values())  # k → how many words are in exactly k texts
        groups[0] += len(self.vocabulary) - len(self.present)  # the words that this class never had
        terms = []
        for word in {*self.missing, *self.own_alphas}:  # its q is its own, so it is in no group
            groups[self.present.get(word, 0)] -= 1
            terms.append(self.log_q(word))
        for having, n_words in groups.items():
            _, q = p_and_q(having, texts_without(having, self.texts), self.alpha)
            terms.append(n_words * log_unless_zero(q))
        return fsum(terms)


def log_unless_zero(q: float) -> float:
    """A q of 0 is left out of both sums, since −∞ could not be subtracted again. See `required`."""
    return log(q) if q else 0.0
