"""Every formula, by key.

>>> mean = FORMULAS["18"]
>>> mean.book, mean.strength, mean.anchor
('(7.12)', 'proved for all sizes', '式18-the-estimate-of-the-mean')
>>> mean.code
('purenb.maths.estimation.mean',)
>>> NUMBERED[18] is mean
True
"""

from __future__ import annotations

from .formulas import bayes, covariance, decision, density, frequencies, likelihood, mean, smoothing

TOPICS = {
    "Decisions": decision.FORMULAS,
    "Gaussian estimates": [*likelihood.FORMULAS, *mean.FORMULAS, *covariance.FORMULAS],
    "Naive Bayes": bayes.FORMULAS,
    "Frequencies": [*frequencies.FORMULAS, *smoothing.FORMULAS],
    "Gaussian densities": density.FORMULAS,
}
FORMULAS = {formula.key: formula for topic in TOPICS.values() for formula in topic}
NUMBERED = {int(key): formula for key, formula in FORMULAS.items() if key.isdigit()}  # 式1–式25
PROOFS = [proof for formula in FORMULAS.values() for proof in formula.proofs]
