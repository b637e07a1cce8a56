"""What the server keeps of each board, by the random name that the board gave itself."""

import math
import threading
from dataclasses import dataclass
from weakref import WeakValueDictionary

from cachetools import TTLCache

from teaching.cache import KEEP_SECONDS

MOST_SESSIONS = 256
_NAME_LENGTH = 32


@dataclass
class PackedSeat:
    session: bytes = b""
    """As a worker packed it."""
    answered_at: float = -math.inf


# A seat lives for as long as an open socket holds it, or it is among the recently used.
_seats: WeakValueDictionary[str, PackedSeat] = WeakValueDictionary()
_recent: TTLCache[str, PackedSeat] = TTLCache(MOST_SESSIONS, KEEP_SECONDS)
_lock = threading.Lock()


def seat_of(board: object) -> PackedSeat:
    if not (isinstance(board, str) and len(board) == _NAME_LENGTH):
        return PackedSeat()
    with _lock:
        seat = _recent[board] = _seats.setdefault(board, PackedSeat())
    return seat


def drop_old_seats(now: float | None = None) -> None:
    """`now` is on the clock of `time.monotonic`."""
    with _lock:
        _recent.expire(now)
