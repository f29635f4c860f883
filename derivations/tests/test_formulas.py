"""Each formula checks, and no label claims too much."""

import importlib
from dataclasses import replace
from functools import reduce

import pytest
import sympy

from ..checker import Fact, Rejected, check, evaluate
from ..checker.calc import known_signs, verify
from ..checker.conditions import require_defined
from ..formulas import likelihood
from ..formulas.formula import ALL_SIZES, DEFINITION, FIXED_SIZES, GIVEN_LEMMAS
from ..formulas.symbols import d
from ..registry import FORMULAS, NUMBERED, PROOFS
from .tools import with_step


def total_mass(mu, sigma):
    x = sympy.symbols(f"x:{len(mu)}", real=True)
    values = {d: len(mu), likelihood.point: x, likelihood.mu: mu, likelihood.Sigma: sigma}
    mass = evaluate(likelihood.density(likelihood.point, likelihood.mu, likelihood.Sigma), values)
    for coordinate in x:
        # Centre the integrand on its peak first, or sympy takes seconds to find the same answer.
        [peak] = sympy.solve(sympy.expand_log(sympy.log(mass)).diff(coordinate), coordinate)
        centred = sympy.expand(mass.subs(coordinate, coordinate + peak))
        constant, bell = sympy.powsimp(centred).expand().as_independent(coordinate)
        mass = constant * 2 * sympy.integrate(bell, (coordinate, 0, sympy.oo), meijerg=True)
        assert bell == bell.subs(coordinate, -coordinate)
    return mass


def integrate_directly():
    mu, variance = sympy.Symbol("mu", real=True), sympy.Symbol("v", positive=True)
    assert total_mass([mu], [[variance]]) == 1
    assert total_mass([1, -2], [[2, 1], [1, 3]]) == 1


AT_FIXED_SIZES = {"integral": integrate_directly}


@pytest.mark.parametrize("formula", FORMULAS.values(), ids=lambda f: f"{f.name}: {f.strength}")
def test_formula(formula):
    """A definition is only checked to be well defined."""
    assert formula.states or formula.proofs or formula.fixed_sizes
    for statement in formula.states:
        require_defined(statement, sum(map(known_signs, formula.proofs), ()))
    for proof in formula.proofs:
        check(proof)
    if formula.level == FIXED_SIZES:
        AT_FIXED_SIZES[formula.key]()


def test_every_hypothesis_and_lemma_is_needed():
    weakened = []
    for proof in PROOFS:
        for dropped in proof.given:
            weakened.append(replace(proof, given=[f for f in proof.given if f != dropped]))
        for number, step in enumerate(proof.steps, 1):
            for dropped in (cited for cited in step.by if isinstance(cited, Fact)):
                weakened.append(with_step(proof, number, by=[c for c in step.by if c != dropped]))
    assert weakened
    for proof in weakened:
        with pytest.raises(Rejected):
            verify(proof)


def test_every_cited_derivation_is_published():
    cited = [cited for proof in PROOFS for step in proof.steps for cited in step.by]
    assert {each for each in cited if not isinstance(each, Fact)} <= set(PROOFS)


def test_strengths_of_the_numbered_formulas():
    assert sorted(NUMBERED) == list(range(1, 26))
    weaker = {n: formula.level for n, formula in NUMBERED.items() if formula.level != ALL_SIZES}
    assert weaker == {
        **dict.fromkeys([2, 3, 7, 8, 9, 12, 23], DEFINITION),
        **dict.fromkeys([1, 25], GIVEN_LEMMAS),
    }


def test_a_label_names_the_hypotheses():
    assert FORMULAS["18"].strength == "proved for all sizes"
    assert FORMULAS["5"].strength == (
        "proved for all sizes, assuming: the 0/1 loss, 式3; the posteriors sum to 1"
    )
    for formula in FORMULAS.values():
        assert all(
            fact.name in formula.strength for proof in formula.proofs for fact in proof.given
        )
        assert set(formula.result) <= set(formula.proofs)


def test_every_named_function_exists():
    for name in {name for formula in FORMULAS.values() for name in formula.code}:
        *module, attributes = name.split(".", 3)
        found = reduce(getattr, attributes.split("."), importlib.import_module(".".join(module)))
        assert callable(found), name
