"""A formula with structure: fractions, roots, accents, fonts, and scripts within scripts.

It is Unicode maths with a few of TeX's commands. They are a closed set, so whatever is written
from a parsed formula holds no command of the user's.
"""

import re
from collections import deque
from functools import lru_cache
from typing import NamedTuple, TypeAlias

# Each with its combining character.
ACCENTS = {
    **{"hat": "\u0302", "widehat": "\u0302", "tilde": "\u0303", "widetilde": "\u0303"},
    **{"bar": "\u0304", "overline": "\u0305", "dot": "\u0307", "ddot": "\u0308", "vec": "\u20d7"},
}
FONTS = ("mathbf", "boldsymbol", "mathrm", "mathit", "mathsf", "mathcal", "mathbb")
DEEPEST = 6
_ARGUMENTS = {"^": 1, "_": 1, "frac": 2, **dict.fromkeys([*ACCENTS, *FONTS], 1)}
_BRACKETS = "()[]{}|‖⟨⟩⌈⌉⌊⌋."
_TOKEN = re.compile(r"\\[A-Za-z]+|\\?.", re.DOTALL)
_PLAIN_SCRIPT = re.compile(r"[_^](?:\{[^{}_^\\]*\}|[^{}_^\\ ])")
_GROWING_BRACKETS = re.compile(r"\\(?:left|right)(?=[()])")
_OTHER_BRACKETS = re.compile(r"\\(?:left|right)(?![()])")


class Node(NamedTuple):
    """A command with its arguments. A group has the name "", and `sqrt` has its index last.

    `left` has the opening bracket, the content and the closing bracket.
    """

    name: str
    arguments: tuple["Formula", ...]


Formula: TypeAlias = tuple[str | Node, ...]


class Unreadable(ValueError):
    """The message tells whoever typed the formula what is wrong with it."""


def is_flat(maths: str) -> bool:
    """Whether it is only letters and signs, with one level of subscripts and powers."""
    return not re.search(r"[{}_^\\]", _PLAIN_SCRIPT.sub("", maths))


def with_plain_brackets(maths: str) -> str:
    """No line can break between round brackets that grow. Between these it can."""
    return maths if _OTHER_BRACKETS.search(maths) else _GROWING_BRACKETS.sub("", maths)


@lru_cache(maxsize=1024)
def parsed(maths: str) -> Formula:
    return _sequence(deque(_TOKEN.findall(maths)), "", 0)


def _sequence(tokens: deque[str], end: str, depth: int) -> Formula:
    """Up to the token `end`, which is taken too. Letters in a row become one string."""
    parts: list[str | Node] = []
    while tokens and tokens[0] != end:
        part = _part(tokens, depth)
        if isinstance(part, str) and parts and isinstance(parts[-1], str):
            parts[-1] += part
        else:
            parts.append(part)
    if end:
        _next(tokens, f"a {end} is missing")
    return tuple(parts)


def _part(tokens: deque[str], depth: int) -> str | Node:
    if depth > DEEPEST:
        raise Unreadable(f"it has more than {DEEPEST} levels")
    token = tokens.popleft()
    name = token.removeprefix("\\")
    if token in (r"\{", r"\}", r"\_"):
        return name
    if token == "{":
        return Node("", (_sequence(tokens, "}", depth + 1),))
    if token == r"\left":
        opening, content = _bracket(tokens), _sequence(tokens, r"\right", depth + 1)
        return Node("left", (opening, content, _bracket(tokens)))
    if token == r"\sqrt":
        index: Formula = ()
        if tokens and tokens[0] == "[":
            tokens.popleft()
            index = _sequence(tokens, "]", depth + 1)
        return Node("sqrt", (_argument(tokens, token, depth), index))
    if name in _ARGUMENTS and token != r"\^":
        arguments = tuple(_argument(tokens, token, depth) for _ in range(_ARGUMENTS[name]))
        if name in ("mathcal", "mathbb") and not _is_capitals(arguments[0]):
            raise Unreadable(f"{token} takes only digits and the capitals A to Z")
        return Node(name, arguments)
    if token in ("}", r"\right"):
        raise Unreadable(f"there is a {token} too many")
    if token.startswith("\\"):
        raise Unreadable(f"{token} is not known")
    return token


def _argument(tokens: deque[str], command: str, depth: int) -> Formula:
    tokens.appendleft(_next(tokens, f"something must follow {command}"))
    part = _part(tokens, depth if tokens[0] == "{" else depth + 1)
    argument = part.arguments[0] if isinstance(part, Node) and not part.name else (part,)
    if not any(isinstance(each, Node) or each.strip() for each in argument):
        raise Unreadable(f"something must follow {command}")
    return argument


def _bracket(tokens: deque[str]) -> Formula:
    wanted = r"a bracket must follow \left and \right"
    bracket = _next(tokens, wanted).removeprefix("\\")
    if len(bracket) != 1 or bracket not in _BRACKETS:
        raise Unreadable(wanted)
    return (bracket,)


def _next(tokens: deque[str], otherwise: str) -> str:
    while tokens:
        if (token := tokens.popleft()) != " ":
            return token
    raise Unreadable(otherwise)


def _is_capitals(argument: Formula) -> bool:
    return all(isinstance(part, str) and re.fullmatch("[A-Z0-9]+", part) for part in argument)
