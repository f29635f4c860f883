"""Save and load models as JSON. docs/library.md describes the format."""

from __future__ import annotations

import json
import os
from binascii import crc32
from collections.abc import Sequence
from typing import Any

from ..atomic import write_text
from ..inputs.bags import Tokenizer
from ..jsonvalues import JSON
from ..likelihoods.distribution import Distribution
from .models import Code, CodeError, decode_model, encode_model

VERSION = 1


def checksum(model: JSON) -> str:
    """Of the content, not of its layout, so that line ends and indentation may change."""
    canonical = json.dumps(model, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return f"{crc32(canonical.encode()):08x}"


def save(model: object, path: str | os.PathLike[str]) -> None:
    """Write a fitted model. If that fails, a file already at `path` is left as it was."""
    content = encode_model(model)
    try:  # as `load` will see it: keys are strings, and counts that were Fractions are floats
        content = json.loads(json.dumps(content, default=float, allow_nan=False))
    except (TypeError, ValueError) as error:
        raise ValueError(f"origin_ must hold plain JSON values: {error}") from None
    document = {
        "format": "purenb",
        "version": VERSION,
        "crc32": checksum(content),
        "model": content,
    }
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"))
    # UTF-8 cannot hold a lone surrogate, and Python's escape for one is also JSON's.
    write_text(path, text.encode(errors="backslashreplace").decode() + "\n")


def load(
    path: str | os.PathLike[str],
    *,
    tokenizer: Tokenizer | None = None,
    distributions: Sequence[Distribution] = (),
) -> Any:
    """Read a model. A file holds no code, so give it any `tokenizer` or `distributions` again."""
    name = repr(os.fspath(path))
    with open(path, "rb") as file:
        data = file.read()
    try:
        document = json.loads(data)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{name} is damaged, or is not a purenb model: {error}") from None
    if not isinstance(document, dict) or document.get("format") != "purenb":
        raise ValueError(f"{name} is not a purenb model")
    version = document.get("version")
    if type(version) is int and version > VERSION:
        raise ValueError(
            f"{name} has format version {version}, from a newer purenb; "
            f"this one reads up to version {VERSION}, so upgrade it"
        )
    try:
        if type(version) is not int or version < 1:
            raise ValueError("it has no valid version")
        if checksum(document["model"]) != document["crc32"]:
            raise ValueError("its content does not match its checksum")
        return decode_model(document["model"], Code(tokenizer, distributions))
    except CodeError as error:
        raise ValueError(f"{name}: {error}") from None
    except KeyError as error:
        raise ValueError(f"{name} is damaged: {error} is absent or unknown") from None
    except (ValueError, TypeError, ArithmeticError, AttributeError, RecursionError) as error:
        raise ValueError(f"{name} is damaged: {error}") from None
