"""The formulas of chapter 7, on plain lists. docs/formulas.md gives an order to read them in.

Nothing here checks its input: the callers have done so.
"""
