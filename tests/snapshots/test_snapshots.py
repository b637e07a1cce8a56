"""Each lesson's opening scene and each scene of the gallery give the view and the SVG on file.

`./test --accept` writes those that differ again. Look at them before you commit.
"""

import json
from pathlib import Path

import pytest

from pages import all_lessons
from scenes.validation import read_scene
from tests.snapshots.differences import first_difference
from tests.snapshots.records import snapshots_of
from tools.harness.driving import ROOT

FOLDER = Path(__file__).parent
SCENES = {f"opening/{name}": lesson.scene() for name, lesson in all_lessons().items()} | {
    f"gallery/{path.stem}": read_scene(json.loads(path.read_bytes()), all_lessons())
    for path in sorted((ROOT / "docs/gallery").glob("*.json"))
}


@pytest.mark.parametrize("name", SCENES)
def test_a_scene_looks_as_it_did(name, request):
    scene, differences = SCENES[name], []
    for ending, present in snapshots_of(all_lessons()[scene.lesson], scene).items():
        path = FOLDER / f"{name}.{ending}"
        accepted = path.read_text("utf-8") if path.exists() else ""
        difference = first_difference(accepted, present, ending)
        if difference and request.config.getoption("accept"):
            path.write_text(present, "utf-8", newline="\n")
        elif difference:
            differences.append(f"{path.name}: {difference if accepted else 'It is not there yet.'}")
    if differences:
        advice = "If this is meant, run ./test --accept, and look at the diff."
        pytest.fail("\n".join([advice, *differences]))


def test_no_snapshot_outlives_its_scene():
    files = [*FOLDER.glob("*/*.json"), *FOLDER.glob("*/*.svg")]
    assert {f"{path.parent.name}/{path.stem}" for path in files} == SCENES.keys()


@pytest.mark.parametrize(
    ("present", "noticed"),
    [
        ('{"b": -1.00001, "text": "width"}', False),
        ('{"b": -1.001, "text": "width"}', True),
        ('{"b": 1, "text": "width"}', True),
        ('{"b": -1, "text": "margin"}', True),
        ('{"b": -1, "text": "width"}\n{}', True),
    ],
)
def test_only_rounding_passes(present, noticed):
    assert bool(first_difference('{"b": -1, "text": "width"}', present, "json")) == noticed
