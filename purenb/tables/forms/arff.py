"""Weka's ARFF: a header that declares each attribute, then one row on each line."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import partial

from ...errors import show
from ..source import Source
from ..table import listing, plural
from .base import BLOCK, MANY_COLUMNS, MAX_COLUMNS, Form, Row, line_by_line

KINDS = {"numeric": "gaussian", "real": "gaussian", "integer": "gaussian", "string": "text"}
# A token is a quoted value, a bare one, a comment, or a lone mark. Commas and spaces end tokens.
_tokens = re.compile(
    r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^\s,{}%'"][^\s,{}%]*|%.*|['"].*|[{}]"""
).findall
_has_marks = re.compile("['\"{}%]").search
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}


def arff_form(source: Source) -> Form:
    types: dict[str, str] = {}
    categories: dict[str, list[str]] = {}
    for lines, rows in line_by_line(source, tokens, BLOCK):
        for line, (keyword, *rest) in zip(lines, rows):
            if keyword.lower() == "@data" and types:
                return _form(source, types, categories, line + 1)
            if keyword.lower() != "@relation":
                try:
                    _declare(keyword, rest, types, categories)
                except ValueError as error:
                    raise source.error(str(error), line) from None
    raise source.error("this ARFF file has no line @data")


def tokens(line: str) -> Row:
    """
    >>> tokens("1, 'a, b' ? % a comment")
    ['1', "'a, b'", '?']
    """
    if not _has_marks(line):
        return line.replace(",", " ").split()
    found = _tokens(line)
    return found[:-1] if found and found[-1][0] == "%" else found


def unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    if len(token) < 2 or token[-1] != token[0]:
        raise ValueError(f"the quote in {show(token, 30)} is never closed")
    inside = token[1:-1]
    return re.sub(r"\\(.)", lambda x: ESCAPES.get(x[1], x[1]), inside) if "\\" in inside else inside


def _declare(
    keyword: str, rest: Row, types: dict[str, str], categories: dict[str, list[str]]
) -> None:
    if keyword.lower() != "@attribute" or len(rest) < 2:
        raise ValueError("an ARFF header has lines such as @attribute age numeric, and then @data")
    name, kind = unquoted(rest[0]), rest[1].lower()
    if name in types:
        raise ValueError(f"two attributes are named {show(name)}. Rename one")
    if kind == "{" and rest[-1] == "}" and len(rest) > 3:
        categories[name] = list(map(unquoted, rest[2:-1]))
    elif kind not in (*KINDS, "date"):
        raise ValueError(f"the type of {show(name)} must be numeric, string, date or {{a, list}}")
    types[name] = kind
    if len(types) > MAX_COLUMNS:
        raise ValueError(MANY_COLUMNS)


class Values(dict[str, str]):
    """{token: its cell} of a nominal attribute. Only a bare ? is missing; '?' is a value."""

    def __init__(self, name: str, declared: Sequence[str]) -> None:
        self.name, self.declared, self["?"] = name, dict.fromkeys(declared), ""

    def __missing__(self, token: str) -> str:
        value = unquoted(token)
        if value not in self.declared:
            alike = [each for each in self.declared if each.casefold() == value.casefold()]
            if len(alike) != 1:
                cause = f"{show(value)} is not a declared value of {show(self.name)}"
                raise ValueError(f"{cause}, which has {listing(self.declared)}")
            [value] = alike
        self[token] = value
        return value


def _plain(token: str) -> str:
    return "" if token == "?" else unquoted(token)


def _form(source: Source, types: dict[str, str], nominal: dict[str, list[str]], start: int) -> Form:
    readers = [Values(x, nominal[x]).__getitem__ if x in nominal else _plain for x in types]
    # A sparse row leaves out each number that is 0, and each first value of a list.
    zeros = [
        nominal[x][0] if x in nominal else "0" if KINDS.get(types[x]) == "gaussian" else ""
        for x in types
    ]

    def split(line: str) -> Row:
        found = tokens(line)
        if "{" in found[1:]:
            raise ValueError("a weight in braces, such as {5}, cannot be read. Remove it")
        if found[:1] == ["{"]:
            return sparse(found[1:])
        if found and len(found) != len(types):
            declared = plural(len(types), "attribute")
            cause = f"the row has {plural(len(found), 'value')}, but the header has {declared}"
            raise ValueError(f"{cause}. Write ? for a missing value, and quote one with spaces")
        return [read(token) for read, token in zip(readers, found)]

    def sparse(found: Row) -> Row:
        row, indices = zeros.copy(), found[:-1:2]
        known = all(j.isdecimal() and len(j) < 9 and int(j) < len(row) for j in indices)
        if not (known and len(found) % 2 and found[-1] == "}"):
            raise ValueError("a sparse row is like {0 1.5, 3 yes}, with attributes counted from 0")
        for j, token in zip(map(int, indices), found[1::2]):
            row[j] = readers[j](token)
        return row

    kinds = {name: KINDS[kind] for name, kind in types.items() if kind in KINDS}
    return Form(
        "in Weka's ARFF",
        partial(line_by_line, source, split, start=start),
        names=list(types),
        target=next((name for name in types if name.lower() == "class"), list(types)[-1]),
        kinds={**kinds, **dict.fromkeys(nominal, "categorical")},
        categories=nominal,
    )
