"""The commands fit, update, score, predict and explain."""

from __future__ import annotations

import os
import sys
from argparse import Namespace
from functools import cache
from typing import Any
from warnings import catch_warnings, simplefilter

from ..atomic import write_text
from ..modelfile import load, save
from ..tables.table import listing, plural
from .console import progress, say
from .files import (
    READING,
    check_model_output,
    check_output,
    loss_table,
    options_in,
    table_for,
    training_table,
)
from .models import chosen_model, classifier_in, decision_rule, report_choice
from .output import csv_cell, label_cell

FORMS = {".html": "to_html", ".htm": "to_html", ".md": "to_markdown", ".tex": "to_latex"}


def fit(arguments: Namespace) -> None:
    check_model_output(arguments.output, arguments.data)
    table = training_table(arguments)
    classifier, parameters = chosen_model(arguments, table)
    model = table.fit(classifier, **parameters)
    report_choice(model)
    save(model, arguments.output)
    rows = plural(round(sum(model.class_count_)), "row")
    say(f"saved {arguments.output}: {type(model).__name__}, trained on {rows}")


def update(arguments: Namespace) -> None:
    check_model_output(arguments.output, arguments.data)
    saved = load(arguments.model)
    model = classifier_in(saved)
    classes, n_before = set(model.classes_), sum(model.class_count_)
    with (
        table_for(model, arguments.data, arguments, "learn") as table,
        catch_warnings(record=True) as notes,
    ):
        simplefilter("always", UserWarning)
        table.update()
    for note in notes:
        say(f"  {note.message}")
    if new := [c for c in model.classes_ if c not in classes]:
        say(f"  new classes: {listing(new)}")
    model.estimates_  # noqa: B018 (it fails if the model can no longer predict)
    if saved is not model:
        saved.loss_matrix()  # fails if a new class has no loss
    save(saved, arguments.output)
    n = sum(model.class_count_)
    rows = f"{plural(round(n - n_before), 'more row')}, {round(n):,} in all"
    say(f"saved {arguments.output}: {type(model).__name__}, trained on {rows}")


def saved_model(path: str) -> tuple[Any, Any]:
    """The classifier in a model file, and its loss if it was saved inside a MinimumRisk."""
    model = load(path)
    return classifier_in(model), getattr(model, "loss", None)


def score(arguments: Namespace) -> None:
    from .evaluate import score_file

    model, own_loss = saved_model(arguments.model)
    score_file(model, own_loss, arguments.data, arguments).show(arguments.json)


def predict(arguments: Namespace) -> None:
    model, own_loss = saved_model(arguments.model)
    classes = list(model.classes_)
    decide = decision_rule(classes, loss_table(arguments, classes) or own_loss)
    cell, copied = cache(label_cell), label_cell if sys.stdout.isatty() else csv_cell
    with table_for(model, arguments.data, arguments, "predict") as table:
        kept = table.sheet.select(arguments.keep or (), "--keep")
        names = [*(table.sheet.names[j] for j in kept), "prediction", *(f"P({c})" for c in classes)]
        header = [",".join(map(label_cell, names))]
        for (lines, rows, _), chunk in table.with_cells():
            with table.naming_lines(lines):
                posteriors = model.predict_proba(rows)
            out = [",".join([cell(decide(p)), *map(repr, p)]) for p in posteriors]
            if kept:
                out = list(map(",".join, zip(*[map(copied, chunk.column(j)) for j in kept], out)))
            if sys.stdout.isatty():
                progress.clear()
            sys.stdout.write("\n".join([*header, *out, ""]))
            header = []


def explain(arguments: Namespace) -> None:
    from ..classifiers.risk import MinimumRisk
    from ..tables.matching import typed_row

    if (arguments.file is None) != (arguments.row is None) or (arguments.file and arguments.cells):
        raise ValueError("give the row either as COL=VALUE ..., or as --file DATA --row N")
    output = arguments.output
    suffix = os.path.splitext(output or "")[1].lower()
    if output is not None:
        check_output(output, arguments.model, arguments.loss, arguments.file)
        if suffix not in FORMS:
            raise ValueError(f"-o {output}: the name must end in .tex, .html or .md")
    model, own_loss = saved_model(arguments.model)
    loss = loss_table(arguments, list(model.classes_)) or own_loss
    decider = model if loss is None else MinimumRisk(model, loss)
    if arguments.file:
        working = decider.explain(row_of_file(model, arguments), lang=arguments.lang)
    elif arguments.cells or arguments.loss:
        row = typed_row(model, arguments.cells, options_in(arguments, READING))
        working = decider.explain(row, lang=arguments.lang)
    else:
        working = model.summary(lang=arguments.lang)
    if output is None:
        print(working)
    else:
        write_text(output, getattr(working, FORMS[suffix])())
        say(f"saved {output}")


def row_of_file(model: object, arguments: Namespace) -> object:
    """Row N of the file, which is line N + 1 of what `predict` writes for it."""
    with table_for(model, arguments.file, arguments, "predict") as table:
        n = 0
        for lines, rows, _ in table.batches():
            if 0 < arguments.row - n <= len(rows):
                line, row = lines[arguments.row - n - 1], rows[arguments.row - n - 1]
                break
            n += len(rows)
        else:
            raise ValueError(
                f"--row must be from 1 to the number of rows, {n:,}, not {arguments.row}"
            )
    say(f"  row {arguments.row:,} is on line {line:,}")
    return row
