"""What the server keeps of each board, by the random name that the board gave itself."""

import math
from dataclasses import dataclass
from functools import lru_cache

MOST_SESSIONS = 256
_NAME_LENGTH = 32


@dataclass
class PackedSeat:
    session: bytes = b""
    """As a worker packed it."""
    answered_at: float = -math.inf


def seat_of(board: object) -> PackedSeat:
    """An open socket holds on to its seat, so this need only remember the recent ones."""
    return _named(board) if isinstance(board, str) and len(board) == _NAME_LENGTH else PackedSeat()


@lru_cache(maxsize=MOST_SESSIONS)
def _named(board: str) -> PackedSeat:
    return PackedSeat()
