"""A whole model as JSON: its parameters, columns, classes and statistics."""

from __future__ import annotations

from importlib.util import find_spec
from typing import Any

import purenb

from ..classifiers.risk import MinimumRisk, checked_loss
from ..classifiers.training import Training
from ..errors import show
from ..inputs.labels import declared_classes
from ..inputs.rows import Columns
from .statistics import encode_statistics, fill
from .values import decode, distinct, encode, encode_all, expect, floats

FIXED_COLUMNS = ("GaussianNB", "GaussianBayes", "CategoricalNB", "MixedNB")
CLASSIFIERS = (*FIXED_COLUMNS, "MultinomialNB", "BernoulliNB", "TextNB", "MinimumRisk")


class TokenizerError(ValueError):
    """The file is sound, but the tokenizer given to `load` does not go with it."""


def encode_model(model: Any) -> dict[str, Any]:
    name = type(model).__name__
    if name not in CLASSIFIERS or type(model) is not getattr(purenb, name):
        raise ValueError(
            f"save takes one of purenb's classifiers and then a path, not {show(model)}"
        )
    if name == "MinimumRisk":
        loss = encode(checked_loss(model.loss))
        return {"classifier": name, "loss": loss, "estimator": encode_model(model.estimator_)}
    training = model._trained()
    classes, columns = training.classes, training.columns
    parameters = dict(training.settings)
    if parameters.get("tokenizer"):
        parameters["tokenizer"] = "custom"
    return {
        "classifier": name,
        "parameters": {key: encode(value) for key, value in parameters.items()},
        "columns": columns and (encode_all(columns.names) if columns.named else len(columns.names)),
        "classes": encode_all(classes),
        "class_counts": [training.counts[c] for c in classes],
        "closed": training.closed,
        "arrays": training.from_arrays or model._cloned,
        "origin": training.origin,
        "statistics": encode_statistics(
            training.statistics, [c for c in classes if training.counts[c]]
        ),
    }


def decode_model(content: Any, tokenizer: Any) -> Any:
    name = content["classifier"]
    if name not in CLASSIFIERS:
        raise ValueError(f"{show(name)} is not a classifier")
    if name == "MinimumRisk":
        estimator = decode_model(content["estimator"], tokenizer)
        return MinimumRisk(estimator, checked_loss(decode(content["loss"])))

    parameters = {key: decode(value) for key, value in expect(content["parameters"], dict).items()}
    if parameters.get("tokenizer") == "custom":
        if not callable(tokenizer):
            raise TokenizerError("this model has its own tokenizer; call load(path, tokenizer=...)")
        parameters["tokenizer"] = tokenizer
    elif tokenizer is not None:
        raise TokenizerError("this model did not learn with a tokenizer of its own")
    model = getattr(purenb, name)(**parameters)

    settings, columns = model._settings(), decode_columns(content, name)
    training = Training(settings, columns, model._statistics(settings, columns))
    classes = distinct(content["classes"])
    if declared_classes(classes) != classes:
        raise ValueError("its classes are out of order")
    training.counts = dict(zip(classes, floats(content["class_counts"], len(classes))))
    training.closed = expect(content["closed"], bool)
    training.from_arrays = expect(content["arrays"], bool) and find_spec("numpy") is not None
    training.origin = expect(content["origin"], dict)
    with_rows = [c for c in classes if training.counts[c]]
    fill(training.statistics, content["statistics"], with_rows, len(training.names))
    model._training = training
    return model


def decode_columns(content: Any, name: str) -> Columns | None:
    columns = content["columns"]
    if columns is None and name not in FIXED_COLUMNS:
        return None
    if name == "TextNB":
        raise ValueError("a TextNB has no columns")
    if type(columns) is not int:
        return Columns(tuple(distinct(columns)))
    if name in ("CategoricalNB", "MixedNB"):  # before anything of that size is made
        expect(content["statistics"], list, columns)
    return Columns(range(columns))
