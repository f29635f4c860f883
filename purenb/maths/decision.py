"""Bayes decision theory (式1–式6): choose the decision whose expected loss is least."""

from __future__ import annotations

from .vectors import Matrix, Vector, dot


def conditional_risk(posterior: Vector, loss: Matrix) -> list[float]:
    """式2: R(cᵢ|x) = Σⱼ λᵢⱼ P(cⱼ|x), where λᵢⱼ is the loss of deciding i when the truth is j.

    >>> conditional_risk([0.75, 0.25], [[0, 6], [1, 0]])
    [1.5, 0.75]
    """
    return [dot(costs, posterior) for costs in loss]


def minimum_risk_decision(posterior: Vector, loss: Matrix) -> int:
    """式1: h*(x) = argminᵢ R(cᵢ|x). A decision need not be a class: the third here is "reject".

    >>> minimum_risk_decision([0.75, 0.25], [[0, 6], [1, 0], [0.5, 0.5]])
    2
    """
    return least_risky(conditional_risk(posterior, loss))


def least_risky(risks: Vector) -> int:
    """The argmin of 式1. A tie goes to the first."""
    return risks.index(min(risks))


def zero_one_loss(n_classes: int) -> list[list[int]]:
    """式3: λᵢⱼ = 0 if i = j, else 1. The risk is then 1 − P(cᵢ|x) (式4, 式5).

    >>> conditional_risk([0.75, 0.25], zero_one_loss(2))
    [0.25, 0.75]
    """
    return [[int(i != j) for j in range(n_classes)] for i in range(n_classes)]


def most_probable(posterior: Vector) -> int:
    """式6, 式20: h*(x) = argmax P(c|x), the least risk under 0/1 loss. A tie goes to the first.

    P(x) is the same for every class and log is increasing, so the joint P(c)P(x|c) or its
    logarithm gives the same answer (式22, 式24).

    >>> most_probable([0.2, 0.4, 0.4])
    1
    """
    return posterior.index(max(posterior))
