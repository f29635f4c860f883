"""式23 for a table of mixed columns: P(x|c) is the product of the likelihoods of its parts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from ..maths.bayes import log_product
from ..maths.vectors import Vector, picker
from .base import Column, Label, Likelihood, Row, Settings
from .factors import Evidence, Factor


class Product(Likelihood):
    """Each of the columns belongs to one part. The parts are already estimated."""

    def __init__(self, columns: Sequence[Column], parts: Sequence[Likelihood]) -> None:
        self.columns, self.parts, self.classes = columns, parts, parts[0].classes
        self.needs_rows = any(part.needs_rows for part in parts)
        self.unused = {column: why for part in parts for column, why in part.unused.items()}
        # column → its part, and its position in that part
        self.place = {column: (part, j) for part in parts for j, column in enumerate(part.columns)}
        position = {column: j for j, column in enumerate(columns)}
        self.cells_of = [picker([position[column] for column in part.columns]) for part in parts]

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Product:
        return self

    def log_likelihoods(self, rows: Sequence[Row]) -> Iterable[Vector]:
        by_part = [
            part.log_likelihoods(list(map(cells_of_part, rows)))
            for part, cells_of_part in zip(self.parts, self.cells_of)
        ]
        return map(log_product, zip(*by_part))

    def marginal(self, positions: Sequence[int]) -> Likelihood:
        columns = picker(positions)(self.columns)
        kept: dict[Likelihood, list[int]] = {}
        for column in columns:
            part, j = self.place[column]
            kept.setdefault(part, []).append(j)
        parts = [part.marginal(own_positions) for part, own_positions in kept.items()]
        return Product(columns, parts) if len(parts) > 1 else parts[0]

    def owners(self) -> dict[Column, Likelihood]:
        return {column: self.place[column][0] for column in self.columns}

    def factors(self, row: Row) -> Iterator[Evidence]:
        for part, cells_of_part in zip(self.parts, self.cells_of):
            yield from part.factors(cells_of_part(row))

    def dependence(self) -> list[Factor]:
        return [factor for part in self.parts for factor in part.dependence()]
