"""Priors, smoothing, and the categorical, multinomial and Bernoulli likelihoods."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import strategies as st

from purenb.classifiers.gaps import samples
from purenb.likelihoods import bernoulli
from purenb.likelihoods.base import Settings
from purenb.likelihoods.categorical import Categorical
from purenb.likelihoods.multinomial import Multinomial
from purenb.maths import estimation

from ...checker import evaluate
from ...formulas import bayes, frequencies, smoothing
from ...formulas import bernoulli as coin
from ...formulas.symbols import K, V, d, i, n, v
from .tools import (
    assert_close,
    assert_exact,
    bridge,
    copies,
    for_each,
    positives,
    proved,
    stated,
    table,
    weightings,
)

CLASSES, WORDS = "abc", "pqr"  # class c never has a row, and no row has the word s
DOMAIN = WORDS + "s"
tallies = st.lists(st.integers(0, 9).map(Fraction), min_size=1, max_size=4).filter(any)
alphas = st.just(0) | positives | st.fixed_dictionaries(dict.fromkeys(DOMAIN, positives))


@bridge("25", "categorical")
def test_式25_frequencies(data):
    counts = data.draw(tallies)
    values = {K: len(counts), frequencies.class_count: counts}
    assert_exact(estimation.prior(counts), for_each(i, stated("25"), values))
    found = [estimation.smoothed(count, sum(counts), 0, len(counts)) for count in counts]
    values = {V: len(counts), frequencies.count: counts}
    assert_exact(found, for_each(v, stated("categorical"), values))


@bridge("laplace", "dirichlet")
def test_smoothing(data):
    counts, alpha = data.draw(tallies), data.draw(positives)
    each = data.draw(table(positives, len(counts)))
    values = {V: len(counts), smoothing.count: counts}
    values.update({smoothing.alpha: alpha, smoothing.alpha_of: each})
    expected = for_each(v, proved(smoothing.LAPLACE), values)
    assert_exact(estimation.prior(counts, alpha), expected)
    assert_exact(
        [estimation.smoothed(c, sum(counts), alpha, len(counts)) for c in counts], expected
    )
    found = [estimation.dirichlet_mean(c, sum(counts), a, sum(each)) for c, a in zip(counts, each)]
    assert_exact(found, for_each(v, proved(smoothing.POSTERIOR_MEAN), values))


def smoothed(counts, alpha):
    """(7.20) for each value. Where it is 0/0, every α > 0 gives the same: its limit."""
    each = alpha if isinstance(alpha, list) else [alpha if any(counts) else 1] * len(counts)
    values = {V: len(counts), smoothing.count: counts, smoothing.alpha_of: each}
    return for_each(v, stated("laplace"), values)


def word_probabilities(words, alpha):
    each = [alpha[word] for word in DOMAIN] if isinstance(alpha, dict) else alpha
    return dict(zip(DOMAIN, smoothed([words.count(word) for word in DOMAIN], each)))


def learn(data, statistics, row):
    """Add batches to two sets of statistics and merge them. Also return each class's rows."""
    parts, rows_of = [statistics(), statistics()], {label: [] for label in CLASSES}
    for _ in range(data.draw(st.integers(2, 4))):
        label = data.draw(st.sampled_from("aab"))
        rows = data.draw(st.lists(row, min_size=1, max_size=3))
        weights = data.draw(weightings(len(rows)))
        data.draw(st.sampled_from(parts)).add(label, samples(rows, weights, ()))
        rows_of[label] += copies(rows, weights)
    parts[0].merge(parts[1])
    return parts[0], rows_of


def assert_scores(model, alpha, query, likelihoods):
    """Twice, since the models keep what they have looked up."""
    settings = Settings(0, word_alphas=alpha) if isinstance(alpha, dict) else Settings(alpha)
    model = model.copy().estimate(CLASSES, settings._replace(categories={0: DOMAIN, 1: DOMAIN}))
    assert_close(model.log_likelihoods([query] * 2), [list(map(sympy.log, likelihoods))] * 2)


@bridge("categorical", "24", examples=25)
def test_式24_categorical(data):
    """A value that is missing, or outside the domain, has the factor 1."""
    row = table(st.sampled_from([*WORDS, None]), 2)
    model, rows_of = learn(data, lambda: Categorical(range(2)), row)
    alpha = data.draw(st.just(0) | positives)
    query = data.draw(table(st.sampled_from([*DOMAIN, None, "?"]), 2))
    conditional = []
    for place, counts in enumerate(model.counts):
        columns = [[row[place] for row in rows_of[label]] for label in CLASSES]
        assert set(counts.values) == set().union(*columns) - {None}
        expected = [word_probabilities(column, alpha) for column in columns]
        conditional.append([each.get(query[place], 1) for each in expected])
    values = {K: len(CLASSES), d: 2, bayes.conditional: conditional}
    assert_scores(model, alpha, query, for_each(i, stated("23"), values))


def multinomial_likelihoods(words_of, alpha, query):
    values = {V: len(DOMAIN), n: 0, frequencies.occurs: [[query.count(word) for word in DOMAIN]]}
    dice = [list(word_probabilities(words, alpha).values()) for words in words_of]
    return [evaluate(stated("multinomial"), {**values, frequencies.rival: die}) for die in dice]


queries = st.lists(st.sampled_from(DOMAIN + "?"), max_size=5)


def multinomial():
    return Multinomial([None], set(DOMAIN))


def as_row(words, counts=None):
    return [(words, counts, ())]


@bridge("multinomial")
def test_multinomial_documents(data):
    document = st.lists(st.sampled_from(WORDS), max_size=4).map(as_row)
    model, rows_of = learn(data, multinomial, document)
    alpha, query = data.draw(alphas), data.draw(queries)
    words_of = [[word for [bag] in rows_of[label] for word in bag[0]] for label in CLASSES]
    assert_scores(model, alpha, as_row(query), multinomial_likelihoods(words_of, alpha, query))


@bridge("multinomial", examples=25)
def test_multinomial_bags(data):
    """Rows of a table share one sequence of words; other bags bring their own."""
    words = st.just(WORDS) if data.draw(st.booleans()) else st.permutations(WORDS)
    model, rows_of = learn(data, multinomial, st.builds(as_row, words, table(st.integers(0, 3), 3)))
    alpha, query = data.draw(alphas), data.draw(queries)
    words_of = [[w for [bag] in rows_of[label] for w in copies(*bag[:2])] for label in CLASSES]
    row = as_row(DOMAIN + "?", [query.count(word) for word in DOMAIN + "?"])
    assert_scores(model, alpha, row, multinomial_likelihoods(words_of, alpha, query))


def marked(row):
    """From word → 1, 0 or None."""
    return [(list(row), [flag or 0 for flag in row.values()], [w for w in row if row[w] is None])]


def marks(words):
    return st.fixed_dictionaries(dict.fromkeys(words, st.sampled_from([1, 0, 1, None]))).map(marked)


def flag(row, word):
    [(words, flags, missing)] = row
    return None if word in missing else dict(zip(words, flags)).get(word, 0)


def bernoulli_likelihood(rows, alpha, query):
    """A word that is missing from the query is left out of the product."""
    seen, coins = [word for word in DOMAIN if flag(query, word) is not None], []
    for word in seen:
        column = [flag(row, word) for row in rows]
        own = alpha[word] if isinstance(alpha, dict) else alpha
        coins.append(smoothed([column.count(True), column.count(False)], own))
    values = {V: len(seen), coin.has: [flag(query, word) for word in seen]}
    return evaluate(coin.document, {**values, coin.p_of: [p for p, _ in coins]})


@bridge("bernoulli", examples=30)
def test_bernoulli_documents(data):
    model, rows_of = learn(data, lambda: bernoulli.Bernoulli([None], set(DOMAIN)), marks(WORDS))
    assert set(model.words_seen) == set(WORDS)
    query = data.draw(marks(DOMAIN + "?"))
    for alpha in (0, data.draw(alphas)):
        likelihoods = [bernoulli_likelihood(rows_of[label], alpha, query) for label in CLASSES]
        assert_scores(model, alpha, query, likelihoods)


@pytest.mark.parametrize("alpha", [0, 1, 3])
def test_bernoulli_on_every_query(alpha):
    """Some words have equal counts, and in each class some word has p = 1."""
    texts = {"a": ["pqr", "pq", "p"], "b": ["qr", "qr"], "c": []}
    rows_of = {c: [marked(dict.fromkeys(text, 1)) for text in texts[c]] for c in CLASSES}
    model = bernoulli.Bernoulli([None], set(DOMAIN))
    for label, rows in rows_of.items():
        for row in rows:
            model.add(label, samples([row], None, ()))
    for each in product([1, 0, None], [1, 0], [1, 0]):
        query = marked(dict(zip(WORDS, each)))
        expected = [bernoulli_likelihood(rows_of[label], alpha, query) for label in CLASSES]
        assert_scores(model, alpha, query, expected)


@bridge("bernoulli")
def test_bernoulli_estimates(data):
    hits, misses = data.draw(table(positives, 2))
    values = {coin.hits: hits, coin.misses: misses}
    expected = [evaluate(each, values) for each in (stated("bernoulli"), 1 - stated("bernoulli"))]
    assert_exact(bernoulli.p_and_q(hits, hits + misses, 0), expected)


def test_bernoulli_rounding_invents_no_absence():
    for unit in (2.0**-60, 1, 2.0**60):
        assert bernoulli.p_and_q(0.3 * unit, (0.1 + 0.2) * unit, 0) == (1, 0)
        assert bernoulli.p_and_q((1 - 2**-40) * unit, unit, 0) == (1 - 2**-40, 2**-40)
