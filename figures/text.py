"""Text with maths in it, written once for the board, HTML, Matplotlib and TeX.

Between dollar signs stands Unicode maths: `$‖w‖^2$`, `$ξ_i$`, `$μ_{touch}$`. A single letter is
italic and a word of three or more is upright. Users' text goes through `verbatim` first, or
through `figures.typed_maths` where it may have maths. That may give a `figures.formula`.
"""

import html
import math
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias
from unicodedata import normalize

import numpy as np

from figures.formula import Unreadable, is_flat, parsed
from figures.one_line import one_line
from geometry.arrays import round_up
from scenes.phrases import Phrase

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_PIECES = re.compile(r"\\([\\$])|\$([^$]*)\$|([^\\$]+|.)", re.DOTALL)
_SCRIPTS = re.compile(r"([_^])(?:\{([^}]*)\}|(.))|([^_^]+)")
_LETTERS = re.compile(r"([A-Za-z]{3,})|([A-Za-zα-ωϵϕ]+)|([𝐀-𝐳]+)|([^A-Za-zα-ωϵϕ𝐀-𝐳]+)")
BOLD_LETTERS = {ord(normalize("NFKC", chr(code))): code for code in range(ord("𝐀"), ord("𝐳") + 1)}
Font: TypeAlias = Literal["text", "italic", "upright", "bold", "formula"]


class Run(NamedTuple):
    text: str
    font: Font
    level: int = 0
    """−1 for a subscript, 1 for a superscript."""
    maths: str = ""
    """The source of a formula with structure, whose `text` is the same on one line."""


def verbatim(text: str) -> str:
    """A user's text, on one line and never read as maths."""
    if isinstance(text, Phrase):
        return Phrase(text.key, *map(verbatim, text.parts))
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return printable.replace("\\", "\\\\").replace("$", "\\$")


@lru_cache(maxsize=2048)
def runs(text: str) -> tuple[Run, ...]:
    found: list[Run] = []
    for escaped, maths, words in _PIECES.findall(text):
        if not maths:
            earlier = found.pop().text if found and found[-1].font == "text" else ""
            found.append(Run(earlier + escaped + words, "text"))
        elif is_flat(maths):
            for sign, group, single, base in _SCRIPTS.findall(maths):
                found += letter_runs(group + single + base, {"_": -1, "^": 1, "": 0}[sign])
        else:
            found.append(_formula_run(maths))
    return tuple(found)


def letter_runs(maths: str, level: int = 0) -> list[Run]:
    """Of maths without scripts."""
    found = []
    for word, letters, bold, other in _LETTERS.findall(maths):
        font: Font = "upright"
        if letters:
            font = "italic"
        elif bold:
            font = "bold"
        found.append(Run(word + letters + normalize("NFKC", bold) + other, font, level))
    return found


def _formula_run(maths: str) -> Run:
    """A wording's symbol, put into a formula, can make it one that cannot be read."""
    try:
        return Run(one_line(parsed(maths)), "formula", maths=maths)
    except Unreadable:
        return Run(maths, "text")


def plain(text: str) -> str:
    """For a screen reader or a spreadsheet's header."""
    pieces, level = [], 0
    for run in runs(text):
        pieces += [{-1: "_", 0: "", 1: "^"}[run.level] if run.level != level else "", run.text]
        level = run.level
    return "".join(pieces)


def as_html(text: str) -> str:
    """Escaped, with only the tags that Plotly's text also knows."""
    return "".join(map(_run_as_html, runs(text)))


def _run_as_html(run: Run) -> str:
    if run.font == "formula":
        return one_line(
            parsed(run.maths), lambda text: "".join(map(_run_as_html, letter_runs(text)))
        )
    piece = html.escape(run.text, quote=False)
    piece = {"italic": "<i>{}</i>", "bold": "<b>{}</b>"}.get(run.font, "{}").format(piece)
    return {-1: "<sub>{}</sub>", 0: "{}", 1: "<sup>{}</sup>"}[run.level].format(piece)


class Numeral(str):
    """The text of a number or a vector, which remembers the values that it was rounded from."""

    values: tuple[float, ...]


def _numeral(text: str, *values: float) -> Numeral:
    numeral = Numeral(text)
    numeral.values = values
    return numeral


def number(value: float, digits: int = 4) -> str:
    """To so many significant digits, with a true minus sign and 10⁻⁶ for e-06."""
    if math.isnan(value):
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    mantissa, _, exponent = f"{value + 0.0:.{digits}g}".partition("e")
    if exponent and 0 <= int(exponent) < 6:
        mantissa, exponent = f"{float(f'{mantissa}e{exponent}'):.0f}", ""
    power = f"×10{str(int(exponent)).translate(_SUPERSCRIPTS)}" if exponent else ""
    if power and mantissa in ("1", "-1"):
        mantissa, power = mantissa.removesuffix("1"), power.removeprefix("×")
    return _numeral(mantissa.replace("-", "−") + power, value)


def rounded_up(value: float, digits: int = 4) -> str:
    """For a bound that must still hold when it is typed as shown."""
    return _numeral(number(round_up(value, digits), digits), value)


def vector(values: Iterable[float], digits: int = 4) -> str:
    """An entry that is only rounding beside the others is written as 0. One alone is a number."""
    entries = np.array(list(values))
    entries[np.abs(entries) < 1e-9 * np.abs(entries).max()] = 0
    return _numeral(bracketed([number(entry, digits) for entry in entries]), *entries.tolist())


def bracketed(entries: Sequence[str]) -> str:
    return entries[0] if len(entries) == 1 else f"({', '.join(entries)})"
