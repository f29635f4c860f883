"""AutoBayes: try several classifiers on the training rows, and average the best of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from math import inf
from typing import TYPE_CHECKING
from warnings import warn

from ..errors import rows_from
from ..inputs.bags import Tokenizer
from ..inputs.parameters import Parameters, refuse
from ..inputs.rows import as_table, chunks
from ..inputs.source import Source
from ..likelihoods.base import Column
from ..maths.averaging import log_average
from ..maths.calibration import tempered
from ..maths.vectors import Vector
from .binned import naive_model
from .calibrated import Calibrated
from .candidates import DEFAULT, Work, affordable
from .categorical import Declared
from .folds import Trial, cross_validate, folds
from .gaussian import GaussianBayes
from .kinds import Kind
from .learned import Writes
from .members import LEAST_WEIGHT, Members, Weighted
from .predictor import T
from .replay import Replay, kept, rereadable
from .wrapper import Wrapper, unfitted

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation


class AutoBayes(Wrapper):
    """A weighted average of calibrated classifiers. `weights_` has each member's weight.

    `estimator_` is the heaviest member, and `others_` has the rest. `progress` is called with a
    line of text before each candidate is tried.
    """

    choices = ("weights_", "scores_", "last_temperature_")
    _tags = {"string": True}
    weights_: Weighted
    others_: list[Calibrated]

    def __init__(
        self,
        *,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Declared | None = None,
        tokenizer: Tokenizer = None,
        ngrams: int = 1,
        progress: Callable[[str], object] | None = None,
    ) -> None:
        self._keep(locals())

    @property
    def chosen_(self) -> str:
        return next(iter(self.members_))

    @property
    def members_(self) -> dict[str, Calibrated]:
        """{name: member}, the heaviest first."""
        return dict(zip(self.weights_, [self.estimator_, *self.others_]))

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        report = self.progress or (lambda line: None)
        if not callable(report):
            raise refuse("progress", "None or a function, such as print", report)
        given = {name: value for name, value in parameters.items() if name != "progress"}
        naive, splits = naive_model(data.sample, given), list(folds(data.sample))
        work = Work(splits, data.sample.numbers[-1] + 1, len(naive.learned_.classes))
        tried, trials = affordable(naive, given, work), dict[str, Trial]()
        for n, (name, candidate) in enumerate(tried.items(), 1):
            report(f"trying model {n} of {len(tried)}: {name}")
            with suppress(ValueError):  # it does not suit these rows
                trial = cross_validate(partial(unfitted, candidate.model), splits)
                if trial.loss < inf and trial.weights == trials.get(DEFAULT, trial).weights:
                    trials[name] = trial
        trained: dict[str, Calibrated] = {}

        def train(name: str) -> None:
            report(f"training {name}")
            member, inner = Calibrated(tried[name].model), unfitted(tried[name].model)
            train_inner(inner, data)
            member.temperature_ = trials.get(name, Trial()).temperature
            member.estimator_, member._cloned, trained[name] = inner, self._cloned, member

        weights, self.last_temperature_ = {DEFAULT: 1.0}, 1.0
        while trials:
            members = Members(trials, {name: each.to_predict for name, each in tried.items()})
            chosen = members.best(list(trials))
            if DEFAULT in trials and all(type(tried[x].model) is GaussianBayes for x in chosen):
                chosen = scaled({**chosen, DEFAULT: LEAST_WEIGHT / 4})  # it can learn an empty cell
            try:
                for name in (name for name in chosen if name not in trained):
                    train(name)
            except ValueError:  # it fails on rows outside the sample, so choose again without it
                del trials[name]
            else:
                weights, self.last_temperature_ = chosen, members.last_temperature(chosen)
                break
        else:
            train(DEFAULT)  # if it fails too, this reports the fault
        self.scores_ = {name: trial.loss for name, trial in trials.items()}
        vars(self).update(as_attributes(weights, trained))

    def _planned(self, X: Source, y: object, classes: object, weights: object) -> Writes:
        """A member that cannot learn these rows drops out. If none can, that is an error."""
        classes = kept(classes)
        read, writes, failures = rereadable(self._read, X, y, weights), [], {}
        for name, member in self.members_.items():
            rows, labels, shares = read()
            try:
                writes += member._planned(rows, labels, classes, shares)
            except ValueError as error:
                failures[name] = error
        if len(failures) == len(self.weights_):
            raise failures[self.chosen_]
        for name, failure in failures.items():
            warn(
                f"{name} cannot learn these rows, so it has left the average: {failure}",
                stacklevel=3,
            )
        if failures:
            rest = scaled({name: w for name, w in self.weights_.items() if name not in failures})
            changes = as_attributes(rest, self.members_) | {"last_temperature_": 1.0}
            writes += [
                (self.members_[next(iter(rest))].origin_, self.origin_),
                (vars(self), changes),
            ]
        return writes

    def merge(self, other: Self) -> Self:
        merged = super().merge(other)
        merged.others_ = list(map(Calibrated.merge, self.others_, other.others_))
        return merged

    def _apply(self, formula: Callable[[Vector], T], X: object) -> list[T]:
        members, source = list(self.members_.values()), self._read(X)
        if len(members) == 1:
            return members[0]._apply(formula, source)
        weights, results = list(self.weights_.values()), list[T]()
        for chunk in chunks(source.rows):
            with rows_from(len(results)):
                said = [member._apply(list, source._replace(rows=chunk)) for member in members]
            averages = (log_average(logs, weights) for logs in zip(*said))
            results += [formula(tempered(each, self.last_temperature_)) for each in averages]
        if not results:
            raise ValueError("X has no rows")
        return results

    def explain(self, row: object, *, lang: str = "en") -> Explanation:
        from ..explain.steps import Average

        working = super().explain(row, lang=lang)
        if working.log_posterior is None:
            return working
        X = as_table(row)
        said = {name: member._apply(list, X)[0] for name, member in self.members_.items()}
        [logs] = self._apply(list, X)
        return working.averaged(Average(self.weights_, said, self.last_temperature_), logs)


def scaled(weights: Weighted) -> Weighted:
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def as_attributes(weights: Weighted, members: Mapping[str, Calibrated]) -> dict[str, object]:
    heaviest, *others = map(members.__getitem__, weights)
    return {"weights_": weights, "estimator_": heaviest, "others_": others}
