"""A document in a terminal."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import zip_longest

from ...terminal import printable, width
from ..document import Document, Section, plain

TABLE_WIDTH, NOTE_WIDTH = 100, 80


def terminal(document: Document) -> Iterator[str]:
    yield shown(document.title)
    shared = column_widths([row for s in document.sections if s.by_class for row in grid(s)])
    share = sum(shared) + 2 * len(shared) <= TABLE_WIDTH
    for section in document.sections:
        yield ""
        yield shown(
            section.title + ("：" if width(section.title[-1]) > 1 else ": ") + section.formula
            if section.formula
            else section.title
        )
        if rows := grid(section):
            yield from folded(rows, shared if share and section.by_class else column_widths(rows))
        for note in section.notes:
            yield from wrapped(shown(note))


def shown(text: str) -> str:
    return printable(plain(text))


def grid(section: Section) -> list[list[str]]:
    rows = [["  " * detail + cells[0], *cells[1:]] for cells, detail in section.padded()]
    return [list(map(shown, row)) for row in (section.header, *rows)] if rows else []


def column_widths(rows: list[list[str]]) -> list[int]:
    return [max(map(width, column)) for column in zip_longest(*rows, fillvalue="")]


def folds(widths: list[int]) -> list[list[int]]:
    """The columns, in groups that fit side by side. Each group repeats the first column."""
    groups = [[0]]
    for j in range(1, len(widths)):
        if groups[-1][1:] and sum(widths[i] + 2 for i in (*groups[-1], j)) > TABLE_WIDTH:
            groups.append([0])
        groups[-1].append(j)
    return groups


def folded(rows: list[list[str]], widths: list[int]) -> Iterator[str]:
    """A table. The columns that do not fit go below."""
    for n, fold in enumerate(folds(widths[: len(rows[0])])):
        if n:
            yield ""
        for row in rows:
            if not n or any(row[j] for j in fold[1:]):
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
