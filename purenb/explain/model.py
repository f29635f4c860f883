"""All that explanations, summaries and pictures need to know about a fitted model."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from math import prod
from typing import Any, Protocol

from ..likelihoods.base import Label, Likelihood
from ..likelihoods.factors import Factor, Ratio
from ..maths.decision import zero_one_loss
from ..maths.vectors import Matrix, Vector


class Fitted(Protocol):
    """A classifier's `estimates_`."""

    @property
    def classes(self) -> Sequence[Label]: ...
    @property
    def counts(self) -> Vector: ...
    @property
    def likelihood(self) -> Likelihood: ...
    @property
    def parameters(self) -> Mapping[str, Any]: ...
    def prior_factor(self) -> Factor: ...


def fitted_or_none(model: Any) -> Fitted | None:
    """None for another library's classifier."""
    return model.estimates_ if hasattr(type(model), "estimates_") else None


def fitted(model: object) -> Fitted:
    if (estimates := fitted_or_none(model)) is None:
        name = type(layers(model)[-1]).__name__
        raise ValueError(f"this needs one of purenb's classifiers, not a {name}")
    return estimates


def layers(model: Any) -> list[Any]:
    """The model, then each model inside it."""
    wraps = hasattr(type(model), "estimates_") and hasattr(model, "estimator_")
    return [model, *layers(model.estimator_)] if wraps else [model]


def temperature_of(model: object) -> float:
    return float(prod(vars(each).get("temperature_", 1) for each in layers(model)))


def loss_of(model: Any) -> tuple[Sequence[Hashable], Matrix]:
    """The decisions and λᵢⱼ. Without a loss of its own, a model has the 0/1 loss of 式3."""
    if hasattr(model, "loss_matrix"):
        return model.loss_matrix()  # type: ignore[no-any-return]
    classes = fitted(model).classes
    return classes, zero_one_loss(len(classes))


def with_rows(model: Fitted) -> list[int]:
    """The positions of the classes that have training rows."""
    return [k for k, n in enumerate(model.counts) if n]


def as_shown(factor: Factor, model: Fitted) -> Factor:
    """A class with no rows has no density, so its term is None and its logarithm is 0."""
    if all(model.counts) or not factor.terms or isinstance(factor.terms[0], Ratio):
        return factor
    logs = [log if n else 0.0 for log, n in zip(factor.logs, model.counts)]
    terms = [term if n else None for term, n in zip(factor.terms, model.counts)]
    return factor._replace(logs=logs, terms=terms)


def variance_settings(model: Fitted) -> dict[str, float]:
    """The parameters that make a variance differ from 式19."""
    names = "ddof", "var_smoothing", "reg_param", "shared_covariance"
    return {name: model.parameters[name] for name in names if name in model.parameters}
