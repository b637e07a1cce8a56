"""The walk of c and d through their reduced hulls, in the plane or in a shadow of feature space."""

import numpy as np
from scipy.linalg import eigh

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.arrays import Array, Integers
from geometry.window import Window
from pages.algorithms.race import Race
from solvers.iterative.dual import Iterate
from solvers.iterative.runs import Run
from teaching import drawing
from teaching.memo import Memo

TRAIL = Role("trail", "", "thin")
ENDS = Role("ends", "", "accent")
TARGET = Role("target", "", "cross")
_TRAIL_STEPS = 200
_shadows: Memo[Array] = Memo()


def ends(at: Array, labels: Integers, iterate: Iterate) -> Array:
    """(2, d): c and d, as mixtures of the places `at`."""
    weights = np.abs(iterate.g) * [labels == 1, labels == -1]
    return np.asarray(weights @ at / weights.sum(axis=1, keepdims=True))


def walk_marks(at: Array, race: Race, run: Run, step: int) -> list[Mark]:
    labels, iterate = race.scene.labels, run.iterates[step]
    shown = run.iterates[max(0, step - _TRAIL_STEPS) : step + 1]
    trails = np.array([ends(at, labels, each) for each in shown])
    marks = drawing.hulls(at, labels, race.mu, roles.REDUCED_HULL)
    marks += [Path(TRAIL, trails[:, side], of=y) for side, y in enumerate((1, -1))]
    marks += drawing.closest_pair(trails[-1, 0], trails[-1, 1], ENDS)
    if iterate.working is not None:
        origin, reached = trails[-2:, int(labels[iterate.working[0]] < 0)]
        target = origin + (reached - origin) / iterate.taken
        marks += [
            Path(roles.GUIDE, np.array([reached, target])),
            Points(TARGET, target[None]),
            Label(TARGET, target, "extreme point"),
        ]
    return marks


def shadow_panel(race: Race, run: Run, step: int) -> Panel:
    at = _shadows.get(race.scene.key("kernel", "C"), lambda: shadow(race))
    return Panel(
        "detail",
        "Feature space, projected",
        [*walk_marks(at, race, run, step), *drawing.class_points(at, race.scene.labels)],
        window=Window.around(at, padding=0.08),
        axis_names=("along the optimal $w$", "widest direction across"),
    )


def shadow(race: Race) -> Array:
    """(n, 2): φ(xᵢ) along the optimal w and along the widest direction at a right angle to it."""
    gram, best = race.dual.K, race.best
    along = np.zeros(len(gram)) if best.flat else gram @ best.coefficients / best.norm
    last = len(gram) - 1
    value, vector = eigh(gram - np.outer(along, along), subset_by_index=(last, last))
    across = vector[:, 0] * np.sqrt(max(value[0], 0))
    # The sign is fixed, so that the picture does not flip while a point is dragged.
    return np.column_stack([along, across if np.sum(across**3) >= 0 else -across])
