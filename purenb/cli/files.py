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

from ..inputs.parameters import is_list
from ..tables import read_table
from ..tables.table import Table, listing
from .console import progress, say_notes
from .models import MODELS, given

if TYPE_CHECKING:
    from ..tables.matching import MatchingTable

MODEL_START = rb'(\xef\xbb\xbf)?\s*{\s*"format"\s*:\s*"purenb"'
BUNDLED = {"iris": "species", "breast-cancer": "diagnosis", "watermelon": "好瓜"}  # and targets
READING = ("header", "encoding", "delimiter", "quotes", "decimal", "case", "missing", "not_missing")


def training_table(arguments: Namespace) -> Table:
    name, target = arguments.data, arguments.target
    options = given(arguments, [*READING, "ignore", "categorical", "numeric", "text"])
    if (kind := MODELS[arguments.model][1]) and arguments.bins is None:
        options["kind"] = kind
    if is_bundled(name) and target is None:
        if not options:
            return bundled_table(name)
        target = BUNDLED[name]
    file, settled = data_file(name)
    table = read_table(file, target, progress=progress.lines, **(options | settled))
    say_notes(table.name, table.notes)
    return table


@contextmanager
def table_for(model: Any, name: str, arguments: Namespace, purpose: str) -> Iterator[MatchingTable]:
    """A file for a fitted model. It is read only once, so its notes are said at the end."""
    from ..tables.matching import matching_table

    (file, settled), target = data_file(name), vars(arguments).get("target")
    options = options_in(arguments, [*READING, "ignore", "text", "new_labels"])._replace(**settled)
    table = matching_table(file, model, target, options, purpose, progress.lines)
    yield table
    say_notes(table.name, table.notes)


def options_in(arguments: Namespace, names: Iterable[str]) -> Any:
    from ..tables.options import Options

    return Options(**given(arguments, names)).checked()


def loss_for(classes: list[Any], arguments: Namespace, saved: Any = None) -> Any:
    """{decision: {class: loss}}, from --loss; or else from a saved MinimumRisk; or None."""
    if arguments.loss is None:
        own: Any = getattr(saved, "loss", None)  # if it is a matrix, its classes are 0, 1, ...
        return {i: dict(enumerate(row)) for i, row in enumerate(own)} if is_list(own) else own
    from ..tables.loss import read_loss
    from ..tables.text import Text

    source = Text(file_named(arguments.loss), arguments.loss_encoding or arguments.encoding)
    loss = read_loss(source, classes, options_in(arguments, ["decimal", "case"]))
    notes = [f"the decisions are {listing(loss)}"]
    if others := [decision for decision in loss if decision not in classes]:
        notes.append(f"not among the classes: {listing(others)}")
    say_notes(source.name, notes)
    return loss


def check_output(output: str, *inputs: str | None, is_model: bool = False) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is an input.

    A model may overwrite only another model.
    """
    if output in ("", "-") or os.path.isdir(output):
        raise ValueError(f"-o needs the name of a file, not {output!r}")
    if not os.path.isdir(os.path.dirname(output) or "."):
        raise ValueError(f"-o {output}: there is no such folder")
    for name in filter(None, inputs):
        with suppress(OSError, AttributeError):  # a file that is absent is no input
            if os.path.samefile(sys.stdin.fileno() if name == "-" else name, output):
                raise ValueError(f"-o {output} would overwrite the input. Choose another name")
    if is_model and os.path.isfile(output) and os.path.getsize(output):
        with open(output, "rb") as file:
            if not re.match(MODEL_START, file.read(200)):
                cause = f"-o {output} is not a model file, so it is kept"
                raise ValueError(f"{cause}. Choose another name")


def file_named(name: str) -> str | IO[bytes]:
    if name == "-" and sys.stdin is None:
        raise ValueError("standard input is closed")
    return sys.stdin.buffer if name == "-" else name


def data_file(name: str) -> tuple[str | IO[bytes], dict[str, Any]]:
    """The file, and the options that it settles. A bundled table becomes CSV."""
    if not is_bundled(name):
        return file_named(name), {}
    table = bundled_table(name)
    _, rows, labels = table.whole
    records = [[*table.kinds, BUNDLED[name]], *([*row, c] for row, c in zip(rows, labels))]
    stream = io.BytesIO("\n".join(",".join(map(str, record)) for record in records).encode())
    stream.name = name
    return stream, {"encoding": "utf-8", "delimiter": ","}


def is_bundled(name: str) -> bool:
    return name in BUNDLED and not os.path.isfile(name)


def bundled_table(name: str) -> Table:
    """Its kinds are known, so the reader need not even be imported."""
    from .. import datasets

    data = getattr(datasets, "load_" + name.replace("-", "_"))()
    rows, names, target = data.data, data.feature_names, BUNDLED[name]
    labels = [data.target_names[c] if type(c) is int else c for c in data.target]
    kinds = {k: "categorical" if type(x) is str else "gaussian" for k, x in zip(names, rows[0])}
    batch = range(2, len(rows) + 2), rows, labels
    origin = {"columns": [*names, target], "features": names, "target": target}
    return Table(name, kinds, lambda: iter([batch]), notes=lambda: [], origin=origin)
