"""Judge from its profile whether a column is of any use. If it is, `infer_kind` gives its kind."""

from __future__ import annotations

import re
from itertools import islice

from ..inputs.kinds import infer_kind, is_whole, named_like_a_code, words_of_name
from .cells import is_number, plain_numbers, readings
from .survey import Profile

# Why a column is left out.
EMPTY, COUNTER, IDENTIFIER = "no values", "a row counter", "an identifier"
VARIED, DATES = "words that seldom repeat", "dates"
SPILLED, RARE = "it has no name, and is nearly empty", "keys that hardly any line has"
LEFT_OUT = {  # and how to keep it
    EMPTY: "",
    SPILLED: "",
    RARE: "",
    COUNTER: " (--numeric keeps it)",
    IDENTIFIER: " (--categorical keeps it)",
    VARIED: " (--text splits them into words; --categorical keeps them whole)",
    DATES: " (--categorical keeps them)",
}
# Why a column stops the reader.
QUANTITIES, ROW_NUMBERS = "numbers with units", "the row numbers"
LEADING_ZEROS = "codes, or numbers with leading zeros"

MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = (
    rf"(?i)([a-z]+day,? |[a-z]{{3}},? )?(\d\d?[a-z]*[- ]{MONTH}|{MONTH}\.? \d\d?[a-z]*)[-,. ]+\d\d"
    r"|\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}\b"
    r"|(\d\d?/\d\d?/|\d\d-\d\d-|[0-3]\d\.(0\d|1[0-2])\.)\d\d(?![-.\d])"
)
CURRENCY_CODE = (
    "(?:USD|EUR|GBP|JPY|CNY|RMB|CHF|INR|CAD|AUD|NZD|HKD|SGD|TWD|KRW|SEK|NOK|DKK|PLN|CZK|HUF|RUB|TRY"
    "|BRL|MXN|ZAR|AED|SAR|IDR|MYR|THB|PHP|VND|NGN|KES|Rs|RM|Rp|Ksh|[Kk]r|Fr)"
)
COUNTER_NAME = (
    r"no|nr|#|index|idx|row|key|obs|rownames|unnamed \d+|column \d+|.*序号"
    r"|(row|sample|case|record|instance|s|sl|sr) ?(no|num|number)"
)


def named_like_an_identifier(name: str) -> bool:
    """
    >>> [named_like_an_identifier(name) for name in ("PassengerId", "编号", "acid", "heat index")]
    [True, True, False, False]
    """
    return named_like_a_code(name) or bool(re.fullmatch(COUNTER_NAME, words_of_name(name)))


def judge(name: str, profile: Profile, n_rows: int) -> str:
    """A kind, or one of the reasons above."""
    if not profile.n_numbers and not profile.n_words and len(profile.seen) < 2:
        return EMPTY if profile.n_gaps in (0, n_rows) else "categorical"
    if profile.counts_rows and profile.n_numbers == n_rows >= 4:
        return COUNTER if named_like_an_identifier(name) or name.isdecimal() else ROW_NUMBERS
    if holds_numbers(profile):
        return judge_numbers(name, profile)
    return judge_words(name, profile, n_rows)


def holds_numbers(profile: Profile) -> bool:
    """Almost all numbers; or mostly measurements, among which the words stand out."""
    if profile.mostly_numbers or profile.n_numbers <= profile.n_words:
        return profile.mostly_numbers
    n_numbers = sum(map(is_number, profile.seen))
    n_words = len(profile.values) - n_numbers
    return n_numbers > 5 if profile.marks else n_numbers > 20 and n_words <= 3


def judge_numbers(name: str, profile: Profile) -> str:
    cells = profile.values
    values = set(plain_numbers(cells) or (x for cell in cells[:100] for x in readings(cell)[:1]))
    is_named = named_like_an_identifier(name)
    mostly_different = len(cells) >= max(3, 2 / 3 * profile.n_sampled)
    if is_named and mostly_different and all(map(is_whole, values)):
        return IDENTIFIER
    if profile.has_leading_zero and not profile.marks:  # such as 01067
        return "categorical" if is_named or len(cells) <= 20 else LEADING_ZEROS
    return infer_kind(name, values, profile.n_sampled)


def judge_words(name: str, profile: Profile, n_rows: int) -> str:
    n, some = len(profile.seen), [cell[:100] for cell in islice(profile.values, 100)]
    n_dates = sum(len(cell) < 40 and bool(re.match(DATE, cell)) for cell in some)
    if n_dates > 0.8 * len(some):
        return DATES
    scattered = n >= 8 if n == n_rows else n >= 20 and n > 2 / 3 * n_rows
    if (scattered or n > 20) and not named_like_an_identifier(name) and are_quantities(some):
        return QUANTITIES
    if infer_kind(name, profile.seen, profile.n_sampled) == "text":
        return "text"
    return VARIED if scattered or profile.overflowed else "categorical"


def are_quantities(cells: list[str]) -> bool:
    """Are most cells a number with a unit or a sign? Codes such as C85 and 12A are not.

    >>> are_quantities(["5.1 kg", "700g"]), are_quantities(["1A", "3B", "7C", "9D"])
    (True, False)
    """
    before = rf"[-+(~≈<>≤≥± ]*(?:\W?{CURRENCY_CODE}\.? ?[-(]?|[^\w#])?"
    pattern = rf"({before})(\d[\d,' ]*(?:\.\d*)?|\d[\d.' ]*,\d*)(\D{{0,12}})"
    found = [each for cell in cells if (each := re.fullmatch(pattern, cell))]
    with_digits = [cell for cell in cells if any(map(str.isdecimal, cell))]
    if 2 * len(found) <= len(cells) or len(found) < 0.9 * len(with_digits):
        return False
    units = {(each[1] + each[3]).strip(" +-().") for each in found} - {""}
    n_decimals = sum("." in each[2] or "," in each[2] for each in found)
    return 2 * n_decimals > len(found) or len(units) <= (8 if "".join(units).islower() else 3)
