"""A folder with one subfolder for each class. Each file in it is one text, or one e-mail."""

from __future__ import annotations

import os
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from html import unescape
from typing import Any

from .options import Options
from .sheet import LONG_CELL, MAX_CELL, Chunk, Row, Sheet
from .text import Text

MAX_MAIL = 100_000_000  # bytes, with its attachments


class Folder(Sheet):
    description, target = "in a folder of texts", 2

    def __init__(self, text: Text, options: Options) -> None:
        super().__init__(text, options)
        self.set_names(["file", "text", "class"])
        self.kinds = {0: "ignore", 1: "text"}

    def chunks(self, keep_empty: bool = False) -> Iterator[Chunk]:
        return self.gathered(enumerate(self.rows(), 1))

    def rows(self) -> Iterator[Row]:
        """A file beside the subfolders has no class."""
        for entry in entries(self.text.name):
            label = entry.name if entry.is_dir() else ""
            for file in entries(entry.path) if label else [entry]:
                name = f"{label}/{file.name}".lstrip("/")
                if file.is_dir():
                    cause = f"{name} is a folder, but a class holds only files"
                    raise self.error(f"{cause}. Give the folder whose subfolders are the classes")
                is_mail = file.name.lower().endswith((".eml", ".eml.gz"))
                read = mail_text if is_mail else plain_text
                yield [name, read(Text(file.path, self.text.encoding)).strip(), label]


def entries(path: str) -> list[os.DirEntry[str]]:
    """In order of name, without what the operating system leaves in folders."""
    with os.scandir(path) as every:
        found = [each for each in every if each.is_file() or each.is_dir()]
    hidden = (".", "__MACOSX", "Thumbs.db", "desktop.ini")
    return sorted((each for each in found if not each.name.startswith(hidden)), key=os.fspath)


def plain_text(file: Text) -> str:
    text = ""
    for block in file.blocks():
        if len(text := text + block) > MAX_CELL + 1:
            raise file.error(LONG_CELL)
    return text


def mail_text(file: Text) -> str:
    """The subject and the body. A mail names its own encoding."""
    from email import message_from_bytes, policy

    with file.bytes() as stream:
        data = stream.read(MAX_MAIL + 1)
    if len(data) > MAX_MAIL:
        raise file.error(f"the mail is larger than the limit of {MAX_MAIL:,} bytes")
    try:
        mail: Any = message_from_bytes(data.removeprefix(BOM_UTF8), policy=policy.default)
        subject, part = mail.get("subject", ""), mail.get_body(("plain", "html"))
    except (LookupError, ValueError, AttributeError, RecursionError) as error:
        raise file.error(f"this mail cannot be read: {error}") from None
    if part is None and mail.defects:
        raise file.error("this mail is damaged: its body cannot be found")
    if part is None:
        return str(subject)
    try:
        body = part.get_payload(decode=True).decode(part.get_content_charset(""), "replace")
    except (LookupError, ValueError):  # it names no encoding that Python knows
        body = part.get_payload(decode=True).decode(file.encoding, "replace")
    return f"{subject}\n{without_markup(body) if part.get_content_subtype() == 'html' else body}"


def without_markup(html: str) -> str:
    """
    >>> without_markup("<style>p {color: red}</style><p>Fish &amp; <b>ch</b>ips</p>").strip()
    'Fish & chips'
    """
    html = re.sub(r"(?is)<(style|script)\b.*?(</\1|\Z)[^<>]*>?|<!--.*?(-->|\Z)", " ", html)
    html = re.sub(r"(?i)</?(a|b|i|u|em|strong|span|font)\b[^<>]*>", "", html)  # inside a word
    return unescape(re.sub(r"<[/!?]?[a-zA-Z][^<>]*>", " ", html))
