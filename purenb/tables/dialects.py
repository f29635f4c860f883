"""Split delimited text into rows with `csv`, and judge what its delimiter is."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain, islice
from typing import Any, NamedTuple

from .options import ONE_COLUMN, Options
from .sheet import LONG_CELL, MAX_CELL, Records, Row
from .table import TableError
from .text import HEAD, MAX_LINE, Text

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))  # we apply our own limits
DELIMITERS = "\t;,|"  # the likelier first, where a file splits evenly by more than one
SAMPLE = 200  # rows from which the layout is judged


class Dialect(NamedTuple):
    delimiter: str
    quotes: str | None  # as in the option --quotes
    wide: bool = False  # with spaces as the delimiter: it takes two of them to end a cell

    def prepared(self, block: str) -> tuple[list[str], dict[str, Any]]:
        """The lines of a block, and the settings with which `csv` reads them."""
        delimiter, quote = self.delimiter, "'" if self.quotes == "single" else '"'
        if delimiter == " ":
            block = "\n".join(map(str.strip, block.split("\n")))
            block = re.sub(r"[^\S\n]{2,}", "\t", block) if self.wide else block.replace("\t", " ")
            block = block if self.quotes else block.replace('\\"', '""')  # as R writes a quote
            delimiter = "\t" if self.wide else " "
        settings: dict[str, Any] = {"delimiter": delimiter, "quotechar": quote, "strict": True}
        padding = f"[\n{re.escape(delimiter)}] +{quote}"
        is_padded = f" {quote}" in block and re.search(padding, "\n" + block)
        settings["skipinitialspace"] = delimiter == " " or bool(is_padded)
        if self.quotes == "text":
            settings["quoting"] = csv.QUOTE_NONE
        elif self.quotes in ("single", "backslash"):
            block, settings["escapechar"] = re.sub(r"(?s)\\(.)", self.escape, block), "\\"
        return list(io.StringIO(block)), settings

    def escape(self, found: re.Match[str]) -> str:
        r"""`csv` drops every backslash, so one that is text, as in C:\data and \N, is doubled."""
        if self.quotes == "single" and found[1] in "nrt%":  # Weka's
            return "%" if found[1] == "%" else " "
        return found[0] if found[1] in "\\\"'\n" + self.delimiter else "\\" + found[0]

    def records(self, text: Text) -> Iterator[Records]:
        """The rows of one block at a time. An empty line is a row of no cells."""
        first, held = 1, ""  # a cell of several lines may be held over for the next block
        for block in chain(text.blocks(), [""]):
            lines, settings = self.prepared(whole := held + block)
            numbers, rows, at = self.split(text, lines, settings, first, is_last=not block)
            held = "".join(list(io.StringIO(whole))[at:]) if at < len(lines) else ""
            first += at
            if len(held) > 2 * MAX_CELL:
                advice = "If a stray quote opened it, use --quotes text"
                raise text.error(f"{LONG_CELL}. {advice}", first)
            if rows:
                yield numbers, rows, whole

    def split(
        self, text: Text, lines: list[str], settings: dict[str, Any], first: int, is_last: bool
    ) -> tuple[Sequence[int], list[Row], int]:
        """Each row's line, the rows, and how many of the lines they use."""
        with suppress(csv.Error):  # usually each line is one row
            if len(rows := list(csv.reader(lines, **settings))) == len(lines):
                return range(first, first + len(rows)), rows, len(rows)
        found, at = {}, 0
        while (start := at) < len(lines):  # a new reader starts after each stray quote
            reader = csv.reader(map(lines.__getitem__, range(start, len(lines))), **settings)
            try:
                for row in reader:
                    found[first + at], at = row, start + reader.line_num
            except csv.Error:
                if start + reader.line_num == len(lines) and not is_last:
                    break
                found[first + at] = self.with_stray_quotes(text, lines[at], settings, first + at)
                at += 1
        return list(found), list(found.values()), at

    def with_stray_quotes(self, text: Text, line: str, settings: dict[str, Any], n: int) -> Row:
        """For a line that is not valid CSV: a quote that does not enclose a whole cell is text."""
        if self.quotes in ("single", "backslash"):
            raise text.error(f"a quote is not closed as --quotes {self.quotes} expects", n)
        with suppress(csv.Error):
            if '\\"' in line and next(csv.reader([line], **settings, escapechar="\\")):
                advice = "Use --quotes backslash; or --quotes text if all of this is text"
                raise text.error(f'a quote inside a cell is written as \\". {advice}', n)
        end = re.escape(settings["delimiter"])
        cell = f' *"([^"]*(?:""[^"]*)*)" *{end}|([^{end}]*){end}'
        cells = re.findall(cell, line.rstrip("\n") + settings["delimiter"])
        return [bare or quoted.replace('""', '"') for quoted, bare in cells]

    def first_rows(self, text: Text) -> dict[int, Row]:
        """The first rows that are not empty, by their lines."""
        every = (x for n, rows, _ in islice(self.records(text), HEAD) for x in zip(n, rows))
        return dict(islice(((line, row) for line, row in every if "".join(row).strip()), SAMPLE))


def find_dialect(text: Text, options: Options, usual: str) -> Dialect:
    """The one that splits the first rows most evenly. `usual` is the delimiter of training."""

    @cache
    def evenness(dialect: Dialect) -> float:
        """The share of the first rows that have the commonest number of cells; 0 if that is 1."""
        try:
            widths = Counter(map(len, dialect.first_rows(text).values()))
        except TableError:  # it is raised again when the file is read, if this dialect wins
            return 0.5
        width = max(widths, key=lambda each: (widths[each], each), default=1)
        return widths[width] / sum(widths.values()) if width > 1 else 0

    spaces = [Dialect(" ", options.quotes, wide) for wide in (False, True)]
    if given := options.delimiter:
        return max(spaces, key=evenness) if given == " " else Dialect(given, options.quotes)
    found = [Dialect(x, options.quotes) for x in DELIMITERS + usual.strip() if x in text.top]
    best = max(filter(evenness, found), key=evenness, default=Dialect(ONE_COLUMN, options.quotes))
    # A file separated by spaces can still have commas, as in "a, b" and 1,5.
    start = "\n".join(text.top.lstrip().split("\n", 20)[:20])
    between_cells = re.sub(r'(?<!\S)("([^"\\\n]|\\.|"")*"|[-+]?[\d.]+,\d+)(?!\S)', "", start)
    if " " in start and (best.delimiter not in between_cells or evenness(best) < 0.5):
        aligned = max(spaces, key=evenness)
        return aligned if evenness(aligned) > 0.5 else best
    return best
