"""A text of the picture that has numbers or names in it, with the key that a translation has.

A text without them is a plain string, and is its own key.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Self, SupportsIndex

_GAP = re.compile("[#*]")


class Phrase(str):
    """A string that remembers the key and the parts that it was made of."""

    key: str
    parts: tuple[str, ...]

    def __new__(cls, key: str, *parts: str | SupportsIndex) -> Self:
        written = tuple(part if isinstance(part, str) else str(part) for part in parts)
        if len(written) != len(_GAP.findall(key)):
            raise TypeError(f"The key {key!r} needs one part for each # and *.")
        text = super().__new__(cls, _filled(key, written))
        text.key, text.parts = key, written
        return text

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.key, *self.parts

    def gaps(self) -> list[tuple[str, str]]:
        """Each # or * of the key, with the part that fills it."""
        return list(zip(_GAP.findall(self.key), self.parts, strict=True))

    def inner_phrases(self) -> Iterator["Phrase"]:
        for part in self.parts:
            if isinstance(part, Phrase):
                yield part
                yield from part.inner_phrases()


def phrase(key: str, *parts: str | SupportsIndex) -> str:
    """It reads as its English: `phrase("width #", "1.5") == "width 1.5"`.

    In the key, # stands for a number and * for a text, which is translated in turn. What is made
    of a phrase by `+`, an f-string or a method is a plain string again, and has lost the key.
    """
    return Phrase(key, *parts)


def joined(texts: Iterable[str], separator: str = ", ") -> str:
    """As `separator.join(texts)`, but each text keeps its key."""
    parts = list(texts)
    return Phrase(separator.join("*" * len(parts)), *parts)


def split(text: str, separator: re.Pattern[str]) -> list[str]:
    """As `separator.split(text)`. A phrase is cut in its key, so that each piece has a key too."""
    if not isinstance(text, Phrase):
        return separator.split(text)
    waiting, pieces = iter(text.parts), []
    for key in separator.split(text.key):
        parts = [next(waiting) for _ in _GAP.findall(key)]
        pieces.append(parts[0] if key == "*" else Phrase(key, *parts))
    return pieces


def _filled(key: str, parts: Iterable[str]) -> str:
    waiting = iter(parts)
    return _GAP.sub(lambda _: next(waiting), key)
