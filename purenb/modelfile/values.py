"""Python values as JSON, and back. A type that JSON lacks is written as {its name: content}."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from math import isfinite
from typing import Any, Union

from ..classifiers.binned import Span
from ..errors import show
from ..inputs.cells import ordered
from ..likelihoods.distribution import Sums
from ..maths.covariance import JointMoments
from ..maths.statistics import Moments

JSON = Union[None, bool, float, str, Sequence["JSON"], Mapping[str, "JSON"]]

NATIVE = {str, int, bool, type(None)}
# Types written as a list, and how to make each from that list.
LISTED: dict[type, Callable[[list[Any]], object]] = {
    tuple: tuple,
    frozenset: frozenset,
    Moments: Moments._make,
    JointMoments: JointMoments._make,
    Sums: Sums._make,
    Span: Span._make,
}
FROM_LIST = {kind.__name__: make for kind, make in LISTED.items()}
# Types written as their str(): the module that has each, and how to read one back.
SPELLED: dict[str, tuple[str, Callable[[Any, str], object]]] = {
    "float": ("builtins", lambda kind, text: kind(text)),
    "Decimal": ("decimal", lambda kind, text: kind(text)),
    "Fraction": ("fractions", lambda kind, text: kind(*map(int, text.split("/", 1)))),
    "date": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "datetime": ("datetime", lambda kind, text: kind.fromisoformat(text)),
    "time": ("datetime", lambda kind, text: kind.fromisoformat(text)),
}


def encode(value: Any, sort: bool = False) -> JSON:
    """With `sort`, each dict is written in the order of its keys.

    >>> encode({"b": (1, 2), "a": 0.5}, sort=True)
    {'keys': ['a', 'b'], 'values': [0.5, {'tuple': [1, 2]}]}
    """
    kind = type(value)
    if kind in NATIVE or (kind is float and isfinite(value)):
        return value  # type: ignore[no-any-return]
    if kind is dict:
        keys = ordered(value) if sort else list(value)
        entries = encode_all([*map(value.get, keys)], sort)
        if keys and all(type(key) is tuple and len(key) == 2 for key in keys):  # this is shorter
            return {"pairs": list(map(encode_all, zip(*keys))), "values": entries}
        return {"keys": encode_all(keys), "values": entries}
    if kind is list:
        return encode_all(value)
    if kind in LISTED:
        return {kind.__name__: encode_all(ordered(value) if kind is frozenset else value)}
    if kind is bytes:
        return {"bytes": value.hex()}
    if kind.__name__ in SPELLED and SPELLED[kind.__name__][0] == kind.__module__:
        return {kind.__name__: str(value)}
    if kind.__module__ == "numpy" and type(value.item()) is not kind:
        return encode(value.item())
    raise ValueError(f"a model file cannot hold {show(value)}, a {kind.__name__}; use strings")


def encode_all(values: Collection[Any], sort: bool = False) -> list[JSON]:
    if NATIVE.issuperset(map(type, values)):
        return list(values)
    return [encode(value, sort) for value in values]


def decode(value: JSON) -> Any:
    if type(value) is list:
        return decode_all(value)
    if type(value) is not dict:
        return value
    if "values" in value:
        keys = decode_all(value["keys"]) if "keys" in value else zip(*decode_all(value["pairs"]))
        return dict(zip(keys, decode_all(value["values"])))
    [(name, content)] = value.items()
    if name in FROM_LIST:
        return FROM_LIST[name](decode_all(content))
    if name == "bytes":
        return bytes.fromhex(content)
    module, parse = SPELLED[name]
    return parse(getattr(import_module(module), name), content)


def decode_all(values: Any) -> list[Any]:
    plain = type(values) is list and {list, dict}.isdisjoint(map(type, values))
    return values if plain else list(map(decode, values))
