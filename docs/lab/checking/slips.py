"""What each usual slip would answer. A slip is named if a student's answers are the same.

Each function takes a step's arguments, and yields (the slip's name, its answer). It yields the same
slips in the same order for every input. A slip that has several forms is yielded once for each.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import product
from math import exp, isclose, log, sqrt
from typing import Any

import purenb

from .cases import Rows, Table, normals

Answers = Iterator[tuple[str, Any]]


def ratios(counts: dict[str, int], total: int, alpha: int, n_values: int) -> Table:
    """(7.20), with any total and any Nᵢ."""
    return {key: (count + alpha) / (total + alpha * n_values) for key, count in counts.items()}


def rows_of(c: str, X: Rows, y: list[str]) -> Rows:
    return [row for row, label in zip(X, y) if label == c]


def tally(sample: list[str], values: list[str]) -> dict[str, int]:
    return {value: sample.count(value) for value in values}


def joined(rows: Rows) -> list[str]:
    return [cell for row in rows for cell in row]


def prior(y: list[str], alpha: int) -> Answers:
    counts = tally(y, y)
    yield "no_alpha", ratios(counts, len(y), 0, 0)
    yield "alpha_is_1", ratios(counts, len(y), 1, len(counts))
    for n in 0, 1, 2, len(y):
        yield "wrong_n_classes", ratios(counts, len(y), alpha, n)


def train_categorical(X: Rows, y: list[str], alpha: int) -> Answers:
    def answer(
        n_values: Callable[[list[str], list[str]], int], alpha: int = alpha, total: int = 0
    ) -> object:
        """`n_values` gets one class's part of a column, and the whole column."""
        model: dict[str, list[Table]] = {c: [] for c in y}
        for c, column in product(model, map(list, zip(*X))):
            own = [value for value, label in zip(column, y) if label == c]
            n = n_values(own, column)
            model[c].append(ratios(tally(own, column), total or len(own), alpha, n))
        return model

    def right(own: list[str], column: list[str]) -> int:
        return len(set(column))

    def always(n: int) -> Callable[[list[str], list[str]], int]:
        return lambda own, column: n

    yield "no_alpha", answer(right, alpha=0)
    yield "alpha_is_1", answer(right, alpha=1)
    yield "all_rows", answer(right, total=len(X))
    yield "n_values_of_class", answer(lambda own, column: len(set(own)))
    for n in 0, 1, 2, len(set(y)), len(X), len(X[0]), len(set(joined(X))):
        yield "wrong_n_values", answer(always(n))


def train_gaussian(X: Rows, y: list[str]) -> Answers:
    def changed(model: Any, change: Callable[[float], float]) -> object:
        return {c: [(mu, change(var)) for mu, var in own] for c, own in model.items()}

    right = normals(purenb.GaussianNB(var_smoothing=0).fit(X, y))
    unbiased = normals(purenb.GaussianNB(var_smoothing=0, ddof=1).fit(X, y))
    yield "n_minus_1", unbiased
    yield "sigma_returned", changed(right, sqrt)
    yield "sigma_and_n_minus_1", changed(unbiased, sqrt)


def train_multinomial(texts: Rows, y: list[str], alpha: int) -> Answers:
    words = joined(texts)
    own_texts = {c: rows_of(c, texts, y) for c in y}

    def answer(alpha: int = alpha, n: int = len(set(words)), once: bool = False) -> object:
        own = {c: joined([list(set(t)) if once else t for t in own_texts[c]]) for c in own_texts}
        return {c: ratios(tally(own[c], words), len(own[c]), alpha, n) for c in own}

    yield "no_alpha", answer(alpha=0)
    yield "alpha_is_1", answer(alpha=1)
    yield "repeats_dropped", answer(once=True)
    for n in 0, 1, 2, len(own_texts), len(words):
        yield "wrong_vocabulary", answer(n=n)
    by_class, by_texts = {}, {}
    for c, rows in own_texts.items():
        own = joined(rows)
        by_class[c] = ratios(tally(own, words), len(own), alpha, len(set(own)))
        by_texts[c] = ratios(tally(own, words), len(rows), alpha, len(set(words)))
    yield "wrong_vocabulary", by_class
    yield "texts_for_words", by_texts


def train_bernoulli(texts: Rows, y: list[str], alpha: int) -> Answers:
    words = joined(texts)

    def answer(alpha: int = alpha, n: int = 2, once: bool = True, total: int = 0) -> object:
        model = {}
        for c in set(y):
            own = [list(set(text)) if once else text for text in rows_of(c, texts, y)]
            model[c] = ratios(tally(joined(own), words), total or len(own), alpha, n)
        return model

    yield "no_alpha", answer(alpha=0)
    yield "alpha_is_1", answer(alpha=1)
    yield "all_rows", answer(total=len(texts))
    yield "repeats_counted", answer(once=False)
    for n in 0, 1, len(set(y)), len(set(words)):
        yield "not_two_values", answer(n=n)


def log_of_product(factors: list[float]) -> Answers:
    """The slips that all four likelihoods share."""
    total = sum(map(log, factors))
    yield "no_logarithm", exp(total)
    yield "no_logarithm", sum(factors)
    yield "log_of_sum", log(sum(factors))
    yield "wrong_base", total / log(2)
    yield "wrong_base", total / log(10)


def categorical_log_likelihood(tables: list[Table], x: list[str]) -> Answers:
    yield from log_of_product([table[value] for table, value in zip(tables, x)])


def gaussian_log_likelihood(normals: list[tuple[float, float]], x: list[float]) -> Answers:
    def peak(power: float = 1) -> float:
        """ln of the constant of (7.18), with each σ² raised to a power."""
        return sum(purenb.normal_log_density(0, 0, var**power) for _, var in normals)

    def exponent(power: float = 1) -> float:
        pairs = zip(normals, x)
        logs = [purenb.normal_log_density(value, mu, var**power) for (mu, var), value in pairs]
        return sum(logs) - peak(power)

    for first, second in product([1, 2, 0.5], repeat=2):
        if (first, second) != (1, 1):
            yield "sigma_for_variance", peak(first) + exponent(second)
    yield "brackets", peak() + exponent(-1)
    yield "no_constant", exponent()
    yield "no_constant", peak() - peak(0) + exponent()
    yield "no_logarithm", exp(peak() + exponent())


def multinomial_log_likelihood(table: Table, text: list[str]) -> Answers:
    yield "repeats_dropped", sum(log(table[word]) for word in set(text))
    yield from log_of_product([table[word] for word in text])


def bernoulli_log_likelihood(table: Table, text: list[str]) -> Answers:
    once = [table[word] for word in set(text)]
    repeated = [table[word] for word in text]
    absent = [1 - p for word, p in table.items() if word not in text]
    yield "absent_words", sum(map(log, once))
    yield "absent_words", sum(map(log, repeated))
    yield "repeats_counted", sum(map(log, repeated + absent))
    yield from log_of_product(once + absent)


def posterior(priors: Table, logs: Table) -> Answers:
    def answer(weights: list[float]) -> Table:
        prior = [weight / sum(weights) for weight in weights]
        return dict(zip(priors, purenb.posterior(prior, [exp(logs[c]) for c in priors])))

    right = answer(list(priors.values()))
    joints = {c: priors[c] * exp(logs[c]) for c in priors}
    yield "no_prior", answer([1] * len(priors))
    yield "prior_not_logged", answer([exp(p) for p in priors.values()])
    yield "not_normalised", joints
    yield "not_normalised", {c: right[c] / max(right.values()) for c in right}
    yield "still_logarithms", {c: log(right[c]) for c in right}
    yield "still_logarithms", {c: log(joints[c]) for c in joints}


def decide(posteriors: Table, loss: dict[str, Table]) -> Answers:
    classes, p = list(posteriors), list(posteriors.values())
    matrix = [[loss[d][c] for c in classes] for d in classes]
    transposed = [[loss[c][d] for c in classes] for d in classes]

    def chosen(costs: Rows, best: Callable[[list[float]], float] = min) -> set[str]:
        """A slip can lead to a tie, so this is every decision that it might return."""
        risks = purenb.conditional_risk(p, costs)
        return {d for d, risk in zip(classes, risks) if isclose(risk, best(risks))}

    yield "loss_transposed", chosen(transposed)
    yield "greatest_risk", chosen(matrix, best=max)
    yield "loss_ignored", chosen(purenb.zero_one_loss(len(classes)))


SLIPS: dict[str, Callable[..., Answers]] = {
    each.__name__: each
    for each in (
        prior,
        train_categorical,
        categorical_log_likelihood,
        train_gaussian,
        gaussian_log_likelihood,
        train_multinomial,
        multinomial_log_likelihood,
        train_bernoulli,
        bernoulli_log_likelihood,
        posterior,
        decide,
    )
}
