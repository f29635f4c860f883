"""BayesClassifier and `decide`: problems that give the prior and the distributions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import combinations
from math import exp
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NoReturn

from ..errors import RowError, show
from ..inputs.cells import Check, category, each_cell, listed, number
from ..inputs.labels import declared_classes
from ..inputs.parameters import amount, distribution, finite, is_list, list_of, mapping_of, refuse
from ..inputs.rows import Columns
from ..inputs.source import Chunk
from ..likelihoods.base import Column, Density, Label, Row
from ..likelihoods.gaussian import Normal
from ..likelihoods.given import Given, GivenFunction, GivenTable
from ..likelihoods.multivariate import Correlated, JointNormal
from ..maths.covariance import SingularError
from ..maths.vectors import Matrix, Vector
from .base import Classifier
from .learned import Learned
from .risk import Loss, MinimumRisk

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation


ByClass = dict[Label, Any]  # one column's distribution in each class


class MultivariateNormal:
    """式9, with a given mean `mu` and covariance `sigma`."""

    def __init__(self, mu: Vector, sigma: Matrix) -> None:
        if not (is_list(sigma) and all(map(is_list, sigma))):
            raise refuse("sigma", "a covariance matrix", sigma)
        self.mu, self.sigma = list_of(finite)(mu, "mu"), list_of(list_of(finite))(sigma, "sigma")
        d = len(self.mu)
        if not d or [len(row) for row in self.sigma] != [d] * d:
            raise refuse("sigma", f"{d} rows of {d} numbers, to match mu", sigma)
        for j, k in combinations(range(d), 2):
            if abs(self.sigma[j][k] - self.sigma[k][j]) > 1e-9 * abs(self.sigma[j][k]):
                raise ValueError(f"sigma is not symmetric: sigma[{j}][{k}] ≠ sigma[{k}][{j}]")
        try:
            self.density = JointNormal(self.mu, self.sigma)
        except SingularError as error:
            place = f"sigma[{error.column}][{error.column}] is too small"
            raise ValueError(f"sigma = {show(sigma)} is not positive definite: {place}") from None

    def pdf(self, x: Vector) -> float:
        if len(x) != len(self.mu):
            raise refuse("x", f"{len(self.mu)} numbers", x)
        return exp(self.density.log_density(list_of(finite)(x, "x")))

    def __repr__(self) -> str:
        return f"MultivariateNormal({self.mu}, {self.sigma})"


class BayesClassifier(Classifier):
    """The Bayes classifier for given distributions. It needs no `fit`.

    `prior` is {class: P(c)}, and `likelihoods` is {column: {class: distribution}}.

    >>> test = {"sick": {"+": 0.99, "-": 0.01}, "well": {"+": 0.05, "-": 0.95}}
    >>> BayesClassifier({"sick": 0.01, "well": 0.99}, {"test": test}).predict([["+"]])
    ['well']
    """

    def __init__(
        self, prior: Mapping[Any, float], likelihoods: Mapping[Any, Mapping[Any, object]]
    ) -> None:
        self.prior = prior
        self.likelihoods = likelihoods
        classes = checked_prior(prior)
        keys = set(likelihoods) if isinstance(likelihoods, Mapping) else None
        if keys == set(classes) and keys != set(range(len(classes))):  # 0, 1, ... may be columns
            raise ValueError(
                "likelihoods has the classes as keys; write {column: {class: distribution}}"
            )
        tables = mapping_of(lambda table, name: for_each_class(table, name, classes))
        given = tables(likelihoods, "likelihoods")
        self._use(prior, {key: checked_column(key, by_class) for key, by_class in given.items()})

    def _use(self, prior: Mapping[Any, float], given: Mapping[Column, ByClass]) -> None:
        """Each class counts as one row that has no statistics."""
        names = tuple(name for key in given for name in (key if isinstance(key, tuple) else [key]))
        parameters = {"priors": dict(prior.items()), "given": given}
        classes = checked_prior(prior)
        counts: dict[Label, float] = dict.fromkeys(classes, 1)
        self.restore(Learned(parameters, Columns(names), counts, dict.fromkeys(classes), origin={}))

    def _likelihood(self, learned: Learned) -> Given:
        given = learned.parameters["given"].items()
        return Given(
            {c: {key: density(key, own[c]) for key, own in given} for c in learned.class_counts}
        )

    def _cells(self, learned: Learned, chunk: Chunk) -> Sequence[Row]:
        """The cells of a MultivariateNormal's columns are put together, as one cell."""
        checks: list[Check] = []
        places: list[int | slice] = []
        for key, by_class in learned.parameters["given"].items():
            at, tables = len(checks), [each for each in by_class.values() if type(each) is dict]
            places.append(slice(at, at + len(key)) if isinstance(key, tuple) else at)
            width = len(key) if isinstance(key, tuple) else 1
            checks += [partial(listed_in, tables) if tables else number] * width
        rows = each_cell(checks, learned.names, self._dense(learned, chunk))
        return [[row[place] for place in places] for row in rows]

    @property
    def cell_types_(self) -> dict[Column, str]:
        given, first = self.learned_.parameters["given"], self.learned_.classes[0]
        tables = {key for key in given if type(given[key][first]) is dict}
        return {j: "categories" if j in tables else "numbers" for j in self._features()}

    def set_params(self, **params: object) -> Self:
        changed = type(self)(**{**self.get_params(deep=False), **params})
        vars(self).update(vars(changed))
        return self

    def fit(self, *rows: object, **options: object) -> Self:
        """It changes nothing. It is here for MinimumRisk and pipelines, which call it."""
        return self

    def partial_fit(self, *rows: object, **options: object) -> NoReturn:
        raise ValueError("a BayesClassifier is given its distributions, so it cannot learn")

    merge = _plan_fit = _plan_partial_fit = partial_fit


def decide(
    prior: Mapping[Any, float],
    likelihood: Mapping[Any, float | Sequence[float] | Mapping[Any, float]],
    loss: Loss | None = None,
    *,
    lang: str = "en",
) -> Explanation:
    """The working from {class: P(c)} and {class: P(x|c) at the observed x} to the decision.

    In place of P(x|c), a class may have its factors (式23), as a list or as {name: P(xᵢ|c)}.

    >>> decide({"sick": 0.01, "well": 0.99}, {"sick": 0.99, "well": 0.05}).decision
    'well'
    """
    given = for_each_class(likelihood, "likelihood", checked_prior(prior))
    factors = {c: named_factors(own, f"likelihood[{show(c)}]") for c, own in given.items()}
    first = next(iter(factors))
    names = list(factors[first])
    for c, own in factors.items():
        if not own:
            raise ValueError(f"likelihood[{show(c)}] has no factors")
        if own.keys() != set(names):
            raise ValueError(f"the classes {show(first)} and {show(c)} must have the same factors")
    # Each factor becomes a column with the one value OBSERVED. Such a table does not add up to 1,
    # so we make the model without the checks of __init__.
    model = object.__new__(BayesClassifier)
    columns = [{c: {OBSERVED: own[name]} for c, own in factors.items()} for name in names]
    model._use(prior, dict(enumerate(columns)))
    decider = model if loss is None else MinimumRisk(model, loss)
    working = decider.explain([OBSERVED] * len(names), lang=lang)
    shown = [each._replace(column=name, value=None) for each, name in zip(working.factors, names)]
    return replace(working, model="Bayes decision", factors=shown)


def named_factors(given: Any, name: str) -> dict[Column, float]:
    """The numbers are checked, but kept as they are, so that a Fraction stays exact."""
    if hasattr(given, "items"):
        mapping_of(amount)(given, name)
        return dict(given.items())
    if is_list(given):
        list_of(amount)(given, name)
        return {f"x{n}".translate(SUBSCRIPTS): p for n, p in enumerate(listed(given), 1)}
    amount(given, name)
    return {None: given}


SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
OBSERVED = "x"


def checked_prior(prior: object) -> list[Label]:
    """Its classes, in order."""
    if not hasattr(prior, "items"):
        raise refuse("prior", "{class: probability}", prior)
    return declared_classes(list(distribution(prior, "prior")))


def for_each_class(table: object, name: str, classes: Sequence[Label]) -> dict[Label, Any]:
    entries = mapping_of(lambda entry, _: entry)(table, name)
    for c in classes:
        if c not in entries:
            raise ValueError(f"{name} has no entry for class {show(c)}")
    if extra := entries.keys() - classes:
        raise ValueError(f"{name} has the class {show(extra.pop())}, which the prior does not have")
    return {c: entries[c] for c in classes}


def checked_column(key: Column, by_class: ByClass) -> ByClass:
    """One column's distributions: all MultivariateNormals, all dicts, or all left as they are."""
    names = {c: f"likelihoods[{show(key)}][{show(c)}]" for c in by_class}
    normals = {c: as_normal(by_class[c], names[c]) for c in by_class}
    for c, normal in normals.items():
        if isinstance(key, tuple) and (normal is None or len(normal.mu) != len(key)):
            raise ValueError(f"{names[c]} must be a MultivariateNormal of {len(key)} columns")
        if not isinstance(key, tuple) and normal and len(normal.mu) > 1:
            raise ValueError(f"likelihoods[{show(key)}] needs a tuple of columns as its key")
    if all(normals.values()):
        return dict(normals)
    forms = {c: form_of(by_class[c], names[c]) for c in by_class}
    if len(set(forms.values())) > 1:
        raise ValueError(f"likelihoods[{show(key)}] mixes kinds of distribution: {show(forms)}")
    return {c: dict(own.items()) if forms[c] == "table" else own for c, own in by_class.items()}


def density(key: Column, given: Any) -> Density[Any]:
    if isinstance(given, dict):
        return GivenTable(given)
    if not isinstance(given, MultivariateNormal):
        return GivenFunction(given, form_of(given, ""), key)
    if isinstance(key, tuple):
        return Correlated(given.mu, given.sigma)
    return Normal(given.mu[0], given.sigma[0][0])


def listed_in(tables: Sequence[Mapping[object, float]], cell: object) -> object:
    if (value := category(cell)) is not None and not any(value in table for table in tables):
        values = list({value: None for table in tables for value in table})
        raise RowError(f"{show(cell)} does not suit the model: the tables have only {show(values)}")
    return value


def form_of(given: Any, name: str) -> str:
    if hasattr(given, "items"):
        distribution(given, name)
        return "table"
    if hasattr(given, "pmf") and hasattr(given, "pdf"):  # scipy's newer distributions have both
        return "pmf" if given.pmf(given.median()) > 0 else "pdf"
    for method in ("pmf", "pdf"):
        if hasattr(given, method):
            return method
    raise refuse(name, "{value: probability}, or a distribution with pdf or pmf", given)


def as_normal(given: Any, name: str) -> MultivariateNormal | None:
    """A Gaussian of ours, of the standard library or of scipy. None for anything else."""
    try:
        if isinstance(given, NormalDist):
            return MultivariateNormal([given.mean], [[given.variance]])
        if getattr(getattr(given, "dist", None), "name", "") == "norm":
            return MultivariateNormal([given.mean()], [[given.var()]])
        if type(given).__name__ in ("Normal", "StandardNormal") and hasattr(given, "icdf"):
            return MultivariateNormal([given.mean()], [[given.variance()]])
        if type(given).__name__ == "multivariate_normal_frozen":
            return MultivariateNormal(listed(given.mean), listed(given.cov))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return given if isinstance(given, MultivariateNormal) else None
