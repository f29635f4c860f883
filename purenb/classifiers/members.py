"""Choose the members of a weighted average, from what each candidate said of rows left out."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from math import ceil, exp, inf, log

from ..maths.averaging import em_step, log_average
from ..maths.calibration import best_temperature, tempered
from ..maths.vectors import dot
from .candidates import DEFAULT, Candidate
from .estimator import unfitted
from .folds import Fold, Trial, cross_validate
from .gaussian import GaussianBayes

ROUNDS = 40  # of EM
LEAST_WEIGHT = 0.04
MOST_COST = 2.5  # the estimated time of a prediction, as a multiple of the heaviest member's
Weighted = dict[str, float]  # {a member's name: its weight}, the heaviest first


def trials_of(
    candidates: Mapping[str, Candidate], splits: Sequence[Fold], report: Callable[[str], object]
) -> dict[str, Trial]:
    """The trial of each candidate that can score the same rows as the default model."""
    trials: dict[str, Trial] = {}
    for n, (name, candidate) in enumerate(candidates.items(), 1):
        report(f"trying model {n} of {len(candidates)}: {name}")
        with suppress(ValueError):  # it does not suit these rows
            trial = cross_validate(partial(unfitted, candidate.model), splits)
            same_rows = trial.weights == trials.get(DEFAULT, trial).weights
            if same_rows and trial.loss < inf:
                trials[name] = trial
    return trials


def average_of(
    trials: Mapping[str, Trial], candidates: Mapping[str, Candidate]
) -> tuple[Weighted, float]:
    """The members' weights, and the temperature of their average."""
    if not trials:
        return {DEFAULT: 1.0}, 1.0
    members = Members(trials, {name: each.to_predict for name, each in candidates.items()})
    weights = members.best(list(trials))
    if DEFAULT in trials and all(type(candidates[x].model) is GaussianBayes for x in weights):
        weights = scaled({**weights, DEFAULT: LEAST_WEIGHT / 4})  # it can learn an empty cell later
    return weights, members.last_temperature(weights)


def scaled(weights: Weighted) -> Weighted:
    return {name: weight / sum(weights.values()) for name, weight in weights.items()}


def without(dropped: Collection[str], weights: Weighted) -> Weighted:
    """The other members, with weights that add up to 1 again."""
    return scaled({name: weight for name, weight in weights.items() if name not in dropped})


class Members:
    """All the `trials` are of the same rows. `costs` has the time that each takes to predict."""

    def __init__(self, trials: Mapping[str, Trial], costs: Mapping[str, float]) -> None:
        self.trials, self.costs = trials, costs
        self.row_weights = next(iter(trials.values())).weights
        self.chances = {  # each member's calibrated probability of each row's true class
            name: [max(exp(tempered(logs, trial.temperature)[k]), 1e-300) for logs, k in trial.said]
            for name, trial in trials.items()
        }

    def weighted(self, names: Collection[str]) -> Weighted:
        """The weights of least log loss, by EM. Members of little weight are dropped."""
        chances = list(zip(*[self.chances[name] for name in names]))
        weights = [1 / len(names)] * len(names)
        for _ in range(ROUNDS):
            weights = em_step(weights, chances, self.row_weights)
        found = dict(sorted(zip(names, weights), key=lambda each: -round(each[1], 9)))
        n_light = sum(weight < LEAST_WEIGHT for weight in found.values())
        n_dropped = ceil(n_light / 2)  # only half at a time, since the others may then gain weight
        return self.weighted(list(found)[:-n_dropped]) if n_dropped else found

    def loss(self, weights: Weighted) -> float:
        chances, each = zip(*[self.chances[name] for name in weights]), list(weights.values())
        return -dot([log(dot(each, row)) for row in chances], self.row_weights)

    def is_fast_enough(self, weights: Weighted) -> bool:
        costs = [self.costs[name] for name in weights]
        return sum(costs) <= MOST_COST * costs[0]

    def best(self, names: Collection[str]) -> Weighted:
        """Drop the member that is least missed, until prediction is fast enough.

        EM is slow, so a member is judged by the loss of the others at their present weights. Of
        all the fast averages that appear on the way, the one of least log loss is taken.
        """
        tried = [weights := self.weighted(names)]
        while not self.is_fast_enough(weights):
            least_loss, *others = sorted((without([x], weights) for x in weights), key=self.loss)
            weights = self.weighted(least_loss)
            tried += [weights, *map(self.weighted, filter(self.is_fast_enough, others))]
        return min(filter(self.is_fast_enough, tried), key=self.loss)

    def last_temperature(self, weights: Weighted) -> float:
        """An average of calibrated members tends to be less sure than it could be."""
        if len(weights) == 1:
            return 1.0
        trials, each = [self.trials[name] for name in weights], list(weights.values())
        averages = []
        for row in zip(*[trial.said for trial in trials]):
            logs = [tempered(own, trial.temperature) for (own, _), trial in zip(row, trials)]
            averages.append((log_average(logs, each), row[0][1]))
        return best_temperature(averages, self.row_weights)
