"""The options that say how to read a file, and the record of them that a model keeps."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Union

from ..errors import show
from ..inputs.kinds import GAPS, MISSING
from .cells import number
from .table import TableError

Words = Union[str, Iterable[str]]  # a list, or one string with commas
ONE_COLUMN = "\x1f"  # a delimiter that text does not contain
DELIMITER_NAMES = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ONE_COLUMN}
CHOICES = {
    "header": (True, False),
    "decimal": (".", ","),
    "quotes": ("csv", "text", "single", "backslash"),
    "case": ("fold", "keep"),
    "kind": ("gaussian", "categorical", "text"),
}
MAY_MEAN_0 = {"none", "NONE", "nil", "Nil", "NIL", "无"}  # so they do not count as missing


class Missing(NamedTuple):
    """The cells that mean "no value"."""

    among_words: frozenset[str]
    among_numbers: frozenset[str]
    codes: frozenset[float]  # such as -999; they match by value


class Options(NamedTuple):
    """They have the command line's names. None means: infer it, or stop if that is in doubt."""

    header: bool | None = None
    encoding: str | None = None  # UTF-8
    delimiter: str | None = None
    decimal: str | None = None
    quotes: str | None = None
    case: str | None = None
    missing: Words = ()
    not_missing: Words = ()
    ignore: Words = ()
    categorical: Words = ()
    numeric: Words = ()
    text: Words = ()
    kind: str | None = None  # of every column that is not left out, for a model of one kind
    new_labels: bool = False

    def checked(self) -> Options:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in (None, *choices):
                wanted = " or ".join(map(repr, choices))
                raise TableError(f"--{name} must be {wanted}, not {show(value)}")
        delimiter = {**DELIMITER_NAMES, "\\t": "\t"}.get(self.delimiter or "", self.delimiter)
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
            wanted = "one character, 'tab', 'space' or 'none'"
            raise TableError(f"--delimiter must be {wanted}, not {show(delimiter)}")
        missing, not_missing = words(self.missing), words(self.not_missing)
        return self._replace(delimiter=delimiter, missing=missing, not_missing=not_missing)

    def missing_cells(self, has_null: bool) -> Missing:
        """JSON and ARFF have a way of their own to say "no value". There, NA is a word."""
        given = frozenset([*self.missing, ""])
        among_words = given if has_null else given | MISSING.difference(self.not_missing)
        among_numbers = given | (MISSING | GAPS).difference(self.not_missing, MAY_MEAN_0)
        codes = frozenset(x for x in map(number, self.missing) if x is not None)
        return Missing(among_words, among_numbers, codes)


def words(given: Words) -> list[str]:
    entries = [given] if isinstance(given, str) else map(str, given)
    return [word.strip() for entry in entries for word in entry.split(",")]


class Origin(NamedTuple):
    """A model's record of its training file. One that had no file has these defaults."""

    columns: Sequence[str] = []  # all of the file's, in order
    features: Sequence[str] = []  # those that the model uses
    empty: Sequence[str] = []  # those that it left out because they had no values
    target: str = ""
    header: bool = True
    encoding: str = ""
    delimiter: str = ""
    quotes: str = ""
    decimal: str = ""
    points: Sequence[str] = []  # columns that had decimal points, though `decimal` is a comma
    units: Mapping[str, str] = {}  # "%", a currency sign or "", for each column of measurements
    case: str = ""
    missing: Sequence[str] = []
    not_missing: Sequence[str] = []

    def decimal_of(self, column: object) -> str:
        return "." if column in self.points else self.decimal


def origin_of(model: Any) -> Origin:
    stored = {key: value for key, value in model.origin_.items() if key in Origin._fields}
    if stored and "points" not in stored:  # in such a file, no decimal mark means a point
        stored["decimal"] = stored.get("decimal") or "."
    origin = Origin(**stored)
    if list(map(type, origin)) == list(map(type, Origin())):
        lists = [each for each in origin if isinstance(each, list)]
        are_strings = all(type(x) is str for each in [*lists, origin.units.values()] for x in each)
        has_target = not origin.columns or origin.target in origin.columns
        if are_strings and has_target and origin.decimal in ("", ".", ","):
            return origin
    raise TableError("the model's record of its training file is invalid")
