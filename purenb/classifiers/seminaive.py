"""AODE and TAN: each categorical attribute may depend on one other (§7.4)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from operator import itemgetter

from ..errors import show
from ..inputs.bags import Tokenizer
from ..inputs.cells import ordered
from ..inputs.examples import SMALL_CHUNK_CELLS
from ..inputs.parameters import Alpha, check_columns_exist
from ..inputs.source import Chunk
from ..likelihoods.aode import AveragedParents
from ..likelihoods.base import Column
from ..likelihoods.pairs import OneDependence, PairCounts
from ..likelihoods.product import ByColumn
from ..likelihoods.tan import TreeOfParents
from ..maths.statistics import Value
from .base import fitted
from .categorical import Declared
from .estimates import Estimates
from .kinds import COUNTED, Kind
from .learned import Learned
from .mixed import TableClassifier, is_discrete

MOST_COLUMNS = 200  # the limit on the number of categorical columns
MOST_PAIRS = 5_000_000  # different (c, xᵢ, xⱼ), over all the pairs of columns
ADVICE = "leave some columns out, or use naive Bayes"


class PairClassifier(TableClassifier):
    """A table of mixed columns, with the counts of each pair of its categorical columns."""

    _most_codes = 50
    _chunk_cells = SMALL_CHUNK_CELLS

    def _with_pairs(self, learned: Learned, paired: Sequence[Column]) -> OneDependence:
        raise NotImplementedError

    def _likelihood(self, learned: Learned) -> OneDependence:
        return self._with_pairs(learned, self._paired(learned))

    def _estimate(self, learned: Learned) -> Estimates:
        unique = self._mostly_unique(learned)
        paired = [j for j in self._paired(learned) if j not in unique]
        return Estimates(learned, self._with_pairs(learned, paired), is_discrete(learned), True)

    def _paired(self, learned: Learned) -> list[Column]:
        """The columns that are categorical, or may yet turn out to be."""
        names = [j for j in ordered(learned.names) if learned.kinds[j] in COUNTED]
        if len(names) > MOST_COLUMNS:
            limit = f"the limit of {MOST_COLUMNS} for pairs"
            raise ValueError(f"{len(names):,} columns are over {limit}; {ADVICE}")
        return names

    def _with_chunk(self, batch: Learned, known: Learned, chunk: Chunk) -> Learned:
        batch = super()._with_chunk(batch, known, chunk)
        if max(n_pairs(known), n_pairs(batch)) > MOST_PAIRS:
            cause = f"the rows have more than {MOST_PAIRS:,} pairs of values, which is the limit"
            raise ValueError(f"{cause}; {ADVICE}")
        return batch

    def _mostly_unique(self, learned: Learned) -> set[Column]:
        if learned.all_pairs or not learned.overall:
            return set()
        return {j for j in self._paired(learned) if is_mostly_unique(j, learned)}

    def _final(self, learned: Learned) -> Learned:
        """Forget the pairs of a column of names. They would reveal each training row."""
        learned = super()._final(learned)
        unique = self._mostly_unique(learned)
        pairs = learned.overall["pairs"] if unique else {}
        if not (emptied := [pair for pair in pairs if pairs[pair] and unique.intersection(pair)]):
            return learned

        def forget(tree: PairCounts) -> PairCounts:
            return {**tree, "pairs": {**tree["pairs"], **{pair: {} for pair in emptied}}}

        return self._final(learned.with_trees(forget))  # now another column may look unique

    def _by_column(self, tree: PairCounts) -> ByColumn:
        return tree["columns"]

    def _with_columns(
        self, tree: PairCounts, columns: ByColumn, changed: Sequence[Column]
    ) -> PairCounts:
        """Remove the pairs that include a `changed` column."""
        gone = set(changed)
        pairs = {pair: own for pair, own in tree["pairs"].items() if gone.isdisjoint(pair)}
        return {"rows": tree["rows"], "columns": columns, "pairs": pairs}


def is_mostly_unique(j: Column, learned: Learned) -> bool:
    """Are over 10 of its values, and over half of them, each found in one row or its copies?

    A value is in two different rows if it has two classes, or two values in some other column.
    """
    n_values = len(learned.overall["columns"][j]["seen"])

    def occurrences() -> Iterator[Iterable[Value]]:
        yield (x for own in learned.by_class.values() for x in own["columns"][j]["seen"])
        for names, pairs in learned.overall["pairs"].items():
            if j in names:
                yield map(itemgetter(names.index(j)), pairs)

    repeated: set[Value] = set()
    for values in occurrences():
        repeated.update(x for x, n in Counter(values).items() if n > 1)
        if n_values - len(repeated) <= max(10, n_values / 2):
            return False
    return True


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

    def _with_pairs(self, learned: Learned, paired: Sequence[Column]) -> AveragedParents:
        p = learned.parameters
        check_columns_exist(p["parents"] or (), "parents", learned.names)
        parents = set(paired if p["parents"] is None else p["parents"])
        return AveragedParents(self._naive(learned), paired, parents, p["min_count"])

    def _check(self, learned: Learned) -> None:
        super()._check(learned)
        for j in learned.parameters["parents"] or ():
            if learned.kinds[j] not in COUNTED:
                raise ValueError(f"parents names column {show(j)}, which is not categorical")
            if j in self._mostly_unique(learned):
                raise ValueError(f"parents names column {show(j)}, which has mostly unique values")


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

    def _with_pairs(self, learned: Learned, paired: Sequence[Column]) -> TreeOfParents:
        return TreeOfParents(self._naive(learned), paired)

    @fitted
    def parents_(self) -> dict[Column, Column]:
        """{column: its parent}. Each root, and any column outside the tree, has None."""
        tree = self.estimates_.densities[0]
        links = {tree.names[j]: tree.names[i] for j, i in tree.parents.items() if i is not None}
        return {name: links.get(name) for name in self._features()}
