"""Models of P(x|c), one in each file. In reading order:

base           what every likelihood can do
categorical    discrete attributes, (7.17) and (7.20); `counts` does its counting
gaussian       continuous attributes, (7.18)
product        columns of different kinds together, 式23
multinomial    how often each word occurs
bernoulli      whether each word occurs
multivariate   continuous attributes without the naive assumption, 式9
distribution   a distribution of your own; `poisson` is an example
given          distributions that a problem gives
aode, tan      one parent for each attribute, §7.4; `pairs` has what they share
complement     a variant of `multinomial` for classes of unequal size
logtables      keeps the logarithms that the discrete models compute; you can skip it

Read each class down to `merge`. The methods after it show the working and save the model.
"""
