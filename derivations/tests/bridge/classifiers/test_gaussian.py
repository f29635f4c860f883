"""The classifiers of measurements."""

import sympy

import purenb

from .. import reference
from ..reference import estimates, gaussian_columns, multivariate, normal, pooled
from .compare import classifier, fitted
from .sample import CLASSES, GIVEN, NO_B, Sample


def gaussian_nb(sample, options, queries):
    """A constant column carries no evidence."""
    columns = list(map(sample.column, range(len(sample.X[0]))))
    normals, epsilons, uncapped = gaussian_columns(columns, options)
    used = [j for j, column in enumerate(columns) if len(set().union(*column)) > 1]
    return fitted(
        purenb.GaussianNB,
        sample,
        options,
        lambda row: [[normal(row[j], *each) for each in normals[j]] for j in used],
        queries,
        theta_=[[mu for mu, _ in own] for own in zip(*normals)],
        var_=[[spread for _, spread in own] for own in zip(*normals)],
        smoothing_=epsilons,
        epsilon_=uncapped,
    )


@classifier(
    "GaussianNB",
    {},
    {"ddof": 1, "var_smoothing": 0, "priors": GIVEN},
    {"ddof": 1, "var_smoothing": 0.25},
    {"var_smoothing": 2**-6, "smoothing_cap": 0.5},
)
def test_gaussian(draw, options):
    def row(k):
        return [draw.gap(draw.number(k)), draw.number(100 - 8 * k, 16), draw.number(0, 2**-16)]

    return gaussian_nb(draw.rows(row), options, [[None, 90, 0], [1, 90, 0], [None] * 3])


@classifier(
    "GaussianNB",
    {"var_smoothing": 2**-30},
    {"ddof": 1, "var_smoothing": 0.5, "smoothing_cap": 2**-5},
    {"var_smoothing": 2**-5},
    keys=["rounding"],
)
def test_gaussian_safeguards(draw, options):
    """In these columns: a has no spread; b has no values; nothing varies; no class has spread."""

    def row(k):
        return [
            draw.number() if k else 1.5,
            None if k == 1 else draw.number(k, 8),
            3.0,
            k * k / 2**13,
        ]

    return gaussian_nb(draw.rows(row), options, [[1, 2, 5, None], [1.5, 0, 3, 2**-14]])


@classifier(
    "GaussianBayes",
    {},
    {"ddof": 1, "reg_param": 0.25, "priors": GIVEN},
    {"shared_covariance": True, "ddof": 1, "reg_param": 0.25},
    {"shared_covariance": True},
)
def test_full_covariance(draw, options):
    def row(k):
        first = draw.number(k)
        return [first, draw.number((k - 1) * first), draw.number(first / 2 - k, 2)]

    sample, ddof = draw.rows(row), options.get("ddof", 0)
    means, sigmas = zip(*[estimates(rows, ddof) for rows in sample.by_class])
    if options.get("shared_covariance"):
        sigmas = [pooled(sample.by_class, ddof)] * 3
    r = sympy.Rational(options.get("reg_param", 0))
    means, sigmas = list(map(list, means)), [((1 - r) * S + r * S**0).tolist() for S in sigmas]
    return fitted(
        purenb.GaussianBayes,
        sample,
        options,
        lambda row: [[multivariate(row, *each) for each in zip(means, sigmas)]],
        queries=[[1, None, -1], [None, 2, None], [None] * 3],
        means_=means,
        theta_=means,
        covariance_=sigmas,
        priors_=reference.prior(sample.by_class, options),
    )


@classifier("GaussianBayes", {"priors": GIVEN}, {"shared_covariance": True, "ddof": 1})
def test_full_covariance_safeguards(draw, options):
    """Class b has no rows, so it has no density. The last column is constant, so it is left out."""
    sample = draw.rows(lambda k: [draw.number(k), draw.number(), 3.0], NO_B)
    own = [estimates(rows) if rows else None for rows in sample.by_class]
    shared = "shared_covariance" in options and pooled(sample.by_class, 1)
    normals = [each and (each[0], (shared or each[1]).tolist()) for each in own]
    return fitted(
        purenb.GaussianBayes,
        sample,
        options,
        lambda row: [[multivariate(row[:2], *each) if each else 0 for each in normals]],
        means_=[list(each[0]) if each else [0, 0, 0] for each in own],
    )


@classifier("GaussianNB", {"var_smoothing": 0, "priors": GIVEN})
def test_a_class_with_no_rows_has_no_density(draw, options):
    def factors(row):
        for cell, own in zip(row, normals):
            yield [normal(cell, *own[0]), 0, normal(cell, *own[2])]

    sample = draw.rows(lambda k: [draw.number(k), draw.number()], NO_B)
    normals, _, _ = gaussian_columns([sample.column(0), sample.column(1)], options)
    return fitted(purenb.GaussianNB, sample, options, factors, queries=[[None, 1]])


@classifier("GaussianBayes", {}, {"ddof": 1})
def test_classes_with_equal_means(draw, options):
    """A column whose means do not differ is not constant."""
    X = [[sign * x, sign * y] for k in (1, 2, 3) for x, y in [(k, 1), (1, -k)] for sign in (1, -1)]
    sample = Sample(X, sorted(CLASSES * 4), None, queries=[[0, 0], [2, -1], [5, 4]])
    sigmas = [estimates(rows, options.get("ddof", 0))[1].tolist() for rows in sample.by_class]
    return fitted(
        purenb.GaussianBayes,
        sample,
        options,
        lambda row: [[multivariate(row, [0, 0], each) for each in sigmas]],
    )
