"""The four forms of a document."""

from __future__ import annotations

from typing import Any

from ..document import Document
from .html import PAGE, html, html_text
from .latex import latex
from .markdown import markdown
from .terminal import terminal


class Displayed:
    """Whatever has a document shows itself in a terminal, a file and a notebook."""

    lang = "en"

    def document(self) -> Document:
        raise NotImplementedError

    def picture(self) -> str:
        """SVG for the end of a web page, or nothing."""
        return ""

    def __repr__(self) -> str:
        return "\n".join(terminal(self.document()))

    def to_markdown(self) -> str:
        return "\n\n".join(markdown(self.document())) + "\n"

    def to_latex(self) -> str:
        """A whole document, ready to compile."""
        return latex(self.document())

    def to_html(self) -> str:
        """A whole page, with no scripts and nothing to fetch."""
        title = html_text(self.document().title)
        return PAGE.format(lang=self.lang, title=title, body=self._repr_html_())

    def _repr_html_(self) -> str:
        return "\n".join(html(self.document(), self.picture()))

    def _repr_pretty_(self, printer: Any, cycle: bool) -> None:
        printer.text(repr(self))
