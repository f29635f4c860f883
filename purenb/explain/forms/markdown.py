"""A document in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from ...terminal import printable
from ..document import Document, written
from .mathematics import in_latex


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
    return written(text, escaped, in_latex)


def escaped(text: str) -> str:
    r"""Escape markup, mathematics and links. Not every dialect honours a backslash before < or $.

    >>> print(escaped("*a* | <b> $1 www.c.org"))
    \*a\* \| &#60;b&#62; &#36;1 www&#46;c.org
    """
    text = re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", printable(text))
    text = re.sub(r"(?i)[&<>$~]|:(?=\S)|(?<=www)\.", lambda m: f"&#{ord(m[0])};", text)
    return text.replace("@", "@&#8288;")  # GitHub links even an escaped address; this is invisible
