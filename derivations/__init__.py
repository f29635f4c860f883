"""The mathematics of purenb, checked line by line.

checker/    what counts as a proof
formulas/   式1–式25, and the results that they lean on
registry    all of them by key: FORMULAS["18"].book, .strength, .anchor, .code
misprints   wrong forms in circulation
page        docs/derivations.md; `terminal` is the same as text
"""

from __future__ import annotations

import sys

try:
    import sympy
except ModuleNotFoundError:
    # While `python -m derivations` starts, the first argument is "-m". Then print only the message.
    stop = SystemExit if sys.argv[:1] == ["-m"] else ModuleNotFoundError
    raise stop("the derivations need sympy: run `pip install sympy`") from None

from .checker.terms import Symbolic
from .registry import find

__all__ = ["formula", "symbols"]


def formula(key: int | str) -> Symbolic:
    """A formula as a sympy object, by our number, the book's number, or a listed word.

    An equation between vectors or matrices is given for one entry. Indices count from 0.
    In 式7, 式8 and 式12, θ is one of T candidates; in the book it is continuous.

    >>> formula("7.12")
    Eq(μ[k, 0], Sum(x[n, k], (n, 0, N - 1))/N)
    """
    return find(key)[0].to_sympy()


def symbols(key: int | str) -> dict[str, Symbolic]:
    """The sizes, indices and variables of a formula, by name, to use in `subs`.

    >>> list(symbols(18))
    ['N', 'd', 'k', 'n', 'x', 'μ']
    """
    kinds = sympy.Symbol, sympy.IndexedBase, sympy.MatrixSymbol  # the last two hold a Symbol
    written = formula(key)
    by_name = {each.name: each for kind in kinds for each in written.atoms(kind)}
    return dict(sorted(by_name.items()))
