"""Judge from its profile whether a column is of any use. If it is, `infer_kind` gives its kind."""

from __future__ import annotations

import re
from itertools import islice

from ..inputs.kinds import infer_kind
from .cells import is_number, number
from .survey import MAX_WORDS, Profile

EMPTY, COUNTER, IDENTIFIER = "no values", "a row counter", "an identifier"
TOO_VARIED = f"over {MAX_WORDS:,} different values, like an identifier"
DATES, QUANTITIES = "dates that seldom repeat", "numbers with units"
LEFT_OUT = (EMPTY, COUNTER, IDENTIFIER, TOO_VARIED, DATES)

_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_DATE = (
    rf"(?i)([a-z]+day,? )?(\d{{1,2}}[a-z]*[- ]{_MONTH}|{_MONTH}\.? \d{{1,2}}[a-z]*)[-,. ]+\d\d"
    r"|\d{1,4}[-/.年]\d{1,2}[-/.月]\d"
)
_ID_NAME = (
    r"(.* )?(id|ids|uid|uuid|guid)|id .*|(user|customer|patient|passenger|row|item|order)id"
    r"|no|nr|#|index|idx|row|key|phone|unnamed \d+|column \d+"
    r"|(row|serial|sample|case|record|order|ticket|account|customer|phone|code) (no|num|number)"
    r"|.*(编号|序号|学号|工号|账号|单号|卡号|号码|手机号|证号)"
)


def named_like_an_identifier(name: str) -> bool:
    """
    >>> [named_like_an_identifier(name) for name in ("PassengerId", "编号", "acid", "heat index")]
    [True, True, False, False]
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[^\0-\x7f])(?=[A-Za-z])", " ", name[:200])
    return bool(re.fullmatch(_ID_NAME, " ".join(re.findall(r"[^\W_]+|#", spaced.lower()))))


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
    return infer_kind(values, profile.n_sampled)


def _judge_words(name: str, profile: Profile, n_rows: int) -> str:
    n, some = len(profile.seen), [cell[:100] for cell in islice(profile.seen, 100)]
    dates = all(re.match(_DATE, cell) and len(cell) < 40 for cell in some)
    if not dates and infer_kind(profile.seen, profile.n_sampled) == "text":
        return "text"
    scattered = n >= 8 if n == n_rows else n >= 20 and n > 2 / 3 * n_rows
    if (scattered or n > 20) and not named_like_an_identifier(name) and _have_units(some):
        return QUANTITIES
    if scattered:
        return DATES if dates else IDENTIFIER
    return TOO_VARIED if profile.overflowed else "categorical"


def _have_units(cells: list[str]) -> bool:
    """
    >>> _have_units(["5.1 kg", "700g"]), _have_units(["12A", "3B", "7C", "9D"])
    (True, False)
    """
    found = [re.fullmatch(r"[-+]?\d[\d.,]*\s?([^\d\s.,]{1,8})", cell) for cell in cells]
    return all(found) and len({unit[1] for unit in found if unit}) <= 3
