"""python -m derivations [FORMULA ...]: check derivations, and print them."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from . import page, terminal
from .checker import Rejected, check
from .registry import FORMULAS


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="python -m derivations",
        description="Check derivations, and print them. With no FORMULA, list them all.",
    )
    parser.add_argument("keys", nargs="*", metavar="FORMULA", help="18 or 式18, or a listed word")
    parser.add_argument("--page", action="store_true", help="rewrite docs/derivations.md")
    options = parser.parse_args(argv)
    keys = [key.removeprefix("式") for key in options.keys]
    for key in keys:
        if key not in FORMULAS:
            words = ", ".join(each for each in FORMULAS if not each.isdigit())
            parser.error(f"there is no formula {key!r}; choose from 1 to 25, {words}")
    if keys and options.page:
        parser.error("--page writes every formula, so it takes no FORMULA")
    try:
        for key in keys or FORMULAS:
            for proof in FORMULAS[key].proofs:
                check(proof)
    except Rejected as rejection:
        print(rejection, file=sys.stderr)
        return 1
    if options.page:
        page.PATH.write_bytes(page.page().encode())
    elif keys:
        print("\n\n\n".join(terminal.describe(FORMULAS[key]) for key in keys))
    else:
        print(terminal.contents())
    return 0


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # a pipe on Windows is not
    sys.exit(main())
