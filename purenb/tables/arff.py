"""Weka's ARFF: a header that declares each attribute, then one row on each line."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial

from ..errors import show
from .options import Options
from .sheet import Records, Row, Sheet
from .table import listing, plural
from .text import Text

KINDS = dict.fromkeys(["numeric", "real", "integer"], "gaussian")
KINDS |= {"string": "text", "date": "dates", "{": "categorical"}
# A token is a quoted value, a bare one, a comment, or a lone mark. Commas and spaces end tokens.
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,{}%'"][^\s,{}%]*|%.*|['"].*|[{}]""")
MARK = re.compile("['\"{}%]")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


class Arff(Sheet):
    description = "in Weka's ARFF"

    def __init__(self, text: Text, options: Options) -> None:
        super().__init__(text, options)
        self.readers: list[Callable[[str], str]] = []  # each turns a token into a cell
        self.zeros: Row = []  # a sparse row leaves out each 0, and each first value of a list
        self.start = next((number for number, ends in text.lines(self.declare) if ends), 0)
        if not self.start:
            raise self.error("this ARFF file has no line @data")
        lower = [name.lower() for name in self.names]
        self.target = lower.index("class") if "class" in lower else len(lower) - 1

    def declare(self, line: str) -> bool:
        """Read one line of the header. Return True at @data."""
        keyword, *rest = tokens(line) or ["@relation"]
        if keyword.lower() == "@relation" or (keyword.lower() == "@data" and self.names):
            return keyword.lower() == "@data"
        if keyword.lower() != "@attribute" or len(rest) < 2:
            raise ValueError("an ARFF header has lines such as @attribute age numeric, then @data")
        name, kind = unquoted(rest[0]), KINDS.get(rest[1].lower())
        values = rest[2 : rest.index("}")] if "}" in rest else []  # a weight may follow the list
        if (j := self.lookup(name)) is not None and self.names[j] == name:
            raise ValueError(f"two attributes are named {show(name)}. Rename one")
        if not kind or (kind == "categorical" and not values):
            wanted = "numeric, string, date or {a, list}"
            raise ValueError(f"the type of {show(name)} must be {wanted}")
        j = self.add_name(name)
        self.kinds[j] = kind
        if kind == "categorical":
            self.categories[j] = values = list(map(unquoted, values))
            self.readers.append(cache(partial(declared_value, name, dict.fromkeys(values))))
            self.zeros.append(values[0])
        else:
            self.readers.append(value_of)
            self.zeros.append("0" if kind == "gaussian" else "")
        return False

    def records(self, keep_empty: bool) -> Iterator[Records]:
        rows = self.text.lines(self.row, after=self.start)
        return (([number], [row], "".join(row)) for number, row in rows if row)

    def row(self, line: str) -> Row:
        """A line of only a comment has no cells."""
        if "{" in (found := tokens(line))[1:]:
            raise ValueError("a weight in braces, such as {5}, cannot be read. Remove it")
        if found and found[0] == "{":
            return self.sparse_row(found[1:])
        if found and len(found) != len(self.names):
            declared = plural(len(self.names), "attribute")
            cause = f"the row has {plural(len(found), 'value')}, but the header has {declared}"
            raise ValueError(f"{cause}. Write ? for a missing value, and quote one with spaces")
        return [read(token) for read, token in zip(self.readers, found)]

    def sparse_row(self, found: Row) -> Row:
        row, indices = self.zeros.copy(), found[:-1:2]
        known = all(j.isdecimal() and len(j) < 9 and int(j) < len(row) for j in indices)
        if not (known and len(found) % 2 and found[-1] == "}"):
            raise ValueError("a sparse row is like {0 1.5, 3 yes}, with attributes counted from 0")
        for j, token in zip(map(int, indices), found[1::2]):
            row[j] = self.readers[j](token)
        return row


def tokens(line: str) -> Row:
    """
    >>> tokens("1, 'a, b' ? % a comment")
    ['1', "'a, b'", '?']
    """
    if not MARK.search(line):
        return line.replace(",", " ").split()
    found = TOKEN.findall(line)
    return found[:-1] if found[-1][0] == "%" else found


def unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError(f"the quote in {show(token, 30)} is never closed")
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), token[1:-1])


def value_of(token: str) -> str:
    """Only a bare ? is missing; '?' is a value."""
    return "" if token == "?" else unquoted(token)


def declared_value(name: str, declared: Collection[str], token: str) -> str:
    if (value := value_of(token)) in declared or token == "?":
        return value
    if len(alike := [each for each in declared if each.casefold() == value.casefold()]) == 1:
        return alike[0]
    cause = f"{show(value)} is not a declared value of {show(name)}"
    raise ValueError(f"{cause}, which has {listing(declared)}")
