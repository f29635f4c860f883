import copy
import datetime
import json
import os
from decimal import Decimal
from fractions import Fraction
from math import inf
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import purenb as nb
from purenb.modelfile import checksum

from .samples import MODELS, close, every_model, sample
from .test_distributions import Exponential

KEPT = Path(__file__).parent / "models"
CORRECTED = ["gaussian-spikes", "tan-empty-first"]  # see the changelog


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("models") / "model.json"


def reloaded(model, path, **options):
    nb.save(model, path)
    return nb.load(path, **options)


@every_model
def test_a_loaded_model_predicts_identically_and_goes_on_learning(name, path):
    model, X, y = sample(name)
    model.partial_fit(X, y, classes=list("abcd"), sample_weight=[0.1 * (i + 1) for i in range(45)])
    loaded = reloaded(model, path)
    assert (type(loaded), loaded.get_params()) == (type(model), model.get_params())
    assert loaded.predict_joint_log_proba(X) == model.predict_joint_log_proba(X)
    more = sample(name, 1)[1:]
    # A text column is saved as its words, so its weights are then added up in another order.
    expected = close(model.partial_fit(*more).predict_proba(X), 1e-14 * hasattr(model, "kinds"))
    assert loaded.partial_fit(*more).predict_proba(X) == expected
    with pytest.raises(ValueError, match="not among classes"):
        loaded.partial_fit(X[:1], ["e"])


@pytest.mark.parametrize("name", [*MODELS, "minimum-risk", *CORRECTED])
def test_version_1_files_still_open(name):
    """Each file was saved from the rows beside it. Never rewrite them."""
    case = json.loads((KEPT / "v1" / f"{name}.rows.json").read_text(encoding="utf-8"))
    loaded = nb.load(KEPT / "v1" / f"{name}.json")
    fresh = type(loaded)(**loaded.get_params(deep=False)).fit(case["X"], case["y"])
    assert loaded.predict_proba(case["X"]) == close(fresh.predict_proba(case["X"]))
    assert loaded.predict(case["X"]) == fresh.predict(case["X"])


@pytest.mark.parametrize(
    "answers", sorted(KEPT.glob("v*/*.answers.json")), ids=lambda p: f"{p.parent.name}/{p.name}"
)
def test_a_kept_file_predicts_and_learns_as_in_the_release_that_wrote_it(answers, path):
    """Beside each file are the posteriors that its release gave. Never rewrite them."""
    case, name = json.loads(answers.read_bytes()), answers.name.replace(".answers", "")
    code = {"distributions": [Exponential()]}
    code |= {"tokenizer": str.split} if name == "own-tokenizer.json" else {}
    loaded = nb.load(answers.with_name(name), **code)
    for model in reloaded(loaded, path, **code), loaded:
        assert model.predict_proba(case["X"]) == close(case["posteriors"], 1e-12)
        assert "h(x) = " in str(model.explain(case["X"][0])) and "P(c)" in str(model.summary())
        model.partial_fit(case["X"], case["y"])
        assert model.predict_proba(case["X"]) == close(case["after_learning"], 1e-12)


@pytest.mark.parametrize(
    "values",
    [
        [1, 2**70],
        ["1", "\ud800好"],
        [False, True],
        [1.0, 2.0],
        [(1, ("a", None)), (2, b"\xff")],
        [Decimal("1.0"), Decimal(2)],
        [Fraction(1), Fraction(2)],
        [datetime.date(2020, 1, 1), datetime.date(2021, 1, 1)],
    ],
    ids=ascii,
)
def test_labels_categories_and_names_keep_their_types(values, path):
    X = [{values[0]: value, "other": other} for value, other in zip(values, [inf, frozenset([1])])]
    model = nb.CategoricalNB(class_prior=dict.fromkeys(values, 0.5)).fit(X, values)
    loaded = reloaded(model, path)
    assert repr(loaded.predict(X)) == repr(values)
    assert repr(loaded.categories_) == repr(model.categories_)


def test_origin_and_loss_are_kept(path):
    estimator, X, y = sample("mixed")
    estimator.fit(X, y).origin_["target"] = "好瓜"
    model = nb.MinimumRisk(
        estimator, {"wait": dict.fromkeys("abc", 1), 7: {"a": 0, "b": 3, "c": 3}}
    )
    loaded = reloaded(model, path)
    assert (loaded.risk(X), loaded.decisions_) == (model.risk(X), ["wait", 7])
    assert loaded.estimator_.origin_ == {"target": "好瓜"}


def test_a_text_column_is_saved_as_words_never_as_rows(path):
    nb.save(nb.MixedNB().fit([["my secret is this"], ["meet me at noon"]], [0, 1]), path)
    assert "secret" in path.read_text() and "my secret" not in path.read_text()


def test_a_tokenizer_must_be_given_again(path):
    model = nb.TextNB(tokenizer=list).fit(["aab", "b"], [0, 1])
    assert reloaded(model, path, tokenizer=list).predict_proba(["a"]) == model.predict_proba(["a"])
    with pytest.raises(ValueError, match=r"load\(path, tokenizer="):
        nb.load(path)


def test_a_failed_save_leaves_the_file(tmp_path, monkeypatch):
    path = tmp_path / "model.json"
    path.write_text("before")
    for model in nb.GaussianNB(), nb.CategoricalNB().fit([[object()]], [0]), "model":
        with pytest.raises(ValueError, match=r"not fitted|cannot hold|give a purenb classifier"):
            nb.save(model, path)

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"model\.json"):
        nb.save(nb.TextNB().fit(["ab"], [0]), path)
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "before")


@pytest.mark.skipif(os.name != "posix", reason="needs Unix permissions")
def test_saving_keeps_a_private_file_private(tmp_path):
    path = tmp_path / "model.json"
    path.touch(0o600)
    nb.save(nb.TextNB().fit(["ab"], [0]), path)
    assert path.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged"),
        (b"\x80\x04pickle", "damaged"),
        (b"[" * 10**6, "damaged"),
        (b"[]", "not a purenb model"),
        (b'{"format": "purenb", "version": 3}', "version 3, from a newer purenb"),
        (b'{"format": "purenb", "version": 1}', "'model' is absent"),
    ],
    ids=range(6),
)
def test_files_that_are_not_models(content, message, path):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=message):
        nb.load(path)


@every_model
@given(place=st.floats(0, 1, exclude_max=True), new=st.sampled_from([b"", b"1", b"-", b" ", b"]"]))
def test_a_changed_byte_gives_an_error_or_the_same_model(name, path, place, new):
    model, X, y = sample(name)
    nb.save(model.fit(X, y), path)
    data = path.read_bytes()
    at = int(place * len(data))
    path.write_bytes(data[:at] + new + data[at + 1 :])
    try:
        loaded = nb.load(path)
    except ValueError as error:
        assert "model.json" in str(error)
    else:
        assert loaded.predict_proba(X) == model.predict_proba(X)


def slots(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], (dict, list)):
            yield from slots(node[key])


JUNK = [None, True, -1, 0, 3, "", "text", [], [[]], {}, {"tuple": 1}]


@every_model
@settings(max_examples=150)
@given(place=st.integers(0, 10**6), junk=st.sampled_from(JUNK))
def test_junk_under_a_good_checksum_gives_an_error_or_probabilities(name, path, place, junk):
    document = json.loads((KEPT / "v1" / f"{name}.json").read_bytes())
    places = list(slots(document["model"]))
    node, key = places[place % len(places)]
    node[key] = copy.deepcopy(junk)
    path.write_text(json.dumps({**document, "crc32": checksum(document["model"])}))
    X = json.loads((KEPT / "v1" / f"{name}.rows.json").read_bytes())["X"]
    try:
        posteriors = nb.load(path).predict_proba(X)
    except ValueError:
        return
    assert [sum(p) for p in posteriors] == pytest.approx([1] * len(X))


def test_whatever_is_saved_loads(path):
    model = nb.MultinomialNB().fit([[Fraction(1, 2), 0], [0, 1]], [0, 1])
    model.origin_["names"] = dict(enumerate("abcdefghijkl"))
    assert reloaded(model, path).feature_count_ == [[0.5, 0], [0, 1]]
    model.origin_["names"] = set()
    with pytest.raises(ValueError, match="origin_ must hold plain JSON"):
        nb.save(model, path)


def test_a_loaded_minimum_risk_goes_on_learning(path):
    model = nb.MinimumRisk(nb.CategoricalNB(), [[0, 3], [1, 0]]).fit([["x"], ["x"]], [0, 1])
    assert reloaded(model, path).partial_fit([["x"]] * 2, [0, 0]).risk([["x"]]) == close(
        [[0.75] * 2]
    )
