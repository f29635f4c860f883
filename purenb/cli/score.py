"""purenb score: evaluate's report, for a saved model."""

from __future__ import annotations

from argparse import Namespace
from typing import Any

from .files import loss_table, table_for
from .models import saved_model
from .scores import Scores


def run(arguments: Namespace) -> None:
    model, own_loss = saved_model(arguments.model)
    score_file(model, own_loss, arguments.data, arguments).show(arguments.json)


def score_file(model: Any, own_loss: Any, name: str, arguments: Namespace) -> Scores:
    with table_for(model, name, arguments, "score") as table:
        classes = dict.fromkeys(model.classes_)
        if arguments.new_labels:
            classes.update((c, None) for _, _, labels in table.batches() for c in labels)
        scores = Scores(list(classes), loss_table(arguments, list(classes)) or own_loss)
        scores.add_fold(model, table, table.batches())
    return scores
