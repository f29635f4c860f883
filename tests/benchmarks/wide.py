"""purenb alone, on many shapes of input. It needs no package, so it runs on any Python."""

import random
import sys
from functools import partial
from time import perf_counter

import purenb as nb

from . import data
from .timing import best_times, duration, heading, line, peak_megabytes

MODELS = {
    "GaussianNB": (nb.GaussianNB, data.measurements),
    "GaussianBayes": (partial(nb.GaussianBayes, reg_param=0.01), data.measurements),
    "MultinomialNB": (nb.MultinomialNB, data.counts),
    "BernoulliNB": (nb.BernoulliNB, data.counts),
    "CategoricalNB": (nb.CategoricalNB, data.categories),
    "MixedNB": (nb.MixedNB, data.mixed),
    "TextNB": (nb.TextNB, data.messages),
    "Bernoulli TextNB": (partial(nb.TextNB, event_model="bernoulli"), data.messages),
    "TextNB, ngrams=2": (partial(nb.TextNB, ngrams=2), data.messages),
    "ComplementNB": (nb.ComplementNB, data.counts),
    "AODE": (nb.AODE, data.categories),
    "TAN": (nb.TAN, data.categories),
    "Binned": (lambda: nb.Binned(nb.MixedNB()), data.mixed),
    "Calibrated": (lambda: nb.Calibrated(nb.MixedNB()), data.mixed),
    "AutoBayes": (nb.AutoBayes, data.mixed),
}


def time(job):
    return duration(best_times(job, rounds=2)[0])


def shapes(name):
    """Rows, width (for text, the words to draw from) and classes."""
    if "Text" in name:
        return [(10_000, 1000, 2), (10_000, 1000, 20), (100_000, 150_000, 2)]
    wide = {"GaussianBayes": 100, "AODE": 40, "TAN": 40, "AutoBayes": 20}.get(name, 1000)
    return [(10_000, 4, 2), (10_000, 4, 20), (1000, wide, 2), (1000, wide, 20)]


def operations(name, shape, path):
    new, make = MODELS[name]
    X, y = make(*shape, seed=1)
    model = new().fit(X, y)
    width = f"{len(model.vocabulary_):,} words" if "Text" in name else f"{shape[1]:,}"

    def one_row():
        model.partial_fit(X[:1], y[:1]).predict(X[1:2])

    jobs = [
        lambda: new().fit(X, y).predict(X[:1]),
        lambda: model.predict_proba(X[:1000]),
        one_row,
        lambda: str(model.explain(X[0])),
        lambda: model.merge(model),
        lambda: nb.save(model, path),
        lambda: nb.load(path),
    ]
    line(name, f"{shape[0]:,} × {width}", shape[2], *map(time, jobs))


def variations(name):
    """Fitting and predicting, relative to plain lists."""
    new, make = MODELS[name]
    X, y = make(5000, seed=2)
    rng = random.Random(2)
    weights = [rng.random() for _ in y]
    if "Text" in name:
        gaps, mappings = [None if rng.random() < 0.05 else text for text in X], None
    else:
        gaps = [[None if rng.random() < 0.05 else x for x in row] for row in X]
        mappings = [{f"c{j}": x for j, x in enumerate(row)} for row in X]
    cases = [(X, None), (X, weights), (None if name == "GaussianBayes" else gaps, None)]
    times = [
        rows and best_times(lambda r=rows, w=w: new().fit(r, y, w).predict(r), rounds=2)[0]
        for rows, w in [*cases, (mappings, None)]
    ]
    line(name, duration(times[0]), *[f"{t / times[0]:.1f}×" if t else "" for t in times[1:]])


def growth(name):
    """Ten times the rows, drawn again from the same 10,000 so that the model stays one size."""
    import tracemalloc

    new, make = MODELS[name]
    X, y = make(10_000, seed=3)

    def fit(times):
        return new().fit((x for _ in range(times) for x in X), (c for _ in range(times) for c in y))

    def peak(times):
        tracemalloc.start()
        fit(times)
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most / 1e6

    model = fit(1)
    jobs = [
        partial(fit, 1),
        partial(fit, 10),
        partial(model.predict, X),
        partial(model.predict, X * 10),
    ]
    a, b, c, d = best_times(*jobs, rounds=2)
    line(name, f"{b / a:.1f}×", f"{d / c:.1f}×", f"{peak(1):.1f} MB", f"{peak(10):.1f} MB")


def commands(scratch, n):
    table, model = scratch / "table.csv", scratch / "model.json"
    X, y = data.mixed(10_000, seed=4)
    data.write_csv(table, X * (n // 10_000), y * (n // 10_000))
    others = data.other_forms(table)
    fit = ["--target", "label", "-o", model]
    jobs = {
        "fit --model auto": ["fit", table, *fit, "--model", "auto"],
        "fit --model aode": ["fit", table, *fit, "--model", "aode"],
        **{f"fit, {path.suffix}": ["fit", path, *fit] for path in others},
        "fit": ["fit", table, *fit],
        "update": ["update", model, table, "-o", scratch / "new.json"],
        "predict": ["predict", model, table],
        "predict --keep": ["predict", model, table, "--keep", "c6"],
        "score": ["score", model, table],
        "evaluate": ["evaluate", table, "--target", "label"],
        "explain --file": ["explain", model, "--file", table, "--row", 1],
    }
    for name, command in jobs.items():
        start = perf_counter()
        memory = peak_megabytes("-m", "purenb", *command)
        line(name, f"{n:,} × 12", duration(perf_counter() - start), f"{memory:.0f} MB")


def run(scratch, only):
    if "operations" in only:
        operation = "`fit`", "1,000 posteriors", "Learn one, predict one", "`explain`", "`merge`"
        heading("Model", "Rows × width", "Classes", *operation, "`save`", "`load`")
        for name in MODELS:
            for shape in shapes(name):
                operations(name, shape, scratch / "model.json")
    if "variations" in only:
        heading("Model", "Fit and predict 5,000", "Weights", "5% missing", "Mappings")
        for name in MODELS:
            variations(name)
    if "growth" in only and sys.implementation.name == "cpython":  # for tracemalloc
        heading("Model", "`fit` time", "`predict` time", "`fit` memory, 10,000", "100,000 rows")
        for name in MODELS:
            growth(name)
    if "commands" in only:
        heading("Command", "File", "Time", "Peak memory")
        for n in 30_000, 1_000_000:
            commands(scratch, n)
