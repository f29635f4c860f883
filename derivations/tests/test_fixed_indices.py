"""Indices that are numbers, such as P(0) and P(1) for two classes."""

from dataclasses import replace

import pytest
import sympy

from ..checker import (
    Eq,
    Family,
    Iff,
    Product,
    Refused,
    Rejected,
    Sum,
    argmax,
    bracket,
    evaluate,
    exp,
    grad,
    hypothesis,
    index,
    ln,
    matrix,
    notation,
    size,
    term,
    trace,
    vector,
)
from ..checker.algebra import written_out
from ..checker.atoms import Times, Total
from ..checker.rules import normal, symbol
from ..checker.terms import Term, Type, as_index, substituted
from . import test_rules
from .test_rules import VALUES, Terms, interpreted, is_close
from .tools import prove

i, j = index("i", 2), index("j", 2)
P, x, loss = Family("P", (2,), "positive"), Family("x", (2,)), Family("λ", (2, 2))
u, B, S = vector("u", 2), matrix("B", 2, 2), matrix("S", 2, 2, "positive definite")
risk = notation("R_{#1}")(lambda c: Sum(j, loss(c, j) * P(j)))

TRUE_THEN_FALSE = [
    (Iff(P(0) / P(1) > 1, P(0) > P(1)), Iff(P(0) / P(1) > 1, P(1) / P(0) > 1)),
    (Eq(Sum(i, x(i)), x(0) + x(1)), Eq(Sum(i, x(i)), 2 * x(0))),
    (Eq(Product(i, x(i)), x(0) * x(1)), Eq(Product(i, x(i)), x(0) + x(1))),
    (Eq(Product(i, P(i)), P(0) * P(1)), Eq(Product(i, P(i)), P(1) ** 2)),
    (
        Eq(ln(Sum(i, 2 * exp(x(i)))), ln(2) + ln(exp(x(0)) + exp(x(1)))),
        Eq(ln(Sum(i, P(i))), ln(P(0)) + ln(P(1))),
    ),
    (Sum(i, P(i)) > P(0), Sum(i, x(i)) >= x(0)),
    (Eq(bracket(i, "=", 1) * x(i), bracket(i, "=", 1) * x(1)), Eq(bracket(i, "=", 1) * x(i), x(1))),
    (Eq(Sum(i, x(i), bracket(i, "<", 1)), x(0)), Eq(Sum(i, x(i), bracket(i, ">", 1)), x(0))),
    (Eq(u.T @ u, u[0] ** 2 + u[1] ** 2), Eq(u[0], u[1])),
    (Eq(trace(B), B[0, 0] + B[1, 1]), Eq(trace(B), B[0, 1] + B[1, 0])),
    (Eq(S[0, 1], S[1, 0]), Eq(B[0, 1], B[1, 0])),
    (Eq((S @ S.inverse)[0, 1], 0), Eq((S @ S.inverse)[1, 1], 0)),
    (Eq(grad(x(0) * x(1), x(0)), x(1)), Eq(grad(x(1), x(0)), 1)),
    (Eq(grad(Sum(i, x(i) ** 2), x(j)), 2 * x(j)), Eq(grad(x(0), x(j)), 0)),
    (Eq(argmax(i, P(i) / P(0)), argmax(i, P(i))), Eq(argmax(i, P(0) / P(i)), argmax(i, P(i)))),
    (
        Eq(risk(1), loss(1, 0) * P(0) + loss(1, 1) * P(1)),
        Eq(risk(1), loss(0, 1) * P(0) + loss(1, 1) * P(1)),
    ),
]


@pytest.mark.parametrize(("true", "false"), TRUE_THEN_FALSE, ids=range(len(TRUE_THEN_FALSE)))
def test_a_step(true, false):
    prove(true)
    with pytest.raises(Rejected, match="this step is false") as info:
        prove(false)
    assert evaluate(false, info.value.counterexample) is False


def test_a_fact_is_cited_at_a_fixed_index():
    total = hypothesis("sum to 1", Eq(Sum(i, P(i)), 1))
    zero_one = hypothesis("0/1 loss", Eq(loss(i, j), bracket(i, "≠", j)))
    prove(Eq(P(1), 1 - P(0)), [total])
    prove(Iff(risk(0) < risk(1), P(0) > P(1)), [zero_one])
    prove(risk(0) < 1, [hypothesis("small", risk(i) < 1)])
    for false, fact in [(Eq(P(1), P(0)), total), (Eq(risk(0), P(0)), zero_one)]:
        with pytest.raises(Rejected, match="this step is false"):
            prove(false, [fact])
    with pytest.raises(Rejected, match="this step is false"):
        prove(x(1) > 0, [hypothesis("first", x(0) > 0)])


def test_in_plain_sympy():
    Q, c, v = sympy.IndexedBase("Q", shape=(2,)), sympy.Symbol("c"), sympy.MatrixSymbol("v", 2, 1)
    prove(Eq(sympy.Sum(Q[c], (c, 0, 1)), Q[0] + Q[1]))
    prove(Eq(v.T * v, v[0, 0] ** 2 + v[1, 0] ** 2))
    assert term(sympy.sympify(P(1))) == P(1)
    with pytest.raises(Rejected, match="two things are named Q"):
        prove(Eq(sympy.Sum(Q[c], (c, 1, 2)), Q[0] + Q[1]))


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: P(2), "not one of 0 to 1"),
        (lambda: u[-1], "not one of 0 to 1"),
        (lambda: P(0, 1), "wrong indices"),
        (lambda: Family("P", (size("K"),))(1), r'write Family\("P", \(2,\)\)'),
        (lambda: term(sympy.IndexedBase("Q")[0]), r"shape=\(2,\)"),
    ],
    ids=range(5),
)
def test_an_index_that_may_not_exist_is_refused(build, message):
    with pytest.raises(Refused, match=message):
        build()


def with_fixed_sizes(a):
    """The same term of test_rules.py, with N = 3 and d = 2 written as numbers."""
    if isinstance(a, tuple):
        return tuple(map(with_fixed_sizes, a))
    if isinstance(a, Family):
        sizes = {
            name: with_fixed_sizes(getattr(a, name))
            for name in ("over", "rows", "columns", "picks")
        }
        return replace(a, **sizes)
    if not isinstance(a, Term):
        return a
    if a.op == "size":
        return term(VALUES[a])
    return Term(
        a.op, with_fixed_sizes(a.args), Type(*with_fixed_sizes(a.type)), with_fixed_sizes(a.data)
    )


def test_a_random_term_keeps_its_value_at_fixed_indices_and_written_out():
    keys = {with_fixed_sizes(key): key for key in VALUES if key not in (test_rules.N, test_rules.d)}
    fixed = {
        key: as_index(VALUES[old], key.type.rows)
        for key, old in keys.items()
        if getattr(key, "op", "") == "index"
    }
    scope = {
        symbol(getattr(key, "data", key)): VALUES[old]
        for key, old in keys.items()
        if key not in fixed
    }
    n_changed = 0
    for seed in range(80):
        a = Terms(seed).scalar(2)
        form = normal(substituted(with_fixed_sizes(a), fixed))
        n_changed += written_out(form) != form
        assert not written_out(form).has(Total, Times)
        assert is_close(interpreted(written_out(form), scope), evaluate(a, VALUES)), a
    assert n_changed > 20
