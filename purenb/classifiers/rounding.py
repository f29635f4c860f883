"""Keep rounding errors from deciding anything: ties, and rows very far from the training data."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import inf, log
from typing import TYPE_CHECKING

from ..errors import RowError
from ..likelihoods.base import Row
from ..likelihoods.factors import Factor, as_gaussians
from ..maths.bayes import log_joint
from ..maths.densities import cholesky, solve
from ..maths.vectors import Vector
from .estimates import Estimates

if TYPE_CHECKING:
    from fractions import Fraction

FAR = -1e5  # above this log joint, rounding moves no posterior by more than about 1e-10
CLOSE = 1e-8  # log joints above FAR that differ by more than this are not a tie
ROUNDING = 1e-14  # the relative error that we allow in a sum of floats


def snap_ties(scores: Vector, best: float, tolerance: float) -> list[float]:
    """Treat scores within rounding error of the best as ties.

    >>> snap_ties([0.1 + 0.2, 0.3, 0.4], 0.3, 1e-14)
    [0.3, 0.3, 0.4]
    """
    return [best if abs(score - best) <= tolerance else score for score in scores]


def correct_rounding(estimates: Estimates, rows: Sequence[Row], joints: list[list[float]]) -> None:
    """Replace the log joints of each row whose best class is nearly tied, or very improbable."""
    for at, ranked in enumerate(map(sorted, joints)):
        if not (len(ranked) > 1 and FAR < ranked[-1] > ranked[-2] + CLOSE):
            try:
                joints[at] = corrected(estimates, rows[at], joints[at])
            except RowError as error:
                error.row = at
                raise


def corrected(estimates: Estimates, x: Row, scores: Vector) -> list[float]:
    """One row's log joints, without rounding errors. All of them may be shifted by one amount."""
    second, best = sorted([-inf, *scores])[-2:]
    decided = best - second > 750 - 1e-9 * best  # exp(−750) is 0, whatever the rounding was
    if estimates.likelihood.needs_rows and not (best > FAR or decided):
        factors = (each for each in estimates.known_cells.evidence(x) if isinstance(each, Factor))
        scores = exact_log_joints(estimates.log_prior, factors)
        best = max(scores)
    if best == -inf:
        raise RowError(
            "every class gives this row probability 0, so it has no posterior; "
            "if counts are the cause, smooth them with alpha > 0"
        )
    return snap_ties(scores, best, ROUNDING * (10 + abs(best)))


def exact_log_joints(log_prior: Vector, factors: Iterable[Factor]) -> list[float]:
    """Far from the data, the Gaussian exponents are huge and nearly equal.

    So they are added up as exact fractions, and the smallest is subtracted from all of them.
    """
    from fractions import Fraction

    others, exponents = list(log_prior), [Fraction(0)] * len(log_prior)
    for factor in factors:
        _, x, normals = as_gaussians(factor)
        gaussians = [(mu, cholesky(sigma)) for mu, sigma in normals]  # μ and L, where Σ = LLᵀ
        if not gaussians:
            others = log_joint(others, factor.logs)
            continue
        # For each column j, and in it for each class: μⱼ and then row j of L.
        columns = [snapped([(mu[j], *L[j]) for mu, L in gaussians]) for j in range(len(x))]
        for k, (_, lower) in enumerate(gaussians):
            gap = [Fraction(float(x_j)) - column[k][0] for x_j, column in zip(x, columns)]
            z = solve([column[k][1:] for column in columns], gap)  # type: ignore[misc, arg-type]
            exponents[k] += sum(Fraction(each) ** 2 / 2 for each in z)
            others[k] -= sum(log(row[-1]) for row in lower)
    least = min((e for rest, e in zip(others, exponents) if rest > -inf), default=Fraction(0))
    excess = [abs(e - least) for e in exponents]
    return [rest - float(e) if e < 1e300 else -inf for rest, e in zip(others, excess)]


def snapped(parameters: Sequence[Vector]) -> list[list[Fraction]]:
    """Each class's (μ, ..., σ) as fractions. Those that differ only by rounding are made equal.

    Far enough out, the last digit of two variances that should be equal would choose the class.
    """
    from fractions import Fraction

    tolerance = ROUNDING * min(abs(each[0]) + each[-1] for each in parameters)
    by_parameter = []
    for values in map(list, zip(*parameters)):
        for k in range(len(values)):
            values = snap_ties(values, values[k], tolerance)
        by_parameter.append(map(Fraction, values))
    return list(map(list, zip(*by_parameter)))
