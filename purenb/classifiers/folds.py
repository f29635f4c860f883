"""Cross-validation: split a sample into folds, and score a model on the rows that it left out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from math import ceil, inf, prod
from random import Random
from typing import Any, NamedTuple

from ..inputs.cells import category, listed, ordered
from ..inputs.kinds import infer_kind, is_whole
from ..maths.calibration import Prediction, best_temperature, total_log_loss
from ..split import stratified_folds
from .replay import Sample
from .wrapper import train

MOST_SCORES = 300_000  # test rows × classes; with more, only some of the rows are tested
MOST_COPIES = 1000  # of one row; more are dealt to the folds in bundles
Cells = frozenset[tuple[Hashable, Hashable]]  # a row, as its (column, value) pairs


class Fold(NamedTuple):
    rest: Sample  # the rows to train on
    test: Sample


def cross_validate(
    new_model: Callable[[], Any], splits: Sequence[Fold], classes: object = None
) -> tuple[float, float]:
    """The best temperature, and the mean log loss with it.

    If a row's class is in no other fold, no model can predict it, so it is not scored.
    """
    predictions: list[Prediction] = []
    weights: list[float] = []
    for rest, test in splits:
        model = new_model()
        train(model, rest.replay(), "partial_fit", classes=classes)
        position = {c: k for k, c in enumerate(listed(model.classes_))}
        results = listed(model.predict_log_proba(test.X))
        for logs, c, weight in zip(results, test.labels, test.weights):
            if c in position and logs[position[c]] > -inf:
                predictions.append((logs, position[c]))
                weights.append(weight)
    if not predictions:
        return 1.0, inf
    temperature = best_temperature(predictions, weights)
    return temperature, total_log_loss(predictions, weights, temperature) / sum(weights)


def folds(sample: Sample) -> Iterator[Fold]:
    """Copies of a row stay in one fold. Otherwise a model would be tested on a row that it knows.

    A whole weight k stands for k copies. With other weights, each row is one observation, so the
    weights of the test rows are scaled to a mean of 1.
    """
    rows, are_counts = list(map(cells_of, sample.rows)), all(map(is_whole, sample.weights))
    equal: dict[object, list[int]] = {}  # (row, label) → its positions in the sample
    for at, row_and_label in enumerate(zip(rows, sample.labels)):
        equal.setdefault(row_and_label, []).append(at)
    groups, n_folds = list(equal.values()), 5 if len(equal) < 1000 else 3
    likely = (
        equal_by_chance(rows, sample) if len(groups) < max(len(rows), sum(sample.weights)) else ()
    )
    tests, rests = ([[0.0] * len(rows) for _ in range(n_folds)] for _ in range(2))
    labels, random = [sample.labels[group[0]] for group in groups], Random(0)
    for first, members in enumerate(stratified_folds(labels, n_folds, 0)):
        for group in (groups[member] for member in members):
            at, weight = group[0], sum(sample.weights[each] for each in group)
            places = [first]
            if rows[at] in likely:  # these are separate observations, so each draws its own fold
                n_copies = min(int(weight) if are_counts else len(group), MOST_COPIES)
                places += random.choices(range(n_folds), k=n_copies - 1)
            for fold in range(n_folds):
                tests[fold][at] = weight * places.count(fold) / len(places)
                rests[fold][at] = weight * (len(places) - places.count(fold)) / len(places)
    unit = 1 if are_counts else sum(sample.weights) / len(rows)
    step = ceil(len(groups) * len(set(labels)) / MOST_SCORES)
    for rest, test in zip(rests, tests):
        scored = [weight / unit if at % step == 0 else 0 for at, weight in enumerate(test)]
        if any(rest) and any(scored):
            yield Fold(sample.weighted(rest), sample.weighted(scored))


def cells_of(row: Any) -> Cells:
    if isinstance(row, str) or not isinstance(row, Iterable):  # a text, or a missing one
        row = [row]
    cells = row.items() if hasattr(row, "items") else enumerate(row)
    return frozenset([(column, category(cell)) for column, cell in cells])


def equal_by_chance(rows: Sequence[Cells], sample: Sample) -> set[Cells]:
    """The rows that may well occur twice without being copied, as in a table of a few categories.

    Such a row occurs with two labels, or its values are so common that we expect to see it.
    """
    distinct = set(rows)
    if len(distinct) < 10:  # too few to leave any out
        return distinct
    counts = Counter(cell for row in distinct for cell in row)
    values: dict[Hashable, list[Hashable]] = {}
    for column, value in (cell for cell in counts if cell[1] is not None):
        values.setdefault(column, []).append(value)
    texts = {j for j in values if infer_kind(j, ordered(values[j]), len(distinct)) == "text"}
    share = {cell: 0 if cell[0] in texts else n / len(distinct) for cell, n in counts.items()}
    n_labels = Counter(row for row, _ in set(zip(rows, sample.labels)))
    expected = {row: len(distinct) * prod(sorted(map(share.__getitem__, row))) for row in distinct}
    return {row for row in distinct if n_labels[row] > 1 or expected[row] >= 0.5}
