"""A weighted average of classifiers, and the EM step that improves its weights."""

from __future__ import annotations

from ..checker import Derivation, Eq, Family, Step, Sum, hypothesis, index, ln, notation, one
from .formula import Formula, definition
from .symbols import TANGENT, K, M, N, i, m, n

r = index("r", M)  # a second index over the M members
w = Family("w_{#1}", (M,), "positive")
WEIGHTS_SUM_TO_ONE = hypothesis("the weights sum to 1", Eq(Sum(m, w(m)), 1))

# One row.

member = Family("P_{#1}(c_{#2}|x)", (M, K), "nonnegative")
average = notation("P(c_{#1}|x)")(lambda c: Sum(m, w(m) * member(m, c)))
POSTERIORS_SUM_TO_ONE = hypothesis("each member's posteriors sum to 1", Eq(Sum(i, member(m, i)), 1))

DISTRIBUTION = Derivation(
    "the average is a distribution",
    Eq(Sum(i, average(i)), 1),
    given=[POSTERIORS_SUM_TO_ONE, WEIGHTS_SUM_TO_ONE],
    steps=[
        Step("=", Sum(m, w(m) * Sum(i, member(m, i))), "exchange the sums"),
        Step("=", Sum(m, w(m)), "the inner sum is 1", by=[POSTERIORS_SUM_TO_ONE]),
        Step("=", one, "and so is the outer", by=[WEIGHTS_SUM_TO_ONE]),
    ],
)

# N rows, whose classes are known.

p, q = Family("p_{#1#2}", (N, M), "positive"), Family("q_{#1#2}", (N, M), "positive")
v = Family("v_{#1}", (M,), "positive")
before = notation("a_{#1}")(lambda row: Sum(r, w(r) * p(row, r)))
after = notation("b_{#1}")(lambda row: Sum(r, v(r) * p(row, r)))
E_STEP = hypothesis("the E step", Eq(q(n, m), w(m) * p(n, m) / before(n)))
M_STEP = hypothesis("the M step", Eq(v(m), Sum(n, q(n, m)) / N))

SHARES = Derivation(
    "each row's shares sum to 1",
    Eq(Sum(m, q(n, m)), 1),
    given=[E_STEP],
    steps=[Step("=", one, "the numerators add up to aₙ", by=[E_STEP])],
)

NEW_WEIGHTS = Derivation(
    "the new weights sum to 1",
    Eq(Sum(m, v(m)), 1),
    given=[E_STEP, M_STEP],
    steps=[
        Step("=", Sum(n, Sum(m, q(n, m))) / N, "exchange the sums", by=[M_STEP]),
        Step("=", one, "there are N rows", by=[SHARES]),
    ],
)

first, second = v(m) * before(n) / (w(m) * after(n)), w(m) / v(m)
all_shares = Sum(n, Sum(m, q(n, m)))
of_second = Sum(m, second * Sum(n, q(n, m)))

LOSS_DOES_NOT_RISE = Derivation(
    "the log loss does not rise",
    Sum(n, ln(before(n))) - Sum(n, ln(after(n))) <= 0,
    given=[E_STEP, M_STEP, WEIGHTS_SUM_TO_ONE],
    steps=[
        Step("=", Sum(n, Sum(m, q(n, m)) * ln(before(n) / after(n))), "multiply by 1", by=[SHARES]),
        Step(
            "=",
            Sum(n, Sum(m, q(n, m) * (ln(first) + ln(second)))),
            "multiply and divide by vₘ/wₘ",
        ),
        Step(
            "≤",
            Sum(n, Sum(m, q(n, m) * first)) + of_second - 2 * all_shares,
            "term by term",
            by=[TANGENT],
        ),
        Step(
            "=",
            Sum(n, Sum(m, v(m) * p(n, m)) / after(n)) + of_second - 2 * all_shares,
            "aₙ and wₘ cancel",
            by=[E_STEP],
        ),
        Step("=", of_second - N, "the first sum is N, and so is the last", by=[SHARES]),
        Step("=", N * Sum(m, w(m)) - N, "∑ₙ qₙₘ is N vₘ", by=[M_STEP]),
        Step("=", 0, "the old weights sum to 1", by=[WEIGHTS_SUM_TO_ONE]),
    ],
)

FORMULAS = [
    Formula(
        "average",
        "A weighted average of classifiers",
        states=[definition(average(i))],
        proofs=[DISTRIBUTION],
        implemented_by=["maths.averaging.log_average"],
        note="The book's §8.4. Member m is a classifier, and has weight wₘ.",
    ),
    Formula(
        "average-weights",
        "The EM step for the weights of an average",
        states=[M_STEP.claim, E_STEP.claim, definition(before(n)), definition(after(n))],
        proofs=[SHARES, NEW_WEIGHTS, LOSS_DOES_NOT_RISE],
        implemented_by=["maths.averaging.em_step"],
        note="Member m gives probability pₙₘ to the true class of row n. The average gives it aₙ "
        "with the old weights w, and bₙ with the new weights v. The member's share of aₙ is qₙₘ. "
        "The log loss goes from −∑ ln aₙ to −∑ ln bₙ.",
    ),
]
