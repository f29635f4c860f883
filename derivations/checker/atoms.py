"""The atoms of a normal form. Sympy knows nothing of them but that they commute."""

from __future__ import annotations

from typing import Any

import sympy
from sympy import Dummy, S, default_sort_key

Form = Any  # a sympy expression in normal form


class Index(Dummy):  # type: ignore[misc]
    """Unequal to every other index, whatever its name, so it can never be captured."""

    size: Form
    depth: int  # 0 while free; once bound, greater than that of every index bound inside its sum


def new_index(size: Form, name: str = "k", depth: int = 0) -> Index:
    i = Index(name)
    i.size, i.depth = size, depth
    return i


class Atom(sympy.Function):  # type: ignore[misc]
    pass


class Entry(Atom):
    """Entry(variable, *indices). The variable is a sympy symbol, which carries its sign."""


class Symmetric(Atom):
    """Symmetric(variable, row, column), with its two indices kept in order."""

    @classmethod
    def eval(cls, *args: Form) -> Form:
        *head, a, b = args
        return cls(*head, b, a) if default_sort_key(b) < default_sort_key(a) else None


class InverseEntry(Symmetric):
    """An entry of the inverse of a positive definite variable."""


class Det(Atom):
    """The determinant of a positive definite variable."""


class Delta(Symmetric):
    """[a = b]."""

    @classmethod
    def eval(cls, *args: Form) -> Form:
        a, b = args
        return S(int(a == b)) if a == b or (a.is_Integer and b.is_Integer) else super().eval(a, b)


class Less(Atom):
    """[a < b]."""

    @classmethod
    def eval(cls, a: Form, b: Form) -> Form:
        if a.is_Integer and b.is_Integer:
            return S(int(a.p < b.p))
        return S.Zero if a == b else None


class Ln(Atom):
    pass


class Exp(Atom):
    pass


class Gamma(Atom):
    pass


class Slack(Atom):
    """A number known to be at least 0, such as the gap between the sides of a cited inequality."""

    @classmethod
    def eval(cls, gap: Form) -> Form:
        return S.Zero if gap == 0 else None


class StrictSlack(Atom):
    """The gap between the sides of a cited strict inequality."""


class Total(Atom):
    """Total(body, *indices), a sum."""


class Times(Atom):
    """Times(body, index), a product whose factors need not be positive."""
