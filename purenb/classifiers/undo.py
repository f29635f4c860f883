"""Make a change to some dicts whole or not at all, even if Ctrl-C interrupts it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import repeat

from ..likelihoods.base import Entries

ABSENT = object()


def all_or_nothing(change: Callable[[], None], entries: Iterable[Entries]) -> None:
    """`entries` lists every dict that `change` may write to, with the keys that it may write."""
    before = [(table, [*keys], [*map(table.get, keys, repeat(ABSENT))]) for table, keys in entries]
    try:
        change()
    except BaseException:
        for table, keys, values in before:
            for key, value in zip(keys, values):
                if value is ABSENT:
                    table.pop(key, None)
                else:
                    table[key] = value
        raise
