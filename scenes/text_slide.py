"""The lines of a slide that is text alone. The board's text-slide.js reads them alike."""

import re
from typing import Literal, NamedTuple

_PAUSE, _ITEM = "---", "- "
_FORMULA = re.compile(r"\$[^$]+\$[.,]?")


class TextLine(NamedTuple):
    kind: Literal["heading", "formula", "item", "paragraph"]
    text: str
    """As it was typed, without a list's dash."""


def text_lines(text: str) -> list[TextLine]:
    """Without the pauses, which only a board makes."""
    lines: list[TextLine] = []
    for line in map(str.strip, text.split("\n")):
        if line in ("", _PAUSE):
            continue
        if not lines:
            lines.append(TextLine("heading", line))
        elif line.startswith(_ITEM):
            lines.append(TextLine("item", line.removeprefix(_ITEM).strip()))
        else:
            lines.append(TextLine("formula" if _FORMULA.fullmatch(line) else "paragraph", line))
    return lines
