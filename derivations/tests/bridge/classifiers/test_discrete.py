"""The classifiers of categories and of words."""

import pytest

import purenb

from .. import reference
from ..reference import Frequencies, Presences, alphas, word_frequencies
from ..tools import assert_close, copies
from .compare import classifier, fitted, logs
from .sample import GIVEN, NO_B, Draw

DISCRETE = [
    {},
    {"alpha": 0},
    {"alpha": [0.5, 2, 3], "prior_alpha": 2},
    {"alpha": 0.5, "prior_alpha": 1.5},
    {"alpha": 0, "class_prior": GIVEN},
    {"alpha": [0, 2, 0], "force_alpha": False, "fit_prior": False},
]


def discrete_sample(draw, options, row):
    """Where the prior is smoothed or given, a class with no rows can still win."""
    return draw.rows(row, NO_B if {"prior_alpha", "class_prior"} & {*options} else (5, 7, 6))


@classifier(
    "CategoricalNB", *DISCRETE, {"categories": {0: ["p", "z"]}}, {"min_categories": [1, 6, 1]}
)
def test_categorical(draw, options):
    def row(k):
        first = draw.randrange(2) if "min_categories" in options else draw.choice("pqrs"[k:])
        return [draw.gap(first), draw.randrange(2 + k), draw.gap(draw.randrange(2))]

    sample = discrete_sample(draw, options, row)
    declared = [options.get("categories", {}).get(0, ()), (), ()]
    declared[1] = range(6) if "min_categories" in options else ()
    tables = list(map(Frequencies, map(sample.column, range(3)), alphas(options, 3), declared))
    return fitted(
        purenb.CategoricalNB,
        sample,
        options,
        lambda row: map(Frequencies.categorical, tables, row),
        queries=[["z", 1, 0], ["r", 5, None], [None, None, None]],
        categories_={j: table.values for j, table in enumerate(tables)},
        n_categories_=[len(table.values) for table in tables],
        category_count_=[table.counts for table in tables],
        feature_log_prob_=[logs(table.probabilities) for table in tables],
    )


def word_attributes(table):
    return {"feature_count_": table.counts, "feature_log_prob_": logs(table.probabilities)}


def as_counts(row):
    """A row is three counts, or {word: count} in which an absent word has the count 0."""
    return [row.get(word, 0) for word in "pqr"] if isinstance(row, dict) else row


def count_rows(draw, options):
    """Mappings, unless each column has its own α. Class a never has the last word."""

    def row(k):
        cells = [
            draw.gap(draw.randrange(4)),
            draw.randrange(1 + k, 5),
            draw.gap(draw.randrange(1 + 2 * k)),
        ]
        return {word: cell for word, cell in zip("pqr", cells) if cell != 0} if mappings else cells

    mappings = options.get("alpha") in (0, 0.5)
    queries = [[0, 0, 0], [None, 2, 0], [3, None, None], [1, 0, 3]]
    queries = [dict(zip("pqr", each), unseen=2) for each in queries] if mappings else queries
    return discrete_sample(draw, options, row), queries


@classifier("MultinomialNB", *DISCRETE, keys=["multinomial"])
def test_multinomial(draw, options):
    def words(row):
        return copies(range(3), [count or 0 for count in as_counts(row)])

    sample, queries = count_rows(draw, options)
    by_class = [[word for row in rows for word in words(row)] for rows in sample.by_class]
    table = Frequencies(by_class, alphas(options, 3), range(3))
    return fitted(
        purenb.MultinomialNB,
        sample,
        options,
        lambda row: [table.multinomial(words(row))],
        queries,
        **word_attributes(table),
    )


@classifier("BernoulliNB", *DISCRETE, {"binarize": 2}, {"binarize": 1, "alpha": 0})
def test_bernoulli(draw, options):
    def flags(row):
        return [c if c is None else int(c > options.get("binarize", 0)) for c in as_counts(row)]

    sample, queries = count_rows(draw, options)
    table = Presences([list(map(flags, rows)) for rows in sample.by_class], alphas(options, 3))
    return fitted(
        purenb.BernoulliNB,
        sample,
        options,
        lambda row: [table.bernoulli(flags(row))],
        queries,
        **word_attributes(table),
    )


@classifier(
    "TextNB",
    *({**each, "event_model": "multinomial"} for each in ({}, {"alpha": 0.5, "prior_alpha": 2})),
    *({**each, "event_model": "bernoulli"} for each in ({}, {"alpha": 0.5, "prior_alpha": 2})),
    {"tokenizer": str.split, "fit_prior": False},
    {"tokenizer": str.split, "class_prior": GIVEN},
)
def test_text(draw, options):
    def flags(text):
        return [None if text is None else int(word in text.split()) for word in vocabulary]

    def factors(text):
        if text is None:
            return [[1, 1, 1]]
        return [table.bernoulli(flags(text)) if bernoulli else table.multinomial(text.split())]

    sample, bernoulli = draw.rows(draw.sentence), "bernoulli" in options.values()
    table = word_frequencies(sample.by_class, options.get("alpha", 1))
    vocabulary = table.values
    if bernoulli:
        by_class = [list(map(flags, texts)) for texts in sample.by_class]
        table = Presences(by_class, alphas(options, len(vocabulary)))
    return fitted(
        purenb.TextNB,
        sample,
        options,
        factors,
        queries=["win win unseen cash", "", None],
        vocabulary_={word: j for j, word in enumerate(vocabulary)},
        **word_attributes(table),
    )


# With two classes and many rows, categories and counts are scored one class at a time.
# The samples above have three classes, so they do not reach that code.


def assert_joints(model, by_class, X, factors):
    prior = reference.prior(by_class, {})
    expected = logs([reference.joint(prior, *factors(x)) for x in X])
    assert_close(model.predict_joint_log_proba(X), expected, 1e-10)


@pytest.mark.parametrize("alpha", [0, 0.5])
def test_two_classes(alpha):
    draw = Draw(0)
    by_class = [[[draw.randrange(3), draw.randrange(1 + 3 * k)] for _ in range(9)] for k in (0, 1)]
    X, y = by_class[0] + by_class[1], [0] * 9 + [1] * 9
    queries = [*X[7:12], [0, 0], [7, 0], [None, 1]]

    tables = [Frequencies([[x[j] for x in D] for D in by_class], alpha) for j in (0, 1)]
    model = purenb.CategoricalNB(alpha=alpha).fit(X, y)
    assert_joints(model, by_class, queries, lambda x: map(Frequencies.categorical, tables, x))

    def words(x):
        return copies(range(2), [count or 0 for count in x])

    table = Frequencies([[w for x in D for w in words(x)] for D in by_class], alpha, range(2))
    model = purenb.MultinomialNB(alpha=alpha).fit(X, y)
    assert_joints(model, by_class, queries, lambda x: [table.multinomial(words(x))])
