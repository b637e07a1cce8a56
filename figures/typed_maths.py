"""What a user types, with TeX between dollar signs, as the project's text.

The commands for letters and signs become Unicode, and those of `figures.formula` stay. A formula
that cannot be read stays text, as it was typed. Nothing is ever run.
"""

import re
from functools import lru_cache

from figures.formula import Unreadable, is_flat, parsed
from figures.tex import COMMANDS
from figures.text import BOLD_LETTERS, verbatim

# "$5 and $6" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$([^$]*[^$\\])\$(?!\d)")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)( (?=[\w\\]))?")
_WORDS = re.compile(r"\\(?:text|textrm|mbox|operatorname|mathrm)\s*\{([^{}]*)\}( (?=[\w\\]))?")
_BOLD = re.compile(r"\\mathbf\s*(?:\{([A-Za-z]+)\}|\s([A-Za-z]))")
_SET = re.compile(r"\\mathbb\s*(?:\{([CNQRZ])\}|\s([CNQRZ]))")
_SETS = str.maketrans("CNQRZ", "ℂℕℚℝℤ")
_FUNCTIONS = "min max arg exp log sin cos tan tanh det dim lim sup inf ker"
_FUNCTION_AS_SCRIPT = re.compile(rf"([_^])\s*\\({_FUNCTIONS.replace(' ', '|')})(?![A-Za-z])")
_MEANINGS = {
    **{name: letter for letter, name in COMMANDS.items()},
    **{"le": "≤", "ge": "≥", "ne": "≠", "cdot": "·", "times": "×", "dots": "…", "prime": "′"},
    **{"|": "‖", "lVert": "‖", "rVert": "‖", "rightarrow": "→", "sum": "Σ", "prod": "Π"},
    **{"mid": "|", "vert": "|", "lvert": "|", "rvert": "|", "%": "%", "#": "#", "&": "&"},
    **{"tfrac": r"\frac", "dfrac": r"\frac", "bm": r"\boldsymbol", "ln": "\\mathrm{ln}\u202f"},
    **{name: f" {name}" for name in _FUNCTIONS.split()},
    **dict.fromkeys(["big", "bigl", "bigr", "Big", "Bigl", "Bigr", "!", "displaystyle"], ""),
    **{",": "\u202f", ":": "\u202f", ";": "\u2002", " ": "\u2002"},
    **{"quad": "\u2003", "qquad": "\u2003\u2003"},
}


@lru_cache(maxsize=2048)
def typed(text: str) -> str:
    pieces = []
    for index, piece in enumerate(_FORMULA.split(text)):
        if index % 2 == 0:
            pieces.append(verbatim(piece.replace("\\$", "$")))
        elif _why_unreadable(piece):
            pieces.append(verbatim(f"${piece}$"))
        else:
            pieces.append(f"${_unicode_maths(piece)}$")
    return "".join(pieces)


def unreadable_formulas(text: str) -> dict[str, str]:
    """Each with the reason."""
    return {tex: why for tex in _FORMULA.findall(text) if (why := _why_unreadable(tex))}


def _why_unreadable(tex: str) -> str:
    maths = _unicode_maths(tex)
    try:
        if not is_flat(maths):
            parsed(maths)
    except Unreadable as why:
        return str(why)
    return ""


def _unicode_maths(tex: str) -> str:
    text = "".join(letter if letter.isprintable() else " " for letter in tex)
    text = _WORDS.sub(_upright, _FUNCTION_AS_SCRIPT.sub(r"\1{\2}", text))
    text = text.replace(r"\left<", r"\left⟨").replace(r"\right>", r"\right⟩")
    text = _BOLD.sub(lambda bold: _braced((bold[1] or bold[2]).translate(BOLD_LETTERS)), text)
    text = _SET.sub(lambda name: (name[1] or name[2]).translate(_SETS), text)
    text = _COMMAND.sub(_meaning, text).replace("-", "−").replace("'", "′")
    return text.replace(" ⟩", "⟩").replace("{ ", "{").strip(" ") or " "


def _upright(words: re.Match[str]) -> str:
    """With the spaces in them and after them, which TeX would drop."""
    inside = words[1].replace(" ", "\u2002")
    return rf"\mathrm{{{inside}}}" + ("\u202f" if words[2] else "")


def _braced(letters: str) -> str:
    """Several letters stay one argument of a power or an accent before them."""
    return letters if len(letters) == 1 else f"{{{letters}}}"


def _meaning(command: re.Match[str]) -> str:
    meaning = _MEANINGS.get(command[1])
    if meaning is None:
        return command[0]
    # The space after \alpha only ends its name.
    is_letter = len(meaning) == 1 and (meaning.isalpha() or meaning in "⟨‖")
    return meaning if is_letter else meaning + (command[2] or "")
