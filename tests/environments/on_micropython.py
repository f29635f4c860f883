"""Export models of numbers and categories, and compare their answers on MicroPython with ours.

Run it as: python3 -m tests.environments.on_micropython PATH-OF-MICROPYTHON
"""

import ast
import io
import math
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import purenb as nb

PROGRAM = """
import model
print([(model.predict(row), model.predict_proba(row)) for row in {rows!r}])
try:
    model.predict({bad!r})
except ValueError:
    pass
else:
    raise SystemExit(1)
"""
FILE = "size;town;y\n1,5;Oslo;a\n2,5;Bern;a\n7;青绿;b\n1.200,5;café;b\n"


def cases():
    """(a model, rows for it, the same rows for its exported file)."""
    flowers, species = nb.datasets.load_iris(return_X_y=True)
    counts = [[round(x) for x in row] for row in flowers]
    melons, good = nb.datasets.load_watermelon(return_X_y=True)
    loss = {c: {d: int(c != d) for d in good} for c in good}
    for model, X, y in [
        *[(new(), melons, good) for new in (nb.MixedNB, nb.AODE, nb.TAN, nb.AutoBayes)],
        (nb.MinimumRisk(nb.Calibrated(nb.MixedNB()), loss), melons, good),
        *[(new(), flowers, species) for new in (nb.GaussianNB, nb.GaussianBayes, nb.AutoBayes)],
        *[(new(), counts, species) for new in (nb.CategoricalNB, nb.ComplementNB)],
        (nb.CategoricalNB(), flowers[50:], species[50:]),  # many values have the same count
        (nb.BernoulliNB(binarize=2), counts, species),
        (nb.MultinomialNB(), counts[:100], species[:100]),
    ]:
        rows = [*X[::7], [None, *X[0][1:]]]
        yield model.fit(X, y), rows, rows
    model = nb.read_table(io.BytesIO(FILE.encode()), "y").fit()
    strings = [{"Size": "3,5", "town": " BERN "}, {"size": "NA", "town": "是"}]
    yield model, [[3.5, "Bern"], [None, "是"]], strings


def main(micropython):
    for model, rows, given in cases():
        with TemporaryDirectory() as folder:
            nb.export(model, Path(folder, "model.py"))
            Path(folder, "main.py").write_text(PROGRAM.format(rows=given, bad=[1] * 99), "utf-8")
            said = subprocess.check_output([micropython, "main.py"], cwd=folder, encoding="utf-8")
        decisions, posteriors = zip(*ast.literal_eval(said))
        assert list(decisions) == model.predict(rows), model
        for found, expected in zip(posteriors, model.predict_proba(rows)):
            assert math.dist(found, expected) < 1e-9, model
    print("exported models give the same answers on MicroPython")


if __name__ == "__main__":
    main(sys.argv[1])
