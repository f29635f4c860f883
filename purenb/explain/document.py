"""A small document of plain text, in which formulas are marked. Each form escapes the rest."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

MARK = "\x02"  # on both sides of a formula. `wording.name` escapes it in a user's text.


def math(formula: object) -> str:
    """Mark a formula, or a number. It must hold none of a user's text."""
    return f"{MARK}{formula}{MARK}" if formula != "" else ""


def written(text: str, words: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """The text in some form, given how that form writes words and how it writes a formula."""
    return "".join((formula if n % 2 else words)(part) for n, part in enumerate(text.split(MARK)))


def plain(text: str) -> str:
    return text.replace(MARK, "")


class Line(NamedTuple):
    cells: Sequence[str]  # the first names the line; those left out at the end are blank
    detail: bool = False  # it belongs to the line above


class Section(NamedTuple):
    title: str
    formula: str = ""
    header: Sequence[str] = ()
    lines: Sequence[Line] = ()
    notes: Sequence[str] = ()  # never begun by a user's text, which Markdown could take for a list
    by_class: bool = False  # its columns are the classes, and line up with other such tables

    def padded(self) -> Iterator[Line]:
        for cells, detail in self.lines:
            yield Line([*cells, *[""] * (len(self.header) - len(cells))], detail)


class Document(NamedTuple):
    title: str
    sections: Sequence[Section]
