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
from .columns import MISSING, VIEWS, ColumnView
from .dependence import Branches, Covariance, Group, Parents
from .factors import Evidence, Factor, Ratio, Skipped

# The parameters that make a variance differ from 式19.
VARIANCE = "ddof", "var_smoothing", "reg_param", "shared_covariance"


class Fitted:
    """A classifier's `estimates_`, column by column. A model of words has one column, None."""

    def __init__(self, estimates: Any) -> None:
        self.estimates, self.parameters = estimates, estimates.parameters
        self.classes, self.counts = estimates.classes, estimates.counts
        self.columns: dict[Column, ColumnView] = {}
        self.unused: dict[Column, str] = {}  # why each of these columns carries no evidence
        self.groups: list[Group] = []
        densities = estimates.densities
        if isinstance(first := densities[0], WithParents):
            group = Branches if isinstance(first, Tree) else Parents
            self.groups.append(group(first.names, densities))
            densities = [each.naive for each in densities]
        self.is_product = isinstance(densities[0], Product)
        whole = estimates.learned.names if isinstance(first, Correlated) else None
        by_class = [each.parts if self.is_product else {whole: each} for each in densities]
        self.parts = by_class[0]
        for name in self.parts:
            self.add(name, [parts[name] for parts in by_class])
        self.whole_row = not self.is_product and not self.groups
        self.variance_settings = {x: self.parameters[x] for x in VARIANCE if x in self.parameters}

    def add(self, name: Any, densities: Sequence[Any]) -> None:
        """One column; or the several columns of a covariance, each of them also seen alone."""
        if isinstance(first := densities[0], Correlated):
            self.groups.append(Covariance(name, densities))
            for j, column in enumerate(name):
                if j in first.used:
                    self.add(column, [Normal(each.mu[j], each.sigma[j][j]) for each in densities])
                else:
                    self.add(column, [NoEvidence(CONSTANT)] * len(densities))
        else:
            self.columns[name] = VIEWS[type(first)](name, self.classes, densities)
            if isinstance(first, NoEvidence):
                self.unused[name] = first.reason

    def evidence(self, x: Any) -> tuple[list[Factor], list[Skipped]]:
        """The factors of one row and the cells that are skipped, in the order of the columns."""
        found: list[Evidence] = []
        for (name, column), cell in zip(self.columns.items(), self.cells(x)):
            if cell is None or name in self.unused:
                found.append(column.skipped(cell, self.unused.get(name, MISSING)))
            else:
                found += column.evidence(cell)
        factors = [each for each in found if isinstance(each, Factor)]
        for group in self.groups:  # its own factors replace those that its columns have alone
            alone = {f.column: f for f in factors if f.column in group.names}
            cells = [alone[name].value if name in alone else None for name in group.names]
            factors = [f for f in factors if f.column not in alone] + [*group.factors(cells, alone)]
        position = {name: j for j, name in enumerate(self.columns)}
        factors.sort(key=lambda factor: position.get(factor.column, len(position)))
        return list(map(self.as_shown, factors)), [x for x in found if isinstance(x, Skipped)]

    def cells(self, x: Any) -> Iterator[Any]:
        """A row as the likelihood takes it, with one cell for each of `columns`."""
        for part, cell in zip(self.parts.values(), x if self.is_product else [x]):
            yield from cell if isinstance(part, Correlated) else [cell]

    def as_shown(self, factor: Factor) -> Factor:
        """A class with no rows has no density, so its term is None and its logarithm is 0."""
        if not factor.terms or isinstance(factor.terms[0], Ratio):
            return factor
        logs = [log if n else 0.0 for log, n in zip(factor.logs, self.counts)]
        terms = [term if n else None for term, n in zip(factor.terms, self.counts)]
        return factor._replace(logs=logs, terms=terms)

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
        kind = "prior" if counts is self.counts else "uniform prior"
        return Factor(kind, None, None, logs, ratios)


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
