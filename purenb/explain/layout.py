"""What an explanation and a summary share: their forms, and a section for each stage."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ..inputs.labels import grouped
from .document import CLASS, Document, Line, Section, math
from .factors import Estimate, Factor, Normal, Ratio, Skipped
from .forms import PAGE, html, html_text, latex, markdown, terminal
from .kinds import STAGES, Stage, feature, stage_of
from .phrases import CHINESE, language, say
from .wording import amount, column_name, figure, listing, name, number_cell

MOST_NAMES = 8  # in a list
FEW_CLASSES = 4  # whose tables fit side by side, with their counts


class Layout:
    """Tables with a column for each class. They show in a terminal, a file and a notebook."""

    # A subclass has these.
    lang: str
    classes: Sequence[Any]
    shown: Sequence[int]  # the positions of the classes that have a column
    title: Callable[[], str]
    sections: Callable[[], Iterator[Section]]
    factor_lines: Callable[[Factor], Iterator[Line]]
    stage_header: Callable[[Stage], Line]
    stage_notes: Callable[[Stage, Sequence[Factor]], Iterator[str]]

    def picture(self) -> str:
        """SVG for the end of a web page, or nothing."""
        return ""

    def document(self) -> Document:
        with language(self.lang):
            return Document(self.title(), list(self.sections()))

    def __repr__(self) -> str:
        return "\n".join(terminal(self.document()))

    def to_markdown(self) -> str:
        return "\n\n".join(markdown(self.document())) + "\n"

    def to_latex(self) -> str:
        """A whole document, ready to compile."""
        return latex(self.document())

    def to_html(self) -> str:
        """A whole page, with no scripts and nothing to fetch."""
        title = html_text(self.document().title)
        return PAGE.format(lang=self.lang, title=title, body=self._repr_html_())

    def _repr_html_(self) -> str:
        return "\n".join(html(self.document(), self.picture()))

    def stage_sections(self, factors: Iterable[Factor]) -> Iterator[Section]:
        """The factors of each stage, under its title and its formula."""
        for stage, group in groupby(in_stage_order(factors), stage_of):
            own = list(group)
            header, notes = self.stage_header(stage), list(self.stage_notes(stage, own))
            lines = [line for factor in own for line in self.factor_lines(factor)]
            yield Section(say(stage.title), stage_formula(stage, own), header, lines, notes)

    def header(self, first: str = "") -> Line:
        return self.line(first, self.classes, lambda c: CLASS + name(c))

    def line(self, label: str, values: Any, write: Callable[[Any], str] = number_cell) -> Line:
        """`values` has an entry for every class. By default it is a logarithm."""
        return [label, *("" if values[k] is None else write(values[k]) for k in self.shown)]

    def factor_line(self, label: str, factor: Factor) -> Line:
        return [label, *(factor.cell(k, roomy=len(self.shown) <= 2) for k in self.shown)]

    def parameter_line(self, factor: Factor) -> Line:
        """The names of a distribution's parameters, then their values in each class. Or nothing."""
        term = next(filter(None, factor.terms), None)
        if isinstance(term, Normal):
            return self.line(math("μ, σ"), factor.terms, Normal.text)
        if isinstance(term, Estimate) and term.estimates:
            family, *parameters = [say(name(each)) for each in (term.name, *term.estimates)]
            label = say("{0}: {1}", family, ", ".join(parameters))
            return self.line(label, factor.terms, Estimate.text)
        return []

    def matrix_lines(self, factor: Any) -> Iterator[Line]:
        """Σ of a joint density, a row at a time."""
        for j, column in enumerate(factor.column):
            rows = [term and " ".join(map(figure, term.covariance[j])) for term in factor.terms]
            yield self.line(say("Σ, row {0}", column_name(column)), rows, math)


def in_stage_order(factors: Iterable[Factor]) -> list[Factor]:
    return sorted(factors, key=lambda factor: STAGES.index(stage_of(factor)))


def stage_formula(stage: Stage, factors: Sequence[Factor]) -> str:
    ratios = [term for factor in factors for term in factor.terms if isinstance(term, Ratio)]
    unsmoothed = ratios and not any(ratio.alpha_sum for ratio in ratios)
    form = stage.formula if unsmoothed else stage.smoothed or stage.formula
    if form in CHINESE:  # it is a phrase, not a formula
        return say(form)
    formula, space, number = form.partition("  ")
    return math(say(formula)) + space + number


def variance_notes(settings: Mapping[str, float]) -> Iterator[str]:
    """How the variances were estimated, unless they were given."""
    if not settings:
        return
    ddof, symbol = settings["ddof"], "Σ" if "reg_param" in settings else "σ²"
    size, per_class = ("|D|", "N") if settings.get("shared_covariance") else ("|D_c|", "")
    divisor = f"{size} − {amount(ddof)}{per_class}".replace(" 1N", " N") if ddof else size
    estimates = "式18 (7.12)", math(symbol), "式19 (7.13)", math(divisor), amount(ddof)
    yield say("μ is {0}. {1} is {2}, divided by {3} (ddof={4}).", *estimates)
    if settings.get("shared_covariance"):
        yield say("All N classes share one Σ, from the rows of all of them.")
    if settings.get("var_smoothing"):
        yield say("It is smoothed with var_smoothing={0}.", math(f"{settings['var_smoothing']:g}"))
    if settings.get("reg_param"):
        yield say("It is shrunk with reg_param={0}.", math(f"{settings['reg_param']:g}"))


def skipped_section(skipped: Sequence[Skipped], most: int) -> Section:
    notes = [
        say("{0}: {1}", say(reason).capitalize(), listing(cells, feature, most))
        for reason, cells in grouped([each.reason for each in skipped], skipped).items()
    ]
    return Section(say("Skipped"), say("no evidence, so a factor of 1 in every class"), notes=notes)
