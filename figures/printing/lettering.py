"""Text set in STIX, piece by piece. Nothing parses it, so a user's text stays text."""

import re
import threading
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from figures.text import Font, runs

# Matplotlib's fonts and settings belong to the process, and are not safe between threads.
MATPLOTLIB_LOCK = threading.RLock()
BASELINE_DROP = 0.3
_RAISED_OR_LOWERED = re.compile("([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀ]+)|([₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ]+)|(.)")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_WORDS = re.compile(r"(?:\\.|\$[^$]*\$|\S)+")
_FORMULAS = re.compile(r"\\.|\$[^$]*\$")
# After a sign or between two factors, and not inside the innermost brackets.
_SIGNS = re.compile(r"( [=+·×]|\)(?= [^=+·×])) (?![^({]*[)}])")


class Piece(NamedTuple):
    """Lengths are in units of the text size."""

    text: str
    face: Font
    size: float
    left: float
    rise: float
    width: float


def font(face: Font, size: float) -> FontProperties:
    # Both fonts ship with Matplotlib, so a figure is the same on every machine.
    families = ["STIXGeneral", "DejaVu Sans"]
    return FontProperties(
        family=families,
        style="italic" if face == "italic" else "normal",
        weight="bold" if face == "bold" else "normal",
        size=size,
    )


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[Piece, ...]:
    spans: list[tuple[str, Font, int]] = []
    for run in runs(_APOSTROPHE.sub("’", text)):
        for raised, lowered, letter in _RAISED_OR_LOWERED.findall(run.text):
            face: Font = "text" if run.font == "upright" else run.font
            look = face, 1 if raised else -1 if lowered else run.level
            earlier = spans.pop()[0] if spans and spans[-1][1:] == look else ""
            spans.append(
                (earlier + letter + unicodedata.normalize("NFKC", raised + lowered), *look)
            )
    placed: list[Piece] = []
    end = 0.0
    for letters, face, level in spans:
        size, italic = 0.72 if level else 1.0, face == "italic"
        # An italic letter leans into what follows it.
        width = size * (
            _advance(letters, face) + 0.05 * italic + 0.07 * letters.endswith("f") * italic
        )
        over_a_subscript = level == 1 and placed and placed[-1].rise < 0
        left = placed[-1].left if over_a_subscript else end
        placed.append(Piece(letters, face, size, left, {-1: -0.17, 0: 0, 1: 0.38}[level], width))
        end = max(end, left + width)
    return tuple(placed)


def _advance(letters: str, face: Font) -> float:
    """Measured between two bars, so that spaces at its ends count."""
    with MATPLOTLIB_LOCK:
        between, bars = (
            text_to_path.get_text_width_height_descent(text, font(face, 1), ismath=False)[0]
            for text in (f"|{letters}|", "||")
        )
    return between - bars


def text_width(text: str, size: float) -> float:
    return size * max((piece.left + piece.width for piece in pieces(text)), default=0)


def wrapped(text: str, size: float, room: float) -> list[str]:
    """As few lines as fit the room, about equally long."""
    words = [part for word in _WORDS.findall(text) for part in _broken(word, size, room)]

    def filled(width: float) -> list[str]:
        lines: list[str] = []
        for word in words:
            if lines and text_width(f"{lines[-1]} {word}", size) <= width:
                lines[-1] += f" {word}"
            else:
                lines.append(word)
        return lines

    fewest = filled(room)
    narrower = (filled(room * share) for share in (0.5, 0.6, 0.7, 0.8, 0.9) if len(fewest) > 1)
    return next((lines for lines in narrower if len(lines) == len(fewest)), fewest)


def _broken(word: str, size: float, room: float) -> list[str]:
    """What is too long for a line: a formula breaks after a sign, and a name wherever it must."""
    if text_width(word, size) <= room:
        return [word]
    if any(run.font != "text" for run in runs(word)):
        return _WORDS.findall(_FORMULAS.sub(lambda m: _SIGNS.sub(r"\1$ $", m[0]), word))
    # A word of a sentence looks better a little too wide than cut in two.
    if text_width(word, size) <= 7 * size:
        return [word]
    parts = [""]
    for letter in re.findall(r"\\.|.", word):
        if text_width(parts[-1] + letter, size) > room:
            parts.append("")
        parts[-1] += letter
    return parts
