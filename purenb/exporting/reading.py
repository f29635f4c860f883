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
from ..tables.cells import EITHER_MARK, PROBABLY_POINT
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

    def words_of(self, text: str) -> str:
        """Source for the words of a text."""
        tokenizer, ngrams = self.text_rule
        words = f"{NAMED[tokenizer].__name__}({text})"
        return words if ngrams == 1 else f"with_ngrams({words}, {ngrams})"

    def check(self, j: Column) -> str:
        """Source for a function that checks a cell of this column."""
        column, takes = self.columns[j], self.read_as[j]
        if takes == "text":
            return f"lambda x: {self.words_of('string(x)')}"
        if takes == "categories":
            values = self.module.table(f"{j} values", set(column.support().values))
            return f"lambda x: if_known(x, {values})"
        if isinstance(column, views.WordFlags):
            return f"lambda x: flag(x, {self.parameters['binarize']!r})"
        if isinstance(column, views.OwnDistribution):
            return "lambda x: count(x, whole=True)"
        return "count" if takes == "counts" else "measurement"

    def file_check(self, j: Column, name: Column) -> str:
        """Like `check`, but it also reads strings, with the options of the training file."""
        origin, options, takes = self.expected.origin, self.expected.options, self.read_as[j]
        values = self.columns[j].support().values if takes == "categories" else ()
        are_numbers = takes in ("numbers", "counts") or any(type(x) in (int, float) for x in values)
        unknown = EITHER_MARK if origin.delimiter == ";" and are_numbers else PROBABLY_POINT
        mark = options.decimal or {",": ",", ".": PROBABLY_POINT}.get(
            origin.decimal_of(name), unknown
        )
        cells = options.missing_cells(has_null=False)
        spellings = cells.among_numbers if are_numbers else cells.among_words
        title = "missing numbers" if are_numbers else "missing words"
        words = self.module.table(title, ordered(spellings))
        missing = f"lambda x: x in {words}"
        if cells.codes:
            missing = f"lambda x: is_missing(x, {words}, {literal(ordered(cells.codes))}, {mark!r})"
        if takes == "text":
            call = f"file_text(x, {self.check(j)}, {missing})"
        elif takes == "categories":
            spelled = f"Spellings({literal(ordered(values))}, {options.case == 'keep'})"
            known = self.module.define(f"{j} values", spelled, last=True)
            call = f"file_category(x, {known}, {missing}, {mark!r})"
        else:
            unit = literal(origin.units.get(str(name)))
            call = f"file_number(x, {self.check(j)}, {unit}, {missing}, {mark!r})"
        return self.module.define("read", f"lambda x: {call}", last=True)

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

    def cells(self) -> str:
        """Source for the checked cells of `row`."""
        if self.row_form == "counts" and not self.from_file:
            names = self.module.table("columns", self.names) if self.names else "None"
            return f"[bag_of(row, {names}, {self.check(None)})]"
        lines = []
        for name in self.expected.kinds:
            j = name if self.row_form == "cells" else None  # a model of words has just one column
            check = self.file_check(j, name) if self.from_file else self.check(j)
            lines.append(f"    ({literal(name)}, {check}),")
        columns = self.module.define("columns", "\n".join(["[", *lines, "]"]), last=True)
        row = "row"
        if self.expected.one_text:
            row = "[row] if row is None or isinstance(row, (str, float)) else row"
        cells = f"cells_of({row}, {columns}, {self.from_file})"
        if self.row_form == "counts":
            return f"[list(zip([column[0] for column in {columns}], {cells}))]"
        return cells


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
