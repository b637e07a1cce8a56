"""Variants of a lecturer's own scene."""

import re

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sympy import Rational, sqrt

from figures.text import plain
from pages import all_lessons
from scenes.errors import InputError
from scenes.validation import read_scene
from teaching.exercises.variants import shortfall, variants_of_scene
from teaching.slow_work import finished
from tests.exercise_oracle import check

TRIANGLE = {"points": [[1, 1], [2, 3], [0, 0], [4, 4]], "labels": [-1, 1, -1, 1]}
SIX = {
    "points": [[0, 0], [2, 0], [0, 2], [3, 2], [5, 1], [4, 4]],
    "labels": [-1, -1, -1, 1, 1, 1],
}
OVERLAP = {"points": [[0, 0], [1, 2], [2, 1], [3, 3], [4, 1]], "labels": [-1, -1, 1, 1, 1]}
XOR = {"points": [[1, 1], [-1, 1], [-1, -1], [1, -1]], "labels": [1, -1, 1, -1]}
RISING = {"points": [[0, 0], [1, 1], [3, 3], [4, 5], [6, 4]]}
QUADRATIC = {"kernel": {"name": "polynomial", "degree": 2, "c": 1}, "C": None}
SCENES = {
    "margin": {"lesson": "max-margin", **TRIANGLE},
    "tenths": {**TRIANGLE, "lesson": "max-margin", "points": [[0.1, 1], [2, 3], [0, 0], [4, 4]]},
    "on a line": {"lesson": "max-margin", "points": [[1], [2], [5]], "labels": [-1, -1, 1]},
    "hulls": {"lesson": "closest-points", **SIX},
    "reduced": {"lesson": "closest-points", **SIX, "settings": {"mu": 0.5}},
    "soft": {"lesson": "soft-margin", **OVERLAP, "settings": {"C": 0.5}},
    "weighted": {"lesson": "soft-margin", **OVERLAP, "settings": {"C": 0.5, "positive_weight": 2}},
    "lift": {"lesson": "lift", "points": [[-2], [-1], [1], [3]], "labels": [1, -1, -1, 1]},
    "bowl": {"lesson": "lift", "points": [[0, 0], [2, 1], [-1, 2]], "labels": [1, -1, -1]},
    "kernel": {"lesson": "kernel-svm", **XOR, "settings": QUADRATIC},
    "tube": {"lesson": "svr", **RISING, "settings": {"epsilon": 1.5}},
    "soft tube": {"lesson": "svr", **RISING, "settings": {"method": "soft", "epsilon": 0.5}},
    "shift": {"lesson": "epsilon-shift", **RISING, "settings": {"epsilon": 2}},
}


def variants(document, count=1, seed=1):
    scene = read_scene(document, all_lessons())
    return finished(variants_of_scene(all_lessons()[scene.lesson], scene, count, seed))


def subjects(exercise):
    return [question.subject for question in exercise.questions]


@pytest.mark.parametrize("name", SCENES)
def test_variants_are_the_same_problem_moved_with_other_answers(name):
    found, points = variants(SCENES[name], 2 if name == "kernel" else 6), SCENES[name]["points"]
    assert found[0].scene.points.tolist() == points
    assert len({str(exercise.answers) for exercise in found}) == len(found)
    assert len(found) == (1 if name == "kernel" else 6)
    for exercise in found:
        assert np.sort(pdist(exercise.scene.points)) == pytest.approx(np.sort(pdist(points)))
        assert subjects(exercise) == subjects(found[0])
        check(exercise)


def test_the_answers_are_those_on_paper():
    (exercise,) = variants(SCENES["margin"])
    fifth = Rational(1, 5)
    assert exercise.answers == {
        "w": [2 * fifth, 4 * fifth],
        "b": -11 * fifth,
        "width": sqrt(5),
        "alpha": [2 * fifth, 2 * fifth, 0, 0],
    }


@pytest.mark.parametrize("unit", [0.01, 100])
def test_shifts_and_the_new_point_are_in_the_scenes_own_units(unit):
    points = (unit * np.array(TRIANGLE["points"])).round(2).tolist()
    for exercise in variants(SCENES["margin"] | {"points": points}, 5):
        (new,) = (q.scene.settings["query"] for q in exercise.questions if q.subject == "new-point")
        in_units = np.vstack([exercise.scene.points, new]) / unit
        assert in_units == pytest.approx(in_units.round())
        assert np.abs(in_units).max() <= 8


def test_each_axis_is_shifted_in_its_own_units():
    points = [[0, 0], [1, 200], [2, 450], [3, 600]]
    for exercise in variants({"lesson": "svr", "points": points, "settings": {"epsilon": 50}}, 5):
        x, t = exercise.scene.points.T
        assert np.abs(x).max() <= 7
        assert (t % 50 == 0).all()


@pytest.mark.parametrize(
    "document",
    [
        {
            "lesson": "svr",
            "points": [[1, 1], [2, 3], [3, 3], [4, 6], [5, 6]],
            "settings": {"method": "flattest", "epsilon": 1},
        },
        {"lesson": "max-margin", "points": [[0], [2]], "labels": [-1, 1]},
    ],
)
def test_with_no_room_among_the_points_each_seed_still_starts_with_them_and_a_new_one(document):
    for seed in range(1, 21):
        (exercise,) = variants(document, seed=seed)
        assert exercise.scene.points.tolist() == document["points"]
        assert "new-point" in subjects(exercise)
        check(exercise)


@pytest.mark.parametrize(
    ("formula", "points", "places"),
    [("x, 1/x", [-2, -1, 1, 2], {-3, 3}), ("x, log(x)/log(2)", [1, 2, 8], {4})],
)
def test_the_new_point_is_where_a_typed_map_gives_fractions(formula, points, places):
    document = {
        "lesson": "lift",
        "points": [[x] for x in points],
        "labels": [1, -1, 1, -1][: len(points)],
        "settings": {"map": "formula", "formula": formula},
    }
    for seed in (1, 2, 3):
        (exercise,) = variants(document, seed=seed)
        (new,) = (q for q in exercise.questions if q.subject == "new-point")
        assert np.ravel(new.scene.settings["query"])[0] in places


def test_through_the_origin_nothing_speaks_of_b():
    points = {"points": [[1, 1], [1, -2], [-2, 0], [2, 1]], "labels": [1, -1, 1, 1]}
    (exercise,) = variants({"lesson": "max-margin", **points, "settings": {"through_origin": True}})
    assert subjects(exercise)[-2:] == ["new-point", "removal"]
    texts = [text for q in exercise.questions for text in (q.text, q.key, q.working)]
    assert not re.search(r"\bb\b", " ".join([exercise.statement, *texts]))


def test_a_seed_gives_the_same_variants():
    def points(seed):
        return [each.scene.points.tolist() for each in variants(SCENES["hulls"], 4, seed)]

    assert points(1) == points(1) != points(2)


def test_where_the_origin_matters_there_are_few_variants_and_they_are_counted():
    """There are two reflections, and α = (1, 1, 0) has three orders."""
    document = {"lesson": "lift", "points": [[-1], [0], [2]], "labels": [1, -1, 1]}
    found = variants(document, 30)
    assert len(found) == 6
    assert shortfall(found, 30).startswith("Only 6 of 30 variants")


def test_what_has_several_right_answers_is_not_asked():
    square = {"points": [[0, 0], [0, 2], [2, 0], [2, 2]], "labels": [-1, -1, 1, 1]}
    (margin,) = variants({"lesson": "max-margin", **square})
    assert subjects(margin) == ["line", "function", "width", "new-point"]
    (hulls,) = variants({"lesson": "closest-points", **square})
    assert list(hulls.answers) == ["distance"]
    # Every α is C, and any b of an interval will do.
    (soft,) = variants({"lesson": "soft-margin", **square, "settings": {"C": 0.1}})
    assert list(soft.answers) == ["w", "width", "alpha"]


def test_a_point_on_the_margin_without_a_multiplier_leaves_the_support_vectors_unasked():
    corner = {"points": [[0, 0], [2, 0], [2, 1]], "labels": [-1, 1, 1]}
    (exercise,) = variants({"lesson": "max-margin", **corner})
    assert "support" not in subjects(exercise)
    assert exercise.answers["alpha"] == [Rational(1, 2), Rational(1, 2), 0]


def test_nothing_of_the_picture_that_tells_the_answer_is_kept():
    told = {
        "notes": [{"panel": "plane", "at": [1, 2], "text": "the boundary"}],
        "corner": ["width"],
        "settings": {"my_answer": True, "my_w": "2/5, 4/5", "own_line": True, "query": [3, 3]},
        "class_names": {"1": "ripe", "-1": "green"},
    }
    (exercise,), (bare,) = variants(SCENES["margin"] | told), variants(SCENES["margin"])
    assert exercise.scene.document() == bare.scene.document() | {"class_names": told["class_names"]}
    assert "Class +1 is “ripe”, and class −1 is “green”." in plain(exercise.statement)


@pytest.mark.parametrize(
    ("document", "cause"),
    [
        ({"lesson": "max-margin", **XOR}, "No boundary separates"),
        ({"lesson": "max-margin"}, "Add more points"),
        ({"lesson": "kernel-svm", **XOR}, "not fractions"),
        ({"lesson": "kernel-svm", **XOR, "settings": {"held_out": True}}, "all its points"),
        ({"lesson": "soft-margin", **OVERLAP, "settings": {"slack": "squared"}}, "usual form"),
        ({"lesson": "svr", **RISING, "settings": {"epsilon": 9}}, "Lower ε"),
        ({"lesson": "losses", **TRIANGLE}, "has no exercises"),
        (all_lessons()["max-margin"].scene().document(), "up to 12"),
    ],
)
def test_a_scene_that_makes_no_exercise_is_refused_with_its_cause(document, cause):
    with pytest.raises(InputError, match=cause):
        variants(document)
