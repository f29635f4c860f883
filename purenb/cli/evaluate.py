"""purenb evaluate: train on some rows, and score the model on the others."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, islice
from operator import not_
from typing import Any

from ..errors import show
from ..likelihoods.base import Label
from ..split import permutation, size_of_test_set, stratified_folds
from ..tables.table import Batch, Table
from .console import progress, say
from .files import loss_table, table_for, training_table
from .models import chosen_model, report_choice
from .scores import Scores


def evaluate(arguments: Namespace) -> None:
    if not 0 <= arguments.seed < 2**32:
        raise ValueError(f"--seed must be from 0 to {2**32 - 1}, not {arguments.seed}")
    table = training_table(arguments)
    test = _on_other_rows if arguments.test is None else _on_another_file
    scores = test(table, arguments)
    scores.show(arguments.json)
    if scores.is_below_baseline and arguments.model != "auto" and not arguments.loss:
        say("the model is less accurate than the baseline; --model auto tries other models")


def score_file(model: Any, own_loss: Any, name: str, arguments: Namespace) -> Scores:
    with table_for(model, name, arguments, "score") as table:
        classes = dict.fromkeys(model.classes_)
        if arguments.new_labels:
            classes.update((c, None) for _, _, labels in table.batches() for c in labels)
        scores = Scores(list(classes), loss_table(arguments, list(classes)) or own_loss)
        scores.add_fold(model, table, table.batches())
    return scores


def _on_another_file(table: Table, arguments: Namespace) -> Scores:
    classifier, parameters = chosen_model(arguments, table)
    model = table.fit(classifier, **parameters)
    report_choice(model)
    arguments.header = arguments.header or None  # --no-header described only the training file
    arguments.target = None  # the model knows which column that was
    return score_file(model, None, arguments.test, arguments)


def _on_other_rows(whole: Table, arguments: Namespace) -> Scores:
    labels = [label for _, _, labels in whole.batches() for label in labels]
    classes = sorted(set(labels))
    scores = Scores(classes, loss_table(arguments, classes))
    for k, test_rows in enumerate(_test_sets(labels, arguments), 1):
        progress.show(f"training model {k} of {arguments.folds or 1}")
        train = bytearray([1]) * len(labels)
        for i in test_rows:
            train[i] = 0
        table = whole.judged_on(train)
        for name in {**whole.kinds, **table.kinds}:
            if (kind := table.kinds.get(name, "left out")) != whole.kinds.get(name):
                say(f"  in the training rows alone, {show(name)} is {kind}")
        model = table.fit_batches(partial(_chosen, table, train), *chosen_model(arguments, table))
        batches = _chosen(table, map(not_, train))
        if model.row_form == "text":
            batches = ((lines, [text for (text,) in rows], y) for lines, rows, y in batches)
        if k == 1:
            report_choice(model, "the training rows" + " of the first fold" * bool(arguments.folds))
        scores.add_fold(model, table, batches)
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
