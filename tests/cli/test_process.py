"""What only a real process shows: pipes, locales, terminals and imports."""

import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from purenb.cli import console

ENVIRONMENT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])}
COMMAND = [sys.executable, "-S", "-m", "purenb"]
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def run(arguments, environment=None, **options):
    env = {**ENVIRONMENT, **(environment or {})}
    typed = [word.encode() if os.name == "posix" else word for word in arguments.split()]
    return subprocess.run([*COMMAND, *typed], capture_output=True, env=env, **options)


def test_standard_input(purenb):
    piped = run("evaluate - --target sweet", input=Path("melons.csv").read_bytes())
    assert piped.stdout.decode().split() == purenb("evaluate melons.csv --target sweet").out.split()


def test_redirected_input_is_not_overwritten(purenb):
    with open("melons.csv") as file:
        result = run("fit - --target sweet -o melons.csv", stdin=file)
    assert result.returncode == 1 and b"would overwrite" in result.stderr


def test_chinese_in_an_ascii_locale(purenb):
    result = run("fit watermelon --target 好瓜 --ignore 色泽，根蒂 -o 模型.json", ASCII)
    assert "saved 模型.json" in result.stderr.decode()
    assert "(7+1)/(8+3)" in run("explain 模型.json 纹理=清晰", ASCII).stdout.decode()
    assert "P(是)" in run("predict 模型.json watermelon", ASCII).stdout.decode()


@pytest.mark.skipif(os.name != "posix", reason="a closed pipe is another error on Windows")
@pytest.mark.parametrize("arguments", ["predict m.json breast-cancer", "explain m.json"])
def test_a_closed_pipe_is_quiet(purenb, arguments):
    purenb("fit breast-cancer -o m.json")
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*COMMAND, *arguments.split()], stdout=writing, stderr=subprocess.PIPE, env=ENVIRONMENT
    )
    os.close(writing)
    assert result.returncode == 141
    assert b"rror" not in result.stderr


@pytest.mark.skipif(sys.implementation.name != "cpython", reason="reads CPython's import times")
def test_the_main_job_imports_nothing_heavy():
    log = run("evaluate breast-cancer", {"PYTHONPROFILEIMPORTTIME": "1"}).stderr.decode()
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "purenb.split" in imported
    assert not imported & {"csv", "json", "shutil", "tempfile", "statistics", "purenb.tables.sheet"}


@pytest.mark.parametrize("terminal", [True, False])
def test_progress_shows_only_on_a_terminal_and_is_erased(purenb, monkeypatch, terminal):
    stream = io.StringIO()
    stream.isatty = lambda: terminal
    monkeypatch.setattr(sys, "stderr", stream)
    monkeypatch.setattr(console.progress, "due", 0)
    purenb("fit melons.csv --target sweet -o m.json")
    erased = "\rreading line 8\r" + " " * len("reading line 8") + "\rmelons.csv: 7 rows"
    assert stream.getvalue().startswith(erased if terminal else "melons.csv: 7 rows")
