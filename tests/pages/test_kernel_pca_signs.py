"""Kernel PCA's signs hold through a gesture, and belong to the scene."""

import ast
from dataclasses import replace
from itertools import pairwise

import numpy as np
import orjson
import pytest

from pages.kernel_pca import LESSON
from scenes.errors import InputError
from scenes.presets import CIRCLES, MOONS, fixed
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.session import Session


def as_on_the_board(scenes):
    """Each scene, with what the answer before it has settled, and its view."""
    session, settled, shown = Session(), {}, []
    for scene in scenes:
        view = answer(LESSON, own := scene.with_settings(**settled), True, session)
        shown.append((own, view))
        settled = view.settled
    return shown


def scores(view):
    """The kernel's components, and then plain PCA's."""
    [plain] = (panel for panel in view.panels if panel.key == "plain")
    at = np.zeros((len(view.values["projection"]), 2))
    for mark in plain.marks[1:]:
        at[mark.ids] = mark.at
    return np.hstack([view.values["projection"], at])


def worst_cosine(frames):
    """Between a component and itself in the next frame. A flip gives nearly −1."""
    units = [frame / np.linalg.norm(frame, axis=0) for frame in frames]
    return min(np.sum(a * b, axis=0).min() for a, b in pairwise(units))


def round_the_rings(gamma=0.6, noise=CIRCLES.noise, steps=60):
    preset, kernel = replace(CIRCLES, seed=11, noise=noise), {"name": "rbf", "gamma": gamma}
    scene = LESSON.scene(preset, kernel=kernel, components=4, beside="projection")
    angles = np.linspace(0, 2 * np.pi, steps)
    return [scene.with_point(0, (2.5 * np.cos(a), 2.5 * np.sin(a))) for a in angles]


@pytest.mark.parametrize("gamma, noise", [(0.6, CIRCLES.noise), (4, 0.5)])
def test_no_component_flips_in_a_drag(gamma, noise):
    path = round_the_rings(gamma, noise)
    alone = [scores(answer(LESSON, scene, True)) for scene in path]
    assert worst_cosine(alone) < -0.9, "under the fixed rule, this drag flips a component"
    held = [scores(view) for _, view in as_on_the_board(path)]
    assert worst_cosine(held) > 0
    assert np.abs(held) == pytest.approx(np.abs(alone))


def test_no_component_flips_when_a_point_is_deleted_or_added():
    whole = LESSON.scene(components=4, beside="projection")
    for row in range(0, len(whole.points), 3):
        rest = np.arange(len(whole.points)) != row
        fewer = replace(whole, points=whole.points[rest], labels=whole.labels[rest])
        before, without, again = (scores(v) for _, v in as_on_the_board([whole, fewer, whole]))
        assert worst_cosine([before[rest], without, again[rest]]) > 0


def test_the_file_and_the_script_have_the_picture_before_and_after_it_settles(capsys):
    mirrored = 0
    for scene, view in as_on_the_board(round_the_rings(steps=12)):
        for each in (scene, scene.with_settings(**view.settled)):
            saved = read_scene(orjson.loads(orjson.dumps(each.document())), {LESSON.name: LESSON})
            assert np.array_equal(scores(again := answer(LESSON, saved)), scores(view))
            assert again.settled == view.settled
            exec(LESSON.script(each), {})
            printed = ast.literal_eval(capsys.readouterr().out.split("projection = ")[1])
            assert np.array(printed) == pytest.approx(view.values["projection"], abs=1e-6)
        unsigned = answer(LESSON, scene.with_settings(signs=None, plain_signs=None))
        mirrored += not np.array_equal(scores(unsigned), scores(view))
    assert mirrored


def test_two_places_turn_a_component_round():
    row = fixed("", [[0, 0], [1, 0], [3, 0]], [1, 1, 1])
    for places in ([[-9, 0], [9, 0]], [[9, 0], [-9, 0]]):
        first = answer(LESSON, LESSON.scene(row, signs=[places])).values["projection"][:, 0]
        assert np.sign(first[2] - first[0]) == np.sign(places[1][0])


def test_places_from_other_points_that_decide_nothing_leave_the_fixed_rule():
    scene = LESSON.scene(MOONS, kernel={"name": "polynomial", "degree": 9})
    far = scene.with_settings(signs=[[[1e7, 1e7], [2e7, 2e7]]] * 50)
    assert np.array_equal(*(answer(LESSON, each).values["projection"] for each in (scene, far)))


def test_the_linear_kernel_has_plain_pcas_signs():
    scene = LESSON.scene(kernel={"name": "linear"}, components=2, beside="projection")
    settled = answer(LESSON, scene).settled
    turned = {**settled, "signs": [pair[::-1] for pair in settled["signs"]]}
    found = scores(answer(LESSON, scene.with_settings(**turned)))
    assert found[:, :2] == pytest.approx(found[:, 2:])


@pytest.mark.parametrize("signs", [1, [1, -1], [[0, 0]], [[[0, 0], [1, "a"]]], [[[0, 0]] * 2] * 51])
def test_other_signs_are_refused(signs):
    with pytest.raises(InputError, match="pairs of places"):
        LESSON.scene(signs=signs)
