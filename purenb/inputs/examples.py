"""The training rows with their labels and weights, as they pass from a wrapper to its model."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from typing import NamedTuple

from ..errors import numbered
from .labels import in_step
from .rows import is_array
from .source import Chunk, Source

SMALL_CHUNK_CELLS = 40_000  # for AODE and TAN, where a row adds every pair of its cells


class Examples(NamedTuple):
    chunks: Callable[[int], Iterable[Chunk]]  # all the rows, in chunks of at most so many cells
    once: bool = False  # they come from a generator, so they can be read only once
    sample: Chunk | None = None  # a wrapper takes it; any wrapper inside uses the same one

    def rereadable(self) -> Examples:
        """The same rows, to be read several times. Those of a generator are kept in memory."""
        if not self.once:
            return self
        chunks = list(self.chunks(SMALL_CHUNK_CELLS))
        return Examples(lambda most_cells: chunks)

    def changed(self, change: Callable[[Chunk], Chunk]) -> Examples:
        """The same rows, with `change` applied to each chunk."""

        def checked(chunk: Chunk) -> Chunk:
            with numbered(chunk.numbers):
                return change(chunk)

        sample = self.sample and checked(self.sample)
        return Examples(lambda most_cells: map(checked, self.chunks(most_cells)), self.once, sample)


def examples(read: Callable[[], Source], X: object, y: object, weights: object) -> Examples:
    """`read` opens X. A file gives its rows and their labels by `again`."""

    def chunks(most_cells: int) -> Iterable[Chunk]:
        source = read()
        rows, labels = source.again() if source.again else (source.rows, y)
        source = source._replace(rows=rows, is_array=source.is_array or is_array(y))
        return in_step(source, labels, weights, most_cells)

    given = [weights] if isinstance(X, Source) else [X, y, weights]
    return Examples(chunks, once=not all(map(can_be_read_again, given)))


def can_be_read_again(values: object) -> bool:
    return values is None or isinstance(values, Collection) or is_array(values)
