"""The evidence for one decision: a bar for each factor's likelihood ratio."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, log
from typing import Any

from ..errors import show
from ..explain import Factor
from ..explain.kinds import feature
from ..explain.model import fitted
from ..explain.phrases import language, say
from ..explain.ranking import log_ratio
from ..explain.steps import Steps
from ..explain.wording import from_log, name, odds, several
from ..maths.vectors import Vector
from .axes import Scale, ticks, x_axis
from .legend import colour, legend, swatch
from .svg import FAINT, INK, MARGIN, MUTED, Picture, heading, line, picture, tag, text, text_width

MOST_BARS, PITCH, PLOT, TOP = 15, 22, 420, 62


def evidence(model: Any, row: object, *, against: object = None, lang: str = "en") -> Picture:
    """Why the most probable class beats the runner-up, or the class `against`, for this row."""
    fitted(model)
    with language(lang):
        return evidence_picture(model.explain(row), against)


def evidence_picture(explanation: Steps, against: object = None) -> Picture:
    a, b = rivals(explanation, against)
    names, gaps, labels = zip(*(weight(*each, a, b) for each in lines(explanation, a, b)))
    left, room = MARGIN + max(map(text_width, names)) + 8, max(map(text_width, labels)) + 8
    x = Scale(*extent(gaps), left + room, left + room + PLOT)
    width, bottom = x.end + room + MARGIN, TOP + PITCH * len(gaps) + 4
    title, subtitle = headline(explanation, a, b)
    width = max(width, text_width(subtitle) + MARGIN)
    parts = [heading(MARGIN, 28, title, width), text(MARGIN, 47, subtitle, fill=MUTED)]
    parts += x_axis(
        x, TOP, bottom, ratio_ticks(x), say("ratio between the two classes (log scale)")
    )
    for i, (caption, gap, label) in enumerate(zip(names, gaps, labels)):
        y, face = TOP + PITCH * i, "bold" if i == len(gaps) - 1 else "normal"
        parts.append(text(left - 8, y + 15, caption, "end", font_weight=face))
        parts += bar(x, y, gap, label, b if gap < 0 else a, a if gap < 0 else b)
    parts.append(line((MARGIN, bottom - PITCH - 4), (width - MARGIN, bottom - PITCH - 4), FAINT))
    parts.append(line((x.pixel(0), TOP), (x.pixel(0), bottom), INK))
    first, second = (name(explanation.classes[k]) for k in (a, b))
    entries = [
        (partial(swatch, shade(b, a)), say("← favours {0}", second)),
        (partial(swatch, shade(a, b)), say("favours {0} →", first)),
    ]
    key, height = legend(entries, bottom + 46, width)
    return picture(title, width, height, parts + key)


def rivals(explanation: Steps, against: object) -> tuple[int, int]:
    best, *others = explanation.ranking()
    if not others:
        raise ValueError("the model has one class, so there is nothing to weigh it against")
    if against is None:
        return best, others[0]
    if against not in explanation.classes:
        raise ValueError(f"against={show(against)} is not among {show(explanation.classes)}")
    k = explanation.classes.index(against)
    return best, others[0] if k == best else k


def shade(k: int, rival: int) -> int:
    """A class keeps its usual colour, unless its rival has the same."""
    return k + 1 if k > rival and colour(k) == colour(rival) else k


def lines(explanation: Steps, a: int, b: int) -> Iterator[tuple[str, Vector]]:
    """The prior, each factor and their product, as logarithms. A prior of 0 needs no help."""
    assert explanation.prior and explanation.log_joint
    yield say("prior"), explanation.prior.logs
    factors = explanation.strongest(MOST_BARS, [a, b]) if explanation.possible(b) else []

    def place(factor: Factor) -> tuple[bool, float]:
        return factor.kind == "rest", -abs(log_ratio(factor.logs[a], factor.logs[b]))

    for factor in sorted(factors, key=place):
        yield feature(factor), factor.logs
    # The bars add up to the ratio before any calibration or averaging.
    calibrated = explanation.temperature != 1 or explanation.average
    yield (
        say("all together"),
        (None if calibrated else explanation.log_posterior) or explanation.log_joint,
    )


def weight(caption: str, logs: Vector, a: int, b: int) -> tuple[str, float, str]:
    gap = log_ratio(logs[a], logs[b])
    return caption, gap, "0/0" if logs[a] == logs[b] == -inf else "×" + odds(abs(gap))


def headline(explanation: Steps, a: int, b: int) -> tuple[str, str]:
    if (logs := explanation.log_posterior) is None:
        return say("No decision"), say("Every class gives this row probability 0.")
    facts = [f"P({name(explanation.classes[k])} | x) = {from_log(logs[k])}" for k in (a, b)]
    if explanation.skipped:
        facts.append(say("{0} skipped", several(len(explanation.skipped), "input")))
    rule = say("Decision of least risk") if explanation.risk else say("Decision")
    return say("{0}: {1}", rule, name(explanation.decision)), ", ".join(facts)


def extent(gaps: Sequence[float]) -> tuple[float, float]:
    """The ends of the axis. An infinite ratio runs past every finite one."""
    finite = [0.0, *(gap for gap in gaps if abs(gap) < 1e300)]
    low, high = min(finite), max(finite)
    span = max(high - low, log(2))
    low -= span / 3 if min(gaps) <= -1e300 else 0
    high += span / 3 if max(gaps) >= 1e300 else 0
    return low, max(high, low + span)


def ratio_ticks(x: Scale) -> list[tuple[float, str]]:
    """Powers of 2 on a short axis, and of 10 on a long one."""
    base = 2 if x.high - x.low < log(200) else 10
    powers = [n for n, _ in ticks(x.low / log(base), x.high / log(base)) if n % 1 == 0]
    if x.high - x.low > 1e6:  # the labels would collide
        powers = [0]
    return [(n * log(base), "×" + power_text(base, int(abs(n)))) for n in powers]


def power_text(base: int, n: int) -> str:
    return f"1e{n}" if base == 10 and n > 3 else str(base**n)


def bar(x: Scale, y: float, gap: float, label: str, k: int, rival: int) -> Iterator[str]:
    zero, end = x.pixel(0), x.pixel(min(max(gap, x.low), x.high))
    yield tag(
        "rect",
        x=min(zero, end),
        y=y + 4,
        width=abs(end - zero),
        height=PITCH - 8,
        fill=colour(shade(k, rival)),
        opacity=0.5 if abs(gap) == inf else None,
    )
    yield text(end - 5, y + 15, label, "end") if gap < 0 else text(end + 5, y + 15, label)
