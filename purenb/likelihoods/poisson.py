"""Counts of events, such as calls in a day: P(x|c) = λˣ exp(−λ) / x!, where λ is the rate."""

from __future__ import annotations

from math import lgamma, log

from .distribution import Distribution


class Poisson(Distribution):
    discrete = True

    def statistics(self, x: float) -> tuple[float]:
        if x < 0 or x % 1:
            raise ValueError("a count must be a whole number, 0 or more")
        return (x,)

    def estimate(self, n: float, total: float) -> dict[str, float]:
        """λ is the mean count. If every count is 0, we pretend to have seen half an event.

        Otherwise λ would be 0, and one event would rule the class out.
        """
        return {"rate": total / n if total else 0.5 / max(n, 1)}

    def log_density(self, x: float, rate: float) -> float:
        return x * log(rate) - rate - lgamma(x + 1)  # lgamma(x + 1) is ln x!
