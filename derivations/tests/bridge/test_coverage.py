"""Nothing that purenb ships is left out of the bridge."""

from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages

import pytest

from purenb.classifiers import MODULES

from ...registry import FORMULAS
from .classifiers.compare import CLASSIFIERS
from .tools import COVERED


@pytest.fixture(autouse=True)
def every_test_is_imported():
    for module in walk_packages([str(Path(__file__).parent)], f"{__package__}."):
        import_module(module.name)


def test_every_implemented_formula_is_compared_with_its_code():
    assert {key for key, formula in FORMULAS.items() if formula.code} == COVERED


def test_every_classifier_is_compared_with_the_formulas():
    assert set(MODULES) == CLASSIFIERS, "see classifiers/__init__.py"
