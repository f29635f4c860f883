"""Use all of purenb with the standard library alone. Every environment runs this same file.

Its argument is the folder or archive to import purenb from.
"""

import contextlib
import gzip
import io
import os
import sys
import tempfile
from math import exp, isclose


def command(*arguments):
    from purenb.cli import main

    out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8") for _ in range(2))
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = main(list(arguments))
    out.seek(0), err.seek(0)
    assert status == 0, err.read()
    return out.read()


def use_everything(scratch):
    import purenb as nb

    def check_joints(model, row, expected):
        nb.save(model, path)
        for each in model, nb.load(path):
            joints = [exp(score) for score in each.predict_joint_log_proba([row])[0]]
            assert all(map(isclose, joints, expected)), joints
        assert "式" in str(model.explain(row)) and "<table" in model.summary().to_html()

    path = os.path.join(scratch, "model.json")
    for name in nb.__all__:
        getattr(nb, name)

    X, y = nb.datasets.load_breast_cancer(return_X_y=True)
    X, X_test, y, y_test = nb.train_test_split(X, y, random_state=38)
    assert nb.GaussianNB().fit(X, y).score(X_test, y_test) == 135 / 143
    assert nb.GaussianBayes().fit(X, y).score(X_test, y_test) == 137 / 143

    X, y = nb.datasets.load_watermelon(return_X_y=True)
    model = nb.MixedNB(alpha=0, ddof=1, var_smoothing=0).fit(X, y)
    check_joints(model, X[0], [6.85842403e-5, 0.05237871893])

    X = [
        "Chinese Beijing Chinese",
        "Chinese Chinese Shanghai",
        "Chinese Macao",
        "Tokyo Japan Chinese",
    ]
    y, query = [1, 1, 1, 0], "Chinese Chinese Chinese Tokyo Japan"
    check_joints(nb.TextNB().fit(X, y), query, [8 / 59049, 81 / 268912])
    check_joints(nb.TextNB(event_model="bernoulli").fit(X, y), query, [16 / 729, 81 / 15625])
    check_joints(nb.MultinomialNB(alpha=0).fit([[2, 0], [1, 1]], [0, 1]), [1, 0], [1 / 2, 1 / 4])

    cells = nb.MinimumRisk(nb.CategoricalNB(alpha=0, class_prior=[0.9, 0.1]), [[0, 6], [1, 0]])
    cells.fit([["x"], ["o"]] * 2, [0, 0, 1, 1], [1, 4, 2, 3])
    assert all(map(isclose, cells.risk([["x"]])[0], [12 / 11, 9 / 11]))

    prior, stain = {"normal": 0.9, "abnormal": 0.1}, {"normal": 0.2, "abnormal": 0.4}
    assert "9/11" in str(nb.decide(prior, stain, lang="zh"))
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]] * 5, [0, 1, 1, 0] * 5
    for model in nb.AODE(), nb.TAN(), nb.AutoBayes():
        nb.save(model.fit(X, y), path)
        assert nb.load(path).predict(X) == y

    assert "0.944" in command("evaluate", "breast-cancer", "--seed", "38")
    table = os.path.join(scratch, "table.csv")
    with open(table, "w", encoding="utf-8") as file:
        file.write("色泽;好瓜\n青绿;是\n青绿;是\n浅白;否\n浅白;否\n")
    command("fit", table, "--target", "好瓜", "-o", path)
    assert [line[0] for line in command("predict", path, table).splitlines()[1:]] == list(
        "是是否否"
    )
    assert "3/4" in command("explain", path, "色泽=青绿")
    with gzip.open(table, "wt", encoding="utf-8") as file:
        file.write('{"色泽": "青绿", "好瓜": "是"}\n')
    command("update", path, table, "-o", path)
    assert "1 of 1" in command("score", path, table)
    assert "4/5" in command("explain", path, "--file", table, "--row", "1")


def refuse_the_network(event, _):
    assert not event.startswith("socket."), event


def main(location):
    sys.path.insert(0, location)
    if hasattr(sys, "addaudithook"):
        sys.addaudithook(refuse_the_network)
    before = set(sys.modules)
    with tempfile.TemporaryDirectory() as scratch:
        use_everything(scratch)
    assert sys.modules["purenb"].__file__.startswith(location)
    for name in set(sys.modules) - before:
        file = getattr(sys.modules[name], "__file__", None) or ""
        assert "-packages" not in file, f"{name} is not in the standard library"
    assert "purenb.interop" not in sys.modules
    print("ok:", sys.implementation.name, sys.version.split()[0], sys.platform)


if __name__ == "__main__":
    main(sys.argv[1])
