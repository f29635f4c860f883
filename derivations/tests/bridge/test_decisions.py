"""purenb.maths.decision and purenb.maths.bayes."""

from math import inf
from types import SimpleNamespace

import sympy
from hypothesis import strategies as st

import purenb
from purenb.likelihoods.product import Product
from purenb.maths import bayes as shipped_bayes
from purenb.maths import decision as shipped

from ...checker import Sum, evaluate, exp, ln
from ...formulas import bayes, decision
from ...formulas.symbols import K, d, i, j
from .tools import (
    assert_close,
    assert_exact,
    bridge,
    distributions,
    floats,
    for_each,
    numbers,
    proved,
    stated,
    table,
)

class_counts = st.integers(1, 4)


def log_products(by_column):
    """`Product` in each class, from parts that take each cell to be its own ln P(xᵢ|c)."""
    as_given = SimpleNamespace(log_density=lambda x: x)
    product = Product(dict.fromkeys(range(len(by_column)), as_given))
    return list(map(product.log_density, zip(*by_column)))


@bridge("1", "2")
def test_式1_式2_least_risk(data):
    size = data.draw(class_counts)
    posterior = data.draw(distributions(size))
    loss = data.draw(table(st.one_of(st.integers(0, 1), numbers), size, size))
    values = {K: size, decision.posterior: posterior, decision.loss: loss}
    assert_exact(shipped.conditional_risk(posterior, loss), for_each(i, stated("2"), values))
    assert purenb.minimum_risk_decision(posterior, loss) == min(evaluate(stated("1"), values))


@bridge("3", "4", "5", "6", "20")
def test_式3_to_式6_式20_least_error(data):
    size = data.draw(class_counts)
    posterior, loss = data.draw(distributions(size)), shipped.zero_one_loss(size)
    values = {K: size, decision.posterior: posterior}
    assert_exact(loss, [for_each(j, stated("3"), {**values, i: row}) for row in range(size)])
    for proof in (decision.OTHER_CLASSES, decision.ERROR_RATE):
        assert_exact(shipped.conditional_risk(posterior, loss), for_each(i, proved(proof), values))
    for proof in (decision.MOST_PROBABLE, bayes.LEAST_ERROR):
        assert shipped.most_probable(posterior) == min(evaluate(proved(proof), values))


@bridge("21", "total", "22")
def test_式21_式22_posterior(data):
    size = data.draw(class_counts)
    prior, likelihood = data.draw(distributions(size, 1)), data.draw(distributions(size))
    values = {K: size, bayes.prior: prior, bayes.likelihood: likelihood}
    values[bayes.evidence] = evaluate(proved(bayes.TOTAL), values)
    expected = for_each(i, proved(bayes.BAYES), values)
    assert_exact(purenb.posterior(prior, likelihood), expected)
    joint = for_each(i, bayes.GIVEN_C.claim.args[1], values)
    assert_exact(shipped_bayes.posterior(joint), expected)
    best = shipped.most_probable(purenb.posterior(prior, likelihood))
    assert best == min(evaluate(proved(bayes.DROP_EVIDENCE), values))


@bridge("23", "24")
def test_式23_式24_naive_joint(data):
    size, width = data.draw(class_counts), data.draw(st.integers(1, 4))
    prior, conditional = (
        data.draw(distributions(size)),
        data.draw(table(distributions(size), width)),
    )
    values = {K: size, d: width, bayes.prior: prior, bayes.conditional: conditional}
    logs = [list(map(shipped_bayes.log_probability, each)) for each in (prior, *conditional)]
    scores = shipped_bayes.log_joint(logs[0], log_products(logs[1:]))
    assert_close(scores, for_each(i, ln(bayes.prior(i) * stated("23")), values))
    assert shipped.most_probable(scores) in evaluate(proved(bayes.CLASSIFIER), values)


@bridge("logarithms")
def test_式21_in_logarithms(data):
    """The scores are far enough from 0, and from each other, for a bare exp to fail."""
    offsets = data.draw(st.lists(floats | floats.map(lambda s: 100 * s), min_size=1, max_size=4))
    scores = [offset - 5000 for offset in offsets]
    values = {K: len(scores), bayes.score: scores}
    posterior = exp(bayes.score(i)) / Sum(j, exp(bayes.score(j)))
    assert bayes.SHIFTED.claim.args[0] == ln(posterior)
    expected = [p.evalf(50) for p in for_each(i, posterior, values)]
    assert_close(shipped_bayes.posterior_from_logs([*scores, -inf]), [*expected, 0])
    assert_close(shipped_bayes.log_posterior(scores), list(map(sympy.log, expected)))
    evidence = evaluate(ln(Sum(j, exp(bayes.score(j)))), values)
    assert_close(shipped_bayes.log_sum(scores), evidence)
