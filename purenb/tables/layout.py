"""Judge from the top of a file what separates its cells and which row names its columns."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from operator import and_

from ..inputs.kinds import MISSING, named_like_a_code
from .cells import clean, is_number, number

Row = list[str]
MAX_TITLE = 50  # rows above the header


def evenness(rows: Sequence[Row]) -> float:
    """The share of rows that have the usual number of cells; 0 if one cell is usual."""
    widths = Counter(map(len, rows))
    usual = max(widths, key=lambda width: (widths[width], width), default=1)
    return widths[usual] / len(rows) if usual > 1 else 0


def has_row_names(rows: Sequence[Row], delimiter: str, quoted: bool) -> bool:
    """Whether the header is one cell short because each row starts with a name, as R writes."""
    header, *below = rows
    if not below or any(len(row) != len(header) + 1 for row in below):
        return False
    columns = list(zip(*below))
    if not quoted and delimiter not in " \t":  # the last column may just lack a name
        counts = list(columns[0]) == [str(n) for n in range(1, len(below) + 1)]
        if not counts or named_like_a_code(header[0]):
            return False
    whole = [all(cell.lstrip("-").isdecimal() for cell in column) for column in columns]
    if delimiter == "," and not quoted and any(map(and_, whole, whole[1:])):
        return False  # the extra cell may come from a decimal comma
    fractions = any(isinstance(number(cell), float) for cell in columns[0])
    return len(set(columns[0])) == len(below) and not fractions and any(map(str.strip, columns[-1]))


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
    return [_belongs(cell.strip(), column) for cell, column in zip(first, columns)]


def looks_like_data(rows: Sequence[Row]) -> bool:
    """Whether the first row is more like the rows below it than like their names."""
    tally = votes(rows)
    return tally.count(True) > tally.count(False)


def looks_like_names(rows: Sequence[Row]) -> bool:
    """Whether the first row plainly differs from the rows below it."""
    tally = votes(rows)
    return False in tally and True not in tally and rows[0] not in rows[1:]


def _belongs(cell: str, column: Sequence[str]) -> bool | None:
    below = [other for other in map(str.strip, column[:100]) if other not in MISSING]
    if cell in MISSING or not below:
        return None
    if cell in below:
        return True
    if _mostly_numbers(below):
        return is_number(cell)
    return False if 2 * len(set(below)) <= len(below) else None


def _mostly_numbers(cells: Sequence[str]) -> bool:
    return 2 * sum(map(is_number, cells)) > len(cells)


def looks_like_units(rows: Sequence[Row], missing: frozenset[str]) -> bool:
    """Whether the first row has only words, and has them only above numbers."""
    columns = zip(*(map(str.strip, row) for row in rows[:20] if len(row) >= len(rows[0])))
    filled = [column for column in columns if column[0] not in missing]
    return len(filled) > 1 and all(
        not is_number(first) and _mostly_numbers([cell for cell in below if cell not in missing])
        for first, *below in filled
    )


def swallows_rows(row: Row, values: Sequence[set[str]], delimiter: str, quoted: bool) -> bool:
    """Whether a row of several lines could as well be several rows between two stray quotes.

    `values` are those of each column in the rows around it. `quoted` says that some cell there
    has the delimiter in it, which shows that this file does quote its cells.
    """
    pieces = [line.split(delimiter) for line in delimiter.join(row).split("\n") if line.strip()]
    fitting = [piece for piece in pieces if len(piece) == len(row)]
    if len(pieces) < 2 or len(row) < 2:
        return False
    others = [j for j, cell in enumerate(row) if "\n" not in cell and cell.strip()]
    # Do two of the lines have a value that other rows have in that column?
    if any(sum(piece[j] in values[j] for piece in fitting) > 1 for j in others):
        return True
    if len(fitting) < len(pieces):
        return False
    shapes = {j: set(map(_shape, values[j])) for j in others}
    alike = [j for j in others if all(_shape(piece[j]) in shapes[j] for piece in pieces)]
    numbered = any(is_number(row[j]) for j in alike)
    return delimiter == "\t" or numbered or (bool(alike) and not quoted)


def _shape(cell: str) -> tuple[object, ...]:
    """What the labels of a column tend to share."""
    return is_number(cell), len(cell.split(" ")), cell[:1].isupper(), cell.isascii(), not cell
