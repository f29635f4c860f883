"""Choose what a model's summary shows."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from operator import attrgetter
from typing import Any

from ..inputs.cells import ordered
from ..inputs.labels import grouped
from ..inputs.parameters import how_many
from ..likelihoods.base import Column
from .columns import ColumnView
from .factors import Factor, Skipped
from .kinds import stage_of
from .model import Fitted, as_shown, fitted, layers, temperature_of, variance_settings, with_rows
from .phrases import checked_language
from .ranking import LikelihoodRatio, ranked
from .tables import FEW_CLASSES, Summary


def summarise(model: object, lines: int | None = None, *, lang: str = "en") -> Summary:
    """A model's tables, each cut to its `lines` most telling features if it is long."""
    estimates = fitted(model)
    columns = {
        name: each for name, each in estimates.columns.items() if name not in estimates.unused
    }
    telling = ranked(columns.values(), with_rows(estimates))
    if lines is None:
        lines = 20 if len(estimates.classes) <= FEW_CLASSES else 10
        lines *= 2 if len(telling) <= 2 * lines else 1  # a table that nearly fits is shown whole
    lines = how_many(lines, "lines")
    # A column of many rare values must not fill every line.
    share = lines if len(telling) <= lines else max(lines // len(estimates.columns), lines // 4, 1)
    eligible = first_of_each(telling, attrgetter("column"), share)
    tabled = first_of_each(eligible, stage_of, lines)
    by_column = grouped([each.column for each in tabled], tabled)
    chosen: Mapping[str, Any] = next(
        (vars(each) for each in layers(model) if "weights_" in vars(each)), {}
    )
    return Summary(
        type(layers(model)[-1]).__name__,
        list(estimates.classes),
        None if "given" in estimates.parameters else sum(estimates.counts),
        estimates.prior_factor(),
        telling,
        eligible[:lines],
        [as_shown(factor, estimates) for factor in tables(estimates, columns, by_column)],
        [Skipped("density", name, None, reason) for name, reason in estimates.unused.items()],
        variance_settings(estimates),
        temperature_of(model),
        chosen.get("scores_", {}),
        chosen.get("weights_", {}),
        checked_language(lang),
    )


def first_of_each(
    telling: Sequence[LikelihoodRatio], group: Callable[[LikelihoodRatio], Hashable], most: int
) -> list[LikelihoodRatio]:
    """The ranking, with at most this many features from each group."""
    taken: Counter[Hashable] = Counter()
    kept = []
    for each in telling:
        if taken[group(each)] < most:
            taken[group(each)] += 1
            kept.append(each)
    return kept


def tables(
    model: Fitted,
    columns: Mapping[Column, ColumnView],
    features: Mapping[Column, Sequence[LikelihoodRatio]],
) -> Iterator[Factor]:
    """The lines for these features, in the order of the columns; then what links the columns."""
    for name, column in columns.items():
        yield from table(column, features.get(name, []))
    yield from model.dependence(features)


def table(column: ColumnView, features: Sequence[LikelihoodRatio]) -> list[Factor]:
    """These lines of one column's table. Categories are listed in their own order."""
    if column.takes == "categories":
        return list(map(column.factor, ordered(each.value for each in features)))
    return [column.factor(each.value, each.kind) for each in features]
