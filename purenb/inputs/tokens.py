"""Split text into words."""

from __future__ import annotations

import re
from functools import cache
from math import ceil
from operator import add
from unicodedata import category, normalize

# For ASCII, one table lowers the case and turns all but letters, digits and _ into spaces.
ASCII_WORDS = bytes(c if chr(c).isalnum() or c == ord("_") else 32 for c in range(256)).lower()

# Scripts that put no spaces between words.
HAN_AND_KANA = (
    "\u3005\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
    "\u3041-\u3096\u309d-\u309f\u30a1-\u30fa\u30fc-\u30ff\uff66-\uff9f"
)
THAI_LAO_BURMESE_KHMER = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ece\u0edc-\u0edf"
    "\u1000-\u103f\u1050-\u108f\u1780-\u17d3\u17d7\u17dc\u17dd"
)
PICTURE = "[\u231a\u231b\u23e9-\u23fa\u2600-\u27bf\u2b05-\u2b55\U0001f000-\U0001faff]"
SKIN_TONE, FLAG = "[\U0001f3fb-\U0001f3ff]?", "[\U0001f1e6-\U0001f1ff]{2}"
EMOJI = f"{FLAG}|{PICTURE}{SKIN_TONE}(?:\u200d{PICTURE}{SKIN_TONE})*"  # U+200D joins pictures


@cache
def unspaced() -> re.Pattern[str]:
    """Compiling this takes milliseconds, so it waits until it is needed."""
    return re.compile(f"[{HAN_AND_KANA}]+|[{THAI_LAO_BURMESE_KHMER}]+")


class WordCharacters(dict[int, str]):
    """A table for `str.translate`. It turns whatever is not part of a word into a space."""

    def __missing__(self, code: int) -> str:
        c = chr(code)
        if c in "\u200c\u200d" or "\ufe00" <= c <= "\ufe0f":  # these only change how letters look
            self[code] = ""
        else:  # marks are the accents, and the vowels of scripts such as Hindi's
            self[code] = c if c.isalnum() or c == "_" or category(c)[0] == "M" else " "
        return self[code]


WORD_CHARACTERS = WordCharacters()


def tokenize(text: str) -> list[str]:
    """Lower-case words of two or more characters, and emoji. Unspaced scripts give pairs.

    >>> tokenize("I won £100!"), tokenize("很好吃，快 OK 😍")
    (['won', '100'], ['ok', '😍', '很好', '好吃', '快'])
    """
    if text.isascii():
        words = text.encode().translate(ASCII_WORDS).decode().split()
        return [word for word in words if len(word) > 1]
    spaced, emoji, runs = parts(text)
    words = [word for word in spaced.translate(WORD_CHARACTERS).split() if len(word) > 1] + emoji
    for run in runs:
        words += map(add, run, run[1:]) if len(run) > 1 else [run]
    return words


def parts(text: str) -> tuple[str, list[str], list[str]]:
    """A text's spaced part, its emoji, and its runs of unspaced scripts."""
    text = normalize("NFC", text.lower()).replace("\ufe0f", "")
    if max(text, default="") < "\u0e00":  # which comes before every emoji and unspaced script
        return text, [], []
    runs = unspaced().findall(text)
    spaced = unspaced().sub(" ", text) if runs else text
    return spaced, re.findall(EMOJI, spaced), runs


def length_in_words(text: str) -> int:
    """Roughly how many words a text has. Chinese has two characters to a word, and Thai three."""
    if text.isascii():
        return len(text.split())
    spaced, _, runs = parts(text)  # emoji do not count, since ★★★☆☆ is a category
    words = [word for word in spaced.split() if any(map(str.isalnum, word))]
    lengths = (ceil(len(run) / (2 if run >= "\u3000" else 3)) for run in runs)
    return len(words) + sum(lengths)
