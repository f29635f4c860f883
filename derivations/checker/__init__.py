"""A checker for chains of equations and inequalities.

terms, declarations     a line, as the checker holds it
from_sympy, to_sympy    a line as a sympy object, with the nodes of `sympy_nodes`
derivation, calc        a chain of lines, and what makes it a proof of its claim
names, ties, citations  names that mislead, variables that move together, and the use of a fact
assumptions             hypotheses that cannot hold, and lemmas that are false
conditions              whether a line is defined
rules                   the trusted rules, which take a line to its normal form
atoms, algebra          normal forms
bounds, signs           their signs

`names` also compares what `printing` prints. The rest can only reject, or explain: `values`
evaluates a term at fixed sizes, to find a `counterexample`, and `feedback` gives advice.
"""

from .declarations import Family, index, matrix, notation, scalar, size, vector
from .derivation import Derivation, Fact, Rejected, Step, hypothesis, lemma
from .feedback import check
from .terms import (
    Eq,
    Iff,
    Ne,
    Product,
    Refused,
    Sum,
    Term,
    argmax,
    argmin,
    bracket,
    det,
    diag,
    exp,
    gamma,
    grad,
    half,
    ln,
    one,
    pi,
    sqrt,
    term,
    trace,
    zero,
)
from .values import evaluate

__all__ = [
    "Derivation",
    "Eq",
    "Fact",
    "Family",
    "Iff",
    "Ne",
    "Product",
    "Refused",
    "Rejected",
    "Step",
    "Sum",
    "Term",
    "argmax",
    "argmin",
    "bracket",
    "check",
    "det",
    "diag",
    "evaluate",
    "exp",
    "gamma",
    "grad",
    "half",
    "hypothesis",
    "index",
    "lemma",
    "ln",
    "matrix",
    "notation",
    "one",
    "pi",
    "scalar",
    "size",
    "sqrt",
    "term",
    "trace",
    "vector",
    "zero",
]
