"""The options that say how to read a file. The command line's have the same names."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Union

from ..errors import show
from ..inputs.kinds import GAPS, MISSING
from .cells import number
from .table import TableError

Words = Union[str, Iterable[str]]  # a list, or one string with commas
ONE_COLUMN = "\x1f"  # a delimiter that text does not contain
DELIMITER_NAMES = {
    "tab": "\t",
    "\\t": "\t",
    "comma": ",",
    "semicolon": ";",
    "space": " ",
    "none": ONE_COLUMN,
}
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
    """None means: infer it, and stop if the file is ambiguous."""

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
        delimiter = DELIMITER_NAMES.get(self.delimiter or "", self.delimiter)
        if delimiter is not None and (len(delimiter) != 1 or delimiter in '"\r\n\0'):
            wanted = "one character, 'tab', 'space' or 'none'"
            raise TableError(f"--delimiter must be {wanted}, not {show(delimiter)}")
        return self._replace(
            delimiter=delimiter, missing=words(self.missing), not_missing=words(self.not_missing)
        )

    def missing_cells(self, has_null: bool) -> Missing:
        """JSON and ARFF have a way of their own to say "no value". There, NA is a word."""

        def adjusted(usual: frozenset[str]) -> frozenset[str]:
            return usual.difference(self.not_missing).union(self.missing, [""])

        among_words = adjusted(frozenset() if has_null else MISSING)
        codes = frozenset(x for x in map(number, self.missing) if x is not None)
        return Missing(among_words, adjusted(MISSING | GAPS - MAY_MEAN_0), codes)


def words(given: Words) -> list[str]:
    entries = [given] if isinstance(given, str) else map(str, given)
    return [word.strip() for entry in entries for word in entry.split(",")]
