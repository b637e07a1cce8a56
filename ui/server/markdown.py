"""Text for Streamlit's Markdown."""

import re
from functools import cache, lru_cache
from itertools import groupby
from urllib.parse import quote

from figures.tex import formula
from figures.text import runs
from teaching.glossary import Term
from teaching.glossary.marking import Glossary

# Displayed and inline maths, code, links and escapes.
_NOT_PROSE = re.compile(r"(\$\$.*?\$\$|\$.*?\$|`+.*?`+|\[[^]]*\]\([^)]*\)|\\.)", re.DOTALL)
_SUBSCRIPT = re.compile(r"_[ij](?=\$$)")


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


def with_terms(markdown: str, glossary: Glossary) -> str:
    """The first use of each term as a link, which the board explains and does not follow."""
    symbols = _symbols(glossary)
    seen: set[str] = set()

    def linked(text: str, term: Term | None) -> str:
        if term is None or term.name in seen:
            return text
        seen.add(term.name)
        return f"[{text}](#term-{quote(term.name)})"

    pieces = []
    for index, piece in enumerate(_NOT_PROSE.split(markdown)):
        if index % 2:
            pieces.append(linked(piece, symbols.get(_bare(piece))))
            continue
        done = 0
        for start, end, term in _terms_in(piece, glossary):
            pieces += [piece[done:start], linked(piece[start:end], term)]
            done = end
        pieces.append(piece[done:])
    return "".join(pieces)


@cache
def _symbols(glossary: Glossary) -> dict[str, Term]:
    return {_bare(as_markdown(s)): term for s, term in glossary.spellings if s.startswith("$")}


@lru_cache(maxsize=4096)
def _terms_in(prose: str, glossary: Glossary) -> list[tuple[int, int, Term]]:
    """From one gesture to the next, only the formulas between most pieces of prose change."""
    return list(glossary.find(prose))


def _bare(maths: str) -> str:
    return _SUBSCRIPT.sub("", re.sub(r"[\s{}]", "", maths))
