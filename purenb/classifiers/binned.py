"""Binned: measurements become ranges, so that no shape of distribution has to be assumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import RowError, rows_from, show
from ..inputs.cells import are_numbers, each_row, number
from ..inputs.labels import Chunk
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns, as_table, chunks, dense, read
from ..inputs.source import Source
from ..likelihoods.base import Column, Row
from ..likelihoods.product import without_missing
from ..maths.ranges import equal_frequency_edges
from ..maths.statistics import tally
from .mixed import MixedNB
from .replay import Replay
from .wrapper import Wrapper, unfitted

if TYPE_CHECKING:
    from ..explain import Explanation


class Binned(Wrapper):
    """Each column of measurements is cut into ranges with about equally many rows.

    >>> from purenb import CategoricalNB
    >>> model = Binned(CategoricalNB(), bins=3).fit([[1], [2], [4], [5], [8], [9]], list("aabbaa"))
    >>> model.edges_, model.predict([[0], [4.4], [99]])
    ({0: [3.0, 6.5]}, ['a', 'b', 'a'])
    """

    choices = ("edges_",)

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
        probe = naive_model(data, given.get("kinds"), given.get("categories"))
        columns = Columns(probe.learned_.names)
        rows = dense(sample.rows, data.source.names, columns, type(self).__name__)
        self.edges_: dict[Column, list[float]] = {}
        for (name, kind), cells in zip(probe.kinds_.items(), zip(*rows)):
            if kind == "gaussian":
                weights = sample.weights if data.weighted else None
                counts: Any = tally(*without_missing(measurements(cells, name), weights))
                self.edges_[name] = equal_frequency_edges(counts, parameters["bins"])

        def binned_chunks() -> Iterator[Chunk]:
            for chunk in data.chunks():
                yield chunk._replace(rows=self._bin(chunk.rows, chunk.start, data.source, columns))

        binned_sample = sample._replace(rows=self._bin(sample.rows, 0, data.source, columns))
        source = self._described(data.source, columns)
        train_inner(self.estimator_, Replay(source, binned_chunks, binned_sample, data.weighted))

    def _convert(self, X: object, feature_names: Iterable[Column] | None = None) -> Source:
        source, columns = read(X, feature_names), self.learned_.columns
        assert columns

        def rows() -> Iterator[object]:
            start = 0
            for chunk in chunks(source.rows):
                yield from self._bin(chunk, start, source, columns)
                start += len(chunk)

        return self._described(source, columns)._replace(rows=rows())

    def _described(self, source: Source, columns: Columns) -> Source:
        return source._replace(names=columns.names, categorical={*source.categorical, *self.edges_})

    def _bin(self, rows: Row, start: int, source: Source, columns: Columns) -> list[object]:
        """These rows, with the name of its range in place of each measurement."""
        with rows_from(start):
            table: list[Row] = list(zip(*dense(rows, source.names, columns, "Binned")))
            for j, name in enumerate(columns.names):
                if (edges := self.edges_.get(name)) is not None:
                    ranges, cells = range_names(tuple(edges)), measurements(table[j], name)
                    table[j] = [None if x is None else ranges[bisect_left(edges, x)] for x in cells]
        return list(zip(*table))

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        return self.estimator_.predict_joint_log_proba(self._convert(X))  # type: ignore[no-any-return]

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        [binned] = self._convert(as_table(row)).rows
        return super().explain(binned, lang=lang)

    @property
    def cell_types_(self) -> dict[Column, str]:
        return {**self.estimator_.cell_types_, **dict.fromkeys(self.edges_, "numbers")}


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


def naive_model(data: Replay, kinds: Any, categories: Any) -> MixedNB:
    """A MixedNB that has seen the sample. It has checked those rows, and knows their kinds."""
    model = MixedNB(kinds=kinds, categories=categories)
    try:
        data.only(data.sample).teach(model.partial_fit)
    except RowError as error:
        error.row = data.sample.numbers[error.row]
        raise
    return model
