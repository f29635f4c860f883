"""EM (§7.6): learn from a few labelled rows among many that have no label."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from itertools import chain
from math import dist
from typing import Any

from ..errors import numbered
from ..inputs.cells import listed
from ..inputs.labels import in_step
from ..inputs.parameters import how_many
from ..inputs.rows import read
from ..likelihoods.base import Column, Label
from .auto import AutoBayes
from .calibrated import Calibrated
from .estimator import unfitted


def em(
    estimator: Any,
    X: object,
    y: object,
    *,
    rounds: int = 15,
    feature_names: Iterable[Column] | None = None,
) -> Any:
    """A fitted copy of `estimator`. A label of None is unknown.

    E step: compute P(c|x) for each unlabelled row. M step: fit again, with that row in every class
    c at the weight P(c|x). It stops after `rounds` rounds, or when the posteriors no longer move.

    >>> from purenb import GaussianNB
    >>> X = [[0], [1], [2], [3], [7], [8], [9], [10]]
    >>> y = ["a", "a", None, None, None, None, "b", "b"]
    >>> [round(mu, 2) for [mu] in em(GaussianNB(), X, y).theta_]
    [1.5, 8.5]
    """
    rounds, model = how_many(rounds, "rounds"), deepcopy(estimator)
    parts = [model, *model.get_params().values()] if hasattr(model, "get_params") else []
    if any(isinstance(each, (AutoBayes, Calibrated)) for each in parts):
        raise ValueError(
            "em cannot use Calibrated or AutoBayes: they would test on its own guesses"
        )
    source = read(X, feature_names, texts=getattr(model, "row_form", "") == "text")
    chunks = list(in_step(source, y, unknown_labels=True))
    rows = [row for chunk in chunks for row in chunk.rows]
    labels = [label for chunk in chunks for label in chunk.labels]
    known = [i for i, label in enumerate(labels) if label is not None]
    unknown = [i for i, label in enumerate(labels) if label is None]
    if not known:
        raise ValueError("em needs some rows that have a label")

    def call(method: Any, numbers: list[int], *more: object) -> Any:
        with numbered(numbers):
            return method(source._replace(rows=[rows[i] for i in numbers]), *more)

    if hasattr(model, "kinds"):  # all the rows decide the kinds, once
        probe = call(unfitted(model).partial_fit, list(range(len(rows))), [0] * len(rows))
        model.kinds = {**probe.kinds_, **(model.kinds or {})}
    given: list[Label] = [labels[i] for i in known]
    call(model.fit, known, given)
    classes, before = listed(model.classes_), None
    for _ in range(rounds if unknown else 0):
        posteriors = listed(call(model.predict_proba, unknown))  # the E step
        if before and max(map(dist, posteriors, before)) < 1e-6:
            break
        copies, weights = [i for i in unknown for _ in classes], chain.from_iterable(posteriors)
        guessed, ones = classes * len(unknown), [1] * len(known)
        call(model.fit, known + copies, given + guessed, [*ones, *weights])  # the M step
        before = posteriors
    return model
