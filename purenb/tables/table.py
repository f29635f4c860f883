"""A table that has been understood: named columns of known kinds, whose rows can be streamed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain, islice, tee
from operator import itemgetter
from typing import Any

from ..classifiers.estimator import unfitted
from ..errors import RowError, show
from ..inputs.source import Source

Batch = tuple[Sequence[int], Sequence[Any], Sequence[Any]]  # lines, rows and labels


class TableError(ValueError):
    """A file cannot be read, or could be read in two ways. `line` counts from 1."""

    def __init__(
        self, cause: str, file: str = "", line: int | None = None, column: object = None
    ) -> None:
        place = [file, line and f"line {line}", column is not None and f"column {show(column)}"]
        where = ", ".join(str(part) for part in place if part)
        super().__init__(f"{where}: {cause}" if where else cause)
        self.line, self.column = line, column


class Table:
    """What `read_table` returns.

    `kinds` is {column: "gaussian", "categorical" or "text"}. `notes` says what was inferred and
    left out. `batches()` streams (lines, rows, labels); `X` and `y` hold them all in memory.
    """

    def __init__(
        self,
        name: str,
        kinds: dict[Any, str],
        batches: Callable[[], Iterator[Batch]],
        notes: Callable[[], list[str]],
        origin: dict[str, Any] | None = None,  # of training rows; None in rows for a fitted model
    ) -> None:
        self.name, self.kinds, self.batches = name, kinds, batches
        self.make_notes, self.origin = notes, origin
        self.categories: dict[Any, list[Any]] = {}  # those that the file declares
        self.undecided: set[Any] = set()  # more rows may show that these are not categories
        # The same rows, with kinds that are judged only on the rows whose flag is true.
        self.judged_on: Callable[[Iterable[object]], Table] = lambda flags: self

    @property
    def notes(self) -> list[str]:
        return self.make_notes()

    def __repr__(self) -> str:
        return "\n  ".join([f"<Table {self.name!r}>", *self.notes])

    @cached_property
    def whole(self) -> Batch:
        """All the batches as one."""
        lines, rows, labels = (list(chain.from_iterable(part)) for part in zip(*self.batches()))
        return lines, rows, labels

    @cached_property
    def X(self) -> list[Any]:
        """Training rows as {column: value}; or rows in the form that the given model takes."""
        rows = self.whole[1]
        return list(rows) if self.origin is None else [dict(zip(self.kinds, row)) for row in rows]

    @cached_property
    def y(self) -> list[Any]:
        """The labels. In rows to predict, a row without one has None."""
        return list(self.whole[2])

    def fit(self, classifier: Any = None, **parameters: Any) -> Any:
        """A new MixedNB, or a model of the given class, trained on a stream of the rows."""
        return self.fit_batches(self.batches, classifier, parameters)

    def fit_batches(
        self, batches: Callable[[], Iterable[Batch]], classifier: Any, parameters: dict[str, Any]
    ) -> Any:
        """`fit` on some of the rows."""
        if self.origin is None:
            raise TableError("this table was read for a fitted model; use its update(), or its X")
        if classifier is None:
            from ..classifiers.mixed import MixedNB as classifier
        if not callable(classifier):
            raise TableError(f"fit takes a class, such as GaussianNB, not {show(classifier)}")
        model = unfitted(classifier(**parameters))  # so that no model of the caller's is changed
        kinds = {name: kind for name, kind in self.kinds.items() if name not in self.undecided}
        found: dict[str, dict[Any, Any]] = {"kinds": kinds, "categories": self.categories}
        for key, given in model.get_params().items():
            if ours := found.get(key.rpartition("__")[2]):  # its own, or that of a model inside it
                model.set_params(**{key: {**ours, **(given or {})}})
        if model.row_form != "text":
            self.teach(partial(model.fit, feature_names=list(self.kinds)), batches)
        elif list(self.kinds.values()) == ["text"]:
            self.teach(model.fit, lambda: ((n, [x for (x,) in X], y) for n, X, y in batches()))
        else:
            raise TableError(
                f"a text model takes one column of text, not {listing(self.kinds)}. "
                "Use --ignore for the others, or --model mixed",
                self.name,
            )
        model.origin_.update(self.origin)
        return model

    def update(self) -> Any:
        """Add the rows that have a label to the model for which they were read, and return it."""
        raise TableError("to update a model, read the file with read_table(file, model=model)")

    def teach(self, learn: Callable[..., object], batches: Callable[[], Iterable[Batch]]) -> None:
        """Call `learn(X, y)` once, on a stream of these rows."""

        def read() -> tuple[Iterator[object], Iterator[object]]:
            pairs = tee(chain.from_iterable(zip(rows, labels) for _, rows, labels in batches()))
            return map(itemgetter(0), pairs[0]), map(itemgetter(1), pairs[1])

        rows, labels = read()
        with self.naming_lines(line for lines, _, _ in batches() for line in lines):
            learn(Source(rows, again=read), labels)

    @contextmanager
    def naming_lines(self, lines: Iterable[int]) -> Iterator[None]:
        """If a model refuses a row, give that row's line in the file."""
        try:
            yield
        except RowError as error:
            line = next(islice(lines, error.row, None))
            raise TableError(error.cause, self.name, line, error.column) from None


def listing(values: Iterable[Any], most: int = 8) -> str:
    """
    >>> listing("abc", most=2)
    "'a', 'b' and 1 more"
    """
    values = list(values)
    shown = ", ".join(show(value, 40) for value in values[:most])
    return shown + (f" and {len(values) - most:,} more" if len(values) > most else "")


def plural(n: int, noun: str) -> str:
    return f"{n:,} {noun}{'s' * (n != 1)}"
