"""Write the part of an exported model that turns a row into checked cells."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Any

from ..classifiers.kinds import NUMBERS
from ..inputs.cells import ordered
from ..inputs.parameters import Parameters
from ..inputs.tokens import NAMED
from ..likelihoods.base import Column
from ..maths.statistics import Value
from ..tables.cells import EITHER_MARK, PROBABLY_POINT
from ..tables.options import Options
from ..tables.positions import Expected
from .source import Module, literal


class Reading:
    """It collects the check that each column needs, and then writes their source.

    A model of words has one column, None, whose cell is the whole row.
    """

    def __init__(self, module: Module, model: Any) -> None:
        self.module, self.expected = module, Expected(model, Options())
        self.from_file, self.row_form = bool(self.expected.origin.features), model.row_form
        self.names, self.kinds = model.learned_.names, model.learned_.kinds
        self.columns = self.names if self.row_form == "cells" else [None]
        self.checks: dict[Column, str] = {}  # source for the function that checks each cell
        self.values: dict[Column, Collection[Value]] = {}  # of each column of categories
        self.texts: set[Column] = set()
        self.split = ""  # source for the words of the text `{}`

    def take_numbers(self, columns: Iterable[Column], check: str = "_measurement") -> None:
        for j in columns:
            self.checks[j] = check
            self.values.pop(j, None)

    def take_categories(self, j: Column, values: Collection[Value], table: str) -> None:
        """If another member of an average takes numbers there, they are checked as numbers."""
        if j not in self.checks:
            cell = "_number_code(x)" if self.kinds.get(j) == NUMBERS else "x"
            self.checks[j], self.values[j] = f"lambda x: _if_known({cell}, {table})", values

    def take_words(self, j: Column, parameters: Parameters) -> None:
        if self.row_form == "counts":
            is_flag = "binarize" in parameters
            self.checks[j] = (
                f"lambda x: _flag(x, {parameters['binarize']!r})" if is_flag else "_count"
            )
            return
        if callable(tokenizer := parameters["tokenizer"]):
            raise ValueError("a model with your own tokenizer cannot be exported; use a named one")
        self.split = "_" + NAMED[tokenizer].__name__ + "({})"
        if parameters["ngrams"] > 1:
            self.split = f"_with_ngrams({self.split}, {parameters['ngrams']})"
        self.texts.add(j)
        self.checks[j] = f"lambda x: {self.split.format('_string(x)')}"

    def file_check(self, j: Column, name: Column) -> str:
        """Like `checks[j]`, but it also reads strings, with the options of the training file."""
        origin, options = self.expected.origin, self.expected.options
        are_numbers = j not in self.texts
        if j in self.values:
            are_numbers = any(type(x) in (int, float) for x in self.values[j])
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
            codes = literal(ordered(cells.codes))
            missing = f"lambda x: _is_missing(x, {words}, {codes}, {mark!r})"
        if j in self.texts:
            call = f"_file_text(x, {self.checks[j]}, {missing})"
        elif j in self.values:
            spelled = f"_Spellings({literal(ordered(self.values[j]))}, {options.case == 'keep'})"
            known = self.module.define(f"{j} values", spelled, last=True)
            call = f"_file_category(x, {known}, {missing}, {mark!r})"
            if are_numbers:
                strict = self.kinds.get(j) == NUMBERS
                call = f"_file_code(x, {known}, {missing}, {mark!r}, {strict})"
        else:
            unit = literal(origin.units.get(str(name)))
            call = f"_file_number(x, {self.checks[j]}, {unit}, {missing}, {mark!r})"
        return self.module.define("read", f"lambda x: {call}", last=True)

    def example(self) -> str:
        """Source for a row that the model takes."""
        if self.row_form == "text":
            return literal("some words")
        names = self.expected.kinds
        if self.row_form == "counts" and not self.names:
            return literal({"some": 1, "words": 2})
        if self.row_form == "counts" or len(names) > 12:
            return f"[None] * {len(names)}"
        cells: list[Any] = []
        for j in names:
            if j in self.values:
                cells += ordered(self.values[j])[:1] or [None]
            else:
                cells.append("some words" if j in self.texts else 1)
        return literal(cells)

    def cells(self) -> str:
        """Source for the checked cells of `row`."""
        if self.row_form == "counts" and not self.from_file:
            names = self.module.table("columns", self.names) if self.names else "None"
            return f"[_bag_of(row, {names}, {self.checks[None]})]"
        lines = []
        for name in self.expected.kinds:
            j = name if self.row_form == "cells" else None  # a model of words has just one column
            check = self.file_check(j, name) if self.from_file else self.checks[j]
            lines.append(f"    ({literal(name)}, {check}),")
        columns = self.module.define("columns", "\n".join(["[", *lines, "]"]), last=True)
        row = "row"
        if self.expected.one_text:
            row = "[row] if row is None or isinstance(row, (str, float)) else row"
        cells = f"_cells_of({row}, {columns}, {self.from_file})"
        if self.row_form == "counts":
            return f"[dict(zip([column[0] for column in {columns}], {cells}))]"
        return cells
