"""Turn texts, and rows of counts, into bags of words."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from itertools import chain, compress, repeat
from operator import gt
from typing import Union

from ..errors import CellTypeError, RowError, numbered, show
from ..likelihoods.multinomial import Bag
from .cells import Row, are_numbers, numbers, text
from .tokens import NAMED

Split = Callable[[str], Iterable[Hashable]]
Tokenizer = Union[Split, str, None]  # a function, or a key of `NAMED`


def bag_of_text(tokenizer: Tokenizer, ngrams: int, cell: object) -> Bag | None:
    """Its words, and its runs of up to `ngrams` words. A missing text stays None.

    >>> bag_of_text(None, 2, "not very good").words
    ['not', 'very', 'good', 'not very', 'very good']
    """
    if (string := cell if type(cell) is str else text(cell)) is None:
        return None
    words: Row = own_words(tokenizer, string) if callable(tokenizer) else NAMED[tokenizer](string)
    return Bag(words if ngrams == 1 else with_ngrams(words, ngrams))


def with_ngrams(words: Row, most: int) -> Row:
    spelled = list(map(str, words))
    runs = (zip(*[spelled[i:] for i in range(n)]) for n in range(2, most + 1))
    return [*words, *map(" ".join, chain.from_iterable(runs))]


def refuse_no_words(vocabulary: Collection[Hashable], place: str) -> None:
    if not vocabulary:
        raise ValueError(
            f"{place} has no words, so there is nothing to learn; try another tokenizer"
        )


def own_words(tokenizer: Split, text: str) -> Row:
    result = tokenizer(text)
    if isinstance(result, str) or not isinstance(result, Iterable):
        raise CellTypeError(f"the tokenizer must return a list of words, not {show(result)}")
    words = tuple(result)
    try:
        hash(words)
    except TypeError:
        raise CellTypeError(f"the tokenizer gave unhashable words: {show(words)}") from None
    return words


def checked_counts(
    words: Sequence[Row], cells: Sequence[Row]
) -> tuple[Sequence[Row], Sequence[Row]]:
    """Each row's counts, with 0 for a missing one; and each row's words whose count is missing."""
    if are_numbers(cells):
        return cells, [()] * len(cells)
    counts, missing = [], []
    for at, (names, given) in enumerate(zip(words, cells)):
        with numbered([at]):
            [row] = numbers([given], names)
        counts.append([n or 0 for n in row])
        missing.append([word for word, n in zip(names, row) if n is None])
    return counts, missing


def bags_of_counts(words: Sequence[Row], cells: Sequence[Row], keep_zeros: bool) -> list[Bag]:
    """`keep_zeros` is for training, where a word of count 0 still joins the vocabulary."""
    counts, missing = checked_counts(words, cells)
    if not keep_zeros:
        words = list(map(list, map(compress, words, counts)))
        counts = list(map(list, map(filter, repeat(None), counts)))
    if min(chain.from_iterable(counts), default=0) < 0:
        at, row = next((at, row) for at, row in enumerate(counts) if min(row, default=0) < 0)
        cause = f"Negative values in data: {show(min(row))} cannot be a count"
        raise RowError(cause, at, words[at][row.index(min(row))])
    return list(map(Bag, words, counts, missing))


def bags_of_flags(
    words: Sequence[Row], cells: Sequence[Row], keep_zeros: bool, threshold: float | None
) -> list[Bag]:
    """The words whose cell is above the threshold. With None, each cell must be 0 or 1."""
    counts, missing = checked_counts(words, cells)
    for at, row in enumerate(counts if threshold is None else ()):
        for j in (j for j, n in enumerate(row) if n not in (0, 1)):
            cause = f"with binarize=None a cell must be 0 or 1, not {show(row[j])}"
            raise RowError(cause, at, words[at][j])
    flags = [map(gt, row, repeat(threshold)) for row in counts] if threshold is not None else counts
    if keep_zeros:
        return list(map(Bag, words, map(list, flags), missing))
    return list(map(Bag, map(list, map(compress, words, flags)), repeat(None), missing))
