"""The checker can be read in order: no file of it needs a later one."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

from .. import checker


def imported_by(path):
    """At the top or inside a function."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom) and node.level:
            yield from [node.module] if node.module else (each.name for each in node.names)


def test_the_checker_has_no_import_cycle():
    files = {each.stem: set(imported_by(each)) for each in Path(*checker.__path__).glob("*.py")}
    assert sorted(TopologicalSorter(files).static_order()) == sorted(files)
    assert not files["terms"]
