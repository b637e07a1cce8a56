"""The server drops what it holds of a board that has gone."""

import time
from functools import partial

import numpy as np
import orjson

from pages import all_lessons
from teaching import cache
from teaching.cache import KEEP_SECONDS, cached
from tools.harness.samples import THREE_POINTS
from ui.server import tasks
from ui.server.protocol import replies
from ui.server.sessions import drop_old_sessions, session_of


def later(seconds):
    return time.monotonic() + seconds


def test_a_session_outlives_a_reconnection_and_an_open_page_but_not_a_long_absence():
    gone, open_page = "a" * 32, "b" * 32
    session_of(gone).packed = b"points"
    held_by_its_socket = session_of(open_page)
    held_by_its_socket.packed = b"others"
    drop_old_sessions(later(KEEP_SECONDS / 2))
    assert session_of(gone).packed == b"points"
    drop_old_sessions(later(KEEP_SECONDS + 1))
    assert (session_of(gone).packed, session_of(open_page).packed) == (b"", b"others")


def test_a_worker_drops_its_results_and_its_last_request(monkeypatch):
    monkeypatch.setattr(tasks, "_lessons", all_lessons())
    monkeypatch.setattr(tasks, "_running", None)
    cache.clear()
    points = np.eye(2)
    cached(np.sum)(points)
    tasks.begin(partial(replies, orjson.dumps({"scene": THREE_POINTS}).decode()), b"")
    tasks.drop_old_work(later(KEEP_SECONDS / 2))
    assert cached(np.sum).known(points) == 2 and tasks._running.session.last.solution
    tasks.drop_old_work(later(KEEP_SECONDS + 1))
    assert cached(np.sum).known(points) is None
    assert tasks._running is None
