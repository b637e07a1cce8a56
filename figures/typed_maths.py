"""What a user types, with a restricted TeX between dollar signs, as the project's text.

Known commands become Unicode. Any other stays as it was typed, and is never run.
"""

import re
from functools import lru_cache

from figures.tex import COMMANDS
from figures.text import BOLD_LETTERS, verbatim

# "$5 and $6" is no formula.
_FORMULA = re.compile(r"(?<!\\)\$([^$]*[^$\\])\$(?!\d)")
_COMMAND = re.compile(r"\\([A-Za-z]+|.)( (?=[\w\\]))?")
_WITH_ARGUMENTS = re.compile(
    r"\\(?:[td]?frac *(?:\{([^{}]*)\}|(\d)) *(?:\{([^{}]*)\}|(\d))"
    r"|(sqrt|mathbb|mathbf|boldsymbol|bm|mathrm|mathit|text|operatorname) *(?:\{([^{}]*)\}|(\w)))"
)
_SCRIPT = re.compile(r"([_^]\{)((?:[^{}]|\{\w\})*\})")
_INNER = re.compile(r"(\^)(?:\{(\d)\}|(\d))|_(?:\{([\dijkn])\}|([\dijkn]))")
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_LOWERED = str.maketrans("0123456789ijkn", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ")
_SETS = str.maketrans("CNQRZ", "ℂℕℚℝℤ")
_FUNCTIONS = ("min", "max", "arg", "exp", "log", "sin", "cos", "tanh", "det", "dim", "lim", "sup")
_MEANINGS = {
    **{name: letter for letter, name in COMMANDS.items()},
    **{"le": "≤", "ge": "≥", "ne": "≠", "cdot": "·", "times": "×", "dots": "…", "prime": "′"},
    **{"|": "‖", "lVert": "‖", "rVert": "‖", "rightarrow": "→", "sum": "Σ", "mid": "|"},
    **{name: name for name in (*_FUNCTIONS, "%", "#", "&", "{", "}")},
    **dict.fromkeys(["left", "right", "big", "bigl", "bigr", "!"], ""),
    **dict.fromkeys([",", ";", ":", " ", "quad", "qquad"], " "),
}
_DEEPEST = 4


@lru_cache(maxsize=2048)
def typed(text: str) -> str:
    return "".join(
        f"${_formula(piece)}$" if index % 2 else verbatim(piece.replace("\\$", "$"))
        for index, piece in enumerate(_FORMULA.split(text))
    )


def _formula(tex: str) -> str:
    text = _COMMAND.sub(_meaning, "".join(c if c.isprintable() else " " for c in tex))
    for _ in range(_DEEPEST):
        text = _WITH_ARGUMENTS.sub(_applied, text)
    text = _SCRIPT.sub(lambda script: script[1] + _INNER.sub(_small, script[2]), text)
    return text.replace("-", "−").replace("'", "′").replace(" ⟩", "⟩")


def _small(inner: re.Match[str]) -> str:
    """A script within a script, by the characters that Unicode has for it."""
    return "".join(filter(None, inner.groups()[1:])).translate(_RAISED if inner[1] else _LOWERED)


def _meaning(command: re.Match[str]) -> str:
    meaning = _MEANINGS.get(command[1])
    if meaning is None:
        return command[0]
    # The space after \alpha only ends its name.
    is_letter = len(meaning) == 1 and (meaning.isalpha() or meaning in "⟨‖")
    return meaning + (command[2] or "") * (not is_letter)


def _applied(match: re.Match[str]) -> str:
    def whole(part: str) -> str:
        return part if re.fullmatch(r"[\d.]+|\w|‖\w‖", part) else f"({part})"

    command, argument = match[5], match[6] or match[7] or ""
    if not command:
        above, below = match[1] or match[2] or "", match[3] or match[4] or ""
        return "½" if (above, below) == ("1", "2") else f"{whole(above)}/{whole(below)}"
    if command == "mathbb":
        return argument.translate(_SETS)
    if command == "sqrt":
        return f"√{whole(argument)}"
    return (
        argument.translate(BOLD_LETTERS) if command in ("mathbf", "boldsymbol", "bm") else argument
    )
