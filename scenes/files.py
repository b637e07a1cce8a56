"""What every reader of a user's file begins with."""

from pathlib import Path

import charset_normalizer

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
