"""AutoBayes: try several classifiers on the training rows, and average the best of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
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
from .candidates import Work, affordable
from .categorical import Declared
from .folds import Trial, folds
from .gaussian import GaussianBayes
from .kinds import Kind
from .learned import Writes
from .members import Weighted, average_of, scaled, trials_of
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
        candidates = affordable(naive, given, work)
        trials = trials_of(candidates, splits, report)
        trained: dict[str, Calibrated] = {}
        weights, temperature = average_of(trials, candidates)
        while untrained := [name for name in weights if name not in trained]:
            name = untrained[0]
            report(f"training {name}")
            member = Calibrated(candidates[name].model)
            member.estimator_, member._cloned = unfitted(member.estimator), self._cloned
            member.temperature_ = trials.get(name, Trial()).temperature
            try:
                train_inner(member.estimator_, data)
                trained[name] = member
            except ValueError:  # it fails on rows outside the sample, so choose again without it
                if trials.pop(name, None) is None:
                    raise
                weights, temperature = average_of(trials, candidates)
        self.last_temperature_ = temperature
        self.scores_ = {name: trial.loss for name, trial in trials.items()}
        vars(self).update(as_attributes(weights, trained))

    def _planned(self, X: Source, y: object, classes: object, weights: object) -> Writes:
        """A member that cannot learn these rows drops out. If none can, that is an error."""
        classes = kept(classes)
        read, writes, failures = rereadable(self._read, X, y, weights), [], {}
        for name, member in self.members_.items():
            try:
                if type(inner := member.estimator_) is GaussianBayes:  # a new class may be singular
                    rows, labels, row_weights = read()
                    copy(inner).partial_fit(rows, labels, classes, row_weights).estimates_  # noqa: B018
                rows, labels, row_weights = read()
                writes += member._planned(rows, labels, classes, row_weights)
            except ValueError as error:
                failures[name] = error
        if len(failures) == len(self.weights_):
            raise failures[self.chosen_]
        for name, failure in failures.items():
            cause = str(getattr(failure, "cause", failure)).partition(";")[0]  # without its advice
            warn(f"{name} has left the average: {cause}", stacklevel=3)
        if failures:
            rest = scaled({name: w for name, w in self.weights_.items() if name not in failures})
            heaviest = self.members_[next(iter(rest))]
            writes.append((heaviest.origin_, self.origin_))  # `origin_` is the heaviest member's
            changes = as_attributes(rest, self.members_) | {"last_temperature_": 1.0}
            writes.append((vars(self), changes))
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


def as_attributes(weights: Weighted, members: Mapping[str, Calibrated]) -> dict[str, object]:
    heaviest, *others = map(members.__getitem__, weights)
    return {"weights_": weights, "estimator_": heaviest, "others_": others}
