"""The steps that a student takes: each true one passes, and its false neighbours do not."""

from fractions import Fraction

import pytest

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Product,
    Rejected,
    Step,
    Sum,
    bracket,
    check,
    det,
    diag,
    evaluate,
    exp,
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
from ..checker.values import holds
from .tools import one_step, prove

N, d = size("N"), size("d")
i, j, k = index("i", N), index("j", N), index("k", d)
s, t, z = scalar("s"), scalar("t"), scalar("z", "nonnegative")
a, b, rate = (scalar(name, "positive") for name in "abλ")
p, q = scalar("p", "in (0, 1)"), scalar("q", "positive")
x, y, w = Family("x_{#1}", (N,)), Family("y_{#1}", (N,)), Family("w_{#1}", (N,), "positive")
c = Family("c_{#1}", (N,), "in (0, 1)")
u, v, B = vector("u", d), vector("v", d), matrix("B", d, d)
S, T = matrix("S", d, d, "positive definite"), matrix("T", d, d, "positive definite")
total = Sum(i, x(i))

TRUE_THEN_FALSE = [
    (Iff(Eq(s, t), Eq(t, s)), Iff(Eq(s, t), Eq(t, -s))),
    (Iff(Eq(u, B @ v), Eq(B @ v, u)), Iff(Eq(u, B @ v), Eq(B.T @ v, u))),
    (Iff(s < t, t > s), Iff(s < t, s > t), Iff(s < t, s <= t)),
    (Iff(s <= t, -a * s >= -a * t), Iff(s <= t, z * s <= z * t), Iff(s <= t, s**2 <= t**2)),
    (
        Iff(Eq(total / rate - N, 0), Eq(rate, total / N)),
        Iff(Eq(total / rate - N, 0), Eq(rate, total * N)),
        Iff(Eq(s * t, s), Eq(t, 1)),
        Iff(Eq(s, t), Eq(s**2, t**2)),
    ),
    (Iff(Eq(ln(a), s), Eq(a, exp(s))), Iff(Eq(ln(a), s), Eq(a, exp(-s)))),
    (Eq(bracket(i, "<", j), bracket(j, ">", i)), Eq(bracket(i, "<", j), bracket(j, "<", i))),
    (
        Eq(bracket(i, "<", j) + bracket(j, "<", i), bracket(i, "≠", j)),
        Eq(bracket(i, "<", j) + bracket(j, "<", i), 1),
    ),
    (N >= 1, N > 1, N >= 2, a >= 1),
    (N**2 >= N, d <= N),
    (u.T @ S @ u >= 0, u.T @ S @ u > 0, u.T @ B @ u >= 0, u.T @ S @ v >= 0, -u.T @ S @ u >= 0),
    (s + (u - v).T @ S.inverse @ (u - v) / 2 >= s, u.T @ S @ B @ u >= 0, s * u.T @ S @ u >= 0),
    (u.T @ B.T @ S @ B @ u >= 0, u.T @ B @ B @ u >= 0),
    (Sum(i, (x(i) - total / N) ** 2) >= 0, Sum(i, (x(i) - t) ** 3) >= 0),
    (ln(a + z) >= ln(a), ln(a + z) > ln(a), ln(a * b) >= ln(a)),
    (exp(s + a) > exp(s), exp(s + t) >= exp(s), exp(-a) >= 1),
    (exp(s**2 + 1) >= exp(2 * s), exp(s**2) >= exp(2 * s)),
    (Sum(i, ln(w(i) + 1)) > Sum(i, ln(w(i))), Sum(i, x(i) * ln(w(i) + 1)) >= 0),
    (Iff(a <= b, ln(a) <= ln(b)), Iff(a <= b, ln(a) >= ln(b))),
    (Iff(s < t, exp(s) < exp(t)), Iff(s < t, exp(-s) < exp(-t))),
    (
        Eq(Product(i, x(i) * y(i)), Product(i, x(i)) * Product(i, y(i))),
        Eq(Product(i, x(i) + y(i)), Product(i, x(i)) + Product(i, y(i))),
        Eq(Product(i, -x(i)), -Product(i, x(i))),
        Eq(Product(i, -x(i)), Product(i, x(i))),
    ),
    (
        Eq(Product(i, a * x(i)), a**N * Product(i, x(i))),
        Eq(Product(i, a * x(i)), a * Product(i, x(i))),
    ),
    (Eq(det(S.inverse), 1 / det(S)), Eq(det(S.inverse), det(S)), Eq(det(S.inverse), -det(S))),
    (Eq(S.inverse.inverse, S), Eq(S.inverse.inverse, S.inverse)),
    (a + z > 0, z > 0, s**2 > 0, a > a),
    (p * (1 - p) > 0, p > 1 - p, 1 - a > 0),
    (ln(p) < 0, ln(1 + p) < 0),
    (Sum(i, 1 - c(i)) > 0, Sum(i, c(i)) < 1),
    (Eq(sqrt((1 - p) ** 2), 1 - p), Eq(sqrt((p - 1) ** 2), p - 1)),
    (Eq(grad(a * ln(p) + b * ln(1 - p), p), a / p - b / (1 - p)), Eq(grad(ln(1 - p), p), 0)),
    (Eq(grad(Sum(i, x(i) ** 2), x(i)), 2 * x(i)), Eq(grad(Sum(i, x(i) ** 2), x(i)), 2 * total)),
]


@pytest.mark.parametrize("claims", TRUE_THEN_FALSE, ids=lambda claims: str(claims[0]))
def test_step(claims):
    true, *false = claims
    prove(true)
    for claim in false:
        with pytest.raises(Rejected, match="this step is false") as info:
            prove(claim)
        assert evaluate(claim, info.value.counterexample) is False


def test_a_product_of_positive_definite_matrices_need_not_be():
    claim = u.T @ S @ T @ u >= 0
    assert not evaluate(claim, {d: 2, u: [1, 0], S: [[1, 2], [2, 5]], T: [[1, -2], [-2, 5]]})
    with pytest.raises(Rejected):
        verify(one_step(claim))


def test_the_last_line_may_be_in_another_order():
    check(
        Derivation(
            "sum",
            Eq((s + t) ** 2, s**2 + 2 * s * t + t**2),
            [Step("=", t**2 + s**2 + 2 * t * s, "")],
        )
    )
    check(Derivation("solved", Iff(Eq(2 * s, t), Eq(s, t / 2)), [Step("<=>", Eq(t / 2, s), "")]))
    with pytest.raises(Rejected, match="the last line is not 0"):
        check(Derivation("unfinished", s + a >= 0, [Step(">=", s, "")]))


def test_a_strict_claim_needs_one_strict_step():
    steps = [Step(">=", a, ""), Step(">", 0, "")]
    check(Derivation("strict", a + z > 0, steps))
    check(Derivation("weak", a + z >= 0, steps))


def test_a_cited_inequality_passes_through_ln_and_exp():
    weak, strict = hypothesis("weak", a <= b), hypothesis("strict", s < t)
    prove(ln(a) <= ln(b), [weak])
    prove(exp(s) < exp(t), [strict])
    prove(2 * t - s > t, [strict])
    for claim, fact in [(ln(a) < ln(b), weak), (ln(a) >= ln(b), weak), (z * s < z * t, strict)]:
        with pytest.raises(Rejected, match="this step is false"):
            prove(claim, [fact])


def test_a_cited_equation_may_be_rearranged():
    fact = hypothesis("fact", Eq(s * t + a, 1))
    prove(Eq(t * s, 1 - a), [fact])
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(t, 1), [hypothesis("s may be 0", Eq(s * t, s))])


def test_a_strict_hypothesis_makes_a_line_defined():
    claim = Eq((N**2 - 1) / (N - 1), N + 1)
    prove(claim, given=[hypothesis("two or more", N > 1)])
    for weaker in (N >= 1, N > 0, N + a > 1):
        with pytest.raises(Rejected, match="N − 1 might be 0"):
            prove(claim, given=[hypothesis("weaker", weaker)])
    with pytest.raises(Rejected, match="t² might be 0"):
        prove(t > 0, given=[hypothesis("circular", t**3 / t**2 > 0)])
    with pytest.raises(Rejected, match="s is not known to be positive"):
        prove(Eq(ln(s * t), ln(s) + ln(t)), given=[hypothesis("same sign", s * t > 0)])


def test_a_citation_cannot_make_an_exponent_fractional():
    """If t³ became tˢ, it would be taken for exp(s ln t), which is positive."""
    with pytest.raises(Rejected, match="this step is false"):
        prove(t**3 >= 0, [hypothesis("s is 3", Eq(3, s))])


# Variables that a hypothesis ties together.

COMPLEMENT = hypothesis("q is 1 − p", Eq(q, 1 - p))
slope = grad(a * ln(p) + b * ln(q), p)


@pytest.mark.parametrize("tie", [COMPLEMENT, hypothesis("turned round", Eq(1 - p, q))], ids=str)
@pytest.mark.parametrize("cited", [True, False])
def test_a_function_of_the_variable_is_differentiated_too(tie, cited):
    options = {"by": [tie]} if cited else {"given": [tie]}
    prove(Eq(slope, a / p - b / q), **options)
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(slope, a / p), **options)


@pytest.mark.parametrize(
    ("claim", "ties"),
    [
        (Eq(slope, a / p), [Eq(p + q, 1)]),
        (Eq(slope, a / p), [Eq(p, 1 - q)]),
        (Eq(slope, a / p), [Eq(q, s * grad(p**2, p))]),
        (Eq(slope, a / p), [Eq(q, s), Eq(s, 1 - p)]),
        (Eq(slope, a / p), [p + q <= 1, p + q >= 1]),
        (Eq(slope, a / p + b / q), [Eq(q, p), Eq(q, 1 - p)]),
        (Eq(grad(notation("f")(lambda: q)(), p), 0), [Eq(p + q, 1)]),
        (Eq(grad(grad(q * s, s), p), 0), [Eq(p + q, 1)]),
        (Eq(grad(ln(det(T)), a), 0), [Eq(T, S + a * diag(k, 1))]),
        (Eq(grad(ln(det(T)), a), 0), [Eq(S, T - a * diag(k, 1))]),
        (Eq(grad(Sum(i, 1), a), 0), [Eq(N, 2 * a)]),
        (Eq(grad(Sum(j, w(j)), w(i)), 1), [Eq(Sum(j, w(j)), 1)]),
        (Eq(grad(u.T @ u, u), 2 * u), [Eq(u.T @ u, 1)]),
        (Eq(grad(trace(B @ B), B), 2 * B.T), [Eq(B.T, B)]),
        (Eq(slope, a / p), [Eq(grad(s * (1 - p - q), s), 0)]),
        (Eq(slope, a / p), [Eq(grad(q * p + p**2 / 2 - p, p), 0)]),
        (Eq(grad(Sum(j, w(j)), w(i)), 1), [Eq(grad(s * (1 - Sum(j, w(j))), s), 0)]),
    ],
    ids=str,
)
def test_any_other_tie_is_refused(claim, ties):
    with pytest.raises(Rejected, match=r'"tie" ties .* cannot hold the rest constant'):
        prove(claim, given=[hypothesis("tie", each) for each in ties])


def test_a_lemma_ties_variables_too():
    steps = [
        Step("=", a / p, ""),
        Step("=", a / (1 - (1 - p)) + 0 * q, "", [lemma("tie", Eq(q, 1 - p))]),
    ]
    with pytest.raises(Rejected, match="line 1: this step is false"):
        check(Derivation("trial", Eq(slope, a / p), steps))


def test_a_partial_derivative_cannot_be_cited_past_a_tie():
    for claim in (Eq(slope, a / p), Eq(a / p, slope)):
        partial = one_step(claim)
        check(partial)
        with pytest.raises(Rejected, match="cannot hold the rest constant"):
            prove(Eq(a / p, a / p - b / q), [partial], given=[COMPLEMENT])
    whole = one_step(Eq(a / p - b / q, slope), given=[COMPLEMENT])
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(a / p - b / q, a / p), [whole], given=[COMPLEMENT])


def test_a_stationary_point_may_be_a_hypothesis():
    stationary = hypothesis("stationary", Eq(grad(a * ln(p) - b * p, p), 0))
    steps = [Step("=", stationary.claim.lhs, ""), Step("=", 0, "", [stationary])]
    check(Derivation("trial", Eq(a / p - b, 0), steps, [stationary]))


def test_a_lagrangian_keeps_its_partial_derivatives_at_its_stationary_point():
    L = a * ln(p) + b * ln(q) + s * (1 - p - q)
    stationary = [hypothesis(f"in {each}", Eq(grad(L, each), 0)) for each in (p, q, s)]
    prove(Eq(grad(L, p), a / p - s), given=stationary)
    prove(grad(grad(L, p), p) < 0, given=stationary)


def test_what_is_not_tied_is_held_constant():
    free = [Eq(a, Sum(i, w(i))), p < q, Eq(3 * p, 1)]
    prove(Eq(slope, a / p), given=[hypothesis(str(each), each) for each in free])


# Names.


def named(name, meaning):
    return notation(name)(lambda: meaning)()


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (named("t", t + 1), t + 1),
        (named("t ", t + 1), t + 1),
        (named("{t}", t + 1), t + 1),
        (named("N", N + 1), N + 1),
        (named("m", s) + 1, named("m", s + 1)),
        (named("π", 3) + pi, 3 + pi),
        (named("ln(a)", s) - ln(a), s - ln(a)),
        (named("t^{2}", t) + t**2, t + t**2),
        (notation("f(#1)")(lambda e: e)(s + 1), notation("f(#1)")(lambda e: e + 1)(s)),
        (named("t + 1", s), s),
        (named("2", 3), term(3)),
        (scalar("x_{i}") + x(i), x(i) + scalar("x_{i}")),
    ],
    ids=str,
)
def test_a_name_cannot_make_a_true_line_read_as_a_false_one(left, right):
    with pytest.raises(Rejected, match=r"two things are named|cannot be a name"):
        prove(Eq(left, right))


@pytest.mark.parametrize("name", ["x_i", "x_{i}", "xᵢ", "P(x_{i})"])
def test_a_constant_cannot_look_indexed(name):
    for constant in scalar(name), named(name, t):
        with pytest.raises(Rejected, match="looks as if it changes with i"):
            prove(Eq(Sum(i, constant), N * constant))


def test_a_family_prints_every_index():
    assert Family("x", (N,)) == x
    assert str(Family("f", (N, d))(i, k)) == "fᵢₖ"


def test_a_definition_may_be_made_twice():
    prove(Eq(named("m", total / N), named("m", total / N) + 0))


# What a student reads.


def rejection(*arguments, **options):
    with pytest.raises(Rejected) as info:
        prove(*arguments, **options)
    return info.value


def test_a_false_step_comes_with_numbers():
    found = rejection(Eq((a + b) ** 2, a**2 + b**2))
    first, second = (evaluate(each, found.counterexample) for each in (a, b))
    assert str(found).splitlines() == [
        "trial, line 1: this step is false.",
        "    (a + b)²",
        "  = a² + b²",
        f"Counterexample: with a = {first}, b = {second}, "
        f"it says {(first + second) ** 2} = {first**2 + second**2}.",
    ]


def test_a_counterexample_meets_the_hypotheses():
    facts = [hypothesis("sum", Eq(Sum(i, w(i)), 1)), hypothesis("many", N > 2)]
    found = rejection(Eq(Sum(i, w(i) ** 2), 1), given=facts).counterexample
    assert all(holds(fact.claim, found) for fact in facts)
    assert evaluate(w(i) > 0, {**found, i: 0})


@pytest.mark.parametrize(
    ("claim", "options", "advice"),
    [
        (ln(a) <= a - 1, {}, "or cite a lemma"),
        (Eq(2 * s, 2), {"given": [hypothesis("one", Eq(s, 1))]}, 'It follows from "one"'),
        (
            Eq(exp(s * t) * s, exp(a) * s),
            {"by": [hypothesis("f", Eq(t * s + 1, a + 1))]},
            "t s + 1",
        ),
        (Eq(Product(i, bracket(i, "=", j)) * (N - 1), 0), {}, "Split it"),
    ],
    ids=range(4),
)
def test_a_true_step_is_never_called_false(claim, options, advice):
    found = rejection(claim, **options)
    assert "not shown" in found.cause and advice in found.cause
    assert found.counterexample is None


@pytest.mark.parametrize(
    ("steps", "given", "advice"),
    [
        ([t], [], "claim: write .Step"),
        ([Step("=", t, "", by=COMPLEMENT)], [], "line 1: `by` takes"),
        ([Step("=", t, "", by=[Eq(s, t)])], [], "line 1: `by` takes"),
        ([Step("=", t, "")], COMPLEMENT, "claim: `given` takes"),
    ],
    ids=range(4),
)
def test_a_slip_in_the_python_gets_advice(steps, given, advice):
    with pytest.raises(Rejected, match=advice):
        Derivation("trial", Eq(s, t), steps, given)


def test_a_derivation_prints_the_signs_that_it_rests_on():
    proof = one_step(Fraction(1, 2) * a * b + z > 0)
    assert repr(proof).splitlines()[1:3] == ["  positive: a, b", "  nonnegative: z"]


def test_a_derivation_prints_with_its_hypotheses_and_notation():
    mean = named("m", total / N)
    proof = one_step(Eq(N * mean, 0), [hypothesis("centred", Eq(total, 0))])
    assert repr(proof).splitlines() == [
        "trial: N m = 0",
        "  given ∑ᵢ xᵢ = 0",
        "  where m = (∑ᵢ xᵢ)/N",
        "     N m",
        " 1 = 0",
        "          (given: centred)",
    ]
    assert r"\text{given } \sum_{i=1}^{N} x_{i} = 0" in proof._repr_latex_()
