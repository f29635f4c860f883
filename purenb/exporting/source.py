"""Write Python source: values as literals, and copies of purenb's own functions."""

from __future__ import annotations

import ast
import re
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from inspect import getsource
from typing import Any

from ..inputs.cells import ordered
from ..modelfile.values import decode, encode

WIDTH = 100
MODULES = [  # an exported model may use any name of these
    "exporting.runtime", "tables.cells", "inputs.tokens", "inputs.bags",
    "classifiers.ties", "classifiers.risk",
    "maths.bayes", "maths.averaging", "maths.calibration", "maths.decision", "maths.vectors",
]  # fmt: skip
FALLBACKS = {  # MicroPython has no modules `operator` and `unicodedata`
    "add": "lambda a, b: a + b",
    "sub": "lambda a, b: a - b",
    "mul": "lambda a, b: a * b",
    "normalize": "lambda form, text: text",
}


def literal(value: Any) -> str:
    """Source that gives this value. Whatever a user's string holds, it stays a string.

    >>> print(literal({"it's": [1.5, -float("inf")], (1,): None}))
    {"it's": [1.5, -inf], (1,): None}
    """
    kind = type(value)
    if kind in (str, int, float, bool, bytes, range, type(None)):
        return repr(value)  # `inf` is imported from math
    if kind is dict:
        return "{" + ", ".join(f"{literal(k)}: {literal(v)}" for k, v in value.items()) + "}"
    if kind in (list, tuple, set, frozenset):
        items = ", ".join(map(literal, value if kind in (list, tuple) else ordered(value)))
        if kind is set and value:
            return f"{{{items}}}"
        if kind is tuple:
            return f"({items},)" if len(value) == 1 else f"({items})"
        return f"[{items}]" if kind is list else f"{kind.__name__}([{items}])"
    if type(plain := decode(encode(value))) is not kind:  # a numpy scalar; `encode` refuses most
        return literal(plain)
    make = kind.__name__ + (".fromisoformat" if kind.__module__ == "datetime" else "")
    return f"__import__({kind.__module__!r}).{make}({str(value)!r})"


def multiline(value: Any) -> str:
    """A literal that is spread over several lines, if it is long."""
    if len(line := literal(value)) <= WIDTH - 25 or type(value) not in (dict, list, set, tuple):
        return line
    if type(value) is dict:
        items = [f"{literal(key)}: {literal(x)}," for key, x in value.items()]
    else:
        items = [literal(x) + "," for x in (ordered(value) if type(value) is set else value)]
    lines = ["   "]
    for item in items:
        if lines[-1].strip() and len(lines[-1]) + len(item) >= WIDTH:
            lines.append("   ")
        lines[-1] += " " + item
    return "\n".join([line[0], *lines, line[-1]])


@cache
def definitions(module: str) -> dict[str, ast.stmt]:
    """{name: the top-level statement that defines or imports it}."""
    found: dict[str, ast.stmt] = {}
    for node in ast.parse(getsource(import_module(module))).body:
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            found[node.name] = node
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            found.update({each.name: node for each in node.names})
        elif isinstance(node, ast.Assign):
            found.update(dict.fromkeys(names_in(node.targets[0], ast.Store), node))
    return found


def names_in(node: ast.AST, use: type) -> list[str]:
    return [x.id for x in ast.walk(node) if isinstance(x, ast.Name) and isinstance(x.ctx, use)]


def free_names(node: ast.AST) -> list[str]:
    """The names that some code uses, and does not define itself."""
    own = {*names_in(node, ast.Store), *(x.arg for x in ast.walk(node) if isinstance(x, ast.arg))}
    own |= {x.name for x in ast.walk(node) if isinstance(x, ast.FunctionDef)}
    return [name for name in dict.fromkeys(names_in(node, ast.Load)) if name not in own]


def only_code(node: ast.stmt) -> ast.stmt:
    """A copy that has only what runs: no type annotations and no docstrings."""

    class Untyped(ast.NodeTransformer):
        def visit_arg(self, each: ast.arg) -> ast.arg:
            return ast.arg(each.arg)

        def visit_AnnAssign(self, each: ast.AnnAssign) -> ast.Assign:
            return ast.copy_location(
                ast.Assign([each.target], each.value or ast.Constant(None)), each
            )

    copy: ast.stmt = Untyped().visit(ast.parse(ast.unparse(node)).body[0])
    for each in ast.walk(copy):
        if isinstance(each, ast.FunctionDef):
            each.returns = None
        if isinstance(each, (ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(each):
            del each.body[0]
    return copy


def support_for(code: str) -> tuple[list[str], list[str]]:
    """The imports that this code needs, and a copy of each of our definitions that it needs."""
    imports: set[str] = set()
    taken: dict[str, set[str]] = {}  # a module of the standard library → the names used from it
    copies: dict[ast.stmt, str] = {}
    started: set[ast.stmt] = set()

    def add(name: str, module: str) -> None:
        node = definitions(module).get(name)
        if isinstance(node, ast.ImportFrom) and node.level:
            package = module.rpartition(".")[0]
            add(name, resolve_name("." * node.level + (node.module or ""), package))
        elif isinstance(node, ast.Import):
            imports.add(f"import {name}")
        elif isinstance(node, ast.ImportFrom) and name in FALLBACKS:
            line = f"from {node.module} import {name}"
            imports.add(f"try:\n    {line}\nexcept ImportError:\n    {name} = {FALLBACKS[name]}")
        elif isinstance(node, ast.ImportFrom):
            taken.setdefault(str(node.module), set()).add(name)
        elif node and node not in started:
            started.add(node)
            for used in free_names(copy := only_code(node)):
                add(used, module)
            copies[node] = ast.unparse(copy)

    for name in free_names(ast.parse(code)):
        for module in (f"purenb.{each}" for each in MODULES):
            if name in definitions(module):
                add(name, module)
                break
    imports.update(f"from {key} import {', '.join(sorted(taken[key]))}" for key in taken)
    return sorted(imports), list(copies.values())


class Module:
    """The source of an exported model, as it is put together."""

    def __init__(self) -> None:
        self.names: dict[str, str] = {}  # some source → its name
        self.tables: list[str] = []
        self.functions: list[str] = []
        self.last: list[str] = []  # these use the copied functions, so they come after them

    def define(self, title: object, source: str, last: bool = False) -> str:
        """Give some source a name, made from the letters of `title`. Equal sources share one."""
        if source not in self.names:
            letters = "_".join(re.findall("[A-Za-z]+", str(title or "")))[-30:].upper() or "TABLE"
            name = self.names[source] = f"{letters}_{len(self.names) + 1}"
            (self.last if last else self.tables).append(f"{name} = {source}")
        return self.names[source]

    def table(self, title: object, value: Any) -> str:
        return self.define(title, multiline(value))

    def function(self, title: str, about: str, lines: list[str]) -> str:
        """Add a function of a row's cells, and return its name."""
        name = f"{title}_{len(self.functions) + 1}"
        self.functions.append(function(f"{name}(cells)", about, lines))
        return name


def function(head: str, about: str, lines: list[str]) -> str:
    return "\n    ".join([f"def {head}:", f'"""{about}"""', *lines])
