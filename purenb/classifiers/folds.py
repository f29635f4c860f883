"""Cross-validation: split a sample into folds, and score a model on the rows that it left out."""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import ceil, inf, prod
from random import Random
from typing import Any, NamedTuple

from ..inputs.cells import category, ordered
from ..inputs.kinds import infer_kind, is_whole
from ..inputs.source import Chunk
from ..likelihoods.base import Label
from ..maths.bayes import log_posterior
from ..maths.calibration import Prediction, best_temperature, total_log_loss
from ..split import stratified_folds
from .learned import write
from .predictor import Predictor
from .sample import as_examples, weighted

MOST_SCORES = 100_000  # test rows × classes; with more, only some of the rows are tested
MOST_COPIES = 1000  # if a row has more copies, they go to the folds in groups
Cells = frozenset[tuple[Hashable, Hashable]]  # a row, as its (column, value) pairs


class Fold(NamedTuple):
    rest: Chunk  # the rows to train on
    test: Chunk


class Trial(NamedTuple):
    """What a model said of the rows that it left out, and their weights."""

    said: Sequence[Prediction] = ()
    weights: Sequence[float] = ()
    temperature: float = 1.0  # the best one
    loss: float = inf  # the mean log loss, with that temperature


def cross_validate(
    new_model: Callable[[], Predictor], splits: Sequence[Fold], classes: list[Label] | None = None
) -> Trial:
    """If a row's class is in no other fold, no model can predict it, so it is not scored."""
    predictions: list[Prediction] = []
    weights: list[float] = []
    for rest, test in splits:
        model = new_model()
        write(model._plan_partial_fit(as_examples(rest), classes))
        position = {c: k for k, c in enumerate(model.learned_.classes)}
        results = map(log_posterior, model._scores(test))
        for logs, c, weight in zip(results, test.labels, test.weights):
            if c in position and logs[position[c]] > -inf:
                predictions.append((array("d", logs), position[c]))
                weights.append(weight)
    if not predictions:
        return Trial()
    temperature = best_temperature(predictions, weights)
    loss = total_log_loss(predictions, weights, temperature) / sum(weights)
    return Trial(predictions, weights, temperature, loss)


def folds(sample: Chunk) -> Iterator[Fold]:
    """Copies of a row stay in one fold. Otherwise a model would be tested on a row that it knows.

    A whole weight k stands for k copies. With other weights, each row is one observation, so the
    weights of the test rows are scaled to a mean of 1.
    """
    are_counts = all(map(is_whole, sample.weights))
    mean_weight = 1 if are_counts else sum(sample.weights) / len(sample.rows)
    distinct, n_copies = without_copies(sample, are_counts)
    n_rows, n_classes = len(distinct.rows), len(set(distinct.labels))
    n_folds = 5 if n_rows < 1000 else 3
    places = folds_of_copies(distinct, n_copies, n_folds)
    test_every = ceil(n_rows * n_classes / MOST_SCORES)
    for fold in range(n_folds):
        rest, test = [], []
        for at, (weight, own) in enumerate(zip(distinct.weights, places)):
            n_here = own.count(fold)
            rest.append(weight * (len(own) - n_here) / len(own))
            test.append(0 if at % test_every else weight * n_here / len(own) / mean_weight)
        if any(rest) and any(test):
            yield Fold(weighted(distinct, rest), weighted(distinct, test))


def without_copies(sample: Chunk, are_counts: bool) -> tuple[Chunk, list[int]]:
    """Each different row and label once, with its total weight; and how many copies it had."""
    first: dict[object, int] = {}  # (row, label) → its first position
    weights, n_copies = [0.0] * len(sample.rows), [0] * len(sample.rows)
    for at, (row, label, weight) in enumerate(zip(sample.rows, sample.labels, sample.weights)):
        original = first.setdefault((cell_set(row), label), at)
        weights[original] += weight
        n_copies[original] += int(weight) if are_counts else 1
    return weighted(sample, weights), list(filter(None, n_copies))


def folds_of_copies(distinct: Chunk, n_copies: Sequence[int], n_folds: int) -> list[list[int]]:
    """For each row, the fold of each of its copies; or one fold, if they all stay together."""
    places: list[list[int]] = [[] for _ in distinct.rows]
    for fold, positions in enumerate(stratified_folds(distinct.labels, n_folds, 0)):
        for at in positions:
            places[at].append(fold)
    if max(n_copies) > 1:
        rows, random = list(map(cell_set, distinct.rows)), Random(0)
        by_chance = equal_by_chance(rows)
        for row, own, n in zip(rows, places, n_copies):
            if row in by_chance:  # these are separate observations, so each draws its own fold
                own += random.choices(range(n_folds), k=min(n, MOST_COPIES) - 1)
    return places


def cell_set(row: Any) -> Cells:
    if isinstance(row, str) or not isinstance(row, Iterable):  # a text, or a missing one
        row = [row]
    cells = row.items() if hasattr(row, "items") else enumerate(row)
    return frozenset([(column, category(cell)) for column, cell in cells])


def equal_by_chance(rows: Sequence[Cells]) -> set[Cells]:
    """The rows that may well occur twice without being copied, as in a table of a few categories.

    `rows` has each row once for each of its labels. A row with two labels was not copied. Nor was
    a row that we would expect to see 0.5 times or more, if the columns were independent.
    """
    n_labels = Counter(rows)
    if (n := len(n_labels)) < 10:  # too few to leave any out
        return set(rows)
    counts = Counter(cell for row in n_labels for cell in row)
    values: dict[Hashable, list[Hashable]] = {}
    for column, value in (cell for cell in counts if cell[1] is not None):
        values.setdefault(column, []).append(value)
    texts = {j for j in values if infer_kind(j, ordered(values[j]), n) == "text"}
    # A text has many words, so it is never repeated by chance.
    chance = {cell: 0 if cell[0] in texts else count / n for cell, count in counts.items()}
    # Sorted, so that the order of a set cannot change the rounding.
    expected = {row: n * prod(sorted(map(chance.__getitem__, row))) for row in n_labels}
    return {row for row in n_labels if n_labels[row] > 1 or expected[row] >= 0.5}
