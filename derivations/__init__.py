"""The mathematics of purenb, checked line by line.

checker/    what counts as a proof
formulas/   式1–式25, and the results that they lean on
registry    all of them by key: FORMULAS["18"].book, .strength, .anchor, .code
misprints   wrong forms in circulation
page        docs/derivations.md; `terminal` is the same as text
"""
