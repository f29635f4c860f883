"""What --model and its parameters stand for."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ..classifiers import classifier_named
from ..inputs.parameters import checked
from ..maths.decision import least_risky, most_probable
from ..maths.vectors import Vector
from .console import progress, say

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
    "complement": ("ComplementNB", "gaussian"),
    "aode": ("AODE", None),
    "tan": ("TAN", None),
    "auto": ("AutoBayes", None),
    "text": ("TextNB", "text"),
}
PARAMETERS = ("alpha", "prior_alpha", "ddof", "var_smoothing", "reg_param", "tokenizer", "ngrams")


def chosen_model(arguments: Namespace, table: Table) -> tuple[Any, dict[str, Any]]:
    """The classifier and its parameters. The count models read one column of text as TextNB."""
    model, given = arguments.model, vars(arguments)
    name, kind = MODELS[model]
    parameters = {key: given[key] for key in PARAMETERS if given[key] is not None}
    kinds = list(table.kinds.values())
    if model in ("multinomial", "bernoulli", "complement") and kinds == ["text"]:
        name, kind, parameters["event_model"] = "TextNB", "text", model
    if model == "shared-covariance":
        parameters["shared_covariance"] = True
    if arguments.bins is not None and model not in ("mixed", "categorical", "aode", "tan"):
        raise ValueError(f"--bins does not apply to --model {model}")
    if arguments.bins is not None:
        checked({"bins": arguments.bins})
    if "text" not in kinds and (for_text := parameters.keys() & {"ngrams", "tokenizer"}):
        raise ValueError(f"--{min(for_text)} needs a column of text. Name one with --text")
    for column, found in table.kinds.items():
        if kind not in (None, found) and not (found == "gaussian" and arguments.bins):
            raise ValueError(
                f"--model {model} cannot take the {found} column {column!r}. "
                f"Use --ignore {column!r}, or --model mixed"
            )
    classifier = classifier_named(name)
    if unknown := parameters.keys() - classifier().get_params():
        raise ValueError(f"--{min(unknown).replace('_', '-')} does not apply to --model {model}")
    bins = 10 if arguments.bins is None and model in ("aode", "tan") else arguments.bins
    if model == "auto":
        parameters["progress"] = progress.show

    def build(**parameters: object) -> object:
        built = classifier(**parameters)
        if bins is not None and "gaussian" in kinds:
            built = classifier_named("Binned")(built, bins)
        if arguments.calibrate and model != "auto":
            built = classifier_named("Calibrated")(built)
        return built

    return build, parameters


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


def classifier_in(model: Any) -> Any:
    classifier = model.estimator_ if hasattr(model, "loss") else model
    inner = classifier
    while hasattr(inner, "estimator_"):
        inner = inner.estimator_
    if inner.learned_.arrays:  # a command deals in lists
        inner.restore(inner.learned_._replace(arrays=False))
    return classifier
