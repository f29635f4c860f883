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
    scalar,
    term,
)
from .formula import Formula, definition
from .symbols import K, N, V, i, j, n, tangent, v, w


def counted(name: str, each: Term, seen: Term, counts: Family, rival: Family) -> Derivation:
    """The log-likelihood of labels or values depends on them only through their counts."""
    how = hypothesis("counting", Eq(counts(each), Sum(n, bracket(seen, "=", each))))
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
                "=",
                Sum(each, counts(each) * ln(rival(each))),
                "the inner sum is a count",
                by=[how],
                wrong=Sum(each, ln(rival(each))),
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
                by=[tangent(p / estimate)],
                wrong=Sum(each, count * (1 - estimate / p)),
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
        Step("=", one, "so the frequencies are probabilities themselves", wrong=1 / K),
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

COUNT_WORDS = hypothesis("counting", Eq(word_count(v), Sum(n, occurs(n, v))))

DOCUMENTS = Derivation(
    "the multinomial likelihood",
    Eq(Sum(n, ln(document(n))), Sum(v, word_count(v) * ln(rival(v)))),
    given=[COUNT_WORDS],
    steps=[
        Step(
            "=",
            Sum(n, Sum(v, occurs(n, v) * ln(rival(v)))),
            "the logarithm of a product",
            wrong=Sum(n, Sum(v, ln(rival(v)))),
        ),
        Step("=", Sum(v, word_count(v) * ln(rival(v))), "exchange the sums", by=[COUNT_WORDS]),
    ],
)
MULTINOMIAL = best("the multinomial estimate", v, word_count, word_frequency(v), rival)

# Words present and absent. First one word in N documents, then one document of V words.

present = Family("x_{#1}", (N,), "nonnegative")
p, q = scalar("p", "positive"), scalar("q", "positive")
hits, misses = scalar("N_{1}", "positive"), scalar("N_{0}", "positive")
p_hat = notation(r"\hat{p}")(lambda: hits / (hits + misses))()
q_hat = notation(r"\hat{q}")(lambda: misses / (hits + misses))()

COUNT_HITS = hypothesis("counting presences", Eq(hits, Sum(n, present(n))))
COUNT_MISSES = hypothesis("counting absences", Eq(misses, Sum(n, 1 - present(n))))
COMPLEMENT = hypothesis("a word is present or absent", Eq(q, 1 - p))

TOSSES = Derivation(
    "the Bernoulli likelihood",
    Eq(Sum(n, ln(p ** present(n) * q ** (1 - present(n)))), hits * ln(p) + misses * ln(q)),
    given=[COUNT_HITS, COUNT_MISSES],
    steps=[
        Step(
            "=",
            Sum(n, present(n)) * ln(p) + Sum(n, 1 - present(n)) * ln(q),
            "the logarithm of a product",
            wrong=Sum(n, present(n)) * ln(p),
        ),
        Step("=", hits * ln(p) + misses * ln(q), "two counts", by=[COUNT_HITS, COUNT_MISSES]),
    ],
)

BERNOULLI = Derivation(
    "the Bernoulli estimate",
    hits * ln(p) + misses * ln(q) - (hits * ln(p_hat) + misses * ln(q_hat)) <= 0,
    given=[COMPLEMENT],
    steps=[
        Step("=", hits * ln(p / p_hat) + misses * ln(q / q_hat), "the logarithm of a quotient"),
        Step(
            "≤",
            hits * (p / p_hat - 1) + misses * (q / q_hat - 1),
            "term by term",
            by=[tangent(p / p_hat), tangent(q / q_hat)],
            wrong=hits * (1 - p_hat / p) + misses * (1 - q_hat / q),
        ),
        Step("=", (hits + misses) * (p + q - 1), "a count over its frequency is the total"),
        Step("=", term(0), "the second factor is 0", by=[COMPLEMENT]),
    ],
)

has = Family("x_{#1}", (V,), "nonnegative")
p_of, q_of = Family("p_{#1}", (V,), "positive"), Family("q_{#1}", (V,), "positive")

SPARSE = Derivation(
    "the Bernoulli score",
    Eq(
        ln(Product(v, p_of(v) ** has(v) * q_of(v) ** (1 - has(v)))),
        Sum(v, ln(q_of(v))) + Sum(v, has(v) * (ln(p_of(v)) - ln(q_of(v)))),
    ),
    steps=[
        Step(
            "=",
            Sum(v, has(v) * ln(p_of(v)) + (1 - has(v)) * ln(q_of(v))),
            "the logarithm of a product",
        ),
        Step(
            "=",
            Sum(v, ln(q_of(v))) + Sum(v, has(v) * (ln(p_of(v)) - ln(q_of(v)))),
            "score the empty document, then correct for the words that are present",
            wrong=Sum(v, ln(q_of(v))) + Sum(v, has(v) * ln(p_of(v))),
        ),
    ],
)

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
    Formula(
        "bernoulli",
        "The Bernoulli frequencies",
        states=[definition(p_hat), definition(q_hat)],
        proofs=[TOSSES, BERNOULLI, SPARSE],
        note="xₙ is 1 if the word is in document n, else 0. If either count "
        "is 0, the categorical proof applies. The last chain scores one document over all words.",
        implemented_by=["likelihoods.bernoulli.Bernoulli"],
    ),
]
