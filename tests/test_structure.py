"""The shape of the package: which part may know of which, and that the formulas really run."""

import ast
import copy
import inspect
import sys
from graphlib import TopologicalSorter
from importlib import import_module
from operator import attrgetter
from pathlib import Path

import purenb as nb
from derivations.registry import FORMULAS
from purenb.classifiers import MODULES
from purenb.classifiers.base import Classifier
from purenb.datasets import load_iris
from purenb.likelihoods.base import Density, Likelihood

from .library.samples import MODELS, every_model, sample

ROOT = Path(nb.__file__).parent
FILES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in ROOT.rglob("*.py")}
HELPERS = {"errors", "calls"}
MAY_IMPORT = {
    "maths": set(),
    "likelihoods": {"maths", *HELPERS},
    "inputs": {"maths", "likelihoods", *HELPERS},
    "explain": {"maths", "likelihoods", "inputs", "terminal", *HELPERS},
}


def part(path):
    return path.relative_to(ROOT).parts[0].removesuffix(".py")


def imports(path):
    """Every file that this one imports: at the top, inside a function, or only for its types."""
    for node in ast.walk(FILES[path]):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for name in node.names:
                places = [base / f"{name.name}.py", base / name.name / "__init__.py"]
                places += [base.with_suffix(".py"), base / "__init__.py"]
                found = next(each for each in places if each in FILES)
                if found != ROOT / "__init__.py":  # which is asked only for the version
                    yield found


def test_no_import_cycle_between_files_or_between_parts():
    files = {path: set(imports(path)) for path in FILES}
    parts = {part(path): set() for path in FILES}
    for path, imported in files.items():
        parts[part(path)] |= set(map(part, imported)) - {part(path)}
    for graph in files, parts:
        assert len(list(TopologicalSorter(graph).static_order())) == len(graph)
    for name, allowed in MAY_IMPORT.items():
        assert parts[name] <= allowed


def test_only_the_classifiers_use_their_private_members():
    private = [
        f"{path.name}: {node.attr}"
        for path, tree in FILES.items()
        for node in ast.walk(tree)
        if part(path) != "classifiers" and isinstance(node, ast.Attribute)
        if node.attr.startswith("_") and not node.attr.endswith("__")
        if ast.unparse(node.value) != "self"
        if node.attr not in ("_replace", "_asdict", "_make", "_fields", "_field_defaults")
    ]
    assert not private


def subclasses(kind):
    """All those in purenb. Asking for the public names imports them."""
    assert all(getattr(nb, name) for name in MODULES)
    below = [each for each in kind.__subclasses__() if each.__module__.startswith("purenb")]
    return [*below, *(other for each in below for other in subclasses(each))]


def test_a_likelihood_is_its_statistics_and_its_estimate():
    def methods(kind):
        return {name for name, each in vars(kind).items() if callable(each)} - {"__init__"}

    assert (methods(Likelihood), methods(Density)) == ({"statistics", "estimate"}, {"log_density"})
    steps_of_an_estimate = {"covariance", "smoothing"}
    for kind in subclasses(Likelihood):
        assert methods(kind) <= methods(Likelihood) | steps_of_an_estimate, kind


def test_the_mathematics_knows_nothing_of_files_or_copies():
    for path, tree in FILES.items():
        if part(path) in ("maths", "likelihoods"):
            nodes = list(ast.walk(tree))
            modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
            modules |= {
                n.name for node in nodes if isinstance(node, ast.Import) for n in node.names
            }
            assert modules.isdisjoint(["json", "pickle", "copy", "os"]), path


def test_learning_merging_and_saving_are_written_once():
    for kind in subclasses(Classifier):
        own = vars(kind).keys() & {"fit", "partial_fit", "merge", "to_save", "restore", "_become"}
        assert not own or kind is nb.BayesClassifier, kind  # which refuses to learn


@every_model
def test_statistics_are_a_tree_that_no_likelihood_changes(name):
    def leaves(tree):
        return [x for each in tree.values() for x in leaves(each)] if type(tree) is dict else [tree]

    model, X, y = sample(name)
    trees = model.partial_fit(X, y).learned_.by_class, model.learned_.overall
    before = copy.deepcopy(trees)
    model.predict(X), model.explain(X[0]), model.summary()
    assert trees == before
    kinds = {type(leaf).__name__ for tree in trees for leaf in leaves(tree)}
    assert kinds <= {"int", "float", "Moments", "JointMoments"}


def test_every_listed_classifier_is_public():
    assert {getattr(nb, name).__name__ for name in MODULES} <= set(nb.__all__)


def test_the_classifiers_call_every_function_that_the_index_names():
    named = set()
    for formula in FORMULAS.values():
        for *module, name in (dotted.split(".", 3) for dotted in formula.code):
            thing = attrgetter(name)(import_module(".".join(module)))
            named.add((thing.__init__ if inspect.isclass(thing) else thing).__code__)
    called = set()
    sys.setprofile(lambda frame, event, _: called.add(frame.f_code))
    try:
        for name in MODELS:
            model, X, y = sample(name)
            model.fit(X, y).merge(model).predict(X)
            model.predict_log_proba(X)
            nb.MinimumRisk(model, {"go": dict.fromkeys("abc", 1)}).predict(X)
        nb.MultinomialNB(alpha=[1, 2]).fit([[1, 0], [0, 1]], [0, 1]).predict([[1, 1]])
        nb.MixedNB(kinds={0: "poisson"}).fit([[1], [4]], [0, 1]).predict([[2]])
        nb.GaussianNB().fit([[1], [4]], [0, 1])
        line = nb.GaussianNB().fit([[1], [2], [4], [7]], [0, 0, 1, 1])
        nb.em(nb.GaussianNB(), [[1], [2], [4], [7], [3]], [0, 0, 1, 1, None])
        nb.Calibrated(nb.GaussianNB()).fit([[x] for x in range(10)], [0, 1] * 5)
        nb.boundary(line)
        nb.boundary(nb.BernoulliNB().fit([[0], [1]], [0, 1]))
        nb.AutoBayes().fit(*load_iris(return_X_y=True)).predict([[5, 3, 4, 1]])
        nb.bayes_risk(line)
    finally:
        sys.setprofile(None)
    # This is what the estimates maximise. It is not a step of a prediction.
    assert {code.co_name for code in named - called} == {"log_likelihood"}
