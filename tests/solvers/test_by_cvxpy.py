"""cvxpy finds every optimum: no polish or warm start answers without it."""

import subprocess
import sys
from dataclasses import replace

import pytest
from cvxpy.reductions.solution import failure_solution
from cvxpy.reductions.solvers.solving_chain import SolvingChain

from geometry.kernels import RBF, Polynomial
from pages import all_lessons
from scenes.presets import IRIS, MOONS
from solvers.kernel_svm import kernel_svm
from solvers.numerics import working_set
from solvers.numerics.dual import WHOLE_UP_TO
from solvers.numerics.warm_start import WarmStart
from teaching.answer import answer

LESSONS = all_lessons()
SOLVING = ["max-margin", "closest-points", "soft-margin", "svr", "lift", "kernel-svm", "kernel-svr"]


def break_cvxpy(monkeypatch):
    monkeypatch.setattr(SolvingChain, "invert", lambda *_: failure_solution("solver_error"))


@pytest.mark.parametrize(
    ("name", "settings"),
    [(name, {}) for name in SOLVING]
    + [
        ("function-space", {"weights": "solved", "loss": loss})
        for loss in ("squared", "hinge", "logistic")
    ],
)
def test_without_cvxpy_there_is_no_answer(name, settings, monkeypatch):
    break_cvxpy(monkeypatch)
    scene = LESSONS[name].scene(**settings)
    # Points that no other test has solved, and no cache holds.
    assert answer(LESSONS[name], replace(scene, points=scene.points * 1.0123)).status == "failed"


def test_a_warm_start_is_no_answer_without_cvxpy(monkeypatch):
    points, labels = replace(MOONS, size=300).sample()
    fit = kernel_svm(RBF(1), points, labels, 10)
    assert fit.status == "solved"
    break_cvxpy(monkeypatch)
    assert (
        kernel_svm(RBF(1), points, labels, 10, WarmStart(points, fit.alpha, 10)).status == "failed"
    )


def test_features_give_no_answer_without_cvxpy(monkeypatch):
    break_cvxpy(monkeypatch)
    assert kernel_svm(Polynomial(8, 1), *IRIS.sample(), 1).status == "failed"


def test_a_small_dual_needs_no_working_set(monkeypatch):
    monkeypatch.delattr(working_set, "optimum")
    assert kernel_svm(RBF(1), *replace(MOONS, size=WHOLE_UP_TO).sample(), 10).status == "solved"


def test_importing_the_solvers_adds_no_warnings_filter():
    code = (
        "import warnings, cvxpy; before = list(warnings.filters); "
        "import solvers.numerics.programs; assert warnings.filters == before"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
