"""AODE and TAN: each categorical attribute may depend on one other (§7.4)."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence

from ..errors import show
from ..inputs.bags import Tokenizer
from ..inputs.cells import ordered
from ..inputs.labels import Chunk
from ..inputs.parameters import Alpha, check_columns_exist
from ..inputs.source import Source
from ..likelihoods.aode import AveragedParents
from ..likelihoods.base import Column
from ..likelihoods.pairs import PairCounts
from ..likelihoods.product import ByColumn
from ..likelihoods.tan import TreeOfParents
from ..maths.statistics import Counts
from .base import fitted
from .categorical import Declared
from .kinds import COUNTED, Kind
from .learned import Learned
from .mixed import TableClassifier

MOST_COLUMNS = 200  # the limit on the number of categorical columns
MOST_PAIRS = 5_000_000  # different (c, xᵢ, xⱼ), over all the pairs of columns
ADVICE = "leave some columns out, or use naive Bayes"


class PairClassifier(TableClassifier):
    """A table of mixed columns, with the counts of each pair of its categorical columns."""

    _most_codes = 50
    _chunk_cells = 40_000  # each row adds a pair for every two of its cells

    def _paired(self, learned: Learned) -> list[Column]:
        """The columns that are categorical, or may yet turn out to be."""
        names = [j for j in ordered(learned.names) if learned.kinds[j] in COUNTED]
        names = [j for j in names if j not in learned.unpaired]
        if len(names) > MOST_COLUMNS:
            limit = f"the limit of {MOST_COLUMNS} for pairs"
            raise ValueError(f"{len(names):,} columns are over {limit}; {ADVICE}")
        return names

    def _add(self, batch: Learned, known: Learned, chunk: Chunk, source: Source) -> None:
        super()._add(batch, known, chunk, source)
        if max(n_pairs(known), n_pairs(batch)) > MOST_PAIRS:
            limit = f"the limit of {MOST_PAIRS:,} pairs of values"
            raise ValueError(f"the rows have over {limit}; use Binned for measurements, {ADVICE}")

    def _aligned(self, a: Learned, b: Learned) -> Learned:
        return self._without_pairs(super()._aligned(a, b), b.unpaired)

    def _final(self, learned: Learned) -> Learned:
        """The pairs of a column of names would give back each row, and would predict nothing."""
        learned = super()._final(learned)
        columns = learned.overall["columns"] if learned.overall else {}
        unique = [j for j in self._paired(learned) if columns and is_mostly_unique(columns[j])]
        return self._without_pairs(learned, frozenset(unique))

    def _without_pairs(self, learned: Learned, names: frozenset[Column]) -> Learned:
        if names <= learned.unpaired:
            return learned
        return learned._replace(unpaired=learned.unpaired | names).with_trees(
            lambda tree: self._with_columns(tree, tree["columns"], list(names))
        )

    def _by_column(self, tree: PairCounts) -> ByColumn:
        return tree["columns"]

    def _with_columns(
        self, tree: PairCounts, columns: ByColumn, changed: Sequence[Column]
    ) -> PairCounts:
        """The `changed` columns leave the pairs."""
        gone = set(changed)
        pairs = {pair: own for pair, own in tree["pairs"].items() if gone.isdisjoint(pair)}
        return {"rows": tree["rows"], "columns": columns, "pairs": pairs}


def is_mostly_unique(column: Counts) -> bool:
    """Does it have over 10 values, and at most two rows for each of them on average?"""
    return len(column["seen"]) > 10 and column["total"] <= 2 * len(column["seen"])


def n_pairs(learned: Learned) -> int:
    return sum(sum(map(len, own["pairs"].values())) for own in learned.by_class.values())


class AODE(PairClassifier):
    """Averaged one-dependence estimators. With `parents=[one column]` it is SPODE.

    Naive Bayes cannot learn that the class is "the two cells differ":

    >>> X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> AODE().fit(X, ["same", "differ", "differ", "same"]).predict([[0, 1], [1, 1]])
    ['differ', 'same']
    """

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        min_count: float = 1,
        parents: Collection[Column] | None = None,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Declared | None = None,
        tokenizer: Tokenizer = None,
        ngrams: int = 1,
    ) -> None:
        self._keep(locals())

    def _likelihood(self, learned: Learned) -> AveragedParents:
        paired, p = self._paired(learned), learned.parameters
        check_columns_exist(p["parents"] or (), "parents", learned.names)
        parents = set(paired if p["parents"] is None else p["parents"])
        return AveragedParents(self._naive(learned), paired, parents, p["min_count"])

    def _check(self, learned: Learned) -> None:
        super()._check(learned)
        for j in learned.parameters["parents"] or ():
            if j not in self._paired(learned):
                fault = (
                    "has mostly unique values" if j in learned.unpaired else "is not categorical"
                )
                raise ValueError(f"parents names column {show(j)}, which {fault}")


class TAN(PairClassifier):
    """Tree-augmented naive Bayes.

    >>> TAN().fit([[0, 0, 1], [1, 1, 1], [0, 0, 0], [1, 1, 0]], [0, 0, 1, 1]).parents_
    {0: None, 1: 0, 2: 0}
    """

    def __init__(
        self,
        *,
        alpha: Alpha = 1.0,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Declared | None = None,
        tokenizer: Tokenizer = None,
        ngrams: int = 1,
    ) -> None:
        self._keep(locals())

    def _likelihood(self, learned: Learned) -> TreeOfParents:
        return TreeOfParents(self._naive(learned), self._paired(learned))

    @fitted
    def parents_(self) -> dict[Column, Column]:
        """{column: its parent}. The root, and any column outside the tree, has None."""
        tree = self.estimates_.densities[0]
        links = {tree.names[j]: tree.names[i] for j, i in tree.parents.items() if i is not None}
        return {name: links.get(name) for name in self._features()}
