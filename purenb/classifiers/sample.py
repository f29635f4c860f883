"""A sample of the training rows, from which a wrapper makes its choices."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from itertools import compress, repeat
from random import Random

from ..inputs.examples import Examples
from ..inputs.source import CHUNK_CELLS, Chunk
from ..likelihoods.base import Label

SAMPLE_ROWS = 3000
FEWEST_OF_A_CLASS = 20  # in the sample, if the class has so many
Entry = tuple[int, object, Label, float]  # a row's number, the row, its label and its weight


def sample_of(data: Examples) -> Chunk:
    reservoir: list[Entry] = []
    first_rows: dict[Label, list[Entry]] = {}
    random, n_seen = Random(0).random, 0
    for chunk in data.chunks(CHUNK_CELLS):
        for entry in zip(chunk.numbers, chunk.rows, chunk.labels, chunk.weights or repeat(1)):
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
    return Chunk(chunk.source, *zip(*with_rare_classes(reservoir, first_rows)))


def with_rare_classes(reservoir: list[Entry], first_rows: dict[Label, list[Entry]]) -> list[Entry]:
    """A class with too few rows in the sample gets its first rows too."""
    entries, sizes = {each[0]: each for each in reservoir}, Counter(each[2] for each in reservoir)
    fewest = min(FEWEST_OF_A_CLASS, SAMPLE_ROWS // len(first_rows))
    for c, first in first_rows.items():
        spare = [each for each in first if each[0] not in entries]
        entries.update((each[0], each) for each in spare[: max(0, fewest - sizes[c])])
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
