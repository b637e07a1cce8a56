"""A text as the grammar's tokens. The many spellings of one sign end here."""

import re
import unicodedata
from collections.abc import Iterator

from lark import Token

from geometry.formulas.errors import FormulaError, error_at
from geometry.formulas.limits import MAX_LENGTH
from geometry.formulas.numeric import FUNCTIONS

OPERAND_ENDS = frozenset(
    ["NUMBER", "NAME", "CLOSE", "ANGLE_CLOSE", "TRANSPOSE", "ORDER", "PERCENT"]
)
OPERAND_STARTS = frozenset(
    ["NUMBER", "NAME", "OPEN", "ANGLE_OPEN", "CALL", "FUNCTION", "ROOT", "FRACTION"]
)

# What a rewritten piece is padded with, so that every token keeps its place in the typed text.
_PAD = "\0"
_SIGNS = {
    **dict.fromkeys("−–—‐‑", "-"),
    **dict.fromkeys("·⋅∙•×∗@", "*"),
    **dict.fromkeys("÷⁄∕", "/"),
    **dict.fromkeys("’′‘´`", "'"),
    **dict.fromkeys("⟨〈〈", "<"),
    **dict.fromkeys("⟩〉〉", ">"),
    **dict.fromkeys("$\u200b\u2061\u2062\ufeff", _PAD),
    **{"∥": "‖", "∣": "|", "ˆ": "^", "⊤": "T", "ᵢ": "i", "ⱼ": "j", "ϕ": "φ", _PAD: "?"},
}
_SUBSCRIPTS, _SUPERSCRIPTS = "₀₁₂₃₄₅₆₇₈₉", "⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹"
_VULGAR = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛"
_TEX = {
    **dict.fromkeys(["cdot", "times", "ast"], "*"),
    **dict.fromkeys(["|", "Vert", "lVert", "rVert"], "‖"),
    **dict.fromkeys(["vert", "lvert", "rvert"], "|"),
    **dict.fromkeys(["top", "intercal"], "T"),
    **dict.fromkeys(["phi", "varphi", "Phi"], "φ"),
    **dict.fromkeys([",", ";", ":", " ", "quad"], " "),
    **dict.fromkeys(["left", "right", "big", "Big", "bigl", "bigr", "Bigl", "Bigr", "!"], ""),
    **{"langle": "<", "rangle": ">", "{": "{", "}": "}", "prime": "'", "mapsto": "↦", "pi": "π"},
}
_FONTS = "mathbf|boldsymbol|bm|vec|mathrm|mathsf|text|operatorname"
_SYNONYMS = {"ln": "log", "sgn": "sign", "norm": "abs"}
_WORDS = "|".join(sorted([*FUNCTIONS, *_SYNONYMS, "dot"], key=len, reverse=True))
_INDEX = rf"(?:_?(?:\d+|[ij](?![a-hk-w]))|_\{{(?:\d+|[ij])\}}|[{_SUBSCRIPTS}]+)"
_PATTERNS = {
    "SKIP": rf"[ {_PAD}]+|\.(?= *$)|(?:np|math)\.",
    "NUMBER": r"(?:\d+\.?\d*|\.\d+)e[-+]?\d+|\d*\.\d+|\d+(?:\.(?![\w(|‖<]))?",
    "TRANSPOSE": rf"(?-i:\^[ {_PAD}]*T|\^\{{[ {_PAD}]*T *\}}|(?<=[xu)])T(?=[xyzv(]))|ᵀ|'",
    "RAISED": f"[{_SUPERSCRIPTS}]+",
    "VULGAR": rf"(?<!\d)(?<!\d )[{_VULGAR}]",
    "FRACTION": r"\\[dt]?frac",
    "FUNCTION": rf"\\?(?:{_WORDS})|√",
    "COMMAND": r"\\[a-z]+",
    "NAME": rf"phi|pi|[xyzuv]'?{_INDEX}'?|[a-zα-ω]'?",
    "ORDER": r"(?<=[|‖])(?:_[12]|_\{[12]\}|[₁₂])",
    "POWER": r"\^|\*\*",
    "EQUALS": r":?==?|↦|→|->",
    "SIGN": r"[-+]",
    "TIMES": r"[*.]",
    "SLASH": "/",
    "OPEN": r"[(\[{]",
    "CLOSE": r"[)\]}]",
    "ANGLE_OPEN": "<",
    "ANGLE_CLOSE": ">",
    "BAR": r"[|‖]",
    "COMMA": "[,;]",
    "PERCENT": "%",
    "UNKNOWN": ".",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()),
    re.IGNORECASE | re.DOTALL,
)


def tokenise(text: str) -> list[Token]:
    """Each token knows its place in `text`. A bar does not yet know whether it opens or closes."""
    if len(text) > MAX_LENGTH:
        message = f"The formula has {len(text):,} characters, and the limit is {MAX_LENGTH}."
        raise FormulaError(message, MAX_LENGTH)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(_respelled(text)):
        if match.lastgroup in ("UNKNOWN", "COMMAND"):
            raise error_at(text, *match.span(), "cannot be used in a formula.")
        for kind, value in _meanings(match.lastgroup or "", match[0].lower()):
            if kind == "OPEN" and tokens and tokens[-1].type in ("FUNCTION", "ROOT"):
                tokens[-1] = retyped(tokens[-1], "CALL")
            tokens.append(Token(kind, value, match.start(), end_pos=match.end()))
    return tokens


def retyped(token: Token, kind: str) -> Token:
    return Token(kind, token.value, token.start_pos, end_pos=token.end_pos)


def span(first: Token, last: Token | None = None) -> tuple[int, int]:
    """Where these tokens, and all between them, stand in the text."""
    return first.start_pos or 0, (first if last is None else last).end_pos or 0


def touch(before: Token, after: Token) -> bool:
    """Whether nothing stands between them, not even a space."""
    return span(after)[0] <= span(before)[1]


def _respelled(text: str) -> str:
    """Of the same length, with one spelling for each sign, and without TeX's decoration."""
    text = "".join(map(_plain_letter, text))
    text = re.sub(r"\\([A-Za-z]+|.)", lambda tex: _padded(_TEX.get(tex[1], tex[0]), tex), text)
    in_a_font = rf"\\(?:{_FONTS}) *(?:\{{ *(\w+) *\}}|(\w))"
    text = re.sub(in_a_font, lambda tex: _padded(tex[1] or tex[2], tex), text)
    return re.sub(rf"\^\{{?{_PAD}*'\}}?", lambda tex: "'".ljust(len(tex[0]), _PAD), text)


def _padded(new: str, old: re.Match[str]) -> str:
    return new.rjust(len(old[0]), _PAD)


def _plain_letter(letter: str) -> str:
    """A letter that was copied from a PDF, such as 𝐱, is the letter that it looks like."""
    if letter.isspace():
        return " "
    if letter not in _SUBSCRIPTS + _SUPERSCRIPTS + "ᵀ" and letter not in _SIGNS:
        plainer = unicodedata.normalize("NFKC", letter)
        letter = plainer if len(plainer) == 1 else letter
    # Python would take the digits of any script for ours.
    return "?" if letter.isdecimal() and not letter.isascii() else _SIGNS.get(letter, letter)


def _meanings(kind: str, typed: str) -> Iterator[tuple[str, str]]:
    plain = unicodedata.normalize("NFKC", typed)
    match kind:
        case "SKIP":
            pass
        case "RAISED":
            yield "POWER", "^"
            for piece in re.findall(r"\d+|.", plain.replace("−", "-")):
                yield "NUMBER" if piece.isdigit() else "SIGN", piece
        case "VULGAR":
            above, below = plain.split("⁄")
            yield from [("OPEN", "("), ("NUMBER", above), ("SLASH", "/"), ("NUMBER", below)]
            yield "CLOSE", ")"
        case "FUNCTION":
            name = plain.removeprefix("\\").replace("√", "sqrt")
            yield "ROOT" if name == "sqrt" else kind, _SYNONYMS.get(name, name)
        case "NAME" | "ORDER":
            name = re.sub("[_{}']", "", plain).replace("π", "pi")
            yield kind, name + "'" * ("'" in plain)
        case "BAR":
            yield from [(kind, "|")] * (2 if typed == "‖" else 1)
        case _:
            yield kind, typed
