"""Text for Streamlit's Markdown."""

import re
from itertools import groupby

from figures.tex import formula
from figures.text import runs


def escaped(text: str) -> str:
    """Anyone's text, shown as it is. The word joiner stops links and emoji from being guessed."""
    joined = re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)", "\u2060", text)
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", joined)


def as_markdown(text: str) -> str:
    """The project's text, with its maths typeset."""
    return "".join(
        escaped("".join(run.text for run in group)) if is_text else f"${formula(list(group))}$"
        for is_text, group in groupby(runs(text), key=lambda run: run.font == "text")
    )
