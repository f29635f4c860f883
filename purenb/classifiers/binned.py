"""Binned: measurements become ranges, so that no shape of distribution has to be assumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import repeat
from math import inf
from typing import TYPE_CHECKING, Any

from ..errors import RowError, show
from ..inputs.cells import numbers
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns, as_table, chunks, dense, read
from ..inputs.source import Source
from ..jsonvalues import JSON, decode, encode, expect
from ..jsonvalues import numbers as saved_numbers
from ..likelihoods.base import Column, Row
from ..likelihoods.counts import count
from ..maths.estimation import equal_frequency_edges
from ..maths.vectors import picker
from .mixed import MixedNB
from .replay import Chunk, Replay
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
        self._columns = Columns(probe.training_.names)
        rows = dense(sample.rows, data.source.names, self._columns, type(self).__name__)
        self.edges_: dict[Column, list[float]] = {}
        for (name, kind), cells in zip(probe.kinds_.items(), zip(*rows)):
            if kind == "gaussian":
                [values] = numbers([cells], [repeat(name)], inf)
                counts: dict[Any, float] = count(values, sample.weights if data.weighted else None)
                counts.pop(None, None)
                self.edges_[name] = equal_frequency_edges(counts, parameters["bins"])

        def binned_chunks() -> Iterator[Chunk]:
            for start, rows, labels, weights in data.chunks():
                yield start, self._bin(rows, data.source, start), labels, weights

        binned_sample = sample._replace(rows=self._bin(sample.rows, data.source, 0))
        source = self._described(data.source)
        train_inner(self.estimator_, Replay(source, binned_chunks, binned_sample, data.weighted))

    def _convert(self, X: object, feature_names: Iterable[Column] | None = None) -> Source:
        source = read(X, feature_names)

        def rows() -> Iterator[object]:
            start = 0
            for chunk in chunks(source.rows):
                yield from self._bin(chunk, source, start)
                start += len(chunk)

        return self._described(source)._replace(rows=rows())

    def _described(self, source: Source) -> Source:
        categorical = {*source.categorical, *self.edges_}
        return source._replace(names=self._columns.names, categorical=categorical)

    def _bin(self, chunk: Row, source: Source, start: int) -> list[object]:
        """These rows, with the name of its range in place of each measurement."""
        names = self._columns.names
        positions = [j for j, name in enumerate(names) if name in self.edges_]
        try:
            rows, pick = dense(chunk, source.names, self._columns, "Binned"), picker(positions)
            measured = numbers(list(map(pick, rows)), repeat(pick(names)), inf)
        except RowError as error:
            error.row += start
            raise
        columns: list[Sequence[object]] = list(zip(*rows))
        for j, cells in zip(positions, zip(*measured)):
            edges = self.edges_[names[j]]
            ranges = range_names(tuple(edges))
            columns[j] = [None if x is None else ranges[bisect_left(edges, x)] for x in cells]
        return list(zip(*columns))

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        return self.estimator_.predict_joint_log_proba(self._convert(X))  # type: ignore[no-any-return]

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        [binned] = self._convert(as_table(row)).rows
        return super().explain(binned, lang=lang)

    @property
    def cell_types_(self) -> dict[Column, str]:
        return {**self.estimator_.cell_types_, **dict.fromkeys(self.edges_, "numbers")}

    def state(self) -> JSON:
        return encode(self.edges_)

    def restore(self, state: JSON, estimator: Any) -> None:
        edges = expect(decode(state), dict)
        self.edges_ = {
            name: saved_numbers(each, None, -1e308, 1e308) for name, each in edges.items()
        }
        self.estimator_, self._columns = estimator, Columns(estimator.training_.names)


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
