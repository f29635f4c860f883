"""Python values as JSON, and back with checks. A type that JSON lacks is {its name: content}."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from importlib import import_module
from math import isfinite
from typing import Any, TypeVar, Union

from .errors import show

JSON = Union[None, bool, float, str, Sequence["JSON"], Mapping[str, "JSON"]]
T = TypeVar("T")

NATIVE = {str, int, bool, type(None)}
CONTAINERS = {"tuple": tuple, "frozenset": frozenset}
# Types written as their str(): the module that has each, and how to read one back.
SPELLED: dict[str, tuple[str, Callable[[Any, str], object]]] = {
    "float": ("builtins", lambda kind, text: kind(text)),
    "Decimal": ("decimal", lambda kind, text: kind(text)),
    "Fraction": ("fractions", lambda kind, text: kind(*map(int, text.split("/", 1)))),
    "date": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "datetime": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "time": ("datetime", lambda kind, text: kind.fromisoformat(text)),
}


def ordered(values: Iterable[T]) -> list[T]:
    """Sorted. Values that cannot be compared go by their type, then by how they print."""
    listed: list[Any] = list(values)
    try:
        return sorted(listed)
    except TypeError:
        return sorted(listed, key=lambda value: (type(value).__name__, show(value, 1000)))


# Writing.


def encode(value: Any) -> JSON:
    kind = type(value)
    if kind in NATIVE or (kind is float and isfinite(value)):
        return value  # type: ignore[no-any-return]
    if kind is list:
        return encode_all(value)
    if kind is dict:
        return {"mapping": [encode_all(item) for item in value.items()]}
    if kind in CONTAINERS.values():
        return {kind.__name__: encode_all(value if kind is tuple else ordered(value))}
    if kind is bytes:
        return {"bytes": value.hex()}
    if kind.__name__ in SPELLED and SPELLED[kind.__name__][0] == kind.__module__:
        return {kind.__name__: str(value)}
    if kind.__module__ == "numpy" and type(value.item()) is not kind:
        return encode(value.item())
    raise ValueError(f"a model file cannot hold {show(value)}, a {kind.__name__}; use strings")


def encode_all(values: Collection[Any]) -> list[JSON]:
    return list(values) if {*map(type, values)} <= NATIVE else list(map(encode, values))


def encode_counts(counts: Mapping[Hashable, float]) -> dict[str, JSON]:
    """Sorted, since the order in which values were first seen would give the rows away."""
    values = ordered(counts)
    return {"values": encode_all(values), "counts": list(map(counts.__getitem__, values))}


# Reading.


def decode(value: JSON) -> Any:
    if isinstance(value, list):
        return decode_all(value)
    if not isinstance(value, dict):
        return value
    [(name, content)] = value.items()
    if name == "mapping":
        return dict(decode_all(content))
    if name in CONTAINERS:
        return CONTAINERS[name](decode_all(content))
    if name == "bytes":
        return bytes.fromhex(content)
    module, parse = SPELLED[name]
    return parse(getattr(import_module(module), name), expect(content, str))


def decode_all(values: JSON) -> list[Any]:
    listed = items(values)
    return list(listed if {*map(type, listed)} <= NATIVE else map(decode, listed))


def decode_counts(entry: JSON, total: float) -> dict[Hashable, float]:
    values = distinct(field(entry, "values"))
    return dict(zip(values, numbers(field(entry, "counts"), len(values), 0, total * (1 + 1e-6))))


def distinct(values: JSON) -> list[Hashable]:
    decoded = decode_all(values)
    if len(set(decoded)) < len(decoded):
        raise ValueError(f"{show(decoded)} repeats a value")
    return decoded


def expect(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise ValueError(f"{show(value)} stands where a {kind.__name__} belongs")
    return value


def field(entry: JSON, key: str) -> JSON:
    value: JSON = expect(entry, dict)[key]
    return value


def items(values: JSON, length: int | None = None) -> list[Any]:
    listed = expect(values, list)
    if length not in (None, len(listed)):
        raise ValueError(f"{show(values)} stands where a list of {length} belongs")
    return listed


def numbers(values: JSON, length: int | None, least: float = 0, most: float = 1e150) -> list[float]:
    """A list of numbers within a range: wide enough for training, and safe for prediction."""
    listed = items(values, length)
    numeric = {*map(type, listed)} <= {int, float}
    if not (numeric and least <= min(listed, default=0) and max(listed, default=0) <= most):
        raise ValueError(f"{show(values)} should be numbers from {least:g} to {most:g}")
    return listed


def number(value: JSON, least: float = 0, most: float = 1e150) -> float:
    return numbers([value], 1, least, most)[0]
