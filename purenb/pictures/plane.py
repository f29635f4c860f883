"""Two columns of some rows, and a model seen through those two columns alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import cos, pi, sin
from random import Random
from typing import Any

from ..classifiers.base import Classifier
from ..classifiers.multivariate import MultivariateEstimate
from ..classifiers.risk import listed
from ..errors import RowError, show
from ..explain.attributes import Measurement
from ..explain.reading import attributes, innermost
from ..inputs.cells import LARGEST, each_cell, each_row, number
from ..inputs.labels import in_step, label
from ..inputs.parameters import is_list
from ..inputs.rows import Columns, columns_of, dense, read
from ..maths.multivariate import cholesky
from ..maths.vectors import Label, dot
from .svg import Point

MOST_POINTS = 2000


class Plane:
    def __init__(self, model: Any, X: Any, y: Any, columns: Any) -> None:
        """`model` names the columns of X where X does not."""
        source, inner = read(X), innermost(model)
        known = inner._trained().columns if isinstance(inner, Classifier) else None
        self.rows: list[tuple[Point, Label]] = []
        for start, chunk, labels, _ in in_step(source.rows, y, None):
            try:
                if not start:
                    own = columns_of(chunk[0], source.names)
                    self.columns = known if known and known.named and not own.named else own
                    self.names, self.positions = chosen(self.columns, columns)
                self.add(dense(chunk, source.names, self.columns, type(inner).__name__), labels)
            except RowError as error:
                error.row += start
                raise
        if not self.rows:
            raise ValueError(f"no row has a value in both of the columns {show(self.names)}")

    def add(self, rows: Sequence[Sequence[Any]], labels: list[Any]) -> None:
        for at, (row, c) in enumerate(zip(rows, each_row(label, labels))):
            cells = [row[j] for j in self.positions]
            u, v = each_cell(lambda cell: number(cell, LARGEST), cells, at, self.names)
            if u is not None and v is not None:
                self.rows.append(((u, v), c))

    def sample(self) -> list[tuple[Point, Label]]:
        """The rows that are drawn: the same ones each time."""
        many = len(self.rows) > MOST_POINTS
        return Random(0).sample(self.rows, MOST_POINTS) if many else self.rows


def chosen(columns: Columns, wanted: Any) -> tuple[list[Any], list[int]]:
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
        self.model, self.inner = model, innermost(model)
        self.positions, self.width = plane.positions, len(plane.columns.names)
        self.measurements: list[Measurement] = []
        if not isinstance(self.inner, Classifier):
            if self.width > 2:
                kind = type(self.inner).__name__
                raise ValueError(f"a {kind} cannot leave columns out; fit it on the two alone")
            return
        columns, found = self.inner._trained().columns, attributes(self.inner)
        if not (columns and any(isinstance(each, Measurement) for each in found)):
            raise ValueError(f"this {type(self.inner).__name__} has no Gaussian columns to draw")
        if columns.named and plane.columns.named:
            self.positions, self.width = chosen(columns, plane.names)[1], len(found)
        elif len(found) != self.width:
            raise ValueError(f"X has {self.width} columns, but a model has {len(found)}")
        for each in (found[j] for j in self.positions):
            if not isinstance(each, Measurement):
                raise ValueError(f"column {show(each.column)} is not Gaussian, so it has no axis")
            self.measurements.append(each)

    def decisions(self, points: Sequence[Point]) -> list[Any]:
        return listed(self.model.predict(list(map(self.row, points))))

    def row(self, point: Point) -> list[float | None]:
        cells: list[float | None] = [None] * self.width
        cells[self.positions[0]], cells[self.positions[1]] = point
        return cells

    def ellipses(self) -> Iterator[tuple[Label, list[Point]]]:
        """The points of each class that are 2σ from its mean: μ + Lz for |z| = 2, with Σ = LLᵀ."""
        if not self.measurements or any(each.unused for each in self.measurements):
            return
        estimates, (i, j) = self.inner._estimates(), self.positions
        full = isinstance(estimates.likelihood, MultivariateEstimate)
        circle = [(2 * cos(pi * step / 24), 2 * sin(pi * step / 24)) for step in range(48)]
        bells = (each.bells for each in self.measurements)
        for k, (c, u, v) in enumerate(zip(estimates.classes, *bells)):
            if u and v:
                both = estimates.likelihood.covariances[k][i][j] if full else 0.0
                [a], second = cholesky([[u.deviation**2, both], [both, v.deviation**2]])
                yield c, [(u.mean + a * z[0], v.mean + dot(second, z)) for z in circle]
