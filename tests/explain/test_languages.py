"""The working in Chinese."""

import ast
import re
from pathlib import Path
from statistics import NormalDist

import pytest

import purenb as nb
from purenb.classifiers import MODULES
from purenb.cli import main
from purenb.explain.columns import MISSING, NO_WORDS, UNSEEN
from purenb.explain.kinds import STAGES
from purenb.explain.phrases import CHINESE
from purenb.likelihoods.safeguards import CONSTANT, NO_VALUES

from ..library.samples import every_model, sample
from .examples import MELONS, melon_model

ENGLISH = re.compile(r"(?<![A-Za-z])(?!exp)[A-Za-z]{3,}")


def test_neither_language_lacks_a_phrase():
    used = {*MODULES, "Bayes decision", "poisson", "rate", CONSTANT, NO_VALUES}
    used |= {MISSING, UNSEEN, NO_WORDS}
    stages = {text.partition("  ")[0] for stage in STAGES for text in stage}
    used |= set(filter(ENGLISH.search, stages))
    for path in Path(nb.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            name = getattr(getattr(node, "func", None), "id", "")
            if name in ("say", "several") and path.parent.name != "cli":
                text = node.args[name == "several"]
                used |= {text.value} if isinstance(text, ast.Constant) else set()
    assert used == set(CHINESE)
    for english, chinese in CHINESE.items():
        assert set(re.findall(r"{\d}", chinese)) <= set(re.findall(r"{\d}", english))
        assert not ENGLISH.search(chinese)


def english_in(shown, *own):
    text = re.sub(r"<[^>]*>", " ", str(shown))
    return set(ENGLISH.findall(text)) - set(ENGLISH.findall(repr(own)))


@every_model
def test_no_english_is_left(name):
    model, X, y = sample(name)
    model.partial_fit(X, y, classes=[*"abcd"])
    cautious = nb.MinimumRisk(
        model, {"甲": dict.fromkeys("abcd", 1), "乙": dict.fromkeys("abcd", 1)}
    )
    shown = [model.summary(lang="zh"), *(cautious.explain(row, lang="zh") for row in X)]
    shown += [nb.pictures.evidence(cautious, X[0], lang="zh")]
    shown += [nb.pictures.distributions(model, model._features()[0], lang="zh")]
    assert not english_in(" ".join(map(str, shown)), X)
    assert "Prior" in str(model.summary())


def test_the_books_terms_on_a_page_and_in_pictures():
    loss = {"买": {"是": 0, "否": 5}, "不买": {"是": 1, "否": 0}}
    model = nb.MinimumRisk(melon_model(), loss)
    page = model.explain(MELONS.data[0], lang="zh").to_html()
    assert all(term in page for term in ('lang="zh"', "先验概率", "类条件概率", "条件风险", "<svg"))
    given = nb.BayesClassifier({1: 0.5, 2: 0.5}, {"x": {1: NormalDist(), 2: NormalDist(1)}})
    for shown in (
        nb.pictures.decision(model, "密度", lang="zh"),
        nb.pictures.regions(
            model, MELONS.data, MELONS.target, columns=("密度", "含糖率"), lang="zh"
        ),
        nb.decide({1: 0.5, 2: 0.5}, {1: 0.1, 2: 0.2}, lang="zh"),
        given.summary(lang="zh"),
    ):
        assert not english_in(shown)
    with pytest.raises(ValueError, match="lang must be 'en' or 'zh'"):
        model.explain(MELONS.data[0], lang="fr")


def test_the_command_line(tmp_path, capsys):
    path = str(tmp_path / "m.json")
    assert main(["fit", "watermelon", "-o", path]) == 0
    assert main(["explain", path, "色泽=青绿", "--lang", "zh"]) == 0
    assert not english_in(text := capsys.readouterr().out) and "后验概率" in text
