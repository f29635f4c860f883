"""式20–式24: from Bayes' theorem to the naive Bayes classifier."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Product,
    Step,
    Sum,
    argmax,
    exp,
    hypothesis,
    ln,
    one,
    scalar,
)
from .decision import MOST_PROBABLE, SUM_TO_ONE, ZERO_ONE, best_decision, posterior
from .formula import Formula
from .symbols import K, d, i, j, k

prior = Family("P(c_{#1})", (K,), "nonnegative")
likelihood = Family("P(x|c_{#1})", (K,), "nonnegative")
conditional = Family("P(x_{#1}|c_{#2})", (d, K), "nonnegative")
joint = Family("P(x, c_{#1})", (K,), "nonnegative")
evidence = scalar("P(x)", "positive")

GIVEN_X = hypothesis("conditioning on x", Eq(posterior(i), joint(i) / evidence))
GIVEN_C = hypothesis("conditioning on the class", Eq(joint(i), prior(i) * likelihood(i)))
ONE_CLASS = hypothesis("x has exactly one class", Eq(Sum(j, joint(j)), evidence))
NAIVE = hypothesis("the naive assumption, 式23", Eq(likelihood(i), Product(k, conditional(k, i))))

LEAST_ERROR = Derivation(
    "式20",
    MOST_PROBABLE.claim,
    given=[ZERO_ONE, SUM_TO_ONE],
    steps=[Step("=", MOST_PROBABLE.claim.rhs, "restated", by=[MOST_PROBABLE])],
)

BAYES = Derivation(
    "式21",
    Eq(posterior(i), prior(i) * likelihood(i) / evidence),
    given=[GIVEN_X, GIVEN_C],
    steps=[
        Step("=", joint(i) / evidence, "a conditional probability", by=[GIVEN_X]),
        Step(
            "=",
            prior(i) * likelihood(i) / evidence,
            "the same joint probability, conditioned the other way",
            by=[GIVEN_C],
        ),
    ],
)

TOTAL = Derivation(
    "total probability",
    Eq(evidence, Sum(j, prior(j) * likelihood(j))),
    given=[ONE_CLASS, GIVEN_C],
    steps=[
        Step("=", Sum(j, joint(j)), "add over the classes", by=[ONE_CLASS]),
        Step(
            "=",
            Sum(j, prior(j) * likelihood(j)),
            "each joint is a prior times a likelihood",
            by=[GIVEN_C],
        ),
    ],
)

BAYES_IN_FULL = Derivation(
    "Bayes' theorem in full",
    Eq(posterior(i) * Sum(j, prior(j) * likelihood(j)), prior(i) * likelihood(i)),
    given=[ONE_CLASS, GIVEN_X, GIVEN_C],
    steps=[
        Step("=", posterior(i) * evidence, "the sum is P(x)", by=[TOTAL]),
        Step("=", prior(i) * likelihood(i), "P(x) cancels", by=[BAYES]),
    ],
)

NORMALISED = Derivation(
    "the posteriors sum to 1",
    Eq(Sum(j, posterior(j)), 1),
    given=[ONE_CLASS, GIVEN_X],
    steps=[
        Step("=", Sum(j, joint(j)) / evidence, "P(x) is common to all", by=[GIVEN_X]),
        Step("=", one, "the sum is P(x)", by=[ONE_CLASS]),
    ],
)

DROP_EVIDENCE = Derivation(
    "式22",
    Eq(best_decision(), argmax(i, prior(i) * likelihood(i))),
    given=[ZERO_ONE, SUM_TO_ONE, GIVEN_X, GIVEN_C],
    steps=[
        Step("=", argmax(i, posterior(i)), "the least error", by=[LEAST_ERROR]),
        Step("=", argmax(i, prior(i) * likelihood(i) / evidence), "Bayes' theorem", by=[BAYES]),
        Step(
            "=",
            argmax(i, prior(i) * likelihood(i)),
            "P(x) is positive, and the same for every class",
        ),
    ],
)

CLASSIFIER = Derivation(
    "式24",
    Eq(best_decision(), argmax(i, prior(i) * Product(k, conditional(k, i)))),
    given=[ZERO_ONE, SUM_TO_ONE, GIVEN_X, GIVEN_C, NAIVE],
    steps=[
        Step("=", argmax(i, prior(i) * likelihood(i)), "the greatest joint", by=[DROP_EVIDENCE]),
        Step(
            "=",
            argmax(i, prior(i) * Product(k, conditional(k, i))),
            "one factor for each attribute",
            by=[NAIVE],
        ),
    ],
)

# In logarithms. These probabilities are declared positive, or ln would be refused.

positive_prior = Family("P(c_{#1})", (K,), "positive")
positive_conditional = Family("P(x_{#1}|c_{#2})", (d, K), "positive")
naive_joint = positive_prior(i) * Product(k, positive_conditional(k, i))
log_joint = ln(positive_prior(i)) + Sum(k, ln(positive_conditional(k, i)))
score, shift = Family("s_{#1}", (K,)), scalar("t")

IN_LOGS = Derivation(
    "式24 in logarithms",
    Eq(argmax(i, naive_joint), argmax(i, log_joint)),
    steps=[
        Step("=", argmax(i, ln(naive_joint)), "ln is increasing"),
        Step("=", argmax(i, log_joint), "the logarithm of a product of positive factors"),
    ],
)

SHIFTED = Derivation(
    "式21 in logarithms",
    Eq(
        ln(exp(score(i)) / Sum(j, exp(score(j)))),
        score(i) - shift - ln(Sum(j, exp(score(j) - shift))),
    ),
    steps=[
        Step(
            "=",
            ln(exp(score(i) - shift) / Sum(j, exp(score(j) - shift))),
            "divide above and below by exp t",
        ),
        Step(
            "=",
            score(i) - shift - ln(Sum(j, exp(score(j) - shift))),
            "the logarithm of a quotient",
        ),
    ],
)

FORMULAS = [
    Formula(
        "20",
        "The classifier of least error",
        "(7.6)",
        proofs=[LEAST_ERROR],
        implemented_by=["maths.decision.most_probable"],
    ),
    Formula(
        "21",
        "Bayes' theorem",
        "(7.8)",
        proofs=[BAYES],
        note="P(x) must be positive. A prior or a likelihood may be 0.",
        implemented_by=["maths.bayes.posterior"],
    ),
    Formula(
        "total",
        "Total probability",
        proofs=[TOTAL, BAYES_IN_FULL, NORMALISED],
        note="The sum in the second chain is P(x), which is positive: divide by it for Bayes' "
        "theorem with its denominator written out. The third chain is what 式5 assumes.",
        implemented_by=["maths.bayes.posterior"],
    ),
    Formula(
        "22",
        "The evidence drops out",
        proofs=[DROP_EVIDENCE],
        implemented_by=["maths.decision.most_probable"],
    ),
    Formula(
        "23",
        "The naive assumption",
        "(7.14)",
        states=[NAIVE.claim],
        note="The attributes xₖ are assumed independent given the class.",
        implemented_by=["likelihoods.product.Product"],
    ),
    Formula(
        "24",
        "The naive Bayes classifier",
        "(7.15)",
        proofs=[CLASSIFIER],
        implemented_by=[
            "likelihoods.product.Product",
            "maths.bayes.log_joint",
            "maths.decision.most_probable",
        ],
    ),
    Formula(
        "logarithms",
        "The classifier in logarithms",
        proofs=[IN_LOGS, SHIFTED],
        note="Here every probability is positive, and sᵢ is ln P(x, cᵢ). The shift t is any "
        "number; the code takes the largest score, so that the sum cannot underflow to 0.",
        implemented_by=[
            "maths.bayes.posterior_from_logs",
            "maths.bayes.log_posterior",
            "maths.bayes.log_sum",
        ],
    ),
]
