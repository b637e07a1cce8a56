"""What a drag sends."""

from dataclasses import replace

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


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if lesson.has_plane])
def test_a_brief_frame_is_a_whole_one_without_what_can_wait(name):
    lesson = LESSONS[name]
    opened = with_all_panels(lesson, lesson.scene())
    steps = [lesson.step_scene(step) for step in lesson.steps]
    for scene in (lesson.scene(), replace(opened, pinned=opened), *steps):
        if not len(scene.points):
            continue
        moved, session = scene.with_point(0, scene.points[0] + 0.01), Session()
        brief, whole = (frame(moved, session, brief) for brief in (True, False))
        assert brief.pop("partial") == b"true"
        assert {part for part in brief if brief[part] != whole[part]} <= {"message"}
        planes = {part for part, content in whole.items() if b'"editable":true' in content}
        side = {f"panel:{key}" for key in orjson.loads(whole["panels"])} - planes
        assert whole.keys() - brief.keys() == {"controls", "layers", "panels", *side}
        assert all(b'"marks":[]' not in whole[part] for part in side)


def test_the_problem_keeps_the_colours_of_a_side_panel_in_a_gesture():
    scene, session = replace(LESSONS["lift"].scene(), problem=True), Session()
    brief, whole = (frame(scene, session, brief)["problem"] for brief in (True, False))
    assert brief == whole


def frame(scene, session, brief):
    request = orjson.dumps({"scene": scene.document(), "quick": True, "brief": brief}).decode()
    return next(replies(request, LESSONS, session)).encoded().parts
