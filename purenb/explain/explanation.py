"""The working for one row, as the textbook lays it out: from the prior to the decision."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from heapq import nlargest, nsmallest
from math import inf, log, prod, sqrt
from sys import maxsize
from typing import Any

from ..maths import bayes
from ..maths.averaging import log_average
from ..maths.calibration import tempered
from ..maths.decision import conditional_risk, most_probable
from ..maths.vectors import Matrix, Vector
from .document import DETAIL, Line, Section, math
from .factors import MOST_EXACT, Factor
from .kinds import GAUSSIAN, JOINT_DENSITY, NOT_NAIVE, Stage, feature, of_cell, stage_of
from .layout import FEW_CLASSES, MOST_NAMES, Layout, in_stage_order, skipped_section, variance_notes
from .model import fitted
from .phrases import checked_language, language, say
from .steps import Average, Steps
from .wording import (
    amount,
    column_name,
    figure,
    fraction,
    from_log,
    listing,
    log_cell,
    mean_text,
    name,
    number_cell,
    odds,
    precise_cell,
    several,
)

MOST_LINES, MOST_CLASSES, WIDEST_MATRIX = 20, 3, 2
MAX_DENOMINATOR = 10**18  # that is worth printing


class Explanation(Steps, Layout):
    """The steps, and the ways to display them."""

    def in_full(self) -> Explanation:
        """The same working, displayed with every factor and every class."""
        return replace(self, abridged=False)

    # What a classifier or a wrapper adds to the steps.

    def decided(self, posterior: Vector, logs: Vector, decision: Hashable) -> Explanation:
        return replace(self, posterior=posterior, log_posterior=logs, decision=decision)

    def calibrated(self, temperature: float) -> Explanation:
        logs = tempered(self.log_posterior or [], temperature)
        changed = self.decided(bayes.posterior_from_logs(logs), logs, self.decision)
        if self.average:
            average = self.average._replace(temperature=self.average.temperature * temperature)
            return replace(changed, average=average)
        return replace(changed, temperature=self.temperature * temperature)

    def averaged(self, average: Average, logs: Vector) -> Explanation:
        posterior, decision = bayes.posterior_from_logs(logs), self.classes[most_probable(logs)]
        changed = self.decided(posterior, bayes.log_posterior(logs), decision)
        return replace(changed, average=average)

    def with_risks(
        self, decisions: Sequence[Hashable], loss: Matrix, risk: Vector, decision: Hashable
    ) -> Explanation:
        return replace(self, decisions=decisions, loss=loss, risk=risk, decision=decision)

    # What is displayed.

    def limit(self, most: int) -> int:
        return most if self.abridged else maxsize

    @cached_property
    def shown(self) -> Sequence[int]:  # type: ignore[override]
        """The most probable classes. With exactly one class more, all of them."""
        few = len(self.classes) <= FEW_CLASSES
        return sorted(self.ranking()[: None if few else self.limit(MOST_CLASSES)])

    @cached_property
    def joints(self) -> list[Any]:
        """The exact P(c, x), if there are few classes and every factor is a ratio."""
        if not self.prior or len(self.classes) > FEW_CLASSES or len(self.factors) >= MOST_EXACT:
            return []
        exact = [[f.exact(k) for f in (self.prior, *self.factors)] for k in self.shown]
        joints = [] if any(None in each for each in exact) else list(map(prod, exact))
        return joints if all(joint.denominator < MAX_DENOMINATOR for joint in joints) else []

    def title(self) -> str:
        return say("{0}: the working for one row", say(self.model))

    def picture(self) -> str:
        with language(self.lang):
            return str(self.draw(self)) if self.draw and len(self.classes) > 1 else ""

    def sections(self) -> Iterator[Section]:
        if self.average and self.log_posterior:
            yield self.average_section(self.average, self.log_posterior)
        if self.prior and self.log_joint:
            factors = [self.prior, *self.strongest(self.limit(MOST_LINES), self.rivals())]
            yield from self.stage_sections(factors)
            if self.skipped:
                yield skipped_section(self.skipped, self.limit(MOST_NAMES))
            yield self.product_section(in_stage_order(factors), self.log_joint)
        if self.posterior is None or (logs := self.log_posterior) is None:
            yield no_posterior_section()
            return
        is_exact = any(self.joints) and self.temperature == 1 and not self.average
        exact = bayes.posterior(self.joints) if is_exact else []
        yield self.posterior_section(self.average.heaviest if self.average else logs, exact)
        if len(self.shown) < len(self.classes):
            yield self.other_classes_section(logs)
        if self.risk:
            yield self.risk_section(self.risk, self.posterior, exact)
        yield self.decision_section(self.posterior)

    def average_section(self, average: Average, log_posterior: Vector) -> Section:
        weights, said = average.weights, average.log_posteriors
        lines = [[each, *self.line(math(figure(weights[each])), said[each])] for each in weights]
        mean = log_average([*said.values()], [*weights.values()])
        lines.append([say("average"), *self.line("", mean)])
        if average.temperature != 1:
            label = say("with T = {0}", figure(average.temperature))
            lines.append([label, *self.line("", log_posterior)])
        note = say("The decision uses the last line. Below is the working of the first member.")
        header = [say("member"), *self.header(say("weight"))]
        formula = math("P(c|x) = Σⱼ wⱼ Pⱼ(c|x)") + "  §8.4"
        return Section(say("Weighted average"), formula, header, lines, [note])

    # The factors.

    def stage_header(self, stage: Stage) -> Line:
        return [*self.header(), say("favours")] if len(self.rivals()) == 2 else self.header()

    def stage_notes(self, stage: Stage, factors: Sequence[Factor]) -> Iterator[str]:
        if stage in GAUSSIAN:
            yield from variance_notes(self.variance_settings)
        if any(factor.times != 1 for factor in factors):
            yield say("A word that occurs n times enters the product as P(w|c)ⁿ.")
        if factors[0] is self.prior and len(self.shown) > 2 and len(self.rivals()) == 2:
            a, b = (name(self.classes[k]) for k in self.rivals())
            yield say("The last column compares the two leading classes, {0} and {1}.", a, b)

    def factor_lines(self, factor: Factor) -> Iterator[Line]:
        if factor.parts:
            yield from self.parent_lines(factor.parts)
        yield self.factor_line(feature(factor), factor) + self.favours(factor)
        if parameters := self.parameter_line(factor):
            yield detail(parameters)
        if stage_of(factor) == JOINT_DENSITY:
            yield from map(detail, self.joint_lines(factor))

    def favours(self, factor: Factor) -> Line:
        """Which of the two leading classes a factor favours, and by what ratio."""
        rivals = self.rivals()
        logs = [factor.logs[k] for k in rivals]
        if len(rivals) < 2 or max(logs) == -inf:
            return []
        if abs(gap := logs[0] - logs[1]) < 1e-12:
            return [say("neither")]
        return [f"{name(self.classes[rivals[gap < 0]])} {math('×' + odds(abs(gap)))}"]

    def parent_lines(self, spodes: Sequence[Factor]) -> Iterator[Line]:
        """AODE's terms, each with its factors if there are few. Then their sum and their mean."""
        few = sum(len(spode.parts) for spode in spodes) <= self.limit(2 * MOST_LINES)
        for spode in spodes[: self.limit(MOST_LINES)]:
            yield self.factor_line(feature(spode), spode)
            for part in spode.parts if few else ():
                yield detail(self.factor_line(of_cell(part) if part.given else feature(part), part))
        yield from self.more_columns(spodes)
        sums = list(map(bayes.log_sum, zip(*[spode.logs for spode in spodes])))
        yield self.line(say("sum"), sums)
        yield self.line(say("mean"), [each - log(len(spodes)) for each in sums])

    def joint_lines(self, factor: Any) -> Iterator[Line]:
        """The terms of 式9."""
        terms = factor.terms
        for j, column in enumerate(factor.column[: self.limit(MOST_LINES)]):
            label = say("μ for {0} = {1}", column_name(column), name(factor.value[j]))
            means = [t and mean_text(t.mean[j], sqrt(t.covariance[j][j])) for t in terms]
            yield self.line(label, means, math)
        yield from self.more_columns(factor.column)
        if len(factor.column) <= self.limit(WIDEST_MATRIX):
            yield from self.matrix_lines(factor)
        distances = [term and figure(term.squared_distance) for term in terms]
        yield self.line(math("(x − μ)ᵀΣ⁻¹(x − μ)"), distances, math)
        yield self.line(math("|Σ|"), [term and term.log_determinant for term in terms])

    def more_columns(self, columns: Sequence[object]) -> Iterator[Line]:
        if more := len(columns[self.limit(MOST_LINES) :]):
            yield [say("and {0}", several(more, "more column"))]

    # From the product to the decision.

    def product_section(self, factors: Sequence[Factor], log_joint: Vector) -> Section:
        """`factors` are the prior and those that are displayed."""
        prior, others = factors[0], self.factors
        formula = math("P(c) ∏ᵢ P(xᵢ|c)") + "  式23 (7.14), 式24 (7.15)"
        if any(stage_of(f) in NOT_NAIVE or (f.column, f.value) == (None, None) for f in others):
            formula = math("P(c) p(x|c)") + "  式22"
        lines = [self.line(math("P(c, x)"), log_joint)]
        lines += [detail(self.line("ln", log_joint, log_cell)), *exact_lines(self.joints)]
        if len(others) > 1 and all(factor.kind == "given" for factor in others):
            products = list(map(sum, zip(*[factor.logs for factor in others])))
            lines.insert(0, self.line(math("∏ᵢ P(xᵢ|c)"), products, precise_cell))
        notes, may_be_zero = [], [f for f in (prior, *others) if stage_of(f) not in GAUSSIAN]
        for k in self.shown:
            c, steps = name(self.classes[k]), [" × ".join(f.in_product(k) for f in factors)]
            if self.joints and self.joints[k].denominator > 1:
                steps.append(str(self.joints[k]))
            notes.append(f"P({c}, x) = " + math(" = ".join([*steps, from_log(log_joint[k])])))
            if zeros := [f for f in may_be_zero if f.logs[k] == -inf]:
                culprits = listing(zeros, feature, self.limit(3))
                notes.append(say("Class {0} is ruled out by {1}.", c, culprits))
        if prior.kind == "no prior":
            notes.append(say("Here P(c, x) stands for a score, which may be above 1."))
        return Section(say("Product"), formula, self.header(), lines, notes)

    def posterior_section(self, log_posterior: Vector, exact: Vector) -> Section:
        if not (logs := self.log_joint):
            formula, notes = say("from predict_proba"), []
        elif self.temperature != 1:
            formula = math("P(c|x) = P(c, x)^(1/T) / Σⱼ P(cⱼ, x)^(1/T)")
            notes = [say("The temperature is T = {0}.", figure(self.temperature))]
        else:
            formula = math("P(c|x) = P(c, x) / P(x)") + "  式21 (7.8)"
            total = addition(self.joints or [from_log(logs[k]) for k in self.shown], len(logs))
            total += f" = {sum(self.joints)}" if self.joints else ""
            notes = [math(f"P(x) = {total} = {from_log(bayes.log_sum(logs))}")]
        lines = [self.line(math("P(c|x)"), log_posterior), *exact_lines(exact)]
        return Section(say("Posterior"), formula, self.header(), lines, notes)

    def other_classes_section(self, log_posterior: Vector) -> Section:
        others = self.ranking()[len(self.shown) :]
        logs = {math("P(c, x)"): self.log_joint, math("P(c|x)"): log_posterior}
        known = {title: vector for title, vector in logs.items() if vector}
        lines = [
            [name(self.classes[k]), *(number_cell(vector[k]) for vector in known.values())]
            for k in others[:MOST_LINES]
        ]
        more = len(others) - len(lines)
        notes = [say("And {0}.", several(more, "less probable class"))] if more else []
        return Section(say("Other classes"), "", ["c", *known], lines, notes)

    def risk_section(self, risk: Vector, posterior: Vector, exact: Vector) -> Section:
        shown = sorted(nsmallest(self.limit(MOST_LINES), range(len(risk)), key=risk.__getitem__))
        lines = []
        for i in shown:
            terms = risk_terms(self.loss[i], posterior, len(self.shown))
            lines.append([name(self.decisions[i]), terms, math(figure(risk[i]))])
            costs = list(map(fraction, self.loss[i])) if exact else []
            if exact and all(isinstance(cost, Fraction) for cost in costs):
                terms = " + ".join(f"{cost} × {p}" for cost, p in zip(costs, exact))
                lines += exact_lines([terms, *conditional_risk(exact, [costs])])
        more = len(risk) - len(shown)
        notes = [say("And {0}.", several(more, "riskier decision"))] if more else []
        header = [say("decision"), say("loss × posterior"), say("risk")]
        formula = math("R(cᵢ|x) = Σⱼ λᵢⱼ P(cⱼ|x)") + "  式2 (7.1)"
        return Section(say("Risk"), formula, header, lines, notes)

    def decision_section(self, posterior: Vector) -> Section:
        if self.risk:
            formula, least = say("the least risk") + "  式1 (7.3)", min(self.risk)
            best = [each for each, risk in zip(self.decisions, self.risk) if risk == least]
        else:
            formula, highest = say("the most probable class") + "  式6 (7.6)", max(posterior)
            best = [c for c, p in zip(self.classes, posterior) if p == highest]
        notes, likeliest = [f"h(x) = {name(self.decision)}"], self.classes[self.ranking()[0]]
        if len(best) > 1:
            notes.append(say("A tie goes to the first of {0}.", listing(best, name, MOST_NAMES)))
        elif self.risk and likeliest != self.decision:
            c = name(likeliest)
            notes.append(say("Without the loss it would be {0}, the most probable class.", c))
        if self.average and len(self.average.weights) > 1:
            notes += [say("It follows the weighted average, not the posterior of this one member.")]
        return Section(say("Decision"), formula, notes=notes)


def no_posterior_section() -> Section:
    cause = say("Every class gives this row probability 0, so P(x) = 0 and 式21 (7.8) is 0/0.")
    cure = say("There is no decision. If counts are the cause, smooth them with alpha > 0 (7.20).")
    return Section(say("No posterior"), notes=[cause, cure])


def detail(line: Line) -> Line:
    return [DETAIL + line[0], *line[1:]]


def exact_lines(values: Sequence[object]) -> list[Line]:
    return [detail([say("exactly"), *map(math, values)])] if values else []


def addition(terms: Sequence[object], n_terms: int) -> str:
    """A sum of `n_terms` terms, of which these are written out."""
    return " + ".join(map(str, terms)) + (" + …" if len(terms) < n_terms else "")


def risk_terms(costs: Vector, posterior: Vector, most: int) -> str:
    """The terms of one risk; with many classes, the largest."""
    largest = nlargest(most, range(len(costs)), key=lambda j: abs(costs[j] * posterior[j]))
    terms = [f"{amount(costs[j])} × {figure(posterior[j])}" for j in sorted(largest)]
    return math(addition(terms, len(costs)))


def explanation(
    classifier: object, x: object, log_joint: Vector, lang: str, draw: Callable[[Steps], object]
) -> Explanation:
    """The working as far as P(c) P(x|c), which every valid row has."""
    model = fitted(classifier)
    factors, skipped = model.evidence(x)
    return Explanation(
        type(classifier).__name__,
        list(model.classes),
        model.prior_factor(),
        factors,
        skipped,
        log_joint,
        variance_settings=model.variance_settings,
        lang=checked_language(lang),
        draw=draw,
    )
