"""Text for a terminal: users' text stays text, and Chinese columns line up."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from unicodedata import category, east_asian_width

from .errors import JOINERS


def printable(text: str) -> str:
    r"""Escape every character that a terminal would obey instead of showing.

    >>> print(printable("a\x1b[2J\n好"))
    a\x1b[2J\n好
    """
    if text.isprintable():
        return text
    return "".join(c if is_shown(c) else repr(c)[1:-1] for c in text)


def is_shown(c: str) -> bool:
    return c.isprintable() or category(c) == "Zs" or c in JOINERS


def width(text: str) -> int:
    """The number of terminal cells that printable text fills.

    >>> width("ab"), width("好瓜")
    (2, 4)
    """
    if text.isascii():
        return len(text)
    spacing = (c for c in text if category(c) not in ("Mn", "Me") and c not in JOINERS)
    return sum(2 if east_asian_width(c) in "WF" else 1 for c in spacing)


def align(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lay a table out in left-aligned columns.

    >>> align([["好瓜", "1"], ["no", "2"]])
    ['好瓜  1', 'no    2']
    """
    table = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(width, column)) for column in zip_longest(*table, fillvalue="")]
    padded = ([cell + " " * (w - width(cell)) for cell, w in zip(row, widths)] for row in table)
    return ["  ".join(row).rstrip() for row in padded]
