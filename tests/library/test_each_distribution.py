"""Each of scipy's ways to give a distribution, against scipy's own density."""

from math import log

import pytest

import purenb as nb

stats = pytest.importorskip("scipy.stats")

WAYS = {  # from a centre and a spread
    "norm": lambda m, s: stats.norm(m, s),
    "norm by keywords": lambda m, s: stats.norm(scale=s, loc=m),
    "multivariate_normal": lambda m, s: stats.multivariate_normal([m], [[s]]),
    "cauchy": lambda m, s: stats.cauchy(m, s),
    "poisson": lambda m, s: stats.poisson(m + s),
}
if hasattr(stats, "Normal"):
    WAYS["Normal"] = lambda m, s: stats.Normal(mu=m, sigma=s)


def assert_joints(column, given, x, row):
    model = nb.BayesClassifier({0: 0.25, 1: 0.75}, {column: dict(enumerate(given))})
    logs = [
        (each.logpmf if hasattr(each, "dist") and hasattr(each.dist, "pmf") else each.logpdf)(x)
        for each in given
    ]
    expected = [log(0.25) + logs[0], log(0.75) + logs[1]]
    assert model.predict_joint_log_proba([row]) == [pytest.approx(expected, rel=1e-12)]


@pytest.mark.parametrize("way", WAYS)
def test_one_column(way):
    assert_joints("x", [WAYS[way](1, 3), WAYS[way](4, 0.5)], 2, [2])


def test_two_columns():
    first = stats.multivariate_normal([1, 0], [[4, 1], [1, 9]])
    second = stats.multivariate_normal([-2, 3], [2, 0.75])  # only the diagonal
    assert_joints(("x", "y"), [first, second], [-1, 2], [-1, 2])
