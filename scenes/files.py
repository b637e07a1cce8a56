"""A user's file as bytes: its limit, its text, and whether it is JSON."""

import re
from pathlib import Path

from bs4 import UnicodeDammit

from scenes.errors import InputError
from scenes.limits import MAX_FILE_BYTES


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


def decoded(content: bytes, code_page: str = "cp1252") -> tuple[str, str | None]:
    """The text, and the code page that it was read in, which is None for Unicode.

    That is `code_page`, unless it has no letter for some byte, as cp1252 has none for a Slovak ť.
    """
    if not content:
        return "", None  # The library would log that it could not be decoded.
    read = UnicodeDammit(content, user_encodings=["utf-8", code_page, "cp1250"])
    text, used = read.unicode_markup or "", read.original_encoding or code_page
    if "\0" in text:
        raise InputError("This is not a text file or a workbook. Save it as CSV or .xlsx.")
    is_unicode = used.startswith("utf") and not read.contains_replacement_characters
    return text, None if is_unicode else used


def as_text(content: bytes, code_page: str = "cp1252") -> str:
    """Unicode, or else the Windows code page that a spreadsheet saves in."""
    return decoded(content, code_page)[0]


def looks_like_json(content: bytes, opening: bytes = b"{") -> bool:
    """Whether a brace, or another `opening`, follows any byte order mark and white space."""
    return bool(re.match(rb"[\xef\xbb\xbf\xfe\xff\0\s]*" + re.escape(opening), content))
