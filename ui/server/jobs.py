"""Long exports, a slice to a call, so that a dialog shows their progress and can stop them."""

import secrets
import threading
import time
from base64 import b64encode

from cachetools import TTLCache

from figures.wire import Json
from scenes.errors import InputError
from teaching.slow_work import Job

SLICE_SECONDS = 0.3
# A job that is no longer asked for has been stopped.
_waiting: TTLCache[str, Job[bytes]] = TTLCache(maxsize=8, ttl=60)
_lock = threading.Lock()


def advance(job: Job[bytes]) -> Json:
    """Its `file`, or else its `progress` and the name under which it goes on."""
    end = time.monotonic() + SLICE_SECONDS
    try:
        progress = next(job)
        while time.monotonic() < end:
            progress = next(job)
    except StopIteration as ending:
        return {"file": b64encode(ending.value).decode()}
    with _lock:
        _waiting[name := secrets.token_hex(16)] = job
    return {"job": name, "progress": progress}


def resume(name: str) -> Json:
    with _lock:
        job = _waiting.pop(name, None)
    if job is None:
        raise InputError("The server has dropped this export, since it is busy. Start it again.")
    return advance(job)
