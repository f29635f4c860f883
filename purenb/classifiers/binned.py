"""Binned: measurements become ranges, so that no shape of distribution has to be assumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import RowError, rows_from, show
from ..inputs.cells import are_numbers, each_row, is_number, number
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns, as_table, chunks, dense, read
from ..inputs.source import Source
from ..likelihoods.base import Column, Row
from ..likelihoods.product import without_missing
from ..maths.ranges import equal_frequency_edges
from ..maths.statistics import tally
from ..maths.vectors import Vector
from .kinds import EMPTY, NUMBERS
from .learned import Writes
from .mixed import MixedNB
from .replay import Replay, Sample
from .wrapper import Wrapper, unfitted

if TYPE_CHECKING:
    from ..explain import Explanation

FEWEST_OUTSIDE = 10  # fewer values than this never stop the learning


class Span(NamedTuple):
    """Where nine in ten of a column's first values lie, and how many values lie there now."""

    low: float
    high: float
    n_inside: int
    n_outside: int

    def with_cells(self, cells: Row, name: Column) -> Span:
        inside = [self.low <= x <= self.high for x in numbers_among(cells, name)]
        n_inside, n_outside = (
            self.n_inside + inside.count(True),
            self.n_outside + inside.count(False),
        )
        return Span(self.low, self.high, n_inside, n_outside)


class Binned(Wrapper):
    """Each column of measurements is cut into ranges with about equally many rows.

    >>> from purenb import CategoricalNB
    >>> model = Binned(CategoricalNB(), bins=3).fit([[1], [2], [4], [5], [8], [9]], list("aabbaa"))
    >>> model.edges_, model.predict([[0], [4.4], [99]])
    ({0: [3.0, 6.5]}, ['a', 'b', 'a'])
    """

    choices = ("edges_", "spans_")

    def __init__(self, estimator: object, bins: int = 10) -> None:
        self.estimator = estimator
        self.bins = bins

    def _inner_parameters(self) -> dict[str, object]:
        """A column that was to be Gaussian is binned instead."""
        inner = unfitted(self.estimator)
        for key, kinds in inner.get_params().items():
            if key.rpartition("__")[2] == "kinds" and isinstance(kinds, dict):
                inner.set_params(
                    **{key: {c: kind for c, kind in kinds.items() if kind != "gaussian"}}
                )
        return inner.get_params(deep=False)

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        self.estimator_, sample = self._new_inner(), data.sample
        if not any(key.endswith("categories") for key in self.estimator.get_params()):
            wanted = "a classifier of categories, such as MixedNB or AODE"
            raise ValueError(f"Binned needs {wanted}, not {show(self.estimator)}")
        given = {key.rpartition("__")[2]: each for key, each in self.estimator.get_params().items()}
        naive = naive_model(sample, given)
        columns = Columns(naive.learned_.names)
        rows = dense(sample.rows, sample.source.names, columns, "Binned")
        self.edges_: dict[Column, list[float]] = {}
        self.spans_: dict[Column, Span] = {}
        scale = (sample.numbers[-1] + 1) / len(rows)
        for (name, kind), cells in zip(naive.kinds_.items(), zip(*rows)):
            if kind == "gaussian":
                counts: Any = tally(*without_missing(measurements(cells, name), sample.weights))
                self.edges_[name] = equal_frequency_edges(counts, parameters["bins"])
            if kind == "gaussian" or naive.learned_.kinds[name] in (EMPTY, NUMBERS):
                self.spans_[name] = first_span(numbers_among(cells, name), scale)

        def read_again() -> tuple[Source, object, object]:
            X, y, weights = data.read()
            return self._binned(X, columns), y, weights

        X = self._binned(sample.X, columns)
        train_inner(self.estimator_, Replay(read_again, sample._replace(source=X, rows=[*X.rows])))

    def _planned(self, X: Source, y: object, classes: object, weights: object) -> Writes:
        """Refuse values that lie mostly outside the first ones. They would all share one range."""
        columns, spans = self.learned_.columns, dict(self.spans_)
        assert columns

        def count_and_bin(cells: Row, name: Column) -> Row:
            if name in spans:
                spans[name] = spans[name].with_cells(cells, name)
            return self._ranges(cells, name)

        def checked_rows() -> Iterator[object]:
            yield from changed_rows(X, columns, count_and_bin)
            for name, (_, _, n_inside, n_outside) in spans.items():
                if n_outside > max(n_inside, FEWEST_OUTSIDE):
                    raise ValueError(
                        f"column {show(name)}: most of its values are outside those of the first "
                        "rows, which decided its ranges; fit again on all the rows"
                    )

        binned = self._binned(X, columns)._replace(rows=checked_rows())
        return [*super()._planned(binned, y, classes, weights), (vars(self), {"spans_": spans})]

    def _convert(self, X: object) -> Source:
        assert self.learned_.columns
        return self._binned(read(X, None), self.learned_.columns)

    def _binned(self, X: Source, columns: Columns) -> Source:
        """X, with the name of its range in place of each measurement."""
        rows = changed_rows(X, columns, self._ranges)
        return Source(rows, columns.names, X.is_array, {*X.categorical, *self.edges_})

    def _ranges(self, cells: Row, name: Column) -> Row:
        if (edges := self.edges_.get(name)) is None:
            return cells
        names, values = range_names(tuple(edges)), measurements(cells, name)
        return [None if x is None else names[bisect_left(edges, x)] for x in values]

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        return self.estimator_.predict_joint_log_proba(self._convert(X))  # type: ignore[no-any-return]

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        [binned] = self._convert(as_table(row)).rows
        return super().explain(binned, lang=lang)

    @property
    def cell_types_(self) -> dict[Column, str]:
        return {**self.estimator_.cell_types_, **dict.fromkeys(self.edges_, "numbers")}


def changed_rows(
    X: Source, columns: Columns, change: Callable[[Row, Column], Row]
) -> Iterator[Row]:
    """The rows of X, with `change` applied to each column, a chunk at a time."""
    start = 0
    for chunk in chunks(X.rows):
        with rows_from(start):
            table = zip(*dense(chunk, X.names, columns, "Binned"))
            yield from zip(*list(map(change, table, columns.names)))
        start += len(chunk)


def first_span(values: Vector, scale: float) -> Span:
    """The values are from a sample. All the rows are `scale` times as many."""
    middle = sorted(values)[len(values) // 20 : len(values) - len(values) // 20]
    low, high = (middle[0], middle[-1]) if middle else (inf, -inf)
    return Span(float(low), float(high), round(len(values) * scale), 0)


def numbers_among(cells: Row, name: Column) -> list[float]:
    numbers = measurements([x if is_number(x) else None for x in cells], name)
    return [x for x in numbers if x is not None]


def measurements(cells: Row, name: Column) -> Sequence[float | None]:
    return cells if are_numbers([cells]) else each_row(number, cells, name)


@lru_cache(4096)
def range_names(edges: tuple[float, ...]) -> list[str]:
    """
    >>> range_names((1.5, 4))
    ['#1 (-∞, 1.5]', '#2 (1.5, 4]', '#3 (4, ∞)']
    """
    ends, digits = ["-∞", *(f"{edge:.12g}" for edge in edges), "∞"], len(str(len(edges) + 1))
    ranges = enumerate(zip(ends, ends[1:]), 1)
    return [
        f"#{n:0{digits}} ({low}, {high}{')' if high == '∞' else ']'}" for n, (low, high) in ranges
    ]


def naive_model(sample: Sample, given: Parameters) -> MixedNB:
    """A MixedNB that has seen the sample. It has checked those rows, and knows their kinds."""
    model = MixedNB(**{k: given[k] for k in ("kinds", "categories", "tokenizer") if k in given})
    try:
        sample.replay().teach(model.partial_fit)
    except RowError as error:
        error.row = sample.numbers[error.row]
        raise
    return model
