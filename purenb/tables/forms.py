"""Recognise the form of a file by its content."""

from __future__ import annotations

import re
from collections.abc import Callable

from .arff import Arff
from .delimited import Delimited
from .folder import Folder
from .jsonlines import JsonLines
from .options import Options
from .sheet import Sheet
from .text import Text

JSON_LINES = r'(?:(?:```|#|//).*\n)*\{[ \t]*".*\}[ \t]*\n'  # its reader then refuses a comment
JSON = r"\[\s*\{|\{(?:.*[\[{,])?[ \t]*\n"
LIBSVM = r"(?:[-+]?[\d.]+(?:[ \t]+(?:qid:\d+[ \t]+)?\d+:[-+.\deE]+)+[ \t]*(?:#.*)?(?:\n+|$)){2}"
OTHER_FORMS = {
    JSON: "one JSON document. Write it as JSON Lines: one object a line",
    LIBSVM: "a libsvm file, of index:value pairs. Convert it to CSV or ARFF, as Weka does with: "
    "java -cp weka.jar weka.core.converters.LibSVMLoader FILE > FILE.arff",
}


def open_sheet(
    text: Text, options: Options, is_name: Callable[[str], bool], usual_delimiter: str = ""
) -> Sheet:
    """`is_name` recognises the names that the caller expects. It helps to find the header."""
    if text.is_folder:
        return Folder(text, options)
    if not options.delimiter:
        first_line = next((line for _, line in text.lines() if line[0] != "%"), "")
        if re.match(r"(?i)@(relation|attribute)\b", first_line):
            return Arff(text, options)
        if re.match(JSON_LINES, text.top.lstrip()):
            return JsonLines(text, options)
        for start, what in OTHER_FORMS.items():
            if re.match(start, text.top.lstrip()):
                raise text.error(f"this is {what}")
    return Delimited(text, options, is_name, usual_delimiter)
