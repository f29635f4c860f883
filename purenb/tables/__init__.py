"""Read files as people have them. docs/files.md gives the rules.

    Text  →  Sheet             →  Profile        →  Column      →  Table
    lines    columns of strings   what each holds   a converter    rows of values

A training file is read twice: once to learn what its columns are, and once for their values.
A fitted model already knows its columns, so a file for it is read once.
"""

from __future__ import annotations

from typing import IO, TYPE_CHECKING, Any

from .table import Table, TableError

if TYPE_CHECKING:
    import os
    from collections.abc import Callable

__all__ = ["Table", "TableError", "read_table"]


def read_table(
    file: str | os.PathLike[str] | IO[bytes],
    target: str | int | None = None,
    *,
    model: Any = None,
    progress: Callable[[int], None] | None = None,
    **options: Any,
) -> Table:
    r"""Read a file to learn `target` from, or, given a fitted `model`, rows to predict or add.

    The options are the command line's: header, encoding, delimiter, decimal, quotes, case, missing,
    not_missing, ignore, categorical, numeric, text and new_labels; and `kind`, which gives every
    column the same kind. `progress` is called with the number of lines read in the current pass.

    >>> from io import BytesIO
    >>> table = read_table(BytesIO(b"sky;heat;act\nsun;25,5;go\nsun;21;go\nrain;9;stay"), "act")
    >>> table.X[0], table.y
    ({'sky': 'sun', 'heat': 25.5}, ['go', 'go', 'stay'])
    >>> model = table.fit()
    >>> model.predict(read_table(BytesIO(b"Heat,Sky\n18,SUN"), model=model).X)
    ['go']
    """
    from .options import Options
    from .text import Text

    if unknown := options.keys() - Options._fields:
        raise TypeError(f"read_table() has no option {min(unknown)!r}")
    settings, name = Options(**options).checked(), None if target is None else str(target)
    if model is None:
        from .training import Training

        training = Training(Text(file, settings.encoding, progress), name, settings)
        return training.table(training.verdicts)
    from .matching import matching_table

    purpose = "predict" if name is None else "score"
    return matching_table(file, model, name, settings, purpose, progress)
