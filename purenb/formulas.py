"""The formulas, for calling by hand. Each checks its arguments, then calls `purenb.maths`.

No arithmetic of its own is here. Values pass through unchanged, so Fractions stay exact.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, wraps
from inspect import signature
from itertools import chain
from math import isclose
from operator import mul
from typing import Any, TypeVar, cast

from .inputs.parameters import (
    Rule,
    amount,
    distribution,
    finite,
    how_many,
    is_list,
    list_of,
    optional,
)
from .likelihoods.gaussian import Normal
from .likelihoods.multivariate import JointNormal
from .maths import bayes, decision, estimation
from .maths import covariance as matrices
from .maths.vectors import Matrix, Vector, Weights

Function = TypeVar("Function", bound=Callable[..., Any])

VECTOR, AMOUNTS, MATRIX = list_of(finite), list_of(amount), list_of(list_of(finite))
RULES: dict[str, Rule] = {
    **dict.fromkeys(["posterior", "prior"], lambda p, name: distribution(VECTOR(p, name), name)),
    **dict.fromkeys(["likelihood", "class_counts"], AMOUNTS),
    **dict.fromkeys(["loss", "rows", "sigma"], MATRIX),
    **dict.fromkeys(["alpha", "count", "total", "ddof", "variance"], amount),
    **dict.fromkeys(["n_values", "n_classes"], how_many),
    **dict.fromkeys(["x", "mu"], lambda x, name: (VECTOR if is_list(x) else finite)(x, name)),
    "values": VECTOR,
    "weights": optional(AMOUNTS),
}
# Arguments with one entry for each entry of another.
AS_LONG_AS = {
    "likelihood": ["prior"],
    "weights": ["values", "rows"],
    "mu": ["x"],
    "sigma": ["x"],
}
# Matrices, and what each of their rows is as long as.
AS_WIDE_AS = {"loss": "posterior", "sigma": "x", "rows": None}


def check(given: dict[str, Any]) -> None:
    lists = {name: value for name, value in given.items() if is_list(value)}
    for name, value in lists.items():
        if not len(value):
            raise ValueError(f"{name} is empty")
        for other in AS_LONG_AS.get(name, []):
            if other in lists and len(value) != len(lists[other]):
                raise ValueError(f"{name} has {len(value)} entries, {other} {len(lists[other])}")
        if name in AS_WIDE_AS:
            width = len(lists.get(AS_WIDE_AS[name] or "", value[0]))
            for i, row in enumerate(value):
                if len(row) != width:
                    raise ValueError(f"{name}[{i}] has {len(row)} entries, not {width}")
    if given.get("count", 0) > given.get("total", 0):
        raise ValueError("count is more than total")
    if given.get("alpha") == 0 and not (given.get("total") or any(given.get("class_counts", ()))):
        raise ValueError("the counts and alpha are all 0")
    if "ddof" in given:
        n = estimation.size(lists.get("values", lists.get("rows", ())), given["weights"])
        if n <= given["ddof"]:
            raise ValueError(f"{n} row(s) are too few for ddof={given['ddof']}")
    for name in given.keys() & {"x", "mu"}:
        if (name in lists) != ("sigma" in given):
            raise ValueError(f"{name} must be {'a list' if 'sigma' in given else 'one number'}")
    sigma = lists.get("sigma", ())
    if not all(map(isclose, chain(*sigma), chain(*zip(*sigma)))):
        raise ValueError("sigma is not symmetric")


def holds_symbols(value: object) -> bool:
    """A sympy symbol has no value to check."""
    if isinstance(value, (list, tuple)):
        return any(map(holds_symbols, value))
    return bool(getattr(value, "free_symbols", None))


def checked(formula: Function, undefined: str = "") -> Function:
    """`undefined` says what a division by zero in the formula means."""

    @wraps(formula)
    def call(*args: object, **kwargs: object) -> object:
        bound = signature(formula).bind(*args, **kwargs)
        bound.apply_defaults()
        given = bound.arguments
        if holds_symbols(list(given.values())):
            return formula(**given)
        for name, value in given.items():
            if name in RULES:
                RULES[name](value, name)
                given[name] = value.tolist() if hasattr(value, "tolist") else value
        check({name: value for name, value in given.items() if name in RULES})
        try:
            return formula(**given)
        except ZeroDivisionError:
            if not undefined:
                raise
            raise ValueError(undefined) from None

    return cast(Function, call)


conditional_risk = checked(decision.conditional_risk)
zero_one_loss = checked(decision.zero_one_loss)
prior = checked(estimation.prior)
smoothed = checked(estimation.smoothed)
mean = checked(estimation.mean, "the weights are all 0")
log_likelihood = estimation.log_likelihood


@checked
def minimum_risk_decision(posterior: Vector, loss: Matrix) -> int:
    """式1: the row of `loss` that has the least conditional risk."""
    return decision.least_risky(decision.conditional_risk(posterior, loss))


@partial(checked, undefined="prior × likelihood is 0 for every class")
def posterior(prior: Vector, likelihood: Vector) -> list[float]:
    """式21: P(c|x) = P(c) P(x|c) / P(x)."""
    return bayes.posterior(list(map(mul, prior, likelihood)))


@partial(checked, undefined="the weights are all 0")
def mean_vector(rows: Matrix, weights: Weights = None) -> list[float]:
    """式18 for each column."""
    return [estimation.mean(column, weights) for column in zip(*rows)]


@checked
def variance(values: Vector, weights: Weights = None, ddof: float = 0) -> float:
    """式19 for one column. `ddof=1` divides by N − 1."""
    scatter = estimation.scatter(values, estimation.mean(values, weights), weights)
    return estimation.variance(scatter, estimation.size(values, weights), ddof)


@checked
def covariance(rows: Matrix, weights: Weights = None, ddof: float = 0) -> list[list[float]]:
    """式19. `ddof=1` divides by N − 1."""
    scatter = matrices.scatter_matrix(list(zip(*rows)), mean_vector(rows, weights), weights)
    return matrices.covariance(scatter, estimation.size(rows, weights), ddof)


@checked
def normal_log_density(x: float, mu: float, variance: float) -> float:
    """The logarithm of (7.18) at one point."""
    if variance == 0:
        raise ValueError("variance must be above 0")
    return Normal(mu, variance).log_density(x)


@checked
def multivariate_log_density(x: Vector, mu: Vector, sigma: Matrix) -> float:
    """The logarithm of 式9 at one point."""
    return JointNormal(mu, sigma).log_density(x)
