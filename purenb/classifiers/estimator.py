"""Parameters and scoring, by scikit-learn's conventions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from operator import eq
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import NotFittedError, RowError, show
from ..inputs.labels import Label, in_step
from ..inputs.parameters import Parameters, checked
from ..inputs.source import Source
from ..maths.estimation import size, weighted_sum

if TYPE_CHECKING:
    from contextlib import AbstractContextManager
    from types import ModuleType

    from typing_extensions import Self

    from ..explain import Explanation, Summary

T = TypeVar("T", bound="Estimator")


def interop() -> ModuleType:
    """The edge that knows numpy and scikit-learn. Lists never load it."""
    from .. import interop

    return interop


class Estimator:
    """The constructor only stores its arguments. They are checked when the model learns."""

    _parameter_names: tuple[str, ...] = ()
    _cloned = False  # made by scikit-learn, which expects arrays and its own NotFittedError
    _tags: Mapping[str, bool] = {}  # what scikit-learn may assume about its input

    def __init_subclass__(cls) -> None:
        if code := getattr(cls.__init__, "__code__", None):
            cls._parameter_names = code.co_varnames[1 : code.co_argcount + code.co_kwonlyargcount]

    def _keep(self, arguments: Mapping[str, object]) -> None:
        """Store each argument of the constructor under its own name."""
        vars(self).update({name: value for name, value in arguments.items() if name != "self"})

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        params = {name: getattr(self, name) for name in self._parameter_names}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params"):
                params.update({f"{name}__{k}": v for k, v in value.get_params().items()})
        return params

    def set_params(self, **params: object) -> Self:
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

    def _parameters(self) -> Parameters:
        return checked({name: getattr(self, name) for name in self._parameter_names})

    def _lock(self) -> AbstractContextManager[object]:
        """Threads hold this while they learn, so that no count is lost. It is made on first use."""
        if "_own_lock" not in vars(self):
            from threading import RLock

            vars(self).setdefault("_own_lock", RLock())
        return vars(self)["_own_lock"]  # type: ignore[no-any-return]

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if name != "_own_lock"}

    def __repr__(self) -> str:
        defaults = getattr(type(self).__init__, "__kwdefaults__", None) or {}
        changed = (
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
            if name not in defaults or repr(value) != repr(defaults[name])
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    if TYPE_CHECKING:

        @property
        def classes_(self) -> Sequence[Label]: ...
        def predict(self, X: object) -> Sequence[Label]: ...
        def explain(self, row: object, *, lang: str = "en") -> Explanation: ...

    def score(self, X: object, y: object, sample_weight: object = None) -> float:
        """The share of the rows whose prediction is their label."""
        right = total = 0.0
        predictions = Source(self.predict(X))
        for _, numbers, predicted, labels, weights in in_step(predictions, y, sample_weight):
            example = self.classes_[0]
            for at, c in zip(numbers, labels):  # "1" against the class 1 would silently score 0
                if isinstance(c, str) != isinstance(example, str):
                    raise RowError(f"the label {show(c)} is unlike the class {show(example)}", at)
            right += weighted_sum(map(eq, predicted, labels), weights or None)
            total += size(labels, weights or None)
        if not total:
            raise ValueError("every sample_weight is zero")
        return float(right / total)

    def summary(self, *, lang: str = "en") -> Summary:
        """The model's probability tables and its most telling features."""
        from ..explain import summarise

        return summarise(self, lang=lang)

    def _not_fitted(self) -> Exception:
        error = interop().not_fitted_error() if self._cloned else NotFittedError
        return error(f"this {type(self).__name__} is not fitted yet; call fit first")

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "classes_")

    def __sklearn_clone__(self) -> Self:
        clone = type(self)(**interop().cloned(self.get_params(deep=False)))
        clone._cloned = True
        return clone

    def __sklearn_tags__(self) -> object:
        return interop().tags(getattr(self, "estimator", None), **self._tags)

    def get_metadata_routing(self) -> object:
        return interop().metadata_request(type(self).__name__)


def unfitted(model: T) -> T:
    """A new model with the same parameters. Any model inside it is new too."""
    parameters = model.get_params(deep=False)
    if hasattr(parameters.get("estimator"), "get_params"):
        parameters["estimator"] = unfitted(parameters["estimator"])
    return type(model)(**parameters)
