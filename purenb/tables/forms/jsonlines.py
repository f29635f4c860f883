"""JSON Lines: one object on each line. Its keys are the columns, and null is a missing cell."""

from __future__ import annotations

import json
from collections.abc import Iterable
from functools import partial

from ..source import Source
from .base import BLOCK, MANY_COLUMNS, MAX_COLUMNS, Form, Row, line_by_line

# Numbers stay as they were written, so they are read by the same rules as in any other file.
_decode = json.JSONDecoder(parse_float=str, parse_int=str, parse_constant=str).decode


def json_lines_form(source: Source) -> Form:
    names: dict[str, None] = {}  # a row may lack some keys, so collect the keys of all lines
    for lines, rows in line_by_line(source, lambda line: list(_object(line)), BLOCK):
        for line, keys in zip(lines, rows):
            names.update(dict.fromkeys(keys))
            if len(names) > MAX_COLUMNS:
                raise source.error(MANY_COLUMNS, line)
    records = partial(line_by_line, source, partial(_cells, names))
    return Form("in JSON Lines", records, names=list(names))


def _object(line: str) -> dict[str, object]:
    try:
        found = _decode(line)
        if "\\u" in line:
            json.dumps(found, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not JSON: {error.msg}, at character {error.colno}") from None
    except UnicodeError:
        raise ValueError("an escape such as \\ud83d is only half of a character") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(found, dict):
        raise ValueError('each line must be a JSON object, such as {"age": 30}')
    return found


def _cells(names: Iterable[str], line: str) -> Row:
    values = map(_object(line).get, names)
    return [x if type(x) is str else "" if x is None else _as_text(x) for x in values]


_as_text = json.JSONEncoder(ensure_ascii=False).encode  # true, false, a list or an object
