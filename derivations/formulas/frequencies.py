"""式25 and its kin: a relative frequency is the maximum-likelihood estimate of a probability."""

from __future__ import annotations

from ..checker import (
    Derivation,
    Eq,
    Family,
    Product,
    Step,
    Sum,
    Term,
    bracket,
    hypothesis,
    ln,
    notation,
    one,
    term,
)
from .formula import Formula, definition
from .symbols import TANGENT, K, N, V, i, j, n, v, w


def counted(name: str, each: Term, seen: Term, counts: Family, rival: Family) -> Derivation:
    """The log-likelihood of labels or values depends on them only through their counts."""
    how = hypothesis(
        "the counts come from the sample", Eq(counts(each), Sum(n, bracket(seen, "=", each)))
    )
    return Derivation(
        name,
        Eq(Sum(n, ln(rival(seen))), Sum(each, counts(each) * ln(rival(each)))),
        given=[how],
        steps=[
            Step(
                "=",
                Sum(each, Sum(n, bracket(seen, "=", each)) * ln(rival(each))),
                "group the equal terms",
            ),
            Step(
                "=", Sum(each, counts(each) * ln(rival(each))), "the inner sum is a count", by=[how]
            ),
        ],
    )


def best(name: str, each: Term, counts: Family, estimate: Term, rival: Family) -> Derivation:
    """No rival probabilities have a greater likelihood than the relative frequencies."""
    p, count, everything = rival(each), counts(each), Sum(each, counts(each))
    at_most_one = hypothesis("the rivals are probabilities", Sum(each, p) <= 1)
    return Derivation(
        name,
        Sum(each, count * ln(p)) - Sum(each, count * ln(estimate)) <= 0,
        given=[at_most_one],
        steps=[
            Step("=", Sum(each, count * ln(p / estimate)), "the logarithm of a quotient"),
            Step(
                "≤",
                Sum(each, count * (p / estimate - 1)),
                "term by term",
                by=[TANGENT],
            ),
            Step("=", everything * (Sum(each, p) - 1), "a count over its frequency is the total"),
            Step("≤", term(0), "the second factor is at most 0", by=[at_most_one]),
        ],
    )


# 式25, the prior.

label = Family("y_{#1}", (N,), picks=K)
class_count = Family("|D_{#1}|", (K,), "positive")
rival_prior = Family("θ_{#1}", (K,), "positive")
rows = notation("|D|")(lambda: Sum(j, class_count(j)))()
prior = notation(r"\hat{P}(c_{#1})")(lambda c: class_count(c) / rows)

LABELS = counted("式25, the likelihood", i, label(n), class_count, rival_prior)
PRIOR = best("式25", i, class_count, prior(i), rival_prior)

PRIOR_SUM = Derivation(
    "式25 sums to 1",
    Eq(Sum(i, prior(i)), 1),
    steps=[
        Step("=", Sum(i, class_count(i)) / rows, "the denominator is common to all"),
        Step("=", one, "so the frequencies are probabilities themselves"),
    ],
)

# One categorical attribute, in the N samples of one class.

value = Family("x_{#1}", (N,), picks=V)
count = Family("|D_{c,#1}|", (V,), "positive")
rival = Family("θ_{#1}", (V,), "positive")
class_rows = notation("|D_{c}|")(lambda: Sum(w, count(w)))()
frequency = notation(r"\hat{P}(#1|c)")(lambda each: count(each) / class_rows)

VALUES = counted("the categorical likelihood", v, value(n), count, rival)
CATEGORICAL = best("the categorical estimate", v, count, frequency(v), rival)

# Word counts, in the N documents of one class.

occurs = Family("x_{#1#2}", (N, V), "nonnegative")
word_count = Family("T_{#1}", (V,), "positive")
word_frequency = notation(r"\hat{P}(#1|c)")(lambda word: word_count(word) / Sum(w, word_count(w)))
document = notation("P(x_{#1}|c)")(lambda each: Product(v, rival(v) ** occurs(each, v)))

COUNT_WORDS = hypothesis("the counts come from the sample", Eq(word_count(v), Sum(n, occurs(n, v))))

DOCUMENTS = Derivation(
    "the multinomial likelihood",
    Eq(Sum(n, ln(document(n))), Sum(v, word_count(v) * ln(rival(v)))),
    given=[COUNT_WORDS],
    steps=[
        Step("=", Sum(n, Sum(v, occurs(n, v) * ln(rival(v)))), "the logarithm of a product"),
        Step("=", Sum(v, word_count(v) * ln(rival(v))), "exchange the sums", by=[COUNT_WORDS]),
    ],
)
MULTINOMIAL = best("the multinomial estimate", v, word_count, word_frequency(v), rival)

FORMULAS = [
    Formula(
        "25",
        "The prior as a frequency",
        "(7.16)",
        states=[definition(prior(i)), definition(rows)],
        proofs=[LABELS, PRIOR, PRIOR_SUM],
        note="The frequencies maximise the likelihood of the labels yₙ, against any rival "
        "probabilities θ. The sums run over the classes that occur. A rival may spend some "
        "probability on a class that does not, which is why its sum is only at most 1.",
        implemented_by=["maths.estimation.prior"],
    ),
    Formula(
        "categorical",
        "The categorical frequencies",
        "(7.17)",
        states=[definition(frequency(v)), definition(class_rows)],
        proofs=[VALUES, CATEGORICAL],
        note="The argument of 式25, for the values xₙ that one attribute takes in one class.",
        implemented_by=["maths.estimation.smoothed"],
    ),
    Formula(
        "multinomial",
        "The multinomial frequencies",
        states=[definition(document(n)), definition(word_frequency(v))],
        proofs=[DOCUMENTS, MULTINOMIAL],
        note="Word v occurs xₙᵥ times in document n. The multinomial coefficient is left out: it "
        "depends on neither θ nor the class.",
        implemented_by=["likelihoods.multinomial.Multinomial"],
    ),
]
