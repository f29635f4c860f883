"""Lay the scores out for a terminal."""

from __future__ import annotations

from typing import Any

from ..errors import show
from ..tables.table import plural
from ..terminal import align

MAX_MATRIX = 30  # classes in a printed confusion matrix


def report(summary: dict[str, Any]) -> list[str]:
    sizes = f"trained on {plural(summary['n_train'], 'row')}, tested on {summary['n_test']:,}"
    detail = f"{summary['n_correct']:,} of {summary['n_test']:,}"
    if folds := [fold["accuracy"] for fold in summary.get("folds", ())]:
        sizes = f"{len(folds)} stratified folds of {plural(summary['n_test'], 'row')}"
        detail += f"; the folds range from {min(folds):.3f} to {max(folds):.3f}"
    figures = [
        ["accuracy", _figure(summary["accuracy"]), detail],
        ["baseline", _figure(summary["baseline"]), "always the commonest class in training"],
        ["log loss", _figure(summary["log_loss"], "infinite")],
        ["macro F1", _figure(summary["macro_f1"]), "the mean of the classes' F1"],
    ]
    if n := summary.get("n_ruled_out"):
        others = f"on the other rows it is {_figure(summary['log_loss_of_others'])}"
        figures[2].append(f"the true class had probability 0 in {plural(n, 'row')}; {others}")
    if "auc" in summary:
        figures.append(["AUC", _figure(summary["auc"])])
    n, right = summary["n_sure"], summary["n_sure_correct"]
    said = f"right on {right:,} of the {plural(n, 'row')} with a probability of 0.99 or more"
    none = "-", "no row has a probability of 0.99 or more"
    figures.append(["99% sure", *((_figure(right / n), said) if n else none)])
    if "mean_loss" in summary:
        always = f"always deciding {show(summary['constant_decision'])}, the best constant decision"
        figures.append(["mean loss", f"{summary['mean_loss']:.4g}"])
        figures.append(["constant loss", f"{summary['constant_loss']:.4g}", always])
    return [sizes, "", *align(figures), "", *_by_class(summary)]


def _by_class(summary: dict[str, Any]) -> list[str]:
    """The confusion matrix, with each class's precision, recall and F1 beside its row."""
    small = len(summary["classes"]) <= MAX_MATRIX
    corner = "truth \\ " + ("decision" if "mean_loss" in summary else "prediction")
    head = [corner, *map(str, summary["decisions"])] if small else ["truth", "rows"]
    rows = [[*head, "precision", "recall", "F1"]]
    for k, (c, counts) in enumerate(zip(summary["classes"], summary["confusion"])):
        rates = [_figure(summary[rate][k]) for rate in ("precision", "recall", "f1")]
        rows.append([str(c), *map(str, counts if small else [sum(counts)]), *rates])
    return align(rows) + ([] if small else ["--json has the confusion matrix"])


def _figure(value: float | None, otherwise: str = "-") -> str:
    return otherwise if value is None else f"{value:.3f}"
