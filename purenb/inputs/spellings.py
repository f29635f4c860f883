"""For a model that learned from a file: refuse a known value that is written another way.

The reader takes "basic" for the model's "Basic", and "1" for its 1. Given from Python they would be
new values, and that is never what the caller means.
"""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress

from ..errors import SpellingError, show
from .cells import Row
from .kinds import NUMERAL


def check_label(new: Hashable, known: Iterable[Hashable], row: int) -> None:
    for other in known:
        if str(new).casefold() == str(other).casefold():
            cause = f"the label {show(new)} is the class {show(other)}, spelled another way"
            advice = "Add a file with read_table(file, model=model).update()"
            raise SpellingError(f"{cause}. {advice}", row)


def check_cells(
    rows: Sequence[Row],
    names: Sequence[Hashable],
    categories: Mapping[Hashable, Collection[Hashable]],
    keep_case: bool,
) -> None:
    def key(value: object) -> str:
        return str(value).strip() if keep_case else str(value).strip().casefold()

    for name, cells in zip(names, zip(*rows) if categories else ()):
        known, new = categories.get(name, ()), set()
        with suppress(TypeError):  # a cell that is not hashable gets its own error later
            new = {x for x in set(cells) if x not in known and x is not None} if known else set()
        alike = {key(value): value for value in known} if new else {}
        for x in new:
            if isinstance(x, str) and NUMERAL.fullmatch(x) and float(x) in known:
                alike[key(x)] = float(x)
        for at, x in enumerate(cells if new else ()):
            if x in new and key(x) in alike:
                cause = f"{show(x)} is the model's {show(alike[key(x)])}, written another way"
                advice = "write it so, or read the rows with read_table(file, model=model)"
                raise SpellingError(f"{cause}; {advice}", at, name)
