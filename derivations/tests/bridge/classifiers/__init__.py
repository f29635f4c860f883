"""Every classifier against the formulas, from rows to decision.

sample     seeded training rows, learned by `fit`, `partial_fit` and `merge`
compare    the comparison, and the decorator that makes a test of it

To add a classifier, copy `test_multinomial` or `test_minimum_risk`. Take every expected number from
a stated formula, through `reference`.
"""
