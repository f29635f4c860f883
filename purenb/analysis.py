"""`boundary` and `bayes_risk`: what follows from a model's distributions, without any test rows."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product
from math import inf, log, prod, sqrt

from .explain.dependence import Covariance
from .explain.factors import Factor, Ratio, Term
from .explain.model import Fitted, fitted, loss_of, temperature_of
from .explain.phrases import checked_language, language, say
from .explain.wording import column_name, listing, name
from .likelihoods.base import Column
from .likelihoods.boundaries import gaussian_risk, least_risk, log_ratio_coefficients, sign_changes
from .likelihoods.gaussian import Normal
from .likelihoods.multivariate import JointNormal
from .maths.bayes import log_joint, log_probability, posterior_from_logs
from .maths.covariance import identity
from .maths.decision import conditional_risk, least_risky
from .maths.vectors import Matrix, Vector

MOST_CELLS = 1_000_000  # combinations of values that `bayes_risk` adds up
Normals = Sequence[tuple[float, float]]  # μ and σ of each class


@dataclass(frozen=True, repr=False)
class Boundary:
    """xᵀWx + wᵀx + w₀, which is ln of the first class's score over the second's."""

    columns: Sequence[Column]
    decisions: Sequence[Hashable]  # where it is above 0, and where it is below
    quadratic: Matrix  # W
    linear: Vector  # w
    constant: float  # w₀
    thresholds: Vector | None  # for one column: where the decision changes, in order
    lang: str = "en"

    def __repr__(self) -> str:
        x, W = list(map(column_name, self.columns)), self.quadratic
        terms = [(W[j][j], f" {x[j]}²") for j in range(len(x))]
        terms += [(2 * W[j][k], f" {x[j]}·{x[k]}") for j, k in combinations(range(len(x)), 2)]
        terms += [*((w, f" {each}") for w, each in zip(self.linear, x)), (self.constant, "")]
        parts = [f" {'+−'[w < 0]} {abs(w):.6g}{each}" for w, each in terms if w]
        left = "".join(part.replace(" 1 ", " ", 1) for part in parts) or " + 0"
        left = left[3:] if left[1] == "+" else "−" + left[3:]
        with language(self.lang):
            rule = say(
                "Decide {0} where the left side is above 0, and {1} where it is below.",
                *map(name, self.decisions),
            )
            lines = [f"{left} = 0", rule]
            if self.thresholds is not None:
                lines.append(thresholds_text(self.thresholds, None))
        return "\n".join(lines)


def thresholds_text(thresholds: Vector, most: int | None) -> str:
    if not thresholds:
        return say("No threshold: the decision is the same everywhere")
    return say(
        "Thresholds: {0}",
        listing(thresholds, lambda x: f"{x:.4f}" if abs(x) > 0.1 else f"{x + 0.0:.4g}", most),
    )


def boundary(model: object, *, lang: str = "en") -> Boundary:
    """The decision boundary of a model of two classes and Gaussian columns, with any loss."""
    estimates, (decisions, loss) = uncalibrated(model), loss_of(model)
    if len(estimates.classes) != 2 or len(decisions) != 2:
        found = f"{len(estimates.classes)} classes and {len(decisions)} decisions"
        raise ValueError(f"a boundary needs two classes and two decisions, not {found}")
    if (densities := joint_gaussians(estimates, list(estimates.columns))) is None:
        raise ValueError("a boundary in closed form needs every column to be Gaussian")
    # For each class: the loss of the wrong decision, less the loss of the right one.
    savings = [loss[1][0] - loss[0][0], loss[0][1] - loss[1][1]]
    weights = [p * saving for p, saving in zip(prior_of(estimates), savings)]
    if not weights[0] * weights[1] > 0:
        raise ValueError("the prior and the loss give one decision everywhere, so no boundary")
    W, w, w0 = log_ratio_coefficients(*densities)
    columns, thresholds = list(estimates.columns), None
    if len(columns) == 1:
        thresholds = crossings(list(map(abs, weights)), one_column(densities))
    order = decisions if savings[0] > 0 else decisions[::-1]
    return Boundary(
        columns, order, W, w, w0 + log(weights[0] / weights[1]), thresholds, checked_language(lang)
    )


def bayes_risk(model: object) -> float:
    """R(h*), the least possible expected loss. Without a loss it is the Bayes error."""
    estimates, (_, loss) = uncalibrated(model), loss_of(model)
    prior = prior_of(estimates)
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
            "{value: probability}, one Gaussian column, or two classes with a shared covariance"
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


def crossings(weights: Vector, normals: Normals) -> list[float]:
    """Where two weighted Gaussians cross. Measuring x from the first mean avoids rounding error."""
    (mu_a, sigma_a), (mu_b, sigma_b) = normals
    a, b = JointNormal([0], [[sigma_a**2]]), JointNormal([mu_b - mu_a], [[sigma_b**2]])
    [[W]], [w], w0 = log_ratio_coefficients(a, b)
    return [mu_a + x for x in sign_changes(W, w, w0 + log(weights[0] / weights[1]))]


def gaussian_thresholds(prior: Vector, normals: Normals, loss: Matrix) -> list[float]:
    """Every x at which the decision of least risk changes, for one Gaussian column."""

    def decide(x: float) -> int:
        return decision_at(prior, [Normal(m, s * s).log_density(x) for m, s in normals], loss)

    found: set[float] = set()
    for costs_a, costs_b in combinations(loss, 2):
        # The two risks are equal where Σⱼ weightⱼ p(x|cⱼ) = 0.
        weights = [p * (a - b) for p, a, b in zip(prior, costs_a, costs_b)]
        terms = [(weight, normal) for weight, normal in zip(weights, normals) if weight]
        if len(terms) > 2:  # there is no closed form
            grid = sorted(
                mu + sigma * step / 50 for mu, sigma in normals for step in range(-450, 451)
            )
            return list(changes(decide, grid))
        if len(terms) == 2 and terms[0][0] * terms[1][0] < 0:
            found.update(crossings([abs(weight) for weight, _ in terms], [n for _, n in terms]))
    points, reach = sorted(found), max(sigma for _, sigma in normals)
    if not points:
        return []
    ends = [points[0] - reach, *points, points[-1] + reach]
    between = [decide((a + b) / 2) for a, b in zip(ends, ends[1:])]
    return [x for x, left, right in zip(points, between, between[1:]) if left != right]


def decision_at(prior: Vector, log_likelihoods: Vector, loss: Matrix) -> int:
    """式1. Where no class is possible, any decision will do."""
    joint = log_joint(list(map(log_probability, prior)), log_likelihoods)
    return (
        least_risky(conditional_risk(posterior_from_logs(joint), loss)) if max(joint) > -inf else 0
    )


def changes(decide: Callable[[float], int], grid: Vector) -> Iterator[float]:
    """Where the decision changes between neighbours on the grid, found by bisection."""
    decisions = list(map(decide, grid))
    for low, end, current, last in zip(grid, grid[1:], decisions, decisions[1:]):
        while current != last:
            high = end
            while low < (middle := (low + high) / 2) < high:
                low, high = (middle, high) if decide(middle) == current else (low, middle)
            yield high
            low, current = high, decide(high)
