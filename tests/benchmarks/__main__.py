import argparse
import platform
from pathlib import Path
from tempfile import TemporaryDirectory

PEERS = ["processes", "gaussian", "counts", "text", "weka", "online"]
WIDE = ["operations", "variations", "growth", "commands"]

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
parser.add_argument(
    "groups",
    nargs="*",
    help=f"against peers (the default): {', '.join(PEERS)}; alone: {', '.join(WIDE)}; or wide",
)
parser.add_argument("--data", type=Path, help="a folder with the real files that the manual names")
parser.add_argument(
    "--accuracy", type=Path, metavar="FOLDER", help="score on its ARFF files instead"
)
parser.add_argument(
    "--texts", type=Path, metavar="FOLDER", help="score on its sets of texts instead"
)
options = parser.parse_args()
if options.accuracy or options.texts:
    from . import accuracy

    raise SystemExit(
        accuracy.run(options.accuracy) if options.accuracy else accuracy.run_texts(options.texts)
    )
groups = set(WIDE if options.groups == ["wide"] else options.groups or PEERS)
if unknown := groups - {*PEERS, *WIDE}:
    parser.error(f"no such group: {', '.join(unknown)}")

print(platform.python_implementation(), platform.python_version(), platform.machine())
with TemporaryDirectory() as scratch:
    if groups & set(PEERS):
        from . import peers

        peers.run(options.data, Path(scratch), groups)
    from . import wide

    wide.run(Path(scratch), groups)
