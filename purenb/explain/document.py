"""A small document of plain text, in which formulas are marked. Each form escapes the rest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

MARK = "\x02"  # on both sides of a formula. `wording.name` escapes it in a user's text.
DETAIL = (
    "  "  # begins a line that belongs to the line above. `wording.name` quotes a user's spaces.
)
CLASS = "c = "  # begins the title of a class's column
Line = list[str]  # the first cell names the line; those left out at the end are blank


def math(formula: object) -> str:
    """Mark a formula, or a number. It must hold none of a user's text."""
    return f"{MARK}{formula}{MARK}"


def plain(text: str) -> str:
    return text.replace(MARK, "")


class Section(NamedTuple):
    title: str
    formula: str = ""
    header: Sequence[str] = ()
    lines: Sequence[Line] = ()
    notes: Sequence[str] = ()  # never begun by a user's text, which Markdown could take for a list

    def rows(self) -> list[Line]:
        """The header and the lines, all of one length. With no lines there is no table."""
        lines = [line + [""] * (len(self.header) - len(line)) for line in self.lines]
        return [list(self.header), *lines] if lines else []

    def by_class(self) -> bool:
        """Are its columns the classes? Such tables line up with each other."""
        return bool(self.lines) and self.header[1].startswith(CLASS)


class Document(NamedTuple):
    title: str
    sections: Sequence[Section]
