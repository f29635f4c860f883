from ...registry import FORMULAS
from . import test_counts, test_courses, test_decisions, test_gaussians  # noqa: F401  (they fill COVERED)
from .tools import COVERED


def test_every_implemented_formula_is_compared_with_its_code():
    assert {key for key, formula in FORMULAS.items() if formula.code} == COVERED
