"""purenb against its peers. Both start from the same lists, strings or file, and must agree."""

import json
import re
import subprocess
from collections import Counter
from functools import partial
from pathlib import Path

import nltk
import numpy as np
from river import naive_bayes as river
from sklearn import naive_bayes as sk
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OrdinalEncoder

import purenb as nb

from . import data
from .timing import best_times, duration, heading, line, peak_megabytes, python

WEKA = Path("/usr/share/java/weka.jar")  # from Debian's package
MAIN_JOB = """
from sklearn.datasets import load_breast_cancer
from sklearn.model_selection import train_test_split
from sklearn.naive_bayes import GaussianNB
X, X_test, y, y_test = train_test_split(*load_breast_cancer(return_X_y=True), random_state=38)
print(f"{GaussianNB().fit(X, y).score(X_test, y_test):.3f}")
"""
FIT_A_FILE = """
import pickle, sys, pandas
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.preprocessing import OrdinalEncoder
table = pandas.read_csv(sys.argv[1])
y, numbers = table.pop("label"), table.select_dtypes("number")
encoder = OrdinalEncoder()
codes = encoder.fit_transform(table.drop(columns=numbers.columns))
a, b = GaussianNB().fit(numbers, y), CategoricalNB().fit(codes, y)
with open(sys.argv[2], "wb") as file:
    pickle.dump((encoder, a, b), file)
joint = a.predict_joint_log_proba(numbers[:9]) + b.predict_joint_log_proba(codes[:9])
print((joint - b.class_log_prior_).tolist())
"""


def same(a, b):
    np.testing.assert_allclose(a, b, rtol=1e-9, atol=1e-9)


def same_labels(share):
    """For peers whose estimates differ a little from the textbook's."""

    def check(a, b):
        assert np.mean(np.array(a) == np.array(b)) >= share

    return check


def same_classes(a, b):
    """For a peer that splits words in another way."""
    same_labels(0.99)(np.argmax(a, axis=1), np.argmax(b, axis=1))


def race(job, peer, target, ours, theirs, agree=same):
    agree(ours(), theirs())
    a, b = best_times(ours, theirs)
    line(job, peer, duration(a), duration(b), f"{b / a:.2f}×", f"{target}×" if target else "")


def processes(scratch):
    def prints_the_score(a, b):
        assert b.strip() in a

    ours, theirs = ["-m", "purenb", "evaluate", "breast-cancer", "--seed", 38], ["-c", MAIN_JOB]
    jobs = lambda: python(*ours), lambda: python(*theirs)
    race("Main job, whole process", "scikit-learn", 20, *jobs, prints_the_score)
    a, b = peak_megabytes(*ours), peak_megabytes(*theirs)
    line(
        "Main job, peak memory", "scikit-learn", f"{a:.1f} MB", f"{b:.0f} MB", f"{b / a:.2f}×", "8×"
    )

    X, y = data.mixed(30_000)
    table, model = scratch / "mixed.csv", scratch / "model.json"
    data.write_csv(table, X, y)
    race(
        "`purenb fit`, 30,000 × 12 mixed CSV",
        "pandas + scikit-learn",
        5,
        lambda: python("-m", "purenb", "fit", table, "--target", "label", "-o", model),
        lambda: python("-c", FIT_A_FILE, table, scratch / "model.pickle"),
        lambda _, joints: same(nb.load(model).predict_joint_log_proba(X[:9]), json.loads(joints)),
    )


def gaussian():
    X, y = nb.datasets.load_breast_cancer(return_X_y=True)
    ours, theirs, stream = nb.GaussianNB(smoothing_cap=None), sk.GaussianNB(), river.GaussianNB()
    ours.fit(X, y), theirs.fit(X, y)
    doubt = [abs(p - 0.5) for p, _ in ours.predict_proba(X)]
    at = doubt.index(min(doubt))  # the row on which agreement means most
    job, row = "Gaussian `predict_proba`, one row of 30", [X[at]]
    race(
        job, "scikit-learn", 12, lambda: ours.predict_proba(row), lambda: theirs.predict_proba(row)
    )

    records = [dict(enumerate(x)) for x in X]
    for record, label in zip(records, y):
        stream.learn_one(record, label)
    unbiased = nb.GaussianNB(ddof=1, var_smoothing=0).fit(records, y)
    race(
        job + ", as a dict",
        "river",
        5,
        lambda: unbiased.predict_proba([records[at]])[0][0],
        lambda: stream.predict_proba_one(records[at])[0],
        lambda a, b: np.testing.assert_allclose(a, b, atol=1e-3),  # river pads each density
    )
    large = data.measurements(50_000)
    for size, (rows, labels), target in ("569 × 30", (X, y), 2), ("50,000 × 30", large, 1):
        fitting(f"Gaussian `fit`, {size}", target, ours, theirs, rows, labels)
    predicting("Gaussian `predict_proba`, 50,000 × 30", 0.3, ours, theirs, large[0])
    X, y = data.measurements(10_000, classes=20)
    fitting("Gaussian `fit`, 10,000 × 30, 20 classes", None, ours, theirs, X, y)
    predicting("Gaussian `predict_proba`, 10,000 × 30, 20 classes", None, ours, theirs, X)


def counts():
    for classes in 2, 20:
        X, y = data.counts(10_000, classes=classes)
        for name in "MultinomialNB", "BernoulliNB":
            ours, theirs = getattr(nb, name)(), getattr(sk, name)()
            size, target = (
                f"10,000 × 30, {classes} classes",
                (name, classes) == ("MultinomialNB", 2),
            )
            fitting(f"{name} `fit`, {size}", None, ours, theirs, X, y)
            predicting(f"{name} `predict_proba`, {size}", target and 0.4, ours, theirs, X)


def fitting(job, target, ours, theirs, X, y):
    """The one prediction makes each side finish any work that it has put off."""
    arrays = np.array(X), np.array(y)
    for peer, given, goal in (
        ("scikit-learn", (X, y), target),
        ("the same, on arrays", arrays, None),
    ):
        race(
            job,
            peer,
            goal,
            lambda: ours.fit(X, y).predict_proba(X[:1]),
            lambda given=given: theirs.fit(*given).predict_proba(given[0][:1]),
        )


def predicting(job, target, ours, theirs, X):
    for peer, rows, goal in ("scikit-learn", X, target), ("the same, on arrays", np.array(X), None):
        race(job, peer, goal, lambda: ours.predict_proba(X), lambda r=rows: theirs.predict_proba(r))


class NLTK:
    def fit(self, X, y):
        self.model = nltk.NaiveBayesClassifier.train(
            [(dict(enumerate(x)), c) for x, c in zip(X, y)]
        )
        return self

    def predict_proba(self, X):
        found = self.model.prob_classify_many([dict(enumerate(x)) for x in X])
        return [[each.prob(c) for c in sorted(each.samples())] for each in found]


def text_and_categories(folder):
    def versus(job, peer, target, ours, theirs, X, y, agree=same):
        """Both steps together, and then each apart. The rows to predict are those learned."""
        whole = [lambda new=new: new().fit(X, y).predict_proba(X) for new in (ours, theirs)]
        race(f"{job}: `fit`, then `predict_proba`", peer, target, *whole, agree)
        fits = [lambda new=new: new().fit(X, y).predict_proba(X[:1]) for new in (ours, theirs)]
        race(f"{job}: `fit`", peer, None, *fits, agree)
        predictions = [partial(new().fit(X, y).predict_proba, X) for new in (ours, theirs)]
        race(f"{job}: `predict_proba`", peer, None, *predictions, agree)

    def pipeline(*steps):
        return lambda: make_pipeline(*[step() for step in steps])

    texts, table, peer = data.sms(folder), data.mushrooms(folder), "scikit-learn"
    theirs = pipeline(CountVectorizer, sk.MultinomialNB)
    versus("Text", peer, 1.3, nb.TextNB, theirs, *texts, same_classes)
    versus("Text, 20 classes", peer, None, nb.TextNB, theirs, *data.messages(5574, classes=20))
    ours, theirs = (
        partial(nb.TextNB, event_model="bernoulli"),
        pipeline(CountVectorizer, sk.BernoulliNB),
    )
    versus("Bernoulli text", peer, None, ours, theirs, *texts, same_classes)
    theirs, many = pipeline(OrdinalEncoder, sk.CategoricalNB), data.categories(8124, classes=20)
    versus("Categories", peer, 2, nb.CategoricalNB, theirs, *table)
    versus("Categories, 20 classes", peer, None, nb.CategoricalNB, theirs, *many)
    ours = partial(nb.CategoricalNB, alpha=0.5, prior_alpha=0.5)
    versus("Categories", "NLTK", 8, ours, NLTK, *table)


def weka(folder, scratch):
    """Ten-fold AODE, as whole processes. Their folds differ, so their accuracies may a little."""
    if not (folder and WEKA.exists()):
        return
    X, y = data.mushrooms(folder)
    data.write_arff(mushrooms := scratch / "mushrooms.arff", X, y)
    for name, path, target in (
        ("votes", folder / "uci" / "vote.arff", 1),
        ("mushrooms", mushrooms, 0.5),
    ):
        ours = "-m", "purenb", "evaluate", path, "--model", "aode", "--folds", 10, "--json"
        theirs = ["java", "-cp", WEKA, "weka.classifiers.bayes.AODE", "-t", path, "-v", "-o"]
        race(
            f"Ten-fold AODE, {name}, whole process",
            "Weka",
            target,
            lambda ours=ours: json.loads(python(*ours))["accuracy"],
            lambda theirs=theirs: subprocess.check_output(theirs, text=True),
            lambda a, b: np.testing.assert_allclose(
                100 * a, float(re.search(r"(\S+) +%", b)[1]), atol=1
            ),
        )


def online(folder):
    def versus(job, new, new_river, X, y, warm, share):
        def ours():
            model, predictions = new().partial_fit(X[:warm], y[:warm]), []
            for x, c in zip(X[warm:], y[warm:]):
                predictions += model.predict([x])
                model.partial_fit([x], [c])
            return predictions

        def theirs():
            model, predictions = new_river(), []
            for i, (x, c) in enumerate(zip(X, y)):
                if i >= warm:
                    predictions.append(model.predict_one(x))
                model.learn_one(x, c)
            return predictions

        race(f"Predict then learn, {job}", "river", 2, ours, theirs, same_labels(share))

    X, y = nb.datasets.load_breast_cancer(return_X_y=True)
    records = [dict(enumerate(x)) for x in X]
    versus("569 rows of 30 numbers", nb.GaussianNB, river.GaussianNB, records, y, 25, 0.98)
    texts, y = data.sms(folder)
    bags = [dict(Counter(nb.tokenize(text))) for text in texts[:2000]]
    versus("2,000 bags of words", nb.MultinomialNB, river.MultinomialNB, bags, y[:2000], 25, 0.97)


def run(folder, scratch, only):
    heading("Job", "Against", "purenb", "Peer", "Ratio", "Target")
    groups = {
        "processes": lambda: processes(scratch),
        "gaussian": gaussian,
        "counts": counts,
        "text": lambda: text_and_categories(folder),
        "weka": lambda: weka(folder, scratch),
        "online": lambda: online(folder),
    }
    for name, group in groups.items():
        if name in only:
            group()
