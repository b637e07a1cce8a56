"""The project's text as TeX, for pdflatex and KaTeX. No text can become a command of its own."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby

from figures.text import Run, runs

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
_RAISED, _LOWERED = "⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹ⁿᵀᵈ", "₋₊₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙ"
_PIECES = re.compile(rf"([{_RAISED}]+)|([{_LOWERED}]+)|(\d,(?=\d)|.)", re.DOTALL)
_PUNCTUATION = "–—‘’“”„‚«»"
# A sign that the document cannot set must not stop it. Unicode engines define \Umathchar.
_IF_KNOWN = (
    r"\ifnum0\ifdefined\Umathchar1\fi\ifcsname u8:\detokenize{%s}\endcsname1\fi>0 %s\else?\fi{}"
)


def maths(text: str) -> str:
    """Unicode maths, such as the output of `number`, as TeX for use inside dollar signs."""
    return formula([Run(text, "italic")])


def formula(pieces: list[Run]) -> str:
    """Consecutive maths runs as one formula, without dollar signs."""
    parts, scripts = [], set[int]()
    for level, group in groupby(_atoms(pieces), key=lambda atom: atom[0]):
        body = "".join(tex for _, tex in group)
        if level:
            # TeX takes one superscript and one subscript on a base.
            parts.append("{}" * (level in scripts) + {-1: "_{%s}", 1: "^{%s}"}[level] % body)
            scripts = {level} if level in scripts else scripts | {level}
        else:
            parts.append(body)
            scripts = {1} if body.rstrip().endswith((r"\prime}", r"\circ}")) else set()
    return "".join(parts).strip()


def _atoms(pieces: list[Run]) -> Iterator[tuple[int, str]]:
    for text, font, level in pieces:
        if font == "bold" or (font == "upright" and text.isascii() and text.isalpha()):
            yield level, rf"\math{'bf' if font == 'bold' else 'rm'}{{{text}}}"
            continue
        for raised, lowered, letter in _PIECES.findall(text):
            small = unicodedata.normalize("NFKC", raised + lowered)
            tex = "".join(map(_in_maths, small or [letter]))
            if level and small:
                tex = ("{}^{%s}" if raised else "{}_{%s}") % tex
            yield level or bool(raised) - bool(lowered), tex


def _in_maths(letter: str) -> str:
    if letter in _SYMBOLS:
        return _SYMBOLS[letter] + " "
    if letter in "ℂℕℚℝℤ":
        name = unicodedata.normalize("NFKC", letter)
        return rf"{{\ifdefined\mathbb\mathbb{{{name}}}\else\mathbf{{{name}}}\fi}}"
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
        if found in _SYMBOLS or not match[3]:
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
