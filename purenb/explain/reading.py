"""Read a fitted classifier: its prior, its attributes, and the evidence that it finds in a row."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from math import inf
from typing import Any

from ..classifiers.base import Classifier
from ..classifiers.counts import MultinomialNB
from ..classifiers.gaussian import GaussianEstimate
from ..classifiers.mixed import Product
from ..classifiers.multivariate import MultivariateEstimate
from ..classifiers.risk import MinimumRisk
from ..classifiers.text import documents
from ..inputs.cells import category, number, text
from ..inputs.rows import is_array, read
from ..maths.bernoulli import Bernoulli
from ..maths.categorical import Categorical
from .attributes import (
    Attribute,
    Bag,
    Categories,
    Coins,
    Evidence,
    Measurement,
    Words,
    joint_evidence,
)
from .factors import Factor, Ratio


def innermost(model: Any) -> Any:
    """The classifier whose posteriors a model uses."""
    return innermost(model.estimator_) if isinstance(model, MinimumRisk) else model


def our_classifier(model: Any) -> Classifier:
    inner = innermost(model)
    if not isinstance(inner, Classifier):
        raise ValueError(f"this needs one of purenb's classifiers, not a {type(inner).__name__}")
    return inner


def as_table(row: Any) -> Any:
    """An X that holds just this row."""
    if hasattr(row, "to_frame"):  # a Series
        return row.to_frame().T
    if hasattr(row, "tocsr") and row.ndim == 1:
        return row.reshape(1, -1)
    if is_array(row) and getattr(row, "ndim", 1) == 2:
        if row.shape[0] != 1:
            raise ValueError(f"explain takes one row, not {row.shape[0]}")
        return row
    return [row]


def has_rows(model: Classifier) -> list[bool]:
    return [model._trained().counts[c] > 0 for c in model._estimates().classes]


def variance_settings(model: Classifier) -> dict[str, float]:
    """The parameters that make a variance differ from 式19."""
    settings = model._trained().settings
    return {k: settings[k] for k in ("ddof", "var_smoothing", "reg_param") if k in settings}


def prior_factor(model: Classifier) -> Factor:
    training, estimates = model._trained(), model._estimates()
    settings, n_classes = training.settings, len(estimates.classes)
    if settings.get("priors") is not None or settings.get("class_prior") is not None:
        return Factor("given prior", None, None, estimates.log_prior, estimates.prior)
    if not settings.get("fit_prior", True):
        ratios = [Ratio(1, n_classes, 0, 0, p) for p in estimates.prior]
        return Factor("uniform prior", None, None, estimates.log_prior, ratios)
    counts, alpha = [training.counts[c] for c in estimates.classes], settings.get("prior_alpha", 0)
    total = sum(counts)
    ratios = [Ratio(n, total, alpha, alpha * n_classes, p) for n, p in zip(counts, estimates.prior)]
    return Factor("prior", None, None, estimates.log_prior, ratios)


def attributes(model: Classifier) -> list[Attribute]:
    """One for each column, in order; or one for the whole vocabulary of a model of words."""
    likelihood, names = model._estimates().likelihood, model._trained().names
    if isinstance(likelihood, Bernoulli):
        return [Coins(likelihood)]
    if hasattr(likelihood, "table"):
        return [Words(None, likelihood.table)]
    whole = [(list(range(len(names))), likelihood)]
    found: dict[int, Attribute] = {}
    for positions, part in likelihood.parts if isinstance(likelihood, Product) else whole:
        found.update(zip(positions, split(part, [names[j] for j in positions], has_rows(model))))
    return [found[j] for j in range(len(names))]


def split(likelihood: Any, names: list[Any], known: list[bool]) -> Iterator[Attribute]:
    """A full covariance gives its marginals, one column at a time."""
    for j, name in enumerate(names):
        if isinstance(likelihood, Categorical):
            yield Categories(name, likelihood.tables[j])
            continue
        if isinstance(likelihood, GaussianEstimate):
            variances, unused = [row[j] for row in likelihood.variances], likelihood.skipped.get(j)
        elif isinstance(likelihood, MultivariateEstimate):
            variances = [sigma[j][j] for sigma in likelihood.covariances]
            unused = None if likelihood.varies[j] else "constant in training"
        else:
            yield Words(name, likelihood.table)
            continue
        variances = [variance if k else inf for variance, k in zip(variances, known)]
        yield Measurement(name, [row[j] for row in likelihood.means], variances, unused)


def evidence(model: Classifier, X: Any) -> Evidence:
    """The factors and the skipped cells of the one row in X."""
    training, likelihood = model._trained(), model._estimates().likelihood
    source = read(X, None, model._flat)
    chunk = list(islice(source.rows, 1))
    [x] = model._rows(training, chunk, source, learning=False)
    if isinstance(likelihood, MultivariateEstimate):
        yield from joint_evidence(likelihood, training.names, x, has_rows(model))
        return
    found = attributes(model)
    cells: list[Any]
    if isinstance(likelihood, Bernoulli):
        cells = [x]
    elif isinstance(model, MultinomialNB):  # `x` no longer tells a missing count from 0
        [words], [counts], _ = model._bags(training, chunk, source, learning=False)
        cells = [{word: n for word, n in zip(words, counts) if n != 0}]
    elif model._flat:
        cells = [None if text(chunk[0]) is None else Counter(x)]
    else:
        cells = list(map(checked_cell, found, model._dense(training, chunk, source)[0]))
    for attribute, cell in zip(found, cells):
        yield from attribute.evidence(cell)


def checked_cell(attribute: Attribute, cell: Any) -> Any:
    if isinstance(attribute, Words):
        return bag(text(cell))
    return number(cell) if isinstance(attribute, Measurement) else category(cell)


def bag(prose: str | None) -> Bag:
    return None if prose is None else Counter(documents([prose])[0])
