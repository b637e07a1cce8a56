"""What holds for every model: its records, its tolerances and the reuse of compiled problems."""

import ast
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.svm import SVC, SVR

import solvers
from geometry.kernels import RBF, Linear
from solvers import tolerances
from solvers.hard_margin import hard_margin
from solvers.kernel_svm import kernel_svm
from solvers.kernel_svr import kernel_svr
from solvers.lifted_svm import lifted_svm
from solvers.linear_losses import classifier
from solvers.results import Unsolved
from solvers.roles import ON_MARGIN, OUTSIDE
from solvers.soft_margin import primal, soft_margin

SOURCES = {path: path.read_text("utf-8") for path in Path(solvers.__file__).parent.rglob("*.py")}
LINEAR = {
    "hard": lambda x, y: hard_margin(x, y),
    "soft": lambda x, y: soft_margin(x, y, 100.0),
    "lifted": lambda x, y: lifted_svm(x, y, None),
    "hinge loss": lambda x, y: classifier(x, y, 100.0, "hinge"),
    "kernel": lambda x, y: kernel_svm(Linear(), x, y, None),
}


def two_clouds(features):
    random, labels = np.random.default_rng(features), np.repeat([1, -1], 10)
    points = random.normal(size=(20, features)) + 4 * labels[:, None] / features**0.5
    return points, labels, 3 * random.normal(size=(7, features))


@pytest.mark.parametrize("features", [1, 3, 1000])
@pytest.mark.parametrize("model", LINEAR)
def test_one_classifier_serves_any_number_of_features(model, features):
    points, labels, new = two_clouds(features)
    theirs = SVC(kernel="linear", C=1e6, tol=1e-10).fit(points, labels)
    fit = LINEAR[model](points, labels)
    assert fit.status == "solved" and fit.certificate.passed
    assert_allclose(fit.f(new), theirs.decision_function(new), atol=1e-4)
    assert fit.predict(new).tolist() == theirs.predict(new).tolist()
    assert fit.width == pytest.approx(2 / np.linalg.norm(theirs.coef_), rel=1e-4)
    assert fit.roles == [ON_MARGIN if i in theirs.support_ else OUTSIDE for i in range(20)]
    # The unit normal points from d to c, which are one width apart.
    assert_allclose(fit.width * fit.normal @ points, fit.hull_weights * labels @ points, atol=1e-8)


def test_a_kernel_tube_takes_several_features():
    points, _, new = two_clouds(3)
    targets = np.sin(points[:, 0])
    theirs = SVR(gamma=0.2, C=3, epsilon=0.1, tol=1e-9).fit(points, targets)
    ours = kernel_svr(RBF(0.2), np.column_stack([points, targets]), 3, 0.1)
    assert_allclose(ours.f(new), theirs.predict(new), atol=1e-4)


@pytest.mark.parametrize("model", LINEAR)
def test_a_failure_is_a_record_with_a_reason(model):
    found = LINEAR[model](np.eye(2), np.array([1, 1]))
    assert found == Unsolved("incomplete", "There must be points of both classes.")


def test_a_compiled_problem_serves_other_points_but_not_other_labels():
    points, labels, _ = two_clouds(2)
    form = np.ones(20), "squared", "linear"
    first = primal(points, labels, *form).problem
    assert primal(2 * points, labels, *form).problem is first
    assert primal(points, -labels, *form).problem is not first


def test_no_tolerance_is_written_in_place():
    small = {
        (path.name, node.value)
        for path, source in SOURCES.items()
        if path.name != "tolerances.py" and path.parent.name != "algorithms"
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Constant) and isinstance(node.value, float)
        if 0 < node.value < 0.001
    }
    assert not small


def test_every_tolerance_is_used():
    code = "".join(SOURCES.values())
    assert not [name for name in vars(tolerances) if name.isupper() and f".{name}" not in code]
