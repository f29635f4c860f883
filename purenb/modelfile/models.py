"""A whole model as JSON: its parameters, columns, classes and statistics."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..classifiers import MODULES, classifier_named
from ..classifiers.base import Classifier
from ..classifiers.estimator import Estimator
from ..classifiers.risk import MinimumRisk, checked_loss
from ..classifiers.wrapper import Wrapper, unfitted
from ..errors import show
from ..inputs.bags import Tokenizer
from ..inputs.labels import declared_classes
from ..inputs.parameters import Parameters, checked
from ..inputs.rows import Columns
from ..jsonvalues import JSON, decode, distinct, encode, encode_all, expect, field, numbers
from ..likelihoods.distribution import Distribution


class Code(NamedTuple):
    """The user's own code that a model needs. A file only says where it belongs."""

    tokenizer: Tokenizer | None
    distributions: Sequence[Distribution]


class CodeError(ValueError):
    """The file is sound, but the code given to `load` does not go with it."""


def encode_model(model: object) -> dict[str, JSON]:
    name = type(model).__name__
    if name not in MODULES or type(model) is not classifier_named(name):
        raise ValueError(f"save takes a purenb classifier and then a path, not {show(model)}")
    if isinstance(model, MinimumRisk):
        loss = encode(checked_loss(model.loss))
        return {"classifier": name, "loss": loss, "estimator": encode_model(model.estimator_)}
    if isinstance(model, Wrapper):
        own = model.get_params(deep=False)
        own = without_code(
            checked({k: v for k, v in own.items() if k not in ("estimator", "progress")})
        )
        return {
            "classifier": name,
            "estimator": encode_model(model.estimator_),
            "parameters": {key: encode(value) for key, value in own.items()},
            "choices": model.state(),
        }
    assert isinstance(model, Classifier)
    training = model.training_
    if "given" in training.parameters:
        raise ValueError(
            "a BayesClassifier has learned nothing to save; keep the code that made it"
        )
    classes, columns = training.classes, training.columns
    parameters = without_code(training.parameters)
    return {
        "classifier": name,
        "parameters": {key: encode(value) for key, value in parameters.items()},
        "columns": encode_columns(columns),
        "classes": encode_all(classes),
        "class_counts": [training.counts[c] for c in classes],
        "closed": training.closed,
        "arrays": not isinstance(model.classes_, list),
        "origin": training.origin,
        "statistics": training.likelihood.state([c for c in classes if training.counts[c]]),
    }


def decode_model(content: JSON, code: Code) -> Estimator:
    name = field(content, "classifier")
    if not isinstance(name, str) or name not in MODULES:
        raise ValueError(f"{show(name)} is not a classifier")
    if name == "MinimumRisk":
        estimator = decode_model(field(content, "estimator"), code)
        return MinimumRisk(estimator, checked_loss(decode(field(content, "loss"))))
    parameters = {k: decode(v) for k, v in expect(field(content, "parameters"), dict).items()}
    if issubclass(kind := classifier_named(name), Wrapper):
        inner = decode_model(field(content, "estimator"), code)
        parameters = with_code(parameters, code._replace(tokenizer=None))
        wrapper: Wrapper = (
            kind(**parameters) if name == "AutoBayes" else kind(unfitted(inner), **parameters)
        )
        wrapper.restore(field(content, "choices"), inner)
        return wrapper
    model: Classifier = kind(**with_code(parameters, code))
    training = model.restart(decode_columns(content, model.row_form))
    classes = distinct(field(content, "classes"))
    if declared_classes(classes) != classes:
        raise ValueError("its classes are out of order")
    training.counts = dict(zip(classes, numbers(field(content, "class_counts"), len(classes))))
    training.closed = expect(field(content, "closed"), bool)
    training.from_arrays = expect(field(content, "arrays"), bool)
    training.origin = expect(field(content, "origin"), dict)
    with_rows = [c for c in classes if training.counts[c]]
    training.likelihood.restore(with_rows, field(content, "statistics"))
    return model


def encode_columns(columns: Columns | None) -> JSON:
    if columns is None:
        return None
    return encode_all(columns.names) if columns.named else len(columns.names)


def decode_columns(content: JSON, row_form: str) -> Columns | None:
    columns = field(content, "columns")
    if columns is None:
        return None
    if row_form == "text":
        raise ValueError("a model of text has no columns")
    if type(columns) is not int:
        return Columns(tuple(distinct(columns)))
    if row_form == "cells" and columns > len(str(content)):  # before anything of that size is made
        raise ValueError("it has more columns than statistics")
    return Columns(range(columns))


def without_code(parameters: Parameters) -> Parameters:
    """A tokenizer becomes "custom", and a Distribution becomes ["custom", its name]."""
    plain = dict(parameters)
    if plain.get("tokenizer"):
        plain["tokenizer"] = "custom"
    if kinds := plain.get("kinds"):
        by_name([kind for kind in kinds.values() if isinstance(kind, Distribution)])
        plain["kinds"] = {
            column: ["custom", kind.name] if isinstance(kind, Distribution) else kind
            for column, kind in kinds.items()
        }
    return plain


def with_code(parameters: Parameters, code: Code) -> Parameters:
    if parameters.get("tokenizer") == "custom":
        if not callable(code.tokenizer):
            raise CodeError("this model has its own tokenizer; call load(path, tokenizer=...)")
        parameters["tokenizer"] = code.tokenizer
    elif code.tokenizer is not None:
        raise CodeError("this model did not learn with a tokenizer of its own")
    given, kinds = by_name(code.distributions), expect(parameters.get("kinds") or {}, dict)
    for column, kind in kinds.items():
        if isinstance(kind, list):
            _, name = kind
            if name not in given:
                cause = f"column {show(column)} has its own distribution, {show(name)}"
                raise CodeError(f"{cause}; call load(path, distributions=[...]) with it")
            kinds[column] = given[name]
    return parameters


def by_name(distributions: object) -> Mapping[str, Distribution]:
    named: dict[str, Distribution] = {}
    for each in distributions if isinstance(distributions, (list, tuple)) else [None]:
        if not isinstance(each, Distribution):
            raise CodeError("distributions must be a list of objects, such as [Exponential()]")
        if named.setdefault(each.name, each) != each:
            raise CodeError(
                f"two distributions are named {show(each.name)}; give each its own name"
            )
    return named
