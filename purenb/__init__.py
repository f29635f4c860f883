"""Bayes classifiers in pure Python, with their mathematics checked by machine.

>>> import purenb
>>> purenb.GaussianNB().fit([[1.0], [2.0], [4.0], [5.0]], ["a", "a", "b", "b"]).predict([[4.2]])
['b']
"""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.1.0"

# Each public name is imported on first use, so a program pays only for what it calls.
# The classifiers are listed in `classifiers.MODULES`.
_MODULES = {
    "analysis": "boundary bayes_risk",
    "classifiers.given": "decide MultivariateNormal",
    "classifiers.unlabelled": "em",
    "errors": "NotFittedError RowError",
    "exporting": "export",
    "formulas": "conditional_risk minimum_risk_decision zero_one_loss posterior prior smoothed mean"
    " mean_vector variance covariance log_likelihood normal_log_density multivariate_log_density",
    "inputs.tokens": "tokenize",
    "likelihoods.distribution": "Distribution",
    "modelfile": "save load",
    "split": "train_test_split",
    "tables": "read_table",
}
_MODULE_OF = {name: module for module, names in _MODULES.items() for name in names.split()}
_PACKAGES = ("datasets", "pictures")

if TYPE_CHECKING:  # the same names, for type checkers and editors
    from . import datasets as datasets
    from . import pictures as pictures
    from .analysis import bayes_risk as bayes_risk
    from .analysis import boundary as boundary
    from .classifiers.auto import AutoBayes as AutoBayes
    from .classifiers.binned import Binned as Binned
    from .classifiers.calibrated import Calibrated as Calibrated
    from .classifiers.categorical import CategoricalNB as CategoricalNB
    from .classifiers.counts import BernoulliNB as BernoulliNB
    from .classifiers.counts import ComplementNB as ComplementNB
    from .classifiers.counts import MultinomialNB as MultinomialNB
    from .classifiers.gaussian import GaussianBayes as GaussianBayes
    from .classifiers.gaussian import GaussianNB as GaussianNB
    from .classifiers.given import BayesClassifier as BayesClassifier
    from .classifiers.given import MultivariateNormal as MultivariateNormal
    from .classifiers.given import decide as decide
    from .classifiers.mixed import MixedNB as MixedNB
    from .classifiers.risk import MinimumRisk as MinimumRisk
    from .classifiers.seminaive import AODE as AODE
    from .classifiers.seminaive import TAN as TAN
    from .classifiers.text import TextNB as TextNB
    from .classifiers.unlabelled import em as em
    from .errors import NotFittedError as NotFittedError
    from .errors import RowError as RowError
    from .exporting import export as export
    from .formulas import *  # noqa: F403
    from .inputs.tokens import tokenize as tokenize
    from .likelihoods.distribution import Distribution as Distribution
    from .modelfile import load as load
    from .modelfile import save as save
    from .split import train_test_split as train_test_split
    from .tables import read_table as read_table
else:

    def __getattr__(name: str) -> object:
        classifiers = import_module(".classifiers", __name__)
        if name in classifiers.MODULES:
            value = classifiers.classifier_named(name)
        elif name in _MODULE_OF:
            value = getattr(import_module(f".{_MODULE_OF[name]}", __name__), name)
        elif name in _PACKAGES:
            value = import_module(f".{name}", __name__)
        elif name == "__all__":
            value = sorted([*classifiers.MODULES, *_MODULE_OF, *_PACKAGES])
        else:
            raise AttributeError(f"module 'purenb' has no attribute {name!r}")
        globals()[name] = value
        return value

    def __dir__() -> list[str]:
        return __getattr__("__all__")
