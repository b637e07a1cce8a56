"""How a table is written: what the user may set, and what is asked when the file leaves it open."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from scenes.errors import InputError, quoted
from scenes.tables.numbers import Decimal

DateStyle: TypeAlias = Literal["dmy", "mdy", "months", "days", "seasons"]

# "mixed" is any run of commas, spaces and brackets, as in (1.5, 2) -1.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "space": " ", "comma": ",", "mixed": ""}
DECIMALS: dict[Decimal, str] = {".": "point", ",": "comma"}
DATE_STYLES: dict[DateStyle, str] = {
    "dmy": "day first",
    "mdy": "month first",
    "months": "month and year",
    "days": "day with no year",
    "seasons": "season",
}
# The first is tried unless another is chosen.
CODE_PAGES = {
    "cp1252": "Western",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "cp936": "Chinese",
    "cp949": "Korean",
    "iso-8859-2": "Latin-2",
    "mac-roman": "Western, Mac",
}


@dataclass(frozen=True)
class Dialect:
    """What is None is found from the file."""

    separator: str | None = None
    """A key of SEPARATORS."""
    decimal: Decimal | None = None
    header: int | None = None
    """Its line, or 0 if there is none."""
    sheet: str | None = None
    code_page: str | None = None
    """Of text that is not Unicode."""
    dates: DateStyle | None = None


class ChoiceNeeded(InputError):
    """The user must choose. `choice` is the flag that does it.

    `options` are the values to choose from, each with its words, where they are few.
    """

    def __init__(self, message: str, choice: str, options: Mapping[Any, str] | None = None) -> None:
        super().__init__(message)
        self.choice = choice
        self.options = options or {}


def code_page_title(name: str) -> str:
    return f"{name} ({CODE_PAGES[name]})" if name in CODE_PAGES else name


def named_sheet(names: list[str], wanted: str) -> str:
    """By name, without regard to case, or by number from 1."""
    known = {str(k): name for k, name in enumerate(names, 1)} | {n.casefold(): n for n in names}
    if wanted.casefold() not in known:
        listing = ", ".join(map(quoted, names[:15]))
        raise InputError(f"There is no sheet {quoted(wanted)}. The sheets are {listing}.")
    return known[wanted.casefold()]
