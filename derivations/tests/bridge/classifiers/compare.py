"""Compare a classifier with the formulas, through its public interface."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pytest
import sympy

from .. import reference
from ..tools import COVERED, assert_close
from .sample import CLASSES, Draw, Sample

CLASSIFIERS: set[str] = set()  # the names of those that have a test


class Expected(NamedTuple):
    """Some fitted models, and what the formulas say of each of them."""

    models: Sequence[Any]
    queries: Sequence[Any]
    joint: Callable[[Any], Sequence[Any]]  # a query → P(c, x) for each class
    attributes: Mapping[str, Any] = {}
    loss: Mapping[Any, Sequence[Any]] = {}  # a decision → its loss in each class
    temperature: float | None = None


def fitted(
    kind: Callable[..., Any],
    sample: Sample,
    options: Mapping[str, Any],
    factors: Callable[[Any], Iterable[Sequence[Any]]],
    queries: Sequence[Any] = (),
    **attributes: Any,
) -> Expected:
    """The usual case: the prior comes from the counts, and P(x|c) is the product of `factors`."""
    prior = reference.prior(sample.by_class, options)
    attributes.update(class_prior_=prior, class_log_prior_=logs(prior))
    return Expected(
        sample.models(lambda: kind(**options)),
        [*sample.queries, *queries],
        lambda row: reference.joint(prior, *factors(row)),
        {"class_count_": list(map(len, sample.by_class)), **attributes},
    )


def classifier(name: str, *options: Mapping[str, Any], keys: Sequence[str] = ()) -> Any:
    """Make a test from a function (draw, options) → Expected.

    It runs once for each dict of options, or twice if there is only one. Every second run has
    weights. `keys` are formulas with `implemented_by` that only this test compares with the code.
    """
    CLASSIFIERS.add(name)
    COVERED.update(keys)
    runs = list(enumerate(options if len(options) > 1 else (options or ({},)) * 2))

    def make_test(expect: Callable[[Draw, Mapping[str, Any]], Expected]) -> Any:
        @pytest.mark.parametrize(("seed", "chosen"), runs, ids=[str(seed) for seed, _ in runs])
        def test(seed: int, chosen: Mapping[str, Any]) -> None:
            expected = expect(Draw(seed), chosen)
            assert {type(model).__name__ for model in expected.models} == {name}
            compare(expected)

        return test

    return make_test


def logs(numbers: Any) -> Any:
    if isinstance(numbers, (list, tuple)):
        return [logs(each) for each in numbers]
    return sympy.log(sympy.N(numbers, 40))


def compare(expected: Expected) -> None:
    """A query that every class rules out has no posterior, so it is left out."""
    possible = [(x, joint) for x in expected.queries if any(joint := expected.joint(x))]
    assert len(possible) >= 3
    X, joints = zip(*possible)
    posteriors = list(map(reference.posterior, joints))
    if expected.temperature:
        posteriors = [reference.tempered(joint, expected.temperature) for joint in joints]
    results = {"predict_proba": posteriors}
    if expected.loss:
        risks = [reference.risks(each, list(expected.loss.values())) for each in posteriors]
        results["risk"] = [each for each, _ in risks]
        decisions = [list(expected.loss)[best] for _, best in risks]
    else:
        results["predict_log_proba"] = logs(posteriors)
        if not expected.temperature:
            results["predict_joint_log_proba"] = logs(joints)
        decisions = [CLASSES[reference.most_probable(each)] for each in posteriors]
    for model in expected.models:
        for name, value in {"classes_": CLASSES, **expected.attributes}.items():
            assert_close(getattr(model, name), value)
        assert model.predict(X) == decisions
        for method, rows in results.items():
            assert_close(getattr(model, method)(X), rows, 1e-10)
        for x, posterior in zip(X, posteriors):  # a complete row alone takes a shorter path
            assert_close(model.predict_proba([x]), [posterior], 1e-10)
