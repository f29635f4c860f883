"""`python -m purenb.bundle [FILE]` packs purenb into one file, by default purenb.pyz."""

from __future__ import annotations

import argparse
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

MAIN = "import sys\nfrom purenb.cli import main\nsys.exit(main())\n"


def bundle(target: Path) -> None:
    """The archive is not compressed, so that a Python without zlib can read it."""
    package, content = Path(__file__).parent, BytesIO()
    content.write(b"#!/usr/bin/env python3\n")
    with ZipFile(content, "a") as archive:
        archive.writestr("__main__.py", MAIN)
        for path in sorted(package.rglob("*")):
            if path.suffix in (".py", ".csv", ".typed"):
                archive.writestr(path.relative_to(package.parent).as_posix(), path.read_bytes())
    target.write_bytes(content.getvalue())
    target.chmod(0o755)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m purenb.bundle", description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=Path("purenb.pyz"))
    file = parser.parse_args().file
    if file.suffix != ".pyz" or not file.parent.is_dir():
        parser.error("FILE must end in .pyz, in a folder that exists")
    bundle(file)
    print(file)
