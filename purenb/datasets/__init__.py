"""Three small data sets. Each loader's docstring, which is also its DESCR, credits the creators."""

from __future__ import annotations

from collections.abc import Callable
from pkgutil import get_data
from typing import Any


class Dataset(dict[str, Any]):
    """`data`, `target`, `feature_names`, `target_names` and `DESCR`, as keys and as attributes."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]


def load_iris(*, return_X_y: bool = False) -> Any:
    """150 irises of three species, with four measurements each.

    Measured by Edgar Anderson and published by R. A. Fisher (1936). The values and their order
    are those of scikit-learn's package.
    """
    return _load(load_iris, ["setosa", "versicolor", "virginica"], 0, return_X_y)


def load_breast_cancer(*, return_X_y: bool = False) -> Any:
    """569 breast masses, malignant or benign, with 30 measurements of their cell nuclei.

    The Wisconsin diagnostic data set of William H. Wolberg, W. Nick Street and Olvi L. Mangasarian
    (1995), from the UCI Machine Learning Repository. The values and their order are those of
    scikit-learn's package.
    """
    return _load(load_breast_cancer, ["malignant", "benign"], 0, return_X_y)


def load_watermelon(*, return_X_y: bool = False) -> Any:
    """17 watermelons, good (是) or not (否), with six categories and two measurements.

    西瓜数据集 3.0: Table 4.3 of 机器学习 by 周志华 (Zhou Zhihua), without its row numbers.
    """
    return _load(load_watermelon, ["否", "是"], 6, return_X_y)


def _load(loader: Callable[..., Any], classes: list[str], n_words: int, return_X_y: bool) -> Any:
    """Read a file whose rows are `n_words` words, then numbers, then a label or its code."""
    content = get_data(__name__, loader.__name__.removeprefix("load_") + ".csv")
    assert content
    header, *rows = [line.split(",") for line in content.decode().splitlines()]
    data = [[*row[:n_words], *map(float, row[n_words:-1])] for row in rows]
    target = [int(row[-1]) if row[-1].isdigit() else row[-1] for row in rows]
    if return_X_y:
        return data, target
    description = (loader.__doc__ or "").replace("\n    ", "\n").strip()
    return Dataset(
        data=data, target=target, target_names=classes, DESCR=description, feature_names=header[:-1]
    )
