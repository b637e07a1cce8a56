"""Points with one coordinate, against paper and pencil and against scikit-learn."""

import re
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, NuSVC

from figures.marks import Handle, Label, Path, Points, Polygon, Segments
from figures.printing.style import PrintStyle
from figures.text import plain
from pages import all_lessons
from scenes.presets import APART_ON_A_LINE, BETWEEN_ON_A_LINE, OVERLAPPING_ON_A_LINE, fixed
from teaching.answer import answer
from teaching.controls import control_key, controls
from teaching.export.files import export
from teaching.marks.decision import boundary_marks
from teaching.marks.own_line import OWN_LINE

LESSONS = all_lessons()
HARD, SOFT, KERNEL = (LESSONS[name] for name in ("max-margin", "soft-margin", "kernel-svm"))
QUADRATIC = {"name": "polynomial", "degree": 2, "c": 1}


def on_a_line(x, labels):
    return fixed("", [[each] for each in x], labels)


def solved(lesson, preset, **settings):
    view = answer(lesson, lesson.scene(preset, **settings))
    assert view.status == "solved"
    return view


def marks(view, layer, kind, panel=0):
    return [m for m in view.panels[panel].marks if m.role.name == layer and isinstance(m, kind)]


def texts(view, layer):
    return [plain(mark.text) for mark in marks(view, layer, Label)]


def spans(view, layer, panel=0):
    """The class of each box of a layer, with its left and its right end."""
    boxes = marks(view, layer, Polygon, panel)
    return [(m.of, *np.sort(m.at[:, 0])[[0, -1]].round(4).tolist()) for m in boxes]


def noisy(seed):
    random = np.random.default_rng(seed)
    labels = np.resize([1, -1], 24)
    return on_a_line(random.normal(labels, 1.2).tolist(), labels.tolist())


def test_the_hard_margin_lies_between_the_nearest_two_points():
    view = solved(HARD, APART_ON_A_LINE)
    assert (*view.values["w"], view.values["b"]) == pytest.approx((1, -2))
    assert view.values["alpha"] == pytest.approx([0, 0, 0.5, 0.5, 0])
    assert texts(view, "boundary") + texts(view, "width") == ["x = 2", "width 2"]
    assert spans(view, "margin") == [(None, 1, 3)]
    assert spans(view, "sides") == [(1, 2, 4.9), (-1, -2.9, 2)]
    assert spans(view, "hull") == [(1, 3, 4), (-1, -2, 1)]
    (curve,) = marks(view, "curve", Path)
    assert curve.at[:, 1] == pytest.approx(curve.at[:, 0] - 2)
    assert dict(view.readouts)["$w$"] == "1"


def test_under_a_unit_normal_the_curve_is_the_distance():
    view = solved(HARD, on_a_line([0, 100], [1, -1]), form="unit", query=20.0)
    (curve,) = marks(view, "curve", Path)
    assert curve.at[:, 1] == pytest.approx(50 - curve.at[:, 0], abs=1e-4)
    assert [text for _, text in view.panels[0].ticks[1]] == ["−100", "−50", "0", "50", "100"]
    assert marks(view, "query", Segments)[0].at.ravel() == pytest.approx([20, 0, 20, 30], abs=1e-4)


def test_the_height_of_the_picture_does_not_follow_the_slope():
    windows = [solved(HARD, on_a_line([0, x, 9], [-1, 1, 1])).panels[0].window for x in (1e-3, 8)]
    assert windows[0] == windows[1]


def test_through_the_origin_the_nearest_mirrored_point_gives_the_margin():
    view = solved(HARD, on_a_line([-2, -0.5, 3], [1, 1, -1]), through_origin=True)
    assert view.values["w"] == pytest.approx([-2])
    assert spans(view, "mirrored") == [(None, -3, -0.5)]


def test_overlapping_classes_share_a_point_of_both_intervals():
    view = answer(HARD, HARD.scene(BETWEEN_ON_A_LINE))
    assert view.status == "overlap"
    assert spans(view, "meeting-hulls") == [(1, -3, 3), (-1, -1, 1)]
    assert -1 <= view.values["shared_point"][0] <= 1


@pytest.mark.parametrize(("x", "margin"), [(1.5, 0.5), (2.75, 0.25), (3.5, -0.5)])
def test_a_threshold_of_ones_own(x, margin):
    view = solved(HARD, APART_ON_A_LINE, own_line=True, own_to=[x, 7])
    assert view.values["own_margin"] == pytest.approx(margin)
    assert [grip.at[0] for grip in marks(view, "own-line", Handle)] == [x]


def test_what_needs_a_plane_is_off_and_has_no_control():
    square = {"name": "polynomial", "degree": 2, "c": 0}
    for lesson, name, others, panels in (
        (HARD, "side_view", {}, ["plane"]),
        (KERNEL, "worked_example", {"kernel": square}, ["plane", "feature-space"]),
    ):
        scene = lesson.scene(APART_ON_A_LINE, **{name: True}, **others)
        view = answer(lesson, scene)
        assert [panel.key for panel in view.panels] == panels
        assert name not in map(control_key, controls(lesson, scene, view))


def test_a_slack_is_drawn_as_high_as_it_is():
    view = solved(SOFT, OVERLAPPING_ON_A_LINE, C=1)
    assert (*view.values["w"], view.values["b"]) == pytest.approx((0.4, -0.2))
    (strokes,) = marks(view, "slack", Segments)
    assert strokes.at.ravel() == pytest.approx([0, -0.2, 0, 1, 1, 0.2, 1, -1])


def test_reduced_hulls_are_intervals():
    # ν = 2/3 of six points caps each weight at 1/2, so an end is the mean of two points.
    view = solved(SOFT, OVERLAPPING_ON_A_LINE, nu=2 / 3, dual=True)
    assert spans(view, "reduced-hull", panel=1) == [(1, 1.5, 3.5), (-1, -2.5, -0.5)]
    assert marks(view, "closest", Points, panel=1)[0].at.ravel() == pytest.approx([1.5, 0, -0.5, 0])


def test_a_flat_optimum_is_a_level_curve():
    view = answer(SOFT, SOFT.scene(on_a_line([-1, 0, 1], [1, -1, 1])))
    assert view.status == "flat"
    assert marks(view, "curve", Path)[0].at[:, 1] == pytest.approx(1)
    assert not marks(view, "boundary", Path)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("lesson", "settings", "reference"),
    [
        (SOFT, {"C": 2}, SVC(kernel="linear", C=2)),
        (SOFT, {"C": 1, "positive_weight": 3}, SVC(kernel="linear", class_weight={1: 3})),
        (KERNEL, {"C": 5, "kernel": {"name": "rbf", "gamma": 2}}, SVC(gamma=2, C=5)),
        (KERNEL, {"C": 1, "kernel": QUADRATIC}, SVC(kernel="poly", degree=2, gamma=1, coef0=1)),
        (KERNEL, {"nu": 0.7, "kernel": {"name": "rbf", "gamma": 2}}, NuSVC(nu=0.7, gamma=2)),
    ],
)
def test_the_curve_and_its_cuts_agree_with_scikit_learn(lesson, settings, reference, seed):
    preset = noisy(seed)
    view = solved(lesson, preset, **settings)
    f = reference.set_params(tol=1e-9).fit(*preset.sample()).decision_function
    (curve,) = marks(view, "curve", Path)
    assert curve.at[:, 1] == pytest.approx(f(curve.at[:, :1]), abs=2e-3)
    x = np.linspace(*view.panels[0].window[:2], 4001)
    changes = x[np.flatnonzero(np.diff(f(x[:, None]) >= 0))]
    assert [m.at[0, 0] for m in marks(view, "boundary", Path)] == pytest.approx(changes, abs=0.01)


def test_the_quadratic_kernel_cuts_the_axis_twice():
    # By symmetry f = ax² + b, with f(1) = −1 and f(2) = 1. So f = (2x² − 5)/3.
    view = solved(KERNEL, on_a_line([-2, -1, 1, 2], [1, -1, -1, 1]), kernel=QUADRATIC, C=None)
    assert texts(view, "boundary") == ["x = −√10/2", "x = √10/2"]
    assert spans(view, "margin") == [(None, -2, -1), (None, 1, 2)]
    assert view.values["features"] == 3
    assert view.values["explicit_difference"] < 1e-6
    assert "φ(x) = (x^2, √2 x, 1)" in plain(view.message)


def test_the_new_point_stays_on_the_axis_and_has_a_class():
    view = solved(KERNEL, BETWEEN_ON_A_LINE, query=0.5)
    (grip,) = marks(view, "query", Handle)
    assert (grip.at.tolist(), grip.sideways, grip.of) == ([0.5, 0], True, -1)
    expected = SVC(gamma=0.5, C=3, tol=1e-9).fit(*BETWEEN_ON_A_LINE.sample())
    assert view.prediction.value == pytest.approx(expected.decision_function([[0.5]])[0], abs=1e-4)
    links = marks(view, "query", Path)
    assert {link.of for link in links} == {1, -1}
    assert all((link.of * link.at[:, 1] >= 0).all() for link in links)


def test_points_in_one_place_are_counted():
    view = solved(SOFT, on_a_line([0, 1, 1, 1, 2], [-1, -1, 1, 1, 1]))
    counts = {(m.of, m.at[0], plain(m.text)) for m in marks(view, "copies", Label)}
    assert counts == {(1, 1, "×2"), (-1, 1, "×1")}


def test_a_crowd_is_counted_by_strokes():
    view = solved(SOFT, on_a_line([0] * 40 + [1] * 30, [-1] * 60 + [1] * 10), positive_weight=3)
    strokes = {m.of: m.at for m in marks(view, "copies", Segments)}
    assert [strokes[y][:, 0, 0].tolist() for y in (1, -1)] == [[1], [0, 1]]
    lengths = np.concatenate([np.diff(strokes[y][..., 1]).ravel() for y in (1, -1)])
    assert lengths / lengths[0] == pytest.approx([1, -4, -2])


def test_a_cut_far_from_the_origin_keeps_its_digits():
    view = solved(HARD, on_a_line([1990, 1991], [1, -1]), decimals=True)
    assert texts(view, "boundary") == ["x = 1990.5"]


def test_a_pin_keeps_the_earlier_curve():
    scene = replace(HARD.scene(on_a_line([0, 4], [-1, 1])), pinned=HARD.scene(APART_ON_A_LINE))
    copies = [m.at for m in marks(answer(HARD, scene), "pinned", Path) if m.role.look == "third"]
    assert copies[0][:, 1] == pytest.approx(copies[0][:, 0] - 2)


@pytest.mark.parametrize("preset", [APART_ON_A_LINE, None])
def test_the_boundary_of_another_f_in_either_dimension(preset):
    margin = replace(OWN_LINE, look="second-dashed")
    drawn = boundary_marks(HARD.scene(preset), lambda at: 2 * at[:, 0] - 1, OWN_LINE, margin)
    upright = {(m.role, round(m.at[0, 0], 4)) for m in drawn if np.ptp(m.at[:, 0]) < 1e-9}
    assert upright == {(OWN_LINE, 0.5), (margin, 0), (margin, 1)}


@pytest.mark.parametrize("kind", ["svg", "tex"])
def test_a_curve_far_steeper_than_the_picture_is_cut_to_it_in_print(kind):
    scene = HARD.scene(on_a_line([0, 1e-3, -50, 50], [-1, 1, -1, 1]), query=45.0, decimals=True)
    printed = export(HARD, scene, kind, PrintStyle()).decode()
    assert "0.0005" in printed
    # TeX refuses lengths of more than 16,383 points.
    assert not re.search(r"[(, ]-?\d{5,}\.\d", printed)
