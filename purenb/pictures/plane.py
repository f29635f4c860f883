"""Two columns of some rows, and a model seen through those two columns alone."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import product
from math import cos, inf, pi, sin
from typing import Any, NamedTuple

from ..analysis import joint_gaussians, prior_of
from ..errors import numbered, show
from ..explain.columns import ColumnView
from ..explain.model import fitted_or_none, layers, with_rows
from ..inputs.cells import each_cell, listed, number
from ..inputs.labels import in_step
from ..inputs.parameters import is_list
from ..inputs.rows import Columns, columns_of, dense, read
from ..likelihoods.base import Column, Label
from ..maths.vectors import dot
from .spans import Span, evenly_spaced, padded, usual_span
from .svg import Point


class Plane(NamedTuple):
    columns: Columns  # all those of the rows
    names: list[Column]  # the two that are drawn
    rows: list[tuple[Point, Label]]


def plane_of(model: object, X: object, y: object, wanted: Any) -> Plane:
    """`model` names the columns of X where X does not."""
    columns = columns_of_model(model)
    if X is None and y is None:
        if not columns:
            raise ValueError("this model does not say where its rows lie; give X and y")
        return Plane(columns, chosen(columns, wanted), [])
    chunks = list(in_step(read(X), y))
    own = columns_of(chunks[0])
    columns = columns if columns and columns.named and not own.named else own
    names, points = chosen(columns, wanted), []
    i, j = map(columns.names.index, names)
    for chunk in chunks:
        with numbered(chunk.numbers):
            cells = ((row[i], row[j]) for row in dense(chunk, columns, type(model).__name__))
            pairs = zip(each_cell([number, number], names, cells), chunk.labels)
        points += [((u, v), c) for (u, v), c in pairs if None not in (u, v)]
    if not points:
        raise ValueError(f"no row has a value in both of the columns {show(names)}")
    return Plane(columns, names, points)


def columns_of_model(model: object) -> Columns | None:
    estimates = fitted_or_none(model)
    return estimates.estimates.learned.columns if estimates and not estimates.whole_row else None


def chosen(columns: Columns, wanted: Any) -> list[Column]:
    """The names of the two columns to draw."""
    names = list(columns.names)
    pair = names if wanted is None else list(wanted) if is_list(wanted) else [wanted]
    if len(pair) != 2 or pair[0] == pair[1]:
        raise ValueError(f"choose two of the columns {show(names, 200)} with columns=(x, y)")
    if absent := [name for name in pair if name not in names]:
        raise ValueError(f"there is no column {show(absent[0])} among {show(names, 200)}")
    return pair


class View:
    """A model on a plane. Its other columns are missing, and so are marginalised out."""

    def __init__(self, model: Any, plane: Plane) -> None:
        columns, names, _ = plane
        self.model, self.estimates, own = model, fitted_or_none(model), columns_of_model(model)
        if own and own.named and columns.named:  # otherwise, match by position
            columns, names = own, chosen(own, names)
        self.positions, self.width = list(map(columns.names.index, names)), len(columns.names)
        self.bounded: dict[int, ColumnView] = {}  # by axis: the columns whose density may be 0
        kind = type(getattr(model, "estimator_", model)).__name__
        if self.estimates is None:
            if self.width > 2:
                raise ValueError(f"a {kind} cannot leave columns out; fit it on the two alone")
            return
        types = next(each.cell_types_ for each in layers(model) if hasattr(each, "cell_types_"))
        if not own or "numbers" not in (takes := list(types.values())):
            raise ValueError(f"this {kind} has no Gaussian columns to draw")
        if len(takes) != self.width:
            raise ValueError(f"X has {self.width} columns, but a model has {len(takes)}")
        self.names = [own.names[j] for j in self.positions]
        self.possible = [k for k, p in enumerate(prior_of(self.estimates)) if p]
        for axis, (j, name) in enumerate(zip(self.positions, map(show, names))):
            if takes[j] != "numbers":
                raise ValueError(f"column {name} is not Gaussian, so it has no axis")
            if "distribution" in (column := self.estimates.columns[own.names[j]]).factor_kinds:
                if column.support().discrete:
                    raise ValueError(f"column {name} holds whole numbers, so it has no regions")
                self.bounded[axis] = column

    def can_occur(self, point: Point) -> bool:
        """Whether any class has a density above 0 there."""
        return not self.bounded or any(
            all(column.log_density(k, point[axis]) > -inf for axis, column in self.bounded.items())
            for k in self.possible
        )

    def decisions(self, points: Sequence[Point]) -> list[Label | None]:
        """None for a point that cannot occur."""
        known = {p: dict(zip(self.positions, p)) for p in points if self.can_occur(p)}
        rows = [list(map(cells.get, range(self.width))) for cells in known.values()]
        found = dict(zip(known, listed(self.model.predict(rows)))) if rows else {}
        return list(map(found.get, points))

    def usual_spans(self) -> list[Span]:
        """For a model without rows: where its classes lie, widened until a boundary shows."""
        assert self.estimates
        ranges = [self.estimates.columns[name].support().ranges for name in self.names]
        if not all(ranges):
            raise ValueError("the model does not say where its rows lie; give xlim and ylim")
        spans = [usual_span([each[k] for k in with_rows(self.estimates)]) for each in ranges]
        for margin in (0, 0.25, 0.5, 1, 2, 4, 8, 16, 32):
            wider = [padded(*span, margin + 0.01) for span in spans]
            points = [(u, v) for u, v in product(*(evenly_spaced(*span, 16) for span in wider))]
            if len(set(self.decisions(points)) - {None}) > 1:
                return [padded(*span, 0.1 if margin else 0.01) for span in wider]
        return [padded(*span, 0.01) for span in spans]

    def ellipses(self) -> Iterator[tuple[Label, list[Point]]]:
        """The points of each class that are 2σ from its mean: μ + Lz for |z| = 2, with Σ = LLᵀ."""
        if self.estimates is None or self.estimates.unused.keys() & self.names:
            return
        densities = joint_gaussians(self.estimates, self.names)
        circle = [(2 * cos(angle), 2 * sin(angle)) for angle in evenly_spaced(0, 2 * pi, 48)]
        for k in with_rows(self.estimates) if densities else []:
            (u, v), ([a], second) = densities[k].mu, densities[k].lower
            yield self.estimates.classes[k], [(u + a * z[0], v + dot(second, z)) for z in circle]
