"""The commands fit, update, predict, explain and export."""

from __future__ import annotations

import os
import re
import sys
from argparse import Namespace
from functools import cache
from warnings import catch_warnings, simplefilter

from ..atomic import write_text
from ..modelfile import load, save
from ..tables.table import listing, plural
from ..terminal import printable
from .console import progress, say
from .files import READING, check_output, loss_for, options_in, table_for, training_table
from .models import classifier_in, decision_rule, report_choice, trained

FORMS = {".html": "to_html", ".htm": "to_html", ".md": "to_markdown", ".tex": "to_latex"}
FORMULA = r"[\s\"]*[-+=@＝＋－＠]"
NEEDS_CARE = re.compile(f'^{FORMULA}|[,;"\t\r\n]')
HARMLESS = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?|[-+]")
CONTROL = "[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def fit(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.data, is_model=True)
    table = training_table(arguments)
    model = trained(arguments, table, table.batches)
    report_choice(model)
    save(model, arguments.output)
    rows = plural(round(sum(model.class_count_)), "row")
    say(f"saved {arguments.output}: {type(model).__name__}, trained on {rows}")


def update(arguments: Namespace) -> None:
    check_output(arguments.output, arguments.data, is_model=True)
    model = classifier_in(saved := load(arguments.model))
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


def predict(arguments: Namespace) -> None:
    model = classifier_in(saved := load(arguments.model))
    classes = list(model.classes_)
    decide = decision_rule(classes, loss_for(classes, arguments, saved))
    write_label = cache(label_cell)
    write_kept = label_cell if sys.stdout.isatty() else csv_cell
    with table_for(model, arguments.data, arguments, "predict") as table:
        kept = table.sheet.select(arguments.keep or (), "--keep")
        names = [*(table.sheet.names[j] for j in kept), "prediction", *(f"P({c})" for c in classes)]
        header = [",".join(map(label_cell, names))]
        for (lines, rows, _), chunk in table.with_cells():
            with table.naming_lines(lines):
                posteriors = model.predict_proba(rows)
            results = (",".join([write_label(decide(p)), *map(repr, p)]) for p in posteriors)
            out = map(",".join, zip(*[map(write_kept, chunk.column(j)) for j in kept], results))
            if sys.stdout.isatty():
                progress.clear()
            sys.stdout.write("\n".join([*header, *out, ""]))
            header = []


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


def explain(arguments: Namespace) -> None:
    from ..classifiers.risk import MinimumRisk
    from ..tables.matching import typed_row

    if (arguments.file is None) != (arguments.row is None) or (arguments.file and arguments.cells):
        raise ValueError("give the row either as COL=VALUE ..., or as --file DATA --row N")
    if (output := arguments.output) is not None:
        check_output(output, arguments.model, arguments.loss, arguments.file)
        if (suffix := os.path.splitext(output)[1].lower()) not in FORMS:
            raise ValueError(f"-o {output}: the name must end in .tex, .html or .md")
    model = classifier_in(saved := load(arguments.model))
    loss = loss_for(list(model.classes_), arguments, saved)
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
    n, wanted = 0, arguments.row
    with table_for(model, arguments.file, arguments, "predict") as table:
        for lines, rows, _ in table.batches():
            if 0 <= (i := wanted - n - 1) < len(rows):
                line, row = lines[i], rows[i]
                break
            n += len(rows)
        else:
            raise ValueError(f"--row must be from 1 to the number of rows, {n:,}, not {wanted}")
    say(f"  row {wanted:,} is on line {line:,}")
    return row


def export(arguments: Namespace) -> None:
    from ..exporting import export

    if not (output := arguments.output).endswith(".py"):
        raise ValueError(f"-o {output}: the name must end in .py")
    check_output(output, arguments.model)
    export(load(arguments.model), output, arguments.words)
    say(f"saved {output}: {os.path.getsize(output):,} bytes")
