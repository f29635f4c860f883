"""Judge from the first rows of delimited text which of them names the columns."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from ..inputs.kinds import MISSING, named_like_a_code
from .cells import clean, is_number
from .sheet import Row

MAX_TITLE = 50  # rows above the header


def find_header(rows: Sequence[Row], is_name: Callable[[str], bool]) -> int:
    """The index of the row with most of the expected names, or else of the first full row."""
    top = [[clean(cell) for cell in row if cell.strip()] for row in rows[:MAX_TITLE]]
    most = max(map(len, top))
    full = next(i for i, cells in enumerate(top) if 2 * len(cells) > most)
    found = [{cell for cell in cells if is_name(cell) and not is_number(cell)} for cells in top]
    best = max(range(len(top)), key=lambda i: (len(found[i]), len(top[i])))
    if not found[best] or best <= full:
        return best if found[best] else full
    # A name may also be a value, as in a column "spam" of "spam" and "ham".
    tally = votes(rows[best:])
    doubtful = found[full] and (True in tally or False not in tally)
    return full if doubtful or looks_like_data(rows[best:]) else best


def votes(rows: Sequence[Row]) -> list[bool | None]:
    """For each column: is its first cell like those below it? None where they cannot tell."""
    first, *rest = rows
    columns = zip(*(row for row in rest if len(row) == len(first) and row != first))
    return [belongs(cell.strip(), column) for cell, column in zip(first, columns)]


def belongs(cell: str, column: Sequence[str]) -> bool | None:
    below = [other for other in map(str.strip, column[:100]) if other not in MISSING]
    if cell in MISSING or not below:
        return None
    if cell in below:
        return True
    if over_half_numbers(below):
        return is_number(cell)
    return False if 2 * len(set(below)) <= len(below) else None


def over_half_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells)


def looks_like_data(rows: Sequence[Row]) -> bool:
    """Is the first row more like the rows below it than like their names?"""
    tally = votes(rows)
    return tally.count(True) > tally.count(False)


def looks_like_names(rows: Sequence[Row]) -> bool:
    """Does the first row plainly differ from the rows below it?"""
    tally = votes(rows)
    return False in tally and True not in tally and rows[0] not in rows[1:]


def looks_like_units(rows: Sequence[Row], missing: frozenset[str]) -> bool:
    """Does the first row have only words, and have them only above numbers?"""
    columns = zip(*(map(str.strip, row) for row in rows[:20] if len(row) >= len(rows[0])))
    filled = [column for column in columns if column[0] not in missing]
    return len(filled) > 1 and all(
        not is_number(first) and over_half_numbers([cell for cell in below if cell not in missing])
        for first, *below in filled
    )


def has_row_names(rows: Sequence[Row], delimiter: str, quoted: bool) -> bool:
    """Is the header one cell short, as R writes it? Each first cell is then quoted, or a count."""
    header, *below = rows
    if {*map(len, below)} != {len(header) + 1} or not any(row[-1].strip() for row in below):
        return False
    firsts = [row[0] for row in below]
    if quoted:
        return len(set(firsts)) == len(firsts)
    # The 1 and the 5 of a decimal comma would also make one more cell.
    halves = delimiter == "," and all(row[1].isdecimal() for row in below)
    counts = firsts == [str(n + (firsts[0] != "0")) for n in range(len(below))]
    return counts and not halves and not named_like_a_code(header[0])
