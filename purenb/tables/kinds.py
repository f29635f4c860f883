"""Judge from its profile whether a column is of any use. If it is, `infer_kind` gives its kind."""

from __future__ import annotations

import re
from itertools import islice

from ..inputs.kinds import infer_kind, named_like_a_code, words_of_name
from .cells import is_number, number
from .survey import MAX_WORDS, Profile

EMPTY, COUNTER, IDENTIFIER = "no values", "a row counter", "an identifier"
TOO_VARIED = f"over {MAX_WORDS:,} different values, like an identifier"
DATES, QUANTITIES = "dates that seldom repeat", "numbers with units"
SPILLED = "it has no name, and is nearly empty"
LEFT_OUT = (EMPTY, SPILLED, COUNTER, IDENTIFIER, TOO_VARIED, DATES)

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (
    rf"(?i)([a-z]+day,? )?(\d{{1,2}}[a-z]*[- ]{_MONTH}|{_MONTH}\.? \d{{1,2}}[a-z]*)[-,. ]+\d\d"
    r"|\d{1,4}[-/.年]\d{1,2}[-/.月]\d"
)
_CURRENCY_CODE = (
    "(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|INR|CAD|AUD|NZD|HKD|SGD|TWD|KRW|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY"
    "|BRL|MXN|ZAR|AED|SAR|IDR|MYR|THB|PHP|VND|NGN|KES|Rs|RM|Rp|Ksh|[Kk]r|Fr)"
)
_COUNTER_NAME = (
    r"no|nr|#|index|idx|row|key|unnamed \d+|column \d+|.*序号"
    r"|(row|sample|case|record) (no|num|number)"
)


def named_like_an_identifier(name: str) -> bool:
    """
    >>> [named_like_an_identifier(name) for name in ("PassengerId", "编号", "acid", "heat index")]
    [True, True, False, False]
    """
    return named_like_a_code(name) or bool(re.fullmatch(_COUNTER_NAME, words_of_name(name)))


def judge(name: str, profile: Profile, n_rows: int, leading: bool = False) -> str:
    """A kind, or one of the reasons above. `leading` says that this is the first column."""
    if not profile.n_numbers and not profile.n_words and len(profile.seen) < 2:
        return EMPTY if profile.n_gaps in (0, n_rows) else "categorical"
    if profile.run and profile.run.counts_rows(leading):
        return COUNTER
    if holds_numbers(profile):
        return _judge_numbers(name, profile)
    return _judge_words(name, profile, n_rows)


def holds_numbers(profile: Profile) -> bool:
    """Almost all numbers; or mostly measurements, among which the words stand out."""
    if profile.mostly_numbers or profile.n_numbers <= profile.n_words:
        return profile.mostly_numbers
    n_numbers = sum(map(is_number, profile.seen))
    n_words = sum(map(profile.is_word, profile.seen))
    return n_numbers > 5 if profile.marks else n_numbers > 20 and n_words <= 3


def _judge_numbers(name: str, profile: Profile) -> str:
    cells = [cell for cell in profile.seen if cell not in profile.gaps]
    distinct = len(cells) >= max(3, 2 / 3 * profile.n_sampled)
    whole = (not isinstance(number(cell) or number(cell, ","), float) for cell in cells)
    if distinct and named_like_an_identifier(name) and all(whole):
        return IDENTIFIER
    mark = "," if "," in profile.marks else "."
    other = "." if mark == "," else ","
    values = {number(cell, mark) or number(cell, other) for cell in cells[:100]} - {None}
    return infer_kind(name, values, profile.n_sampled)


def _judge_words(name: str, profile: Profile, n_rows: int) -> str:
    n, some = len(profile.seen), [cell[:100] for cell in islice(profile.seen, 100)]
    dates = all(re.match(_DATE, cell) and len(cell) < 40 for cell in some)
    scattered = n >= 8 if n == n_rows else n >= 20 and n > 2 / 3 * n_rows
    if (
        (scattered or n > 20)
        and not dates
        and not named_like_an_identifier(name)
        and _nearly_numbers(some)
    ):
        return QUANTITIES
    if not dates and infer_kind(name, profile.seen, profile.n_sampled) == "text":
        return "text"
    if scattered:
        return DATES if dates else IDENTIFIER
    return TOO_VARIED if profile.overflowed else "categorical"


def _nearly_numbers(cells: list[str]) -> bool:
    """Are most cells a number with a unit or a sign? Codes such as C85 and 12A are not.

    >>> _nearly_numbers(["5.1 kg", "700g"]), _nearly_numbers(["1A", "3B", "7C", "9D"])
    (True, False)
    """
    pattern = rf"([-+(~≈<>≤≥± ]*(?:\W?{_CURRENCY_CODE}\.? ?[-(]?|[^\w#])?)(\d[\d.,' ]*)(\D{{0,12}})"
    found = [each for cell in cells if (each := re.fullmatch(pattern, cell))]
    found = [
        each for each in found if re.fullmatch(r"[\d,' ]*\.?\d*|[\d.' ]*,\d*", each[2].strip())
    ]
    with_digits = [cell for cell in cells if any(map(str.isdecimal, cell))]
    units = {(each[1] + each[3]).strip(" +-().") for each in found} - {""}
    decimals = sum("." in each[2] or "," in each[2] for each in found)
    if 2 * len(found) <= len(cells) or len(found) < 0.9 * len(with_digits):
        return False
    return 2 * decimals > len(found) or len(units) <= (8 if "".join(units).islower() else 3)
