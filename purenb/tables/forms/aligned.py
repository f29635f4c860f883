"""Columns that are set apart by runs of spaces, as R and many older programs write them."""

from __future__ import annotations

import re
from functools import partial

from ..source import Source
from .base import Form, Row, line_by_line

QUOTED = r'"((?:[^"\\\n]|\\.|"")*)"'  # R writes a quote inside a cell as \"
# A cell, and the gap after it. It is one word; or it may hold single spaces, and the gap is wider.
WORDS, PHRASES = (r"\S+", r"\s"), (r"\S+(?: \S+)*", r"\s\s|\t")


def only_inside_cells(delimiter: str, text: str) -> bool:
    """Whether a delimiter occurs only inside quoted cells or numbers, as in "a, b" and 1,5."""
    return delimiter not in re.sub(rf"(?<!\S)(?:{QUOTED}|[-+]?[\d.]+,\d+)(?!\S)", "", text)


def aligned_forms(source: Source, quotes: bool) -> list[Form]:
    return [_form(source, cell, gap, quotes) for cell, gap in (WORDS, PHRASES)]


def _form(source: Source, cell: str, gap: str, quotes: bool) -> Form:
    find_cells = re.compile(f"{QUOTED}(?={gap}|$)|({cell})").findall

    def split(line: str) -> Row:
        if quotes and '"' in line:
            return [bare or re.sub(r'[\\"]"', '"', inside) for inside, bare in find_cells(line)]
        return line.split() if (cell, gap) == WORDS else re.findall(cell, line)

    return Form("separated by spaces", partial(line_by_line, source, split), " ")
