"""A formula on one line, with brackets for what is stacked: for Plotly and for screen readers."""

import re
from collections.abc import Callable

from figures.formula import ACCENTS, Formula, Node

# The first letters of two of Unicode's mathematical alphabets that have no gaps.
_ALPHABETS = {"mathcal": "𝓐", "mathbb": "𝐀"}
_SINGLE = re.compile(r"[\d.]+|\w|‖\w‖")


def one_line(formula: Formula, as_html: Callable[[str], str] | None = None) -> str:
    """With `as_html`, which sets a run of letters, scripts and bold become tags."""
    written = []
    for before, part, after in zip(["", *formula], formula, [*formula[1:], ""], strict=False):
        if isinstance(part, str):
            written.append(as_html(part) if as_html else part)
        elif part.name == "frac" and (_multiplies(after) or _ends_a_factor(before)):
            written.append(f"({_node(part, as_html)})")
        else:
            written.append(_node(part, as_html))
    return "".join(written)


def _multiplies(following: str | Node) -> bool:
    """Whether it would be read as a part of the denominator before it."""
    return isinstance(following, Node) or not re.match(r"\s*($|[-−+=<>≤≥≈≠,;)\]])", following)


def _ends_a_factor(before: str | Node) -> bool:
    """Whether it would be read as a part of the numerator after it."""
    return isinstance(before, Node) or not re.search(r"(^|[-−+=<>≤≥≈≠,;(\[])\s*$", before)


def _node(node: Node, as_html: Callable[[str], str] | None) -> str:
    def whole(argument: Formula) -> str:
        text = one_line(argument, as_html)
        return text if _SINGLE.fullmatch(one_line(argument)) else f"({text})"

    name, (first, *others) = node
    if name == "frac":
        return f"{whole(first)}/{whole(others[0])}"
    if name == "sqrt":
        index = _node(Node("^", (others[0],)), as_html) if others[0] else ""
        return f"{index}√{whole(first)}"
    if name in ("^", "_") and as_html:
        tag = "sup" if name == "^" else "sub"
        return f"<{tag}>{one_line(first, as_html)}</{tag}>"
    if name in ("^", "_"):
        return name + whole(first)
    if name == "left":
        return one_line(tuple(p for each in node.arguments for p in each if p != "."), as_html)
    if name in ACCENTS:
        accented = [p + ACCENTS[name] if isinstance(p, str) else p for p in first[:1]]
        is_letter = len(one_line(first)) == 1 and isinstance(first[0], str)
        return one_line(tuple(accented), as_html) if is_letter else whole(first) + ACCENTS[name]
    if name in _ALPHABETS:
        shift = ord(_ALPHABETS[name]) - ord("A")
        return "".join(chr(ord(c) + shift) if c.isalpha() else c for c in one_line(first))
    text = one_line(first, as_html)
    if as_html and name in ("mathrm", "mathsf", "mathbf"):
        text = re.sub("</?i>", "", text)
    return f"<b>{text}</b>" if as_html and name in ("mathbf", "boldsymbol") else text
