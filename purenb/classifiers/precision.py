"""Keep rounding from deciding anything: exact ties, and rows very far from the training data."""

from __future__ import annotations

from math import inf
from typing import Any

from ..errors import RowError
from ..maths.vectors import Vector
from .training import Density, Estimates

FAR = -1e5  # above this log joint, rounding moves no posterior by more than about 1e-10
CLOSE = 1e-8  # log joints above FAR that differ by more than this are not a tie
ROUNDING = 1e-14  # the relative error that we allow a sum of floats


def level(scores: Vector, best: float, tolerance: float) -> list[float]:
    """Make the scores that only rounding parts from the best equal to it, so that the first wins.

    >>> level([0.1 + 0.2, 0.3, 0.4], 0.3, 1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= tolerance else score for score in scores]


def agreed(parameters: list[Vector]) -> list[list[Any]]:
    """One column's (μ, ..., σ) for each class, as Fractions, equal where only rounding parts them.

    Far enough out, the last digit of two variances that should be equal would pick the class.
    """
    from fractions import Fraction

    tolerance = ROUNDING * min(abs(each[0]) + each[-1] for each in parameters)
    levelled = []
    for values in zip(*parameters):
        entries = list(values)
        for k in range(len(entries)):
            entries = level(entries, entries[k], tolerance)
        levelled.append(map(Fraction, entries))
    return list(map(list, zip(*levelled)))


def is_clear(log_joint: list[float]) -> bool:
    """Is the best score neither so low nor so near the next that rounding could matter?"""
    ranked = sorted(log_joint)
    return len(ranked) > 1 and FAR < ranked[-1] > ranked[-2] + CLOSE


def refine(estimates: Estimates, x: Any, log_joint: list[float]) -> list[float]:
    """The log joints of a close or far row, up to a term that is the same for every class."""
    second, best = sorted([-inf, *log_joint])[-2:]
    decided = best - second > 750 - 1e-9 * best  # exp(−750) is 0, whatever the rounding was
    if isinstance(estimates.likelihood, Density) and not (best > FAR or decided):
        log_joint = estimates.likelihood.exact_log_joint(estimates.log_prior, x)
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
