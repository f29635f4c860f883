"""All that explanations, summaries and pictures need to know about a fitted model."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from math import prod
from typing import Any

from ..likelihoods.base import Column, NoEvidence
from ..likelihoods.gaussian import Normal
from ..likelihoods.multivariate import Correlated
from ..likelihoods.pairs import WithParents
from ..likelihoods.product import Product
from ..likelihoods.safeguards import CONSTANT
from ..likelihoods.tan import Tree
from ..maths.decision import zero_one_loss
from ..maths.vectors import Matrix
from .columns import ColumnView, Unused, view
from .dependence import Branches, Covariance, Group, Parents
from .factors import MISSING, Evidence, Factor, Ratio, Skipped


class Fitted:
    """A classifier's `estimates_`, column by column. A model of words has one column, None."""

    def __init__(self, estimates: Any) -> None:
        self.estimates, self.parameters = estimates, estimates.parameters
        self.classes, self.counts = estimates.classes, estimates.counts
        self.columns: dict[Column, ColumnView] = {}
        self.groups: list[Group] = []
        densities = estimates.densities
        first = densities[0]
        if isinstance(first, WithParents):
            group = Branches if isinstance(first, Tree) else Parents
            self.groups.append(group(first.names, densities, self.columns))
            densities, first = [each.naive for each in densities], first.naive
        self.parts = first.parts if isinstance(first, Product) else None
        if self.parts is not None:
            for name in self.parts:
                self.add(name, [each.parts[name] for each in densities])
        else:
            self.add(estimates.learned.names if isinstance(first, Correlated) else None, densities)
        self.whole_row = self.parts is None and not self.groups
        self.unused = {
            j: c.densities[0].reason for j, c in self.columns.items() if type(c) is Unused
        }

    def add(self, name: Any, densities: Sequence[Any]) -> None:
        """One column; or the several columns of a covariance, each of them also seen alone."""
        if not isinstance(densities[0], Correlated):
            self.columns[name] = view(name, self.classes, densities)
            return
        self.groups.append(Covariance(name, densities, self.columns))
        for j, column in enumerate(name):
            alone = [
                Normal(each.mu[j], each.sigma[j][j]) if j in each.used else NoEvidence(CONSTANT)
                for each in densities
            ]
            self.columns[column] = view(column, self.classes, alone)

    def cells(self, x: Any) -> Iterator[Any]:
        """A row as the likelihood takes it, with one cell for each of `columns`."""
        if self.parts is None:
            yield from [x] if self.whole_row else x
        for part, cell in zip((self.parts or {}).values(), x or ()):
            yield from cell if isinstance(part, Correlated) else [cell]

    def evidence(self, x: Any) -> list[Evidence]:
        """The factors of one row and the cells that are skipped, in the order of the columns."""
        found: list[Evidence] = []
        grouped = dict.fromkeys(name for group in self.groups for name in group.names)
        for (name, column), cell in zip(self.columns.items(), self.cells(x)):
            if cell is None:
                own: list[Evidence] = [column.skipped(None, self.unused.get(name, MISSING))]
            else:
                own = list(column.evidence(cell))
            if name in grouped and not isinstance(own[0], Skipped):
                grouped[name] = cell
            else:
                found += own
        for group in self.groups:
            found += group.evidence([grouped[name] for name in group.names])
        position = {name: j for j, name in enumerate(self.columns)}
        return sorted(found, key=lambda each: position.get(each.column, len(position)))

    def dependence(self, shown: Collection[Column]) -> list[Factor]:
        """What a summary should show of how these columns depend on each other."""
        groups = [group for group in self.groups if any(name in shown for name in group.names)]
        return [factor for group in groups for factor in group.summary(shown)]

    def prior_factor(self) -> Factor:
        """The prior, with its working."""
        estimates, logs = self.estimates, self.estimates.joint.log_prior
        if not estimates.uses_prior:
            return Factor("no prior", None, None, logs)
        if estimates.given_prior:
            return Factor("given prior", None, None, logs, estimates.prior)
        counts, alpha = estimates.counts_for_prior()
        total, alpha_sum = sum(counts), alpha * len(counts)
        ratios = [Ratio(n, total, alpha, alpha_sum, p) for n, p in zip(counts, estimates.prior)]
        return Factor(
            "prior" if counts is self.counts else "uniform prior", None, None, logs, ratios
        )


def fitted_or_none(model: Any) -> Fitted | None:
    """None for another library's classifier."""
    inner = layers(model)[-1]
    if not hasattr(type(inner), "estimates_"):
        return None
    if "view" not in (cache := inner.estimates_.cache):
        cache["view"] = Fitted(inner.estimates_)
    found: Fitted = cache["view"]
    return found


def fitted(model: object) -> Fitted:
    if (estimates := fitted_or_none(model)) is None:
        name = type(layers(model)[-1]).__name__
        raise ValueError(f"this needs one of purenb's classifiers, not a {name}")
    return estimates


def layers(model: Any) -> list[Any]:
    """The model, then each model inside it."""
    wraps = hasattr(type(model), "summary") and not hasattr(type(model), "estimates_")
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
