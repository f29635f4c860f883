"""Each usual slip, made in the solution, is caught and named. Other mistakes get no false name."""

import pytest

from docs.lab.checking import phrases
from docs.lab.checking.cases import STEPS, cases_of
from docs.lab.checking.report import details, step_data
from docs.lab.checking.results import check_step

from .helpers import SOLUTION, changed, command, saved

PRIOR = "return frequencies(y, y, alpha)"
TOTAL = "len(sample) + alpha * len(different)"
COLUMN = "[row[i] for row in X], alpha"
FACTORS = "sum(log(table[value]) for table, value in zip(tables, x))"
VARIANCE = "for value in column) / len(column)"
PAIR = "append((mean, variance))"
PEAK, EXPONENT = "-log(2 * pi * variance) / 2", "(value - mean) ** 2 / (2 * variance)"
OWN_WORDS = "frequencies(own_words, all_words, alpha)"
WORDS = "sum(log(table[word]) for word in text if word in table)"
PRESENCE = "sum(log(p if word in text else 1 - p) for word, p in table.items())"
TEXTS = "len(own_texts) + 2 * alpha"
SCORE, LARGEST = "log(priors[c]) + log_likelihoods[c]", "max(scores.values())"
RISK = "sum(loss[d][c] * p for c, p in posteriors.items())"

# For each step: the solution's code, what a student wrote instead, and the slips to be named.
MISTAKES = {
    "prior": [
        (PRIOR, "return frequencies(y, y, 0)", "no_alpha"),
        (PRIOR, "return frequencies(y, y, 1)", "alpha_is_1"),
        (PRIOR, "frequencies(y, y, alpha)", "no_return"),
        (PRIOR, "return list(frequencies(y, y, alpha).values())", "shape"),
        (PRIOR, "return {}", "shape"),
        (PRIOR, "return {c: round(p, 4) for c, p in frequencies(y, y, alpha).items()}", "rounded"),
        (TOTAL, "len(sample) + alpha", "wrong_n_classes"),
        (TOTAL, "len(sample) + alpha * 2", "wrong_n_classes"),
        (PRIOR, "return dict.fromkeys(y, 0.5)", ""),
        (PRIOR, "return dict.fromkeys(y, float('nan'))", ""),
    ],
    "train_categorical": [
        (COLUMN, "[row[i] for row in rows], alpha", "n_values_of_class missing_keys"),
        (TOTAL, "len(sample) + alpha * len(set(sample))", "n_values_of_class"),
        (TOTAL, "len(sample) + alpha * 2", "wrong_n_values"),
        (TOTAL, "len(values) + alpha * len(different)", "all_rows"),
        ("for value in different}", "for value in sample}", "missing_keys"),
        (COLUMN, "[row[i] for row in X], 0", "no_alpha"),
        (COLUMN, "[row[0] for row in X], alpha", "shape"),
    ],
    "categorical_log_likelihood": [
        (FACTORS, "log(prod(table[value] for table, value in zip(tables, x)))", "underflow"),
        (FACTORS, "log(prod(t[v] for t, v in zip(tables, x)) + 1e-300)", "underflow"),
        (FACTORS, "prod(table[value] for table, value in zip(tables, x))", "no_logarithm"),
        (FACTORS, "log(sum(table[value] for table, value in zip(tables, x)))", "log_of_sum"),
        (FACTORS, FACTORS + " / log(10)", "wrong_base"),
        (FACTORS, "log(tables[0][x[0]])", ""),
    ],
    "train_gaussian": [
        (VARIANCE, "for value in column) / (len(column) - 1)", "n_minus_1"),
        (PAIR, "append((mean, variance ** 0.5))", "sigma_returned"),
        (PAIR, "append((mean, stdev(column)))", "sigma_and_n_minus_1"),
        (PAIR, "append((mean, variance + 1e-6))", "rounded"),
        (PAIR, "append((variance, mean))", ""),
        (VARIANCE, "for value in column) / len(X)", ""),
    ],
    "gaussian_log_likelihood": [
        (PEAK, "-log((2 * pi) ** 0.5 * variance)", "sigma_for_variance"),
        (EXPONENT, "(value - mean) ** 2 / (2 * variance ** 2)", "sigma_for_variance"),
        (EXPONENT, "(value - mean) ** 2 / (2 * variance ** 0.5)", "sigma_for_variance"),
        (EXPONENT, "(value - mean) ** 2 / 2 * variance", "brackets"),
        (PEAK, "0", "no_constant"),
        (PEAK, "-log(variance) / 2", "no_constant"),
        (f"{PEAK} - {EXPONENT}", f"{PEAK} + log(exp(-{EXPONENT}))", "far_row"),
        (EXPONENT, "(value - mean) / (2 * variance)", ""),
    ],
    "train_multinomial": [
        (OWN_WORDS, "frequencies(own_words, own_words, alpha)", "wrong_vocabulary missing_keys"),
        (TOTAL, "len(sample) + alpha * len(values)", "wrong_vocabulary"),
        ("own_texts for word in text]", "own_texts for word in set(text)]", "repeats_dropped"),
        (
            OWN_WORDS,
            "{w: (own_words.count(w) + alpha) / (len(own_texts) + alpha * len(set(all_words)))"
            " for w in all_words}",
            "texts_for_words",
        ),
    ],
    "multinomial_log_likelihood": [
        (WORDS, "sum(log(table[word]) for word in set(text) if word in table)", "repeats_dropped"),
        (WORDS, "sum(log(table[word]) for word in text)", "unknown_word"),
        (WORDS, "sum(log(table.get(word, 1e-9)) for word in text)", "unknown_word"),
        (WORDS, "log(prod(table.get(word, 1) for word in text))", "underflow"),
    ],
    "train_bernoulli": [
        (TEXTS, "len(own_texts) + len(vocabulary) * alpha", "not_two_values"),
        (TEXTS, "len(texts) + 2 * alpha", "all_rows"),
        ("sum(word in text for", "sum(text.count(word) for", "repeats_counted"),
    ],
    "bernoulli_log_likelihood": [
        (PRESENCE, "sum(log(p) for word, p in table.items() if word in text)", "absent_words"),
        (PRESENCE, WORDS, "absent_words"),
        (
            PRESENCE,
            f"{WORDS} + sum(log(1 - p) for word, p in table.items() if word not in text)",
            "repeats_counted",
        ),
        (PRESENCE, "log(prod(p if w in text else 1 - p for w, p in table.items()))", "underflow"),
    ],
    "posterior": [
        (LARGEST, "0", "posterior_underflow"),
        (LARGEST, "min(scores.values())", "posterior_underflow"),
        (LARGEST, "next(iter(scores.values()))", "posterior_underflow"),
        (SCORE, "log_likelihoods[c]", "no_prior"),
        (SCORE, "priors[c] + log_likelihoods[c]", "prior_not_logged"),
        ("joint / evidence", "joint", "not_normalised"),
        ("joint / evidence", "log(joint / evidence)", "still_logarithms"),
        (
            f"{SCORE} for c in priors",
            "log(priors[c]) + ll for c, ll in zip(priors, log_likelihoods.values())",
            "order",
        ),
    ],
    "decide": [
        ("loss[d][c]", "loss[c][d]", "loss_transposed"),
        ("min(risks,", "max(risks,", "greatest_risk"),
        (RISK, "-posteriors.get(d, 0)", "loss_ignored"),
        ("for d in loss}", "for d in posteriors}", "other_decision"),
        (RISK, "sum(a * b for a, b in zip(loss[d].values(), posteriors.values()))", "order"),
        ("min(risks, key=lambda d: risks[d])", "min(risks.values())", "shape"),
        (RISK, "sum(loss[d].values())", ""),
    ],
}
EVERY_MISTAKE = [(step, *mistake) for step in MISTAKES for mistake in MISTAKES[step]]


def checked(folder, step, old, new):
    source = "from math import prod\nfrom statistics import stdev\n" + changed(old, new)
    return check_step(saved(folder, source), step, seconds=60)


@pytest.mark.parametrize("step, old, new, slips", EVERY_MISTAKE)
def test_a_mistake_is_caught_and_named(tmp_path, step, old, new, slips):
    result = checked(tmp_path, step, old, new)
    assert (result.status, result.slips) == ("wrong", slips.split())
    for place, lang in enumerate(phrases.LANGUAGES):
        text = "\n".join(details(step_data(1, result, lang), lang))
        assert all(phrases.SLIPS[slip][place] in text for slip in slips.split())


def test_every_slip_that_has_a_sentence_is_tested():
    assert {slip for *_, slips in EVERY_MISTAKE for slip in slips.split()} == set(phrases.SLIPS)


def test_the_input_shown_is_as_small_as_the_slip_allows(tmp_path):
    X, _ = checked(tmp_path, "train_gaussian", *MISTAKES["train_gaussian"][0][:2]).case.arguments
    assert [len(row) for row in X] == [1, 1]
    wrong_n = MISTAKES["train_categorical"][1][:2]
    X, _, alpha = checked(tmp_path, "train_categorical", *wrong_n).case.arguments
    assert ([len(row) for row in X], alpha) == ([1, 1], 1)


def test_the_input_shown_can_be_pasted_and_gives_both_answers(tmp_path):
    old, new, _ = MISTAKES["train_bernoulli"][0]
    data = step_data(8, checked(tmp_path, "train_bernoulli", old, new), "en")
    for source, answer in (changed(old, new), data["yours"]), (SOLUTION, data["expected"]):
        namespace = {}
        exec(source, namespace)
        shown = {c: pytest.approx(table) for c, table in eval(answer).items()}
        assert eval(data["input"], namespace) == shown


HEADINGS = {
    "prior": ["Prior"],
    "train_categorical": ["Conditionals"],
    "categorical_log_likelihood": ["Conditionals", "Product"],
    "train_gaussian": ["Densities"],
    "gaussian_log_likelihood": ["Densities", "Product"],
    "train_multinomial": ["Words"],
    "multinomial_log_likelihood": ["Words", "Product"],
    "train_bernoulli": ["Present or absent"],
    "bernoulli_log_likelihood": ["Present or absent", "Product"],
    "posterior": ["Product", "Posterior"],
    "decide": ["Risk", "Decision"],
}


@pytest.mark.parametrize("step", STEPS)
def test_the_working_shown_is_that_of_the_step(step):
    lines = cases_of(step)[0].working("en").splitlines()
    assert [line.partition(":")[0] for line in lines if line[:1].strip()] == HEADINGS[step]


def test_the_working_says_that_it_shows_sigma(tmp_path):
    result = checked(tmp_path, "train_gaussian", *MISTAKES["train_gaussian"][0][:2])
    assert "shows σ, but your pairs hold σ²" in step_data(4, result, "en")["working"]


@pytest.mark.parametrize("model", ["categorical", "multinomial", "bernoulli"])
def test_the_working_of_many_factors_is_only_their_product(model):
    working = cases_of(f"{model}_log_likelihood")[-1].working("en")
    assert working.startswith("Product") and "-831.777" in working  # 1200 ln ½


def test_one_slip_costs_one_step_and_is_told_in_chinese_in_any_locale(tmp_path):
    file = saved(tmp_path, changed("loss[d][c]", "loss[c][d]"))
    result = command(file, "--lang", "zh", env={"LC_ALL": "C"})
    assert result.returncode == 1
    for expected in "损失矩阵转置了", "条件风险：", "共 11 步，10 步正确。":
        assert expected in result.stdout
