"""Show the working of one prediction, or summarise a model. In reading order:

factors      the factors of a product, as data
attributes   each likelihood, asked for its factors one at a time
reading      a model's attributes, and a row's cell for each
explanation  one row: its factors, posterior, risks and decision
summary      one model: its tables and most telling features
working      an explanation, laid out as a document
tables       a summary, laid out as a document
stages       the headings and cells that those two share
wording      how a number, a name and a factor are written
document     a document: sections of tables and notes
forms        a document in a terminal, in Markdown and in HTML
"""

from .explanation import Explanation, explain
from .factors import Factor, Skipped, Telling
from .summary import Summary, summarise

__all__ = ["Explanation", "Factor", "Skipped", "Summary", "Telling", "explain", "summarise"]
