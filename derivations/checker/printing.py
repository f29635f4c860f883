"""A term as TeX, or as Unicode text for a terminal."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cache

from .terms import CONVERT, Term, half, one, range_of

# How tightly a piece binds. A sum, ∑ᵢ aᵢ, is OPEN: it would swallow a factor written after it.
STATEMENT, ADDED, NEGATED, OPEN, FRACTION, FACTOR, POWER, ATOM = range(8)

# op: (TeX, text, how tightly the result binds, how tightly each argument must)
LAYOUTS: dict[str, tuple[str, str, int, Sequence[int]]] = {
    "pi": ("π", "π", ATOM, ()),
    "+": ("#1 + #2", "#1 + #2", ADDED, (ADDED, OPEN)),
    "-": ("#1 - #2", "#1 − #2", ADDED, (ADDED, OPEN)),
    "negate": ("-#1", "−#1", NEGATED, (FACTOR,)),
    "/": (r"\frac{#1}{#2}", "", POWER, (0, 0)),
    "power": ("#1^{#2}", "#1^{#2}", POWER, (ATOM, 0)),
    "transpose": (r"#1^{\mathsf{T}}", "#1ᵀ", POWER, (ATOM,)),
    "inverse": ("#1^{-1}", "#1⁻¹", POWER, (ATOM,)),
    "row": ("#1_{#2,:}", "#1[#2, :]", ATOM, (ATOM, 0)),
    "from 1": ("#1", "#1", ATOM, (0,)),
    "ln": (r"\ln\left(#1\right)", "ln(#1)", POWER, (0,)),
    "exp": (r"\exp\left(#1\right)", "exp(#1)", POWER, (0,)),
    "gamma": (r"Γ\left(#1\right)", "Γ(#1)", POWER, (0,)),
    "sqrt": (r"\sqrt{#1}", "√(#1)", POWER, (0,)),
    "det": (r"\lvert #1\rvert", "|#1|", ATOM, (0,)),
    "trace": (r"\mathrm{tr}\left(#1\right)", "tr(#1)", POWER, (0,)),
    "diag": (r"\mathrm{diag}_{#1}\left(#2\right)", "diag_{#1}(#2)", POWER, (0, 0)),
    "grad": (r"\frac{\partial}{\partial #2}\left[#1\right]", "∂/∂#2 [#1]", FACTOR, (0, 0)),
    "argmax": (r"\underset{#1}{\arg\max}\ #2", "argmax_{#1} #2", OPEN, (0, OPEN)),
    "argmin": (r"\underset{#1}{\arg\min}\ #2", "argmin_{#1} #2", OPEN, (0, OPEN)),
    **dict.fromkeys(["slack", "strict slack"], ("", "(#1)", ATOM, (0,))),
    **{op: (f"#1 {op} #2", f"#1 {op} #2", STATEMENT, (0, 0)) for op in "=≠≥>≤<⟺"},
}
GREEK_NAMES = "alpha beta gamma theta lambda mu pi rho sigma Gamma Delta Sigma"
GREEK = dict(zip(GREEK_NAMES.split(), "αβγθλμπρσΓΔΣ"))
COMMANDS = {
    **{letter: name for name, letter in GREEK.items()},
    **{"∑": "sum", "∏": "prod", "∫": "int", "·": "cdot"},
    **{"≥": "ge", "≤": "le", "≠": "ne", "<": "lt", ">": "gt", "⟺": "Leftrightarrow"},
}
SCRIPTS = {
    "_": dict(zip("0123456789aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ")),
    "^": dict(zip("0123456789d*", "⁰¹²³⁴⁵⁶⁷⁸⁹ᵈ*")),
}


def tex(a: Term) -> str:
    return commands(layout(a, as_tex=True)[0])


def commands(source: str) -> str:
    spelled = "".join(f"\\{COMMANDS[c]} " if c in COMMANDS else c for c in source)
    return re.sub(r"(?<=[a-z]) +(?=[ _^}),|])", "", spelled).strip()


def text(a: Term) -> str:
    return plain(layout(a, as_tex=False)[0])


def plain(source: str) -> str:
    """Turn the TeX in names into Unicode."""
    source = re.sub(r"\\hat\{(.)\}", "\\1\u0302", source).replace(r"\ast", "*")
    source = re.sub(r"\\mathrm\{(\w+)\}|\\(?=log| )", r"\1", source)
    while (simpler := re.sub(r"([_^])\{([^{}]*)\}", script, source)) != source:
        source = simpler
    return source


def script(found: re.Match[str]) -> str:
    mark, inside = found.groups()
    if all(c in SCRIPTS[mark] for c in inside):
        return "".join(SCRIPTS[mark][c] for c in inside)
    return mark + (inside if len(inside) == 1 else f"({inside})")


def fill(template: str, pieces: Sequence[str]) -> str:
    return re.sub(r"#(\d)", lambda found: pieces[int(found[1]) - 1], template)


def piece(a: Term, as_tex: bool, needed: int = STATEMENT) -> str:
    """The source of a term, in parentheses if it binds less tightly than is needed."""
    source, binds = layout(a, as_tex)
    return source if binds >= needed else rf"\left({source}\right)" if as_tex else f"({source})"


@cache
def layout(a: Term, as_tex: bool) -> tuple[str, int]:
    """The source of a term, and how tightly it binds."""
    op, args = a.op, a.args
    if op == "number":
        return str(a.data), ATOM
    if op in ("size", "index", "variable", "named"):
        name = re.sub(r"^\\?([A-Za-z]+)", lambda found: GREEK.get(found[1], found[0]), a.data.name)
        arguments = args[1:] if op == "named" else args
        binds = OPEN if name.startswith(("∫", r"\log")) else POWER if "^" in name else ATOM
        return fill(name, [piece(b, as_tex) for b in arguments]), binds
    if op in ("*", "@"):
        return product_layout(args[0], args[1], as_tex)
    if op in ("sum", "product"):
        return f"{big_operator(a, as_tex)} {piece(args[1], as_tex, OPEN)}", OPEN
    if op == "bracket":
        return f"[{piece(args[0], as_tex)} {a.data} {piece(args[1], as_tex)}]", ATOM
    if op == "/" and not as_tex:
        fraction = f"{piece(args[0], as_tex, FACTOR)}/{piece(args[1], as_tex, POWER)}"
        return ("½", POWER) if a == half else (fraction, FRACTION)
    if op == "ln" and args[0].op == "det":
        return (r"\ln" if as_tex else "ln") + piece(args[0], as_tex), FACTOR
    if op == "entry":
        whole, place = piece(args[0], as_tex, ATOM), "".join(piece(i, as_tex) for i in args[1:])
        has_subscript = re.fullmatch(r"\w_\{[^{}]*\}", whole)
        return f"{whole[:-1]}{place}}}" if has_subscript else f"{whole}_{{{place}}}", ATOM  # xᵢⱼ
    tex_template, text_template, binds, needs = LAYOUTS[op]
    pieces = [piece(b, as_tex, needed) for b, needed in zip(args, needs)]
    return fill(tex_template if as_tex else text_template, pieces), binds


def product_layout(a: Term, b: Term, as_tex: bool) -> tuple[str, int]:
    negated, ends_open = layout(a, as_tex)[1] == NEGATED, layout(b, as_tex)[1] == OPEN
    first = piece(a, as_tex, NEGATED if negated else FACTOR)
    second = piece(b, as_tex, OPEN if ends_open else FACTOR)
    dotted = first in ("0", "1") or second[0].isdigit() or second.startswith((r"\frac", "½"))
    binds = (ADDED if ends_open else NEGATED) if negated else (OPEN if ends_open else FACTOR)
    return f"{first}{' · ' if dotted else ' '}{second}", binds


def big_operator(a: Term, as_tex: bool) -> str:
    i, sign = a.args[0], "∑" if a.op == "sum" else "∏"
    if a.op == "sum" and a.args[2] != one:
        where = piece(a.args[2], as_tex)[1:-1]
        return f"{sign}_{{{where if a.args[2].args[0] == i else f'{piece(i, as_tex)}: {where}'}}}"
    name, size = piece(i, as_tex), piece(range_of(i), as_tex)
    return f"{sign}_{{{name}=1}}^{{{size}}}" if as_tex else f"{sign}_{{{name}}}"


CONVERT.update({"to text": text, "to TeX": tex})
