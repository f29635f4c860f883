"""`boundary` and `bayes_risk`: what follows from a model's distributions, without any test rows."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, product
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
    Quadratic,
    gaussian_risk,
    least_risk,
    log_ratio_coefficients,
    yes_or_no_coefficients,
)
from .likelihoods.gaussian import Normal
from .likelihoods.multivariate import JointNormal
from .maths.statistics import Value
from .maths.vectors import Matrix, Vector
from .one_column import OneColumn, crossings

Flags = dict[Column, Sequence[Factor]]  # each yes-or-no column, and its factors for 1 and for 0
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
            return "\n".join(self._lines())

    def _lines(self) -> Iterator[str]:
        names = list(map(name, self.decisions))
        if self.quadratic and self.linear and self.constant is not None:
            yield equation(self.columns, self.quadratic, self.linear, self.constant)
            yield say(
                "Decide {0} where the left side is above 0, and {1} where it is below.", *names
            )
        else:
            yield say("From left to right, decide {0}.", say(", ").join(names))
        for pair, codes in grouped([code[1:] for code in self.codes], self.codes).items():
            if pair != (1, 0):
                columns = listing([code[0] for code in codes], column_name, None)
                yield say("In {0}, 1 stands for {1} and 0 for {2}.", columns, *map(name, pair))
        if self.thresholds is not None:
            yield thresholds_text(self.thresholds, None)


def equation(columns: Sequence[Column], W: Matrix, w: Vector, w0: float) -> str:
    x, pairs = list(map(column_name, columns)), combinations(range(len(columns)), 2)
    terms = [(W[j][j], f" {x[j]}²") for j in range(len(x))]
    terms += [(2 * W[j][k], f" {x[j]}·{x[k]}") for j, k in pairs if W[j][k]]
    terms += [*((weight, f" {each}") for weight, each in zip(w, x)), (w0, "")]
    parts = [f" {'+−'[weight < 0]} {abs(weight):.6g}{each}" for weight, each in terms if weight]
    left = "".join(part.replace(" 1 ", " ", 1) for part in parts) or " + 0"
    return (left[3:] if left[1] == "+" else "−" + left[3:]) + " = 0"


def thresholds_text(thresholds: Vector, most: int | None) -> str:
    if not thresholds:
        return say("No threshold: the decision is the same everywhere")
    listed = listing(thresholds, lambda x: f"{x:.4f}" if abs(x) > 0.1 else f"{x + 0.0:.4g}", most)
    return say("Thresholds: {0}", listed)


def boundary(model: object, *, classes: Any = None, lang: str = "en") -> Boundary:
    """The decision boundary between two classes. With more of them, `classes` names the two."""
    estimates, (decisions, loss), lang = uncalibrated(model), loss_of(model), checked_language(lang)
    known = estimates.classes
    pair = list(classes) if is_list(classes) else known if classes is None else []
    if len(pair) != 2 or pair[0] == pair[1] or any(c not in known for c in pair):
        raise ValueError(f"a boundary needs two classes; give classes=(a, b) from {show(known)}")
    if hasattr(model, "loss_matrix") and (len(known), len(decisions)) != (2, 2):
        sizes = f"not {len(known)} classes and {len(decisions)} decisions"
        raise ValueError(f"with a loss, a boundary needs two classes and two decisions, {sizes}")
    a, b = map(known.index, pair)
    prior = [p if k in (a, b) else 0 for k, p in enumerate(prior_of(estimates))]
    [first, *others] = estimates.columns.values()
    if not others and "distribution" in first.factor_kinds:  # it is not Gaussian
        rule = OneColumn(first, prior, loss)
        starts = [next(filter(rule.can_occur, rule.grid)), *rule.thresholds]
        order = [decisions[rule.decide(x)] for x in starts]
        return Boundary([first.name], order, None, None, None, rule.thresholds, lang)
    # Each class's prior, times: the loss of the wrong decision, less the loss of the right one.
    weights = prior[a] * (loss[b][a] - loss[a][a]), prior[b] * (loss[a][b] - loss[b][b])
    if not weights[0] * weights[1] > 0:
        raise ValueError("the prior and the loss give one decision everywhere, so no boundary")
    order = [decisions[k] for k in ((a, b) if weights[0] > 0 else (b, a))]
    flags = yes_or_no(estimates)
    columns = list(flags if estimates.whole_row else estimates.columns)
    densities = joint_gaussians(estimates, [j for j in columns if j not in flags])
    if not columns or not densities:
        raise ValueError("a boundary needs Gaussian or yes-or-no columns, or one continuous column")
    W, w, w0 = coefficients(columns, densities, flags, a, b)
    w0, thresholds = w0 + log(weights[0] / weights[1]), None
    if len(columns) == 1 and not flags:
        normals = [(each.mu[0], sqrt(each.sigma[0][0])) for each in densities]
        thresholds = crossings(prior, normals, [loss[a], loss[b]])
    codes = [(j, yes.value, no.value) for j, (yes, no) in flags.items() if not estimates.whole_row]
    return Boundary(columns, order, W, w, w0, thresholds, lang, codes)


def coefficients(
    columns: Sequence[Column], densities: Sequence[JointNormal], flags: Flags, a: int, b: int
) -> Quadratic:
    """W, w and w₀ of ln p(x|a) − ln p(x|b). `densities` cover the columns that are not flags."""
    if len(columns) > MOST_COLUMNS:
        raise ValueError(f"a boundary takes at most {MOST_COLUMNS:,} columns, not {len(columns):,}")
    measured = [j for j in columns if j not in flags]
    W, w, w0 = log_ratio_coefficients(densities[a], densities[b])
    squares = {j: dict(zip(measured, row)) for j, row in zip(measured, W)}
    linear = dict(zip(measured, w))
    for j, (yes, no) in flags.items():
        if -inf in (logs := [yes.logs[a], no.logs[a], yes.logs[b], no.logs[b]]):
            raise ValueError(f"column {show(j)} has a probability of 0, so its weight is infinite")
        linear[j], constant = yes_or_no_coefficients(*logs)
        w0 += constant
    W = [[squares.get(j, {}).get(k, 0.0) for k in columns] for j in columns]
    return W, [linear[j] for j in columns], w0


def yes_or_no(model: Fitted) -> Flags:
    """The independent columns of two values. The larger value counts as 1."""
    dependent = {j for group in model.groups for j in group.names}
    columns = (column for j, column in model.columns.items() if j not in dependent)
    return {j: factors for each in columns for j, factors in outcomes(each) if len(factors) == 2}


def outcomes(column: ColumnView) -> Iterator[tuple[Column, list[Factor]]]:
    """Each finite attribute of the column, and a factor for each value, the largest first."""
    values = ordered(column.support().values)
    if column.takes == "categories":
        yield column.name, list(map(column.factor, reversed(values)))
    elif len(kinds := column.factor_kinds) == 2:  # each word is present or absent
        yield from ((word, [column.factor(word, kind) for kind in kinds]) for word in values)


def bayes_risk(model: object) -> float:
    """R(h*), the least possible expected loss. Without a loss it is the Bayes error."""
    estimates, (_, loss) = uncalibrated(model), loss_of(model)
    prior = prior_of(estimates)
    used = {j: column for j, column in estimates.columns.items() if j not in estimates.unused}
    if [column.takes for column in used.values()] == ["numbers"]:
        [column] = used.values()
        return OneColumn(column, prior, loss).risk()
    finite = (each.takes == "categories" or len(each.factor_kinds) == 2 for each in used.values())
    if all(finite) and not estimates.dependence(used):
        return finite_risk(used.values(), prior, loss)
    densities = joint_gaussians(estimates, list(used))
    if len(densities) != 2 or densities[0].sigma != densities[1].sigma:
        raise ValueError(
            "the Bayes risk cannot be computed exactly for this model. It needs tables of "
            "{value: probability}, one continuous column, or two classes with a shared covariance"
        )
    # Only the direction from one mean to the other matters. In σ, they are this far apart:
    normals = [(0.0, 1.0), (sqrt(densities[0].squared_distance(densities[1].mu)), 1.0)]
    return gaussian_risk(prior, normals, loss, crossings(prior, normals, loss) or [])


def finite_risk(columns: Iterable[ColumnView], prior: Vector, loss: Matrix) -> float:
    """The sum over every possible row of these independent columns."""
    tables = []  # for each attribute: P(value|c), with a row for each value
    for _, factors in chain.from_iterable(map(outcomes, columns)):
        tables.append([list(map(probability, factor.terms)) for factor in factors])
        if prod(map(len, tables)) > MOST_CELLS:
            limit = f"{MOST_CELLS:,} different rows"
            raise ValueError(f"the Bayes risk cannot be computed for more than {limit}")
    rows = product(*filter(None, tables))
    return sum(least_risk(list(map(prod, zip(prior, *cells))), loss) for cells in rows)


def uncalibrated(model: object) -> Fitted:
    if temperature_of(model) != 1:
        raise ValueError("a calibrated model is not a set of distributions; use one that is not")
    return fitted(model)


def prior_of(estimates: Fitted) -> Vector:
    """P(c), or 0 for a class with no density."""
    factor = estimates.prior_factor()
    terms = factor.terms or [1.0] * len(factor.logs)  # the complement model has no prior
    prior = [probability(term) * (log_p > -inf) for term, log_p in zip(terms, factor.logs)]
    return [p / sum(prior) for p in prior]


def probability(term: Term) -> float:
    return term.probability if isinstance(term, Ratio) else term  # type: ignore[return-value]


def joint_gaussians(model: Fitted, columns: Sequence[Column]) -> list[JointNormal]:
    """Each class's density over these columns; or nothing, unless all are Gaussian.

    A column that carries no evidence has μ = 0 and σ = 1 in every class.
    """
    used = {j: model.columns[j] for j in columns if j not in model.unused}
    if any(list(column.factor_kinds) != ["density"] for column in used.values()):
        return []
    found: list[JointNormal] = []
    for k in range(len(model.classes)):
        alone = {j: used[j].densities[k] if j in used else Normal(0.0, 1.0) for j in columns}
        entries = {(j, j): normal.variance for j, normal in alone.items()}
        for group in (each for each in model.groups if isinstance(each, Covariance)):
            pairs = zip(product(group.names, repeat=2), chain(*group.densities[k].sigma))
            entries.update({(i, j): x for (i, j), x in pairs if i in used and j in used})
        sigma: Matrix = [[entries.get((i, j), 0.0) for j in columns] for i in columns]
        if found and differ_by_rounding(sigma, found[0].sigma):
            sigma = found[0].sigma
        found.append(JointNormal([normal.mean for normal in alone.values()], sigma))
    return found


def differ_by_rounding(a: Matrix, b: Matrix) -> bool:
    """Whether two covariances are equal, but for rounding error."""
    sigmas, pairs = [sqrt(row[j]) for j, row in enumerate(a)], product(range(len(a)), repeat=2)
    return all(abs(a[j][k] - b[j][k]) < 1e-12 * sigmas[j] * sigmas[k] for j, k in pairs)
