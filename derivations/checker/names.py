"""A reader takes two things that print alike to be one, so the checker must not differ."""

from __future__ import annotations

import re
from collections.abc import Sequence

from .declarations import Notation
from .printing import plain
from .terms import BINDERS, Refused, Term, free_indices, parts, sizes_in, without_notation

NAMED = ("variable", "size", "index", "named")


def require_clear_names(terms: Sequence[Term]) -> None:
    everything = list(dict.fromkeys([*(a for b in terms for a in parts(b)), *sizes_in(*terms)]))
    by_name: dict[str, Term] = {}
    by_text: dict[str, Term] = {}
    for a in (a for a in everything if a.op in NAMED):
        if reads_as_arithmetic(a.data.name):
            raise Refused(f"{a} reads as arithmetic, so it cannot be a name")
        if not has_same_declaration(by_name.setdefault(a.data.name, a), a):
            raise clash(a)
        by_text.setdefault(as_read(a), a)
    for a in everything:
        other = by_text.get(as_read(a), a)
        if other != a and without_notation(other) != without_notation(a):
            raise clash(a)
        if a.op in BINDERS:
            require_true_subscripts(a.args[0], a.args[1])


def as_read(a: Term) -> str:
    return str(a).strip(" (){}")


def require_true_subscripts(i: Term, body: Term) -> None:
    """A plain symbol named x_i is a constant, so ∑ᵢ xᵢ = N xᵢ would be true."""
    spellings = map(re.escape, [f"_{i}", plain(f"_{{{i}}}")])
    subscript = re.compile(rf"({'|'.join(spellings)})(?![A-Za-z0-9])")
    for a in parts(body):
        if a.op in NAMED and i not in free_indices(a) and subscript.search(plain(a.data.name)):
            raise Refused(
                f"{a} looks as if it changes with {i}, but it is one constant; "
                "use a Family, or sympy's IndexedBase"
            )


def clash(a: Term) -> Refused:
    return Refused(f"two things are named {a}; rename one, or give both the same sign and range")


def has_same_declaration(a: Term, b: Term) -> bool:
    if isinstance(a.data, Notation) and isinstance(b.data, Notation):
        try:
            return a == b or a.data(*b.args[1:]) == b
        except (Refused, TypeError):
            return False
    return bool(a.op == b.op and a.data == b.data and a.type == b.type)


def reads_as_arithmetic(name: str) -> bool:
    """Like 2 or t + 1. What is inside brackets does not count, as in P(y = 1)."""
    while (shorter := re.sub(r"\([^()]*\)|\{[^{}]*\}|\[[^\[\]]*\]", "", name)) != name:
        name = shorter
    return bool(re.search(r"^\s*[\d½]|(?<![_^])[-−+=<>≤≥/]", name))
