"""The program that `matlab.py` runs: a .mat file comes in, and a .npz file goes out.

Its argument is the limit on cells. If the file has more, their count goes out instead.
"""

import io
import math
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import numpy as np
from scipy.io import loadmat
from scipy.sparse import issparse

_MEMORY_BYTES = 2**30


def main(most_cells: int) -> bytes:
    variables = dict(_variables(loadmat(io.BytesIO(sys.stdin.buffer.read()))))
    # A sparse matrix is counted before it is written out.
    cells = sum(math.prod(value.shape) for value in variables.values())
    if cells > most_cells:
        return str(cells).encode()
    file = io.BytesIO()
    # An archive with no entry would not be recognised.
    arrays: dict[str, Any] = {"_": np.empty(0)}
    arrays |= {name: _plain(value) for name, value in variables.items()}
    _save(file, arrays)
    return file.getvalue()


def _variables(loaded: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """A struct gives each of its fields."""
    for name, value in loaded.items():
        if name.startswith("__") or not hasattr(value, "shape"):
            continue
        if value.dtype.names and value.size == 1:
            fields = {field: value[field].item() for field in value.dtype.names}
            yield from ((f"{name}.{k}", v) for k, v in fields.items() if hasattr(v, "shape"))
        else:
            yield name, value


def _plain(value: Any) -> Any:
    """Numbers or text. Anything else becomes raw bytes, of which the user is told."""
    if issparse(value):
        value.tocsc().check_format(full_check=True)
        return value.toarray()
    if not value.dtype.hasobject:
        return np.asarray(value)
    # A cell array, such as one of class names.
    entries = list(value.flat)
    if all(type(e) is np.ndarray and e.size <= 1 and not e.dtype.hasobject for e in entries):
        texts = [str(entry.item())[:100] if entry.size else "" for entry in entries]
        return np.array(texts).reshape(value.shape)
    return np.zeros(1, "V1")


def _save(file: io.BytesIO, arrays: dict[str, Any]) -> None:
    """As numpy.savez, whose keywords would clash with a variable called `file`."""
    with zipfile.ZipFile(file, "w") as archive:
        for name, array in arrays.items():
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)


if __name__ == "__main__":
    # A damaged size must not take the machine's memory. Windows has no such limit to set.
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    sys.stdout.buffer.write(main(int(sys.argv[1])))
