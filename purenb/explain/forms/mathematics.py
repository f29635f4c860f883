"""Typeset a formula that is written as the terminal shows it, in LaTeX or in MathML.

A formula is split at its spaced operators. In each part, "/" makes a fraction of all that is on
its two sides.
"""

from __future__ import annotations

import re
from html import escape
from typing import NamedTuple, Union

Item = Union[str, list["Item"]]  # a token, or what a pair of parentheses holds
OPERATORS = (" = ", " + ", " − ", " × ", " ∝ ", " ≈ ")
LOWERED, RAISED = str.maketrans("ᵢⱼ₀₁₂₃₄₅₆₇₈₉", "ij0123456789"), str.maketrans("²ᵀⁿᵈ⁻¹", "2Tnd−1")
SCRIPT = "[ᵢⱼ₀-₉]+|[²ᵀⁿᵈ⁻¹]+"
TOKEN = re.compile(
    "|".join(
        [*map(re.escape, OPERATORS), r"_[^|]+|\d[\d.]*(?:e[-+]?\d+)?|exp|Σ(?=ⱼ)ⱼ", SCRIPT, "."]
    )
)
COMMANDS = dict(
    zip(
        "αλμπσΣ∑∏×∝≈∞…|",
        [
            r"\alpha",
            r"\lambda",
            r"\mu",
            r"\pi",
            r"\sigma",
            r"\Sigma",
            r"\sum",
            r"\prod",
            r"\times",
            r"\propto",
            r"\approx",
            r"\infty",
            r"\dots",
            r"\vert",
        ],
    )
)


class Notation(NamedTuple):
    """Templates for each construction."""

    fraction: str
    subscript: str
    superscript: str
    root: str
    parentheses: str

    def symbol(self, token: str) -> str:
        if self is LATEX:
            plain = {"−": "-", " ": "\\ ", "exp": "\\exp "}.get(token, token)
            return COMMANDS[token] + " " if token in COMMANDS else plain
        if token == " ":
            return '<mspace width="0.3em"/>'
        tag = "mn" if token[0].isdigit() else "mi" if token.isalpha() or token == "|" else "mo"
        return f"<{tag}>{escape(token.replace('-', '−'))}</{tag}>"

    def parts(self, formula: str) -> list[str]:
        """The formula in pieces, between which a line may break."""
        return self.sequence(nested(TOKEN.findall(formula.replace(" / ", "/"))))

    def sequence(self, items: list[Item]) -> list[str]:
        pieces, start = [], 0
        for at, item in enumerate(items):
            if isinstance(item, str) and item in OPERATORS:
                pieces.append(self.term(items[start:at]) + self.symbol(item.strip()))
                start = at + 1
        return [*pieces, self.term(items[start:])]

    def inside(self, items: list[Item]) -> str:
        """A part of a fraction, a root or a power, which needs no parentheses of its own."""
        only = items[0] if len(items) == 1 else None
        return "".join(self.sequence(only if isinstance(only, list) else items))

    def term(self, items: list[Item]) -> str:
        if "/" in items:
            at = items.index("/")
            return self.fraction.format(self.inside(items[:at]), self.inside(items[at + 1 :]))
        done: list[str] = []
        remaining = iter(items)
        for item in remaining:
            if isinstance(item, list):
                done.append(self.parentheses.format(self.inside(item)))
            elif item == "½":
                done.append(self.term(["1", "/", "2"]))
            elif item == "√":
                done.append(self.root.format(self.inside([next(remaining)])))
            elif item == "^":
                done.append(self.superscript.format(done.pop(), self.inside([next(remaining)])))
            elif item == "Σⱼ":
                done.append(self.subscript.format(self.symbol("∑"), self.symbol("j")))
            elif item[0] == "_" or item.translate(LOWERED) != item:
                below = item[1:] if item[0] == "_" else item.translate(LOWERED)
                done.append(self.subscript.format(done.pop(), "".join(self.parts(below))))
            elif (above := item.translate(RAISED)) != item:
                done.append(self.superscript.format(done.pop(), "".join(self.parts(above))))
            elif scientific := re.fullmatch(r"([\d.]+)e\+?(-?)0*(\d+)", item):
                done += self.parts(scientific.expand(r"\1 × 10^(\2\3)"))
            else:
                done.append(self.symbol(item))
        return "".join(done)


LATEX = Notation(r"\frac{{{}}}{{{}}}", "{}_{{{}}}", "{}^{{{}}}", r"\sqrt{{{}}}", r"\left({}\right)")
MATHML = Notation(
    "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    "<msub>{}<mrow>{}</mrow></msub>",
    "<msup>{}<mrow>{}</mrow></msup>",
    "<msqrt>{}</msqrt>",
    "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
)


def nested(tokens: list[str]) -> list[Item]:
    """
    >>> nested(["a", "(", "b", ")"])
    ['a', ['b']]
    """
    open_lists: list[list[Item]] = [[]]
    for token in tokens:
        if token == "(":
            open_lists.append([])
        else:
            item = open_lists.pop() if token == ")" else token
            open_lists[-1].append(item)
    return open_lists[0]


def in_latex(formula: str) -> str:
    r"""
    >>> print(in_latex("(3+1)/9 × 7.72e-5"))
    $\frac{3+1}{9}\times 7.72\times 10^{-5}$
    """
    return "$" + "".join(LATEX.parts(formula)).strip() + "$"


def in_mathml(formula: str) -> str:
    """Browsers show this with no script and no font to fetch."""
    return "<wbr>".join(f'<math displaystyle="true">{x}</math>' for x in MATHML.parts(formula))
