"""A file as blocks of whole lines, which can be read more than once."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import IO, Any

from ..errors import show
from .table import TableError

MAX_LINE = 10_000_000  # characters
GZIP = b"\x1f\x8b"  # how a .gz file starts
OTHER_FILES = {  # how each starts
    rb"PK\x03\x04": "an Excel workbook or a zip archive. In Excel, use Save As and choose "
    "CSV UTF-8; or unpack the archive",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook. In Excel, use Save As and choose CSV UTF-8",
    rb"BZh\d1AY|\xfd7zXZ": "a .bz2 or .xz file. Unpack it; only .gz can be read as it is",
    rb"(?s).{257}ustar(\x0000|  \0)": "a tar archive. Unpack it, and give its file or folder",
}
IN_MEMORY = 1 << 21  # bytes of a pipe that are kept without a temporary file


class EncodingError(TableError):
    """The bytes are not text in the encoding that was used."""


class Source:
    """A path or a binary stream, perhaps gzipped.

    Line ends become newlines; byte-order marks and NULs go.
    """

    def __init__(
        self,
        file: str | os.PathLike[str] | IO[bytes],
        encoding: str | None = None,
        progress: Callable[[int], None] | None = None,
    ) -> None:
        self.encoding, self.progress = checked_encoding(encoding or "utf-8"), progress
        self._open: Callable[[], io.BufferedReader]
        self.is_folder = isinstance(file, (str, os.PathLike)) and os.path.isdir(file)
        if not isinstance(file, (str, os.PathLike)):
            self.name, self._open = str(getattr(file, "name", "the input")), _spool(file)
        elif os.path.isfile(file) or self.is_folder:
            self.name, self._open = os.fspath(file), lambda: open(file, "rb")  # noqa: SIM115
        else:
            with open(file, "rb") as pipe:
                self.name, self._open = os.fspath(file), _spool(pipe)

    def blocks(self, size: int) -> Iterator[str]:
        """About `size` characters at a time. Each block ends with a newline."""
        line = 1
        with (
            self._bytes() as data,
            io.TextIOWrapper(data, self.encoding, "surrogateescape") as stream,
        ):
            try:
                while text := stream.read(size):
                    text += "" if text.endswith("\n") else stream.readline(MAX_LINE) or "\n"
                    text.encode()  # fails at the first byte that could not be decoded
                    if not text.endswith("\n") and stream.read(1):
                        cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
                        raise self.error(cause, line + text.count("\n"))
                    if line == 1 and "\0" in text[:2] and 3 * text.count("\0") > len(text):
                        raise self.undecodable(1)  # UTF-16, which can pass for UTF-8
                    text = text.replace("\ufeff", "").replace("\0", "")
                    yield text if text.endswith("\n") else text + "\n"
                    line += text.count("\n")
                    if self.progress:
                        self.progress(line - 1)
            except UnicodeEncodeError as error:
                raise self.undecodable(line + text.count("\n", 0, error.start)) from None
            except UnicodeError:
                raise self.undecodable(None) from None

    @contextmanager
    def _bytes(self) -> Iterator[IO[bytes]]:
        with self._open() as stream:
            if not stream.peek(2).startswith(GZIP):
                yield self._only_text(stream)
                return
            import gzip
            import zlib

            try:
                yield self._only_text(io.BufferedReader(gzip.GzipFile(fileobj=stream)))
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise self.error(f"the gzip file is damaged or cut short ({error})") from None

    def _only_text(self, stream: io.BufferedReader) -> IO[bytes]:
        for start, what in OTHER_FILES.items():
            if re.match(start, stream.peek(512)):
                raise self.error(f"this is {what}")
        return stream

    def top(self) -> str:
        """The first few lines, from the first that is not blank."""
        return next(self.blocks(1 << 12), "").lstrip()

    def error(self, cause: str, line: int | None = None, column: str | None = None) -> TableError:
        return TableError(cause, self.name, line, column)

    def undecodable(self, line: int | None) -> TableError:
        return EncodingError(
            f"this is not {self.encoding.upper()} text. Name its encoding with --encoding (Excel "
            "saves gbk in Chinese, cp1252 in Western languages and utf-16 as 'Unicode text')",
            self.name,
            line,
        )


def checked_encoding(encoding: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except LookupError:
        raise TableError(f"--encoding {show(encoding)} is not a known encoding") from None
    return encoding


def _spool(stream: IO[bytes]) -> Callable[[], io.BufferedReader]:
    """Keep what can be read only once, and return a function that opens the copy."""
    head = stream.read(IN_MEMORY)
    if not isinstance(head, bytes):
        raise TableError("a table is read from a path, or from a file opened in binary mode")
    if not (more := stream.read(1)):
        return lambda: io.BufferedReader(io.BytesIO(head))
    import shutil
    import tempfile
    import threading
    import weakref

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    copy.write(head + more)
    shutil.copyfileobj(stream, copy)
    reopen = partial(_reader, copy, threading.Lock())
    weakref.finalize(reopen, copy.close)
    return reopen


def _reader(shared: IO[bytes], lock: AbstractContextManager[object]) -> io.BufferedReader:
    """A stream with a position of its own, so that one pass can start during another."""

    class Reader(io.RawIOBase):
        position = 0

        def readable(self) -> bool:
            return True

        def readinto(self, buffer: Any) -> int:
            with lock:
                shared.seek(self.position)
                data = shared.read(len(buffer))
            buffer[: len(data)] = data
            self.position += len(data)
            return len(data)

    return io.BufferedReader(Reader(), 1 << 16)
