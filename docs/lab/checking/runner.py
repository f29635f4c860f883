"""Runs a student's file in a process of its own, so that nothing in it can stop the checker.

`run` starts this file as a script. The script writes an Outcome after loading the student's file
and after each call. So if it hangs or dies, the number of outcomes tells where.
"""

from __future__ import annotations

import io
import os
import pickle
import subprocess
import sys
import traceback
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import deepcopy
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType
from typing import Any, NamedTuple

MOST_ITEMS = 1000  # of one list or generator; no right answer has so many
MOST_CHARACTERS = 300  # of an error message, or of what is printed
MOST_BYTES = 2 * 1024**3  # of memory, so that an endless loop cannot fill the machine


class Outcome(NamedTuple):
    kind: str  # "returned", or what happened instead: a key of phrases.PROBLEMS
    value: Any = None  # what it returned, the error message, or the changed arguments
    printed: str = ""


def run(file: Path, step: str, calls: list[tuple[Any, ...]], seconds: float) -> list[Outcome]:
    """The outcome of loading the file, then of each call, as far as the process got."""
    with TemporaryDirectory() as folder:
        questions, answers = Path(folder, "questions"), Path(folder, "answers")
        questions.write_bytes(pickle.dumps((str(file), step, calls)))
        answers.touch()
        last = Outcome("died")
        try:
            subprocess.run(
                [sys.executable, "-B", __file__, questions, answers],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONHASHSEED": "0"},  # sets keep their order between runs
                timeout=seconds,
            )
        except subprocess.TimeoutExpired:
            last = Outcome("timeout")
        outcomes = []
        with answers.open("rb") as stream, suppress(EOFError, pickle.UnpicklingError):
            while True:
                outcomes.append(Outcome(*pickle.load(stream)))
    return [*outcomes, last][: 1 + len(calls)]


# The rest runs in the student's process.


class Printed(io.BytesIO):
    """Keeps only the start of what is printed."""

    def write(self, data: Any) -> int:
        super().write(data[: MOST_CHARACTERS - self.tell()])
        return len(data)

    def take(self) -> str:
        """What was printed since the last time."""
        text = self.getvalue().decode(errors="ignore")
        self.seek(0)
        self.truncate()
        return text


def plain(value: Any) -> Any:
    """An answer in any style, as dicts, lists, tuples, strings and floats."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Mapping):
        return {str(k) if isinstance(k, str) else repr(k): plain(v) for k, v in value.items()}
    if isinstance(value, Iterable) and not isinstance(value, (set, frozenset)):
        items = [plain(item) for item in islice(value, MOST_ITEMS)]
        return tuple(items) if isinstance(value, tuple) else items
    if hasattr(value, "__float__") and not isinstance(value, complex):
        return float(value)
    return f"<{type(value).__name__}>"


def failure(error: BaseException, file: str) -> Outcome:
    """The error, with the last line of the student's file that led to it."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if each.filename == file]
    message, line, code = str(error), None, None
    if isinstance(error, SyntaxError):
        message, line, code = error.msg, error.lineno, error.text
    elif frames:
        line, code = frames[-1].lineno, frames[-1].line
    lines = [f"{type(error).__name__}: {message}" if message else type(error).__name__]
    if line:
        lines.append(f"{Path(file).name}:{line}: {(code or '').strip()}")
    text = "\n".join(each[:MOST_CHARACTERS] for each in lines)
    kinds = {SystemExit: "exited", NotImplementedError: "not_written"}
    return Outcome(kinds.get(type(error), "raised"), text)


def attempts(file: str, step: str, calls: list[tuple[Any, ...]]) -> Iterator[Outcome]:
    module = sys.modules["answer"] = ModuleType("answer")
    module.__file__ = file
    try:
        exec(compile(Path(file).read_bytes(), file, "exec", dont_inherit=True), vars(module))
    except BaseException as error:
        yield failure(error, file)
        return
    yield Outcome("returned")
    for arguments in calls:
        given = deepcopy(arguments)
        try:
            if hasattr(module, step):
                outcome = Outcome("returned", plain(getattr(module, step)(*given)))
            else:
                outcome = Outcome("no_function")
            if given != arguments:
                outcome = Outcome("changed_arguments", plain(given))
        except BaseException as error:
            outcome = failure(error, file)
        yield outcome


def main(questions: str, answers: str) -> None:
    with suppress(ImportError, ValueError, OSError):  # not every system has this limit
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))
    file, step, calls = pickle.loads(Path(questions).read_bytes())
    sys.argv, sys.path[0] = [file], str(Path(file).resolve().parent)  # as `python3 FILE` has them
    printed = Printed()
    stdout = sys.stdout = io.TextIOWrapper(printed, encoding="utf-8", errors="replace")
    with open(answers, "wb", buffering=0) as stream:
        for kind, value, _ in attempts(file, step, calls):
            stdout.flush()
            stream.write(pickle.dumps((kind, value, printed.take())))
    os._exit(0)  # without waiting for any thread that the file started


if __name__ == "__main__":
    main(*sys.argv[1:])
