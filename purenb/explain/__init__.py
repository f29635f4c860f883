"""Show the working of one prediction, or summarise a model. In reading order:

factors      the factors of P(c) P(x|c), as data
columns      one column's densities, read as factors
dependence   the same, for columns that depend on each other
model        a fitted model, column by column
steps        one row: its factors, posterior, risks and decision
explanation  those steps, ready to display
ranking      the features that best tell the classes apart
summary      one model: which features to show
working      an explanation, laid out as a document
tables       a summary, laid out as a document
stages       the sections and cells that those two share
kinds        each kind of factor, with its stage and its label
exact        the working in exact fractions
phrases      every phrase, in English and in Chinese
wording      how a number and a name are written
document     a document: sections of tables and notes
forms        a document in a terminal, in Markdown, HTML and LaTeX
"""

from .explanation import Explanation
from .factors import Factor, Skipped
from .ranking import LikelihoodRatio
from .summary import summarise
from .tables import Summary

__all__ = ["Explanation", "Factor", "LikelihoodRatio", "Skipped", "Summary", "summarise"]
