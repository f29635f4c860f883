"""Exported models against scikit-learn's `predict_proba`, from the same lists."""

import runpy

from sklearn import naive_bayes as sk
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

import purenb as nb

from . import data
from .peers import race, same, same_classes
from .timing import best_times, duration, line, python


def versus(job, targets, ours, theirs, table, path):
    X, y = table
    nb.export(ours.fit(X, y), path)
    theirs.fit(X, y)
    score = runpy.run_path(str(path))["predict_proba"]
    for size, rows, target in zip(("in bulk", "one row"), (X, X[:1]), targets):
        race(
            f"Exported: {job}, {size}",
            "scikit-learn",
            target,
            lambda rows=rows: list(map(score, rows)),
            lambda rows=rows: theirs.predict_proba(rows),
            same_classes if isinstance(ours, nb.TextNB) else same,
        )
    ours, theirs = best_times(
        lambda: python(path), lambda: python("-c", "import sklearn.naive_bayes")
    )
    job = f"Exported: {job}, start and import {path.stat().st_size / 1000:.0f} KB"
    line(job, "its import", duration(ours), duration(theirs), f"{theirs / ours:.2f}×", "")


def run(folder, scratch):
    for n in 2, 20:
        table = data.mushrooms(folder) if n == 2 else data.categories(8124, classes=n)
        texts = data.sms(folder) if n == 2 else data.messages(5574, classes=n)
        categories = make_pipeline(OrdinalEncoder(), sk.CategoricalNB())
        words = make_pipeline(CountVectorizer(), sk.MultinomialNB())
        counts, numbers = data.counts(10_000, classes=n), data.measurements(10_000, classes=n)
        for job, target, *rest in [
            ("categories", 3, nb.CategoricalNB(), categories, table),
            ("text", 1.5, nb.TextNB(), words, texts),
            ("counts", 0.6, nb.MultinomialNB(), sk.MultinomialNB(), counts),
            ("Gaussians", 0.5, nb.GaussianNB(smoothing_cap=None), sk.GaussianNB(), numbers),
        ]:
            targets = (target, 50) if n == 2 else (None, None)
            versus(f"{job}, {n} classes", targets, *rest, scratch / "model.py")
