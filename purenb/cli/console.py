"""Standard error: notes, errors and the progress line. And UTF-8, whatever the locale."""

from __future__ import annotations

import io
import sys
from collections.abc import Iterable
from time import monotonic

from ..terminal import printable


def use_utf8() -> None:
    """Files and pipes get UTF-8. So does a terminal, unless it claims something beyond ASCII."""
    sys.stdout, sys.stderr = sys.stdout or io.StringIO(), sys.stderr or io.StringIO()  # if closed
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            keep = stream.isatty() and stream.encoding.lower() not in ("ascii", "ansi_x3.4-1968")
            stream.reconfigure(encoding=None if keep else "utf-8", errors="backslashreplace")


def decoded(argument: str) -> str:
    """An argument as it was typed. An ASCII locale hands over its other bytes undecoded."""
    try:
        return argument.encode(errors="surrogateescape").decode()
    except UnicodeError:
        return argument


def say(line: str) -> None:
    progress.clear()
    print(printable(decoded(line)), file=sys.stderr)


def say_notes(name: str, notes: Iterable[str]) -> None:
    for i, note in enumerate(notes):
        say(f"  {note}" if i else f"{name}: {note}")


class Progress:
    """One line that rewrites itself. It appears only on a terminal, and only in a long run."""

    FIRST, EVERY = 1.0, 0.2  # seconds

    def __init__(self) -> None:
        self.due, self.shown = monotonic() + self.FIRST, ""

    def show(self, text: str) -> None:
        if monotonic() >= self.due and sys.stderr.isatty():
            print("\r" + text.ljust(len(self.shown)), end="", file=sys.stderr, flush=True)
            self.due, self.shown = monotonic() + self.EVERY, text

    def lines(self, n: int) -> None:
        self.show(f"reading line {n:,}")

    def clear(self) -> None:
        if self.shown:
            print("\r" + " " * len(self.shown) + "\r", end="", file=sys.stderr, flush=True)
            self.shown = ""


progress = Progress()
