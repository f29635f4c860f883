"""Every command's arguments and help."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from functools import partial
from typing import Any, NoReturn

from .. import __version__
from .console import decoded, say
from .models import MODELS

OVERVIEW = """\
Bayes classifiers for tables of words, numbers and text.

commands:
  evaluate  train on some rows, and score the model on the others
  fit       train on every row, and save the model
  update    add more rows to a saved model
  score     score a saved model on the rows of a file
  predict   classify the rows of a file with a saved model
  explain   show the working for one row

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
LOSS = r"decide by least risk: a loss table with decision\truth or truth\decision in its corner"


class Parser(ArgumentParser):
    def __init__(self, name: str, usage: str, description: str) -> None:
        # A given width saves argparse from importing shutil, a tenth of a short run.
        formatter = partial(RawDescriptionHelpFormatter, width=80, max_help_position=26)
        super().__init__(
            name, f"{name} {usage}", description, formatter_class=formatter, allow_abbrev=False
        )

    def error(self, message: str) -> NoReturn:
        say(f"usage: {self.usage}")
        say(f"purenb: error: {message}. See `{self.prog} --help`")
        raise SystemExit(2)


def parse(argv: list[str]) -> tuple[str, Namespace]:
    """The command, and its arguments. Only that command's parser is built."""
    commands = {
        "evaluate": _evaluate,
        "fit": _fit,
        "update": _update,
        "score": _score,
        "predict": _predict,
        "explain": _explain,
    }
    if argv and argv[0] in commands:
        parser = commands[argv[0]]()
        read = parser.parse_intermixed_args if argv[0] == "explain" else parser.parse_args
        return argv[0], read(argv[1:])
    parser = Parser("purenb", f"{{{','.join(commands)}}} ...", OVERVIEW)
    parser.add_argument("--version", action="version", version=f"purenb {__version__}")
    parser.parse_known_args(argv[:1])
    parser.error(f"{argv[0]!r} is not a command" if argv else "a command is needed")


def _evaluate() -> Parser:
    about = "Train on some rows, and score the model on the others."
    parser = Parser("purenb evaluate", "DATA [--target COL] [options]", about)
    _add_training_data(parser)
    add = parser.add_argument
    add("--seed", type=int, default=0, metavar="N", help="shuffles the rows (default: 0)")
    split = parser.add_mutually_exclusive_group().add_argument
    split(
        "--test-size",
        type=_size,
        metavar="F",
        help="the share, or the number, of rows to test on (default: 0.25)",
    )
    split("--folds", type=int, metavar="K", help="stratified K-fold cross-validation")
    split("--test", metavar="FILE", help="train on all of DATA and test on this file")
    _add_scoring(parser)
    _add_training_options(parser)
    return parser


def _fit() -> Parser:
    about = "Train on every row, and save the model."
    parser = Parser("purenb fit", "DATA [--target COL] -o MODEL [options]", about)
    _add_training_data(parser)
    parser.add_argument("-o", "--output", required=True, metavar="MODEL", help="the file to write")
    _add_training_options(parser)
    return parser


def _update() -> Parser:
    about = "Add the rows of a file to a saved model. The file is read as the first one was."
    parser = _for_saved_model("update", "MODEL DATA -o NEW", about)
    add = parser.add_argument
    add("-o", "--output", required=True, metavar="NEW", help="the file to write; it may be MODEL")
    add("--target", type=decoded, metavar="COL", help=KNOWN_TARGET)
    add("--new-labels", action="store_true", help="learn labels that the model lacks as classes")
    return parser


def _score() -> Parser:
    parser = _for_saved_model("score", "MODEL DATA", "Score a saved model on the rows of a file.")
    parser.add_argument("--target", type=decoded, metavar="COL", help=KNOWN_TARGET)
    _add_scoring(parser)
    return parser


def _predict() -> Parser:
    about = "Write CSV: each row's prediction, then the probability of each class."
    parser = _for_saved_model("predict", "MODEL DATA", about)
    _add_list(parser, "--keep", "copy these columns in front of the prediction")
    _add_loss(parser)
    return parser


def _explain() -> Parser:
    about = "Show the working for one row. Without a row, summarise the model."
    parser = _for_saved_model("explain", "MODEL [COL=VALUE ... | --file DATA --row N]", about)
    add = parser.add_argument
    add("cells", nargs="*", type=decoded, metavar="COL=VALUE", help="a column left out is missing")
    add("--file", metavar="DATA", help="take the row from this file")
    add("--row", type=int, metavar="N", help="which row of --file; rows of data count from 1")
    _add_loss(parser)
    add("-o", "--output", metavar="FILE", help="write FILE.html, .md or .tex, and do not print")
    add("--lang", choices=("en", "zh"), default="en", help="the language of the working")
    return parser


def _for_saved_model(command: str, usage: str, about: str) -> Parser:
    parser = Parser(f"purenb {command}", f"{usage} [options]", about)
    parser.add_argument("model", metavar="MODEL", help="a file written by purenb fit")
    if command != "explain":
        parser.add_argument("data", metavar="DATA", help=DATA)
    _add_reading(parser)
    group = parser.add_argument_group("columns, for a model that has no names for them")
    _add_list(group, "--ignore", "columns to leave out")
    _add_list(group, "--text", "the column for a text model")
    return parser


def _add_training_data(parser: Parser) -> None:
    add = parser.add_argument
    add("data", metavar="DATA", help=DATA)
    add("--target", type=decoded, metavar="COL", help="the column to predict, or first or last")


def _add_scoring(parser: Parser) -> None:
    _add_loss(parser)
    add = parser.add_argument
    add("--new-labels", action="store_true", help="count test labels that training lacks as errors")
    add("--json", action="store_true", help="print the scores as JSON")


def _add_loss(parser: Parser) -> None:
    parser.add_argument("--loss", metavar="FILE", help=LOSS)
    parser.add_argument("--loss-encoding", metavar="NAME", help="if it differs from --encoding")


def _add_training_options(parser: Parser) -> None:
    _add_reading(parser)
    columns = parser.add_argument_group("columns (their kinds are inferred unless given)")
    _add_list(columns, "--ignore", "leave these out")
    _add_list(columns, "--categorical", "categories, even if they look like numbers or identifiers")
    _add_list(columns, "--numeric", "measurements, even if they look like row counters")
    _add_list(columns, "--text", "free text, to be split into words")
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


def _add_reading(parser: Parser) -> None:
    group = parser.add_argument_group("reading (inferred unless given)")
    add = group.add_argument
    add(
        "--no-header",
        dest="header",
        action="store_false",
        default=None,
        help="the first row is data; the columns are 1, 2, ...",
    )
    add("--header", action="store_true", default=None, help="the first row is names, if in doubt")
    add("--encoding", metavar="NAME", help="gbk, cp1252, utf-16, ... (default: utf-8)")
    add("--delimiter", type=decoded, metavar="CHAR", help="a character, tab, space or none")
    add(
        "--quotes",
        choices=("csv", "text", "single", "backslash"),
        metavar="STYLE",
        help='csv, text (quotes are ordinary text), single (\'a;b\') or backslash ("5\\" nail")',
    )
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--case", choices=("fold", "keep"), help="Yes and yes are one value, or two")
    _add_list(group, "--missing", "more spellings of a missing value")
    _add_list(group, "--not-missing", "spellings, such as NA, that are real values")


def _add_list(group: Any, option: str, help: str) -> None:
    group.add_argument(option, action="append", type=decoded, metavar="A,B", help=help)


def _size(text: str) -> float:
    try:
        return int(text) if text.isdecimal() else float(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} is not a share such as 0.25, or a count") from None
