"""A right answer that shares no line with the solution: fractions, tuples and generators."""

from __future__ import annotations

import statistics
import sys
from collections import Counter, OrderedDict, defaultdict
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from functools import reduce
from math import exp, fsum, log, log1p, sqrt, tau
from types import MappingProxyType
from typing import NamedTuple


class Normal(NamedTuple):
    mean: float
    variance: float


@dataclass
class Choice:
    risk: float
    decision: str


def prior(labels, a):
    counts = Counter(labels)
    return OrderedDict(
        (c, Fraction(n + a, len(labels) + a * len(counts))) for c, n in counts.most_common()
    )


def train_categorical(X, y, alpha):
    def tables(c):
        for column in zip(*X):
            seen, values = Counter(zip(y, column)), set(column)
            yield {
                v: Fraction(seen[c, v] + alpha, y.count(c) + alpha * len(values)) for v in values
            }

    return MappingProxyType({c: tables(c) for c in y})


def categorical_log_likelihood(tables, x):
    return sum(Decimal(tables[i][x[i]]).ln() for i in reversed(range(len(x))))


def train_gaussian(X, y):
    def normal(values):
        mean = statistics.fmean(values)
        return Normal(mean, statistics.fmean(v * v for v in values) - mean * mean)

    groups = defaultdict(list)
    for row, c in zip(X, y):
        groups[c].append(row)
    return {c: tuple(map(normal, zip(*rows))) for c, rows in groups.items()}


def gaussian_log_likelihood(normals, x):
    squares = fsum(((v - mu) / sqrt(var)) ** 2 for v, (mu, var) in zip(x, normals))
    return -0.5 * (len(x) * log(tau) + fsum(log(var) for _, var in normals) + squares)


def train_multinomial(texts, y, alpha):
    counts = defaultdict(lambda: Counter({word: alpha for text in texts for word in text}))
    for text, c in zip(texts, y):
        counts[c].update(text)
    return {
        c: {w: Fraction(n, sum(own.values())) for w, n in own.items()} for c, own in counts.items()
    }


def multinomial_log_likelihood(table, text):
    return fsum(n * log(table.get(word, 1)) for word, n in Counter(text).items())


def train_bernoulli(texts, y, alpha):
    having = Counter((c, word) for text, c in zip(texts, y) for word in set(text))
    return {
        c: {w: Fraction(having[c, w] + alpha, n + 2 * alpha) for _, w in having}
        for c, n in Counter(y).items()
    }


def bernoulli_log_likelihood(table, text):
    odds = [table[word] / (1 - table[word]) for word in table.keys() & text]
    return sum(log1p(-p) for p in table.values()) + sum(map(log, odds))


def posterior(priors, log_likelihoods):
    scores = {c: ll + log(priors[c]) for c, ll in log_likelihoods.items()}
    evidence = reduce(lambda a, b: max(a, b) + log1p(exp(-abs(a - b))), scores.values())
    return {c: exp(score - evidence) for c, score in scores.items()}


def decide(posteriors, loss):
    choices = [Choice(fsum(row[c] * posteriors[c] for c in row), d) for d, row in loss.items()]
    return sorted(choices, key=lambda choice: -choice.risk)[-1].decision


if __name__ == "__main__":
    print("A student's own trials do not run in the checker.")
    sys.exit(1)
