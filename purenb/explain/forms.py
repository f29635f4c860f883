"""The four forms of a document: terminal text, Markdown, HTML and LaTeX."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from html import escape
from itertools import product, zip_longest

from ..terminal import printable, width
from .document import DETAIL, MARK, Document, Line, Section, plain
from .mathematics import COMMANDS, FULL_SIZE, LOWERED, RAISED, in_latex, in_mathml


def written(text: str, words: Callable[[str], str], formula: Callable[[str], str]) -> str:
    """The text in some form, given how that form writes words and how it writes a formula."""
    parts = enumerate(text.split(MARK))
    return "".join(formula(part) if n % 2 else words(printable(part)) for n, part in parts)


# In a terminal.

TABLE_WIDTH, NOTE_WIDTH = 100, 80


def terminal(document: Document) -> Iterator[str]:
    yield terminal_text(document.title)
    shared = column_widths([row for s in document.sections if s.by_class() for row in s.rows()])
    share = sum(shared) + 2 * len(shared) <= TABLE_WIDTH
    for section in document.sections:
        colon = "：" if width(section.title[-1]) > 1 else ": "
        yield ""
        yield terminal_text(colon.join(filter(None, [section.title, section.formula])))
        if rows := [list(map(terminal_text, row)) for row in section.rows()]:
            yield from folded(rows, shared if share and section.by_class() else column_widths(rows))
        for note in section.notes:
            yield from wrapped(terminal_text(note))


def terminal_text(text: str) -> str:
    return printable(plain(text))


def column_widths(rows: list[Line]) -> list[int]:
    return [max(map(width, map(plain, column))) for column in zip_longest(*rows, fillvalue="")]


def folds(widths: list[int]) -> list[list[int]]:
    """The columns, in groups that fit side by side. Each group repeats the first column."""
    groups = [[0]]
    for j in range(1, len(widths)):
        if groups[-1][1:] and sum(widths[i] + 2 for i in (*groups[-1], j)) > TABLE_WIDTH:
            groups.append([0])
        groups[-1].append(j)
    return groups


def folded(rows: list[Line], widths: list[int]) -> Iterator[str]:
    """A table. The columns that do not fit go below."""
    for n, fold in enumerate(folds(widths[: len(rows[0])])):
        if n:
            yield ""
        for row in rows:
            if not n or any(row[j] for j in fold[1:]):
                cells = ["  " + row[j] + " " * (widths[j] - width(row[j])) for j in fold]
                yield "".join(cells).rstrip()


def wrapped(note: str) -> Iterator[str]:
    """`textwrap` would count a Chinese character as one cell."""
    line = " "
    for word in note.split(" "):
        if line.strip() and width(f"{line} {word}") > NOTE_WIDTH:
            yield line
            line = "   "
        line += f" {word}"
    yield line


# In Markdown.


def markdown(document: Document) -> Iterator[str]:
    yield f"# {markdown_text(document.title)}"
    for section in document.sections:
        yield f"## {markdown_text(section.title)}"
        if section.formula:
            yield markdown_text(section.formula)
        if rows := [list(map(markdown_text, row)) for row in section.rows()]:
            rows.insert(1, ["---"] * len(section.header))
            yield "\n".join(f"| {' | '.join(row)} |" for row in rows)
        yield from map(markdown_text, section.notes)


def markdown_text(text: str) -> str:
    return re.sub(f"^{DETAIL}", "&emsp;", written(text, markdown_words, in_latex))


def markdown_words(text: str) -> str:
    r"""Escape markup, mathematics and links. Not every dialect honours a backslash before < or $.

    >>> print(markdown_words("*a* | <b> $1 www.c.org"))
    \*a\* \| &#60;b&#62; &#36;1 www&#46;c.org
    """
    text = re.sub(r"[\\`*_\[\]|]", r"\\\g<0>", text)
    text = re.sub(r"(?i)[&<>$~]|:(?=\S)|(?<=www)\.", lambda m: f"&#{ord(m[0])};", text)
    return text.replace("@", "@&#8288;")  # GitHub links even an escaped address; this is invisible


# In HTML. Its colours are inherited, so it suits a light page and a dark one.

PAGE = """<!DOCTYPE html>
<html lang="{lang}">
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
div.purenb math { font-size: 1.1em; margin: .15em 0 }
div.purenb div { overflow-x: auto }
div.purenb table { border-collapse: collapse; font-size: 1em; margin: 0; table-layout: auto }
div.purenb th, div.purenb td { padding: .2em .8em; text-align: left; white-space: pre }
div.purenb th, div.purenb td { box-sizing: border-box }
div.purenb tbody tr { background: none; border-top: 1px solid #8884 }
div.purenb tbody th { font-weight: normal; min-width: 12em }
div.purenb .roomy td { min-width: 14em }
div.purenb tbody tr.detail { border: 0; opacity: .75 }
div.purenb tr.detail th { padding-left: 2em }
</style>"""


def html(document: Document, svg: str) -> Iterator[str]:
    yield '<div class="purenb tex2jax_ignore mathjax_ignore">'  # in a notebook, $ stays a dollar
    yield STYLE
    yield f"<h1>{marked_up(document.title)}</h1>"
    for section in document.sections:
        yield f"<h2>{marked_up(section.title)} <span>{marked_up(section.formula)}</span></h2>"
        if section.lines:
            yield from html_table(section)
        yield from (f"<p>{marked_up(note)}</p>" for note in section.notes)
    if svg:
        yield f'<div style="margin-top: 1.5em">{svg}</div>'
    yield "</div>"


def html_table(section: Section) -> Iterator[str]:
    roomy = section.by_class() and len(section.header) <= 4
    yield '<div><table class="roomy">' if roomy else "<div><table>"
    titles = "".join(f'<th scope="col">{marked_up(title)}</th>' for title in section.header)
    yield f"<thead><tr>{titles}</tr></thead><tbody>"
    for first, *others in section.rows()[1:]:
        cells = "".join(f"<td>{marked_up(cell)}</td>" for cell in others)
        start = '<tr class="detail">' if first.startswith(DETAIL) else "<tr>"
        yield f'{start}<th scope="row">{marked_up(first.removeprefix(DETAIL))}</th>{cells}</tr>'
    yield "</tbody></table></div>"


def marked_up(text: str) -> str:
    return written(text, html_text, in_mathml)


def html_text(text: str) -> str:
    """Safe in HTML and XML alike: what XML forbids is unprintable too."""
    return escape(printable(text))


# In LaTeX. With Chinese in it, a document needs xelatex and the package ctex.

PREAMBLE = r"""% Compile with xelatex.
\documentclass{article}
\usepackage[a4paper, margin=18mm]{geometry}
\usepackage{amstext, iftex}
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
MOST_ROWS = 10  # in one table, since a table cannot break across pages
CHINESE = "[\u3000-\u9fff\uff00-\uffef]"
# Our own 式N comes before the book's number, or ends a heading. Any other is a user's text.
REFERENCE = r"式(\d+)(?= \(7\.\d+\)|\n\\nopagebreak)"


def latex(document: Document) -> str:
    body = "\n".join(latex_blocks(document))
    english = re.sub(REFERENCE, r"formula~\1", body)  # English alone should not need ctex
    package, body = (r"\usepackage{ctex}", body) if re.search(CHINESE, english) else ("", english)
    return f"{PREAMBLE}{package}\n{SETTINGS}{body}\n\\end{{document}}\n"


def latex_blocks(document: Document) -> Iterator[str]:
    yield rf"\section*{{{latex_text(document.title)}}}"
    for section in document.sections:
        yield rf"\subsection*{{{latex_text(section.title)}}}"
        yield latex_text(section.formula).replace("  ", r"\quad ") + "\n\\nopagebreak\n"
        if section.lines:
            yield from latex_tables(section.rows())
        yield from (latex_text(note) + "\n" for note in section.notes)


def latex_tables(rows: list[Line]) -> Iterator[str]:
    """The columns that do not fit go in another table below. So do the rows of a long table."""
    for fold, start in product(folds(column_widths(rows)), range(1, len(rows), MOST_ROWS)):
        yield rf"\begin{{tabular}}{{{'l' * len(fold)}}}"
        yield " & ".join(latex_text(rows[0][j]) for j in fold) + r" \\ \hline"
        for row in rows[start : start + MOST_ROWS]:
            yield " & ".join(latex_text(row[j]) for j in fold) + r" \\"
        yield "\\end{tabular}\n"


def latex_text(text: str) -> str:
    return re.sub(f"^{DETAIL}", r"\\quad ", written(text, latex_words, in_latex))


def latex_words(text: str) -> str:
    r"""
    >>> print(latex_words(r"50% of \a_b"))
    50\% of \textbackslash{}a\_b
    """
    text = "".join(ESCAPES.get(c, c) for c in text)
    text = re.sub(LOWERED, r"$_{\g<0>}$", text)
    return re.sub(RAISED, r"$^{\g<0>}$", text).translate(FULL_SIZE)
