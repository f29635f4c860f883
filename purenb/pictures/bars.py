"""The evidence for one decision: a bar for each factor's likelihood ratio."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf, log
from typing import Any

from ..errors import show
from ..explain.kinds import feature
from ..explain.model import fitted
from ..explain.phrases import language, say
from ..explain.ranking import log_ratio
from ..explain.steps import Steps
from ..explain.wording import from_log, name, odds, several
from ..maths.vectors import Vector
from .chart import MARGIN, Chart, Scale, Ticks, colour, swatch, ticks
from .svg import FAINT, INK, MUTED, Picture, stroke, text, text_width

MOST_BARS = 15
PITCH, PLOT, TOP = 22, 420, 62  # pixels from one bar to the next, across the plot, and above it


def evidence(model: Any, row: object, *, against: object = None, lang: str = "en") -> Picture:
    """Why the most probable class beats the runner-up, or the class `against`, for this row."""
    fitted(model)
    with language(lang):
        return evidence_picture(model.explain(row), against)


def evidence_picture(explanation: Steps, against: object = None) -> Picture:
    (a, *others), classes = explanation.ranking(), explanation.classes
    if not others:
        raise ValueError("the model has one class, so there is nothing to weigh it against")
    if against is not None and against not in classes:
        raise ValueError(f"against={show(against)} is not among {show(classes)}")
    b = next((k for k in others if classes[k] == against), others[0])
    ours, theirs = colour(a), colour(b + 1 if colour(a) == colour(b) else b)
    captions, logs = zip(*lines(explanation, a, b))
    gaps = [log_ratio(each[a], each[b]) for each in logs]
    labels = ["0/0" if x[a] == x[b] == -inf else "×" + odds(abs(g)) for x, g in zip(logs, gaps)]
    title, subtitle = headline(explanation, a, b)
    left, room = MARGIN + text_width(*captions) + 8, text_width(*labels) + 8
    width = MARGIN + max(left + PLOT + 2 * room, text_width(subtitle))
    x, bottom = Scale(*extent(gaps), left + room, left + room + PLOT), TOP + PITCH * len(gaps) + 4
    chart = Chart(x, Scale(0, 1, bottom, TOP))
    chart.heading(title, width)
    chart.add(text(MARGIN, 47, subtitle, fill=MUTED))
    chart.x_axis(say("ratio between the two classes (log scale)"), ratio_ticks(x))
    for i, (caption, gap, label) in enumerate(zip(captions, gaps, labels)):
        y, face = TOP + PITCH * i, "bold" if i == len(gaps) - 1 else "normal"
        chart.add(text(left - 8, y + 15, caption, "end", font_weight=face))
        opacity = 0.5 if abs(gap) == inf else 1
        end = chart.bar(y + 4, PITCH - 8, gap, theirs if gap < 0 else ours, opacity)
        chart.add(text(end - 5, y + 15, label, "end") if gap < 0 else text(end + 5, y + 15, label))
    above_last = TOP + PITCH * (len(gaps) - 1)
    chart.add(stroke([[(MARGIN, above_last), (width - MARGIN, above_last)]], FAINT))
    chart.add(stroke([[(x.pixel(0), TOP), (x.pixel(0), bottom)]], INK))
    chart.legend.append((swatch(theirs), say("← favours {0}", name(classes[b]))))
    chart.legend.append((swatch(ours), say("favours {0} →", name(classes[a]))))
    return chart.picture(title, width)


def lines(explanation: Steps, a: int, b: int) -> list[tuple[str, Vector]]:
    """The prior, each factor and their product, as logarithms. If b has prior 0, no factor."""
    assert explanation.prior and explanation.log_joint
    factors = explanation.strongest(MOST_BARS, [a, b]) if explanation.possible(b) else []
    factors.sort(key=lambda f: (f.kind == "rest", -abs(log_ratio(f.logs[a], f.logs[b]))))
    # The bars add up to the ratio before any calibration or averaging.
    calibrated = explanation.temperature != 1 or explanation.average
    total = (None if calibrated else explanation.log_posterior) or explanation.log_joint
    each = [(feature(factor), factor.logs) for factor in factors]
    return [(say("prior"), explanation.prior.logs), *each, (say("all together"), total)]


def headline(explanation: Steps, a: int, b: int) -> tuple[str, str]:
    if (logs := explanation.log_posterior) is None:
        return say("No decision"), say("Every class gives this row probability 0.")
    facts = [f"P({name(explanation.classes[k])} | x) = {from_log(logs[k])}" for k in (a, b)]
    if explanation.skipped:
        facts.append(say("{0} skipped", several(len(explanation.skipped), "input")))
    if explanation.average and len(explanation.average.weights) > 1:
        facts.append(say("the bars are those of the heaviest member"))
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


def ratio_ticks(x: Scale) -> Ticks:
    """Powers of 2 on a short axis, and of 10 on a long one."""
    base = 2 if x.high - x.low < log(200) else 10
    powers = [int(n) for n, _ in ticks(x.low / log(base), x.high / log(base)) if n % 1 == 0]
    for n in powers if x.high - x.low <= 1e6 else [0]:  # longer labels would collide
        yield n * log(base), f"×1e{abs(n)}" if base == 10 and abs(n) > 3 else f"×{base ** abs(n)}"
