"""Every command's arguments and help."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from .console import decoded, say
from .models import MODELS

COMMANDS = {  # each one's arguments, and what it does
    "evaluate": ("DATA [--target COL]", "Train on some rows, and score the model on the others."),
    "fit": ("DATA [--target COL] -o MODEL", "Train on every row, and save the model."),
    "update": (
        "MODEL DATA -o NEW",
        "Add a file to a saved model. It is read as the first one was.",
    ),
    "score": ("MODEL DATA", "Score a saved model on the rows of a file."),
    "predict": ("MODEL DATA", "Write CSV: each row's prediction, and each class's probability."),
    "explain": (
        "MODEL [COL=VALUE ... | --file DATA --row N]",
        "Show the working for one row. Without a row, summarise the model.",
    ),
    "export": ("MODEL -o FILE.py", "Write a saved model as one Python file that runs alone."),
}
SUMMARIES = "\n".join(f"  {name:10}{about}" for name, (_, about) in COMMANDS.items())
OVERVIEW = f"""\
Bayes classifiers for tables of words, numbers and text.

commands:
{SUMMARIES}

examples:
  purenb evaluate breast-cancer --seed 38
  purenb fit train.csv --target Survived -o model.json
  purenb predict model.json test.csv > predictions.csv
  purenb explain model.json Sex=female Age=30

`purenb COMMAND --help` lists a command's options."""
DATA = (
    "a file (CSV or the like, ARFF or JSON Lines, perhaps .gz), a folder of texts, "
    "- for standard input, or iris, breast-cancer or watermelon"
)
KNOWN_TARGET = "the column of labels (default: as in training)"
CELLS = "a column left out is missing"
TEST_SIZE = "the share, or the number, of rows to test on (default: 0.25)"
LOSS = r"decide by least risk: a loss table with decision\truth or truth\decision in its corner"
QUOTES = 'csv, text (quotes are ordinary text), single (\'a;b\') or backslash ("5\\" nail")'
LIST: dict[str, Any] = {"action": "append", "type": decoded, "metavar": "A,B"}
FLAG: dict[str, Any] = {"action": "store_true", "default": None}


class Parser(ArgumentParser):
    def __init__(self, name: str, usage: str, about: str) -> None:
        # A given width saves argparse from importing shutil, a tenth of a short run.
        layout = partial(RawDescriptionHelpFormatter, width=80, max_help_position=26)
        super().__init__(name, f"{name} {usage}", about, formatter_class=layout, allow_abbrev=False)

    def error(self, message: str) -> NoReturn:
        say(f"usage: {self.usage}")
        say(f"purenb: error: {message}. See `{self.prog} --help`")
        raise SystemExit(2)


def parse(argv: list[str]) -> Namespace:
    """The arguments of the command argv[0]. Only its parser is built, for a quick start."""
    if not argv or (command := argv[0]) not in COMMANDS:
        parser = Parser("purenb", f"{{{','.join(COMMANDS)}}} ...", OVERVIEW)
        parser.add_argument("--version", action="version", version=f"purenb {__version__}")
        parser.parse_known_args(argv[:1])
        parser.error(f"{argv[0]!r} is not a command" if argv else "a command is needed")
    usage, about = COMMANDS[command]
    parser = Parser(f"purenb {command}", f"{usage} [options]", about)
    add_main_options(parser, command)
    if command != "export":
        add_reading(parser)
    if command in ("evaluate", "fit"):
        add_training(parser)
    elif command != "export":
        group = parser.add_argument_group("columns, for a model that has no names for them")
        group.add_argument("--ignore", **LIST, help="columns to leave out")
        group.add_argument("--text", **LIST, help="the column for a text model")
    return (parser.parse_intermixed_args if command == "explain" else parser.parse_args)(argv[1:])


def add_main_options(parser: Parser, command: str) -> None:
    add = parser.add_argument
    if command in ("evaluate", "fit"):
        add("--target", type=decoded, metavar="COL", help="the column to predict, or first or last")
    else:
        add("model", metavar="MODEL", help="a file written by purenb fit")
    if command not in ("explain", "export"):
        add("data", metavar="DATA", help=DATA)
    if command in ("update", "score"):
        add("--target", type=decoded, metavar="COL", help=KNOWN_TARGET)
    add_output = partial(add, "-o", "--output", required=command != "explain")
    if command == "evaluate":
        add("--seed", type=int, default=0, metavar="N", help="shuffles the rows (default: 0)")
        split = parser.add_mutually_exclusive_group().add_argument
        split("--test-size", type=share_or_count, default=0.25, metavar="F", help=TEST_SIZE)
        split("--folds", type=int, metavar="K", help="stratified K-fold cross-validation")
        split("--test", metavar="FILE", help="train on all of DATA and test on this file")
    elif command == "fit":
        add_output(metavar="MODEL", help="the file to write")
    elif command == "update":
        add_output(metavar="NEW", help="the file to write; it may be MODEL")
        add("--new-labels", **FLAG, help="learn labels that the model lacks as classes")
    elif command == "predict":
        add("--keep", **LIST, help="copy these columns in front of the prediction")
    elif command == "explain":
        add("cells", nargs="*", type=decoded, metavar="COL=VALUE", help=CELLS)
        add("--file", metavar="DATA", help="take the row from this file")
        add("--row", type=int, metavar="N", help="which row of --file; rows of data count from 1")
        add_output(metavar="FILE", help="write FILE.html, .md or .tex, and do not print")
        add("--lang", choices=("en", "zh"), default="en", help="the language of the working")
    elif command == "export":
        add_output(metavar="FILE.py", help="the file to write")
        add("--words", type=int, metavar="N", help="keep only the N most telling words")
    if command in ("evaluate", "score", "predict", "explain"):
        add("--loss", metavar="FILE", help=LOSS)
        add("--loss-encoding", metavar="NAME", help="if it differs from --encoding")
    if command in ("evaluate", "score"):
        add("--new-labels", **FLAG, help="count test labels that training lacks as errors")
        add("--json", **FLAG, help="print the scores as JSON")


def add_reading(parser: Parser) -> None:
    add = parser.add_argument_group("reading (inferred unless given)").add_argument
    no_header = "the first row is data; the columns are 1, 2, ..."
    add("--no-header", dest="header", action="store_false", default=None, help=no_header)
    add("--header", **FLAG, help="the first row is names, if in doubt")
    add("--encoding", metavar="NAME", help="gbk, cp1252, utf-16, ... (default: utf-8)")
    add("--delimiter", type=decoded, metavar="CHAR", help="a character, tab, space or none")
    add("--quotes", choices=("csv", "text", "single", "backslash"), metavar="STYLE", help=QUOTES)
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--case", choices=("fold", "keep"), help="Yes and yes are one value, or two")
    add("--missing", **LIST, help="more spellings of a missing value")
    add("--not-missing", **LIST, help="spellings, such as NA, that are real values")


def add_training(parser: Parser) -> None:
    add = parser.add_argument_group("columns (their kinds are inferred unless given)").add_argument
    add("--ignore", **LIST, help="leave these out")
    add("--categorical", **LIST, help="categories, even if they look like numbers or identifiers")
    add("--numeric", **LIST, help="measurements, even if they look like row counters")
    add("--text", **LIST, help="free text, to be split into words")
    add = parser.add_argument_group("model").add_argument
    add("--model", choices=MODELS, default="mixed", metavar="NAME", help=", ".join(MODELS))
    add("--bins", type=int, metavar="N", help="cut measurements into N ranges (aode, tan: 10)")
    add("--calibrate", action="store_true", help="correct probabilities that are too sure")
    add("--tokenizer", choices=("spaces", "sklearn"), help="another rule for splitting text")
    add("--ngrams", type=int, metavar="N", help="learn runs of up to N words too (default: 1)")
    add("--alpha", type=float, metavar="X", help="smoothing of counts (default: 1, Laplace's)")
    add("--prior-alpha", type=float, metavar="X", help="smoothing of the prior (default: 0)")
    add("--ddof", type=int, metavar="N", help="divide variances by n - N (default: 0)")
    add("--var-smoothing", type=float, metavar="X", help="widens variances (default: 1e-9)")
    add("--reg-param", type=float, metavar="X", help="shrinks a full covariance (default: 0)")


def share_or_count(text: str) -> float:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a share such as 0.25, or a count") from None
