"""The lift on a line and under typed maps, against LIBSVM and paper."""

from dataclasses import replace

import numpy as np
import pytest
import sympy
from sklearn.svm import SVC

import kernel_geometry as kg
from figures.marks import Path, Points
from figures.text import plain
from figures.view import Panel, Space
from pages.lift import LESSON
from pages.lift.model import feature_map
from scenes.presets import APART_ON_A_LINE, BETWEEN_ON_A_LINE, CIRCLES, MOONS, SEPARABLE, XOR, fixed
from scenes.validation import read_scene
from teaching.answer import answer
from teaching.controls import controls
from tests.pages.test_lift import marks_of

ON_A_LINE = fixed("", [[-3], [-2], [-0.5], [0], [1], [1.5], [3]], [1, -1, 1, -1, -1, 1, 1])
MAPS = [
    (ON_A_LINE, {"map": "paraboloid"}, lambda x: [x, x**2]),
    (ON_A_LINE, {"map": "product"}, lambda x: [x, x**2]),
    (ON_A_LINE, {"map": "quadratic"}, lambda x: [x**2]),
    (ON_A_LINE, {"map": "bump", "centre": [0.5, 7]}, lambda x: [x, np.exp(-((x - 0.5) ** 2))]),
    (ON_A_LINE, {"formula": "x, x², cos x"}, lambda x: [x, x**2, np.cos(x)]),
    (XOR, {"formula": "x1 x2"}, lambda x, y: [x * y]),
    (MOONS, {"formula": "x2^2 - 2x1, |x1|"}, lambda x, y: [y**2 - 2 * x, np.abs(x)]),
    (CIRCLES, {"map": "formula"}, lambda x, y: [x, y, np.hypot(x, y)]),
    (MOONS, {"formula": "x, x1^2, x1^3, x1 x2"}, lambda x, y: [x, y, x**2, x**3, x * y]),
]


def places_of_points(panel):
    marks = marks_of(panel, "points", Points)
    return np.vstack([m.at for m in marks])[np.argsort(np.concatenate([m.ids for m in marks]))]


@pytest.mark.parametrize("preset, settings, columns", MAPS)
def test_the_solution_is_libsvms_on_the_features(preset, settings, columns):
    scene = LESSON.scene(preset, C=2, **settings)
    features, view = np.column_stack(columns(*scene.points.T)), answer(LESSON, scene)
    reference = SVC(kernel="linear", C=2, tol=1e-8).fit(features, scene.labels)
    assert view.status == "solved"
    assert view.values["w"] == pytest.approx(reference.coef_[0], abs=1e-3)
    assert features @ view.values["w"] + view.values["b"] == pytest.approx(view.values["decision"])
    count, panel = features.shape[1], view.panels[1]
    assert isinstance(panel, Space if count == 3 else Panel)
    drawn = places_of_points(panel)
    if count <= 3:
        assert drawn[:, :count] == pytest.approx(features)
    else:
        assert drawn[:, 1] == pytest.approx(view.values["decision"] * view.values["width"] / 2)
        apart = [np.linalg.norm(each - each[0], axis=1) for each in (drawn, features)]
        assert (apart[0] <= apart[1] + 1e-9).all()


@pytest.mark.parametrize("preset", [XOR, BETWEEN_ON_A_LINE])
@pytest.mark.parametrize("name", ["paraboloid", "product", "quadratic", "bump", "formula"])
def test_exact_features_are_the_computed_ones(preset, name):
    scene = LESSON.scene(preset, map=name, gamma=0.3, centre=[0.1, -2])
    lift, x = feature_map(scene), [sympy.Rational(-3, 2), sympy.Integer(2)][: scene.dimension]
    exact = lift.symbolic(x)
    assert not any(feature.has(sympy.Float) for feature in exact)
    assert list(map(float, exact)) == pytest.approx(lift(np.array([x], dtype=float))[0])


def test_the_line_cuts_the_parabola_over_the_boundary():
    # The heights are 1 and 4, so the line is level at 5/2.
    view = answer(LESSON, LESSON.scene(fixed("", [[-2], [-1], [1], [2]], [1, -1, -1, 1])))
    axis, plane = view.panels
    assert [*view.values["w"], view.values["b"]] == pytest.approx([0, 2 / 3, -5 / 3], abs=1e-8)
    line, *drops = marks_of(plane, "boundary", Path)
    assert line.at[:, 1] == pytest.approx(2.5)
    cuts = [-(2.5**0.5), 2.5**0.5]
    for x, drop, cut in zip(cuts, drops, marks_of(axis, "boundary", Path), strict=True):
        assert drop.at == pytest.approx(np.array([[x, 2.5], [x, 0]]), abs=1e-4)
        assert cut.at[:, 0] == pytest.approx(x, abs=1e-4)
    assert plane.equal


@pytest.mark.parametrize("rise", [0, 0.4])
def test_points_rise_straight_up_from_the_axis(rise):
    scene = LESSON.scene(BETWEEN_ON_A_LINE, rise=rise)
    drawn = places_of_points(answer(LESSON, scene).panels[1])
    assert drawn == pytest.approx(np.hstack([scene.points, rise * scene.points**2]))


def test_unequal_scales_are_declared():
    panel = answer(LESSON, LESSON.scene(BETWEEN_ON_A_LINE, formula="x, x^6")).panels[1]
    assert panel.distorted and not panel.equal and "stretched" in panel.title


def test_a_line_is_offered_only_the_maps_that_it_has():
    scene = LESSON.scene(BETWEEN_ON_A_LINE)
    menu = controls(LESSON, scene, answer(LESSON, scene))[0]
    assert [option.value for option in menu.options] == [
        "paraboloid",
        "quadratic",
        "bump",
        "formula",
    ]


@pytest.mark.parametrize(
    "preset, formula, at",
    [
        (SEPARABLE, "sign(x1)", 0),
        (APART_ON_A_LINE, "x, sign(x - 2)", 2),
        (fixed("", [[-2], [-1], [1], [3]], [1, 1, -1, -1]), "1/x", 0),
    ],
)
def test_a_jump_is_no_boundary_and_no_margin(preset, formula, at):
    view = answer(LESSON, LESSON.scene(preset, formula=formula))
    assert view.status == "solved" and "jump" in view.message
    [jump] = marks_of(view.panels[0], "jump", Path)
    assert jump.at[:, 0] == pytest.approx(at, abs=1e-3)
    assert marks_of(view.panels[0], "boundary", Path) == []
    margins = marks_of(view.panels[0], "margin", Path)
    assert not any(np.allclose(margin.at[:, 0], at, atol=0.1) for margin in margins)


def test_a_feature_without_a_value_names_its_point_or_leaves_a_gap():
    scene = LESSON.scene(fixed("", [[1], [4], [9]], [1, -1, 1]), formula="sqrt(x), x", query=-1)
    view = answer(LESSON, scene)
    assert view.status == "solved" and view.prediction is None and "no value" in view.message
    assert all((curve.at[:, 0] >= 0).all() for curve in marks_of(view.panels[0], "curve", Path))
    refused = answer(LESSON, scene.with_point(1, np.array([-4.0])))
    assert refused.status == "failed" and "point 2" in refused.message


@pytest.mark.parametrize(
    "formula, status, said",
    [
        ("x1, 1, |x|", "solved", "Feature 2 is the same at all these points"),
        ("x1, |x|, x1 + |x|", "solved", "a linear function of the others"),
        ("3, 4", "overlap", "no line separates"),
        ("x1", "overlap", "no threshold separates"),
        ("x1, x2, x1, x2", "overlap", "no hyperplane separates"),
    ],
)
def test_idle_features_get_a_true_sentence(formula, status, said):
    view = answer(LESSON, LESSON.scene(formula=formula))
    assert view.status == status and said in view.message


@pytest.mark.parametrize("preset", [XOR, BETWEEN_ON_A_LINE])
@pytest.mark.parametrize("formula", ["0", "1, 2", "x1, 1/(x1 - 7), 1", "x1, x1, x1, x1^2"])
def test_every_part_is_drawn_for_any_few_points(preset, formula):
    scene = LESSON.scene(preset, formula=formula, C=1, rise=0.5)
    for count in (0, 1, 3):
        view = answer(
            LESSON, replace(scene, points=scene.points[:count], labels=scene.labels[:count])
        )
        assert (view.status == "incomplete") == (count < 2)
        assert len(view.panels) == 2 and "could not be drawn" not in view.message


def test_the_kernel_is_in_sight_for_a_formula():
    view = answer(LESSON, LESSON.scene(formula="x₁², √2 x₁x₂, x₂²"))
    assert plain(dict(view.readouts[: view.prominent])["kernel"]) == "(x·z)^2"


def test_a_formula_without_a_map_is_used():
    points, labels = [[-2], [0], [2]], [1, -1, 1]
    assert kg.solve("lift", points, labels, formula="|x|").w == pytest.approx([1])
    document = {
        "lesson": "lift",
        "points": points,
        "labels": labels,
        "settings": {"formula": "|x|"},
    }
    assert read_scene(document, {"lift": LESSON}).settings.map == "formula"
