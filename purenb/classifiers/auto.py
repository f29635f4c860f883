"""AutoBayes: try several classifiers on the training rows, and average the best of them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from copy import copy
from typing import TYPE_CHECKING
from warnings import warn

from ..errors import SpellingError
from ..inputs.bags import Tokenizer
from ..inputs.examples import Examples
from ..inputs.parameters import refuse
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Label
from ..maths.averaging import log_average
from ..maths.calibration import tempered
from .binned import naive_model
from .calibrated import Calibrated
from .candidates import Work, affordable
from .categorical import Declared
from .estimator import unfitted
from .folds import Trial, folds
from .gaussian import GaussianBayes
from .kinds import Kind
from .learned import Writes, write
from .members import Weighted, average_of, trials_of, without
from .wrapper import Train, Wrapper

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation


class AutoBayes(Wrapper):
    """A weighted average of calibrated classifiers. `weights_` has each member's weight.

    `estimator_` is the heaviest member, the one of largest weight. `others_` has the rest.
    `progress` is called with a line of text before each candidate is tried.
    """

    choices = ("weights_", "scores_", "last_temperature_")
    _tags = {"string": True}
    weights_: Weighted
    estimator_: Calibrated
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

    def _choose(self, data: Examples, sample: Chunk, train: Train) -> None:
        report = self.progress or (lambda line: None)
        if not callable(report):
            raise refuse("progress", "None or a function, such as print", report)
        given = {name: value for name, value in self._parameters().items() if name != "progress"}
        naive, splits = naive_model(sample, given), list(folds(sample))
        work = Work(splits, sample.numbers[-1] + 1, len(naive.learned_.classes))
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
                train(member.estimator_, data)
                trained[name] = member
            except ValueError:  # it fails on rows outside the sample, so choose again without it
                if trials.pop(name, None) is None:
                    raise
                weights, temperature = average_of(trials, candidates)
        self.last_temperature_ = temperature
        self.scores_ = {name: trial.loss for name, trial in trials.items()}
        vars(self).update(as_attributes(weights, trained))

    def _plan_later_rows(self, data: Examples, classes: list[Label] | None) -> Writes:
        """A member that cannot learn these rows drops out. If none can, that is an error."""
        data, writes, failures = data.rereadable(), [], {}
        for name, member in self.members_.items():
            try:
                if type(member.estimator_) is GaussianBayes:  # a new class may make it singular
                    updated = copy(member.estimator_)
                    write(updated._plan_partial_fit(data, classes))
                    updated.estimates_  # noqa: B018 (this fails if it is singular)
                writes += member._plan_later_rows(data, classes)
            except SpellingError:  # the rows are at fault, though only one member checks this
                raise
            except ValueError as error:
                failures[name] = error
        if len(failures) == len(self.weights_):
            raise failures[self.chosen_]
        for name, failure in failures.items():
            cause = str(getattr(failure, "cause", failure)).partition(";")[0]  # without its advice
            warn(f"{name} has left the average: {cause}", stacklevel=4)
        if failures:
            rest = without(failures, self.weights_)
            heaviest = self.members_[next(iter(rest))]
            writes.append((heaviest.origin_, self.origin_))  # `origin_` is the heaviest member's
            changes = as_attributes(rest, self.members_) | {"last_temperature_": 1.0}
            writes.append((vars(self), changes))
        return writes

    def merge(self, other: Self) -> Self:
        merged = super().merge(other)
        merged.others_ = list(map(Calibrated.merge, self.others_, other.others_))
        return merged

    def _scores(self, chunk: Chunk) -> list[list[float]]:
        by_member = [member._scores(chunk) for member in self.members_.values()]
        if len(by_member) == 1:
            return by_member[0]
        weights = list(self.weights_.values())
        return [
            tempered(log_average(logs, weights), self.last_temperature_) for logs in zip(*by_member)
        ]

    def _explain(self, one_row: Chunk, lang: str) -> Explanation:
        from ..explain.steps import Average

        working = self.estimator_._explain(one_row, lang)
        if working.log_posterior is None:
            return working
        by_member = {name: member._scores(one_row)[0] for name, member in self.members_.items()}
        [logs] = self._scores(one_row)
        return working.averaged(Average(self.weights_, by_member, self.last_temperature_), logs)


def as_attributes(weights: Weighted, members: Mapping[str, Calibrated]) -> dict[str, object]:
    heaviest, *others = map(members.__getitem__, weights)
    return {"weights_": weights, "estimator_": heaviest, "others_": others}
