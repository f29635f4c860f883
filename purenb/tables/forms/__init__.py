"""Recognise the form of a file. Each form has a module, which splits the file into rows."""

from __future__ import annotations

import re

from ..layout import evenness
from ..options import ONE_COLUMN, Options
from ..source import Source
from ..table import TableError
from .aligned import aligned_forms, only_inside_cells
from .base import BLOCK, Form
from .delimited import DELIMITERS, delimited_form

ARFF = r"(?i)(?:%.*\n\s*)*@(?:relation|attribute)\s"
JSON_LINES = r'(?:(?:```|#|//).*\n)*\{[ \t]*".*\}[ \t]*\n'  # its reader then refuses a comment
JSON = r"\[\s*\{|\{(?:.*[\[{,])?[ \t]*\n"
LIBSVM = r"(?:[-+]?[\d.]+(?:[ \t]+(?:qid:\d+[ \t]+)?\d+:[-+.\deE]+)+[ \t]*(?:#.*)?(?:\n+|$)){2}"


def find_form(source: Source, options: Options, usual_delimiter: str = "") -> Form:
    quotes = options.quotes != "text"
    if source.is_folder:
        from .folder import folder_form

        return folder_form(source)
    if options.delimiter == " ":
        return _most_even([*aligned_forms(source, quotes), delimited_form(source, " ", quotes)])[1]
    if options.delimiter:
        return delimited_form(source, options.delimiter, quotes)
    top = next(source.blocks(BLOCK), "").lstrip()
    if re.match(ARFF, top):
        from .arff import arff_form

        return arff_form(source)
    if re.match(JSON_LINES, top):
        from .jsonlines import json_lines_form

        return json_lines_form(source)
    if re.match(JSON, top):
        raise source.error("this is one JSON document. Write it as JSON Lines: one object a line")
    if re.match(LIBSVM, top):
        raise source.error(
            "this is a libsvm file, of index:value pairs. Convert it to CSV or ARFF, as Weka does "
            "with: java -cp weka.jar weka.core.converters.LibSVMLoader FILE > FILE.arff"
        )
    if hint := re.match(r'(?i)"?sep=(.)"?\n', top):  # Excel's
        return delimited_form(source, hint[1], quotes)._replace(n_above=1)
    found = dict.fromkeys(each for each in DELIMITERS + usual_delimiter.strip() if each in top)
    score, form = _most_even([delimited_form(source, x, quotes) for x in (ONE_COLUMN, *found)])
    start = "\n".join(top.split("\n", 20)[:20])
    if " " in start and (score < 0.5 or only_inside_cells(form.delimiter, start)):
        aligned_score, aligned = _most_even(aligned_forms(source, quotes))
        if aligned_score > 0.5:
            return aligned
    return form


def _most_even(forms: list[Form]) -> tuple[float, Form]:
    """The form that splits the first rows most evenly, and its score. A tie goes to the first."""
    scored, failure = [], None
    for form in forms:
        try:
            scored.append(
                (0.0 if form.delimiter == ONE_COLUMN else evenness(form.first_rows()[1]), form)
            )
        except TableError as error:  # a long row is one overlong cell to the wrong delimiter
            failure = error
    if failure and not any(score for score, _ in scored):
        raise failure
    return max(scored, key=lambda pair: pair[0])
