"""The page and the command line."""

import os
import re
import subprocess
import sys
from dataclasses import replace

import pytest

from .. import page
from ..__main__ import main
from ..checker.printing import tex
from ..formulas import mean
from ..registry import FORMULAS, PROOFS, find
from .test_wrong_lines import WRONG
from .tools import with_step


def test_the_page_is_current():
    on_disk = page.PATH.read_text(encoding="utf-8")
    assert on_disk == page.page(), "run: python -m derivations --page"


def test_the_page_has_every_line_and_heading():
    assert len(re.findall("^### 式", page.page(), re.MULTILINE)) == 25
    text = page.page(whole=True)
    for proof in PROOFS:
        first = page.original(proof)
        assert first is proof or page.display(tex(proof.claim)) in text
        for line in [*first.lines, *(fact.claim for fact in first.facts)]:
            assert page.display(tex(line)).strip("$") in text
        assert all(page.escaped(step.reason) in text for step in proof.steps)
    assert re.findall(r"^### (.*)", text, re.MULTILINE) == [f.heading for f in FORMULAS.values()]
    assert len({formula.anchor for formula in FORMULAS.values()}) == len(FORMULAS)


def test_markdown_has_nothing_to_change_in_the_mathematics():
    blocks = re.findall(r"^\$\$(.*?)\$\$$", page.page(whole=True), re.MULTILINE | re.DOTALL)
    assert len(blocks) > len(PROOFS)
    for block in blocks:
        assert block.isascii(), block
        assert not re.search(r"\\[^a-zA-Z ]|[*<>`$]|\W_\S|\]\(|^[-+=#] ", block, re.MULTILINE), (
            block
        )


def test_printing_式18(capsys):
    assert main(["18"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[:2] == ["式18 The estimate of the mean, the book's (7.12)", "proved for all sizes"]
    assert " 5 ⟺ μ = (1/N) ∑ₙ xₙ" in lines
    assert "Code: purenb.maths.estimation.mean" in lines


def test_the_numbers_in_the_book(capsys):
    assert main(["7.12", "(7.6)"]) == 0
    headings = re.findall(r"^(式\d+) .*the book's", capsys.readouterr().out, re.MULTILINE)
    assert headings == ["式18", "式6", "式20"]


@pytest.mark.parametrize(
    ("number", "left"),
    [
        ("7.22", "I_{k}"),
        ("7.23", "P(c, x)"),
        ("7.24", r"\hat{P}(c_{i}, u)"),
        ("7.25", r"\hat{P}(v|c, u)"),
    ],
)
def test_each_number_of_section_7_4_finds_its_own_equation(number, left):
    [found] = find(number)
    assert tex(found.statements[0].lhs) == left


def test_one_formula_as_markdown_stands_alone(capsys):
    """On the whole page, this one refers to the steps of 式25."""
    assert main(["--markdown", "categorical"]) == 0
    printed = capsys.readouterr().out
    assert re.findall("^#.*", printed, re.MULTILINE) == ["### The categorical frequencies"]
    for proof in FORMULAS["categorical"].proofs:
        assert page.display(proof.chain_tex()) in printed
    assert "Lemma: ln t ≤ t − 1, for all t" in printed


def test_式12_says_that_its_candidates_are_finite(capsys):
    assert main(["12"]) == 0
    assert "finite list" in capsys.readouterr().out


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command, root = [sys.executable, "-m", "derivations", "2"], page.PATH.parents[1]
    result = subprocess.run(command, cwd=root, stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert not result.stderr


def test_every_formula_prints_without_tex(capsys):
    assert main([formula.name for formula in FORMULAS.values()]) == 0
    assert not re.search(r"[\\#]|[_^]\{", capsys.readouterr().out)


def test_the_list(capsys):
    assert main([]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == list(FORMULAS)


def test_an_unknown_formula_is_named(capsys):
    with pytest.raises(SystemExit):
        main(["18", "26"])
    printed = capsys.readouterr()
    assert not printed.out and "there is no formula '26'" in printed.err


@pytest.mark.parametrize("arguments", [["18"], ["--page"]], ids=str)
def test_a_broken_proof_is_not_published(arguments, monkeypatch, tmp_path, capsys):
    number, wrong = WRONG[mean.MEAN]
    broken = replace(FORMULAS["18"], proofs=[with_step(mean.MEAN, number, line=wrong)])
    monkeypatch.setitem(FORMULAS, "18", broken)
    monkeypatch.setattr(page, "PATH", tmp_path / "page.md")
    assert main(arguments) == 1
    printed = capsys.readouterr()
    assert printed.err.startswith("式18, line 5: ")
    assert not printed.out and not page.PATH.exists()
