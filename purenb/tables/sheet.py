"""What every form of file gives: named columns of strings, a chunk of rows at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, compress
from typing import NamedTuple

from ..errors import show
from .cells import clean, name_key
from .options import Options, Words
from .table import listing
from .text import BLOCK, Text

MAX_CELL = 1_000_000  # characters
MAX_COLUMNS = 100_000
LONG_CELL = f"a cell is longer than the limit of {MAX_CELL:,} characters"
Row = list[str]


class Chunk(NamedTuple):
    lines: Sequence[int]  # on which each row starts
    columns: Mapping[int, Sequence[str]]  # by position; a column that is absent here is empty

    def column(self, j: int | None) -> Sequence[str]:
        return [""] * len(self.lines) if j is None or j not in self.columns else self.columns[j]

    def only(self, keep: Sequence[object]) -> Chunk:
        """The rows whose flag is true."""
        columns = {j: list(compress(cells, keep)) for j, cells in self.columns.items()}
        return Chunk(list(compress(self.lines, keep)), columns)


def chunk_of(lines: Sequence[int], rows: Iterable[Sequence[str]]) -> Chunk:
    return Chunk(lines, dict(enumerate(zip(*rows))))


class Sheet:
    """Each form of file has a subclass, which gives `chunks` and sets these attributes."""

    description = ""
    delimiter = ""  # only delimited text has one
    has_header = True
    top_line: int | None = None  # the line of the header, or of the first row
    target: int | None = None  # the column of labels, if the form says which that is

    def __init__(self, text: Text, options: Options) -> None:
        self.text, self.options, self.error = text, options, text.error
        self.missing = options.missing_cells(has_null=not self.delimiter)
        self.kinds: dict[int, str] = {}  # those that the file declares, or "ignore"
        self.categories: dict[int, list[str]] = {}  # those that the file declares
        self.notes: list[str] = []
        self.skipped: Counter[str] = Counter()  # rows that hold no data, in the latest pass
        self.set_names([])

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        """Read the file from its start. With `keep_empty`, a row such as ,,, between rows stays."""
        raise NotImplementedError

    def check_last_rows(self, chunk: Chunk) -> None:
        """Refuse a last row that is not data."""

    def gathered(self, rows: Iterable[tuple[int, Row]]) -> Iterator[Chunk]:
        """For a form that gives one row at a time, with its line."""
        held: list[tuple[int, Row]] = []
        size, most = 0, BLOCK * min(16, 1 + len(self.names) // 100)
        for line, row in rows:
            held.append((line, row))
            size += len(row) + (length := len("".join(row)))
            if length > MAX_CELL:
                self.check_lengths([line], [row])
            if size > most:
                yield chunk_of(*zip(*held))
                held, size = [], 0
        if held:
            yield chunk_of(*zip(*held))

    def check_lengths(self, lines: Iterable[int], rows: Iterable[Iterable[str]]) -> None:
        for line, row in zip(lines, rows):
            if max(map(len, row), default=0) > MAX_CELL:
                raise self.error(LONG_CELL, line)

    # The names of the columns.

    def set_names(self, names: Iterable[str]) -> None:
        self.names: list[str] = []
        self.unnamed: set[int] = set()
        self._positions: dict[str, list[int]] = {}
        for name in names:
            self.add_name(name, self.top_line)

    def add_name(self, name: str, line: int | None) -> int:
        if (j := len(self.names)) == MAX_COLUMNS:
            raise self.error(f"there are more columns than the limit of {MAX_COLUMNS:,}", line)
        if not (name := clean(name)):
            name = f"column {j + 1}" if self.has_header else str(j + 1)
            self.unnamed.add(j)
        self.names.append(name)
        self._positions.setdefault(name_key(name), []).append(j)
        return j

    def lookup(self, name: str) -> int | None:
        """A column by its exact name, or else by another spelling of it."""
        alike = self._positions.get(name_key(name), [])
        found = [j for j in alike if self.names[j] == clean(name)] or alike
        if len(found) > 1:
            cause = f"columns {found[0] + 1} and {found[1] + 1} are both named {show(name)}"
            raise self.error(f"{cause}. Rename one", self.top_line)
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

    def select(self, names: Words, option: str) -> list[int]:
        """The columns that an option lists. An entry may be several names between commas."""

        def split(entry: str) -> Iterable[str]:
            is_one_name = self.lookup(entry) is not None
            return [entry] if is_one_name else filter(None, entry.replace("，", ",").split(","))

        found = []
        for name in chain(*map(split, [names] if isinstance(names, str) else map(str, names))):
            if (j := self.find(name)) is None:
                raise self.error(f"{option}: there is no column {show(name)}. {self.offer()}")
            found.append(j)
        return found

    def offer(self) -> str:
        if len(self.names) == 1 and self.delimiter:
            return f"The only column is {show(self.names[0])}; if it is several, use --delimiter"
        return f"The columns are {listing(self.names, 40)}"
