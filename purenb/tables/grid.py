"""A file as named columns of strings, a chunk of rows at a time."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from ..errors import show
from . import layout
from .cells import Names, clean
from .options import Options
from .records import Row, read_records
from .source import Source
from .table import TableError, listing, plural

MAX_COLUMNS = 100_000
BLOCK = 1 << 16  # characters in a chunk; more for a wide table
KEPT_SIZE = 400_000  # cells, of a file that is kept in memory instead of being read again
SAMPLE = 200  # rows from which the layout is judged
SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas"}
Chunk = tuple[Sequence[int], list[Sequence[str]]]  # each row's line, and each column's cells


class Grid:
    """`is_name` recognises the names that the caller expects; it helps to find the header."""

    def __init__(self, source: Source, is_name: Callable[[str], bool], options: Options) -> None:
        self.source, self.error, self.quotes = source, source.error, options.quotes
        self.header = header = options.header is not False
        self.notes: list[str] = []
        first = source.top().partition("\n")[0].strip('"')
        self._sep_line = first.lower().startswith("sep=") and len(first) == 5  # Excel's hint
        declared = first[4] if self._sep_line else None
        self.delimiter = options.delimiter or declared or self._guess_delimiter()
        lines, rows = self._top(self.delimiter)
        if not "".join(map("".join, rows)).strip(layout.DELIMITERS + " "):
            raise self.error("the file is empty")
        at = layout.find_header(rows, is_name) if header else 0
        self.sample, self.top_line = rows[at:], lines[at]
        if at:
            self.notes.append(f"skipped {plural(at, 'line')} above the header on line {lines[at]}")
        if len(rows[at]) > MAX_COLUMNS:
            raise self.error(f"there are more columns than the limit of {MAX_COLUMNS:,}", lines[at])
        if header and layout.looks_like_units(rows[at + 1 :], options.missing_spellings()):
            raise self.error(
                f"this row looks like units, not data: {listing(filter(None, rows[at + 1]), 4)}. "
                "Remove it, or if its cells mean missing values, list them in --missing",
                lines[at + 1],
            )
        self.titles = [clean(cell) if header else "" for cell in rows[at]]
        unnamed = "column {}" if header else "{}"
        self.rename([title or unnamed.format(j) for j, title in enumerate(self.titles, 1)])
        self.skipped: Counter[str] = Counter()
        self.keep_empty = False  # a row of nothing but delimiters is a row of missing cells
        self.read_often = False  # if so, a small file is kept in memory
        self._kept: list[Chunk] | None = None  # all the chunks of a small file, once it is read

    def rename(self, names: list[str]) -> None:
        self.names, self._find = names, Names(names).find

    def _guess_delimiter(self) -> str:
        text = next(self.source.blocks(BLOCK), "")
        scores, failure = {layout.ONE_COLUMN: 0.0}, None
        for delimiter in filter(text.__contains__, layout.DELIMITERS):
            try:
                scores[delimiter] = layout.evenness(self._top(delimiter)[1])
            except TableError as error:  # a long row is one overlong cell to the wrong delimiter
                failure = error
        best = max(scores, key=scores.__getitem__)
        if failure and not scores[best]:
            raise failure
        return best

    def _top(self, delimiter: str) -> tuple[list[int], list[Row]]:
        """The first rows that are not empty, and their lines."""
        top: list[tuple[int, Row]] = []
        size = 0  # a very wide table, or one of long texts, is judged on fewer rows
        for lines, rows in read_records(self.source, delimiter, self.quotes != "text", BLOCK // 8):
            filled = [(line, row) for line, row in zip(lines, rows) if "".join(row).strip()]
            top += filled
            size += sum(len(row) + sum(map(len, row)) for _, row in filled)
            if len(top) > SAMPLE or (len(top) > 3 and size > 16 * BLOCK):
                break
        top = top[self._sep_line : SAMPLE]
        return [line for line, _ in top], [row for _, row in top]

    def chunks(self) -> Iterator[Chunk]:
        """Read the file from its start. Rows that hold no data are counted in `skipped`."""
        if self._kept is not None:
            yield from self._kept
            return
        kept, room = list[Chunk](), KEPT_SIZE * self.read_often
        for lines, columns in self._read():
            room -= max(len(lines) * len(columns), BLOCK // 50)  # a chunk of long texts counts too
            kept = [*kept, (lines, columns)] if room > 0 else []
            yield lines, columns
        self._kept = kept if room > 0 else None

    def _read(self) -> Iterator[Chunk]:
        width, start = len(self.names), self.top_line + self.header
        if self.keep_empty and not self.header and not self._sep_line:
            start = 1
        size = min(max(BLOCK, 1024 * width), 16 * BLOCK)
        self.skipped.clear()
        for lines, rows in read_records(self.source, self.delimiter, self.quotes != "text", size):
            numbers = lines
            if lines[0] < start or not self._is_tidy(rows):
                kept = [(n, self._tidy(n, row)) for n, row in zip(lines, rows) if n >= start]
                numbers, rows = [n for n, row in kept if row], [row for _, row in kept if row]
            columns: list[Sequence[str]] = list(zip(*rows))
            if not self.quotes and not isinstance(lines, range):  # a row may span lines
                self._refuse_swallowed_rows(numbers, rows, columns)
            if rows:
                yield numbers, columns

    def _refuse_swallowed_rows(
        self, lines: Sequence[int], rows: list[Row], columns: list[Sequence[str]]
    ) -> None:
        values = list(map(set, columns))
        quoted = any(self.delimiter in x and "\n" not in x for each in values for x in each)
        for line, row in zip(lines, rows):
            if "\n" in "".join(row) and layout.swallows_rows(row, values, self.delimiter, quoted):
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
                f"{self.form}: correct or remove the row, or use --delimiter",
                line,
            )
        return (row + [""] * width)[:width]

    @property
    def form(self) -> str:
        if self.delimiter == layout.ONE_COLUMN:
            return "in one column"
        return f"separated by {SEPARATORS.get(self.delimiter, repr(self.delimiter))}"

    def lookup(self, name: str) -> int | None:
        found = self._find(name)
        if len(found) > 1:
            places = " and ".join(str(j + 1) for j in found[:2])
            cause = f"columns {places} are both named {show(name)}. Rename one"
            raise self.error(cause, self.top_line)
        return found[0] if found else None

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
        if len(self.names) == 1:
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
        """An error at the first cell of a column of which `cause` has something to say."""
        for lines, columns in self.chunks():
            for line, cell in zip(lines, columns[j]):
                if said := cause(cell.strip()):
                    return self.error(said, line, self.names[j])
        return self.error("the file changed while it was being read")
