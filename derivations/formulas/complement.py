"""Complement naive Bayes: a class scores well if the words are rare in all the other classes."""

from __future__ import annotations

from ..checker import Family, Sum, Term, bracket, ln, notation
from .formula import Formula, definition
from .smoothing import alpha_of
from .symbols import K, V, i, j, v, w

count = Family("T_{#1#2}", (K, V), "nonnegative")
occurs = Family("x_{#1}", (V,), "nonnegative")


@notation("C_{#1#2}")
def elsewhere(c: Term, word: Term) -> Term:
    before, after = (Sum(j, count(j, word), where=bracket(j, side, c)) for side in "<>")
    return alpha_of(word) + before + after


@notation("W_{#1#2}")
def weight(c: Term, word: Term) -> Term:
    return -ln(elsewhere(c, word) / Sum(w, elsewhere(c, w)))


score = notation("s_{#1}")(lambda c: Sum(v, occurs(v) * weight(c, v)))

FORMULAS = [
    Formula(
        "complement",
        "The complement weights",
        states=[definition(each) for each in (weight(i, v), elsewhere(i, v), score(i))],
        implemented_by=["likelihoods.complement.Rarity.log_density"],
        note="These are the weights of scikit-learn's ComplementNB. Word v occurs Tⱼᵥ times in "
        "class j, and xᵥ times in the text. The class with the greatest s wins. It has no prior, "
        "and s is not the logarithm of a probability, so nothing is proved. With norm=True, each "
        "class's weights are first divided by their sum.",
    ),
]
