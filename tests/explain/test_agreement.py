"""An explanation's figures are those of the prediction, and follow from the terms that it shows."""

import math
import pickle
import random
from statistics import NormalDist

import pytest
from hypothesis import given
from hypothesis import strategies as st

import purenb as nb
from purenb.explain.factors import Normal, Ratio

from ..library.samples import MODELS, every_model, sample


def trained(name, seed, alpha, weighted):
    model, X, y = sample(name, seed)
    alpha = alpha or 2 * (name == "complement")  # which cannot do without smoothing
    model.set_params(**dict.fromkeys(model.get_params().keys() & {"alpha", "prior_alpha"}, alpha))
    rng = random.Random(seed)
    weights = [rng.choice([0.5, 1, 2.25]) for _ in y] if weighted else None
    return model.fit(X, y, weights), MODELS[name][1](rng, seed % 3)


def from_terms(factor, k, prior=None):
    """A factor's logarithm, as a reader would work it out from the page."""
    if factor.kind == "average":  # AODE
        terms = [sum(from_terms(part, k) for part in spode.parts) for spode in factor.parts]
        mean = sum(map(math.exp, terms)) / len(terms)
        return math.log(mean) - prior.logs[k] if mean else -math.inf
    if factor.kind in ("summed out", "complement", "no prior"):  # these show only their result
        return factor.logs[k]
    term = factor.terms[k]
    if isinstance(term, Ratio):
        whole = term.total + term.alpha_sum
        p = (term.seen + term.alpha) / whole if whole else term.probability  # 0/0 is uniform
        return factor.times * math.log(p) if p else -math.inf
    if isinstance(term, Normal):
        return math.log(NormalDist(*term).pdf(factor.value))
    d = len(term.mean)
    return -(term.squared_distance + term.log_determinant + d * math.log(2 * math.pi)) / 2


@every_model
@given(st.integers(0, 10**6), st.sampled_from([0, 0.3, 1]), st.booleans())
def test_the_factors_multiply_to_the_prediction(name, seed, alpha, weighted):
    model, row = trained(name, seed, alpha, weighted)
    working = model.explain(row)
    factors = [working.prior, *working.factors]
    [joint] = model.predict_joint_log_proba([row])
    assert working.log_joint == joint
    assert [sum(f.logs[k] for f in factors) for k in range(3)] == pytest.approx(joint)
    assert [
        sum(from_terms(f, k, working.prior) for f in factors) for k in range(3)
    ] == pytest.approx(joint)
    if max(joint) > -math.inf:
        assert [working.posterior] == model.predict_proba([row])
        assert [working.decision] == model.predict([row])
    assert str(pickle.loads(pickle.dumps(working))) == str(working)


@every_model
@given(st.integers(0, 10**6))
def test_the_risks_are_those_that_decide(name, seed):
    model, row = trained(name, seed, 1, False)
    rng = random.Random(seed)
    loss = {d: {c: rng.randrange(4) for c in "abc"} for d in ("a", "b", "c", "ask")}
    cautious = nb.MinimumRisk(model, loss)
    working = cautious.explain(row)
    assert [working.risk] == cautious.risk([row])
    assert [working.decision] == cautious.predict([row])
    assert f"h(x) = {working.decision}" in str(working)


@given(
    st.integers(0, 10**6),
    st.sampled_from([0, 1]),
    st.sampled_from([nb.BernoulliNB, nb.MultinomialNB]),
)
def test_an_abridged_product_is_still_the_whole_product(seed, alpha, kind):
    rng = random.Random(seed)
    X = [[rng.choice([0, 1, 1, None]) for _ in range(70)] for _ in range(13)]
    model = kind(alpha=alpha).fit(X[1:], [0, 1] * 6)
    working = model.explain(X[0])
    factors = [working.prior, *working.strongest(5, [0, 1])]
    assert len(factors) == 6
    products = [sum(factor.logs[k] for factor in factors) for k in (0, 1)]
    assert [products] == [pytest.approx(model.predict_joint_log_proba(X[:1])[0])]


@every_model
def test_explaining_and_later_learning_leave_each_other_alone(name):
    model, X, y = sample(name)
    before = model.fit(X, y).predict_proba(X)
    shown = [model.explain(X[0]), model.summary()]
    texts = list(map(str, shown))
    assert model.predict_proba(X) == before
    model.partial_fit(X, y)
    assert list(map(str, shown)) == texts != [str(model.explain(X[0])), str(model.summary())]
