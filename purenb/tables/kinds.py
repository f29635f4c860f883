"""Judge from its profile what a column is: measurements, categories, text, or no use at all."""

from __future__ import annotations

import re

from ..classifiers.kinds import is_prose
from .cells import is_number, number
from .survey import MAX_WORDS, Profile

EMPTY, COUNTER, IDENTIFIER = "no values", "a row counter", "an identifier"
TOO_VARIED = f"over {MAX_WORDS:,} different values, like an identifier"
LEFT_OUT = (EMPTY, COUNTER, IDENTIFIER, TOO_VARIED)
NUMBERS, TWO_NUMBERS, WORDS, PROSE = "numbers", "two numbers", "words", "prose"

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


def judge(name: str, profile: Profile, n_rows: int) -> str:
    if not profile.n_numbers and not profile.n_words and len(profile.seen) < 2:
        return EMPTY if profile.n_gaps in (0, n_rows) else WORDS
    return (
        _judge_numbers(name, profile) if holds_numbers(profile) else _judge_words(profile, n_rows)
    )


def holds_numbers(profile: Profile) -> bool:
    """Almost all numbers; or mostly measurements, among which a few words stand out."""
    if profile.mostly_numbers or profile.n_numbers <= profile.n_words:
        return profile.mostly_numbers
    numbers = list(filter(is_number, profile.seen))
    few_words = sum(map(profile.is_word, profile.seen)) <= 3
    return few_words and len(numbers) > (5 if profile.marks else 20)


def _judge_numbers(name: str, profile: Profile) -> str:
    if profile.run and profile.run.counts_rows():
        return COUNTER
    values = {number(cell) for cell in profile.seen if cell not in profile.gaps}
    distinct = len(profile.seen) >= max(3, 2 / 3 * profile.n_sampled)
    if distinct and named_like_an_identifier(name) and float not in map(type, values):
        return IDENTIFIER
    if None in values:  # decimal commas
        values = {number(cell, ",") for cell in profile.seen if cell not in profile.gaps}
    return TWO_NUMBERS if len(values) <= 2 and len(profile.seen) < 10 else NUMBERS


def _judge_words(profile: Profile, n_rows: int) -> str:
    n = len(profile.seen)
    if is_prose(profile.seen, profile.n_sampled):
        return PROSE
    if n >= 8 if n == n_rows else n >= 20 and n > 2 / 3 * n_rows:
        return IDENTIFIER
    return TOO_VARIED if profile.overflowed else WORDS
