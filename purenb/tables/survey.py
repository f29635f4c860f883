"""The first pass over a file: a profile of each column, in bounded memory."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress, filterfalse, islice
from math import inf
from operator import lt

from ..inputs.kinds import MISSING
from . import layout
from .cells import (
    NUMBER,
    clean,
    fold,
    is_number,
    number,
    numbers_among,
    plain_numbers,
    two_readings,
)
from .grid import Chunk, Grid
from .table import plural

MAX_WORDS = 20_000  # distinct values remembered of a column of words
MAX_CHARACTERS = 1_000_000  # and their total length
MAX_NUMBERS = 30  # distinct values remembered of a column of numbers
TOTALS = {"total", "totals", "grand total", "sum", "合计", "总计", "總計", "合計"}


class Profile:
    """Counts of a column's numbers and words, and its first distinct values."""

    def __init__(self, missing: frozenset[str], gaps: frozenset[str], room: int) -> None:
        self.missing, self.gaps, self.room = missing, gaps, room  # room for distinct numbers
        self.n_numbers = self.n_words = self.n_gaps = 0
        self.seen: dict[str, object] = {}
        self.n_sampled = 0  # the cells that `seen` covers
        self.overflowed = False
        self.marks: set[str] = set()  # which of "." and "," its numbers contain
        self.run: Run | None = Run()  # None once the column cannot be a row counter
        self._characters = 0
        self.codes = {each for each in missing - MISSING if is_number(each)}  # such as -999

    def add(self, cells: Sequence[str]) -> None:
        if (values := plain_numbers(cells)) is not None and not (
            self.codes and self.codes & {*cells}
        ):
            self.run = self.run if self.run and self.run.extend(values) else None
            self._add_numbers(cells)
            return
        self.run = None
        if self.n_words <= self.n_numbers:
            present = list(filterfalse(self.missing.__contains__, cells))
            if plain_numbers(present) is not None:
                self._add_numbers(present)
                return
        self._add_anything(cells)

    def _add_numbers(self, cells: Sequence[str]) -> None:
        self.n_numbers += len(cells)
        self._note_marks(cells)
        for part in cells[: self.room + 1], cells[self.room + 1 :]:
            if self._has_room():
                self._remember(map(str.strip, part), len(part))

    def _add_anything(self, cells: Sequence[str]) -> None:
        counts = Counter(map(str.strip, cells))
        for spelling in counts.keys() & self.missing:
            del counts[spelling]
        numbers = list(filter(NUMBER["."].fullmatch, counts))
        if len(numbers) < len(counts) and "," in "".join(counts):
            numbers = list({*numbers, *filter(NUMBER[","].fullmatch, counts)})
        self._note_marks(numbers)
        n, n_numbers = sum(counts.values()), sum(map(counts.__getitem__, numbers))
        n_gaps = sum(map(counts.__getitem__, counts.keys() & self.gaps))
        self.n_numbers += n_numbers
        self.n_gaps += n_gaps
        self.n_words += n - n_numbers - n_gaps
        if self._has_room():
            self._remember(counts, n)

    def _note_marks(self, numbers: Sequence[str]) -> None:
        self.marks.update(filter("".join(numbers).__contains__, ".,"))

    def _has_room(self) -> bool:
        return not self.overflowed and (len(self.seen) <= self.room or not self.mostly_numbers)

    def _remember(self, distinct: Iterable[str], n: int) -> None:
        new = dict.fromkeys(filterfalse(self.seen.__contains__, distinct))
        self.seen.update(new)
        self.n_sampled += n
        self._characters += sum(map(len, new))
        self.overflowed = len(self.seen) > MAX_WORDS or self._characters > MAX_CHARACTERS

    @property
    def mostly_numbers(self) -> bool:
        """95% or more of its values are numbers."""
        return self.n_numbers > 0 and self.n_numbers >= 19 * self.n_words

    def is_word(self, cell: str) -> bool:
        return not (cell in self.gaps or is_number(cell))


class Run:
    """Whole numbers that may yet turn out to count the rows."""

    def __init__(self) -> None:
        self.n, self.total, self.low, self.high, self.rising = 0, 0.0, inf, -inf, True

    def extend(self, values: list[float]) -> bool:
        if not all(map(float.is_integer, values)) or len(set(values)) < len(values):
            return False
        self.rising = self.rising and all(map(lt, [self.high, *values], values))
        self.n, self.total = self.n + len(values), self.total + sum(values)
        self.low, self.high = min(self.low, *values), max(self.high, *values)
        return True

    def counts_rows(self, leading: bool) -> bool:
        """1, 2, 3, ..., perhaps shuffled. A leading column may start higher, or skip a few."""
        span = self.high - self.low + 1
        complete = span == self.n and 2 * self.total == self.n * (self.low + self.high)
        if complete and self.low in (0, 1):
            return self.n >= (4 if self.rising else 10)
        dense = complete or (self.rising and span < 2 * self.n)
        return leading and dense and self.n >= (10 if 0 <= self.low <= 2 else 100)


class Survey:
    """Profiles of the chosen columns, and the labels, over the rows that have a label."""

    def __init__(
        self, grid: Grid, columns: Iterable[int], target: int | None, keep_unlabelled: bool = False
    ) -> None:
        self.keep_unlabelled = keep_unlabelled
        self.grid, self.target, self.options = grid, target, (options := grid.options)
        self.missing, gaps = options.missing_spellings(), options.missing_spellings(True)
        self.profiles = {
            j: Profile(self.missing, gaps, MAX_WORDS if j == target else MAX_NUMBERS)
            for j in columns
        }
        self.n_rows, self.unlabelled = 0, Counter[str]()

    def run(self, chosen: Iterable[object] | None = None) -> None:
        """`chosen` has a flag for each row, to profile only some of them."""
        flags = None if chosen is None else iter(chosen)
        for lines, columns in self.chunks():
            if flags is not None:
                lines, columns = only(list(islice(flags, len(lines))), lines, columns)
                if not lines:
                    continue
            self.n_rows += len(lines)
            for j, profile in self.profiles.items():
                profile.add(columns[j])
            if self.target in self.profiles and self.profiles[self.target].overflowed:
                break  # the target is refused, whatever follows
        if not self.n_rows:
            which = "no row has a label" if self.unlabelled else "there are no rows of data"
            raise self.grid.error(which)
        if flags is None:
            self._refuse_totals(lines[-1], columns)

    def chunks(self) -> Iterator[Chunk]:
        """The grid's chunks without the rows that lack a label."""
        self.unlabelled.clear()
        codes = numbers_among(self.missing)
        for lines, columns in self.grid.chunks():
            if codes:
                columns = [self._without_codes(cells, codes) for cells in columns]
            if self.target is not None and not self.keep_unlabelled:
                labels = list(map(str.strip, columns[self.target]))
                if not self.missing.isdisjoint(labels):
                    self.unlabelled.update(filter(self.missing.__contains__, labels))
                    lines, columns = only([c not in self.missing for c in labels], lines, columns)
            if lines:
                yield lines, columns

    def _without_codes(self, cells: Sequence[str], codes: frozenset[float]) -> Sequence[str]:
        """Spell each code for a missing value as the user did: -999.0 becomes -999."""
        if (values := plain_numbers(cells)) is not None and codes.isdisjoint(values):
            return cells
        spelled = {number(each): each for each in self.missing if number(each) in codes}
        marks, same = self.options.decimal or ".,", {}
        for cell in set(cells):
            readings = {number(cell.strip(), mark) for mark in marks} - {None}
            if len(readings) == 1 and readings <= codes:
                same[cell] = spelled[readings.pop()]
        return list(map(same.get, cells, cells))

    def _refuse_totals(self, line: int, columns: list[Sequence[str]]) -> None:
        last = [column[-1].strip() for column in columns]
        j = next((j for j, cell in enumerate(last) if cell), 0)
        if fold(clean(last[j])).rstrip(":") not in TOTALS or not any(map(is_number, last)):
            return
        if sum(cells[j].count(columns[j][-1]) for _, cells in self.grid.chunks()) == 1:
            raise self.grid.error("the last row looks like totals, not data. Remove it", line)

    def notes(self) -> list[str]:
        grid = self.grid
        header = "" if grid.form.names else "a header, " if grid.header else "no header, "
        notes = [f"{plural(self.n_rows, 'row')}, {header}{grid.form.description}", *grid.notes]
        if not grid.header and layout.looks_like_names(grid.sample):
            notes.append(f"warning: line {grid.top_line} looks like a header, but is read as data")
        notes += [f"skipped {plural(n, what)}" for what, n in grid.skipped.items()]
        if self.unlabelled:
            spelled = " or ".join(repr(s) if s else "empty" for s in self.unlabelled)
            n = sum(self.unlabelled.values())
            notes.append(f"left out {plural(n, 'row')} without a label ({spelled})")
        return notes

    def decimal_marks(
        self, columns: Iterable[int], usual: Mapping[int, str] = {}, trusted: bool = True
    ) -> dict[int, str]:
        """Each column's decimal mark. Where 1,234 fits both, the other columns settle it.

        Otherwise use the `usual` mark, which the column had in training. If the delimiter differs
        from training's, that mark is not `trusted`, so stop and ask.
        """
        marks = dict.fromkeys(columns, self.options.decimal or ".")
        marked = [j for j in marks if self.profiles[j].marks]
        doubtful = {j for j in marked if usual.get(j) == "," or self._may_use_commas(j)}
        if self.options.decimal or not doubtful:
            return marks
        proven = self._proven_marks(marked)
        for j in marked:
            evidence = set(proven.values())
            if j in proven:
                marks[j] = proven[j]
            elif (
                trusted
                and usual.get(j)
                and evidence <= {usual[j]}
                and (usual[j] == "," or "," not in self.profiles[j].marks)
            ):
                marks[j] = usual[j]
            elif evidence == {"."} or (evidence == {","} and "," in self.profiles[j].marks):
                marks[j] = evidence.pop()
            elif j in doubtful or evidence:
                raise self.grid.blame(j, two_readings)
        return marks

    def _may_use_commas(self, j: int) -> bool:
        """Beside 950, a point in 1.200 may well separate thousands."""
        profile = self.profiles[j]
        if "," in profile.marks or self.grid.form.delimiter == ";":
            return True
        padded = any("." in cell and cell.endswith("0") for cell in profile.seen)
        return padded and any(cell.isdecimal() and len(cell) > 1 for cell in profile.seen)

    def _proven_marks(self, columns: list[int]) -> dict[int, str]:
        """The mark of each column that has a number which only one mark can read."""
        proven: dict[int, str] = {}
        for _, cells in self.grid.chunks() if columns else ():
            for j in set(columns) - proven.keys():
                for cell in map(str.strip, cells[j]):
                    if len(fits := [mark for mark in ".," if NUMBER[mark].fullmatch(cell)]) == 1:
                        proven[j] = fits[0]
                        break
            if len(proven) == len(columns):
                break
        return proven


def only(keep: Sequence[object], lines: Sequence[int], columns: list[Sequence[str]]) -> Chunk:
    return list(compress(lines, keep)), [list(compress(column, keep)) for column in columns]
