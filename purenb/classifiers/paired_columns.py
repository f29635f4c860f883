"""The columns of a mixed table, and the counts of every pair of its categorical columns."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import combinations

from ..errors import show
from ..jsonvalues import JSON, field, items, numbers, ordered
from ..likelihoods.base import Column, Entries, Label, Likelihood, Settings, WeightedColumn
from ..likelihoods.categorical import Categorical
from ..likelihoods.counts import Counts
from ..likelihoods.pairs import Pairs
from ..likelihoods.product import Product
from ..maths.estimation import prior, size
from ..maths.vectors import Vector
from .mixed_columns import Kind, MixedColumn, MixedColumns
from .pair_counts import count_pairs

MOST_COLUMNS = 200  # that are categorical
MOST_CODES = 50  # a column with more different whole numbers holds measurements
MOST_PAIRS = 2_000_000  # of values (xᵢ, xⱼ), over all pairs of columns
Build = Callable[[Categorical, Pairs, Vector, Settings], Likelihood]  # the vector is the prior


class PairedColumns(MixedColumns):
    """`build` makes the likelihood of the categorical columns. The other columns stay naive."""

    def __init__(
        self, columns: Sequence[Column], kinds: Mapping[Column, Kind], ngrams: int, build: Build
    ) -> None:
        super().__init__(columns, kinds, ngrams)
        self.build, self.rows = build, dict[Label, float]()
        self.pairs: dict[tuple[Column, Column], Counts] = {}
        for part in self.parts:
            part.most_codes = MOST_CODES

    def counted(self) -> list[MixedColumn]:
        """The columns that are categorical, or may yet turn out to be."""
        parts = [part for part in self.parts if part.likelihood.takes == "categories"]
        check_size([part for part in parts if part.acts_as == "categorical"], len(parts))
        return parts

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        super().add(label, columns)
        cells, weights = dict(zip(self.columns, (values for values, _ in columns))), columns[0][1]
        self.rows[label] = self.rows.get(label, 0) + size(columns[0][0], weights)
        names = ordered(part.name for part in self.counted())
        for (a, b), seen in count_pairs({name: cells[name] for name in names}, weights):
            self.pair(a, b).add(label, seen)

    def pair(self, a: Column, b: Column) -> Counts:
        if (a, b) not in self.pairs:
            self.pairs[a, b] = Counts()
        return self.pairs[a, b]

    def categorical_pairs(self) -> Pairs:
        names = ordered(p.name for p in self.counted() if p.acts_as == "categorical")
        return {pair: self.pairs.get(pair) or Counts() for pair in combinations(names, 2)}

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Product:
        class_prior = prior([self.rows.get(c, 0) for c in classes])
        parts = [
            self.build(part, self.categorical_pairs(), class_prior, settings)
            if isinstance(part, Categorical)
            else part
            for part in super().estimate(classes, settings).parts
        ]
        return Product(self.columns, parts)

    def merge(self, other: PairedColumns) -> None:
        super().merge(other)
        for label, n in other.rows.items():
            self.rows[label] = self.rows.get(label, 0) + n
        for a, b in combinations(ordered(part.name for part in self.counted()), 2):
            self.pair(a, b).merge(other.pairs.get((a, b)) or Counts())

    def changed_by(self, other: PairedColumns) -> Iterator[Entries]:
        yield from super().changed_by(other)
        yield self.rows, other.rows
        yield self.pairs, other.pairs
        for pair in self.pairs.keys() & other.pairs.keys():
            yield from self.pairs[pair].changed_by(other.pairs[pair])

    def state(self, classes: Sequence[Label]) -> JSON:
        return {
            "columns": super().state(classes),
            "rows": [self.rows[label] for label in classes],
            "pairs": [counts.state(classes) for counts in self.categorical_pairs().values()],
        }

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        super().restore(classes, field(state, "columns"))
        self.rows = dict(zip(classes, numbers(field(state, "rows"), len(classes), 5e-324)))
        self.pairs = dict(self.categorical_pairs())
        for counts, entry in zip(
            self.pairs.values(), items(field(state, "pairs"), len(self.pairs))
        ):
            counts.restore(classes, entry)
            if not all(type(x) is tuple and len(x) == 2 for x in counts.values):
                raise ValueError("the counts of two columns are not of pairs")
            if not all(all(each.values()) for each in counts.by_class.values()):
                raise ValueError("a pair has a count of 0")


def check_size(categorical: Sequence[MixedColumn], n_columns: int) -> None:
    advice = "leave some columns out, or use naive Bayes"
    if n_columns > MOST_COLUMNS:
        raise ValueError(
            f"{n_columns:,} columns are over the limit of {MOST_COLUMNS} for pairs; {advice}"
        )
    sizes = {part.name: len(part.counts.values) for part in categorical}
    if (sum(sizes.values()) ** 2 - sum(n * n for n in sizes.values())) / 2 > MOST_PAIRS:
        name = max(sizes, key=sizes.__getitem__)
        raise ValueError(
            f"the columns have more than the limit of {MOST_PAIRS:,} pairs of values; column "
            f"{show(name)} alone has {sizes[name]:,} values. Use Binned for measurements, {advice}"
        )
