"""AutoBayes: try a few classifiers on the training rows, and keep the best one, calibrated."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import inf

from ..inputs.parameters import Parameters, refuse
from ..likelihoods.base import Column
from .binned import Binned, naive_model
from .calibrated import Calibrated, cross_validate
from .categorical import Declared
from .estimator import Estimator
from .gaussian import GaussianBayes
from .kinds import Kind
from .mixed import MixedNB
from .replay import Replay
from .seminaive import AODE, TAN
from .wrapper import Wrapper, unfitted

MOST_JOINT_COLUMNS = 100  # beyond this, a model of pairs or of a covariance takes too long to try
MOST_VALUES_IN_A_TREE = 50  # for a missing cell, TAN adds up all the values of its column


def candidates(naive: MixedNB, given: Parameters) -> Iterator[tuple[str, Estimator]]:
    """The models that suit the columns of `naive`, each with its name. The simplest come first."""
    kinds = list(naive.kinds_.values())
    n_numbers, n_categories = kinds.count("gaussian"), kinds.count("categorical")
    yield "MixedNB()", MixedNB(**given)
    if "text" in kinds:
        yield "MixedNB(ngrams=2)", MixedNB(**given, ngrams=2)
    if n_numbers:
        yield "Binned(MixedNB(), bins=10)", Binned(MixedNB(**given), 10)
    if not 2 <= n_numbers + n_categories <= MOST_JOINT_COLUMNS:
        return
    if n_numbers == len(kinds):
        yield "GaussianBayes(shared_covariance=True)", GaussianBayes(shared_covariance=True)
        yield "GaussianBayes()", GaussianBayes()
    yield from with_bins(AODE(**given), (3, 5, 10) if n_numbers else ())
    if all(len(values) <= MOST_VALUES_IN_A_TREE for values in naive.categories_.values()):
        yield from with_bins(TAN(**given), (3, 6) if n_numbers else ())


def with_bins(model: Estimator, numbers_of_bins: Sequence[int]) -> list[tuple[str, Estimator]]:
    name = f"{type(model).__name__}()"
    if not numbers_of_bins:
        return [(name, model)]
    return [(f"Binned({name}, bins={bins})", Binned(model, bins)) for bins in numbers_of_bins]


class AutoBayes(Wrapper):
    """The candidate of least cross-validated log loss. `scores_` has each candidate's.

    `progress` is called with a line of text before each candidate is tried.
    """

    choices = ("chosen_", "scores_")
    _tags = {"string": True}

    def __init__(
        self,
        *,
        kinds: Mapping[Column, Kind] | None = None,
        categories: Declared | None = None,
        progress: Callable[[str], object] | None = None,
    ) -> None:
        self._keep(locals())

    def _inner_parameters(self) -> dict[str, object]:
        return {}

    def _choose(
        self, data: Replay, parameters: Parameters, train_inner: Callable[..., None]
    ) -> None:
        given = {name: parameters[name] for name in ("kinds", "categories")}
        models = dict(candidates(naive_model(data.sample, **given), given))
        report = self.progress or (lambda line: None)
        if not callable(report):
            raise refuse("progress", "None or a function, such as print", report)
        self.scores_: dict[str, float] = {}
        temperatures = dict.fromkeys(models, 1.0)
        for n, (name, model) in enumerate(models.items(), 1):
            report(f"trying model {n} of {len(models)}: {name}")
            with suppress(ValueError):  # it does not suit these rows
                temperatures[name], score = cross_validate(partial(unfitted, model), data.sample)
                if score < inf:
                    self.scores_[name] = score
        # The best may fail on rows outside the sample. Then the next is used, and MixedNB last.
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
