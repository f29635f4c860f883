"""The rules against exact evaluation, on seeded random terms.

If a term and its normal form always have the same value, two lines with one normal form are equal.
"""

import operator
import random
from itertools import product
from math import inf

import pytest
import sympy
from sympy import Rational as Q

from ..checker import (
    Eq,
    Family,
    Iff,
    Product,
    Rejected,
    Sum,
    argmax,
    argmin,
    atoms,
    bracket,
    det,
    diag,
    evaluate,
    exp,
    gamma,
    grad,
    hypothesis,
    index,
    ln,
    matrix,
    pi,
    scalar,
    size,
    sqrt,
    term,
    trace,
    vector,
)
from ..checker.bounds import bounds
from ..checker.calc import verify
from ..checker.conditions import require_defined
from ..checker.printing import text
from ..checker.rules import normal, position, symbol
from ..checker.sympy_nodes import sign
from ..checker.terms import parts
from ..checker.values import holds
from .tools import one_step

N, d = size("N"), size("d")
i, j, k, h = index("i", N), index("j", N), index("k", d), index("h", d)
s, p, z = scalar("s"), scalar("p", "positive"), scalar("z", "nonnegative")
q, c = scalar("q", "in (0, 1)"), Family("c_{#1}", (N,), "in (0, 1)")
a, w, f = Family("a_{#1}", (N,)), Family("w_{#1}", (N,), "positive"), Family("f_{#1#2}", (N, N))
pick, x = Family("g(#1)", (N,), picks=N), Family("x_{#1}", (N,), rows=d)
u, B, C = vector("u", d), matrix("B", d, d), matrix("C", d, N)
A, D = matrix("A", d, d, "positive definite"), matrix("D", d, d, "positive definite")

VALUES = {
    **{N: 3, d: 2, i: 1, j: 2, k: 0, h: 1, s: Q(-2, 3), p: Q(5, 4), z: 0},
    **{a: [2, -1, 0], w: [Q(1, 2), 3, Q(2, 3)], f: [[1, -2, 0], [3, 1, -1], [0, 2, -3]]},
    **{q: Q(2, 7), c: [Q(1, 9), Q(1, 2), Q(7, 8)]},
    **{pick: [2, 2, 0], x: [[1, -1], [0, 2], [3, 1]], u: [-1, Q(1, 2)]},
    **{
        B: [[1, -2], [3, 0]],
        C: [[1, 0, 2], [-1, 3, 1]],
        A: [[2, 1], [1, 3]],
        D: [[1, -1], [-1, 4]],
    },
}


class Terms:
    """Random terms. The same few indices are bound again and again, to provoke a capture."""

    def __init__(self, seed):
        self.choose = random.Random(seed).choice

    def either(self, depth, leaves, *branches):
        return self.choose(leaves) if depth <= 0 else self.choose(branches)(depth - 1)

    def index(self):
        return self.choose([i, j, i, j, pick(i), pick(j)])

    def positive(self, depth):
        return self.either(
            depth,
            [
                p,
                N,
                d,
                pi,
                term(2),
                term(6),
                w(self.index()),
                det(A),
                det(D.T.inverse),
                q,
                1 - q,
                1 - c(self.index()),
            ],
            lambda n: self.positive(0),
            lambda n: self.positive(n) + self.choose([self.positive(n), z, self.scalar(0) ** 2]),
            lambda n: self.positive(n) * self.positive(n),
            lambda n: self.positive(n) / self.positive(n),
            lambda n: self.positive(n) ** self.scalar(0),
            lambda n: self.choose([Sum, Product])(self.choose([i, j]), self.positive(n)),
            lambda n: sqrt(self.positive(n)),
            lambda n: exp(self.scalar(0) - self.scalar(0)),
        )

    def scalar(self, depth):
        test = bracket(self.index(), self.choose("==≠<>"), self.index())
        return self.either(
            depth,
            [s, p, z, term(-3), a(self.index()), f(self.index(), self.index()), test, u[k]],
            self.positive,
            lambda n: self.scalar(n) + self.scalar(n),
            lambda n: self.scalar(n) - self.scalar(n),
            lambda n: self.scalar(n) * self.scalar(n),
            lambda n: self.scalar(n) / self.choose([self.positive(n), -self.positive(n)]),
            lambda n: self.scalar(n) ** 2,
            lambda n: Sum(self.choose([i, j, k]), self.scalar(n)),
            lambda n: Sum(self.choose([i, j]), self.scalar(n), where=test),
            lambda n: Product(self.choose([i, j]), self.scalar(0) * self.scalar(min(n, 1))),
            lambda n: ln(self.positive(n)),
            lambda n: gamma(self.positive(0) + 1),
            lambda n: self.vector(n).T @ self.vector(n),
            lambda n: self.vector(n)[self.choose([k, h])],
            lambda n: trace(self.matrix(n)),
        )

    def vector(self, depth):
        return self.either(
            depth,
            [u, x(self.index())],
            lambda n: self.vector(n) - self.vector(n),
            lambda n: self.scalar(n) * self.vector(n),
            lambda n: self.matrix(n) @ self.vector(n),
            lambda n: Sum(self.choose([i, j]), self.vector(n)),
        )

    def matrix(self, depth):
        return self.either(
            depth,
            [A, A.inverse, A, A.T.inverse, D, D.inverse, B, C @ C.T],
            lambda n: self.matrix(0),
            lambda n: self.matrix(n) + self.matrix(n),
            lambda n: self.matrix(n) @ self.matrix(n),
            lambda n: self.matrix(n).T,
            lambda n: self.vector(n) @ self.vector(n).T,
            lambda n: diag(self.choose([k, h]), self.scalar(n)),
        )

    def gradient(self, depth):
        body = self.choose(
            [self.scalar(depth), ln(self.positive(depth)), trace(self.matrix(depth))]
        )
        if any(each.op in ("gamma", "product") for each in parts(body)):  # may have no rule
            return self.gradient(depth)
        found = [
            each for each in (s, p, q, u, A, B, D, a(i), w(j), c(i), x(j)) if each in parts(body)
        ]
        return grad(body, self.choose(found or [s]))


def interpreted(e, scope):
    """The value of a normal form, from the meaning of each atom."""
    if e in scope:
        return scope[e]
    if e.is_Atom:
        return e
    if isinstance(e, (atoms.Total, atoms.Times)):
        body, *bound = e.args
        choices = product(*(range(scope[each.size]) for each in bound))
        each = [interpreted(body, {**scope, **dict(zip(bound, choice))}) for choice in choices]
        return sympy.Add(*each) if isinstance(e, atoms.Total) else sympy.Mul(*each)
    head, *rest = args = [interpreted(each, scope) for each in e.args]
    if isinstance(e, atoms.InverseEntry):
        head = sympy.Matrix(head).inv().tolist()
    if type(e) in (atoms.Entry, atoms.Symmetric, atoms.InverseEntry):
        for place in rest:
            head = head[place]
        return sympy.S(head)
    meanings = {
        atoms.Det: lambda rows: sympy.Matrix(rows).det(),
        atoms.Delta: lambda a, b: sympy.S(int(a == b)),
        atoms.Less: lambda a, b: sympy.S(int(bool(a < b))),
        **{atoms.Ln: sympy.log, atoms.Exp: sympy.exp, atoms.Gamma: sympy.gamma},
    }
    return meanings.get(type(e), e.func)(*args)


SCOPE = {
    symbol(key.data if getattr(key, "op", "") == "variable" else key): (
        given if isinstance(given, list) else sympy.S(given)
    )
    for key, given in VALUES.items()
}


def is_close(found, expected):
    return abs(((found - expected) / (1 + expected**2)).evalf(50, maxn=60)) < 1e-40


def as_matrix(found):
    return found if isinstance(found, sympy.MatrixBase) else sympy.Matrix([found])


def assert_normal_form_is_faithful(a):
    require_defined(a)
    expected = as_matrix(evaluate(a, VALUES))
    row, column = position(a)
    low, high = bounds(normal(a))
    for r, c in product(range(expected.rows), range(expected.cols)):
        found = interpreted(normal(a), {**SCOPE, row: r, column: c})
        assert is_close(found, expected[r, c]), text(a)
        for end, direction in [(low, 1), (high, -1)]:
            if abs(end.value) < inf:
                side = direction * sign(expected[r, c] - Q(end.value))
                assert side > 0 or (side == 0 and end.included), text(a)


@pytest.mark.parametrize(
    ("kind", "depth", "count"),
    [
        ("positive", 3, 60),
        ("scalar", 3, 120),
        ("vector", 2, 30),
        ("matrix", 2, 40),
        ("gradient", 2, 40),
    ],
)
def test_a_normal_form_has_the_value_of_its_term(kind, depth, count):
    for seed in range(count):
        assert_normal_form_is_faithful(getattr(Terms(seed), kind)(depth))


def test_terms_that_nearly_fit_a_rule():
    diagonal_entry = trace(diag(h, bracket(h, "=", k)) @ A)
    for nearly in [
        ln((-p - 1) * (-p - 2)),
        ln((-p - 1) ** 2),
        ln(p**3 + 1),
        z + z**2,
        Sum(k, (A @ u)[k] ** 2 * (A.inverse @ u)[k]),
        Sum(k, diagonal_entry * (A.inverse @ u)[k]),
        Sum(k, u[k] * (A @ u)[k] * (A.inverse @ u)[k]),
        Sum(j, bracket(j, "=", pick(j)) * a(j)),
    ]:
        assert_normal_form_is_faithful(nearly)


def accepted(claim, given=()):
    try:
        verify(one_step(claim, given))
    except Rejected:
        return False
    return True


def assert_sound(claims, values=VALUES, given=()):
    """Whatever is accepted is true; and the claims are a fair trial, with some of each verdict."""
    verdicts = [accepted(claim, given) for claim in claims]
    for verdict, claim in zip(verdicts, claims):
        assert not verdict or holds(claim, values), claim
    assert 3 <= sum(verdicts) <= len(claims) - 3


def inequality(seed):
    terms = Terms(seed)
    f = terms.choose([ln, exp, sqrt, lambda e: e, lambda e: Sum(i, ln(e)), lambda e: 1 / e])
    base, vector = terms.positive(terms.choose([0, 1])), terms.vector(1)
    left, right = terms.choose(
        [
            (terms.scalar(2), terms.choose([0, -z, -1])),
            (terms.positive(1), terms.choose([0, 1, q])),
            (f(base + terms.choose([z, p, s**2])), f(base)),
            (f(base * terms.positive(0)), f(base)),
            (vector.T @ terms.matrix(0) @ terms.choose([vector, terms.vector(0)]), 0),
        ]
    )
    return terms.choose([left >= right, left >= right, left > right, left <= right])


def equivalence(seed):
    terms = Terms(seed)
    relation = terms.choose([Eq, Eq, operator.ge, operator.gt])
    left = terms.positive(0)
    right = terms.choose([evaluate(left, VALUES), terms.positive(0)])  # often true at VALUES
    factor = terms.choose([terms.scalar(0), terms.scalar(1), terms.positive(1), -terms.positive(0)])
    f = terms.choose([ln, exp, lambda e: 1 / e, *[lambda e: factor * e] * 4])
    return Iff(relation(left, term(right)), relation(f(left), f(term(right))))


def test_an_accepted_inequality_is_true():
    assert_sound([inequality(seed) for seed in range(80)])


def test_an_accepted_equivalence_is_true():
    assert_sound([equivalence(seed) for seed in range(60)])


def test_accepted_maximisers_agree():
    steps = []
    for seed in range(60):
        terms = Terms(seed)
        score, other = terms.choose([a(i), w(i)]), terms.choose([terms.scalar, terms.positive])(1)
        changed = terms.choose([score * other, score + other, other - score, ln(w(i)) * other])
        steps.append(Eq(argmax(i, score), terms.choose([argmax, argmin])(i, changed)))
    assert_sound(steps)


def test_a_citation_is_applied_soundly():
    """The fact's indices are those that the lines bind, so a careless match would capture one."""
    rows = hypothesis("rows", Eq(Sum(j, f(i, j)), a(i)))
    values = {**VALUES, a: [sum(row) for row in VALUES[f]]}
    assert holds(rows.claim, values)
    places = [i, j, pick(i), pick(j)]
    steps = [
        Eq(around(Sum(inner, f(first, second))), around(a(result)))
        for around in (lambda e: e, lambda e: Sum(j, w(j) * e))
        for inner, first, second, result in product([i, j], places, places[:2], places)
    ]
    assert_sound(steps, values, [rows])
