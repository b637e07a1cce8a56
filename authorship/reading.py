"""From a file's bytes to its text, or to the reason why it has none."""

import re

from authorship.errors import TextError
from authorship.limits import MAX_TEXT_FILE_BYTES

# The user names the encoding: a wrong guess would silently turn č into è.
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "cp1250": "Windows-1250 (Central European)",
    "iso-8859-2": "ISO 8859-2 (Central European)",
    "cp1252": "Windows-1252 (Western)",
    "cp1251": "Windows-1251 (Cyrillic)",
}
_OTHER_FORMATS = re.compile(
    rb"(\xef\xbb\xbf)?\s*(%PDF|\{\\rtf|PK\x03\x04|\xd0\xcf\x11\xe0|<!doctype|<html|<\?xml)", re.I
)
_CONTROL_CODES = re.compile("[\x00-\x08\x0e-\x19]")


def read_text(name: str, content: bytes, encoding: str = "utf-8") -> str:
    if len(content) > MAX_TEXT_FILE_BYTES:
        raise TextError(f"{name} is too large: a file may take {MAX_TEXT_FILE_BYTES // 2**20} MB.")
    if _OTHER_FORMATS.match(content):
        raise TextError(
            f"{name} is a formatted document or an archive, not plain text. "
            "Save it as a .txt file, or paste its text."
        )
    try:
        text = content.decode(encoding).removeprefix("\ufeff")
    except UnicodeError:
        text = None
    if text is None or _CONTROL_CODES.search(text):
        raise TextError(
            f"{name} is not plain text in the encoding {ENCODINGS[encoding]}. "
            "If it is a text, choose its encoding or save it as UTF-8."
        )
    if not text.strip():
        raise TextError(f"{name} is empty.")
    return text
