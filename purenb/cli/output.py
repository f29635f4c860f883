"""Values as cells of CSV, which a spreadsheet or a terminal shows as text."""

from __future__ import annotations

import re

from ..terminal import printable

FORMULA = r"[\s\"]*[-+=@＝＋－＠]"
NEEDS_CARE = re.compile(f'^{FORMULA}|[,;"\t\r\n]')
HARMLESS = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?|[-+]")
CONTROL = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def csv_cell(text: str) -> str:
    """The text as it is, except that one which would run as a formula starts with '.

    >>> [csv_cell(text) for text in ("=1+1", "-1", "-", "a;b")]
    ["'=1+1", '-1', '-', '"a;b"']
    """
    if not NEEDS_CARE.search(text) or HARMLESS.fullmatch(text):
        return text
    text = "'" + text if re.match(FORMULA, text) else text
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"\t\r\n]', text) else text


def label_cell(value: object) -> str:
    """Control characters are escaped too. So is a formula after ";", where some programs split."""
    text = re.sub(CONTROL, lambda found: printable(found[0]), str(value))
    return csv_cell(re.sub(f";(?={FORMULA})", ";'", text))
