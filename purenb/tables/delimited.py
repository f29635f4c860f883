"""CSV, other delimited text, and columns aligned by spaces: find the header and the data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from ..errors import show
from ..inputs.kinds import MISSING, named_like_a_code
from .cells import clean, fold, is_number
from .dialects import DELIMITERS, Dialect, find_dialect
from .options import DELIMITER_NAMES, ONE_COLUMN, Options
from .sheet import Chunk, Records, Row, Sheet
from .table import TableError, listing, plural
from .text import Text

MAX_TITLE = 50  # rows above the header
TOTALS = {"total", "totals", "grand total", "sum", "合计", "总计", "總計", "合計"}
ONE_SPACE = re.compile(r"\S \S")
NamePlaces = list[re.Match[str]]


class Delimited(Sheet):
    """`sample` has the first rows, from the header on. `is_name` knows the names that we expect."""

    def __init__(
        self, text: Text, options: Options, is_name: Callable[[str], bool], usual: str = ""
    ) -> None:
        hint = re.match(r'(?i)\s*"?sep=(.)"?\n', text.top)  # Excel's first line
        dialect = Dialect(hint[1], options.quotes) if hint and not options.delimiter else None
        self.dialect = dialect or find_dialect(text, options, usual)
        self.delimiter, self.has_header = self.dialect.delimiter, options.header is not False
        super().__init__(text, options)
        names = {delimiter: f"{name}s" for name, delimiter in DELIMITER_NAMES.items()}
        how = f"separated by {names.get(self.delimiter, repr(self.delimiter))}"
        how = "in one column" if self.delimiter == ONE_COLUMN else how
        self.description = f"{'a' if self.has_header else 'no'} header, {how}"

        first = self.dialect.first_rows(text)
        skip = 1 if hint else 0
        lines, rows = list(first)[skip:], list(first.values())[skip:]
        if not "".join(map("".join, rows)).strip(DELIMITERS + " "):
            raise self.error("the file is empty")
        at = find_header(rows, is_name) if self.has_header else 0
        self.top_line, self.sample = lines[at], rows[at:]
        self.start = self.top_line if hint else 1  # the first line that may hold data
        if self.has_header:
            self.start = self.top_line + 1

        if at:
            self.notes.append(f"skipped {plural(at, 'line')} above the header on line {lines[at]}")
        if self.has_header and is_underlined(self.sample):
            self.start = lines.pop(at + 1) + 1
            self.notes.append(f"skipped line {self.start - 1}, which underlines the header")
            del self.sample[1]
        if self.has_header and len(self.sample) > 1:
            self.check_second_row(lines[at + 1])
        elif not self.has_header and looks_like_names(self.sample):
            self.notes.append(f"warning: line {lines[0]} looks like a header, but is read as data")
        self.set_names(self.sample[0] if self.has_header else [""] * len(self.sample[0]))

    def check_second_row(self, line: int) -> None:
        """It may hold units, or show that the header is one cell short, as R writes it."""
        header, *below = self.sample
        if looks_like_units(below, self.missing.among_words):
            cause = f"this row looks like units, not data: {listing(filter(None, below[0]), 4)}"
            advice = "Remove it, or if its cells mean missing values, list them in --missing"
            raise self.error(f"{cause}. {advice}", line)
        if {*map(len, below)} != {len(header) + 1} or not any(row[-1].strip() for row in below):
            return
        firsts = [row[0] for row in below]
        start = 0 if firsts[0] == "0" else 1
        are_row_numbers = firsts == [str(start + n) for n in range(len(below))]
        # The 1 and the 5 of a decimal comma would also make one more cell.
        may_be_decimals = self.delimiter == "," and all(row[1].isdecimal() for row in below)
        quoted = self.raw_lines(line, 1)[0].lstrip().startswith('"') and len({*firsts}) == len(
            below
        )
        if quoted or (are_row_numbers and not may_be_decimals and not named_like_a_code(header[0])):
            header.insert(0, "row names")
            self.kinds[0] = "ignore"
            self.notes.append("the header is one cell short, so the first column holds row names")

    def raw_lines(self, line: int, n: int) -> list[str]:
        """Some of the first lines, as they are in the file."""
        return "".join(self.text.head).split("\n", line + n)[line - 1 : line + n - 1] or [""]

    def in_use(self) -> list[int]:
        filled = {j for row in self.sample for j, cell in enumerate(row) if cell.strip()}
        return [j for j in super().in_use() if j in filled]

    def missing_header(self) -> TableError:
        cause = "the header seems to be missing, for this row looks like data"
        advice = "Use --no-header (the columns are then 1, 2, ...), or --header if these are names"
        return self.error(f"{cause}: {listing(self.sample[0], 4)}. {advice}", self.top_line)

    def records(self, keep_empty: bool) -> Iterator[Records]:
        self.skipped.clear()
        empty: list[int] = []  # the lines of empty rows that no row of data has followed yet
        name_places = self.name_places() if self.delimiter == " " and not self.dialect.wide else []
        for lines, rows, block in self.dialect.records(self.text):
            if name_places and ONE_SPACE.search(block):
                self.refuse_empty_cells(name_places, lines[0], block)
            if not isinstance(lines, range) and not self.options.quotes:
                self.refuse_merged_rows(lines, rows)
            is_even = {*map(len, rows)} == {len(self.names)}
            all_data = is_even and all(map(str.strip, map("".join, rows)))
            if empty or not all_data or lines[0] < self.start or self.sample[0] in rows:
                kept = self.tidy(zip(lines, rows), empty, keep_empty)
                lines, rows = list(kept), list(kept.values())
            yield lines, rows, block

    def tidy(self, rows: Iterable[Any], empty: list[int], keep_empty: bool) -> dict[int, Row]:
        """The rows of data by their lines, each with one cell for each column."""
        width, kept = len(self.names), {}
        for line, row in rows:
            if line < self.start:
                continue
            if not "".join(row).strip() and not (width == 1 and row == [""]):  # "" is a cell
                self.skipped["empty row"] += 1
                empty += [line] if keep_empty and len(row) > 1 else []
            elif self.has_header and width > 1 and row == self.sample[0]:
                self.skipped["repeated header"] += 1
            else:
                if empty:
                    self.skipped["empty row"] -= len(empty)
                    kept.update(dict.fromkeys(empty, [""] * width))
                    empty.clear()
                kept[line] = row if len(row) == width else self.padded(line, row)
        return kept

    def padded(self, line: int, row: Row) -> Row:
        """Extra cells must be empty. Cells may be absent only in last columns that have no name."""
        width = len(self.names)
        absent = self.sample[0][len(row) :] if self.has_header else self.names[len(row) :]
        if not "".join(absent + row[width:]).strip():
            return (row + [""] * width)[:width]
        advice = "use --delimiter"
        if not self.options.quotes and any(cell.lstrip().startswith("'") for cell in row):
            advice = "use --quotes single if ' encloses cells"
        elif self.has_header and {*map(len, self.sample[1:])} == {width + 1}:
            advice = f"add the name that the header lacks, or {advice}"
        raise self.error(
            f"the row has {plural(len(row), 'cell')}, but line {self.top_line} has {width} "
            f"(the row starts with {show(row[0], 30)}). The table was taken to have "
            f"{self.description}: correct or remove the row, or {advice}",
            line,
        )

    def name_places(self) -> NamePlaces:
        """Where the names are in the header, if most of the first rows line up with them."""
        header, *below = map(str.expandtabs, self.raw_lines(self.top_line, 21))
        names = [] if ONE_SPACE.search(header) else list(re.finditer(r"\S+", header))
        has_blanks = [bool(empty_columns(names, line)) for line in below if line.strip()]
        return names if 2 * sum(has_blanks) < len(has_blanks) else []

    def refuse_empty_cells(self, name_places: NamePlaces, first: int, block: str) -> None:
        """Beside an empty cell, "New York" would fill two columns."""
        for number, line in enumerate(block.expandtabs().split("\n"), first):
            suspect = number > self.top_line and ONE_SPACE.search(line) and "  " in line.strip()
            if suspect and (names := empty_columns(name_places, line)):
                advice = "Write ? for an empty cell, and quote a cell that has a space"
                raise self.error(f"the line is blank here. {advice}", number, names[0])

    def refuse_merged_rows(self, lines: Sequence[int], rows: list[Row]) -> None:
        """Two stray quotes are valid CSV, but they make one cell of all the rows between them."""
        delimiter, width = self.delimiter, len(self.names)
        others = (joined for joined in map("".join, rows) if "\n" not in joined)
        does_quote_cells = delimiter != "\t" and any(delimiter in joined for joined in others)
        if does_quote_cells or (width == 1 and self.has_header):
            return
        # In a sentence, a space follows a comma. Between cells it seldom does.
        in_prose = delimiter in ",;" and not self.sample[0][-1].startswith(" ")
        between_cells = re.escape(delimiter) + (r"(?=\S)" if in_prose else "")
        for line, joined in zip(lines, map(delimiter.join, rows)):
            pieces = list(filter(str.strip, joined.split("\n"))) if "\n" in joined else []
            if pieces and all(len(re.findall(between_cells, x)) >= width - 1 for x in pieces):
                cause = "a quote opens a cell of several lines, but each of them looks like a row"
                advice = "Use --quotes text if the quotes are part of the text"
                raise self.error(f"{cause}. {advice}, or else --quotes csv", line)

    def refuse_totals(self, chunk: Chunk) -> None:
        """A row of totals starts with a word such as "Total", which the other rows do not have."""
        last = {j: cells[-1].strip() for j, cells in chunk.columns.items() if cells[-1].strip()}
        j, word = next(iter(last.items()), (0, ""))
        if fold(word).rstrip(":") in TOTALS and any(map(is_number, last.values())):
            first = [cell for row in self.sample[1:-1] for cell in row[j : j + 1]]
            if word not in map(str.strip, [*first, *chunk.columns[j][:-1]]):
                cause = "the last row looks like totals, not data. Remove it"
                raise self.error(cause, chunk.lines[-1])


def empty_columns(name_places: NamePlaces, line: str) -> list[str]:
    """The names under which this line has nothing."""
    return [x[0] for x in name_places if not line[max(0, x.start() - 1) : x.end() + 1].strip()]


def find_header(rows: Sequence[Row], is_name: Callable[[str], bool]) -> int:
    """The index of the row with most of the expected names, or else of the first full row."""
    top = [[clean(cell) for cell in row if cell.strip()] for row in rows[:MAX_TITLE]]
    most = max(map(len, top))
    full = next(i for i, cells in enumerate(top) if 2 * len(cells) > most)
    found = [{cell for cell in cells if is_name(cell) and not is_number(cell)} for cells in top]
    best = max(range(len(top)), key=lambda i: (len(found[i]), len(top[i])))
    if not found[best] or best <= full:
        return best if found[best] else full
    # A name may also be a value, as in a column "spam" of "spam" and "ham".
    tally = votes(rows[best:])
    doubtful = found[full] and (True in tally or False not in tally)  # it is not plainly a header
    return full if doubtful or looks_like_data(rows[best:]) else best


def is_underlined(rows: Sequence[Row]) -> bool:
    """Is the second row a line of dashes, as Markdown and databases put under a header?"""
    second = " ".join(rows[1]) if len(rows) > 1 and len(rows[0]) > 1 else ""
    return bool(re.search("---|===|:-|-:", second)) and not second.strip("-=:+ ")


def votes(rows: Sequence[Row]) -> list[bool | None]:
    """For each column: is its first cell like those below it? None where they cannot tell."""
    first, *rest = rows
    columns = zip(*(row for row in rest if len(row) == len(first) and row != first))
    return [is_like_column(cell.strip(), column) for cell, column in zip(first, columns)]


def is_like_column(cell: str, column: Sequence[str]) -> bool | None:
    below = [other for other in map(str.strip, column[:100]) if other not in MISSING]
    if cell in MISSING or not below:
        return None
    if cell in below or over_half_numbers(below):
        return cell in below or is_number(cell)
    return False if 2 * len(set(below)) <= len(below) else None


def over_half_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells)


def looks_like_data(rows: Sequence[Row]) -> bool:
    """Is the first row more like the rows below it than like their names?"""
    tally = votes(rows)
    return tally.count(True) > tally.count(False)


def looks_like_names(rows: Sequence[Row]) -> bool:
    """Does the first row plainly differ from the rows below it?"""
    return set(votes(rows)) - {None} == {False} and rows[0] not in rows[1:]


def looks_like_units(rows: Sequence[Row], missing: frozenset[str]) -> bool:
    """Does the first row have only words, and have them only above numbers?"""
    columns = zip(*(map(str.strip, row) for row in rows[:20] if len(row) >= len(rows[0])))
    filled = [[x for x in each if x not in missing] for each in columns if each[0] not in missing]
    return len(filled) > 1 and all(not is_number(x[0]) and over_half_numbers(x[1:]) for x in filled)
