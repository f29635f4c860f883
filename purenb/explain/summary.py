"""A model's summary: the prior, the probability tables, and the most telling features."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from heapq import nlargest
from operator import attrgetter
from typing import Any

from ..inputs.cells import ordered
from ..inputs.labels import grouped
from ..inputs.parameters import how_many
from .columns import ColumnView
from .document import Line, Section, math
from .factors import Factor, Skipped
from .kinds import AVERAGE, DENSITIES, DISTRIBUTIONS, JOINT_DENSITY, TREE, Stage, feature, stage_of
from .layout import FEW_CLASSES, MOST_NAMES, Layout, skipped_section, variance_notes
from .model import fitted, layers, temperature_of, with_rows
from .phrases import checked_language, say
from .ranking import LikelihoodRatio, ranked
from .wording import column_name, figure, name, odds, several

MOST_CLASSES, WIDEST_MATRIX = 20, 4


def summarise(model: object, lines: int | None = None, *, lang: str = "en") -> Summary:
    """A model's tables, each cut to its `lines` most telling features if it is long."""
    return Summary(model, lines, lang)


class Summary(Layout):
    """`telling` ranks every feature. `shortlist` and `tables` hold those that are displayed."""

    def __init__(self, classifier: object, lines: int | None, lang: str) -> None:
        model, wrappers = fitted(classifier), layers(classifier)
        self.model, self.lang = type(wrappers[-1]).__name__, checked_language(lang)
        self.classes, self.prior = list(model.classes), model.prior_factor()
        self.size = None if "given" in model.parameters else sum(model.counts)  # |D|
        self.skipped = [Skipped("density", j, None, why) for j, why in model.unused.items()]
        self.variance_settings = model.variance_settings
        self.temperature = temperature_of(classifier)
        # The candidates that AutoBayes tried, and those that it averages.
        chooser: Any = next((each for each in map(vars, wrappers) if "weights_" in each), {})
        self.scores, self.weights = chooser.get("scores_", {}), chooser.get("weights_", {})
        every = range(len(self.classes))
        self.shown = sorted(nlargest(MOST_CLASSES, every, key=self.prior.logs.__getitem__))

        self.telling = ranked(model.columns.values(), with_rows(model))
        if lines is None:
            lines = 20 if len(self.classes) <= FEW_CLASSES else 10
            lines *= 2 if len(self.telling) <= 2 * lines else 1  # it nearly fits, so show it whole
        share = lines = how_many(lines, "lines")
        if len(self.telling) > lines:  # a column of many rare values must not fill every line
            share = max(lines // len(model.columns), lines // 4, 1)
        eligible = first_of_each(self.telling, attrgetter("column"), share)
        self.shortlist, tabled = eligible[:lines], first_of_each(eligible, stage_of, lines)
        by_column = grouped([each.column for each in tabled], tabled)
        factors = [f for j, own in model.columns.items() for f in table(own, by_column.get(j, []))]
        self.tables = list(map(model.as_shown, factors + model.dependence(by_column)))

    def title(self) -> str:
        model, classes = say(self.model), several(len(self.classes), "class")
        if self.size is None:
            return say("{0}: {1}", model, classes)
        return say("{0}: {1} in {2}", model, several(self.size, "row"), classes)

    def sections(self) -> Iterator[Section]:
        yield from self.stage_sections([self.prior, *self.tables])
        if self.scores:
            yield self.candidates_section()
        if self.temperature != 1:
            note = say("The temperature is T = {0}.", figure(self.temperature))
            yield Section(say("Calibration"), math("P(c|x) ∝ P(c, x)^(1/T)"), notes=[note])
        if self.skipped:
            yield skipped_section(self.skipped, MOST_NAMES)
        if self.telling:
            yield self.telling_section()

    def stage_header(self, stage: Stage) -> Line:
        if stage == TREE:
            return [say("column"), say("its parent"), math("I(xᵢ, xⱼ|c)")]
        return self.header(math("μ, σ") if stage == DENSITIES else "")

    def stage_notes(self, stage: Stage, factors: Sequence[Any]) -> Iterator[str]:
        if factors[0] is self.prior and len(self.classes) > MOST_CLASSES:
            yield say("The tables show the {0} classes with the largest priors.", MOST_CLASSES)
        elif stage in (TREE, AVERAGE):
            yield say("The other tables ignore the parents.")
        elif stage == DENSITIES:
            yield from variance_notes(self.variance_settings)
        elif stage == JOINT_DENSITY:
            if all(len(factor.column) > WIDEST_MATRIX for factor in factors):
                yield say("Σ is too wide to show; it is in covariance_.")
            yield say("The ranking takes each column alone, without its correlations.")

    def factor_lines(self, factor: Factor) -> Iterator[Line]:
        stage, column = stage_of(factor), column_name(factor.column)
        if parameters := self.parameter_line(factor):
            names = "" if stage == DENSITIES else f" ({parameters[0]})"  # μ and σ are in the header
            yield [column + names, *(each or say("no rows") for each in parameters[1:])]
        elif stage == JOINT_DENSITY:
            yield from self.matrix_lines(factor) if len(factor.value) <= WIDEST_MATRIX else ()
        elif factor.given:  # a link of the tree
            yield [column, column_name(factor.given[0]), math(figure(factor.value))]
        elif stage != AVERAGE:  # AODE has too many tables to show
            label, few = feature(factor), len(self.shown) <= FEW_CLASSES
            yield self.factor_line(label, factor) if few else self.line(label, factor.logs)

    def candidates_section(self) -> Section:
        weights = {model: math(figure(weight)) for model, weight in self.weights.items()}
        models = sorted(self.scores, key=self.scores.get)
        lines = [[each, math(figure(self.scores[each])), weights.get(each, "")] for each in models]
        header = ["", say("log loss"), say("weight")]
        return Section(
            say("Candidates"), say("the tables are those of the heaviest"), header, lines
        )

    def telling_section(self) -> Section:
        shortlist, notes = self.shortlist, []
        if any(stage_of(each) in (DENSITIES, DISTRIBUTIONS) for each in shortlist):
            notes += [say("A measurement is taken at the class mean where its ratio is largest.")]
        if len(shortlist) < len(self.telling):
            counts = f"{len(shortlist):,}", f"{len(self.telling):,}"
            notes += [say("These are {0} of {1} features; the tables are cut too.", *counts)]
        if shortlist != self.telling[: len(shortlist)]:
            notes += [say("Each column gives only its first few, so that others can be seen.")]
        formula = say("the likelihood ratio P(xᵢ|a) / P(xᵢ|b)")
        header = ["", say("ratio"), say("a: most likely in"), say("b: least likely in")]
        lines = list(map(telling_line, shortlist))
        return Section(say("Most telling"), formula, header, lines, notes)


def telling_line(each: LikelihoodRatio) -> Line:
    label = feature(each)
    if stage_of(each) in (DENSITIES, DISTRIBUTIONS) and isinstance(each.value, float):
        label = f"{column_name(each.column)} = {math(figure(each.value))}"
    classes = [name(each.favours), name(each.against)] if each.log_ratio > 1e-12 else []
    return [label, math(odds(each.log_ratio)), *classes]


def first_of_each(
    telling: Sequence[LikelihoodRatio], group: Callable[[LikelihoodRatio], Hashable], most: int
) -> list[LikelihoodRatio]:
    """The ranking, with at most this many features from each group."""
    taken: Counter[Hashable] = Counter()
    kept = []
    for each in telling:
        if taken[group(each)] < most:
            taken[group(each)] += 1
            kept.append(each)
    return kept


def table(column: ColumnView, features: Sequence[LikelihoodRatio]) -> list[Factor]:
    """These lines of one column's table. Categories are listed in their own order."""
    if column.takes == "categories":
        return list(map(column.factor, ordered(each.value for each in features)))
    return [column.factor(each.value, each.kind) for each in features]
