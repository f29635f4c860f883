"""The mathematics, in reading order:

decision      式1–式6      risk, and the decision that minimises it
bayes         式20–式24    from prior and likelihood to posterior, in log space
estimation    式7–式19, 25 priors, smoothing, means and covariances from a sample
categorical   (7.17)       the likelihood of a discrete attribute
gaussian      (7.18)       the likelihood of a continuous attribute
multinomial                the likelihood of word counts
bernoulli                  the likelihood of words present and absent
multivariate  式9          the Gaussian without the naive assumption

Each likelihood has two classes. Its statistics `add` the rows of one class and `merge` with other
statistics; its estimate turns log P(c) into log P(c) + log P(x|c) in `log_joint`.
A missing value is None. Nothing here checks its input: the callers have done so.
"""
