"""Bayes classifiers in pure Python, with their mathematics checked by machine.

>>> import purenb
>>> purenb.GaussianNB().fit([[1.0], [2.0], [4.0], [5.0]], ["a", "a", "b", "b"]).predict([[4.2]])
['b']
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

__version__ = "0.1.0"

# Each public name is imported on first use, so a program pays only for what it calls.
_HOMES = {
    "classifiers.gaussian": "GaussianNB",
    "classifiers.multivariate": "GaussianBayes",
    "classifiers.counts": "MultinomialNB BernoulliNB",
    "classifiers.categorical": "CategoricalNB",
    "classifiers.mixed": "MixedNB",
    "classifiers.text": "TextNB",
    "classifiers.tokens": "tokenize",
    "classifiers.risk": "MinimumRisk",
    "errors": "NotFittedError RowError",
    "formulas": "conditional_risk minimum_risk_decision zero_one_loss posterior prior smoothed mean"
    " mean_vector variance covariance log_likelihood normal_log_density multivariate_log_density",
    "modelfile": "save load",
    "split": "train_test_split",
    "tables": "read_table",
}
_HOME = {name: module for module, names in _HOMES.items() for name in names.split()}
_PACKAGES = ("datasets", "pictures")

if TYPE_CHECKING:
    from . import datasets, pictures
    from .classifiers.categorical import CategoricalNB
    from .classifiers.counts import BernoulliNB, MultinomialNB
    from .classifiers.gaussian import GaussianNB
    from .classifiers.mixed import MixedNB
    from .classifiers.multivariate import GaussianBayes
    from .classifiers.risk import MinimumRisk
    from .classifiers.text import TextNB
    from .classifiers.tokens import tokenize
    from .errors import NotFittedError, RowError
    from .formulas import (
        conditional_risk,
        covariance,
        log_likelihood,
        mean,
        mean_vector,
        minimum_risk_decision,
        multivariate_log_density,
        normal_log_density,
        posterior,
        prior,
        smoothed,
        variance,
        zero_one_loss,
    )
    from .modelfile import load, save
    from .split import train_test_split
    from .tables import read_table
else:

    def __getattr__(name: str) -> Any:
        if name in _PACKAGES:
            return import_module(f".{name}", __name__)
        if name not in _HOME:
            raise AttributeError(f"module 'purenb' has no attribute {name!r}")
        value = globals()[name] = getattr(import_module(f".{_HOME[name]}", __name__), name)
        return value


def __dir__() -> list[str]:
    return __all__


__all__ = [
    "BernoulliNB",
    "CategoricalNB",
    "GaussianBayes",
    "GaussianNB",
    "MinimumRisk",
    "MixedNB",
    "MultinomialNB",
    "NotFittedError",
    "RowError",
    "TextNB",
    "conditional_risk",
    "covariance",
    "datasets",
    "load",
    "log_likelihood",
    "mean",
    "mean_vector",
    "minimum_risk_decision",
    "multivariate_log_density",
    "normal_log_density",
    "pictures",
    "posterior",
    "prior",
    "read_table",
    "save",
    "smoothed",
    "tokenize",
    "train_test_split",
    "variance",
    "zero_one_loss",
]
