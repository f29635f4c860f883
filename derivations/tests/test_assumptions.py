"""What is taken on trust: each sound use passes, and its unsound neighbours do not."""

import operator
import re
from random import Random

import pytest
import sympy
from sympy import Rational as Q

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Ne,
    Refused,
    Rejected,
    Step,
    Sum,
    bracket,
    check,
    det,
    exp,
    gamma,
    grad,
    hypothesis,
    index,
    lemma,
    ln,
    matrix,
    notation,
    pi,
    scalar,
    size,
    sqrt,
    term,
    trace,
    vector,
)
from ..checker.calc import verify
from ..checker.terms import parts, substituted
from ..checker.values import evaluate, holds
from . import test_rules
from .test_rules import VALUES, Terms, is_close
from .tools import one_step, prove

K, N, d = size("K"), size("N"), size("d")
i, j, k, n = index("i", K), index("j", K), index("k", K), index("n", N)
P, p, q = (Family(name, (K,), "positive") for name in "Ppq")
s, r, a, z = scalar("s"), scalar("r"), scalar("a", "positive"), scalar("z", "nonnegative")
t = scalar("t", "positive")
TANGENT = lemma("tangent", ln(t) <= t - 1, for_all=[t])


def given(*claims):
    return [hypothesis(f"H{number}", claim) for number, claim in enumerate(claims, 1)]


def is_accepted(proof):
    try:
        verify(proof)
    except Rejected:
        return False
    return True


# Hypotheses.

best = Family("b", (), picks=K)()
loss = Family("λ", (K, K))
two, c = Family("P", (2,), "positive"), index("c", 2)


@pytest.mark.parametrize(
    ("claims", "reason"),
    [
        ([P(i) / P(j) > 1], "at i = j it says Pⱼ/Pⱼ > 1"),
        ([ln(P(i)) >= ln(P(j)) + a], "at i = j"),
        ([bracket(i, "≠", j) > 0], "at i = j"),
        ([Ne(i, j)], "at i = j"),
        ([Ne(P(i), P(j))], "at i = j"),
        ([P(best) > P(i)], "at i = b"),
        ([two(0) > two(c)], "at c = 0"),
        ([P(i) > Sum(j, P(j)) / K], "summed over i"),
        ([P(i) + P(j) > 2 * P(k)], "with equal indices"),
        ([Eq(bracket(i, "=", j), 1), K >= 2], "summed over i"),
        ([two(c) > Q(2, 3), Eq(Sum(c, two(c)), 1)], "summed over c"),
        ([Eq(loss(i, j), bracket(i, "≠", j)), loss(j, k) > 0], "with equal indices"),
        ([s > 0, Ne(i, j)], ": at i = j"),
        ([a < 0], "it says a < 0"),
        ([s > 1, s < 0], "with the other hypotheses"),
        ([s >= 1, s <= 0], "with the other hypotheses"),
        ([Eq(s, 1), Eq(s, 2)], "with the other hypotheses"),
        ([Eq(s, 0), Ne(s, 0)], "with the other hypotheses"),
    ],
    ids=str,
)
def test_a_hypothesis_that_cannot_hold_is_refused(claims, reason):
    with pytest.raises(Rejected, match=f"cannot hold.*{re.escape(reason)}"):
        prove(Eq(r, r + 0), given=given(*claims))


@pytest.mark.parametrize(
    "claims",
    [
        [P(i) / P(j) >= 1],
        [P(i) / P(j) > Q(1, 2)],
        [P(best) >= P(i)],
        [P(i) > p(j)],
        [two(0) > two(1), Eq(Sum(c, two(c)), 1)],
        [two(c) > Q(1, 3), Eq(Sum(c, two(c)), 1)],
        [Ne(P(i) - p(i), 0), Eq(Sum(i, P(i) - p(i)), 0)],
        [s >= 1, s <= 1],
    ],
    ids=str,
)
def test_a_hypothesis_that_can_hold_is_taken(claims):
    prove(Eq(r, r + 0), given=given(*claims))


def test_a_label_stands_for_one_class():
    other = Family("c", (), picks=K)()
    [likelier] = given(P(best) / P(other) > 1)
    prove(P(best) > P(other), [likelier], given=given(Ne(best, other)))
    with pytest.raises(Rejected, match="this step is false"):
        prove(P(other) / P(best) > 1, [likelier])


def test_a_cited_hypothesis_holds_at_the_indices_of_the_step():
    other = Family("c", (), picks=K)()
    for fact, more, less in [
        (P(best) >= P(i), P(best), P(other)),
        (P(best) >= P(i), P(best), P(j)),
        (two(0) >= two(c), two(0), two(1)),
    ]:
        prove(more >= less, given(fact))
        prove(ln(more) >= ln(less), given(fact))
        for wrong in less >= more, more > less, more >= 2 * less:
            with pytest.raises(Rejected, match="this step is false"):
                prove(wrong, given(fact))


def test_hypotheses_that_hold_at_some_numbers_are_never_refused():
    tried = 0
    for seed in range(20):
        terms = Terms(seed)
        sides = [(terms.scalar(1), terms.scalar(0)) for _ in range(2)]
        every = (f(*each) for each in sides for f in (Eq, Ne, operator.ge, operator.lt))
        true = [claim for claim in every if holds(claim, VALUES)]
        tried += len(true)
        prove(Eq(r, r + 0), given=given(*true))
    assert tried > 30


def test_the_printout_says_for_all():
    proof = one_step(ln(P(i) / P(j)) <= P(i) / P(j) - 1, [TANGENT], given(P(i) >= P(j) / 2))
    assert repr(proof).splitlines()[2:4] == [
        "  given, for all i, j: Pᵢ ≥ Pⱼ/2",
        "  lemma, for all t: ln(t) ≤ t − 1",
    ]
    assert repr(proof.given[0]) == "Pᵢ ≥ Pⱼ/2, for all i, j    (given: H1)"


@pytest.mark.parametrize(
    ("divisor", "enough", "too_little"),
    [
        (s, Ne(s, 0), Ne(s, 1)),
        (s, sympy.Ne(sympy.sympify(s), 0), s >= 0),
        (2 * r - 2 * s, Ne(s, r), Ne(s, -r)),
        (s, Ne(s * r, 0), Ne(s + r, 0)),
        (s**2, s * r < 0, s * r <= 0),
        (N - 1, N >= 2, N >= 1),
        (N**2 - 1, N >= 2, N <= 2),
        (2 * N - 3, N >= 2, 2 * N >= 3),
        (s + a, s >= 0, s >= -a),
    ],
    ids=str,
)
def test_a_hypothesis_that_allows_a_division(divisor, enough, too_little):
    prove(Eq(divisor / divisor, 1), given=given(enough))
    with pytest.raises(Rejected, match=r"might be 0.*Ne\("):
        prove(Eq(divisor / divisor, 1), given=given(too_little))


def test_not_0_gives_no_sign():
    facts = given(Ne(s, 0))
    prove(s**2 > 0, given=facts)
    prove(Iff(Eq(s * r, s), Eq(r, 1)), given=facts)
    for claim in (s > 0, s**3 >= 0, Iff(s * r > s, r > 1)):
        with pytest.raises(Rejected, match="this step is false"):
            prove(claim, given=facts)
    with pytest.raises(Rejected, match="take it out of `by`"):
        prove(s**2 > 0, facts)
    with pytest.raises(Rejected, match="≠ can only be a hypothesis"):
        check(Derivation("trial", Ne(a, 0), [Step(">", 0, "")]))
    with pytest.raises(Refused, match=r"Ne\(a, b\) for a != b"):
        hypothesis("not 0", s != 0)


def test_a_sign_from_hypotheses_is_true_at_random_numbers():
    choose, accepted = Random(0).choice, 0
    forms = [s, r, s - 1, s + r, s * r, s - r, 2 * s - 3, s + z, s**2, N - 2, N - 1, s + N]
    for _ in range(100):
        values = {s: choose([-1, 0, 1, Q(3, 2)]), r: choose([-1, 0, 1]), z: 0, N: choose([1, 2])}
        relations = [Ne, operator.ge, operator.le, operator.gt, operator.lt]
        facts = [choose(relations)(choose(forms), 0) for _ in range(6)]
        facts = [each for each in facts if holds(each, values)]
        e = choose(forms)
        claim = choose([e > 0, e < 0, e**2 > 0, e >= 0])
        if is_accepted(one_step(claim, given=given(*facts))):
            accepted += 1
            assert holds(claim, values), (claim, facts)
    assert 10 < accepted < 70


# Lemmas.

w, x = Family("w", (N,), "positive"), Family("x", (N,), "positive")
ln_of_mean, mean_of_ln = ln(Sum(n, w(n) * x(n))), Sum(n, w(n) * ln(x(n)))


@pytest.mark.parametrize(
    ("true", "false", "facts"),
    [
        (ln_of_mean >= mean_of_ln, ln_of_mean <= mean_of_ln, [Eq(Sum(n, w(n)), 1)]),
        (ln_of_mean >= mean_of_ln, ln_of_mean <= mean_of_ln, [Eq(Sum(n, w(n)), 1), N >= 5]),
        (exp(s) >= s + 1, exp(s) > s + 1, []),
        (ln(a) <= a, ln(a) <= 2, []),
        (ln(a) <= a, ln(a) <= 10, []),
        (ln(a) >= 1 - 1 / a, ln(a) >= -100, []),
        (exp(s) >= s**2, exp(s) <= s**3, [s > 100]),
        (s**3 >= s, s**3 <= s, [Eq(s, r + a), r >= 1]),
    ],
    ids=str,
)
def test_a_false_lemma_is_refused_with_numbers(true, false, facts):
    prove(true, [lemma("true", true)], given=given(*facts))
    with pytest.raises(Rejected, match=r'(?s)line 1: the lemma "L" is false.*Counterexample: with'):
        prove(false, [lemma("L", false)], given=given(*facts))


def test_a_lemma_that_cannot_be_tried_is_refused_unless_it_needs_no_hypothesis():
    hard = given(Eq(ln(a), 2))
    prove(ln(a) <= a - 1, [lemma("L", ln(a) <= a - 1)], given=hard)
    with pytest.raises(Rejected, match="no numbers were found that meet them"):
        prove(a <= 1, [lemma("L", a <= 1)], given=hard)


@pytest.mark.parametrize("claim", [exp(exp(exp(t))) > t, ln(1 + exp(-(t**3))) > 0], ids=str)
def test_numbers_out_of_range_refute_nothing(claim):
    prove(claim, [lemma("L", claim, for_all=[t])])


def test_a_lemma_is_used_inside_its_own_variable_too():
    prove(ln(ln(1 + a)) <= ln(1 + a) - 1, [TANGENT])
    prove(ln(ln(1 + a)) <= a - 1, [TANGENT])
    with pytest.raises(Rejected, match="this step is false"):
        prove(ln(ln(1 + a)) >= a - 1, [TANGENT])


def test_a_lemma_is_searched_wherever_it_stands():
    jensen = lemma("Jensen", ln_of_mean >= mean_of_ln)
    cited = one_step(jensen.claim, [jensen])  # without the hypothesis that makes it true
    for proof in (one_step(jensen.claim, [cited]), one_step(s > 0, given=[lemma("L", s > 0)])):
        with pytest.raises(Rejected, match=r"the lemma .* is false"):
            check(proof)


def test_gibbs_inequality():
    sums = given(Eq(Sum(i, p(i)), 1), Eq(Sum(i, q(i)), 1))
    steps = [
        Step("<=", Sum(i, p(i) * (q(i) / p(i) - 1)), "", [TANGENT]),
        Step("=", Sum(i, q(i)) - Sum(i, p(i)), ""),
        Step("=", 0, "", sums),
    ]
    check(Derivation("Gibbs", Sum(i, p(i) * ln(q(i) / p(i))) <= 0, steps, sums))
    special = lemma("tangent", ln(t) <= t - 1)
    with pytest.raises(Rejected, match="list its variables in `for_all`"):
        prove(ln(q(i) / p(i)) <= q(i) / p(i) - 1, [special])


y, b, h = scalar("y"), scalar("b", "in (0, 1)"), scalar("h", "nonnegative")
u, v, B = vector("u", d), vector("v", d), matrix("B", d, d)
S, T = (matrix(name, d, d, "positive definite") for name in "ST")
f = notation("f(#1)")(lambda e: e * ln(e))


@pytest.mark.parametrize(
    ("claim", "variable", "fitting", "other"),
    [
        (t**3 > 0, t, a + z, z),
        (h**3 >= 0, h, s**2, s),
        (b**2 < b, b, 1 / (1 + a), a),
        (trace(S) > 0, S, T.inverse, B),
    ],
    ids=str,
)
def test_each_use_must_fit_the_declaration(claim, variable, fitting, other):
    general = lemma("L", claim, for_all=[variable])
    prove(substituted(claim, {variable: fitting}), [general])
    with pytest.raises(Rejected, match="this step is false"):
        prove(substituted(claim, {variable: other}), [general])


def test_a_use_may_fit_by_a_hypothesis():
    cube = lemma("cube", t**3 >= 3 * t - 2, for_all=[t])
    prove(s**3 >= 3 * s - 2, [cube], given=given(s > 0))
    with pytest.raises(Rejected, match='"exp" needs t to be positive, and z may not be'):
        prove(exp(z) >= z + 1, [lemma("exp", exp(t) >= t + 1, for_all=[t])])


def test_a_lemma_in_several_variables_or_with_notation():
    means = lemma("means", 2 * u.T @ v <= u.T @ u + v.T @ v, for_all=[u, v])
    prove(2 * (B @ v).T @ u <= (B @ v).T @ (B @ v) + u.T @ u, [means])
    prove(f(2 * a) >= 2 * a - 1, [lemma("f", f(t) >= t - 1, for_all=[t])])
    prove(ln(det(T)) <= trace(T) - d, [lemma("det", ln(det(S)) <= trace(S) - d, for_all=[S])])
    with pytest.raises(Rejected, match="this step is false"):
        prove(s * r >= 0, [lemma("square", y * y >= 0, for_all=[y])])


def test_a_hypothesis_about_t_does_not_hold_for_all_t():
    with pytest.raises(Rejected, match='the lemma "L" is false'):
        prove(ln(a) >= 0, [lemma("L", ln(t) >= 0, for_all=[t])], given=given(t > 1))
    with pytest.raises(Rejected, match="y is not known to be positive"):
        prove(exp(s) > 0, [lemma("L", Eq(y, exp(ln(y))), for_all=[y])], given=given(y > 0))


def test_a_sum_in_a_lemma_captures_no_index():
    inside = lemma("L", Eq(gamma(t), Sum(i, gamma(t)) / K), for_all=[t])
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(gamma(P(i)), Sum(i, gamma(P(i))) / K), [inside])
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(Sum(i, P(i)), K * P(i)), [lemma("L", Eq(Sum(i, y), K * y), for_all=[y])])


whole = sympy.Symbol("m", integer=True)


@pytest.mark.parametrize(
    ("claim", "options", "message"),
    [
        (ln(t) <= t, {"for_all": t}, "in a list"),
        (ln(w(n)) <= w(n), {"for_all": [w]}, "cannot take a Family"),
        (ln(w(n)) <= w(n), {"for_all": [w(n)]}, "wₙ is not one"),
        (N**2 >= N, {"for_all": [N]}, "N is not one"),
        (term(whole) ** 2 >= whole, {"for_all": [whole]}, "can only be one of"),
        (term(0) <= t, {"for_all": [t]}, "on the left side"),
        (Eq(grad(y * s, s), y), {"for_all": [y]}, "cannot be in ∂"),
        (ln(t) >= 0, {"for_all": [t], "given": given(t > 1)}, "cannot be in t > 1"),
    ],
    ids=range(8),
)
def test_what_cannot_be_for_all(claim, options, message):
    with pytest.raises(Refused, match=message):
        lemma("L", claim, **options)


def test_a_lemma_at_random_terms_gives_only_true_steps():
    cube, claims = lemma("cube", t**3 >= 3 * t - 2, for_all=[t]), []
    for seed in range(50):
        terms = Terms(seed)
        e = terms.choose([terms.scalar, terms.positive])(1)
        e, weight = terms.choose([e, e, -3 * e]), terms.choose([terms.scalar, terms.positive])(0)
        sides = (Sum(test_rules.i, weight * side) for side in (e**3, 3 * e - 2))
        claims.append(terms.choose([operator.ge, operator.ge, operator.gt])(*sides))
    test_rules.assert_sound(claims, given=[cube])


def test_a_substitution_has_the_value_that_it_should():
    i, j, s = test_rules.i, test_rules.j, test_rules.s
    new = {i: test_rules.pick(j), s: test_rules.a(i) + test_rules.a(j)}
    changed = {**VALUES, **{old: evaluate(each, VALUES) for old, each in new.items()}}
    terms = [Terms(seed).scalar(2) for seed in range(80)]
    for e in (each for each in terms if i in parts(each) or s in parts(each)):
        assert is_close(evaluate(substituted(e, new), VALUES), evaluate(e, changed)), e


# Advice, followed to the letter.


@pytest.mark.parametrize(
    "beyond",
    [sympy.Integral(sympy.exp(-(whole**2)), whole), sympy.Limit(1 / whole, whole, sympy.oo)],
    ids=["integral", "limit"],
)
def test_an_integral_or_a_limit_is_named_in_a_hypothesis(beyond):
    with pytest.raises(Refused, match=r'scalar\("I"\), and put what you know of I in a hypothesis'):
        Eq(beyond, 1)
    area = scalar("I")
    known = hypothesis("the Gaussian integral", Eq(area, sqrt(2 * pi) * a))
    prove(Eq(area / sqrt(2 * pi * a**2), 1), [known])
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(area / sqrt(2 * pi * a), 1), [known])


def test_an_implication_is_a_hypothesis_and_a_claim():
    steps = [Step("=>", Eq(s**2, r**2), "")]
    with pytest.raises(Rejected, match=r'Step\("<=>", ...\).*first statement in `given`'):
        check(Derivation("square", Iff(Eq(s, r), Eq(s**2, r**2)), steps))
    prove(Eq(s**2, r**2), given(Eq(s, r)))


def test_the_gradient_in_the_variance():
    sigma = scalar("σ", "positive")
    with pytest.raises(Refused, match=re.escape('v = scalar("σ^{2}", "positive")')):
        grad(ln(sigma**2), sigma**2)
    v = scalar("σ^{2}", "positive")
    scatter = Sum(n, (x(n) - s) ** 2)
    stationary = Eq(grad(-N * ln(sqrt(2 * pi * v)) - scatter / (2 * v), v), 0)
    prove(Iff(stationary, Eq(v, scatter / N)))
    with pytest.raises(Rejected, match="this step is false"):
        prove(Iff(stationary, Eq(v, scatter / (N + 1))))
