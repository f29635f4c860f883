"""Parameters and scoring, by scikit-learn's conventions."""

from __future__ import annotations

from collections.abc import Callable
from itertools import compress
from operator import eq
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import NotFittedError, RowError, show
from ..inputs.cells import each_row
from ..inputs.labels import checked_weights, in_step, label
from ..maths.estimation import size

if TYPE_CHECKING:
    from types import ModuleType

AnyEstimator = TypeVar("AnyEstimator", bound="Estimator")


def interop() -> ModuleType:
    """The edge that knows numpy and scikit-learn. Lists never load it."""
    from .. import interop

    return interop


class Estimator:
    """The constructor only stores its arguments. They are checked when the model learns."""

    _parameter_names: tuple[str, ...] = ()
    _cloned = False  # made by scikit-learn, which expects arrays and its own NotFittedError

    def __init_subclass__(cls) -> None:
        if code := getattr(cls.__init__, "__code__", None):
            cls._parameter_names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {name: getattr(self, name) for name in self._parameter_names}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params.update({f"{name}__{k}": v for k, v in value.get_params().items()})
        return params

    def set_params(self: AnyEstimator, **params: Any) -> AnyEstimator:
        """Change parameters. They take effect at the next `fit` or `partial_fit`."""
        for key in params:
            if key.partition("__")[0] not in self._parameter_names:
                known = ", ".join(self._parameter_names)
                raise ValueError(f"{type(self).__name__} has no parameter {key!r}; it has {known}")
        for key in sorted(params):  # an inner estimator before its own parameters
            name, _, inner = key.partition("__")
            if inner:
                getattr(self, name).set_params(**{inner: params[key]})
            else:
                setattr(self, name, params[key])
        return self

    def __repr__(self) -> str:
        defaults = getattr(type(self).__init__, "__kwdefaults__", None) or {}
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
            if name not in defaults or repr(value) != repr(defaults[name])
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def predict(self, X: Any) -> Any:
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows whose prediction is their label."""
        right = total = 0.0
        for start, predicted, labels, weights in in_step(self.predict(X), y, sample_weight):
            try:
                hits = map(eq, predicted, each_row(self._scorable_label(), labels))
                weights = weights and checked_weights(weights)
            except RowError as error:
                error.row += start
                raise
            right += sum(compress(weights, hits) if weights else hits)
            total += size(labels, weights)
        if not total:
            raise ValueError("every sample_weight is zero")
        return float(right / total)

    def _scorable_label(self) -> Callable[[Any], Any]:
        """A check on labels: "1" where the classes are numbers would silently score 0."""
        example = self.classes_[0]  # type: ignore[attr-defined]

        def check(value: Any) -> Any:
            if isinstance(label(value), str) != isinstance(example, str):
                raise RowError(f"the label {show(value)} is unlike the class {show(example)}")
            return value

        return check

    def _not_fitted(self) -> Exception:
        error = interop().not_fitted_error() if self._cloned else NotFittedError
        return error(f"this {type(self).__name__} is not fitted yet; call fit first")

    def __sklearn_clone__(self) -> Any:
        return interop().clone(self)

    def __sklearn_tags__(self) -> Any:
        return interop().tags(self)
