"""The columns of a mixed table as it is learned. Each has a likelihood of its own.

A column of unknown kind is first counted as categories. Counts convert exactly into the statistics
of a Gaussian or of text, so the rows are read once, and a late value can still change the kind.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Union

from ..errors import RowError, show
from ..inputs.bags import joined_bags
from ..inputs.cells import LARGEST, are_numbers, is_number, numbers
from ..inputs.kinds import SAMPLE, infer_kind, is_whole, quoted_number
from ..inputs.labels import grouped
from ..jsonvalues import JSON, expect, field, items, number
from ..likelihoods.base import Column, Entries, Label, Likelihood, Row, Settings, WeightedColumn
from ..likelihoods.categorical import Categorical
from ..likelihoods.counts import Counts
from ..likelihoods.distribution import Distribution, DistributionLikelihood
from ..likelihoods.gaussian import Gaussian
from ..likelihoods.multinomial import Multinomial
from ..likelihoods.poisson import Poisson
from ..likelihoods.product import Product
from ..maths.vectors import Weights
from .gaps import without_gaps

if TYPE_CHECKING:
    from typing_extensions import Self

Kind = Union[str, Distribution]
KINDS: dict[str, Callable[[Sequence[Column]], Likelihood]] = {
    "gaussian": Gaussian,
    "categorical": Categorical,
    "text": Multinomial,
    "poisson": lambda columns: DistributionLikelihood(columns, Poisson()),
}

# What an undecided column has held so far, and what it can still become.
EMPTY, NUMBERS, WORDS = "empty", "numbers", "words"
BECOMES = {
    EMPTY: {NUMBERS, WORDS, "gaussian", "categorical", "text"},
    NUMBERS: {"gaussian", "categorical"},
    WORDS: {"text", "categorical"},
}


class MixedColumn:
    def __init__(self, name: Column, kind: Kind, ngrams: int) -> None:
        self.ngrams = ngrams
        self.most_codes = 0  # up to so many different whole numbers are taken for categories
        self.name, self.undecided = name, isinstance(kind, str) and kind in BECOMES
        self.n_rows: float = 0  # that have a value; counted for text and for undecided columns
        self.earlier: Collection[object] = ()  # the values of earlier calls
        self.as_text: Likelihood | None = None  # an undecided column's phrases, split into words
        self.likelihood: Likelihood
        if isinstance(kind, Distribution):
            self.kind, self.likelihood = kind.name, DistributionLikelihood([name], kind)
        else:
            self.kind, self.likelihood = kind, KINDS.get(kind, Categorical)([name])

    @property
    def counts(self) -> Counts:
        """The statistics of an undecided column."""
        assert isinstance(self.likelihood, Categorical)
        return self.likelihood.counts[0]

    @property
    def acts_as(self) -> str:
        """Its kind, if no more rows were to come."""
        return self.infer(self.counts.values) if self.undecided else self.kind

    def infer(self, values: Collection[object]) -> str:
        kind = infer_kind(self.name, values, self.n_rows)
        if kind == "gaussian" and len(values) <= self.most_codes and all(map(is_whole, values)):
            return "categorical"
        return kind

    def observe(self, cells: Row) -> None:
        """Note whether an undecided column holds numbers or words. Both together are an error."""
        distinct = set(cells) - {None}
        found = set(map(holds, dict(zip(map(type, distinct), distinct)).values()))
        if self.kind == EMPTY and found:
            self.kind = holds(next(cell for cell in cells if cell is not None))
        if found - {self.kind}:
            at = next(at for at, x in enumerate(cells) if x is not None and holds(x) != self.kind)
            cause = f"{show(cells[at])} is in a column of {self.kind}"
            raise RowError(f"{cause}; write None for a missing value, or set kinds", at, self.name)
        if found == {NUMBERS} and not are_numbers([list(filter(None, cells))], LARGEST):
            numbers(list(zip(cells)), repeat([self.name]), LARGEST)  # names the row at fault
        if found == {WORDS} and (
            digits := quoted_number(distinct, self.earlier, self.counts.values)
        ):
            cause = f"{show(digits)} is a number written as text"
            advice = "convert it, read the file with read_table, or set kinds"
            raise RowError(f"{cause}; {advice}", cells.index(digits), self.name)

    def follow(self, earlier: MixedColumn) -> None:
        """Go on from the rows of earlier calls."""
        if self.undecided:
            self.become(earlier.kind)
            self.earlier = earlier.counts.values if earlier.undecided else ()

    def add(self, label: Label, cells: Row, weights: Weights) -> None:
        if self.undecided and self.kind == NUMBERS and len(self.counts.values) <= 2:
            # Deciding first saves counting a whole chunk of measurements.
            self.decide({*self.counts.values, *cells[:10]} - {None})
        if not self.undecided:
            if self.likelihood.takes == "text":
                self.n_rows += len(cells) - cells.count(None)
            self.likelihood.add(label, [sample_for(self.likelihood, cells, weights, self.ngrams)])
            return
        n_values = len(self.counts.values)
        self.likelihood.add(label, [(cells, weights)])
        cells, weights = without_gaps(cells, weights)
        # A row with weight below 1 still counts as one row, since weights may be shares of 1.
        self.n_rows += sum(max(1, weight) for weight in weights) if weights else len(cells)
        if len(self.counts.values) > n_values:
            self.decide(self.counts.values)

    def decide(self, values: Collection[object]) -> None:
        """Make the kind final if these values prove it. Only very many phrases can."""
        proven = self.kind == NUMBERS or len(values) > SAMPLE
        if proven and (kind := self.infer(values)) != "categorical":
            self.become(kind)

    def become(self, kind: str) -> None:
        if kind == self.kind:
            return
        self.likelihood, self.kind = self.converted(kind), kind
        if kind not in BECOMES:
            self.undecided, self.as_text = False, None

    def converted(self, kind: str) -> Likelihood:
        """Its statistics, as a likelihood of this kind. Counts are a weighted sample of values."""
        if not self.undecided or kind in BECOMES or kind == "categorical":
            return self.likelihood
        if kind == "text" and self.as_text:
            return self.as_text
        likelihood = KINDS[kind]([self.name])
        for label, counts in self.counts.by_class.items():
            likelihood.add(
                label, [sample_for(likelihood, list(counts), list(counts.values()), self.ngrams)]
            )
        if kind == "text":  # `merge` keeps it up to date, so that each phrase is split only once
            self.as_text = likelihood
        return likelihood

    def merge(self, other: MixedColumn) -> None:
        self.become(self.kind_with(other.kind))
        n_values = len(self.counts.values) if self.undecided else 0
        self.likelihood.merge(other.converted(self.kind))
        if self.as_text:
            self.as_text.merge(other.converted("text"))
        self.n_rows += other.n_rows
        if self.undecided and len(self.counts.values) > n_values:
            self.decide(self.counts.values)

    def kind_with(self, kind: str) -> str:
        """The kind of this column after merging with one of the given kind."""
        if kind == self.kind or (self.undecided and kind in BECOMES[self.kind]):
            return kind
        if self.kind in BECOMES.get(kind, ()):
            return self.kind
        conflict = f"is {self.kind} in some rows and {kind} in others"
        raise ValueError(f"column {show(self.name)} {conflict}; set kinds")

    def state(self, classes: Sequence[Label]) -> JSON:
        """Phrases that act as text are saved as their words, so that no text is stored whole."""
        kind = "text" if self.acts_as == "text" else self.kind
        likelihood = self.converted(kind)
        state = likelihood.state(classes)
        if likelihood.takes == "categories":  # which has a list of columns, here of one
            [state] = items(state)
        return {"kind": kind, "rows": self.n_rows, "statistics": state}

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        self.become(self.kind_with(expect(field(state, "kind"), str)))
        self.n_rows, state = number(field(state, "rows")), field(state, "statistics")
        self.likelihood.restore(
            classes, [state] if self.likelihood.takes == "categories" else state
        )


def holds(cell: object) -> str:
    return NUMBERS if is_number(cell) else WORDS


def sample_for(likelihood: Likelihood, cells: Row, weights: Weights, ngrams: int) -> WeightedColumn:
    """Checked cells, in the form that the likelihood takes."""
    if likelihood.takes == "categories":
        return cells, weights
    cells, weights = without_gaps(cells, weights)
    if likelihood.takes == "text":
        return joined_bags(cells, weights, ngrams), weights
    return list(map(float, cells)), weights


class MixedColumns(Likelihood):
    """It learns each column apart. Its estimate is their product."""

    def __init__(
        self, columns: Sequence[Column], kinds: Mapping[Column, Kind], ngrams: int
    ) -> None:
        self.columns = columns
        self.parts = [MixedColumn(name, kinds.get(name, EMPTY), ngrams) for name in columns]

    def add(self, label: Label, samples: Sequence[WeightedColumn]) -> None:
        for part, (cells, weights) in zip(self.parts, samples):
            part.add(label, cells, weights)

    def estimate(self, classes: Sequence[Label], settings: Settings) -> Product:
        single = [part.converted(part.acts_as) for part in self.parts]
        by_kind = grouped([type(each) for each in single], single)
        joined = [each for kind, alike in by_kind.items() for each in kind.join(alike)]
        return Product(self.columns, [each.copy().estimate(classes, settings) for each in joined])

    def merge(self, other: Self) -> None:
        for mine, theirs in zip(self.parts, self.reorder(other.columns)(other.parts)):
            mine.merge(theirs)

    def changed_by(self, other: Self) -> Iterator[Entries]:
        for mine, theirs in zip(self.parts, other.parts):
            yield vars(mine), vars(mine)
            if mine.as_text and theirs.kind != "categorical":
                yield from mine.as_text.changed_by(theirs.converted("text"))
            if type(mine.likelihood) is type(theirs.likelihood):  # otherwise it is replaced
                yield from mine.likelihood.changed_by(theirs.likelihood)

    def state(self, classes: Sequence[Label]) -> JSON:
        return [part.state(classes) for part in self.parts]

    def restore(self, classes: Sequence[Label], state: JSON) -> None:
        for part, entry in zip(self.parts, items(state, len(self.parts))):
            part.restore(classes, entry)
