"""Numbers as people and spreadsheets spell them."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import Literal, TypeAlias

from scenes.errors import InputError, quoted

Decimal: TypeAlias = Literal[".", ","]

_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "--", "–", "—", "."}
_SIGNS = str.maketrans({"−": "-", "–": "-", "’": "'", **dict.fromkeys("$€£¥")})
_FRACTION = re.compile(r"([-+]?(?:0|[1-9]\d{0,14}))/([1-9]\d{0,14})", re.ASCII)


def _pattern(decimal: str, grouping: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:(?:[{grouping} ']\d\d)*[{grouping} ']\d{{3}})+|\d*"
    return re.compile(
        rf"([-+]?) ?(?=[{decimal}]?\d)({whole})(?:[{decimal}](\d*))?(?:[eEdD]([-+]?\d+))?( ?%)?",
        re.ASCII,
    )


_PATTERNS: dict[Decimal, re.Pattern[str]] = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING


def readings(cell: str) -> dict[Decimal, float]:
    """The cell's value under each decimal mark that makes it a number."""
    if len(cell) > 60:
        return {}
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS).strip().removeprefix("'")
    # Accountants' negatives: (1.5) and 1.5-
    text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", text)
    found: dict[Decimal, float] = {}
    for decimal, pattern in _PATTERNS.items():
        if match := pattern.fullmatch(text):
            sign, whole, decimals, exponent, percent = match.groups("")
            digits = re.sub(r"\D", "", whole)
            power = int(exponent or 0) - (2 if percent else 0)
            found[decimal] = float(f"{sign}0{digits}.{decimals}e{power}")
    return found


def fraction(cell: str) -> float | None:
    """The value of a cell such as 3/2. But 01/15, 4/2021 and 2009/10 are dates."""
    match = _FRACTION.fullmatch(cell.translate(_SIGNS).replace(" /", "/").replace("/ ", "/"))
    if not match or any(1500 <= int(part) < 2200 for part in match.groups()):
        return None
    return int(match[1]) / int(match[2])


def as_cell(value: object) -> str:
    """A value that a file holds as such, as text that can be read in only one way."""
    if value is None:
        return ""
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if not isinstance(value, float):
        return str(value)
    text = repr(float(value)).removesuffix(".0")
    # One more zero, so that a true number is never taken for grouped thousands.
    return text + "0" if text[-4:-3] == "." and "e" not in text else text


def decimal_marks(cells: Iterable[str]) -> set[Decimal]:
    """The marks that some of these cells can only be read with."""
    return {mark for cell in cells if len(found := readings(cell)) == 1 for mark in found}


def typed_number(text: str) -> float:
    """One number, or a fraction such as 1/8. A dot alone is always the decimal point."""
    above, slash, below = text.partition("/")
    numerator, denominator = _one_reading(above), _one_reading(below) if slash else 1.0
    if numerator is None or not denominator or not math.isfinite(numerator / denominator):
        raise InputError(f"{quoted(text)} is not a number.")
    return numerator / denominator


def _one_reading(text: str) -> float | None:
    found = readings(text)
    if "," in unicodedata.normalize("NFKC", text) and len(set(found.values())) > 1:
        either = " or ".join(f"{value:.15g}" for value in found.values())
        raise InputError(f"{quoted(text)} may be {either}. Type the one that you mean.")
    return next(iter(found.values()), None)
