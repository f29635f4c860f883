"""Wrong or incomplete forms that circulate in study notes. A test works out each counterexample."""

from __future__ import annotations

from typing import NamedTuple


class Misprint(NamedTuple):
    formula: str  # its key in the registry
    printed: str
    correction: str
    counterexample: str = ""  # empty where only the notation is at fault


MISPRINTS = {
    "loss_as_probability": Misprint(
        "2",
        "λᵢⱼ is called the probability of deciding cᵢ when the truth is cⱼ.",
        "It is a loss.",
        "The probabilities ((0.9, 0.1), (0.1, 0.9)) with the posterior (4/5, 1/5) give the risks "
        "(37/50, 13/50), and so pick the less likely class.",
    ),
    "dependent_samples": Misprint(
        "7",
        "The sum is given with no assumption.",
        "The samples must be independent and identically distributed.",
        "One toss of a fair coin, recorded twice, has log-likelihood ln 1/2. The sum says ln 1/4.",
    ),
    "sum_notation": Misprint(
        "11",
        "The sum starts at x = 1, a Σ stands for ∑, and |D_c| = N is set as |D_c = N|.",
        "The sum runs over the samples' index, and N is their number.",
    ),
    "argmin": Misprint(
        "12",
        "The estimate is written as argmin LL.",
        "It is argmax.",
        "For the data {0, 2} and σ² = 1, LL(1) − LL(0) = 1, and LL has no minimum: it falls to −∞.",
    ),
    "transpose_for_inverse": Misprint(
        "13",
        "The last line has xᵀΣᵀμ.",
        "It is xᵀΣ⁻¹μ.",
        "With Σ = 2 and the one sample x = 1, the misprint leads to μ̂ = 5/2, not 1.",
    ),
    "layout": Misprint(
        "16",
        "No layout is stated.",
        "The gradient must be a column, as x is.",
        "For a = (1, 2)ᵀ, the numerator layout gives the row (1, 2), which is not a.",
    ),
    "misplaced_transpose": Misprint(
        "17",
        "Lines 2 and 3 have (Σ⁻¹ + Σ⁻¹)ᵀ.",
        "It is Σ⁻¹ + (Σ⁻¹)ᵀ. The two agree for a symmetric Σ, so only a general matrix shows it.",
        "For B = ((0, 1), (0, 0)) and μ = (1, 1)ᵀ the gradient of μᵀBμ is (1, 1)ᵀ, but "
        "(B + B)ᵀμ is (0, 2)ᵀ.",
    ),
    "stationary_only": Misprint(
        "18",
        "A vanishing gradient is taken to prove a maximum.",
        "LL is not concave, so the maximum needs a proof of its own.",
        "For the data {0, 2} and μ = 1, the second derivative in σ² is +1/27 at σ² = 3.",
    ),
    "singular_scatter": Misprint(
        "19",
        "The estimate is given with no hypothesis.",
        "The scatter matrix must be nonsingular.",
        "For the data {(0, 0), (2, 2)} it has determinant 0, and LL is unbounded.",
    ),
    "no_evidence": Misprint(
        "21",
        "P(x) divides with no hypothesis.",
        "It must be positive.",
        "With both likelihoods 0, the posterior is 0/0.",
    ),
    "prior_plus_data": Misprint(
        "21",
        "The posterior is said to be prior + data, and the likelihoods are called priors.",
        "The posterior is proportional to prior × likelihood.",
        "The priors (9/10, 1/10) and likelihoods (1/5, 2/5) give (9/11, 2/11). Their sums, even "
        "rescaled, give (11/16, 5/16).",
    ),
    "marginal_independence": Misprint(
        "23",
        "P(X, Y) = P(X) P(Y) is called conditional independence.",
        "That is marginal independence, and neither implies the other.",
        "Two fair bits with C = X xor Y are independent, but not given C. With X = Y = C they are "
        "independent given C, but not otherwise.",
    ),
    "no_smoothing": Misprint(
        "24",
        "The frequencies are used without smoothing.",
        "Smooth them, or one value that a class has not seen outweighs all other evidence.",
        "Train on (0, 0) → 0 and (1, 1) → 1: the query (0, 1) scores 0 in both classes.",
    ),
    "multinomial_for_categories": Misprint(
        "multinomial",
        "The multinomial model is recommended for attributes with many values.",
        "It models counts. Those attributes need the categorical model.",
        "For x = (1, 1, 2, 2), y = (0, 0, 1, 1), α = 1 and the query 1, it gives (1/2, 1/2), where "
        "the categorical model gives (3/4, 1/4).",
    ),
}


def misprints_of(key: str) -> list[Misprint]:
    return [misprint for misprint in MISPRINTS.values() if misprint.formula == key]
