"""What every likelihood can do. Classifiers, explanations, pictures and files use only this."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from ..jsonvalues import JSON
from ..maths.vectors import Vector, Weights, picker
from .factors import Evidence, Factor, Term

if TYPE_CHECKING:
    from typing_extensions import Self

Label = Hashable  # a class c
Column = Hashable  # a column's name; or its position, if it has no name
Value = Hashable  # a category or a word
Row = Sequence[Any]  # one cell for each column; the likelihood decides the type of a cell
WeightedColumn = tuple[Sequence[Any], Weights]  # a column's cells, and their weights
Entries = tuple[dict[Any, Any], Collection[Any]]  # a dict, and some keys
T = TypeVar("T")


class Settings(NamedTuple):
    """The parameters that change an estimate. docs/library.md describes them."""

    alpha: float = 1.0
    column_alphas: Mapping[Column, float] = {}  # in place of `alpha`, if each column has its own
    word_alphas: Mapping[Value, float] = {}  # the same, where each column is a word
    categories: Mapping[Column, Collection[Value]] = {}  # values that training may not have seen
    ddof: float = 0
    var_smoothing: float = 1e-9
    smoothing_cap: float | None = 0.1
    reg_param: float = 0.0
    shared_covariance: bool = False
    min_count: float = 1
    parents: Collection[Column] | None = None
    norm: bool = False

    def alpha_of(self, column: Column) -> float:
        return self.column_alphas.get(column, self.alpha)


class Support(NamedTuple):
    """The values of one column that a summary lists, or a picture draws."""

    values: Collection[Value] = ()  # its categories or words
    seen: Sequence[Collection[Value]] = ()  # in each class; its unseen values are equally likely
    means: Vector = ()  # or, for a column of numbers: its mean in each class,
    ranges: Sequence[tuple[float, float]] = ()  # and its lowest and highest likely values there
    discrete: bool = True  # if False, it is drawn as a curve


class Likelihood:
    """P(x|c), where x is the cells of some columns."""

    name = ""  # its key in `MixedNB(kinds=...)` and in model files
    takes = ""  # what a cell holds: "numbers", "categories" or "text"
    factor_kinds: Sequence[str] = ()  # the kinds of Factor that one value has
    whole_row = False  # if True, its one column is the whole row, and has no name
    needs_rows = False  # if True, a class with no rows has no P(x|c)
    uses_prior = True
    unused: Mapping[Column, str] = {}  # the columns that carry no evidence, each with its reason
    check: Callable[[Any], None] | None = None  # raises ValueError for a cell that it cannot take
    classes: Sequence[Label]  # set by `estimate`; a class is then known by its position k

    def __init__(self, columns: Sequence[Column]) -> None:
        self.columns = columns

    # From rows to probabilities.

    def add(self, label: Label, columns: Sequence[WeightedColumn]) -> None:
        """Add some rows of one class to the sufficient statistics. They come column by column."""
        raise NotImplementedError

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Likelihood:
        """Estimate each class's parameters from the statistics. Return the result, ready to use."""
        raise NotImplementedError

    def log_likelihoods(self, rows: Sequence[Row]) -> Iterable[Vector]:
        """For each row x, ln P(x|c) in each class."""
        raise NotImplementedError

    # Joining and splitting.

    def merge(self, other: Self) -> None:
        """Add the other's statistics to these. It may have the columns in another order."""
        raise NotImplementedError

    def changed_by(self, other: Self) -> Iterable[Entries]:
        """What `merge(other)` may write to, so that an interrupted merge can be undone."""
        return [
            (table, vars(other)[key]) for key, table in vars(self).items() if type(table) is dict
        ]

    def marginal(self, positions: Sequence[int]) -> Likelihood:
        """The estimate for the columns at these positions alone. One column is its own marginal."""
        return self

    def by_column(self) -> dict[Column, Likelihood]:
        return {column: self.marginal([j]) for j, column in enumerate(self.columns)}

    def owners(self) -> dict[Column, Likelihood]:
        """For each column, the likelihood that takes its cells. Only a product has several."""
        return dict.fromkeys(self.columns, self)

    @classmethod
    def join(cls, parts: Sequence[Self]) -> Sequence[Likelihood]:
        """Turn likelihoods of one column each into fewer and wider ones, if this kind can."""
        return parts

    # Showing the working. `support`, `term` and `factor` are for a likelihood of one column.

    def support(self) -> Support:
        raise NotImplementedError

    def term(self, k: int, value: Any, kind: str) -> tuple[float, Term]:
        """ln P(value|c) in the class at position k, and the figures that it comes from."""
        raise NotImplementedError

    def factor(self, value: Value, kind: str = "") -> Factor:
        kind = kind or self.factor_kinds[0]
        logs, terms = zip(*[self.term(k, value, kind) for k in range(len(self.classes))])
        return Factor(kind, self.columns[0], value, list(logs), list(terms))

    def factors(self, row: Row) -> Iterable[Evidence]:
        """The factors whose product is P(x|c)."""
        return [self.marginal([j]).factor(value) for j, value in enumerate(row)]

    def dependence(self) -> Sequence[Factor]:
        """What a summary should show of how the columns depend on each other."""
        return ()

    # Saving.

    def state(self, classes: Sequence[Label]) -> JSON:
        """The statistics of these classes, as plain JSON values."""
        raise NotImplementedError

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        """The reverse of `state`, on a likelihood that has learned nothing."""
        raise NotImplementedError

    # Helpers.

    def copy(self, **changes: object) -> Self:
        """A copy with some attributes changed. It shares the others."""
        new = object.__new__(type(self))
        vars(new).update(vars(self), **changes)
        return new

    def reorder(self, columns: Sequence[Column]) -> Callable[[Sequence[T]], Sequence[T]]:
        """A function that takes one entry for each of `columns`, and puts them in our order."""
        if columns == self.columns:
            return lambda entries: entries
        position = {column: j for j, column in enumerate(columns)}
        return picker([position[column] for column in self.columns])
