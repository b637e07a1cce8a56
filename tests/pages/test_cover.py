"""The count of separable labellings, against Cover's formula and one linear programme each."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog

from geometry.cover import cover_count, cover_share, labellings
from geometry.lifts import Lift
from pages.cover import LESSON
from pages.cover.model import take_census
from pages.cover.settings import MAPS
from scenes.presets import OVERLAPPING, fixed
from teaching.answer import answer, final_answer
from teaching.export.caption import caption
from teaching.steps import Answered
from tests.guides import end_of, reason_of, start_of

every_map = pytest.mark.parametrize("name", MAPS)
either_bias = pytest.mark.parametrize("bias", [True, False])


def scene_of(points, **settings):
    points = np.array(points, dtype=float)
    return replace(LESSON.scene(**settings), points=points, labels=np.ones(len(points), dtype=int))


def verdicts_one_by_one(scene):
    name, points = scene.settings["map"], scene.points
    z = points if name == "plane" else Lift(name, 1.0, tuple(points.mean(axis=0)))(points)
    z = np.column_stack([z, np.ones(len(z))]) if scene.settings["bias"] else z
    return [
        linprog(
            np.zeros(z.shape[1]), -y[:, None] * z, -np.ones(len(z)), bounds=(None, None)
        ).success
        for y in labellings(len(z))
    ]


def test_the_formula():
    assert [cover_count(n, 3) for n in range(1, 7)] == [2, 4, 8, 14, 22, 32]
    assert all(cover_share(2 * d, d) == 0.5 for d in range(1, 60))


@every_map
@either_bias
def test_points_in_general_position_meet_the_formula(name, bias):
    random = np.random.RandomState(0)
    for n in range(2, 9):
        values = answer(LESSON, scene_of(random.normal(size=(n, 2)), map=name, bias=bias)).values
        assert values["dimension"] == 2 + (name != "plane") + bias
        assert values["general_position"]
        assert (values["separable"], values["tested"]) == (values["cover_count"], 2**n)


@every_map
@either_bias
def test_each_verdict_on_a_grid_full_of_coincidences(name, bias):
    random = np.random.RandomState(1)
    for _ in range(3):
        scene = scene_of(random.randint(-1, 2, (5, 2)), map=name, bias=bias)
        assert take_census(scene, name).separable.tolist() == verdicts_one_by_one(scene)


def test_each_verdict_of_a_sample():
    scene = LESSON.scene(replace(OVERLAPPING, size=11), map="paraboloid")
    census = take_census(scene, "paraboloid")
    assert 0 < census.count < 100
    assert census.separable.tolist() == verdicts_one_by_one(scene)
    scores = census.labellings * (census.w @ census.features(scene.points).T)
    assert (scores[census.separable] > 0).all()


@pytest.mark.parametrize(
    ("points", "settings", "count", "remark"),
    [
        ([[0, 0], [1, 1], [3, 3]], {}, 6, "on one line"),
        ([[1, 2], [1, 2]], {}, 2, "in one place"),
        ([[1, 2], [2, 4]], {"bias": False}, 2, "on one line through the origin"),
        ([[0, 0], [2, 4]], {"bias": False}, 0, "at the origin"),
        ([[5, 0], [3, 4], [-4, 3], [0, -5]], {"map": "paraboloid"}, 14, "in one plane"),
    ],
)
def test_coincidences_lower_the_count_and_are_named(points, settings, count, remark):
    view = answer(LESSON, scene_of(points, **settings))
    assert view.values["separable"] == count < view.values["cover_count"]
    assert view.values["general_position"] is False
    assert remark in view.message


@pytest.mark.parametrize(("scale", "shift"), [(1e-6, 0), (1e7, 0), (1, 1e7)])
@pytest.mark.parametrize(("name", "count"), [("plane", 32), ("paraboloid", 52), ("product", 52)])
def test_units_do_not_change_the_count(name, count, scale, shift):
    scene = scene_of(LESSON.scene().points * scale + shift, map=name)
    assert answer(LESSON, scene).values["separable"] == count


@pytest.mark.parametrize(
    ("points", "settings", "praised"),
    [
        ([[-2, -1], [2, -1], [1, 2], [0, -1]], {}, True),
        ([[0, 0], [1, 1], [2, 2], [3, 3]], {}, True),
        ([[-2, -1], [2, -1], [1, 2], [1, 2]], {}, False),
        ([[5, 0], [3, 4], [-4, 3], [0, -5]], {"map": "paraboloid"}, False),
        ([[1, 1], [2, 2], [1, 2], [-1, 3]], {"bias": False}, False),
    ],
)
def test_only_collinear_points_are_praised_as_collinear(points, settings, praised):
    scene = scene_of(points, **settings)
    now = Answered(scene, answer(LESSON, scene))
    assert now.view.values["separable"] < now.view.values["cover_count"]
    assert LESSON.steps[1].task.check(now, now) == praised


def test_the_chart_draws_the_formula():
    marks = answer(LESSON, LESSON.scene()).panels[1].marks
    for name, d in [("formula", 3), ("many-weights", 50)]:
        curve = next(mark.at for mark in marks if mark.role.name == name)
        np.testing.assert_allclose(curve[:, 1], [cover_share(round(x * d), d) for x in curve[:, 0]])


def test_xor_needs_the_product():
    xor = fixed("", [[1, 1], [-1, -1], [1, -1], [-1, 1]], [1, 1, -1, -1])
    values = final_answer(LESSON, LESSON.scene(xor)).values
    assert not values["labels_separable"]
    assert values["counts"] == {
        "plane": 14,
        "paraboloid": 14,
        "product": 16,
        "quadratic": 4,
        "bump": 14,
    }
    assert answer(LESSON, LESSON.scene(xor, map="product")).values["labels_separable"]


@every_map
def test_each_tile_draws_a_curve_for_its_own_labels(name):
    """The segment between two points crosses the curve an odd number of times if they differ."""
    marks = answer(LESSON, LESSON.scene(LESSON.presets[0], map=name)).panels[-1].marks
    (strokes,) = [mark.at for mark in marks if mark.role.name == "boundary"]
    dots = [
        (place, mark.of)
        for mark in marks
        if mark.role.name == "labellings" and not mark.faint
        for place in mark.at
    ]

    def side(start, end, place):
        along, across = end - start, place - start
        return along[..., 0] * across[..., 1] > along[..., 1] * across[..., 0]

    starts, ends = strokes[:, 0], strokes[:, 1]
    assert len(dots) >= 56
    for first, first_label in dots:
        for second, second_label in dots:
            if (np.floor(first) == np.floor(second)).all():
                crossed = side(starts, ends, first) != side(starts, ends, second)
                crossed &= side(first, second, starts) != side(first, second, ends)
                assert crossed.sum() % 2 == (first_label != second_label)


def failing(answered):
    census = answered.view.solution.census
    return {tuple(row) for row in census.labellings[~census.separable].tolist()}


def test_step_1_two_other_labellings_fail():
    assert failing(start_of("cover", 0)) == {(1, -1, 1, -1), (-1, 1, -1, 1)}
    assert failing(end_of("cover", 0)) == {(1, 1, 1, -1), (-1, -1, -1, 1)}


def test_step_2_no_line_cuts_off_the_middle_of_three():
    assert failing(end_of("cover", 1)) == {(y, y, free, -y) for y in (1, -1) for free in (1, -1)}


def test_steps_3_and_4_count_as_they_say():
    assert not start_of("cover", 2).view.values["labels_separable"]
    assert failing(end_of("cover", 2)) == set()
    assert reason_of("cover", 3).startswith("Separable: 32 of 64 → 12 of 64.")


def test_step_5_past_twice_the_weights_few_labellings_pass():
    values = start_of("cover", 4).view.values
    assert values["sampled"] and values["separable"] < 0.2 * values["tested"]


def test_a_caption_says_that_there_is_no_bias_and_what_each_count_is():
    scene = LESSON.scene(bias=False)
    text = caption(LESSON, scene, final_answer(LESSON, scene))
    assert "without a bias" in text and "separable, paraboloid lift: 32 of 64" in text
