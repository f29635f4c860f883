"""python -m derivations [FORMULA ...]: check derivations, and print them."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Sequence

from . import page, terminal
from .checker import Rejected, check
from .registry import FORMULAS, find


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m derivations",
        description="Check derivations, and print them. With no FORMULA, list them all.",
    )
    parser.add_argument(
        "keys", nargs="*", metavar="FORMULA", help="18 or 式18, the book's 7.12, or a listed word"
    )
    parser.add_argument("--page", action="store_true", help="rewrite docs/derivations.md")
    parser.add_argument("--markdown", action="store_true", help="typeset each FORMULA, or all")
    options = parser.parse_args(argv)
    try:
        chosen = [formula for key in options.keys for formula in find(key)]
    except ValueError as error:
        parser.error(str(error))
    if chosen and options.page:
        parser.error("--page takes no FORMULA")
    try:
        for formula in chosen or FORMULAS.values():
            for proof in formula.proofs:
                check(proof)
    except Rejected as rejection:
        print(rejection, file=sys.stderr)
        return 1
    if options.page:
        page.PATH.write_bytes(page.page().encode())
    elif options.markdown:
        print(page.slides(chosen) if chosen else page.page(whole=True), end="")
    elif chosen:
        print("\n\n\n".join(map(terminal.describe, chosen)))
    else:
        print(terminal.contents())
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # a pipe on Windows is not
    try:
        status = main()
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has stopped
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes at exit
        status = 1
    sys.exit(status)
