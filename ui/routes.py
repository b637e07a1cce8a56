"""The routes beside Streamlit's own. Each answers under any base path."""

import zlib
from collections.abc import Mapping
from functools import cache, partial
from pathlib import Path

from starlette.routing import BaseRoute, Mount, WebSocketRoute
from starlette.staticfiles import StaticFiles

from teaching.lesson import Lesson
from ui.live import Lanes, serve_board

BOARD_FILES = Path(__file__).parent / "board"


@cache
def board_folder() -> str:
    """Named after its contents, so that no browser mixes cached modules with a newer server."""
    content = b"".join(path.read_bytes() for path in sorted(BOARD_FILES.iterdir()))
    return f"kg-board-{zlib.crc32(content):x}"


def routes(lessons: Mapping[str, Lesson]) -> list[BaseRoute]:
    return [
        WebSocketRoute("/{base:path}kg-live", partial(serve_board, lessons, Lanes())),
        Mount("/{base:path}kg-board-{digest}", StaticFiles(directory=BOARD_FILES)),
    ]
