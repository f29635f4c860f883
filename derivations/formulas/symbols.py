"""Sizes, indices and facts that several topics share."""

from __future__ import annotations

from ..checker import index, lemma, ln, scalar, size

K = size("K")  # classes
N = size("N")  # samples
d = size("d")  # attributes
V = size("V")  # values of one attribute, or words
U = size("U")  # values of an attribute's parent
M = size("M")  # possible inputs; the samples of a second batch; or the members of an average

i, j = index("i", K), index("j", K)
n = index("n", N)
k = index("k", d)
v, w = index("v", V), index("w", V)
u = index("u", U)
m = index("m", M)

t = scalar("t", "positive")
TANGENT = lemma("ln t ≤ t − 1", ln(t) <= t - 1, for_all=[t])  # ln lies below its tangent at 1
