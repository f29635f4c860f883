"""Every classifier, with a way to make rows for it."""

import random
from pathlib import Path

import pytest

import purenb as nb

WORDS = ["win", "cash", "lunch", "noon", "好吃", "now", "call", "ok"]
REAL_FILES = Path(__file__).parents[3] / "shared" / "data"
needs_real_files = pytest.mark.skipif(not REAL_FILES.is_dir(), reason="the real files are absent")


def measurements(rng, k):
    return [rng.gauss(k, 1), rng.gauss(100 - k, 5), rng.gauss(0, 1e-3 * (k + 1))]


def counts(rng, k):
    return [rng.randrange(2 + k), rng.randrange(3), rng.randrange(5 - k), rng.randrange(2)]


def bag(rng, k):
    return {word: rng.randrange(3) for word in rng.sample(WORDS[k:], 3)}


def categories(rng, k):
    return [rng.choice("abcd"[k:]), rng.randrange(2 + k), rng.choice([(1, 2), True, "x"])]


def sentence(rng, k):
    return " ".join(rng.choices(WORDS[k:], k=rng.randrange(8, 12)))


def record(rng, k):
    return {
        "size": rng.gauss(k, 1),
        "rooms": rng.randrange(3 + k),
        "flag": rng.randrange(2),
        "sky": rng.choice("abcd"[k:]),
        "note": sentence(rng, k),
    }


def with_gaps(make):
    def row(rng, k):
        cells = make(rng, k)
        if rng.random() > 0.25:
            return cells
        if isinstance(cells, str):
            return None
        key = rng.choice(list(cells) if isinstance(cells, dict) else range(len(cells)))
        cells[key] = rng.choice([None, float("nan")])
        return cells

    return row


MODELS = {
    "gaussian": (nb.GaussianNB, with_gaps(measurements)),
    "full": (nb.GaussianBayes, measurements),
    "shared": (lambda: nb.GaussianBayes(shared_covariance=True), measurements),
    "multinomial": (nb.MultinomialNB, with_gaps(counts)),
    "multinomial-mappings": (nb.MultinomialNB, with_gaps(bag)),
    "bernoulli": (nb.BernoulliNB, with_gaps(counts)),
    "bernoulli-mappings": (nb.BernoulliNB, with_gaps(bag)),
    "categorical": (nb.CategoricalNB, with_gaps(categories)),
    "mixed": (nb.MixedNB, with_gaps(record)),
    "aode": (nb.AODE, with_gaps(record)),
    "tan": (nb.TAN, with_gaps(record)),
    "complement": (nb.ComplementNB, with_gaps(counts)),
    "text-ngrams": (lambda: nb.TextNB(ngrams=2), with_gaps(sentence)),
    "text": (nb.TextNB, with_gaps(sentence)),
    "text-bernoulli": (lambda: nb.TextNB(event_model="bernoulli"), with_gaps(sentence)),
}
every_model = pytest.mark.parametrize("name", MODELS)


def sample(name, seed=0, n=45):
    """An unfitted model, with rows and labels for it."""
    new, row = MODELS[name]
    rng = random.Random(seed)
    codes = [i % 3 for i in range(n)]
    rng.shuffle(codes)
    return new(), [row(rng, k) for k in codes], ["abc"[k] for k in codes]


def close(table, tolerance=1e-9):
    return [pytest.approx(list(row), abs=tolerance, rel=0) for row in table]
