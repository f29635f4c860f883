"""Seeded training rows, and the ways in which a classifier can learn them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from ..tools import copies

CLASSES = ["a", "b", "c"]
GIVEN = [0.125, 0.625, 0.25]  # a prior
NO_B = (8, 0, 7)  # the sizes of the classes, when b has no rows
MANY = 64  # copies of the rows are more than `fit` reads at one time
WORDS = ["cash", "lunch", "noon", "now", "win"]


class Draw(Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.weighted = seed % 2 == 1

    def gap(self, cell: Any) -> Any:
        """The cell, or sometimes None."""
        return None if self.random() < 0.2 else cell

    def number(self, centre: float = 0, spread: float = 1) -> float:
        """It is exact as a float."""
        return centre + spread * self.randint(-48, 48) / 16

    def sentence(self, k: int) -> Any:
        return self.gap(" ".join(self.choices(WORDS[k:], k=self.randint(3, 6))))

    def rows(self, row: Callable[[int], Any], sizes: Sequence[int] = (5, 7, 6)) -> Sample:
        """`row(k)` makes a row of class k. A class of size 0 is declared, but has no rows."""
        codes = [k for k, size in enumerate(sizes) for _ in range(size)]
        self.shuffle(codes)
        X, y = list(map(row, codes)), [CLASSES[k] for k in codes]
        weights = [self.randint(1, 3) for _ in X] if self.weighted else None
        if weights:  # a row of weight 0 must change nothing
            X, y, weights = [*X, row(0)], [*y, y[0]], [*weights, 0]
        return Sample(X, y, weights, queries=list(map(row, range(len(sizes)))))


class Sample:
    def __init__(
        self, X: list[Any], y: list[str], weights: list[int] | None, queries: list[Any]
    ) -> None:
        self.X, self.y, self.weights, self.queries = X, y, weights, queries
        pairs = copies(list(zip(X, y)), weights)
        self.by_class = [[row for row, label in pairs if label == c] for c in CLASSES]

    def column(self, j: Any) -> list[list[Any]]:
        """Each class's known cells in one column."""
        return [[row[j] for row in rows if row[j] is not None] for rows in self.by_class]

    def models(self, new: Callable[[], Any]) -> list[Any]:
        """Equal models, from `partial_fit`, `merge` and `fit`."""

        def learn(model: Any, *parts: slice) -> Any:
            for part in parts:
                weights = self.weights and self.weights[part]
                model.partial_fit(self.X[part], self.y[part], CLASSES, weights)
            return model

        models = [learn(new(), slice(1), slice(1, 7), slice(7, None))]
        if hasattr(models[0], "merge"):
            models.append(learn(new(), slice(8)).merge(learn(new(), slice(8, None))))
        if all(self.by_class):  # `fit` cannot declare a class
            models.append(new().fit(self.X, self.y, self.weights))
        if all(self.by_class) and self.weights:
            shares = [weight / MANY for weight in self.weights]
            models.append(new().fit(self.X * MANY, self.y * MANY, shares * MANY))
        return models
