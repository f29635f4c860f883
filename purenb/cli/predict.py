"""purenb predict: one line of CSV for each row of a file."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from functools import lru_cache
from typing import Any

from ..terminal import printable
from .console import progress
from .decisions import decision_rule
from .files import loss_table, table_for
from .models import saved_model

_FORMULA = re.compile(r"(^|;)(?=[\s\"]*[-+=@＝＋－＠])")  # some spreadsheets split cells at ";"
_HARMLESS = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?|[-+]")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def csv_cell(value: Any) -> str:
    """A value as a cell that a spreadsheet or a terminal shows as text.

    >>> [csv_cell(label) for label in ("=1+1", -1, "-", "a,b")]
    ["'=1+1", '-1', '-', '"a,b"']
    """
    text = _CONTROL.sub(lambda found: printable(found[0]), str(value))
    if not _HARMLESS.fullmatch(text):
        text = _FORMULA.sub(r"\1'", text)
    return '"' + text.replace('"', '""') + '"' if "," in text or '"' in text else text


def run(arguments: Namespace) -> None:
    model, own_loss = saved_model(arguments.model)
    classes = list(model.classes_)
    decide = decision_rule(classes, loss_table(arguments, classes) or own_loss)
    cell = lru_cache(4096)(csv_cell)
    with table_for(model, arguments.data, arguments, "predict") as table:
        names, kept = table.cells(arguments.keep or (), "--keep")
        header = [",".join(map(csv_cell, [*names, "prediction", *(f"P({c})" for c in classes)]))]
        for lines, rows, _ in table.batches():
            with table.naming_lines(lines):
                posteriors = model.predict_proba(rows)
            out = [",".join([cell(decide(p)), *map(repr, p)]) for p in posteriors]
            if names:
                copied = [map(cell, map(str.strip, column)) for column in next(kept)]
                out = list(map(",".join, zip(*copied, out)))
            if sys.stdout.isatty():
                progress.clear()
            sys.stdout.write("\n".join([*header, *out, ""]))
            header = []
    progress.clear()
