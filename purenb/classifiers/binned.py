"""Binned: measurements become ranges, so that no shape of distribution has to be assumed."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache, partial
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple

from ..errors import show
from ..inputs.cells import are_numbers, each_row, is_number, number
from ..inputs.examples import Examples
from ..inputs.parameters import Parameters
from ..inputs.rows import Columns, dense
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Label, Row
from ..likelihoods.product import without_missing
from ..maths.ranges import equal_frequency_edges
from ..maths.statistics import tally
from ..maths.vectors import Vector
from .estimator import unfitted
from .kinds import EMPTY, NUMBERS
from .learned import Writes, write
from .mixed import MixedNB
from .predictor import Predictor
from .sample import as_examples
from .wrapper import Train, Wrapper

if TYPE_CHECKING:
    from ..explain import Explanation

FEWEST_OUTSIDE = 10  # fewer values than this never stop the learning


class Span(NamedTuple):
    """The middle 90% of a column's first values. It counts all the values inside and outside."""

    low: float
    high: float
    n_inside: int
    n_outside: int

    def with_cells(self, cells: Row, name: Column) -> Span:
        inside = [self.low <= x <= self.high for x in numbers_among(cells, name)]
        n_inside = self.n_inside + inside.count(True)
        return Span(self.low, self.high, n_inside, self.n_outside + inside.count(False))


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
        inner: Predictor = unfitted(self.estimator)
        for key, kinds in inner.get_params().items():
            if key.rpartition("__")[2] == "kinds" and isinstance(kinds, dict):
                others = {j: kind for j, kind in kinds.items() if kind != "gaussian"}
                inner.set_params(**{key: others})
        return inner.get_params(deep=False)

    def _choose(self, data: Examples, sample: Chunk, train: Train) -> None:
        self.estimator_, bins = self._new_inner(), self._parameters()["bins"]
        given = {key.rpartition("__")[2]: each for key, each in self.estimator.get_params().items()}
        if "categories" not in given:
            wanted = "a classifier of categories, such as MixedNB or AODE"
            raise ValueError(f"Binned needs {wanted}, not {show(self.estimator)}")
        naive = naive_model(sample, given)
        columns, scale = Columns(naive.learned_.names), (sample.numbers[-1] + 1) / len(sample.rows)
        self.edges_: dict[Column, list[float]] = {}
        self.spans_: dict[Column, Span] = {}
        for (name, cells), kind in zip(by_column(sample, columns).items(), naive.kinds_.values()):
            if kind == "gaussian":
                counts: Any = tally(*without_missing(measurements(cells, name), sample.weights))
                self.edges_[name] = equal_frequency_edges(counts, bins)
            if kind == "gaussian" or naive.learned_.kinds[name] in (EMPTY, NUMBERS):
                self.spans_[name] = first_span(numbers_among(cells, name), scale)
        train(self.estimator_, data.changed(partial(self._binned, columns=columns)))

    def _plan_later_rows(self, data: Examples, classes: list[Label] | None) -> Writes:
        """Refuse values that lie mostly outside the first ones. They would all share one range."""
        spans = dict(self.spans_)

        def count_and_bin(chunk: Chunk) -> Chunk:
            assert self.learned_.columns
            table = by_column(chunk, self.learned_.columns)
            spans.update({name: span.with_cells(table[name], name) for name, span in spans.items()})
            return self._binned(chunk)

        # `count_and_bin` changes `spans`, so the rows must pass through it only once.
        counted = data.changed(count_and_bin)._replace(once=True)
        writes = super()._plan_later_rows(counted, classes)
        for name, (_, _, n_inside, n_outside) in spans.items():
            if n_outside > max(n_inside, FEWEST_OUTSIDE):
                raise ValueError(
                    f"column {show(name)}: most of its values are outside those of the first "
                    "rows, which decided its ranges; fit again on all the rows"
                )
        return [*writes, (vars(self), {"spans_": spans})]

    def _binned(self, chunk: Chunk, columns: Columns | None = None) -> Chunk:
        """The chunk, with the name of its range in place of each measurement."""
        columns = columns or self.learned_.columns
        assert columns
        table = [self._ranges(cells, name) for name, cells in by_column(chunk, columns).items()]
        categorical = {*chunk.source.categorical, *self.edges_}
        source = chunk.source._replace(names=columns.names, categorical=categorical)
        return chunk._replace(source=source, rows=list(zip(*table)))

    def _ranges(self, cells: Row, name: Column) -> Row:
        if (edges := self.edges_.get(name)) is None:
            return cells
        names, values = range_names(tuple(edges)), measurements(cells, name)
        return [None if x is None else names[bisect_left(edges, x)] for x in values]

    def predict_joint_log_proba(self, X: object) -> list[list[float]]:
        if not hasattr(self.estimator_, "predict_joint_log_proba"):
            raise AttributeError(f"{show(self.estimator)} has no predict_joint_log_proba")
        return self._output(self._apply(list, self._log_joints, X), "numbers", X)

    def _log_joints(self, chunk: Chunk) -> Sequence[Vector]:
        return self.estimator_._log_joints(self._binned(chunk))

    def _scores(self, chunk: Chunk) -> Sequence[Vector]:
        return self.estimator_._scores(self._binned(chunk))

    def _explain(self, one_row: Chunk, lang: str) -> Explanation:
        return self.estimator_._explain(self._binned(one_row), lang)

    @property
    def cell_types_(self) -> dict[Column, str]:
        return {**self.estimator_.cell_types_, **dict.fromkeys(self.edges_, "numbers")}


def by_column(chunk: Chunk, columns: Columns) -> dict[Column, Row]:
    return dict(zip(columns.names, zip(*dense(chunk, columns, "Binned"))))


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


def naive_model(sample: Chunk, given: Parameters) -> MixedNB:
    """A MixedNB that has seen the sample. It has checked those rows, and knows their kinds."""
    model = MixedNB(**{k: given[k] for k in ("kinds", "categories", "tokenizer") if k in given})
    write(model._plan_partial_fit(as_examples(sample), None))
    return model
