"""A session that travels between processes gives the answers of one that stays."""

import math
from dataclasses import replace
from functools import partial

import orjson
import pytest

from pages import all_lessons
from teaching import cache
from teaching.session import Session
from ui.server import packed_sessions, tasks
from ui.server.protocol import replies

LESSONS = all_lessons()


@pytest.mark.parametrize("name", LESSONS)
def test_a_packed_session_answers_as_the_one_that_was_packed(name, monkeypatch):
    monkeypatch.setattr(tasks, "_lessons", LESSONS)
    scene, session, packed = LESSONS[name].scene(), Session(), b""
    moved = scene.with_point(0, scene.points[0] + 0.1) if len(scene.points) else scene
    for shown in (scene, moved, moved):
        request = orjson.dumps({"scene": shown.document(), "quick": True}).decode()
        packed_sessions.drop_old(math.inf)
        expected = next(replies(request, LESSONS, session))
        cache.clear()
        reply, _ = tasks.begin(partial(replies, request), packed)
        packed = packed_sessions.packed(tasks._running.session)
        assert expected.parts["status"] == "solved"
        assert reply == expected.encoded()


def test_a_gesture_leaves_its_session_in_the_worker_and_shares_it_with_no_other_board(monkeypatch):
    lesson, earlier = LESSONS["soft-margin"], []

    def solve(scene, previous):
        earlier.append(previous and previous[0])
        return scene.settings.C, lesson.solve(scene, None)

    watched = replace(lesson, solve=solve, draw=lambda scene, both: lesson.draw(scene, both[1]))
    watched = replace(watched, solve_further=None, optimisation=None, problem=None)
    monkeypatch.setattr(tasks, "_lessons", {lesson.name: watched})

    def ask(C, packed, quick):
        request = orjson.dumps({"scene": lesson.scene(C=C).document(), "quick": quick}).decode()
        reply, session = tasks.begin(partial(replies, request), packed)
        assert reply.parts["status"] == b'"solved"'
        return session

    mine, theirs = ask(1, b"", quick=False), ask(1, b"", quick=False)
    assert [ask(C, mine, quick=True) for C in (2, 3)] == [b"", b""]
    ask(4, theirs, quick=True)
    at_rest = ask(5, mine, quick=False)
    assert earlier == [None, 1, 2, 1, 3]
    assert packed_sessions.unpacked(at_rest).last.solution[0] == 5
