"""The kind of each column of a mixed table, as it is learned.

A column of unknown kind is first counted as categories. Counts convert exactly into the statistics
of a Gaussian or of text, so the rows are read once, and a late value can still change the kind.
"""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence, Sized
from functools import partial
from itertools import islice
from typing import Union

from ..errors import RowError, show
from ..inputs.bags import bag_of_text
from ..inputs.cells import Row, are_categories, are_numbers, category, each_row, is_number, number
from ..inputs.kinds import SAMPLE, infer_kind, is_whole, proves_text, quoted_number
from ..inputs.parameters import Parameters, check_columns_exist, refuse
from ..likelihoods.base import ByClass, Column
from ..likelihoods.categorical import Categorical
from ..likelihoods.complement import Complement
from ..likelihoods.distribution import MISTAKES, Distribution
from ..likelihoods.multinomial import Bag, Multinomial, Words
from ..likelihoods.poisson import Poisson
from ..maths.statistics import Counts, Tally, Value
from ..maths.vectors import Weights
from .learned import Learned

Kind = Union[str, Distribution]  # as a user gives it
NAMED_KINDS = ("gaussian", "categorical", "text", "poisson")

# What an undecided column has held so far, and what it can still become.
EMPTY, NUMBERS, WORDS = "empty", "numbers", "words"
BECOMES = {
    EMPTY: {NUMBERS, WORDS, "gaussian", "categorical", "text", "distribution"},
    NUMBERS: {"gaussian", "categorical"},
    WORDS: {"text", "categorical"},
}
UNDECIDED = frozenset(BECOMES)
COUNTED = UNDECIDED | {"categorical"}
CELL_TYPES = {"gaussian": "numbers", "distribution": "numbers", "text": "text"}


class CountsAndRows(Counts):
    rows: float  # the number of rows that have a value


def with_rows(counts: Counts, cells: Sized, weights: Weights) -> CountsAndRows:
    """A row of weight below 1 is still one row, since weights may be scaled to add up to 1."""
    rows = sum([max(1, weight) for weight in weights]) if weights else len(cells)
    return {"seen": counts["seen"], "total": counts["total"], "rows": rows}


class Undecided(Categorical):
    def statistics(self, cells: Sequence[Value], weights: Weights) -> CountsAndRows:
        return with_rows(super().statistics(cells, weights), cells, weights)


class TextColumn(Multinomial):
    def statistics(self, bags: Sequence[Bag], weights: Weights) -> CountsAndRows:
        return with_rows(super().statistics(bags, weights), bags, weights)


class ComplementColumn(TextColumn):
    def estimate(self, by_class: ByClass[Counts], overall: Counts) -> ByClass[Words]:
        return Complement(self.alpha, (), {}, norm=False).estimate(by_class, overall)


# Kinds that are given.


def given_kinds(learned: Learned) -> dict[Column, str]:
    """The kind of each column, as far as the parameters say."""
    given, kinds = learned.parameters["kinds"] or {}, dict.fromkeys(learned.names, EMPTY)
    declared = learned.parameters["categories"] or {}
    check_columns_exist(given, "kinds", kinds)
    check_columns_exist(declared, "categories", kinds)
    for j, kind in given.items():
        if isinstance(kind, Distribution):
            for method in ("statistics", "estimate", "log_density"):
                if not hasattr(kind, method):
                    raise ValueError(f"kinds[{show(j)}]: {kind!r} has no method {method}")
        elif not (isinstance(kind, str) and kind in NAMED_KINDS):
            wanted = f"{', '.join(map(repr, NAMED_KINDS))} or a Distribution object"
            raise refuse(f"kinds[{show(j)}]", wanted, kind)
        kinds[j] = kind if kind in ("gaussian", "categorical", "text") else "distribution"
    for j in declared:
        if given.get(j, "categorical") != "categorical":
            raise ValueError(f"column {show(j)} is {given[j]}, so it cannot have categories")
        kinds[j] = "categorical"
    return kinds


def distribution_of(parameters: Parameters, j: Column) -> Distribution:
    given = parameters["kinds"][j]
    return given if isinstance(given, Distribution) else Poisson()


def name_of_kind(learned: Learned, j: Column) -> str:
    if (kind := learned.kinds[j]) == "distribution":
        return distribution_of(learned.parameters, j).name
    return "categorical" if kind in COUNTED else kind


# Kinds that the values decide.


def first_values(tallies: Iterable[Tally]) -> dict[Value, None]:
    """The different values in these tallies, up to a few more than are needed to decide."""
    values: dict[Value, None] = {}
    for seen in tallies:
        values.update(dict.fromkeys(islice(seen, SAMPLE + 1)))
        if len(values) > SAMPLE:
            break
    return values


def observed(j: Column, kind: str, cells: Row, earlier: dict[Value, None], most_codes: int) -> str:
    """An undecided column's kind, after these cells. Numbers and words together are an error."""
    cells = cells if are_categories([cells]) else each_row(category, cells, j)
    if not (new := [x for x in dict.fromkeys(cells) if x not in earlier and x is not None]):
        return kind
    kind = holds(new[0]) if kind == EMPTY else kind
    if any(holds(x) != kind for x in dict(zip(map(type, new), new)).values()):
        x = next(x for x in new if holds(x) != kind)
        cause = f"{show(x)} is in a column of {kind}; write None for a missing value, or set kinds"
        raise RowError(cause, cells.index(x), j)
    if kind == WORDS and (digits := quoted_number(new, earlier)):
        advice = "convert it, read the file with read_table, or set kinds"
        cause = f"{show(digits)} is a number written as text; {advice}"
        raise RowError(cause, cells.index(digits), j)
    values = [*earlier, *new]
    if kind == WORDS:
        return "text" if proves_text(values) else kind
    return "gaussian" if inferred(j, values, len(values), most_codes) == "gaussian" else kind


def holds(cell: object) -> str:
    return NUMBERS if is_number(cell) else WORDS


def inferred(j: Column, values: Collection[Value], n_rows: float, most_codes: int) -> str:
    kind = infer_kind(j, values, n_rows)
    are_codes = kind == "gaussian" and len(values) <= most_codes and all(map(is_whole, values))
    return "categorical" if are_codes else kind


def joint_kind(j: Column, a: str, b: str) -> str:
    """The kind of a column that is `a` in some rows and `b` in others."""
    if a == b or a in BECOMES.get(b, ()):
        return a
    if b in BECOMES.get(a, ()):
        return b
    raise ValueError(f"column {show(j)} is {a} in some rows and {b} in others; set kinds")


# The cells of each kind.


def checked_cells(learned: Learned, j: Column, cells: Row) -> Row:
    """The cells of one column, as its likelihood takes them. Plain ones are tested all at once."""
    kind, p = learned.kinds[j], learned.parameters
    if kind == "text":
        return each_row(partial(bag_of_text, p["tokenizer"], p["ngrams"]), cells, j)
    if kind == "distribution":
        return each_row(partial(suited_to, distribution_of(p, j)), cells, j)
    if kind == "gaussian":
        plain = are_numbers([cells]) or are_numbers([[x for x in cells if x is not None]])
        return cells if plain else each_row(number, cells, j)
    if are_categories([cells]) and (kind != NUMBERS or are_numbers([[*{*cells} - {None}]])):
        return cells
    return each_row(code if kind == NUMBERS else category, cells, j)


def code(cell: object) -> Value:
    """A category that must be a number. It is not turned into a float."""
    number(cell)
    return category(cell)


def suited_to(distribution: Distribution, cell: object) -> float | None:
    if (x := number(cell)) is None:
        return None
    try:
        statistics = distribution.statistics(x)
        if not isinstance(statistics, (tuple, list)):
            raise ValueError("its method statistics must return a tuple, such as (x,)")
        if not all(abs(each) < 1e200 for each in statistics):
            raise ValueError("its statistics are not finite numbers below 1e200")
    except MISTAKES as error:
        raise RowError(f"{show(cell)} does not suit {distribution.name}: {error}") from error
    return x
