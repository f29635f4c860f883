"""Write Python source: values as literals, and copies of purenb's own functions."""

from __future__ import annotations

import ast
import re
from collections.abc import Collection
from functools import cache
from importlib import import_module
from importlib.util import resolve_name
from inspect import getsource
from typing import Any

from ..inputs.cells import ordered
from ..inputs.labels import grouped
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


def literal(value: Any, comma: str = ", ") -> str:
    """Source that gives this value. Whatever a user's string holds, it stays a string.

    >>> print(literal({"it's": [1.5, -float("inf")], (1,): None}))
    {"it's": [1.5, -_inf], (1,): None}
    """
    kind = type(value)
    if kind is float:
        return re.sub("(inf|nan)", r"_\1", repr(value))  # these two are imported from math
    if kind in (str, int, bool, bytes, range, type(None)):
        return repr(value)
    if kind is dict:
        are_floats = {*map(type, value.values())} == {float}
        if are_floats and len(groups := grouped(value.values(), value)) < len(value) / 2 - 5:
            pairs = literal(list(groups.items()), comma)  # many words have the same logarithm
            return f"{{key: log_p for log_p, keys in {pairs} for key in keys}}"
        entries = [f"{literal(key)}: {literal(each, comma)}" for key, each in value.items()]
        return "{" + comma.join(entries) + "}"
    if kind in (list, tuple, set, frozenset):
        in_order = value if kind in (list, tuple) else ordered(value)
        items = comma.join(literal(each, comma) for each in in_order)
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
    source, lines = literal(value, comma=",\n"), ["   "]
    if len(source) <= WIDTH - 25 or source[0] not in "([{":
        return source.replace("\n", " ")
    for item in source[1:-1].split("\n"):
        if lines[-1].strip() and len(lines[-1]) + len(item) >= WIDTH:
            lines.append("   ")
        lines[-1] += " " + item
    return "\n".join([source[0], *lines, source[-1]])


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


def with_underscores(node: ast.stmt, names: Collection[str]) -> str:
    """The source of a definition, with _ before its own name, and before each name in `names`."""
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        node.name = "_" + node.name
    for each in ast.walk(node):
        if isinstance(each, ast.Name) and each.id in names:
            each.id = "_" + each.id
    return ast.unparse(node)


def support_for(code: str) -> tuple[list[str], list[str]]:
    """The imports that this code needs, and a copy of each of our definitions that it needs.

    Our `tokenize` is copied as `_tokenize`, and so on. So code that a user adds to the file cannot
    replace a copy by accident.
    """
    imports: set[str] = set()
    taken: dict[str, set[str]] = {}  # a module of the standard library → the names used from it
    copies: dict[ast.stmt, str] = {}
    started: set[ast.stmt] = set()

    def add(name: str, module: str) -> None:
        node, alias = definitions(module)[name], f"{name} as _{name}"
        if isinstance(node, ast.ImportFrom) and node.level:
            package = module.rpartition(".")[0]
            add(name, resolve_name("." * node.level + (node.module or ""), package))
        elif isinstance(node, ast.Import):
            imports.add(f"import {alias}")
        elif isinstance(node, ast.ImportFrom) and name in FALLBACKS:
            line = f"from {node.module} import {alias}"
            imports.add(f"try:\n    {line}\nexcept ImportError:\n    _{name} = {FALLBACKS[name]}")
        elif isinstance(node, ast.ImportFrom):
            taken.setdefault(str(node.module), set()).add(alias)
        elif node not in started:
            started.add(node)
            copy = only_code(node)
            used = [x for x in free_names(copy) if x in definitions(module)]
            for each in used:
                add(each, module)
            own = [x for x, defining in definitions(module).items() if defining is node]
            copies[node] = with_underscores(copy, used + own)

    modules = [f"purenb.{each}" for each in MODULES]
    for name in (x[1:] for x in free_names(ast.parse(code)) if re.match("_[^_]", x)):
        add(name, next(module for module in modules if name in definitions(module)))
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
            name = self.names[source] = f"_{letters}_{len(self.names) + 1}"
            (self.last if last else self.tables).append(f"{name} = {source}")
        return self.names[source]

    def table(self, title: object, value: Any) -> str:
        return self.define(title, multiline(value))

    def function(self, title: str, about: str, lines: list[str]) -> str:
        """Add a function of a row's cells, and return its name."""
        name = f"_{title}_{len(self.functions) + 1}"
        self.functions.append(function(f"{name}(cells)", about, lines))
        return name


def function(head: str, about: str, lines: list[str]) -> str:
    return "\n    ".join([f"def {head}:", f'"""{about}"""', *lines])
