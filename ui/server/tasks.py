"""What runs in a worker."""

import gc
import os
import signal
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from enum import Enum
from types import MappingProxyType
from typing import Any, NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from scenes.errors import InputError
from scenes.packed_table import PackedTables
from scenes.validation import read_scene
from solvers.hard_margin import hard_margin
from teaching.cache import KEEP_SECONDS, drop_old_results
from teaching.lesson import Lesson
from teaching.quiet import quiet_libraries
from teaching.session import Session
from ui.server import packed_sessions, services
from ui.server.explanation import derivation
from ui.server.named_tables import SentTables, drop_old_packed_tables, received
from ui.server.protocol import Reply, job_replies
from ui.server.services.table_cache import drop_old_tables
from ui.server.uploads import Upload

Lessons = Callable[[], Mapping[str, Lesson]]
Work = Callable[[Mapping[str, Lesson], Session, PackedTables], Iterator[Reply]]
"""It does a slice for each reply. It is sent to a worker, so it must be fit to pickle."""
SWEEP_SECONDS = 30


class Report(NamedTuple):
    """What a worker sends back after a slice."""

    reply: Reply
    session: bytes
    """Empty if the worker keeps it."""


class Lacks(Enum):
    """What a task gives in place of its result, to be called again with the tables' contents."""

    TABLES = "tables"


@dataclass
class _Running:
    replies: Iterator[Reply]
    session: Session
    packed_session: bytes
    """As it came."""
    advanced_at: float


_lessons: dict[str, Lesson] = {}
# A worker does one piece of work at a time. Work that was stopped stays until the next begins.
_running: _Running | None = None
_running_lock = threading.Lock()


def prepare(lessons: Lessons, background: bool) -> None:
    """Make a new process ready for work. In the `background`, it has a lower priority."""
    # A handler in Python would have to wait for compiled code to return.
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, signal.SIG_DFL)
    quiet_libraries()
    _lessons.update(lessons())
    if background:
        # Loaded during a search, it would count against that search's deadline.
        import sklearn.svm  # noqa: F401

    # The first solve of a process is slow, so no user should get it.
    hard_margin(np.eye(2), np.array([1, -1]))
    # BLAS threads would spin against the other workers.
    threadpool_limits(1)
    # Otherwise each full collection walks all that is imported, and stalls a drag for 0.1 s.
    gc.freeze()
    _keep_sweeping()
    if background and hasattr(os, "nice"):
        # A tenth of a drag's share. At the lowest priority, other programs would starve an export.
        os.nice(10)


def _keep_sweeping() -> None:
    drop_old_work(time.monotonic())
    timer = threading.Timer(SWEEP_SECONDS, _keep_sweeping)
    timer.daemon = True
    timer.start()


def drop_old_work(now: float) -> None:
    """A worker that stands idle must not hold its last users' points for ever."""
    global _running
    drop_old_results(now)
    drop_old_tables(now)
    drop_old_packed_tables(now)
    packed_sessions.drop_old(now)
    with _running_lock:
        if _running and now > _running.advanced_at + KEEP_SECONDS:
            _running = None


def begin(
    work: Work, packed_session: bytes, sent: SentTables = MappingProxyType({})
) -> Report | Lacks | None:
    """Drop any earlier work, and do the first slice of this."""
    global _running
    if (tables := received(sent)) is None:
        return Lacks.TABLES
    session = packed_sessions.unpacked(packed_session)
    replies = work(_lessons, session, tables)
    with _running_lock:
        _running = _Running(replies, session, packed_session, time.monotonic())
    return advance()


def advance() -> Report | None:
    """Do the next slice of the work that was begun last. None means that it has ended."""
    with _running_lock:
        running = _running
        if running is None:
            return None
        running.advanced_at = time.monotonic()
    reply = next(running.replies, None)
    if reply is None:
        return None
    if reply.quick and running.packed_session:
        packed_sessions.keep(running.packed_session, running.session)
        return Report(reply.encoded(), b"")
    return Report(reply.encoded(), packed_sessions.packed(running.session))


def call(
    service: str,
    body: bytes,
    uploads: list[Upload],
    lessons: Mapping[str, Lesson],
    session: Session,
    tables: PackedTables,
) -> Iterator[Reply]:
    """With its first three arguments given, this is a service as `Work`."""
    return job_replies(services.call(service, body, lessons, session, uploads, tables))


def explain(lesson: str, document: Any, session: bytes, sent: SentTables) -> list[str] | Lacks:
    if (tables := received(sent)) is None:
        return Lacks.TABLES
    try:
        scene = read_scene(document, {lesson: _lessons[lesson]}, tables=tables)
    except InputError:
        return []  # The board is showing the cause.
    return derivation(_lessons[lesson], scene, packed_sessions.unpacked(session))
