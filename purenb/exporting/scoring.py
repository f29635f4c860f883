"""Write the functions that score a row, from a model's estimates.

Each function gives one score for each class: ln P(c, x) or ln P(c|x). A naive
model of two classes needs only one score, its log odds, which is much faster.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from math import inf, isfinite, log
from operator import methodcaller
from typing import Any

from ..classifiers.auto import AutoBayes
from ..classifiers.binned import Binned, range_names
from ..classifiers.calibrated import Calibrated
from ..errors import show
from ..explain import columns as views
from ..explain.dependence import Branches, Covariance, Group
from ..explain.model import Fitted, fitted
from ..inputs.cells import ordered
from ..likelihoods.base import Column
from ..likelihoods.multinomial import Bag
from .runtime import Table
from .source import Module

Total = Callable[[Callable[[Any], float]], float]
Keys = Mapping[Hashable, Hashable]  # each value of a column → what stands for it in the cells


class Scoring:
    """`read_as` says how each column's cells are read. `words` has the words that are kept."""

    def __init__(
        self, module: Module, read_as: Mapping[Column, str], words: Mapping[Column, Sequence[Any]]
    ) -> None:
        self.module, self.read_as, self.words = module, read_as, words
        self.cell = {name: f"x{j}" for j, name in enumerate(read_as)}  # the variable of each column
        self.is_finite, self.constant, self.weights = True, 0.0, ""  # `log_odds` sets these
        self.unpack = ", ".join(self.cell.values()) + "," * (len(read_as) == 1) + " = cells"

    def function(self, model: Any, ranges: Mapping[Column, Keys] = {}) -> str:
        """The name of a function from the cells to the scores. `ranges` has the binned columns."""
        module = self.module
        if isinstance(model, AutoBayes):
            calls = ", ".join(self.function(x, ranges) + "(cells)" for x in model.members_.values())
            weights = module.table("weights", list(model.weights_.values()))
            line = (
                f"return tempered(log_average([{calls}], {weights}), {model.last_temperature_!r})"
            )
            return module.function("average", "The weighted average of the members.", [line])
        if isinstance(model, Calibrated):
            inner = self.function(model.estimator_, ranges)
            line = f"return tempered({inner}(cells), {model.temperature_!r})"
            return module.function("calibrated", "ln P(c|x), with the temperature.", [line])
        if isinstance(model, Binned):
            keys: dict[Column, Keys] = {
                j: {x: n for n, x in enumerate(range_names(tuple(edges)))}
                for j, edges in model.edges_.items()
            }
            inner, lines = self.function(model.estimator_, {**ranges, **keys}), [self.unpack]
            for j, edges in model.edges_.items():
                lines.append(f"{self.cell[j]} = range_of({self.cell[j]}, {module.table(j, edges)})")
            lines.append(f"return {inner}([{', '.join(self.cell.values())}])")
            return module.function(
                "binned", "Each measurement becomes the number of its range.", lines
            )
        return self.log_joints(fitted(model), ranges)

    def log_joints(self, model: Fitted, ranges: Mapping[Column, Keys]) -> str:
        lines, keys = [self.unpack], dict[Column, Keys]()
        for j, column in model.columns.items():
            if column.takes == "categories":
                values = ordered(column.support().values)
                keys[j] = {x: ranges[j].get(x, x) if j in ranges else x for x in values}
                if self.read_as[j] != "categories":  # so it has not been checked against them yet
                    known = self.module.table(j, {*keys[j].values()})
                    lines.append(f"{self.cell[j]} = if_known({self.cell[j]}, {known})")
            elif isinstance(column, views.WordCounts):  # words never seen carry no evidence
                x, known = self.cell[j], self.module.table(j or "words", set(self.words[j]))
                if self.read_as[j] == "text":
                    lines.append(f"{x} = [word for word in {x} or () if word in {known}]")
                else:
                    lines.append(f"{x} = [(word, n) for word, n in {x} if n and word in {known}]")
        grouped = {j for group in model.groups for j in group.names}
        for k, log_prior in enumerate(model.estimates.joint.log_prior):
            lines.append(f"z{k} = {log_prior!r}  # ln P(c, x) for {show(model.classes[k])}")
            if log_prior > -inf:
                terms = [self.group(group, k, keys) for group in model.groups]
                terms += [
                    self.term(model.columns[j], [(k, 1)], keys.get(j))
                    for j in model.columns
                    if j not in grouped
                ]
                lines += [f"z{k} += {term}" for term in terms if term]
        lines.append(f"return settled([{', '.join(f'z{k}' for k in range(len(model.classes)))}])")
        return self.module.function("log_joints", "ln P(c) + ln P(x|c) for each class.", lines)

    def log_odds(self, model: Fitted, scale: float) -> list[str]:
        """The lines that compute z = ln P(c₂, x) − ln P(c₁, x), times `scale`."""
        signs, (first, second) = [(0, -scale), (1, scale)], model.estimates.joint.log_prior
        self.constant = scale * (second - first)
        self.is_finite = isfinite(self.constant)
        terms = [(j, self.term(column, signs, None)) for j, column in model.columns.items()]
        lines = [
            f"z += {term}" + f"  # {show(j, 40)}" * (j is not None) for j, term in terms if term
        ]
        note = "  # with each Gaussian's constant, which a missing cell takes back"
        return [f"z = {self.constant!r}" + note * ("is None" in "".join(lines)), *lines]

    def term(
        self, column: views.ColumnView, signs: Sequence[tuple[int, float]], keys: Keys | None
    ) -> str:
        """Source for Σ sign × ln P(cell|class k), over the (k, sign) of `signs`."""
        x = self.cell[column.name]
        densities = [(column.densities[k], sign) for k, sign in signs]

        def total(part: Callable[[Any], float]) -> float:
            value = float(sum(sign * part(own) for own, sign in densities))
            self.is_finite = self.is_finite and isfinite(value)
            return value

        if isinstance(column, views.Measurements):
            # Measured from the narrowest class's mean, it is a·d² + b·d + c with no large terms.
            centre = min((own for own, _ in densities), key=lambda own: own.variance).mean
            a = total(lambda own: -1 / own.twice_variance)
            b = total(lambda own: (own.mean - centre) / own.variance)
            c = total(lambda own: own.log_density(centre))
            varying = f"(d := {x} - {centre!r}) * ({a!r} * d + {b!r})".replace("+ -", "- ")
            if len(signs) == 2 and abs(c) < 1000:  # adding c once, in advance, is faster
                self.constant += c
                return f"{-c!r} if {x} is None else {varying}"
            return f"0.0 if {x} is None else {varying} + {c!r}"
        if isinstance(column, views.OwnDistribution):  # Poisson's; ln x! is the same in each class
            slope, rate = (
                total(lambda own: log(own.parameters["rate"])),
                total(lambda own: own.parameters["rate"]),
            )
            return f"0.0 if {x} is None else {slope!r} * {x} - {rate!r}"
        if isinstance(column, views.Categories):
            keys = keys or {value: value for value in ordered(column.support().values)}
            logs = {key: total(methodcaller("log_density", value)) for value, key in keys.items()}
            return f"{self.module.table(f'{column.name} logs', {**logs, None: 0.0})}[{x}]"
        if isinstance(column, views.Unused):  # its cell is still checked
            return f"0.0 if {x} is None else 0.0 * {x}" if len(signs) == 2 else ""
        return self.words_term(column, densities, total)

    def words_term(self, column: views.ColumnView, densities: Sequence[Any], total: Total) -> str:
        x, words = self.cell[column.name], self.words[column.name]
        table = partial(self.module.table, column.name or "words")
        is_text = self.read_as[column.name] == "text"
        if isinstance(column, views.WordFlags):
            [(own, _)], vocabulary = densities, table(set(words))
            odds = table(sparse({word: own.log_odds(word) for word in words}))
            q = table(sparse({} if is_text else {word: own.log_q(word) for word in words}))
            empty = table((own.log_empty_text, own.required.intersection(words)))
            bag = f"[(word, True) for word in set({x})]" if is_text else x
            return f"0.0 if {x} is None else word_flags({bag}, {vocabulary}, {odds}, {q}, {empty})"
        logs = {word: total(methodcaller("log_density", Bag([word]))) for word in words}
        some, other = (logs, 0.0) if len(densities) == 2 else sparse(logs)
        self.weights = table(some)
        if is_text:
            return f"sum(map({self.weights}.get, {x} or (), repeat({other!r})))"
        return f"word_counts({x}, {self.weights}, {other!r})"

    def group(self, group: Group, k: int, keys: Mapping[Column, Keys]) -> str:
        """Source for ln P(some columns that depend on each other|class k)."""
        own, table = group.densities[k], self.module.table
        if isinstance(group, Covariance):
            cells = ", ".join(self.cell[group.names[j]] for j in own.used)
            sigma = table("sigma", [[own.sigma[j][n] for n in own.used] for j in own.used])
            mu = table("mu", [own.mu[j] for j in own.used])
            kept = self.module.define("kept", f"{{}}  # densities of {sigma} and {mu}")
            return f"joint_normal([{cells}], {mu}, {sigma}, {kept})"
        cells, keys_of = (
            ", ".join(self.cell[j] for j in group.names),
            [keys[j] for j in group.names],
        )

        def table_of(j: int, log_p: Callable[[Hashable], float]) -> Table:
            return sparse({key: log_p(value) for value, key in keys_of[j].items()})

        if isinstance(group, Branches):
            nodes = []
            for j, i in reversed(own.parents.items()):
                parents = {None: None} if i is None else keys_of[i]
                tables = {
                    key: table_of(j, lambda x_j: own.log_factor((j, x_i, x_j)))  # noqa: B023
                    for x_i, key in parents.items()
                }
                nodes += [(j, i, list(keys_of[j].values()), tables)] if keys_of[j] else []
            return f"tree([{cells}], {table('tree', nodes)})"
        spodes: list[dict[Hashable, list[Table]]] = [{} for _ in keys_of]
        for i, values in enumerate(keys_of):
            for x_i, key in values.items():
                if spode := own.spode((i, x_i)):
                    spodes[i][key] = [
                        table_of(j, lambda x_j: spode.log_factor((j, x_i if j == i else x_j)))  # noqa: B023
                        for j in range(len(keys_of))
                    ]
        alone = [table_of(j, each.log_density) for j, each in enumerate(own.tables)]
        both = f"{table('spodes', spodes)}, {table('naive', alone)}"
        return f"averaged_parents([{cells}], {both}, {own.log_prior!r})"


def sparse(logs: Mapping[Hashable, float]) -> Table:
    """The entries that differ from the commonest one, and that one.

    >>> sparse({"a": -1.0, "b": -2.0, "c": -2.0})
    ({'a': -1.0}, -2.0)
    """
    [(other, _)] = Counter(logs.values()).most_common(1) or [(0.0, 0)]
    return {key: log_p for key, log_p in logs.items() if log_p != other}, other
