"""Finding the glossary's terms in a lesson's words."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from figures.rich_text import run_json
from figures.text import Run, runs
from teaching.glossary import Term, terms_of

# Symbols are searched for as private characters, so that the symbol b is not the letter b.
_PRIVATE = 0xF0000


class Glossary:
    """The terms of one lesson."""

    def __init__(self, lesson: str) -> None:
        terms = terms_of(lesson)
        self.rich = lru_cache(maxsize=256)(self._rich)
        self.spellings = sorted(terms.items(), key=lambda entry: -len(_searchable(entry[0])))
        self.terms = {term.name: term for term in terms.values()}
        self._pattern = re.compile("|".join(_pattern(s) for s, _ in self.spellings), re.IGNORECASE)

    def find(self, text: str) -> Iterator[tuple[int, int, Term]]:
        """Where each use of a term starts and ends, counted in the letters of the text's runs."""
        for match in self._pattern.finditer(_searchable(text)):
            yield *match.span(), self.spellings[(match.lastindex or 1) - 1][1]

    def _rich(self, text: str) -> list[list[Any]]:
        """As `figures.rich_text.rich`. The runs of a term's first use also carry its name."""
        letters = "".join(run.text for run in runs(text))
        owners = [run for run in runs(text) for _ in run.text]
        names: list[str | None] = [None] * len(letters)
        for start, end, term in self.find(text):
            if term.name not in names:
                names[start:end] = [term.name] * (end - start)
        groups = groupby(zip(letters, owners, names, strict=True), key=lambda each: each[1:])
        return [
            run_json(run._replace(text="".join(each[0] for each in group)), name)
            for (run, name), group in groups
        ]


@cache
def glossary_of(lesson: str) -> Glossary:
    return Glossary(lesson)


def _searchable(text: str) -> str:
    return "".join(map(_letters, runs(text)))


def _letters(run: Run) -> str:
    if run.font == "formula":
        return "\ufffc" * len(run.text)  # It is drawn whole, so no term can begin inside it.
    is_symbol = run.font == "italic" and run.level == 0
    return "".join(chr(_PRIVATE + ord(letter)) for letter in run.text) if is_symbol else run.text


def _pattern(spelling: str) -> str:
    letters = _searchable(spelling)
    before = r"\b" if letters[0].isalnum() else ""
    after = r"(?:e?s)?\b" if letters[-1].isalnum() else ""
    return f"({before}{re.escape(letters)}{after})"
