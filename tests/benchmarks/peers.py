"""purenb against its peers. Both start from the same lists, strings or file, and must agree."""

import json
from collections import Counter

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
        job, "scikit-learn", 15, lambda: ours.predict_proba(row), lambda: theirs.predict_proba(row)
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


def counts():
    X, y = data.counts(10_000)
    for name in "MultinomialNB", "BernoulliNB":
        ours, theirs = getattr(nb, name)(), getattr(sk, name)()
        fitting(f"{name} `fit`, 10,000 × 30", None, ours, theirs, X, y)
        predicting(f"{name} `predict_proba`, 10,000 × 30", None, ours, theirs, X)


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


def train_and_classify(new, X, y):
    X_train, X_test, y_train, _ = nb.train_test_split(X, y, random_state=0)
    return lambda: new().fit(X_train, y_train).predict(X_test)


class NLTK:
    def fit(self, X, y):
        self.model = nltk.NaiveBayesClassifier.train(
            [(dict(enumerate(x)), c) for x, c in zip(X, y)]
        )
        return self

    def predict(self, X):
        return self.model.classify_many([dict(enumerate(x)) for x in X])


def text_and_categories(folder):
    def versus(job, peer, target, ours, theirs, rows, share):
        jobs = train_and_classify(ours, *rows), train_and_classify(theirs, *rows)
        race(f"{job}, train and classify", peer, target, *jobs, same_labels(share))

    def pipeline(*steps):
        return lambda: make_pipeline(*[step() for step in steps])

    texts, table = data.sms(folder), data.mushrooms(folder)
    theirs = pipeline(CountVectorizer, sk.MultinomialNB)
    versus("Text", "CountVectorizer + MultinomialNB", 2, nb.TextNB, theirs, texts, 1)
    ours = lambda: nb.TextNB(event_model="bernoulli")  # noqa: E731
    theirs = pipeline(CountVectorizer, sk.BernoulliNB)
    versus("Bernoulli text", "CountVectorizer + BernoulliNB", None, ours, theirs, texts, 1)
    theirs = pipeline(OrdinalEncoder, sk.CategoricalNB)
    versus("Categories", "OrdinalEncoder + CategoricalNB", 2.5, nb.CategoricalNB, theirs, table, 1)
    ours = lambda: nb.CategoricalNB(alpha=0.5, prior_alpha=0.5)  # noqa: E731
    versus("Categories", "NLTK", 8, ours, NLTK, table, 1)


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
        "online": lambda: online(folder),
    }
    for name, group in groups.items():
        if name in only:
            group()
