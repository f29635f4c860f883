"""Weka's ARFF: a header that declares each attribute, then one row on each line."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from ..errors import show
from .options import Options
from .sheet import Chunk, Row, Sheet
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
        for self.start, line in text.lines():
            keyword, *rest = tokens(line) or ["@relation"]
            if keyword.lower() == "@data" and self.names:
                break
            try:
                if keyword.lower() != "@relation":
                    self.declare(keyword, rest)
            except ValueError as error:
                raise self.error(error, self.start) from None
        else:
            raise self.error("this ARFF file has no line @data")
        lower = [name.lower() for name in self.names]
        self.target = lower.index("class") if "class" in lower else len(lower) - 1
        self.readers = [
            Nominal(name, self.categories[j]).__getitem__ if j in self.categories else value_of
            for j, name in enumerate(self.names)
        ]
        # A sparse row leaves out each number that is 0, and each first value of a list.
        self.zeros = [
            self.categories[j][0] if j in self.categories else "0" if kind == "gaussian" else ""
            for j, kind in self.kinds.items()
        ]

    def declare(self, keyword: str, rest: Row) -> None:
        if keyword.lower() != "@attribute" or len(rest) < 2:
            raise ValueError("an ARFF header has lines such as @attribute age numeric, then @data")
        name, kind = unquoted(rest[0]), rest[1].lower()
        values = rest[2 : rest.index("}")] if "}" in rest else []  # a weight may follow the list
        if (j := self.lookup(name)) is not None and self.names[j] == name:
            raise ValueError(f"two attributes are named {show(name)}. Rename one")
        if kind not in KINDS or (kind == "{" and not values):
            raise ValueError(
                f"the type of {show(name)} must be numeric, string, date or {{a, list}}"
            )
        j = self.add_name(name, self.start)
        self.kinds[j] = KINDS[kind]
        if kind == "{":
            self.categories[j] = list(map(unquoted, values))

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        return self.gathered(self.rows())

    def rows(self) -> Iterator[tuple[int, Row]]:
        for number, line in self.text.lines():
            if number > self.start and (found := tokens(line)):
                try:
                    row = self.row(found)
                except ValueError as error:
                    raise self.error(error, number) from None
                yield number, row

    def row(self, found: Row) -> Row:
        if "{" in found[1:]:
            raise ValueError("a weight in braces, such as {5}, cannot be read. Remove it")
        if found[0] == "{":
            return self.sparse_row(found[1:])
        if len(found) != len(self.names):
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
    return [token for token in TOKEN.findall(line) if token[0] != "%"]


def unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError(f"the quote in {show(token, 30)} is never closed")
    return re.sub(r"\\(.)", lambda found: ESCAPES.get(found[1], found[1]), token[1:-1])


def value_of(token: str) -> str:
    """Only a bare ? is missing; '?' is a value."""
    return "" if token == "?" else unquoted(token)


class Nominal(dict[str, str]):
    """{token: its cell}, for an attribute whose values are declared."""

    def __init__(self, name: str, declared: Sequence[str]) -> None:
        self.name, self.declared, self["?"] = name, dict.fromkeys(declared), ""

    def __missing__(self, token: str) -> str:
        if (value := unquoted(token)) not in self.declared:
            alike = [each for each in self.declared if each.casefold() == value.casefold()]
            if len(alike) != 1:
                cause = f"{show(value)} is not a declared value of {show(self.name)}"
                raise ValueError(f"{cause}, which has {listing(self.declared)}")
            [value] = alike
        self[token] = value
        return value
