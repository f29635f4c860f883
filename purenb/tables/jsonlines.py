"""JSON Lines: one object on each line. Its keys are the columns, and null is a missing cell."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice

from .options import Options
from .sheet import LONG_CELL, MAX_CELL, Chunk, Sheet
from .text import Text

ROWS = 250  # in a chunk
# Numbers stay as they were written, so they are read by the same rules as in any other file.
decode = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda word: None if word == "NaN" else word
).decode
as_text = json.JSONEncoder(ensure_ascii=False).encode


class JsonLines(Sheet):
    """A row may lack some keys, so `names` grows as the file is read."""

    description = "in JSON Lines"

    def __init__(self, text: Text, options: Options) -> None:
        super().__init__(text, options)
        self.positions: dict[str, int] = {}
        next(self.chunks())  # this gives the first names

    def find(self, name: str) -> int | None:
        if self.lookup(name) is None:
            for _ in self.chunks():  # each may add names
                if self.lookup(name) is not None:
                    break
        return self.lookup(name)

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        """A chunk has only the keys of its own rows, so rare keys cost little time."""
        numbered = self.text.lines(parsed)
        while objects := dict(islice(numbered, ROWS)):
            columns = {}
            for key in dict.fromkeys(chain.from_iterable(objects.values())):
                if key not in self.positions:
                    self.positions[key] = self.add_name(key)
                values = [each.get(key, "") for each in objects.values()]
                columns[self.positions[key]] = [x if type(x) is str else cell(x) for x in values]
            yield Chunk(list(objects), columns)


def cell(value: object) -> str:
    """True, false, a list or an object is read as one string."""
    return value if isinstance(value, str) else "" if value is None else as_text(value)


def parsed(line: str) -> dict[str, object]:
    try:
        found = decode(line)
        if "\\u" in line:
            as_text(found).encode()
    except json.JSONDecodeError as error:
        raise ValueError(f"this is not JSON: {error.msg}, at character {error.colno}") from None
    except UnicodeError:
        raise ValueError("an escape such as \\ud83d is only half of a character") from None
    except RecursionError:
        raise ValueError("the JSON is nested too deeply") from None
    if not isinstance(found, dict):
        raise ValueError('each line must be a JSON object, such as {"age": 30}')
    if len(line) > MAX_CELL and any(len(cell(x)) > MAX_CELL for x in found.values()):
        raise ValueError(LONG_CELL)
    return found
