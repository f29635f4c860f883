"""Score predictions against the true labels, and lay the scores out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from math import exp, fsum, inf
from operator import eq
from typing import Any

from ..classifiers.base import Classifier
from ..likelihoods.base import Label
from ..maths.decision import most_probable
from ..maths.vectors import Vector
from ..tables.table import plural
from ..terminal import align
from .decisions import decision_rule

MAX_MATRIX = 30  # classes in a printed confusion matrix


class Scores:
    """Totals over the test rows of one model, or of each fold's."""

    def __init__(self, classes: list[Label], loss: Any) -> None:
        self.classes, self.loss = classes, loss
        self.confusion: Counter[tuple[Label, Label]] = Counter()  # of (truth, decision)
        self.folds: list[Counter[str]] = []
        self.unseen: dict[Label, None] = {}  # labels that a model was tested on, but never saw
        self.baseline_hits, self.surprise = 0, 0.0

    def start_fold(self, model: Classifier) -> None:
        known, counts = list(model.classes_), model.class_count_
        self.decide, self.commonest = decision_rule(known, self.loss), known[most_probable(counts)]
        self.position = {c: k for k, c in enumerate(known)}
        self.folds.append(Counter(n_train=round(sum(counts))))

    def add(self, log_posteriors: Sequence[Vector], labels: Sequence[Label]) -> None:
        position, decisions = self.position, [self.decide([*map(exp, p)]) for p in log_posteriors]
        self.confusion.update(zip(labels, decisions))
        self.unseen.update(dict.fromkeys(c for c in labels if c not in position))
        self.baseline_hits += labels.count(self.commonest)
        self.surprise += fsum(
            -logs[position[c]] if c in position else inf for logs, c in zip(log_posteriors, labels)
        )
        self.folds[-1].update(n_test=len(labels), n_correct=sum(map(eq, labels, decisions)))

    def summary(self) -> dict[str, Any]:
        """Plain JSON values. What is undefined or infinite is None."""
        n, classes, confusion = sum(self.confusion.values()), self.classes, self.confusion
        decisions = list(dict.fromkeys([*classes, *(self.loss or ())]))
        matrix = [[confusion[c, d] for d in decisions] for c in classes]
        hits = [row[k] for k, row in enumerate(matrix)]
        summary: dict[str, object] = {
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
            summary["folds"] = [
                {
                    "n_train": f["n_train"],
                    "n_test": f["n_test"],
                    "accuracy": f["n_correct"] / f["n_test"],
                }
                for f in self.folds
            ]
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
