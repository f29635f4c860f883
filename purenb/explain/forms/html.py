"""A document in HTML. Its colours are inherited, so it suits a light page and a dark one."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from ...terminal import printable
from ..document import Document, Section, written
from .mathematics import in_mathml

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
    roomy = section.by_class and len(section.header) <= 4
    yield '<div><table class="roomy">' if roomy else "<div><table>"
    titles = "".join(f'<th scope="col">{marked_up(title)}</th>' for title in section.header)
    yield f"<thead><tr>{titles}</tr></thead><tbody>"
    for (first, *others), detail in section.padded():
        cells = "".join(f"<td>{marked_up(cell)}</td>" for cell in others)
        start = '<tr class="detail">' if detail else "<tr>"
        yield f'{start}<th scope="row">{marked_up(first)}</th>{cells}</tr>'
    yield "</tbody></table></div>"


def marked_up(text: str) -> str:
    return written(text, html_text, in_mathml)


def html_text(text: str) -> str:
    """Safe in HTML and XML alike: what XML forbids is unprintable too."""
    return escape(printable(text))
