"""Show the working of one prediction, or summarise a model. In reading order:

factors      the factors of P(c) P(x|c), and how each is written
columns      one column's densities, read as factors
dependence   the same, for columns that depend on each other
model        a fitted model, column by column
kinds        each kind of factor, with its stage and its label
layout       the sections that an explanation and a summary share
steps        one row: its factors, posterior, risks and decision
explanation  those steps, laid out
summary      one model, laid out; `ranking` orders its features
phrases      every phrase, in English and in Chinese
wording      how a number and a name are written
document     a document: sections of tables and notes
forms        a document in each of four forms; `mathematics` typesets its formulas
"""

from .explanation import Explanation
from .factors import Factor, Skipped
from .ranking import LikelihoodRatio
from .summary import Summary, summarise

__all__ = ["Explanation", "Factor", "LikelihoodRatio", "Skipped", "Summary", "summarise"]
