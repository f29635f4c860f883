"""The edge to numpy, scipy, pandas and scikit-learn.

It loads only when one of their objects arrives, and imports only what that object proves is there.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from .errors import NotFittedError
from .inputs.rows import CHUNK_CELLS, Source, SparseRow


def read(X: Any, flat: bool) -> Source:
    """The rows of an array, a sparse matrix or a frame. `flat` says that a row is one value."""
    if flat:
        return Source(read_vector(X, "X"), is_array=True)
    names: Sequence[Any] | None = None
    categorical = []
    if hasattr(X, "columns"):
        numbers = range(len(X.columns))
        names = numbers if list(X.columns) == list(numbers) else tuple(X.columns)
    if not hasattr(X, "tocsr") and not hasattr(X, "iloc"):
        X = as_array(X)
    # These messages use the words that scikit-learn's checks look for.
    if len(X.shape) != 2:
        raise ValueError(f"X has shape {X.shape}. Reshape your data to rows by columns")
    if not X.shape[1]:
        raise ValueError(f"X has 0 feature(s) (shape={X.shape}) while a minimum of 1 is required.")
    if hasattr(X, "iloc"):
        categorical = [name for name, dtype in X.dtypes.items() if dtype.name == "category"]
    elif X.dtype.kind == "c":
        raise ValueError("Complex data not supported")
    return Source(sparse_rows(X) if hasattr(X, "tocsr") else rows(X), names, True, categorical)


def as_array(values: Any) -> Any:
    import numpy

    return values if numpy.ma.isMaskedArray(values) else numpy.asarray(values)


def to_list(block: Any) -> list[Any]:
    """Python values, with None for each of pandas' ways to be missing."""
    if hasattr(block, "iloc"):
        block = block.to_numpy(dtype=object, na_value=None, copy=True)
    return list(block.tolist())


def rows(X: Any) -> Iterator[Any]:
    step = max(1, CHUNK_CELLS // 10 // X.shape[1])
    for start in range(0, X.shape[0], step):
        yield from to_list(getattr(X, "iloc", X)[start : start + step])


def sparse_rows(X: Any) -> Iterator[SparseRow]:
    X = X.tocsr()
    if not X.has_canonical_format:  # entries at one place add up
        X = X.copy()
        X.sum_duplicates()
    ends, width = X.indptr.tolist(), X.shape[1]
    for a, b in zip(ends, ends[1:]):
        yield SparseRow(X.indices[a:b].tolist(), X.data[a:b].tolist(), width)


def read_vector(values: Any, name: str) -> list[Any]:
    """Labels, weights or texts. A single column will do."""
    if hasattr(values, "tocsr"):
        raise ValueError(f"{name} should be a 1d array, not a sparse matrix")
    values = values if hasattr(values, "iloc") else as_array(values)
    if values.ndim == 1:
        return to_list(values)
    if values.ndim != 2 or values.shape[1] != 1:
        raise ValueError(f"{name} should be a 1d array, not one of shape {values.shape}")
    return [value for (value,) in to_list(values)]


def warn_about_a_column(y: Any) -> None:
    """scikit-learn expects this warning from the models that it makes."""
    from sklearn.exceptions import DataConversionWarning

    if getattr(y, "ndim", 1) == 2:
        message = "A column-vector y was passed when a 1d array was expected"
        warnings.warn(message, DataConversionWarning, stacklevel=4)


def take(values: Any, indices: list[int]) -> Any:
    """These rows, in the same kind of container."""
    if hasattr(values, "iloc"):
        return values.iloc[indices]
    return (values.tocsr() if hasattr(values, "tocsr") else values)[indices]


def to_array(values: Any, what: str, labels: Sequence[Any]) -> Any:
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


def clone(estimator: Any) -> Any:
    from sklearn.base import clone

    params = estimator.get_params(deep=False)
    twin = type(estimator)(**{name: clone(value, safe=False) for name, value in params.items()})
    twin._cloned = True
    return twin


@cache
def not_fitted_error() -> type[Exception]:
    """An error that is both scikit-learn's NotFittedError and ours."""
    from sklearn import exceptions

    def reduce(error: Exception) -> Any:  # this class has no importable name to be pickled by
        return exceptions.NotFittedError, error.args

    bases = (exceptions.NotFittedError, NotFittedError)
    return type("NotFittedError", bases, {"__reduce__": reduce})


def tags(estimator: Any) -> Any:
    """What scikit-learn may assume about a model and its input."""
    from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags, get_tags

    kinds = {kind.__name__ for kind in type(estimator).__mro__}
    text, tables = "TextNB" in kinds, bool(kinds & {"CategoricalNB", "MixedNB"})
    if "MinimumRisk" in kinds:
        inner = get_tags(estimator.estimator)
        inputs, classifier = inner.input_tags, inner.classifier_tags
    else:
        inputs = InputTags(
            one_d_array=text,
            two_d_array=not text,
            sparse=not text,
            string=text or tables,
            categorical="CategoricalNB" in kinds,
            positive_only="MultinomialNB" in kinds,
            allow_nan="GaussianBayes" not in kinds,
        )
        classifier = ClassifierTags(poor_score=bool(kinds & {"WordClassifier", "CategoricalNB"}))
    return Tags("classifier", TargetTags(required=True), None, classifier, input_tags=inputs)
