"""Choose the members of a weighted average, from what each candidate said of rows left out."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from math import exp, log

from ..maths.averaging import em_step, log_average
from ..maths.calibration import best_temperature, tempered
from ..maths.vectors import dot
from .folds import Trial

ROUNDS = 40  # of EM
LEAST_WEIGHT = 0.04
MOST_COST = 3  # of a prediction, as a multiple of the heaviest member's
Weighted = dict[str, float]  # {a member's name: its weight}, the heaviest first


class Members:
    """All the `trials` are of the same rows. `costs` has the time that each takes to predict."""

    def __init__(self, trials: Mapping[str, Trial], costs: Mapping[str, float]) -> None:
        self.trials, self.costs, self.rows = trials, costs, next(iter(trials.values()))
        self.chances = {  # each member's calibrated probability of each row's true class
            name: [max(exp(tempered(logs, trial.temperature)[k]), 1e-300) for logs, k in trial.said]
            for name, trial in trials.items()
        }

    def weighted(self, names: Collection[str]) -> Weighted:
        """The weights of least log loss, by EM. Members of little weight are dropped."""
        chances = list(zip(*[self.chances[name] for name in names]))
        weights = [1 / len(names)] * len(names)
        for _ in range(ROUNDS):
            weights = em_step(weights, chances, self.rows.weights)
        found = dict(sorted(zip(names, weights), key=lambda each: -round(each[1], 9)))
        light = [name for name in found if found[name] < LEAST_WEIGHT]
        return self.weighted(list(found)[: -((len(light) + 1) // 2)]) if light else found

    def loss(self, weights: Weighted) -> float:
        chances, each = zip(*[self.chances[name] for name in weights]), list(weights.values())
        return -dot([log(dot(each, row)) for row in chances], self.rows.weights)

    def best(self, names: Collection[str]) -> Weighted:
        """While prediction would take too long, drop the member that is least missed."""
        weights = self.weighted(names)
        while (
            sum(map(self.costs.__getitem__, weights)) > MOST_COST * self.costs[next(iter(weights))]
        ):
            fewer = [[name for name in weights if name != dropped] for dropped in weights]
            weights = min(map(self.weighted, fewer), key=self.loss)
        return weights

    def last_temperature(self, weights: Weighted) -> float:
        """An average of calibrated members tends to be less sure than it could be."""
        if len(weights) == 1:
            return 1.0
        trials, each = [self.trials[name] for name in weights], list(weights.values())
        averages = []
        for row in zip(*[trial.said for trial in trials]):
            logs = [tempered(own, trial.temperature) for (own, _), trial in zip(row, trials)]
            averages.append((log_average(logs, each), row[0][1]))
        return best_temperature(averages, self.rows.weights)
