"""The four forms say the same, and users' text stays text in each."""

import html
import re
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

import purenb as nb
from purenb.explain.document import DETAIL, MARK
from purenb.explain.mathematics import in_latex, in_mathml
from purenb.terminal import printable

from ..library.samples import MODELS, sample
from .examples import AWKWARD, MELONS, awkward_model, china_model, melon_model

OUR_TAGS = {"html", "head", "meta", "title", "body", "div", "style", "h1", "h2", "span", "p"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td", "svg", "rect", "text", "path"}
OUR_TAGS |= {"math", "mrow", "mi", "mn", "mo", "mspace", "mfrac", "msub", "msup", "msqrt", "wbr"}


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
    """Without their formulas."""
    lines = [line for section in shown.document().sections for line in section.lines]
    texts = [cell.removeprefix(DETAIL) for line in lines for cell in line]
    return {words for text in texts for words in text.split(MARK)[::2] if words}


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
    assert all(re.fullmatch(r"[ -{}~]+", x) for x in re.findall(r"\$(.*?)\$", source))  # no |
    source = re.sub(r"\$.*?\$", "", source)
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


@pytest.mark.parametrize(
    ("formula", "latex"),
    [
        ("|D_c,xᵢ| / |D_c|", r"\frac{\vert D_{c,x_{i}}\vert }{\vert D_{c}\vert }"),
        ("(3+1)/(9+3) = 1/3", r"\frac{3+1}{9+3}=\frac{1}{3}"),
        ("(3/8)^2 × 1e-09", r"\left(\frac{3}{8}\right)^{2}\times 1\times 10^{-9}"),
        ("Σⱼ λᵢⱼ Σ⁻¹", r"\sum _{j}\ \lambda _{ij}\ \Sigma ^{-1}"),
        ("x² / (√(2π) σ)", r"\frac{x^{2}}{\sqrt{2\pi }\ \sigma }"),
    ],
)
def test_formulas_in_latex(formula, latex):
    assert in_latex(formula) == f"${latex}$"


def test_mathematics_is_typeset_in_every_form():
    assert "<mfrac><mrow><mn>3</mn></mrow><mrow><mn>8</mn></mrow></mfrac>" in in_mathml("3/8")
    working = melon_model().explain(MELONS.data[0])
    for source in working.to_markdown(), working.to_latex():
        assert r"\frac{3}{8}" in source and r"6.86\times 10^{-5}" in source
    for source in working.to_markdown(), working.to_latex(), working.to_html():
        assert "|D_c" not in source and "e-5" not in source


@pytest.mark.parametrize(
    ("lang", "top", "bottom"),
    [("en", "w's count in c", "words in c"), ("zh", "w 在 c 类中的次数", "c 类的总词数")],
)
def test_the_formula_of_the_word_model_is_a_fraction(lang, top, bottom):
    working = china_model(alpha=0).explain("Chinese", lang=lang)
    assert rf"\frac{{\text{{{top}}}}}{{\text{{{bottom}}}}}" in working.to_latex()
    assert f"<mfrac><mrow><mtext>{top}</mtext></mrow>" in working.to_html()


def test_english_latex_renames_only_our_own_formula_numbers():
    model, row = awkward_model("式3")
    source = model.explain(row).to_latex()
    assert "c = 式3" in source and "formula~" not in source and "ctex" in source
    full = nb.GaussianBayes().fit([[1], [2], [4], [7]], [0, 0, 1, 1]).explain([3])
    ruled_out = nb.CategoricalNB(alpha=0).fit([[0, 0], [1, 1]], ["a", "b"]).explain([0, 1])
    for source in full.to_latex(), ruled_out.to_latex():
        assert "formula~21" in source and "式" not in source and "ctex" not in source


def test_users_text_stays_text_in_latex():
    model, row = awkward_model(r"\input{a} 5% $x_1^2$ &#~")
    escaped = r"\textbackslash{}input\{a\} 5\% \$x\_1\textasciicircum{}2\$ \&\#\textasciitilde{}"
    for source in model.explain(row).to_latex(), model.summary().to_latex():
        assert escaped in source and r"\input" not in source


def test_the_names_that_textbooks_use_are_not_lost_in_latex():
    """LaTeX's text font has no ω or ≤, and leaves a blank for each."""
    source = nb.CategoricalNB().fit([["≤30"], [">30"]], ["ω₁", "ω₂"]).explain(["≤30"]).to_latex()
    assert r"$\le$30" in source and r"c = $\omega$$_{1}$" in source


@pytest.mark.skipif(not shutil.which("xelatex"), reason="needs xelatex, with ctex")
@pytest.mark.parametrize("lang", ["en", "zh"])
def test_latex_compiles(lang, tmp_path):
    """All the samples go in one document, under the preamble of the first."""
    fitted = [(model.fit(X, y), X[0]) for model, X, y in map(sample, MODELS)]
    fitted = [(melon_model(), MELONS.data[0]), *fitted]
    fitted += map(awkward_model, ["αβγδεζηθικλμνξπρστυφχψω", "ΓΔΘΛΞΠΣΦΨΩ ≤ ≥ ≠"])
    sources = [model.summary(lang=lang).to_latex() for model, _ in fitted]
    sources += [model.explain(row, lang=lang).to_latex() for model, row in fitted]
    preamble = sources[0].partition(r"\begin{document}")[0]
    bodies = [re.search(r"(?s)\\begin{document}(.*)\\end{document}", x)[1] for x in sources]
    whole = rf"{preamble}\begin{{document}}{''.join(bodies)}\end{{document}}"
    (tmp_path / "a.tex").write_text(whole, encoding="utf-8")
    command = ["xelatex", "-interaction=nonstopmode", "-no-pdf", "a.tex"]
    assert subprocess.run(command, cwd=tmp_path, capture_output=True).returncode == 0
    assert "Missing character" not in (tmp_path / "a.log").read_text("utf-8", "replace")
