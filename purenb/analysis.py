"""`boundary` and `bayes_risk`: what follows from a model's distributions, without any test rows."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import inf, log, prod, sqrt
from typing import Any

from .errors import show
from .explain.columns import ColumnView
from .explain.dependence import Covariance
from .explain.factors import Factor, Ratio, Term
from .explain.model import Fitted, fitted, loss_of, temperature_of
from .explain.phrases import checked_language, language, say
from .explain.wording import column_name, listing, name
from .inputs.cells import ordered
from .inputs.labels import grouped
from .inputs.parameters import is_list
from .likelihoods.base import Column
from .likelihoods.boundaries import (
    gaussian_risk,
    least_risk,
    log_ratio_coefficients,
    yes_or_no_coefficients,
)
from .likelihoods.multivariate import JointNormal
from .maths.covariance import identity
from .maths.statistics import Value
from .maths.vectors import Matrix, Vector
from .one_column import Normals, OneColumn, crossings, gaussian_thresholds

MOST_CELLS = 1_000_000  # combinations of values that `bayes_risk` adds up
MOST_COLUMNS = 2000  # in a boundary


@dataclass(frozen=True, repr=False)
class Boundary:
    """xᵀWx + wᵀx + w₀, which is ln of the first class's score over the second's.

    For one column that is not Gaussian there is no such equation, and W, w and w₀ are None.
    """

    columns: Sequence[Column]
    decisions: Sequence[Hashable]  # above 0, and below; with no equation, those from left to right
    quadratic: Matrix | None  # W
    linear: Vector | None  # w
    constant: float | None  # w₀
    thresholds: Vector | None  # for one column: where the decision changes, in order
    lang: str = "en"
    codes: Sequence[tuple[Column, Value, Value]] = ()  # a yes-or-no column, its 1 and its 0

    def __repr__(self) -> str:
        with language(self.lang):
            names = list(map(name, self.decisions))
            lines = [say("From left to right, decide {0}.", say(", ").join(names))]
            if self.quadratic and self.linear and self.constant is not None:
                lines = [equation(self.columns, self.quadratic, self.linear, self.constant)]
                lines.append(
                    say(
                        "Decide {0} where the left side is above 0, and {1} where it is below.",
                        *names,
                    )
                )
            coded = [each for each in self.codes if each[1:] != (1, 0)]
            for pair, columns in grouped([x[1:] for x in coded], [x[0] for x in coded]).items():
                which = listing(columns, column_name, None)
                lines.append(
                    say("In {0}, 1 stands for {1} and 0 for {2}.", which, *map(name, pair))
                )
            if self.thresholds is not None:
                lines.append(thresholds_text(self.thresholds, None))
        return "\n".join(lines)


def equation(columns: Sequence[Column], W: Matrix, w: Vector, w0: float) -> str:
    x = list(map(column_name, columns))
    terms = [(W[j][j], f" {x[j]}²") for j in range(len(x))]
    terms += [
        (2 * W[j][k], f" {x[j]}·{x[k]}") for j, k in combinations(range(len(x)), 2) if W[j][k]
    ]
    terms += [*((weight, f" {each}") for weight, each in zip(w, x)), (w0, "")]
    parts = [f" {'+−'[weight < 0]} {abs(weight):.6g}{each}" for weight, each in terms if weight]
    left = "".join(part.replace(" 1 ", " ", 1) for part in parts) or " + 0"
    return (left[3:] if left[1] == "+" else "−" + left[3:]) + " = 0"


def thresholds_text(thresholds: Vector, most: int | None) -> str:
    if not thresholds:
        return say("No threshold: the decision is the same everywhere")
    return say(
        "Thresholds: {0}",
        listing(thresholds, lambda x: f"{x:.4f}" if abs(x) > 0.1 else f"{x + 0.0:.4g}", most),
    )


def boundary(model: object, *, classes: object = None, lang: str = "en") -> Boundary:
    """The decision boundary between two classes. With more of them, `classes` names the two."""
    estimates, (decisions, loss) = uncalibrated(model), loss_of(model)
    pair, prior = chosen_pair(estimates, classes), prior_of(estimates)
    if len(prior) > 2 and not hasattr(model, "loss_matrix"):  # leave the other classes out
        prior = [p if k in pair else 0 for k, p in enumerate(prior)]
    elif len(prior) > 2 or len(decisions) != 2:
        found = f"{len(prior)} classes and {len(decisions)} decisions"
        raise ValueError(
            f"with a loss, a boundary needs two classes and two decisions, not {found}"
        )
    if column := other_density(estimates):
        rule = OneColumn(column, prior, loss)
        order = [decisions[i] for i in rule.decisions()]
        return Boundary(
            [column.name], order, None, None, None, rule.thresholds, checked_language(lang)
        )
    a, b = pair
    # For each class: the loss of the wrong decision, less the loss of the right one.
    savings = [loss[b][a] - loss[a][a], loss[a][b] - loss[b][b]]
    weights = [prior[a] * savings[0], prior[b] * savings[1]]
    if not weights[0] * weights[1] > 0:
        raise ValueError("the prior and the loss give one decision everywhere, so no boundary")
    order = [decisions[k] for k in (pair if savings[0] > 0 else pair[::-1])]
    flags = yes_or_no(estimates)
    columns = list(flags if estimates.whole_row else estimates.columns)
    measured = [name for name in columns if name not in flags]
    if not columns or (densities := joint_gaussians(estimates, measured)) is None:
        raise ValueError("a boundary needs Gaussian or yes-or-no columns, or one continuous column")
    if len(columns) > MOST_COLUMNS:
        raise ValueError(f"a boundary takes at most {MOST_COLUMNS:,} columns, not {len(columns):,}")
    small_W, small_w, w0 = log_ratio_coefficients(densities[a], densities[b])
    squares = {name: dict(zip(measured, row)) for name, row in zip(measured, small_W)}
    linear, w0 = dict(zip(measured, small_w)), w0 + log(weights[0] / weights[1])
    for j, (yes, no) in flags.items():
        if -inf in (logs := [factor.logs[k] for k in pair for factor in (yes, no)]):
            raise ValueError(f"column {show(j)} has a probability of 0, so its weight is infinite")
        linear[j], constant = yes_or_no_coefficients(*logs)
        w0 += constant
    W = [[squares.get(j, {}).get(k, 0.0) for k in columns] for j in columns]
    w = [linear[name] for name in columns]
    thresholds = None
    if len(columns) == 1 and not flags:
        thresholds = crossings(list(map(abs, weights)), one_column([densities[a], densities[b]]))
    codes = [(j, yes.value, no.value) for j, (yes, no) in flags.items() if not estimates.whole_row]
    return Boundary(columns, order, W, w, w0, thresholds, checked_language(lang), codes)


def chosen_pair(model: Fitted, classes: Any) -> list[int]:
    pair = list(classes) if is_list(classes) else model.classes if classes is None else []
    if len(pair) != 2 or pair[0] == pair[1] or any(c not in model.classes for c in pair):
        raise ValueError(
            f"a boundary needs two classes; give classes=(a, b) from {show(model.classes)}"
        )
    return [model.classes.index(c) for c in pair]


def other_density(model: Fitted) -> ColumnView | None:
    """The model's only column, if it has a density that is not Gaussian."""
    [column, *others] = model.columns.values()
    return column if not others and "distribution" in column.factor_kinds else None


def yes_or_no(model: Fitted) -> dict[Column, tuple[Factor, Factor]]:
    """For each independent column of two values: the factors of its larger value and the other."""
    found, dependent = {}, {name for group in model.groups for name in group.names}
    for j, column in model.columns.items():
        values = ordered(column.support().values) if j not in dependent else []
        if len(column.factor_kinds) == 2:  # each word of a Bernoulli model is present or absent
            found.update({x: (column.factor(x), column.factor(x, "absent")) for x in values})
        elif column.takes == "categories" and len(values) == 2:
            found[j] = column.factor(values[1]), column.factor(values[0])
    return found


def bayes_risk(model: object) -> float:
    """R(h*), the least possible expected loss. Without a loss it is the Bayes error."""
    estimates, (_, loss) = uncalibrated(model), loss_of(model)
    prior = prior_of(estimates)
    if column := other_density(estimates):
        return OneColumn(column, prior, loss).risk()
    if (tables := finite_tables(estimates)) is not None:
        joints = (list(map(prod, zip(prior, *cells))) for cells in product(*tables))
        return sum(least_risk(joint, loss) for joint in joints)
    used = [name for name in estimates.columns if name not in estimates.unused]
    densities = joint_gaussians(estimates, used or list(estimates.columns))
    if densities and len(densities[0].mu) == 1:
        normals = one_column(densities)
    elif densities and len(densities) == 2 and densities[0].sigma == densities[1].sigma:
        # Only the direction from one mean to the other matters. In σ, they are this far apart:
        normals = [(0.0, 1.0), (sqrt(densities[0].squared_distance(densities[1].mu)), 1.0)]
    else:
        raise ValueError(
            "the Bayes risk cannot be computed exactly for this model. It needs tables of "
            "{value: probability}, one continuous column, or two classes with a shared covariance"
        )
    return gaussian_risk(prior, normals, loss, gaussian_thresholds(prior, normals, loss))


def uncalibrated(model: object) -> Fitted:
    if temperature_of(model) != 1:
        raise ValueError("a calibrated model is not a set of distributions; use one that is not")
    return fitted(model)


def prior_of(estimates: Fitted) -> Vector:
    """P(c), or 0 for a class with no density."""
    factor = estimates.prior_factor()
    prior = [probability(term) * (log_p > -inf) for term, log_p in zip(factor.terms, factor.logs)]
    return [p / sum(prior) for p in prior]


def probability(term: Term) -> float:
    return term.probability if isinstance(term, Ratio) else term  # type: ignore[return-value]


def finite_tables(model: Fitted) -> list[Matrix] | None:
    """For each independent attribute: P(value|c), with a row for each value."""
    outcomes: list[list[Factor]] = []
    if model.dependence(model.columns):
        return None
    for column in model.columns.values():
        if column.takes == "categories":
            outcomes.append(list(map(column.factor, column.support().values)))
        elif len(kinds := column.factor_kinds) > 1:  # each word is present or absent
            words = islice(column.support().values, MOST_CELLS.bit_length())  # more are too many
            outcomes += [[column.factor(word, kind) for kind in kinds] for word in words]
        else:
            return None
    tables: list[Matrix] = [
        [list(map(probability, factor.terms)) for factor in each] for each in outcomes if each
    ]
    if prod(map(len, tables)) > MOST_CELLS:
        raise ValueError(
            f"the Bayes risk cannot be computed for more than {MOST_CELLS:,} different rows"
        )
    return tables


def joint_gaussians(model: Fitted, columns: Sequence[Column]) -> list[JointNormal] | None:
    """Each class's density over these columns, if all are Gaussian.

    A column that carries no evidence has μ = 0 and σ = 1 in every class.
    """
    used = [j for j, name in enumerate(columns) if name not in model.unused]
    if any(list(model.columns[columns[j]].factor_kinds) != ["density"] for j in used):
        return None
    means = [[0.0] * len(columns) for _ in model.classes]
    sigmas = [identity(len(columns)) for _ in model.classes]
    for j in used:
        for mu, sigma, own in zip(means, sigmas, model.columns[columns[j]].densities):
            mu[j], sigma[j][j] = own.mean, own.variance
    for group in (each for each in model.groups if isinstance(each, Covariance)):
        places = {j: group.names.index(columns[j]) for j in used if columns[j] in group.names}
        for sigma, joint in zip(sigmas, group.densities):
            for j, k in product(places, repeat=2):
                sigma[j][k] = joint.sigma[places[j]][places[k]]
    scales = [sqrt(row[j]) for j, row in enumerate(sigmas[0])]
    gaps = (
        abs(sigmas[0][j][k] - sigmas[-1][j][k]) / (scales[j] * scales[k])
        for j in used
        for k in used
    )
    if max(gaps, default=0) < 1e-12:  # they differ only by rounding
        sigmas[-1] = sigmas[0]
    return list(map(JointNormal, means, sigmas))


def one_column(densities: Sequence[JointNormal]) -> Normals:
    return [(each.mu[0], sqrt(each.sigma[0][0])) for each in densities]
