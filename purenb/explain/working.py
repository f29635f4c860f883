"""Lay an explanation out as the textbook does: prior, conditionals, product, posterior, risk."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest, nsmallest
from math import inf, log, sqrt

from ..maths.averaging import log_average
from ..maths.bayes import log_sum, posterior
from ..maths.decision import conditional_risk
from ..maths.vectors import Vector
from .document import Document, Line, Section, math
from .exact import exact_joints, fraction
from .factors import Factor, Normal, Ratio
from .kinds import GIVEN, JOINT_DENSITY, NO_PRIOR, Stage, feature, of_cell, stage_of
from .phrases import say
from .ranking import log_ratio
from .stages import (
    by_stage,
    cell,
    class_header,
    joint_columns,
    joint_terms,
    matrix_lines,
    parameter_line,
    skipped_section,
    stage_section,
    variance_notes,
)
from .steps import Average, Steps
from .wording import (
    amount,
    column_name,
    figure,
    from_log,
    listing,
    log_text,
    mean_text,
    name,
    number_cell,
    odds,
    precise_cell,
    several,
)

MOST_LINES, MOST_CLASSES, MOST_NAMES, WIDEST_MATRIX = 20, 3, 8, 2


class Working:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.ranking, self.rivals = steps.ranking(), steps.rivals()
        # With exactly one class more, show them all.
        few = len(self.ranking) <= MOST_CLASSES + 1
        self.shown = sorted(self.ranking[: None if few else self.limit(MOST_CLASSES)])
        self.header = class_header(steps.classes, self.shown)
        self.factors = steps.strongest(self.limit(MOST_LINES) or len(steps.factors), self.rivals)
        # The exact P(c, x) and P(c|x), where every factor is a ratio.
        every = [steps.prior, *steps.factors] if steps.prior else []
        self.joints = exact_joints(every, len(steps.classes)) if every and few else None
        exact = self.joints and any(self.joints) and steps.temperature == 1 and not steps.average
        self.exact = posterior(self.joints) if self.joints and exact else None

    def limit(self, most: int) -> int | None:
        return most if self.steps.abridged else None

    def document(self) -> Document:
        return Document(
            say("{0}: the working for one row", say(self.steps.model)), list(self.sections())
        )

    def sections(self) -> Iterator[Section]:
        steps = self.steps
        if steps.average and steps.log_posterior:
            yield self.members(steps.average, steps.log_posterior)
        if steps.prior and steps.log_joint:
            yield from (self.stage(*each) for each in by_stage([steps.prior, *self.factors]))
            if steps.skipped:
                yield skipped_section(steps.skipped, self.limit(MOST_NAMES))
            yield self.product(steps.prior, steps.log_joint)
        if steps.posterior is None or steps.log_posterior is None:
            yield self.no_posterior()
            return
        yield self.posterior(steps.average.heaviest if steps.average else steps.log_posterior)
        if len(self.shown) < len(steps.classes):
            yield self.other_classes(steps.log_posterior)
        if steps.risk is not None:
            yield self.risk(steps.posterior, steps.risk)
        yield self.decision(steps.posterior)

    def members(self, average: Average, log_posterior: Vector) -> Section:
        def line(label: str, weight: str, logs: Vector) -> Line:
            return Line([label, weight, *(number_cell(logs[k]) for k in self.shown)])

        weights, said = average.weights, average.log_posteriors
        lines = [line(each, math(figure(weights[each])), said[each]) for each in weights]
        lines.append(line(say("average"), "", log_average([*said.values()], [*weights.values()])))
        if average.temperature != 1:
            lines.append(line(say("with T = {0}", figure(average.temperature)), "", log_posterior))
        note = say("The decision uses the last line. Below is the working of the first member.")
        header = [say("member"), say("weight"), *self.header[1:]]
        formula = math("P(c|x) = Σⱼ wⱼ Pⱼ(c|x)") + "  §8.4"
        return Section(say("Weighted average"), formula, header, lines, [note])

    # The factors.

    def stage(self, stage: Stage, factors: Sequence[Factor]) -> Section:
        notes: list[str] = []
        if stage.is_gaussian:
            notes += variance_notes(self.steps.variance_settings)
        if any(factor.times != 1 for factor in factors):
            notes.append(say("A word that occurs n times enters the product as P(w|c)ⁿ."))
        if stage.is_prior and len(self.shown) > 2 and len(self.rivals) == 2:
            a, b = (name(self.steps.classes[k]) for k in self.rivals)
            notes.append(
                say("The last column compares the two leading classes, {0} and {1}.", a, b)
            )
        header = [*self.header, say("favours")] if len(self.rivals) == 2 else self.header
        return stage_section(factors, header, self.lines, notes)

    def lines(self, factor: Factor) -> Iterator[Line]:
        if factor.parts:
            yield from self.parent_lines(factor.parts)
        yield Line([feature(factor), *self.cells(factor), *self.favours(factor)])
        if parameters := parameter_line(factor, self.shown):
            yield Line(parameters, detail=True)
        if stage_of(factor) == JOINT_DENSITY:
            yield from self.joint_lines(factor)

    def cells(self, factor: Factor) -> list[str]:
        return [cell(factor, k, roomy=len(self.shown) <= 2) for k in self.shown]

    def parent_lines(self, spodes: Sequence[Factor]) -> Iterator[Line]:
        """AODE's terms, each with its factors if there are few. Then their sum and their mean."""
        few = sum(len(spode.parts) for spode in spodes) <= (self.limit(2 * MOST_LINES) or inf)
        for spode in spodes[: self.limit(MOST_LINES)]:
            yield Line([feature(spode), *self.cells(spode)])
            for part in spode.parts if few else ():
                label = of_cell(part) if part.given else feature(part)
                yield Line([label, *self.cells(part)], detail=True)
        if more := len(spodes[self.limit(MOST_LINES) or len(spodes) :]):
            yield Line([say("and {0}", several(more, "more column"))])
        sums = [log_sum([spode.logs[k] for spode in spodes]) for k in self.shown]
        yield Line([say("sum"), *map(number_cell, sums)])
        yield Line([say("mean"), *(number_cell(each - log(len(spodes))) for each in sums)])

    def joint_lines(self, factor: Factor) -> Iterator[Line]:
        terms = joint_terms(factor, self.shown)
        columns = list(zip(joint_columns(factor), factor.value))
        for j, (column, x) in enumerate(columns[: self.limit(MOST_LINES)]):
            normals = [t and Normal(t.mean[j], sqrt(t.covariance[j][j])) for t in terms]
            means = [math(mean_text(each)) if each else "" for each in normals]
            yield Line([say("μ for {0} = {1}", column_name(column), name(x)), *means], detail=True)
        if more := len(columns) - (j + 1):
            yield Line([say("and {0}", several(more, "more column"))], detail=True)
        if len(columns) <= (self.limit(WIDEST_MATRIX) or inf):
            yield from matrix_lines(factor, self.shown, detail=True)
        distances = [math(figure(t.squared_distance)) if t else "" for t in terms]
        yield Line([math("(x − μ)ᵀΣ⁻¹(x − μ)"), *distances], detail=True)
        yield Line(
            [math("|Σ|"), *(number_cell(t.log_determinant) if t else "" for t in terms)],
            detail=True,
        )

    def favours(self, factor: Factor) -> list[str]:
        """Which of the two leading classes a factor favours, and by what ratio."""
        if len(self.rivals) < 2:
            return []
        gap = log_ratio(*[factor.logs[k] for k in self.rivals])
        if max(factor.logs[k] for k in self.rivals) == -inf:
            return [""]
        if abs(gap) < 1e-12:
            return [say("neither")]
        return [f"{name(self.steps.classes[self.rivals[gap < 0]])} {math('×' + odds(abs(gap)))}"]

    # From the product to the decision.

    def product(self, prior: Factor, log_joint: Vector) -> Section:
        factors = self.steps.factors
        naive = all(stage_of(f).is_naive and (f.column, f.value) != (None, None) for f in factors)
        formula = math("P(c) ∏ᵢ P(xᵢ|c)") + "  式23 (7.14), 式24 (7.15)"
        formula = formula if naive else math("P(c) p(x|c)") + "  式22"
        cells, logs, notes = [], [], []
        for k in self.shown:
            zeros = [f for f in (prior, *factors) if is_zero(f, k)]
            overflow = log_joint[k] == -inf and not zeros
            cells.append("≈ 0" if overflow else from_log(log_joint[k]))
            logs.append("< " + math("-1e308") if overflow else math(log_text(log_joint[k])))
            notes.append(self.multiplication(prior, k, cells[-1]))
            if zeros:
                culprits = listing(zeros, feature, self.limit(3))
                notes.append(
                    say("Class {0} is ruled out by {1}.", name(self.steps.classes[k]), culprits)
                )
        if stage_of(prior) == NO_PRIOR:
            notes.append(say("Here P(c, x) stands for a score, which may be above 1."))
        lines = [Line([math("P(c, x)"), *map(math, cells)]), Line(["ln", *logs], detail=True)]
        if len(factors) > 1 and all(stage_of(f) == GIVEN for f in factors):
            products = [sum(f.logs[k] for f in factors) for k in self.shown]
            lines.insert(0, Line([math("∏ᵢ P(xᵢ|c)"), *map(precise_cell, products)]))
        lines += self.exact_line(self.joints)
        return Section(say("Product"), formula, self.header, lines, notes, by_class=True)

    def no_posterior(self) -> Section:
        notes = [
            say("Every class gives this row probability 0, so P(x) = 0 and 式21 would be 0/0."),
            say(
                "There is no decision. If counts are the cause, smooth them with alpha > 0 (7.20)."
            ),
        ]
        return Section(say("No posterior"), notes=notes)

    def multiplication(self, prior: Factor, k: int, result: str) -> str:
        """One class's product, written out as with a pencil."""
        factors = [prior, *(each for _, stage in by_stage(self.factors) for each in stage)]
        product = " × ".join(pencil_text(factor, k) for factor in factors)
        exact = f" = {self.joints[k]}" if self.joints and self.joints[k].denominator > 1 else ""
        formula = f"{product}{exact} = {result}".replace("= ≈", "≈")
        return f"P({name(self.steps.classes[k])}, x) = {math(formula)}"

    def exact_line(self, values: Sequence[object] | None) -> list[Line]:
        return [Line([say("exactly"), *map(math, values)], detail=True)] if values else []

    def posterior(self, log_posterior: Vector) -> Section:
        line = Line([math("P(c|x)"), *(number_cell(log_posterior[k]) for k in self.shown)])
        lines, logs = [line, *self.exact_line(self.exact)], self.steps.log_joint
        if not logs:
            return Section(
                say("Posterior"), say("from predict_proba"), self.header, lines, by_class=True
            )
        terms = self.joints or [from_log(logs[k]) for k in self.shown]
        addition = " + ".join([*map(str, terms), *["…"] * (len(terms) < len(logs))])
        exact = f" = {sum(self.joints)}" if self.joints else ""
        notes = (
            [math(f"P(x) = {addition}{exact} = {from_log(log_sum(logs))}")]
            if max(logs) > -inf
            else []
        )
        formula = math("P(c|x) = P(c, x) / P(x)") + "  式21 (7.8)"
        if self.steps.temperature != 1:
            formula = math("P(c|x) = P(c, x)^(1/T) / Σⱼ P(cⱼ, x)^(1/T)")
            notes = [say("The temperature is T = {0}.", figure(self.steps.temperature))]
        return Section(say("Posterior"), formula, self.header, lines, notes, by_class=True)

    def other_classes(self, log_posterior: Vector) -> Section:
        others = self.ranking[len(self.shown) :]
        logs = {math("P(c, x)"): self.steps.log_joint, math("P(c|x)"): log_posterior}
        known = {title: vector for title, vector in logs.items() if vector}
        lines = [
            Line(
                [
                    name(self.steps.classes[k]),
                    *(number_cell(vector[k]) for vector in known.values()),
                ]
            )
            for k in others[:MOST_LINES]
        ]
        more = len(others) - len(lines)
        notes = [say("And {0}.", several(more, "less probable class"))] if more else []
        return Section(say("Other classes"), "", ["c", *known], lines, notes)

    def risk(self, posterior: Vector, risk: Vector) -> Section:
        steps, most = self.steps, self.limit(MOST_LINES) or len(risk)
        shown = sorted(nsmallest(most, range(len(risk)), key=risk.__getitem__))
        lines = []
        for i in shown:
            costs = steps.loss[i]
            lines.append(
                Line(
                    [
                        name(steps.decisions[i]),
                        self.risk_sum(costs, posterior),
                        math(figure(risk[i])),
                    ]
                )
            )
            exact_costs = [each for each in map(fraction, costs) if each is not None]
            if self.exact and len(exact_costs) == len(costs):
                terms = " + ".join(f"{cost} × {p}" for cost, p in zip(exact_costs, self.exact))
                lines += self.exact_line([terms, *conditional_risk(self.exact, [exact_costs])])
        more = len(risk) - len(shown)
        notes = [say("And {0}.", several(more, "riskier decision"))] if more else []
        header = [say("decision"), say("loss × posterior"), say("risk")]
        return Section(
            say("Risk"), math("R(cᵢ|x) = Σⱼ λᵢⱼ P(cⱼ|x)") + "  式2 (7.1)", header, lines, notes
        )

    def risk_sum(self, costs: Vector, posterior: Vector) -> str:
        """The terms of one risk; with many classes, the largest."""
        every = range(len(costs))
        largest = nlargest(len(self.shown), every, key=lambda j: abs(costs[j] * posterior[j]))
        terms = [f"{amount(costs[j])} × {figure(posterior[j])}" for j in sorted(largest)]
        return math(" + ".join(terms + ["…"] * (len(terms) < len(costs))))

    def decision(self, posterior: Vector) -> Section:
        steps = self.steps
        if steps.risk is None:
            formula, options = say("the most probable class") + "  式6 (7.6)", steps.classes
            tied = [p == posterior[self.ranking[0]] for p in posterior]
        else:
            formula, options = say("the least risk") + "  式1 (7.3)", steps.decisions
            least = min(steps.risk)
            tied = [risk == least for risk in steps.risk]
        notes = [f"h(x) = {name(steps.decision)}"]
        if len(equals := [each for each, tie in zip(options, tied) if tie]) > 1:
            notes.append(say("A tie goes to the first of {0}.", listing(equals, name, MOST_NAMES)))
        elif steps.risk and (likeliest := steps.classes[self.ranking[0]]) != steps.decision:
            notes.append(
                say("Without the loss it would be {0}, the most probable class.", name(likeliest))
            )
        return Section(say("Decision"), formula, notes=notes)


def is_zero(factor: Factor, k: int) -> bool:
    """A density is never 0, though far enough out even its logarithm overflows."""
    return factor.logs[k] == -inf and not stage_of(factor).is_gaussian


def pencil_text(factor: Factor, k: int) -> str:
    """A factor as it stands in a product: a ratio of counts if it is one, or else a decimal."""
    term = factor.terms[k] if factor.terms else None
    if isinstance(term, Ratio) and term.total + term.alpha_sum and factor.logs[k] > -inf:
        text = f"{amount(term.seen + term.alpha)}/{amount(term.total + term.alpha_sum)}"
        return text if factor.times == 1 else f"({text})^{amount(factor.times)}"
    if term is None or isinstance(term, tuple) or factor.logs[k] == -inf:
        return from_log(factor.logs[k])
    return f"{term:.6g}" if isinstance(term, float) else str(term)
