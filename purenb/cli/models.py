"""What --model and its parameters stand for."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Iterable
from typing import Any

from ..classifiers import classifier_named
from ..inputs.parameters import checked
from ..maths.decision import least_risky, most_probable
from ..maths.vectors import Vector
from ..tables.table import Batch, Table
from .console import progress, say

MODELS = {  # each one's classifier, and the kind of column that it takes
    "mixed": ("MixedNB", None),
    "gaussian": ("GaussianNB", "gaussian"),
    "full-covariance": ("GaussianBayes", "gaussian"),
    "shared-covariance": ("GaussianBayes", "gaussian"),
    "categorical": ("CategoricalNB", "categorical"),
    "multinomial": ("MultinomialNB", "gaussian"),
    "bernoulli": ("BernoulliNB", "gaussian"),
    "complement": ("ComplementNB", "gaussian"),
    "aode": ("AODE", None),
    "tan": ("TAN", None),
    "auto": ("AutoBayes", None),
    "text": ("TextNB", "text"),
}
PARAMETERS = ("alpha", "prior_alpha", "ddof", "var_smoothing", "reg_param", "tokenizer", "ngrams")


def trained(arguments: Namespace, table: Table, batches: Callable[[], Iterable[Batch]]) -> Any:
    """The model that the arguments ask for, fitted on these rows of the table."""
    model, bins, kinds = arguments.model, arguments.bins, list(table.kinds.values())
    (name, kind), parameters = MODELS[model], given(arguments, PARAMETERS)
    if model in ("multinomial", "bernoulli", "complement") and kinds == ["text"]:
        name, kind, parameters["event_model"] = "TextNB", "text", model
    elif model == "shared-covariance":
        parameters["shared_covariance"] = True
    elif model == "auto":
        parameters["progress"] = progress.show
    if bins is not None and model not in ("mixed", "categorical", "aode", "tan"):
        raise ValueError(f"--bins does not apply to --model {model}")
    checked(given(arguments, ["bins"]))
    if "text" not in kinds and (for_text := parameters.keys() & {"ngrams", "tokenizer"}):
        raise ValueError(f"--{min(for_text)} needs a column of text. Name one with --text")
    for column, found in table.kinds.items():
        if kind not in (None, found) and not (found == "gaussian" and bins):
            raise ValueError(
                f"--model {model} cannot take the {found} column {column!r}. "
                f"Use --ignore {column!r}, or --model mixed"
            )
    classifier = classifier_named(name)
    if unknown := parameters.keys() - classifier().get_params():
        raise ValueError(f"--{min(unknown).replace('_', '-')} does not apply to --model {model}")
    built = classifier(**parameters)
    if "gaussian" in kinds and (bins or model in ("aode", "tan")):
        built = classifier_named("Binned")(built, bins or 10)
    if arguments.calibrate and model != "auto":
        built = classifier_named("Calibrated")(built)
    return table.fit_batches(batches, lambda: built, {})


def given(arguments: Namespace, names: Iterable[str]) -> dict[str, Any]:
    """Those of these options that the user gave."""
    return {name: value for name in names if (value := vars(arguments).get(name)) is not None}


def report_choice(model: Any, rows: str = "the training rows") -> None:
    """Say what each candidate scored, if there were any."""
    if scores := getattr(model, "scores_", None):
        say(f"log loss of each candidate, by cross-validation on {rows}:")
        weights = {name: f"  weight {w:.2f}" for name, w in model.weights_.items()}
        weights[model.chosen_] += "  (chosen)"
        for name in sorted(scores, key=scores.get):
            say(f"  {scores[name]:.3f}  {name}{weights.get(name, '')}")


def decision_rule(classes: list[Any], loss: Any) -> Callable[[Vector], Any]:
    """From a posterior to a decision, with or without a loss table."""
    if loss is None:
        return lambda posterior: classes[most_probable(posterior)]
    from ..classifiers.risk import loss_matrix, risks

    decisions, matrix = loss_matrix(loss, classes)
    return lambda posterior: decisions[least_risky(risks(posterior, matrix))]


def classifier_in(saved: Any) -> Any:
    """A saved model, without the MinimumRisk that may be around it."""
    classifier = inner = saved.estimator_ if hasattr(saved, "loss") else saved
    while hasattr(inner, "estimator_"):
        inner = inner.estimator_
    if inner.learned_.arrays:  # a command deals in lists
        inner.restore(inner.learned_._replace(arrays=False))
    return classifier
