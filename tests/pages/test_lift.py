"""The lift against LIBSVM, linear programming and paper."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.optimize import linprog, lsq_linear
from sklearn.svm import SVC

from figures.marks import Path, Points, Polygon
from geometry.lifts import MAP_NAMES, Lift
from pages.lift import LESSON
from scenes.presets import CIRCLES, MOONS, SEPARABLE, XOR, fixed
from teaching.answer import answer

every_map = pytest.mark.parametrize("name", MAP_NAMES)
BUMP = {"gamma": 0.7, "centre": [0.3, -0.2]}
FEW = [1, 1, -1, -1, -1, -1, -1]


def features(name, points):
    x, y = points.T
    bump = np.exp(-0.7 * ((x - 0.3) ** 2 + (y + 0.2) ** 2))
    third = {"paraboloid": x * x + y * y, "product": x * y, "bump": bump}
    columns = (x * x, 2**0.5 * x * y, y * y) if name == "quadratic" else (x, y, third[name])
    return np.column_stack(columns)


def marks_of(panel, layer, kind):
    return [m for m in panel.marks if m.role.name == layer and isinstance(m, kind)]


@every_map
def test_a_map_has_the_kernel_that_it_states(name):
    x, z = np.random.RandomState(0).normal(size=(2, 7, 2))
    lift = Lift(name, 0.7, (0.3, -0.2))
    assert lift(x) == pytest.approx(features(name, x))
    assert lift.kernel(x, z) == pytest.approx(features(name, x) @ features(name, z).T)
    assert lift.offsets(x, z[0]) == pytest.approx(features(name, x) - features(name, z[:1]))


def test_a_point_inside_a_diamond_on_paper():
    # The heights are 0 and 4, so the plane is level at 2, and f = 1 − ‖x‖²/2.
    diamond = fixed("", [[0, 0], [2, 0], [0, 2], [-2, 0], [0, -2]], [1, -1, -1, -1, -1])
    view = answer(LESSON, LESSON.scene(diamond))
    assert view.values["w"] == pytest.approx([0, 0, -0.5], abs=1e-6)
    assert (view.values["b"], view.values["width"]) == pytest.approx((1, 4))
    [circle] = marks_of(view.panels[0], "boundary", Path)
    assert np.linalg.norm(circle.at, axis=1) == pytest.approx(2**0.5, abs=1e-3)
    [segment] = marks_of(view.panels[1], "closest", Path)
    assert segment.at == pytest.approx(np.array([[0, 0, 0], [0, 0, 4]]), abs=1e-5)


@every_map
@pytest.mark.parametrize("seed", range(4))
def test_the_soft_margin_is_libsvms(name, seed):
    C = (0.05, 0.5, 2, 5)[seed]
    scene = LESSON.scene(replace(MOONS, size=31, noise=0.6, seed=seed), map=name, C=C, **BUMP)
    lifted, values = features(name, scene.points), answer(LESSON, scene).values
    reference = SVC(kernel="linear", C=C, tol=1e-8).fit(lifted, scene.labels)
    assert values["decision"] == pytest.approx(reference.decision_function(lifted), abs=5e-4)
    assert lifted @ values["w"] + values["b"] == pytest.approx(values["decision"], abs=1e-8)


@every_map
def test_a_hard_margin_exists_when_a_linear_programme_finds_a_plane(name):
    outcomes = set()
    for seed, preset in enumerate([CIRCLES, XOR, MOONS] * 3):
        scene = LESSON.scene(replace(preset, size=16, seed=seed), map=name, **BUMP)
        rows = -scene.labels[:, None] * np.c_[features(name, scene.points), np.ones(16)]
        exists = linprog(np.zeros(4), rows, -np.ones(16), bounds=(None, None)).success
        assert answer(LESSON, scene).status == ("solved" if exists else "overlap")
        outcomes.add(exists)
    assert outcomes == {True, False}


@every_map
def test_the_boundary_is_where_the_plane_cuts_the_surface(name):
    view = answer(LESSON, LESSON.scene(XOR if name == "product" else CIRCLES, map=name, **BUMP))
    (plane, space), w, b = view.panels, view.values["w"], view.values["b"]
    for layer in ("boundary", "margin"):
        flat, raised = marks_of(plane, layer, Path), marks_of(space, layer, Path)
        assert flat
        assert raised
        for mark in flat + raised:
            at = features(name, mark.at) if mark in flat else mark.at
            assert at @ w + b == pytest.approx(mark.of or 0, abs=0.03)
    [cutting] = marks_of(space, "plane", Polygon)
    assert cutting.at @ w + b == pytest.approx(0, abs=1e-8)
    [segment] = marks_of(space, "closest", Path)
    assert segment.at @ w + b == pytest.approx([1, -1], abs=1e-5)


@pytest.mark.parametrize("rise", [0, 0.4, 1])
def test_rising_moves_the_points_and_not_the_answer(rise):
    scene = LESSON.scene(rise=rise)
    view = answer(LESSON, scene)
    for mark in marks_of(view.panels[1], "points", Points):
        expected = features("paraboloid", scene.points[mark.ids]) * [1, 1, rise]
        assert mark.at == pytest.approx(expected)
    assert view.values["w"] == pytest.approx(answer(LESSON, LESSON.scene()).values["w"])


@pytest.mark.parametrize("scale, shift", [(1e-6, 0), (1e7, 0), (1, 1e5)])
def test_rings_are_parted_at_any_scale_and_place(scale, shift):
    scene = LESSON.scene()
    view = answer(LESSON, replace(scene, points=scene.points * scale + shift))
    assert view.status == "solved"
    assert (scene.labels * view.values["decision"]).min() == pytest.approx(1, abs=1e-5)


def in_reduced_hull(vertex, members, mu):
    """By bounded least squares, with each axis in units of the class's own extent."""
    low, extent = members.min(axis=0), np.ptp(members, axis=0) + 1e-300
    rows = np.vstack([((members - low) / extent).T, np.ones(len(members))])
    wanted = np.append((vertex - low) / extent, 1)
    weights = lsq_linear(rows, wanted, bounds=(0, mu), method="bvls", tol=1e-14).x
    return np.abs(rows @ weights - wanted).max() < 1e-6


@pytest.mark.parametrize(
    "preset, C, gamma",
    [
        (SEPARABLE, 0.1, 20),
        (SEPARABLE, 0.05, 30),
        (fixed("", [[0, 1], [1, 0], [3, 2], [-3, 1], [-2, -2], [2, -3], [-1, 3]], FEW), 0.3, 8),
        (fixed("", [[1, 1], [1, -1], [-1, 2], [-3, 0], [-2, -1], [3, 1], [0, 3]], FEW), 0.7, 15),
    ],
)
def test_a_class_far_out_on_a_narrow_bump_has_its_thin_hull(preset, C, gamma):
    scene = LESSON.scene(preset, map="bump", C=C, gamma=gamma)
    view, lifted = answer(LESSON, scene), Lift("bump", gamma)(scene.points)
    reference = SVC(kernel="linear", C=C, tol=1e-8).fit(lifted, scene.labels)
    assert view.status == "solved"
    assert view.values["w"] == pytest.approx(reference.coef_[0], abs=1e-4)
    hulls = {m.of: m.at for m in view.panels[1].marks if m.role.name == "hull" and m.at.ndim == 2}
    assert -1 in hulls
    for label, vertices in hulls.items():
        members, mu = lifted[scene.labels == label], view.values["mu"]
        assert all(in_reduced_hull(vertex, members, mu) for vertex in vertices[::3])
        directions = np.random.RandomState(0).normal(size=(30, 3))
        farthest = [
            -linprog(-members @ d, A_eq=[[1] * len(members)], b_eq=[1], bounds=(0, mu)).fun
            for d in directions
        ]
        assert (directions @ vertices.T).max(axis=1) == pytest.approx(farthest, abs=0.02)


def test_a_margin_far_below_the_rounding_of_the_plane_is_found():
    # Crossed in the plane, and parted only by one height of 10⁻²⁶. Four margins fix the answer.
    crossed = fixed("", [[1, 1], [3, 3], [1, 3], [3, 1]], [1, 1, -1, -1])
    view = answer(LESSON, LESSON.scene(crossed, map="bump", gamma=30))
    assert view.status == "solved"
    assert view.values["decision"] == pytest.approx([1, 1, -1, -1])
    assert view.values["width"] == pytest.approx(np.exp(-60) / 2, rel=1e-6, abs=0)
    assert dict(view.readouts)["$‖c − d‖$"] == dict(view.readouts)["width $2/‖w‖$"]
