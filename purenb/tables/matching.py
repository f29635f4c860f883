"""Read a file for a fitted model, and spell its values as the model knows them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import show
from .columns import KnownCategories
from .grid import Grid
from .options import ONE_COLUMN, Options, Words
from .positions import find_columns, matching_grid
from .schema import Schema
from .source import EncodingError, Source, checked_encoding
from .stream import batches, convert
from .survey import Survey
from .table import Batch, Table, listing, plural


def matching_table(
    source: Source, model: Any, target: str | None, options: Options, purpose: str
) -> MatchingTable:
    """A file that is not UTF-8 has the encoding that the user named in training."""
    try:
        return MatchingTable(source, model, target, options, purpose)
    except EncodingError:
        usual = Schema(model, options).origin.encoding
        if options.encoding or not usual:
            raise
    source.encoding = checked_encoding(usual)
    return MatchingTable(source, model, target, options, purpose)


class MatchingTable(Table):
    """Its `purpose` is to "predict" every row, or to "score" or "learn" the rows with a label."""

    def __init__(
        self, source: Source, model: Any, target: str | None, options: Options, purpose: str
    ) -> None:
        self._model, self._arguments = model, (source, model, target, options)
        self._learning, needs_target = purpose == "learn", purpose != "predict"
        self._schema = schema = Schema(model, options)
        if needs_target and not options.quotes:
            schema.options = schema.options._replace(quotes=schema.origin.quotes or None)
        self._grid = grid = matching_grid(source, schema, needs_target)
        grid.keep_empty = not needs_target
        label = _find_target(grid, target, schema.origin.target, needs_target)
        columns = dict(zip(find_columns(grid, schema, label), schema.kinds))
        numeric = [j for j, name in columns.items() if schema.reads_numbers(name)]
        empty = [j for j, name in enumerate(grid.names) if name in schema.origin.empty]
        empty = empty if self._learning else []
        self._survey = survey = Survey(grid, numeric + empty, label, not needs_target)
        survey.run()
        for j in (j for j in empty if survey.profiles[j].n_numbers + survey.profiles[j].n_words):
            cause = "it had no values in the first file, so the model left it out"
            raise grid.error(f"{cause}. Fit again on all the rows", column=grid.names[j])
        usual = {j: schema.origin.decimal_of(name) for j, name in columns.items()}
        same_style = grid.form.delimiter in (schema.origin.delimiter, ONE_COLUMN)
        marks = survey.decimal_marks(numeric, usual, trusted=same_style)
        self._converters = {
            j: schema.converter(name, marks.get(j, "."), self._learning, grid.options)
            for j, name in columns.items()
        }
        self._labels = schema.labels(self._learning and options.new_labels, grid.options)
        if label is not None and needs_target and not options.new_labels:
            _refuse_new_labels(survey, label, self._labels)
        notes = survey.notes()
        used = {*columns, label, *grid.unused()}
        if unused := [name for j, name in enumerate(grid.names) if j not in used]:
            notes.append(f"not used by the model: {listing(unused)}")
        super().__init__(source.name, schema.kinds, self._batches, notes)
        self._n_notes = len(notes)

    def _batches(self) -> Iterator[Batch]:
        known = {j: x for j, x in self._converters.items() if isinstance(x, KnownCategories)}
        for each in known.values():
            each.n_unseen = 0
        for lines, rows, labels in batches(self._survey, self._converters, self._labels):
            yield lines, self._schema.shaped(rows), labels
        effect = "is learned" if self._learning else "carries no evidence"
        self.notes[self._n_notes :] = [
            f"{show(self._grid.names[j])} has {plural(each.n_unseen, 'cell')} with a value never "
            f"seen in training, which {effect}: {listing(each.examples)}"
            for j, each in known.items()
            if each.n_unseen
        ]

    def update(self) -> Any:
        table = self if self._learning else MatchingTable(*self._arguments, "learn")
        table.teach(self._model.partial_fit, table.batches)
        self.notes = table.notes
        return self._model

    def cells(self, names: Words, option: str) -> tuple[list[str], Iterator[list[Sequence[str]]]]:
        """The full names of these columns, and their cells as written, a batch at a time."""
        grid = self._grid
        chosen = grid.select(names, option)
        chunks = ([columns[j] for j in chosen] for _, columns in grid.chunks())
        return [grid.names[j] for j in chosen], chunks


def _find_target(grid: Grid, named: str | None, usual: str, needed: bool) -> int | None:
    """The column that the user names; or else the one that held the labels in training."""
    if named is not None:
        j = grid.find_target(named)
    else:
        j = grid.lookup(usual) if usual and not grid.source.is_folder else grid.find_target(None)
    if j is None and needed:
        fault = f"there is no column {show(named or usual)} of labels" if named or usual else ""
        raise grid.error(f"{fault or 'name the column of labels with --target'}. {grid.offer()}")
    return j


def _refuse_new_labels(survey: Survey, j: int, labels: KnownCategories) -> None:
    def unknown(cell: str) -> str | None:
        if labels.knows(cell):
            return None
        return (
            f"the label {show(cell)} never occurs in training, which has {listing(labels.known)}. "
            "Correct it, or use --new-labels if it is a new class"
        )

    for _, cells in survey.chunks():
        convert(survey.grid, j, labels, cells[j])
        if labels.n_unseen:
            raise survey.grid.blame(j, unknown)
