"""Columns of several kinds under one prior."""

import purenb

from ..reference import (
    Frequencies,
    alphas,
    gaussian_columns,
    normal,
    poisson_probability,
    poisson_rates,
    word_frequencies,
)
from .compare import classifier, fitted
from .sample import GIVEN


@classifier(
    "MixedNB",
    {},
    {"alpha": 0.5, "prior_alpha": 2, "ddof": 1, "var_smoothing": 0.125},
    {"alpha": [2, 1, 1, 0.5, 1, 3, 1], "priors": GIVEN},
)
def test_mixed(draw, options):
    """In the two Poisson columns, class a has only the count 0, and class b has no values."""

    def row(k):
        cells = [draw.choice("pqrs"[k:]), draw.number(k), draw.number(-k, 2), draw.randrange(2)]
        calls, visits = draw.randrange(1 + 3 * k), None if k == 1 else draw.randrange(4 + k)
        return [*map(draw.gap, [*cells, calls]), draw.sentence(k), visits]

    def factors(row):
        yield from (tables[j].categorical(row[j]) for j in tables)
        yield from ([normal(x, *each) for each in own] for x, own in zip(row[1:3], normals))
        yield from ([poisson_probability(row[j], rate) for rate in rates[j]] for j in rates)
        yield words.multinomial((row[5] or "").split())

    sample, alpha = draw.rows(row), alphas(options, 7)
    tables = {j: Frequencies(sample.column(j), alpha[j]) for j in (0, 3)}
    normals, _, _ = gaussian_columns([sample.column(1), sample.column(2)], options)
    words = word_frequencies(sample.column(5), alpha[5])
    rates = {j: poisson_rates(sample.column(j)) for j in (4, 6)}
    kinds = {0: "categorical", 4: "poisson", 5: "text", 6: "poisson"}
    declared = kinds if options else {4: "poisson", 6: "poisson"}  # the rest are then inferred
    return fitted(
        purenb.MixedNB,
        sample,
        {**options, "kinds": declared},
        factors,
        queries=[["r", 0.5, -1, 1, 2, "win win now", 3], [None] * 7],
        kinds_={1: "gaussian", 2: "gaussian", 3: "categorical", **kinds},
        categories_={j: table.values for j, table in tables.items()},
    )
