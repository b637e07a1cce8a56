"""A session that travels between processes gives the answers of one that stays."""

from functools import partial

import orjson
import pytest

from pages import all_lessons
from teaching import cache
from teaching.session import Session
from ui.server import tasks
from ui.server.protocol import replies

LESSONS = all_lessons()


@pytest.mark.parametrize("name", LESSONS)
def test_a_packed_session_answers_as_the_one_that_was_packed(name, monkeypatch):
    monkeypatch.setattr(tasks, "_lessons", LESSONS)
    scene, session, packed = LESSONS[name].scene(), Session(), b""
    moved = scene.with_point(0, scene.points[0] + 0.1) if len(scene.points) else scene
    for shown in (scene, moved, moved):
        request = orjson.dumps({"scene": shown.document(), "quick": True}).decode()
        expected = next(replies(request, LESSONS, session))
        cache.clear()
        reply, packed = tasks.begin(partial(replies, request), packed)
        assert expected.parts["status"] == "solved"
        assert reply == expected.encoded()
