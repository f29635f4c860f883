"""From a classifier's parameters to the settings that its likelihood is estimated with."""

from __future__ import annotations

from ..inputs.parameters import Parameters, check_columns_exist, per_column
from ..inputs.rows import Columns
from ..likelihoods.base import Column, Settings, Value

PASSED_ON = (
    "ddof",
    "var_smoothing",
    "smoothing_cap",
    "reg_param",
    "shared_covariance",
    "min_count",
    "parents",
    "norm",
)


def settings_of(parameters: Parameters, columns: Columns | None, of_words: bool) -> Settings:
    """`of_words` says that each column is a word of one vocabulary."""
    settings = {name: parameters[name] for name in PASSED_ON if name in parameters}
    if settings.get("smoothing_cap") == "auto":  # a var_smoothing raised on purpose is not capped
        settings["smoothing_cap"] = 0.1 if settings["var_smoothing"] <= 1e-9 else None
    alpha = parameters.get("alpha", 1.0)
    least = 0 if parameters.get("force_alpha", True) else 1e-10  # scikit-learn's least α
    if not isinstance(alpha, list):
        settings["alpha"] = max(alpha, least)
    elif columns:
        alphas = [max(each, least) for each in per_column(alpha, "alpha", len(columns.names))]
        settings["word_alphas" if of_words else "column_alphas"] = dict(zip(columns.names, alphas))
        settings["alpha"] = 0
    else:
        raise ValueError("alpha must be one number, since these rows have no fixed columns")
    if columns and "categories" in parameters:
        settings["categories"] = declared_categories(parameters, columns)
    return Settings(**settings)


def declared_categories(parameters: Parameters, columns: Columns) -> dict[Column, list[Value]]:
    declared = dict(parameters["categories"] or {})
    check_columns_exist(declared, "categories", columns.keys)
    if (least := parameters.get("min_categories")) is not None:
        for name, n in zip(columns.names, per_column(least, "min_categories", len(columns.names))):
            declared[name] = [*declared.get(name, ()), *range(n)]
    return declared
