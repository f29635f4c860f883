"""Each kind of factor: the stage of the working in which it is shown, and its label there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .document import math
from .phrases import phrase, say
from .wording import amount, column_name, listing, name, several


class Stage(NamedTuple):
    """One section of the working. Two spaces set a formula apart from its number."""

    title: str
    formula: str
    smoothed: str = ""  # the formula with smoothing, if that differs
    is_prior: bool = False
    is_naive: bool = True  # its factors are those of 式23
    is_gaussian: bool = False  # so it has a variance, and is never exactly 0


def prior_stage(formula: str, smoothed: str = "") -> Stage:
    return Stage(phrase("Prior"), formula, smoothed, is_prior=True)


FREQUENCY = "P(xᵢ|c) = |D_c,xᵢ| / |D_c|  (7.17)"
PRIOR = prior_stage("P(c) = |D_c| / |D|  式25 (7.16)", "P(c) = (|D_c| + α) / (|D| + αN)  (7.19)")
NO_PRIOR = prior_stage(phrase("the complement model uses none"))
GIVEN = Stage(phrase("Conditionals"), phrase("P(x|c) as given"))
CATEGORIES = Stage(
    phrase("Conditionals"), FREQUENCY, "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + αNᵢ)  (7.20)"
)
WITH_PARENT = Stage(
    phrase("Conditionals with a parent"),
    "P(xⱼ|c, xᵢ) = |D_c,xᵢ,xⱼ| / |D_c,xᵢ|",
    "P(xⱼ|c, xᵢ) = (|D_c,xᵢ,xⱼ| + α) / (|D_c,xᵢ| + αNⱼ)  (7.25)",
    is_naive=False,
)
AVERAGE = Stage(phrase("Each parent in turn"), "P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ)  (7.23)", is_naive=False)
WORDS = Stage(
    phrase("Words"),
    phrase("P(w|c) = w's count in c / words in c") + "  (7.17)",
    phrase("P(w|c) = (w's count in c + α) / (words in c + α × vocabulary)") + "  (7.20)",
)
COMPLEMENT = Stage(phrase("Words"), phrase("1 / P(w|not c)"), is_naive=False)
PRESENCE = Stage(
    phrase("Present or absent"), FREQUENCY, "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + 2α)  (7.20)"
)
DENSITIES = Stage(
    phrase("Densities"), "p(xᵢ|c) = exp(−(xᵢ − μ)² / 2σ²) / (√(2π) σ)  (7.18)", is_gaussian=True
)
DISTRIBUTIONS = Stage(phrase("Distributions"), phrase("p(xᵢ|c), from each class's distribution"))
JOINT_DENSITY = Stage(
    phrase("Density"),
    "p(x|c) = exp(−½ (x − μ)ᵀΣ⁻¹(x − μ)) / √((2π)ᵈ |Σ|)  式9",
    is_naive=False,
    is_gaussian=True,
)
REST = Stage(phrase("The rest"), phrase("the weaker factors, multiplied together"))

# A label is made from a Factor, a Skipped or a LikelihoodRatio. Each has `column` and `value`.


def cell_label(column: object, value: object) -> str:
    return f"{column_name(column)} = {name(value)}"


def of_cell(item: Any) -> str:
    if item.value is not None:
        return cell_label(item.column, item.value)
    return say("the row") if item.column is None else column_name(item.column)


def of_given(item: Any) -> str:
    return math("P(x|c)") if item.column is None else of_cell(item)


def of_word(item: Any) -> str:
    if item.value is None:
        return of_cell(item)
    column, value, times = item.column, item.value, getattr(item, "times", 1)
    word = column_name(value) if column is None else f"{column_name(column)}: {name(value)}"
    return word if times == 1 else say("{0} ({1} times)", word, amount(times))


def of_summed_out(item: Any) -> str:
    cells = listing(item.value, lambda cell: cell_label(*cell), 2)
    return say("{0} (summed over all values of {1})", cells, column_name(item.column))


class Kind(NamedTuple):
    stage: Stage
    label: Callable[[Any], str]


KINDS = {  # in the order that they are shown
    "prior": Kind(PRIOR, lambda _: math("P(c)")),
    "given prior": Kind(prior_stage(phrase("P(c) as given")), lambda _: math("P(c)")),
    "uniform prior": Kind(prior_stage(phrase("P(c) = 1/N for N classes")), lambda _: math("P(c)")),
    "no prior": Kind(NO_PRIOR, lambda _: math("P(c)")),
    "given": Kind(GIVEN, of_given),
    "category": Kind(CATEGORIES, of_cell),
    "conditional": Kind(WITH_PARENT, lambda f: f"{of_cell(f)} | {cell_label(*f.given)}"),
    "summed out": Kind(WITH_PARENT, of_summed_out),
    "average": Kind(AVERAGE, lambda _: say("P(x|c) = mean / P(c)")),
    "spode": Kind(AVERAGE, lambda f: say("parent {0}", of_cell(f))),
    "parent": Kind(AVERAGE, lambda f: f"c, {of_cell(f)}"),
    "text": Kind(WORDS, of_cell),
    "word": Kind(WORDS, of_word),
    "complement": Kind(COMPLEMENT, of_word),
    "present": Kind(PRESENCE, of_word),
    "absent": Kind(PRESENCE, lambda f: say("{0} absent", of_word(f))),
    "other absent": Kind(PRESENCE, lambda f: several(f.value, "absent word")),
    "density": Kind(DENSITIES, of_cell),
    "distribution": Kind(DISTRIBUTIONS, of_cell),
    "joint density": Kind(JOINT_DENSITY, lambda _: math("p(x|c)")),
    "rest": Kind(REST, lambda f: several(f.value, "other factor")),
}


def stage_of(item: Any) -> Stage:
    return KINDS[item.kind].stage


def feature(item: Any) -> str:
    """What a factor is the probability of."""
    return KINDS[item.kind].label(item)
