"""What an explanation and a summary both lay out: each stage's heading and its factors' cells."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from math import inf
from typing import Optional, cast

from ..likelihoods.base import Column
from ..likelihoods.factors import Estimate, Factor, JointNormal, Normal, Ratio, Skipped
from .document import Line, Section
from .wording import (
    amount,
    column_name,
    feature,
    figure,
    from_log,
    listing,
    mean_text,
    name,
    ratio_text,
)

NO_ROWS = "no rows"
STAGES = {  # kind of factor → its stage, in the order that they are shown
    "category": "category",
    "word": "word",
    "present": "present",
    "absent": "present",
    "other absent": "present",
    "density": "density",
    "distribution": "distribution",
    "joint density": "joint density",
    "rest": "rest",
}
# stage → its title, formula and number; then the last two again with smoothing
HEADINGS = {
    "prior": ("Prior", "P(c) = |D_c| / |D|", "式25", "P(c) = (|D_c| + α) / (|D| + αN)", "(7.19)"),
    "given prior": ("Prior", "P(c) as given, in place of", "式25"),
    "uniform prior": ("Prior", "P(c) = 1/N for N classes, in place of", "式25"),
    "category": (
        "Conditionals",
        "P(xᵢ|c) = |D_c,xᵢ| / |D_c|",
        "(7.17)",
        "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + αNᵢ)",
        "(7.20)",
    ),
    "word": (
        "Words",
        "P(w|c) = w's count in c / words in c",
        "(7.17)",
        "P(w|c) = (w's count in c + α) / (words in c + α × vocabulary)",
        "(7.20)",
    ),
    "present": (
        "Present or absent",
        "P(xᵢ|c) = |D_c,xᵢ| / |D_c|",
        "(7.17)",
        "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + 2α)",
        "(7.20)",
    ),
    "density": ("Densities", "p(xᵢ|c) = exp(−(xᵢ − μ)² / 2σ²) / (√(2π) σ)", "(7.18)"),
    "distribution": ("Distributions", "p(xᵢ|c), with each class's estimates", "式12"),
    "joint density": ("Density", "p(x|c) = exp(−½ (x − μ)ᵀΣ⁻¹(x − μ)) / √((2π)ᵈ |Σ|)", "式9"),
    "rest": ("The rest", "the weaker factors, multiplied together", "式23"),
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
    formula, number = forms[:2] if unsmoothed else forms[-2:]
    return title, f"{formula}  {number}"


def cell(factor: Factor, k: int, roomy: bool) -> str:
    """A factor in the class at position k."""
    if not factor.terms:
        return from_log(factor.logs[k])
    term = factor.terms[k]
    if term is None:
        return NO_ROWS
    if isinstance(term, Ratio):
        text, probability = ratio_text(term, roomy), term.probability
    elif isinstance(term, (int, float)):
        text, probability = figure(term), term
    else:
        return (
            "≈ 0"
            if factor.logs[k] == -inf and factor.kind != "distribution"
            else from_log(factor.logs[k])
        )
    overruled = factor.kind.endswith("prior") and probability and factor.logs[k] == -inf
    return f"{text}, but {NO_ROWS}: 0" if overruled else text


def parameter_line(factor: Factor, shown: Sequence[int]) -> list[str]:
    """The names of a distribution's parameters, then their values in each class. Or nothing."""
    title, cells = "", []
    for term in (factor.terms[k] for k in shown if factor.terms):
        if isinstance(term, Normal):
            title, text = "μ, σ", f"{mean_text(term)}, {figure(term.deviation)}"
        elif isinstance(term, Estimate):
            title = f"{name(term.name)}: {', '.join(map(name, term.estimates))}"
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
        yield Line([f"Σ, row {column_name(column)}", *cells], detail)


def variance_note(settings: Mapping[str, float]) -> str:
    ddof, symbol = settings["ddof"], "Σ" if "reg_param" in settings else "σ²"
    divisor = f"|D_c| − {amount(ddof)}" if ddof else "|D_c|"
    smoothing = [
        f", with {key}={value:g}" for key, value in settings.items() if value and key != "ddof"
    ]
    return f"μ is 式18. {symbol} is 式19, divided by {divisor} (ddof={ddof:g}){''.join(smoothing)}."


def skipped_section(skipped: Sequence[Skipped], most: int | None) -> Section:
    reasons: dict[str, list[Skipped]] = {}
    for each in skipped:
        reasons.setdefault(each.reason, []).append(each)
    notes = [
        f"{reason[0].upper()}{reason[1:]}: {listing(cells, feature, most)}"
        for reason, cells in list(reasons.items())[:most]
    ]
    if more := sum(map(len, list(reasons.values())[len(notes) :])):
        notes.append(f"And {more:,} more, for other reasons.")
    return Section("Skipped", "no evidence, so a factor of 1 in every class", notes=notes)


def class_header(classes: Sequence[object], shown: Sequence[int]) -> list[str]:
    return ["", *(f"c = {name(classes[k])}" for k in shown)]
