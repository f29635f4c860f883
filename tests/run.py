"""`python3 tests/run.py [pytest's arguments]` sets up .venv and runs the tests in it."""

import os
import subprocess
import sys
import venv
from importlib.util import find_spec
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PYTHON = ROOT / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*arguments, **options):
    return subprocess.call([PYTHON, "-m", *arguments], cwd=ROOT, **options)


def has_pip():
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return PYTHON.exists() and run("pip", "--version", **quiet) == 0


if __name__ == "__main__":
    if not has_pip():  # a first run, or one that was cut short
        if find_spec("ensurepip") is None:
            sys.exit(
                "This Python cannot make a venv. On Debian or Ubuntu: apt install python3-venv"
            )
        venv.create(ROOT / ".venv", clear=True, symlinks=os.name != "nt", with_pip=True)
    sys.exit(
        run("pip", "install", "--quiet", "pip>=21.3")  # the first that has --editable for pyproject
        or run("pip", "install", "--quiet", "--editable", ".[test,peers]")
        or run("pytest", *sys.argv[1:])
    )
