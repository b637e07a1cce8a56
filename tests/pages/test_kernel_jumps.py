"""Under a formula kernel with a pole or a jump, no curve joins the two sides."""

import numpy as np
import pytest

from figures.marks import Path
from pages import all_lessons
from scenes.validation import read_scene
from teaching.answer import final_answer

LESSONS = all_lessons()
LINE, PLANE = [[-2], [-1], [1], [2.3]], [[-2, 0], [-1, 1], [1, 0], [2.3, 1]]


def paths(points, formula, **settings):
    settings["kernel"] = {"name": "formula", "formula": formula}
    document = {"lesson": "kernel-svm", "points": points, "labels": [-1, -1, 1, 1]}
    scene = read_scene(document | {"settings": settings}, LESSONS)
    view = final_answer(LESSONS["kernel-svm"], scene)
    assert view.status == "solved"
    return [mark for mark in view.planes[0].marks if isinstance(mark, Path)]


def of_layer(marks, name):
    return [mark.at for mark in marks if mark.role.name == name]


@pytest.mark.parametrize(
    ("points", "formula"),
    [(LINE, "1/(x z)"), (LINE, "sign(x z)"), (PLANE, "1/(x1 z1)"), (PLANE, "sign(x1 z1)")],
)
def test_the_classes_meet_at_a_jump_and_not_at_a_boundary(points, formula):
    marks = paths(points, formula, C=100)
    assert np.vstack(of_layer(marks, "jump"))[:, 0] == pytest.approx(0, abs=1e-3)
    assert of_layer(marks, "boundary") == []


def test_no_curve_over_a_line_crosses_the_pole():
    others = {"my_answer": True, "my_alpha": "1, 0, 0, 1", "leave_one_out": True}
    marks = paths(LINE, "1/(x z)", C=100, without_point=1, **others)
    curves = [mark for mark in marks if len(mark.at) > 2]
    assert len({mark.role.name for mark in curves}) == 3
    assert all(np.ptp(np.sign(mark.at[:, 0])) == 0 for mark in curves)


@pytest.mark.parametrize("points", [LINE, PLANE])
def test_a_quotient_without_a_pole_keeps_its_boundary(points):
    marks = paths(points, "1/(1 + |x - z|^2)")
    assert of_layer(marks, "boundary") and not of_layer(marks, "jump")
