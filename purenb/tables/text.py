"""A file as text, in blocks of whole lines. It can be read more than once."""

from __future__ import annotations

import gzip
import io
import os
import re
import zlib
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain, islice
from typing import IO, Any, Union

from ..errors import show
from .table import TableError

File = Union[str, "os.PathLike[str]", IO[bytes]]
Progress = Union["Callable[[int], None]", None]  # is told how many lines have been read
MAX_LINE = 10_000_000  # characters
BLOCK = 1 << 16  # characters that are read at a time
HEAD = 4  # blocks that are kept; the layout of the file is judged on them
IN_MEMORY = 1 << 21  # bytes of a pipe that are kept without a temporary file
ENCODINGS = "Excel saves gbk in Chinese, cp1252 in Western languages and utf-16 as Unicode text"
BAD_GZIP = gzip.BadGzipFile, EOFError, zlib.error
ARCHIVE = rb"(?s)PK\x03\x04|\xd0\xcf\x11\xe0|BZh\d1AY|\xfd7zXZ|.{257}ustar(\x0000|  \0)"


class Text:
    """A path or a binary stream, perhaps gzipped. `usual` is the encoding of the training file."""

    def __init__(
        self, file: File, encoding: str | None = None, progress: Progress = None, usual: str = ""
    ) -> None:
        self.encoding, self.progress, self.usual = encoding or "utf-8", progress, usual
        try:
            io.TextIOWrapper(io.BytesIO(), self.encoding)
        except LookupError:
            raise TableError(f"--encoding {show(encoding)} is not a known encoding") from None
        if isinstance(file, (str, os.PathLike)):
            self.name, self.is_folder = os.fspath(file), os.path.isdir(file)
            self.open: Callable[[], Any] = lambda: open(file, "rb")  # noqa: SIM115
            if not (self.is_folder or os.path.isfile(file)):
                with self.open() as pipe:
                    self.open = reopenable(pipe)
        else:
            self.name, self.is_folder = str(getattr(file, "name", "the input")), False
            self.open = reopenable(file)
        self.unread = [self.read()]  # this gives `head`, and the first pass continues it
        self.head = [] if self.is_folder else list(islice(self.unread[0], HEAD))
        self.top = "".join(self.head[:1])

    def blocks(self) -> Iterator[str]:
        """The text from its start. Each block ends with a newline."""
        yield from self.head
        if len(self.head) == HEAD:
            yield from self.unread.pop() if self.unread else islice(self.read(), HEAD, None)

    def lines(self, parse: Callable[[str], Any] = str, after: int = 0) -> Iterator[tuple[int, Any]]:
        """Each line that is not blank, with its number. `parse` may refuse it by a ValueError."""
        every = map(str.strip, chain.from_iterable(map(io.StringIO, self.blocks())))
        for number, line in islice(enumerate(every, 1), after, None):
            try:
                if line:
                    yield number, parse(line)
            except ValueError as error:
                raise self.error(error, number) from None

    def read(self) -> Iterator[str]:
        line = 1
        try:
            with self.open() as stream:
                data = unpacked(stream, self.name)
                text = io.TextIOWrapper(data, self.encoding, "surrogateescape")
                while block := text.read(BLOCK):
                    block += "" if block.endswith("\n") else text.readline(MAX_LINE) or "\n"
                    block.encode()  # fails at the first byte that could not be decoded
                    if not block.endswith("\n") and text.read(1):
                        cause = f"the line is longer than the limit of {MAX_LINE:,} characters"
                        raise self.error(cause, line + block.count("\n"))
                    if line == 1 and "\0" in block[:2] and 3 * block.count("\0") > len(block):
                        raise self.not_text(1)  # it is UTF-16, whose bytes can be valid UTF-8
                    block = block.replace("\ufeff", "").replace("\0", "")
                    line, position = line + block.count("\n"), stream.raw.tell()
                    if self.progress:
                        self.progress(line - 1)
                    yield block if block.endswith("\n") else block + "\n"
                    stream.raw.seek(position)  # another pass may have read the same copy of a pipe
        except UnicodeEncodeError as error:
            raise self.not_text(line + block.count("\n", 0, error.start)) from None
        except UnicodeError:
            raise self.not_text(None) from None
        except BAD_GZIP as error:
            raise self.error(f"the gzip file is damaged or cut short ({error})") from None

    def not_text(self, line: int | None) -> TableError:
        hint = f"the training file was in {self.usual}" if self.usual else ENCODINGS
        cause = f"this is not {self.encoding.upper()} text"
        return self.error(f"{cause}. Name its encoding with --encoding ({hint})", line)

    def error(self, cause: object, line: int | None = None, column: object = None) -> TableError:
        return TableError(str(cause), self.name, line, column)


def unpacked(stream: Any, name: str = "") -> Any:
    """The bytes of a file from its start. Only gzip is unpacked; other archives are refused."""
    stream.seek(0)
    if stream.peek(2).startswith(b"\x1f\x8b"):  # how a .gz file starts
        stream = gzip.GzipFile(fileobj=stream)
    if re.match(ARCHIVE, stream.peek(512)):
        cause = "this is an Excel workbook, or a zip, bz2, xz or tar archive"
        raise TableError(f"{cause}. In Excel, use Save As and choose CSV UTF-8; or unpack it", name)
    return stream


def reopenable(stream: IO[bytes]) -> Callable[[], Any]:
    """Copy a stream that can be read only once, and return a function that opens the copy."""
    if not isinstance(start := stream.read(IN_MEMORY), bytes):
        raise TableError("a table is read from a path, or from a file opened in binary mode")
    if not (more := stream.read(1)):
        return lambda: io.BufferedReader(io.BytesIO(start))
    import tempfile
    import weakref

    copy = tempfile.TemporaryFile()  # noqa: SIM115
    copy.writelines(chain([start, more], iter(partial(stream.read, BLOCK), b"")))
    copy.flush()
    reopen = partial(open, copy.fileno(), "rb", closefd=False)
    weakref.finalize(reopen, copy.close)
    return reopen
