"""The server drops what it holds of a board that has gone."""

import time

import numpy as np
import orjson

from pages import all_lessons
from teaching import cache
from teaching.cache import KEEP_SECONDS, cached
from tools.harness.samples import THREE_POINTS
from ui.server import tasks
from ui.server.sessions import drop_old_seats, seat_of


def later(seconds):
    return time.monotonic() + seconds


def test_a_session_outlives_a_reconnection_and_an_open_page_but_not_a_long_absence():
    gone, open_page = "a" * 32, "b" * 32
    seat_of(gone).session = b"points"
    held_by_its_socket = seat_of(open_page)
    held_by_its_socket.session = b"others"
    drop_old_seats(later(KEEP_SECONDS / 2))
    assert seat_of(gone).session == b"points"
    drop_old_seats(later(KEEP_SECONDS + 1))
    assert (seat_of(gone).session, seat_of(open_page).session) == (b"", b"others")


def test_a_worker_drops_its_results_and_its_last_request(monkeypatch):
    monkeypatch.setattr(tasks, "_lessons", all_lessons())
    monkeypatch.setattr(tasks, "_stream", tasks._Stream())
    cache.clear()
    points = np.eye(2)
    cached(np.sum)(points)
    tasks.begin(orjson.dumps({"scene": THREE_POINTS}).decode(), b"")
    tasks.drop_old_work(later(KEEP_SECONDS / 2))
    assert cached(np.sum).known(points) == 2 and tasks._stream.seat.session.last.solution
    tasks.drop_old_work(later(KEEP_SECONDS + 1))
    assert cached(np.sum).known(points) is None
    assert tasks._stream.seat.session.last.solution is None
