"""What an explanation and a summary both lay out: each stage's heading and its factors' cells."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from math import inf
from typing import Optional, cast

from ..likelihoods.base import Column
from .document import Line, Section, math
from .factors import Estimate, Factor, JointNormal, Normal, Ratio, Skipped
from .kinds import KINDS, Stage, feature, stage_of
from .phrases import CHINESE, say
from .wording import (
    amount,
    column_name,
    figure,
    from_log,
    given_text,
    listing,
    mean_text,
    name,
    ratio_text,
)


def by_stage(factors: Sequence[Factor]) -> Iterator[tuple[Stage, list[Factor]]]:
    for stage in dict.fromkeys(kind.stage for kind in KINDS.values()):
        if group := [f for f in factors if f.kind in KINDS and stage_of(f) == stage]:
            yield stage, group


def stage_section(
    factors: Sequence[Factor],
    header: Sequence[str],
    lines_of: Callable[[Factor], Iterable[Line]],
    notes: Iterable[str],
) -> Section:
    """The factors of one stage, under its title and its formula."""
    stage = stage_of(factors[0])
    ratios = [term for factor in factors for term in factor.terms if isinstance(term, Ratio)]
    unsmoothed = ratios and not any(ratio.alpha_sum for ratio in ratios)
    form = stage.formula if unsmoothed else stage.smoothed or stage.formula
    formula, space, number = form.partition("  ")
    lines = [line for factor in factors for line in lines_of(factor)]
    in_words = formula in CHINESE  # only a formula that has words needs a translation
    formula = (say(formula) if in_words else math(formula)) + space + number
    return Section(say(stage.title), formula, header, lines, list(notes), by_class=True)


def cell(factor: Factor, k: int, roomy: bool) -> str:
    """A factor in the class at position k."""
    if not factor.terms:
        return math(from_log(factor.logs[k]))
    term = factor.terms[k]
    if term is None:
        return say("no rows")
    if isinstance(term, Ratio):
        text, probability = ratio_text(term, roomy), term.probability
    elif not isinstance(term, tuple):  # a given probability
        text, probability = math(given_text(term)), term
    else:
        overflowed = factor.logs[k] == -inf and stage_of(factor).is_gaussian
        return math("≈ 0" if overflowed else from_log(factor.logs[k]))
    overruled = stage_of(factor).is_prior and probability and factor.logs[k] == -inf
    return say("{0}, but no rows: 0", text) if overruled else text


def parameter_line(factor: Factor, shown: Sequence[int]) -> list[str]:
    """The names of a distribution's parameters, then their values in each class. Or nothing."""
    title, cells = "", []
    for term in (factor.terms[k] for k in shown if factor.terms):
        if isinstance(term, Normal):
            title, text = math("μ, σ"), math(f"{mean_text(term)}, {figure(term.deviation)}")
        elif isinstance(term, Estimate) and term.estimates:
            names = [say(name(each)) for each in (term.name, *term.estimates)]
            title = say("{0}: {1}", names[0], ", ".join(names[1:]))
            text = ", ".join(map(parameter_text, term.estimates.values()))
        else:
            text = ""
        cells.append(text)
    return [title, *cells] if title else []


def parameter_text(value: object) -> str:
    return math(figure(value)) if isinstance(value, float) else name(value)


def joint_columns(factor: Factor) -> Sequence[Column]:
    return cast(Sequence[Column], factor.column)


def joint_terms(factor: Factor, shown: Sequence[int]) -> list[JointNormal | None]:
    return [cast(Optional[JointNormal], factor.terms[k]) for k in shown]


def matrix_lines(factor: Factor, shown: Sequence[int], detail: bool) -> Iterator[Line]:
    """Σ of a joint density, a row at a time."""
    terms = joint_terms(factor, shown)
    for j, column in enumerate(joint_columns(factor)):
        cells = [math(" ".join(map(figure, term.covariance[j]))) if term else "" for term in terms]
        yield Line([say("Σ, row {0}", column_name(column)), *cells], detail)


def variance_notes(settings: Mapping[str, float]) -> Iterator[str]:
    """How the variances were estimated, unless they were given."""
    if not settings:
        return
    ddof, symbol = settings["ddof"], "Σ" if "reg_param" in settings else "σ²"
    size, per_class = ("|D|", "N") if settings.get("shared_covariance") else ("|D_c|", "")
    divisor = f"{size} − {amount(ddof)}{per_class}".replace(" 1N", " N") if ddof else size
    estimates = "式18 (7.12)", math(symbol), "式19 (7.13)", math(divisor), amount(ddof)
    yield say("μ is {0}. {1} is {2}, divided by {3} (ddof={4}).", *estimates)
    if settings.get("shared_covariance"):
        yield say("All N classes share one Σ, from the rows of all of them.")
    if settings.get("var_smoothing"):
        yield say("It is smoothed with var_smoothing={0}.", math(f"{settings['var_smoothing']:g}"))
    if settings.get("reg_param"):
        yield say("It is shrunk with reg_param={0}.", math(f"{settings['reg_param']:g}"))


def skipped_section(skipped: Sequence[Skipped], most: int | None) -> Section:
    reasons: dict[str, list[Skipped]] = {}
    for each in skipped:
        reasons.setdefault(each.reason, []).append(each)
    notes = [
        say("{0}: {1}", say(reason).capitalize(), listing(cells, feature, most))
        for reason, cells in list(reasons.items())[:most]
    ]
    if more := sum(map(len, list(reasons.values())[len(notes) :])):
        notes.append(say("And {0} more, for other reasons.", f"{more:,}"))
    return Section(say("Skipped"), say("no evidence, so a factor of 1 in every class"), notes=notes)


def class_header(classes: Sequence[object], shown: Sequence[int]) -> list[str]:
    return ["", *(f"c = {name(classes[k])}" for k in shown)]
