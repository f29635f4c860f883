"""Typeset a formula that is written as the terminal shows it, in LaTeX or in MathML.

A formula is split at its spaced operators. In each part, "/" makes a fraction of all that is on
its two sides.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from html.entities import codepoint2name
from typing import NamedTuple

OPERATORS = (" = ", " + ", " − ", " × ", " ∝ ", " ≈ ")
WORDS = r"(?=[\w' ]*(?:[a-z]{4}|[\u4e00-\u9fff]))\w[\w' ]*\w"  # in English or in Chinese
TOKEN = re.compile("|".join([*map(re.escape, OPERATORS), WORDS, r"[_^√]\(|\d[\d.]*|exp|."]))
LOWERED, RAISED = "[ᵢⱼ₀-₉]+", "[²ᵀⁿᵈ⁻¹]+"
FULL_SIZE = str.maketrans("ᵢⱼ₀₁₂₃₄₅₆₇₈₉²ᵀⁿᵈ⁻¹", "ij01234567892Tnd-1")
REWRITES = {  # after these, every subscript is _(...) and every power is ^(...)
    " / ": "/",
    "Σⱼ": "∑ⱼ",
    r"([_^])([^|( ][^| ]*)": r"\1(\2)",
    r"(\d)e\+?(-?)0*(\d+)": r"\1×10^(\2\3)",
    LOWERED: r"_(\g<0>)",
    RAISED: r"^(\g<0>)",
}
SAME_NAME = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ∑∏×≤≥≠"  # in HTML and in LaTeX: &pi; and \pi
COMMANDS = {
    **{symbol: "\\" + codepoint2name[ord(symbol)] for symbol in SAME_NAME},
    **{"∝": r"\propto", "≈": r"\approx", "∞": r"\infty", "…": r"\dots", "|": r"\vert"},
}


class Notation(NamedTuple):
    """Templates for each construction."""

    fraction: str
    subscript: str
    superscript: str
    root: str
    parentheses: str

    def symbol(self, token: str) -> str:
        if token == "½":
            return self.fraction.format(self.symbol("1"), self.symbol("2"))
        if re.match(WORDS, token):
            return rf"\text{{{token}}}" if self is LATEX else f"<mtext>{token}</mtext>"
        if self is LATEX:
            plain = {"−": "-", " ": "\\ ", "exp": "\\exp "}.get(token, token)
            return COMMANDS[token] + " " if token in COMMANDS else plain
        if token == " ":
            return '<mspace width="0.3em"/>'
        tag = "mn" if token[0].isdigit() else "mi" if token.isalpha() or token == "|" else "mo"
        return f"<{tag}>{escape(token.replace('-', '−'))}</{tag}>"

    def typeset(self, formula: str) -> list[str]:
        """The formula in pieces, between which a line may break."""
        for pattern, replacement in REWRITES.items():
            formula = re.sub(pattern, replacement, formula)
        return list(self.pieces(iter(TOKEN.findall(formula.translate(FULL_SIZE)))))

    def pieces(self, tokens: Iterator[str]) -> Iterator[str]:
        """Read the tokens up to the closing parenthesis, or to their end."""
        items: list[str] = []
        while (token := next(tokens, ")")) != ")":
            if token in OPERATORS:
                yield self.joined(items) + self.symbol(token.strip())
                items = []
            elif token in ("(", "√("):
                template = self.parentheses if token == "(" else self.root
                items.append(template.format("".join(self.pieces(tokens))))
            elif token in ("_(", "^("):
                template = self.subscript if token == "_(" else self.superscript
                items.append(template.format(items.pop(), "".join(self.pieces(tokens))))
            else:
                items.append(token if token == "/" else self.symbol(token))
        yield self.joined(items)

    def joined(self, items: list[str]) -> str:
        if "/" not in items:
            return "".join(items)
        at = items.index("/")
        return self.fraction.format(self.bare(items[:at]), self.bare(items[at + 1 :]))

    def bare(self, items: list[str]) -> str:
        """A part of a fraction needs no parentheses of its own."""
        left, right = self.parentheses.split("{}")
        if len(items) == 1 and items[0].endswith(right):
            return items[0].removeprefix(left).removesuffix(right)
        return "".join(items)


LATEX = Notation(r"\frac{{{}}}{{{}}}", "{}_{{{}}}", "{}^{{{}}}", r"\sqrt{{{}}}", r"\left({}\right)")
MATHML = Notation(
    "<mfrac><mrow>{}</mrow><mrow>{}</mrow></mfrac>",
    "<msub>{}<mrow>{}</mrow></msub>",
    "<msup>{}<mrow>{}</mrow></msup>",
    "<msqrt>{}</msqrt>",
    "<mrow><mo>(</mo>{}<mo>)</mo></mrow>",
)


def in_latex(formula: str) -> str:
    r"""
    >>> print(in_latex("(3+1)/9 × 7.72e-5"))
    $\frac{3+1}{9}\times 7.72\times 10^{-5}$
    """
    return "$" + "".join(LATEX.typeset(formula)).strip() + "$"


def in_mathml(formula: str) -> str:
    """Browsers show this with no script and no font to fetch."""
    return "<wbr>".join(f'<math displaystyle="true">{x}</math>' for x in MATHML.typeset(formula))
