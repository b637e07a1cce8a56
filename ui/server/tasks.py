"""What runs in a worker. A board's session comes and goes as bytes, so any worker will do."""

import gc
import os
import pickle
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import cloudpickle
import numpy as np
from threadpoolctl import threadpool_limits

from figures.wire import encode
from scenes.validation import read_scene
from solvers.hard_margin import hard_margin
from teaching.cache import KEEP_SECONDS, drop_old_results
from teaching.lesson import Lesson
from teaching.quiet import quiet_libraries
from teaching.session import Session
from ui.server import services
from ui.server.explanation import derivation
from ui.server.protocol import Reply, Seat, replies
from ui.server.services.table_cache import drop_old_tables
from ui.server.uploads import Upload

Lessons = Callable[[], Mapping[str, Lesson]]
SWEEP_SECONDS = 30


class Answer(NamedTuple):
    reply: Reply
    session: bytes


@dataclass
class _Stream:
    replies: Iterator[Reply] = field(default_factory=lambda: iter(()))
    seat: Seat = field(default_factory=Seat)
    used_at: float = 0


_lessons: dict[str, Lesson] = {}
_stream = _Stream()
_stream_lock = threading.Lock()


def prepare(lessons: Lessons, background: bool) -> None:
    # A handler in Python would have to wait for compiled code to return.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.SIG_DFL)
    quiet_libraries()
    _lessons.update(lessons())
    # Loaded during a search, it would count against that search's deadline.
    import sklearn.svm  # noqa: F401

    hard_margin(np.eye(2), np.array([1, -1]))
    # BLAS threads would spin against the other workers.
    threadpool_limits(1)
    # Otherwise each full collection walks all that is imported, and stalls a drag for 0.1 s.
    gc.freeze()
    _keep_sweeping()
    if background and hasattr(os, "nice"):
        # A third of a drag's share. At the lowest priority, other programs would starve an export.
        os.nice(5)


def _keep_sweeping() -> None:
    drop_old_work(time.monotonic())
    timer = threading.Timer(SWEEP_SECONDS, _keep_sweeping)
    timer.daemon = True
    timer.start()


def drop_old_work(now: float) -> None:
    """A worker that stands idle must not hold its last users' points for ever."""
    drop_old_results(now)
    drop_old_tables(now)
    with _stream_lock:
        if now > _stream.used_at + KEEP_SECONDS:
            _stream.replies, _stream.seat = iter(()), Seat()


def begin(request: str, session: bytes) -> Answer | None:
    with _stream_lock:
        _stream.used_at = time.monotonic()
    _stream.seat = Seat(_unpacked(session))
    _stream.replies = replies(request, _lessons, _stream.seat)
    return go_on()


def go_on() -> Answer | None:
    """The next reply to the request that was begun last."""
    _stream.used_at = time.monotonic()
    reply = next(_stream.replies, None)
    return reply and Answer(reply.encoded(), cloudpickle.dumps(_stream.seat.session))


def call(
    service: str, body: bytes, session: bytes, uploads: list[Upload]
) -> tuple[bytes, str | None]:
    """The result, and the name of the job that this worker then holds, if it is not done."""
    result = services.call(service, body, _lessons, _unpacked(session), uploads)
    return encode(result), result.get("job")


def explain(document: Any, session: bytes) -> list[str]:
    scene = read_scene(document, _lessons)
    return derivation(_lessons[scene.lesson], scene, _unpacked(session))


def _unpacked(session: bytes) -> Session:
    """Only ever what a worker packed: these bytes never leave the server."""
    return pickle.loads(session) if session else Session()
