"""Score predictions against the true labels, and lay the scores out."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from math import fsum, inf
from typing import Any

from ..errors import show
from ..likelihoods.base import Label
from ..maths.bayes import posterior_from_logs
from ..maths.decision import most_probable
from ..maths.vectors import Vector
from ..tables.table import Batch, Table, listing, plural
from ..terminal import align
from .console import progress, say
from .models import decision_rule

SURE = 0.99
MAX_MATRIX = 30  # classes in a printed confusion matrix


class Scores:
    """Totals over the test rows of one model, or of each fold's."""

    def __init__(self, classes: list[Label], loss: Any) -> None:
        self.classes, self.loss = classes, loss
        if loss and (absent := [c for c in classes if any(c not in x for x in loss.values())]):
            raise ValueError(f"the model's loss table has no entry for {listing(absent)}")
        self.confusion: Counter[tuple[Label, Label]] = Counter()  # of (truth, decision)
        self.folds: list[dict[str, float]] = []
        self.unseen: dict[Label, None] = {}  # labels that a model was tested on, but never saw
        self.baseline_hits, self.total_log_loss = 0, 0.0
        self.n_ruled_out = 0  # rows whose true class had probability 0
        self.n_sure = self.n_sure_correct = 0
        # With two classes, the rows of each, as their probabilities of the second.
        self.scores_by_class = {c: array("d") for c in classes} if len(classes) == 2 else {}

    def add_fold(self, model: Any, table: Table, batches: Iterable[Batch]) -> None:
        known, counts, n, hits = list(model.classes_), model.class_count_, 0, 0
        decide, position = decision_rule(known, self.loss), {c: k for k, c in enumerate(known)}
        second = position.get(self.classes[-1])
        for lines, rows, labels in batches:
            with table.naming_lines(lines):
                log_posteriors = model.predict_log_proba(rows)
            n += len(labels)
            self.baseline_hits += labels.count(known[most_probable(counts)])
            for truth, logs in zip(labels, log_posteriors):
                decision = decide(posterior := posterior_from_logs(logs))
                self.confusion[truth, decision] += 1
                hits += truth == decision
                if (k := position.get(truth)) is None:
                    self.unseen[truth] = None
                if k is None or logs[k] == -inf:
                    self.n_ruled_out += 1
                else:
                    self.total_log_loss -= logs[k]
                if max(posterior) >= SURE:
                    self.n_sure += 1
                    self.n_sure_correct += most_probable(posterior) == k
                if self.scores_by_class:
                    self.scores_by_class[truth].append(0 if second is None else posterior[second])
        self.folds.append({"n_train": round(sum(counts)), "n_test": n, "accuracy": hits / n})

    def show(self, as_json: bool) -> dict[str, Any]:
        """Print the summary, and return it."""
        if self.unseen:
            say(f"no training row has the label {listing(self.unseen)}: such test rows are errors")
        progress.clear()
        summary = self.summary()
        if as_json:
            import json

            print(json.dumps(summary, indent=2, allow_nan=False))
        else:
            print("\n".join([*overall(summary), "", *by_class(summary)]))
        return summary

    def summary(self) -> dict[str, Any]:
        """Plain JSON values. What is undefined or infinite is None."""
        n, classes = sum(self.confusion.values()), self.classes
        decisions = list(dict.fromkeys([*classes, *(self.loss or ())]))
        matrix = [[self.confusion[c, d] for d in decisions] for c in classes]
        hits = [row[k] for k, row in enumerate(matrix)]
        n_true, n_called = list(map(sum, matrix)), list(map(sum, zip(*matrix)))
        f1 = [share(2 * hit, a + b) for hit, a, b in zip(hits, n_true, n_called)]
        defined = [each for each in f1 if each is not None]
        summary: dict[str, object] = {
            "n_train": self.folds[0]["n_train"] if len(self.folds) == 1 else n,
            "n_test": n,
            "n_correct": sum(hits),
            "accuracy": sum(hits) / n,
            "baseline": self.baseline_hits / n,
            "log_loss": None if self.n_ruled_out else self.total_log_loss / n,
            "classes": classes,
            "decisions": decisions,
            "confusion": matrix,
            "precision": list(map(share, hits, n_called)),
            "recall": list(map(share, hits, n_true)),
            "f1": f1,
            "macro_f1": fsum(defined) / len(defined),
            "n_sure": self.n_sure,
            "n_sure_correct": self.n_sure_correct,
        }
        if self.n_ruled_out:
            summary["n_ruled_out"] = self.n_ruled_out
            summary["log_loss_of_others"] = share(self.total_log_loss, n - self.n_ruled_out)
        if self.scores_by_class:
            summary["auc"] = area_under_curve(*self.scores_by_class.values())
        if loss := self.loss:
            summary["mean_loss"] = fsum(k * loss[d][c] for (c, d), k in self.confusion.items()) / n
            constant = {d: fsum(k * loss[d][c] for c, k in zip(classes, n_true)) / n for d in loss}
            summary["constant_decision"] = min(constant, key=constant.__getitem__)
            summary["constant_loss"] = min(constant.values())
        if len(self.folds) > 1:
            summary["folds"] = self.folds
        return summary


def share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def area_under_curve(negatives: Vector, positives: Vector) -> float | None:
    """AUC: how often a positive row scores above a negative one. A tie counts as a half.

    >>> area_under_curve([0.1, 0.4], [0.4, 0.8])
    0.875
    """
    below = sorted(negatives)
    twice_wins = sum(bisect_left(below, x) + bisect_right(below, x) for x in positives)
    return share(twice_wins, 2 * len(below) * len(positives))


def overall(summary: dict[str, Any]) -> list[str]:
    sizes = f"trained on {plural(summary['n_train'], 'row')}, tested on {summary['n_test']:,}"
    detail = f"{summary['n_correct']:,} of {summary['n_test']:,}"
    if folds := [fold["accuracy"] for fold in summary.get("folds", ())]:
        sizes = f"{len(folds)} stratified folds of {plural(summary['n_test'], 'row')}"
        detail += f"; the folds range from {min(folds):.3f} to {max(folds):.3f}"
    figures = [
        ["accuracy", figure(summary["accuracy"]), detail],
        ["baseline", figure(summary["baseline"]), "always the commonest class in training"],
        ["log loss", figure(summary["log_loss"], "infinite")],
        ["macro F1", figure(summary["macro_f1"]), "the mean of the classes' F1"],
    ]
    if n := summary.get("n_ruled_out"):
        others = f"on the other rows it is {figure(summary['log_loss_of_others'])}"
        figures[2].append(f"the true class had probability 0 in {plural(n, 'row')}; {others}")
    if "auc" in summary:
        figures.append(["AUC", figure(summary["auc"])])
    n, right = summary["n_sure"], summary["n_sure_correct"]
    said = f"right on {right:,} of the {plural(n, 'row')} with a probability of 0.99 or more"
    none = "-", "no row has a probability of 0.99 or more"
    figures.append(["99% sure", *((figure(right / n), said) if n else none)])
    if "mean_loss" in summary:
        always = f"always deciding {show(summary['constant_decision'])}, the best constant decision"
        figures.append(["mean loss", f"{summary['mean_loss']:.4g}"])
        figures.append(["constant loss", f"{summary['constant_loss']:.4g}", always])
    return [sizes, "", *align(figures)]


def by_class(summary: dict[str, Any]) -> list[str]:
    """The confusion matrix, with each class's precision, recall and F1 beside its row."""
    small = len(summary["classes"]) <= MAX_MATRIX
    corner = "truth \\ " + ("decision" if "mean_loss" in summary else "prediction")
    head = [corner, *map(str, summary["decisions"])] if small else ["truth", "rows"]
    rows = [[*head, "precision", "recall", "F1"]]
    for k, (c, counts) in enumerate(zip(summary["classes"], summary["confusion"])):
        rates = [figure(summary[rate][k]) for rate in ("precision", "recall", "f1")]
        rows.append([str(c), *map(str, counts if small else [sum(counts)]), *rates])
    return align(rows) + ([] if small else ["--json has the confusion matrix"])


def figure(value: float | None, otherwise: str = "-") -> str:
    return otherwise if value is None else f"{value:.3f}"
