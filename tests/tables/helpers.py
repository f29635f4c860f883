import re
from io import BytesIO

import pytest

from purenb.tables import TableError, read_table

CLEAN = """\
colour,weight,sweet
green,1.5,yes
black,2.25,yes
green,,no
white,0.75,no
black,3.5,yes
white,1.25,no
"""
X = [
    {"colour": "green", "weight": 1.5},
    {"colour": "black", "weight": 2.25},
    {"colour": "green", "weight": None},
    {"colour": "white", "weight": 0.75},
    {"colour": "black", "weight": 3.5},
    {"colour": "white", "weight": 1.25},
]
Y = ["yes", "yes", "no", "no", "yes", "no"]


def read(content, target=None, **options):
    data = content.encode() if isinstance(content, str) else content
    return read_table(BytesIO(data), target, **options)


def refusal(content, target=None, **options):
    """The message with which a file is refused, in either pass."""
    with pytest.raises(TableError) as caught:
        read(content, target, **options).whole  # noqa: B018
    return str(caught.value)


def stop(content, target=None, **options):
    """The line and the column at which a file is refused, and the options that are offered."""
    with pytest.raises(TableError) as caught:
        read(content, target, **options).whole  # noqa: B018
    error = caught.value
    return error.line, error.column, set(re.findall("--[a-z-]+", str(error)))


def beside(cells, name="x", delimiter=","):
    """A file with this column, then a harmless one, and labels named y."""
    rows = [[name, "other", "y"]]
    rows += [[str(cell), "uvw"[i % 3], "ab"[i % 2]] for i, cell in enumerate(cells)]
    return "".join(delimiter.join(row) + "\n" for row in rows)


def values(cells, delimiter=",", **options):
    return [row["x"] for row in read(beside(cells, "x", delimiter), "y", **options).X]
