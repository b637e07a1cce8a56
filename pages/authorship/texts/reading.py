"""From a file's bytes to its text, or to the reason why it has none."""

import re

from pages.authorship.texts.limits import MAX_TEXT_FILE_BYTES
from scenes.errors import InputError
from scenes.files import as_text

# Formats that are partly or wholly letters, whose markup would be counted as words.
_MARKUP = re.compile(r"\s*(%PDF|\{\\rtf|<!doctype|<html|<\?xml)", re.I)
_CONTROL_CODES = re.compile("[\x00-\x08\x0e-\x19]")
# How Windows saves a text that is not Unicode. The other languages, English too, fit cp1250.
_CODE_PAGES = {"ru": "cp1251", **dict.fromkeys(("nl", "fr", "it", "es", "pt"), "cp1252")}


def read_text(name: str, content: bytes, language: str | None = None) -> str:
    if len(content) > MAX_TEXT_FILE_BYTES:
        raise InputError(f"{name} is too large: a file may take {MAX_TEXT_FILE_BYTES // 2**20} MB.")
    refusal = InputError(f"{name} is not plain text. Save it as a .txt file in UTF-8.")
    try:
        text = as_text(content, _CODE_PAGES.get(language or "", "cp1250"))
    except InputError:
        raise refusal from None
    if _MARKUP.match(text) or _CONTROL_CODES.search(text):
        raise refusal
    if not text.strip():
        raise InputError(f"{name} is empty.")
    return text
