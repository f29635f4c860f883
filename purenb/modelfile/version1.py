"""Read a file of version 1, in which each classifier had a layout of its own.

`upgraded` gives the content that the same model has in today's version. In a version-1 file, each
list "for each class" skips the classes that have no rows.
"""

from __future__ import annotations

from itertools import combinations
from typing import Any

from ..classifiers.learned import Tree, total
from ..inputs.cells import ordered
from ..likelihoods.base import Column
from ..likelihoods.distribution import Sums
from ..maths.covariance import JointMoments
from ..maths.statistics import Counts, Moments, Tally
from . import values
from .models import Content

COUNTED = ("categorical", "empty", "numbers", "words")


def upgraded(old: Any) -> Content:
    name = old["classifier"]
    parameters = {key: decode(value) for key, value in old.get("parameters", {}).items()}
    if "estimator" not in old:
        fields = learned(old, parameters)
        if name == "TextNB" or "text" in fields["kinds"].values():  # the default rule of version 1
            parameters["tokenizer"] = parameters.get("tokenizer") or "sklearn"
        return {"classifier": name, "parameters": parameters, **fields}
    choices, inner = old.get("choices"), upgraded(old["estimator"])
    if name == "MinimumRisk":
        parameters = {"loss": decode(old["loss"])}
    elif name == "AutoBayes":
        choices = {"weights_": {choices["chosen"]: 1.0}, "scores_": choices["scores"]}
        choices["last_temperature_"] = 1.0
        chosen = innermost(inner)["parameters"]
        parameters |= {key: chosen[key] for key in ("tokenizer", "ngrams") if key in chosen}
    elif name == "Binned":
        choices = {"edges_": decode(choices), "spans_": {}}
    else:
        choices = {"temperature_": choices}
    inside = {"estimator": inner, "others": []}
    return {"classifier": name, "parameters": parameters, "choices": choices, **inside}


def innermost(content: Content) -> Content:
    return innermost(content["estimator"]) if "estimator" in content else content


def decode(value: Any) -> Any:
    """A dict was {"mapping": [[key, value], ...]}. Every other type is written as it is today."""
    if isinstance(value, dict) and "mapping" in value:
        return {decode(key): decode(entry) for key, entry in value["mapping"]}
    return values.decode(value)


def learned(old: Any, parameters: dict[str, Any]) -> Content:
    name, state, columns = old["classifier"], old["statistics"], decode(old["columns"])
    names = range(columns) if isinstance(columns, int) else columns or ()
    counts = dict(zip(decode(old["classes"]), old["class_counts"]))
    parts = state["columns"] if name in ("AODE", "TAN") else state if name == "MixedNB" else []
    own_kinds = parameters.get("kinds") or {}
    kinds = {
        j: "distribution" if is_distribution(own_kinds.get(j)) else part["kind"]
        for j, part in zip(names, parts)
    }

    rank = {j: place for place, j in enumerate(ordered(kinds))}

    def of_class(k: int) -> Tree:
        if name == "GaussianNB":
            return dict(zip(names, moments(state[k])))
        if name == "GaussianBayes":
            return JointMoments(list(names), state[k]["n"], state[k]["mean"], state[k]["scatter"])
        if name == "CategoricalNB":
            return {j: counted(each[k]) for j, each in zip(names, state)}
        if name == "BernoulliNB" or parameters.get("event_model") == "bernoulli":
            own = state["classes"][k]
            present, missing = tally(own["present"]), tally(own["missing"])
            # A word joins the vocabulary with a count of 0. One class is enough for that.
            never_present = dict.fromkeys([*missing, *decode(state["absent"] * (k == 0))], 0)
            return {"texts": own["n"], "present": never_present | present, "missing": missing}
        if not parts:
            return counted(state[k])
        single = {j: column(kinds[j], part, k) for j, part in zip(names, parts)}
        if name == "MixedNB":
            return single
        paired = combinations(ordered(j for j in names if kinds[j] in COUNTED), 2)
        pairs = dict(
            pair_tally(i, j, each[k], rank) for (i, j), each in zip(paired, state["pairs"])
        )
        return {"rows": state["rows"][k], "columns": single, "pairs": pairs}

    by_class = {c: of_class(k) for k, c in enumerate(filter(counts.get, counts))}
    return {
        **{key: old[key] for key in ("closed", "arrays", "origin")},
        "columns": columns,
        "kinds": kinds,
        "all_pairs": name in ("AODE", "TAN"),
        "class_counts": counts,
        "by_class": by_class,
        "overall": total(by_class.values()),
    }


def is_distribution(kind: object) -> bool:
    return kind == "poisson" or isinstance(kind, list)


def column(kind: str, part: Any, k: int) -> Tree:
    """The statistics of one column of a mixed table, in the class at position k."""
    own = part["statistics"][k]
    if kind == "gaussian":
        return moments(own)[0]
    if kind == "distribution":
        return Sums(**own) if own else Sums(0, [], 0, 0, 0)
    if kind == "categorical":
        return counted(own)
    # Only the sum of "rows" over the classes was kept, and only that sum is ever used.
    return {**counted(own), "rows": part["rows"] if k == 0 else 0}


def moments(entry: Any) -> list[Moments]:
    return list(map(Moments, entry["n"], entry["mean"], entry["scatter"]))


def counted(entry: Any) -> Counts:
    return {"seen": tally(entry), "total": entry["total"]}


def pair_tally(i: Column, j: Column, entry: Any, rank: dict[Column, int]) -> tuple[object, Tally]:
    """Two columns were in the sorted order of the categorical ones; now in that of them all."""
    counts = zip(decode(entry["values"]), entry["counts"])
    if rank[i] < rank[j]:
        return (i, j), {(x_i, x_j): n for (x_i, x_j), n in counts}
    return (j, i), {(x_j, x_i): n for (x_i, x_j), n in counts}


def tally(entry: Any) -> Tally:
    return dict(zip(decode(entry["values"]), entry["counts"]))
