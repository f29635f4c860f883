"""purenb update: add the rows of a file to a saved model."""

from __future__ import annotations

from argparse import Namespace

from ..modelfile import load, save
from ..tables.table import listing, plural
from .console import say
from .files import check_model_output, table_for
from .models import classifier_in


def run(arguments: Namespace) -> None:
    check_model_output(arguments.output, arguments.data)
    saved = load(arguments.model)
    model = classifier_in(saved)
    classes, n_before = set(model.classes_), sum(model.class_count_)
    with table_for(model, arguments.data, arguments, "learn") as table:
        table.update()
    if new := [c for c in model.classes_ if c not in classes]:
        say(f"  new classes: {listing(new)}")
    model.estimates_  # noqa: B018 (it fails if the model can no longer predict)
    if saved is not model:
        saved.loss_matrix()  # fails if a new class has no loss
    save(saved, arguments.output)
    n = sum(model.class_count_)
    added = plural(round(n - n_before), "more row")
    say(
        f"saved {arguments.output}: {type(model).__name__}, trained on {added}, {round(n):,} in all"
    )
