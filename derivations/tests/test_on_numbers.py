"""A second opinion that owes nothing to the rules: every line, evaluated at exact numbers.

It also shows that the hypotheses can all be met, that each lemma is stated rightly, and that each
wrong line is false and not merely beyond the checker.
"""

from functools import cache
from itertools import product

import pytest
import sympy
from sympy import Matrix
from sympy import Rational as Q

from ..checker.values import holds, instances, related, value
from ..formulas import (
    aode,
    averaging,
    bayes,
    bernoulli,
    bias,
    boundary,
    covariance,
    decision,
    density,
    em,
    lagrange,
    likelihood,
    mean,
    poisson,
    quadratic,
    risk,
    rounding,
    smoothing,
    tan,
    temperature,
)
from ..formulas import frequencies as freq
from ..formulas.symbols import K, M, N, U, V, d, t
from ..registry import PROOFS
from .test_wrong_lines import WRONG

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
        **{boundary.x: 1, boundary.p_1: Q(1, 4), boundary.p_2: Q(2, 3)},
    }


def over_the_simplex(exponents):
    s, u = sympy.symbols("s u")
    integrand = sympy.Poly(sympy.prod(b**e for b, e in zip((s, u, 1 - s - u), exponents)), u, s)
    inner = integrand.integrate(u).as_expr().subs(u, 1 - s)
    return sympy.Poly(inner, s).integrate().eval(1)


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


def two_gaussians(x):
    values = {quadratic.Sigma_1: [[4, 2], [2, 10]], quadratic.Sigma_2: [[1, 0], [0, 2]]}
    values.update({quadratic.loss_11: -1, quadratic.loss_12: 6, quadratic.loss_21: 2})
    values.update({quadratic.loss_22: 1, bayes.evidence: 2, likelihood.point: x})
    values.update(
        {quadratic.a: 2, quadratic.b: 7, quadratic.c: 3, quadratic.root: 5, quadratic.t: 4}
    )
    return {**gaussian([-1, 3], COVARIANCE), **values}


def two_inputs():
    """The priors are (7, 2, 1)/10 and the loss is 0/1, so a joint risk is P(x) − P(c, x)."""
    given_class = [[Q(1, 2), Q(1, 4), 1], [Q(1, 2), Q(3, 4), 0]]
    risks = [[Q(3, 10), Q(3, 10)], [Q(9, 10), Q(7, 10)], [Q(4, 5), 1]]
    values = {risk.likelihood: given_class, decision.risk_at: risks, decision.h_star: [0, 0]}
    values.update({decision.chance: [Q(1, 2)] * 2, risk.distance: sympy.sqrt(Q(9, 2))})
    return {**classes(), **gaussian([-1, 3], Matrix([[4, 2], [2, 10]])), **values}


def halves(*sizes, first=3):
    """Nested lists. The innermost are different distributions over two values."""
    if not sizes:
        return [Q(1, first), 1 - Q(1, first)]
    return [halves(*sizes[1:], first=2 * first + place) for place in range(sizes[0])]


def with_parents():
    """Everything has two values. A table has the child's value first, so it is turned round."""

    def table(first):
        return sympy.permutedims(sympy.Array(halves(2, 2, first=first)), (2, 0, 1)).tolist()

    cells = [*product([0, 1], repeat=3), (0, 0, 0), (1, 0, 1)]  # the class, and two attributes
    counts = sympy.Array([cells.count(cell) for cell in cells[:8]], (2, 2, 2))
    return {
        **{K: 2, U: 2, V: 2, M: 4, N: len(cells), tan.B: 2, aode.alpha: 2},
        **{aode.parent_count: [[3, 0], [1, 2]], aode.pair_count: [0, 4]},
        aode.x: list(product([0, 1], repeat=2)),
        aode.parent: [[Q(1, 2), Q(1, 4)], [Q(1, 12), Q(1, 6)]],
        aode.child: [table(3), table(4)],
        aode.spode: [[[Q(1, 8)] * 4] * 2, [[Q(1, 12)] * 4, [Q(1, 6)] * 4]],
        **{tan.so_far: [Q(n, 10) for n in (1, 2, 3, 4)], tan.table: table(5)},
        **{tan.class_in: [0, 0, 1, 1], tan.parent_in: [0, 1, 1, 1]},
        **{tan.y: [c for c, _, _ in cells], tan.root: [Q(1, 3)] * len(cells)},
        **{tan.z: [(a, b) for _, a, b in cells], tan.x: [(b, a) for _, a, b in cells]},
        tan.count: [counts.tolist(), sympy.permutedims(counts, (0, 2, 1)).tolist()],
    }


def unlabelled(q):
    return {N: 2, K: 2, em.joint: [[Q(1, 8), Q(3, 8)], [Q(1, 5), Q(1, 10)]], em.q: q}


def two_members():
    return {
        averaging.member: [[Q(1, 2), Q(1, 2), 0], [Q(1, 6), Q(1, 3), Q(1, 2)]],
        averaging.w: [Q(1, 4), Q(3, 4)],
        averaging.p: [[Q(1, 2), Q(1, 6)], [Q(1, 4), Q(1, 4)], [Q(3, 4), Q(1, 12)]],
        averaging.q: [[Q(1, 2), Q(1, 2)], [Q(1, 4), Q(3, 4)], [Q(3, 4), Q(1, 4)]],
        averaging.v: [Q(1, 2), Q(1, 2)],
    }


@cache
def examples():
    """For each group of topics, the values to try."""
    sizes = {K: 3, N: 3, d: 2, V: 3, M: 2, t: Q(5, 2)}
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
        (quadratic,): [two_gaussians([-3, 5]), two_gaussians([2, 0])],
        (risk,): [two_inputs()],
        (aode, tan): [with_parents()],
        (em,): [unlabelled(halves(2)), unlabelled([[Q(1, 4), Q(3, 4)], [Q(2, 3), Q(1, 3)]])],
        (temperature,): [{**classes(), temperature.T: 3}],
        (averaging,): [two_members()],
        (bias,): [two_draws()],
        (freq, smoothing): [counts()],
        (bernoulli,): [{**counts(), bernoulli.p: p} for p in (Q(1, 3), Q(3, 4))],
        (poisson,): [{N: 4, poisson.x: [0, 3, 1, 2], poisson.rate: t} for t in (2, Q(3, 2))],
        (rounding,): [{rounding.g: 6, rounding.v: v} for v in (3, 2)],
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
    (place, wrong), refuted = WRONG[proof], False
    for example in examples_for(proof):
        for lemma in proof.lemmas:
            assert holds(lemma.claim, example), lemma.name
        for values in instances(example, *lines):
            found = [value(line, values) for line in lines]
            for number, step in enumerate(proof.steps, 1):
                assert related(found[number - 1], step.relation, found[number]), number
            relation = proof.steps[place - 1].relation
            refuted = refuted or not related(found[place - 1], relation, value(wrong, values))
    assert refuted
