"""One pass over some rows gives a profile of each column, in bounded memory."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from itertools import filterfalse

from .cells import EITHER_MARK, PROBABLY_POINT, is_number, number, plain_numbers
from .columns import Column
from .sheet import Chunk, Sheet

MAX_WORDS = 20_000  # different values that are remembered of a column of words
MAX_CHARACTERS = 1_000_000  # and their total length
MAX_NUMBERS = 1_000  # the same, for a column of numbers
LEADING_ZERO = re.compile(r"\n *0\d+ *\n")


class Profile(Column):
    """What the survey has found in one column."""

    j: int

    def __init__(self, sheet: Sheet, j: int) -> None:
        super().__init__(sheet, j)
        self.n_rows = self.n_numbers = self.n_words = 0
        self.n_gaps = 0  # cells such as "-", which are missing only if the others are numbers
        self.seen: dict[str, int] = {}  # its first different values, each with its first line
        self.n_sampled = self.n_characters = 0  # the cells that `seen` covers; its total length
        self.marks: set[str] = set()  # which of "." and "," its numbers contain
        self.proven_mark = ""  # from a number that only one decimal mark can read
        self.all_proven: set[str] = set()  # the same, for all the columns of numbers
        self.has_leading_zero = False
        self.counts_from = [0, 1]  # empty once it is neither 0, 1, 2, ... nor 1, 2, 3, ...

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        values, numbers, had_words = plain_numbers(cells), cells, self.n_words
        start, end = self.n_numbers, self.n_numbers + len(cells)
        self.counts_from = [n for n in self.counts_from if values == [*range(n + start, n + end)]]
        if not values and self.mostly_numbers:
            values = plain_numbers(numbers := list(filterfalse(self.blanks.__contains__, cells)))
        if values and not self.missing.codes:  # the usual case, which is quick
            self.n_numbers += len(numbers)
            counts = Counter(map(str.strip, numbers if self.has_room else ()))
        else:
            counts = Counter(map(str.strip, cells))
            numbers = self.count_types(counts)
        self.note_numbers(numbers)
        if self.has_room or (self.n_words and not had_words):  # an error may name the first word
            self.n_sampled += sum(counts.values())
            if new := [cell for cell in counts if cell not in self.seen]:
                first_line = dict(zip(map(str.strip, reversed(cells)), reversed(lines)))
                self.seen.update((cell, first_line[cell]) for cell in new)
                self.n_characters += sum(map(len, new))

    def count_types(self, counts: Counter[str]) -> Sequence[str]:
        """Remove the missing cells, count the numbers, words and gaps, and return the numbers."""
        suspects = list(counts) if self.missing.codes else counts.keys() & self.blanks
        for cell in filter(self.is_missing, suspects):
            del counts[cell]
        gaps = counts.keys() & self.missing.among_numbers
        numbers = [cell for cell in counts if cell not in gaps]
        numbers = numbers if plain_numbers(numbers) else list(filter(is_number, numbers))
        n_numbers, n_gaps = (sum(map(counts.__getitem__, each)) for each in (numbers, gaps))
        self.n_numbers += n_numbers
        self.n_gaps += n_gaps
        self.n_words += sum(counts.values()) - n_numbers - n_gaps
        return numbers

    def note_numbers(self, numbers: Sequence[str]) -> None:
        if self.proven_mark:
            return
        joined = "\n".join(["", *numbers, ""])
        self.has_leading_zero = self.has_leading_zero or bool(LEADING_ZERO.search(joined))
        self.marks |= (marks := {mark for mark in ".," if mark in joined})
        for cell in map(str.strip, numbers if marks else ()):
            if len(fits := [mark for mark in ".," if number(cell, mark) is not None]) == 1:
                self.proven_mark = fits[0]
                break

    @property
    def has_room(self) -> bool:
        most = MAX_NUMBERS if self.mostly_numbers else MAX_WORDS
        return len(self.seen) <= most and self.n_characters <= MAX_CHARACTERS

    @property
    def mostly_numbers(self) -> bool:
        """95% or more of its values are numbers."""
        return self.n_numbers > 0 and self.n_numbers >= 19 * self.n_words

    @property
    def values(self) -> list[str]:
        """Those of `seen` that are values, even among numbers."""
        return [cell for cell in self.seen if cell not in self.missing.among_numbers]

    def decimal_mark(self, usual: str = "", same_delimiter: bool = True) -> str:
        """The first of these decides: the option, the column's own numbers, a decimal comma in
        training (the `usual` mark), and the numbers of the other columns.
        """
        sheet, others = self.sheet, self.all_proven
        if settled := sheet.options.decimal or (self.proven_mark if sheet.delimiter else "."):
            return settled
        if usual == ",":
            return "," if others == {","} or (same_delimiter and not others) else EITHER_MARK
        if (others == {"."} and self.marks) or (others == {","} and "," in self.marks):
            return min(others)
        if usual == "." and same_delimiter and "," not in others:
            return PROBABLY_POINT
        # Beside 950, the point in 1.200 may well separate thousands.
        padded = any("." in cell and cell.endswith("0") for cell in self.seen)
        thousands = padded and any(cell.isdecimal() and len(cell) > 1 for cell in self.seen)
        doubtful = thousands or "," in others or sheet.delimiter == ";"
        return EITHER_MARK if doubtful else PROBABLY_POINT


def survey(sheet: Sheet, chunks: Iterable[Chunk], ignored: Collection[int] = ()) -> list[Profile]:
    """The profile of each column. That of an `ignored` column is empty."""
    profiles, n_rows = dict[int, Profile](), 0
    for lines, columns in chunks:
        n_rows += len(lines)
        for j in columns.keys() - ignored:
            if j not in profiles:
                profiles[j] = Profile(sheet, j)
            profiles[j].add(columns[j], lines)
    proven = {each.proven_mark for each in profiles.values() if each.mostly_numbers} - {""}
    found = [profiles.get(j) or Profile(sheet, j) for j in range(len(sheet.names))]
    for each in found:
        each.n_rows, each.all_proven = n_rows, proven
    return found
