"""A document in LaTeX. With Chinese in it, it needs xelatex and the package ctex."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

from ...terminal import printable
from ..document import Document, Section, written
from .mathematics import COMMANDS, LOWERED, RAISED, SCRIPT, in_latex
from .terminal import column_widths, folds, grid

PREAMBLE = r"""% Compile with xelatex.
\documentclass{article}
\usepackage[a4paper, margin=18mm]{geometry}
\usepackage{iftex}
\ifPDFTeX \usepackage[T1]{fontenc} \usepackage{lmodern} \fi
"""
SETTINGS = r"""\everymath{\displaystyle}
\renewcommand{\arraystretch}{2.1}
\setlength{\parindent}{0pt}
\setlength{\parskip}{4pt}
\begin{document}
\small\raggedright
"""
ESCAPES = {
    **{c: "\\" + c for c in "#$%&_{}"},
    **{c: f"{{{c}}}" for c in "[]*-,"},  # these could join what comes before them
    **{c: f"${command}$" for c, command in COMMANDS.items()},
    **{"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"},
    **{"`": r"\textasciigrave{}", "'": r"\textquotesingle{}", '"': r"\textquotedbl{}"},
    **{"<": "$<$", ">": "$>$", "−": "$-$"},
}
MOST_ROWS = 20  # in one table, since a table cannot break across pages
CHINESE = "[\u3000-\u9fff\uff00-\uffef]"


def latex(document: Document) -> str:
    body = "\n".join(blocks(document))
    numbered = re.sub(r"式(\d+)", r"formula~\1", body)  # English alone should not need ctex
    package, body = (r"\usepackage{ctex}", body) if re.search(CHINESE, numbered) else ("", numbered)
    return f"{PREAMBLE}{package}\n{SETTINGS}{body}\n\\end{{document}}\n"


def blocks(document: Document) -> Iterator[str]:
    yield rf"\section*{{{latex_text(document.title)}}}"
    for section in document.sections:
        yield rf"\subsection*{{{latex_text(section.title)}}}"
        yield latex_text(section.formula).replace("  ", r"\quad ") + "\n\\nopagebreak\n"
        if section.lines:
            yield from tables(section)
        yield from (latex_text(note) + "\n" for note in section.notes)


def tables(section: Section) -> Iterator[str]:
    """The columns that do not fit go in another table below. So do the rows of a long table."""
    lines = list(section.padded())
    for fold, start in product(
        folds(column_widths(grid(section))), range(0, len(lines), MOST_ROWS)
    ):
        yield rf"\begin{{tabular}}{{{'l' * len(fold)}}}"
        yield " & ".join(latex_text(section.header[j]) for j in fold) + r" \\ \hline"
        for cells, detail in lines[start : start + MOST_ROWS]:
            row = " & ".join(latex_text(cells[j]) for j in fold)
            yield (r"\quad " if detail else "") + row + r" \\"
        yield "\\end{tabular}\n"


def latex_text(text: str) -> str:
    r"""
    >>> print(latex_text(r"50% of \a_b"))
    50\% of \textbackslash{}a\_b
    """

    def script(found: re.Match[str]) -> str:
        sign = "_" if found[0].translate(LOWERED) != found[0] else "^"
        return f"${sign}{{{found[0].translate(LOWERED).translate(RAISED).replace('−', '-')}}}$"

    def escaped(words: str) -> str:
        return re.sub(SCRIPT, script, "".join(ESCAPES.get(c, c) for c in printable(words)))

    return written(text, escaped, in_latex)
