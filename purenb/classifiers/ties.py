"""Scores that differ only by rounding are a tie. So rounding never decides a row."""

from __future__ import annotations

from math import inf

from ..errors import RowError
from ..maths.vectors import Vector

ROUNDING = 1e-14  # the relative error that we allow in a sum of floats


def with_ties(joints: list[list[float]]) -> list[list[float]]:
    for at, ranked in enumerate(map(sorted, joints)):
        if not (len(ranked) > 1 and -1e5 < ranked[-1] > ranked[-2] + 1e-8):  # it may be a tie
            try:
                joints[at] = settled(joints[at])
            except ValueError as error:
                raise RowError(str(error), at) from None
    return joints


def settled(log_joints: Vector) -> list[float]:
    """Log joints that differ only by rounding are made equal, so that rounding decides nothing."""
    best, advice = max(log_joints), "look for a number that is far too large"
    if not best > -inf:
        cause = "every class gives this row probability 0, so it has no posterior"
        raise ValueError(f"{cause}; smooth counts with alpha > 0, or {advice}")
    error = ROUNDING * (10 + abs(best))
    snapped = snap_ties(log_joints, best, error)
    if error > 0.01 and snapped.count(best) > 1:
        cause = "this row is so far from the training rows that rounding would decide it"
        raise ValueError(f"{cause}; {advice}")
    return snapped


def snap_ties(scores: Vector, best: float, error: float) -> list[float]:
    """
    >>> snap_ties([0.1 + 0.2, 0.3, 0.4], best=0.3, error=1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= error else score for score in scores]
