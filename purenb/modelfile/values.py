"""Python values as JSON. One that JSON lacks is written {its type: its content}."""

from __future__ import annotations

from collections.abc import Callable, Collection
from importlib import import_module
from math import isfinite
from typing import Any

from ..errors import show

NATIVE = {str, int, bool, type(None)}
CONTAINERS = {"tuple": tuple, "frozenset": frozenset}
# Types written as their str(): the module that has each, and how to read one back.
SPELLED: dict[str, tuple[str, Callable[[Any, str], Any]]] = {
    "float": ("builtins", lambda kind, text: kind(text)),
    "Decimal": ("decimal", lambda kind, text: kind(text)),
    "Fraction": ("fractions", lambda kind, text: kind(*map(int, text.split("/", 1)))),
    "date": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "datetime": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "time": ("datetime", lambda kind, text: kind.fromisoformat(text)),
}


def encode(value: Any) -> Any:
    kind = type(value)
    if kind in NATIVE or (kind is float and isfinite(value)):
        return value
    if kind is list:
        return encode_all(value)
    if kind is dict:
        return {"mapping": [encode_all(item) for item in value.items()]}
    if kind in CONTAINERS.values():
        return {kind.__name__: encode_all(value)}
    if kind is bytes:
        return {"bytes": value.hex()}
    if kind.__name__ in SPELLED and SPELLED[kind.__name__][0] == kind.__module__:
        return {kind.__name__: str(value)}
    if kind.__module__ == "numpy" and type(value.item()) is not kind:
        return encode(value.item())
    raise ValueError(f"a model file cannot hold {show(value)}, a {kind.__name__}; use strings")


def encode_all(values: Collection[Any]) -> list[Any]:
    return list(values) if {*map(type, values)} <= NATIVE else list(map(encode, values))


def decode(value: Any) -> Any:
    if type(value) is list:
        return decode_all(value)
    if type(value) is not dict:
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


def decode_all(values: Any) -> list[Any]:
    values = expect(values, list)
    return list(values if {*map(type, values)} <= NATIVE else map(decode, values))


def expect(value: Any, kind: Any, length: int | None = None) -> Any:
    if type(value) is not kind or (length is not None and len(value) != length):
        size = "" if length is None else f" of {length}"
        raise ValueError(f"{show(value)} stands where a {kind.__name__}{size} belongs")
    return value


def floats(values: Any, length: int, least: float = 0, most: float = 1e150) -> list[float]:
    """A list of numbers in a range that learning can reach and prediction can bear."""
    numbers: list[float] = expect(values, list, length)
    if not {*map(type, numbers)} <= {int, float} or not (
        least <= min(numbers, default=0) and max(numbers, default=0) <= most
    ):
        raise ValueError(f"{show(values)} should be numbers from {least:g} to {most:g}")
    return numbers


def distinct(values: Any) -> list[Any]:
    decoded = decode_all(values)
    if len(set(decoded)) < len(decoded):
        raise ValueError(f"{show(decoded)} repeats a value")
    return decoded
