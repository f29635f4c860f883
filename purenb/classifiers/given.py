"""BayesClassifier and `decide`: problems that give the prior and the distributions."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from math import exp
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NoReturn

from ..errors import show
from ..inputs.cells import listed
from ..inputs.labels import declared_classes
from ..inputs.parameters import amount, distribution, finite, is_list, list_of, mapping_of, refuse
from ..inputs.rows import Columns
from ..likelihoods.base import Column, Label, Likelihood, Settings
from ..likelihoods.gaussian import Gaussian
from ..likelihoods.given import GivenFunction, GivenTable
from ..likelihoods.multivariate import MultivariateGaussian
from ..likelihoods.product import Product
from ..maths.densities import CorrelatedNormals, IndependentNormals, SingularError
from ..maths.vectors import Matrix, Vector
from .base import Classifier
from .risk import Loss, MinimumRisk
from .training import Training

if TYPE_CHECKING:
    from typing_extensions import Self

    from ..explain import Explanation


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
            self.density = CorrelatedNormals(self.mu, self.sigma)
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
        self, prior: Mapping[Label, float], likelihoods: Mapping[Column, Mapping[Label, object]]
    ) -> None:
        self.prior = prior
        self.likelihoods = likelihoods
        classes = checked_prior(prior)
        if isinstance(likelihoods, Mapping) and set(likelihoods) == set(classes) != set(
            range(len(classes))
        ):
            raise ValueError(
                "likelihoods has the classes as keys; write {column: {class: distribution}}"
            )
        tables = mapping_of(lambda table, name: for_each_class(table, name, classes))
        parts = [given_likelihood(*each) for each in tables(likelihoods, "likelihoods").items()]
        columns = Columns(tuple(column for part in parts for column in part.columns))
        self._use(prior, columns, Product(columns.names, parts))

    def _use(self, prior: Mapping[Label, float], columns: Columns, likelihood: Product) -> None:
        parameters = {"priors": dict(prior.items()), "given": True}
        self._training = Training(parameters, Settings(), columns, likelihood)
        self._training.counts = dict.fromkeys(likelihood.classes, 1)

    def set_params(self, **params: object) -> Self:
        changed = type(self)(**{**self.get_params(deep=False), **params})
        vars(self).update(vars(changed))
        return self

    def fit(self, *rows: object, **options: object) -> Self:
        """It changes nothing. It is here for wrappers and pipelines, which call it."""
        return self

    def partial_fit(self, *rows: object, **options: object) -> NoReturn:
        raise ValueError("a BayesClassifier is given its distributions, so it cannot learn")

    merge = partial_fit


def decide(
    prior: Mapping[Label, float],
    likelihood: Mapping[Label, float],
    loss: Loss | None = None,
    *,
    lang: str = "en",
) -> Explanation:
    """The working from {class: P(c)} and {class: P(x|c) at the observed x} to the decision.

    >>> decide({"sick": 0.01, "well": 0.99}, {"sick": 0.99, "well": 0.05}).decision
    'well'
    """
    given = for_each_class(likelihood, "likelihood", checked_prior(prior))
    mapping_of(amount)(given, "likelihood")
    # The column and its value have no name, and a density need not add up to 1.
    table = GivenTable(None, {c: {OBSERVED: p} for c, p in given.items()})
    model = object.__new__(BayesClassifier)
    model._use(prior, Columns((None,)), Product((None,), [table]))
    working = (model if loss is None else MinimumRisk(model, loss)).explain([OBSERVED], lang=lang)
    factors = [factor._replace(value=None) for factor in working.factors]
    return replace(working, model="Bayes decision", factors=factors)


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


def given_likelihood(column: Column, by_class: dict[Label, Any]) -> Likelihood:
    """The likelihood that suits these distributions."""
    names = {c: f"likelihoods[{show(column)}][{show(c)}]" for c in by_class}
    classes, normals = list(by_class), [as_normal(by_class[c], names[c]) for c in by_class]
    if isinstance(column, tuple):
        for name, normal in zip(names.values(), normals):
            if normal is None or len(normal.mu) != len(column):
                raise ValueError(f"{name} must be a MultivariateNormal of {len(column)} columns")
    elif any(normal and len(normal.mu) > 1 for normal in normals):
        raise ValueError(f"likelihoods[{show(column)}] needs a tuple of columns as its key")
    gaussians = [normal for normal in normals if normal]
    if len(gaussians) == len(classes):
        means, sigmas = [each.mu for each in gaussians], [each.sigma for each in gaussians]
        if isinstance(column, tuple):
            return MultivariateGaussian(column).copy(
                classes=classes, means=means, covariances=sigmas
            )
        densities = [IndependentNormals(mu, sigma[0]) for mu, sigma in zip(means, sigmas)]
        return Gaussian([column]).copy(classes=classes, densities=densities)
    forms = {c: form_of(by_class[c], names[c]) for c in classes}
    if len(set(forms.values())) > 1:
        raise ValueError(f"likelihoods[{show(column)}] mixes kinds of distribution: {show(forms)}")
    if forms[classes[0]] == "table":
        return GivenTable(column, {c: dict(table.items()) for c, table in by_class.items()})
    return GivenFunction(column, by_class)


def form_of(given: object, name: str) -> str:
    if hasattr(given, "items"):
        distribution(given, name)
        return "table"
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
        if type(given).__name__ == "multivariate_normal_frozen":
            return MultivariateNormal(listed(given.mean), listed(given.cov))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    return given if isinstance(given, MultivariateNormal) else None
