"""CSV, other delimited text, and columns that are aligned by spaces."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import compress, islice

from ..errors import show
from . import layout
from .cells import fold, is_number
from .dialects import DELIMITERS, Dialect, Records, find_dialect
from .options import ONE_COLUMN, Options
from .sheet import MAX_CELL, Chunk, Row, Sheet, chunk_of
from .table import TableError, listing, plural
from .text import Text

NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas", " ": "spaces"}
TOTALS = {"total", "totals", "grand total", "sum", "合计", "总计", "總計", "合計"}
ONE_SPACE = re.compile(r"\S \S")


class Delimited(Sheet):
    """`sample` has the first rows, from the header on. `is_name` knows the names that we expect."""

    top_line: int

    def __init__(
        self, text: Text, options: Options, is_name: Callable[[str], bool], usual: str = ""
    ) -> None:
        hint = re.match(r'(?i)\s*"?sep=(.)"?\n', "".join(text.head[:1]))  # Excel's first line
        dialect = Dialect(hint[1], options.quotes) if hint and not options.delimiter else None
        self.dialect = dialect or find_dialect(text, options, usual)
        self.delimiter, self.has_header = self.dialect.delimiter, options.header is not False
        super().__init__(text, options)
        how = f"separated by {NAMES.get(self.delimiter, repr(self.delimiter))}"
        how = "in one column" if self.delimiter == ONE_COLUMN else how
        self.description = f"{'a' if self.has_header else 'no'} header, {how}"
        lines, rows = self.dialect.first_rows(text)
        lines, rows = lines[bool(hint) :], rows[bool(hint) :]
        if not "".join(map("".join, rows)).strip(DELIMITERS + " "):
            raise self.error("the file is empty")
        at = layout.find_header(rows, is_name) if self.has_header else 0
        self.top_line, self.sample = lines[at], rows[at:]
        self.start = self.top_line + 1 if self.has_header else self.top_line if hint else 1
        if at:
            self.notes.append(f"skipped {plural(at, 'line')} above the header on line {lines[at]}")
        if self.has_header:
            self.check_header(lines[at + 1 :])
        elif layout.looks_like_names(self.sample):
            self.notes.append(f"warning: line {lines[0]} looks like a header, but is read as data")
        self.set_names(self.sample[0] if self.has_header else [""] * len(self.sample[0]))

    def check_header(self, lines_below: Sequence[int]) -> None:
        header, *below = self.sample
        if layout.looks_like_units(below, self.missing.among_words):
            raise self.error(
                f"this row looks like units, not data: {listing(filter(None, below[0]), 4)}. "
                "Remove it, or if its cells mean missing values, list them in --missing",
                lines_below[0],
            )
        quoted = bool(below) and self.written(lines_below[0]).lstrip().startswith('"')
        if layout.has_row_names(self.sample, self.delimiter, quoted):
            header.insert(0, "row names")
            self.kinds[0] = "ignore"
            self.notes.append("the header is one cell short, so the first column holds row names")

    def written(self, line: int) -> str:
        """One of the first lines, as it is in the file."""
        return "".join("".join(self.text.head).split("\n", line)[line - 1 : line])

    def in_use(self) -> list[int]:
        filled = {j for row in self.sample for j, cell in enumerate(row) if cell.strip()}
        return [j for j in super().in_use() if j in filled]

    def missing_header(self) -> TableError:
        return self.error(
            f"the header seems to be missing, for this row looks like data: "
            f"{listing(self.sample[0], 4)}. Use --no-header (the columns are then 1, 2, ...), "
            "or --header if these are names",
            self.top_line,
        )

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        self.skipped.clear()
        empty: list[int] = []  # the lines of empty rows that no row of data has followed yet
        for lines, rows in self.records():
            if not isinstance(lines, range) and not self.options.quotes:
                self.refuse_merged_rows(lines, rows)
            if sum(map(len, joined := list(map("".join, rows)))) > MAX_CELL:
                self.check_lengths(lines, rows)
            all_data = {*map(len, rows)} == {len(self.names)} and all(map(str.strip, joined))
            if empty or not all_data or lines[0] < self.start or self.sample[0] in rows:
                lines, rows = self.tidy(lines, rows, empty if keep_empty else None)
            if rows:
                yield chunk_of(lines, rows)
        if empty:
            self.skipped["empty row"] += len(empty)

    def check_last_rows(self, chunk: Chunk) -> None:
        """A row of totals starts with a word such as "Total", which the other rows do not have."""
        last = {j: cells[-1].strip() for j, cells in chunk.columns.items() if cells[-1].strip()}
        j, word = next(iter(last.items()), (0, ""))
        if fold(word).rstrip(":") in TOTALS and any(map(is_number, last.values())):
            others = [
                *chunk.columns[j][:-1],
                *(x for row in self.sample[1:-1] for x in row[j : j + 1]),
            ]
            if word not in map(str.strip, others):
                cause = "the last row looks like totals, not data. Remove it"
                raise self.error(cause, chunk.lines[-1])

    def records(self) -> Iterator[Records]:
        """For a wide table several blocks are taken together, since each column costs some time."""
        blocks = (
            self.aligned_blocks()
            if self.dialect == (" ", self.options.quotes, False)
            else self.text.blocks()
        )
        records, n_more = self.dialect.records(self.text, blocks), min(15, len(self.names) // 100)
        for lines, rows in records:
            for more_lines, more_rows in islice(records, n_more):
                lines, rows = [*lines, *more_lines], rows + more_rows
            yield lines, rows

    def aligned_blocks(self) -> Iterator[str]:
        """Stop at an empty cell. Otherwise "New York" beside it would fill two columns."""
        ruler, n_before = self.written(self.top_line).expandtabs(), 0
        names = [] if ONE_SPACE.search(ruler) else list(re.finditer(r"\S+", ruler))

        def blanks(line: str) -> list[str]:
            """The names under which this line has nothing."""
            return [x[0] for x in names if not line[max(0, x.start() - 1) : x.end() + 1].strip()]

        first = [self.written(self.top_line + n).expandtabs() for n in range(1, 21)]
        has_blanks = [bool(blanks(line)) for line in first if line.strip()]
        lines_up = names and 2 * sum(has_blanks) < len(has_blanks)
        for block in self.text.blocks():
            lines = block.expandtabs().split("\n") if lines_up and ONE_SPACE.search(block) else []
            for number, line in enumerate(lines, n_before + 1):
                suspect = number > self.top_line and ONE_SPACE.search(line) and "  " in line.strip()
                if suspect and (empty := blanks(line)):
                    advice = "Write ? for an empty cell, and quote a cell that has a space"
                    raise self.error(f"the line is blank here. {advice}", number, empty[0])
            n_before += block.count("\n")
            yield block

    def tidy(self, lines: Sequence[int], rows: list[Row], empty: list[int] | None) -> Records:
        """The rows of data, each with one cell for each column."""
        width, kept = len(self.names), []
        for line, row in zip(lines, rows):
            if line < self.start:
                continue
            if not "".join(row).strip() and not (width == 1 and row == [""]):  # "" is a cell
                if empty is not None and len(row) > 1:
                    empty.append(line)
                else:
                    self.skipped["empty row"] += 1
            elif self.has_header and width > 1 and row == self.sample[0]:
                self.skipped["repeated header"] += 1
            else:
                while empty:
                    kept += [(each, [""] * width) for each in empty]
                    empty.clear()
                kept.append((line, row if len(row) == width else self.padded(line, row)))
        return [line for line, _ in kept], [row for _, row in kept]

    def padded(self, line: int, row: Row) -> Row:
        """Extra cells must be empty. Cells may be absent only in last columns that have no name."""
        width = len(self.names)
        lacks_a_named_cell = any(map(str.strip, self.sample[0][len(row) :])) or (
            len(row) < width and not self.has_header
        )
        if not lacks_a_named_cell and not "".join(row[width:]).strip():
            return (row + [""] * width)[:width]
        single = any(cell.lstrip().startswith("'") for cell in row) and not self.options.quotes
        advice = "use --quotes single if ' encloses cells" if single else "use --delimiter"
        if self.has_header and not single and {*map(len, self.sample[1:])} == {width + 1}:
            advice = f"add the name that the header lacks, or {advice}"
        raise self.error(
            f"the row has {plural(len(row), 'cell')}, but line {self.top_line} has {width} "
            f"(the row starts with {show(row[0], 30)}). The table was taken to have "
            f"{self.description}: correct or remove the row, or {advice}",
            line,
        )

    def refuse_merged_rows(self, lines: Sequence[int], rows: list[Row]) -> None:
        """Two stray quotes are valid CSV, but they make one cell of all the rows between them."""
        delimiter, width = self.delimiter, len(self.names)
        several = [any("\n" in cell for cell in row) for row in rows]
        others = (cell for row, merged in zip(rows, several) if not merged for cell in row)
        if (width == 1 and self.has_header) or (
            delimiter != "\t" and any(delimiter in cell for cell in others)  # it does quote cells
        ):
            return
        # In a sentence, a space follows a comma. Between cells it seldom does.
        in_prose = delimiter in ",;" and not self.sample[0][-1].startswith(" ")
        between_cells = re.escape(delimiter) + (r"(?=\S)" if in_prose else "")
        for line, row in compress(zip(lines, rows), several):
            pieces = filter(str.strip, delimiter.join(row).split("\n"))
            if all(len(re.findall(between_cells, piece)) >= width - 1 for piece in pieces):
                raise self.error(
                    "a quote opens a cell of several lines, but each of them looks like a row. Use "
                    "--quotes text if the quotes are part of the text, or else --quotes csv",
                    line,
                )
