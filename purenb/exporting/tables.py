"""The larger tables of an exported model. runtime.py has the function that reads each of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import compress
from typing import Any

from ..inputs.cells import ordered
from ..likelihoods.aode import Average, Spode
from ..likelihoods.bernoulli import Presence
from ..likelihoods.multinomial import Bag
from ..likelihoods.multivariate import Correlated
from ..likelihoods.tan import Tree
from ..maths.statistics import Value
from .runtime import Logs

Values = Sequence[Sequence[Value]]  # of each paired column; a value's position is its code


def sparse(logs: Mapping[Value, float]) -> Logs:
    """The entries that differ from the commonest one, and that one.

    >>> sparse({"a": -1.0, "b": -2.0, "c": -2.0})
    ({'a': -1.0}, -2.0)
    """
    [(other, _)] = Counter(logs.values()).most_common(1) or [(0.0, 0)]
    return {key: log_p for key, log_p in logs.items() if log_p != other}, other


def most_telling(densities: Sequence[Any], most: int | None) -> list[Value]:
    """The words that gave most evidence in training: their count times their widest log ratio."""
    is_flag = isinstance(first := densities[0], Presence)
    words = ordered(first.vocabulary if is_flag else first.table.values)
    counts = [own.present if is_flag else own.table.seen for own in densities]
    with_words = list(compress(densities, counts))

    def evidence(word: Value) -> float:
        logs = [
            own.log_odds(word) if is_flag else own.log_density(Bag([word])) for own in with_words
        ]
        widest = min(1000, max(logs, default=0) - min(logs, default=0))
        return float(widest * sum(own.get(word, 0) for own in counts))

    return words if most is None else ordered(sorted(words, key=evidence, reverse=True)[:most])


def of_flags(own: Presence, words: Sequence[Value], is_text: bool) -> tuple[object, ...]:
    """A word of a text cannot be missing, so a text needs no table of ln q."""
    odds = sparse({word: own.log_odds(word) for word in words})
    q = sparse({} if is_text else {word: own.log_q(word) for word in words})
    return odds, q, own.log_empty_text, own.required.intersection(words)


def of_covariance(own: Correlated) -> tuple[object, ...]:
    normal = own.marginal(tuple(own.used))
    return normal.mu, normal.sigma, {}


def by_code(log_p: Callable[[Value], float], values: Sequence[Value]) -> Logs:
    return sparse(dict(enumerate(map(log_p, values))))


def of_parents(own: Average, values: Values) -> tuple[object, ...]:
    def factor(spode: Spode, j: int, x_j: Value) -> float:
        return spode.log_factor((j, spode.x_i if j == spode.i else x_j))

    spodes: list[dict[int, list[Logs]]] = [{} for _ in values]
    for i, parents in enumerate(values):
        for code, x_i in enumerate(parents):
            if spode := own.spode((i, x_i)):
                spodes[i][code] = [
                    by_code(partial(factor, spode, j), each) for j, each in enumerate(values)
                ]
    naive = [by_code(table.log_density, each) for table, each in zip(own.tables, values)]
    return spodes, naive, own.log_prior


def of_tree(own: Tree, values: Values) -> tuple[object, ...]:
    def factor(j: int, x_i: Value, x_j: Value) -> float:
        return own.log_factor((j, x_i, x_j))

    nodes = []
    for j, i in reversed(list(own.parents.items())):
        parents = {None: None} if i is None else dict(enumerate(values[i]))
        logs = {code: by_code(partial(factor, j, x_i), values[j]) for code, x_i in parents.items()}
        if values[j]:
            nodes.append((j, i, len(values[j]), logs))
    return (nodes,)


# For each density of pairs: the function of runtime.py that computes it, and what makes its tables.
OF_PAIRS: dict[type, Any] = {Average: ("averaged_parents", of_parents), Tree: ("tree", of_tree)}
