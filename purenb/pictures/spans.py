"""Choose the range of values that an axis shows."""

from __future__ import annotations

from collections.abc import Sequence

from ..inputs.parameters import finite, list_of, refuse

Span = tuple[float, float]  # the two ends of an axis


def checked_span(limits: object, name: str) -> Span | None:
    if limits is None:
        return None
    ends = list_of(finite)(limits, name)
    if len(ends) != 2 or not ends[1] - ends[0] > max(abs(ends[0]) * 1e-13, 1e-300):
        raise refuse(name, "(low, high), with low below high", limits)
    return ends[0], ends[1]


def padded(low: float, high: float, share: float) -> Span:
    """A range a little wider than this one, and wide enough for a float to subdivide."""
    margin = max(share * (high - low) or abs(low) / 10 or 1, abs(low) * 1e-13, 1e-300)
    return low - margin, high + margin


def usual_span(ranges: Sequence[Span]) -> Span:
    """It covers these ranges. One that is over 20 times as wide as the narrowest is cut short."""
    narrowest = min(high - low for low, high in ranges)
    ends = []
    for low, high in ranges:
        middle, is_too_wide = (low + high) / 2, high - low > 20 * narrowest > 0
        ends += [middle - 1.5 * narrowest, middle + 1.5 * narrowest] if is_too_wide else [low, high]
    return min(ends), max(ends)


def evenly_spaced(low: float, high: float, steps: int = 120) -> list[float]:
    return [low + (high - low) * i / steps for i in range(steps + 1)]
