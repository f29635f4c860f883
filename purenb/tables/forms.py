"""Recognise the form of a file by its content. Each form is imported only when it is needed."""

from __future__ import annotations

import re
from collections.abc import Callable

from .delimited import Delimited
from .options import Options
from .sheet import Sheet
from .text import Text

JSON_LINES = r'(?:(?:```|#|//).*\n)*\{[ \t]*".*\}[ \t]*\n'  # its reader then refuses a comment
JSON = r"\[\s*\{|\{(?:.*[\[{,])?[ \t]*\n"
LIBSVM = r"(?:[-+]?[\d.]+(?:[ \t]+(?:qid:\d+[ \t]+)?\d+:[-+.\deE]+)+[ \t]*(?:#.*)?(?:\n+|$)){2}"


def open_sheet(
    text: Text, options: Options, is_name: Callable[[str], bool], usual_delimiter: str = ""
) -> Sheet:
    """`is_name` recognises the names that the caller expects. It helps to find the header."""
    if text.is_folder:
        from .folder import Folder

        return Folder(text, options)
    if not options.delimiter:
        top = "".join(text.head[:1]).lstrip()
        first_line = next((line for _, line in text.lines() if line[0] != "%"), "")
        if re.match(r"(?i)@(relation|attribute)\b", first_line):
            from .arff import Arff

            return Arff(text, options)
        if re.match(JSON_LINES, top):
            from .jsonlines import JsonLines

            return JsonLines(text, options)
        if re.match(JSON, top):
            raise text.error("this is one JSON document. Write it as JSON Lines: one object a line")
        if re.match(LIBSVM, top):
            raise text.error(
                "this is a libsvm file, of index:value pairs. Convert it to CSV or ARFF, as Weka "
                "does with: java -cp weka.jar weka.core.converters.LibSVMLoader FILE > FILE.arff"
            )
    return Delimited(text, options, is_name, usual_delimiter)
