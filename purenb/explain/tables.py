"""Lay a summary out: the prior, the probability tables, and the most telling features."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import nlargest

from .document import Document, Line, Section
from .factors import Factor, Telling
from .stages import (
    NO_ROWS,
    bell_text,
    by_stage,
    cell,
    class_header,
    heading,
    matrix_lines,
    skipped_section,
    variance_note,
)
from .summary import FEW_CLASSES, Summary
from .wording import column_name, feature, figure, from_log, name, odds, several

MOST_CLASSES, MOST_NAMES, WIDEST_MATRIX = 20, 8, 4


def summary_document(summary: Summary) -> Document:
    size = f"{several(summary.size, 'row')} in {several(len(summary.classes), 'class')}"
    return Document(f"{summary.model}: {size}", list(sections(summary)))


def sections(summary: Summary) -> Iterator[Section]:
    every = range(len(summary.classes))
    shown = sorted(nlargest(MOST_CLASSES, every, key=summary.prior.logs.__getitem__))
    header = class_header(summary.classes, shown)
    for stage, factors in [(summary.prior.kind, [summary.prior]), *by_stage(summary.tables)]:
        title, formula = heading(stage, factors)
        table = [line for factor in factors for line in lines(factor, shown)]
        notes = list(stage_notes(summary, stage, bool(table)))
        titles = ["μ, σ" * (stage == "density"), *header[1:]]
        yield Section(title, formula, titles, table, notes, by_class=True)
    if summary.skipped:
        yield skipped_section(summary.skipped, MOST_NAMES)
    if summary.telling:
        yield telling_section(summary.shortlist, summary.telling)


def lines(factor: Factor, shown: Sequence[int]) -> Iterator[Line]:
    if factor.kind == "density":
        bells = [bell_text(factor.terms[k]) or NO_ROWS for k in shown]
        yield Line([column_name(factor.column), *bells])
    elif factor.kind == "joint density":
        if len(factor.column) <= WIDEST_MATRIX:
            yield from matrix_lines(factor, shown, detail=False)
    elif len(shown) <= FEW_CLASSES:
        yield Line([feature(factor), *(cell(factor, k, len(shown) <= 2) for k in shown)])
    else:
        yield Line([feature(factor), *(from_log(factor.logs[k]) for k in shown)])


def stage_notes(summary: Summary, stage: str, tabled: bool) -> Iterator[str]:
    if stage.endswith("prior") and len(summary.classes) > MOST_CLASSES:
        yield f"The tables show the {MOST_CLASSES} classes with the largest priors."
    elif stage == "density":
        yield variance_note(summary.variance_settings)
    elif stage == "joint density":
        if not tabled:
            yield "Σ is too wide to show; it is in covariance_."
        yield "The ranking takes each column alone, without its correlations."


def telling_section(telling: Sequence[Telling], every: Sequence[Telling]) -> Section:
    table = [Line([telling_feature(each), odds(each.log_ratio), *pair(each)]) for each in telling]
    notes = []
    if any(each.kind == "density" for each in telling):
        notes.append("A measurement is taken at the class mean where its ratio is largest.")
    if len(telling) < len(every):
        notes.append(
            f"These are {len(telling):,} of {len(every):,} features; the tables are cut too."
        )
    if list(telling) != list(every[: len(telling)]):
        notes.append("Each column gives only its first few, so that others can be seen.")
    formula = "the likelihood ratio P(xᵢ|a) / P(xᵢ|b)"
    header = ["", "ratio", "a: most likely in", "b: least likely in"]
    return Section("Most telling", formula, header, table, notes)


def telling_feature(each: Telling) -> str:
    if each.kind == "density":
        return f"{column_name(each.column)} = {figure(each.value)}"
    return feature(each)


def pair(each: Telling) -> list[str]:
    return [name(each.favours), name(each.against)] if each.log_ratio > 1e-12 else ["", ""]
