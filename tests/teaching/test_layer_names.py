"""A misspelt layer is refused, and every name that a board can write is taken."""

import json
import re
from dataclasses import replace

import pytest

import kernel_geometry as kg
from figures.marks import Path, Role
from figures.view import View
from kernel_geometry.cli import main
from pages import all_lessons
from scenes.errors import InputError
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.layer_names import check_layers, is_layer
from teaching.marks.drawing import plane
from teaching.slow_work import finished
from tools.harness.driving import ROOT
from tools.harness.samples import THREE_POINTS, packed
from ui.server.protocol import replies
from ui.server.services import call

LESSONS = all_lessons()
MISSPELT = THREE_POINTS | {"hidden": ["margin", "hul"]}
REFUSAL = "There is no layer “hul”. Did you mean “hull”? This scene has: "


def assert_listed(names):
    unlisted = sorted(name for name in names if not is_layer(name))
    assert not unlisted, f"Add {unlisted} to LAYERS in teaching/layer_names.py."


def opened(service, document):
    return finished(call(service, json.dumps(document).encode(), LESSONS))


def test_every_layer_in_the_source_is_listed():
    files = [
        f
        for top in ("kernel_geometry", "figures", "pages", "teaching")
        for f in (ROOT / top).rglob("*.py")
    ]
    source = "".join(file.read_text("utf-8") for file in files)
    names = set(re.findall(r'(?:Role\(\s*|replace\([\w.]+, name=)"([^"]+)"', source))
    assert {"hull", "meeting-hulls"} <= names
    assert_listed(names)


@pytest.mark.parametrize("lesson", LESSONS.values(), ids=LESSONS)
def test_every_layer_that_a_lesson_draws_or_hides_is_listed(lesson):
    scenes = [lesson.scene(), *map(lesson.step_scene, lesson.steps)]
    names = {name for scene in scenes for name in (*scene.hidden, *answer(lesson, scene).layers())}
    assert_listed(names)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Margin", "margin"),
        ("convex hulls", "hull"),
        ("support vectors", "support"),
        ("slak", "slack"),
    ],
)
def test_the_near_name_is_offered(written, meant):
    with pytest.raises(InputError, match=f"no layer “{written}”. Did you mean “{meant}”"):
        kg.solve(THREE_POINTS | {"hidden": [written]})


def test_without_a_near_name_the_scenes_layers_are_listed():
    with pytest.raises(InputError, match=r"“qqq”\. This scene has: .*boundary"):
        kg.solve(THREE_POINTS | {"hidden": ["qqq"]})


@pytest.mark.parametrize("name", ["mirrored", "pinned", "author-3", "matching-tube"])
def test_a_layer_of_other_settings_or_of_an_earlier_release_is_kept(name):
    assert opened("open", THREE_POINTS | {"hidden": [name]})["scene"]["hidden"] == [name]


@pytest.mark.parametrize(
    ("command", "document"),
    [
        ("solve", MISSPELT),
        ("figure -o a.pdf", MISSPELT),
        ("lecture -o a.html", {"slides": [{"scene": MISSPELT}]}),
        ("lecture -o a.html", {"slides": [{"scene": THREE_POINTS, "reveal": ["hul"]}]}),
        ("lecture -o a.pdf", {"slides": [{"scene": THREE_POINTS, "show": {"layers": ["hul"]}}]}),
    ],
)
def test_a_file_is_refused_by_the_command_and_the_board(
    command, document, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.json").write_text(json.dumps(document))
    assert main([*command.split(), "a.json"]) == 2
    assert REFUSAL in capsys.readouterr().err
    assert REFUSAL in opened("open", document)["error"]


def test_a_link_or_a_scene_that_a_browser_has_kept_still_opens():
    linked = opened("unpack", {"link": packed(MISSPELT)})
    assert next(replies(json.dumps(linked), LESSONS)).parts["status"] == "solved"


def test_a_users_own_lesson_may_hide_its_own_layer():
    def draw(scene, solution):
        return View("solved", [plane(scene, [Path(Role("mine", "mine", "line"), scene.points)])])

    lesson = replace(LESSONS["max-margin"], draw=draw)
    scene = read_scene(THREE_POINTS, LESSONS)
    check_layers(lesson, replace(scene, hidden=("mine",)))
    with pytest.raises(InputError, match="Did you mean “mine”"):
        check_layers(lesson, replace(scene, hidden=("mines",)))
