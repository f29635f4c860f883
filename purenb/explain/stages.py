"""What an explanation and a summary both lay out: each stage's heading and its factors' cells."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Optional, cast

from ..likelihoods.base import Column
from .document import Line, Section
from .factors import Estimate, Factor, JointNormal, Normal, Ratio, Skipped
from .phrases import phrase, say
from .wording import (
    amount,
    column_name,
    feature,
    figure,
    from_log,
    given_text,
    listing,
    mean_text,
    name,
    ratio_text,
)

STAGES = {  # kind of factor → its stage, in the order that they are shown
    "given": "given",
    "category": "category",
    "conditional": "conditional",
    "summed out": "conditional",
    "average": "average",
    "word": "word",
    "complement": "complement",
    "present": "present",
    "absent": "present",
    "other absent": "present",
    "density": "density",
    "distribution": "distribution",
    "joint density": "joint density",
    "rest": "rest",
}
# stage → its title and its formula; and the formula with smoothing, if that differs
HEADINGS = {
    "prior": (
        phrase("Prior"),
        "P(c) = |D_c| / |D|  式25 (7.16)",
        "P(c) = (|D_c| + α) / (|D| + αN)  (7.19)",
    ),
    "given prior": (phrase("Prior"), phrase("P(c) as given")),
    "uniform prior": (phrase("Prior"), phrase("P(c) = 1/N for N classes")),
    "no prior": (phrase("Prior"), phrase("the complement model uses none")),
    "conditional": (
        phrase("Conditionals with a parent"),
        "P(xⱼ|c, xᵢ) = |D_c,xᵢ,xⱼ| / |D_c,xᵢ|",
        "P(xⱼ|c, xᵢ) = (|D_c,xᵢ,xⱼ| + α) / (|D_c,xᵢ| + αNⱼ)  (7.25)",
    ),
    "average": (phrase("Each parent in turn"), "P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ)  (7.23)"),
    "complement": (phrase("Words"), phrase("1 / P(w|not c)")),
    "given": (phrase("Conditionals"), phrase("P(x|c) as given")),
    "category": (
        phrase("Conditionals"),
        "P(xᵢ|c) = |D_c,xᵢ| / |D_c|  (7.17)",
        "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + αNᵢ)  (7.20)",
    ),
    "word": (
        phrase("Words"),
        phrase("P(w|c) = w's count in c / words in c") + "  (7.17)",
        phrase("P(w|c) = (w's count in c + α) / (words in c + α × vocabulary)") + "  (7.20)",
    ),
    "present": (
        phrase("Present or absent"),
        "P(xᵢ|c) = |D_c,xᵢ| / |D_c|  (7.17)",
        "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + 2α)  (7.20)",
    ),
    "density": (phrase("Densities"), "p(xᵢ|c) = exp(−(xᵢ − μ)² / 2σ²) / (√(2π) σ)  (7.18)"),
    "distribution": (phrase("Distributions"), phrase("p(xᵢ|c), from each class's distribution")),
    "joint density": (phrase("Density"), "p(x|c) = exp(−½ (x − μ)ᵀΣ⁻¹(x − μ)) / √((2π)ᵈ |Σ|)  式9"),
    "rest": (phrase("The rest"), phrase("the weaker factors, multiplied together")),
}


def by_stage(factors: Sequence[Factor]) -> Iterator[tuple[str, list[Factor]]]:
    for stage in dict.fromkeys(STAGES.values()):
        if group := [factor for factor in factors if STAGES[factor.kind] == stage]:
            yield stage, group


def heading(stage: str, factors: Sequence[Factor]) -> tuple[str, str]:
    """A stage's title, and its formula with the formula's number."""
    title, *forms = HEADINGS[stage]
    ratios = [term for factor in factors for term in factor.terms if isinstance(term, Ratio)]
    unsmoothed = ratios and not any(ratio.alpha_sum for ratio in ratios)
    formula, space, number = forms[0 if unsmoothed else -1].partition("  ")
    return say(title), say(formula) + space + number


def cell(factor: Factor, k: int, roomy: bool) -> str:
    """A factor in the class at position k."""
    if not factor.terms:
        return from_log(factor.logs[k])
    term = factor.terms[k]
    if term is None:
        return say("no rows")
    if isinstance(term, Ratio):
        text, probability = ratio_text(term, roomy), term.probability
    elif not isinstance(term, tuple):  # a given probability
        text, probability = given_text(term), term
    else:
        return (
            "≈ 0"
            if factor.logs[k] == -inf and factor.kind != "distribution"
            else from_log(factor.logs[k])
        )
    overruled = factor.kind.endswith("prior") and probability and factor.logs[k] == -inf
    return say("{0}, but no rows: 0", text) if overruled else text


def parameter_line(factor: Factor, shown: Sequence[int]) -> list[str]:
    """The names of a distribution's parameters, then their values in each class. Or nothing."""
    title, cells = "", []
    for term in (factor.terms[k] for k in shown if factor.terms):
        if isinstance(term, Normal):
            title, text = "μ, σ", f"{mean_text(term)}, {figure(term.deviation)}"
        elif isinstance(term, Estimate) and term.estimates:
            names = [say(name(each)) for each in (term.name, *term.estimates)]
            title = say("{0}: {1}", names[0], ", ".join(names[1:]))
            text = ", ".join(map(parameter_text, term.estimates.values()))
        else:
            text = ""
        cells.append(text)
    return [title, *cells] if title else []


def parameter_text(value: object) -> str:
    return figure(value) if isinstance(value, float) else name(value)


def joint_columns(factor: Factor) -> Sequence[Column]:
    return cast(Sequence[Column], factor.column)


def joint_terms(factor: Factor, shown: Sequence[int]) -> list[JointNormal | None]:
    return [cast(Optional[JointNormal], factor.terms[k]) for k in shown]


def matrix_lines(factor: Factor, shown: Sequence[int], detail: bool) -> Iterator[Line]:
    """Σ of a joint density, a row at a time."""
    terms = joint_terms(factor, shown)
    for j, column in enumerate(joint_columns(factor)):
        cells = [" ".join(map(figure, term.covariance[j])) if term else "" for term in terms]
        yield Line([say("Σ, row {0}", column_name(column)), *cells], detail)


def variance_notes(settings: Mapping[str, float]) -> Iterator[str]:
    """How the variances were estimated, unless they were given."""
    if not settings:
        return
    ddof, symbol = settings["ddof"], "Σ" if "reg_param" in settings else "σ²"
    size, per_class = ("|D|", "N") if settings.get("shared_covariance") else ("|D_c|", "")
    divisor = f"{size} − {amount(ddof)}{per_class}".replace(" 1N", " N") if ddof else size
    estimates = "式18 (7.12)", symbol, "式19 (7.13)", divisor, amount(ddof)
    yield say("μ is {0}. {1} is {2}, divided by {3} (ddof={4}).", *estimates)
    if settings.get("shared_covariance"):
        yield say("All N classes share one Σ, from the rows of all of them.")
    if settings.get("var_smoothing"):
        yield say("It is smoothed with var_smoothing={0}.", f"{settings['var_smoothing']:g}")
    if settings.get("reg_param"):
        yield say("It is shrunk with reg_param={0}.", f"{settings['reg_param']:g}")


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
