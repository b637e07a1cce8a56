"""Text set in STIX, piece by piece. Nothing parses it, so a user's text stays text."""

import re
import threading
import unicodedata
import warnings
from functools import lru_cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from figures.text import runs

# Matplotlib's fonts and settings belong to the process, and are not safe between threads.
MATPLOTLIB_LOCK = threading.RLock()
BASELINE_DROP = 0.3
_RAISED_OR_LOWERED = re.compile("([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀ]+)|([₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ]+)|(.)")

# The preview shows a missing letter better than a warning on the server can.
warnings.filterwarnings("ignore", message="Glyph .* missing from font")


class Piece(NamedTuple):
    """Lengths are in units of the text size."""

    text: str
    italic: bool
    size: float
    left: float
    rise: float
    width: float


def font(italic: bool, size: float) -> FontProperties:
    # Both fonts ship with Matplotlib, so a figure is the same on every machine.
    families = ["STIXGeneral", "DejaVu Sans"]
    return FontProperties(family=families, style="italic" if italic else "normal", size=size)


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[Piece, ...]:
    spans: list[tuple[str, bool, int]] = []
    for run in runs(text):
        for raised, lowered, letter in _RAISED_OR_LOWERED.findall(run.text):
            look = run.font == "italic", 1 if raised else -1 if lowered else run.level
            earlier = spans.pop()[0] if spans and spans[-1][1:] == look else ""
            spans.append(
                (earlier + letter + unicodedata.normalize("NFKC", raised + lowered), *look)
            )
    placed: list[Piece] = []
    end = 0.0
    for letters, italic, level in spans:
        size = 0.72 if level else 1.0
        # An italic letter leans into what follows it.
        width = size * (
            _advance(letters, italic) + 0.05 * italic + 0.07 * letters.endswith("f") * italic
        )
        over_a_subscript = level == 1 and placed and placed[-1].rise < 0
        left = placed[-1].left if over_a_subscript else end
        placed.append(Piece(letters, italic, size, left, {-1: -0.17, 0: 0, 1: 0.38}[level], width))
        end = max(end, left + width)
    return tuple(placed)


def _advance(letters: str, italic: bool) -> float:
    """Measured between two bars, so that spaces at its ends count."""
    with MATPLOTLIB_LOCK:
        between, bars = (
            text_to_path.get_text_width_height_descent(text, font(italic, 1), ismath=False)[0]
            for text in (f"|{letters}|", "||")
        )
    return between - bars


def text_width(text: str, size: float) -> float:
    return size * max((piece.left + piece.width for piece in pieces(text)), default=0)


def wrapped(text: str, size: float, room: float) -> list[str]:
    """Lines that fit the room, broken at spaces outside maths."""
    lines: list[str] = []
    for word in re.findall(r"(?:\\.|\$[^$]*\$|\S)+", text):
        if lines and text_width(f"{lines[-1]} {word}", size) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
