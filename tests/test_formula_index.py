"""docs/formulas.md says what the checked derivations and the code say."""

from importlib import import_module
from operator import attrgetter
from pathlib import Path

from derivations.registry import NUMBERED

PAGE = Path(__file__).parents[1] / "docs" / "formulas.md"


def link(dotted_name):
    _, package, module, name = dotted_name.split(".", 3)
    assert callable(attrgetter(name)(import_module(f"purenb.{package}.{module}")))
    return f"[`{name}`](../purenb/{package}/{module}.py)"


def row(formula):
    name = f"[{formula.name}](derivations.md#{formula.anchor})"
    code = ", ".join(map(link, formula.code))
    return "| " + " | ".join([name, formula.title, formula.book, code]) + " |"


def test_the_index_lists_every_formula_truly():
    lines = PAGE.read_text(encoding="utf-8").splitlines()
    listed = [line for line in lines if line.startswith("| [式")]
    assert listed == [row(NUMBERED[n]) for n in range(1, 26)]
