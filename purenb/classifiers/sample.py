"""A sample of the training rows, from which a wrapper makes its choices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import compress
from random import Random
from typing import NamedTuple

from ..inputs.examples import Examples
from ..inputs.source import CHUNK_CELLS, Chunk
from ..likelihoods.base import Label

SAMPLE_ROWS = 3000
FEWEST_OF_A_CLASS = 20  # in the sample, if the class has that many rows


class Entry(NamedTuple):
    number: int
    row: object
    label: Label
    weight: float


def with_sample(data: Examples) -> Examples:
    """The same rows, ready to be read again, with their sample."""
    if data.sample:
        return data
    data = data.rereadable()
    return data._replace(sample=sample_of(data))


def sample_of(data: Examples) -> Chunk:
    """By reservoir sampling: at every step, each row so far has the same chance to be in it."""
    reservoir: list[Entry] = []
    first_rows: dict[Label, list[Entry]] = {}
    random, n_seen = Random(0).random, 0
    for chunk in data.chunks(CHUNK_CELLS):
        weights = chunk.weights or [1] * len(chunk.rows)
        for entry in compress(zip(chunk.numbers, chunk.rows, chunk.labels, weights), weights):
            _, _, label, _ = entry
            n_seen += 1
            if len(first := first_rows.setdefault(label, [])) < FEWEST_OF_A_CLASS:
                first.append(Entry(*entry))
            if n_seen <= SAMPLE_ROWS:
                reservoir.append(Entry(*entry))
            elif (place := int(random() * n_seen)) < SAMPLE_ROWS:
                reservoir[place] = Entry(*entry)
    if not reservoir:
        raise ValueError("every sample_weight is zero, so there is nothing to learn")
    return Chunk(chunk.source, *zip(*with_rare_classes(reservoir, first_rows)))


def with_rare_classes(reservoir: list[Entry], first_rows: dict[Label, list[Entry]]) -> list[Entry]:
    """A class with too few rows in the sample gets its first rows too."""
    entries = {each.number: each for each in reservoir}
    sizes = Counter(each.label for each in reservoir)
    fewest = min(FEWEST_OF_A_CLASS, SAMPLE_ROWS // len(first_rows))
    for c, first in first_rows.items():
        spare = [each for each in first if each.number not in entries]
        entries.update((each.number, each) for each in spare[: max(0, fewest - sizes[c])])
    return [entries[number] for number in sorted(entries)]


def weighted(sample: Chunk, weights: Iterable[float]) -> Chunk:
    """The same rows with other weights. Those of weight 0 are dropped."""
    weights = list(weights)
    kept = compress(zip(sample.numbers, sample.rows, sample.labels, weights), weights)
    return Chunk(sample.source, *zip(*kept))


def as_examples(sample: Chunk) -> Examples:
    """The sample, for a model to train on. It counts faster if it gets no weights."""
    chunk = sample._replace(weights=()) if {*sample.weights} == {1} else sample
    return Examples(lambda most_cells: [chunk], sample=sample)
