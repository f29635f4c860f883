"""purenb explain: the working for one row, or a summary of the model."""

from __future__ import annotations

import os
from argparse import Namespace

from ..atomic import write_text
from ..classifiers.risk import MinimumRisk
from ..tables.options import Options
from ..tables.schema import Schema
from .console import say
from .files import READING, check_output, given, loss_table, table_for
from .models import saved_model

FORMS = {".html": "to_html", ".htm": "to_html", ".md": "to_markdown"}


def run(arguments: Namespace) -> None:
    if (arguments.file is None) != (arguments.row is None) or (arguments.file and arguments.cells):
        raise ValueError("give the row either as COL=VALUE ..., or as --file DATA --row N")
    output = arguments.output
    suffix = os.path.splitext(output or "")[1].lower()
    if output is not None:
        check_output(output, arguments.model, arguments.loss, arguments.file)
        if suffix not in FORMS:
            raise ValueError(f"-o {output}: the name must end in .html or .md")
    model, own_loss = saved_model(arguments.model)
    loss = loss_table(arguments, list(model.classes_)) or own_loss
    if arguments.cells or arguments.loss or arguments.file:
        decider = model if loss is None else MinimumRisk(model, loss)
        row = _typed_row(model, arguments) if arguments.file is None else _row(model, arguments)
        working = decider.explain(row, lang=arguments.lang)
    else:
        working = model.summary(lang=arguments.lang)
    if output is None:
        print(working)
    else:
        write_text(output, getattr(working, FORMS[suffix])())
        say(f"saved {output}")


def _typed_row(model: object, arguments: Namespace) -> object:
    schema = Schema(model, Options(**given(arguments, READING)).checked())
    return schema.typed_row(arguments.cells)


def _row(model: object, arguments: Namespace) -> object:
    """Row N of the file, which is line N + 1 of what `predict` writes for it."""
    with table_for(model, arguments.file, arguments, "predict") as table:
        n = 0
        for lines, rows, _ in table.batches():
            if 0 < arguments.row - n <= len(rows):
                say(f"  row {arguments.row:,} is on line {lines[arguments.row - n - 1]:,}")
                return rows[arguments.row - n - 1]
            n += len(rows)
    raise ValueError(f"--row must be from 1 to the number of rows, {n:,}, not {arguments.row}")
