"""Normal forms: rational functions of atoms, of which sympy knows nothing but that they commute.

An atom is an entry of a variable, a logarithm, a sum that cannot be split further, and so on.
A matrix is handled through one entry, so (AB)ᵀ = BᵀAᵀ and tr AB = tr BA need no rule of their own:
they follow from reordering factors and renaming indices.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import permutations, product
from math import prod
from typing import Any

import sympy
from sympy import Add, Dummy, Mul, S, default_sort_key

from .terms import require

Form = Any  # a sympy expression in normal form
MOST_INDICES = 7  # in one connected sum; every order of them is tried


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
        return S.One if args[0] == args[1] else super().eval(*args)


class Less(Atom):
    """[a < b]."""

    @classmethod
    def eval(cls, a: Form, b: Form) -> Form:
        return S.Zero if a == b else None


class Ln(Atom):
    pass


class Exp(Atom):
    pass


class Gamma(Atom):
    pass


class Slack(Atom):
    """The larger side of a cited inequality less its smaller side."""

    @classmethod
    def eval(cls, gap: Form) -> Form:
        return S.Zero if gap == 0 else None


class Total(Atom):
    """Total(body, *indices), a sum."""


class Times(Atom):
    """Times(body, index), a product whose factors need not be positive."""


# Signs. False means "not shown", so a doubt always ends in a refusal.


def positive(e: Form) -> bool:
    if e.is_Atom:
        return bool(e.is_positive)
    if e.is_Add:
        return all(map(nonnegative, e.args)) and any(map(positive, e.args))
    if e.is_Mul:
        return all(map(positive, e.args))
    if e.is_Pow or isinstance(e, (Entry, Total)):
        return positive(e.args[0])
    return isinstance(e, (Exp, Gamma, Det))


def nonnegative(e: Form) -> bool:
    if e.is_Atom:
        return bool(e.is_nonnegative)
    if e.is_Add or e.is_Mul:
        return all(map(nonnegative, e.args))
    if e.is_Pow:
        return bool(e.exp.is_even) or nonnegative(e.base)
    if isinstance(e, (Entry, Total, Times)):
        return nonnegative(e.args[0])
    return isinstance(e, (Slack, Delta, Less)) or positive(e)


def shown(sign: Callable[[Form], bool], e: Form) -> bool:
    return sign(e) or sign(factored(e)) or sign(expanded(e))


# Arithmetic.


def monomials(e: Form) -> list[Form]:
    if e.is_Add:
        return [m for part in e.args for m in monomials(part)]
    if (e.is_Mul or e.is_Pow) and any(f.is_Add for f in factors(e)):
        return [Mul(*choice) for choice in product(*map(monomials, factors(e)))]
    return [e]


def factors(e: Form) -> list[Form]:
    """The factors of a product, a square being listed twice."""
    powers = [f.as_base_exp() if f.is_Pow else (f, S.One) for f in Mul.make_args(e)]
    return [f for b, n in powers for f in ([b] * n if n.is_Integer and n > 0 else [b**n])]


def expanded(e: Form) -> Form:
    return Add(*monomials(e))


@cache
def factored(e: Form) -> Form:
    """One fraction in lowest terms. Sympy sees each atom as a plain symbol."""
    atoms = sorted(e.atoms(Atom), key=default_sort_key)
    masks = {atom: Dummy(f"atom{n}") for n, atom in enumerate(atoms)}
    return sympy.factor(e.xreplace(masks)).xreplace({m: atom for atom, m in masks.items()})


def is_zero(e: Form) -> bool:
    e = Add(*map(pinned, monomials(e)))
    return bool(e == 0 or factored(e) == 0)


def pinned(monomial: Form) -> Form:
    """[a = b] f(b) = [a = b] f(a)."""
    for f in Mul.make_args(monomial):
        if isinstance(f, Delta) and all(isinstance(i, Index) for i in f.args):
            return f * pinned((monomial / f).xreplace({f.args[1]: f.args[0]}))
    return monomial


def logarithm(e: Form) -> Form:
    """ln e, for a positive e. It splits only over factors that are each positive."""
    if e.is_Rational:
        return Add(*(n * Ln(prime) for prime, n in sympy.factorrat(e).items()))
    if e.is_Add and positive(factored(e)):
        e = factored(e)
    if e.is_Add and (content := e.primitive()[0]) != 1:
        return logarithm(content) + logarithm(e / content)
    if e.is_Mul and positive(e):
        return Add(*map(logarithm, e.args))
    if e.is_Pow and positive(e):
        return e.exp * logarithm(e.base)
    return e.args[0] if isinstance(e, Exp) else Ln(e)


def exponential(e: Form) -> Form:
    """exp e, as a product with one factor for each monomial of e."""
    terms = [m.as_coeff_Mul() for m in Add.make_args(expanded(e))]
    return Mul(*((m.args[0] if isinstance(m, Ln) else Exp(m)) ** n for n, m in terms))


# Sums.


def total(body: Form, *indices: Index) -> Form:
    """The sum of `body` over each index."""
    return Add(*(total_of(factors(m), indices) for m in Add.make_args(expanded(body))))


def total_of(parts: list[Form], indices: Sequence[Index]) -> Form:
    for k in indices:
        others = [i for i in indices if i != k]
        using, rest = [f for f in parts if f.has(k)], [f for f in parts if not f.has(k)]
        if not using:  # ∑ₖ 1 = n
            return k.size * total_of(parts, others)
        for n, f in enumerate(using):
            remaining = Mul(*rest, *using[:n], *using[n + 1 :])
            if isinstance(f, Total):  # a sum inside a sum is one sum over more indices
                body, inner = opened(f)
                return total(remaining * body, *indices, *inner)
            if isinstance(f, Delta) and (a := partner(f, k)) is not None:  # ∑ₖ [k = a] fₖ = fₐ
                return total(remaining.xreplace({k: a}), *others)
        if {type(f) for f in using} == {Symmetric, InverseEntry} and len(using) == 2:
            ends = [partner(f, k) for f in using]
            if using[0].args[0] == using[1].args[0] and None not in ends:  # AA⁻¹ = I
                return total(Mul(*rest) * Delta(*ends), *others)
    return separated(parts, indices)


def partner(f: Form, k: Index) -> Form:
    """The other index of f, if one is k and the other does not depend on k; else None."""
    a, b = f.args[-2:]
    other = b if a == k else a if b == k else k
    return None if other.has(k) else other


def separated(parts: list[Form], indices: Sequence[Index]) -> Form:
    """∑ᵢ ∑ⱼ c aᵢ bⱼ = c (∑ᵢ aᵢ)(∑ⱼ bⱼ): factors stay together only if an index ties them."""
    groups: list[tuple[Form, list[Index]]] = [(f, []) for f in parts]
    for k in indices:
        tied = [group for group in groups if group[0].has(k)]
        groups = [group for group in groups if not group[0].has(k)]
        groups.append((prod(f for f, _ in tied), [k, *(i for _, bound in tied for i in bound)]))
    return Mul(*(closed(Total, f, bound) if bound else f for f, bound in groups))


@cache
def bound_index(size: Form, depth: int, place: int) -> Index:
    return new_index(size, f"{chr(ord('a') + depth - 1)}{place + 1}", depth)


def closed(binder: type[Atom], body: Form, indices: Sequence[Index]) -> Form:
    """Bind the indices under standard names, in whichever order sorts first."""
    require(len(indices) <= MOST_INDICES, f"a sum ties more than {MOST_INDICES} indices together")
    depth = 1 + max((i.depth for i in body.atoms(Index)), default=0)
    sizes = sorted((i.size for i in indices), key=str)
    names = [bound_index(size, depth, place) for place, size in enumerate(sizes)]
    orders = (order for order in permutations(indices) if [i.size for i in order] == sizes)
    bodies = [body.xreplace(dict(zip(order, names))) for order in orders]
    return binder(min(bodies, key=default_sort_key), *names)


def opened(e: Form) -> tuple[Form, list[Index]]:
    """The body of a sum, with new indices in place of its bound ones."""
    body, *bound = e.args
    fresh = [new_index(i.size) for i in bound]
    return body.xreplace(dict(zip(bound, fresh))), fresh
