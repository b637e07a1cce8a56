"""From a file's bytes to its rows, by the reader that its content calls for."""

import io
from itertools import islice

from scenes.errors import InputError
from scenes.files import as_text, check_size
from scenes.tables.delimited import read_delimited
from scenes.tables.dialect import Dialect
from scenes.tables.libsvm import is_libsvm, read_libsvm
from scenes.tables.rows import ROWS_TO_JUDGE_BY, Grid
from scenes.tables.weka import is_arff, read_arff
from scenes.tables.workbooks import is_workbook, read_workbook


def read_grid(content: bytes, dialect: Dialect) -> Grid:
    if is_workbook(check_size(content)):
        return read_workbook(content, dialect.sheet)
    if content.startswith(b"MATLAB") and b"MAT-file" in content[:20]:
        raise InputError(
            "This is a MATLAB file. Convert it in MATLAB or Octave, with your own variables' "
            "names: load data.mat; dlmwrite('data.csv', [X y], 'precision', 17)"
        )
    text = as_text(content, dialect.code_page or "cp1252")
    lines = io.StringIO(text, newline=None)
    opening = [line[:20_000] for line in islice(filter(str.strip, lines), ROWS_TO_JUDGE_BY)]
    lines.seek(0)
    if not dialect.separator and is_arff(text):
        return read_arff(lines)
    if not dialect.separator and is_libsvm(opening):
        return read_libsvm(lines)
    return read_delimited(lines, opening, dialect.separator)
