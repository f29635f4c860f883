"""Write the source that scores a row, from a model's estimates.

A score is ln P(c, x), and there is one for each class. A naive model of two classes needs only the
difference of its two scores, the log odds. That is much faster.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from math import log
from operator import methodcaller
from typing import Any

from ..classifiers.auto import AutoBayes
from ..classifiers.base import Classifier
from ..classifiers.binned import Binned, range_names
from ..classifiers.calibrated import Calibrated
from ..errors import show
from ..inputs.cells import ordered
from ..likelihoods.base import Column, NoEvidence
from ..likelihoods.bernoulli import Presence
from ..likelihoods.categorical import Table
from ..likelihoods.distribution import Member
from ..likelihoods.multinomial import Bag, Words
from ..likelihoods.multivariate import Correlated
from ..likelihoods.pairs import WithParents
from ..likelihoods.poisson import Poisson
from ..likelihoods.product import Product
from . import tables
from .reading import Reading
from .source import literal

Densities = Sequence[Any]  # of one column, or of a group of columns; one for each class
Signs = Mapping[int, int]  # {k: 1} gives the score of class k, and {0: −1, 1: 1} the log odds


def parts_of(densities: Densities, column: Column = None) -> Iterator[tuple[Column, Densities]]:
    """The independent factors of P(x|c). A group of columns, or a row of words, has column None."""
    first = densities[0]
    if isinstance(first, Product):
        yield from ((j, [own.parts[j] for own in densities]) for j in first.parts)
        return
    yield column, densities
    if isinstance(first, WithParents):
        yield from parts_of([own.others for own in densities])


class Scoring:
    """As it writes each term, it tells `reading` what that term's cells must be."""

    def __init__(self, reading: Reading, most_words: int | None) -> None:
        self.reading, self.module, self.most_words = reading, reading.module, most_words
        self.cell = {j: f"x{n}" for n, j in enumerate(reading.columns)}  # each column's variable
        self.words: dict[Column, list[Any]] = {}  # those that are kept, in each column
        # Of the function that is being written:
        self.lines: list[str] = []  # those that come before its sums
        self.look_up, self.constant, self.word_logs = "", 0.0, ""

    def scores(self, model: Any, cells: str) -> str:
        """Source for the model's scores, given the source for its cells."""
        if isinstance(model, AutoBayes):
            members = [f"    {self.scores(each, 'cells')}," for each in model.members_.values()]
            weights = self.module.table("weights", list(model.weights_.values()))
            last = f"return _tempered(_log_average(logs, {weights}), {model.last_temperature_!r})"
            lines = ["logs = [", *members, "]", last]
            name = self.module.function("average", "The members' weighted average.", lines)
            return f"{name}({cells})"
        if isinstance(model, Calibrated):
            return f"_tempered({self.scores(model.estimator_, cells)}, {model.temperature_!r})"
        if isinstance(model, Binned):
            self.reading.take_numbers(model.edges_)
            edges = [model.edges_.get(j) for j in self.cell]
            ranges = [([], []) if x is None else (x, range_names(tuple(x))) for x in edges]
            binned = f"_in_ranges({cells}, {self.module.table('ranges', ranges)})"
            return self.scores(model.estimator_, binned)
        joints = f"{self.log_joints(model, look_up='.get({}, 0.0)')}({cells})"
        return f"_two_scores({joints})" if has_log_odds(model) else f"_settled({joints})"

    def log_joints(self, model: Any, look_up: str) -> str:
        """The name of the function. `look_up` is the source that finds a category in its table."""
        estimates, self.look_up = model.estimates_, look_up
        self.lines = [", ".join(self.cell.values()) + "," * (len(self.cell) == 1) + " = cells"]
        if has_log_odds(model):
            lines = [*self.lines, *self.sum_of_terms(model, "z", {0: -1, 1: 1}), "return z"]
            return self.module.function("log_odds", "ln P(c₂, x) − ln P(c₁, x).", lines)
        lines, names = [], [f"z{k}" for k in range(len(estimates.classes))]
        for k, c in enumerate(estimates.classes):
            lines += [f"# {show(c)}", *self.sum_of_terms(model, names[k], {k: 1})]
        lines.append(f"return [{', '.join(names)}]")
        return self.module.function("log_joints", "Each class's ln P(c, x).", self.lines + lines)

    def sum_of_terms(self, model: Any, z: str, signs: Signs) -> list[str]:
        """The lines that compute z = Σₖ signₖ × ln P(cₖ, x)."""
        log_prior, lines = model.estimates_.joint.log_prior, []
        self.constant = prior = sum(sign * log_prior[k] for k, sign in signs.items())
        for j, densities in parts_of(model.estimates_.densities):
            term = self.term(model, j, densities, signs)
            lines.append(f"{z} += {term}" + f"  # {show(j, 40)}" * (j is not None))
        note = "  # with each Gaussian's constant; a missing cell subtracts it"
        return [f"{z} = {literal(self.constant)}" + note * (self.constant != prior), *lines]

    def term(self, model: Any, j: Column, densities: Densities, signs: Signs) -> str:
        def total(part: Callable[[Any], float]) -> float:
            return float(sum(sign * part(densities[k]) for k, sign in signs.items()))

        # One of the densities that are added up. Of Gaussians, it is the narrowest.
        own = min((densities[k] for k in signs), key=lambda each: getattr(each, "variance", 0))
        if isinstance(own, (Correlated, WithParents)):
            return self.group(model, own)
        x = self.cell[j]
        if isinstance(own, (Words, Presence)):
            self.reading.take_words(j, model.learned_.parameters)
            if j not in self.words:  # every class and every member keeps the same words
                self.words[j] = tables.most_telling(densities, self.most_words)
            return self.flags(j, own) if isinstance(own, Presence) else self.counts(j, total, signs)
        if isinstance(own, Table):
            logs = {v: total(methodcaller("log_density", v)) for v in [*ordered(own.values), None]}
            self.reading.take_categories(j, own.values, table := self.module.table(j, logs))
            return table + self.look_up.format(x)
        if isinstance(own, Member):
            if type(own.distribution) is not Poisson:
                raise ValueError(
                    f"column {show(j)} has your own distribution, so it cannot be exported"
                )
            self.reading.take_numbers([j], "lambda x: _count(x, whole=True)")
            slope = total(lambda each: log(each.parameters["rate"]))
            rate = total(lambda each: each.parameters["rate"])
            return f"0.0 if {x} is None else {slope!r} * {x} - {rate!r}"  # ln x! cancels out
        self.reading.take_numbers([j])
        if isinstance(own, NoEvidence):  # its cell must still be a number
            return f"0.0 if {x} is None else 0.0 * _measurement({x})"
        # Measured from the narrowest class's mean, it is a·d² + b·d + c with no large terms.
        a = total(lambda each: -1 / each.twice_variance)
        b = total(lambda each: (each.mean - own.mean) / each.variance)
        c = total(lambda each: each.log_density(own.mean))
        factor = f"({a!r} * d + {b!r})".replace("+ -", "- ") if b else f"d * {a!r}"
        varying = f"(d := {x} - {own.mean!r}) * {factor}"
        if abs(c) > 1000:
            return f"0.0 if {x} is None else {varying} + {literal(c)}"
        self.constant += c  # it is faster to add it once, in advance
        return f"{-c!r} if {x} is None else {varying}"

    def counts(self, j: Column, total: Callable[..., float], signs: Signs) -> str:
        """Σ x_w ln P(w|c). The table of a single class leaves out the words that it never had."""
        x, is_text, words = self.cell[j], j in self.reading.texts, self.words[j]
        logs = {w: total(methodcaller("log_density", Bag([w]))) for w in words}
        some, other = (logs, 0.0) if len(signs) == 2 else tables.sparse(logs)
        if signs == {0: 1}:  # before the first class is scored, remove the words that no class had
            self.lines.append(f"{x} = _known_words({x}, {self.module.table(j, set(words))})")
        table = self.word_logs = self.module.table(j, some)
        if is_text:
            return f"sum(map({table}.get, {x} or (), _repeat({literal(other)})))"
        return f"_word_counts({x}, {table}, {literal(other)})"

    def flags(self, j: Column, own: Presence) -> str:
        x, words, is_text = self.cell[j], self.words[j], j in self.reading.texts
        bag = f"dict.fromkeys({x}, True)" if is_text else x
        arguments = self.module.table(j, tables.of_flags(own, words, is_text))
        vocabulary = self.module.table(j, set(words))
        return f"0.0 if {x} is None else _word_flags({bag}, {vocabulary}, *{arguments})"

    def group(self, model: Any, own: Correlated | WithParents) -> str:
        """The term of some columns that depend on each other."""
        if isinstance(own, Correlated):
            self.reading.take_numbers(self.cell)
            cells = [self.cell[model.learned_.names[n]] for n in own.used]
            name, arguments = "joint_normal", tables.of_covariance(own)
        else:
            cells, values = [], [ordered(each.values) for each in own.tables]
            for j, listed in zip(own.names, values):
                codes = self.module.table(j, {x: code for code, x in enumerate(listed)})
                self.reading.take_categories(j, listed, codes)
                cells.append(f"{codes}.get({self.cell[j]})")
            name, table_of = tables.OF_PAIRS[type(own)]
            arguments = table_of(own, values)
        return f"_{name}([{', '.join(cells)}], *{self.module.table(name, arguments)})"


def has_log_odds(model: Classifier) -> bool:
    densities = model.estimates_.densities
    return len(densities) == 2 and isinstance(densities[0], (Product, Words))
