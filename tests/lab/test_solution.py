"""The solution gives the books' answers, and the checker accepts every right answer."""

import ast
import doctest
from math import exp

import pytest

from docs.lab import naive_bayes, solution
from docs.lab.checking.cases import STEPS, cases_of
from purenb import datasets

from .helpers import LAB, SOLUTION, command, graded, saved


def test_the_watermelon():
    """§7.3 of 机器学习, with variances divided by n."""
    X, y = datasets.load_watermelon(return_X_y=True)
    tables = solution.train_categorical([row[:6] for row in X], y, 0)
    normals = solution.train_gaussian([row[6:] for row in X], y)
    joints = {
        c: p
        * exp(solution.categorical_log_likelihood(tables[c], X[0][:6]))
        * exp(solution.gaussian_log_likelihood(normals[c], X[0][6:]))
        for c, p in solution.prior(y, 0).items()
    }
    assert joints == pytest.approx({"是": 0.04455231028, "否": 4.365876684e-5}, rel=1e-9)


@pytest.mark.parametrize(
    "model, yes, no", [("multinomial", 81 / 268912, 8 / 59049), ("bernoulli", 81 / 15625, 16 / 729)]
)
def test_mannings_examples(model, yes, no):
    texts = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"]
    texts, y = [text.split() for text in [*texts, "Tokyo Japan Chinese"]], ["yes"] * 3 + ["no"]
    tables = getattr(solution, f"train_{model}")(texts, y, 1)
    query = ["Chinese"] * 3 + ["Tokyo", "Japan"]
    logs = {c: getattr(solution, f"{model}_log_likelihood")(tables[c], query) for c in tables}
    assert solution.posterior(solution.prior(y, 0), logs)["yes"] == pytest.approx(yes / (yes + no))


def test_the_examples_in_the_empty_file_are_true_of_the_solution():
    for step in STEPS:
        text = getattr(naive_bayes, step).__doc__
        test = doctest.DocTestParser().get_doctest(text, dict(vars(solution)), step, None, 0)
        assert tuple(doctest.DocTestRunner().run(test)) == (0, 1)


def test_the_empty_file_has_the_steps_of_the_solution_in_order():
    def signatures(source):
        functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef)]
        return {f.name: (ast.unparse(f.args), ast.unparse(f.returns)) for f in functions}

    empty = signatures((LAB / "naive_bayes.py").read_text(encoding="utf-8"))
    assert list(empty) == list(STEPS)
    assert empty.items() <= signatures(SOLUTION).items()
    for number, step in enumerate(STEPS, start=1):
        assert getattr(naive_bayes, step).__doc__.startswith(f"Step {number}.")


def test_the_solution_passes_from_any_folder_and_leaves_nothing_there(tmp_path):
    file = saved(tmp_path, SOLUTION)
    result = command(file.name, cwd=tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert result.stdout.endswith("11 of 11 steps are right.\n")
    assert list(tmp_path.iterdir()) == [file]


def test_another_style_passes():
    status, data = graded(LAB.parents[1] / "tests" / "lab" / "other_style.py")
    assert (status, data["passed"], data["right"], data["total"]) == (0, True, 11, 11)


def test_an_answer_may_import_its_neighbour_and_set_its_encoding(tmp_path):
    (tmp_path / "mine.py").write_text(SOLUTION, encoding="utf-8")
    source = "import sys\nsys.stdout.reconfigure(encoding='utf-8')\nfrom mine import *"
    assert graded(saved(tmp_path, source))[0] == 0


def test_the_empty_file_has_no_step_right():
    status, data = graded(LAB / "naive_bayes.py")
    assert (status, data["passed"], data["right"]) == (1, False, 0)
    assert [step["status"] for step in data["steps"]] == ["not_written"] * 11


@pytest.mark.parametrize("step", STEPS)
def test_the_cases_are_seeded_and_a_shortened_input_is_the_real_one(step):
    cases = cases_of(step)
    assert len(cases) > 50
    assert [case.arguments for case in cases] == [case.arguments for case in cases_of(step)]
    assert all(eval(case.source) == case.arguments for case in cases if case.source)
