"""A small document, and its three forms. It holds plain text only: each form does its escaping."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest
from typing import Any, NamedTuple

from ..terminal import printable, width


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


class Displayed:
    """Whatever has a document shows itself in a terminal, a file and a notebook."""

    def document(self) -> Document:
        raise NotImplementedError

    def __repr__(self) -> str:
        return "\n".join(terminal(self.document()))

    def to_markdown(self) -> str:
        return "\n\n".join(markdown(self.document())) + "\n"

    def to_html(self) -> str:
        """A whole page, with no scripts and nothing to fetch."""
        document = self.document()
        return PAGE.format(title=html_text(document.title), body="\n".join(html(document)))

    def _repr_html_(self) -> str:
        return "\n".join(html(self.document()))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))


# The terminal.

TABLE_WIDTH, NOTE_WIDTH = 100, 80


def terminal(document: Document) -> Iterator[str]:
    yield printable(document.title)
    shared = column_widths([row for s in document.sections if s.by_class for row in grid(s)])
    share = sum(shared) + 2 * len(shared) <= TABLE_WIDTH
    for section in document.sections:
        yield ""
        yield printable(f"{section.title}: {section.formula}" if section.formula else section.title)
        if rows := grid(section):
            yield from folded(rows, shared if share and section.by_class else column_widths(rows))
        for note in section.notes:
            yield from wrapped(printable(note))


def grid(section: Section) -> list[list[str]]:
    rows = [["  " * detail + cells[0], *cells[1:]] for cells, detail in section.padded()]
    return [list(map(printable, row)) for row in (section.header, *rows)] if rows else []


def column_widths(rows: list[list[str]]) -> list[int]:
    return [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]


def folded(rows: list[list[str]], widths: list[int]) -> Iterator[str]:
    """A table. The columns that do not fit go below, with the first column repeated."""
    folds = [[0]]
    for j in range(1, len(rows[0])):
        if folds[-1][1:] and sum(widths[i] + 2 for i in (*folds[-1], j)) > TABLE_WIDTH:
            folds.append([0])
        folds[-1].append(j)
    for fold in folds:
        if fold is not folds[0]:
            yield ""
        for row in rows:
            if fold is folds[0] or any(row[j] for j in fold[1:]):
                yield "".join(
                    f"  {row[j]}{' ' * (widths[j] - width(row[j]))}" for j in fold
                ).rstrip()


def wrapped(note: str) -> Iterator[str]:
    """`textwrap` would count a Chinese character as one cell."""
    line = " "
    for word in note.split(" "):
        if line.strip() and width(f"{line} {word}") > NOTE_WIDTH:
            yield line
            line = "   "
        line += f" {word}"
    yield line


# Markdown.


def markdown(document: Document) -> Iterator[str]:
    yield f"# {markdown_text(document.title)}"
    for section in document.sections:
        yield f"## {markdown_text(section.title)}"
        if section.formula:
            yield markdown_text(section.formula)
        if section.lines:
            rows = [list(map(markdown_text, section.header)), ["---"] * len(section.header)]
            for cells, detail in section.padded():
                first, *others = map(markdown_text, cells)
                rows.append(["&emsp;" * detail + first, *others])
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
        yield from map(markdown_text, section.notes)


def markdown_text(text: str) -> str:
    r"""Escape markup, mathematics and links. Not every dialect honours a backslash before < or $.

    >>> print(markdown_text("*a* | <b> $1 www.c.org"))
    \*a\* \| &#60;b&#62; &#36;1 www&#46;c.org
    """
    text = re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", printable(text))
    return re.sub(r"(?i)[&<>$~@]|:(?=\S)|(?<=www)\.", lambda m: f"&#{ord(m[0])};", text)


# HTML. Colours are inherited, so that it suits a light page and a dark one.

PAGE = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>{title}</title>
</head>
<body style="margin: 2em auto; padding: 0 1em; max-width: 64em">
{body}
</body>
</html>
"""
STYLE = """<style>
div.purenb { font: 15px/1.45 system-ui, sans-serif; font-variant-numeric: tabular-nums }
div.purenb h1 { font-size: 1.35em; margin: 0 }
div.purenb h2 { font-size: 1.05em; margin: 1.4em 0 .3em }
div.purenb h2 span { font-weight: normal; margin-left: .8em; opacity: .8; white-space: pre-wrap }
div.purenb p { margin: .35em 0 0 .8em }
div.purenb div { overflow-x: auto }
div.purenb table { border-collapse: collapse; font-size: 1em; margin: 0; table-layout: auto }
div.purenb th, div.purenb td { padding: .2em .8em; text-align: left; white-space: pre }
div.purenb tbody tr { background: none; border-top: 1px solid #8884 }
div.purenb tbody th { font-weight: normal; min-width: 11em }
div.purenb .roomy td { min-width: 13em }
div.purenb tbody tr.detail { border: 0; opacity: .75 }
div.purenb tr.detail th { padding-left: 2em }
</style>"""


def html(document: Document) -> Iterator[str]:
    yield '<div class="purenb tex2jax_ignore mathjax_ignore">'  # in a notebook, $ stays a dollar
    yield STYLE
    yield f"<h1>{html_text(document.title)}</h1>"
    for section in document.sections:
        yield f"<h2>{html_text(section.title)} <span>{html_text(section.formula)}</span></h2>"
        if section.lines:
            yield from html_table(section)
        yield from (f"<p>{html_text(note)}</p>" for note in section.notes)
    yield "</div>"


def html_table(section: Section) -> Iterator[str]:
    roomy = section.by_class and len(section.header) <= 4
    yield '<div><table class="roomy">' if roomy else "<div><table>"
    titles = "".join(f'<th scope="col">{html_text(title)}</th>' for title in section.header)
    yield f"<thead><tr>{titles}</tr></thead><tbody>"
    for (first, *others), detail in section.padded():
        cells = "".join(f"<td>{html_text(cell)}</td>" for cell in others)
        start = '<tr class="detail">' if detail else "<tr>"
        yield f'{start}<th scope="row">{html_text(first)}</th>{cells}</tr>'
    yield "</tbody></table></div>"


def html_text(text: str) -> str:
    """Safe in HTML and XML alike: what XML forbids is unprintable too."""
    return escape(printable(text))
