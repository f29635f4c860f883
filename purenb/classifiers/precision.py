"""Keep rounding from deciding anything: exact ties, and rows very far from the training data."""

from __future__ import annotations

from math import inf
from typing import Any

from ..errors import RowError
from ..maths.vectors import Vector
from .training import Estimates

FAR = -1e5  # above this log joint, rounding moves no posterior by more than about 1e-10
CLOSE = 1e-8  # log joints above FAR that differ by more than this are not a tie
ROUNDING = 1e-14  # the relative error that we allow a sum of floats


def level(scores: Vector, best: float, tolerance: float) -> list[float]:
    """Make the scores that only rounding parts from the best equal to it, so that the first wins.

    >>> level([0.1 + 0.2, 0.3, 0.4], 0.3, 1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= tolerance else score for score in scores]


def agreed(table: list[Vector], unit: float) -> list[Vector]:
    """A table of classes by columns, where entries that only rounding parts become one value.

    Far enough out, the last digit of two variances that should be equal would pick the class.
    """
    columns: list[Vector] = list(zip(*table))
    for j, column in enumerate(columns):
        for k in range(len(table)):
            column = level(column, column[k], ROUNDING * (unit + abs(column[k])))
        columns[j] = column
    return [[column[k] for column in columns] for k in range(len(table))]


def refine(estimates: Estimates, x: Any, log_joint: list[float]) -> list[float]:
    """The log joints of a close or far row, up to a term that is the same for every class."""
    second, best = sorted([-inf, *log_joint])[-2:]
    clear = best - second > 750 - 1e-9 * best  # exp(−750) is 0, whatever the rounding was
    exact = getattr(estimates.likelihood, "exact_log_joint", None)
    if exact and not (sum(log_joint) < inf and (best > FAR or clear)):
        log_joint = exact(estimates.log_prior, x)
        best = max(log_joint)
    if best == -inf:
        raise RowError(
            "every class gives this row probability 0, so it has no posterior; "
            "smooth the counts with alpha > 0"
        )
    return level(log_joint, best, ROUNDING * (10 + abs(best)))


def relative_to_nearest(log_peaks: Vector, exponents: list[Any]) -> list[float]:
    """Each log peak less its exponent, a Fraction, after the least exponent is taken from all."""
    least = min((e for peak, e in zip(log_peaks, exponents) if peak > -inf), default=0)
    excess = [abs(e - least) for e in exponents]
    return [peak - float(e) if e < 1e300 else -inf for peak, e in zip(log_peaks, excess)]
