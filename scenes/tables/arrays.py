"""Named arrays as tables: NumPy's .npy and .npz, and MATLAB's .mat. Nothing is ever unpickled."""

import io
import re
import zipfile
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from scenes.errors import InputError, quoted
from scenes.limits import MAX_COLUMNS
from scenes.tables.dialect import Dialect, named_sheet
from scenes.tables.matlab import as_npz, is_matlab
from scenes.tables.numbers import as_cell
from scenes.tables.rows import Grid, Row, check_extent, check_unpacked, within_limits

Arrays: TypeAlias = dict[str, NDArray[Any]]

_NPY, _ZIP = b"\x93NUMPY", b"PK\x03\x04"
_TARGET_NAMES = ("y", "t", "label", "labels", "target", "class")
_OBJECTS = (
    "holds Python objects, which are never loaded, since that could run code. "
    "Save it again after .astype(float) or .astype(str)."
)


class _Tables(NamedTuple):
    by_name: dict[str, Arrays]
    """Arrays of equal length stand side by side. Each is (rows, columns)."""
    remarks: list[str]


def is_arrays(content: bytes) -> bool:
    # A zip file's first entry has its name's length at byte 26, and the name at byte 30.
    first_name = content[30 : 30 + int.from_bytes(content[26:28], "little")]
    is_npz = content.startswith(_ZIP) and first_name.endswith(b".npy")
    return is_npz or content.startswith(_NPY) or is_matlab(content)


def table_names(content: bytes) -> list[str]:
    return list(_tables(content).by_name)


def read_arrays(content: bytes, wanted: str | None) -> Grid:
    """The wanted table, or else the first one that has more than one column."""
    tables, remarks = _tables(content)
    if wanted:
        name = named_sheet(list(tables), wanted)
    else:
        name = max(tables, key=lambda name: len(_column_names(tables[name])) > 1)
        if others := [quoted(other) for other in tables if other != name]:
            listing = ", ".join(others[:5]) + ", …" * (len(others) > 5)
            remarks.append(f"{quoted(name)} is read. Choose another sheet for {listing}.")
    arrays = list(tables[name].values())
    height, width = len(arrays[0]), sum(array.shape[1] for array in arrays)
    check_extent(height, width, height * width)
    blocks = [_cells(array) for array in arrays]
    rows = (Row(k + 1, [cell for block in blocks for cell in block[k]]) for k in range(height))
    names = _column_names(tables[name])
    return Grid(within_limits(rows), Dialect(decimal=".", sheet=name), names, remarks=remarks)


def _tables(content: bytes) -> _Tables:
    arrays, remarks = _loaded(as_npz(content) if is_matlab(content) else content)
    if {"format", "shape", "data"} <= set(arrays):
        raise InputError("This is a sparse matrix of SciPy. Save its .toarray() with numpy.savez.")
    usable: Arrays = {}
    for name, array in arrays.items():
        if array.dtype.kind not in "biufSUM":
            remarks.append(f"{_called(name)} is not read: it holds neither real numbers nor text.")
        elif array.squeeze().ndim > 2:
            remarks.append(f"{_called(name)} is not read: it has more than two dimensions.")
        elif array.size > 1:
            usable[name] = array.squeeze()
    lengths = {len(array) for array in usable.values() if array.ndim == 1}
    by_length: dict[int, Arrays] = {}
    # Inputs come before targets, whatever their order in the file.
    for name in sorted(usable, key=lambda n: (usable[n].ndim == 1, n.lower() in _TARGET_NAMES)):
        array = usable[name].reshape(len(usable[name]), -1)
        check_extent(0, 0, array.size)
        if _has_points_as_columns(array, lengths):
            remarks.append(f"{_called(name)} is read with a point in each column.")
            array = array.T
        by_length.setdefault(len(array), {})[name] = array
    remarks = remarks[:5]
    if not by_length:
        raise InputError(" ".join(["The file holds no table of numbers.", *remarks]))
    groups = [pair for group in by_length.values() for pair in _pairs_apart(group)]
    return _Tables({", ".join(group) or "array": group for group in groups}, remarks)


def _pairs_apart(arrays: Arrays) -> list[Arrays]:
    """X_train and y_train are one table, and X_test and y_test another, also at equal lengths."""
    by_role: dict[str, Arrays] = {}
    for name, array in arrays.items():
        by_role.setdefault(re.sub(r"^[xy]|[xy]$", "", name.lower()), {})[name] = array
    pairs = sum(len(group) > 1 for group in by_role.values())
    return list(by_role.values()) if pairs > 1 else [arrays]


def _loaded(content: bytes) -> tuple[Arrays, list[str]]:
    """Each array by its name, which is empty for a .npy file. And remarks on those left unread."""
    arrays: Arrays = {}
    remarks = []
    try:
        for name, member in _members(content).items():
            # The header is text. A pickle follows it if any type there is "O", for objects.
            if b"'|O'" in member[:10_000].partition(b"'fortran_order'")[0]:
                remarks.append(f"{_called(name)} {_OBJECTS}")
                continue
            array = np.load(io.BytesIO(member), allow_pickle=False)
            fields = array.dtype.names
            arrays |= {field: array[field] for field in fields} if fields else {name: array}
    except InputError:
        raise
    except Exception:  # Damage can make the libraries raise nearly anything.
        raise InputError("This NumPy file is damaged or cut short. Save it again.") from None
    return arrays, remarks


def _members(content: bytes) -> dict[str, bytes]:
    if content.startswith(_NPY):
        return {"": content}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if part.filename.endswith(".npy")]
        check_unpacked(sum(part.file_size for part in parts))
        if len(parts) > MAX_COLUMNS:
            raise InputError(f"The file has more than {MAX_COLUMNS:,} arrays, which is the limit.")
        members = {}
        for part in parts:
            with archive.open(part) as member:
                # No more is unpacked than the archive has declared.
                members[part.filename.removesuffix(".npy")] = member.read(part.file_size)
        return members


def _has_points_as_columns(array: NDArray[Any], lengths: set[int]) -> bool:
    """`lengths` are those of the file's vectors, such as the labels."""
    height, width = array.shape
    if height in lengths:
        return False
    return width > height and (width in lengths or (height <= 3 and width >= 10))


def _column_names(arrays: Arrays) -> list[str]:
    return [
        f"{name}{k + 1}" if name and array.shape[1] > 1 else name
        for name, array in arrays.items()
        for k in range(min(array.shape[1], MAX_COLUMNS))
    ]


def _cells(array: NDArray[Any]) -> list[list[str]]:
    if array.dtype.kind == "f" and array.dtype != float:
        # By way of text, so that a float32's 0.1 does not become 0.10000000149.
        array = array.astype(str).astype(float)
    try:
        if array.dtype.kind == "M":
            array = np.datetime_as_string(array)
        return [list(map(as_cell, row)) for row in array.tolist()]
    except (ValueError, SystemError):
        raise InputError("The text or the dates in this file are damaged. Save it again.") from None


def _called(name: str) -> str:
    return quoted(name) if name else "The array"
