"""A small document. It holds plain text only: each form does its own escaping."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple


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
