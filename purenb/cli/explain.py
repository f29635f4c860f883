"""purenb explain: the working for one row, or a summary of the model."""

from __future__ import annotations

import os
from argparse import Namespace

from ..atomic import write_text
from ..classifiers.risk import MinimumRisk
from ..tables.options import Options
from ..tables.schema import Schema
from .console import say
from .files import READING, check_output, given, loss_table
from .models import saved_model

FORMS = {".html": "to_html", ".htm": "to_html", ".md": "to_markdown"}


def run(arguments: Namespace) -> None:
    output = arguments.output
    suffix = os.path.splitext(output or "")[1].lower()
    if output is not None:
        check_output(output, arguments.model, arguments.loss)
        if suffix not in FORMS:
            raise ValueError(f"-o {output}: the name must end in .html or .md")
    model, own_loss = saved_model(arguments.model)
    loss = loss_table(arguments, list(model.classes_)) or own_loss
    if arguments.cells or arguments.loss:
        schema = Schema(model, Options(**given(arguments, READING)).checked())
        row = schema.typed_row(arguments.cells)
        working = (model if loss is None else MinimumRisk(model, loss)).explain(
            row, lang=arguments.lang
        )
    else:
        working = model.summary(lang=arguments.lang)
    if output is None:
        print(working)
    else:
        write_text(output, getattr(working, FORMS[suffix])())
        say(f"saved {output}")
