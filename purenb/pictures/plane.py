"""Two columns of some rows, and a model seen through those two columns alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import compress, product
from math import cos, inf, pi, sin
from random import Random
from typing import Any

from ..analysis import joint_gaussians
from ..errors import numbered, show
from ..explain.columns import ColumnView
from ..explain.model import fitted_or_none, layers, with_rows
from ..inputs.cells import Row, each_cell, listed, number
from ..inputs.labels import in_step
from ..inputs.parameters import is_list
from ..inputs.rows import Columns, columns_of, dense, read
from ..likelihoods.base import Column, Label
from ..maths.vectors import dot
from .axes import Span, padded, usual_span
from .chart import evenly_spaced
from .svg import Point

MOST_POINTS = 2000


class Plane:
    def __init__(self, model: object, X: object, y: object, columns: Any) -> None:
        """`model` names the columns of X where X does not."""
        known = columns_of_model(model)
        self.rows: list[tuple[Point, Label]] = []
        if X is None and y is None:
            if not known:
                raise ValueError("this model does not say where its rows lie; give X and y")
            self.columns, (self.names, self.positions) = known, chosen(known, columns)
            return
        for chunk in in_step(read(X), y):
            with numbered(chunk.numbers):
                if not chunk.numbers[0]:
                    own = columns_of(chunk)
                    self.columns = known if known and known.named and not own.named else own
                    self.names, self.positions = chosen(self.columns, columns)
                self.add(dense(chunk, self.columns, type(model).__name__), chunk.labels)
        if not self.rows:
            raise ValueError(f"no row has a value in both of the columns {show(self.names)}")

    def add(self, rows: Sequence[Row], labels: Row) -> None:
        cells = ([row[j] for j in self.positions] for row in rows)
        for (u, v), c in zip(each_cell([number, number], self.names, cells), labels):
            if u is not None and v is not None:
                self.rows.append(((u, v), c))

    def sample(self) -> list[tuple[Point, Label]]:
        """The rows that are drawn: the same ones each time."""
        many = len(self.rows) > MOST_POINTS
        return Random(0).sample(self.rows, MOST_POINTS) if many else self.rows


def columns_of_model(model: object) -> Columns | None:
    estimates = fitted_or_none(model)
    return estimates.estimates.learned.columns if estimates and not estimates.whole_row else None


def chosen(columns: Columns, wanted: Any) -> tuple[list[Column], list[int]]:
    """The names and positions of the two columns to draw."""
    names = list(columns.names)
    pair = names if wanted is None else list(wanted) if is_list(wanted) else [wanted]
    if len(pair) != 2 or pair[0] == pair[1]:
        raise ValueError(f"choose two of the columns {show(names, 200)} with columns=(x, y)")
    for name in pair:
        if name not in names:
            raise ValueError(f"there is no column {show(name)} among {show(names, 200)}")
    return pair, [names.index(name) for name in pair]


class View:
    """A model on a plane. Its other columns are missing, and so are marginalised out."""

    def __init__(self, model: Any, plane: Plane) -> None:
        self.model, self.estimates = model, fitted_or_none(model)
        self.positions, self.width = plane.positions, len(plane.columns.names)
        self.bounded: dict[int, ColumnView] = {}  # by axis: the columns whose density may be 0
        kind = type(getattr(model, "estimator_", model)).__name__
        if self.estimates is None:
            if self.width > 2:
                raise ValueError(f"a {kind} cannot leave columns out; fit it on the two alone")
            return
        types = next(each.cell_types_ for each in layers(model) if hasattr(each, "cell_types_"))
        columns, takes = columns_of_model(model), list(types.values())
        if not columns or "numbers" not in takes:
            raise ValueError(f"this {kind} has no Gaussian columns to draw")
        if columns.named and plane.columns.named:
            self.positions, self.width = chosen(columns, plane.names)[1], len(takes)
        elif len(takes) != self.width:
            raise ValueError(f"X has {self.width} columns, but a model has {len(takes)}")
        self.names = [columns.names[j] for j in self.positions]
        self.possible = [k for k, ln in enumerate(self.estimates.prior_factor().logs) if ln > -inf]
        for axis, (j, name) in enumerate(zip(self.positions, plane.names)):
            if takes[j] != "numbers":
                raise ValueError(f"column {show(name)} is not Gaussian, so it has no axis")
            column = self.estimates.columns[self.names[axis]]
            if "distribution" in column.factor_kinds:
                if column.support().discrete:
                    raise ValueError(
                        f"column {show(name)} holds whole numbers, so it has no regions"
                    )
                self.bounded[axis] = column

    def can_occur(self, point: Point) -> bool:
        """Whether any class has a density above 0 there."""
        return not self.bounded or any(
            all(column.log_density(k, point[axis]) > -inf for axis, column in self.bounded.items())
            for k in self.possible
        )

    def decisions(self, points: Sequence[Point]) -> list[Label | None]:
        """None for a point that cannot occur."""
        occurs = list(map(self.can_occur, points))
        rows = list(map(self.row, compress(points, occurs)))
        found = iter(listed(self.model.predict(rows)) if rows else [])
        return [next(found) if each else None for each in occurs]

    def usual_spans(self) -> list[Span]:
        """For a model without rows: where its classes lie, widened until a boundary shows."""
        assert self.estimates
        supports = [self.estimates.columns[name].support() for name in self.names]
        if not all(each.ranges for each in supports):
            raise ValueError("the model does not say where its rows lie; give xlim and ylim")
        spans = [
            usual_span([each.ranges[k] for k in with_rows(self.estimates)]) for each in supports
        ]
        for margin in (0, 0.25, 0.5, 1, 2, 4, 8, 16, 32):
            wider = [padded(*span, margin + 0.01) for span in spans]
            points = [(u, v) for u, v in product(*(evenly_spaced(*span, 16) for span in wider))]
            if len(set(self.decisions(points)) - {None}) > 1:
                return [padded(*span, 0.1 if margin else 0.01) for span in wider]
        return [padded(*span, 0.01) for span in spans]

    def row(self, point: Point) -> list[float | None]:
        cells: list[float | None] = [None] * self.width
        for j, x in zip(self.positions, point):
            cells[j] = x
        return cells

    def ellipses(self) -> Iterator[tuple[Label, list[Point]]]:
        """The points of each class that are 2σ from its mean: μ + Lz for |z| = 2, with Σ = LLᵀ."""
        if self.estimates is None or self.estimates.unused.keys() & self.names:
            return
        if (densities := joint_gaussians(self.estimates, self.names)) is None:
            return
        circle = [(2 * cos(pi * step / 24), 2 * sin(pi * step / 24)) for step in range(48)]
        for k in with_rows(self.estimates):
            (u, v), ([a], second) = densities[k].mu, densities[k].lower
            yield self.estimates.classes[k], [(u + a * z[0], v + dot(second, z)) for z in circle]
