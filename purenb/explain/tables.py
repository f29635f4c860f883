"""A summary and its layout: the prior, the probability tables, and the most telling features."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from heapq import nlargest

from ..likelihoods.base import Label
from .document import Document, Line, Section, math
from .factors import Factor, Skipped
from .forms import Displayed
from .kinds import DENSITIES, DISTRIBUTIONS, JOINT_DENSITY, Stage, feature, stage_of
from .phrases import language, say
from .ranking import LikelihoodRatio
from .stages import (
    by_stage,
    cell,
    class_header,
    joint_columns,
    matrix_lines,
    parameter_line,
    skipped_section,
    stage_section,
    variance_notes,
)
from .wording import column_name, figure, name, number_cell, odds, several

MOST_CLASSES, MOST_NAMES, WIDEST_MATRIX = 20, 8, 4
FEW_CLASSES = 4  # whose tables fit side by side, with their counts


@dataclass(frozen=True, repr=False)
class Summary(Displayed):
    """`telling` ranks every feature. `shortlist` and `tables` hold those that are displayed."""

    model: str
    classes: Sequence[Label]
    size: float | None  # |D|, unless the distributions were given
    prior: Factor
    telling: Sequence[LikelihoodRatio]
    shortlist: Sequence[LikelihoodRatio]
    tables: Sequence[Factor]
    skipped: Sequence[Skipped]
    variance_settings: Mapping[str, float]
    temperature: float = 1.0
    scores: Mapping[str, float] = field(default_factory=dict)  # of the candidates that were tried
    weights: Mapping[str, float] = field(default_factory=dict)  # of those that are averaged
    lang: str = "en"

    def document(self) -> Document:
        with language(self.lang):
            model, classes = say(self.model), several(len(self.classes), "class")
            if self.size is None:
                return Document(say("{0}: {1}", model, classes), list(sections(self)))
            title = say("{0}: {1} in {2}", model, several(self.size, "row"), classes)
            return Document(title, list(sections(self)))


def sections(summary: Summary) -> Iterator[Section]:
    every = range(len(summary.classes))
    shown = sorted(nlargest(MOST_CLASSES, every, key=summary.prior.logs.__getitem__))
    header = class_header(summary.classes, shown)
    for stage, factors in by_stage([summary.prior, *summary.tables]):
        titles = [math("μ, σ") if stage == DENSITIES else "", *header[1:]]
        notes = stage_notes(summary, stage, factors)
        yield stage_section(factors, titles, partial(lines, shown=shown), notes)
    yield from structure(summary)
    if summary.skipped:
        yield skipped_section(summary.skipped, MOST_NAMES)
    if summary.telling:
        yield telling_section(summary.shortlist, summary.telling)


def structure(summary: Summary) -> Iterator[Section]:
    """How the columns depend on each other, how the model was chosen, and its temperature."""
    if links := [(f.column, f.given[0], f.value) for f in summary.tables if f.given]:
        table = [
            Line([column_name(a), column_name(b), math(figure(weight))]) for a, b, weight in links
        ]
        header = [say("column"), say("its parent"), math("I(xᵢ, xⱼ|c)")]
        notes = [say("The other tables ignore the parents.")]
        yield Section(
            say("Tree"), say("the links of greatest mutual information"), header, table, notes
        )
    if any(factor.kind == "averaged" for factor in summary.tables):
        yield Section(
            say("Each parent in turn"),
            "(7.23)",
            notes=[say("The other tables ignore the parents.")],
        )
    if summary.scores:
        ranked = sorted(summary.scores.items(), key=lambda each: each[1])
        weights = {model: math(figure(weight)) for model, weight in summary.weights.items()}
        table = [Line([x, math(figure(score)), weights.get(x, "")]) for x, score in ranked]
        header = ["", say("log loss"), say("weight")]
        yield Section(say("Candidates"), say("the tables are those of the heaviest"), header, table)
    if summary.temperature != 1:
        note = say("The temperature is T = {0}.", figure(summary.temperature))
        yield Section(say("Calibration"), math("P(c|x) ∝ P(c, x)^(1/T)"), notes=[note])


def lines(factor: Factor, shown: Sequence[int]) -> Iterator[Line]:
    if parameters := parameter_line(factor, shown):
        names = f" ({parameters[0]})" * (stage_of(factor) != DENSITIES)  # μ and σ are in the header
        yield Line(
            [column_name(factor.column) + names, *(p or say("no rows") for p in parameters[1:])]
        )
    elif stage_of(factor) == JOINT_DENSITY:
        if len(joint_columns(factor)) <= WIDEST_MATRIX:
            yield from matrix_lines(factor, shown, detail=False)
    elif len(shown) <= FEW_CLASSES:
        yield Line([feature(factor), *(cell(factor, k, len(shown) <= 2) for k in shown)])
    else:
        yield Line([feature(factor), *(number_cell(factor.logs[k]) for k in shown)])


def stage_notes(summary: Summary, stage: Stage, factors: Sequence[Factor]) -> Iterator[str]:
    if stage.is_prior and len(summary.classes) > MOST_CLASSES:
        yield say("The tables show the {0} classes with the largest priors.", MOST_CLASSES)
    elif stage == DENSITIES:
        yield from variance_notes(summary.variance_settings)
    elif stage == JOINT_DENSITY:
        if all(len(joint_columns(factor)) > WIDEST_MATRIX for factor in factors):
            yield say("Σ is too wide to show; it is in covariance_.")
        yield say("The ranking takes each column alone, without its correlations.")


def telling_section(
    telling: Sequence[LikelihoodRatio], every: Sequence[LikelihoodRatio]
) -> Section:
    table = [
        Line([telling_feature(each), math(odds(each.log_ratio)), *pair(each)]) for each in telling
    ]
    notes = []
    if any(stage_of(each) in (DENSITIES, DISTRIBUTIONS) for each in telling):
        notes.append(say("A measurement is taken at the class mean where its ratio is largest."))
    if len(telling) < len(every):
        notes.append(
            say(
                "These are {0} of {1} features; the tables are cut too.",
                f"{len(telling):,}",
                f"{len(every):,}",
            )
        )
    if list(telling) != list(every[: len(telling)]):
        notes.append(say("Each column gives only its first few, so that others can be seen."))
    formula = say("the likelihood ratio P(xᵢ|a) / P(xᵢ|b)")
    header = ["", say("ratio"), say("a: most likely in"), say("b: least likely in")]
    return Section(say("Most telling"), formula, header, table, notes)


def telling_feature(each: LikelihoodRatio) -> str:
    if stage_of(each) in (DENSITIES, DISTRIBUTIONS) and isinstance(each.value, float):
        return f"{column_name(each.column)} = {math(figure(each.value))}"
    return feature(each)


def pair(each: LikelihoodRatio) -> list[str]:
    return [name(each.favours), name(each.against)] if each.log_ratio > 1e-12 else ["", ""]
