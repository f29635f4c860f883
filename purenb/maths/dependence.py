"""How much two attributes depend on each other, and the tree that keeps the most of it (§7.4)."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from math import log

from .vectors import Matrix

PairCounts = Mapping[tuple[Hashable, Hashable], float]  # (xᵢ, xⱼ) → |D_c,xᵢ,xⱼ|, in one class


def conditional_mutual_information(by_class: Iterable[PairCounts]) -> float:
    """I(xᵢ, xⱼ | c) = Σ P(xᵢ, xⱼ, c) ln [P(xᵢ, xⱼ|c) / (P(xᵢ|c) P(xⱼ|c))], from frequencies.

    >>> conditional_mutual_information([{(0, 0): 5, (1, 1): 5}]) == log(2)
    True
    """
    information = n = 0.0
    for pairs in by_class:
        n_c = sum(pairs.values())
        n_i, n_j = defaultdict[Hashable, float](float), defaultdict[Hashable, float](float)
        for (x_i, x_j), n_ij in pairs.items():
            n_i[x_i] += n_ij
            n_j[x_j] += n_ij
        for (x_i, x_j), n_ij in pairs.items():
            information += n_ij * (log(n_ij / n_i[x_i]) - log(n_j[x_j] / n_c))
        n += n_c
    return information / n if n else 0.0


def maximum_spanning_tree(weights: Matrix) -> dict[int, int | None]:
    """{node: its parent}, by Prim's algorithm. Node 0 is the root. A tie goes to the first node.

    >>> maximum_spanning_tree([[0, 1, 5], [1, 0, 3], [5, 3, 0]])
    {0: None, 2: 0, 1: 2}
    """
    parents: dict[int, int | None] = {0: None}
    nearest = dict.fromkeys(range(1, len(weights)), 0)  # each other node's best link to the tree
    while nearest:
        node = max(nearest, key=lambda j: weights[j][nearest[j]])
        parents[node] = nearest.pop(node)
        nearest = {j: node if weights[j][node] > weights[j][i] else i for j, i in nearest.items()}
    return parents
