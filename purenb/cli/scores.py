"""Score predictions against the true labels."""

from __future__ import annotations

from array import array
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterable
from math import fsum, inf
from operator import eq
from typing import Any

from ..classifiers.base import Classifier
from ..likelihoods.base import Label
from ..maths.bayes import posterior_from_logs
from ..maths.decision import most_probable
from ..maths.vectors import Vector
from ..tables.table import Batch, Table, listing
from .console import progress, say
from .models import decision_rule
from .report import report

SURE = 0.99


class Scores:
    """Totals over the test rows of one model, or of each fold's."""

    def __init__(self, classes: list[Label], loss: Any) -> None:
        self.classes, self.loss = classes, loss
        self.confusion: Counter[tuple[Label, Label]] = Counter()  # of (truth, decision)
        self.folds: list[Counter[str]] = []
        self.unseen: dict[Label, None] = {}  # labels that a model was tested on, but never saw
        self.baseline_hits, self.total_log_loss = 0, 0.0
        self.n_ruled_out = 0  # rows whose true class had probability 0
        self.n_sure = self.n_sure_and_right = 0
        # With two classes, the rows of each, as their probabilities of the second.
        self.scores_by_class = {c: array("d") for c in classes} if len(classes) == 2 else {}
        if loss and (absent := [c for c in classes if any(c not in x for x in loss.values())]):
            raise ValueError(f"the model's loss table has no entry for {listing(absent)}")

    def add_fold(self, model: Classifier, table: Table, batches: Iterable[Batch]) -> None:
        known, counts = list(model.classes_), model.class_count_
        decide, position = decision_rule(known, self.loss), {c: k for k, c in enumerate(known)}
        second, fold = position.get(self.classes[-1]), Counter(n_train=round(sum(counts)))
        self.folds.append(fold)
        for lines, rows, labels in batches:
            with table.naming_lines(lines):
                log_posteriors = model.predict_log_proba(rows)
            posteriors = list(map(posterior_from_logs, log_posteriors))
            decisions = list(map(decide, posteriors))
            self.confusion.update(zip(labels, decisions))
            self.unseen.update(dict.fromkeys(c for c in labels if c not in position))
            self.baseline_hits += labels.count(known[most_probable(counts)])
            for logs, c in zip(log_posteriors, labels):  # row by row, so batches change no digit
                if c in position and logs[position[c]] > -inf:
                    self.total_log_loss -= logs[position[c]]
                else:
                    self.n_ruled_out += 1
            sure = [
                known[most_probable(p)] == c for p, c in zip(posteriors, labels) if max(p) >= SURE
            ]
            self.n_sure += len(sure)
            self.n_sure_and_right += sum(sure)
            if self.scores_by_class:
                for p, c in zip(posteriors, labels):
                    self.scores_by_class[c].append(0 if second is None else p[second])
            fold.update(n_test=len(labels), n_correct=sum(map(eq, labels, decisions)))

    @property
    def is_below_baseline(self) -> bool:
        return sum(fold["n_correct"] for fold in self.folds) < self.baseline_hits

    def show(self, as_json: bool) -> None:
        if self.unseen:
            say(f"no training row has the label {listing(self.unseen)}: such test rows are errors")
        progress.clear()
        if as_json:
            import json

            print(json.dumps(self.summary(), indent=2, allow_nan=False))
        else:
            print("\n".join(report(self.summary())))

    def summary(self) -> dict[str, Any]:
        """Plain JSON values. What is undefined or infinite is None."""
        n, classes, confusion = sum(self.confusion.values()), self.classes, self.confusion
        decisions = list(dict.fromkeys([*classes, *(self.loss or ())]))
        matrix = [[confusion[c, d] for d in decisions] for c in classes]
        hits = [row[k] for k, row in enumerate(matrix)]
        n_true, n_called = list(map(sum, matrix)), list(map(sum, zip(*matrix)))
        f1 = [_share(2 * hit, a + b) for hit, a, b in zip(hits, n_true, n_called)]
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
            "precision": list(map(_share, hits, n_called)),
            "recall": list(map(_share, hits, n_true)),
            "f1": f1,
            "macro_f1": fsum(defined) / len(defined),
            "n_sure": self.n_sure,
            "n_sure_correct": self.n_sure_and_right,
        }
        if self.n_ruled_out:
            summary["n_ruled_out"] = self.n_ruled_out
            summary["log_loss_of_others"] = _share(self.total_log_loss, n - self.n_ruled_out)
        if self.scores_by_class:
            summary["auc"] = area_under_curve(*self.scores_by_class.values())
        if loss := self.loss:
            summary["mean_loss"] = fsum(k * loss[d][c] for (c, d), k in confusion.items()) / n
            constant = {d: fsum(k * loss[d][c] for c, k in zip(classes, n_true)) / n for d in loss}
            summary["constant_decision"] = min(constant, key=constant.__getitem__)
            summary["constant_loss"] = min(constant.values())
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


def _share(part: float, whole: int) -> float | None:
    return part / whole if whole else None


def area_under_curve(negatives: Vector, positives: Vector) -> float | None:
    """AUC: how often a positive row scores above a negative one. A tie counts as a half.

    >>> area_under_curve([0.1, 0.4], [0.4, 0.8])
    0.875
    """
    below = sorted(negatives)
    twice_wins = sum(bisect_left(below, x) + bisect_right(below, x) for x in positives)
    return _share(twice_wins, 2 * len(below) * len(positives))
