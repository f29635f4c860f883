"""Split rows into a training set and a test set, exactly as scikit-learn does."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain
from math import ceil
from random import Random
from typing import Any

from .inputs.cells import plain
from .inputs.parameters import refuse
from .inputs.rows import is_array


def train_test_split(
    X: object, y: object, test_size: float = 0.25, random_state: int | None = None
) -> list[Any]:
    """X_train, X_test, y_train, y_test. `test_size` is a share of the rows, or a number of them.

    >>> train_test_split([[0], [1], [2], [3]], ["a", "b", "c", "d"], random_state=0)
    [[[3], [1], [0]], [[2]], ['d', 'b', 'a'], ['c']]
    """
    (X, n), (y, n_labels) = indexable(X, "X"), indexable(y, "y")
    if n != n_labels:
        raise ValueError(f"X has {n} rows, but y has {n_labels}")
    n_test, order = size_of_test_set(n, test_size), permutation(n, random_state)
    return [
        take(values, list(rows)) for values in (X, y) for rows in (order[n_test:], order[:n_test])
    ]


def size_of_test_set(n: int, test_size: object, name: str = "test_size") -> int:
    size = plain(test_size)
    n_test = ceil(size * n) if type(size) is float and 0 < size < 1 else size
    if type(n_test) is not int or not 0 < n_test < n:
        wanted = f"a share or a number of the {n} rows that leaves some on each side"
        raise refuse(name, wanted, test_size)
    return n_test


def stratified_folds(labels: Sequence[Any], k: int, seed: int) -> list[Sequence[int]]:
    """The rows of each fold. Shuffle each class, lay them end to end, and deal the rows in turn."""
    by_class: dict[object, array[int]] = {label: array("q") for label in sorted(set(labels))}
    for i in permutation(len(labels), seed):
        by_class[labels[i]].append(i)
    order = array("q", chain.from_iterable(by_class.values()))
    return [order[fold::k] for fold in range(k)]


def permutation(n: int, random_state: int | None) -> Sequence[int]:
    """numpy's `RandomState(seed).permutation(n)`: Fisher–Yates from the top."""
    bits = generator(plain(random_state)).getrandbits
    order = array("q", range(n))
    for i in range(n - 1, 0, -1):
        mask = (1 << i.bit_length()) - 1
        while (j := bits(32) & mask) > i:
            pass
        order[i], order[j] = order[j], order[i]
    return order


def generator(seed: int | None) -> Random:
    """Python and numpy share the Mersenne Twister. numpy seeds it in its authors' first way."""
    twister = Random()
    if seed is not None:
        if type(seed) is not int or not 0 <= seed < 2**32:
            raise refuse("random_state", "None or a whole number from 0 to 2**32 - 1", seed)
        state = [seed]
        for i in range(1, 624):
            state.append((1812433253 * (state[-1] ^ state[-1] >> 30) + i) % 2**32)
        twister.setstate((3, (*state, 624), None))
    return twister


def indexable(values: Any, name: str) -> tuple[Any, int]:
    if is_array(values):
        return values, values.shape[0] if hasattr(values, "shape") else len(values)
    if isinstance(values, (str, bytes, dict, set)) or not isinstance(values, Iterable):
        raise refuse(name, "a list", values)
    rows = list(values)
    return rows, len(rows)


def take(values: Any, rows: list[int]) -> Any:
    if isinstance(values, list):
        return [values[i] for i in rows]
    from .inputs import arrays

    return arrays.take(values, rows)
