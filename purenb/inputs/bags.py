"""Turn texts, and rows of counts, into bags of words. `likelihoods.counts` describes a bag."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import chain, compress, filterfalse, repeat
from math import inf
from operator import gt
from typing import Optional

from ..errors import CellTypeError, RowError, show
from ..maths.vectors import Vector, Weights
from .cells import Row, are_numbers, each_row, numbers
from .tokens import tokenize

Bag = tuple[Sequence[Hashable], Optional[Vector], Collection[Hashable]]
Tokenizer = Callable[[str], Iterable[Hashable]]


def text_bags(
    texts: Sequence[str | None],
    tokenizer: Tokenizer | None = None,
    once: bool = False,
    ngrams: int = 1,
) -> list[Bag | None]:
    """The words of each text; with `once`, without repeats. A missing text stays None."""
    words: Sequence[Sequence[Hashable] | None]
    if tokenizer is None:
        words = [None if text is None else tokenize(text) for text in texts]
    else:
        words = each_row(lambda text: None if text is None else own_words(tokenizer, text), texts)
    if ngrams > 1:
        words = [each and with_runs(each, ngrams) for each in words]
    if once:
        words = [each and list(dict.fromkeys(each)) for each in words]
    return [None if each is None else (each, None, ()) for each in words]


def with_runs(words: Sequence[Hashable], longest: int) -> list[Hashable]:
    """
    >>> with_runs(["not", "very", "good"], 2)
    ['not', 'very', 'good', 'not very', 'very good']
    """
    texts = list(map(str, words))
    runs = (zip(*[texts[i:] for i in range(n)]) for n in range(2, longest + 1))
    return [*words, *map(" ".join, chain.from_iterable(runs))]


def own_words(tokenizer: Tokenizer, text: str) -> Sequence[Hashable]:
    result = tokenizer(text)
    if isinstance(result, str) or not isinstance(result, Iterable):
        raise CellTypeError(f"the tokenizer must return a list of words, not {show(result)}")
    words = tuple(result)
    try:
        hash(words)
    except TypeError:
        raise CellTypeError(f"the tokenizer gave unhashable words: {show(words)}") from None
    return words


def joined_bags(texts: Sequence[str], weights: Weights, ngrams: int = 1) -> list[Bag | None]:
    """Bags for counting words. Without weights the texts are joined first, which is faster."""
    if weights is None and ngrams == 1:  # ASCII is kept apart, since it splits faster
        texts = [" ".join(keep(str.isascii, texts)) for keep in (filter, filterfalse)]
    return text_bags(texts, ngrams=ngrams)


def refuse_no_words(vocabulary: Collection[Hashable], place: str) -> None:
    if not vocabulary:
        rule = "by default a word has two or more letters or digits"
        raise ValueError(f"{place} has no words, so there is nothing to learn; {rule}")


def count_bags(
    words: Sequence[Row], cells: Sequence[Row], limit: float, may_be_negative: bool
) -> Iterable[Bag]:
    """Rows of numbers as bags. A missing count is 0, and its word is listed as missing."""
    # Most counts are whole numbers from 0 to 255, which `bytes` checks and stores quickly.
    with suppress(TypeError, ValueError):
        small = list(map(bytes, cells))
        if are_numbers(cells, inf):  # `bytes` would also take the value under a mask
            return zip(words, small, repeat(()))
    counts = numbers(cells, words, limit)
    missing: Iterable[Row] = repeat(())
    if counts is not cells:  # some cell may be missing
        missing = [
            [word for word, n in zip(names, row) if n is None] for names, row in zip(words, counts)
        ]
        counts = [[n or 0 for n in row] for row in counts]
    if not may_be_negative:
        refuse_negative(words, counts)
    return zip(words, counts, missing)


def refuse_negative(words: Sequence[Row], counts: Sequence[Row]) -> None:
    if min(filter(None, chain.from_iterable(counts)), default=0) < 0:
        at, row = next((at, row) for at, row in enumerate(counts) if min(row, default=0) < 0)
        cause = f"Negative values in data: {show(min(row))} cannot be a count"
        raise RowError(cause, at, words[at][row.index(min(row))])


def binarized(bags: Iterable[Bag], threshold: float | None) -> list[Bag]:
    """Each count becomes a flag: 1 if it is above the threshold. With None, it must be 0 or 1."""
    result: list[Bag] = []
    for words, counts, missing in bags:
        assert counts is not None
        if threshold is None and not {*counts} <= {0, 1}:
            word, n = next(compress(zip(words, counts), (n not in (0, 1) for n in counts)))
            cause = f"with binarize=None a cell must be 0 or 1, not {show(n)}"
            raise RowError(cause, len(result), word)
        if isinstance(counts, bytes):
            result.append((words, counts.translate(flags_of_bytes(threshold or 0)), missing))
        else:
            result.append((words, flags(counts, threshold or 0), missing))
    return result


def flags(counts: Iterable[float], threshold: float) -> bytes:
    """1 for each count above the threshold, and 0 for the others."""
    return bytes(map(gt, counts, repeat(threshold)))


@lru_cache
def flags_of_bytes(threshold: float) -> bytes:
    """The flags of 0 to 255, as a table for `bytes.translate`."""
    return flags(range(256), threshold)
