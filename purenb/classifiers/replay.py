"""Training rows that can be read again, and a sample of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, count, repeat, tee
from random import Random
from typing import Any, NamedTuple

from ..inputs.labels import Chunk, in_step
from ..inputs.rows import is_array
from ..inputs.source import Source
from ..likelihoods.base import Label

SAMPLE_ROWS = 3000
FEWEST_OF_A_CLASS = 20  # in the sample, if the class has so many
Entry = tuple[int, object, Label, float]  # a row's number, the row, its label and its weight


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
        chunk = Chunk(0, list(sample.rows), list(sample.labels), weights)
        return self._replace(chunks=[chunk].copy, sample=sample)


def part(k: int, chunks: Iterable[Sequence[Any]]) -> Iterator[object]:
    return chain.from_iterable(chunk[k] for chunk in chunks)


def replay(read: Callable[[object], Source], X: object, y: object, weights: object) -> Replay:
    """A file is read again when it is needed. The rows of a generator have to be kept in memory."""
    if not isinstance(X, Source):
        X, y, weights = kept(X), kept(y), kept(weights)
    source = read(X)

    def chunks() -> Iterator[Chunk]:
        rows, labels = source.again() if source.again else (read(X).rows, y)
        return in_step(rows, labels, weights)

    described = source._replace(rows=(), is_array=source.is_array or is_array(y), again=None)
    return Replay(described, chunks, sample_of(chunks()), weights is not None)


def kept(values: object) -> object:
    once = isinstance(values, Iterable) and not (isinstance(values, Collection) or is_array(values))
    return list(values) if once else values  # type: ignore[call-overload]


def sample_of(chunks: Iterable[Chunk]) -> Sample:
    reservoir: list[Entry] = []
    first_rows: dict[Label, list[Entry]] = {}
    random, n_seen = Random(0).random, 0
    for start, rows, labels, weights in chunks:
        for entry in zip(count(start), rows, labels, weights or repeat(1)):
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
    return with_rare_classes(reservoir, first_rows)


def with_rare_classes(reservoir: list[Entry], first_rows: dict[Label, list[Entry]]) -> Sample:
    """A class that chance has nearly left out gets its first rows too."""
    entries, sizes = {each[0]: each for each in reservoir}, Counter(each[2] for each in reservoir)
    fewest = min(FEWEST_OF_A_CLASS, SAMPLE_ROWS // len(first_rows))
    for c, first in first_rows.items():
        spare = [each for each in first if each[0] not in entries]
        entries.update((each[0], each) for each in spare[: max(0, fewest - sizes[c])])
    return Sample(*zip(*map(entries.__getitem__, sorted(entries))))
