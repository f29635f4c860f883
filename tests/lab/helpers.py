"""Students' files, made by changing the solution, and the checker run on them."""

import json
import subprocess
import sys
from pathlib import Path

LAB = Path(__file__).parents[2] / "docs" / "lab"
SOLUTION = (LAB / "solution.py").read_text(encoding="utf-8")


def changed(old, new):
    assert SOLUTION.count(old) == 1, old
    return SOLUTION.replace(old, new)


def saved(folder, source):
    path = folder / "answer.py"
    path.write_bytes(source if isinstance(source, bytes) else source.encode())
    return path


def command(file, *options, **keywords):
    """-I and -S hide everything that is installed, and PYTHONPATH."""
    arguments = [sys.executable, "-I", "-S", LAB / "check.py", file, *options]
    return subprocess.run(arguments, capture_output=True, encoding="utf-8", **keywords)


def graded(file, *options):
    """The exit status, and the JSON. Python would read NaN, but it is not JSON."""

    def refuse(constant):
        raise ValueError(constant)

    result = command(file, "--json", *options)
    assert result.stderr == ""
    return result.returncode, json.loads(result.stdout, parse_constant=refuse)
