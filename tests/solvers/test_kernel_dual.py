"""The kernel solvers against LIBSVM, paper and pencil, and their own optimality conditions."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from sklearn.svm import SVC, SVR

from geometry.kernels import RBF, Laplace, Linear, Polynomial, RationalQuadratic, Sigmoid
from scenes.presets import MOONS, OVERLAPPING, SINE
from solvers.kernel_svm import kernel_svm
from solvers.numerics import working_set
from solvers.numerics.dual import solve_dual
from solvers.numerics.hinge import tube_problem
from solvers.numerics.warm_start import WarmStart
from solvers.results import Unsolved

XOR = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, 1, 1, -1])
KERNELS = [Linear(), Polynomial(3, 1), RBF(0.01), RBF(2), RBF(300), Laplace(0.8)]


def moons(size):
    return replace(MOONS, size=size, noise=0.5).sample()


def assert_optimal(fit, labels, C):
    """The KKT conditions, with f recomputed from the kernel's plain formula."""
    alpha = fit.alpha
    margins = labels * (fit.f.kernel(fit.f.points) @ (alpha * labels) + fit.b)
    assert 0 <= alpha.min() <= alpha.max() <= (C or np.inf)
    assert abs(alpha @ labels) <= 1e-8 * alpha.sum()
    assert margins[alpha < (C or np.inf)].min(initial=1) > 1 - 1e-4
    assert margins[alpha > 0].max() < 1 + 1e-4


def test_xor_is_solved_as_on_paper():
    fit = kernel_svm(Polynomial(2, 1), *XOR, None)
    np.testing.assert_allclose(fit.alpha, 1 / 8)
    np.testing.assert_allclose(fit.f(np.array([[2.0, 3]])), -6)
    assert fit.width == pytest.approx(2 * np.sqrt(2))


@pytest.mark.parametrize("size", [60, 240])
@pytest.mark.parametrize("C", [0.02, 3])
@pytest.mark.parametrize("kernel", KERNELS, ids=repr)
def test_it_agrees_with_libsvm(kernel, C, size):
    points, labels = moons(size)
    new = np.random.default_rng(0).normal(size=(20, 2))
    theirs = SVC(C=C, kernel="precomputed", tol=1e-9).fit(kernel(points), labels)
    expected = theirs.decision_function(kernel(new, points))
    ours = kernel_svm(kernel, points, labels, C).f(new)
    np.testing.assert_allclose(ours, expected, atol=1e-3 * np.abs(expected).max())


@pytest.mark.parametrize("size", [30, 150])
def test_the_tube_agrees_with_libsvm(size):
    points = replace(SINE, size=size).sample()[0]
    gram, targets = RBF(1)(points[:, :1]), points[:, 1]
    theirs = SVR(C=3, epsilon=0.2, kernel="precomputed", tol=1e-9).fit(gram, targets)
    ours = solve_dual(tube_problem(targets, 0.2, 3), gram)
    np.testing.assert_allclose(ours.decision, theirs.predict(gram), atol=1e-4)


@pytest.mark.parametrize(("distance", "C"), [(189**0.5, 1e4), (1e8, 1e-2)])
def test_a_tube_of_no_width_passes_through_two_points_however_large_c_is(distance, C):
    features = np.array([-distance, distance]) / 2
    fit = solve_dual(tube_problem(np.array([0.0, 4]), 0, C), np.outer(features, features))
    np.testing.assert_allclose(fit.decision, [0, 4], atol=1e-9)
    np.testing.assert_allclose(fit.g, np.array([-4, 4]) / distance**2)


def test_moving_the_points_far_off_changes_no_rbf_answer():
    points, labels = moons(60)
    near, far = (kernel_svm(RBF(2), points + shift, labels, 3) for shift in (0, 1e7))
    np.testing.assert_allclose(far.decision, near.decision, atol=1e-6)


@pytest.mark.parametrize(
    ("kernel", "C", "sample"),
    [
        (Polynomial(8, 1), 100, moons(60)),
        (RBF(30), 10, moons(700)),
        (RBF(300), None, moons(700)),
        (RBF(0.5), 1e6, replace(OVERLAPPING, size=200).sample()),
    ],
    ids=["lengths far apart", "many free α", "nearly all free", "nearly singular"],
)
def test_ill_conditioned_problems_are_solved(kernel, C, sample):
    assert_optimal(kernel_svm(kernel, *sample, C), sample[1], C)


def degenerate(seed):
    random = np.random.default_rng(seed)
    size = int(random.choice([2, 3, 5, 8, 20, 40]))
    cloud = random.normal(size=(size, 2))
    repeats = cloud[random.integers(0, size // 2, size)]
    turn = np.arange(size) * 2 * np.pi / size
    points = [
        random.integers(0, 3, (size, 2)) * 1.0,
        np.outer(cloud[:, 0], [1, 0.5]),
        repeats,
        repeats + 1e-8 * cloud,
        np.column_stack([np.cos(turn), np.sin(turn)]),
    ][seed % 5]
    labels = np.append([1, -1], random.choice([1, -1], size - 2))
    kernels = [*KERNELS, RationalQuadratic(50)]
    return kernels[seed % 7], points, labels, float(10 ** random.uniform(-2, 3))


def test_degenerate_points_get_an_optimal_answer():
    for kernel, points, labels, C in map(degenerate, range(210)):
        fit = kernel_svm(kernel, points, labels, C)
        assert not isinstance(fit, Unsolved), (kernel, points, labels, C)
        assert_optimal(fit, labels, C)


def test_a_short_w_keeps_its_digits_beside_an_outlier():
    # With the outlier on its margin at x = 10⁵ and the rest on theirs at 0, w = 2/10⁵.
    points = np.array([[1e5, 0], [0, 0], [0, 0], [0, 0], [0, 1], [0, -1]])
    fit = kernel_svm(Linear(), points, np.array([1, 1, -1, -1, -1, -1]), 1.0)
    assert fit.norm == pytest.approx(2e-5, rel=1e-4)


def test_hard_margins_that_do_not_exist_or_cannot_be_computed_are_told_apart():
    overlapping = replace(OVERLAPPING, size=80).sample()
    assert kernel_svm(Linear(), *XOR, None).status == "overlap"
    assert kernel_svm(Polynomial(2, 1), *overlapping, None).status == "overlap"
    assert kernel_svm(RBF(1), np.zeros((2, 2)), np.array([1, -1]), None).status == "overlap"
    assert kernel_svm(RationalQuadratic(1e4), *overlapping, None).status == "failed"


@pytest.mark.parametrize("kernel", [Sigmoid(2, 1), Sigmoid(0.02, -0.5)], ids=repr)
def test_a_repair_clips_the_spectrum_and_scores_to_match(kernel):
    points, labels = moons(60)
    centring = np.eye(60) - 1 / 60
    values, vectors = np.linalg.eigh(centring @ kernel(points) @ centring)
    clipped = vectors * np.maximum(values, 0) @ vectors.T
    theirs = SVC(C=100, kernel="precomputed", tol=1e-9).fit(clipped, labels)
    fit = kernel_svm(kernel, points, labels, 100)
    assert fit.status == "repaired"
    np.testing.assert_allclose(fit.decision, theirs.decision_function(clipped), atol=5e-3)
    np.testing.assert_allclose(fit.f(points), fit.decision, atol=1e-7)
    np.testing.assert_allclose(kernel(points) @ fit.f.coefficients + fit.b, fit.decision, atol=1e-7)


@pytest.mark.parametrize(
    ("kernel", "C"), [(RBF(1), 10), (RBF(40), None), (Linear(), 0.01), (Polynomial(3, 1), 1)]
)
def test_the_answer_does_not_depend_on_the_path(kernel, C):
    random = np.random.default_rng(1)
    points, labels = moons(160)
    places = random.uniform(-3, 3, (50, 2))
    warm = kernel_svm(kernel, points, labels, C)
    for edit in ["drag", "drag", "leap", "relabel", "delete", "add", "pull", "drag"]:
        chosen, start = random.choice(np.flatnonzero(warm.alpha)), WarmStart(points, warm.alpha, C)
        points, labels = points.copy(), labels.copy()
        points[chosen] += {"drag": 0.05, "leap": 2}.get(edit, 0) * random.normal(size=2)
        labels[chosen] *= -1 if edit == "relabel" else 1
        if edit == "delete":
            points, labels = np.delete(points, chosen, axis=0), np.delete(labels, chosen)
        if edit == "add":
            points, labels = np.vstack([points, random.normal(size=2)]), np.append(labels, 1)
        C = 1.5 * C if edit == "pull" and C else C
        warm, cold = (kernel_svm(kernel, points, labels, C, each) for each in (start, None))
        np.testing.assert_allclose(warm.f(places), cold.f(places), rtol=1e-5, atol=1e-5)


def test_a_drag_gives_cvxpy_only_a_few_points(monkeypatch):
    points, labels = moons(500)
    start = WarmStart(points, kernel_svm(RBF(1), points, labels, 10).alpha, 10)
    dragged = np.argmax(start.alpha)
    sizes, solve_part = [], working_set.solve_part

    def counted(point, chosen, *arguments, **options):
        sizes.append(len(chosen))
        return solve_part(point, chosen, *arguments, **options)

    monkeypatch.setattr(working_set, "solve_part", counted)
    moved = points + 0.03 * (np.arange(500) == dragged)[:, None]
    assert_optimal(kernel_svm(RBF(1), moved, labels, 10, start), labels, 10)
    assert 0 < sum(sizes) < 150


def test_threads_get_their_own_answers():
    points, labels = moons(120)
    prices = [0.1, 1, 10, 100] * 3
    with ThreadPoolExecutor(4) as pool:
        fits = pool.map(lambda C: kernel_svm(RBF(1), points, labels, C), prices)
    for fit, C in zip(fits, prices, strict=True):
        assert_optimal(fit, labels, C)
