"""What a side panel shows: feature space near its margin, and the user's zoom."""

import json
import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.spatial import ConvexHull, HalfspaceIntersection

from figures.clipping import Box, clip_mesh
from figures.framing import SpaceFrame, shown_panels, shown_window
from figures.marks import Path, Points
from figures.printing.flat import Frame
from figures.printing.layout import lay_out
from figures.printing.sheet import Words
from figures.printing.style import PrintStyle
from geometry.solids import solid_hull
from geometry.true_scale import near_margin
from pages import all_lessons
from scenes.errors import InputError
from scenes.presets import IRIS, MOONS, SPIRALS, XOR
from scenes.scene import Zoom
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.export.caption import caption
from teaching.export.files import export, printed_sheet
from ui.server.protocol import replies

LESSONS = all_lessons()
SVM, KEY = LESSONS["kernel-svm"], "feature-space"


def polynomial(preset, degree, **settings):
    return SVM.scene(preset, kernel={"name": "polynomial", "degree": degree, "c": 1}, **settings)


def places(panel, layer):
    marks = [m for m in panel.marks if isinstance(m, Points) and m.role.name == layer]
    return np.vstack([mark.at for mark in marks])


def printed_words(scene):
    shapes = printed_sheet(LESSONS[scene.lesson], scene, PrintStyle()).shapes
    return " ".join(shape.text for shape in shapes if isinstance(shape, Words))


@pytest.mark.parametrize("preset", [IRIS, MOONS, SPIRALS, XOR], ids=lambda preset: preset.title)
@pytest.mark.parametrize("degree", [1, 2, 3, 5])
@pytest.mark.parametrize("shown", ["2d", "3d"])
def test_the_band_and_every_support_vector_can_be_seen(preset, degree, shown):
    scene = polynomial(preset, degree, feature_space=shown)
    view = answer(SVM, scene, quick=True)
    panel, width = shown_panels(view, scene)[1], view.values["width"]
    assert view.status == "solved"
    if shown == "2d":
        window = Frame.of(panel, lay_out(view.panels, [], PrintStyle()).boxes[KEY]).window
        assert width / window.size[1] > 1 / 30
        assert all(map(window.contains, places(panel, "support")))
        equal = panel.equal
    else:
        scales = panel.aspect / np.ptp(panel.box, axis=0)
        assert width * scales[2] > 1 / 30
        assert len(places(panel, "support")) == np.count_nonzero(view.values["alpha"])
        equal = np.allclose(scales, scales[0], rtol=1e-9, atol=0)
    assert equal == ("true to scale" in panel.title) == (not panel.distorted)


@pytest.mark.parametrize("shown", ["2d", "3d"])
def test_a_figure_says_what_is_stretched_and_what_lies_outside(shown):
    scene = polynomial(IRIS, 3, feature_space=shown)
    view = answer(SVM, scene)
    panel = view.panels[1]
    low, high = panel.box if shown == "3d" else panel.window.corners[[0, 2]]
    at = places(panel, "points")
    note = f"angles distorted, {np.sum(((at < low) | (at > high)).any(axis=1))} points outside"
    assert note in printed_words(scene)
    assert note in export(SVM, scene, "html", PrintStyle()).decode()
    assert "angles are distorted" in caption(SVM, scene, view)


def test_the_frame_does_not_jump_when_a_far_point_becomes_a_support_vector():
    labels, frames = np.array([1, -1, -1, 1]), []
    for height in np.linspace(4, 0.5, 700):
        at = np.array([[0, 1], [0, -1], [-5, -300], [200, height]])
        frames.append(near_margin(at, labels, 2)[0])
    assert frames[0][1, 0] < 30
    assert frames[-1][1, 0] == 200
    assert np.abs(np.diff(frames, axis=0)).max() < 2


@pytest.mark.parametrize("seed", range(5))
def test_a_mesh_is_cut_to_its_box(seed):
    random = np.random.default_rng(seed)
    body = solid_hull(random.normal(size=(40, 3)))
    at, triangles = clip_mesh(Box(np.zeros(3), np.full(3, 2.4)), body.vertices, body.triangles)
    a, b, c = at[triangles].swapaxes(0, 1)
    areas = np.cross(b - a, c - a) / 2
    walls = np.column_stack([np.vstack([np.eye(3), -np.eye(3)]), np.full(6, -1.2)])
    both = np.vstack([ConvexHull(body.vertices).equations, walls])
    cut = ConvexHull(HalfspaceIntersection(both, np.zeros(3)).intersections)
    a, b, c = cut.points[cut.simplices[np.abs(cut.equations[:, :3]).max(1) < 1 - 1e-9]].swapaxes(
        0, 1
    )
    expected = np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2
    assert np.linalg.norm(areas, axis=1).sum() == pytest.approx(expected)
    assert len(set(np.sign(np.sum(areas * at[triangles[:, 0]], axis=1)))) == 1, "turning alike"


@pytest.mark.parametrize("factor", [0.01, 1.2])
def test_the_margins_reach_the_walls_of_a_zoomed_box(factor):
    scene = replace(SVM.scene(feature_space="3d"), zooms={KEY: Zoom((factor,) * 3, (0, 0, 0))})
    view = answer(SVM, scene)
    panel = shown_panels(view, scene)[1]
    assert np.ptp(panel.box, axis=0) * factor == pytest.approx(np.ptp(view.panels[1].box, axis=0))
    margins = [m for m in panel.marks if isinstance(m, Path) and m.role.name == "margin"]
    assert [m.of for m in margins] == [1, -1]
    for margin in margins:
        assert margin.at[:, 2] == pytest.approx(margin.of * view.values["width"] / 2)
        assert np.ptp(margin.at, axis=0)[:2] == pytest.approx(np.ptp(panel.box, axis=0)[:2], 1e-4)


def test_a_point_that_is_dragged_a_little_past_a_held_box_stays_in_sight():
    lift = LESSONS["lift"]
    scene = replace(lift.scene(), ranges=lift.scene().window())
    before = answer(lift, scene).panels[1]
    held = {before.key: SpaceFrame(before.box, before.aspect, False)}
    for reach, note in ((1.1, ""), (5, "1 point outside")):
        moved = scene.with_point(1, (reach * before.box[1, 0], 0))
        panel = shown_panels(answer(lift, moved, quick=True), moved, held)[1]
        assert (panel.box == before.box).all()
        assert panel.note == note
        assert len(places(panel, "points")) == len(scene.points) - bool(note)


def test_a_zoom_is_saved_and_printed():
    zooms = {KEY: {"factors": [1, 4], "shift": [0, 0.25]}}
    scene = read_scene(SVM.scene().document() | {"zooms": zooms}, LESSONS)
    assert scene.document()["zooms"] == zooms
    assert "zooms" not in SVM.scene().document()
    view = answer(SVM, scene)
    own, window = view.panels[1].window, shown_window(shown_panels(view, scene)[1])
    assert window.size == pytest.approx(own.size / [1, 4])
    assert window.centre == pytest.approx(own.centre + own.size * [0, 0.25])
    assert "Feature space, stretched" in printed_words(scene)
    assert "stretched" not in printed_words(scene.with_settings(feature_space="3d"))


@pytest.mark.parametrize("name", LESSONS)
@pytest.mark.parametrize(("factor", "shift"), [(1e-3, 0), (1e3, 0.1), (1e3, 1e3)])
@pytest.mark.slow
def test_every_side_panel_prints_at_the_ends_of_the_zoom(name, factor, shift):
    lesson, scene = LESSONS[name], LESSONS[name].scene()
    zooms = {
        panel.key: Zoom(*((each,) * len(panel.axis_names) for each in (factor, shift)))
        for panel in answer(lesson, scene).panels
    }
    picture = export(lesson, replace(scene, zooms=zooms), "tex", PrintStyle(20)).decode()
    assert not re.search(r"\b(nan|inf)\b", picture)


@pytest.mark.parametrize(
    ("factors", "shift"), [([0, 1], [0, 0]), ([1], [0]), ([1, 1, 1], [0, 0]), ([1, 1], [0, 1e9])]
)
def test_a_malformed_zoom_is_refused(factors, shift):
    document = SVM.scene().document() | {"zooms": {KEY: {"factors": factors, "shift": shift}}}
    with pytest.raises(InputError, match="zoom"):
        read_scene(document, LESSONS)


def test_a_held_box_without_sides_is_refused():
    held = {KEY: {"box": [[0, 0, 0], [1, 0, 1]], "aspect": [1, 1, 1], "distorted": False}}
    [reply] = replies(json.dumps({"scene": SVM.scene().document(), "held": held}), LESSONS)
    assert "held box" in reply.parts["error"]
