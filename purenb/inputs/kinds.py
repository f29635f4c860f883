"""The one rule for a column's kind. MixedNB and the file reader both use it."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from itertools import islice

from .cells import is_number
from .tokens import length_in_words

NUMERAL = re.compile(r" *[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)? *")
FEW = 100  # distinct phrases that may be categories, if they repeat
SAMPLE = 1000  # distinct values that are read to decide


def infer_kind(distinct_values: Collection[object], n_rows: float) -> str:
    """The kind of a column, from its distinct values and the number of rows that have a value.

    >>> infer_kind({1, 2, 3}, 9), infer_kind({0, 1}, 9), infer_kind({"New York City", "Oslo"}, 9)
    ('gaussian', 'categorical', 'categorical')
    >>> infer_kind({"see you at noon", "win cash now"}, 2)
    'text'
    """
    sample, n_distinct = list(islice(distinct_values, SAMPLE)), len(distinct_values)
    if all(map(is_number, sample)):
        return "gaussian" if n_distinct > 2 else "categorical"
    strings = [value for value in sample if isinstance(value, str)]
    if len(strings) < len(sample):
        return "categorical"
    mean_words = length_in_words(" ".join(strings)) / len(strings)
    seldom_repeat = n_distinct > FEW or 2 * n_distinct > n_rows
    return "text" if mean_words >= 8 or (mean_words >= 2.5 and seldom_repeat) else "categorical"


def quoted_number(values: Iterable[object]) -> str | None:
    """A value such as "3.5", if the column looks like measurements in quotes rather than codes."""
    strings = [value for value in values if isinstance(value, str) and value.strip()]
    digits = sorted(filter(NUMERAL.fullmatch, strings))
    if len(strings) - len(digits) > (len(digits) > 2):  # one word, such as "NA", may be a gap
        return None
    decimals = [value for value in digits if "." in value]
    return decimals[0] if decimals else digits[0] if len(digits) > 20 else None
