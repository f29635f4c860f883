"""Write a fitted model as one Python file that needs only the standard library.

reading   from a row to its cells
scoring   from the cells to a score for each class
runtime   the functions that those two call
source    literals, and copies of functions
"""

from __future__ import annotations

import os
from copy import deepcopy
from typing import Any

from ..atomic import write_text
from ..classifiers.calibrated import Calibrated
from ..classifiers.risk import MinimumRisk
from ..classifiers.wrapper import Wrapper
from ..explain import columns as views
from ..explain.model import fitted
from ..inputs.cells import listed
from ..inputs.parameters import how_many
from ..modelfile.models import check_savable
from ..tables.table import listing
from .reading import Reading
from .scoring import Scoring
from .source import Module, function, support_for, wrapped

COPIED = "# Copied from purenb."


def export(model: Any, path: str | os.PathLike[str], words: int | None = None) -> None:
    """Write a module with `classes`, `predict_proba(row)` and `predict(row)`.

    With `words`, each text keeps only so many of its most telling words.
    """
    check_savable(model)
    classifier = model.estimator_ if isinstance(model, MinimumRisk) else model
    classes = listed(classifier.classes_)
    reading = Reading(Module(), classifier, None if words is None else how_many(words, "words"))
    cells = reading.cells()
    body = with_log_odds(classifier, reading, cells)
    module = reading.module
    if body is None:
        scores = Scoring(module, reading.read_as, reading.words).function(classifier)
        body = [f"return posterior_from_logs({scores}({cells}))"]
    decide = "return classes[most_probable(predict_proba(row))]"
    if isinstance(model, MinimumRisk):
        decisions, loss = model.loss_matrix()
        risks = f"risks(predict_proba(row), {module.table('loss', loss)})"
        decide = f"return {module.table('decisions', decisions)}[least_risky({risks})]"
    tables = "\n".join([f"classes = {wrapped(classes)}", *module.tables])
    columns = "\n".join(["# The columns.", *module.last]) if module.last else ""
    functions = [
        *module.functions,
        function("predict_proba(row)", "P(c|x) for each of `classes`.", body),
        function("predict(row)", "The decision for one row.", [decide]),
    ]
    imports, copies = support_for("\n".join([tables, columns, *functions]))
    head = docstring(type(model).__name__, classes, reading) + "\n\n" + "\n".join(imports)
    parts = [head, tables, *functions, COPIED, *copies, columns]
    write_text(path, "\n\n\n".join(filter(None, parts)) + "\n")


def with_log_odds(model: Any, reading: Reading, cells: str) -> list[str] | None:
    """The body of `predict_proba` for a naive model of two classes. None for any other model."""
    scale = 1.0
    while isinstance(model, Calibrated):
        model, scale = model.estimator_, scale / model.temperature_
    if isinstance(model, Wrapper) or len(model.classes_) != 2 or (view := fitted(model)).groups:
        return None
    kinds = {type(column) for column in view.columns.values()}
    if views.WordFlags in kinds:
        return None
    scoring = Scoring(deepcopy(reading.module), reading.read_as, reading.words)
    lines = [scoring.unpack, *scoring.log_odds(view, scale), "return z"]
    if not scoring.is_finite:  # ∞ − ∞ would have no value, so the copy and its tables are dropped
        return None
    reading.module = scoring.module
    log_odds = reading.module.function("log_odds", "ln P(c₂, x) − ln P(c₁, x).", lines)
    usual = f"return from_log_odds({log_odds}({cells}))"
    if model.row_form == "text" and not reading.from_file:
        words = reading.words_of("row")
        return ["if type(row) is str:", f"    return from_log_odds({log_odds}([{words}]))", usual]
    if kinds <= {views.Measurements, views.Categories, views.Unused}:
        quick = f"{log_odds}(row)"
    elif model.row_form == "counts" and set(reading.words[None]) == set(reading.names):
        names = reading.module.table("columns", reading.names)
        weights = reading.module.define("weights", f"[{scoring.weights}[j] for j in {names}]")
        is_plain = f"len(row) == {len(reading.names)} and min(row) >= 0"
        quick = f"(sum(map(mul, {weights}, row), {scoring.constant!r}) if {is_plain} else None)"
    else:
        return [usual]
    return [
        "try:  # a row that fails here is checked cell by cell",
        f"    z = {quick} if type(row) is list or type(row) is tuple else None",
        "    if type(z) is float and -1e90 < z < 1e90:",
        "        return from_log_odds(z)",
        "except (ArithmeticError, KeyError, TypeError, ValueError):",
        "    pass",
        usual,
    ]


def docstring(name: str, classes: list[Any], reading: Reading) -> str:
    text = f"""A {name}, exported by purenb. It needs only the standard library.

Classes: {listing(classes, 40)}
Columns: {listing(list(reading.expected.kinds), 40)}

    import model
    row = {reading.example()}
    model.predict_proba(row)  # in the order of model.classes
    model.predict(row)

A missing cell is None. A bad row is a ValueError.
"""
    return '"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'
