"""The four algorithms against cvxpy, LIBSVM and paper, and their pictures against their steps."""

import re
from dataclasses import replace
from itertools import islice, pairwise

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from figures.marks import Path, Points
from pages.algorithms import LESSON
from pages.algorithms.race import Race, entry_of
from pages.algorithms.settings import NAMES
from scenes.presets import MOONS, OVERLAPPING, SEPARABLE, THREE_POINTS, UNBALANCED
from scenes.transforms import standardised
from solvers.algorithms.decomposition import decomposition
from solvers.algorithms.dual import Dual
from solvers.algorithms.projected_gradient import project
from solvers.algorithms.smo import smo
from solvers.closest_points import closest_points
from teaching.answer import answer, final_answer
from teaching.cache import array_bytes
from teaching.session import Session
from tests.guides import end_of, reason_of, start_of

KERNELS = [{"name": "linear"}, {"name": "rbf", "gamma": 0.7}]


def start(scene):
    return LESSON.solve(scene, None).race


def marks(view, panel, layer, kind):
    [found] = [each for each in view.panels if each.key == panel]
    return [mark.at for mark in found.marks if mark.role.name == layer and isinstance(mark, kind)]


@pytest.mark.parametrize("algorithm", NAMES)
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda kernel: kernel["name"])
@pytest.mark.parametrize("preset", [SEPARABLE, OVERLAPPING, UNBALANCED], ids=lambda p: p.title)
def test_each_reaches_the_optimum_of_cvxpy_and_of_libsvm(algorithm, kernel, preset):
    scene = LESSON.scene(preset, algorithm=algorithm, kernel=kernel, C=0.5, limit=5000, step=5000)
    values = answer(LESSON, scene).values
    # The nearest-point iteration gains a digit for every tenfold of steps.
    assert values["distance"] <= (3e-4 if algorithm == "nearest" else 1e-8)
    machine = SVC(C=0.5, kernel=kernel["name"], gamma=0.7, tol=1e-9).fit(scene.points, scene.labels)
    expected = machine.decision_function(scene.points)
    tolerance = 0.02 if algorithm == "nearest" else 2e-3
    np.testing.assert_allclose(values["decision"], expected, atol=tolerance)


@pytest.mark.parametrize("seed", range(24))
def test_every_step_is_feasible_and_uphill(seed):
    random = np.random.RandomState(seed)
    size, scale = random.randint(2, 14), 10.0 ** random.choice([-6, 0, 7])
    # On a small lattice, so that points repeat and line up.
    points = random.randint(0, 4, (size, 2)) * scale
    labels = np.append([1, -1], random.choice([1, -1], size - 2))
    kernel = {"name": "rbf", "gamma": scale**-2} if seed % 2 else {"name": "linear"}
    C = 10 ** random.uniform(-2, 2) / (1 if seed % 2 else scale**2)
    scene = replace(LESSON.scene(kernel=kernel, C=C, limit=60), points=points, labels=labels)
    race = start(scene)
    K = race.best.f.kernel(points)
    for name in NAMES:
        iterates = race.run(entry_of(scene, name)).iterates
        g = np.array([iterate.g for iterate in iterates])
        assert np.abs(g.sum(axis=1)).max() <= 1e-9 * C
        assert (g * labels >= -1e-12 * C).all() and (g * labels <= C * (1 + 1e-9)).all()
        dual = g @ labels - np.sum(g @ K * g, axis=1) / 2
        np.testing.assert_allclose([each.value for each in iterates], dual, 1e-7)
        assert (np.diff(dual) >= -1e-9 * race.optimum).all()
        assert dual[-1] <= race.optimum * (1 + 1e-7)


def test_smo_on_paper():
    # The first pair is (2, 0) and (0, 0): the slopes differ by 2 and the curvature is 4.
    points, labels = THREE_POINTS.sample()
    for C, taken in [(10, 0.5), (0.2, 0.2)]:
        first = list(smo(Dual(points @ points.T, labels, C)))[1]
        assert (list(first.working), first.wanted, first.taken) == ([1, 0], 0.5, taken)
        assert list(first.g) == [-taken, taken, 0]


def test_smo_never_pairs_a_point_with_itself():
    race = start(LESSON.scene(MOONS, kernel=KERNELS[1], C=10))
    iterates = list(islice(smo(race.dual()), 5000))
    assert len(iterates) < 1000
    assert all(len(set(each.working)) == 2 for each in iterates[1:])


def test_decomposition_holds_the_rest_and_solves_its_part():
    dual = start(LESSON.scene(kernel=KERNELS[1])).dual()
    for before, after in pairwise(decomposition(dual, 6)):
        part = after.working
        assert len(part) <= 6 and set(np.flatnonzero(after.g != before.g)) <= set(part)
        slope, g = (dual.y - dual.K @ after.g)[part], after.g[part]
        assert slope[g < dual.upper[part]].max() <= slope[g > dual.lower[part]].min() + 1e-8
    assert len(list(decomposition(dual, 2 * len(dual.y)))) == 2


@pytest.mark.parametrize("seed", range(5))
def test_the_projection_is_the_nearest_feasible_point(seed):
    v, dual = np.random.RandomState(seed).normal(size=7), Dual(None, np.resize([1, -1], 7), 0.8)
    expected = minimize(
        lambda g: np.sum((g - v) ** 2),
        np.zeros(7),
        bounds=np.column_stack([dual.lower, dual.upper]),
        constraints={"type": "eq", "fun": np.sum},
        tol=1e-12,
    )
    np.testing.assert_allclose(project(v, dual.lower, dual.upper), expected.x, atol=1e-6)


def test_c_and_d_walk_to_the_closest_points():
    scene = LESSON.scene(algorithm="nearest", limit=5000, step=5000)
    view = answer(LESSON, scene)
    [(c, d)] = marks(view, "plane", "ends", Points)
    expected = closest_points(scene.points, scene.labels, view.values["mu"])
    np.testing.assert_allclose(c - d, expected.c - expected.d, atol=2e-3)
    [(c, _)] = marks(answer(LESSON, scene.with_settings(step=0)), "plane", "ends", Points)
    np.testing.assert_allclose(c, scene.points[scene.labels == 1].mean(axis=0))


def test_the_box_shows_the_step_on_its_segment():
    scene, seen = LESSON.scene(), set()
    views = [answer(LESSON, scene.with_settings(step=step)) for step in range(3, 17)]
    for before, after in pairwise(views):
        [ringed] = marks(after, "plane", "working", Points)
        pair = [np.flatnonzero((scene.points == place).all(axis=1))[0] for place in ringed]
        [arrow], [segment] = (marks(after, "detail", layer, Path) for layer in ("step", "box"))
        np.testing.assert_allclose(arrow, [view.values["alpha"][pair] for view in (before, after)])
        assert np.ptp(np.vstack([arrow, segment]) @ scene.labels[pair]) < 1e-12
        assert np.isclose(segment[..., None], [0, 1]).any(axis=(1, 2)).all()
        assert np.isclose(segment, arrow[1]).all(axis=1).any() == after.values["clipped"]
        seen.add(after.values["clipped"])
    assert seen == {True, False}


def test_the_chart_holds_all_four_runs():
    view = final_answer(LESSON, LESSON.scene())
    [curve] = marks(view, "distance", "run-smo", Path)
    np.testing.assert_allclose(10 ** curve[5], [5, view.values["distance"]])
    assert all(marks(view, "distance", f"run-{name}", Path) for name in NAMES)


@pytest.mark.parametrize("algorithm", NAMES)
def test_a_step_is_the_same_during_a_drag_and_after_it(algorithm):
    scene = LESSON.scene(algorithm=algorithm).with_point(0, (0.4, len(algorithm)))
    during, after = answer(LESSON, scene, quick=True), final_answer(LESSON, scene)
    np.testing.assert_array_equal(during.values["alpha"], after.values["alpha"])
    assert during.message == after.message


@pytest.mark.parametrize(
    ("size", "limit", "last"), [(24, 300, 300), (24, 5000, 5000), (500, 3000, 2000)]
)
def test_a_run_that_is_cut_off_says_where(size, limit, last):
    preset = replace(LESSON.opening, size=size)
    view = answer(LESSON, LESSON.scene(preset, algorithm="nearest", limit=limit, step=5000))
    assert (view.status, view.values["step"]) == ("solved", last)
    assert view.message == f"The run was cut off at step {last}, short of the optimum."
    assert (
        view.panels[0].title
        == f"Nearest points, step 5000{f' (cut off at {last})' * (last < 5000)}"
    )


@pytest.mark.parametrize(
    ("algorithm", "units", "C", "advice"),
    [
        ("gradient", 1, 1, "Allow more steps"),
        ("nearest", 1, 1, "Choose SMO"),
        ("smo", (10, 1000), 1, "Standardise the points (Data menu, Table)"),
        ("gradient", 100, 1, "Standardise the points (Data menu, Table) and allow more steps"),
        ("decomposition", 1, 1e4, "Lower $C$ to 100"),
        ("nearest", 1, 1e4, "Choose SMO, lower $C$ to 100 and allow more steps"),
    ],
)
@pytest.mark.slow
def test_who_follows_the_advice_reaches_the_optimum_at_the_step_it_names(
    algorithm, units, C, advice
):
    scene = LESSON.scene(algorithm=algorithm, C=C, step=5000)
    scene = replace(scene, points=scene.points * units)
    view = final_answer(LESSON, scene)
    given, steps = re.search(r"optimum\. (.*): .* step ([\d,]+)\.", view.message).groups()
    assert (given, view.progress) == (advice, None)
    changes = {"more steps": {"limit": 5000}, "SMO": {"algorithm": "smo"}, "100": {"C": 100.0}}
    for words, change in changes.items():
        scene = scene.with_settings(**change) if words in given else scene
    followed = answer(LESSON, standardised(scene) if "Standardise" in given else scene).values
    assert followed["distance"] <= 1e-8 and f"{followed['step']:,}" == steps


def test_where_no_remedy_works_none_is_advised():
    view = final_answer(LESSON, LESSON.scene(C=1e7, step=5000))
    assert view.message == "The run was cut off at step 300, short of the optimum."
    assert view.progress is None


def test_the_shortfall_is_a_share_of_the_optimum_and_says_so():
    view = answer(LESSON, LESSON.scene())
    share = 1 - view.values["dual_value"] / view.values["optimum"]
    assert dict(view.readouts)["short of the optimum by"] == f"{share:.0%}"


def test_a_larger_working_set_saves_most_steps_and_the_whole_set_needs_one():
    assert reason_of("algorithms", 1).startswith("Steps to the optimum: 13 → 2.")
    scene = start_of("algorithms", 1).scene
    whole = final_answer(LESSON, scene.with_settings(working_set=len(scene.points)))
    assert whole.values["steps_to_optimum"]["decomposition"] == 1


def test_the_walk_gains_its_first_digits_fast_and_then_slows():
    view = end_of("algorithms", 3).view
    distances = view.solution.courses["nearest"].distances
    assert view.values["step"] < 15 and distances[0] / distances[30] > 1000
    assert distances[30] / distances[60] < 10


def test_scrubbing_runs_nothing_again_and_a_solution_holds_no_run(monkeypatch):
    preset, session = replace(MOONS, size=300), Session()
    scene = LESSON.scene(preset, algorithm="nearest", kernel=KERNELS[1])
    expected = answer(LESSON, scene.with_settings(step=250)).values["alpha"]
    final_answer(LESSON, scene, session)
    monkeypatch.setattr(Race, "dual", lambda race: pytest.fail("K was made again"))
    view = answer(LESSON, scene.with_settings(step=250), True, session)
    np.testing.assert_array_equal(view.values["alpha"], expected)
    assert view.progress is None and array_bytes(view.solution) < 300 * 300


def test_a_changed_setting_leaves_no_stale_run():
    scene, session = LESSON.scene(algorithm="decomposition"), Session()
    final_answer(LESSON, scene, session)
    for change in ({"working_set": 12}, {"limit": 10}, {"C": 5.0}, {"algorithm": "smo"}):
        scene = scene.with_settings(**change)
        np.testing.assert_equal(*(final_answer(LESSON, scene, s).values for s in (session, None)))
