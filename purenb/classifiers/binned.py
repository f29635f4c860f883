"""Binned: measurements become ranges, so that no shape of distribution has to be assumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from ..errors import RowError, rows_from, show
from ..inputs.cells import are_numbers, each_row, number
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns, as_table, chunks, dense, read
from ..inputs.source import Source
from ..likelihoods.base import Column, Row
from ..likelihoods.product import without_missing
from ..maths.ranges import equal_frequency_edges
from ..maths.statistics import tally
from .mixed import MixedNB
from .replay import Replay, Sample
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
        probe = naive_model(sample, given.get("kinds"), given.get("categories"))
        columns = Columns(probe.learned_.names)
        rows = dense(sample.rows, sample.source.names, columns, "Binned")
        self.edges_: dict[Column, list[float]] = {}
        for (name, kind), cells in zip(probe.kinds_.items(), zip(*rows)):
            if kind == "gaussian":
                counts: Any = tally(*without_missing(measurements(cells, name), sample.weights))
                self.edges_[name] = equal_frequency_edges(counts, parameters["bins"])

        def read_again() -> tuple[Source, object, object]:
            X, y, weights = data.read()
            return self._binned(X, columns), y, weights

        X = self._binned(sample.X, columns)
        train_inner(self.estimator_, Replay(read_again, sample._replace(source=X, rows=[*X.rows])))

    def _convert(self, X: object, feature_names: Iterable[Column] | None = None) -> Source:
        assert self.learned_.columns
        return self._binned(read(X, feature_names), self.learned_.columns)

    def _binned(self, X: Source, columns: Columns) -> Source:
        """X, with the name of its range in place of each measurement."""

        def rows() -> Iterator[object]:
            start = 0
            for chunk in chunks(X.rows):
                with rows_from(start):
                    table = zip(*dense(chunk, X.names, columns, "Binned"))
                    yield from zip(*list(map(self._ranges, table, columns.names)))
                start += len(chunk)

        return Source(rows(), columns.names, X.is_array, {*X.categorical, *self.edges_})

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


def naive_model(sample: Sample, kinds: Any, categories: Any) -> MixedNB:
    """A MixedNB that has seen the sample. It has checked those rows, and knows their kinds."""
    model = MixedNB(kinds=kinds, categories=categories)
    try:
        sample.replay().teach(model.partial_fit)
    except RowError as error:
        error.row = sample.numbers[error.row]
        raise
    return model
