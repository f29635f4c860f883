"""Check parameters, and copy them as plain Python values. A name has one rule in every model."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from math import inf
from typing import Any, Union

from ..errors import RowError, show
from .cells import LARGEST, category, number, plain

Parameters = dict[str, Any]  # by name, after their checks
Prior = Union[Sequence[float], Mapping[Hashable, float]]
Alpha = Union[float, Sequence[float]]  # one, or one for each column
Rule = Callable[[Any, str], Any]  # (value, its name) → the checked value
MOST_CATEGORIES = 1_000_000  # that min_categories may ask for


def refuse(name: str, wanted: str, value: object) -> ValueError:
    return ValueError(f"{name} must be {wanted}, not {show(value)}")


def finite(value: object, name: str, least: float = -inf, most: float = inf) -> float:
    try:
        checked = number(value, LARGEST)
    except RowError:
        checked = None
    if checked is None or not least <= checked <= most:
        bounds = f" from {least} to {most}" if most < inf else f", {least} or more"
        raise refuse(name, "a finite number" + bounds * (least > -inf), value)
    return value if type(value) is int else checked


def amount(value: object, name: str) -> float:
    return finite(value, name, 0)


def share(value: object, name: str) -> float:
    return finite(value, name, 0, 1)


def flag(value: object, name: str) -> bool:
    if not isinstance(plain(value), bool):
        raise refuse(name, "True or False", value)
    return bool(value)


def how_many(value: Any, name: str) -> int:
    if type(plain(value)) is not int or not 1 <= value <= MOST_CATEGORIES:
        raise refuse(name, f"a whole number from 1 to {MOST_CATEGORIES:,}", value)
    return int(value)


def function(value: object, name: str) -> object:
    if not callable(value):
        raise refuse(name, "a function from a string to its words", value)
    return value


def is_list(value: object) -> bool:
    return isinstance(plain(value), Collection) and not isinstance(value, (str, bytes, Mapping))


def optional(rule: Rule) -> Rule:
    return lambda value, name: None if value is None else rule(value, name)


def choice(options: Sequence[str]) -> Rule:
    def check(value: object, name: str) -> str:
        if not isinstance(value, str) or value not in options:
            raise refuse(name, " or ".join(map(repr, options)), value)
        return str(value)

    return check


def list_of(rule: Rule) -> Rule:
    def check(value: Any, name: str) -> list[object]:
        if not is_list(value):
            raise refuse(name, "a list", value)
        return [rule(item, f"{name}[{i}]") for i, item in enumerate(value)]

    return check


def mapping_of(rule: Rule) -> Rule:
    def check(value: Any, name: str) -> dict[Hashable, object]:
        if not hasattr(value, "items"):
            raise refuse(name, "a mapping", value)
        return {plain(key): rule(item, f"{name}[{show(key)}]") for key, item in value.items()}

    return check


def one_or_each(rule: Rule) -> Rule:
    return lambda value, name: (list_of(rule) if is_list(value) else rule)(value, name)


def a_category(value: object, name: str) -> object:
    try:
        if (checked := category(value)) is not None:
            return checked
    except RowError:
        pass
    raise refuse(name, "a hashable value that is not missing", value)


def distribution(value: Any, name: str) -> Any:
    checked = (mapping_of if hasattr(value, "items") else list_of)(amount)(value, name)
    total = sum(checked.values() if isinstance(checked, dict) else checked)
    if abs(total - 1) > 1e-5:
        raise ValueError(f"{name} must sum to 1, not {total:g}")
    return checked


RULES: dict[str, Rule] = {
    "alpha": one_or_each(amount),
    "binarize": optional(amount),
    "categories": optional(mapping_of(list_of(a_category))),
    "class_prior": optional(distribution),
    "ddof": amount,
    "event_model": choice(("multinomial", "bernoulli")),
    "fit_prior": flag,
    "force_alpha": flag,
    "kinds": optional(mapping_of(lambda kind, name: kind)),  # MixedNB checks each kind
    "min_categories": optional(one_or_each(how_many)),
    "prior_alpha": amount,
    "priors": optional(distribution),
    "reg_param": share,
    "shared_covariance": flag,
    "smoothing_cap": optional(lambda cap, name: cap if str(cap) == "auto" else amount(cap, name)),
    "tokenizer": optional(function),
    "var_smoothing": amount,
}

# These decide what is counted, so they cannot change between calls of partial_fit.
SHAPE_THE_STATISTICS = ("binarize", "event_model", "kinds", "tokenizer")


def checked(parameters: Mapping[str, object]) -> Parameters:
    """A subclass's own parameters have no rule, and pass as they are."""
    return {k: RULES[k](value, k) if k in RULES else value for k, value in parameters.items()}


def per_class(value: object, name: str, classes: Sequence[Hashable]) -> list[float]:
    """A list or a mapping with one entry for each class, as a list."""
    if isinstance(value, dict) and value.keys() == set(classes):
        return [value[c] for c in classes]
    if isinstance(value, list) and len(value) == len(classes):
        return value
    raise refuse(name, f"one number for each of the classes {show(classes)}", value)


def per_column(value: Any, name: str, width: int) -> list[Any]:
    """One value for all columns or a list with one for each, as a list."""
    if not isinstance(value, list):
        return [value] * width
    if len(value) != width:
        raise refuse(name, f"one number, or one for each of the {width} columns", value)
    return value


def check_columns_exist(keys: Iterable[object], name: str, columns: Collection[object]) -> None:
    for key in keys:
        if key not in columns:
            raise ValueError(f"{name} names column {show(key)}, which X does not have")


def check_same(a: Parameters, b: Parameters, names: Iterable[str], complaint: str) -> None:
    for name in names:
        if a.get(name) != b.get(name):
            raise ValueError(f"{name} ({show(a[name])}, then {show(b[name])}) {complaint}")
