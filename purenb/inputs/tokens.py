"""Split text into words."""

from __future__ import annotations

import re
from functools import cache
from operator import add

WORD = re.compile(r"\w\w+")  # finds what scikit-learn's \b\w\w+\b finds
# For ASCII, one table lowers the case and blanks all but \w, several times faster than WORD.
ASCII_WORDS = bytes(c if chr(c).isalnum() or c == ord("_") else 32 for c in range(256)).lower()


@cache
def unspaced() -> re.Pattern[str]:
    """A run of kana and Han characters. Compiling this takes milliseconds, so it waits for use."""
    kana = "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
    han = "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
    return re.compile(f"[{kana}{han}]+")


def tokenize(text: str) -> list[str]:
    """Lower-case words of two or more characters. Chinese and Japanese give character pairs.

    >>> tokenize("I won £100!"), tokenize("很好吃，快 OK")
    (['won', '100'], ['ok', '很好', '好吃', '快'])
    """
    if text.isascii():
        words = text.encode().translate(ASCII_WORDS).decode().split()
        return [word for word in words if len(word) > 1]
    text = text.lower()
    runs = unspaced().findall(text)
    words = WORD.findall(unspaced().sub(" ", text) if runs else text)
    for run in runs:
        words += map(add, run, run[1:]) if len(run) > 1 else [run]
    return words


def length_in_words(text: str) -> int:
    """Roughly how many words a text has. Two characters of Chinese or Japanese count as one."""
    if text.isascii():
        return len(text.split())
    spaced = [word for word in unspaced().sub(" ", text).split() if any(map(str.isalnum, word))]
    return len(spaced) + sum((len(run) + 1) // 2 for run in unspaced().findall(text))
