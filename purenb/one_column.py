"""The decision on one continuous column. `boundary`, `bayes_risk` and the picture all use this.

Gaussians have closed forms. For any other density we search a grid and integrate numerically.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, partial
from itertools import combinations
from math import exp, inf, log, sqrt

from .errors import show
from .explain.columns import ColumnView, Measurements
from .likelihoods.boundaries import gaussian_risk, least_risk, log_ratio_coefficients, sign_changes
from .likelihoods.multivariate import JointNormal
from .maths.bayes import log_joint, log_probability, posterior_from_logs
from .maths.decision import conditional_risk
from .maths.vectors import Matrix, Vector

NEGLIGIBLE = 45  # the grid ends where each density is below e⁻⁴⁵ of its value in the middle


class OneColumn:
    """The decision of least risk at each x. Classes and decisions are known by their positions."""

    def __init__(self, column: ColumnView, prior: Vector, loss: Matrix) -> None:
        self.column, self.prior, self.loss, self.support = column, prior, loss, column.support()
        if self.support.discrete:
            raise ValueError(f"column {show(column.name)} has no continuous density")
        if not self.support.ranges:
            raise ValueError(
                f"cannot find where the densities of {show(column.name)} lie; "
                "check that each has area 1, or give each a method ppf (the inverse of its cdf)"
            )
        self.possible = {k: p for k, p in enumerate(prior) if p}
        self.log_density = cache(column.log_density)
        gaussians = column.densities if isinstance(column, Measurements) else []
        self.normals = [(each.mean, sqrt(each.variance)) for each in gaussians]

    def log_joint(self, x: float) -> list[float]:
        logs = [self.log_density(k, x) if p else -inf for k, p in enumerate(self.prior)]
        return log_joint(list(map(log_probability, self.prior)), logs)

    def decide(self, x: float) -> int:
        """式1. Where no class is possible, any decision will do."""
        if max(joint := self.log_joint(x)) == -inf:
            return 0
        risk = conditional_risk(posterior_from_logs(joint), self.loss)
        least = min(risk) + 1e-12 * max(map(abs, risk))  # so that rounding does not decide a tie
        return next(i for i, each in enumerate(risk) if each <= least)

    @cached_property
    def grid(self) -> list[float]:
        """Even steps across each class's likely values, then growing steps out into its tails."""
        points: set[float] = set()
        steps = 350 if self.normals else 100  # a Gaussian is quick to compute
        for k in self.possible:
            low, high = self.support.ranges[k]
            step = (high - low or 1) / steps
            in_middle = self.log_density(k, self.support.means[k])
            points.update(low + step * n for n in range(steps + 1))
            for end, sign in (low, -1), (high, 1):
                for n in range(200):
                    points.add(x := end + sign * step * 1.2**n)
                    if not self.log_density(k, x) > in_middle - NEGLIGIBLE:
                        break
        return sorted(points)

    @cached_property
    def thresholds(self) -> list[float]:
        """Every x at which the decision of least risk changes."""
        found = crossings(self.prior, self.normals, self.loss) if self.normals else None
        if found is None:
            return list(changes(self.decide, list(filter(self.can_occur, self.grid))))
        reach = max(sigma for _, sigma in self.normals)
        ends = [found[0] - reach, *found, found[-1] + reach] if found else []
        between = [self.decide((a + b) / 2) for a, b in zip(ends, ends[1:])]
        return [x for x, left, right in zip(found, between, between[1:]) if left != right]

    def can_occur(self, x: float) -> bool:
        return max(self.log_joint(x)) > -inf

    def risk(self) -> float:
        """R(h*). Between two thresholds there is one decision, so we add up region by region."""
        if self.normals:
            return gaussian_risk(self.prior, self.normals, self.loss, self.thresholds)
        ends = [self.grid[0], *self.thresholds, self.grid[-1]]
        joints = [[0.0] * len(self.prior) for _ in ends[1:]]  # P(c, x is in the region)
        for k, p in self.possible.items():
            density = partial(self.density, k)
            for joint, low, high in zip(joints, ends, ends[1:]):
                steps = [low, *(x for x in self.grid if low < x < high), high]
                joint[k] = p * sum(integral(density, a, b) for a, b in zip(steps, steps[1:]))
            if not abs((area := sum(joint[k] for joint in joints) / p) - 1) < 1e-4:
                raise ValueError(
                    f"the density of class {show(self.column.classes[k])} has area {area:.4g}, "
                    "not 1; it must be 0, or refuse x, where x is impossible"
                )
        return sum(least_risk(joint, self.loss) for joint in joints)

    def density(self, k: int, x: float) -> float:
        return exp(min(self.log_density(k, x), 700))  # exp(710) would overflow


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


def crossings(prior: Vector, normals: Sequence[tuple[float, float]], loss: Matrix) -> Vector | None:
    """Where two decisions have equal risk, given each class's (μ, σ). None if no closed form."""
    found: set[float] = set()
    for first, second in combinations(loss, 2):
        # The two risks are equal where Σⱼ weightⱼ p(x|cⱼ) = 0.
        weights = [p * (a - b) for p, a, b in zip(prior, first, second)]
        terms = [(weight, *normal) for weight, normal in zip(weights, normals) if weight]
        if len(terms) > 2:
            return None
        if len(terms) == 2 and (ratio := -terms[0][0] / terms[1][0]) > 0:
            (_, mu_a, sigma_a), (_, mu_b, sigma_b) = terms
            # Measuring x from the first mean avoids rounding error.
            a, b = JointNormal([0], [[sigma_a**2]]), JointNormal([mu_b - mu_a], [[sigma_b**2]])
            [[W]], [w], w0 = log_ratio_coefficients(a, b)
            found.update(mu_a + x for x in sign_changes(W, w, w0 + log(ratio)))
    return sorted(found)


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
