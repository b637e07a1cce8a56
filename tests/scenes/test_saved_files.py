"""Files saved with an earlier release open whole, and give the numbers that it printed.

Each folder of `saved` was written by the code of the commit that names it. Never write one again.
"""

import base64
import json
import zlib
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest

from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from figures.wire import encode
from pages import all_lessons
from pages.authorship.texts.table import read_table
from scenes.lecture import lecture_document, read_lecture
from scenes.links import unpack_link
from scenes.validation import read_json, read_scene
from teaching.answer import final_answer, report
from teaching.export.files import printed_sheet, with_own_words

SAVED = Path(__file__).parents[1] / "saved"
RELEASES = sorted(folder.name for folder in SAVED.iterdir())


def entries_of(file):
    """Of every release, as "release/name"."""
    return {
        f"{release}/{name}": entry
        for release in RELEASES
        for name, entry in json.loads((SAVED / release / file).read_bytes()).items()
    }


SOLVED, LINKS = entries_of("solved.json"), entries_of("links.json")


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
    release, stem = name.split("/")
    content = (SAVED / release / "scenes" / f"{stem}.json").read_bytes()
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


@pytest.mark.parametrize("release", RELEASES)
def test_a_lecture_opens_whole(release):
    content = (SAVED / release / "lecture.json").read_bytes()
    slides = read_lecture(read_json(content), all_lessons())
    assert_kept(json.loads(content), lecture_document(slides))


def test_a_table_of_texts_opens_whole():
    content = (SAVED / "98a67c9/table.json").read_bytes()
    assert_kept(json.loads(content), json.loads(read_table(content).model_dump_json()))


def test_a_wording_gives_the_words_that_it_gave():
    lesson, file = all_lessons()["soft-margin"], SAVED / "83ec923/wording.json"
    scene = read_scene(
        read_json((file.parent / "scenes/soft-margin.json").read_bytes()), all_lessons()
    )
    scene = with_own_words(lesson, scene.with_settings(dual=True), file, [])
    shapes = printed_sheet(lesson, scene, PrintStyle()).shapes
    printed = {shape.text for shape in shapes if isinstance(shape, Words)}
    assert printed >= {
        "$2/‖a‖$ = 1,89",
        "Pokuta 0,3",
        "Redukované konvexné obaly pri $μ$ = 0,197",
        "nadrovina $H$",
        "trieda +1",
        "slackové premenné $ζ_i$",
    }
    assert "okrajové nadroviny" not in printed
