"""Write a fitted model as one Python file that needs only the standard library.

reading   from a row to its cells
scoring   from the cells to a score for each class
tables    the larger tables of those scores
runtime   the functions that the exported file calls
source    literals, and copies of functions
"""

from __future__ import annotations

import os
from binascii import crc32
from typing import Any

from ..atomic import write_text
from ..classifiers.base import Classifier
from ..classifiers.risk import MinimumRisk
from ..inputs.cells import listed
from ..inputs.parameters import how_many
from ..likelihoods.product import Product
from ..modelfile.models import check_savable
from ..tables.table import listing
from .reading import Reading
from .scoring import Scoring, has_log_odds
from .source import Module, function, literal, multiline, support_for

COPIED = "# Copied from purenb."


def export(model: Any, path: str | os.PathLike[str], words: int | None = None) -> None:
    """Write a module with `classes`, `predict_proba(row)` and `predict(row)`.

    With `words`, each text keeps only so many of its most telling words.
    """
    check_savable(model)
    classifier = model.estimator_ if isinstance(model, MinimumRisk) else model
    classes = listed(classifier.classes_)
    reading = Reading(module := Module(), classifier)
    scoring = Scoring(reading, None if words is None else how_many(words, "words"))
    if isinstance(classifier, Classifier):
        body = quick_body(classifier, scoring)
    else:
        scores = scoring.scores(classifier, "cells")
        body = [f"cells = {reading.cells()}", f"return _posterior_from_logs({scores})"]
    if words is not None and not scoring.words:
        raise ValueError("words= and --words are for a model that has words, unlike this one")
    decide = "return classes[_most_probable(predict_proba(row))]"
    if isinstance(model, MinimumRisk):
        decisions, loss = model.loss_matrix()
        risks = f"_risks(predict_proba(row), {module.table('loss', loss)})"
        decide = f"return {module.table('decisions', decisions)}[_least_risky({risks})]"
    tables = "\n".join([f"classes = {multiline(classes)}", *module.tables])
    columns = "\n".join(["# The columns.", *module.last]) if module.last else ""
    functions = [
        *module.functions,
        function("predict_proba(row)", "P(c|x) for each of `classes`.", body),
        function("predict(row)", "The decision for one row.", [decide]),
    ]
    imports, copies = support_for("\n".join([tables, columns, *functions]))
    head = docstring(type(model).__name__, classes, reading) + "\n\n" + "\n".join(imports)
    copied = "\n\n".join([COPIED, *copies])
    parts = [head, tables, *functions, copied, columns]
    text = "\n\n\n".join(filter(None, parts)) + "\n"
    check_replaceable(path)
    write_text(path, text + checksum_line(text.encode()))


def checksum_line(content: bytes) -> str:
    return f"# crc32 {crc32(content):08x}\n"


def check_replaceable(path: str | os.PathLike[str]) -> None:
    """Users add their own code to an exported file, so only an unedited one is overwritten."""
    if os.path.isfile(path) and os.path.getsize(path):
        with open(path, "rb") as file:
            body, mark, rest = file.read().rpartition(b"# crc32 ")
        if mark + rest != checksum_line(body).encode():
            cause = f"{path} is not an unedited exported model, so it is kept"
            raise ValueError(f"{cause}. Choose another name")


def quick_body(model: Classifier, scoring: Scoring) -> list[str]:
    """The body of `predict_proba`. It first tries a plain row as it is, since checks take time."""
    reading, module, joints = scoring.reading, scoring.module, scoring.log_joints(model, "[{}]")
    is_odds = has_log_odds(model)
    finish = "return _from_log_odds({})" if is_odds else "return _posterior_from_logs(_settled({}))"
    usual = finish.format(f"{joints}({reading.cells()})")
    if reading.row_form == "text" and not reading.from_file:
        words = reading.split.format("row")
        return ["if type(row) is str:", "    " + finish.format(f"{joints}([{words}])"), usual]
    are_plain = all(j in reading.values or x == "_measurement" for j, x in reading.checks.items())
    if are_plain and isinstance(model.estimates_.densities[0], Product):
        quick = f"{joints}(row)"
    elif is_odds and reading.row_form == "counts" and reading.names:
        names = module.table("columns", reading.names)
        weights = module.define("weights", f"[{scoring.word_logs}.get(j, 0.0) for j in {names}]")
        quick = f"{literal(scoring.constant)} + _weighted_counts(row, {weights})"
    else:
        return [usual]
    total = "z" if is_odds else "sum(z)"  # a bad cell, such as NaN or 1e200, makes this extreme
    return [
        "try:  # if this fails, each cell is checked",
        f"    z = {quick} if type(row) in (list, tuple) else None",
        f"    if type({total}) is float and -1e90 < {total} < 1e90:",
        "        " + finish.format("z"),
        "except (ArithmeticError, KeyError, TypeError, ValueError):",
        "    pass",
        usual,
    ]


def docstring(name: str, classes: list[Any], reading: Reading) -> str:
    text = f"""A {name}, exported by purenb.

Classes: {listing(classes, 40)}
Columns: {listing(list(reading.expected.kinds), 40)}

    import model
    row = {reading.example()}
    model.predict_proba(row)  # in the order of model.classes
    model.predict(row)

A missing cell is None. A bad row is a ValueError.
"""
    return '"""' + text.replace("\\", "\\\\").replace('"', '\\"') + '"""'
