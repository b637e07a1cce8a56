"""The project's text as TeX, for pdflatex, KaTeX, MathJax and Matplotlib's mathtext.

No text can become a command of its own.
"""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import Literal, TypeAlias

from figures.formula import FONTS, Formula, parsed
from figures.text import Run, letter_runs, runs

Dialect: TypeAlias = Literal["latex", "mathjax", "mathtext"]
# A level, as in a run, and the TeX that stands on it.
_Atom: TypeAlias = tuple[int, str]

# All are plain LaTeX's, so a figure needs no package for them.
_COMMANDS = """
    α alpha β beta γ gamma δ delta ε varepsilon ϵ epsilon ζ zeta η eta θ theta ϑ vartheta ι iota
    κ kappa λ lambda μ mu ν nu ξ xi π pi ϖ varpi ρ rho ϱ varrho σ sigma ς varsigma τ tau υ upsilon
    φ varphi ϕ phi χ chi ψ psi ω omega Γ Gamma ∆ Delta Δ Delta Θ Theta Λ Lambda Ξ Xi Π Pi Σ Sigma
    Υ Upsilon Φ Phi Ψ Psi Ω Omega ‖ Vert ± pm ∓ mp ∞ infty ≤ leq ≥ geq ≠ neq ≈ approx ≡ equiv
    ∼ sim ≪ ll ≫ gg ∝ propto ∈ in ∉ notin ⊂ subset ⊆ subseteq ∪ cup ∩ cap ∅ emptyset ∀ forall
    ∃ exists → to ← leftarrow ↑ uparrow ↓ downarrow ↔ leftrightarrow ⇒ Rightarrow ↦ mapsto
    ⇔ Leftrightarrow ⟨ langle ⟩ rangle ⌈ lceil ⌉ rceil ⌊ lfloor ⌋ rfloor ⊥ perp ⊤ top ∥ parallel
    √ surd … ldots ⋯ cdots ∘ circ ∗ ast ⋆ star ∑ sum ∏ prod ∫ int ∂ partial ∇ nabla ℓ ell ∠ angle
    ÷ div ⊗ otimes ⊕ oplus
    """.split()  # noqa: SIM905
COMMANDS = dict(zip(_COMMANDS[::2], _COMMANDS[1::2], strict=True))
_SYMBOLS = {
    **{letter: "\\" + name for letter, name in COMMANDS.items()},
    # TeX has no command for a Greek letter that looks like a Latin one.
    **{g: rf"\mathrm{{{a}}}" for g, a in zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧ", "ABEZHIKMNOPTX", strict=True)},
    **{"ο": "o", "−": "-", "·": r"{\cdot}", "×": r"{\times}", "⁄": "/", "½": r"\frac{1}{2}"},
    **{"′": r"{}^{\prime}", "°": r"{}^{\circ}", "\u202f": r"\,"},
    **{"\u2002": r"\;", "\u2003": r"\quad"},
}
# Mathtext has no command for the first three, spaces ⊤ as a relation, and sets a prime too high.
_NOT_AS_IN_LATEX = ("&", "#", "√", "⊤", "′")
_TAKES_A_FONT = re.compile(r"([A-Za-z]+|\d+|[Α-Ωα-ωϵϕ])")
_BOLD_ITALIC = {
    "latex": r"{\ifdefined\boldsymbol\boldsymbol{#}\else\mbox{\boldmath$#$}\fi}",
    "mathjax": r"\boldsymbol{#}",
    "mathtext": r"\mathbfit{#}",
}
_MATHS_ESCAPES = {
    **{sign: "\\" + sign for sign in "%#&{}$_"},
    **{"\\": r"\backslash ", "~": r"\sim ", "^": r"\wedge ", "'": r"{}^{\prime}"},
    **{'"': r"{}^{\prime\prime}", "`": r"{}^{\prime}"},
}
_TEXT_ESCAPES = {
    **{sign: "\\" + sign for sign in "%#&{}$_"},
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
    # An empty group keeps these out of ligatures and babel's shorthands.
    **{"-": "-{}", "`": "{}`{}", "'": "'{}", '"': r"\textquotedbl{}"},
}
ROOT = r"√\d+(?![.,]?\d)"
"""The root of a whole number, which is printed under a bar."""
_RAISED, _LOWERED = "⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀᵈ", "₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ"
_PIECES = re.compile(rf"([{_RAISED}]+)|([{_LOWERED}]+)|(\d,(?=\d)|{ROOT}|.)", re.DOTALL)
_PUNCTUATION = "–—‘’“”„‚«»"
# A sign that the document cannot set must not stop it. Unicode engines define \Umathchar.
_IF_KNOWN = (
    r"\ifnum0\ifdefined\Umathchar1\fi\ifcsname u8:\detokenize{%s}\endcsname1\fi>0 %s\else?\fi{}"
)

_DOUBLE_STRUCK = {
    "latex": r"{\ifdefined\mathbb\mathbb{#}\else\mathbf{#}\fi}",
    "mathjax": r"\mathbb{#}",
    "mathtext": r"\mathrm{\mathbb{#}}",
}


def maths(text: str) -> str:
    """Unicode maths, such as the output of `number`, as TeX for use inside dollar signs."""
    return formula([Run(text, "italic")])


def formula(pieces: Sequence[Run], dialect: Dialect = "latex") -> str:
    """Consecutive maths runs as one formula, without dollar signs."""
    return _with_scripts(_atoms(pieces, dialect))


def _with_scripts(atoms: Iterable[_Atom]) -> str:
    parts, scripts = [], set[int]()
    for level, group in groupby(atoms, key=lambda atom: atom[0]):
        body = "".join(tex for _, tex in group)
        if level:
            # TeX takes one superscript and one subscript on a base.
            new_base = level in scripts
            parts.append(("{}" if new_base else "") + {-1: "_{%s}", 1: "^{%s}"}[level] % body)
            scripts = {level} if new_base else scripts | {level}
        else:
            parts.append(body)
            if body.strip():
                scripts = {1} if body.rstrip().endswith((r"\prime}", r"\circ}")) else set()
    return "".join(parts).strip()


def _atoms(pieces: Sequence[Run], dialect: Dialect) -> Iterator[_Atom]:
    for index, (text, font, level, source) in enumerate(pieces):
        if font == "formula":
            yield from _structure(parsed(source), dialect)
        elif font == "bold" or _is_word(pieces[index]):
            yield level, rf"\math{'bf' if font == 'bold' else 'rm'}{{{text}}}"
        else:
            # TeX drops spaces, and would run a word into its neighbours.
            beside = [*pieces[max(index - 1, 0) : index], *pieces[index + 1 : index + 2]]
            if any(_is_word(run) and run.level == level for run in beside):
                text = re.sub("^ | $", "\u202f", text)
            yield from _letters(text, level, dialect)


def _is_word(run: Run) -> bool:
    return run.font == "upright" and run.text.isascii() and run.text.isalpha()


def _letters(text: str, level: int, dialect: Dialect) -> Iterator[_Atom]:
    for raised, lowered, letter in _PIECES.findall(text):
        small = unicodedata.normalize("NFKC", raised + lowered)
        tex = "".join(_in_maths(each, dialect) for each in small or [letter])
        if level and small:
            tex = ("{}^{%s}" if raised else "{}_{%s}") % tex
        yield level or bool(raised) - bool(lowered), tex


def _structure(parts: Formula, dialect: Dialect, font: str = "") -> Iterator[_Atom]:
    for part in parts:
        if isinstance(part, str):
            yield from _in_font(part, font, dialect) if font else _atoms(letter_runs(part), dialect)
            continue
        inner_font = part.name if part.name in FONTS else font
        arguments = [
            _with_scripts(_structure(each, dialect, inner_font)) for each in part.arguments
        ]
        if part.name in ("^", "_"):
            yield (1 if part.name == "^" else -1), arguments[0]
        else:
            yield 0, _command("" if part.name in FONTS else part.name, arguments)


def _in_font(maths: str, font: str, dialect: Dialect) -> Iterator[_Atom]:
    """Only letters and digits take it: the fonts lack signs and accents."""
    for index, part in enumerate(_TAKES_A_FONT.split(maths)):
        if index % 2:
            yield 0, _letters_in_font(part, font, dialect)
        else:
            yield from _atoms(letter_runs(part), dialect)


def _letters_in_font(letters: str, font: str, dialect: Dialect) -> str:
    is_bold = font in ("mathbf", "boldsymbol")
    if not letters.isascii():
        greek = _in_maths(letters, dialect)
        return _BOLD_ITALIC[dialect].replace("#", greek) if is_bold else greek
    if letters.isdigit() and (is_bold or font == "mathbb"):
        return rf"\mathbf{{{letters}}}"
    forms = {"boldsymbol": _BOLD_ITALIC[dialect], "mathbb": _DOUBLE_STRUCK[dialect]}
    return forms.get(font, rf"\{font}{{#}}").replace("#", letters)


def _command(name: str, arguments: list[str]) -> str:
    first, *others = arguments
    if name == "left":
        content, last = others
        if re.search(r"\\(frac|sqrt)", content):
            return rf"\left{first} {content}\right{last} "
        # Around a low content, mathtext would make the brackets smaller than usual.
        return f"{{{first.strip('.')} {content} {last.strip('.')}}}"
    if name == "sqrt":
        return rf"\sqrt[{{{others[0]}}}]{{{first}}}" if others[0] else rf"\sqrt{{{first}}}"
    braced = "".join(f"{{{argument}}}" for argument in arguments)
    return f"{{\\{name}{braced}}}" if name else braced


def _in_maths(letter: str, dialect: Dialect) -> str:
    if re.fullmatch(ROOT, letter):
        return rf"\sqrt{{{letter[1:]}}}"
    if dialect == "mathtext" and letter in _NOT_AS_IN_LATEX:
        return rf"\text{{{letter}}}"
    if letter in _SYMBOLS:
        return _SYMBOLS[letter] + " "
    if letter in "ℂℕℚℝℤ":
        return _letters_in_font(unicodedata.normalize("NFKC", letter), "mathbb", dialect)
    if dialect != "latex" and not letter.isascii():
        return rf"\text{{{letter}}}"
    if letter.isascii():
        # TeX would put a space after a decimal comma.
        return letter[0] + "{,}" if len(letter) > 1 else _MATHS_ESCAPES.get(letter, letter)
    return rf"\mbox{{{_prose(letter)}}}"


def latex(text: str) -> str:
    """For a pdflatex document. Whatever is not marked as maths stays text."""
    return "".join(
        "".join(_prose(run.text) for run in group) if is_text else _inline(list(group))
        for is_text, group in groupby(runs(text), key=lambda run: run.font == "text")
    )


def _inline(pieces: list[Run]) -> str:
    """Two dollar signs in a row would begin a display."""
    return f"${formula(pieces) or ' '}$"


def _prose(text: str) -> str:
    def piece(match: re.Match[str]) -> str:
        found = match[0]
        if found[0] in _SYMBOLS or not match[3]:
            return rf"\ensuremath{{{maths(found)}}}"
        if found.isascii() or found in _PUNCTUATION:
            return _TEXT_ESCAPES.get(found, found)
        # Such as ⅓, the micro sign, or a Greek letter under an accent.
        plainer = unicodedata.normalize("NFKD" if "Ͱ" <= found <= "Ͽ" else "NFKC", found)
        if plainer != found:
            return _prose("".join(c for c in plainer if not unicodedata.combining(c)))
        # Letters are left to the document, whose error then names the script to set up.
        is_letter = unicodedata.category(found) in ("Lu", "Ll", "Lo") and not "Ͱ" <= found <= "Ͽ"
        return found if is_letter else _IF_KNOWN % (found, found)

    return _PIECES.sub(piece, unicodedata.normalize("NFC", text))
