"""From a file's bytes to its text, or to the reason why it has none."""

import re

from authorship.limits import MAX_TEXT_FILE_BYTES
from scenes.errors import InputError
from scenes.files import as_text

# Formats that are partly or wholly letters, whose markup would be counted as words.
_MARKUP = re.compile(r"\s*(%PDF|\{\\rtf|<!doctype|<html|<\?xml)", re.I)
_CONTROL_CODES = re.compile("[\x00-\x08\x0e-\x19]")


def read_text(name: str, content: bytes) -> str:
    if len(content) > MAX_TEXT_FILE_BYTES:
        raise InputError(f"{name} is too large: a file may take {MAX_TEXT_FILE_BYTES // 2**20} MB.")
    refusal = InputError(f"{name} is not plain text. Save it as a .txt file in UTF-8.")
    try:
        text = as_text(content).removeprefix("\ufeff")
    except InputError:
        raise refusal from None
    if _MARKUP.match(text) or _CONTROL_CODES.search(text):
        raise refusal
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return text
