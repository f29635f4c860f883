"""What the checker must accept, reject and refuse. Many of these are traps in sympy itself."""

import re

import pytest

from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Product,
    Refused,
    Rejected,
    Step,
    Sum,
    argmax,
    argmin,
    bracket,
    check,
    det,
    diag,
    evaluate,
    exp,
    gamma,
    grad,
    half,
    hypothesis,
    index,
    lemma,
    ln,
    matrix,
    notation,
    one,
    scalar,
    size,
    sqrt,
    term,
    trace,
    vector,
)
from ..checker.printing import tex, text
from .tools import prove

N, d = size("N"), size("d")
i, j, k = index("i", N), index("j", N), index("k", d)
s, t, p, z = scalar("s"), scalar("t"), scalar("p", "positive"), scalar("z", "nonnegative")
a, w, f = Family("a_{#1}", (N,)), Family("w_{#1}", (N,), "positive"), Family("f_{#1#2}", (N, N))
u, v, x = vector("u", d), vector("v", d), Family("x_{#1}", (N,), rows=d)
A, B, C = matrix("A", d, d, "positive definite"), matrix("B", d, d), matrix("C", d, d)
zero = term(0)


def assert_each(claims, outcome):
    for claim in claims:
        with pytest.raises(Rejected, match=outcome):
            prove(claim)
            pytest.fail(f"accepted {text(claim)}")


def test_true_identities_are_accepted():
    for claim in [
        Eq(trace(B @ C), trace(C @ B)),
        Eq((B @ C).T, C.T @ B.T),
        Eq(A @ A.inverse @ u, u),
        Eq(trace(A.inverse @ A), d),
        Eq(Sum(i, a(i)), Sum(j, a(j))),
        Eq(Sum(i, Sum(j, f(i, j))), Sum(i, Sum(j, f(j, i)))),
        Eq(Sum(i, a(i) * Sum(i, a(i))), Sum(j, a(j)) ** 2),
        Eq(grad(ln(det(A)), A), A.inverse),
        Eq(grad(N - trace(A @ B) / 2, A), -(B + B.T) / 4),
        Eq(grad(Sum(i, trace(x(i) @ u.T)), u), Sum(i, x(i))),
        Eq(ln(2 * p + 2), ln(2) + ln(p + 1)),
        Eq(p / p, 1),
        Eq(Sum(i, (a(i) + 1) ** 2), Sum(i, a(i) ** 2) + 2 * Sum(i, a(i)) + N),
        (s - t) ** 2 >= 0,
    ]:
        prove(claim)


def test_false_identities_are_rejected():
    assert_each(
        [
            Eq(B @ C, C @ B),
            Eq(B.T, B),
            Eq(trace(A @ B @ C), trace(A @ C @ B)),
            Eq(Sum(i, x(i)), Sum(i, 2 * x(i))),
            Eq(Sum(i, s), s),
            Eq(Sum(i, s), Sum(k, s)),
            Eq(Sum(i, a(i) * w(i)), Sum(i, a(i)) * Sum(i, w(i))),
            Eq(Sum(j, f(i, j)), Sum(i, f(i, i))),
            Eq(Sum(i, a(i) / Sum(j, w(j))), Sum(i, a(i) / w(i))),
            Eq(Sum(j, bracket(j, "=", Family("g_{#1}", (N,), picks=N)(j))), 1),
            Eq(A @ diag(k, u[k]) @ A.inverse, diag(k, u[k])),
            Eq(grad(ln(det(A)), A), 0),
            Eq(grad(Sum(i, trace(x(i) @ u.T)), u), 0),
            Eq(grad(u.T @ A @ v, A), u @ v.T + v @ u.T),
            Eq(ln(p + 1), ln(p)),
            s * t >= 0,
            p <= 0,
            ln(p) >= 0,
        ],
        "this step is false",
    )


def test_side_conditions_are_not_assumed():
    assert_each([Eq(t / t, 1), Eq(z / z, 1), Eq(t**0, 1), Eq(t * t**-1, 1)], "might be 0")
    assert_each([Eq(0 * (1 / (N - 1)), 0), Eq(1 / t - 1 / t, 0)], "might be 0")
    assert_each([Eq((z + t**2) / (z + t**2), 1), Eq(-z / -z, 1)], "might be 0")
    assert_each(
        [
            Eq(ln(t**2), 2 * ln(t)),
            Eq(sqrt(t**2), t),
            Eq(exp(ln(z)), z),
            Eq((t**2) ** half, t),
            Eq(gamma(z), gamma(z)),
            Eq(ln(Sum(j, w(j), bracket(j, "<", i))), s),
            Eq(ln(Product(i, a(i))), Sum(i, ln(a(i)))),
        ],
        "not known to be positive",
    )
    assert_each(
        [Eq(B @ B.inverse @ u, u), Eq(det(B @ C), det(C @ B)), Eq((A - A).inverse, A)],
        "not a variable declared positive definite",
    )


def test_what_no_rule_covers_is_refused():
    assert_each([Eq(grad(gamma(p), p), 0), Eq(grad(Product(i, t), t), 0)], "no rule differentiates")
    long = (B @ B @ B @ B @ B) @ (B @ B @ B @ B @ B)
    assert_each([Eq(trace(long), trace(long))], "more than 7 indices")


def test_ill_formed_terms_cannot_be_built():
    for build in [
        lambda: 0.5 * t,
        lambda: t + True,
        lambda: u + t,
        lambda: u * v,
        lambda: u @ v,
        lambda: t / u,
        lambda: u >= v,
        lambda: s >= t >= p,
        lambda: a(k),
        lambda: a(1),
        lambda: u[i],
        lambda: i + 1,
        lambda: Eq(u, u.T),
        lambda: Eq(i, j),
        lambda: Iff(s, t),
        lambda: bracket(i, "=", k),
        lambda: bracket(s, "=", t),
        lambda: bracket(i, "<=", j),
        lambda: Sum(t, t),
        lambda: Sum(i, t, where=s),
        lambda: Product(t, t),
        lambda: B[k],
        lambda: u**t,
        lambda: i + j,
        lambda: det(t),
        lambda: grad(t, -t),
        lambda: grad(t, N),
        lambda: Family("A_{#1}", (N,), "positive definite", d, d)(i),
        lambda: trace(u),
        lambda: grad(t, u[k]),
        lambda: index("i", t),
        lambda: vector("u", 0),
        lambda: scalar("t", "postive"),
        lambda: matrix("B", d, d, "positive"),
        lambda: matrix("B", d, N, "positive definite"),
    ]:
        with pytest.raises(Refused):
            build()


def test_a_definition_cannot_capture_or_hide_an_index():
    row_sum = notation("r_{#1}")(lambda row: Sum(j, f(row, j)))
    prove(Eq(row_sum(i), Sum(j, f(i, j))))
    with pytest.raises(Refused, match="capture"):
        row_sum(j)
    with pytest.raises(Refused, match="hides an index"):
        notation("c")(lambda: a(i))()


def test_maximisers():
    prove(Eq(argmax(i, a(i)), argmin(j, s - p * a(j))))
    prove(Eq(argmax(i, w(i)), argmax(i, ln(w(i)))))
    others = [s * a(i), z * a(i), a(i) ** 2, w(i) * a(i), a(i) + w(i), -a(i), a(j), one]
    claims = [Eq(argmax(i, a(i)), argmax(i, other)) for other in others]
    assert_each([*claims, Eq(argmax(i, one), argmax(i, a(i)))], "this step is false")


def test_equivalence_needs_an_invertible_multiplier():
    prove(Iff(Eq(u, v), Eq(p * A @ u, p * A @ v)), times=(p * A, one))
    with pytest.raises(Rejected, match="name it in `times`"):
        prove(Iff(Eq(u, v), Eq(A @ u, A @ v)))
    for factor in (t, z, zero):
        with pytest.raises(Rejected, match="might be 0"):
            prove(Iff(Eq(s, p), Eq(factor * s, factor * p)), times=(one, factor))
    for factor in (B, A - A, z * A):
        with pytest.raises(Rejected, match=r"positive definite|might be 0"):
            prove(Iff(Eq(u, v), Eq(factor @ u, factor @ v)), times=(factor, one))


@pytest.mark.parametrize(
    ("claim", "steps", "message"),
    [
        (Eq(s, t), [], "claim: there are no steps"),
        (Eq(s, t), [("=", s + 0)], "claim: the last line is not t"),
        (Eq(s, t), [("=", t + 0), ("=", t)], "line 1: this step is false"),
        (Eq(p, 0), [("≥", zero)], "a chain with ≥ does not prove ="),
        (p >= 2 * p, [("≥", zero), ("≤", 2 * p)], "a chain with ≤ and ≥ does not prove ≥"),
        (p >= 0, [("≠", zero)], "≠ is not one of"),
        (p > 0, [("≥", zero)], "a chain with ≥ does not prove >"),
        (p > p, [(">", zero), ("<", p)], "a chain with < and > does not prove >"),
        (Eq(s, s), [("=", u), ("=", s)], "line 1: it has a different shape"),
        (Eq(s, s), [("=", s * t / t), ("=", s)], "line 1: t might be 0"),
        (Eq(s, s), [("=", 0.5)], "line 1: 0.5 is not an exact expression"),
        (s == t, [], "write Eq(a, b)"),
        (Eq(t, t), [("=", scalar("t", "positive"))], "two things are named t"),
    ],
    ids=range(13),
)
def test_a_chain_must_be_its_claim(claim, steps, message):
    with pytest.raises(Rejected, match=re.escape(message)):
        check(Derivation("trial", claim, [Step(sign, line, "") for sign, line in steps]))


def test_an_inequality_is_cited_in_its_own_direction_only():
    bound = hypothesis("bound", a(i) <= 1)
    prove(Sum(j, w(j) * a(j)) <= Sum(j, w(j)), [bound])
    prove(-a(i) >= -1, [bound])
    for claim in [a(i) >= 1, Eq(a(i), 1), s * a(i) <= s, -a(i) <= -1, a(i) ** 2 <= 1]:
        with pytest.raises(Rejected, match="this step is false"):
            prove(claim, [bound])


def test_a_hypothesis_is_not_used_under_a_derivative():
    with pytest.raises(Rejected, match="this step is false"):
        prove(Eq(grad(t**2, t), 0), [hypothesis("t is 3", Eq(t, 3))])


def test_a_citation_cannot_hide_an_undefined_line():
    with pytest.raises(Rejected, match="might be 0"):
        prove(Eq(1 / t, 1), [hypothesis("nonsense", Eq(1 / t, 1))])
    with pytest.raises(Rejected, match="not known to be positive"):
        prove(Eq(s, s + 0), [lemma("nonsense", Eq(s, ln(t)))])


def test_a_rewritten_line_must_still_be_defined():
    defined = hypothesis("t is positive", Eq(t, p))
    steps = [Step("=", t / t, "", [defined]), Step("=", one, "", [defined])]
    with pytest.raises(Rejected, match="line 1: t might be 0"):
        check(Derivation("trial", Eq(one, 1), steps, [defined]))
    with pytest.raises(Rejected, match="claim: t might be 0"):
        check(Derivation("trial", Eq(t / t, 1), steps[1:], [defined]))
    with pytest.raises(Rejected, match="claim: t might be 0"):
        prove(Eq(argmax(i, a(i) / t), argmax(i, a(i))), [defined])
    with pytest.raises(Rejected, match="t might be 0"):
        prove(Eq(s, s * t / p), [lemma("cancels", Eq(p, t * t / t)), defined])


def test_only_like_things_are_related():
    best, equation = argmax(i, a(i)), Eq(s, t)
    for claim, sign, line, message in [
        (Eq(u, u), "≥", u, "compares scalars"),
        (Eq(best, best), "≥", best, "compares scalars"),
        (Iff(equation, equation), "⟺", Iff(equation, equation), "joins equations"),
        (Iff(equation, equation), "=", equation, "⟺ alone joins statements"),
        (Eq(s, s), "⟺", s, "⟺ alone joins statements"),
        (s + t, "=", t, "use Eq"),
    ]:
        with pytest.raises(Rejected, match=message):
            check(Derivation("trial", claim, [Step(sign, line, "")]))
    with pytest.raises(Rejected, match="not an equation or inequality"):
        prove(Iff(equation, Eq(s, 0)), [lemma("iff", Iff(equation, Eq(s, 0)))])


def test_a_verdict_cannot_go_stale():
    steps, given = [Step("=", s, "")], []
    proof = Derivation("trial", Eq(s, s), steps, given)
    steps.append(Step("=", t, ""))
    given.append(hypothesis("late", Eq(s, t)))
    assert (len(proof.steps), len(proof.given)) == (1, 0)


def test_a_citation_must_be_used():
    with pytest.raises(Rejected, match='It follows without "idle"'):
        prove(Eq(s, s + 0), [hypothesis("idle", Eq(t, 1))])


def test_hypotheses_and_lemmas_travel_with_a_citation():
    given, known = hypothesis("s is t", Eq(s, t)), lemma("exp", exp(t) >= t + 1)
    first = Derivation("first", exp(t) >= s + 1, [Step(">=", s + 1, "", [known, given])], [given])
    steps = [Step(">=", 2 * s + 2, "", [first])]
    second = Derivation("second", 2 * exp(t) >= 2 * s + 2, steps, [given])
    check(second)
    assert second.lemmas == [known]
    for unsupported in [
        Derivation("second", second.claim, steps),
        Derivation("first", first.claim, first.steps),
        Derivation("third", Eq(t, 1), [Step("=", one, "", [lemma("if", Eq(t, 1), [given])])]),
    ]:
        with pytest.raises(Rejected, match="s is t is needed"):
            check(unsupported)


def test_a_cited_derivation_is_checked_too():
    false = Derivation("false", Eq(s, 1), [Step("=", one, "")])
    with pytest.raises(Rejected, match="false, line 1"):
        check(Derivation("trusting", Eq(s, 1), [Step("=", one, "", [false])]))


def test_parentheses_keep_the_meaning():
    for written, expected in [
        (s - (t - p), "s − (t − p)"),
        (Sum(i, a(i)) * s, "(∑ᵢ aᵢ) s"),
        (Sum(i, a(i) + s), "∑ᵢ (aᵢ + s)"),
        (-s * Sum(i, a(i)) * t, "(−s ∑ᵢ aᵢ) t"),
        (s / (t * p), "s/(t p)"),
        (s * -t, "s (−t)"),
        ((-s) ** 2, "(−s)²"),
        (term(2) * 3, "2 · 3"),
        ((B @ C).T, "(B C)ᵀ"),
        (x(i)[k], "xᵢₖ"),
    ]:
        assert text(written) == expected
    assert tex((s / t) ** 2) == r"\left(\frac{s}{t}\right)^{2}"


def test_evaluation_finds_ties_between_logarithms():
    scores = {N: 3, w: [2, 6, 5], a: [3, 1, 1]}
    assert evaluate(argmax(i, ln(w(i)) + ln(a(i))), scores) == {0, 1}
    assert evaluate(argmin(i, ln(w(i)) + ln(a(i))), scores) == {2}
    nearly = {N: 2, w: [2, 6 * 10**60 + 1], a: [3 * 10**60, 1]}
    assert evaluate(argmax(i, ln(w(i)) + ln(a(i))), nearly) == {1}
    with pytest.raises(Refused, match="not a real number"):
        evaluate(argmax(i, ln(a(i))), {N: 2, a: [0, 1]})


def test_evaluation_is_exact_and_needs_every_value():
    assert evaluate(s / 3, {s: 0.5}) * 6 == 1
    with pytest.raises(Refused, match="t has been given no value"):
        evaluate(s + t, {s: 1})
    with pytest.raises(Refused, match="aᵢ needs N values, and has 3"):
        evaluate(Sum(i, a(i)), {N: 2, a: [1, 2, 3]})
    with pytest.raises(Refused, match="u has the wrong shape"):
        evaluate(u.T @ u, {d: 2, u: [1, 2, 3]})
