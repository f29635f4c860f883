"""The one rule for a column's kind. MixedNB and the file reader both use it."""

from __future__ import annotations

import re
from collections.abc import Collection
from itertools import chain, islice
from typing import Any

from .cells import is_number
from .tokens import length_in_words

NUMERAL = re.compile(r" *[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)? *")
CODE_NAME = (  # of a column whose numbers name things, and do not measure them
    r"(.* )?(ids?|uid|uuid|guid|zip|zipcode|postcode|plz|(?<!of )code)|id .*"
    r"|(user|customer|patient|passenger|row|item|order|store|product)id"
    r"|.*(编号|学号|工号|账号|单号|卡号|号码|手机号|证号|代码|编码|邮编)"
)
MISSING = frozenset(["", "?", "？", "NA", "na", "N/A", "n/a", "N/a", "#N/A", "<NA>", "\\N"])
MISSING |= {"NaN", "nan", "NAN", "NULL", "null", "Null"}
# Among numbers these are missing too. Among words they are values: "none" is a fine category.
GAPS = frozenset(
    spelling
    for word in ("-", "--", "–", "—", ".", "none", "nil", "missing", "na", "n.a.", "无", "缺失")
    for spelling in (word, word.title(), word.upper())
)
FEW = 100  # distinct phrases that may be categories, if they repeat
SAMPLE = 1000  # distinct values that are read to decide


def infer_kind(name: object, distinct_values: Collection[object], n_rows: float) -> str:
    """The kind of a column. `n_rows` counts the rows that have a value.

    >>> infer_kind("x", {1, 2, 3}, 9), infer_kind("x", {0, 1}, 9), infer_kind("zip", {1, 2, 3}, 9)
    ('gaussian', 'categorical', 'categorical')
    >>> infer_kind("x", {"New York City", "Oslo"}, 9), infer_kind("x", {"see you at noon"}, 1)
    ('categorical', 'text')
    """
    sample, n_distinct = list(islice(distinct_values, SAMPLE)), len(distinct_values)
    if all(map(is_number, sample)):
        measured = n_distinct > 2 and not (named_like_a_code(name) and all(map(is_whole, sample)))
        return "gaussian" if measured else "categorical"
    strings = [value for value in sample if isinstance(value, str)]
    if len(strings) < len(sample):
        return "categorical"
    mean_words = length_in_words(" ".join(strings)) / len(strings)
    seldom_repeat = n_distinct > FEW or 2 * n_distinct > n_rows
    return "text" if mean_words >= 8 or (mean_words >= 2.5 and seldom_repeat) else "categorical"


def is_whole(number: Any) -> bool:
    return bool(number % 1 == 0)


def words_of_name(name: str) -> str:
    """
    >>> words_of_name("StoreID"), words_of_name("zip_code")
    ('store id', 'zip code')
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\0-\x7f])(?=[A-Za-z])", " ", name[:200])
    return " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))


def named_like_a_code(name: object) -> bool:
    return isinstance(name, str) and bool(re.fullmatch(CODE_NAME, words_of_name(name)))


def quoted_number(new: Collection[object], *earlier: Collection[object]) -> str | None:
    """A new value such as "3.5", if the column looks like measurements in quotes."""
    if not (numerals := sorted(x for x in new if isinstance(x, str) and NUMERAL.fullmatch(x))):
        return None
    values = {*new, *islice(chain(*earlier), SAMPLE)}
    strings = {value.strip() for value in values if isinstance(value, str)} - MISSING - GAPS
    n_numerals = len(list(filter(NUMERAL.fullmatch, strings)))
    if len(strings) - n_numerals > (n_numerals > 2) + n_numerals // 10:  # a few words may be gaps
        return None
    decimals = [value for value in numerals if "." in value]
    return decimals[0] if decimals else numerals[0] if n_numerals > 20 else None
