"""A file as text, in blocks of whole lines. It can be read more than once."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, partial
from itertools import chain, islice
from typing import IO, Any, Union

from ..errors import show
from .table import TableError

File = Union[str, "os.PathLike[str]", IO[bytes]]
MAX_LINE = 10_000_000  # characters
BLOCK = 1 << 16  # characters that are read at a time
HEAD = 4  # blocks that are kept; the layout of the file is judged on them
IN_MEMORY = 1 << 21  # bytes of a pipe that are kept without a temporary file
OTHER_FILES = {  # how each starts
    rb"PK\x03\x04": "an Excel workbook or a zip archive. In Excel, use Save As and choose "
    "CSV UTF-8; or unpack the archive",
    rb"\xd0\xcf\x11\xe0": "an Excel workbook. In Excel, use Save As and choose CSV UTF-8",
    rb"BZh\d1AY|\xfd7zXZ": "a .bz2 or .xz file. Unpack it; only .gz can be read as it is",
    rb"(?s).{257}ustar(\x0000|  \0)": "a tar archive. Unpack it, and give its file or folder",
}


class Text:
    """A path or a binary stream, perhaps gzipped. `trained_in` is an encoding to suggest."""

    def __init__(
        self,
        file: File,
        encoding: str | None = None,
        progress: Callable[[int], None] | None = None,
        trained_in: str = "",
    ) -> None:
        self.encoding, self.progress, self.trained_in = encoding or "utf-8", progress, trained_in
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise TableError(f"--encoding {show(encoding)} is not a known encoding") from None
        self.is_folder = isinstance(file, (str, os.PathLike)) and os.path.isdir(file)
        self._open: Callable[[], Any]
        if not isinstance(file, (str, os.PathLike)):
            self.name, self._open = str(getattr(file, "name", "the input")), kept(file)
        elif os.path.isfile(file) or self.is_folder:
            self.name, self._open = os.fspath(file), partial(open, file, "rb")
        else:
            with open(file, "rb") as pipe:
                self.name, self._open = os.fspath(file), kept(pipe)
        self._unread = [self._read()]  # this gives `head`, and the first pass continues it

    @cached_property
    def head(self) -> list[str]:
        return list(islice(self._unread[0], HEAD))

    def blocks(self) -> Iterator[str]:
        """The text from its start. Each block ends with a newline."""
        yield from self.head
        if len(self.head) == HEAD:
            yield from self._unread.pop() if self._unread else islice(self._read(), HEAD, None)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Each line that is not blank, with its number."""
        lines = map(str.strip, chain.from_iterable(map(io.StringIO, self.blocks())))
        return ((number, line) for number, line in enumerate(lines, 1) if line)

    def _read(self) -> Iterator[str]:
        line = 1
        with self.bytes() as data, io.TextIOWrapper(data, self.encoding, "surrogateescape") as text:
            try:
                while block := text.read(BLOCK):
                    block += "" if block.endswith("\n") else text.readline(MAX_LINE) or "\n"
                    block.encode()  # fails at the first byte that could not be decoded
                    if not block.endswith("\n") and text.read(1):
                        cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
                        raise self.error(cause, line + block.count("\n"))
                    if line == 1 and "\0" in block[:2] and 3 * block.count("\0") > len(block):
                        raise self._not_text(1)  # it is UTF-16, whose bytes can be valid UTF-8
                    block = block.replace("\ufeff", "").replace("\0", "")
                    line += block.count("\n")
                    if self.progress:
                        self.progress(line - 1)
                    yield block if block.endswith("\n") else block + "\n"
            except UnicodeEncodeError as error:
                raise self._not_text(line + block.count("\n", 0, error.start)) from None
            except UnicodeError:
                raise self._not_text(None) from None

    @contextmanager
    def bytes(self) -> Iterator[Any]:
        with self._open() as stream:
            if not stream.peek(2).startswith(b"\x1f\x8b"):  # how a .gz file starts
                yield self._not_an_archive(stream)
                return
            import gzip
            import zlib

            try:
                yield self._not_an_archive(gzip.GzipFile(fileobj=stream))
            except (gzip.BadGzipFile, EOFError, zlib.error) as error:
                raise self.error(f"the gzip file is damaged or cut short ({error})") from None

    def _not_an_archive(self, stream: Any) -> Any:
        for start, what in OTHER_FILES.items():
            if re.match(start, stream.peek(512)):
                raise self.error(f"this is {what}")
        return stream

    def _not_text(self, line: int | None) -> TableError:
        usual = "Excel saves gbk in Chinese, cp1252 in Western languages and utf-16 as Unicode text"
        hint = f"the training file was in {self.trained_in}" if self.trained_in else usual
        cause = f"this is not {self.encoding.upper()} text"
        return self.error(f"{cause}. Name its encoding with --encoding ({hint})", line)

    def error(self, cause: object, line: int | None = None, column: object = None) -> TableError:
        return TableError(str(cause), self.name, line, column)


def kept(stream: IO[bytes]) -> Callable[[], io.BufferedReader]:
    """Copy a stream that can be read only once, and return a function that opens the copy."""
    if not isinstance(start := stream.read(IN_MEMORY), bytes):
        raise TableError("a table is read from a path, or from a file opened in binary mode")
    if not (more := stream.read(1)):
        return lambda: io.BufferedReader(io.BytesIO(start))
    import shutil
    import tempfile
    import weakref

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    copy.write(start + more)
    shutil.copyfileobj(stream, copy)

    def reopen() -> io.BufferedReader:
        return io.BufferedReader(OwnPosition(copy), BLOCK)

    weakref.finalize(reopen, copy.close)
    return reopen


class OwnPosition(io.RawIOBase):
    """Reads a shared file from a position of its own, so one pass can start during another."""

    def __init__(self, shared: Any) -> None:
        self.shared, self.position = shared, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        self.shared.seek(self.position)
        n_bytes: int = self.shared.readinto(buffer)
        self.position += n_bytes
        return n_bytes
