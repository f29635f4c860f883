"""A result as data, for --json, and the same data as text."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from purenb.terminal import printable

from .phrases import LANGUAGES, NOTES, PROBLEMS, SLIPS, WORDS
from .results import Result, StepResult
from .runner import Outcome

MOST_CHARACTERS = 1000  # of one answer


def say(phrase: tuple[str, str], lang: str) -> str:
    return phrase[LANGUAGES.index(lang)]


def tidy(value: Any) -> Any:
    """Sorted keys and 10 digits, so that two answers are easy to compare."""
    if isinstance(value, dict):
        return {key: tidy(value[key]) for key in sorted(value)}
    if isinstance(value, (list, tuple)):
        return type(value)(map(tidy, value))
    return float(f"{value:.10g}") if isinstance(value, float) else value


def shown(value: Any) -> str:
    text = repr(tidy(value))
    return text if len(text) <= MOST_CHARACTERS else text[:MOST_CHARACTERS] + " ..."


def message(outcome: Outcome, lang: str) -> str:
    sentence = say(PROBLEMS[outcome.kind], lang)
    if outcome.kind == "changed_arguments":
        return f"{sentence}\n{shown(outcome.value)}"
    return (
        sentence
        if outcome.kind == "returned" or not outcome.value
        else f"{sentence}\n{outcome.value}"
    )


def step_data(number: int, step: StepResult, lang: str) -> dict[str, Any]:
    data: dict[str, Any] = {"step": number, "name": step.name, "status": step.status}
    data["slips"] = step.slips
    if step.case and step.outcome:
        arguments = step.case.source or ", ".join(map(repr, step.case.arguments))
        data["hints"] = [say(SLIPS[slip], lang) for slip in step.slips]
        data["problem"], data["message"] = step.outcome.kind, message(step.outcome, lang)
        data["input"] = f"{step.name}({arguments})"
        data["yours"] = shown(step.outcome.value) if step.outcome.kind == "returned" else None
        data["expected"] = shown(step.case.expected)
        notes = [say(note, lang) for note in NOTES.get(step.name, [])]
        data["working"] = "\n".join([step.case.working(lang), *notes])
        data["printed"] = step.outcome.printed
    return data


def as_data(file: str, result: Result, lang: str) -> dict[str, Any]:
    """Answers are given as text, because JSON has no nan or inf."""
    return {
        "file": file,
        "passed": result.passed,
        "right": result.right,
        "total": len(result.steps),
        "error": None if result.loading.kind == "returned" else message(result.loading, lang),
        "printed": result.printed,
        "steps": [step_data(n, step, lang) for n, step in enumerate(result.steps, start=1)],
    }


def indented(text: str, depth: int) -> list[str]:
    """The text may come from the student's file, so a terminal must not obey it."""
    return [(" " * depth + printable(line)).rstrip() for line in text.rstrip("\n").split("\n")]


def details(step: dict[str, Any], lang: str) -> Iterator[str]:
    def part(title: str, text: str) -> list[str]:
        return indented(say(WORDS[title], lang), 4) + indented(text, 6)

    if step["problem"] == "no_function":
        yield from indented(step["message"], 4)
        return
    yield from part("input", step["input"])
    if step["yours"] is None:
        sentence, _, detail = step["message"].partition("\n")
        yield from indented(sentence, 4) + (indented(detail, 6) if detail else [])
    else:
        yield from part("yours", step["yours"])
    if step["printed"]:
        yield from part("step_printed", step["printed"])
    yield from part("expected", step["expected"])
    yield from part("working", step["working"])
    if step["hints"]:
        yield from part("slip", "\n".join(step["hints"]))


def as_text(data: dict[str, Any], lang: str) -> Iterator[str]:
    if data["error"]:
        yield say(WORDS["not_loaded"], lang)
        yield from indented(data["error"], 2)
    else:
        for step in data["steps"]:
            yield f"{step['step']:2}  {step['name']:28}{say(WORDS[step['status']], lang)}"
            if step["status"] == "wrong":
                yield from [*details(step, lang), ""]
    yield say(WORDS["total"], lang).format(data["right"], data["total"])
    if data["printed"]:
        yield say(WORDS["printed"], lang)
        yield from indented(data["printed"], 2)
