"""Lay an explanation out as the textbook does: prior, conditionals, product, posterior, risk."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest, nsmallest
from math import inf, sqrt

from ..likelihoods.factors import Factor, Normal
from ..maths.vectors import Vector
from .document import Document, Line, Section
from .ranking import log_ratio
from .stages import (
    by_stage,
    cell,
    class_header,
    heading,
    joint_columns,
    joint_terms,
    matrix_lines,
    parameter_line,
    skipped_section,
    variance_note,
)
from .steps import Steps
from .wording import (
    amount,
    column_name,
    feature,
    figure,
    from_log,
    listing,
    log_text,
    mean_text,
    name,
    odds,
    several,
)

MOST_LINES, MOST_CLASSES, MOST_NAMES, WIDEST_MATRIX = 20, 3, 8, 2


class Working:
    def __init__(self, steps: Steps) -> None:
        self.steps = steps
        self.ranking, self.rivals = steps.ranking(), steps.rivals()
        # One class more fits in less room than a table of the others would take.
        few = len(self.ranking) <= MOST_CLASSES + 1
        self.shown = sorted(self.ranking[: None if few else self.limit(MOST_CLASSES)])
        self.header = class_header(steps.classes, self.shown)

    def limit(self, most: int) -> int | None:
        return most if self.steps.abridged else None

    def document(self) -> Document:
        return Document(f"{self.steps.model}: the working for one row", list(self.sections()))

    def sections(self) -> Iterator[Section]:
        steps = self.steps
        if steps.prior and steps.log_joint:
            yield self.stage(steps.prior.kind, [steps.prior])
            factors = steps.strongest(self.limit(MOST_LINES) or len(steps.factors), self.rivals)
            yield from (self.stage(*each) for each in by_stage(factors))
            if steps.skipped:
                yield skipped_section(steps.skipped, self.limit(MOST_NAMES))
            yield self.product(steps.prior, steps.log_joint)
        if steps.posterior is None or steps.log_posterior is None:
            yield self.no_posterior()
            return
        yield self.posterior(steps.log_posterior)
        if len(self.shown) < len(steps.classes):
            yield self.other_classes(steps.log_posterior)
        if steps.risk is not None:
            yield self.risk(steps.posterior, steps.risk)
        yield self.decision(steps.posterior)

    # The factors.

    def stage(self, stage: str, factors: Sequence[Factor]) -> Section:
        lines = [line for factor in factors for line in self.lines(factor)]
        notes = []
        if stage.endswith("density"):
            notes.append(variance_note(self.steps.variance_settings))
        if any(factor.times != 1 for factor in factors):
            notes.append("A word that occurs n times enters the product as P(w|c)ⁿ.")
        if stage.endswith("prior") and len(self.shown) > 2 == len(self.rivals):
            a, b = (name(self.steps.classes[k]) for k in self.rivals)
            notes.append(f"The last column compares the two leading classes, {a} and {b}.")
        header = [*self.header, "favours"] if len(self.rivals) == 2 else self.header
        return Section(*heading(stage, factors), header, lines, notes, by_class=True)

    def lines(self, factor: Factor) -> Iterator[Line]:
        cells = [cell(factor, k, roomy=len(self.shown) <= 2) for k in self.shown]
        yield Line([feature(factor), *cells, *self.favours(factor)])
        if parameters := parameter_line(factor, self.shown):
            yield Line(parameters, detail=True)
        if factor.kind == "joint density":
            yield from self.joint_lines(factor)

    def joint_lines(self, factor: Factor) -> Iterator[Line]:
        terms = joint_terms(factor, self.shown)
        columns = list(zip(joint_columns(factor), factor.value))
        for j, (column, x) in enumerate(columns[: self.limit(MOST_LINES)]):
            normals = [t and Normal(t.mean[j], sqrt(t.covariance[j][j])) for t in terms]
            means = [mean_text(each) if each else "" for each in normals]
            yield Line([f"μ for {column_name(column)} = {name(x)}", *means], detail=True)
        if more := len(columns) - (j + 1):
            yield Line([f"and {several(more, 'more column')}"], detail=True)
        if len(columns) <= (self.limit(WIDEST_MATRIX) or inf):
            yield from matrix_lines(factor, self.shown, detail=True)
        distances = [figure(t.squared_distance) if t else "" for t in terms]
        yield Line(["(x − μ)ᵀΣ⁻¹(x − μ)", *distances], detail=True)
        yield Line(["|Σ|", *(from_log(t.log_determinant) if t else "" for t in terms)], detail=True)

    def favours(self, factor: Factor) -> list[str]:
        """Which of the two leading classes a factor favours, and by what ratio."""
        if len(self.rivals) < 2:
            return []
        gap = log_ratio(*[factor.logs[k] for k in self.rivals])
        if max(factor.logs[k] for k in self.rivals) == -inf:
            return [""]
        if abs(gap) < 1e-12:
            return ["neither"]
        return [f"{name(self.steps.classes[self.rivals[gap < 0]])} ×{odds(abs(gap))}"]

    # From the product to the decision.

    def product(self, prior: Factor, log_joint: Vector) -> Section:
        naive = all(factor.kind != "joint density" for factor in self.steps.factors)
        formula = "P(c) ∏ᵢ P(xᵢ|c)  式23, 式24" if naive else "P(c) p(x|c)  式22"
        cells, logs, notes = [], [], []
        for k in self.shown:
            zeros = [f for f in (prior, *self.steps.factors) if is_zero(f, k)]
            overflow = log_joint[k] == -inf and not zeros
            cells.append("≈ 0" if overflow else from_log(log_joint[k]))
            logs.append("< -1e308" if overflow else log_text(log_joint[k]))
            if zeros:
                culprits = listing(zeros, feature, self.limit(3))
                notes.append(f"Class {name(self.steps.classes[k])} is ruled out by {culprits}.")
        lines = [Line(["P(c, x)", *cells]), Line(["ln", *logs], detail=True)]
        return Section("Product", formula, self.header, lines, notes, by_class=True)

    def no_posterior(self) -> Section:
        notes = [
            "Every class gives this row probability 0, so P(x) = 0 and 式21 would be 0/0.",
            "There is no posterior and no decision. Smooth the counts with alpha > 0 (7.20).",
        ]
        return Section("No posterior", notes=notes)

    def posterior(self, log_posterior: Vector) -> Section:
        formula = (
            "P(c|x) = P(c, x) / Σⱼ P(cⱼ, x)  式21" if self.steps.prior else "from predict_proba"
        )
        line = Line(["P(c|x)", *(from_log(log_posterior[k]) for k in self.shown)])
        return Section("Posterior", formula, self.header, [line], by_class=True)

    def other_classes(self, log_posterior: Vector) -> Section:
        others = self.ranking[len(self.shown) :]
        logs = {"P(c, x)": self.steps.log_joint, "P(c|x)": log_posterior}
        known = {title: vector for title, vector in logs.items() if vector}
        lines = [
            Line([name(self.steps.classes[k]), *(from_log(vector[k]) for vector in known.values())])
            for k in others[:MOST_LINES]
        ]
        more = len(others) - len(lines)
        notes = [f"And {several(more, 'less probable class')}."] if more else []
        return Section("Other classes", "", ["c", *known], lines, notes)

    def risk(self, posterior: Vector, risk: Vector) -> Section:
        steps, most = self.steps, self.limit(MOST_LINES) or len(risk)
        shown = sorted(nsmallest(most, range(len(risk)), key=risk.__getitem__))
        lines = [
            Line(
                [name(steps.decisions[i]), self.risk_sum(steps.loss[i], posterior), figure(risk[i])]
            )
            for i in shown
        ]
        more = len(risk) - len(lines)
        notes = [f"And {several(more, 'riskier decision')}."] if more else []
        header = ["decision", "loss × posterior", "risk"]
        return Section("Risk", "R(cᵢ|x) = Σⱼ λᵢⱼ P(cⱼ|x)  式2", header, lines, notes)

    def risk_sum(self, costs: Vector, posterior: Vector) -> str:
        """The terms of one risk; with many classes, the largest."""
        every = range(len(costs))
        largest = nlargest(len(self.shown), every, key=lambda j: abs(costs[j] * posterior[j]))
        terms = [f"{amount(costs[j])} × {figure(posterior[j])}" for j in sorted(largest)]
        return " + ".join(terms + ["…"] * (len(terms) < len(costs)))

    def decision(self, posterior: Vector) -> Section:
        steps = self.steps
        if steps.risk is None:
            formula, options = "the most probable class  式6", steps.classes
            tied = [p == posterior[self.ranking[0]] for p in posterior]
        else:
            formula, options = "the least risk  式1", steps.decisions
            least = min(steps.risk)
            tied = [risk == least for risk in steps.risk]
        notes = [f"h(x) = {name(steps.decision)}"]
        if len(equals := [each for each, tie in zip(options, tied) if tie]) > 1:
            notes.append(f"A tie goes to the first of {listing(equals, name, MOST_NAMES)}.")
        elif steps.risk and (likeliest := steps.classes[self.ranking[0]]) != steps.decision:
            notes.append(
                f"Without the loss it would be {name(likeliest)}, the most probable class."
            )
        return Section("Decision", formula, notes=notes)


def is_zero(factor: Factor, k: int) -> bool:
    """A density is never 0, though far enough out even its logarithm overflows."""
    return factor.logs[k] == -inf and not factor.kind.endswith("density")
