"""Split delimited text into rows with `csv`, and judge what its delimiter is."""

from __future__ import annotations

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, NamedTuple

from .options import ONE_COLUMN, Options
from .sheet import LONG_CELL, MAX_CELL, Row
from .table import TableError
from .text import HEAD, MAX_LINE, Text

csv.field_size_limit(max(csv.field_size_limit(), 2 * MAX_LINE))  # we apply our own limits
DELIMITERS = "\t;,|"  # the likelier first, where a file splits evenly by more than one
SAMPLE = 200  # rows from which the layout is judged
Records = tuple[Sequence[int], list[Row]]  # the line on which each row starts, and the rows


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
        settings["skipinitialspace"] = delimiter == " " or (
            f" {quote}" in block
            and bool(re.search(f"(?m)(^|{re.escape(delimiter)}) +{quote}", block))
        )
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

    def records(self, text: Text, blocks: Iterable[str]) -> Iterator[Records]:
        """The rows of one block at a time. An empty line is a row of no cells."""
        first, held = 1, ""  # a cell of several lines may be held over for the next block
        for block in chain(blocks, [""]):
            lines, settings = self.prepared(held + block)
            numbers, rows, n_used = self.split(text, lines, settings, first, is_last=not block)
            held = "".join(list(io.StringIO(held + block))[n_used:]) if n_used < len(lines) else ""
            first += n_used
            if len(held) > 2 * MAX_CELL:
                raise text.error(
                    f"{LONG_CELL}. If a stray quote opened it, use --quotes text", first
                )
            if rows:
                yield numbers, rows

    def split(
        self, text: Text, lines: list[str], settings: dict[str, Any], first: int, is_last: bool
    ) -> tuple[Sequence[int], list[Row], int]:
        """Each row's line, the rows, and how many of the lines they use."""
        with suppress(csv.Error):  # usually each line is one row
            if len(rows := list(csv.reader(lines, **settings))) == len(lines):
                return range(first, first + len(rows)), rows, len(rows)
        numbers, rows, at = [], [], 0
        while at < len(lines):
            reader = csv.reader(map(lines.__getitem__, range(at, len(lines))), **settings)
            try:
                row, n_lines = next(reader), reader.line_num
            except csv.Error:
                if at + reader.line_num == len(lines) and not is_last:
                    break
                row, n_lines = self.with_stray_quotes(text, lines[at], settings, first + at), 1
            numbers.append(first + at)
            rows.append(row)
            at += n_lines
        return numbers, rows, at

    def with_stray_quotes(self, text: Text, line: str, settings: dict[str, Any], n: int) -> Row:
        """For a line that is not valid CSV: a quote that does not enclose a whole cell is text."""
        if self.quotes in ("single", "backslash"):
            raise text.error(f"a quote is not closed as --quotes {self.quotes} expects", n)
        with suppress(csv.Error):
            if '\\"' in line and next(csv.reader([line], **settings, escapechar="\\")):
                advice = "Use --quotes backslash; or --quotes text if all of this is text"
                raise text.error(f'a quote inside a cell is written as \\". {advice}', n)
        end = re.escape(settings["delimiter"])
        cell = f' *"((?:[^"]|"")*)" *{end}|([^{end}]*){end}'
        cells = re.findall(cell, line.rstrip("\n") + settings["delimiter"])
        return [bare or quoted.replace('""', '"') for quoted, bare in cells]

    def first_rows(self, text: Text) -> Records:
        """The first rows that are not empty."""
        every = chain.from_iterable(
            zip(*each) for each in islice(self.records(text, text.blocks()), HEAD)
        )
        filled = list(islice(((n, row) for n, row in every if "".join(row).strip()), SAMPLE))
        return [line for line, _ in filled], [row for _, row in filled]


def evenness(rows: Sequence[Row]) -> float:
    """The share of rows that have the usual number of cells; 0 if one cell is usual."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    return widths[usual] / len(rows) if usual > 1 else 0


def find_dialect(text: Text, options: Options, usual: str) -> Dialect:
    """The one that splits the first rows most evenly. `usual` is the delimiter of training."""

    def score(dialect: Dialect) -> float:
        try:
            return evenness(dialect.first_rows(text)[1])
        except TableError:  # it is raised again when the file is read, if this dialect wins
            return 0.5

    spaces = [Dialect(" ", options.quotes, wide) for wide in (False, True)]
    if options.delimiter:
        given = Dialect(options.delimiter, options.quotes)
        return max(spaces, key=score) if options.delimiter == " " else given
    top = "".join(text.head[:1])
    found = [Dialect(each, options.quotes) for each in DELIMITERS + usual.strip() if each in top]
    scores = {Dialect(ONE_COLUMN, options.quotes): 0.0, **{each: score(each) for each in found}}
    best = max(scores, key=scores.__getitem__)
    # A file separated by spaces can still have commas, as in "a, b" and 1,5.
    start = "\n".join(top.lstrip().split("\n", 20)[:20])
    between_cells = re.sub(r'(?<!\S)("([^"\\\n]|\\.|"")*"|[-+]?[\d.]+,\d+)(?!\S)', "", start)
    if " " in start and (scores[best] < 0.5 or best.delimiter not in between_cells):
        aligned = max(spaces, key=score)
        return aligned if score(aligned) > 0.5 else best
    return best
