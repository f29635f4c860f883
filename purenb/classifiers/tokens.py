"""Split text into words."""

from __future__ import annotations

import re
from operator import add

WORD = r"\w\w+"  # finds what scikit-learn's \b\w\w+\b finds
# Kana and Han characters: scripts written without spaces.
UNSPACED = (
    "[\u3005\u3007\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
    "\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]+"
)
# For ASCII, one table lowers the case and blanks all but \w, several times faster than WORD.
ASCII_WORDS = bytes(c if chr(c).isalnum() or c == ord("_") else 32 for c in range(256)).lower()


def tokenize(text: str) -> list[str]:
    """Lower-case words of two or more characters. Chinese and Japanese give character pairs.

    >>> tokenize("I won £100!"), tokenize("很好吃，快 OK")
    (['won', '100'], ['ok', '很好', '好吃', '快'])
    """
    if text.isascii():
        return [word for word in text.encode().translate(ASCII_WORDS).decode().split() if word[1:]]
    text = text.lower()
    runs = re.findall(UNSPACED, text)
    words = re.findall(WORD, re.sub(UNSPACED, " ", text) if runs else text)
    for run in runs:
        words += map(add, run, run[1:]) if run[1:] else [run]
    return words
