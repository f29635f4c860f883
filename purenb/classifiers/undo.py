"""Make a change to some dicts whole or not at all, even if Ctrl-C interrupts it."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from ..likelihoods.base import Entries

ABSENT = object()


def all_or_nothing(change: Callable[[], None], entries: Iterable[Entries]) -> None:
    """`entries` lists every dict that `change` may write to, with the keys that it may write."""
    before = [(table, key, table.get(key, ABSENT)) for table, keys in entries for key in keys]
    try:
        change()
    except BaseException:
        for table, key, value in before:
            if value is ABSENT:
                table.pop(key, None)
            else:
                table[key] = value
        raise
