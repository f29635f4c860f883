"""A second opinion that owes nothing to the rules: every line, evaluated at exact numbers.

It also shows that the hypotheses can all be met, that each lemma is stated rightly, and that each
wrong variant is false and not merely beyond the checker.
"""

from functools import cache

import pytest
import sympy
from sympy import Matrix
from sympy import Rational as Q

from ..checker.values import holds, instances, related, value
from ..formulas import (
    bayes,
    bernoulli,
    bias,
    boundary,
    covariance,
    decision,
    density,
    lagrange,
    likelihood,
    mean,
    poisson,
    smoothing,
)
from ..formulas import frequencies as freq
from ..formulas.symbols import K, M, N, V, d
from ..prose import mistakes
from ..registry import PROOFS

SAMPLE = [[0, 1], [2, 0], [1, 5]]
MEAN, COVARIANCE = [1, 2], Matrix([[2, -1], [-1, 14]]) / 3


def classes():
    prior = [Q(7, 10), Q(1, 5), Q(1, 10)]
    conditional = [[Q(1, 2), Q(3, 4), Q(1, 5)], [Q(1, 3), Q(1, 2), Q(1, 7)]]
    given_class = [a * b for a, b in zip(*conditional)]
    joint = [a * b for a, b in zip(prior, given_class)]
    return {
        decision.loss: [[0, 1, 1], [1, 0, 1], [1, 1, 0]],
        decision.posterior: [p / sum(joint) for p in joint],
        decision.chance: [Q(1, 4), Q(3, 4)],
        decision.risk_at: [[3, 2], [1, 5], [4, 6]],
        decision.h: [1, 0],
        decision.h_star: [1, 0],
        **dict.fromkeys([bayes.prior, bayes.positive_prior], prior),
        **dict.fromkeys([bayes.conditional, bayes.positive_conditional], conditional),
        bayes.likelihood: given_class,
        bayes.joint: joint,
        bayes.evidence: sum(joint),
        bayes.score: [-3, 1, 2],
        bayes.shift: 2,
    }


def gaussian(mu, sigma):
    lower, spectrum = sigma.cholesky(), (sigma.inv() * COVARIANCE).eigenvals(multiple=True)
    return {
        likelihood.x: SAMPLE,
        likelihood.point: [3, -1],
        likelihood.mu: mu,
        likelihood.Sigma: sigma,
        mean.a: [2, 5],
        mean.B: [[1, 2], [-3, 4]],
        covariance.S: COVARIANCE,
        covariance.rho: spectrum,
        covariance.y: [[4, 4], [-1, 7]],
        density.variance: list(sigma.diagonal()),
        density.L: lower,
        density.pivot: list(lower.diagonal()),
        density.z: [1, Q(-1, 2)],
        **{boundary.mu_1: mu, boundary.mu_2: [2, 0]},
        **{boundary.prior_1: Q(1, 3), boundary.prior_2: Q(2, 3)},
    }


def over_the_simplex(exponents):
    t, u = sympy.symbols("t u")
    integrand = sympy.Poly(sympy.prod(b**e for b, e in zip((t, u, 1 - t - u), exponents)), u, t)
    inner = integrand.integrate(u).as_expr().subs(u, 1 - t)
    return sympy.Poly(inner, t).integrate().eval(1)


def counts():
    rival, count, alpha = [Q(1, 2), Q(1, 3), Q(1, 6)], [3, 0, 1], [2, 2, 2]
    exponents = [n + a - 1 for n, a in zip(count, alpha)]
    return {
        N: 4,
        **dict.fromkeys([freq.label, freq.value], (0, 2, 1, 2)),
        **dict.fromkeys([freq.class_count, freq.count], (1, 1, 2)),
        **dict.fromkeys([freq.rival_prior, freq.rival, bernoulli.p_of, smoothing.theta], rival),
        freq.occurs: [[2, 0, 1], [0, 0, 3], [1, 1, 0], [0, 0, 1]],
        freq.word_count: [3, 1, 5],
        bernoulli.present: [1, 0, 1, 1],
        bernoulli.has: [1, 0, 1],
        **{bernoulli.hits: 3, bernoulli.misses: 1, bernoulli.p: Q(1, 3)},
        bernoulli.beta: Q(4, 3),  # with α = 2, the MAP estimate is 3/4, as the frequency is
        **{smoothing.count: count, smoothing.alpha_of: alpha, smoothing.alpha: 2},
        smoothing.mass: over_the_simplex(exponents),
        smoothing.moment: [
            over_the_simplex([e + (v == w) for w, e in enumerate(exponents)]) for v in range(3)
        ],
    }


def stationary(extra):
    """The counts are (1, 1, 2) for exercise 4.1, and (3, 0, 1) for exercise 4.2."""
    seen = [3, 0, 1] if extra else [1, 1, 2]
    theta = [Q(count + extra, 4 + 3 * extra) for count in seen]
    return {
        **counts(),
        **{lagrange.class_count: seen, lagrange.extra: extra, lagrange.multiplier: 4 + 3 * extra},
        **dict.fromkeys([lagrange.prior, lagrange.conditional], theta),
    }


def two_draws():
    """Every pair of draws from three equally likely points."""
    pairs = [[first, second] for first in SAMPLE for second in SAMPLE]
    values = {N: 2, M: 9, bias.x: pairs, bias.chance: [Q(1, 9)] * 9}
    return {**values, likelihood.mu: MEAN, likelihood.Sigma: COVARIANCE}


@cache
def examples():
    """For each group of topics, the values to try."""
    sizes = {K: 3, N: 3, d: 2, V: 3, M: 2}
    gaussians = [
        gaussian([-1, 3], Matrix([[4, 2], [2, 10]])),
        gaussian(
            MEAN, COVARIANCE
        ),  # the stationary point, where the lines of 式18 and 式19 are true
        gaussian([2, 1], sympy.diag(4, 9)),
    ]
    groups = {
        (decision, bayes): [classes(), {**classes(), decision.h: [2, 1]}],
        (likelihood, mean, covariance, density, boundary): gaussians,
        (bias,): [two_draws()],
        (freq, smoothing): [counts()],
        (bernoulli,): [{**counts(), bernoulli.p: p} for p in (Q(1, 3), Q(3, 4))],
        (poisson,): [{N: 4, poisson.x: [0, 3, 1, 2], poisson.rate: t} for t in (2, Q(3, 2))],
        (lagrange,): [stationary(2), stationary(0)],
    }
    return {
        proof: [{**sizes, **each} for each in values]
        for topics, values in groups.items()
        for topic in topics
        for formula in topic.FORMULAS
        for proof in formula.proofs
    }


def examples_for(proof):
    """An equivalence is tried where it is false and where it is true; the rest need one example."""
    fitting = [e for e in examples()[proof] if all(holds(fact.claim, e) for fact in proof.given)]
    assert fitting, "nothing meets the hypotheses"
    return fitting[:1] if proof.claim.op == "=" else fitting[:2]


@pytest.mark.parametrize("proof", PROOFS, ids=lambda proof: proof.name)
def test_on_numbers(proof):
    lines = [proof.claim.args[0], *(step.line for step in proof.steps)]
    refuted = set()
    for example in examples_for(proof):
        for lemma in proof.lemmas:
            assert holds(lemma.claim, example), lemma.name
        for values in instances(example, *lines):
            found = [value(line, values) for line in lines]
            for number, step in enumerate(proof.steps, 1):
                before, sign = found[number - 1], step.relation
                assert related(before, sign, found[number]), number
                if step.wrong is not None and not related(before, sign, value(step.wrong, values)):
                    refuted.add(number)
    assert refuted == {number for number, _ in mistakes(proof)}
