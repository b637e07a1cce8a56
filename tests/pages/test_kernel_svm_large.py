"""The kernel SVM beyond the points that cvxpy gets: slow work, with no whole Gram matrix."""

import tracemalloc
from copy import copy
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from scipy.spatial.distance import pdist
from sklearn.svm import SVC

import kernel_geometry as kg
from figures.marks import Path
from figures.roles import PINNED
from figures.text import plain
from geometry.formula_kernel import Formula
from geometry.gram import squared_distances
from geometry.kernel_rules import Multiple
from pages import all_lessons
from pages.kernel_svm import LESSON
from scenes.errors import InputError
from scenes.limits import MAX_LARGE_POINTS, MAX_SCENE_BYTES
from scenes.presets import MOONS
from scenes.validation import read_scene
from solvers.large_svm import LARGEST_FOR_CVXPY
from teaching import slow_work
from teaching.answer import answer, final_answer, refinements, report
from teaching.session import Session
from tests.scripts import printed_by

COUNT = LARGEST_FOR_CVXPY + 100


def many(size=COUNT, **settings):
    return LESSON.scene(replace(MOONS, size=size, noise=0.25), **settings)


@pytest.fixture(scope="module")
def trained():
    session = Session()
    assert final_answer(LESSON, many(), session).status == "solved"
    return session


def curves(view):
    return [mark for mark in view.panels[0].marks if isinstance(mark, Path)]


@pytest.mark.parametrize(
    ("size", "settings", "theirs"),
    [
        (COUNT, {"positive_weight": 2}, {"gamma": 0.5, "class_weight": {1: 2}}),
        (3_300, {"held_out": True}, {"gamma": 0.5}),
        (
            COUNT,
            {"kernel": {"name": "polynomial", "degree": 3, "c": 1}, "C": 0.1},
            {"kernel": "poly", "gamma": 1, "coef0": 1},
        ),
    ],
)
def test_the_answer_and_its_script_agree_with_scikit_learn(size, settings, theirs):
    scene = many(size, **settings)
    view = final_answer(LESSON, scene)
    train = view.solution.training
    model = SVC(C=scene.settings.C, tol=1e-7, **theirs)
    expected = model.fit(scene.points[train], scene.labels[train]).decision_function(scene.points)
    assert view.status == "solved" and view.progress is None
    assert view.values["decision"] == pytest.approx(expected, abs=0.01, rel=0.01)
    for name, value in printed_by(LESSON, scene).items():
        assert value == pytest.approx(view.values[name], abs=0.01, rel=0.01), name


def test_the_solver_is_named_only_beyond_the_limit(trained):
    view = answer(LESSON, many(), session=copy(trained))
    assert f"found by {report(view)['solver']}," in view.message
    at_once = answer(LESSON, many(3_000, held_out=True))
    assert at_once.status == "solved" and "solver" not in at_once.values


def test_feature_space_keeps_heights_and_lengthens_no_distance(trained):
    scene = many()
    view = answer(LESSON, scene, session=copy(trained))
    places, some = view.solution.coordinates, slice(None, None, 20)
    assert 2 * places[:, 0] / view.values["width"] == pytest.approx(view.values["decision"])
    true = squared_distances(scene.settings.kernel(scene.points[some]))
    assert (pdist(places[some]) ** 2 <= true[np.triu_indices(len(true), 1)] + 1e-6).all()
    assert view.solution.places.image(scene.points[some]) == pytest.approx(places[some], abs=1e-6)


def test_while_it_trains_the_last_answer_is_faint_and_has_no_numbers(trained, monkeypatch):
    monkeypatch.setattr(slow_work, "REPORT_SECONDS", 0)
    scene, session = many(C=10, query=[0, 0]), copy(trained)
    first = answer(LESSON, scene, session=session)
    for view in (first, *islice(refinements(LESSON, scene, session), 1)):
        assert (view.status, view.alarming) == ("incomplete", False) and view.progress < 1
        assert curves(view) and all(m.faint for m in [*curves(view), *view.panels[1].marks])
        assert not (view.values or view.table or view.certificate or view.predictor)
        assert {text for _, text in view.readouts} == {"…"}
    # That work was stopped, and can be taken up again.
    view = final_answer(LESSON, scene, session)
    assert view.values["C"] == 10 and not any(mark.faint for mark in curves(view))


def test_the_answer_for_other_points_does_not_stand_in(trained):
    scene = many()
    moved = replace(scene, points=np.vstack([[9, 9], scene.points[1:]]))
    assert curves(answer(LESSON, moved, session=copy(trained)))
    assert not curves(
        answer(LESSON, replace(scene, points=scene.points[:, ::-1]), False, copy(trained))
    )


def test_the_boundary_is_drawn_over_the_points(trained):
    for panel in answer(LESSON, many(), session=copy(trained)).panels:
        top = max(m.style.depth for m in panel.marks if m.role.name == "points")
        assert any(m.style.depth > top for m in panel.marks if m.role.name == "boundary")


def test_a_pin_waits_for_its_own_answer(trained):
    scene, session = replace(many(), pinned=many(C=0.1)), copy(trained)
    first = answer(LESSON, scene, session=session)
    assert first.status == "solved" and first.progress == 0
    assert PINNED not in {mark.role.name for mark in curves(first)}
    last = final_answer(LESSON, scene, session)
    assert last.progress is None and PINNED in {mark.role.name for mark in curves(last)}


def test_what_is_for_fewer_points_says_so(trained):
    with_nu = answer(LESSON, many(nu=0.3))
    assert with_nu.status == "failed" and "up to 2,000 training points" in plain(with_nu.message)
    scene = many(leave_one_out=True, my_answer=True, my_b="1")
    view = final_answer(LESSON, scene, copy(trained))
    assert view.status == "solved"
    assert "up to 2,000" in view.values["leave_one_out_withheld"]
    assert "up to 2,000" in view.values["my_answer"]["verdict"]
    with pytest.raises(SystemExit, match="more than 2,000 training points"):
        printed_by(LESSON, many(kernel={"name": "laplace", "sigma": 1}))
    indefinite = final_answer(LESSON, many(kernel={"name": "sigmoid"}))
    assert indefinite.status == "failed" and "2,000" in plain(indefinite.message)


@pytest.mark.slow
def test_python_compares_only_under_the_linear_kernel():
    scene = many()
    X, y = scene.points, scene.labels
    with pytest.raises(InputError, match="up to 2,000 points"):
        kg.solve("kernel-svm", X, y).compare(model=SVC(gamma=1).fit(X, y))
    model = SVC(kernel="linear", tol=1e-7).fit(X, y)
    assert kg.solve("kernel-svm", X, y, kernel="linear").compare(model=model).optimal


@pytest.mark.slow
def test_the_most_points_need_far_less_than_their_gram_matrix():
    scene = many(MAX_LARGE_POINTS, query=[0, 0], feature_space="3d")
    tracemalloc.start()
    view = final_answer(LESSON, scene)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert view.status == "solved" and peak < MAX_LARGE_POINTS**2 * 8 / 4


def test_the_most_points_travel_with_a_pinned_copy_and_one_more_is_refused():
    longest = -1.2345678901234567e-100
    problem = {"points": [[longest] * 2] * MAX_LARGE_POINTS, "labels": [-1] * MAX_LARGE_POINTS}
    document = {"lesson": LESSON.name, **problem, "pinned": problem}
    assert len(str(document)) < MAX_SCENE_BYTES
    assert len(read_scene(document, all_lessons()).pinned.points) == MAX_LARGE_POINTS
    with pytest.raises(InputError, match="limit here is 10,000"):
        read_scene({**document, "points": [[0, 0]] * 10_001}, all_lessons())


def test_a_rule_over_a_formula_is_checked_without_the_whole_gram_matrix():
    kernel = Multiple(Formula("(1 + x·z)^2")).document()
    scene = many(MAX_LARGE_POINTS, kernel=kernel)
    tracemalloc.start()
    view = answer(LESSON, scene)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert view.progress == 0 and peak < MAX_LARGE_POINTS**2
