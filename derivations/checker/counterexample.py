"""Search for small numbers at which some facts hold and a statement does not.

Numbers are drawn at random, and then an equation is met by solving it for one variable. That is
only a way to guess: a counterexample is reported after everything has been evaluated exactly.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cache
from itertools import product
from operator import methodcaller
from random import Random
from typing import Any

import sympy
from sympy import Rational

from .declarations import Family, variables_in, without_arguments
from .printing import plain
from .sympy_nodes import sign
from .terms import Refused, Term, free_indices, parts, sizes_in
from .values import Values, count, dimensions, holds, instances, value

MOST_SIZE = 6
NUMBERS = {
    "real": [0, 1, 2, 3, -1, -2],
    "nonnegative": [0, 1, 2, Rational(1, 2)],
    "positive": [1, 2, 3, Rational(1, 2), Rational(1, 3)],
    "in (0, 1)": [Rational(1, 2), Rational(1, 3), Rational(2, 3), Rational(1, 4)],
}


@cache
def counterexample(statement: Term, facts: tuple[Term, ...], attempts: int = 40) -> Values | None:
    """The first numbers are easy to read. Later ones include those near the written numbers."""
    random = Random(0)
    sizes, families = sizes_in(statement, *facts), variables_in(statement, *facts)
    every_part = [a for b in (statement, *facts) for a in parts(b)]
    written = {a.data for a in every_part if a.op == "number"}
    near = sorted({n + step for n in {*written, 20} for step in (0, 1) if 0 < n <= 1000})
    # A number whose logarithm is above every written number. It refutes ln u ≤ 10.
    huge = [] if any(map(grows_too_fast, every_part)) else [10 ** near[-1]]
    far = [s * sympy.S(n) ** power for n in near + huge for s in (1, -1) for power in (1, -1)]
    for attempt in range(attempts):
        is_late = attempt >= 24 and attempt % 3 > 0
        counts = [1, 2, 3, *(n for n in near if n <= MOST_SIZE and is_late)]
        values = {n.data: 2 if attempt < 8 else random.choice(counts) for n in sizes}
        for family in families:
            values[family.symbol] = drawn(family, values, random, far if is_late else [])
        # Two equations differ only where one of them is true, which chance would seldom find.
        aims = [*facts, statement.args[attempt % 2]] if statement.op == "⟺" else facts
        try:
            met = meeting([aim for aim in aims if aim.op == "="], values, random)
            as_declared = all(is_allowed(each, met[each.symbol]) for each in families)
            if as_declared and all(holds(fact, met) for fact in facts):
                for each in instances(met, statement):
                    if not value(statement, each):
                        return each
        except Refused:  # something is undefined at these numbers
            continue
    return None


def grows_too_fast(a: Term) -> bool:
    """Its exact value at a huge number would not fit in memory."""
    return a.op in ("exp", "gamma") or (a.op == "power" and a.args[1].op != "number")


def filled(family: Family, values: Values, new: Callable[[], Any]) -> Any:
    """Nested lists in the shape of the family. A positive definite matrix is made symmetric."""

    def member(over: Sequence[Term]) -> Any:
        if over:
            return [member(over[1:]) for _ in range(count(over[0], values))]
        if family.rows is None and family.columns is None:
            return new()
        rows, columns = dimensions(Term("variable", (), family.type), values)
        table = [[new() for _ in range(columns)] for _ in range(rows)]
        if family.kind == "positive definite":
            return [[table[min(r, c)][max(r, c)] for c in range(rows)] for r in range(rows)]
        return [row[0] for row in table] if family.columns is None else table

    return member(family.over)


def drawn(family: Family, values: Values, random: Random, more: list[Any]) -> Any:
    if family.picks is not None:
        labels = range(count(family.picks, values))
        return filled(family, values, lambda: random.choice(labels))
    if family.kind == "positive definite":
        root = sympy.Matrix(filled(family, values, lambda: random.choice([0, 1, -1])))
        return (root * root.T + sympy.eye(root.rows)).tolist()
    choices = [*NUMBERS[family.kind], *(n for n in more if is_allowed(family, n))]
    return filled(family, values, lambda: sympy.S(random.choice(choices)))


def is_allowed(family: Family, found: Any) -> bool:
    """Is the value of the declared kind? A plain sympy symbol may assume more, such as integer."""
    if family.kind == "positive definite":
        table = sympy.Matrix(found)
        return all(sign(table[:n, :n].det()) > 0 for n in range(1, table.rows + 1))
    numbers = sympy.flatten([found])
    assumed = {} if family.source is None else family.source.assumptions0
    for number, (name, so) in product(map(sympy.S, numbers), assumed.items()):
        if getattr(number, f"is_{name}", so) != so:
            return False
    least = {"real": -1, "nonnegative": 0}.get(family.kind, 1)
    most = 1 if family.kind == "in (0, 1)" else sympy.oo
    return all(sign(sympy.S(number)) >= least and number < most for number in numbers)


def meeting(equations: Sequence[Term], values: Values, random: Random) -> Values:
    """Change one variable for each equation that is not met. A second round mends the damage."""
    changed: list[Family] = []
    for equation in [*equations, *equations]:
        if equation.lhs.type.sort == "matrix" and not holds(equation, values):
            families = [each for each in variables_in(equation) if each.picks is None]
            random.shuffle(families)
            for family, scale in product(sorted(families, key=changed.count), (False, True)):
                if (solution := solved(equation, family, values, scale)) is not None:
                    values = {**values, family.symbol: solution}
                    changed.append(family)
                    break
    return values


def solved(equation: Term, family: Family, values: Values, scale: bool) -> Any:
    """A value of the family that meets the equation, if the equation is linear in it.

    With `scale`, it is a multiple of the old value, so that ∑ w = 1 leaves every w positive.
    """
    entries = filled(family, values, sympy.Dummy)
    old = dict(zip(sympy.flatten([entries]), sympy.flatten([values[family.symbol]])))
    if scale:
        c = sympy.Dummy()
        entries, old = nested_map(lambda each: c * each, values[family.symbol]), {c: sympy.S.One}
    numerators = []
    for each in instances({**values, family.symbol: entries}, equation):
        for gap in sympy.Matrix([value(equation.lhs - equation.rhs, each)]):
            numerator = gap.as_numer_denom()[0].as_poly(*old)
            if numerator is None or numerator.total_degree() > 1:
                return None
            numerators.append(numerator.as_expr())
    for solution in sympy.linsolve(numerators, *old):
        new = {entry: found.xreplace(old) for entry, found in zip(old, solution)}
        result = nested_map(methodcaller("xreplace", new), entries)
        return result if is_allowed(family, result) else None
    return None


def nested_map(change: Callable[[Any], Any], nested: Any) -> Any:
    return [nested_map(change, e) for e in nested] if isinstance(nested, list) else change(nested)


# In words.


def described(values: Values, statement: Term, facts: Sequence[Term]) -> str:
    return f"Counterexample: {listed(values, statement, facts)}{outcome(statement, values)}"


def listed(values: Values, statement: Term, facts: Sequence[Term]) -> str:
    indices = sorted(free_indices(statement), key=str)
    names = [(str(a), a.data) for a in (*sizes_in(statement, *facts), *indices)]
    for family in variables_in(statement, *facts):
        name = plain(without_arguments(family.name)) if family.over else str(family())
        names.append((name, family.symbol))
    pairs = ", ".join(f"{name} = {numbers(values[key])}" for name, key in names)
    return f"with {pairs}, " if pairs else ""


def outcome(statement: Term, values: Values) -> str:
    left, right = (value(side, values) for side in statement.args)
    if statement.op == "⟺":
        return f"only the {'first' if left else 'second'} of the two is true."
    return f"it says {numbers(left)} {statement.op} {numbers(right)}."


def numbers(found: Any) -> str:
    if isinstance(found, set):
        return f"{{{numbers(sorted(found))[1:-1]}}}"
    if isinstance(found, sympy.MatrixBase):
        found = list(found) if found.cols == 1 else found.tolist()
    if isinstance(found, list):
        return f"[{', '.join(map(numbers, found))}]"
    return str(found) if sympy.S(found).is_Rational else f"{float(found):.6g}"
