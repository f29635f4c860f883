"""Columns that are set apart by runs of spaces, as R and many older programs write them."""

from __future__ import annotations

import re
from functools import partial

from ..source import Source
from .base import Form, Row, line_by_line

QUOTED = r'"((?:[^"\\]|\\.|"")*)"(?!\S)'  # R writes a quote inside a cell as \"
# A cell is one word. Or else it may hold single spaces, and a wider gap ends it.
WORDS, PHRASES = r"\S+", r"\S+(?: \S+)*"


def aligned_form(source: Source, plain: str, quotes: bool) -> Form:
    find_cells = re.compile(f"{QUOTED}|({plain})").findall

    def split(line: str) -> Row:
        if quotes and '"' in line:
            return [bare or re.sub(r'[\\"]"', '"', inside) for inside, bare in find_cells(line)]
        return line.split() if plain == WORDS else re.findall(plain, line)

    return Form("separated by spaces", partial(line_by_line, source, split), " ")
