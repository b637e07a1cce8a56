"""The walk of c and d through their reduced hulls, in the plane or in a shadow of feature space."""

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.window import Window
from pages.algorithms.model import Solution
from teaching.marks import drawing

TRAIL = Role("trail", "", "thin")
ENDS = Role("ends", "", "accent")
TARGET = Role("target", "", "cross")


def walk_marks(solution: Solution) -> list[Mark]:
    labels, iterate, trails = solution.race.labels, solution.now, solution.trails
    assert trails is not None and solution.places is not None
    marks = drawing.hulls(solution.places, labels, solution.race.mu, roles.REDUCED_HULL)
    marks += [Path(TRAIL, trails[:, side], of=y) for side, y in enumerate((1, -1))]
    marks += drawing.closest_pair(trails[-1, 0], trails[-1, 1], ENDS)
    if iterate.working is not None:
        moved = 0 if labels[iterate.working[0]] > 0 else 1  # c or d
        origin, reached = trails[-2:, moved]
        target = origin + (reached - origin) / iterate.taken
        marks += [
            Path(roles.GUIDE, np.array([reached, target])),
            Points(TARGET, target[None]),
            Label(TARGET, target, "extreme point"),
        ]
    return marks


def shadow_panel(solution: Solution) -> Panel:
    assert solution.places is not None
    return Panel(
        "detail",
        "Feature space, projected",
        [*walk_marks(solution), *drawing.class_points(solution.places, solution.race.labels)],
        window=Window.around(solution.places, padding=0.08),
        axis_names=("along the optimal $w$", "widest direction across"),
    )
