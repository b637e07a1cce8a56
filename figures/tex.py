"""The project's text as TeX, for pdflatex, KaTeX and Matplotlib's mathtext."""

import re
import unicodedata
from itertools import groupby

from figures.text import Run, runs

_GREEK_NAMES = (
    "alpha beta gamma delta varepsilon epsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
    "sigma tau varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_GREEK = {
    letter: "\\" + name
    for letter, name in zip("αβγδεϵζηθικλμνξπρστφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK_NAMES.split(), strict=True)
}
SYMBOLS = {
    **_GREEK,
    **{"−": "-", "‖": r"\Vert", "·": r"{\cdot}", "×": r"{\times}", "±": r"\pm", "∞": r"\infty"},
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "≈": r"\approx", "∈": r"\in", "→": r"\to"},
    **{"⟨": r"\langle", "⟩": r"\rangle", "′": r"{}^{\prime}", "½": r"\frac{1}{2}", "⊥": r"\perp"},
    **{"√": r"\surd", "…": r"\ldots", "∘": r"\circ", "↦": r"\mapsto", "⊤": r"\top"},
    **{"ᵀ": r"{}^{T}", "°": r"{}^{\circ}", "⌈": r"\lceil", "⌉": r"\rceil"},
}
_MATHS_ESCAPES = {"%": r"\%", "#": r"\#", "&": r"\&", "{": r"\{", "}": r"\}"}
_TEXT_ESCAPES = {
    **{sign: "\\" + sign for sign in "%#&{}$_"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
    # An empty group keeps these out of ligatures and babel's shorthands.
    **{"-": "-{}", "`": "{}`{}", "'": "'{}", '"': r"\textquotedbl{}"},
}
_SCRIPT_LETTERS = re.compile("([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿ]+)|([₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ]+)")


def maths(text: str) -> str:
    """Unicode maths, such as the output of `number`, as TeX for use inside dollar signs."""

    def script(match: re.Match[str]) -> str:
        return ("^{" if match[1] else "_{") + unicodedata.normalize("NFKC", match[0]) + "}"

    escaped = "".join(_MATHS_ESCAPES.get(letter, letter) for letter in text)
    return "".join(
        SYMBOLS[letter] + " " if letter in SYMBOLS else letter
        for letter in _SCRIPT_LETTERS.sub(script, escaped)
    )


def formula(pieces: list[Run]) -> str:
    """Consecutive maths runs as one formula, without dollar signs."""
    parts = []
    for level, group in groupby(pieces, key=lambda run: run.level):
        body = "".join(
            rf"\mathrm{{{run.text}}}" if _is_word(run) else maths(run.text) for run in group
        )
        parts.append({-1: "_{%s}", 0: "%s", 1: "^{%s}"}[level] % body)
    return "".join(parts).strip()


def _is_word(run: Run) -> bool:
    return run.font == "upright" and run.text.isascii() and run.text.isalpha()


def latex(text: str) -> str:
    """For a pdflatex document. Whatever is not marked as maths stays text."""
    return "".join(
        "".join(_prose(run.text) for run in group) if is_text else f"${formula(list(group))}$"
        for is_text, group in groupby(runs(text), key=lambda run: run.font == "text")
    )


def _prose(text: str) -> str:
    def piece(match: re.Match[str]) -> str:
        found = match[0]
        if found in SYMBOLS or _SCRIPT_LETTERS.fullmatch(found):
            return rf"\ensuremath{{{maths(found).strip()}}}"
        return _TEXT_ESCAPES.get(found, found)

    return re.sub(f"{_SCRIPT_LETTERS.pattern}|.", piece, text)
