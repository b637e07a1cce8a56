"""Leave-one-out against brute force, and as slow work, a picture and a figure."""

import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC

import kernel_geometry as kg
from figures.printing.legend import legend_entries
from figures.wire import encode
from pages import all_lessons
from scenes.validation import read_scene
from solvers import leave_one_out
from solvers.results import NOT_CERTIFIED
from teaching.answer import answer, final_answer, refinements, report
from teaching.export.caption import caption
from teaching.paper import on_paper
from teaching.session import Session
from ui.server.protocol import replies

LESSONS = all_lessons()
FOUR_ON_THE_MARGINS = [[0, 0], [0, 3], [2, 1], [2, 2], [4, 0]], [-1, -1, 1, 1, 1]
ERROR, BOUND = "leave-one-out error", "bound: support vectors"
QUADRATIC = {"name": "polynomial", "degree": 2, "c": 1}
TYPED = {"name": "formula", "formula": "x.z + exp(-|x - z|^2 / 2)"}


def scene_of(lesson, points, labels, **settings):
    document = {
        "lesson": lesson,
        "points": np.asarray(points).tolist(),
        "labels": np.asarray(labels).tolist(),
        "settings": {"leave_one_out": True, **settings},
    }
    return read_scene(document, LESSONS)


def view_of(lesson, points, labels, **settings):
    return final_answer(LESSONS[lesson], scene_of(lesson, points, labels, **settings))


def small_scenes(count, seed):
    """Whole numbers from a small range, so that points repeat and ties are common."""
    random = np.random.default_rng(seed)
    for index in range(count):
        size = random.integers(3, 8)
        points = random.integers(-2, 3, (size, 1 + index % 2)).astype(float)
        scores = points.sum(axis=1) + random.normal(0, 1, size)
        yield points, np.where(scores > np.median(scores), 1, -1)


def brute_force(decision_of, labels):
    """The essential rows and the mistakes. `decision_of(rows)` is f at all points."""
    rows = np.arange(len(labels))
    whole, essential, wrong = decision_of(rows), [], []
    for row in rows:
        rest = rows[rows != row]
        f = decision_of(rest) if len(set(labels[rest])) == 2 else None
        if f is None or np.abs(f - whole).max() > 1e-4:
            essential.append(row)
        wrong.append(f is None or (1 if f[row] > -1e-5 else -1) != labels[row])
    return essential, np.array(wrong)


def assert_agrees(view, essential, wrong):
    assert view.values["essential"].tolist() == essential
    assert view.values["leave_one_out_error"] == pytest.approx(wrong.mean())
    assert [each == "misclassified" for each in view.table["when left out"]] == wrong.tolist()
    if BOUND in dict(view.readouts):
        assert wrong.sum() <= int(dict(view.readouts)[BOUND].split()[0])


def libsvm(gram, labels, C, weight):
    """Its w, with the middle of the best b. Where b is not unique, libsvm may give any."""

    def decision_of(rows):
        y, penalties = labels[rows], C * np.where(labels[rows] > 0, weight, 1)
        machine = SVC(C=C, kernel="precomputed", class_weight={1: weight, -1: 1}, tol=1e-9)
        machine.fit(gram[np.ix_(rows, rows)], y)
        scores = machine.decision_function(gram[:, rows]) - machine.intercept_
        kinks = y - scores[rows]
        losses = np.maximum(0, 1 - y * (scores[rows] + kinks[:, None])) @ penalties
        best = kinks[losses <= losses.min() + 1e-6 * C]
        return scores + (best.min() + best.max()) / 2

    return decision_of


def linear(x):
    return x @ x.T


def rbf(x):
    return np.exp(-0.5 * ((x[:, None] - x) ** 2).sum(axis=2))


def paraboloid(x):
    return linear(np.column_stack([x, (x**2).sum(axis=1)]))


@pytest.mark.parametrize(
    ("lesson", "settings", "gram"),
    [
        ("max-margin", {}, linear),
        ("soft-margin", {"C": 1, "chart": False}, linear),
        ("soft-margin", {"C": 0.125, "chart": False}, linear),
        ("soft-margin", {"C": 0.25, "positive_weight": 2, "chart": False}, linear),
        ("lift", {"C": 0.5}, paraboloid),
        ("kernel-svm", {"C": 0.25, "kernel": QUADRATIC}, lambda x: (1 + linear(x)) ** 2),
        ("kernel-svm", {"C": 0.5, "kernel": TYPED}, lambda x: linear(x) + rbf(x)),
        ("kernel-svm", {"C": 2, "kernel": {"name": "rbf", "gamma": 0.5}}, rbf),
    ],
)
def test_it_agrees_with_libsvm_trained_without_each_point(lesson, settings, gram):
    checked = 0
    for points, labels in small_scenes(16, seed=len(str(settings))):
        view = view_of(lesson, points, labels, **settings)
        if view.status == "overlap":
            assert "essential" not in report(view)
            continue
        fit = libsvm(
            gram(points), labels, settings.get("C", 1e3), settings.get("positive_weight", 1)
        )
        assert_agrees(view, *brute_force(fit, labels))
        assert (BOUND in dict(view.readouts)) == (view.status == "solved")
        checked += 1
    assert checked >= 5


@pytest.mark.parametrize(
    ("lesson", "settings", "status"),
    [
        ("max-margin", {"through_origin": True}, "solved"),
        ("soft-margin", {"slack": "squared", "chart": False}, "solved"),
        ("kernel-svm", {"kernel": {"name": "sigmoid", "a": 1, "c": 1}}, "repaired"),
    ],
)
def test_it_agrees_with_deleting_each_point(lesson, settings, status):
    checked = 0
    for points, labels in small_scenes(10, seed=3):
        view = view_of(lesson, points, labels, **settings)
        if view.status != status:
            continue

        def decision_of(rows, points=points, labels=labels):
            rest = view_of(lesson, points[rows], labels[rows], **settings, leave_one_out=False)
            return (
                rest.predictor.f(points) if rest.predictor else points[:, 0] * 0 + rest.values["b"]
            )

        assert_agrees(view, *brute_force(decision_of, labels))
        assert status == "solved" or BOUND not in dict(view.readouts)
        checked += 1
    assert checked >= 3


def test_two_of_four_points_on_the_margins_are_essential():
    result = kg.solve("max-margin", *FOUR_ON_THE_MARGINS, leave_one_out=True)
    assert result.essential.tolist() == [0, 1]
    assert result.leave_one_out_error == 0.4
    assert "essential" not in dir(kg.solve("max-margin", *FOUR_ON_THE_MARGINS))


def test_a_point_that_is_no_support_vector_is_essential_if_it_ends_the_range_of_b():
    # w = 1/2 from the inner two, at their caps. b is then in [−1/2, 0], and else in [−1/2, 1/2].
    view = view_of("soft-margin", [[-1], [1], [-2]], [-1, 1, -1], C=0.25)
    assert view.values["alpha"][2] == 0
    assert view.values["b"] == pytest.approx(-0.25)
    assert view.values["essential"].tolist() == [0, 1, 2]


def test_no_bound_is_stated_for_a_constant_f_where_it_can_fail():
    # Without a point of class −1, f = 0, which goes to class +1. Two support vectors suffice.
    view = view_of("soft-margin", [[1], [1], [1]], [-1, -1, 1])
    assert view.status == "flat"
    assert view.values["leave_one_out_error"] == 1
    assert BOUND not in dict(view.readouts)


def test_no_bound_is_stated_if_the_only_point_of_a_class_is_no_support_vector():
    view = view_of("max-margin", [[1], [2], [-5]], [1, 1, -1], through_origin=True)
    assert view.values["essential"].tolist() == [0, 2]
    assert view.table["when left out"][2] == "misclassified"
    assert BOUND not in dict(view.readouts)
    assert hover(view, 0).caption.startswith("without point # only the margin changes")
    assert hover(view, 2).caption.startswith("without point # only one class is left")


@pytest.mark.parametrize(("labels", "wrong"), [([-1, 1, 1], [0]), ([1, -1, -1], [0, 1])])
def test_a_point_on_the_new_boundary_goes_to_class_plus_one(labels, wrong):
    view = view_of("max-margin", [[0.1], [0.2], [0.3]], labels)
    assert view.table["$f(x)$ when left out"][1] == 0
    assert np.flatnonzero(np.equal(view.table["when left out"], "misclassified")).tolist() == wrong


def test_held_out_points_stay_out_and_are_not_counted():
    lesson = LESSONS["kernel-svm"]
    scene = lesson.scene(leave_one_out=True, held_out=True)
    view = final_answer(lesson, scene)
    rows = np.flatnonzero(view.optimisation.problem.training)
    alone = replace(scene, points=scene.points[rows], labels=scene.labels[rows])
    expected = final_answer(lesson, alone.with_settings(held_out=False)).values
    assert view.values["essential"].tolist() == rows[expected["essential"]].tolist()
    assert view.values["leave_one_out_error"] == expected["leave_one_out_error"]
    assert view.table["when left out"].count("held out") == 20


def test_under_nu_the_penalty_that_was_found_is_kept_and_that_is_said():
    lesson = LESSONS["soft-margin"]
    view = final_answer(lesson, lesson.scene(leave_one_out=True, chart=False, nu=0.5))
    same = final_answer(lesson, lesson.scene(leave_one_out=True, chart=False, C=view.values["C"]))
    assert view.values["essential"].tolist() == same.values["essential"].tolist()
    assert hover(view, 0).caption.startswith("at the same C")


def hover(view, row):
    (found,) = (each for each in view.planes[0].on_hover if row in each.ids)
    return found


@pytest.mark.parametrize("name", ["max-margin", "soft-margin", "lift", "kernel-svm"])
def test_pointing_shows_the_boundary_that_deleting_the_point_gives(name):
    lesson = LESSONS[name]
    scene = lesson.scene(leave_one_out=True)
    view = final_answer(lesson, scene)
    for row in [*view.values["essential"][:3], 0]:
        points, labels = (np.delete(each, row, axis=0) for each in (scene.points, scene.labels))
        f = answer(lesson, replace(lesson.scene(), points=points, labels=labels)).predictor.f
        drawn = np.vstack([mark.at for mark in hover(view, row).marks])
        assert np.abs(f(drawn)).max() < 0.02


def test_on_a_line_pointing_shows_the_new_threshold_and_f_in_the_lessons_own_scale():
    view = view_of("max-margin", [[0], [1], [3], [7]], [-1, -1, 1, 1], form="unit")
    assert hover(view, 2).marks[0].at[:, 0] == pytest.approx([4, 4])
    assert view.table["$f(x)$ when left out"] == pytest.approx([-2, -0.5, -1, 5])


def test_a_figure_has_the_boundary_without_the_chosen_point():
    lesson, scene = LESSONS["max-margin"], scene_of("max-margin", *FOUR_ON_THE_MARGINS)
    chosen = scene.with_settings(without_point=1)
    view = final_answer(lesson, chosen)
    # Between (0, 3) and (2, 2).
    assert view.layers()["without"].at @ [2, -1] == pytest.approx([-0.5, -0.5])
    assert "with one point left out" in [entry.title for entry in legend_entries(view.panels, str)]
    said = "without point 1 the boundary moves, and the point is misclassified."
    assert said in caption(lesson, chosen, view)
    assert "without" not in final_answer(lesson, scene).layers()
    assert "no point 6" in final_answer(lesson, scene.with_settings(without_point=6)).message


def test_a_hidden_solution_is_not_given_away_by_pointing():
    scene = scene_of("max-margin", *FOUR_ON_THE_MARGINS)
    hidden = replace(scene, paper=scene.paper._replace(solution=False))
    assert not on_paper(hidden, final_answer(LESSONS["max-margin"], hidden)).planes[0].on_hover


def test_slow_work_goes_on_from_where_it_was_stopped(monkeypatch):
    monkeypatch.setattr(leave_one_out, "SLICE_SECONDS", 0)
    lesson, session = LESSONS["lift"], Session()
    scene = lesson.scene(leave_one_out=True, C=7.25)
    assert answer(lesson, scene, session=session).progress == 0
    stopped = next(refinements(lesson, scene, session))
    assert 0 < stopped.progress < 1
    assert "essential" not in stopped.values
    assert answer(lesson, scene, quick=True, session=session).progress == stopped.progress
    *going_on, last = refinements(lesson, scene, session)
    assert going_on[0].progress > stopped.progress
    assert last.progress is None
    assert len(last.values["essential"])


def test_a_board_is_sent_the_end_of_the_work_in_a_lesson_with_no_slow_work_of_its_own():
    request = json.dumps({"scene": LESSONS["lift"].scene(leave_one_out=True).document()})
    first, *_, last = replies(request, LESSONS)
    assert (first.more, first.parts["progress"], last.parts["progress"]) == (True, 0, None)
    assert len(encode(last.parts["panel:plane"]["onHover"])) < 20_000


def test_a_drag_solves_nothing_more_and_shows_no_earlier_result(monkeypatch):
    monkeypatch.setattr(leave_one_out, "SLICE_SECONDS", np.inf)
    lesson, session = LESSONS["max-margin"], Session()
    scene = scene_of("max-margin", *FOUR_ON_THE_MARGINS, without_point=1)
    assert dict(answer(lesson, scene, session=session).readouts)[ERROR] == "2 of 5, 40%"
    monkeypatch.setattr(leave_one_out, "_fit", lambda *_: pytest.fail("A drag has waited."))
    view = answer(lesson, scene.with_point(0, [0.5, 0]), quick=True, session=session)
    assert dict(view.readouts)[ERROR] == "…"
    assert not {"essential", "without"} & set(view.layers())
    assert not view.planes[0].on_hover


def test_of_many_boundaries_only_the_chosen_one_is_drawn(monkeypatch):
    monkeypatch.setattr(leave_one_out, "MOST_KEPT", 1)
    view = view_of("max-margin", [[0], [1], [3], [9]], [-1, -1, 1, 1], without_point=3)
    assert not hover(view, 2).marks
    assert view.layers()["without"].at[:, 0] == pytest.approx([5, 5])


def test_past_the_limit_or_after_a_failed_solve_it_says_why_there_is_no_error(monkeypatch):
    monkeypatch.setattr(leave_one_out, "without", lambda *_: NOT_CERTIFIED)
    failed = view_of("max-margin", [[0], [1], [3], [11]], [-1, -1, 1, 1])
    monkeypatch.setattr(leave_one_out, "MOST_SOLVES", 1)
    too_many = view_of("max-margin", [[0], [1], [3], [12]], [-1, -1, 1, 1])
    for view, why in ((failed, "did not pass its check"), (too_many, "would need 2 new")):
        assert (view.status, view.values["leave_one_out_error"]) == ("solved", None)
        assert why in view.message
        assert why in report(view)["leave_one_out_withheld"]
