"""Check your answer to the lab: python3 docs/lab/check.py FILE. It needs nothing installed."""

import argparse
import json
import os
import sys
from pathlib import Path

LAB = Path(__file__).resolve().parent
sys.path[:0] = [str(LAB), str(LAB.parents[1])]  # `checking`, and the purenb of this clone

from checking.phrases import LANGUAGES  # noqa: E402
from checking.report import as_data, as_text  # noqa: E402
from checking.results import check  # noqa: E402

from purenb.cli.console import use_utf8  # noqa: E402


def main() -> int:
    use_utf8()
    parser = argparse.ArgumentParser(description="Check each step of the lab against purenb.")
    parser.add_argument("file", metavar="FILE", help="your copy of naive_bayes.py")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="zh gives Chinese 中文")
    parser.add_argument("--json", action="store_true", help="write the result as JSON")
    parser.add_argument(
        "--seconds", type=float, default=5, help="the time allowed for each step (default: 5)"
    )
    options = parser.parse_args()
    if not 0 < options.seconds <= 3600:
        parser.error("--seconds must be above 0, and at most 3600")
    result = check(Path(options.file), options.seconds)
    data = as_data(options.file, result, options.lang)
    text = json.dumps(data, indent=2) if options.json else "\n".join(as_text(data, options.lang))
    try:
        print(text, flush=True)
    except BrokenPipeError:  # the reader has left, as `head` does; Python would flush again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0 if result.passed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
