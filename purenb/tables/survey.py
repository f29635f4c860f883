"""One pass over some rows gives a profile of each column, in bounded memory."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import partial
from itertools import filterfalse

from .cells import EITHER_MARK, PROBABLY_POINT, is_missing, is_number, number, plain_numbers
from .options import Missing
from .sheet import Chunk, Sheet

MAX_WORDS = 20_000  # different values that are remembered of a column of words
MAX_CHARACTERS = 1_000_000  # and their total length
MAX_NUMBERS = 1_000  # the same, for a column of numbers
LEADING_ZERO = re.compile(r"\n *0\d+ *\n")


class Profile:
    def __init__(self, missing: Missing) -> None:
        self.missing = missing
        self.n_numbers = self.n_words = 0
        self.n_gaps = 0  # cells such as "-", which are missing only if the others are numbers
        self.seen: dict[str, int] = {}  # its first different values, each with its first line
        self.n_sampled = 0  # the cells that were read while `seen` had room
        self.n_characters = 0  # the total length of `seen`
        self.first_word: tuple[int, str] | None = None  # its line, and the word
        self.marks: set[str] = set()  # which of "." and "," its numbers contain
        self.proven_mark = ""  # from a number that only one decimal mark can read
        self.has_leading_zero = False
        self.counts_rows = True  # so far it is 0, 1, 2, ... or 1, 2, 3, ...

    def add(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        present: Sequence[str] = cells
        values = plain_numbers(cells)
        if self.counts_rows:
            first = float(next(iter(self.seen))) if self.seen else values[0] if values else None
            start = int(first or 0) + self.n_numbers
            self.counts_rows = first in (0, 1) and values == list(range(start, start + len(cells)))
        if not values and self.n_words < self.n_numbers:
            present = list(filterfalse(self.missing.among_words.__contains__, cells))
            values = plain_numbers(present)
        if values and not self.missing.codes:  # the usual case, which is quick
            self.n_numbers += len(present)
            self.note_numbers(present)
            if self.has_room:
                self.remember(dict.fromkeys(map(str.strip, present)), len(present), cells, lines)
        else:
            self.add_anything(cells, lines)

    def add_anything(self, cells: Sequence[str], lines: Sequence[int]) -> None:
        counts = Counter(map(str.strip, cells))
        codes = (
            [x for x in counts if is_missing(x, (), self.missing.codes, "")]
            if self.missing.codes
            else []
        )
        for cell in [*counts.keys() & self.missing.among_words, *codes]:
            del counts[cell]
        gaps = counts.keys() & self.missing.among_numbers
        numbers = [cell for cell in counts if cell not in gaps]
        numbers = numbers if plain_numbers(numbers) else list(filter(is_number, numbers))
        self.note_numbers(numbers)
        n_numbers, n_gaps = (sum(map(counts.__getitem__, each)) for each in (numbers, gaps))
        n_words = (n := sum(counts.values())) - n_numbers - n_gaps
        if n_words and not self.n_words:
            word = next(cell for cell in counts if cell not in gaps and not is_number(cell))
            self.first_word = lines[list(map(str.strip, cells)).index(word)], word
        self.n_numbers += n_numbers
        self.n_gaps += n_gaps
        self.n_words += n_words
        if self.has_room:
            self.remember(counts, n, cells, lines)

    def note_numbers(self, numbers: Sequence[str]) -> None:
        if self.proven_mark:
            return
        joined = "\n".join(["", *numbers, ""])
        self.has_leading_zero = self.has_leading_zero or bool(LEADING_ZERO.search(joined))
        if marks := {mark for mark in ".," if mark in joined}:
            self.marks |= marks
            for cell in map(str.strip, numbers):
                if len(fits := [mark for mark in ".," if number(cell, mark) is not None]) == 1:
                    self.proven_mark = fits[0]
                    break

    def remember(
        self, distinct: Iterable[str], n: int, cells: Sequence[str], lines: Sequence[int]
    ) -> None:
        self.n_sampled += n
        if new := [cell for cell in distinct if cell not in self.seen]:
            first_line = dict(zip(map(str.strip, reversed(cells)), reversed(lines)))
            self.seen.update((cell, first_line[cell]) for cell in new)
            self.n_characters += sum(map(len, new))

    @property
    def overflowed(self) -> bool:
        return len(self.seen) > MAX_WORDS or self.n_characters > MAX_CHARACTERS

    @property
    def has_room(self) -> bool:
        return not self.overflowed and not (self.mostly_numbers and len(self.seen) > MAX_NUMBERS)

    @property
    def mostly_numbers(self) -> bool:
        """95% or more of its values are numbers."""
        return self.n_numbers > 0 and self.n_numbers >= 19 * self.n_words

    @property
    def values(self) -> list[str]:
        """Those of `seen` that are values, even among numbers."""
        return [cell for cell in self.seen if cell not in self.missing.among_numbers]


class Survey:
    """The profile of each column that is not `ignored`."""

    def __init__(
        self, sheet: Sheet, chunks: Iterable[Chunk], ignored: Collection[int] = ()
    ) -> None:
        self.sheet, self.n_rows = sheet, 0
        self.profiles: dict[int, Profile] = defaultdict(partial(Profile, sheet.missing))
        for lines, columns in chunks:
            self.n_rows += len(lines)
            for j, cells in columns.items():
                if j not in ignored:
                    self.profiles[j].add(cells, lines)
        self.consider(list(self.profiles))

    def consider(self, columns: Iterable[int]) -> None:
        """Only these columns may settle the decimal mark of another."""
        profiles = [self.profiles[j] for j in columns]
        self.proven_marks = {each.proven_mark for each in profiles if each.mostly_numbers} - {""}

    def decimal_mark(self, j: int, usual: str = "", same_delimiter: bool = True) -> str:
        """The first of these decides: the option, the column's own numbers, a decimal comma in
        training (the `usual` mark), and the numbers of the other columns.
        """
        profile, others, sheet = self.profiles[j], self.proven_marks, self.sheet
        if given := sheet.options.decimal or ("" if sheet.delimiter else "."):
            return given
        if profile.proven_mark:
            return profile.proven_mark
        if usual == ",":
            return "," if others == {","} or (same_delimiter and not others) else EITHER_MARK
        if others == {"."} and profile.marks:
            return "."
        if others == {","} and "," in profile.marks:
            return ","
        if usual == "." and same_delimiter and "," not in others:
            return PROBABLY_POINT
        # Beside 950, the point in 1.200 may well separate thousands.
        padded = any("." in cell and cell.endswith("0") for cell in profile.seen)
        thousands = padded and any(cell.isdecimal() and len(cell) > 1 for cell in profile.seen)
        doubtful = thousands or "," in others or sheet.delimiter == ";"
        return EITHER_MARK if doubtful else PROBABLY_POINT
