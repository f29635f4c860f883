"""Models of P(x|c), one in each file. docs/formulas.md gives an order to read them in."""
