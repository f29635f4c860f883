"""A checker for chains of equations and inequalities, in reading order:

terms       the language that a line is written in
calc        what makes a chain a proof of its claim
rules       the trusted rules, which take a line to its normal form
algebra     normal forms: signs, logarithms and sums over indices

Nothing else is trusted. `printing` typesets a term, and `values` evaluates one at fixed sizes.
"""

from .calc import Derivation, Fact, Rejected, Step, check, hypothesis, lemma
from .terms import (
    Eq,
    Family,
    Iff,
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
    index,
    ln,
    matrix,
    notation,
    one,
    pi,
    scalar,
    size,
    sqrt,
    term,
    trace,
    vector,
    zero,
)
from .values import evaluate

__all__ = [
    "Derivation",
    "Eq",
    "Fact",
    "Family",
    "Iff",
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
