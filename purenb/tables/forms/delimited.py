"""CSV, and other text whose cells are set apart by one character.

A cell is quoted when it starts and ends with a quote and every quote inside it is doubled. Any
other quote is ordinary text, so a message that merely starts with one swallows nothing.
"""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from functools import partial

from ..options import ONE_COLUMN
from ..source import Source
from .base import LONG_CELL, MAX_CELL, Form, Records, Row

DELIMITERS = "\t;,|"  # the likelier first, where a file splits evenly by more than one
NAMES = {"\t": "tabs", ";": "semicolons", ",": "commas"}


def delimited_form(source: Source, delimiter: str, quotes: bool) -> Form:
    separated = f"separated by {NAMES.get(delimiter, repr(delimiter))}"
    description = "in one column" if delimiter == ONE_COLUMN else separated
    return Form(description, partial(read_records, source, delimiter, quotes), delimiter)


def read_records(source: Source, delimiter: str, quotes: bool, size: int) -> Records:
    """Yield the rows of one block at a time, with the line on which each row starts.

    An empty line is a row of no cells.
    """
    blocks, line, text = source.blocks(size), 1, ""
    while text := text or next(blocks, ""):
        if rows := _one_row_a_line(text, delimiter, quotes):
            yield range(line, line + len(rows)), rows
            line, text = line + len(rows), ""
            continue
        scanner = _Scanner(source, text, blocks, delimiter, quotes)
        lines, rows = [], []
        while scanner.at < len(text):
            start = scanner.at
            lines.append(line)
            rows.append(scanner.row(line))
            line += scanner.text.count("\n", start, scanner.at)
        yield lines, rows
        text = scanner.text[scanner.at :]


def _one_row_a_line(text: str, delimiter: str, quotes: bool) -> list[Row] | None:
    """The usual case, at the speed of C. None if the block needs a closer look."""
    if len(text) > MAX_CELL and max(map(len, text.split("\n"))) > MAX_CELL:
        return None
    lines = text.split("\n")[:-1]
    if not quotes or '"' not in text:
        return [line.split(delimiter) if line else [] for line in lines]
    try:
        reader = csv.reader(
            lines, delimiter=delimiter, skipinitialspace=delimiter != " ", strict=True
        )
        rows = list(reader)
    except csv.Error:
        return None
    return rows if len(rows) == len(lines) and [""] not in rows else None


class _Scanner:
    """Reads cell by cell, and takes further blocks while a quote is open."""

    def __init__(
        self, source: Source, text: str, blocks: Iterator[str], delimiter: str, quotes: bool
    ) -> None:
        self.source, self.text, self.blocks, self.at = source, text, blocks, 0
        ends, pad = re.escape(delimiter) + "\n", "" if delimiter == " " else " *"
        self.plain = re.compile(f"([^{ends}]*)[{ends}]")
        self.opening = re.compile(pad + '"([^"]*(?:""[^"]*)*)') if quotes else None
        self.closing = re.compile(f'"{pad}[{ends}]')

    def row(self, line: int) -> Row:
        cells: Row = []
        if self.text[self.at] == "\n":
            self.at += 1
            return cells
        while not cells or self.text[self.at - 1] != "\n":
            cell = self._quoted()
            cells.append(self._plain() if cell is None else cell)
            if len(cells[-1]) > MAX_CELL:
                advice = "If a stray quote opened it, use --quotes text"
                raise self.source.error(f"{LONG_CELL}. {advice}", line)
        return cells

    def _quoted(self) -> str | None:
        while self.opening and (inside := self.opening.match(self.text, self.at)):
            if closing := self.closing.match(self.text, inside.end()):
                self.at = closing.end()
                return inside[1].replace('""', '"')
            if inside.end() < len(self.text) or not (more := next(self.blocks, "")):
                break
            if len(inside[1]) > 2 * MAX_CELL:  # too long even if it is all doubled quotes
                return inside[1]
            self.text += more
        return None

    def _plain(self) -> str:
        cell = self.plain.match(self.text, self.at)
        assert cell is not None  # the text ends with a newline
        self.at = cell.end()
        return cell[1]
