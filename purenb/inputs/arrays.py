"""Read numpy arrays, scipy matrices and pandas frames. This loads only when one of them arrives."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

from .source import CHUNK_CELLS, Source, SparseRow


def read(X: Any) -> Source:
    """The rows of an array, a sparse matrix or a frame."""
    names: Sequence[Hashable] | None = None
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


def read_vector(values: Any, name: str) -> list[object]:
    """Labels, weights or texts. A single column will do."""
    if hasattr(values, "tocsr"):
        raise ValueError(f"{name} should be a 1d array, not a sparse matrix")
    values = values if hasattr(values, "iloc") else as_array(values)
    if values.ndim == 1:
        return to_list(values)
    if values.ndim != 2 or values.shape[1] != 1:
        raise ValueError(f"{name} should be a 1d array, not one of shape {values.shape}")
    return [value for (value,) in to_list(values)]


def as_array(values: object) -> Any:
    import numpy

    return values if numpy.ma.isMaskedArray(values) else numpy.asarray(values)


def to_list(block: Any) -> list[Any]:
    """Python values, with None for each of pandas' ways to be missing."""
    if hasattr(block, "iloc"):
        block = block.to_numpy(dtype=object, na_value=None, copy=True)
    return list(block.tolist())


def rows(X: Any) -> Iterator[object]:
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


def take(values: Any, indices: list[int]) -> object:
    """These rows, in the same kind of container."""
    if hasattr(values, "iloc"):
        return values.iloc[indices]
    return (values.tocsr() if hasattr(values, "tocsr") else values)[indices]
