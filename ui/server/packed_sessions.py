"""A board's session as bytes, which let any worker answer it.

Packing takes a good share of a frame, so in a gesture each worker keeps the session that it last
made from those bytes. Another worker starts from an older solution, which costs only time.
"""

import pickle
import secrets
import threading

import cloudpickle
from cachetools import TTLCache

from teaching.session import Session

_NAME_BYTES = 16
_MOST_BYTES, _MOST_KEPT = 64 * 2**20, 128
_KEEP_SECONDS = 10

# Each with its size, which a gesture leaves about as it was when packed.
_kept: TTLCache[bytes, tuple[Session, int]] = TTLCache(
    _MOST_BYTES, _KEEP_SECONDS, getsizeof=lambda kept: kept[1]
)
_lock = threading.Lock()


def packed(session: Session) -> bytes:
    """It begins with a random name, so that two boards with the same points share nothing."""
    return secrets.token_bytes(_NAME_BYTES) + bytes(cloudpickle.dumps(session))


def unpacked(content: bytes) -> Session:
    """Unpickling is safe here: a worker made these bytes, and they never leave the server."""
    if not content:
        return Session()
    with _lock:
        kept = _kept.pop(content[:_NAME_BYTES], None)
    return kept[0] if kept else pickle.loads(memoryview(content)[_NAME_BYTES:])


def keep(content: bytes, session: Session) -> None:
    """For the next frame of the gesture that began with this `content`."""
    size = min(max(len(content), _MOST_BYTES // _MOST_KEPT), _MOST_BYTES)
    with _lock:
        _kept[content[:_NAME_BYTES]] = session, size


def drop_old(now: float) -> None:
    with _lock:
        _kept.expire(now)
