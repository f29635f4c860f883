"""Normal forms: rational functions of atoms.

An atom is an entry of a variable, a logarithm, a sum that cannot be split further, and so on.
A matrix is handled through one entry, so (AB)ᵀ = BᵀAᵀ and tr AB = tr BA need no rule of their own:
they follow from reordering factors and renaming indices.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from itertools import permutations, product
from math import prod

import sympy
from sympy import Add, Mul, S, default_sort_key

from . import atoms
from .atoms import Atom, Delta, Exp, Form, Index, Ln, Times, Total, new_index
from .bounds import bounds, positive
from .terms import require

MOST_INDICES = 7  # in one connected sum; every order of them is tried
MOST_TERMS = 100  # in a sum that is written out
factor = cache(sympy.factor)  # forms that differ only in their atoms are factored once


# Arithmetic.


def monomials(e: Form) -> list[Form]:
    if e.is_Add:
        return [m for part in e.args for m in monomials(part)]
    if (e.is_Mul or e.is_Pow) and any(f.is_Add for f in factors(e)):
        return [Mul(*choice) for choice in product(*map(monomials, factors(e)))]
    return [e]


def factors(e: Form) -> list[Form]:
    """The factors of a product, a square being listed twice."""
    return [f for b, n in powers(e) for f in ([b] * n if n.is_Integer and n.p > 0 else [b**n])]


@cache
def expanded(e: Form) -> Form:
    return Add(*monomials(e))


@cache
def factored(e: Form) -> Form:
    """One fraction in lowest terms. Sympy sees each atom as a plain symbol."""
    found = sorted(e.atoms(Atom), key=default_sort_key)
    masks = {atom: sympy.Symbol(f"atom{n}") for n, atom in enumerate(found)}
    return factor(e.xreplace(masks)).xreplace({m: atom for atom, m in masks.items()})


def is_zero(e: Form) -> bool:
    e = Add(*map(pinned, monomials(e)))
    has_inner_sums = any(base.is_Add for m in Add.make_args(e) for base, _ in powers(m))
    return bool(e == 0 or (has_inner_sums and factored(e) == 0))


def pinned(monomial: Form) -> Form:
    """[a = b] f(b) = [a = b] f(a)."""
    for f in Mul.make_args(monomial):
        if isinstance(f, Delta) and all(isinstance(i, Index) or i.is_Integer for i in f.args):
            return f * pinned((monomial / f).xreplace({f.args[1]: f.args[0]}))
    return monomial


def powers(e: Form) -> list[tuple[Form, Form]]:
    """The base and the exponent of each factor."""
    return [f.as_base_exp() if f.is_Pow else (f, S.One) for f in Mul.make_args(e)]


def positive_factors(e: Form) -> tuple[list[tuple[Form, Form]], Form]:
    """Powers of positive bases, and the rest of e. A base like p − 1 is turned into 1 − p."""
    found, rest = [], S.One
    for base, n in powers(factored(e)):
        if positive(base):
            found.append((base, n))
        elif n.is_Integer and positive(-base):
            found.append((-base, n))
            rest *= (-1) ** n
        else:
            rest *= base**n
    return found, rest


def divisor(e: Form) -> Form:
    """e in factors, unless that would hide its sign."""
    return e if 0 not in bounds(e).signs and 0 in bounds(factored(e)).signs else factored(e)


def logarithm(e: Form) -> Form:
    """ln e, for a positive e. Only a factor that is itself positive is split off."""
    if e.is_Rational or isinstance(e, Atom):
        return logarithm_of_factor(e)
    if (e.is_Mul or e.is_Pow) and all(positive(base) for base, _ in powers(e)):
        return Add(*(n * logarithm(base) for base, n in powers(e)))
    found, rest = positive_factors(e)
    if rest != 1 and e.is_Add and positive(e):  # factors would hide its sign
        return logarithm_of_factor(e)
    return Add(*(n * logarithm_of_factor(base) for base, n in [*found, (rest, 1)]))


def logarithm_of_factor(e: Form) -> Form:
    if e.is_Rational:
        return Add(*(n * Ln(prime) for prime, n in sympy.factorrat(e).items()))
    if e.is_Pow and e.exp.is_odd:  # if an odd power is positive, then so is its base
        return e.exp * logarithm_of_factor(e.base)
    if e.is_Add:
        content, rest = e.primitive()
        return logarithm_of_factor(content) + Ln(rest)
    return e.args[0] if isinstance(e, Exp) else Ln(e)


def exponential(e: Form) -> Form:
    """exp e, as a product with one factor for each monomial of e."""
    terms = [m.as_coeff_Mul() for m in Add.make_args(expanded(e))]
    return Mul(*((m.args[0] if isinstance(m, Ln) else Exp(m)) ** n for n, m in terms))


# Sums and products.


def product_over(body: Form, k: Index) -> Form:
    """∏ xy = ∏ x ∏ y, and a product of positive factors is exp ∑ ln."""
    found, rest = ([(body, S.One)], S.One) if positive(body) else positive_factors(body)
    logarithms = Add(*(n * logarithm(base) for base, n in found))
    whole = [(b, n) if n.is_Integer else (b**n, 1) for b, n in powers(factored(rest)) if b != 1]
    unsigned = Mul(*(closed(Times, expanded(base), [k]) ** n for base, n in whole))
    return exponential(total(logarithms, k)) * unsigned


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
        if {type(f) for f in using} == {atoms.Symmetric, atoms.InverseEntry} and len(using) == 2:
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


@cache
def written_out(e: Form) -> Form:
    """The same, with each sum or product whose size is a small number given term by term."""
    if not any(map(fixed_ranges, e.atoms(Total, Times))):
        return e
    if not isinstance(e, (Total, Times)):
        build = {Ln: logarithm, Exp: exponential}.get(type(e), e.func)
        return build(*(written_out(each) for each in e.args))
    body, indices = opened(e)
    ranges = fixed_ranges(e.func(body, *indices))
    choices = [dict(zip(ranges, map(S, each))) for each in product(*ranges.values())]
    terms = [written_out(body.xreplace(choice)) for choice in choices]
    others = [i for i in indices if i not in ranges]
    if isinstance(e, Times):
        return product_over(terms[0], others[0]) if others else Mul(*terms)
    return total(Add(*terms), *others)


def fixed_ranges(e: Form) -> dict[Index, range]:
    ranges = {i: range(i.size) for i in e.args[1:] if i.size.is_Integer}
    return ranges if prod(map(len, ranges.values())) <= MOST_TERMS else {}


def opened(e: Form) -> tuple[Form, list[Index]]:
    """The body of a sum, with new indices in place of its bound ones."""
    body, *bound = e.args
    fresh = [new_index(i.size) for i in bound]
    return body.xreplace(dict(zip(bound, fresh))), fresh
