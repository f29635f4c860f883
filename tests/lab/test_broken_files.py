"""Whatever a student's file does, the result is clear, the JSON is valid and the status is 1."""

import subprocess
import sys

import pytest

from docs.lab.checking.report import details, step_data
from docs.lab.checking.results import check_step

from .helpers import LAB, SOLUTION, changed, command, graded, saved

PRIOR = "return frequencies(y, y, alpha)"
LINE = SOLUTION[: SOLUTION.index(PRIOR)].count("\n") + 1

IN_GBK = "name = '西瓜'\n".encode("gbk")


def pythons_message(source):
    """Each version of Python has its own words for a file that is not UTF-8."""
    with pytest.raises(SyntaxError, match=r"utf-8|UTF-8") as caught:
        compile(source, "answer.py", "exec")
    return caught.value.msg


@pytest.mark.parametrize(
    "source, expected",
    [
        ("def prior(y, alpha)\n    pass\n", "answer.py:1: def prior(y, alpha)"),
        ("x = 1\ny = （1）\n", "SyntaxError"),
        ("x = 1\nimport no_such_module\n", "answer.py:2: import no_such_module"),
        (IN_GBK, pythons_message(IN_GBK)),
        ("x = 1\n".encode("utf-16"), "Error"),
        (SOLUTION + "import sys\nsys.exit(0)\n", "It calls exit"),
        (SOLUTION + "import os\nos._exit(0)\n", "Python stopped"),
        (SOLUTION + "input()\n", "EOFError"),
        ("def prior(y, alpha):\n    raise NotImplementedError\nprior([], 0)\n", "answer.py:2"),
    ],
    ids=["colon", "brackets", "import", "gbk", "utf-16", "exit", "_exit", "input", "trial"],
)
def test_a_file_that_cannot_be_loaded(tmp_path, source, expected):
    file = saved(tmp_path, source)
    status, data = graded(file)
    assert (status, data["passed"], data["right"]) == (1, False, 0)
    assert [step["status"] for step in data["steps"]] == ["not_run"] * 11
    assert expected in data["error"]
    assert expected in command(file).stdout


def test_a_file_that_loops_while_it_loads(tmp_path):
    status, data = graded(saved(tmp_path, "while True:\n    print('again')\n"), "--seconds", "0.5")
    assert (status, data["right"]) == (1, 0)
    assert "loop that never ends" in data["error"]


def test_a_path_that_is_not_a_file(tmp_path):
    for path in tmp_path / "absent.py", tmp_path:
        status, data = graded(path)
        assert status == 1
        assert path.name in data["error"]


@pytest.mark.parametrize(
    "body, problem, expected",
    [
        ("return 1 / 0", "raised", f"answer.py:{LINE}: return 1 / 0"),
        ("return prior(y, alpha)", "raised", "RecursionError"),
        ("return {c: (1 / 0 for _ in y) for c in y}", "raised", "ZeroDivisionError"),
        ("raise KeyboardInterrupt", "raised", "KeyboardInterrupt"),
        ("import sys; sys.exit(0)", "exited", "It calls exit"),
        ("import os; os._exit(0)", "died", "Python stopped"),
        (f"y.sort(); {PRIOR}", "changed_arguments", "It changes its arguments"),
        ("import itertools; return itertools.count()", "returned", "wrong form"),
        ("return dict.fromkeys(y, object())", "returned", "<object>"),
        ("return dict.fromkeys(y, True)", "returned", "wrong form"),
        ("print('y is', y)", "returned", "y is ['"),
        ("raise ValueError('\\x1b[2J\\ud800')", "raised", "\\x1b[2J\\ud800"),
    ],
)
def test_a_function_that_goes_wrong(tmp_path, body, problem, expected):
    result = check_step(saved(tmp_path, changed(PRIOR, body)), "prior", seconds=60)
    data = step_data(1, result, "en")
    assert (data["status"], data["problem"]) == ("wrong", problem)
    assert expected in "\n".join(details(data, "en"))


def test_a_loop_is_shown_with_the_input_that_it_never_finished(tmp_path):
    file = saved(tmp_path, changed(PRIOR, f"while len(y) > 2: pass\n    {PRIOR}"))
    result = check_step(file, "prior", seconds=3)
    assert (result.status, result.outcome.kind, result.slips) == ("wrong", "timeout", [])
    assert len(result.case.arguments[0]) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="other systems may not limit memory")
def test_a_file_cannot_fill_the_memory(tmp_path):
    result = check_step(saved(tmp_path, changed(PRIOR, "bytes(3 * 1024**3)")), "prior", seconds=60)
    assert result.outcome.value.startswith("MemoryError")


def test_broken_steps_do_not_spoil_the_others(tmp_path):
    source = changed(PRIOR, "import os; os._exit(0)").replace("def decide", "def choose")
    source = source.replace("joint / evidence", "float('nan')")
    status, data = graded(saved(tmp_path, source))
    problems = {step["step"]: step["problem"] for step in data["steps"] if "problem" in step}
    assert (status, data["right"]) == (1, 8)
    assert problems == {1: "died", 10: "returned", 11: "no_function"}


@pytest.mark.parametrize(
    "source",
    [SOLUTION + "print('\\x1b[2J好' * 9999)", changed(PRIOR, f"print('\\x1b[2J好'); {PRIOR}")],
    ids=["while loading", "in a step"],
)
def test_a_right_file_that_prints_passes(tmp_path, source):
    file = saved(tmp_path, source)
    status, data = graded(file)
    assert (status, data["passed"], data["right"]) == (0, True, 11)
    assert data["printed"].startswith("\x1b[2J好") and len(data["printed"]) <= 300
    text = command(file).stdout
    assert "Your file printed" in text and "\\x1b[2J好" in text and "\x1b" not in text


def test_a_reader_that_leaves_early_causes_no_traceback():
    arguments = [sys.executable, LAB / "check.py", "absent.py"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@pytest.mark.parametrize("seconds", ["0", "nan", "inf"])
def test_the_time_allowed_must_be_a_sensible_number(seconds):
    result = command("answer.py", "--seconds", seconds)
    assert result.returncode == 2
    assert "--seconds must be above 0" in result.stderr
