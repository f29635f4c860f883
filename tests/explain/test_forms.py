"""The three forms say the same, and users' text stays text in each."""

import html
import re
from html.parser import HTMLParser

import pytest

import purenb as nb
from purenb.terminal import printable

from .examples import AWKWARD, awkward_model

OUR_TAGS = {"html", "head", "meta", "title", "body", "div", "style", "h1", "h2", "span", "p"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "svg", "rect", "text", "path"}


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = set(), []
        self.feed(source)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)

    def handle_data(self, data):
        self.texts.append(data)


@pytest.fixture(params=AWKWARD, ids=range(len(AWKWARD)))
def text(request):
    return request.param


@pytest.fixture(params=["explanation", "summary"])
def shown(request, text):
    model, row = awkward_model(text)
    loss = {text: {text: 0, "z": 1}, "z": {text: 1, "z": 0}}
    return (
        model.summary() if request.param == "summary" else nb.MinimumRisk(model, loss).explain(row)
    )


def cells(shown):
    lines = [line for section in shown.document().sections for line in section.lines]
    return {cell for line in lines for cell in line.cells if cell}


def test_terminal(shown, text):
    assert all(row.isprintable() for row in str(shown).split("\n"))
    assert f"c = {printable(text)}" in str(shown)
    assert all(cell in str(shown) for cell in cells(shown))


def test_html(shown, text):
    source = shown.to_html()
    page = Page(source.encode().decode())
    assert source.startswith("<!DOCTYPE html>") and page.tags <= OUR_TAGS
    assert {f"c = {printable(text)}", *cells(shown)} <= set(page.texts)
    assert shown._repr_html_() in source and "<body" not in shown._repr_html_()


def test_markdown(shown, text):
    source = shown.to_markdown().encode().decode()
    bare = re.sub(r"\\.|&#\d+;|&emsp;", "", source)
    assert not re.search(r"[<>*_`\[\]$~&\\]|://|www\.", bare)
    for table in re.findall(r"(?m)(?:^\|.*\n)+", bare):
        assert len({row.count("|") for row in table.splitlines()}) == 1
    read = html.unescape(re.sub(r"\\(.)", r"\1", source))
    assert all(cell in read for cell in [printable(text), *cells(shown)])


def test_an_address_is_not_a_link():
    model, row = awkward_model("a@b.org")
    assert "c = a@&#8288;b.org" in model.explain(row).to_markdown()


def test_blank_and_long_names_are_visible_and_short():
    model = nb.CategoricalNB().fit([["", "a" * 10**5 + "z"], [" ", "b"]], [0, 1])
    working = str(model.explain(["", "a" * 10**5 + "z"]))
    assert "x[0] = ''" in working and f"x[1] = {'a' * 19}…{'a' * 18}z" in working
