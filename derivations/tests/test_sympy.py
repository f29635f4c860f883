"""Formulas as sympy objects, and sympy expressions as lines."""

import pytest
import sympy
from sympy import Idx, IndexedBase, KroneckerDelta, Matrix, MatrixSymbol, Rational, Symbol, log

from .. import formula, symbols
from ..checker import (
    Derivation,
    Eq,
    Family,
    Iff,
    Refused,
    Rejected,
    Step,
    Sum,
    bracket,
    check,
    evaluate,
    grad,
    hypothesis,
    index,
    matrix,
    scalar,
    size,
    sqrt,
    term,
)
from ..checker.algebra import is_zero
from ..checker.declarations import variables_in
from ..checker.rules import normal, preference
from ..checker.sympy_nodes import Derivative, Extremum
from ..checker.values import by_symbol
from ..formulas import likelihood
from ..registry import FORMULAS, NUMBERED
from .test_on_numbers import classes, counts, gaussian
from .test_rules import VALUES, Terms, h, is_close, k
from .tools import prove

# The formulas.


@pytest.mark.parametrize("key", FORMULAS)
def test_a_formula_is_made_of_sympy_nodes(key):
    written = formula(key)
    assert isinstance(written, (sympy.Rel, sympy.And))
    for node in sympy.preorder_traversal(written):
        assert type(node).__module__.startswith("sympy.") or isinstance(
            node, (Extremum, Derivative)
        )
    assert not written.atoms(sympy.Dummy)
    assert "#" not in str(written) + written._repr_latex_() + sympy.pretty(written)
    variables = {each.symbol for each in variables_in(*(s.rhs for s in FORMULAS[key].statements))}
    assert variables <= set(symbols(key).values())


def equations(number):
    """Each equation of the formula, beside the statement that the checker holds."""
    statements = [each.rhs if each.op == "⟺" else each for each in NUMBERED[number].statements]
    return zip(sorted(sympy.And.make_args(formula(number)), key=lambda e: len(str(e))), statements)


def one_entry(side, written):
    """The formula names the row k and the column l."""
    place = sorted((i for i in written.lhs.atoms(Symbol) if i.name in "kl"), key=str)
    return side[tuple(place)] if side.type.sort == "matrix" and side.type.rows is not None else side


@pytest.mark.parametrize("number", NUMBERED)
def test_a_formula_reads_back_as_the_statement_that_is_checked(number):
    for written, statement in equations(number):
        found, expected = term(written.rhs), one_entry(statement.rhs, written)
        if found.type.sort == "set":
            assert is_zero(preference(found, {}) - preference(expected, {}))
        else:
            assert is_zero(normal(found - expected))


def in_sympy(values):
    """Nested lists as the arrays and matrices that `subs` takes."""
    kinds = {IndexedBase: sympy.Array, MatrixSymbol: sympy.ImmutableMatrix}
    return {key: kinds.get(type(key), sympy.S)(each) for key, each in by_symbol(values).items()}


@pytest.mark.parametrize("number", NUMBERED)
def test_subs_and_doit_give_the_value(number):
    named = symbols(number)
    small = {"K": 3, "N": 2, "d": 2, "T": 2, "i": 1, "j": 2, "n": 1, "k": 1, "l": 0, "θ": 1}
    sizes = {named[name]: each for name, each in small.items() if name in named}
    data = {**classes(), **counts(), **gaussian([-1, 3], Matrix([[4, 2], [2, 10]]))}
    data.update({likelihood.any_density: [[1, 2], [3, 1]], likelihood.ln_base: 2})
    data[likelihood.x] = [[0, 1], [2, 5]]
    values = {key: each for key, each in in_sympy(data).items() if key in named.values()} | sizes
    for written, statement in equations(number):
        expected = evaluate(one_entry(statement.rhs, written), {**data, **sizes})
        if written.has(Derivative):
            assert [side.subs(values).doit() for side in written.args] == [expected] * 2
        elif isinstance(expected, set):
            assert set(written.subs(values).doit().rhs) == expected
        else:
            assert is_close(written.rhs.subs(values).doit(), expected)
            assert written.subs(sizes).doit() is not sympy.false


@pytest.mark.parametrize("number", [13, 15, 17])
def test_one_call_of_subs_gives_the_gradient(number):
    """(1 − 1 + 2 − 1 + 6 − 1)/2 = 3."""
    given = {"x": Matrix([1, 2, 6]), "μ": Matrix([1]), "Σ": Matrix([2]), "N": 3, "d": 1, "k": 0}
    values = {symbols(number)[name]: each for name, each in given.items()}
    assert formula(number).rhs.subs(values).doit() == 3
    assert formula(number).subs(values).doit() is sympy.true


def test_one_call_of_subs_makes_式16_true():
    given = {
        "x": Matrix([1, 2]),
        "a": Matrix([3, 4]),
        "B": Matrix([[0, 3], [4, 5]]),
        "d": 2,
        "k": 1,
    }
    values = {symbols(16)[name]: each for name, each in given.items()}
    assert formula(16).subs(values).doit() is sympy.true


def test_a_gradient_waits_for_its_last_matrix():
    named, slope = symbols(16), max(formula(16).args, key=lambda e: len(str(e))).lhs
    partly = slope.subs({named["x"]: Matrix([1, 2]), named["d"]: 2, named["k"]: 1}).doit()
    assert (
        partly.subs(named["B"].subs(named["d"], 2), Matrix([[0, 3], [4, 5]])).doit()
        == (3 + 4) * 1 + 2 * 5 * 2
    )
    with pytest.raises(Refused, match="give the value of x as a sympy"):
        slope.subs(named["x"], 1)


def test_a_second_derivative_by_members_of_a_family():
    y, i = Family("y", (2,)), index("i", 2)
    slope = sympy.sympify(grad(grad(Sum(i, y(i) ** 3), y(i)), y(i)))
    assert slope.subs({y.symbol: sympy.Array([5, 7]), i.data: 1}).doit() == 6 * 7


def test_the_numbers_in_the_book():
    assert formula("7.13") == formula("(7.13)") == formula("式19") == formula(19)
    assert formula("7.1") == formula(2) != formula("7.10") == formula(7)
    assert formula("7.20") == formula("laplace")
    for key, message in [(7.10, "in quotes"), (26, "no formula '26'"), ("", "no formula ''")]:
        with pytest.raises(ValueError, match=message):
            formula(key)


def test_argmax_keeps_its_index_bound_and_its_ties():
    named = symbols(6)
    assert formula(6).subs(named["i"], 0) == formula(6)
    tied = {named["K"]: 3, named["P(c|x)"]: sympy.Array([2, 1, 2]) / 5}
    assert formula(6).subs(tied).doit().rhs == (0, 2)


@pytest.mark.parametrize(
    ("kind", "place", "count"),
    [("scalar", (), 60), ("vector", (k,), 15), ("matrix", (k, h), 15)],
    ids=str,
)
def test_a_random_term_keeps_its_value_through_sympy_and_back(kind, place, count):
    for seed in range(count):
        a = getattr(Terms(seed), kind)(2)
        a = a[place] if place else a
        assert is_close(evaluate(sympy.sympify(a), VALUES), evaluate(a, VALUES)), a


def test_a_bracket_stays_inside_the_sum_that_binds_its_index():
    i, j = (index(name, size("N")) for name in "ij")
    nested = Sum(j, bracket(i, "<", j) * Sum(i, bracket(i, "<", j)) + bracket(j, ">", i))
    assert sympy.sympify(nested).subs({i: 0, size("N"): 3}).doit() == (1 + 1) + (2 + 1)


# Lines in plain sympy.

N, d = sympy.symbols("N d", integer=True, positive=True)
n, m = sympy.symbols("n m", integer=True)
s, t = sympy.symbols("s t")
rate, p = Symbol("lambda", positive=True), Symbol("p", positive=True, below_one=True)
x, w, f = IndexedBase("x"), IndexedBase("w", positive=True), IndexedBase("f")
u, v, X = MatrixSymbol("u", d, 1), MatrixSymbol("v", d, 1), MatrixSymbol("X", N, d)
B, C = MatrixSymbol("B", d, d), MatrixSymbol("C", d, d)
S = sympy.sympify(matrix("S", d, d, "positive definite"))
i = Idx("i", (1, N))


def over(body, index=n):
    return sympy.Sum(body, (index, 1, N))


def over_rows(body):
    return sympy.Sum(body, (n, 0, N - 1))


earlier, later = sympy.Sum(x[n], (n, 1, i - 1)), sympy.Sum(x[n], (n, i + 1, N))
poisson = over(log(rate ** x[n] * sympy.exp(-rate) / sympy.factorial(w[n])))
bernoulli = sympy.Product(p ** x[n] * (1 - p) ** (1 - x[n]), (n, 1, N))

TRUE_THEN_FALSE = [
    (sympy.Eq((s + t) ** 2, s**2 + 2 * s * t + t**2), sympy.Eq((s + t) ** 2, s**2 + t**2)),
    (sympy.Eq(over(x[n] + t), over(x[m], m) + N * t), sympy.Eq(over(x[n] + t), over(x[n]) + t)),
    (over((x[n] - t) ** 2) >= 0, over((x[n] - t) ** 2) > 0),
    (
        Iff(sympy.Eq(sympy.Derivative(poisson, rate), 0), sympy.Eq(rate, over(x[n]) / N)),
        Iff(sympy.Eq(sympy.Derivative(poisson, rate), 0), sympy.Eq(rate, over(x[n]))),
    ),
    (
        Iff(Eq(sympy.Derivative(log(bernoulli), p), 0), Eq(p, over(x[n]) / N)),
        Iff(Eq(sympy.Derivative(log(bernoulli), p), 0), Eq(1 - p, over(x[n]) / N)),
    ),
    (Eq(over(KroneckerDelta(n, i) * x[n]), x[i]), Eq(over(KroneckerDelta(n, i) * x[n]), N * x[i])),
    (
        Eq(
            over(sympy.Piecewise((x[n], n <= i), (0, True)))
            + over(sympy.Piecewise((x[n], n > i), (0, True))),
            over(x[n]),
        ),
        Eq(
            over(sympy.Piecewise((1, n <= i), (t, True))),
            over(sympy.Piecewise((1, n < i), (t, True))),
        ),
    ),
    (
        Eq(sympy.Derivative(over(log(w[n])), w[i]), 1 / w[i]),
        Eq(sympy.Derivative(over(w[n]), w[i]), N),
    ),
    (Eq(earlier + x[i] + later, over(x[n])), Eq(earlier + later, over(x[n]))),
    (Eq(sympy.Trace(B * C), sympy.Trace(C * B)), Eq(B * C, C * B)),
    (
        Eq(sympy.Derivative(u.T * B * u, u), (B + B.T) * u),
        Eq(sympy.Derivative(u.T * B * u, u), 2 * B * u),
    ),
    (
        Eq(sympy.Derivative(log(sympy.Determinant(S)), S), S.I),
        Eq(sympy.Derivative(log(sympy.Determinant(S)), S), 0),
    ),
    (
        ((u - v).T * S.I * (u - v))[0, 0] - sympy.Trace(S.I * (u - v) * (u - v).T) >= 0,
        (u.T * S * v)[0, 0] >= 0,
    ),
    (Eq(over_rows(X[n, :].T * X[n, :]), X.T * X), Eq(over_rows(X[n, :]), over_rows(2 * X[n, :]))),
    (Eq(sympy.Trace(B + sympy.Identity(d)), sympy.Trace(B) + d), Eq(B**2, B * B.T)),
    (
        Eq(over(over(f[n, m]), m), over(over(f[m, n]), m)),
        Eq(over(over(f[n, m]), m), over(over(f[n, m]).subs(m, n), m)),
    ),
]


@pytest.mark.parametrize(("true", "false"), TRUE_THEN_FALSE, ids=range(len(TRUE_THEN_FALSE)))
def test_a_step_in_plain_sympy(true, false):
    prove(true)
    with pytest.raises(Rejected, match="this step is false"):
        prove(false)


def test_a_chain_in_plain_sympy():
    K, loss, P = Symbol("K", integer=True, positive=True), IndexedBase("lambda"), IndexedBase("P")
    i, j = Idx("i", (1, K)), Idx("j", (1, K))
    zero_one = hypothesis("0/1 loss", sympy.Eq(loss[i, j], 1 - KroneckerDelta(i, j)))
    sum_to_one = hypothesis("sum to 1", sympy.Eq(sympy.Sum(P[j], (j, 1, K)), 1))
    steps = [
        Step("=", sympy.Sum(P[j], (j, 1, K)) - P[i], "", [zero_one]),
        Step("=", 1 - P[i], "", [sum_to_one]),
    ]
    claim = sympy.Eq(sympy.Sum(loss[i, j] * P[j], (j, 1, K)), 1 - P[i])
    check(Derivation("risk", claim, steps, [zero_one, sum_to_one]))


def test_the_formulas_are_lines():
    prove(Eq(formula(10).rhs, formula(11).rhs))


def test_terms_and_sympy_mix():
    ours, q = scalar("r"), scalar("q", "in (0, 1)")
    assert size("N") == term(N) and sympy.sympify(ours) == Symbol("r", real=True)
    prove(Eq(ours * Rational(1, 2) + Rational(1, 2) * ours, ours))
    prove(Eq(over(log(q ** x[n])), over(x[n]) * log(q)))
    assert sympy.solve(sympy.diff((ours - 3) ** 2, ours), ours) == [3]
    assert (ours**2).subs(ours, 3) == 9 and sympy.latex(ours / 2) == r"\frac{r}{2}"
    assert evaluate(over(x[n]) + x[i], {N: 2, x: [5, 7], i: 1}) == 17


def test_what_sympy_would_cancel_is_still_asked_of_a_term():
    r, A = scalar("r"), matrix("A", d, d)
    for claim, message in [
        (Eq(Rational(1, 2) * r / r, Rational(1, 2)), "r might be 0"),
        (Eq(term(t) / t, 1), "t might be 0"),
        (Eq((r - s) / (r - s), 1), "r − s might be 0"),
        (Iff(Eq(r**2 / r, 0), Eq(r, 0)), "r might be 0"),
        (Eq(A * A.inverse * u, u), "may have no inverse"),
        (Eq(sqrt(r) ** 2, r), "r is not known to be positive"),
        (Eq(sqrt(t**2), t), "t² is not known to be positive"),
        (Eq(sympy.sqrt(t**2), t), "t² is not known to be positive"),
        (Eq(sympy.Mul(t, 1 / t, evaluate=False), 1), "t might be 0"),
        (Eq(sympy.MatMul(B, B.I, u), u), "may have no inverse"),
        (Eq((t**2 - 1) / (t - 1), t + 1), "t − 1 might be 0"),
    ]:
        with pytest.raises(Rejected, match=message):
            prove(claim)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: sympy.Eq(t / t, 1), "became True before the checker saw it"),
        (lambda: Eq(t / t, 1), "sympy has made both sides 1"),
        (lambda: Eq(B * B.I * u, u), "sympy has made both sides u"),
        (lambda: Eq(sympy.sqrt(Symbol("r", real=True) ** 2), t), "no rule covers Abs"),
        (lambda: Eq(sympy.Derivative(sympy.Function("g")(t), t), 0), "no rule covers g"),
        (lambda: Eq(0.5 * t, t / 2), "no rule covers Float"),
        (lambda: Symbol("y", imaginary=True) ** 2 * term(1) >= 0, "not a real number"),
        (lambda: Eq(Symbol("t", real=True), t), "two things are named t"),
        (lambda: Eq(sympy.Dummy("t"), sympy.Dummy("t")), "two things are named t"),
        (lambda: Eq(over(x[n]), over_rows(x[n])), "two things are named"),
        (lambda: Eq(over(x[n]), sympy.Sum(x[m], (m, 0, N - 1))), "two things are named x"),
        (lambda: Eq(over(KroneckerDelta(n, m)), 1), "two indices over one range"),
        (lambda: Eq(x[n] + t, t + x[m]), "has no range"),
        (lambda: Eq(sympy.Sum(x[n], (n, 1, m)), 0), "m is not a size"),
        (lambda: Eq(sympy.Sum(x[n], (n, 2, N)), 0), "not from 2 to N"),
        (lambda: Eq(over(sympy.Sum(x[m], (m, 1, n))), 0), "from 1 to n - 1, or from n \\+ 1 to N"),
        (lambda: Eq(sympy.Product(x[n], (n, 1, i - 1)), 0), "no arithmetic on the index i"),
        (lambda: Eq(sympy.Sum(x[n], (n, 0, i - 1)), 0), "a sum may run from 1"),
        (lambda: Eq(sympy.Sum(x[i], (i, 1, N - 1)), 0), "is not a size"),
        (lambda: Eq(over(x[n + 1]), 0), "a subscript must be an index"),
        (lambda: Eq(over(n * x[n]), 0), "no arithmetic on the index n"),
        (lambda: Eq(over(X[n, :]), 0), "counting from 0"),
        (
            lambda: Eq(
                sympy.Derivative(S[Idx("k", d), Idx("l", d)], S[Idx("k", d), Idx("l", d)]), 1
            ),
            "symmetric",
        ),
        (lambda: sympy.Equivalent(s > 0, t > 0), "use Iff"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_what_cannot_be_read_safely_is_refused(build, message):
    with pytest.raises(Refused, match=message):
        prove(build())
