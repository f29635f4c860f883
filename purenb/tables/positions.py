"""Find a fitted model's columns in a file: by name, by position, or as one message on each line."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ..errors import show
from .cells import Spellings, clean, is_number, name_key
from .columns import Column
from .delimited import Delimited, looks_like_data, looks_like_names
from .forms import open_sheet
from .kinds import KINDS, judge
from .options import ONE_COLUMN, Options, origin_of
from .sheet import Chunk, Row, Sheet
from .survey import survey
from .table import TableError, listing, plural
from .text import Text

READ_AS = {takes: kind for kind, takes in KINDS.items()}
USUAL_TITLES = {"text", "message", "review", "文本"}  # of a column of messages


class Expected:
    """What a fitted model expects. `titles` are the names to look for, if it has any."""

    def __init__(self, model: Any, options: Options) -> None:
        self.model = model
        model = model.estimator_ if hasattr(model, "loss") else model  # inside a MinimumRisk
        if not hasattr(model, "origin_"):
            raise TableError(f"model must be a fitted purenb classifier, not {show(model)}")
        self.origin = origin = origin_of(model)
        self.options = options._replace(
            case=options.case or origin.case or None,
            missing=[*origin.missing, *options.missing],
            not_missing=[*origin.not_missing, *options.not_missing],
        )
        self.classes, self.categories = list(model.classes_), getattr(model, "categories_", {})
        self.is_text = model.row_form == "text"  # a row is one string
        names = origin.features[:1] if self.is_text else [*getattr(model, "feature_names_in_", ())]
        self.titles = list(map(str, names))
        self.keys = set(map(name_key, self.titles))
        if self.is_text:
            self.kinds: dict[Any, str] = dict.fromkeys(names or ["text"], "text")
        elif model.row_form == "counts":
            self.kinds = dict.fromkeys(names or range(model.n_features_in_), "gaussian")
        else:
            self.kinds = {name: READ_AS[takes] for name, takes in model.cell_types_.items()}
        self.one_text = list(self.kinds.values()) == ["text"]
        self.takes_mappings = bool(names) and model.row_form == "counts"

    def shaped(self, rows: Sequence[Any]) -> Sequence[Any]:
        """Tuples of values, in the form that the model takes."""
        if self.is_text:
            return [text for (text,) in rows]
        return [dict(zip(self.kinds, row)) for row in rows] if self.takes_mappings else rows

    def is_name(self, cell: str) -> bool:
        return name_key(cell) in self.keys

    def label_cells(self, sheet: Sheet, rows: Sequence[Row]) -> dict[str, bool]:
        """For each cell where the training file had its labels: is it a class, or missing?"""
        at, column = self.origin.columns.index(self.origin.target), Column(sheet, None)
        labels = Spellings(self.classes, keep_case=self.options.case == "keep")
        cells = {clean(cell) for row in rows for cell in row[at : at + 1]}
        return {x: column.is_missing(x) or labels.key(x, ".") in labels.alike for x in cells}


def matching_sheet(text: Text, expected: Expected, needs_labels: bool) -> Sheet:
    """The file, with its columns named as the model's training file had them."""
    options, origin = expected.options, expected.origin
    if needs_labels or origin.quotes in ("single", "backslash"):
        options = options._replace(quotes=options.quotes or origin.quotes or None)
    if guess_header := options.header is None:
        options = options._replace(header=origin.header)

    def again(sheet: Sheet, **changes: Any) -> Delimited:
        return Delimited(
            text, sheet.options._replace(**changes), expected.is_name, origin.delimiter
        )

    sheet = open_sheet(text, options, expected.is_name, origin.delimiter)
    if text.is_folder and expected.one_text:
        sheet.set_names(["file", *(expected.titles or ["text"]), "class"])
    if not isinstance(sheet, Delimited):
        return sheet
    if len(expected.kinds) == 1 and not needs_labels and not is_a_table(sheet, expected):
        first_line = name_key(next(text.lines())[1].strip('"'))
        if expected.one_text or first_line in expected.keys:
            named = first_line in expected.keys | USUAL_TITLES if guess_header else options.header
            sheet = again(sheet, delimiter=ONE_COLUMN, header=named)
            sheet.set_names(expected.titles or sheet.names)
            return sheet
        sheet = again(sheet, delimiter=ONE_COLUMN)
    if guess_header and has_unexpected_header(sheet, expected, needs_labels):
        sheet = again(sheet, header=True)
    if origin.columns and not (sheet.has_header and origin.header):
        name_by_position(sheet, expected, needs_labels)
    return sheet


def is_a_table(sheet: Delimited, expected: Expected) -> bool:
    """For a model of one column: is the file a table, or is each line one cell, commas and all?"""
    origin, rows = expected.origin, list(sheet.dialect.first_rows(sheet.text).values())
    if expected.options.delimiter or sheet.delimiter in (ONE_COLUMN, "\t"):
        return sheet.delimiter != ONE_COLUMN
    if sheet.delimiter == " ":  # every sentence has spaces, so they prove little
        return origin.delimiter == " " and not expected.one_text and len(rows[0]) > 1
    titles = expected.keys or USUAL_TITLES
    if name_key(sheet.delimiter.join(rows[0])) in titles:
        return False
    if any(titles & set(map(name_key, row)) and len(row) > 1 for row in rows[:10]):
        return True
    if not origin.header and all(expected.label_cells(sheet, rows).values()):
        return True
    # In a sentence a space follows each comma. In a header it seldom does.
    like_names = not any(cell.startswith(" ") for cell in rows[0]) or looks_like_names(rows)
    is_even = len(rows) > 1 and sum(len(row) >= len(rows[0]) > 1 for row in rows) >= 0.9 * len(rows)
    may_be_lines = origin.header or origin.delimiter == "\t" or expected.one_text
    return (is_even and like_names) or not may_be_lines


def has_unexpected_header(sheet: Delimited, expected: Expected, needs_labels: bool) -> bool:
    """The file was taken to have a header only if the training file had one. Check that."""
    if sheet.has_header:
        by_name = expected.titles and None not in map(sheet.lookup, expected.titles)
        if not by_name and (looks_like_data(sheet.sample) or all(map(is_number, sheet.names))):
            raise sheet.missing_header()
    if sheet.has_header or not looks_like_names(sheet.sample):
        return False
    if needs_labels and expected.origin.columns:  # then the first label settles it
        return not all(expected.label_cells(sheet, sheet.sample[:1]).values())
    cause = "this looks like a header, but the model's training file had none"
    advice = "Use --header to skip it, or --no-header if it is data"
    raise sheet.error(f"{cause}. {advice}", sheet.top_line)


def name_by_position(sheet: Delimited, expected: Expected, needs_labels: bool) -> None:
    """Give the columns the training file's names. Its target may be absent."""
    next(sheet.chunks(), None)  # a row of the wrong width is the plainer fault, so it comes first
    names, width, n_filled = list(expected.origin.columns), len(sheet.names), sheet.in_use()[-1] + 1
    at, known = names.index(expected.origin.target), expected.label_cells(sheet, sheet.sample)
    rule = "Without a header in both files, columns match by position"
    # Do not take an empty last cell for the target.
    is_short = width == len(names) - 1 or (n_filled < len(names) and not all(known.values()))
    if is_short and not needs_labels:
        del names[at]
    elif width >= len(names) and len(known) > 1 and not any(known.values()):
        found = f"here it has {listing(sorted(known), 2)}"
        raise sheet.error(f"column {at + 1} held the labels in training, but {found}. {rule}")
    if width < len(names) or n_filled > len(names):
        had = f"the training file had {len(expected.origin.columns)}"
        raise sheet.error(f"it has {plural(width, 'column')}, but {had}. {rule}")
    sheet.set_names(names + [f"column {j + 1}" for j in range(len(names), width)])


def find_target(sheet: Sheet, named: str | None, usual: str, needed: bool) -> int | None:
    """The column that the user names; or else the one that held the labels in training."""
    if named is None and usual and not sheet.text.is_folder:
        j = sheet.find(usual) if needed else sheet.lookup(usual)
        if j is None and needed:
            raise sheet.no_column(f"the column of labels, {show(usual)}, is not in this file")
    elif (j := sheet.find_target(named)) is None and needed:
        raise sheet.no_target(named)
    return j


def find_columns(sheet: Sheet, start: list[Chunk], model: Expected, label: int | None) -> list[int]:
    """Where each of the model's columns is. A model without names takes the file's in order."""
    if model.titles:
        found = {j: title for title in model.titles if (j := sheet.find(title)) is not None}
        matched = set(found.values())
        if absent := [title for title in model.titles if title not in matched]:
            cause = f"the model needs {plural(len(absent), 'more column')}: {listing(absent)}"
            advice = "If each line is one message, use --delimiter none" if model.one_text else ""
            raise sheet.no_column(cause, advice)
        return list(found)
    spare = {label, *sheet.select(model.options.ignore, "--ignore")}
    every = [j for j in Sheet.in_use(sheet) if j not in spare]  # an empty column counts here
    columns = [j for j in every if j not in sheet.unnamed] or every
    if model.is_text:
        prose = [x.j for x in survey(sheet, start) if x.j in columns and judge(x) == "text"]
        columns = sheet.select(model.options.text, "--text") or prose or columns
    if len(columns) != len(model.kinds):
        cause = f"the model takes {plural(len(model.kinds), 'unnamed column')} in order"
        raise sheet.no_column(f"{cause}, not {len(columns)}. Use --ignore for any others")
    return columns
