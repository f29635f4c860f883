"""The commands evaluate and score: test a model on rows that it has not seen."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import compress, islice
from operator import not_
from typing import Any

from ..errors import show
from ..split import permutation, size_of_test_set, stratified_folds
from ..tables.table import Batch, Table
from .console import progress, say
from .files import loss_for, table_for, training_table
from .models import classifier_in, report_choice, trained
from .scores import Scores


def score(arguments: Namespace) -> None:
    from ..modelfile import load

    on_file(load(arguments.model), arguments.data, arguments).show(arguments.json)


def evaluate(arguments: Namespace) -> None:
    if not 0 <= arguments.seed < 2**32:
        raise ValueError(f"--seed must be from 0 to {2**32 - 1}, not {arguments.seed}")
    table = training_table(arguments)
    if arguments.test is None:
        scores = on_other_rows(table, arguments)
    else:
        report_choice(model := trained(arguments, table, table.batches))
        arguments.header = arguments.header or None  # --no-header described only the training file
        arguments.target = None  # the model knows which column that was
        scores = on_file(model, arguments.test, arguments)
    summary = scores.show(arguments.json)
    if summary["accuracy"] < summary["baseline"] and arguments.model != "auto" and not scores.loss:
        say("the model is less accurate than the baseline; --model auto tries other models")


def on_file(saved: Any, name: str, arguments: Namespace) -> Scores:
    model = classifier_in(saved)
    with table_for(model, name, arguments, "score") as table:
        classes = dict.fromkeys(model.classes_)
        if arguments.new_labels:
            classes.update((c, None) for _, _, labels in table.batches() for c in labels)
        scores = Scores(list(classes), loss_for(list(classes), arguments, saved))
        scores.add_fold(model, table, table.batches())
    return scores


def on_other_rows(whole: Table, arguments: Namespace) -> Scores:
    labels = [label for _, _, labels in whole.batches() for label in labels]
    classes, n, folds, seed = sorted(set(labels)), len(labels), arguments.folds, arguments.seed
    scores = Scores(classes, loss_for(classes, arguments))
    if folds is None:
        tests = [permutation(n, seed)[: size_of_test_set(n, arguments.test_size, "--test-size")]]
    elif 2 <= folds <= n:
        tests = stratified_folds(labels, folds, seed)
    else:
        raise ValueError(f"--folds must be from 2 to the number of rows, {n}, not {folds}")
    for k, test_rows in enumerate(tests, 1):
        progress.show(f"training model {k} of {len(tests)}")
        train = bytearray([1]) * n
        for i in test_rows:
            train[i] = 0
        table = whole.judged_on(train)
        for name in {**whole.kinds, **table.kinds}:
            if (kind := table.kinds.get(name, "left out")) != whole.kinds.get(name):
                say(f"  in the training rows alone, {show(name)} is {kind}")
        model = trained(arguments, table, partial(chosen, table, train))
        batches = chosen(table, map(not_, train))
        if model.row_form == "text":
            batches = ((lines, [text for (text,) in rows], y) for lines, rows, y in batches)
        if k == 1:
            report_choice(
                model, "the training rows of the first fold" if folds else "the training rows"
            )
        scores.add_fold(model, table, batches)
    return scores


def chosen(table: Table, flags: Iterable[int]) -> Iterator[Batch]:
    """The rows whose flag is true."""
    remaining = iter(flags)
    for batch in table.batches():
        keep = list(islice(remaining, len(batch[0])))
        lines, rows, labels = (list(compress(part, keep)) for part in batch)
        if lines:
            yield lines, rows, labels
