"""The functions that only an exported model runs. `export` copies those that its model needs.

They must run on MicroPython too.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from math import exp, inf, log, nan
from typing import Any
from unicodedata import normalize

from ..classifiers.ties import settled
from ..likelihoods.multivariate import JointNormal
from ..maths.bayes import log_sum
from ..maths.vectors import Matrix, Vector
from ..tables.cells import Spellings, clean, is_code, name_key, read_measurement, read_number

Reader = tuple[Hashable, Callable[[Any], Any]]  # a column's name, and what checks its cells
IsMissing = Callable[[str], bool]  # does a string stand for a missing value?
Logs = tuple[Mapping[Hashable, float], float]  # ln P of some values, and of any other value

# From a row to its cells.


def cells_of(row: Any, columns: Sequence[Reader], from_file: bool) -> list[Any]:
    """The checked cells of a row, in the model's order. A missing one is None."""
    if hasattr(row, "keys"):
        row = by_name(row, columns, from_file)
    cells = []
    for (name, check), cell in with_columns(columns, row):
        try:
            cells.append(None if cell is None or cell != cell else check(cell))  # NaN is missing
        except (ValueError, TypeError, OverflowError) as error:
            raise ValueError(f"column {name!r}: {error}") from None
    return cells


def with_columns(columns: Any, row: Any) -> Any:
    """Each column with its cell. The row may be a numpy array, which has a `dtype`."""
    if not (isinstance(row, (list, tuple)) or hasattr(row, "dtype")) or len(row) != len(columns):
        raise ValueError(f"a row must be a mapping, or a list of {len(columns)} cells")
    return zip(columns, row)


def by_name(row: Any, columns: Sequence[Reader], from_file: bool) -> list[Any]:
    """A row of a file may have other columns too, and may spell their names in another way."""
    cells = []
    for name, _ in columns:
        found = [name] if name in row else []
        if from_file and not found:
            found = [key for key in row if name_key(str(key)) == name_key(str(name))]
        if len(found) != 1:
            raise ValueError(f"the row must have one column {name!r}")
        cells.append(row[found[0]])
    # csv.DictReader puts any extra cells under None.
    if len(row) > len(cells) and (not from_file or any(row.get(None, ()))):
        raise ValueError("the row has more cells than the model has columns")
    return cells


def measurement(cell: Any) -> float:
    if isinstance(cell, str) or not abs(cell) < 1e100:
        raise ValueError(f"{cell!r} is not a number below 1e100")
    return float(cell)


def count(cell: Any, whole: bool = False) -> float:
    n = measurement(cell)
    if n < 0 or (whole and n % 1):
        raise ValueError(f"{cell!r} cannot be a count")
    return n


def number_code(cell: Hashable) -> Hashable:
    """A category that must be a number."""
    measurement(cell)
    return cell


def flag(cell: Any, threshold: float | None) -> bool:
    """Is the cell a yes? With no threshold it must be 0 or 1."""
    x = measurement(cell)
    if threshold is None and x not in (0, 1):
        raise ValueError(f"{cell!r} is not 0 or 1")
    return x > (threshold or 0)


def if_known(cell: Hashable, values: Collection[Hashable]) -> Hashable:
    """A value that training never saw carries no evidence."""
    return cell if cell in values else None


def string(cell: object) -> str:
    if not isinstance(cell, str):
        raise ValueError(f"{cell!r} is not a string")
    return cell


# These read a string as `purenb predict` does, with the functions of tables/cells.py.


def file_category(cell: object, known: Spellings, is_missing: IsMissing, mark: str) -> Hashable:
    word = clean(str(cell))
    if word not in known.exact and is_missing(word):
        return None
    return known.find(word, mark if isinstance(cell, str) else ".")


def file_code(cell: Any, known: Spellings, is_missing: IsMissing, mark: str, strict: bool) -> Any:
    """The categories are numbers, so 07 is 7. If `strict`, a word is an error."""
    if isinstance(cell, str) and not is_missing(word := clean(cell)):
        if strict:
            read_measurement(word, mark, None)  # this fails unless it is a number
        cell = read_number(word, mark) if is_code(word) else cell
    return file_category(cell, known, is_missing, mark)


def file_number(cell: Any, check: Any, unit: str | None, is_missing: IsMissing, mark: str) -> Any:
    if not isinstance(cell, str):
        return check(cell)
    return None if is_missing(cell.strip()) else check(read_measurement(cell.strip(), mark, unit))


def file_text(cell: object, split: Callable[[str], Any], is_missing: IsMissing) -> Any:
    return None if is_missing(string(cell).strip()) else split(normalize("NFC", string(cell)))


def bag_of(row: Any, columns: Any, check: Callable[[Any], Any]) -> dict[Hashable, Any]:
    """{word: its checked count}, for a row of counts. In a mapping, an absent word has count 0."""
    if hasattr(row, "keys"):
        row = dict(row)
        if isinstance(columns, range) and not set(row) <= set(columns):
            raise ValueError(f"the model has no column {(set(row) - set(columns)).pop()!r}")
        columns, row = list(row), list(row.values())
    if columns is None:
        raise ValueError("the model learned from mappings, so a row must be a mapping")
    # Most cells are 0, and need no check.
    bag = {word: x for word, x in with_columns(columns, row) if type(x) not in (int, float) or x}
    return dict(zip(bag, cells_of(list(bag.values()), [(word, check) for word in bag], False)))


def in_ranges(cells: Sequence[Any], ranges: Sequence[Any]) -> list[Any]:
    """Each measurement becomes the name of its range. Other columns have no ranges."""
    return [
        names[sum([x > edge for edge in edges])] if names and x is not None else x
        for x, (edges, names) in zip(cells, ranges)
    ]


def known_words(words: Any, vocabulary: Collection[Hashable]) -> Any:
    """`words` is a list of them, or {word: its count}."""
    known = [word for word in words or () if word in vocabulary]
    return {word: words[word] for word in known} if type(words) is dict else known


# From cells to ln P(x|c).


def word_counts(bag: Mapping[Hashable, Any], logs: Mapping[Hashable, float], other: float) -> float:
    """Σ x_w ln P(w|c). A word that is not in `logs` has the logarithm `other`."""
    total = 0.0
    for word, n in bag.items():
        if n:
            total += n * logs.get(word, other)
    return total


def word_flags(
    bag: Any, vocabulary: Collection[Hashable], odds: Logs, q: Logs, log_p: float, required: Any
) -> float:
    """`log_p` starts as that of the empty text. A text must have the `required` words."""
    not_absent = set()
    for word, is_present in bag.items():
        if is_present is not False and word in vocabulary:
            log_p += odds[0].get(word, odds[1]) if is_present else -q[0].get(word, q[1])
            not_absent.add(word)
    return log_p if required <= not_absent else -inf


def joint_normal(
    x: Sequence[Any], mu: Vector, sigma: Matrix, kept: dict[Any, JointNormal]
) -> float:
    """式9, over the cells that are known. `kept` remembers a few of the densities."""
    known = tuple([j for j in range(len(x)) if x[j] is not None])
    if known not in kept:
        if len(kept) > 32:
            kept.clear()
        kept[known] = JointNormal(
            [mu[j] for j in known], [[sigma[j][k] for k in known] for j in known]
        )
    return kept[known].log_density([x[j] for j in known])


def averaged_parents(x: Sequence[Any], spodes: Any, alone: Any, log_prior: float) -> float:
    """AODE. spodes[i][xᵢ] has a table for each column. `alone` has the naive tables."""

    def log_product(tables: Sequence[Logs]) -> float:
        return sum(
            [logs.get(x_j, other) for x_j, (logs, other) in zip(x, tables) if x_j is not None]
        )

    terms = [log_product(by_value[x_i]) for x_i, by_value in zip(x, spodes) if x_i in by_value]
    return log_sum(terms) - log(len(terms)) - log_prior if terms else log_product(alone)


def tree(x: Sequence[Any], nodes: Any) -> float:
    """TAN. Each node is (j, its parent i, Nⱼ, {xᵢ: a table}), children before parents."""
    below: dict[Any, float] = {}  # (j, xⱼ) → ln P(the known cells below j|c, xⱼ)
    for j, i, n_values, tables in nodes:
        choices = range(n_values) if x[j] is None else [x[j]]  # a missing cell is summed out
        for x_i in tables if i is None or x[i] is None else [x[i]]:
            logs, other = tables[x_i]
            terms = [logs.get(x_j, other) + below.get((j, x_j), 0) for x_j in choices]
            below[i, x_i] = below.get((i, x_i), 0) + log_sum(terms)
    return below.get((None, None), 0)


# From the log odds z = ln P(c₂, x) − ln P(c₁, x). If both classes are ruled out, z is NaN.


def weighted_counts(row: Vector, weights: Vector) -> float:
    """Σ weight × count. It is NaN unless the row has a count for each weight."""
    z = 0.0 if len(row) == len(weights) else nan
    for n, weight in zip(row, weights):
        if n != 0:
            z += n * weight if n > 0 else nan
    return z


def two_scores(z: float) -> list[float]:
    return settled([nan, nan] if z != z else [min(-z, 0.0), min(z, 0.0)])


def from_log_odds(z: float) -> list[float]:
    """The two posteriors."""
    if z > 1e-12:
        odds = exp(-z)
        return [odds / (1 + odds), 1 / (1 + odds)]
    if z < -1e-12:
        odds = exp(z)
        return [1 / (1 + odds), odds / (1 + odds)]
    if z != z:
        raise ValueError("every class has probability 0, or a number is far too large")
    return [0.5, 0.5]  # a tie, apart from rounding
