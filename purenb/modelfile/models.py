"""A whole model as a dict of plain Python values, and back. No likelihood has code for this.

A file is one UTF-8 JSON object, with "format": "purenb", "version": 2, the "model", and its
checksum "crc32". values.py gives the JSON for each value. A model has these keys:

    classifier   the name of its class
    parameters   those that it last learned with, with the user's own code left out
    columns      their names; or their number; or None, for text and for mappings of counts
    and each other field of `Learned`

A wrapper or a MinimumRisk has the first two, then "estimator", the model inside it; "others", the
other members of an average; and "choices", its own fitted attributes.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from math import fsum
from typing import Any, NamedTuple

from ..classifiers import MODULES, classifier_named
from ..classifiers.base import Classifier
from ..classifiers.estimator import Estimator, unfitted
from ..classifiers.learned import Learned
from ..classifiers.risk import MinimumRisk, checked_loss
from ..classifiers.wrapper import Wrapper
from ..errors import show
from ..inputs.bags import Split
from ..inputs.parameters import Parameters, checked
from ..inputs.rows import Columns
from ..likelihoods.distribution import Distribution

Content = dict[str, Any]


class Code(NamedTuple):
    """The user's own code that a model needs. A file only says where it belongs."""

    tokenizer: Split | None
    distributions: Sequence[Distribution]


class CodeError(ValueError):
    """The file is sound, but the code given to `load` does not go with it."""


def check_savable(model: Any) -> None:
    name = type(model).__name__
    if name not in MODULES or type(model) is not classifier_named(name):
        raise ValueError(f"give a purenb classifier and then a path, not {show(model)}")
    if name == "BayesClassifier":
        raise ValueError(
            "a BayesClassifier has learned nothing to save; keep the code that made it"
        )
    if isinstance(model, (MinimumRisk, Wrapper)):
        check_savable(model.estimator_)


def content_of(model: object) -> Content:
    check_savable(model)
    name = type(model).__name__
    if isinstance(model, (MinimumRisk, Wrapper)):
        own = model.get_params(deep=False)
        own = {key: own[key] for key in own if key not in ("estimator", "progress")}
        if "loss" in own:
            own["loss"] = checked_loss(own["loss"])
        content: Content = {"classifier": name, "estimator": content_of(model.estimator_)}
        if "others_" in vars(model):
            content["others"] = list(map(content_of, vars(model)["others_"]))
        choices = {key: getattr(model, key) for key in getattr(model, "choices", ())}
        return {**content, "parameters": without_code(checked(own)), "choices": choices}
    assert isinstance(model, Classifier)
    learned = model.to_save()
    names = learned.names
    return {
        "classifier": name,
        **learned._asdict(),
        "parameters": without_code(learned.parameters),
        "columns": len(names) if isinstance(names, range) else list(names) or None,
        "arrays": not isinstance(model.classes_, list),
    }


def model_of(content: Content, code: Code) -> Estimator:
    if (name := content["classifier"]) not in MODULES:
        raise ValueError(f"{show(name)} is not a classifier")
    kind = classifier_named(name)
    if "estimator" not in content:
        model: Classifier = kind(**with_code(content["parameters"], code))
        names = content["columns"]
        fields = {key: content[key] for key in Learned._fields}
        fields["parameters"] = checked(model.get_params())
        if names is None and model.row_form == "cells":
            raise ValueError("it has no columns")
        fields["columns"] = (
            None if names is None else Columns(range(names) if type(names) is int else tuple(names))
        )
        learned = model.restore(Learned(**fields)).learned_
        check_form(learned.class_counts, {})
        if type(learned.origin) is not dict:
            raise ValueError("its origin is not a JSON object")
        if learned.by_class:
            empty = model.likelihood_.statistics([], None)
            for tree in [learned.overall, *learned.by_class.values()]:
                check_form(tree, empty)
        return model
    inner = model_of(content["estimator"], code)
    if kind is MinimumRisk:
        return MinimumRisk(inner, checked_loss(content["parameters"]["loss"]))
    own = with_code(content["parameters"], code)
    wrapper: Wrapper = kind(**own) if name == "AutoBayes" else kind(unfitted(inner), **own)
    vars(wrapper).update({key: content["choices"][key] for key in kind.choices}, estimator_=inner)
    if name == "AutoBayes":
        vars(wrapper)["others_"] = [model_of(each, code) for each in content["others"]]
    return wrapper


def check_form(tree: Any, empty: Any) -> None:
    """Saved statistics must have the same structure as empty ones. Their values are not checked."""
    if isinstance(empty, (dict, list, tuple)) and type(tree) is not type(empty):
        raise ValueError(f"{show(tree)} stands where a {type(empty).__name__} belongs")
    if not isinstance(empty, (dict, list, tuple)):
        if isinstance(empty, (int, float)):
            fsum([tree])  # fails unless it is a number
    elif not empty:  # a tally, or a list of sums
        fsum(tree.values() if isinstance(tree, dict) else tree)
    else:
        for key in empty if isinstance(empty, dict) else range(len(empty)):
            check_form(tree[key], empty[key])


def without_code(parameters: Parameters) -> Parameters:
    """A user's tokenizer becomes "custom", and a Distribution becomes ["custom", its name]."""
    plain = dict(parameters)
    if callable(plain.get("tokenizer")):
        plain["tokenizer"] = "custom"
    if kinds := plain.get("kinds"):
        by_name([kind for kind in kinds.values() if isinstance(kind, Distribution)])
        plain["kinds"] = {
            column: ["custom", kind.name] if isinstance(kind, Distribution) else kind
            for column, kind in kinds.items()
        }
    return plain


def has_own_tokenizer(content: Content) -> bool:
    if content["parameters"].get("tokenizer") == "custom":
        return True
    return "estimator" in content and has_own_tokenizer(content["estimator"])


def with_code(parameters: Parameters, code: Code) -> Parameters:
    if parameters.get("tokenizer") == "custom":
        if not callable(code.tokenizer):
            raise CodeError("this model has its own tokenizer; call load(path, tokenizer=...)")
        parameters["tokenizer"] = code.tokenizer
    given, kinds = by_name(code.distributions), parameters.get("kinds") or {}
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
