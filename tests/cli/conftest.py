from types import SimpleNamespace

import pytest

from purenb.cli import main

MELONS = """\
id,colour,weight,sweet
1,green,1.5,yes
2,black,2.25,yes
3,green,,no
4,white,0.75,no
5,black,3.5,yes
6,white,1.25,no
7,green,1,no
"""


@pytest.fixture
def purenb(tmp_path, monkeypatch, capsys):
    """Run a command in a folder that holds melons.csv, and check its exit status."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "melons.csv").write_text(MELONS)

    def run(command, *more, status=0):
        found = main([*command.split(), *map(str, more)])
        out, err = capsys.readouterr()
        assert found == status, err
        return SimpleNamespace(out=out, err=err)

    return run


@pytest.fixture
def write(tmp_path):
    return lambda name, text: (tmp_path / name).write_bytes(text.encode())
