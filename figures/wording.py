"""A wording: other texts, other symbols and another decimal mark for what a picture says.

A language's translations are looked up by a text's key (`scenes.phrases`). A user has only the
picture to go by, so a user's entry names the English text: there # stands for any number, and * for
any text, which is worded in turn.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import orjson

from figures.formula import is_flat
from figures.stored_names import STORED_NAMES
from figures.typed_maths import typed, unreadable_formulas
from scenes.errors import InputError
from scenes.files import read_file
from scenes.phrases import Phrase, split
from scenes.validation import read_json, read_wording

LANGUAGES = {"en": "English", "sk": "Slovenčina", "sl": "Slovenščina"}
_FOLDER = Path(__file__).parent / "languages"
_DECIMAL = r"\d+(?:[.,\u202f]\d+)*(?:×10)?[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*"
# Such as 3/4 and 2√5/5. Inside a formula, they are a part of the formula.
_EXACT = r"(?:\d*√\d+(?:/\d+)?|\d+/\d+)(?=(?:[^$]*\$[^$]*\$)*[^$]*$)"
# Not in a subscript or a name: $x_1$ and $x_2$ are two texts.
_START = r"(?<![\w^{.,])−?"
_NUMBER = re.compile(f"{_START}(?:{_EXACT}|{_DECIMAL})")
# A score such as 12/14 is two of these, and an entry may name each.
_PLAIN_NUMBER = re.compile(_START + _DECIMAL)
_THOUSANDS = re.compile(r"(?<![\w.,])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_LISTED_DECIMAL = re.compile(r"(\d\.\d[\d×⁻⁰¹²³⁴⁵⁶⁷⁸⁹]*), (?=−?\d)|(\d), (?=−?\d+\.\d)")
_FORMULAS = re.compile(r"\\.|\$[^$]*\$")
_LETTER = re.compile(r"\\math(?:rm|bb|cal)\{[^{}]*\}|[A-Za-z]{3,}|([_^]?)([A-Za-zΑ-ωϵ])")
_COMMAS = re.compile(r", (?=(?:[^$]*\$[^$]*\$)*[^$]*$)")
# Such a key only holds texts together, and needs no translation.
_ONLY_GAPS = re.compile(r"[* ():]+")
_MOST_STARS, _DEEPEST = 2, 3


def template(text: str) -> str:
    """What names a text whose numbers change."""
    return _NUMBER.sub("#", text.strip())


def symbol_formula(symbol: str) -> str:
    """A wording's symbol is maths, with or without dollar signs."""
    return f"${symbol.replace('$', '').strip()} $"


def symbols_in(text: str) -> list[str]:
    formulas = [found for found in _FORMULAS.findall(text) if found.startswith("$")]
    return [letter for each in formulas for _, letter in _LETTER.findall(each) if letter]


class Wording:
    def __init__(self, document: Mapping[str, Any]) -> None:
        language = document.get("language", "en")
        shipped = {} if language == "en" else read_json(read_file(_FOLDER / f"{language}.json"))
        whole = overlaid(shipped, document)
        self.decimal = whole.get("decimal", ".")
        self._symbols = {
            old: typed(symbol_formula(new))[1:-1]
            for old, new in whole.get("symbols", {}).items()
            if new.strip("$ ") and not unreadable_formulas(symbol_formula(new))
        }
        self._translations = {key: typed(new) for key, new in shipped.get("texts", {}).items()}
        self._own = {
            old.strip(): typed(new)
            for old, new in _by_present_names(document).items()
            if old.strip()
        }
        starred = [old for old in self._own if 0 < old.count("*") <= _MOST_STARS]
        # The longest says the most, and is tried first.
        self._patterns = [(_pattern(old), old) for old in sorted(starred, key=len, reverse=True)]

    def __call__(self, text: str) -> str:
        return self.notation(self.translated(text))

    def translated(self, text: str) -> str:
        """An entry for the whole text, or else for each of its parts between commas."""
        if self.decimal == ",":
            text = _with_spaced_thousands(text)
        return self._translated(text, _DEEPEST) if self._own or self._translations else text

    def notation(self, text: str) -> str:
        """Only the symbols and the decimal mark."""
        text = _FORMULAS.sub(self._renamed, text) if self._symbols else text
        return with_decimal(text, self.decimal)

    def _renamed(self, formula: re.Match[str]) -> str:
        def renamed(match: re.Match[str]) -> str:
            new = self._symbols.get(match[2])
            if not new:
                return match[0]
            # Where it may be a command's argument, it must stay one.
            is_argument = match[1] or not is_flat(formula[0])
            return f"{match[1]}{{{new}}}" if is_argument else new

        return _LETTER.sub(renamed, formula[0]) if formula[0].startswith("$") else formula[0]

    def _translated(self, text: str, depth: int) -> str:
        """`depth` is how many more times a user's pattern or a comma may cut the text up."""
        core = text if text == text.strip() else text.strip()
        found = self._entry(core, depth)
        if found is None and core[:1].isupper():
            found = self._entry(_uncapitalised(core), depth)
            found = found and found[0].upper() + found[1:]
        if found is None and isinstance(text, Phrase) and _ONLY_GAPS.fullmatch(text.key):
            return self._with_gaps_filled(text.key, text.gaps(), depth)
        if found is None and depth and len(parts := split(core, _COMMAS)) > 1:
            found = ", ".join(filter(None, (self._translated(part, depth - 1) for part in parts)))
        return text if found is None else found and text.replace(core, found, 1)

    def _entry(self, text: str, depth: int) -> str | None:
        """The user's entry or the language's, whichever names the text more closely."""
        if text in self._own:
            return self._own[text]
        for numbers in (_PLAIN_NUMBER, _NUMBER):
            if (new := self._own.get(numbers.sub("#", text))) is not None:
                return _filled(new, {"#": numbers.findall(text)})
        key, gaps = (text.key, text.gaps()) if isinstance(text, Phrase) else (text, [])
        translation = self._translations.get(key)
        patterns = self._patterns if depth else []
        for pattern, old in patterns:
            is_closer = translation is None or ("*" in key and len(old) >= len(key))
            if is_closer and (match := pattern.fullmatch(text)):
                parts = [_with_its_key(part, text) for part in match.groups()]
                gaps = list(zip(re.findall("[#*]", old), parts, strict=True))
                return self._with_gaps_filled(self._own[old], gaps, depth - 1)
        return translation and self._with_gaps_filled(translation, gaps, depth)

    def _with_gaps_filled(self, new: str, gaps: Sequence[tuple[str, str]], depth: int) -> str:
        texts = [self._translated(part, depth) for sign, part in gaps if sign == "*"]
        return _filled(new, {"#": [part for sign, part in gaps if sign == "#"], "*": texts})


def _uncapitalised(text: str) -> str:
    """A title and a read-out that differ only in their first letter share an entry."""
    if not isinstance(text, Phrase):
        return text[0].lower() + text[1:]
    if text.key.startswith("*"):
        return Phrase(text.key, _uncapitalised(text.parts[0]), *text.parts[1:])
    return Phrase(_uncapitalised(text.key), *text.parts)


def _with_its_key(piece: str, whole: str) -> str:
    """A piece that a user's pattern has cut out of a phrase may be one of its parts."""
    inner = whole.inner_phrases() if isinstance(whole, Phrase) else ()
    return next((phrase for phrase in inner if phrase == piece), piece)


def _with_spaced_thousands(text: str) -> str:
    if isinstance(text, Phrase):
        return Phrase(text.key, *map(_with_spaced_thousands, text.parts))
    return _THOUSANDS.sub(lambda number: number[0].replace(",", "\u202f"), text)


def _by_present_names(document: Mapping[str, Any]) -> dict[str, str]:
    texts = document.get("texts", {})
    return {name: texts[stored] for name, stored in STORED_NAMES.items() if stored in texts} | texts


def _pattern(old: str) -> re.Pattern[str]:
    return re.compile(re.escape(old).replace(r"\*", "(.+?)").replace(r"\#", f"({_NUMBER.pattern})"))


def _filled(new: str, parts: Mapping[str, Iterable[str]]) -> str:
    waiting = {sign: iter(own) for sign, own in parts.items()}
    return re.sub("[#*]", lambda sign: next(waiting.get(sign[0], iter(())), sign[0]), new)


def with_decimal(text: str, mark: str) -> str:
    """Beside a decimal comma, numbers are listed with semicolons."""
    if mark == ".":
        return text
    return re.sub(r"(?<=\d)\.(?=\d)", mark, _LISTED_DECIMAL.sub(r"\1\2; ", text))


def overlaid(under: Mapping[str, Any], over: Mapping[str, Any]) -> dict[str, Any]:
    tables = {key: {**under.get(key, {}), **over.get(key, {})} for key in ("symbols", "texts")}
    return {**under, **over, **{key: table for key, table in tables.items() if table}}


AS_WRITTEN = Wording({})


def wording_of(document: Mapping[str, Any]) -> Wording:
    return _compiled(orjson.dumps(document))


@lru_cache(maxsize=32)
def _compiled(document: bytes) -> Wording:
    return Wording(orjson.loads(document))


def with_named_wording(own: Mapping[str, Any], name: str | Path) -> dict[str, Any]:
    """A scene's wording under a language or a file. Its own texts and symbols still count."""
    if (code := str(name).lower()) in LANGUAGES:
        named = {"language": code}
    elif not Path(name).suffix and not Path(name).exists():
        raise InputError(f"A wording is a file, or one of the languages {', '.join(LANGUAGES)}.")
    else:
        named = read_wording(read_json(read_file(Path(name))))
    return overlaid(overlaid(own, named), {k: own[k] for k in ("symbols", "texts") if k in own})
