"""The lesson's numbers against scikit-learn, and that the test points choose nothing."""

import subprocess
import sys
from dataclasses import replace
from pathlib import Path as FilePath

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC

from figures.marks import Field, Path, Points
from pages.model_selection import LESSON, study
from pages.model_selection.guide import THREE_CLASSES
from pages.model_selection.study import Study
from pages.model_selection.view import interval
from solvers.fast_fits import Learner
from teaching.answer import answer, final_answer, refinements
from teaching.steps import Answered

pytestmark = pytest.mark.filterwarnings("ignore:Solver terminated early")


def small(preset=None, **settings):
    return LESSON.scene(preset, **{"grid": 6, "splits": 5, **settings})


def marks(view, panel, layer, kind):
    [found] = [each for each in view.panels if each.key == panel]
    return [mark for mark in found.marks if mark.role.name == layer and isinstance(mark, kind)]


def reference(scene, values, rows):
    kernel = scene.settings["kernel"].removesuffix("nomial")
    gamma = values.get("gamma", 1)
    machine = SVC(C=values["C"], kernel=kernel, gamma=gamma, degree=2, coef0=1, tol=1e-7)
    return OneVsRestClassifier(machine).fit(scene.points[rows], scene.labels[rows])


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
@pytest.mark.parametrize("preset", [None, THREE_CLASSES], ids=["two", "three"])
def test_its_scores_are_those_of_scikit_learn(kernel, preset):
    scene = small(preset, kernel=kernel)
    values, (train, test) = final_answer(LESSON, scene).values, Study(scene).split
    X, y = scene.points, scene.labels
    hits = [
        reference(scene, values, fold.train).predict(X[fold.test]) == y[fold.test]
        for fold in Study(scene).search.splits
    ]
    assert values["cross_validated"] == pytest.approx(np.concatenate(hits).mean())
    assert values["cross_validated"] == values["accuracy"].max()
    machine = reference(scene, values, train)
    assert values["test_accuracy"] == pytest.approx(machine.score(X[test], y[test]))
    assert values["training_accuracy"] == pytest.approx(machine.score(X[train], y[train]))


@pytest.mark.parametrize("labels", [(1, -1, 2), (1, -1, -1), (3, 2, 2)])
def test_the_boundary_is_where_the_two_highest_scores_meet(labels):
    scene = small(THREE_CLASSES, C=10, gamma=1)
    scene = replace(scene, labels=np.resize(labels, len(scene.points)))
    view = answer(LESSON, scene)
    machine = reference(scene, view.values, Study(scene).split.train)
    curves = np.vstack([mark.at for mark in marks(view, "plane", "boundary", Path)])
    f = machine.decision_function(curves)
    assert np.abs(f if f.ndim == 1 else np.diff(np.sort(f))[:, -1]).max() < 0.05
    for field in marks(view, "plane", "field", Field):
        strongest = field.window.grid(len(field.values))[field.values.argmax()]
        assert machine.predict([strongest]) == (field.of or 1)


def test_the_test_points_choose_nothing():
    scene = small()
    before = final_answer(LESSON, scene)
    points, test = scene.points.copy(), before.values["test_points"]
    points[test] = -points[test]
    after = final_answer(LESSON, replace(scene, points=points))
    np.testing.assert_array_equal(after.values["accuracy"], before.values["accuracy"])
    assert after.certificate == before.certificate
    assert after.values["test_accuracy"] < 0.3 < 0.7 < before.values["test_accuracy"]
    [missed] = marks(after, "plane", "missed", Points)
    assert len(missed.at) == round((1 - after.values["test_accuracy"]) * len(test))


def test_a_chosen_cell_is_the_nearest_and_leaves_the_winner_alone():
    best, chosen = (final_answer(LESSON, s) for s in (small(), small(C=130, gamma=1e9)))
    assert (chosen.values["C"], chosen.values["gamma"]) == (100, 100)
    assert chosen.values["cross_validated"] == best.values["accuracy"][5, 4]
    assert chosen.values["test_accuracy"] == best.values["test_accuracy"]
    [outline] = marks(chosen, "search", "chosen", Path)
    np.testing.assert_allclose(outline.at[[0, 2]], [[1.5, 1.5], [2.5, 2.5]])
    [heat, _] = marks(chosen, "search", "accuracy", Field)
    assert heat.values.argmax() == best.values["accuracy"].argmax()
    in_row = final_answer(LESSON, small(gamma=0.01)).values
    assert in_row["cross_validated"] == best.values["accuracy"][1].max()


@pytest.mark.parametrize("kernel", ["linear", "polynomial", "rbf"])
@pytest.mark.parametrize("scale", [1e-6, 1e7])
def test_the_grid_follows_the_scale_of_the_points(kernel, scale):
    scene = small(kernel=kernel, grid=3)
    expected = final_answer(LESSON, scene).values
    found = final_answer(LESSON, replace(scene, points=scene.points * scale)).values
    np.testing.assert_allclose(found["accuracy"], expected["accuracy"], atol=0.02)
    assert found["test_accuracy"] == expected["test_accuracy"]


def test_a_dropped_search_stops_and_is_taken_up_where_it_was(monkeypatch):
    fits, fit = [], Learner.fit
    monkeypatch.setattr(Learner, "fit", lambda *given: fits.append(1) or fit(*given))
    monkeypatch.setattr(study, "SLICE_SECONDS", 0)
    scene = small(grid=3, splits=2, seed=77)
    assert answer(LESSON, scene).progress == 0 and not fits
    views = refinements(LESSON, scene)
    progress = [next(views).progress for _ in range(5)]
    del views
    assert 0 < len(fits) <= 5 and progress == sorted(set(progress))
    assert answer(LESSON, scene).progress == progress[-1]
    assert "test_accuracy" not in answer(LESSON, scene).values
    resumed, made = final_answer(LESSON, scene), len(fits)
    np.testing.assert_array_equal(resumed.values["accuracy"], Study(scene).search.run().accuracy)
    assert len(fits) == 2 * made


def test_during_a_drag_the_earlier_map_is_faint_and_gives_no_score():
    scene = small(seed=78)
    before = final_answer(LESSON, scene)
    during = answer(LESSON, scene.with_point(0, (0.5, 0.5)), quick=True)
    assert (during.values["C"], during.values["gamma"]) == tuple(
        before.values[name] for name in ("best_C", "best_gamma")
    )
    assert marks(during, "search", "accuracy", Field)[0].faint
    assert "cross_validated" not in during.values


def test_it_says_why_there_is_no_search():
    scene = small(kernel="polynomial", degree=5)
    lonely = replace(scene, labels=np.append(scene.labels[:-1], 2))
    for changed, status, words in [
        (lonely, "incomplete", "class 2 has 1"),
        (replace(scene, points=scene.points * 1e14), "failed", "overflows"),
    ]:
        view = final_answer(LESSON, changed)
        assert view.status == status and words in view.message
        with pytest.raises(SystemExit, match=words):
            exec(LESSON.script(changed))


@pytest.mark.parametrize("hits", [0, 17, 20])
def test_the_interval_is_clopper_and_pearsons(hits):
    assert interval(hits, 20) == pytest.approx(list(binomtest(hits, 20).proportion_ci()))


def test_scikit_learn_is_loaded_only_by_a_search():
    programme = (
        "import sys; from pages.model_selection import LESSON as L; L.view(L.scene(), False);"
        "assert 'sklearn' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", programme], cwd=FilePath(__file__).parents[1], check=True)


def test_on_shuffled_labels_the_winner_is_only_lucky():
    start = Answered(LESSON.scene(), None)
    values = final_answer(LESSON, LESSON.steps[3].task.change(start)).values
    assert values["best_cross_validated"] > 0.55 >= values["test_accuracy"]
