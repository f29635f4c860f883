"""Training rows that can be read again, and a sample of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import compress, count, repeat
from random import Random
from typing import Any, NamedTuple

from ..inputs.labels import in_step
from ..inputs.rows import is_array
from ..inputs.source import Source
from ..likelihoods.base import Label

SAMPLE_ROWS = 3000
FEWEST_OF_A_CLASS = 20  # in the sample, if the class has so many
Entry = tuple[int, object, Label, float]  # a row's number, the row, its label and its weight


class Sample(NamedTuple):
    """Some of the training rows, held in memory."""

    source: Source  # it describes the rows
    numbers: Sequence[int]  # of its rows, among all the rows
    rows: Sequence[object]
    labels: Sequence[Label]
    weights: Sequence[float]

    @property
    def X(self) -> Source:
        return self.source._replace(rows=self.rows, again=None)

    def weighted(self, weights: Iterable[float]) -> Sample:
        """The same rows with other weights. Those of weight 0 are dropped."""
        weights = list(weights)
        parts: list[Any] = [self.numbers, self.rows, self.labels, weights]
        return Sample(self.source, *(list(compress(each, weights)) for each in parts))

    def replay(self) -> Replay:
        weights = None if {*self.weights} == {1} else self.weights
        return Replay(lambda: (self.X, self.labels, weights), self)


class Replay(NamedTuple):
    read: Callable[[], tuple[Source, object, object]]  # X, y and sample_weight, from the start
    sample: Sample

    def teach(self, learn: Callable[..., object], **options: object) -> None:
        """Call a classifier's `fit` or `partial_fit` on all the rows."""
        X, y, weights = self.read()
        learn(X, y, sample_weight=weights, **options)


def replay(read: Callable[[object], Source], X: object, y: object, weights: object) -> Replay:
    read_again = rereadable(read, X, y, weights)
    return Replay(read_again, sample_of(*read_again()))


def rereadable(
    read: Callable[[object], Source], X: object, y: object, weights: object
) -> Callable[[], tuple[Source, object, object]]:
    """A file is read again when it is needed. The rows of a generator have to be kept in memory."""
    if not isinstance(X, Source):
        X, y, weights = kept(X), kept(y), kept(weights)
    elif not X.again:
        X, y, weights = X._replace(rows=list(X.rows)), kept(y), kept(weights)

    def read_again() -> tuple[Source, object, object]:
        source = read(X)
        rows, labels = source.again() if source.again else (source.rows, y)
        return source._replace(rows=rows), labels, weights

    return read_again


def kept(values: object) -> object:
    once = isinstance(values, Iterable) and not (isinstance(values, Collection) or is_array(values))
    return list(values) if once else values  # type: ignore[call-overload]


def sample_of(X: Source, y: object, sample_weight: object) -> Sample:
    reservoir: list[Entry] = []
    first_rows: dict[Label, list[Entry]] = {}
    random, n_seen = Random(0).random, 0
    for start, rows, labels, weights in in_step(X.rows, y, sample_weight):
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
    return Sample(X, *zip(*with_rare_classes(reservoir, first_rows)))


def with_rare_classes(reservoir: list[Entry], first_rows: dict[Label, list[Entry]]) -> list[Entry]:
    """A class with too few rows in the sample gets its first rows too."""
    entries, sizes = {each[0]: each for each in reservoir}, Counter(each[2] for each in reservoir)
    fewest = min(FEWEST_OF_A_CLASS, SAMPLE_ROWS // len(first_rows))
    for c, first in first_rows.items():
        spare = [each for each in first if each[0] not in entries]
        entries.update((each[0], each) for each in spare[: max(0, fewest - sizes[c])])
    return [entries[number] for number in sorted(entries)]
