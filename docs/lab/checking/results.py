"""Compares a student's answers with purenb's, and names the slip."""

from __future__ import annotations

from dataclasses import dataclass, field
from math import isclose
from pathlib import Path
from typing import Any

from .cases import STEPS, Case, cases_of
from .runner import Outcome, run
from .slips import SLIPS


@dataclass
class StepResult:
    name: str
    status: str  # right, wrong, not_written or not_run
    slips: list[str] = field(default_factory=list)  # keys of phrases.SLIPS
    case: Case | None = None  # the smallest that fails
    outcome: Outcome | None = None  # what happened on that case
    printed: str = ""


@dataclass
class Result:
    loading: Outcome
    steps: list[StepResult]

    @property
    def right(self) -> int:
        return sum(step.status == "right" for step in self.steps)

    @property
    def printed(self) -> str:
        return next(filter(None, [self.loading.printed, *(s.printed for s in self.steps)]), "")

    @property
    def passed(self) -> bool:
        return self.right == len(self.steps)


def differences(yours: Any, expected: Any, tolerance: float = 1e-9) -> set[str]:
    """The ways in which two answers differ: in a "value", a "missing" key, or their "shape"."""
    if isinstance(expected, dict):
        if not isinstance(yours, dict) or not yours or yours.keys() - expected.keys():
            return {"shape"}
        found = {"missing"} if expected.keys() - yours.keys() else set()
        return found.union(*(differences(yours[k], expected[k], tolerance) for k in yours))
    if isinstance(expected, (list, tuple)):
        if not isinstance(yours, (list, tuple)) or len(yours) != len(expected):
            return {"shape"}
        return set().union(*(differences(a, b, tolerance) for a, b in zip(yours, expected)))
    if isinstance(expected, (str, set)):  # a decision, or any of several that tie
        if not isinstance(yours, str):
            return {"shape"}
        best = {expected} if isinstance(expected, str) else expected
        return set() if yours in best else {"value"}
    if not isinstance(yours, float):
        return {"shape"}
    return set() if isclose(yours, expected, rel_tol=tolerance, abs_tol=tolerance) else {"value"}


def is_right(case: Case, outcome: Outcome) -> bool:
    return outcome.kind == "returned" and not differences(outcome.value, case.expected)


def slips_made(step: str, tried: list[tuple[Case, Outcome]]) -> list[str]:
    """Name a slip only if it explains the student's answer to every case that has no trap."""
    usual = [(case, outcome) for case, outcome in tried if not case.trap]
    if all(is_right(*pair) for pair in usual):
        case, outcome = next(pair for pair in tried if not is_right(*pair))
        return [case.trap] if outcome.kind in ("returned", "raised") else []
    if any(outcome.kind != "returned" for _, outcome in usual):
        return []
    yours = [outcome.value for _, outcome in usual]
    expected = [case.expected for case, _ in usual]
    found = differences(yours, expected)
    if "shape" in found:
        return ["no_return" if all(answer is None for answer in yours) else "shape"]
    slips = ["missing_keys"] if "missing" in found else []
    if "value" not in found:
        return slips
    for slip in zip(*(SLIPS[step](*case.arguments) for case, _ in usual)):
        names, answers = zip(*slip)
        if differences(yours, answers) <= {"missing"}:
            return [names[0], *slips]
    nearly = "value" not in differences(yours, expected, tolerance=0.006)  # two decimals are right
    return ["rounded", *slips] if nearly else slips


def check_step(file: Path, step: str, seconds: float) -> StepResult:
    cases = cases_of(step)
    loading, *outcomes = run(file, step, [case.arguments for case in cases], seconds)
    tried = list(zip(cases, outcomes if loading.kind == "returned" else [loading]))
    failed = [pair for pair in tried if not is_right(*pair)]
    printed = next((outcome.printed for outcome in outcomes if outcome.printed), "")
    if not failed:
        return StepResult(step, "right", printed=printed)
    case, outcome = failed[0]
    if outcome.kind == "not_written":
        return StepResult(step, "not_written")
    return StepResult(step, "wrong", slips_made(step, tried), case, outcome, printed)


def check(file: Path, seconds: float) -> Result:
    """Each step gets a new process, so one step's failure cannot spoil another."""
    [loading] = run(file, "", [], seconds)
    if loading.kind != "returned":
        return Result(loading, [StepResult(step, "not_run") for step in STEPS])
    return Result(loading, [check_step(file, step, seconds) for step in STEPS])
