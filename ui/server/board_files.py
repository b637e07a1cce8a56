"""The board's JavaScript and styles, for a server to offer or as one module."""

import zlib
from functools import cache
from pathlib import Path

from ui.server.linker import link

BOARD_FILES = Path(__file__).parent.parent / "board"


@cache
def board_folder() -> str:
    """Named after its contents, so that no browser mixes cached modules with a newer server."""
    content = b"".join(path.read_bytes() for path in sorted(BOARD_FILES.rglob("*.*")))
    return f"kg-board-{zlib.crc32(content):x}"


@cache
def one_script(main: str) -> str:
    """For a module script. It names the default export of that module `main`."""
    files = [path for path in sorted(BOARD_FILES.rglob("*")) if path.suffix in (".js", ".css")]
    sources = {path.relative_to(BOARD_FILES).as_posix(): path.read_text("utf-8") for path in files}
    return link(sources, main)


def one_module(main: str) -> str:
    """Its default export is that of the module `main`. It fetches nothing."""
    return f"{one_script(main)}\nexport default main;"
