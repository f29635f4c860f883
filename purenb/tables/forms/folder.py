"""A folder with one subfolder for each class. Each file in it is one text."""

from __future__ import annotations

import os
from collections.abc import Iterator
from functools import partial

from ..source import Source
from .base import BLOCK, LONG_CELL, MAX_CELL, Form, Records, Row


def folder_form(folder: Source) -> Form:
    return Form(
        "in a folder of texts",
        partial(_records, folder),
        names=["file", "text", "class"],
        target="class",
        kinds={"file": "ignore", "text": "text"},
    )


def _records(folder: Source, size: int) -> Records:
    rows: list[Row] = []
    n_files = n_characters = 0
    for n_files, (label, name) in enumerate(_files(folder), 1):
        text = _text(Source(os.path.join(folder.name, name), folder.encoding))
        rows.append([name, text, label])
        n_characters += len(name) + len(text)
        if n_characters >= size:
            yield range(n_files - len(rows) + 1, n_files + 1), rows
            rows, n_characters = [], 0
    if rows:
        yield range(n_files - len(rows) + 1, n_files + 1), rows


def _files(folder: Source) -> Iterator[tuple[str, str]]:
    """Each file's class, and its name within the folder. One beside the subfolders has no class."""
    for entry in _entries(folder.name):
        if entry.is_file():
            yield "", entry.name
            continue
        for inner in _entries(entry.path):
            name = f"{entry.name}/{inner.name}"
            if inner.is_dir():
                cause = f"{name} is a folder, but a class holds only files"
                raise folder.error(f"{cause}. Give the folder whose subfolders are the classes")
            yield entry.name, name


def _entries(path: str) -> list[os.DirEntry[str]]:
    """In order of name, without what the operating system leaves in folders."""
    with os.scandir(path) as entries:
        found = [each for each in entries if each.is_file() or each.is_dir()]
    hidden = (".", "__MACOSX", "Thumbs.db", "desktop.ini")
    return sorted((each for each in found if not each.name.startswith(hidden)), key=os.fspath)


def _text(file: Source) -> str:
    text = ""
    for block in file.blocks(BLOCK):
        text += block
        if len(text) > MAX_CELL + 1:
            raise file.error(LONG_CELL)
    return text.strip()
