"""Files saved with an earlier release open whole, and give the numbers that it printed.

Each folder of `saved` was written by a release's own code. Never write one again.
"""

import base64
import json
import zlib
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from authorship.table import read_table
from figures.wire import encode
from pages import all_lessons
from scenes.lecture import lecture_document, read_lecture
from scenes.links import unpack_link
from scenes.validation import read_json, read_scene
from teaching.answer import final_answer, report

SAVED = Path(__file__).parents[1] / "saved" / "1"
SOLVED = json.loads((SAVED / "solved.json").read_bytes())
LINKS = json.loads((SAVED / "links.json").read_bytes())


def assert_kept(old, new, **tolerance):
    """A later release may add keys, and nothing else."""
    if isinstance(old, dict):
        assert old.keys() <= new.keys()
        for key in old.keys() - {"version"}:
            assert_kept(old[key], new[key], **tolerance)
    elif isinstance(old, list):
        for before, after in zip(old, new, strict=True):
            assert_kept(before, after, **tolerance)
    else:
        assert new == (
            pytest.approx(old, **tolerance) if tolerance and isinstance(old, float) else old
        )


@pytest.mark.parametrize("name", SOLVED)
def test_a_scene_opens_whole_and_gives_the_same_answer(name):
    content = (SAVED / "scenes" / f"{name}.json").read_bytes()
    scene = read_scene(read_json(content), all_lessons())
    assert_kept(json.loads(content), scene.document())
    now = json.loads(encode(report(final_answer(all_lessons()[scene.lesson], scene))))
    # Wording may improve, and an iteration's count of steps turns on the last digit.
    then = {k: v for k, v in SOLVED[name].items() if k not in ("message", "steps_to_optimum")}
    assert_kept(then, now, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("name", LINKS)
def test_a_link_opens_whole_at_its_lessons_address(name):
    link = urlsplit(LINKS[name])
    [packed] = parse_qs(link.query)["scene"]
    scene = read_scene(unpack_link(packed), all_lessons())
    assert link.path == f"/{scene.lesson}"
    saved = json.loads(zlib.decompress(base64.urlsafe_b64decode(packed + "==")))
    assert_kept(saved, scene.document())


def test_a_lecture_opens_whole():
    content = (SAVED / "lecture.json").read_bytes()
    slides = read_lecture(read_json(content), all_lessons())
    assert_kept(json.loads(content), lecture_document(slides))


def test_a_table_of_texts_opens_whole():
    content = (SAVED / "table.json").read_bytes()
    assert_kept(json.loads(content), json.loads(read_table(content).model_dump_json()))
