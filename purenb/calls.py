"""Three general helpers, for calling functions. None of them is about Bayes."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, Generic, TypeVar

X = TypeVar("X")
Y = TypeVar("Y")

if sys.version_info >= (3, 11):
    from operator import call as call
else:

    def call(function: Callable[[X], Y], x: X) -> Y:
        return function(x)


def picker(keys: Sequence[Any]) -> Callable[[Any], Sequence[Any]]:
    """A function that takes the entries at these positions, or keys.

    >>> picker([2, 0])("abc"), picker([1])("abc")
    (('c', 'a'), ('b',))
    """
    return itemgetter(*keys) if len(keys) > 1 else lambda entries: tuple([entries[k] for k in keys])


class remembered(Generic[X, Y]):
    """Like `functools.cache`, for a method of one argument. It is quicker to set up and to use.

    Each object keeps its first `cache_size` results, so what it keeps does not grow with its use.

    >>> class Squares:
    ...     cache_size = 1
    ...     @remembered
    ...     def of(self, x):
    ...         print("computing")
    ...         return x * x
    >>> list(map(Squares().of, [2, 2, 3, 3]))
    computing
    computing
    computing
    [4, 4, 9, 9]
    """

    def __init__(self, method: Callable[[Any, X], Y]) -> None:
        self.method, self.__doc__ = method, method.__doc__

    def __get__(self, owner: Any, owner_type: object = None) -> Callable[[X], Y]:
        if owner is None:
            return self.method  # type: ignore[return-value]
        results: Results[X, Y] = Results()
        results.compute, results.cache_size = self.method.__get__(owner), owner.cache_size
        look_up = results.__getitem__
        setattr(owner, self.method.__name__, look_up)  # Python finds this first from now on
        return look_up


class Results(dict[X, Y]):
    __slots__ = ("cache_size", "compute")
    compute: Callable[[X], Y]
    cache_size: int

    def __missing__(self, x: X) -> Y:
        result = self.compute(x)
        if len(self) < self.cache_size:
            self[x] = result
        return result
