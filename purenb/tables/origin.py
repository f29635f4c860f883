"""What a model remembers about the file that it was trained on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from .table import TableError


class Origin(NamedTuple):
    """A model that was not trained through `Table.fit` has these defaults."""

    columns: Sequence[str] = ()  # all of the file's, in order
    features: Sequence[str] = ()  # those that the model uses
    empty: Sequence[str] = ()  # those that it left out because they had no values
    target: str = ""
    header: bool = True
    encoding: str = ""
    delimiter: str = ""
    quotes: str = ""
    decimal: str = ""
    points: Sequence[str] = ()  # columns that had decimal points, though `decimal` is a comma
    case: str = ""
    missing: Sequence[str] = ()
    not_missing: Sequence[str] = ()

    def decimal_of(self, column: object) -> str:
        return "." if column in self.points else self.decimal


def origin_of(model: Any) -> Origin:
    stored = {k: v for k, v in model.origin_.items() if k in Origin._fields}
    for key, value in stored.items():
        default = Origin._field_defaults[key]
        strings = isinstance(value, list) and all(isinstance(item, str) for item in value)
        if not (strings if default == () else type(value) is type(default)):
            raise TableError(f"the model's record of its training file has an invalid {key!r}")
    if stored and "points" not in stored:  # in such a file, no decimal mark means a point
        stored["decimal"] = stored.get("decimal") or "."
    origin = Origin(**stored)
    if (
        origin.decimal not in ("", ".", ",")
        or origin.quotes not in ("", "csv", "text")
        or origin.case not in ("", "fold", "keep")
        or (origin.columns and origin.target not in origin.columns)
    ):
        raise TableError("the model's record of its training file is invalid")
    return origin
