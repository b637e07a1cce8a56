"""The tables that this process has read lately. A large one takes seconds to read again."""

import threading

from cachetools import TTLCache, cached

from scenes.limits import MAX_CELLS
from scenes.tables.dialect import Dialect
from scenes.tables.formats import sheet_names
from scenes.tables.labelled import read_labelled
from scenes.tables.table import Table, read_table
from teaching.cache import KEEP_SECONDS
from ui.server.uploads import Upload

_MOST_TABLES = 100
# Room for the largest table beside a class's small ones.
_MOST_CELLS = MAX_CELLS * 3 // 2
# These take about the memory of one short cell.
_LETTERS_A_CELL = 50


def _size(table: Table) -> int:
    """In cells. A table of a few long texts counts by its letters."""
    letters = sum(sum(map(len, row.cells)) for row in table.rows)
    cells = len(table.rows) * len(table.names)
    return max(cells, letters // _LETTERS_A_CELL, _MOST_CELLS // _MOST_TABLES)


_tables: TTLCache[object, Table] = TTLCache(_MOST_CELLS, KEEP_SECONDS, getsizeof=_size)
_sheets: TTLCache[object, list[str]] = TTLCache(_MOST_TABLES, KEEP_SECONDS)
_lock = threading.Lock()


@cached(_tables, key=lambda upload, *how: (upload.token, *how), lock=_lock)
def table_of(upload: Upload, chosen: Dialect, labelled: bool) -> Table:
    return (read_labelled if labelled else read_table)(upload.content, chosen)


@cached(_sheets, key=lambda upload: upload.token, lock=_lock)
def sheets_of(upload: Upload) -> list[str]:
    return sheet_names(upload.content)


def drop_old_tables(now: float | None = None) -> None:
    """`now` is on the clock of `time.monotonic`."""
    with _lock:
        _tables.expire(now)
        _sheets.expire(now)
