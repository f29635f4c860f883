"""The formulas of chapter 7, as plain functions. In reading order:

decision      式1–式6              risk, and the decision that minimises it
bayes         式20–式24            from prior and likelihood to posterior
estimation    式18, 式19, 式25     priors, smoothing, means and variances from a sample
densities     (7.18), 式9          the Gaussian density, of one column and of several
moments                            all that a Gaussian needs to remember of its rows
boundaries                         decision boundaries and the Bayes risk
dependence    §7.4                 mutual information, and the tree of TAN
calibration                        the temperature

Nothing here checks its input: the callers have done so.
"""
