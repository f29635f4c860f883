"""AutoBayes: try a few classifiers on the training rows, and keep the best one, calibrated."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from math import inf

from ..inputs.bags import Tokenizer
from ..inputs.parameters import Parameters, refuse
from ..likelihoods.base import Column
from .binned import naive_model
from .calibrated import Calibrated
from .candidates import Work, affordable
from .categorical import Declared
from .folds import cross_validate, folds
from .kinds import Kind
from .replay import Replay
from .wrapper import Wrapper, unfitted


class AutoBayes(Wrapper):
    """The candidate of least cross-validated log loss. `scores_` has the loss of each one.

    `progress` is called with a line of text before each candidate is tried.
    """

    choices = ("chosen_", "scores_")
    _tags = {"string": True}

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

    def _inner_parameters(self) -> dict[str, object]:
        return {}

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        given = {name: value for name, value in parameters.items() if name != "progress"}
        naive, splits = naive_model(data.sample, given), list(folds(data.sample))
        work = Work(splits, data.sample.numbers[-1] + 1, len(naive.learned_.classes))
        models = affordable(naive, given, work)
        report = self.progress or (lambda line: None)
        if not callable(report):
            raise refuse("progress", "None or a function, such as print", report)
        self.scores_: dict[str, float] = {}
        temperatures = dict.fromkeys(models, 1.0)
        for n, (name, model) in enumerate(models.items(), 1):
            report(f"trying model {n} of {len(models)}: {name}")
            with suppress(ValueError):  # it does not suit these rows
                temperatures[name], score = cross_validate(partial(unfitted, model), splits)
                if score < inf:
                    self.scores_[name] = score
        # If the best model fails on rows outside the sample, try the next, and MixedNB last.
        for name in [*sorted(self.scores_, key=self.scores_.__getitem__), "MixedNB()"]:
            self.chosen_ = name
            report(f"training {self.chosen_}")
            inner = unfitted(models[self.chosen_])
            try:
                train_inner(inner, data)
            except ValueError:
                if self.chosen_ == "MixedNB()":
                    raise
                del self.scores_[self.chosen_]
                continue
            self.estimator_ = Calibrated(models[self.chosen_])
            self.estimator_.temperature_, self.estimator_.estimator_ = temperatures[name], inner
            self.estimator_._cloned = self._cloned
            return
