"""Read X in chunks, and line its rows up with a model's columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import islice
from typing import Any

from ..calls import picker
from ..errors import RowError, show
from .cells import Row, in_python_units, plain
from .source import CHUNK_CELLS, Chunk, Source, SparseRow

CHUNK_ROWS = 1000  # enough that each built-in function has plenty to do in one call
SEQUENCES = {list, tuple}
Names = Sequence[Hashable]


class Columns:
    """A model's columns: their names, or 0, 1, 2, ... where they have none."""

    def __init__(self, names: Names) -> None:
        self.names, self.named = names, not isinstance(names, range)
        self.keys: Collection[Hashable] = frozenset(names) if self.named else names
        if not names:
            raise ValueError("X has no columns")
        if len(self.keys) < len(names):
            raise ValueError(f"two columns are named {show(Counter(names).most_common(1)[0][0])}")

    def mismatch(self, keys: Collection[Hashable]) -> str | None:
        """What keeps these from being the model's columns, in some order."""
        given = set(keys)
        faults = [f"column {show(k)} is absent" for k in self.names if k not in given][:1]
        faults += [f"the model has no column {show(k)}" for k in keys if k not in self.keys][:1]
        if len(given) < len(keys):
            faults.append("a column's name is repeated")
        return ", and ".join(faults) or None


def is_array(X: object) -> bool:
    if type(X) is Source:
        return X.is_array
    return type(X) is not list and (hasattr(X, "__array__") or hasattr(X, "tocsr"))


def read(X: object, names: Iterable[Hashable] | None = None, texts: bool = False) -> Source:
    """Open X. `names` names the cells of a row; `texts` says that a row is one string."""
    if type(X) is list:
        source = Source(X)
    elif isinstance(X, Source):
        source = X
    elif is_array(X):
        from . import arrays

        source = Source(arrays.read_vector(X, "X"), is_array=True) if texts else arrays.read(X)
    elif isinstance(X, (str, bytes, Mapping, Set)) or not isinstance(X, Iterable):
        raise ValueError(f"X must be a list of rows, not {show(X)}; write [row] for a single row")
    else:
        source = Source(X)
    return source if names is None else source._replace(names=tuple(map(plain, names)))


def as_table(row: Any) -> object:
    """An X that holds just this row."""
    if hasattr(row, "to_frame"):  # a Series
        return row.to_frame().T
    if hasattr(row, "tocsr") and row.ndim == 1:
        return row.reshape(1, -1)
    if is_array(row) and len(getattr(row, "shape", ())) == 2:
        if row.shape[0] != 1:
            raise ValueError(f"explain takes one row, not {row.shape[0]}")
        return row
    return [row]


def chunks(X: Source, most_cells: int = CHUNK_CELLS, most_rows: int = 0) -> Iterator[Chunk]:
    if type(X.rows) is list and len(X.rows) == 1:
        yield Chunk(X, (0,), X.rows)
        return
    remaining, start = iter(X.rows), 0
    for first in remaining:
        width = len(first) if isinstance(first, (list, tuple, dict, str)) else 0
        n_more = min((most_rows or CHUNK_ROWS) - 1, most_cells // (width + 1))
        rows = [first, *islice(remaining, n_more)]
        yield Chunk(X, range(start, start + len(rows)), rows)
        start += len(rows)
    if not start:
        raise ValueError("X has no rows")


def shaped(row: Any, at: int) -> Row | dict[Hashable, object] | SparseRow:
    """A row as a list, a tuple, a dict or a sparse row."""
    if type(row) in (list, tuple, dict, SparseRow):
        return row  # type: ignore[no-any-return]
    if hasattr(row, "keys"):
        return dict(row)
    if hasattr(row, "tolist") and getattr(row, "ndim", 1) == 1:
        return list(in_python_units(row).tolist())
    if isinstance(row, Sequence) and not isinstance(row, (str, bytes)):
        return list(row)
    hint = "use TextNB for text, or " if isinstance(row, str) else ""
    raise RowError(f"{show(row)} is not a sequence or a mapping; {hint}write X as [[...], ...]", at)


def columns_of(chunk: Chunk) -> Columns:
    row, names = shaped(chunk.rows[0], 0), chunk.source.names
    if isinstance(row, dict):
        return Columns(names or tuple(map(plain, row)))
    return Columns(names or range(row.width if isinstance(row, SparseRow) else len(row)))


def fixed_columns(chunk: Chunk, row_form: str) -> Columns | None:
    """The columns that every row must have. Texts and mappings of counts have none."""
    if row_form == "text":
        return None
    if (
        row_form == "counts"
        and chunk.source.names is None
        and type(shaped(chunk.rows[0], 0)) is dict
    ):
        return None
    return columns_of(chunk)


def check_width(found: int, columns: Columns, at: int, model: str) -> None:
    if found != len(columns.names):  # in scikit-learn's words, which its checks look for
        cause = f"X has {found} features, but {model} is expecting {len(columns.names)} features"
        raise RowError(f"{cause} as input", at)


def dense(chunk: Chunk, columns: Columns, model: str) -> Sequence[Row]:
    """Each row as a sequence, in the order of `columns`."""
    rows, names, width, order = chunk.rows, chunk.source.names, len(columns.names), None
    if names is not None and names != columns.names:
        if not (fault := columns.mismatch(names)):
            position = {name: j for j, name in enumerate(names)}
            order = picker([position[name] for name in columns.names])
        elif columns.named and not isinstance(names, range):  # otherwise, match by position
            raise ValueError(f"X does not match the model: {fault}")
    if not order and SEQUENCES.issuperset(map(type, rows)) and {*map(len, rows)} == {width}:
        return rows
    by_name = picker(columns.names)
    aligned = []
    for at, row in enumerate(rows):
        row = row if type(row) is dict else shaped(row, at)
        if isinstance(row, dict):
            try:
                if len(row) > width:
                    raise KeyError
                aligned.append(by_name(row))
            except KeyError:
                raise RowError(str(columns.mismatch(row)), at) from None
        else:
            row = row.dense() if isinstance(row, SparseRow) else row
            check_width(len(row), columns, at, model)
            aligned.append(order(row) if order else row)
    return aligned


def keyed(chunk: Chunk, columns: Columns | None, model: str) -> tuple[list[Row], Sequence[Row]]:
    """Each row's keys and values, for the count models, where an absent key is 0.

    A model that learned from mappings has no fixed `columns`. In training, others are refused.
    """
    rows, names = chunk.rows, chunk.source.names
    if columns and SEQUENCES.issuperset(map(type, rows)):
        return [columns.names] * len(rows), dense(chunk, columns, model)
    keys: list[Row] = []
    values: list[Row] = []
    layout = Columns(names) if names else columns
    for at, row in enumerate(rows):
        row = row if type(row) is dict else shaped(row, at)
        if isinstance(row, dict):
            row_keys, row_values = list(row), list(row.values())
        elif layout is None:
            raise RowError("the model learned from mappings, so each row must be a mapping", at)
        elif isinstance(row, SparseRow):
            check_width(row.width, layout, at, model)
            row_keys = [layout.names[j] for j in row.indices] if layout.named else row.indices
            row_values = row.values
        else:
            check_width(len(row), layout, at, model)
            row_keys, row_values = list(layout.names), list(row)
        if columns and (chunk.labels or not columns.named) and not isinstance(row, SparseRow):
            for key in row_keys:
                if key not in columns.keys:
                    raise RowError(f"the model has no column {show(key)}", at)
        keys.append(row_keys)
        values.append(row_values)
    return keys, values
