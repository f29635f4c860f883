"""Tell a column's kind from its values.

Until its values prove it to be measurements or prose, a column is tallied as categories. A tally
converts exactly into either, so the rows are read once and a late value can still decide.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import islice
from math import ceil
from typing import Any

from ..errors import RowError, show
from ..inputs.cells import is_number
from .tokens import unspaced

# The undecided kinds, each with the kinds that it can become. All of them keep a tally.
EMPTY, NUMBERS, WORDS = "empty", "numbers", "words"
BECOMES = {
    EMPTY: {NUMBERS, WORDS, "gaussian", "categorical", "text"},
    NUMBERS: {"gaussian", "categorical"},
    WORDS: {"text", "categorical"},
}
NUMERAL = re.compile(r" *[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)? *")
FEW = 100  # distinct phrases that may be categories, if they repeat
SAMPLE = 1000  # distinct values that `is_prose` reads


def is_prose(distinct_values: Collection[Any], n_rows: float) -> bool:
    """Is a column free text? Sentences are, and so are phrases that seldom repeat.

    >>> is_prose({"see you at noon", "win cash now"}, 2), is_prose({"New York City", "Oslo"}, 50)
    (True, False)
    """
    sample = list(islice(distinct_values, SAMPLE))
    if not sample or not all(isinstance(value, str) for value in sample):
        return False
    joined = " ".join(sample)
    n_words = len(joined.split())
    if not joined.isascii():  # two characters of Chinese or Japanese count as one word
        runs = unspaced().findall(joined)
        spaced = unspaced().sub(" ", joined).split()
        n_words = sum(ceil(len(run) / 2) for run in runs) + sum(map(has_letters, spaced))
    length, n_distinct = n_words / len(sample), len(distinct_values)
    return length >= 8 or (length >= 2.5 and (n_distinct > FEW or 2 * n_distinct > n_rows))


def has_letters(word: str) -> bool:
    return any(map(str.isalnum, word))


def joined_kind(a: str, b: str) -> str | None:
    """The kind of a column that was `a` in some rows and `b` in others, if there is one."""
    if a == b or b in BECOMES.get(a, ()):
        return b
    return a if a in BECOMES.get(b, ()) else None


def kind_of(value: Any) -> str:
    return EMPTY if value is None else NUMBERS if is_number(value) else WORDS


def observe(kind: str, column: Sequence[Any], name: Any) -> str:
    """An undecided kind after these cells. Numbers and words in one column are a conflict."""
    distinct = set(column)
    found = {kind, *map(kind_of, dict(zip(map(type, distinct), distinct)).values())} - {EMPTY}
    if len(found) > 1:
        kind = kind if kind != EMPTY else kind_of(next(x for x in column if x is not None))
        at = next(at for at, x in enumerate(column) if kind_of(x) not in (kind, EMPTY))
        cause = f"{show(column[at])} is in a column of {kind}"
        raise RowError(f"{cause}; write None for a missing value, or set kinds", at, name)
    if kind == EMPTY and found == {WORDS} and (digits := quoted_number(distinct)):
        cause = f"{show(digits)} is a number written as text"
        advice = "convert it, read the file with read_table, or set kinds"
        raise RowError(f"{cause}; {advice}", column.index(digits), name)
    return found.pop() if found else EMPTY


def quoted_number(values: Iterable[Any]) -> str | None:
    """A value such as "3.5", if the column looks like measurements in quotes rather than codes."""
    strings = [value for value in values if isinstance(value, str) and value.strip()]
    digits = sorted(filter(NUMERAL.fullmatch, strings))
    if len(strings) - len(digits) > (len(digits) > 2):  # one word, such as "NA", may be a gap
        return None
    decimals = [value for value in digits if "." in value]
    return decimals[0] if decimals else digits[0] if len(digits) > 20 else None
