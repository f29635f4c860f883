"""The command line. Each command is a function of that name, imported when it is needed."""

from __future__ import annotations

import errno
import gc
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module

from .arguments import parse
from .console import say, use_utf8

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141  # argparse has 2 for a mistake in the arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    use_utf8()
    try:
        status = _run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        say("purenb: interrupted")
        return INTERRUPTED
    except OSError as error:
        if error.filename is None:
            _drop_output()
            # Windows reports a closed pipe as EINVAL.
            if isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL:
                return PIPE_CLOSED
        place = "" if error.filename is None else f"{error.filename}: "
        say(f"purenb: error: {place}{error.strerror or error}")
    except ValueError as error:
        say(f"purenb: error: {error}")
    return FAILED


def _run(argv: list[str]) -> int:
    try:
        command, arguments = parse(argv)
    except SystemExit as stop:  # after --help, or a message about the arguments
        return int(stop.code or 0)
    with _fewer_collections():
        module = import_module(".evaluate" if command == "evaluate" else ".commands", __name__)
        getattr(module, command)(arguments)
    return 0


@contextmanager
def _fewer_collections() -> Iterator[None]:
    """Rows form no cycles, yet CPython spends a tenth of a run searching them for some."""
    if sys.implementation.name != "cpython":
        yield
        return
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def _drop_output() -> None:
    """If standard output is broken, keep Python from failing on it again at exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
