"""The answer to the lab. naive_bayes.py has each step's formula in full."""

from math import exp, log, pi
from typing import TypeVar

Table = dict[str, float]  # a number for each class, value or word, such as {"A": 0.75, "B": 0.25}
Normal = tuple[float, float]  # (μ, σ²): the mean and the variance
Text = list[str]  # the words of one text, such as ["win", "cash", "win"]
Row = TypeVar("Row")


def by_class(X: list[Row], y: list[str]) -> dict[str, list[Row]]:
    """Split D into D_c, the rows of each class c."""
    return {c: [row for row, label in zip(X, y) if label == c] for c in sorted(set(y))}


def frequencies(sample: list[str], values: list[str], alpha: int) -> Table:
    """(7.19), (7.20): (count + α) / (total + α·N), for each of the N different values."""
    different = sorted(set(values))
    total = len(sample) + alpha * len(different)
    return {value: (sample.count(value) + alpha) / total for value in different}


def prior(y: list[str], alpha: int) -> Table:
    """Step 1, (7.19): P(c) is the frequency of c among the labels."""
    return frequencies(y, y, alpha)


def train_categorical(X: list[list[str]], y: list[str], alpha: int) -> dict[str, list[Table]]:
    """Step 2, (7.20): the counts come from one class, but the Nᵢ values come from all of X."""
    model: dict[str, list[Table]] = {}
    for c, rows in by_class(X, y).items():
        model[c] = []
        for i in range(len(X[0])):
            model[c].append(frequencies([row[i] for row in rows], [row[i] for row in X], alpha))
    return model


def categorical_log_likelihood(tables: list[Table], x: list[str]) -> float:
    """Step 3, (7.14): the logarithm of a product is the sum of the logarithms."""
    return sum(log(table[value]) for table, value in zip(tables, x))


def train_gaussian(X: list[list[float]], y: list[str]) -> dict[str, list[Normal]]:
    """Step 4, (7.12) and (7.13): the mean and the variance of each column, in each class."""
    model: dict[str, list[Normal]] = {}
    for c, rows in by_class(X, y).items():
        model[c] = []
        for column in zip(*rows):
            mean = sum(column) / len(column)
            variance = sum((value - mean) ** 2 for value in column) / len(column)
            model[c].append((mean, variance))
    return model


def gaussian_log_likelihood(normals: list[Normal], x: list[float]) -> float:
    """Step 5: the logarithm of (7.18), summed over the columns."""
    return sum(
        -log(2 * pi * variance) / 2 - (value - mean) ** 2 / (2 * variance)
        for (mean, variance), value in zip(normals, x)
    )


def train_multinomial(texts: list[Text], y: list[str], alpha: int) -> dict[str, Table]:
    """Step 6, (7.20): P(w|c) is the frequency of w among all the words of class c."""
    all_words = [word for text in texts for word in text]
    model = {}
    for c, own_texts in by_class(texts, y).items():
        own_words = [word for text in own_texts for word in text]
        model[c] = frequencies(own_words, all_words, alpha)
    return model


def multinomial_log_likelihood(table: Table, text: Text) -> float:
    """Step 7: one factor for each word of the text."""
    return sum(log(table[word]) for word in text if word in table)


def train_bernoulli(texts: list[Text], y: list[str], alpha: int) -> dict[str, Table]:
    """Step 8, (7.20) with Nᵢ = 2: p is the frequency of the texts that have the word."""
    vocabulary = sorted({word for text in texts for word in text})
    model: dict[str, Table] = {}
    for c, own_texts in by_class(texts, y).items():
        model[c] = {}
        for word in vocabulary:
            having = sum(word in text for text in own_texts)
            model[c][word] = (having + alpha) / (len(own_texts) + 2 * alpha)
    return model


def bernoulli_log_likelihood(table: Table, text: Text) -> float:
    """Step 9: one factor for each word of the vocabulary, present or absent."""
    return sum(log(p if word in text else 1 - p) for word, p in table.items())


def posterior(priors: Table, log_likelihoods: Table) -> Table:
    """Step 10, (7.8): the largest score becomes exp(0) = 1, so the sum cannot underflow to 0."""
    scores = {c: log(priors[c]) + log_likelihoods[c] for c in priors}
    largest = max(scores.values())
    joints = {c: exp(score - largest) for c, score in scores.items()}
    evidence = sum(joints.values())
    return {c: joint / evidence for c, joint in joints.items()}


def decide(posteriors: Table, loss: dict[str, Table]) -> str:
    """Step 11, (7.1) and (7.3): the decision whose expected loss is least."""
    risks = {d: sum(loss[d][c] * p for c, p in posteriors.items()) for d in loss}
    return min(risks, key=lambda d: risks[d])
