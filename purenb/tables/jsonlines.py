"""JSON Lines: one object on each line. Its keys are the columns, and null is a missing cell."""

from __future__ import annotations

import json
from collections.abc import Iterator
from itertools import chain, islice

from .options import Options
from .sheet import MAX_CELL, Chunk, Sheet
from .text import Text

ROWS = 250  # in a chunk
# Numbers stay as they were written, so they are read by the same rules as in any other file.
decode = json.JSONDecoder(
    parse_float=str, parse_int=str, parse_constant=lambda word: None if word == "NaN" else word
).decode
as_text = json.JSONEncoder(ensure_ascii=False).encode  # for true, false, a list or an object


class JsonLines(Sheet):
    """A row may lack some keys, so `names` grows as the file is read."""

    description = "in JSON Lines"

    def __init__(self, text: Text, options: Options) -> None:
        super().__init__(text, options)
        self.positions: dict[str, int] = {}
        next(self.chunks())

    def find(self, name: str) -> int | None:
        if self.lookup(name) is None:
            any(self.lookup(name) is not None for _ in self.chunks())
        return self.lookup(name)

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        numbered = self.text.lines()
        while some := list(islice(numbered, ROWS)):
            objects = [self.parsed(*each) for each in some]
            chunk = Chunk([number for number, _ in some], columns := {})
            for key in dict.fromkeys(chain.from_iterable(objects)):
                if key not in self.positions:
                    self.positions[key] = self.add_name(key, chunk.lines[-1])
                values = [each.get(key, "") for each in objects]
                columns[self.positions[key]] = [
                    x if type(x) is str else "" if x is None else as_text(x) for x in values
                ]
            if max(len(line) for _, line in some) > MAX_CELL:
                self.check_lengths(chunk.lines, zip(*columns.values()))
            yield chunk

    def parsed(self, number: int, line: str) -> dict[str, object]:
        try:
            found = decode(line)
            if "\\u" in line:
                as_text(found).encode()
            if isinstance(found, dict):
                return found
            cause = 'each line must be a JSON object, such as {"age": 30}'
        except json.JSONDecodeError as error:
            cause = f"this is not JSON: {error.msg}, at character {error.colno}"
        except UnicodeError:
            cause = "an escape such as \\ud83d is only half of a character"
        except RecursionError:
            cause = "the JSON is nested too deeply"
        raise self.error(cause, number)
