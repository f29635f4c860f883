"""Scales, and axes with round ticks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from ..inputs.parameters import finite, list_of, refuse
from .svg import FAINT, MUTED, line, text

Span = tuple[float, float]  # the two ends of an axis
Ticks = Iterable[tuple[float, str]]


class Scale(NamedTuple):
    """Values from `low` to `high` lie at the pixels from `start` to `end`."""

    low: float
    high: float
    start: float
    end: float

    def pixel(self, value: float) -> float:
        return self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start)

    def value(self, pixel: float) -> float:
        return self.low + (pixel - self.start) / (self.end - self.start) * (self.high - self.low)


def padded(low: float, high: float, share: float) -> tuple[float, float]:
    """A range a little wider than this one, and wide enough for a float to subdivide."""
    margin = max(share * (high - low) or abs(low) / 10 or 1, abs(low) * 1e-13, 1e-300)
    return low - margin, high + margin


def checked_span(limits: object, name: str) -> Span | None:
    if limits is None:
        return None
    ends = list_of(finite)(limits, name)
    if len(ends) != 2 or not ends[1] - ends[0] > max(abs(ends[0]) * 1e-13, 1e-300):
        raise refuse(name, "(low, high), with low below high", limits)
    return ends[0], ends[1]


def usual_span(ranges: Sequence[Span]) -> Span:
    """It covers these ranges. But one that would shrink the narrowest to a line is cut short."""
    narrowest = min(high - low for low, high in ranges)
    ends = []
    for low, high in ranges:
        middle, is_too_wide = (low + high) / 2, high - low > 20 * narrowest > 0
        ends += [middle - 1.5 * narrowest, middle + 1.5 * narrowest] if is_too_wide else [low, high]
    return min(ends), max(ends)


def ticks(low: float, high: float, most: int = 7) -> list[tuple[float, str]]:
    """Multiples of 1, 2 or 5 times a power of ten, with their labels. Long labels get fewer.

    >>> [label for _, label in ticks(-0.03, 0.61, 4)]
    ['0', '0.2', '0.4', '0.6']
    """
    least = (high - low) / most
    power = floor(log10(least))
    step = next(m * 10.0**power for m in (1, 2, 5, 10) if m * 10.0**power >= least)
    size = floor(log10(max(abs(low), abs(high))))
    digits = max(size - power + 1, size + 1 if size < 7 else 1)
    labels = {n: f"{n * step:.{digits}g}" for n in range(ceil(low / step), floor(high / step) + 1)}
    crowded = len(labels) > 2 and sum(len(label) + 2 for label in labels.values()) > 6 * most
    return [(n * step, label) for n, label in labels.items() if not (crowded and n % 2)]


def x_axis(x: Scale, top: float, bottom: float, marks: Ticks, title: str) -> Iterator[str]:
    for value, label in marks:
        at = x.pixel(value)
        yield line((at, top), (at, bottom + 4), FAINT)
        yield text(at, bottom + 17, label, "middle", fill=MUTED)
    yield line((x.start, bottom), (x.end, bottom), MUTED)
    yield text((x.start + x.end) / 2, bottom + 35, title, "middle")


def y_axis(y: Scale, left: float, right: float, marks: Ticks) -> Iterator[str]:
    for value, label in marks:
        at = y.pixel(value)
        yield line((left - 4, at), (right, at), FAINT)
        if label:
            yield text(left - 7, at + 4, label, "end", fill=MUTED)
    yield line((left, y.start), (left, y.end), MUTED)


def y_title(y: Scale, title: str) -> str:
    return text(-(y.start + y.end) / 2, 24, title, "middle", transform="rotate(-90)")
