"""Save and load models as JSON. models.py describes the format."""

from __future__ import annotations

import json
import os
from binascii import crc32
from collections.abc import Sequence
from typing import Any

from ..atomic import write_text
from ..inputs.bags import Split
from ..likelihoods.distribution import Distribution
from . import version1
from .models import Code, CodeError, Content, content_of, has_own_tokenizer, model_of
from .values import JSON, decode, encode

VERSION = 2
STATISTICS = ("class_counts", "by_class", "overall")
MALFORMED = (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, RecursionError)


def checksum(model: JSON) -> str:
    """Of the content, not of its layout, so that line ends and indentation may change."""
    canonical = json.dumps(model, sort_keys=True, separators=(",", ":"), allow_nan=False)
    return f"{crc32(canonical.encode()):08x}"


def encoded(content: Content) -> dict[str, JSON]:
    """Statistics are sorted: the order in which values were first seen could reveal the rows."""
    result: dict[str, JSON] = {}
    for key, value in content.items():
        if key == "origin":
            try:  # as `load` will see it: its keys are strings
                result[key] = json.loads(json.dumps(value, allow_nan=False))
            except (TypeError, ValueError) as error:
                raise ValueError(f"origin_ must hold plain JSON values: {error}") from None
        elif key == "others":
            result[key] = list(map(encoded, value))
        else:
            result[key] = encoded(value) if key == "estimator" else encode(value, key in STATISTICS)
    return result


def decoded(model: dict[str, Any]) -> Content:
    readers: dict[str, Any] = {"origin": lambda value: value, "estimator": decoded}
    readers["others"] = lambda members: list(map(decoded, members))
    return {key: readers.get(key, decode)(value) for key, value in model.items()}


def save(model: object, path: str | os.PathLike[str]) -> None:
    """Write a fitted model. If that fails, a file already at `path` is left as it was."""
    content = encoded(content_of(model))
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
    tokenizer: Split | None = None,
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
        content = (version1.upgraded if version == 1 else decoded)(document["model"])
        if tokenizer is not None and not has_own_tokenizer(content):
            raise CodeError("this model did not learn with a tokenizer of its own")
        return model_of(content, Code(tokenizer, distributions))
    except CodeError as error:
        raise ValueError(f"{name}: {error}") from None
    except KeyError as error:
        raise ValueError(f"{name} is damaged: {error} is absent or unknown") from None
    except MALFORMED as error:
        raise ValueError(f"{name} is damaged: {error}") from None
