"""Priors, smoothing, and the categorical, multinomial and Bernoulli likelihoods."""

from fractions import Fraction
from itertools import product

import pytest
import sympy
from hypothesis import strategies as st

from purenb.maths import bernoulli, categorical, estimation, multinomial

from ...checker import evaluate
from ...formulas import bayes, frequencies, smoothing
from ...formulas.symbols import K, V, d, i, n, v
from .tools import (
    assert_close,
    assert_exact,
    bridge,
    copies,
    floats,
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
        data.draw(st.sampled_from(parts)).add(label, rows, weights)
        rows_of[label] += copies(rows, weights)
    parts[0].merge(parts[1])
    return parts[0], rows_of


def assert_scores(data, model, query, likelihoods):
    """Twice, since the models keep what they have looked up."""
    log_prior = data.draw(table(floats, len(CLASSES)))
    expected = [sympy.Rational(log_p) + sympy.log(p) for log_p, p in zip(log_prior, likelihoods)]
    assert_close([model.log_joint(log_prior, query) for _ in range(2)], [expected] * 2)


@bridge("categorical", "24", examples=25)
def test_式24_categorical(data):
    """A value that is missing, or outside the domain, has the factor 1."""
    row = table(st.sampled_from([*WORDS, None]), 2)
    statistics, rows_of = learn(data, lambda: categorical.CategoricalStatistics(2), row)
    alpha, query = data.draw(alphas), data.draw(table(st.sampled_from([*DOMAIN, None, "?"]), 2))
    tables, conditional = [], []
    for place, tally in enumerate(statistics.tallies):
        columns = [[row[place] for row in rows_of[label]] for label in CLASSES]
        assert set(tally.values) == set().union(*columns) - {None}
        tables.append(categorical.LogFrequencies(tally, CLASSES, set(DOMAIN), alpha))
        expected = [word_probabilities(column, alpha) for column in columns]
        for word in DOMAIN:
            assert_close(tables[-1].probabilities(word), [each[word] for each in expected])
        conditional.append([each.get(query[place], 1) for each in expected])
    values = {K: len(CLASSES), d: 2, bayes.conditional: conditional}
    assert_scores(data, categorical.Categorical(tables), query, for_each(i, stated("23"), values))


def multinomial_likelihoods(words_of, alpha, query):
    values = {V: len(DOMAIN), n: 0, frequencies.occurs: [[query.count(word) for word in DOMAIN]]}
    dice = [list(word_probabilities(words, alpha).values()) for words in words_of]
    return [evaluate(stated("multinomial"), {**values, frequencies.rival: die}) for die in dice]


queries = st.lists(st.sampled_from(DOMAIN + "?"), max_size=5)


@bridge("multinomial")
def test_multinomial_documents(data):
    document = st.lists(st.sampled_from(WORDS), max_size=4)
    statistics, rows_of = learn(data, multinomial.DocumentStatistics, document)
    alpha, query = data.draw(alphas), data.draw(queries)
    words_of = [[word for row in rows_of[label] for word in row] for label in CLASSES]
    frequencies = categorical.LogFrequencies(statistics, CLASSES, set(DOMAIN), alpha)
    likelihoods = multinomial_likelihoods(words_of, alpha, query)
    assert_scores(data, multinomial.DocumentMultinomial(frequencies), query, likelihoods)


@bridge("multinomial", examples=25)
def test_multinomial_bags(data):
    """Rows of a table share one sequence of words; other bags bring their own."""
    words = st.just(WORDS) if data.draw(st.booleans()) else st.permutations(WORDS)
    bag = st.tuples(words, table(st.integers(0, 3), len(WORDS)))
    statistics, rows_of = learn(data, multinomial.BagStatistics, bag)
    alpha, query = data.draw(alphas), data.draw(queries)
    words_of = [[word for row in rows_of[label] for word in copies(*row)] for label in CLASSES]
    frequencies = categorical.LogFrequencies(statistics, CLASSES, set(DOMAIN), alpha)
    as_bag = DOMAIN + "?", [query.count(word) for word in DOMAIN + "?"]
    likelihoods = multinomial_likelihoods(words_of, alpha, query)
    assert_scores(data, multinomial.BagMultinomial(frequencies), as_bag, likelihoods)


def marked(row):
    """From word → 1, 0 or None."""
    present, missing = ([word for word in row if row[word] == mark] for mark in (1, None))
    return bernoulli.Marks(present, missing, [word for word in row if row[word] == 0])


def marks(words):
    return st.fixed_dictionaries(dict.fromkeys(words, st.sampled_from([1, 0, 1, None]))).map(marked)


def bernoulli_likelihood(rows, alpha, query):
    """A word that is missing from the query is left out of the product."""
    seen, coins = [word for word in DOMAIN if word not in query.missing], []
    for word in seen:
        column = [word in row.present for row in rows if word not in row.missing]
        own = alpha[word] if isinstance(alpha, dict) else alpha
        coins.append(smoothed([column.count(True), column.count(False)], own))
    values = {V: len(seen), frequencies.has: [int(word in query.present) for word in seen]}
    values.update(
        {frequencies.p_of: [p for p, _ in coins], frequencies.q_of: [q for _, q in coins]}
    )
    return evaluate(frequencies.SPARSE.claim.args[0].args[0], values)


@bridge("bernoulli", examples=30)
def test_bernoulli_documents(data):
    statistics, rows_of = learn(data, bernoulli.BernoulliStatistics, marks(WORDS))
    assert set(statistics.values) == set(WORDS)
    query = data.draw(marks(DOMAIN + "?"))
    for alpha in (0, data.draw(alphas)):
        likelihoods = [bernoulli_likelihood(rows_of[label], alpha, query) for label in CLASSES]
        model = bernoulli.Bernoulli(statistics, CLASSES, set(DOMAIN), alpha)
        assert_scores(data, model, query, likelihoods)


@pytest.mark.parametrize("alpha", [0, 1, 3])
def test_bernoulli_on_every_query(alpha):
    """Words share a record until a later row parts them, and in each class some word has p = 1."""
    rows_of = {"a": ["pqr", "pq", "p"], "b": ["qr", "qr"], "c": []}
    rows_of = {label: list(map(bernoulli.Marks, rows)) for label, rows in rows_of.items()}
    statistics = bernoulli.BernoulliStatistics()
    for label, rows in rows_of.items():
        for row in rows:
            statistics.add(label, [row], None)
    model = bernoulli.Bernoulli(statistics, CLASSES, set(DOMAIN), alpha)
    for each in product([1, 0, None], [1, 0], [1, 0]):
        query = marked(dict(zip(WORDS, each)))
        expected = [bernoulli_likelihood(rows_of[label], alpha, query) for label in CLASSES]
        assert_close(model.log_joint([0, 0, 0], query), list(map(sympy.log, expected)))


@bridge("bernoulli")
def test_bernoulli_coin(data):
    hits, misses, missing = data.draw(table(positives, 3))
    values = {frequencies.hits: hits, frequencies.misses: misses}
    expected = [evaluate(each, values) for each in (frequencies.p_hat, frequencies.q_hat)]
    assert_exact(bernoulli.coin((hits, missing), hits + misses + missing, 0), expected)


def test_bernoulli_rounding_invents_no_absence():
    for unit in (2.0**-60, 1, 2.0**60):
        assert bernoulli.coin((0.3 * unit, 0), (0.1 + 0.2) * unit, 0) == (1, 0)
        assert bernoulli.coin(((1 - 2**-40) * unit, 0), unit, 0) == (1 - 2**-40, 2**-40)
