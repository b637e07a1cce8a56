"""Weka's format, ARFF."""

import re
from collections.abc import Iterable, Iterator

import arff

from scenes.errors import InputError, quoted
from scenes.tables.dialect import Dialect
from scenes.tables.rows import Grid, Row, check_extent, within_limits

_OPENING = re.compile(r"^[ \t]*@relation\s", re.IGNORECASE | re.MULTILINE)
_TYPE = re.compile(r"""^(@attribute +(?:'[^']*'|"[^"]*"|[^\s'"]+) +)[a-z].*""", re.IGNORECASE)


def is_arff(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 100_000))


def read_arff(lines: Iterable[str]) -> Grid:
    number, line, attributes = 0, "", 0

    def as_strings() -> Iterator[str]:
        """The library has no dates and stops at a bad number, so such cells are taken as text."""
        nonlocal number, line, attributes
        for given in lines:
            number, line = number + 1, given.replace("\t", " ").strip()
            attributes += line[:10].lower() == "@attribute"
            check_extent(0, attributes, 0)
            yield _TYPE.sub(r"\1string", line)

    try:
        file = arff.load(as_strings(), return_type=arff.DENSE_GEN)
        rows = within_limits(
            Row(number, ["" if cell is None else str(cell) for cell in row]) for row in file["data"]
        )
    except InputError:
        raise
    except (arff.ArffException, ValueError):
        raise InputError(
            f"Line {number}, {quoted(line)}, does not fit this ARFF file's attributes. "
            "Correct or delete it."
        ) from None
    return Grid(rows, Dialect(decimal="."), [name for name, _ in file["attributes"]])
