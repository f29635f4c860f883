"""The three forms of a document."""

from __future__ import annotations

from typing import Any

from ..document import Document
from .html import PAGE, html, html_text
from .markdown import markdown
from .terminal import terminal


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
