"""The lab: write naive Bayes yourself, in 11 steps. README.md says how (中文: README.zh.md).

In each step, replace `raise NotImplementedError` by your code. Return the answer: do not print
it, and do not change the arguments. You may add functions of your own.

D is the training set, and D_c is its rows of class c. |D_c| is the number of those rows.
Numbers such as (7.16) are equations of 机器学习 by 周志华. 式1–式25 are purenb's numbers.
"""

from math import exp, log, pi  # noqa: F401 (you will need them; log is ln)

Table = dict[str, float]  # a number for each class, value or word, such as {"A": 0.75, "B": 0.25}
Normal = tuple[float, float]  # (μ, σ²): the mean and the variance
Text = list[str]  # the words of one text, such as ["win", "cash", "win"]


def prior(y: list[str], alpha: int) -> Table:
    """Step 1. Return {c: P(c)}. `y` has the class of each row.

        P(c) = (|D_c| + α) / (|D| + α·N)        (7.19); with α = 0 it is (7.16), 式25

    N is the number of different classes. α = 1 is Laplace's correction.

    >>> prior(["A", "A", "A", "B"], alpha=0)
    {'A': 0.75, 'B': 0.25}
    """
    raise NotImplementedError


# Categories, such as a melon's colour.


def train_categorical(X: list[list[str]], y: list[str], alpha: int) -> dict[str, list[Table]]:
    """Step 2. For each class c, return a list with one table {value: P(value|c)} for each column.

        P(xᵢ|c) = (|D_c,xᵢ| + α) / (|D_c| + α·Nᵢ)        (7.20); with α = 0 it is (7.17)

    D_c,xᵢ is the rows of class c that have the value xᵢ in column i. Nᵢ is the number of
    different values in column i of all of X. Every class's table lists all Nᵢ values.

    >>> train_categorical([["red"], ["red"], ["blue"], ["red"]], ["A", "A", "B", "B"], alpha=1)
    {'A': [{'blue': 0.25, 'red': 0.75}], 'B': [{'blue': 0.5, 'red': 0.5}]}
    """
    raise NotImplementedError


def categorical_log_likelihood(tables: list[Table], x: list[str]) -> float:
    """Step 3. Return ln P(x|c) for the row x. `tables` is one class's list from step 2.

        ln P(x|c) = Σᵢ ln P(xᵢ|c)        the logarithm of the product in (7.14), 式23

    Each value of x is in its column's table, with a probability above 0.

    >>> round(categorical_log_likelihood([{"blue": 0.25, "red": 0.75}], ["blue"]), 3)
    -1.386
    """
    raise NotImplementedError


# Measurements, such as a melon's density.


def train_gaussian(X: list[list[float]], y: list[str]) -> dict[str, list[Normal]]:
    """Step 4. For each class c, return a list with one pair (μ, σ²) for each column.

        μ = (1/n) Σ xᵢ               (7.12), 式18
        σ² = (1/n) Σ (xᵢ − μ)²       (7.13), 式19

    The sums run over the n = |D_c| rows of class c.

    >>> train_gaussian([[1], [5], [10], [16]], ["A", "A", "B", "B"])
    {'A': [(3.0, 4.0)], 'B': [(13.0, 9.0)]}
    """
    raise NotImplementedError


def gaussian_log_likelihood(normals: list[Normal], x: list[float]) -> float:
    """Step 5. Return ln p(x|c) for the row x. `normals` is one class's list from step 4.

        p(xᵢ|c) = exp(−(xᵢ − μ)² / (2σ²)) / √(2πσ²)        (7.18)
        ln p(x|c) = Σᵢ ln p(xᵢ|c)

    Each σ² is above 0. Work out ln p(xᵢ|c) on paper first, so that your code needs no exp.

    >>> round(gaussian_log_likelihood([(3.0, 4.0)], [5]), 3)
    -2.112
    """
    raise NotImplementedError


# Texts, by how often each word occurs: the multinomial model.


def train_multinomial(texts: list[Text], y: list[str], alpha: int) -> dict[str, Table]:
    """Step 6. For each class c, return the table {w: P(w|c)}, with every word w of the vocabulary.

        P(w|c) = (how often w occurs in class c + α) / (number of words in class c + α·V)

    The vocabulary is the V different words of all the texts. This is (7.20) with Nᵢ = V.
    A word that occurs twice is counted twice, above the line and below it.

    >>> train_multinomial([["win", "win"], ["hi", "win"]], ["A", "B"], alpha=1)
    {'A': {'hi': 0.25, 'win': 0.75}, 'B': {'hi': 0.5, 'win': 0.5}}
    """
    raise NotImplementedError


def multinomial_log_likelihood(table: Table, text: Text) -> float:
    """Step 7. Return ln P(x|c) for the text x. `table` is one class's table from step 6.

        ln P(x|c) = Σ ln P(w|c), over the words w of the text        (7.14), 式23

    A word that occurs twice is added twice. Skip a word that is not in the table.
    Each probability in the table is above 0.

    >>> round(multinomial_log_likelihood({"hi": 0.25, "win": 0.75}, ["win", "win", "new"]), 3)
    -0.575
    """
    raise NotImplementedError


# Texts, by which words are present and which are absent: the Bernoulli model.


def train_bernoulli(texts: list[Text], y: list[str], alpha: int) -> dict[str, Table]:
    """Step 8. For each class c, return the table {w: p}, with every word w of the vocabulary.

        p = (number of texts of class c that have w + α) / (|D_c| + 2α)

    p is the probability that a text of class c has w. This is (7.20) with Nᵢ = 2, because a word
    is either present or absent. The vocabulary is as in step 6.

    >>> train_bernoulli([["win", "win"], ["hi"], ["hi"], ["hi"]], ["A", "A", "B", "B"], alpha=1)
    {'A': {'hi': 0.5, 'win': 0.5}, 'B': {'hi': 0.75, 'win': 0.25}}
    """
    raise NotImplementedError


def bernoulli_log_likelihood(table: Table, text: Text) -> float:
    """Step 9. Return ln P(x|c) for the text x. `table` is one class's table from step 8.

        ln P(x|c) = Σ ln (p if the text has w, else 1 − p), over the words w of the table

    This is (7.14), 式23, with one attribute for each word of the vocabulary. Skip a word that is
    not in the table. Each p is above 0 and below 1.

    >>> round(bernoulli_log_likelihood({"hi": 0.75, "win": 0.25}, ["win", "win", "new"]), 3)
    -2.773
    """
    raise NotImplementedError


# From the likelihoods to a decision. These two steps serve all four models.


def posterior(priors: Table, log_likelihoods: Table) -> Table:
    """Step 10. Return {c: P(c|x)}. `priors` is {c: P(c)}, and `log_likelihoods` is {c: ln P(x|c)}.

        s_c = ln P(c) + ln P(x|c)                the logarithm of the product in (7.15), 式24
        P(c|x) = exp(s_c) / Σₖ exp(sₖ)           (7.8), 式21; k runs over the classes

    A long text can have s_c = −1000, and exp(−1000) is 0.0 in Python. This is underflow.
    Subtracting the same number from every s_c leaves P(c|x) unchanged. Which number is safe?

    >>> round(posterior({"A": 0.5, "B": 0.5}, {"A": -1000, "B": -1001})["A"], 3)
    0.731
    """
    raise NotImplementedError


def decide(posteriors: Table, loss: dict[str, Table]) -> str:
    """Step 11. Return the decision of least risk. `posteriors` is {c: P(c|x)}, from step 10.

        R(d|x) = Σ loss[d][c] · P(c|x), over the classes c        (7.1), 式2
        h*(x) = the decision d whose R(d|x) is least              (7.3), 式1

    loss[d][c] is the cost of deciding d when the true class is c. The decisions are the keys of
    `loss`, and a decision need not be a class. In a tie, return any of the best.

    >>> decide({"A": 0.75, "B": 0.25}, {"A": {"A": 0, "B": 6}, "B": {"A": 1, "B": 0}})
    'B'
    """
    raise NotImplementedError
