"""Seeded inputs for each step. purenb gives the right answer to each, and the working."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from math import ceil, exp
from random import Random
from types import SimpleNamespace
from typing import Any, NamedTuple

import purenb

CLASSES = ["A", "B", "C"]
COLOURS = ["red", "blue", "green", "white"]
WORDS = ["win", "cash", "hi", "lunch", "now"]
SIZES = [1] * 30 + [2] * 30 + [3] * 20 + [5] * 10 + [8] * 10  # roughly, the rows or words of a case
MANY = 1200  # a product of so many halves is 0.0 in floating point

Rows = list[list[Any]]
Table = dict[str, float]


class Case(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    working: Callable[[str], str]  # from the language to the text
    trap: str = ""  # the slip to name if the student passes every case that has no trap
    source: str = ""  # the arguments as Python, if their repr would be too long to read


def sections(display: Callable[..., object], start: int, stop: int | None) -> Callable[[str], str]:
    """Only those sections of a summary or an explanation that belong to the step."""
    return lambda lang: "\n".join(re.split(r"\n\n(?=\S)", str(display(lang=lang)))[start:stop])


def table_of(keys: Iterable[str], logs: Iterable[float]) -> Table:
    """purenb keeps logarithms. Each is of a small fraction, so show 0.25, not 0.2500000000001."""
    return {key: float(Fraction(exp(ln)).limit_denominator()) for key, ln in zip(keys, logs)}


# Random data.


def labels(rng: Random, size: int) -> list[str]:
    return rng.choices(CLASSES[: max(2, size)], k=size + rng.randint(0, 2))


def smoothing(rng: Random, size: int) -> int:
    """The book has α = 0 and α = 1. Larger cases try 2 as well."""
    return rng.choice([0, 1, 1] if size < 3 else [0, 1, 2])


def colours(rng: Random, size: int, n_rows: int) -> Rows:
    width = rng.randint(1, min(size, 3))
    return [rng.choices(COLOURS[: size + 1], k=width) for _ in range(n_rows)]


def measurements(rng: Random, size: int, n_rows: int, width: int) -> Rows:
    """The values in a column are all different, so no variance is 0.

    Small cases have multiples of 4. Then σ, σ² and σ² with n − 1 are different whole numbers.
    """
    values = list(range(0, 24, 4)) if size < 3 else [n / 100 for n in range(-300, 300)]
    return [list(row) for row in zip(*[rng.sample(values, n_rows) for _ in range(width)])]


def texts(rng: Random, size: int, n_texts: int) -> Rows:
    return [rng.choices(WORDS[: size + 2], k=rng.randint(1, size + 1)) for _ in range(n_texts)]


def probabilities(rng: Random, size: int) -> Table:
    """Tenths that add up to 1, for two or three classes."""
    cuts = [0, *sorted(rng.sample(range(1, 10), 1 if size < 3 else 2)), 10]
    return {c: (high - low) / 10 for c, low, high in zip(CLASSES, cuts, cuts[1:])}


# Training. Section 1 of a summary is the prior, and section 2 is the likelihood.


def prior(rng: Random) -> Iterator[Case]:
    for size in SIZES:
        y, alpha = labels(rng, size), smoothing(rng, size)
        model = purenb.CategoricalNB(prior_alpha=alpha).fit([["red"]] * len(y), y)
        expected = dict(zip(model.classes_, model.class_prior_))
        yield Case((y, alpha), expected, sections(model.summary, 1, 2))


def categorical_tables(model: Any) -> dict[str, list[Table]]:
    columns = list(zip(model.categories_.values(), model.feature_log_prob_))
    return {
        c: [table_of(values, logs[k]) for values, logs in columns]
        for k, c in enumerate(model.classes_)
    }


def train_categorical(rng: Random) -> Iterator[Case]:
    for size in SIZES:
        y, alpha = labels(rng, size), smoothing(rng, size)
        X = colours(rng, size, len(y))
        model = purenb.CategoricalNB(alpha=alpha).fit(X, y)
        yield Case((X, y, alpha), categorical_tables(model), sections(model.summary, 2, 3))


def normals(model: Any) -> dict[str, list[tuple[float, float]]]:
    return {c: list(zip(mu, var)) for c, mu, var in zip(model.classes_, model.theta_, model.var_)}


def train_gaussian(rng: Random) -> Iterator[Case]:
    for size in SIZES:
        y = [c for c in CLASSES[: rng.randint(1, size)] for _ in range(rng.randint(2, size + 1))]
        rng.shuffle(y)
        X = measurements(rng, size, len(y), width=rng.randint(1, min(size, 3)))
        model = purenb.GaussianNB(var_smoothing=0).fit(X, y)
        yield Case((X, y), normals(model), sections(model.summary, 2, 3))


def text_model(event_model: str, X: Rows, y: list[str], alpha: int) -> Any:
    model = purenb.TextNB(alpha=alpha, event_model=event_model, tokenizer="spaces")
    return model.fit([" ".join(text) for text in X], y)


def word_tables(model: Any) -> dict[str, Table]:
    logs = dict(zip(model.classes_, model.feature_log_prob_))
    return {c: table_of(model.vocabulary_, logs[c]) for c in logs}


def train_texts(event_model: str, rng: Random) -> Iterator[Case]:
    for size in SIZES:
        y, alpha = labels(rng, size), smoothing(rng, size)
        X = texts(rng, size, len(y))
        model = text_model(event_model, X, y, alpha)
        yield Case((X, y, alpha), word_tables(model), sections(model.summary, 2, 3))


# Prediction. The model has the one class A, so P(c) = 1 and ln P(c, x) is ln P(x|c).


def prediction(model: Any, parameters: object, x: list[Any]) -> Case:
    row = " ".join(x) if isinstance(model, purenb.TextNB) else x
    [[expected]] = model.predict_joint_log_proba([row])
    start = 2 if len(x) + cells(parameters) < MANY else -3  # of many factors, only their product
    return Case((parameters, x), expected, sections(partial(model.explain, row), start, -2))


def categorical_log_likelihood(rng: Random) -> Iterator[Case]:
    def case(X: Rows, x: list[str]) -> Case:
        model = purenb.CategoricalNB(alpha=1).fit(X, ["A"] * len(X))
        return prediction(model, categorical_tables(model)["A"], x)

    for size in SIZES:
        X = colours(rng, size, size + 2)
        if all(len(set(column)) > 1 for column in zip(*X)):
            yield case(X, [rng.choice(column) for column in zip(*X)])
    wide = case([["red"] * MANY, ["blue"] * MANY], ["red"] * MANY)
    source = f"[{{'blue': 0.5, 'red': 0.5}}] * {MANY}, ['red'] * {MANY}"
    yield wide._replace(trap="underflow", source=source)


def gaussian_log_likelihood(rng: Random) -> Iterator[Case]:
    def case(X: Rows, x: list[float]) -> Case:
        model = purenb.GaussianNB(var_smoothing=0).fit(X, ["A"] * len(X))
        return prediction(model, normals(model)["A"], x)

    for size in SIZES:
        x, *X = measurements(rng, size, 3 if size < 3 else size + 2, rng.randint(1, min(size, 3)))
        yield case(X, x)
    yield case([[1], [5]], [200])._replace(trap="far_row")


def texts_log_likelihood(event_model: str, rng: Random) -> Iterator[Case]:
    def case(X: Rows, text: list[str]) -> Case:
        model = text_model(event_model, X, ["A"] * len(X), alpha=1)
        return prediction(model, word_tables(model)["A"], text)

    for size in SIZES:
        X = texts(rng, size, size + 1)
        known = sorted({word for text in X for word in text})
        if len(known) > 1:
            text = rng.choices(known, k=rng.randint(1, size + 1))
            yield case(X, text)
            yield case(X, [*text[:-1], "new", text[-1]])._replace(trap="unknown_word")
    if event_model == "multinomial":
        long = case([["hi", "win"]], ["win"] * MANY)
        source = f"{{'hi': 0.5, 'win': 0.5}}, ['win'] * {MANY}"
    else:
        words = [f"w{i}" for i in range(MANY)]
        long = case([words[:1], words[1:]], ["w0"])
        source = f"{{f'w{{i}}': 0.5 for i in range({MANY})}}, ['w0']"
    yield long._replace(trap="underflow", source=source)


# From the likelihoods to a decision.


def backwards(table: Table) -> Table:
    return dict(reversed(table.items()))


def posterior(rng: Random) -> Iterator[Case]:
    def density(log_p: float) -> object:
        return SimpleNamespace(pdf=lambda x: exp(log_p))

    def case(priors: Any, logs: Any) -> Case:
        n = max(1, ceil(-min(logs.values()) / 500))  # n equal factors, each of which fits a float
        columns: Any = {f"x{i + 1}": {c: density(logs[c] / n) for c in logs} for i in range(n)}
        model = purenb.BayesClassifier(priors, columns)
        expected = dict(zip(model.classes_, model.predict_proba([[0] * n])[0]))
        return Case((priors, logs), expected, sections(partial(model.explain, [0] * n), 3, -1))

    for size in SIZES:
        priors = probabilities(rng, size)
        logs = {c: rng.randint(-4 * size, -1) / (1 if size < 3 else 4) for c in priors}
        yield case(priors, logs)
        yield case(priors, backwards(logs))._replace(trap="order")
    for a, b in (-1000, -1001), (-2000, -10), (-1000, -3000):
        yield case({"A": 0.4, "B": 0.6}, {"A": a, "B": b})._replace(trap="posterior_underflow")


def decide(rng: Random) -> Iterator[Case]:
    def case(posteriors: Any, loss: Any, trap: str = "") -> Iterator[Case]:
        """With P(x|c) = 1, the posterior is the prior. A tie has two answers, so it is left out."""
        explain = partial(purenb.decide, posteriors, dict.fromkeys(posteriors, 1), loss)
        working = explain()
        least, second, *_ = sorted(working.risk or [])
        if second - least > 1e-6:
            yield Case((posteriors, loss), working.decision, sections(explain, -2, None), trap)

    for size in SIZES:
        p = probabilities(rng, size)
        right = 0 if size < 5 else 3  # in larger cases a right decision may have a cost too
        loss: dict[str, Table] = {
            d: {c: rng.randint(0, right) if c == d else rng.randint(1, 9) for c in p} for d in p
        }
        yield from case(p, loss)
        yield from case(backwards(p), loss, "order")
        yield from case(p, {**loss, "ask": dict.fromkeys(p, 1)}, "other_decision")


STEPS: dict[str, Callable[[Random], Iterator[Case]]] = {
    "prior": prior,
    "train_categorical": train_categorical,
    "categorical_log_likelihood": categorical_log_likelihood,
    "train_gaussian": train_gaussian,
    "gaussian_log_likelihood": gaussian_log_likelihood,
    "train_multinomial": partial(train_texts, "multinomial"),
    "multinomial_log_likelihood": partial(texts_log_likelihood, "multinomial"),
    "train_bernoulli": partial(train_texts, "bernoulli"),
    "bernoulli_log_likelihood": partial(texts_log_likelihood, "bernoulli"),
    "posterior": posterior,
    "decide": decide,
}


def cells(value: object) -> int:
    """The size of an input: how many numbers and strings it has."""
    if isinstance(value, dict):
        value = list(value.values())
    return sum(map(cells, value)) if isinstance(value, (list, tuple)) else 1


def cases_of(step: str) -> list[Case]:
    """The same cases in every run: the smallest first, and those with a trap last."""
    cases = STEPS[step](Random(step))
    return sorted(cases, key=lambda case: (bool(case.trap), cells(case.arguments)))
