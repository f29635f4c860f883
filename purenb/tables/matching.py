"""Read a file for a fitted model: find the model's columns, and spell values as it knows them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import Any

from ..errors import show
from . import kinds, layout
from .cells import is_number, name_key
from .columns import KnownCategories
from .grid import Grid
from .options import Options
from .schema import Schema
from .source import Source
from .stream import batches, convert
from .survey import Survey
from .table import Batch, Table, listing, plural


def matching_table(source: Source, model: Any, target: str | None, options: Options) -> Table:
    schema = Schema(model, options)
    options = schema.options
    grid = _grid(source, schema, target)
    grid.keep_empty = target is None
    if schema.origin.columns and not (grid.header and schema.origin.header):
        _name_by_position(grid, schema, needs_target=target is not None)
    label = _find_target(grid, target)
    positions = _positions(grid, schema, label)
    surveyed = [j for j, name in zip(positions, schema.kinds) if schema.reads_numbers(name)]
    survey = Survey(grid, surveyed, label, options)
    survey.run()
    usual = {j: schema.origin.decimal_of(name) for j, name in zip(positions, schema.kinds)}
    same_style = grid.delimiter in (schema.origin.delimiter, layout.ONE_COLUMN)
    marks = survey.decimal_marks(surveyed, usual, trusted=same_style)
    converters = {
        j: schema.converter(k, marks.get(j, ".")) for j, k in zip(positions, schema.kinds)
    }
    labels = None if label is None else _known_labels(survey, label, schema)
    notes = survey.notes()
    if unused := [name for j, name in enumerate(grid.names) if j not in converters and j != label]:
        notes.append(f"not used by the model: {listing(unused)}")
    n_notes = len(notes)

    def stream() -> Iterator[Batch]:
        known = {j: each for j, each in converters.items() if isinstance(each, KnownCategories)}
        for each in known.values():
            each.n_unseen = 0
        for lines, rows, truth in batches(survey, converters, labels):
            yield lines, schema.shaped(rows), truth
        notes[n_notes:] = [
            f"{show(grid.names[j])} has {plural(each.n_unseen, 'cell')} with a value never seen in "
            f"training, which carries no evidence: {listing(each.examples)}"
            for j, each in known.items()
            if each.n_unseen
        ]

    return Table(source.name, schema.kinds, stream, notes)


def _grid(source: Source, schema: Schema, target: str | None) -> Grid:
    options, origin = schema.options, schema.origin
    keys = set(map(name_key, schema.titles or ()))
    header = origin.header if options.header is None else options.header
    delimiter = options.delimiter
    if not delimiter and len(schema.kinds) == 1 and target is None:
        # A file of one column has no delimiter, whatever commas its cells hold.
        top = source.top()
        first = top.partition("\n")[0]
        alone = not header and origin.delimiter == "\t" and "\t" not in top
        if alone or name_key(first.strip('" ')) in keys:
            delimiter = layout.ONE_COLUMN
    settled = options._replace(header=header, delimiter=delimiter)
    grid = Grid(source, lambda cell: name_key(cell) in keys, settled)
    if options.header is None:
        if not header and target in origin.columns:  # the first label shows whether it is a header
            cells = grid.sample[0][origin.columns.index(str(target)) :][:1]
            known = KnownCategories(schema.classes, options.missing_spellings(), None, ".")
            if all(map(known.knows, cells)):
                return grid
            if layout.looks_like_names(grid.sample):
                return Grid(source, lambda cell: False, settled._replace(header=True))
        if not header and layout.looks_like_names(grid.sample):
            raise grid.error(
                "this looks like a header, but the model's training file had none. "
                "Use --header to skip it, or --no-header if it is data",
                grid.top_line,
            )
        by_name = schema.titles and keys <= set(map(name_key, grid.names))
        like_data = layout.looks_like_data(grid.sample) or all(map(is_number, grid.titles))
        if header and not by_name and like_data:
            raise grid.missing_header()
    return grid


def _find_target(grid: Grid, target: str | None) -> int | None:
    j = None if target is None else grid.lookup(target)
    if j is None and target is not None:
        raise grid.error(f"there is no column {show(target)} to score against. {grid.offer()}")
    return j


def _name_by_position(grid: Grid, schema: Schema, needs_target: bool) -> None:
    """Give the columns the training file's names. Its target may be absent."""
    next(grid.chunks(), None)  # a row of the wrong width is the plainer fault, so it comes first
    names, width = list(schema.origin.columns), len(grid.names)
    at = names.index(schema.origin.target)
    filled = max(j for row in grid.sample for j, cell in enumerate(row, 1) if cell.strip())
    labels = KnownCategories(schema.classes, schema.options.missing_spellings(), None, ".")
    cells = {cell for row in grid.sample for cell in row[at : at + 1]}
    labelled = all(map(labels.knows, cells))
    # A delimiter at the end of each line must not pass for the cell of an absent target.
    if not needs_target and (width == len(names) - 1 or (filled < len(names) and not labelled)):
        del names[at]
    elif width >= len(names) and len(cells) > 1 and not any(map(labels.knows, cells)):
        raise grid.error(
            f"column {at + 1} held the labels in training, but here it has "
            f"{listing(sorted(cells), 2)}. Without a header in both, columns match by position"
        )
    if width < len(names) or filled > len(names):
        raise grid.error(
            f"it has {plural(width, 'column')}, but the training file had "
            f"{len(schema.origin.columns)}. Without a header in both, columns match by position"
        )
    grid.rename(names + [f"column {j + 1}" for j in range(len(names), width)])


def _positions(grid: Grid, schema: Schema, label: int | None) -> list[int]:
    """Where each of the model's columns is in the file."""
    if schema.titles is None:
        return _unnamed_positions(grid, schema, label)
    found = [grid.lookup(title) for title in schema.titles]
    uses = Counter(found)
    absent = [title for title, j in zip(schema.titles, found) if j is None or uses[j] > 1]
    if absent:
        cause = f"the model needs {plural(len(absent), 'more column')}: {listing(absent)}"
        raise grid.error(f"{cause}. {grid.offer()}")
    return [j for j in found if j is not None]


def _unnamed_positions(grid: Grid, schema: Schema, label: int | None) -> list[int]:
    """A model without column names takes the file's columns in order."""
    options = schema.options
    spare = {label, *grid.select(options.ignore, "--ignore")}
    found = grid.select(options.text, "--text") if schema.flat else []
    found = found or [j for j in range(len(grid.names)) if j not in spare and grid.titles[j]]
    found = found or [j for j in range(len(grid.names)) if j not in spare]
    if schema.flat and len(found) > 1:
        survey = Survey(grid, found, label, options)
        survey.run()
        profiles = survey.profiles
        prose = [j for j in found if kinds.judge("", profiles[j], survey.n_rows) == "text"]
        found = prose or found
    if len(found) != len(schema.kinds):
        raise grid.error(
            f"the model takes {plural(len(schema.kinds), 'unnamed column')} in order, not "
            f"{len(found)}. Use --ignore for any others. {grid.offer()}"
        )
    return found


def _known_labels(survey: Survey, j: int, schema: Schema) -> KnownCategories:
    grid, options = survey.grid, survey.options
    labels = KnownCategories(schema.classes, survey.missing, options.case, options.decimal or ".")

    def unknown(cell: str) -> str | None:
        if labels.knows(cell):
            return None
        return (
            f"the label {show(cell)} never occurs in training, which has {listing(labels.known)}. "
            "Correct it, or use --new-labels to count such rows as errors"
        )

    for _, cells in () if options.new_labels else survey.chunks():
        convert(grid, j, labels, cells[j])
        if labels.n_unseen:
            raise grid.blame(j, unknown)
    return labels
