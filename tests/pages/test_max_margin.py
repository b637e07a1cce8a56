"""The maximum margin's lesson against LIBSVM and paper."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

from figures.marks import Label, Path, Points
from figures.text import plain
from pages.max_margin import LESSON
from scenes.presets import SEPARABLE, THREE_POINTS
from teaching.answer import answer, hint_of
from teaching.export.caption import caption
from teaching.judging import is_done
from teaching.steps import Answered
from tests.guides import end_of, outcomes, reason_of, start_of


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("form", ["canonical", "unit"])
def test_the_new_point_gets_libsvms_answer(form, seed):
    place = np.random.RandomState(seed).uniform(-3, 3, 2)
    scene = LESSON.scene(replace(SEPARABLE, seed=seed), form=form, query=place.tolist())
    reference = SVC(kernel="linear", C=1e6, tol=1e-8).fit(scene.points, scene.labels)
    length = np.linalg.norm(reference.coef_) if form == "unit" else 1
    view = answer(LESSON, scene)
    assert view.status == "solved"
    expected = reference.decision_function([place])[0] / length
    assert view.values["query_decision"] == pytest.approx(expected, abs=1e-4)


def pushes(scene):
    marks = answer(LESSON, scene).panels[0].marks
    return np.array([m.at for m in marks if m.role.name == "push" and isinstance(m, Path)])


def test_the_pushes_on_paper():
    # α = (1, ½, ½), and each point pushes along ±(1, 1), towards the boundary.
    arrows = pushes(LESSON.scene(THREE_POINTS, multipliers=True))
    assert arrows[:, 0].tolist() == [[0, 0], [2, 0], [0, 2]]
    forces = arrows[:, 1] - arrows[:, 0]
    assert forces / abs(forces[0, 0]) == pytest.approx(np.outer([1, -0.5, -0.5], [1, 1]))


def test_the_drawn_pushes_neither_shift_nor_turn_the_boundary():
    arrows = pushes(LESSON.scene(multipliers=True))
    (x, y), (across, up) = arrows[:, 0].T, (arrows[:, 1] - arrows[:, 0]).T
    assert len(arrows) == 3
    assert [across.sum(), up.sum(), x @ up - y @ across] == pytest.approx([0, 0, 0], abs=1e-6)


def test_the_solver_gives_the_answers_that_the_reasons_explain():
    assert outcomes("max-margin") == ["It grows", "It widens"]


def test_only_a_point_that_was_brought_to_the_margin_passes_the_kkt_step():
    start, task = start_of("max-margin", 5), LESSON.steps[5].task
    scene, heaviest = start.scene, np.argmax(start.view.values["alpha"])

    def passes(changed):
        return is_done(task, start, Answered(changed, answer(LESSON, changed)))

    assert passes(scene.with_point(np.argmax(start.view.values["decision"]), (0.3, 0.3)))
    # Another point takes over, but the student has not moved that one.
    assert not passes(scene.with_point(heaviest, (3, 3)))
    assert not passes(scene.with_point(np.argmax(start.view.values["decision"]), (2, 2)))


def test_the_last_step_has_no_line():
    assert start_of("max-margin", -1).view.status == "overlap"


def test_the_first_step_gives_no_number_of_a_line_that_is_not_drawn():
    view = start_of("max-margin", 0).view
    assert view.readouts[: view.prominent] == [
        ("hand-drawn line’s margin", "0.14"),
        ("maximum margin", "0.9318"),
    ]


def test_a_share_of_the_best_margin_is_not_printed_before_it_is_reached():
    scene = LESSON.scene(THREE_POINTS, own_line=True, own_from=[0.896, 0], own_to=[0, 0.896])
    assert "89% of the best" in answer(LESSON, scene).message


@pytest.mark.parametrize("form", ["canonical", "unit", "any"])
def test_from_the_side_f_is_a_ramp_whose_slope_is_the_length_of_w(form):
    scene = LESSON.scene(side_view=True, form=form)
    view = answer(LESSON, scene)
    marks, (w, b) = view.panels[1].marks, (view.values[name] for name in "wb")
    paths = [m for m in marks if isinstance(m, Path)]
    ramp, rise = (np.diff(m.at, axis=0)[0] for m in paths if m.role.name == "ramp")
    (run,) = (np.diff(m.at, axis=0)[0] for m in paths if m.role.name == "width")
    assert [ramp[1] / ramp[0], rise[1] / run[0]] == pytest.approx([np.hypot(*w)] * 2)
    assert run[0] == pytest.approx(view.values["width"])
    for points in (m for m in marks if isinstance(m, Points)):
        f = scene.points[points.ids] @ w + b
        assert points.at == pytest.approx(np.column_stack([f / np.hypot(*w), f]))


def test_half_the_width_needs_twice_the_slope_on_axes_that_hold_still():
    before, after = start_of("max-margin", 3).view, end_of("max-margin", 3).view
    assert after.values["norm"] == pytest.approx(2 * before.values["norm"])
    assert after.values["width"] == pytest.approx(before.values["width"] / 2)
    assert after.panels[1].window == pytest.approx(before.panels[1].window, rel=0.15)
    assert "climbs by 2" in [m.text for m in after.panels[1].marks if isinstance(m, Label)]
    assert "1.073 → 2.146" in reason_of("max-margin", 3)


def test_without_the_hardest_pusher_the_margin_is_plainly_wider_and_others_push():
    before, after = start_of("max-margin", 4), end_of("max-margin", 4)
    assert after.view.values["margin"] > 1.25 * before.view.values["margin"]
    old, new = ({*map(tuple, s.points[v.values["alpha"] > 0])} for s, v in (before, after))
    assert new - old


def test_the_step_on_paper():
    values = start_of("max-margin", 6).view.values
    assert [*values["w"], values["b"], *values["decision"]] == pytest.approx([1, 1, -1, -1, 1, 1])


def test_the_printed_division_gives_the_printed_distance():
    # 1.7/1.07 would be 1.59.
    assert "1.695/1.073 = 1.58." in start_of("max-margin", 2).view.message


def test_the_words_follow_the_problem():
    assert "ringed" not in hint_of(LESSON, answer(LESSON, LESSON.scene(form="any")))
    scene = LESSON.scene(through_origin=True)
    text = plain(caption(LESSON, scene, answer(LESSON, scene)))
    assert text.startswith("The line through the origin")
