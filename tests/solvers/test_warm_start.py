"""A gesture starts each problem from the last answer. That may change only the time taken."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, SVR, OneClassSVM

from geometry import gram_rows
from geometry.kernels import RBF, Linear, Polynomial, Sigmoid
from pages import all_lessons
from scenes.presets import MOONS, SINE
from solvers.enclosing_ball import enclosing_ball
from solvers.kernel_svm import kernel_svm
from solvers.kernel_svr import kernel_svr
from solvers.numerics import dual, working_set
from solvers.numerics.hinge import margin_problem
from solvers.numerics.settling import rebalanced
from solvers.numerics.warm_start import WarmStart
from solvers.results import Unsolved

KERNELS = [RBF(0.5), RBF(8), Linear(), Polynomial(3, 1), Sigmoid(0.5, 0)]
STEPS = 6


def gesture(points, C, random, on_a_grid=False):
    """Drags, leaps and moves of the slider."""
    for _ in range(STEPS):
        points, move = points.copy(), random.choice(["drag", "drag", "leap", "slide"])
        if move == "slide" and C is not None:
            C = C * random.uniform(0.6, 1.6)
        else:
            rows = random.integers(len(points), size=3)
            points[rows] += random.normal(size=(3, 2)) * (0.05 if move == "drag" else 1)
        yield points.round() if on_a_grid else points, C


def assert_same(warm, cold):
    np.testing.assert_array_equal(warm == 0, cold == 0)
    np.testing.assert_allclose(warm, cold, rtol=0, atol=1e-7 * np.abs(cold).max())


@pytest.mark.parametrize("seed", range(40))
def test_a_classifier_is_the_same_from_any_start(seed):
    random, kernel = np.random.default_rng(seed), KERNELS[seed % 5]
    kind = ["soft", "weighted", "hard", "repeats"][seed % 4]
    size, noise = int(random.integers(20, 90)), 0.15 if kind == "hard" else 0.5
    points, labels = replace(MOONS, size=size, noise=noise, seed=seed).sample()
    C = 10 ** random.uniform(-2, 2) * np.where(labels > 0, 3 if kind == "weighted" else 1, 1)
    start = None
    for at, caps in gesture(points, None if kind == "hard" else C, random, kind == "repeats"):
        warm, cold = (kernel_svm(kernel, at, labels, caps, each) for each in (start, None))
        assert warm.status == cold.status != "failed"
        if isinstance(warm, Unsolved):
            continue
        start = WarmStart(at, warm.alpha, caps)
        assert_same(warm.alpha, cold.alpha)
        np.testing.assert_allclose(warm.decision, cold.decision, rtol=1e-7, atol=1e-7)
        np.testing.assert_array_equal(warm.roles, cold.roles)
    if kind in ("soft", "weighted") and isinstance(kernel, RBF):
        theirs = SVC(kernel="precomputed", tol=1e-9).fit(kernel(at), labels, sample_weight=caps)
        np.testing.assert_allclose(warm.decision, theirs.decision_function(kernel(at)), atol=1e-3)


def test_the_start_does_not_choose_among_many_optima():
    # Twenty points are on each margin, which is too many for the search of a simplest optimum.
    labels = np.repeat([1, -1], 20)
    points = np.column_stack([np.tile(np.arange(20.0), 2), labels])
    optimal = np.where(points[:, 0] == 3, 0.5, 0)
    warm = kernel_svm(Linear(), points, labels, 10, WarmStart(points, optimal, 10))
    assert_same(warm.alpha, kernel_svm(Linear(), points, labels, 10).alpha)


@pytest.mark.parametrize("seed", range(12))
def test_a_tube_is_the_same_from_any_start(seed):
    random, kernel, epsilon = (
        np.random.default_rng(seed),
        KERNELS[seed % 4],
        [0, 0.1, 0.4][seed % 3],
    )
    points, start = replace(SINE, size=int(random.integers(12, 70)), seed=seed).sample()[0], None
    for at, C in gesture(points, 10 ** random.uniform(-1, 1), random, on_a_grid=seed >= 9):
        warm, cold = (kernel_svr(kernel, at, C, epsilon, each) for each in (start, None))
        start = warm.start
        assert_same(warm.dual.g, cold.dual.g)
        assert warm.b == pytest.approx(cold.b, abs=1e-6)
    if isinstance(kernel, RBF):
        gram = kernel(at[:, :1])
        theirs = SVR(C=C, epsilon=epsilon, kernel="precomputed", tol=1e-9).fit(gram, at[:, 1])
        np.testing.assert_allclose(warm.dual.decision, theirs.predict(gram), atol=1e-3)


def test_the_start_does_not_choose_the_support_vectors_of_a_large_tube():
    # Rounded measurements repeat, and equal points can share their β in many ways.
    random, start = np.random.default_rng(0), None
    points = 2 * replace(SINE, size=300).sample()[0]
    for at, C in gesture(points, 1.0, random, on_a_grid=True):
        warm, cold = (kernel_svr(RBF(0.5), at, C, 0.15, each) for each in (start, None))
        start = warm.start
        assert_same(warm.dual.g, cold.dual.g)


def test_a_guess_that_is_balanced_again_has_no_multiplier_a_rounding_from_its_cap():
    random, labels = np.random.default_rng(0), np.array([1, 1, 1, -1, -1, -1, -1])
    for C in random.uniform(0.1, 10, 200):
        guess = C * np.array([1, 1, random.uniform(), 1, 1, 1, random.choice([0, 1])])
        alpha = rebalanced(guess, margin_problem(labels, C))
        assert alpha @ labels == pytest.approx(0, abs=1e-12 * C)
        assert ((alpha == C) | (alpha < (1 - 1e-9) * C)).all()


@pytest.mark.parametrize("seed", range(8))
def test_a_ball_is_the_same_from_any_start(seed):
    random, kernel = np.random.default_rng(seed), KERNELS[seed % 4]
    points, start = 2 * random.normal(size=(40, 2)), None
    for at, nu in gesture(points, 0.1, random, on_a_grid=seed >= 4):
        warm, cold = (enclosing_ball(kernel(at), nu, each) for each in (start, None))
        start = warm.weights
        assert_same(warm.weights, cold.weights)
        assert warm.radius == pytest.approx(cold.radius, rel=1e-8)
    if isinstance(kernel, RBF):
        theirs = OneClassSVM(kernel="precomputed", nu=nu, tol=1e-9).fit(kernel(at))
        expected = 2 * theirs.decision_function(kernel(at)) / (nu * len(at))
        np.testing.assert_allclose(warm.decision, expected, atol=1e-5)


@pytest.mark.parametrize("weight", [1, 2])
def test_nu_gives_the_same_machine_from_any_start(weight):
    lesson, warm = all_lessons()["kernel-svm"], None
    opening = lesson.scene(positive_weight=weight)
    for at, nu in gesture(opening.points, 0.2, np.random.default_rng(weight)):
        scene = replace(opening, points=at).with_settings(nu=nu)
        warm, cold = lesson.solve(scene, warm), lesson.solve(scene, None)
        assert_same(warm.machine.alpha, cold.machine.alpha)
        np.testing.assert_allclose(warm.machine.decision, cold.machine.decision, atol=1e-6)


@pytest.mark.parametrize("size", [60, 300])
def test_a_small_move_gives_cvxpy_one_small_problem(size, monkeypatch):
    points, labels = replace(MOONS, size=size).sample()
    start = WarmStart(points, kernel_svm(RBF(0.5), points, labels, 3).alpha, 3)
    sizes, run = [], working_set.run

    def counted(program, *arguments, **options):
        sizes.append(program.variables()[0].size)
        return run(program, *arguments, **options)

    for module in (dual, working_set):
        monkeypatch.setattr(module, "run", counted)
    points = points + 0.01 * (np.arange(size) == np.argmax(start.alpha))[:, None]
    assert kernel_svm(RBF(0.5), points, labels, 3.1, start).status == "solved"
    assert len(sizes) == 1 and sizes[0] <= 24


@pytest.mark.parametrize("kernel", [RBF(0.5), Polynomial(3, 1)], ids=repr)
def test_a_drag_among_many_points_computes_few_rows_of_k(kernel, monkeypatch):
    points, labels = replace(MOONS, size=400).sample()
    start = WarmStart(points, kernel_svm(kernel, points, labels, 3).alpha, 3)
    monkeypatch.delattr(gram_rows, "relative_gram")
    points = points + 0.05 * (np.arange(400) == np.argmax(start.alpha))[:, None]
    theirs = SVC(C=3, kernel="precomputed", tol=1e-9).fit(kernel(points), labels)
    ours = kernel_svm(kernel, points, labels, 3, start)
    expected = theirs.decision_function(kernel(points))
    np.testing.assert_allclose(ours.decision, expected, atol=1e-3 * np.abs(expected).max())
