"""Each kind of sufficient statistics as JSON. A list "for each class" skips those with no rows."""

from __future__ import annotations

from math import isclose
from typing import Any

from ..classifiers.counts import ordered
from ..classifiers.kinds import BECOMES, joined_kind
from ..classifiers.mixed_statistics import MixedStatistics
from ..inputs.parameters import KINDS
from ..maths.bernoulli import BernoulliStatistics
from ..maths.categorical import CategoricalStatistics, Tally
from ..maths.gaussian import GaussianStatistics
from ..maths.multivariate import MultivariateStatistics
from ..maths.vectors import Label
from .values import distinct, encode_all, expect, floats

MOST = 1e306  # for a sum of squares, or of weights times counts


def encode_statistics(statistics: Any, classes: list[Label]) -> Any:
    if isinstance(statistics, Tally):
        return [
            {**encode_counts(statistics, c), "total": statistics.totals.get(c, 0)} for c in classes
        ]
    if isinstance(statistics, (GaussianStatistics, MultivariateStatistics)):
        moments = [statistics.moments[c] for c in classes]
        by_field = isinstance(statistics, MultivariateStatistics)
        return [dict(zip(("n", "mean", "scatter"), m if by_field else zip(*m))) for m in moments]
    if isinstance(statistics, CategoricalStatistics):
        return [encode_statistics(tally, classes) for tally in statistics.tallies]
    if isinstance(statistics, MixedStatistics):
        return [
            {
                "kind": column.kind,
                "rows": column.rows,
                "statistics": encode_statistics(column.statistics, classes),
            }
            for column in statistics.columns
        ]
    never_counted = statistics.values - statistics.present.values.keys()
    return {
        "absent": encode_all(ordered(never_counted)),
        "classes": [
            {
                "n": statistics.rows.get(c, 0),
                "present": encode_counts(statistics.present, c),
                "missing": encode_counts(statistics.missing, c),
            }
            for c in classes
        ],
    }


def encode_counts(tally: Tally, label: Label) -> dict[str, Any]:
    counts = tally.counts.get(label, {})
    return {"values": encode_all(counts), "counts": list(counts.values())}


def fill(statistics: Any, content: Any, classes: list[Label], width: int) -> None:
    """Put a file's content into empty statistics of `width` columns."""
    if isinstance(statistics, CategoricalStatistics):
        for tally, entry in zip(statistics.tallies, expect(content, list, width)):
            fill(tally, entry, classes, 1)
    elif isinstance(statistics, MixedStatistics):
        for column, entry in zip(statistics.columns, expect(content, list, width)):
            if entry["kind"] not in (*KINDS, *BECOMES) or not joined_kind(
                column.kind, entry["kind"]
            ):
                raise ValueError(f"column {column.name!r} has the wrong kind")
            column.become(entry["kind"])
            [column.rows] = floats([entry["rows"]], 1)
            fill(column.statistics, entry["statistics"], classes, 1)
    elif isinstance(statistics, BernoulliStatistics):
        statistics.values.update(distinct(content["absent"]))
        for c, entry in zip(classes, expect(content["classes"], list, len(classes))):
            [n] = floats([entry["n"]], 1)
            counts = decode_counts(entry["present"], n), decode_counts(entry["missing"], n)
            statistics.add_counts(c, n, *counts)
    else:
        for c, entry in zip(classes, expect(content, list, len(classes))):
            fill_class(statistics, c, entry, width)


def fill_class(statistics: Any, label: Label, entry: Any, width: int) -> None:
    if isinstance(statistics, Tally):
        [total] = floats([entry["total"]], 1, 0, MOST)
        statistics.add_counts(label, decode_counts(entry, total))
        if not isclose(statistics.totals[label], total, rel_tol=1e-6):
            raise ValueError(f"the counts of class {label!r} do not add up to their total")
        statistics.totals[label] = total  # as it was rounded, so that predictions are identical
        return
    mean = floats(entry["mean"], width, -2e100, 2e100)
    if isinstance(statistics, GaussianStatistics):
        n, scatter = floats(entry["n"], width), floats(entry["scatter"], width, 0, MOST)
        statistics.add_moments(label, list(zip(n, mean, scatter)))
    else:
        [count] = floats([entry["n"]], 1, 5e-324)
        rows = expect(entry["scatter"], list, width)
        statistics.add_moments(label, (count, mean, [floats(r, width, -MOST, MOST) for r in rows]))


def decode_counts(entry: Any, total: float) -> dict[Any, float]:
    values = distinct(entry["values"])
    return dict(zip(values, floats(entry["counts"], len(values), 0, total * (1 + 1e-6))))
