"""A folder with one subfolder for each class. Each file in it is one text, or one e-mail."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import count
from typing import Any

from .options import Options
from .sheet import LONG_CELL, MAX_CELL, Records, Sheet
from .table import TableError
from .text import BAD_GZIP, Text, unpacked

MAX_MAIL = 100_000_000  # bytes, with its attachments


class Folder(Sheet):
    description, target = "in a folder of texts", 2

    def __init__(self, text: Text, options: Options) -> None:
        super().__init__(text, options)
        self.set_names(["file", "text", "class"])
        self.kinds = {0: "ignore", 1: "text"}

    def records(self, keep_empty: bool) -> Iterator[Records]:
        """A file beside the subfolders has no class."""
        numbers = count(1)
        for entry in entries(self.text.name):
            label = entry.name if entry.is_dir() else ""
            for file in entries(entry.path) if label else [entry]:
                name = f"{label}/{file.name}".lstrip("/")
                if file.is_dir():
                    cause = f"{name} is a folder, but a class holds only files"
                    raise self.error(f"{cause}. Give the folder whose subfolders are the classes")
                read = mail_text if file.name.lower().endswith((".eml", ".eml.gz")) else whole_text
                text = read(file.path, self.text.encoding).strip()
                yield [next(numbers)], [[name, text, label]], text


def entries(path: str) -> list[os.DirEntry[str]]:
    """In order of name, without what the operating system leaves in folders."""
    with os.scandir(path) as every:
        found = [each for each in every if each.is_file() or each.is_dir()]
    hidden = (".", "__MACOSX", "Thumbs.db", "desktop.ini")
    return sorted((each for each in found if not each.name.startswith(hidden)), key=os.fspath)


def whole_text(path: str, encoding: str) -> str:
    text = ""
    for block in Text(path, encoding).blocks():
        if len(text := text + block) > MAX_CELL + 1:
            raise TableError(LONG_CELL, path)
    return text


def mail_text(path: str, encoding: str) -> str:
    """The subject and the body. A mail names its own encoding, so it is read as bytes."""
    from email import message_from_bytes, policy

    try:
        with open(path, "rb") as stream:
            if len(data := unpacked(stream).read(MAX_MAIL + 1)) > MAX_MAIL:
                raise ValueError(f"it is larger than the limit of {MAX_MAIL:,} bytes")
        mail: Any = message_from_bytes(data.removeprefix(BOM_UTF8), policy=policy.default)
        subject, part = mail.get("subject", ""), mail.get_body(("plain", "html"))
        if part is None and mail.defects:
            raise ValueError("it is damaged, and its body cannot be found")
    except (LookupError, ValueError, AttributeError, RecursionError, *BAD_GZIP) as error:
        raise TableError(f"this mail cannot be read: {error}", path) from None
    if part is None:
        return str(subject)
    try:
        body = part.get_payload(decode=True).decode(part.get_content_charset(""), "replace")
    except (LookupError, ValueError):  # it names no encoding that Python knows
        body = part.get_payload(decode=True).decode(encoding, "replace")
    return f"{subject}\n{without_markup(body) if part.get_content_subtype() == 'html' else body}"


def without_markup(html: str) -> str:
    """
    >>> without_markup("<style>p {color: red}</style><p>Fish &amp; <b>ch</b>ips</p>").strip()
    'Fish & chips'
    """
    from html import unescape

    html = re.sub(r"(?is)<(style|script)\b.*?(</\1|\Z)[^<>]*>?|<!--.*?(-->|\Z)", " ", html)
    html = re.sub(r"(?i)</?(a|b|i|u|em|strong|span|font)\b[^<>]*>", "", html)  # inside a word
    return unescape(re.sub(r"<[/!?]?[a-zA-Z][^<>]*>", " ", html))
