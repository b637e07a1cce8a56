"""How a table is written: what the user may set, and what is asked when the file leaves it open."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from scenes.errors import InputError
from scenes.tables.numbers import Decimal

DateOrder: TypeAlias = Literal["dmy", "mdy"]

# "mixed" is any run of commas, spaces and brackets, as in (1.5, 2) -1.
SEPARATORS = {"tab": "\t", "semicolon": ";", "bar": "|", "space": " ", "comma": ",", "mixed": ""}
DECIMALS: dict[Decimal, str] = {".": "point", ",": "comma"}
DATE_ORDERS: dict[DateOrder, str] = {"dmy": "day first", "mdy": "month first"}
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
    dates: DateOrder | None = None


class ChoiceNeeded(InputError):
    """The user must choose. `choice` is the flag that does it."""

    def __init__(self, message: str, choice: str) -> None:
        super().__init__(message)
        self.choice = choice
