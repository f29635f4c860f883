"""What --model and its parameters stand for."""

from __future__ import annotations

from argparse import Namespace
from typing import TYPE_CHECKING, Any

from ..classifiers import classifier_named

if TYPE_CHECKING:
    from ..tables import Table

MODELS = {  # each one's classifier, and the kind of column that it takes
    "mixed": ("MixedNB", None),
    "gaussian": ("GaussianNB", "gaussian"),
    "full-covariance": ("GaussianBayes", "gaussian"),
    "shared-covariance": ("GaussianBayes", "gaussian"),
    "categorical": ("CategoricalNB", "categorical"),
    "multinomial": ("MultinomialNB", "gaussian"),
    "bernoulli": ("BernoulliNB", "gaussian"),
    "text": ("TextNB", "text"),
}
PARAMETERS = ("alpha", "prior_alpha", "ddof", "var_smoothing", "reg_param")


def chosen_model(arguments: Namespace, table: Table) -> tuple[Any, dict[str, Any]]:
    """The classifier and its parameters. The count models read one column of text as TextNB."""
    model, given = arguments.model, vars(arguments)
    name, kind = MODELS[model]
    parameters = {key: given[key] for key in PARAMETERS if given[key] is not None}
    if model in ("multinomial", "bernoulli") and list(table.kinds.values()) == ["text"]:
        name, kind, parameters["event_model"] = "TextNB", "text", model
    if model == "shared-covariance":
        parameters["shared_covariance"] = True
    for column, found in table.kinds.items():
        if kind not in (None, found):
            raise ValueError(
                f"--model {model} cannot take the {found} column {column!r}. "
                f"Use --ignore {column!r}, or --model mixed"
            )
    classifier = classifier_named(name)
    for key in parameters.keys() - classifier().get_params():
        raise ValueError(f"--{key.replace('_', '-')} does not apply to --model {model}")
    return classifier, parameters


def saved_model(path: str) -> tuple[Any, Any]:
    """The classifier in a model file, and its loss if it was saved inside a MinimumRisk."""
    from ..modelfile import load

    model = load(path)
    classifier = getattr(model, "estimator_", model)
    classifier.training_.from_arrays = False  # a command deals in lists
    return classifier, getattr(model, "loss", None)
