"""The decision on one continuous column. `boundary`, `bayes_risk` and the picture all use this.

Gaussians have closed forms. For any other density we search a grid and integrate numerically.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property
from itertools import combinations
from math import exp, inf, log

from .errors import show
from .explain.columns import ColumnView, Measurements
from .likelihoods.boundaries import gaussian_risk, least_risk, log_ratio_coefficients, sign_changes
from .likelihoods.gaussian import Normal
from .likelihoods.multivariate import JointNormal
from .maths.bayes import log_joint, log_probability, posterior_from_logs
from .maths.decision import conditional_risk
from .maths.vectors import Matrix, Vector

Normals = Sequence[tuple[float, float]]  # μ and σ of each class
NEGLIGIBLE = 45  # the grid ends where each density is below e⁻⁴⁵ of its value in the middle


class OneColumn:
    """A class is known by its position k."""

    def __init__(self, column: ColumnView, prior: Vector, loss: Matrix) -> None:
        self.column, self.prior, self.loss, self.support = column, prior, loss, column.support()
        if self.support.discrete:
            raise ValueError(f"column {show(column.name)} has no continuous density")
        if not self.support.ranges:
            raise ValueError(
                f"give each density of {show(column.name)} a method ppf, to show where it is"
            )
        self.possible = [k for k, p in enumerate(prior) if p]
        self.log_density = cache(column.log_density)
        is_gaussian = isinstance(column, Measurements)
        self.normals = [(x.mean, x.variance**0.5) for x in column.densities] if is_gaussian else []

    def logs(self, x: float) -> list[float]:
        return [self.log_density(k, x) if p else -inf for k, p in enumerate(self.prior)]

    def decide(self, x: float) -> int:
        return decision_at(self.prior, self.logs(x), self.loss)

    @cached_property
    def grid(self) -> list[float]:
        """Even steps across each class's likely values, then growing steps out into its tails."""
        points: set[float] = set()
        for k in self.possible:
            low, high = self.support.ranges[k]
            step, floor = (high - low or 1) / 100, self.log_density(k, self.support.means[k])
            points.update(low + step * n for n in range(101))
            for end, sign in (low, -1), (high, 1):
                for n in range(200):
                    points.add(x := end + sign * step * 1.2**n)
                    if not self.log_density(k, x) > floor - NEGLIGIBLE:
                        break
        return sorted(points)

    @cached_property
    def thresholds(self) -> list[float]:
        """Every x at which the decision of least risk changes."""
        if self.normals:
            return gaussian_thresholds(self.prior, self.normals, self.loss)
        return list(changes(self.decide, [x for x in self.grid if max(self.logs(x)) > -inf]))

    def decisions(self) -> list[int]:
        """The decision before the first threshold, and after each one."""
        first = next(x for x in self.grid if max(self.logs(x)) > -inf)
        return list(map(self.decide, [first, *self.thresholds]))

    def risk(self) -> float:
        """R(h*). Between two thresholds there is one decision, so we add up region by region."""
        if self.normals:
            return gaussian_risk(self.prior, self.normals, self.loss, self.thresholds)
        ends = [self.grid[0], *self.thresholds, self.grid[-1]]
        regions = [
            [self.probability(k, a, b) if p else 0 for k, p in enumerate(self.prior)]
            for a, b in zip(ends, ends[1:])
        ]
        for k in self.possible:
            if not abs((area := sum(region[k] for region in regions)) - 1) < 1e-4:
                whose = f"the density of class {show(self.column.classes[k])}"
                advice = "it must be 0, or refuse x, where x is impossible"
                raise ValueError(f"{whose} has area {area:.4g}, not 1; {advice}")
        joints = ([p * q for p, q in zip(self.prior, region)] for region in regions)
        return sum(least_risk(joint, self.loss) for joint in joints)

    def probability(self, k: int, low: float, high: float) -> float:
        """P(low < x < high|c)."""
        steps = [low, *self.grid[bisect_right(self.grid, low) : bisect_left(self.grid, high)], high]

        def density(x: float) -> float:
            return exp(min(self.log_density(k, x), 700))

        return sum(integral(density, a, b) for a, b in zip(steps, steps[1:]))


def integral(f: Callable[[float], float], a: float, b: float, halvings: int = 40) -> float:
    """By Simpson's rule. The range is halved until that no longer changes the result.

    >>> round(integral(exp, 0, 1), 9)
    1.718281828
    """

    def simpson(low: float, high: float) -> float:
        return (f(low) + 4 * f((low + high) / 2) + f(high)) * (high - low) / 6

    middle = (a + b) / 2
    finer = simpson(a, middle) + simpson(middle, b)
    if not halvings or not abs(finer - simpson(a, b)) > 1e-10 * max(1, finer):
        return finer
    return integral(f, a, middle, halvings - 1) + integral(f, middle, b, halvings - 1)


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
    if max(joint) == -inf:
        return 0
    risk = conditional_risk(posterior_from_logs(joint), loss)
    least = min(risk) + 1e-12 * max(map(abs, risk))  # so that rounding does not decide a tie
    return next(i for i, each in enumerate(risk) if each <= least)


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
