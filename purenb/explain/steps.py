"""The steps from prior to decision for one row, as data."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from math import inf
from typing import NamedTuple

from ..likelihoods.base import Label
from ..maths.vectors import Matrix, Vector
from .factors import Factor, Skipped


class Average(NamedTuple):
    """The members of a weighted average, by name. The heaviest is first."""

    weights: Mapping[str, float]
    log_posteriors: Mapping[str, Vector]
    temperature: float  # that follows the average

    @property
    def heaviest(self) -> Vector:
        return next(iter(self.log_posteriors.values()))


@dataclass(frozen=True, repr=False)
class Steps:
    """From prior to decision. Each vector runs over `classes`, and `risk` over `decisions`.

    A classifier from another library has no `prior`, `factors` or `log_joint`. A row that every
    class rules out has no `posterior`, `risk` or `decision`.
    """

    model: str
    classes: Sequence[Label]
    prior: Factor | None = None
    factors: Sequence[Factor] = ()
    skipped: Sequence[Skipped] = ()
    log_joint: Vector | None = None
    posterior: Vector | None = None
    log_posterior: Vector | None = None
    decisions: Sequence[Hashable] = ()
    loss: Matrix = ()
    risk: Vector | None = None
    decision: Hashable = None
    variance_settings: Mapping[str, float] = field(default_factory=dict)
    abridged: bool = True
    temperature: float = 1.0
    average: Average | None = None  # if so, the factors are those of its heaviest member
    lang: str = "en"
    draw: Callable[[Steps], object] | None = None  # makes the picture of the evidence

    def ranking(self) -> list[int]:
        """The positions of the classes, the most probable first. A prior of 0 comes last."""
        scores = self.log_posterior or [0.0] * len(self.classes)
        return sorted(range(len(scores)), key=lambda k: (-scores[k], not self.possible(k)))

    def possible(self, k: int) -> bool:
        return self.prior is None or self.prior.logs[k] > -inf

    def rivals(self) -> list[int]:
        """The positions of the two most probable classes; of one, if no other has a prior."""
        return list(filter(self.possible, self.ranking()))[:2]

    def strongest(self, most: int, rivals: Sequence[int]) -> list[Factor]:
        """At most this many factors. If there are more, the last is the product of the weakest."""
        if len(self.factors) <= most:
            return list(self.factors)

        def strength(factor: Factor) -> tuple[bool, float]:
            a, b = factor.logs[rivals[0]], factor.logs[rivals[-1]]
            return factor.kind == "other absent", inf if -inf in (a, b) else abs(a - b)

        ranked = sorted(self.factors, key=strength, reverse=True)
        kept = sorted(ranked[: most - 1], key=lambda factor: factor.kind == "other absent")
        rest = [factor.logs for factor in ranked[most - 1 :]]
        return [*kept, Factor("rest", None, len(rest), list(map(sum, zip(*rest))))]
