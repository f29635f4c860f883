"""A derivation is a chain of lines from the left side of its claim to the right side."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Union

import sympy

from . import terms
from .declarations import ASSUMPTIONS, Family, declared_signs
from .printing import commands, tex
from .terms import STATEMENT, Operand, Refused, Term, one, parts, require, sides, term

SPELLINGS = {">=": "≥", "<=": "≤", "<=>": "⟺"}


@dataclass(frozen=True, repr=False)
class Fact:
    """A statement that is taken on trust."""

    name: str
    claim: Term
    is_lemma: bool
    given: Sequence[Fact] = ()
    for_all: Sequence[Term] = ()

    @cached_property
    def variables(self) -> list[Term]:
        """A copy of each variable in `for_all`. No line and no hypothesis can speak of a copy."""
        return [replace(t.data, source=sympy.Dummy(t.data.name))() for t in self.for_all]

    @cached_property
    def general(self) -> Term:
        """The claim, written with those copies."""
        return terms.substituted(self.claim, dict(zip(self.for_all, self.variables)))

    @property
    def scope(self) -> str:
        """Such as ", for all i, j"."""
        names = [*map(str, self.for_all), *sorted(map(str, terms.free_indices(self.claim)))]
        return f", for all {', '.join(names)}" if names else ""

    @property
    def label(self) -> str:
        return f"{'lemma' if self.is_lemma else 'given'}: {self.name}"

    def __repr__(self) -> str:
        return f"{self.claim}{self.scope}    ({self.label})"


def hypothesis(name: str, claim: Operand) -> Fact:
    """Only a derivation that lists it in `given` may cite it."""
    return Fact(name, statement(claim), is_lemma=False)


def lemma(
    name: str, claim: Operand, given: Sequence[Fact] = (), for_all: Sequence[Operand] = ()
) -> Fact:
    """Any derivation may cite it, and is from then on "proved given" it.

    A variable in `for_all` stands for anything that fits its declaration.
    """
    require(is_list_of(Fact, given), "`given` takes hypotheses, in a list")
    require(is_list_of(object, for_all), "`for_all` takes variables, in a list")
    require(not any(isinstance(t, Family) for t in for_all), "`for_all` cannot take a Family")
    fact = Fact(name, statement(claim), True, tuple(given), tuple(map(term, for_all)))
    for t in fact.for_all:
        require_general(t, fact)
    return fact


def require_general(t: Term, fact: Fact) -> None:
    """Could any value of its declared kind be put in for t?"""
    is_plain = t.op == "variable" and not t.args and t.type.sort == "matrix"
    require(is_plain, f"`for_all` takes scalars, vectors or matrices, and {t} is not one")
    declared = sympy.Symbol("t", **ASSUMPTIONS[t.data.kind]).assumptions0.items()
    is_declared = t.data.source is None or t.data.source.assumptions0.items() <= declared
    require(is_declared, f"in `for_all`, {t} can only be one of {list(ASSUMPTIONS)}")
    require(t in parts(fact.claim.lhs), f"{t} is in `for_all`, so it must be on the left side")
    slopes = [a for a in parts(fact.claim) if a.op == "grad"]
    for a in [*slopes, *(each.claim for each in fact.given)]:
        require(t not in parts(a), f"{t} is in `for_all`, so it cannot be in {a}")


def statement(claim: Operand) -> Term:
    sides(term(claim))
    return term(claim)


def is_list_of(kind: type | tuple[type, ...], items: object) -> bool:
    return isinstance(items, (list, tuple)) and all(isinstance(each, kind) for each in items)


@dataclass(frozen=True, repr=False)
class Step:
    relation: str  # =, ≥, >, ≤ or <; between statements, ⟺
    line: Operand
    reason: str  # for the reader: the checker reads only `by` and `times`
    by: Sequence[Citation] = ()
    times: tuple[Operand, Operand] = (one, one)  # for ⟺: what multiplies both sides, left and right

    def __post_init__(self) -> None:
        object.__setattr__(self, "relation", SPELLINGS.get(self.relation, self.relation))

    @property
    def explanation(self) -> str:
        """The author's reason, then the citations that the checker used."""
        cited = dict.fromkeys(each.label for each in self.by)
        return self.reason + (f" ({'; '.join(cited)})" if cited else "")

    def __repr__(self) -> str:
        return f"{self.relation} {self.line}"


@dataclass(frozen=True, eq=False, repr=False)
class Derivation:
    name: str
    claim: Operand
    steps: Sequence[Step]
    given: Sequence[Fact] = ()
    variables: ClassVar[Sequence[Term]] = ()  # unlike a lemma, it has no `for_all`

    def __post_init__(self) -> None:  # the verdict is remembered, so nothing may change later
        steps: list[Step] = []
        try:
            object.__setattr__(self, "claim", statement(self.claim))
            require(is_list_of(Fact, self.given), "`given` takes hypotheses, in a list")
            require(is_list_of(Step, self.steps), "write [Step(relation, line, reason), ...]")
        except Refused as refusal:
            raise Rejected(self.name, 0, str(refusal)) from None
        try:
            for step in self.steps:
                citable = is_list_of((Fact, Derivation), step.by)
                require(citable, "`by` takes hypotheses, lemmas and derivations, in a list")
                line, times = term(step.line), (term(step.times[0]), term(step.times[1]))
                steps.append(replace(step, line=line, by=tuple(step.by), times=times))
        except Refused as refusal:
            raise Rejected(self.name, len(steps) + 1, str(refusal)) from None
        object.__setattr__(self, "steps", tuple(steps))
        object.__setattr__(self, "given", tuple(self.given))

    @property
    def label(self) -> str:
        return f"by {self.name}"

    @property
    def general(self) -> Term:
        return term(self.claim)

    @property
    def lines(self) -> list[Term]:
        return [self.claim.lhs, *(step.line for step in self.steps)]

    @property
    def lemmas(self) -> list[Fact]:
        """Every lemma that it rests on, through the derivations that it cites as well."""
        found = [fact for fact in self.given if fact.is_lemma]
        for cited in (cited for step in self.steps for cited in step.by):
            found += cited.lemmas if isinstance(cited, Derivation) else [cited] * cited.is_lemma
        return list(dict.fromkeys(found))

    @property
    def facts(self) -> list[Fact]:
        """All that it takes on trust."""
        return list(dict.fromkeys([*self.given, *self.lemmas]))

    @property
    def terms(self) -> list[Term]:
        return [*self.lines, self.claim.rhs, *(fact.claim for fact in self.facts)]

    @property
    def definitions(self) -> list[Term]:
        """For each piece of notation in it, the equation between its first use and its meaning."""
        uses = {a.data: a for b in reversed(self.terms) for a in parts(b) if a.op == "named"}
        return [Term("=", (a, a.args[0]), STATEMENT) for a in uses.values()]

    def chain(self) -> str:
        """Each line under its number, with its reason below it."""
        lines = [f"     {self.claim.lhs}"]
        for n, step in enumerate(self.steps, 1):
            lines += [f"{n:>2} {step}", f"         {step.explanation}"]
        return "\n".join(lines)

    def chain_tex(self) -> str:
        rows = [f"& {tex(self.claim.lhs)}"]
        for n, step in enumerate(self.steps, 1):
            rows.append(rf"({n}) \quad {commands(step.relation)} \ & {tex(step.line)}")
        return "\\begin{aligned}\n" + " \\cr\n".join(rows) + "\n\\end{aligned}"

    def context(self) -> list[tuple[str, list[Term]]]:
        """What the chain cannot be read without."""
        signs = [(f"{kind}:", each) for kind, each in declared_signs(*self.terms).items()]
        facts = []
        for fact in self.facts:
            word = "lemma" if fact.is_lemma else "given"
            facts.append((f"{word}{fact.scope}:" if fact.scope else word, [fact.claim]))
        return [*signs, *facts, *(("where", [each]) for each in self.definitions)]

    def __repr__(self) -> str:
        context = [f"  {word} {', '.join(map(str, each))}" for word, each in self.context()]
        return "\n".join([f"{self.name}: {self.claim}", *context, self.chain()])

    def _repr_latex_(self) -> str:
        context = [rf"\text{{{word} }} {', '.join(map(tex, e))}" for word, e in self.context()]
        rows = " \\cr\n".join([tex(self.claim), *context, self.chain_tex()])
        return f"$\\displaystyle \\begin{{array}}{{l}} {rows} \\end{{array}}$"


Citation = Union[Fact, Derivation]


class Rejected(Refused):
    """The derivation does not prove its claim. `line` counts the steps from 1; 0 is the claim.

    If the line was found to be false, `counterexample` has values for `evaluate`.
    """

    def __init__(
        self, name: str, line: int, cause: str, counterexample: dict[Operand, Operand] | None = None
    ) -> None:
        super().__init__(f"{name}, {f'line {line}' if line else 'claim'}: {cause}")
        self.name, self.line, self.cause, self.counterexample = name, line, cause, counterexample
