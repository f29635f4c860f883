"""purenb fit: train on every row, and save the model."""

from __future__ import annotations

from argparse import Namespace

from ..modelfile import save
from ..tables.table import plural
from .console import say
from .files import check_model_output, training_table
from .models import chosen_model, report_choice


def run(arguments: Namespace) -> None:
    check_model_output(arguments.output, arguments.data)
    table = training_table(arguments)
    classifier, parameters = chosen_model(arguments, table)
    model = table.fit(classifier, **parameters)
    report_choice(model)
    save(model, arguments.output)
    rows = plural(round(sum(model.class_count_)), "row")
    say(f"saved {arguments.output}: {type(model).__name__}, trained on {rows}")
