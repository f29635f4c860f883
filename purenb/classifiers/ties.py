"""Scores that differ only by rounding are a tie. So rounding never decides a row."""

from __future__ import annotations

from math import inf

from ..errors import RowError
from ..maths.vectors import Vector

ROUNDING = 1e-14  # the relative error that we allow in a sum of floats


def settled_rows(joints: list[list[float]]) -> list[list[float]]:
    """Apply `settled`, in place, to each row that has no clear winner."""
    for at, ranked in enumerate(map(sorted, joints)):
        # Above −1e5, the rounding error of a score is far less than 1e-8.
        is_clear = len(ranked) > 1 and ranked[-1] > -1e5 and ranked[-1] - ranked[-2] > 1e-8
        if not is_clear:
            try:
                joints[at] = settled(joints[at])
            except ValueError as error:
                raise RowError(str(error), at) from None
    return joints


def settled(log_joints: Vector) -> list[float]:
    """Log joints that differ only by rounding are made equal. It refuses an impossible row."""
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
    """Each score within `error` of the best becomes equal to it.

    >>> snap_ties([0.1 + 0.2, 0.3, 0.4], best=0.3, error=1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= error else score for score in scores]
