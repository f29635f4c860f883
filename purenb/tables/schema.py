"""What a fitted model expects of a row: its columns, their kinds and their categories."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import show
from .cells import NUMBER, Names, two_readings
from .columns import CellError, KnownCategories, Numbers, Text
from .options import Options
from .origin import origin_of
from .stream import Converter
from .table import TableError, listing

READ_AS = {"numbers": "gaussian", "categories": "categorical", "text": "text"}


class Schema:
    """`titles` are the names to look for in a file; None if the model's columns have none."""

    def __init__(self, model: Any, options: Options) -> None:
        model = model.estimator_ if hasattr(model, "loss") else model  # inside a MinimumRisk
        if not hasattr(model, "origin_"):
            raise TableError(f"model must be a fitted purenb classifier, not {show(model)}")
        self.origin = origin = origin_of(model)
        self.options = options._replace(
            case=options.case or origin.case or None,
            missing=[*origin.missing, *options.missing],
            not_missing=[*origin.not_missing, *options.not_missing],
        )
        self.classes, self.flat = list(model.classes_), model.row_form == "text"
        self.categories = dict(getattr(model, "categories_", {}))
        self.titles: list[str] | None
        if self.flat:
            self.titles = list(origin.features[:1]) or None
            self.kinds: dict[Any, str] = dict.fromkeys(self.titles or ["text"], "text")
        else:
            named = hasattr(model, "feature_names_in_")
            names = list(model.feature_names_in_ if named else range(model.n_features_in_))
            self.titles = list(map(str, names)) if named else None
            self.kinds = dict.fromkeys(names, "gaussian")
        if model.row_form == "cells":
            self.kinds = {name: READ_AS[takes] for name, takes in model.cell_types_.items()}
        self.one_text = list(self.kinds.values()) == ["text"]
        # A count model that learned from mappings takes nothing else.
        self._mappings = bool(self.titles) and model.row_form == "counts"

    def reads_numbers(self, name: Any) -> bool:
        values = self.categories.get(name, ())
        return self.kinds[name] == "gaussian" or any(type(v) in (int, float) for v in values)

    def converter(self, name: Any, decimal: str, learning: bool, options: Options) -> Converter:
        missing = options.missing_spellings(among_numbers=self.reads_numbers(name))
        if self.kinds[name] == "categorical":
            return KnownCategories(self.categories[name], missing, options.case, decimal, learning)
        return Text(missing) if self.kinds[name] == "text" else Numbers(missing, decimal)

    def labels(self, learning: bool = False, options: Options | None = None) -> KnownCategories:
        options = options or self.options
        missing, decimal = options.missing_spellings(), options.decimal or "."
        return KnownCategories(self.classes, missing, options.case, decimal, learning)

    def shaped(self, rows: Sequence[Any]) -> Sequence[Any]:
        """Tuples of values, in the form that the model takes."""
        if self.flat:
            return [text for (text,) in rows]
        return [dict(zip(self.kinds, row)) for row in rows] if self._mappings else rows

    def typed_row(self, arguments: Sequence[str]) -> Any:
        """The row that COLUMN=VALUE arguments spell. A column left out is missing."""
        titles = self.titles or [str(j) for j in range(1, len(self.kinds) + 1)]
        spare = set(self.origin.columns) - set(titles)  # the target, and what training left out
        names, keys = Names([*titles, *spare]), list(self.kinds)
        values: dict[int, Any] = {}
        for argument in arguments:
            j, cell = self._split(argument, names, titles)
            if j in values:
                raise TableError(f"column {show(titles[j])} is given twice")
            if j < len(keys):
                values[j] = self._typed_value(keys[j], titles[j], cell.strip())
        return self.shaped([tuple(map(values.get, range(len(keys))))])[0]

    def _split(self, argument: str, names: Names, titles: list[str]) -> tuple[int, str]:
        """A name and a value may each contain "=". Where there is one column, it needs no name."""
        cuts = [at for at, character in enumerate(argument[:1000]) if character in "=＝"]
        for at in cuts:
            if len(found := names.find(argument[:at])) == 1:
                return found[0], argument[at + 1 :]
        if self.one_text and (not cuts or " " in argument[: cuts[0]]):
            return 0, argument
        if self.flat and not self.titles and cuts:
            return 0, argument[cuts[0] + 1 :]
        fault = f"the model has no column {show(argument[: cuts[0]])}" if cuts else show(argument)
        fault += "" if cuts else " is not COLUMN=VALUE (quote a name or value that has spaces)"
        raise TableError(f"{fault}. The columns are {listing(titles, 40)}")

    def _typed_value(self, name: Any, title: str, cell: str) -> Any:
        usual = self.origin.decimal_of(title)
        fits = [mark for mark in (usual or ".", ".", ",") if NUMBER[mark].fullmatch(cell)]
        decimal = self.options.decimal or (fits[0] if fits else ",")
        settled = self.options.decimal or usual == ","
        doubtful = "," in cell and self.reads_numbers(name) and not settled
        try:
            if doubtful and (cause := two_readings(cell)):
                raise CellError(cell, cause)
            return self.converter(name, decimal, False, self.options).convert([cell])[0]
        except CellError as error:
            raise TableError(f"column {show(title)}: {error}") from None
