"""Each kind of factor: the stage of the working in which it is shown, and its label there."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from .document import math
from .phrases import say
from .wording import amount, column_name, listing, name, several


class Stage(NamedTuple):
    """One section of the working. Two spaces set a formula apart from its number."""

    title: str
    formula: str
    smoothed: str = ""  # the formula with smoothing, if that differs


FREQUENCY = "P(xᵢ|c) = |D_c,xᵢ| / |D_c|  (7.17)"
PRIOR = Stage("Prior", "P(c) = |D_c| / |D|  式25 (7.16)", "P(c) = (|D_c| + α) / (|D| + αN)  (7.19)")
GIVEN = Stage("Conditionals", "P(x|c) as given")
CATEGORIES = Stage("Conditionals", FREQUENCY, "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + αNᵢ)  (7.20)")
WITH_PARENT = Stage(
    "Conditionals with a parent",
    "P(xⱼ|c, xᵢ) = |D_c,xᵢ,xⱼ| / |D_c,xᵢ|",
    "P(xⱼ|c, xᵢ) = (|D_c,xᵢ,xⱼ| + α) / (|D_c,xᵢ| + αNⱼ)  (7.25)",
)
AVERAGE = Stage("Each parent in turn", "P(c, xᵢ) ∏ⱼ P(xⱼ|c, xᵢ)  (7.23)")
WORDS = Stage(
    "Words",
    "P(w|c) = w's count in c / words in c  (7.17)",
    "P(w|c) = (w's count in c + α) / (words in c + α × vocabulary)  (7.20)",
)
COMPLEMENT = Stage("Words", "1 / P(w|not c)")
PRESENCE = Stage("Present or absent", FREQUENCY, "P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + 2α)  (7.20)")
DENSITIES = Stage("Densities", "p(xᵢ|c) = exp(−(xᵢ − μ)² / 2σ²) / (√(2π) σ)  (7.18)")
DISTRIBUTIONS = Stage("Distributions", "p(xᵢ|c), from each class's distribution")
JOINT_DENSITY = Stage("Density", "p(x|c) = exp(−½ (x − μ)ᵀΣ⁻¹(x − μ)) / √((2π)ᵈ |Σ|)  式9")
REST = Stage("The rest", "the weaker factors, multiplied together")
TREE = Stage("Tree", "the links of greatest mutual information")
GAUSSIAN = {DENSITIES, JOINT_DENSITY}  # they have a variance, and are never exactly 0
NOT_NAIVE = {WITH_PARENT, AVERAGE, COMPLEMENT, JOINT_DENSITY}  # their factors are not those of 式23

# A label is made from a Factor, a Skipped or a LikelihoodRatio. Each has `column` and `value`.


def cell_label(column: object, value: object) -> str:
    return f"{column_name(column)} = {name(value)}"


def of_cell(item: Any) -> str:
    if item.value is not None:
        return cell_label(item.column, item.value)
    return say("the row") if item.column is None else column_name(item.column)


def of_word(item: Any) -> str:
    column, value, times = item.column, item.value, getattr(item, "times", 1)
    word = column_name(value) if column is None else f"{column_name(column)}: {name(value)}"
    return word if times == 1 else say("{0} ({1} times)", word, amount(times))


def of_summed_out(item: Any) -> str:
    cells = listing(item.value, lambda cell: cell_label(*cell), 2)
    return say("{0} (summed over all values of {1})", cells, column_name(item.column))


class Kind(NamedTuple):
    stage: Stage
    label: Callable[[Any], str] = of_cell


KINDS = {  # in the order that they are shown
    "prior": Kind(PRIOR, lambda _: math("P(c)")),
    "given prior": Kind(Stage("Prior", "P(c) as given"), lambda _: math("P(c)")),
    "uniform prior": Kind(Stage("Prior", "P(c) = 1/N for N classes"), lambda _: math("P(c)")),
    "no prior": Kind(Stage("Prior", "the complement model uses none"), lambda _: math("P(c)")),
    "given": Kind(GIVEN, lambda f: math("P(x|c)") if f.column is None else of_cell(f)),
    "category": Kind(CATEGORIES),
    "conditional": Kind(WITH_PARENT, lambda f: f"{of_cell(f)} | {cell_label(*f.given)}"),
    "summed out": Kind(WITH_PARENT, of_summed_out),
    "average": Kind(AVERAGE, lambda _: say("P(x|c) = mean / P(c)")),
    "spode": Kind(AVERAGE, lambda f: say("parent {0}", of_cell(f))),
    "parent": Kind(AVERAGE, lambda f: f"c, {of_cell(f)}"),
    "text": Kind(WORDS),
    "word": Kind(WORDS, of_word),
    "complement": Kind(COMPLEMENT, of_word),
    "present": Kind(PRESENCE, of_word),
    "absent": Kind(PRESENCE, lambda f: say("{0} absent", of_word(f))),
    "other absent": Kind(PRESENCE, lambda f: several(f.value, "absent word")),
    "density": Kind(DENSITIES),
    "distribution": Kind(DISTRIBUTIONS),
    "joint density": Kind(JOINT_DENSITY, lambda _: math("p(x|c)")),
    "rest": Kind(REST, lambda f: several(f.value, "other factor")),
    "link": Kind(TREE),
    "averaged": Kind(AVERAGE),
}
STAGES = [kind.stage for kind in KINDS.values()]


def stage_of(item: Any) -> Stage:
    return KINDS[item.kind].stage


def feature(item: Any) -> str:
    """What a factor is the probability of."""
    return KINDS[item.kind].label(item)
