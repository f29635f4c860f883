"""What every form of file gives: named columns of strings, a chunk of rows at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from typing import NamedTuple

from ..errors import show
from .cells import clean, name_key
from .options import Options, Words
from .table import TableError, listing
from .text import BLOCK, Text

MAX_CELL = 1_000_000  # characters
MAX_COLUMNS = 100_000
LONG_CELL = f"a cell is longer than the limit of {MAX_CELL:,} characters"
Row = list[str]
Records = tuple[Sequence[int], list[Row], str]  # each row's line, the rows, and their text


class Chunk(NamedTuple):
    lines: Sequence[int]  # on which each row starts
    columns: Mapping[int, Sequence[str]]  # by position; a column that is absent here is empty

    def column(self, j: int | None) -> Sequence[str]:
        return [""] * len(self.lines) if j is None or j not in self.columns else self.columns[j]

    def only(self, keep: Sequence[object]) -> Chunk:
        """The rows whose flag is true."""
        columns = {j: list(compress(cells, keep)) for j, cells in self.columns.items()}
        return Chunk(list(compress(self.lines, keep)), columns)


class Sheet:
    """Each form of file has a subclass, which gives `records` and sets these attributes."""

    description = ""
    delimiter = ""  # only delimited text has one
    has_header = True
    top_line = 0  # the line of the header, or of the first row
    target: int | None = None  # the column of labels, if the form says which that is

    def __init__(self, text: Text, options: Options) -> None:
        self.text, self.options, self.error = text, options, text.error
        self.missing = options.missing_cells(has_null=not self.delimiter)
        self.kinds: dict[int, str] = {}  # those that the file declares, or "ignore"
        self.categories: dict[int, list[str]] = {}  # those that the file declares
        self.notes: list[str] = []  # on the layout
        self.row_notes: list[str] = []  # the same, with what the latest whole pass counted
        self.skipped: Counter[str] = Counter()  # rows that hold no data, in the latest pass
        self.set_names([])

    def records(self, keep_empty: bool) -> Iterator[Records]:
        """Read the file from its start. With `keep_empty`, a row such as ,,, between rows stays."""
        raise NotImplementedError

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        """The records as columns. A wide table has larger chunks, as each column costs time."""
        lines, rows, size, width = list[int](), list[Row](), 0, len(self.names)
        for more_lines, more_rows, text in self.records(keep_empty):
            if len(text) > MAX_CELL:
                for line, row in zip(more_lines, more_rows):
                    if max(map(len, row)) > MAX_CELL:
                        raise self.error(LONG_CELL, line)
            lines += more_lines
            rows += more_rows
            size += len(text) + width * len(more_rows)
            if rows and size > BLOCK * min(16, 1 + width // 100):
                yield Chunk(lines, dict(enumerate(zip(*rows))))
                lines, rows, size = [], [], 0
        if rows:
            yield Chunk(lines, dict(enumerate(zip(*rows))))

    def set_names(self, names: Iterable[str]) -> None:
        self.names: list[str] = []
        self.unnamed: set[int] = set()
        self.by_key: dict[str, list[int]] = {}
        for name in names:
            self.add_name(name)

    def add_name(self, name: str) -> int:
        if (j := len(self.names)) == MAX_COLUMNS:
            raise self.error(f"there are more columns than the limit of {MAX_COLUMNS:,}")
        if not (name := clean(name)):
            name = f"column {j + 1}" if self.has_header else str(j + 1)
            self.unnamed.add(j)
        self.names.append(name)
        self.by_key.setdefault(name_key(name), []).append(j)
        return j

    def lookup(self, name: str) -> int | None:
        """A column by its exact name, or else by another spelling of it."""
        alike = self.by_key.get(name_key(name), [])
        found = [j for j in alike if self.names[j] == clean(name)] or alike
        if len(found) > 1:
            cause = f"columns {found[0] + 1} and {found[1] + 1} are both named {show(name)}"
            raise self.error(f"{cause}. Rename one", self.top_line or None)
        return found[0] if found else None

    def find(self, name: str) -> int | None:
        """`lookup`, for a column that is needed. JSON Lines then searches the whole file."""
        return self.lookup(name)

    def in_use(self) -> list[int]:
        """The columns that have a name or some cells, except those that only name the rows."""
        return [j for j in range(len(self.names)) if self.kinds.get(j) != "ignore"]

    def find_target(self, name: str | None) -> int | None:
        """The column of this name; or else the "first" or "last"; or else the form's own."""
        if name is None:
            return self.target
        if name.lower() not in ("first", "last") or self.lookup(name) is not None:
            return self.find(name)
        return self.in_use()[0 if name.lower() == "first" else -1]

    def no_target(self, name: str | None) -> TableError:
        fault = "name the column of labels, or say first or last"
        if name:
            fault = f"there is no column {show(name)}"
        may_lack_header = self.delimiter and self.has_header
        advice = "If the file has no header, use --no-header" if may_lack_header else ""
        return self.no_column(f"--target: {fault}", advice)

    def select(self, names: Words, option: str) -> list[int]:
        """The columns that an option lists. An entry may be several names between commas."""
        found = []
        for entry in [names] if isinstance(names, str) else map(str, names):
            parts = filter(None, entry.replace("，", ",").split(","))
            for name in parts if self.lookup(entry) is None else [entry]:
                if (j := self.find(name)) is None:
                    raise self.no_column(f"{option}: there is no column {show(name)}")
                found.append(j)
        return found

    def no_column(self, cause: str, advice: str = "") -> TableError:
        """The error for a column that is not found. It lists those that there are."""
        offer = f"The columns are {listing(self.names, 40)}"
        if len(self.names) == 1 and self.delimiter:
            offer = f"The only column is {show(self.names[0])}; if it is several, use --delimiter"
        return self.error(". ".join(filter(None, [cause, offer, advice])))
