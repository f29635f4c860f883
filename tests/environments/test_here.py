"""The checks that need no other interpreter."""

import subprocess
import sys
from pathlib import Path

from purenb.bundle import bundle

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def python(*arguments, cwd=ROOT):
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8")


def test_lists_load_no_third_party_module_even_where_they_are_installed():
    result = python(HERE / "check.py", ROOT)
    assert result.stdout.startswith("ok"), result.stderr


def test_importing_purenb_loads_none_of_its_parts():
    code = "import sys, purenb; print([name for name in sys.modules if 'purenb.' in name])"
    assert python("-S", "-c", code).stdout.strip() == "[]"


def test_the_single_file(tmp_path):
    pyz = tmp_path / "purenb.pyz"
    bundle(pyz)
    assert python("-S", HERE / "check.py", pyz, cwd=tmp_path).stdout.startswith("ok")
    job = python("-S", pyz, "evaluate", "breast-cancer", "--seed", 38, cwd=tmp_path)
    assert (job.returncode, "0.944" in job.stdout) == (0, True)
    assert python("-S", pyz, "evaluate", "absent.csv", cwd=tmp_path).returncode != 0
