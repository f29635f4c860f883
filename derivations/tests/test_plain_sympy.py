"""A second opinion that does not use our checker: plain sympy derives 式5, 式18 and 式19."""

import sympy
from sympy import Matrix, diff, simplify, solve

from derivations import formula, symbols


def at(number, **values):
    """The right side of a formula, with values in place of its symbols."""
    named = symbols(number)
    return formula(number).rhs.subs({named[name]: each for name, each in values.items()}).doit()


def test_the_risk_is_one_minus_the_posterior():
    """Three classes."""
    loss = sympy.Array([[at(3, i=i, j=j) for j in range(3)] for i in range(3)])
    P = symbols(2)["P(c|x)"]
    [sum_to_one] = solve(P[0] + P[1] + P[2] - 1, P[2], dict=True)
    for i in range(3):
        risk = at(2, K=3, i=i, λ=loss)
        assert simplify((risk - at(5, i=i)).subs(sum_to_one)) == 0


# Three samples of two attributes. The data stay symbols.
x = Matrix(3, 2, sympy.symbols("x:3(:2)", real=True))
mu = Matrix(sympy.symbols("m:2", real=True))
a, b, c = sympy.symbols("a b c", real=True)
Sigma = Matrix([[a, b], [b, c]])


def test_the_mean():
    LL = at(11, N=3, d=2, x=x, μ=mu, Σ=Sigma)
    [solution] = solve([diff(LL, each) for each in mu], list(mu), dict=True)
    for k in range(2):
        assert simplify(solution[mu[k]] - at(18, N=3, d=2, x=x, k=k)) == 0


def test_the_covariance():
    """Differentiate by the entries of Σ⁻¹, because the equations are then linear in Σ."""
    p, q, r = sympy.symbols("p q r", real=True)
    precision = Matrix([[p, q], [q, r]])
    LL = at(11, N=3, d=2, x=x, μ=mu, Σ=precision.inv())
    in_terms_of_sigma = dict(zip(precision, Sigma.inv()))
    slopes = [simplify(diff(LL, each).subs(in_terms_of_sigma)) for each in (p, q, r)]
    [solution] = solve(slopes, [a, b, c], dict=True)
    expected = Matrix(2, 2, lambda row, column: at(19, N=3, d=2, x=x, μ=mu, k=row, l=column))
    assert simplify(Sigma.subs(solution) - expected).is_zero_matrix
