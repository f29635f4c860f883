"""Training rows that can be read again, and a sample of them. Memory stays flat."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress, repeat, tee
from random import Random
from typing import Any, NamedTuple

from ..errors import RowError
from ..inputs.cells import each_row
from ..inputs.labels import checked_weights, in_step, label
from ..inputs.rows import is_array
from ..inputs.source import Source
from ..likelihoods.base import Label

SAMPLE_ROWS = 3000
FEWEST_OF_A_CLASS = 20  # in the sample, if the class has so many
Entry = tuple[int, object, Label, float]  # a row's number, the row, its label and its weight
Chunk = tuple[int, list[object], list[object], Any]  # its first row's number, rows, labels, weights


class Sample(NamedTuple):
    numbers: Sequence[int]  # of its rows, among all the rows
    rows: Sequence[object]
    labels: Sequence[Label]
    weights: Sequence[float]

    def weighted(self, weights: Iterable[float]) -> Sample:
        """The same rows with other weights. Those of weight 0 are dropped."""
        weights = list(weights)
        parts: list[Any] = [self.numbers, self.rows, self.labels, weights]
        return Sample(*(list(compress(each, weights)) for each in parts))


class Replay(NamedTuple):
    source: Source  # it describes the rows; they are in `chunks`
    chunks: Callable[[], Iterable[Chunk]]
    sample: Sample
    weighted: bool

    def teach(self, learn: Callable[..., object], **options: object) -> None:
        """Call a classifier's `fit` or `partial_fit` on all the rows."""
        streams = tee(self.chunks(), 2 + self.weighted)
        X, y, *weights = (part(k, stream) for k, stream in enumerate(streams, 1))
        learn(self.source._replace(rows=X), y, sample_weight=next(iter(weights), None), **options)

    def only(self, sample: Sample) -> Replay:
        """Just these rows."""
        weights = list(sample.weights) if self.weighted else None
        chunk: Chunk = 0, list(sample.rows), list(sample.labels), weights
        return self._replace(chunks=[chunk].copy, sample=sample)


def part(k: int, chunks: Iterable[Sequence[Any]]) -> Iterator[object]:
    return chain.from_iterable(chunk[k] for chunk in chunks)


def replay(source: Source, y: object, sample_weight: object) -> Replay:
    """Read the rows once. Unless they are a list, they are kept in a temporary file."""
    in_memory = isinstance(source.rows, (list, tuple))
    kept: list[Chunk] | Spool = [] if in_memory else Spool()
    reservoir: list[Entry] = []
    first_rows: dict[Label, list[Entry]] = {}
    random, n_seen = Random(0).random, 0
    for chunk in in_step(source.rows, y, sample_weight):
        kept.append(chunk)
        start, rows, labels, weights = chunk
        try:
            checked = (
                each_row(label, labels),
                repeat(1) if weights is None else checked_weights(weights),
            )
        except RowError as error:
            error.row += start
            raise
        for entry in zip(range(start, start + len(rows)), rows, *checked):
            if entry[3]:  # each row so far has the same chance to be in the reservoir
                n_seen += 1
                if len(first := first_rows.setdefault(entry[2], [])) < FEWEST_OF_A_CLASS:
                    first.append(entry)
                if n_seen <= SAMPLE_ROWS:
                    reservoir.append(entry)
                elif (place := int(random() * n_seen)) < SAMPLE_ROWS:
                    reservoir[place] = entry
    if not reservoir:
        raise ValueError("every sample_weight is zero, so there is nothing to learn")
    sample = with_rare_classes(reservoir, first_rows)
    described = source._replace(rows=(), is_array=source.is_array or is_array(y))
    return Replay(described, kept.__iter__, sample, sample_weight is not None)


def with_rare_classes(reservoir: list[Entry], first_rows: dict[Label, list[Entry]]) -> Sample:
    """A class that chance has nearly left out gets its first rows too."""
    entries, sizes = {each[0]: each for each in reservoir}, Counter(each[2] for each in reservoir)
    fewest = min(FEWEST_OF_A_CLASS, SAMPLE_ROWS // len(first_rows))
    for c, first in first_rows.items():
        spare = [each for each in first if each[0] not in entries]
        entries.update((each[0], each) for each in spare[: max(0, fewest - sizes[c])])
    return Sample(*zip(*map(entries.__getitem__, sorted(entries))))


class Spool:
    """A list of chunks. Only the first few stay in memory; the others go to a temporary file."""

    def __init__(self) -> None:
        self.first: list[Chunk] = []
        self.offsets: list[int] = []

    def append(self, chunk: Chunk) -> None:
        if len(self.first) < 5:
            self.first.append(chunk)
            return
        import pickle
        import tempfile
        import weakref

        if not self.offsets:
            self.file = tempfile.TemporaryFile()  # noqa: SIM115
            weakref.finalize(self, self.file.close)
        self.offsets.append(self.file.tell())
        pickle.dump(chunk, self.file, pickle.HIGHEST_PROTOCOL)

    def __iter__(self) -> Iterator[Chunk]:
        yield from self.first
        for offset in self.offsets:
            import pickle

            self.file.seek(offset)
            yield pickle.load(self.file)
