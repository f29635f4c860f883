"""`python3 tests/run.py [pytest's arguments]` sets up .venv and runs the tests in it."""

import os
import subprocess
import sys
import venv
from pathlib import Path

if __name__ == "__main__":
    root = Path(__file__).resolve().parents[1]
    python = root / ".venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        venv.create(root / ".venv", with_pip=True)
    install = [python, "-m", "pip", "install", "--quiet", "--editable", ".[test,peers]"]
    tests = [python, "-m", "pytest", *sys.argv[1:]]
    sys.exit(subprocess.call(install, cwd=root) or subprocess.call(tests, cwd=root))
