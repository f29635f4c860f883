"""Find a fitted model's columns in a file: by name, by position, or as one message a line."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable

from . import kinds, layout
from .cells import is_number, name_key
from .forms import find_form
from .grid import Grid
from .options import ONE_COLUMN
from .schema import Schema
from .source import Source
from .survey import Survey
from .table import listing, plural

# Names that mark the first line of a file of messages as its header.
USUAL_TITLES = {"text", "message", "review", "文本"}


def matching_grid(source: Source, schema: Schema, needs_target: bool) -> Grid:
    """The file, with its columns named as the model's training file had them."""
    options, origin = schema.options, schema.origin
    keys = set(map(name_key, schema.titles or ()))

    def read(**changes: object) -> Grid:
        header = origin.header if options.header is None else options.header
        settled = options._replace(**{"header": header, **changes})  # type: ignore[arg-type]
        return Grid(source, lambda cell: name_key(cell) in keys, settled, origin.delimiter)

    if len(schema.kinds) == 1 and not needs_target and not _has_columns(source, schema):
        first_line = name_key(source.top().partition("\n")[0].strip('" '))
        if schema.one_text or first_line in keys:
            header = options.header
            if header is None:
                header = first_line in keys | USUAL_TITLES
            grid = read(delimiter=ONE_COLUMN, header=header)
            grid.rename(list(schema.titles or grid.names))
            return grid
        options = options._replace(delimiter=ONE_COLUMN)
    grid = read()
    if source.is_folder and schema.one_text:
        grid.rename(["file", *(schema.titles or ["text"]), "class"])
        return grid
    if options.header is None and not grid.form.names:
        grid = _with_header_checked(grid, schema, keys, needs_target, read)
    if origin.columns and not (grid.header and origin.header):
        _name_by_position(grid, schema, needs_target)
    return grid


def _has_columns(source: Source, schema: Schema) -> bool:
    """For a model of one column: is the file a table, or is each line one cell, commas and all?"""
    options, origin = schema.options, schema.origin
    form = find_form(source, options, origin.delimiter)
    if options.delimiter or form.delimiter in (ONE_COLUMN, "\t") or form.names:
        return form.delimiter != ONE_COLUMN
    rows, titles = form.first_rows()[1], set(map(name_key, schema.titles or USUAL_TITLES))
    if form.delimiter == " ":  # every sentence has spaces, so they prove little
        return origin.delimiter == " " and not schema.one_text and len(rows[0]) > 1
    if name_key(form.delimiter.join(rows[0])) in titles:
        return False
    if any(titles & set(map(name_key, row)) and len(row) == len(rows[-1]) for row in rows[:10]):
        return True
    if not origin.header:
        return _has_labels(rows, schema) or (origin.delimiter != "\t" and not schema.one_text)
    # In a sentence a space follows each comma. In a header it seldom does.
    like_names = not any(cell.startswith(" ") for cell in rows[0]) or layout.looks_like_names(rows)
    return len(rows) > 1 and layout.evenness(rows) >= 0.9 and like_names


def _has_labels(rows: list[layout.Row], schema: Schema) -> bool:
    """Whether these rows have only known labels where the training file had its labels."""
    return all(map(schema.labels().knows, _label_cells(rows, schema)))


def _label_cells(rows: list[layout.Row], schema: Schema) -> set[str]:
    at = schema.origin.columns.index(schema.origin.target)
    return {cell for row in rows for cell in row[at : at + 1]}


def _with_header_checked(
    grid: Grid, schema: Schema, keys: set[str], needs_target: bool, read: Callable[..., Grid]
) -> Grid:
    """The file was taken to have a header if the training file had one. See whether it does."""
    if grid.header:
        by_name = schema.titles and keys <= set(map(name_key, grid.names))
        if not by_name and (
            layout.looks_like_data(grid.sample) or all(map(is_number, grid.titles))
        ):
            raise grid.missing_header()
        return grid
    labelled = needs_target and schema.origin.columns  # then the first label is a guide
    if not layout.looks_like_names(grid.sample) or (
        labelled and _has_labels(grid.sample[:1], schema)
    ):
        return grid
    if labelled:
        return read(header=True)
    raise grid.error(
        "this looks like a header, but the model's training file had none. "
        "Use --header to skip it, or --no-header if it is data",
        grid.top_line,
    )


def _name_by_position(grid: Grid, schema: Schema, needs_target: bool) -> None:
    """Give the columns the training file's names. Its target may be absent."""
    next(grid.chunks(), None)  # a row of the wrong width is the plainer fault, so it comes first
    names, width = list(schema.origin.columns), len(grid.names)
    at = names.index(schema.origin.target)
    filled = max(j for row in grid.sample for j, cell in enumerate(row, 1) if cell.strip())
    labels, cells = schema.labels(), _label_cells(grid.sample, schema)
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


def find_columns(grid: Grid, schema: Schema, label: int | None) -> list[int]:
    """Where each of the model's columns is in the file."""
    if schema.titles is None:
        return _unnamed_positions(grid, schema, label)
    found = [grid.lookup(title) for title in schema.titles]
    uses = Counter(found)
    absent = [title for title, j in zip(schema.titles, found) if j is None or uses[j] > 1]
    if absent:
        cause = f"the model needs {plural(len(absent), 'more column')}: {listing(absent)}"
        advice = ". If each line is one message, use --delimiter none" if schema.one_text else ""
        raise grid.error(f"{cause}. {grid.offer()}{advice}")
    return [j for j in found if j is not None]


def _unnamed_positions(grid: Grid, schema: Schema, label: int | None) -> list[int]:
    """A model without column names takes the file's columns in order."""
    options = schema.options
    spare = {label, *grid.select(options.ignore, "--ignore"), *grid.unused()}
    found = grid.select(options.text, "--text") if schema.flat else []
    found = found or [j for j in range(len(grid.names)) if j not in spare and grid.titles[j]]
    found = found or [j for j in range(len(grid.names)) if j not in spare]
    if schema.flat and len(found) > 1:
        survey = Survey(grid, found, label)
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
