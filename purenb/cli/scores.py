"""Score predictions against the true labels, and lay the scores out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import exp, fsum, inf
from typing import Any

from ..maths.decision import most_probable
from ..maths.vectors import Vector
from ..tables.table import plural
from ..terminal import align
from .decisions import decision_rule

MAX_MATRIX = 30  # classes in a printed confusion matrix


class Scores:
    """Totals over the test rows of one model, or of each fold's."""

    def __init__(self, classes: list[Any], loss: Any) -> None:
        self.classes, self.loss = classes, loss
        self.confusion: Counter[tuple[Any, Any]] = Counter()  # of (truth, decision)
        self.folds: list[dict[str, Any]] = []
        self.unseen: dict[Any, None] = {}  # labels that a model was tested on, but never saw
        self.baseline_hits, self.surprise = 0, 0.0

    def add(self, model: Any, log_posteriors: Sequence[Vector], labels: Sequence[Any]) -> None:
        known, counts = list(model.classes_), model.class_count_
        decide, position = decision_rule(known, self.loss), {c: k for k, c in enumerate(known)}
        pairs = Counter(zip(labels, (decide(list(map(exp, logs))) for logs in log_posteriors)))
        self.confusion += pairs
        self.unseen.update(dict.fromkeys(c for c in labels if c not in position))
        self.baseline_hits += labels.count(known[most_probable(counts)])
        self.surprise += fsum(
            -logs[position[c]] if c in position else inf for logs, c in zip(log_posteriors, labels)
        )
        n_train, n_test = round(sum(counts)), len(labels)
        accuracy = sum(pairs[c, c] for c in known) / n_test
        self.folds.append({"n_train": n_train, "n_test": n_test, "accuracy": accuracy})

    def summary(self) -> dict[str, Any]:
        """Plain JSON values. What is undefined or infinite is None."""
        n, classes, confusion = sum(self.confusion.values()), self.classes, self.confusion
        decisions = list(dict.fromkeys([*classes, *(self.loss or ())]))
        matrix = [[confusion[c, d] for d in decisions] for c in classes]
        hits = [row[k] for k, row in enumerate(matrix)]
        summary = {
            "n_train": self.folds[0]["n_train"] if len(self.folds) == 1 else n,
            "n_test": n,
            "n_correct": sum(hits),
            "accuracy": sum(hits) / n,
            "baseline": self.baseline_hits / n,
            "log_loss": self.surprise / n if self.surprise < inf else None,
            "classes": classes,
            "decisions": decisions,
            "confusion": matrix,
            "precision": list(map(_share, hits, map(sum, zip(*matrix)))),
            "recall": list(map(_share, hits, map(sum, matrix))),
        }
        if self.loss:
            summary["mean_loss"] = fsum(k * self.loss[d][c] for (c, d), k in confusion.items()) / n
        if len(self.folds) > 1:
            summary["folds"] = self.folds
        return summary


def _share(part: int, whole: int) -> float | None:
    return part / whole if whole else None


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
    ]
    if "mean_loss" in summary:
        figures.append(["mean loss", f"{summary['mean_loss']:.4g}"])
    return [sizes, "", *align(figures), "", *_by_class(summary)]


def _by_class(summary: dict[str, Any]) -> list[str]:
    """The confusion matrix, with each class's precision and recall beside its row."""
    small = len(summary["classes"]) <= MAX_MATRIX
    corner = "truth \\ " + ("decision" if "mean_loss" in summary else "prediction")
    head = [corner, *map(str, summary["decisions"])] if small else ["truth", "rows"]
    rows = [[*head, "precision", "recall"]]
    for k, (c, counts) in enumerate(zip(summary["classes"], summary["confusion"])):
        rates = [_figure(summary[rate][k]) for rate in ("precision", "recall")]
        rows.append([str(c), *map(str, counts if small else [sum(counts)]), *rates])
    return align(rows) + ([] if small else ["--json has the confusion matrix"])


def _figure(value: float | None, otherwise: str = "-") -> str:
    return otherwise if value is None else f"{value:.3f}"
