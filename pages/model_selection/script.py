"""The search as a programme, in scikit-learn alone."""

import inspect

from figures.text import plain
from geometry.kernel_base import KernelOverflow
from pages.model_selection.folds import TEST_FOLDS, too_few_points
from pages.model_selection.settings import Settings
from scenes.scene import Scene
from solvers.selection.splits import Split, nested, splits
from teaching.export.scripts import literal, script, stop

_IMPORTS = """from __future__ import annotations

from typing import NamedTuple

from sklearn.svm import SVC"""
_SEARCH = """
{grid}
search, test = splits(y, 1, {seed}, folds={test_folds})[0]
folds = nested(search, y, {splits}, {seed})
classes = np.unique(y)


def hits(K, C, train, held_out):
    \"\"\"One machine for each class against the rest. Two classes need only one.\"\"\"
    f = [
        SVC(C=C, kernel="precomputed", tol=1e-3 * min(1, C * K.diagonal().mean()), max_iter=10**6)
        .fit(K[np.ix_(train, train)], y[train] == label)
        .decision_function(K[np.ix_(held_out, train)])
        for label in (classes[1:] if len(classes) == 2 else classes)
    ]
    winners = np.argmax([-f[0], f[0]] if len(f) == 1 else f, axis=0)
    return int(np.sum(classes[winners] == y[held_out]))


# Centring K changes no f, and keeps digits.
H = np.eye(len(X)) - 1 / len(X)
{kernel}
held_out = sum(len(fold.test) for fold in folds)
accuracy = np.array(
    [[sum(hits(K, C, *fold) for fold in folds) / held_out for C in grid_C] for K in grams]
)
column, row = np.unravel_index(accuracy.T.argmax(), accuracy.T.shape)
print("best_C =", grid_C[column])
{print_gamma}print("best_cross_validated =", accuracy[row, column])
print("test_accuracy =", hits(grams[row], grid_C[column], search, test) / len(test))
"""
_RBF = """r2 = ((X[:, None] - X[None]) ** 2).sum(axis=2)
grams = [H @ np.exp(-gamma * r2) @ H for gamma in grid_gamma]"""


def write_script(scene: Scene[Settings]) -> str:
    if reason := too_few_points(scene):
        return stop(plain(reason))
    try:
        grid = scene.settings.grid_for(scene.points)
    except KernelOverflow as overflow:
        return stop(plain(str(overflow)))
    grid_lines = literal("grid_C", grid.C)
    if grid.fixed_kernel:
        kernel = f"\n\n{grid.fixed_kernel.source()}\n\n\ngrams = [H @ k(X, X) @ H]"
        print_gamma = ""
    else:
        grid_lines += "\n" + literal("grid_gamma", grid.gamma)
        kernel = _RBF
        print_gamma = 'print("best_gamma =", grid_gamma[row])\n'
    search = _SEARCH.format(
        grid=grid_lines,
        seed=scene.settings.seed,
        splits=scene.settings.splits,
        test_folds=TEST_FOLDS,
        kernel=kernel,
        print_gamma=print_gamma,
    )
    parts = [*(inspect.getsource(each) for each in (Split, splits, nested)), search]
    body = "\n\n\n".join(part.strip() for part in parts)
    return script(scene, "A cross-validated search, and the test of its winner.", body, _IMPORTS)
