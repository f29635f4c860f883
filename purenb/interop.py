"""What scikit-learn expects of a model. This loads only when arrays or scikit-learn are in use."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from .errors import NotFittedError


def to_array(values: Any, what: str, labels: Sequence[object]) -> Any:
    """A result as scikit-learn would return it. `labels` are all that a prediction could be."""
    import numpy

    if isinstance(values, dict):
        return values
    if what in ("labels", "names"):
        # numpy would turn [1, "refer"] into two strings, and tuples into rows.
        types = set(map(type, labels))
        if what == "labels" and len(types) == 1 and types <= {str, int, float, bool}:
            return numpy.array(values, dtype=numpy.array(labels).dtype)
        return numpy.fromiter(values, dtype=object, count=len(values))
    if what == "tables":  # one for each column, and their widths differ
        return [numpy.array(table) for table in values]
    return numpy.array(values)


def warn_about_a_column(y: object) -> None:
    """scikit-learn expects this warning from the models that it makes."""
    from sklearn.exceptions import DataConversionWarning

    if getattr(y, "ndim", 1) == 2:
        message = "A column-vector y was passed when a 1d array was expected"
        warnings.warn(message, DataConversionWarning, stacklevel=4)


def cloned(parameters: Mapping[str, object]) -> dict[str, object]:
    from sklearn.base import clone

    return {name: clone(value, safe=False) for name, value in parameters.items()}


@cache
def not_fitted_error() -> type[Exception]:
    """An error that is both scikit-learn's NotFittedError and ours."""
    from sklearn import exceptions

    def reduce(error: Exception) -> object:  # this class has no importable name to be pickled by
        return exceptions.NotFittedError, error.args

    bases = (exceptions.NotFittedError, NotFittedError)
    return type("NotFittedError", bases, {"__reduce__": reduce})


def tags(inner: object = None, poor_score: bool = False, **inputs: bool) -> object:
    """What scikit-learn may assume about a model. A wrapper has the tags of its `inner` model."""
    from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, get_tags

    if inner is None:
        input_tags = InputTags(**{"sparse": True, "allow_nan": True, **inputs})
        classifier_tags = ClassifierTags(poor_score=poor_score)
    else:
        input_tags, classifier_tags = get_tags(inner).input_tags, get_tags(inner).classifier_tags
    return Tags("classifier", TargetTags(True), None, classifier_tags, input_tags=input_tags)
