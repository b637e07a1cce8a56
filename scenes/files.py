"""A user's file as bytes: its limit, its text, and how JSON is told and written."""

import re
from pathlib import Path
from typing import Any

import charset_normalizer
import orjson

from scenes.errors import InputError
from scenes.limits import MAX_FILE_BYTES

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1250", "cp1251"]


def check_size(content: bytes) -> bytes:
    if len(content) > MAX_FILE_BYTES:
        raise InputError(f"The file is larger than the limit of {MAX_FILE_BYTES // 2**20} MB.")
    return content


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return check_size(file.read(MAX_FILE_BYTES + 1))
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from None


def as_text(content: bytes) -> str:
    decoded = charset_normalizer.from_bytes(content, cp_isolation=_ENCODINGS, threshold=0.6).best()
    if decoded is None or "\0" in str(decoded):
        raise InputError("This is not a text file or an .xlsx workbook. Save it as CSV or .xlsx.")
    return str(decoded)


def looks_like_json(content: bytes) -> bool:
    """Whether a brace comes first, after any byte order mark and white space."""
    return bool(re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*\{", content))


def as_json_file(document: dict[str, Any]) -> bytes:
    """One key a line, so that a scene can be read, edited and compared."""
    lines = [orjson.dumps(key) + b": " + orjson.dumps(entry) for key, entry in document.items()]
    return b"{\n  " + b",\n  ".join(lines) + b"\n}\n"
