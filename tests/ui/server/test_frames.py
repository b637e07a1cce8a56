"""What a drag sends."""

import orjson
import pytest

from pages import all_lessons
from teaching.session import Session
from tools.harness.scenes import large_scene, with_all_panels
from ui.server.protocol import Changes, replies

pytestmark = pytest.mark.slow

LESSONS = all_lessons()


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.opening])
def test_a_frame_takes_at_most_60_kb_with_all_panels_open(name):
    lesson = LESSONS[name]
    for scene in (lesson.scene(), large_scene(lesson, 60)):
        scene, session, changes = with_all_panels(lesson, scene), Session(), Changes()
        for step in (0.01, 0.02):
            moved = scene.with_point(0, scene.points[0] + step).document()
            request = orjson.dumps({"scene": moved, "quick": True}).decode()
            sent = changes(reply := next(replies(request, LESSONS, session)))
        assert reply.parts["status"] == "solved"
        assert len(sent.encode()) <= 60_000
