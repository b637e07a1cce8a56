"""JSON records, as drawdata and pandas save them: a list with an object for each row."""

import json
import re
from collections.abc import Iterator
from typing import Any

from scenes.errors import InputError
from scenes.tables.dialect import Dialect
from scenes.tables.numbers import as_cell
from scenes.tables.rows import Grid, Row, check_extent, within_limits

# The list may follow a comment, a name, or the fence of a block of code.
_OPENING = re.compile(r"^[ \t]*(?:\w+ ?= ?)?(?=\[\s*\{)", re.MULTILINE)


def is_records(text: str) -> bool:
    return bool(_OPENING.search(text, 0, 2000))


def read_records(text: str) -> Grid:
    """A row's line is the number of its record."""
    document = _list_in(text)
    check_extent(len(document), 0, 0)
    records = []
    for number, record in enumerate(document, 1):
        if not isinstance(record, dict):
            raise InputError(f'Record {number} is not an object, such as {{"x": 1, "y": 2}}.')
        records.append(dict(_fields(record)))
    names = list(dict.fromkeys(name for record in records for name in record))
    check_extent(len(records), len(names), len(records) * len(names))
    rows = (
        Row(number, [_cell(record.get(name)) for name in names])
        for number, record in enumerate(records, 1)
    )
    return Grid(within_limits(rows), Dialect(), [_cell(name) for name in names])


def _list_in(text: str) -> list[Any]:
    opening = _OPENING.search(text, 0, 2000)
    try:
        # Python's own reader takes the NaN that Python writes.
        document, end = json.JSONDecoder().raw_decode(text, opening.end() if opening else 0)
    except (ValueError, RecursionError) as error:
        raise InputError(f"This is not valid JSON: {error}.") from None
    if text[end:].strip("`; \t\r\n"):
        raise InputError("More text follows the list of records. Leave only the list.")
    return document


def _fields(record: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A list or an object inside gives a column for each entry: "x": [1, 2] is x1 and x2."""
    for name, value in record.items():
        if isinstance(value, list):
            check_extent(0, len(value), 0)
            yield from ((f"{name}{k}", entry) for k, entry in enumerate(value, 1))
        elif isinstance(value, dict):
            yield from ((f"{name}.{key}", entry) for key, entry in value.items())
        else:
            yield name, value


def _cell(value: Any) -> str:
    text = "…" if isinstance(value, list | dict) else as_cell(value)
    # JSON can spell half of a character, which no output could encode.
    return text.encode(errors="replace").decode()
