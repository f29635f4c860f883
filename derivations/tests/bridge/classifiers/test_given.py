"""Given distributions, and decisions under a loss."""

from fractions import Fraction
from itertools import product
from math import exp, factorial, log
from statistics import NormalDist
from types import SimpleNamespace

import pytest

import purenb

from .. import reference
from ..reference import (
    Frequencies,
    joint,
    multivariate,
    normal,
    poisson_probability,
)
from ..tools import assert_close
from .compare import Expected, classifier, logs
from .sample import CLASSES, GIVEN


@classifier("BayesClassifier")
def test_given(draw, options):
    """Far out in the first column, the large exponents must not hide the other evidence."""
    singles = [(0, 1), (2**-7, 1), (0, 1)] if draw.weighted else [(0, 1), (1, 0.5), (-2, 3)]
    pairs = [([k, draw.number()], [[2 + k, k - 1], [k - 1, 1.5]]) for k in range(3)]
    tables = [{"+": 0.25, "-": 0.75}, {"+": 0.5, "-": 0.375, "?": 0.125}, {"-": 0.5, "?": 0.5}]
    rates = [1, 2.5, 4]
    counts = [SimpleNamespace(pmf=lambda x, t=t: t**x * exp(-t) / factorial(int(x))) for t in rates]
    counts[1].logpmf = lambda x: log(counts[1].pmf(x))
    given = {
        "x": [NormalDist(*each) for each in singles],
        ("y", "z"): [purenb.MultivariateNormal(*each) for each in pairs],
        "test": tables,
        "calls": counts,
    }
    likelihoods = {column: dict(zip(CLASSES, each)) for column, each in given.items()}

    def joint_of(row):
        return joint(
            GIVEN,
            [normal(row[0], mu, sigma**2) for mu, sigma in singles],
            [multivariate(row[1:3], *each) for each in pairs],
            [1 if row[3] is None else table.get(row[3], 0) for table in tables],
            [poisson_probability(row[4], rate) for rate in rates],
        )

    queries = [[0.5, 1, -1, "+", 2], [None, 2, None, "?", None], [-1, None, None, None, 5]]
    queries += [[2**7, 1, 0.5, "-", 3], [-(2**8), None, 1, "?", 0]]
    model = purenb.BayesClassifier(dict(zip(CLASSES, GIVEN)), likelihoods)
    return Expected([model], queries, joint_of, {"class_prior_": GIVEN})


def test_a_given_density_that_is_not_a_known_gaussian():
    """The first class has only a `pdf`, which is ours. The second has a `logpdf` too."""
    bell = purenb.MultivariateNormal([1], [[4]])
    first = SimpleNamespace(pdf=lambda x: bell.pdf([x]))
    second = SimpleNamespace(pdf=None, logpdf=lambda x: log(NormalDist(0, 3).pdf(x)))
    model = purenb.BayesClassifier({"a": 0.25, "b": 0.75}, {"x": {"a": first, "b": second}})
    expected = joint([0.25, 0.75], [normal(2, 1, 4), normal(2, 0, 9)])
    assert_close(model.predict_joint_log_proba([[2]]), [logs(expected)])


def like_scipy(kind, mu, sigma):
    """The methods of scipy's two normal distributions, so that this needs no scipy.

    tests/library/test_each_distribution.py tries the real ones.
    """
    bell = NormalDist(mu, sigma)
    shared = {"pdf": bell.pdf, "mean": lambda: mu, "median": lambda: mu}
    if kind == "norm":
        own = {"dist": SimpleNamespace(name=kind), "std": lambda: sigma, "var": lambda: sigma**2}
    else:
        own = {
            "icdf": bell.inv_cdf,
            "standard_deviation": lambda: sigma,
            "variance": lambda: sigma**2,
        }
    return type(kind, (SimpleNamespace,), {})(**shared, **own)


def like_scipys_multivariate(mu, sigma):
    return type("multivariate_normal_frozen", (SimpleNamespace,), {})(mean=mu, cov=sigma)


WAYS = {  # to give N(μ, σ²)
    "NormalDist": NormalDist,
    "MultivariateNormal": lambda mu, sigma: purenb.MultivariateNormal([mu], [[sigma**2]]),
    "norm": lambda mu, sigma: like_scipy("norm", mu, sigma),
    "Normal": lambda mu, sigma: like_scipy("Normal", mu, sigma),
    "multivariate_normal": lambda mu, sigma: like_scipys_multivariate([mu], [[sigma**2]]),
    "pdf": lambda mu, sigma: SimpleNamespace(pdf=NormalDist(mu, sigma).pdf),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_give_a_gaussian(way):
    """No σ is 1, so σ and σ² differ."""
    given = {"a": WAYS[way](1, 3), "b": WAYS[way](-2, 0.5)}
    model = purenb.BayesClassifier({"a": 0.25, "b": 0.75}, {"x": given})
    expected = joint([0.25, 0.75], [normal(-1, 1, 9), normal(-1, -2, 0.25)])
    assert_close(model.predict_joint_log_proba([[-1]]), [logs(expected)])


@pytest.mark.parametrize("way", [purenb.MultivariateNormal, like_scipys_multivariate])
def test_each_way_to_give_a_gaussian_of_two_columns(way):
    normals = ([1, 0], [[4, 1], [1, 9]]), ([-2, 3], [[2, -1], [-1, 0.75]])
    given = {c: way(*each) for c, each in zip("ab", normals)}
    model = purenb.BayesClassifier({"a": 0.25, "b": 0.75}, {("x", "y"): given})
    expected = joint([0.25, 0.75], [multivariate([-1, 2], *each) for each in normals])
    assert_close(model.predict_joint_log_proba([[-1, 2]]), [logs(expected)])


LOSS = {"b": [1, 0, 9], "wait": [1.5, 1.25, 0.5], "a": [-1, 4, 6], "c": [5, 3, 0]}


def by_class(loss):
    """The classes are in reverse order, so that they must be matched by name."""
    return {name: dict(zip(CLASSES[::-1], costs[::-1])) for name, costs in loss.items()}


@classifier("MinimumRisk", LOSS, {c: LOSS[c] for c in CLASSES})
def test_minimum_risk(draw, loss):
    """The second loss is square, so it could be transposed without an error."""
    sample = draw.rows(lambda k: [draw.gap(draw.choice("pqrs"[k : k + 2])), draw.randrange(2)])
    tables = [Frequencies(sample.column(j), 1) for j in range(2)]
    prior = reference.prior(sample.by_class, {})
    return Expected(
        sample.models(lambda: purenb.MinimumRisk(purenb.CategoricalNB(), by_class(loss))),
        list(product([*"pqrs", None], [0, 1])),
        lambda row: joint(prior, *map(Frequencies.categorical, tables, row)),
        {"decisions_": list(loss)},
        loss,
    )


@pytest.mark.parametrize(
    ("prior", "likelihood"),
    [
        ((1, 5, 2), (30, 2, 9)),
        ((1, 6, 3), (0, 7, 1)),
        ((2, 1, 7), (7, 14, 2)),
        ((1, 1, 2), (1, 4, 4)),
    ],
)
def test_decide(prior, likelihood):
    """The third is a tie between all the classes, which floats would break."""
    prior, likelihood = (
        [Fraction(p, sum(prior)) for p in prior],
        [Fraction(p, 10) for p in likelihood],
    )
    given = [dict(zip(CLASSES, map(float, each))) for each in (prior, likelihood)]
    posterior = reference.posterior(joint(prior, likelihood))
    working = purenb.decide(*given)
    assert_close(working.posterior, posterior)
    assert working.decision == CLASSES[reference.most_probable(posterior)]
    for loss in LOSS, {"a": [0, 1, 1], "b": [1, 0, 1], "c": [1, 1, 0], "none": [9, 9, 9]}:
        risks, best = reference.risks(posterior, list(loss.values()))
        working = purenb.decide(*given, by_class(loss))
        assert_close(working.risk, risks)
        assert working.decision == list(loss)[best]


def test_a_bare_loss_matrix_has_a_row_for_each_decision():
    loss = list(LOSS.values())
    model = purenb.MinimumRisk(purenb.CategoricalNB(), loss).fit([["x"]] * 6, [0, 1, 1, 2, 2, 2])
    risks, best = reference.risks(reference.posterior([1, 2, 3]), loss)
    assert_close(model.risk([["x"]]), [risks])
    assert model.predict([["x"]]) == [best]
