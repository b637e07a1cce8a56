"""The board's scripts, one for each host. `tools/bundle` writes them from `ui/board`."""

import gzip
import zlib
from functools import cache
from pathlib import Path

_BUNDLES = Path(__file__).parent.parent / "bundles"
SERVED = ("streamlit.js", "home.js", "practise.js")


@cache
def bundle(name: str) -> str:
    """A JavaScript module that holds all it needs, its styles too."""
    return (_BUNDLES / name).read_text("utf-8")


@cache
def gzipped_bundle(name: str) -> bytes:
    return gzip.compress(bundle(name).encode())


@cache
def bundle_address(name: str) -> str:
    """Named after its contents, so that no browser runs a cached one against a newer server."""
    return f"kg-board-{zlib.crc32(bundle(name).encode()):x}/{name}"
