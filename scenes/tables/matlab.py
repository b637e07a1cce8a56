"""MATLAB's .mat files. SciPy reads them in a process of its own, which a damaged file can crash."""

import os
import subprocess
import sys
import zlib
from pathlib import Path
from typing import Literal

from scenes.errors import InputError
from scenes.limits import MAX_CELLS, MAX_COLUMNS, MAX_UNPACKED_WORKBOOK_BYTES
from scenes.tables.rows import check_extent, check_unpacked

_CONVERTER = Path(__file__).with_name("matlab_to_npz.py")
_HEADER_BYTES, _TAG_BYTES, _COMPRESSED = 128, 8, 15
_SECONDS = 20
_DAMAGED = "This MATLAB file is damaged or cut short. Save it again: save data.mat X y -v7"


def is_matlab(content: bytes) -> bool:
    return content.startswith(b"MATLAB") and b"MAT-file" in content[:20]


def as_npz(content: bytes) -> bytes:
    """The file's variables, as NumPy would save them."""
    if content.startswith(b"MATLAB 7.3"):
        raise InputError(
            "This MATLAB file has the format 7.3, which is not read. Save it again, with your own "
            "variables' names: save data.mat X y -v7"
        )
    _check_unpacked_size(content)
    # -P keeps this folder off the path, where numbers.py would hide Python's own.
    command = [sys.executable, "-P", str(_CONVERTER), str(MAX_CELLS)]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    try:
        done = subprocess.run(
            command, input=content, capture_output=True, timeout=_SECONDS, env=environment
        )
    except subprocess.TimeoutExpired:
        raise InputError(
            f"This MATLAB file was not read within {_SECONDS} seconds. Save only the points and "
            "their labels: save data.mat X y -v7"
        ) from None
    if done.returncode:
        raise InputError(_DAMAGED)
    # In place of the arrays comes the count of their cells, if that is over the limit.
    if done.stdout.isdigit():
        check_extent(0, 0, int(done.stdout))
    return done.stdout


def _check_unpacked_size(content: bytes) -> None:
    """Each variable is compressed by itself, after a tag that gives its type and its length."""
    order: Literal["big", "little"] = "big" if content[126:128] == b"MI" else "little"
    start, total = _HEADER_BYTES, 0
    for _ in range(MAX_COLUMNS + 1):
        if start + _TAG_BYTES > len(content):
            return
        kind = int.from_bytes(content[start : start + 4], order)
        length = int.from_bytes(content[start + 4 : start + _TAG_BYTES], order)
        variable = content[start + _TAG_BYTES : start + _TAG_BYTES + length]
        if kind == _COMPRESSED:
            try:
                room = MAX_UNPACKED_WORKBOOK_BYTES - total
                variable = zlib.decompressobj().decompress(variable, room + 1)
            except zlib.error:
                raise InputError(_DAMAGED) from None
        total += len(variable)
        check_unpacked(total)
        start += _TAG_BYTES + length
    raise InputError(f"The file has more than {MAX_COLUMNS:,} variables, which is the limit.")
