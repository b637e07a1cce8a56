"""Text set in STIX. Matplotlib's mathtext sets the maths, and never sees a user's text."""

import re
import threading
from functools import lru_cache
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.path import Path
from matplotlib.textpath import TextPath, text_to_path

from figures.tex import ROOT, formula
from figures.text import Run, runs

# Matplotlib's fonts and settings belong to the process, and are not safe between threads.
MATPLOTLIB_LOCK = threading.RLock()
BASELINE_DROP = 0.3
# Both fonts ship with Matplotlib, so a figure is the same on every machine.
_FAMILIES = ["STIXGeneral", "DejaVu Sans"]
# What mathtext draws for a sign that its font lacks.
_MATHTEXT_DUMMY = "¤"
# An outline has whole coordinates, in so many steps to the text size.
_OUTLINE_STEPS = 200
_SVG_COMMANDS = {Path.MOVETO: "M", Path.LINETO: "L", Path.CURVE3: "Q", Path.CURVE4: "C"}
_SET_AS_MATHS = re.compile(f"([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀ₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ]+|{ROOT})")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")
_WORDS = re.compile(r"(?:\\.|\$[^$]*\$|\S)+")
_FORMULAS = re.compile(r"\\.|\$[^$]*\$")
# After a sign or between two factors, and not inside the innermost brackets.
_SIGNS = re.compile(r"( [=+·×]|\)(?= [^=+·×])) (?![^({]*[)}])")


class Piece(NamedTuple):
    """Words, or one formula. Lengths are in units of the text size."""

    text: str
    is_maths: bool
    left: float
    width: float


def font(size: float) -> FontProperties:
    return FontProperties(
        family=_FAMILIES, style="normal", weight="normal", size=size, math_fontfamily="stix"
    )


@lru_cache(maxsize=4096)
def pieces(text: str) -> tuple[Piece, ...]:
    placed: list[Piece] = []
    end = 0.0
    for letters, is_maths in _spans(text):
        width = _box(letters)[0] if is_maths else _advance(letters)
        placed.append(Piece(letters, is_maths, end, width))
        end += width
    return tuple(placed)


def _spans(text: str) -> list[tuple[str, bool]]:
    spans = []
    for is_text, group in groupby(runs(_APOSTROPHE.sub("’", text)), lambda r: r.font == "text"):
        own = list(group)
        letters = "".join(run.text for run in own)
        if is_text:
            # The text font lacks some of the small digits, and a root’s bar.
            for index, part in enumerate(_SET_AS_MATHS.split(letters)):
                spans.append(
                    (_mathtext([Run(part, "upright")]), True) if index % 2 else (part, False)
                )
        elif letters.strip():
            # A formula that is cut into colours or lines keeps the spaces at its cuts.
            before, after = (" " if end == " " else "" for end in (letters[0], letters[-1]))
            spans += [(before, False), (_mathtext(own), True), (after, False)]
        else:
            spans.append((" ", False))
    return [span for span in spans if span[0]]


def _mathtext(maths: list[Run]) -> str:
    return f"${formula(maths, 'mathtext')}$"


@lru_cache(maxsize=8192)
def _box(mathtext: str) -> tuple[float, float, float]:
    """Its width, its height, and how much of that is under the baseline."""
    with MATPLOTLIB_LOCK:
        return text_to_path.get_text_width_height_descent(mathtext, font(1), ismath=True)


@lru_cache(maxsize=4096)
def _advance(letters: str) -> float:
    """Measured between two bars, so that spaces at its ends count."""
    with MATPLOTLIB_LOCK:
        between, bars = (
            text_to_path.get_text_width_height_descent(text, font(1), ismath=False)[0]
            for text in (f"|{letters}|", "||")
        )
    return between - bars


def text_width(text: str, size: float) -> float:
    return size * sum(piece.width for piece in pieces(text))


def text_height(text: str, size: float) -> float:
    """That of a line, or more if a formula is stacked."""
    stacked = [_box(_mathtext([run]))[1] for run in runs(text) if run.font == "formula"]
    return size * max([1.0, *stacked])


def text_reach(text: str, size: float) -> tuple[float, float]:
    """How far its formulas reach above the baseline, and below it."""
    boxes = [(0.0, 0.0, 0.0), *(_box(piece.text) for piece in pieces(text) if piece.is_maths)]
    return size * max(tall - low for _, tall, low in boxes), size * max(low for *_, low in boxes)


@lru_cache(maxsize=1024)
def outline(run: Run) -> dict[str, Any]:
    """A formula as an SVG path from the start of its baseline, with its box in the same units."""
    mathtext = _mathtext([run])
    with MATPLOTLIB_LOCK:
        if not _letters_drawn(run):
            return {"path": "", "box": [0, 0, 0, 0], "em": _OUTLINE_STEPS}
        path = TextPath((0, 0), mathtext, size=_OUTLINE_STEPS, prop=font(_OUTLINE_STEPS))
    commands = [
        _SVG_COMMANDS[code] + " ".join(f"{x:.0f} {-y:.0f}" for x, y in np.reshape(places, (-1, 2)))
        if code != Path.CLOSEPOLY
        else "Z"
        for places, code in path.iter_segments(simplify=False)
    ]
    width, height, descent = (round(_OUTLINE_STEPS * length) for length in _box(mathtext))
    box = [0, descent - height, width, height]
    return {"path": "".join(commands), "box": box, "em": _OUTLINE_STEPS}


def missing_letters(text: str) -> list[str]:
    """Those that the fonts lack."""
    missing = []
    with MATPLOTLIB_LOCK:
        fonts = [get_font(findfont(FontProperties(family=[name]))) for name in _FAMILIES]
        for run in runs(text):
            letters = _SET_AS_MATHS.sub("", run.maths or run.text)
            if run.font == "text":
                missing += [c for c in letters if not any(f.get_char_index(ord(c)) for f in fonts)]
            elif letters.strip() and _MATHTEXT_DUMMY in (drawn := _letters_drawn(run)):
                missing += [c for c in letters if not (c.isascii() or c.isspace() or c in drawn)]
    return list(dict.fromkeys(missing))


def _letters_drawn(maths: Run) -> set[str]:
    glyphs = text_to_path.mathtext_parser.parse(_mathtext([maths]), 72, font(10)).glyphs
    return {chr(glyph[2]) for glyph in glyphs}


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
    if any(run.font == "formula" for run in runs(word)):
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
