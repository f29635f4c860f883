"""The command line. Each command is a function of that name, imported when it is needed."""

from __future__ import annotations

import atexit
import errno
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from .arguments import parse
from .console import say, use_utf8

FAILED, INTERRUPTED, PIPE_CLOSED = 1, 130, 141  # argparse has 2 for a mistake in the arguments


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command and return its exit status."""
    use_utf8()
    if argv is None and sys.implementation.name == "cpython":  # the whole process is this command
        # Garbage collection frees little here, so we run it less often, and skip it at exit.
        # Each saves about a tenth of the time.
        gc.set_threshold(50_000)
        atexit.register(gc.freeze)
    try:
        status = run(list(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        say("purenb: interrupted")
        return INTERRUPTED
    except OSError as error:
        try:
            sys.stdout.flush()
        except OSError:  # standard output is broken, so keep Python from failing on it at exit
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        place = "" if error.filename is None else f"{error.filename}: "
        if not place and (isinstance(error, BrokenPipeError) or error.errno == errno.EINVAL):
            return PIPE_CLOSED  # which Windows reports as EINVAL
        say(f"purenb: error: {place}{error.strerror or error}")
    except ValueError as error:
        say(f"purenb: error: {error}")
    return FAILED


def run(argv: list[str]) -> int:
    try:
        arguments = parse(argv)
    except SystemExit as stop:  # after --help, or a message about the arguments
        return int(stop.code or 0)
    module = ".evaluate" if argv[0] in ("evaluate", "score") else ".commands"
    getattr(import_module(module, __name__), argv[0])(arguments)
    return 0
