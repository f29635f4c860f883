"""Error and log loss on a folder of ARFF files, against scikit-learn on the same folds.

At most 2,000 rows a set, classes of under 5 rows removed, 4 stratified folds, and probabilities
clipped at 1e-15. Every model is given the same columns.
"""

import random
import warnings
from collections import Counter
from functools import partial

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.model_selection import StratifiedKFold, train_test_split
from sklearn.naive_bayes import CategoricalNB, GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, OrdinalEncoder, StandardScaler

import purenb as nb

from .timing import heading, line


def load(path):
    table = nb.read_table(path)
    sizes = Counter(table.y)
    rows = [(x, c) for x, c in zip(table.X, table.y) if sizes[c] >= 5]
    X, y = zip(*(random.Random(0).sample(rows, 2000) if len(rows) > 2000 else rows))
    return table.kinds, list(X), list(y)


def frame(kinds, X):
    numbers = [name for name in kinds if kinds[name] == "gaussian"]
    words = [name for name in kinds if name not in numbers]
    table = pd.DataFrame(X).astype(dict.fromkeys(numbers, float))
    table[words] = table[words].astype(object).where(table[words].notna(), "?").astype(str)
    return table, numbers, words


def naive_bayes(kinds, X, y, train, test):
    """Gaussian and categorical naive Bayes. A gap is the mean, or a category of its own."""
    table, numbers, words = frame(kinds, X)
    joints = []
    if numbers:
        imputer = SimpleImputer(keep_empty_features=True).fit(table[numbers].iloc[train])
        values = imputer.transform(table[numbers])
        joints.append(
            GaussianNB().fit(values[train], y[train]).predict_joint_log_proba(values[test])
        )
    if words:
        codes = OrdinalEncoder().fit_transform(table[words]).astype(int)
        model = CategoricalNB(min_categories=codes.max(axis=0) + 1).fit(codes[train], y[train])
        prior = model.class_log_prior_ * bool(numbers)
        joints.append(model.predict_joint_log_proba(codes[test]) - prior)
    scores = np.exp(sum(joints) - sum(joints).max(axis=1, keepdims=True))
    return scores / scores.sum(axis=1, keepdims=True)


def encoded(classifier, kinds, X, y, train, test):
    """A gap is the mean, or a category of its own. Categories are one-hot."""
    table, numbers, words = frame(kinds, X)
    columns = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers),
        (OneHotEncoder(handle_unknown="ignore"), words),
    )
    model = make_pipeline(columns, classifier)
    return model.fit(table.iloc[train], y[train]).predict_proba(table.iloc[test])


def ours(new):
    def run(kinds, X, y, train, test):
        model = new(kinds=kinds).fit([X[i] for i in train], y[train])
        return model.predict_proba([X[i] for i in test])

    return run


MODELS = {
    "scikit-learn's naive Bayes": naive_bayes,
    "Logistic regression": partial(encoded, LogisticRegression(max_iter=2000)),
    "Random forest": partial(encoded, RandomForestClassifier(random_state=0)),
    "MixedNB": ours(nb.MixedNB),
    "Binned(AODE)": ours(lambda kinds: nb.Binned(nb.AODE(kinds=kinds))),
    "AutoBayes": ours(nb.AutoBayes),
}


def measure(model, kinds, X, labels):
    y, errors, losses = np.unique(labels, return_inverse=True)[1], [], []
    for train, test in StratifiedKFold(4, shuffle=True, random_state=0).split(X, y):
        posteriors = model(kinds, X, y, train, test)
        errors += list(posteriors.argmax(axis=1) != y[test])
        losses += list(-np.log(np.maximum(posteriors[np.arange(len(test)), y[test]], 1e-15)))
    return np.mean(errors), np.mean(losses)


def run(folder):
    warnings.simplefilter("ignore")
    heading("Error; log loss", *MODELS)
    results = []
    for path in sorted(folder.glob("*.arff")):
        data = load(path)
        results.append([measure(model, *data) for model in MODELS.values()])
        line(path.stem, *(f"{error:.3f}; {loss:.3f}" for error, loss in results[-1]))
    line("Mean", *(f"{error:.3f}; {loss:.3f}" for error, loss in np.mean(results, axis=0)))


TEXTS = {  # file name → how to read it
    "SMSSpamCollection": {"target": 1, "header": False},
    "waimai_10k.csv": {"target": "label"},
    "banking77_train.csv": {"target": "last"},
}


def run_texts(folder):
    """Accuracy and log loss on a quarter of each file. Every model gets the same words."""
    words = partial(TfidfVectorizer, analyzer=nb.tokenize)
    models = {
        "TF-IDF, logistic regression": lambda: make_pipeline(words(), LogisticRegression()),
        "The same, alpha = 0.1": lambda: make_pipeline(
            words(), LogisticRegression(alpha=0.1, max_iter=500)
        ),
        "MixedNB": partial(nb.MixedNB, kinds={0: "text"}),
        "AutoBayes": partial(nb.AutoBayes, kinds={0: "text"}),
    }
    heading("Accuracy; log loss", *models)
    for name, options in TEXTS.items():
        if (folder / name).exists():
            table = nb.read_table(folder / name, **options)
            texts = [text or "" for row in table.X for text in row.values()]
            X, X_test, y, truth = train_test_split(texts, table.y, random_state=0)
            cells = []
            for new in models.values():
                model = new()
                takes_cells = hasattr(model, "kinds")
                rows = [list(zip(each)) if takes_cells else each for each in (X, X_test)]
                model.fit(rows[0], y)
                loss = log_loss(truth, model.predict_proba(rows[1]), labels=model.classes_)
                cells.append(f"{model.score(rows[1], truth):.3f}; {loss:.3f}")
            line(name, *cells)
