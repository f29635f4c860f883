"""The shipped code against the very expressions that the checker accepted.

Plain arithmetic runs on Fractions and on sympy symbols, and must agree exactly. Code that takes
logarithms or roots runs on floats, and is compared with the expression's exact value, rounded.
"""
