"""A text cut into words, sentences and passages."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pages.authorship.texts.languages import BEFORE_NUMBERS, abbreviations
from pages.authorship.texts.limits import PASSAGE_WORDS

_LETTER = r"[^\W\d_]"
_WORD = re.compile(rf"{_LETTER}+(?:['-]{_LETTER}+)*")
# Not the comma of 3,14 or 10,000, nor two that stand for a low quotation mark.
_COMMA = re.compile(r"(?<![\d,]),(?!,)|(?<=\d),(?![\d,])")
_ELLIPSIS = re.compile(r"\.(?: ?\.){2,}|\.\.")
_POSSIBLE_END = re.compile(r"(?<![.!?])([.!?]++)[\"'“”‘«»‹›)\]_*]*+(?=\s)|(?<!…)\n[^\S\n]*+\n")
_NEXT_SIGN = re.compile(r"[\W_]{0,40}(\w)")
_LAST_WORD = re.compile(r"[^\W_]*\Z")
_BROKEN_WORD = re.compile(rf"(?<={_LETTER})-\n(?={_LETTER})")
_GUTENBERG_MARK = re.compile(r"^\*{3} ?(?:START|END) OF TH\w+ PROJECT GUTENBERG.*$", re.M)
_PLAIN = str.maketrans("’ʼ‐‑", "''--", "\u00ad\u200b\u200c\u200d\u2060\ufeff")


class Sentence(NamedTuple):
    words: list[str]
    commas: int


class Passage(NamedTuple):
    text: str
    """Its words in small letters, one space apart."""
    sentence_lengths: list[int]
    commas: int


def tidied(text: str) -> str:
    """One spelling for accents, apostrophes, ellipses and line ends; no e-book licence."""
    lines = "\n".join(_ELLIPSIS.sub("…", text).splitlines())
    parts = _GUTENBERG_MARK.split(lines)
    body = parts[1] if len(parts) == 3 else lines
    return _BROKEN_WORD.sub("", unicodedata.normalize("NFC", body.translate(_PLAIN)))


def words_of(text: str) -> list[str]:
    """Runs of letters, which an apostrophe or a hyphen may join. Numbers are not words."""
    return _WORD.findall(text.lower())


def sentences(text: str, language: str) -> Iterator[Sentence]:
    text = tidied(text)
    has_capitals = not text.islower()
    ends = [
        mark.end()
        for mark in _POSSIBLE_END.finditer(text)
        if _ends_sentence(mark, language, has_capitals)
    ]
    for start, end in zip([0, *ends], [*ends, len(text)], strict=True):
        if words := words_of(text[start:end]):
            yield Sentence(words, len(_COMMA.findall(text, start, end)))


def _ends_sentence(mark: re.Match[str], language: str, has_capitals: bool) -> bool:
    following = found[1] if (found := _NEXT_SIGN.match(mark.string, mark.end())) else ""
    if following.islower() and has_capitals:
        return False
    if mark[1] != ".":
        return True
    before = mark.string[max(0, mark.start() - 12) : mark.start()]
    word = found[0] if (found := _LAST_WORD.search(before)) else ""
    if word.isdigit():
        # A date such as 5. 6. 1990, or an ordinal number in the languages that write one so.
        return not (len(word) <= 2 and (following.isdigit() or language == "de"))
    if len(word) == 1:
        # An initial or the end of "e.g.", but not of "so did I." or "it wasn't."
        return before.endswith(f"'{word}") or (word == "I" and language == "en")
    word = word.lower()
    return not (word in abbreviations(language) or (word in BEFORE_NUMBERS and following.isdigit()))


def passages(found: Iterable[Sentence]) -> list[Passage]:
    """Runs of whole sentences, each as near to 200 words as it can be. No word is left out."""
    runs: list[list[Sentence]] = []
    length = 0
    for whole in found:
        for sentence in _pieces(whole):
            if not runs or length + len(sentence.words) / 2 > PASSAGE_WORDS:
                runs.append([])
                length = 0
            runs[-1].append(sentence)
            length += len(sentence.words)
    if len(runs) > 1 and length < PASSAGE_WORDS / 2:
        runs[-2:] = [runs[-2] + runs[-1]]
    return [
        Passage(
            " ".join(word for sentence in run for word in sentence.words),
            [len(sentence.words) for sentence in run],
            sum(sentence.commas for sentence in run),
        )
        for run in runs
    ]


def _pieces(sentence: Sentence) -> list[Sentence]:
    """A text without stops, such as a transcript, must still make passages."""
    words, count = sentence.words, max(1, round(len(sentence.words) / PASSAGE_WORDS))
    cuts = [len(words) * index // count for index in range(count + 1)]
    return [
        Sentence(words[cuts[index] : cuts[index + 1]], (sentence.commas + index) // count)
        for index in range(count)
    ]
