"""A file as named columns of strings, a chunk of rows at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..errors import show
from ..inputs.kinds import GAPS, MISSING
from . import layout
from .cells import Names, clean
from .forms import find_form
from .forms.base import BLOCK, MANY_COLUMNS, MAX_COLUMNS, Form, Row
from .forms.delimited import DELIMITERS
from .options import Options
from .source import Source
from .table import TableError, listing, plural

KEPT_SIZE = 400_000  # cells, of a file that is kept in memory instead of being read again
ROW_NAMES = "row names"  # the column that R's header leaves without a name
Chunk = tuple[Sequence[int], list[Sequence[str]]]  # each row's line, and each column's cells


class Grid:
    """`is_name` recognises the names that the caller expects; it helps to find the header.

    `options` holds those given, and those that the form of the file settles.
    """

    def __init__(
        self,
        source: Source,
        is_name: Callable[[str], bool],
        options: Options,
        usual_delimiter: str = "",
    ) -> None:
        self.source, self.error = source, source.error
        self.form = form = find_form(source, options, usual_delimiter)
        self.options = _options_for_form(options, form) if form.names else options
        self.header = self.options.header is not False
        self.notes: list[str] = []
        lines, rows = form.first_rows()
        if form.names:
            self.top_line, self.sample = 0, [list(form.names), *rows]
        elif "".join(map("".join, rows)).strip(DELIMITERS + " "):
            at = layout.find_header(rows, is_name) if self.header else 0
            self.top_line, self.sample = lines[at], rows[at:]
            self._check_top(at, lines)
        else:
            raise self.error("the file is empty")
        self.titles = [clean(cell) if self.header else "" for cell in self.sample[0]]
        unnamed = "column {}" if self.header else "{}"
        self.rename([title or unnamed.format(j) for j, title in enumerate(self.titles, 1)])
        self.skipped: Counter[str] = Counter()
        self.keep_empty = False  # a row of nothing but delimiters is a row of missing cells
        self.read_often = False  # if so, a small file is kept in memory
        self._kept: list[Chunk] | None = None  # all the chunks of a small file, once it is read

    def rename(self, names: list[str]) -> None:
        self.names, self._find = names, Names(names).find

    def _check_top(self, at: int, lines: list[int]) -> None:
        """The sample starts with row `at` of the file's first rows, which are on these lines."""
        first, *below = self.sample
        if at:
            self.notes.append(f"skipped {plural(at, 'line')} above the header on line {lines[at]}")
        if len(first) > MAX_COLUMNS:
            raise self.error(MANY_COLUMNS, lines[at])
        if not self.header:
            return
        if layout.looks_like_units(below, self.options.missing_spellings()):
            raise self.error(
                f"this row looks like units, not data: {listing(filter(None, below[0]), 4)}. "
                "Remove it, or if its cells mean missing values, list them in --missing",
                lines[at + 1],
            )
        if layout.has_row_names(self.sample, self.form.delimiter, self.source.top()[:1] == '"'):
            first.insert(0, ROW_NAMES)
            self.form = self.form._replace(kinds={ROW_NAMES: "ignore"})
            self.notes.append("the header is one cell short, so the first column holds row names")

    def chunks(self) -> Iterator[Chunk]:
        """Read the file from its start. Rows that hold no data are counted in `skipped`."""
        if self._kept is not None:
            yield from self._kept
            return
        kept, room = list[Chunk](), KEPT_SIZE if self.read_often else 0
        for lines, columns in self._read():
            room -= max(len(lines) * len(columns), BLOCK // 50)  # a chunk of long texts counts too
            kept = [*kept, (lines, columns)] if room > 0 else []
            yield lines, columns
        self._kept = kept if room > 0 else None

    def _read(self) -> Iterator[Chunk]:
        width, start = len(self.names), self.top_line + self.header
        if self.keep_empty and not self.header and not self.form.n_above:
            start = 1
        size = min(max(BLOCK, 1024 * width), 16 * BLOCK)
        self.skipped.clear()
        for lines, rows in self.form.records(size):
            numbers = lines
            if lines[0] < start or not self._is_tidy(rows):
                kept = [(n, self._tidy(n, row)) for n, row in zip(lines, rows) if n >= start]
                numbers, rows = [n for n, row in kept if row], [row for _, row in kept if row]
            columns: list[Sequence[str]] = list(zip(*rows))
            if not self.options.quotes and not isinstance(lines, range):  # a row may span lines
                self._refuse_swallowed_rows(numbers, rows, columns)
            if rows:
                yield numbers, columns

    def _refuse_swallowed_rows(
        self, lines: Sequence[int], rows: list[Row], columns: list[Sequence[str]]
    ) -> None:
        values, delimiter = list(map(set, columns)), self.form.delimiter
        quoted = any(delimiter in x and "\n" not in x for each in values for x in each)
        for line, row in zip(lines, rows):
            if "\n" not in "".join(row):
                continue
            messages = len(row) == 1 and not self.header  # any line could be one
            if messages or layout.swallows_rows(row, values, delimiter, quoted):
                raise self.error(
                    "a quote opens a cell of several lines, but each of them looks like a row. Use "
                    "--quotes text if the quotes are part of the text, or else --quotes csv",
                    line,
                )

    def _is_tidy(self, rows: list[Row]) -> bool:
        """Whether `_tidy` would leave every row as it is."""
        return (
            set(map(len, rows)) == {len(self.names)}
            and self.sample[0] not in rows
            and all(map(str.strip, map("".join, rows)))
        )

    def _tidy(self, line: int, row: Row) -> Row | None:
        """The row with one cell for each column, or None if it holds no data."""
        width = len(self.names)
        if not "".join(row).strip() and not (width == 1 and row == [""]):  # "" is a missing cell
            if self.keep_empty and len(row) > 1:
                return [""] * width
            self.skipped["empty row"] += 1
            return None
        if self.header and width > 1 and row == self.sample[0]:
            self.skipped["repeated header"] += 1
            return None
        if len(row) == width:
            return row
        unnamed = self.header and not any(self.titles[len(row) :])
        if "".join(row[width:]).strip() or (len(row) < width and not unnamed):
            raise self.error(
                f"the row has {plural(len(row), 'cell')}, but line {self.top_line} has {width} "
                f"(the row starts with {show(row[0], 30)}). The table was taken to be "
                f"{self.form.description}: correct or remove the row, or use --delimiter",
                line,
            )
        return (row + [""] * width)[:width]

    def lookup(self, name: str) -> int | None:
        found = self._find(name)
        if len(found) > 1:
            places = " and ".join(str(j + 1) for j in found[:2])
            cause = f"columns {places} are both named {show(name)}. Rename one"
            raise self.error(cause, self.top_line)
        return found[0] if found else None

    def find_target(self, name: str | None) -> int | None:
        """The column of this name; or else the "first" or "last"; or else the form's default."""
        if name is None:
            return None if self.form.target is None else self.form.names.index(self.form.target)
        j, end = self.lookup(name), {"first": 0, "last": -1}.get(name.lower())
        if j is not None or end is None:
            return j
        filled = {j for row in self.sample for j, cell in enumerate(row) if cell.strip()}
        return sorted(filled.intersection(range(len(self.names))) - self.unused())[end]

    def unused(self) -> set[int]:
        """The columns that only say where a row came from."""
        return {j for j, name in enumerate(self.titles) if self.form.kinds.get(name) == "ignore"}

    def select(self, names: str | Iterable[str], option: str) -> list[int]:
        """The columns that an option lists. An entry may be several names between commas."""
        found = []
        for entry in [names] if isinstance(names, str) else map(str, names):
            whole = self.lookup(entry) is not None
            for name in [entry] if whole else filter(None, entry.replace("，", ",").split(",")):
                if (j := self.lookup(name)) is None:
                    raise self.error(f"{option}: there is no column {show(name)}. {self.offer()}")
                found.append(j)
        return found

    def offer(self) -> str:
        if len(self.names) == 1 and not self.form.names:
            return f"The only column is {show(self.names[0])}; if it is several, use --delimiter"
        return f"The columns are {listing(self.names, 40)}"

    def missing_header(self) -> TableError:
        return self.error(
            f"the header seems to be missing, for this row looks like data: "
            f"{listing(self.titles, 4)}. Use --no-header (the columns are then 1, 2, ...), "
            "or --header if these are names",
            self.top_line,
        )

    def blame(self, j: int, cause: Callable[[str], str | None]) -> TableError:
        """An error at the first cell of a column for which `cause` returns a message."""
        for lines, columns in self.chunks():
            for line, cell in zip(lines, columns[j]):
                if said := cause(cell.strip()):
                    return self.error(said, line, self.names[j])
        return self.error("the file changed while it was being read")


def _options_for_form(options: Options, form: Form) -> Options:
    """A form that describes its own columns leaves little to infer."""
    declared = {value for values in form.categories.values() for value in values}
    return options._replace(
        header=True,
        quotes="csv",
        decimal=options.decimal or ".",
        not_missing=[*options.not_missing, *declared & (MISSING | GAPS)],
    )
