"""Models that several of these tests use, and a way to read a printed line."""

import re

import purenb as nb

MELONS = nb.datasets.load_watermelon()
CHINA = ["Chinese Beijing Chinese", "Chinese Chinese Shanghai", "Chinese Macao"]
AWKWARD = [
    "<script>alert(1)</script>",
    "a|b\\|c *d* _e_ `f`",
    "[g](http://h) ![i](j) www.k.l",
    "$m$ &amp; ~~n~~ \"'",
    "\x1b[2J\x00\x0b\r\n# o",
    "\ud800\uffff\u202e]]>",
]


def melon_model(**settings):
    model = nb.MixedNB(**{"alpha": 0, "ddof": 1, "var_smoothing": 0, **settings})
    return model.fit(MELONS.data, MELONS.target, feature_names=MELONS.feature_names)


def china_model(**settings):
    return nb.TextNB(**settings).fit([*CHINA, "Tokyo Japan Chinese"], ["yes"] * 3 + ["no"])


def awkward_model(text):
    """This text as a column, a value and a class."""
    rows = [{text: value, f"{text}2": x} for value, x in [(text, 1), (text, 2), ("b", 4), ("b", 6)]]
    model = nb.MixedNB(kinds={text: "categorical"}).fit(rows, [text, text, "z", "z"])
    return model, rows[0]


def line(shown, first):
    """The other cells of the first printed line that begins with this cell."""
    rows = [re.split(r"\s{2,}", row.strip()) for row in str(shown).splitlines()]
    return next(cells[1:] for cells in rows if cells[0] == first)
