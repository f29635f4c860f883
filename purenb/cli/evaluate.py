"""purenb evaluate: train on some rows, and score the model on the others."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, islice

from ..classifiers.base import Classifier
from ..errors import RowError, show
from ..likelihoods.base import Label
from ..split import permutation, size_of_test_set, stratified_folds
from ..tables.table import Batch, Table, listing
from .console import progress, say
from .files import loss_table, table_for, training_table
from .models import chosen_model, report_choice
from .scores import Scores, report


def run(arguments: Namespace) -> None:
    if not 0 <= arguments.seed < 2**32:
        raise ValueError(f"--seed must be from 0 to {2**32 - 1}, not {arguments.seed}")
    table = training_table(arguments)
    evaluate = _on_other_rows if arguments.test is None else _on_another_file
    scores = evaluate(table, arguments)
    if scores.unseen:
        say(f"no training row has the label {listing(scores.unseen)}: such test rows are errors")
    progress.clear()
    summary = scores.summary()
    if arguments.json:
        import json

        print(json.dumps(summary, indent=2, allow_nan=False))
    else:
        print("\n".join(report(summary)))


def _on_another_file(table: Table, arguments: Namespace) -> Scores:
    classifier, parameters = chosen_model(arguments, table)
    model = table.fit(classifier, **parameters)
    arguments.header = arguments.header or None  # --no-header described only the training file
    test = table_for(model, arguments.test, model.origin_["target"], arguments)
    n_notes = len(test.notes)
    labels = dict.fromkeys(label for _, _, labels in test.batches() for label in labels)
    for note in test.notes[n_notes:]:
        say(f"  {note}")
    classes = list(dict.fromkeys([*model.classes_, *labels]))
    scores = Scores(classes, loss_table(arguments, classes))
    _score(scores, model, test, test.batches())
    return scores


def _on_other_rows(whole: Table, arguments: Namespace) -> Scores:
    labels = [label for _, _, labels in whole.batches() for label in labels]
    classes = sorted(set(labels))
    scores = Scores(classes, loss_table(arguments, classes))
    for k, test_rows in enumerate(_test_sets(labels, arguments), 1):
        progress.show(f"training model {k} of {arguments.folds or 1}")
        train, test = bytearray([1]) * len(labels), bytearray(len(labels))
        for i in test_rows:
            train[i], test[i] = 0, 1
        table = whole.judged_on(train)
        for name in {**whole.kinds, **table.kinds}:
            if (kind := table.kinds.get(name, "left out")) != whole.kinds.get(name):
                say(f"  in the training rows alone, {show(name)} is {kind}")
        model = table.fit_batches(partial(_chosen, table, train), *chosen_model(arguments, table))
        batches = _chosen(table, test)
        if model.row_form == "text":
            batches = ((lines, [text for (text,) in rows], y) for lines, rows, y in batches)
        _score(scores, model, table, batches)
    return scores


def _test_sets(labels: Sequence[Label], arguments: Namespace) -> Iterable[Sequence[int]]:
    n, folds = len(labels), arguments.folds
    if folds is None:
        size = 0.25 if arguments.test_size is None else arguments.test_size
        return [permutation(n, arguments.seed)[: size_of_test_set(n, size, "--test-size")]]
    if not 2 <= folds <= n:
        raise ValueError(f"--folds must be from 2 to the number of rows, {n}, not {folds}")
    return stratified_folds(labels, folds, arguments.seed)


def _chosen(table: Table, flags: Iterable[int]) -> Iterator[Batch]:
    remaining = iter(flags)
    for batch in table.batches():
        keep = list(islice(remaining, len(batch[0])))
        lines, rows, labels = (list(compress(part, keep)) for part in batch)
        if lines:
            yield lines, rows, labels


def _score(scores: Scores, model: Classifier, table: Table, batches: Iterable[Batch]) -> None:
    if not scores.folds:  # of the first fold only
        report_choice(model)
    scores.start_fold(model)
    for lines, rows, labels in batches:
        try:
            scores.add(model.predict_log_proba(rows), labels)
        except RowError as error:
            raise table.restate(error, lines) from None
