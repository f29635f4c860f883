"""The stated formulas of AODE and TAN, applied to rows. Nothing here calls purenb."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from ...checker import evaluate
from ...formulas import aode, tan
from ...formulas.symbols import K, N, U, V, d, i, u, v
from .reference import Numbers, Table, alphas
from .tools import stated


def values_in(by_class: Sequence[Table], j: int) -> list[Any]:
    return sorted({row[j] for rows in by_class for row in rows} - {None})


def aode_joint(
    by_class: Sequence[Table], query: Numbers, alpha: Any = 1, only: Sequence[int] = ()
) -> list[Any]:
    """P(c, x) for each class. A cell that is missing, or was never seen, is left out.

    With `only`, the mean is over those parents alone. Each factor has the α of its own column.
    """
    seen = [values_in(by_class, j) for j in range(len(query))]
    alpha_of = alphas({"alpha": alpha}, len(query))
    known = [j for j, cell in enumerate(query) if cell in seen[j]]

    def counts(rows: Table, j: int) -> list[int]:
        return [sum(row[j] == value for row in rows) for value in seen[j]]

    def as_parent(c: int, a: int) -> Any:
        values = {K: len(by_class), U: len(seen[a]), i: c, u: seen[a].index(query[a])}
        table = [counts(rows, a) for rows in by_class]
        return evaluate(
            stated("7.24"), {**values, aode.parent_count: table, aode.alpha: alpha_of[a]}
        )

    def given_parent(c: int, j: int, a: int) -> Any:
        rows = [row for row in by_class[c] if row[a] == query[a]]
        values = {V: len(seen[j]), v: seen[j].index(query[j]), aode.pair_count: counts(rows, j)}
        return evaluate(stated("7.25"), {**values, aode.alpha: alpha_of[j]})

    def joint(c: int) -> Any:
        parents = [as_parent(c, a) if a in (only or known) else 0 for a in known]
        table = [[given_parent(c, j, a) for a in known] for j in known]
        values = {d: len(known), aode.as_parent: parents, aode.given_parent: table}
        return evaluate(stated("aode"), values) * len(known) / len(only or known)

    return list(map(joint, range(len(by_class))))


def information(by_class: Sequence[Table], parent: int, child: int) -> Any:
    """I, over the rows where both are known. As a mean over rows, it never meets a count of 0."""
    us, vs = values_in(by_class, parent), values_in(by_class, child)
    cells = [
        (c, us.index(row[parent]), vs.index(row[child]))
        for c, rows in enumerate(by_class)
        for row in rows
        if None not in (row[parent], row[child])
    ]
    counts = [
        [[cells.count((c, a, b)) for b in range(len(vs))] for a in range(len(us))]
        for c in range(len(by_class))
    ]
    sizes = {K: len(by_class), U: len(us), V: len(vs), N: len(cells), tan.B: 1, tan.b: 0}
    y, z, x = zip(*cells)
    data = {tan.count: [counts], tan.y: y, tan.z: list(zip(z)), tan.x: list(zip(x))}
    return evaluate(tan.AS_A_MEAN.claim.lhs, {**sizes, **data})
