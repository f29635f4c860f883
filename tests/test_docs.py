"""Run every example in the README and the manual, and follow every link.

Each page runs in a folder of its own, with a copy of docs/lab. A block with title="NAME" is written
to that file, a pycon block is a doctest, a python block is a script, and a console block has
commands and their output.
"""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+)")?\n((?:.*\n)*?)```$', re.MULTILINE)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
PROGRAMS = {"purenb": ["-m", "purenb"], "python": [], "python3": [], ".venv/bin/python": []}
every_page = pytest.mark.parametrize(
    "page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix()
)


def python(*arguments):
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
    command = [sys.executable, *arguments]
    return subprocess.run(command, env=environment, capture_output=True, encoding="utf-8")


def run_console(block):
    for example in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, expected = example.replace("\\\n", "").partition("\n")
        program, *arguments = shlex.split(command)
        result = python(*PROGRAMS[program], *arguments)
        output = result.stderr + result.stdout
        assert doctest.OutputChecker().check_output(expected, output, FLAGS), f"{command}\n{output}"


def run_script(block):
    for package in re.findall(r"^(?:from|import) (sklearn|pandas|dask)", block, re.MULTILINE):
        pytest.importorskip(package)
    Path("example.py").write_text(block, encoding="utf-8")
    result = python("example.py")
    assert result.returncode == 0, result.stderr


@every_page
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "docs" / "lab", "docs/lab")
    namespace = {"__name__": "__main__"}
    for language, title, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if title:
            Path(title).parent.mkdir(exist_ok=True)
            Path(title).write_text(block, encoding="utf-8")
        elif language == "console":
            run_console(block)
        elif language == "python":
            run_script(block)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, namespace, page.name, None, 0)
            runner = doctest.DocTestRunner(optionflags=FLAGS)
            assert not runner.run(test, clear_globs=False).failed
            namespace = test.globs


def anchors(page):
    text = BLOCK.sub("", page.read_text(encoding="utf-8"))
    headings = re.findall(r"^#+ (.+)", text, re.MULTILINE)
    slugs = {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a (?:id|name)="(.+?)"', text))


@every_page
def test_links(page):
    text = re.sub(
        r"\$\$.*?\$\$", "", BLOCK.sub("", page.read_text(encoding="utf-8")), flags=re.DOTALL
    )
    for link in re.findall(r"\]\((?!https?:)([^ )]+)\)", text):
        file, _, anchor = unquote(link).partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or target.suffix != ".md" or anchor in anchors(target), link
