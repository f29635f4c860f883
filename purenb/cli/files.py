"""Open the files that a command names."""

from __future__ import annotations

import io
import os
import re
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import IO, TYPE_CHECKING, Any

from ..tables import Table, read_table
from .console import progress, say_notes
from .models import MODELS

if TYPE_CHECKING:
    from ..tables.matching import MatchingTable
    from ..tables.options import Options

BUNDLED = {"iris": "species", "breast-cancer": "diagnosis", "watermelon": "好瓜"}  # and targets
READING = ("header", "encoding", "delimiter", "quotes", "decimal", "case", "missing", "not_missing")
COLUMNS = ("ignore", "categorical", "numeric", "text")


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    values = vars(arguments)
    return {name: values[name] for name in names if values.get(name) is not None}


def options_in(arguments: Namespace, names: Iterable[str]) -> Options:
    from ..tables.options import Options

    return Options(**given(arguments, names)).checked()


def training_table(arguments: Namespace) -> Table:
    name, target = arguments.data, arguments.target
    options = given(arguments, READING + COLUMNS)
    if (kind := MODELS[arguments.model][1]) and arguments.bins is None:
        options["kind"] = kind
    if _is_bundled(name) and not options and target is None:
        return _bundled_table(name)
    file, target = _data(name, target, options)
    table = read_table(file, target, progress=progress.lines, **options)
    say_notes(table.name, table.notes)
    return table


@contextmanager
def table_for(model: Any, name: str, arguments: Namespace, purpose: str) -> Iterator[MatchingTable]:
    """A file for a fitted model. It is read only once, so its notes are said at the end."""
    from ..tables.matching import matching_table

    names = (*READING, "ignore", "text", "new_labels")
    settled: dict[str, Any] = {}
    file, _ = _data(name, None, settled)
    options, target = (
        options_in(arguments, names)._replace(**settled),
        vars(arguments).get("target"),
    )
    table = matching_table(file, model, target, options, purpose, progress.lines)
    yield table
    say_notes(table.name, table.notes)


def loss_table(arguments: Namespace, classes: list[Any]) -> dict[Any, dict[Any, float]] | None:
    if arguments.loss is None:
        return None
    from ..tables.loss import read_loss
    from ..tables.table import listing
    from ..tables.text import Text

    source = Text(_file(arguments.loss), arguments.loss_encoding or arguments.encoding)
    loss = read_loss(source, classes, options_in(arguments, ["decimal", "case"]))
    notes = [f"the decisions are {listing(loss)}"]
    if others := [decision for decision in loss if decision not in classes]:
        notes.append(f"not among the classes: {listing(others)}")
    say_notes(source.name, notes)
    return loss


def check_output(output: str, *inputs: str | None) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is an input."""
    if output in ("", "-") or os.path.isdir(output):
        raise ValueError(f"-o needs the name of a file, not {output!r}")
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise ValueError(f"-o {output}: there is no such folder")
    for name in filter(None, inputs):
        same = False
        with suppress(OSError, AttributeError):  # a file that is absent is no input
            read = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
            same = os.path.samestat(read, os.stat(output))
        if same:
            raise ValueError(f"-o {output} would overwrite the input. Choose another name")


def check_model_output(output: str, data: str) -> None:
    check_output(output, data)
    check_replaceable(output, rb'(\xef\xbb\xbf)?\s*{\s*"format"\s*:\s*"purenb"', "a model file")


def check_replaceable(output: str, start: bytes, what: str) -> None:
    """A file replaces only an empty one, or another of its kind. `start` is their pattern."""
    if os.path.isfile(output):
        with open(output, "rb") as file:
            if (first := file.read(200)) and not re.match(start, first):
                raise ValueError(f"-o {output} is not {what}, so it is kept. Choose another name")


def _file(name: str) -> str | IO[bytes]:
    if name != "-":
        return name
    if sys.stdin is None:
        raise ValueError("standard input is closed")
    return sys.stdin.buffer


def _data(name: str, target: str | None, options: dict[str, Any]) -> tuple[Any, str | None]:
    """The file, and its target. A bundled table becomes CSV, and `options` are set to read it."""
    if not _is_bundled(name):
        return _file(name), target
    table = _bundled_table(name)
    _, rows, labels = table.whole
    records = [[*table.kinds, BUNDLED[name]], *([*row, c] for row, c in zip(rows, labels))]
    stream = io.BytesIO("\n".join(",".join(map(str, record)) for record in records).encode())
    stream.name = name
    options.update(encoding="utf-8", delimiter=",")
    return stream, BUNDLED[name] if target is None else target


def _is_bundled(name: str) -> bool:
    return name in BUNDLED and not os.path.isfile(name)


def _bundled_table(name: str) -> Table:
    """Its kinds are known, so the reader need not even be imported."""
    from .. import datasets

    data = getattr(datasets, "load_" + name.replace("-", "_"))()
    rows, names, target = data.data, data.feature_names, BUNDLED[name]
    labels = [data.target_names[c] if type(c) is int else c for c in data.target]
    kinds = {k: "categorical" if type(x) is str else "gaussian" for k, x in zip(names, rows[0])}
    batch = range(2, len(rows) + 2), rows, labels
    origin = {"columns": [*names, target], "features": names, "target": target}
    return Table(name, kinds, lambda: iter([batch]), list, origin)
