"""Write the part of an exported model that turns a row into checked cells."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..classifiers.auto import AutoBayes
from ..classifiers.binned import Binned
from ..classifiers.wrapper import Wrapper
from ..errors import show
from ..explain import columns as views
from ..explain.model import Fitted, fitted, with_rows
from ..explain.ranking import log_ratio
from ..inputs.cells import ordered
from ..inputs.tokens import NAMED
from ..likelihoods.base import Column
from ..likelihoods.poisson import Poisson
from ..tables.cells import EITHER_MARK, PROBABLY_COMMA, PROBABLY_POINT
from ..tables.options import Options
from ..tables.positions import Expected
from .source import Module, literal


def classifiers_in(model: Any, binned: frozenset[Column] = frozenset()) -> Iterator[Any]:
    """Each classifier inside a model, with the columns that it gets as ranges."""
    if isinstance(model, AutoBayes):
        for member in model.members_.values():
            yield from classifiers_in(member, binned)
    elif isinstance(model, Wrapper):
        more = model.edges_ if isinstance(model, Binned) else ()
        yield from classifiers_in(model.estimator_, binned.union(more))
    else:
        yield fitted(model), binned


class Reading:
    """`read_as` has "numbers", "categories", "text" or "counts" for each column."""

    def __init__(self, module: Module, model: Any, most_words: int | None) -> None:
        self.module, self.expected = module, Expected(model, Options())
        self.from_file, self.row_form = bool(self.expected.origin.features), model.row_form
        self.read_as: dict[Column, str] = {}
        self.columns: dict[Column, views.ColumnView] = {}
        self.defined: dict[str, str] = {}  # some source → its name
        self.words: dict[Column, list[Any]] = {}
        for inner, binned in classifiers_in(model):
            self.parameters, self.names = inner.parameters, inner.estimates.learned.names
            refuse_own_code(inner)
            for j, column in inner.columns.items():
                takes = "counts" if self.row_form == "counts" else column.takes
                takes = "numbers" if j in binned else takes
                if self.read_as.setdefault(j, takes) != takes:  # the members disagree
                    self.read_as[j] = "numbers"
                self.columns.setdefault(j, column)
                if column.takes == "text" and j not in self.words:
                    self.words[j] = most_telling(column, with_rows(inner), most_words)
                    self.text_rule = (
                        inner.parameters.get("tokenizer"),
                        inner.parameters.get("ngrams"),
                    )
        if most_words is not None and not self.words:
            raise ValueError("words= and --words are for a model that has words, unlike this one")

    def check(self, j: Column) -> str:
        """Source for a function that checks a cell of this column."""
        column, takes = self.columns[j], self.read_as[j]
        if takes == "text":
            tokenizer, ngrams = self.text_rule
            words = f"{NAMED[tokenizer].__name__}(string(x))"
            return "lambda x: " + (words if ngrams == 1 else f"with_ngrams({words}, {ngrams})")
        if takes == "categories":
            return f"lambda x: if_known(x, {self.values(j)})"
        if isinstance(column, views.WordFlags):
            return f"lambda x: flag(x, {self.parameters['binarize']!r})"
        if isinstance(column, views.OwnDistribution):
            return "lambda x: count(x, whole=True)"
        return "count" if takes == "counts" else "measurement"

    def values(self, j: Column) -> str:
        return self.module.table(j, set(self.columns[j].support().values))

    def spelled(self, j: Column, name: Column) -> str:
        """Source for a function that reads a string of a file, as `purenb predict` would."""
        if not self.from_file:
            return "None"
        origin, options, takes = self.expected.origin, self.expected.options, self.read_as[j]
        values = self.columns[j].support().values if takes == "categories" else ()
        are_numbers = takes in ("numbers", "counts") or any(type(x) in (int, float) for x in values)
        cells = options.missing_cells(has_null=False)
        spellings = cells.among_numbers if are_numbers else cells.among_words
        usual = origin.decimal_of(name)
        unknown = EITHER_MARK if origin.delimiter == ";" and are_numbers else PROBABLY_POINT
        mark = {",": PROBABLY_COMMA, ".": PROBABLY_POINT}.get(usual, unknown)
        words = self.module.table("missing", ordered(spellings))
        missing = f"lambda x: x in {words}"
        if cells.codes:
            missing = f"lambda x: is_missing(x, {words}, {literal(ordered(cells.codes))}, {mark!r})"
        if takes == "text":
            return self.reader(f"spelled_text(x, {missing})")
        if takes != "categories":
            unit = literal(origin.units.get(str(name)))
            return self.reader(f"spelled_number(x, {unit}, {missing}, {mark!r})")
        known = self.define("SPELLINGS", f"Spellings({self.values(j)}, {options.case == 'keep'})")
        return self.reader(f"spelled_category(x, {known}, {missing}, {mark!r})")

    def reader(self, body: str) -> str:
        return self.define("read", f"lambda x: {body}")

    def define(self, title: str, source: str) -> str:
        """A name for this source. Columns that are read alike share one."""
        return self.defined.setdefault(source, f"{title}_{len(self.defined) + 1}")

    def example(self) -> str:
        """Source for a row that the model takes."""
        if self.row_form == "text":
            return literal("some words")
        names = self.expected.kinds
        if self.row_form == "counts" and not self.names:
            return literal(dict.fromkeys(self.words[None][:2], 1))
        if self.row_form == "counts" or len(names) > 12:
            return f"[None] * {len(names)}"
        cells: list[Any] = []
        for j in names:
            if self.read_as[j] == "categories":
                cells += ordered(self.columns[j].support().values)[:1] or [None]
            else:
                cells.append("some words" if self.read_as[j] == "text" else 1)
        return literal(cells)

    def source(self) -> tuple[str, str]:
        """The statement that lists the columns, and an expression for the cells of `row`."""
        if self.row_form == "counts" and not self.from_file:
            names = self.module.table("columns", list(self.names)) if self.names else "None"
            return "", f"[bag_of(row, {names}, {self.check(None)})]"
        # A model of words has one column of its own, which a file spreads over one or several.
        pairs = [(j, j) if self.row_form == "cells" else (None, j) for j in self.expected.kinds]
        lines = [
            f"    ({literal(name)}, {self.check(j)}, {self.spelled(j, name)})," for j, name in pairs
        ]
        row = "row"
        if self.expected.one_text:
            row = "[row] if row is None or isinstance(row, (str, float)) else row"
        cells = f"cells_of({row}, COLUMNS, {self.from_file})"
        if self.row_form == "counts":
            cells = f"[list(zip([column[0] for column in COLUMNS], {cells}))]"
        defined = [f"{name} = {source}" for source, name in self.defined.items()]
        return "\n".join([*defined, "COLUMNS = [", *lines, "]"]), cells


def refuse_own_code(model: Fitted) -> None:
    if callable(model.parameters.get("tokenizer")):
        raise ValueError("a model with your own tokenizer cannot be exported; use a named one")
    for j, kind in (model.parameters.get("kinds") or {}).items():
        if not isinstance(kind, (str, Poisson)):
            raise ValueError(
                f"column {show(j)} has your own distribution, so it cannot be exported"
            )


def most_telling(column: views.ColumnView, among: Sequence[int], most: int | None) -> list[Any]:
    """The words that gave most evidence in training: their count times their widest log ratio."""
    words = ordered(column.support().values)
    if most is None or most >= len(words):
        return words
    counts = [
        own.present if hasattr(own, "present") else own.table.seen for own in column.densities
    ]

    def evidence(word: Any) -> float:
        logs = [column.term(k, word, column.factor_kinds[0])[0] for k in among]
        return float(
            sum(own.get(word, 0) for own in counts) * min(log_ratio(max(logs), min(logs)), 1000)
        )

    return ordered(sorted(words, key=evidence, reverse=True)[:most])
