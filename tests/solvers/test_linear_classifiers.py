"""The hard and soft margins against paper and pencil, LIBSVM, and the identities of their duals."""

from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC

from figures.marks import Label, Path
from geometry.window import Window
from pages.max_margin import LESSON as HARD
from pages.soft_margin import LESSON as SOFT
from scenes.presets import OUTLIER, OVERLAPPING, SEPARABLE, THREE_POINTS, UNBALANCED, XOR, fixed
from solvers.closest_points import closest_points, touching_cap
from solvers.numerics.hinge import margin_problem
from teaching.answer import answer, final_answer
from teaching.marks.drawing import width_arrow
from tests.optimality import assert_optimal

PLACEMENTS = [(1, 0), (1e5, 0), (1e-6, 0), (1, 1e7)]
every_placement = pytest.mark.parametrize(("scale", "shift"), PLACEMENTS)


def solved(lesson, preset=None, scale=1, shift=0, **settings):
    scene = lesson.scene(preset, **settings)
    scene = replace(scene, points=scene.points * scale + shift)
    view = answer(lesson, scene)
    assert_optimal(scene, view)
    return view.values


def marks_of(view, layer, panel=0):
    return [mark for mark in view.panels[panel].marks if mark.role.name == layer]


def test_three_points_on_paper():
    values = solved(HARD, THREE_POINTS)
    assert_allclose([*values["w"], values["b"], values["width"]], [1, 1, -1, np.sqrt(2)])
    assert_allclose(values["alpha"], [1, 0.5, 0.5])


@every_placement
def test_the_hard_margin_is_libsvms(scale, shift):
    for seed in range(5):
        preset = replace(SEPARABLE, seed=seed)
        points, labels = preset.sample()
        reference = SVC(kernel="linear", C=1e8, tol=1e-9).fit(points, labels)
        values = solved(HARD, preset, scale, shift)
        assert_allclose(values["decision"], reference.decision_function(points), atol=1e-4)
        assert set(np.flatnonzero(values["alpha"])) == set(reference.support_)


def test_the_three_forms():
    canonical, unit, loose = (solved(HARD, form=form) for form in ("canonical", "unit", "any"))
    assert_allclose(unit["decision"], canonical["decision"] * canonical["width"] / 2, atol=1e-6)
    assert loose["width"] < canonical["width"]


def test_a_line_through_the_origin():
    """The hull of (1, 3) and (1, −1) comes nearest the origin at (1, 0)."""
    preset = fixed("", [[1, 3], [-1, 1]], [1, -1])
    values = solved(HARD, preset, through_origin=True)
    assert_allclose([*values["w"], values["b"]], [1, 0, 0], atol=1e-7)
    view = answer(HARD, HARD.scene(preset, through_origin=True))
    assert_allclose(marks_of(view, "nearest")[0].at, [[0, 0], [1, 0]], atol=1e-7)


@pytest.mark.parametrize(("x", "margin"), [(1.5, 0.5), (0.25, 0.25), (3, -1)])
def test_the_margin_of_ones_own_line(x, margin):
    preset = fixed("", [[0, 0], [2, 0], [4, 1]], [-1, 1, 1])
    values = solved(HARD, preset, own_line=True, own_from=[x, 0], own_to=[x, 1])
    assert values["own_margin"] == pytest.approx(margin)


def test_xor_meets_in_the_middle():
    square = fixed("", [[0, 0], [2, 2], [2, 0], [0, 2]], [1, 1, -1, -1])
    assert_allclose(solved(HARD, square)["shared_point"], [1, 1], atol=1e-7)


@pytest.mark.parametrize("reach", [0.01, 1, 2.5, 30])
def test_the_width_is_named_in_view_and_off_the_boundary(reach):
    window = Window(-5, 5, -3, 3)
    for angle in np.linspace(0, 2 * np.pi, 25):
        w = np.array([np.cos(angle), np.sin(angle)])
        arrow, label = width_arrow(window, w, 0.4, reach)
        assert isinstance(arrow, Path) and isinstance(label, Label)
        assert_allclose(arrow.at @ w + 0.4, [-reach, reach])
        assert window.contains(label.at)
        assert label.at @ w + 0.4 >= min(reach, 1) * 0.999


@every_placement
@pytest.mark.parametrize("C", [0.003, 1, 30])
def test_the_soft_margin_is_libsvms(C, scale, shift):
    for preset in (OVERLAPPING, UNBALANCED, OUTLIER):
        points, labels = preset.sample()
        reference = SVC(kernel="linear", C=C, tol=1e-9).fit(points, labels)
        values = solved(SOFT, preset, scale, shift, C=C / scale**2)
        assert_allclose(values["decision"], reference.decision_function(points), atol=1e-3)


def test_squared_slack_is_a_hard_margin_with_a_ridge():
    points, labels = OVERLAPPING.sample()
    gram = points @ points.T
    reference = SVC(kernel="precomputed", C=1e8, tol=1e-9).fit(gram + np.eye(40) / 4, labels)
    values = solved(SOFT, OVERLAPPING, C=2, slack="squared")
    assert_allclose(values["decision"], reference.decision_function(gram), atol=1e-4)
    assert values["mu"] is None


@pytest.mark.parametrize("norm", ["squared", "plain"])
def test_squared_slack_sets_the_multipliers(norm):
    values = solved(SOFT, OVERLAPPING, C=0.5, norm=norm, slack="squared")
    slack = np.maximum(0, 1 - OVERLAPPING.sample()[1] * values["decision"])
    assert_allclose(values["alpha"], slack, atol=1e-5)


@pytest.mark.parametrize("C", [0.03, 0.3, 3])
def test_each_price_is_a_cap_on_the_hulls(C):
    data = OVERLAPPING.sample()
    values = solved(SOFT, OVERLAPPING, C=C)
    pair = closest_points(*data, values["mu"])
    assert_allclose(values["w"], values["alpha"].sum() / 2 * (pair.c - pair.d), rtol=1e-4)
    margins = data[1] * values["decision"]
    assert np.mean(margins < 1 - 1e-6) <= values["nu"] + 1e-9 <= np.mean(values["alpha"] > 0) + 2e-9

    plain = solved(SOFT, OVERLAPPING, C=C, norm="plain")
    assert plain["mu"] == pytest.approx(2 * C / plain["objective"])
    assert closest_points(*data, plain["mu"]).distance == pytest.approx(
        2 / plain["objective"], 1e-5
    )


def test_a_high_price_ends_at_the_touching_cap_or_the_hard_margin():
    touch = touching_cap(*OVERLAPPING.sample())
    assert solved(SOFT, OVERLAPPING, C=1e6)["mu"] == pytest.approx(touch, rel=1e-4)
    assert_allclose(solved(SOFT, SEPARABLE, C=1e12)["w"], solved(HARD, SEPARABLE)["w"], rtol=1e-6)


@pytest.mark.parametrize(("C", "status"), [(0.49, "flat"), (0.51, "solved")])
def test_the_plain_norm_gives_up_below_one_over_the_distance(C, status):
    pair = fixed("", [[0, 0], [2, 0]], [-1, 1])
    view = answer(SOFT, SOFT.scene(pair, C=C, norm="plain"))
    assert view.status == status
    assert ("passes 0.5" in view.message) == (status == "flat")


@pytest.mark.parametrize("C", [1e-30, 1e-12, 1e12, 1e30])
@pytest.mark.parametrize("norm", ["squared", "plain"])
@pytest.mark.parametrize("slack", ["linear", "squared"])
def test_extreme_prices_are_solved_or_refused(C, norm, slack):
    for preset in (SEPARABLE, OVERLAPPING, XOR):
        scene = SOFT.scene(preset, C=C, norm=norm, slack=slack)
        view = answer(SOFT, scene)
        if view.status != "failed":
            assert_optimal(scene, view)


def test_each_slack_is_drawn_to_its_own_margin():
    scene = SOFT.scene()
    view = answer(SOFT, scene)
    w, b, short = view.values["w"], view.values["b"], view.table["slack $ξ$"] > 0
    strokes = marks_of(view, "slack")[0].at
    assert_allclose(strokes[:, 0], scene.points[scene.labels * view.values["decision"] < 0.999])
    assert_allclose(strokes[:, 1] @ w + b, scene.labels[short])


def test_the_chart_falls_and_passes_through_the_current_solution():
    view = final_answer(SOFT, SOFT.scene(C=1, dual=True, chart=True))
    for panel, now in ((2, view.values["width"]), (3, view.table["slack $ξ$"].sum())):
        curve, dot = marks_of(view, "chart", panel)
        assert len(curve.at) > 20
        assert (np.diff(curve.at[:, 1]) < 1e-5).all()
        assert_allclose(dot.at, [[0, now]], atol=1e-6)
        assert np.interp(0, *curve.at.T) == pytest.approx(now)


def test_a_free_bias_is_the_middle_of_its_interval():
    # No slack is left from b = −1, where 2 + b = 1, to b = 3, where −4 + b = −1.
    assert margin_problem(np.array([1, 1, -1]), 1.0).best_bias(np.array([2.0, 5, -4])) == 1
