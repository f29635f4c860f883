"""What several test modules share."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ..checker import Derivation, Fact, Step, check, term
from ..checker.terms import Operand


def with_step(proof: Derivation, number: int, **changes: Any) -> Derivation:
    """The same derivation, but for some fields of one step. Steps count from 1."""
    steps = list(proof.steps)
    steps[number - 1] = replace(steps[number - 1], **changes)
    return replace(proof, steps=steps)


def one_step(
    claim: Operand, by: Sequence[Any] = (), given: Sequence[Fact] = (), **options: Any
) -> Derivation:
    """The hypotheses that it cites are given too."""
    claim = term(claim)
    cited = [each for each in by if isinstance(each, Fact) and not each.is_lemma]
    step = Step(claim.op, claim.rhs, "", by, **options)
    return Derivation("trial", claim, [step], [*cited, *given])


def prove(claim: Operand, by: Sequence[Any] = (), **options: Any) -> None:
    check(one_step(claim, by, **options))
