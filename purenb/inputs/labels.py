"""Read the labels and weights that go with each chunk of rows, and sort the rows by class."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from itertools import compress, islice
from typing import Any, TypeVar, cast

from ..errors import RowError, numbered, show
from ..maths.vectors import Vector, Weights
from .cells import are_numbers, category, each_row, is_missing, is_number, number
from .rows import chunks, is_array
from .source import CHUNK_CELLS, Chunk, Source

Label = Hashable
Key = TypeVar("Key")
T = TypeVar("T")


def one_per_row(values: object, name: str) -> Iterator[object]:
    if type(values) is list:
        return iter(values)
    if is_array(values):
        from . import arrays

        return iter(arrays.read_vector(values, name))
    if isinstance(values, (str, bytes, Mapping, Set)) or not isinstance(values, Iterable):
        raise ValueError(f"{name} should be a 1d array or a list, not {show(values)}")
    return iter(values)


def in_step(
    X: Source,
    y: object,
    sample_weight: object = None,
    most_cells: int = CHUNK_CELLS,
    unknown_labels: bool = False,
) -> Iterator[Chunk]:
    """The rows in chunks, with their checked labels and weights. Unequal lengths are an error."""
    labels = one_per_row(y, "y")
    weights = None if sample_weight is None else one_per_row(sample_weight, "sample_weight")

    def take(stream: Iterator[object], numbers: Sequence[int], name: str) -> list[object]:
        values = list(islice(stream, len(numbers)))
        if len(values) < len(numbers):
            raise ValueError(f"X has more rows than the {numbers[len(values)]} of {name}")
        return values

    for _, numbers, rows, _, _ in chunks(X, most_cells):
        with numbered(numbers):
            given = take(labels, numbers, "y")
            classes = each_row(label_or_none, given) if unknown_labels else checked_labels(given)
            shares = checked_weights(take(weights, numbers, "sample_weight")) if weights else ()
        yield Chunk(X, numbers, rows, classes, shares)
    for name, stream in ("y", labels), ("sample_weight", weights or ()):
        for _ in stream:
            raise ValueError(f"{name} is longer than the {numbers[-1] + 1} rows of X")


def label_or_none(value: object) -> Label:
    return None if is_missing(value) else label(value)


def label(value: object) -> Label:
    if type(value) in (str, int, bool):
        return value
    try:
        checked: Any = category(value)
    except RowError:
        raise RowError(f"the label {show(value)} is not hashable; y is a flat list") from None
    if checked is None:
        raise RowError("the label is missing")
    if is_number(checked) and checked % 1 != 0:
        raise RowError(f"the label {show(value)} looks continuous, and classes must be discrete")
    return cast(Label, checked)


def weight(value: object) -> float:
    try:
        checked = number(value)
    except RowError as error:
        raise RowError(f"the sample_weight {error.cause}") from None
    if checked is None or checked < 0:
        raise RowError(f"the sample_weight must be 0 or more, not {show(value)}")
    return checked


def checked_weights(weights: list[Any]) -> list[float]:
    if {*map(type, weights)} <= {int, float} and are_numbers([weights]) and min(weights) >= 0:
        return weights
    return each_row(weight, weights)


def checked_labels(labels: list[Any]) -> list[Label]:
    return labels if {*map(type, labels)} <= {str, int} else each_row(label, labels)


def by_class(
    rows: Sequence[T], labels: Sequence[Label], weights: Vector
) -> dict[Label, tuple[list[T], Weights]]:
    """The rows of each class, with their weights. A row of weight 0 is no row at all."""
    if not weights:
        return {c: (group, None) for c, group in grouped(labels, rows).items()}
    labels = list(compress(labels, weights))
    shares = grouped(labels, filter(None, weights))
    return {c: (group, shares[c]) for c, group in grouped(labels, compress(rows, weights)).items()}


def grouped(keys: Iterable[Key], items: Iterable[T]) -> dict[Key, list[T]]:
    groups = defaultdict(list)
    for key, item in zip(keys, items):
        groups[key].append(item)
    return groups


def sorted_classes(labels: Iterable[Any]) -> list[Label]:
    labels = list(labels)
    try:
        return sorted(labels)
    except TypeError:
        raise ValueError(
            f"the labels cannot be sorted; give them one type: {show(labels)}"
        ) from None


def declared_classes(classes: object) -> list[Label]:
    try:
        given = classes if isinstance(classes, Set) else one_per_row(classes, "classes")
        return sorted_classes(set(map(label, given)))
    except RowError as error:
        raise ValueError(f"classes: {error.cause}") from None
