"""purenb evaluate: train on some rows, and score the model on the others."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterator, Sequence
from typing import Any

from ..errors import RowError
from ..split import permutation, train_test_split
from ..tables.table import Batch, Table, listing
from .console import progress, say
from .files import loss_table, table_for, training_table
from .models import chosen_model
from .scores import Scores, report

Split = tuple[Sequence[int], Sequence[int]]  # the positions of the training and the test rows


def run(arguments: Namespace) -> None:
    if not 0 <= arguments.seed < 2**32:
        raise ValueError(f"--seed must be from 0 to {2**32 - 1}, not {arguments.seed}")
    table = training_table(arguments)
    evaluate = _on_other_rows if arguments.test is None else _on_another_file
    scores = evaluate(table, *chosen_model(arguments, table), arguments)
    if scores.unseen:
        say(f"no training row has the label {listing(scores.unseen)}: such test rows are errors")
    progress.clear()
    summary = scores.summary()
    if arguments.json:
        import json

        print(json.dumps(summary, indent=2, allow_nan=False))
    else:
        print("\n".join(report(summary)))


def _on_another_file(
    table: Table, classifier: Any, parameters: dict[str, Any], arguments: Namespace
) -> Scores:
    model = table.fit(classifier, **parameters)
    test = table_for(model, arguments.test, model.origin_["target"], arguments)
    n_notes, batch = len(test.notes), test.whole
    for note in test.notes[n_notes:]:
        say(f"  {note}")
    classes = list(dict.fromkeys([*model.classes_, *batch[2]]))
    scores = Scores(classes, loss_table(arguments, classes))
    _score(scores, model, test, batch)
    return scores


def _on_other_rows(
    table: Table, classifier: Any, parameters: dict[str, Any], arguments: Namespace
) -> Scores:
    labels = table.whole[2]
    classes = sorted(set(labels))
    scores = Scores(classes, loss_table(arguments, classes))
    for k, (train, test) in enumerate(_splits(labels, arguments), 1):
        progress.show(f"training model {k} of {arguments.folds or 1}")
        model = table.fit_batches([_take(table.whole, train)].copy, classifier, parameters)
        lines, rows, truth = _take(table.whole, test)
        rows = [text for (text,) in rows] if model.row_form == "text" else rows
        _score(scores, model, table, (lines, rows, truth))
    return scores


def _splits(labels: Sequence[Any], arguments: Namespace) -> Iterator[Split]:
    n, folds = len(labels), arguments.folds
    if folds is None:
        size = 0.25 if arguments.test_size is None else arguments.test_size
        try:
            train, test, _, _ = train_test_split(range(n), labels, size, arguments.seed)
        except ValueError as error:
            raise ValueError(str(error).replace("test_size", "--test-size")) from None
        yield train, test
    elif 2 <= folds <= n:
        yield from stratified_folds(labels, folds, arguments.seed)
    else:
        raise ValueError(f"--folds must be from 2 to the number of rows, {n}, not {folds}")


def stratified_folds(labels: Sequence[Any], k: int, seed: int) -> Iterator[Split]:
    """Shuffle each class, lay the classes end to end, and deal the rows out like cards."""
    order = sorted(permutation(len(labels), seed), key=labels.__getitem__)
    for fold in range(k):
        train = order.copy()
        del train[fold::k]
        yield train, order[fold::k]


def _take(batch: Batch, positions: Sequence[int]) -> Batch:
    lines, rows, labels = (list(map(part.__getitem__, positions)) for part in batch)
    return lines, rows, labels


def _score(scores: Scores, model: Any, table: Table, batch: Batch) -> None:
    lines, rows, labels = batch
    try:
        scores.add(model, model.predict_log_proba(rows), labels)
    except RowError as error:
        raise table.restate(error, lines) from None
