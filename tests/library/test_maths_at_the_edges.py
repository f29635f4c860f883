"""Cases of `maths` and `likelihoods` that ordinary rows do not reach."""

from itertools import product
from math import exp, inf, log
from random import Random
from types import SimpleNamespace

import pytest
from pytest import approx

import purenb as nb
from purenb.likelihoods import safeguards
from purenb.likelihoods.boundaries import normal_probability, sign_changes
from purenb.likelihoods.distribution import Distribution, Family, Sums
from purenb.likelihoods.gaussian import Gaussian
from purenb.likelihoods.multivariate import Correlated, JointNormal
from purenb.likelihoods.poisson import Poisson
from purenb.likelihoods.product import Product
from purenb.likelihoods.tan import can_be_parent
from purenb.maths.bayes import log_posterior, log_sum
from purenb.maths.calibration import minimise
from purenb.maths.covariance import JointMoments, SingularError, cholesky, covariance
from purenb.maths.dependence import conditional_mutual_information
from purenb.maths.ranges import equal_frequency_edges
from purenb.maths.statistics import Moments, moments

# maths


def test_logarithms_of_0_and_of_tiny_numbers():
    assert log_sum([-inf, -inf]) == -inf
    assert log_posterior([-1e17, -1e17]) == approx([-log(2)] * 2)


@pytest.mark.parametrize("lowest", [0, 9, *(n / 7 for n in range(1, 60, 3))])
def test_the_search_ends_within_a_hundredth(lowest):
    assert minimise(lambda x: abs(x - lowest), 0, 9) == approx(lowest, abs=0.01)


def test_joint_moments_of_no_rows_change_nothing():
    some = JointMoments("ab", 3, [0.1, 1e200], [[2, 1], [1, 4]])
    none = JointMoments("ab", 0, [1e17, 0], [[0, 0], [0, 0]])
    assert some + none == none + some == some
    assert (none + none).n == 0


def test_the_covariance_divides_by_n_unless_told_otherwise():
    assert covariance([[2, 4], [4, 8]], n=2) == [[1, 2], [2, 4]]


def test_a_singular_matrix_names_its_column():
    with pytest.raises(SingularError, match="column 1 is constant, or follows"):
        cholesky([[1, 2], [2, 4]])


def test_no_pairs_have_no_information():
    assert conditional_mutual_information([{}, {}]) == 0


@pytest.mark.parametrize(
    ("counts", "bins", "edges"),
    [
        ([10, 10, 10], 2, [1.5]),  # exactly half of the middle value fits, so it stays below
        ([10, 12, 9], 2, [0.5]),  # under half fits
        ([6, 6, 60], 3, [0.5, 1.5]),  # as many values as ranges, so each has its own
        ([6, 6, 6, 60], 3, [1.5, 2.5]),
        ([1, 1, 60], 3, [1.5]),  # one row below is too few for a range
        ([60, 1, 1], 3, [0.5]),  # and so is one row above
        ([20, 3, 3, 1], 4, [0.5]),  # 6 rows below 2.5 would be enough, but there is 1 above
        ([1, 1, 1, 1], 2, [1.5]),  # with few rows in all, a range may have fewer than 5
    ],
)
def test_the_edges_of_ranges(counts, bins, edges):
    assert equal_frequency_edges(dict(enumerate(counts)), bins) == edges


# Boundaries.


@pytest.mark.parametrize("sign", [1, -1])
def test_a_small_root_beside_a_large_one_keeps_its_digits(sign):
    roots = sorted([sign * 1e-9, sign * 1e9])
    assert sign_changes(1, -sum(roots), 1) == approx(roots, rel=1e-12, abs=0)


def test_a_range_from_a_far_tail_to_the_middle():
    assert normal_probability(-inf, 0, 0, 1) == normal_probability(0, inf, 0, 1) == 0.5


# Words.


@pytest.mark.parametrize(
    ("kind", "joint"),
    [
        (nb.MultinomialNB, 1 / 2 * (3 + 1) / (4 + 3)),
        (nb.BernoulliNB, 1 / 2 * (2 / 3) * (1 / 3) * (2 / 3)),
        (nb.ComplementNB, (2 + 3) / (0 + 1)),
    ],
)
def test_a_column_of_only_0_is_still_a_word(kind, joint):
    model = kind().fit([[3, 1, 0], [0, 2, 0]], [0, 1])
    assert model.predict_joint_log_proba([[1, 0, 0]])[0][0] == approx(log(joint))


def test_the_complement_of_a_word_that_no_class_has():
    model = nb.ComplementNB().fit([[3, 1, 0], [0, 2, 0]], [0, 1])
    assert model.predict_joint_log_proba([[0, 0, 1]]) == [approx([log(5), log(7)])]


def test_the_complement_of_one_word_has_no_weight_to_divide_by():
    assert nb.ComplementNB(norm=True).fit([[3], [1]], [0, 1]).predict_proba([[2]]) == [[0.5, 0.5]]


@pytest.mark.parametrize("alpha", [0, [1, 0]])
def test_the_complement_needs_smoothing(alpha):
    with pytest.raises(ValueError, match="needs alpha above 0"):
        nb.ComplementNB(alpha=alpha).fit([[3, 1], [1, 2]], [0, 1])


def test_a_word_in_every_text_without_smoothing():
    model = nb.BernoulliNB(alpha=0).fit([[1, 1], [1, 0], [0, 1]], [0, 0, 1])
    assert model.predict_joint_log_proba([[1, 1]]) == [approx([log(2 / 3 * 1 / 2), -inf])]


# Distributions of one's own, and given ones.


class Scaled(Poisson):
    def __init__(self, scale):
        self.scale = scale


def test_distributions_with_other_settings_differ():
    assert Scaled(1) == Scaled(1) != Scaled(2)


def test_the_sums_of_a_distribution_take_weights_and_add_up():
    family = Family(Poisson(), "calls")
    both = family.statistics([1, 4], [3, 1]) + family.statistics([2], None)
    assert both == Sums(n=5, sums=[9], total=9, low=1, high=4)


@pytest.mark.parametrize(
    ("likelihood", "cells", "reason"),
    [
        (likelihood, cells, reason)
        for likelihood in (Family(Poisson(), 0), safeguards.SafeGaussian(0, 0, 0.1))
        for cells, reason in [([], safeguards.NO_VALUES), ([2, 2], safeguards.CONSTANT)]
    ],
)
def test_why_a_column_gives_no_evidence(likelihood, cells, reason):
    own = likelihood.statistics(cells, None)
    assert likelihood.estimate({"a": own}, own)["a"].reason == reason


def test_a_mistake_in_a_log_density_shows_in_training():
    class Mistaken(Distribution):
        statistics, estimate = Poisson.statistics, Poisson.estimate

        def log_density(self, x, rate):
            return log(-rate)

    with pytest.raises(ValueError, match="mistaken cannot be estimated"):
        nb.MixedNB(kinds={0: Mistaken()}).fit([[1], [2]], [0, 1])


def test_a_given_density_must_be_finite():
    given = {0: SimpleNamespace(pdf=lambda x: inf), 1: SimpleNamespace(pdf=lambda x: 1)}
    with pytest.raises(ValueError, match="not finite"):
        nb.BayesClassifier({0: 0.5, 1: 0.5}, {"x": given}).predict([[0]])


# Gaussians.


def test_the_books_gaussian_is_the_default():
    own = moments([1, 3])
    assert Gaussian().estimate({"a": own}, own)["a"].variance == 1


def test_a_missing_row_has_probability_1():
    model = nb.AODE().fit([[0, 1], [1, 0]], [0, 1])
    for density in (Product({}), Correlated([0], [[1]]), model.estimates_.densities[0]):
        assert density.log_density(None) == 0


def test_a_distance_that_overflows_is_infinite():
    normal = JointNormal([0] * 3, [[1e-300, 0, 0], [0, 1, 0], [0, 0, 1]])
    assert normal.squared_distance([1e300, 0, 0]) == inf


def test_spread_is_judged_for_each_row():
    assert safeguards.has_spread(0.5, 1, 1)
    assert safeguards.has_spread(1, 1, 2.0**-96)  # σ is 16 times the last bit of 1.0
    assert not safeguards.has_spread(1e6, 1, 1e6 * 2.0**-104)  # σ is the last bit of 1.0


def test_tiny_means_that_differ_are_not_constant():
    classes = [Moments(1, 2e-200, 0), Moments(1, 4e-200, 0)]
    assert not safeguards.is_constant(classes, Moments(2, 3e-200, 0))


def test_rounding_error_is_not_pooled():
    classes = [Moments(2, 0.3, 1e-33), Moments(2, 1.3, 0)]
    assert safeguards.pooled_variance(classes, 0) == approx(1 / 12)


def test_the_gap_between_means_that_differ_only_by_rounding():
    assert safeguards.smallest_gap([1 + 2**-50, 1, 1 + 2**-52]) == 2**-50


def test_one_row_is_too_few_for_ddof_1():
    with pytest.raises(ValueError, match=r"class 0 has 1 row\(s\), too few"):
        nb.GaussianNB(ddof=1).fit([[1], [2], [4]], [0, 1, 1])
    with pytest.raises(ValueError, match=r"the average class has 1 row\(s\), too few"):
        nb.GaussianBayes(ddof=1, shared_covariance=True).fit([[1], [2]], [0, 1])


def test_a_variance_too_small_for_a_float_is_judged_for_each_row():
    with pytest.raises(ValueError, match="varies by too little"):
        nb.GaussianNB().fit([[0], [1e-140]] * 500, [0, 0, 1, 1] * 250)


@pytest.mark.parametrize(("shared", "whose"), [(True, "every class"), (False, "class 0")])
def test_a_singular_covariance_says_whose_it_is(shared, whose):
    with pytest.raises(ValueError, match=f"the covariance of {whose} is singular"):
        nb.GaussianBayes(shared_covariance=shared).fit([[1, 2], [2, 4], [4, 8]], [0, 0, 0])


def test_a_class_with_no_rows_has_the_shared_covariance():
    model = nb.GaussianBayes(shared_covariance=True).partial_fit([[0], [4]], [0, 0], [0, 1])
    assert [each.sigma for each in model.estimates_.densities] == [[[4]], [[4]]]


def test_a_column_of_rounding_error_has_no_scatter_with_any_other():
    noisy = JointMoments("ab", 2, [0.3, 1], [[1e-33, 1e-17], [1e-17, 2]])
    assert safeguards.without_noise(noisy).scatter == [[0, 0], [0, 2]]


def test_a_column_is_singular_below_1e_minus_10_of_its_variance():
    """With correlation r, the share that the other column does not explain is 1 − r²."""
    r = (1 - 1.5e-10) ** 0.5
    safeguards.check_every_column(JointNormal([0, 0], [[1, r], [r, 1]]))
    density = JointNormal([0] * 3, [[1, 1, 0], [1, 1 + 1e-4, 1e-4], [0, 1e-4, 1e-4 + 0.7e-10]])
    with pytest.raises(SingularError):
        safeguards.check_every_column(density)


# Parents.


def test_a_value_that_was_declared_but_never_seen_is_no_parent():
    """Only column 1 is a parent: P(0, x₁ = 0) = 2/6, and P(z|0, x₁ = 0) = 1/4."""
    model = nb.AODE(categories={0: [*"pqz"]}).fit([["p", 0], ["q", 1]], [0, 1])
    assert model.predict_joint_log_proba([["z", 0]])[0][0] == approx(log(2 / 6 * 1 / 4))


def test_a_missing_cell_is_no_parent_even_with_min_count_0():
    model = nb.AODE(min_count=0).fit([["p", 0], ["q", 1]], [0, 1])
    assert model.predict_joint_log_proba([[None, 0]])[0][0] == approx(log(2 / 6))


@pytest.mark.parametrize(
    ("with_both", "with_child", "parent_values", "allowed"),
    [
        ([5, 5], [10, 10], "pq", True),  # half is enough
        ([5, 4], [10, 10], "pq", False),
        ([19, 0], [19, 1], "pq", True),  # a class of one row in 20 is too rare to count
        ([18, 0], [18, 1], "pq", False),
        ([10, 10], [10, 10], "p", False),  # a constant column
    ],
)
def test_which_column_can_be_a_parent_in_tan(with_both, with_child, parent_values, allowed):
    by_class = {c: {"columns": {"j": {"total": n}}} for c, n in enumerate(with_child)}
    overall = {"columns": {"i": {"seen": set(parent_values)}, "j": {"seen": {0, 1}}}}
    assert can_be_parent("i", "j", with_both, by_class, overall) == allowed


def test_a_constant_column_is_no_parent_wherever_it_stands():
    for j in (0, 1):
        X = [[x, "same"] if j else ["same", x] for x in "pqpq"]
        assert nb.TAN().fit(X, [0, 0, 1, 1]).parents_ == {1 - j: None, j: 1 - j}


def test_tan_sums_out_a_missing_cell_that_has_one_known_grandchild():
    """The tree is 0 → 1 → 2 → 3 and 1 → 4. The sum over the missing values is the answer."""
    draw, X = Random(1), []
    for _ in range(400):
        row = [draw.random() < 0.5]
        for parent in (0, 1, 2, 1):
            row.append(row[parent] ^ (draw.random() < 0.15))
        X.append([int(each) for each in row])
    model = nb.TAN().fit(X, [0] * 400)
    assert model.parents_ == {0: None, 1: 0, 2: 1, 3: 2, 4: 1}
    filled = [[1, b, c, 0, e] for b, c, e in product([0, 1], repeat=3)]
    total = sum(exp(log_p) for [log_p] in model.predict_joint_log_proba(filled))
    assert model.predict_joint_log_proba([[1, None, None, 0, None]]) == [approx([log(total)])]
