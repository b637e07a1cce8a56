"""The side panels: the four runs' distances from the optimum, every α, and SMO's box."""

from collections.abc import Mapping

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number
from figures.theme import Look
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.algorithms.model import Course, Solution
from pages.algorithms.settings import NAMES, Algorithm
from solvers.algorithms.runs import ARRIVED
from teaching.marks import drawing
from teaching.optional import optional_panel

WORKING = Role("working", "worked on", "alert-ring")
OPTIMUM = Role("optimum", "cvxpy's optimum", "second-dashed")
STEP = Role("step", "", "accent")
BOX = Role("box", "", "hull")
SEGMENT = Role("box", "", "line")
UNCLIPPED = Role("unclipped", "", "cross")
_LOOKS: dict[Algorithm, Look] = {
    "gradient": "third-dotted",
    "decomposition": "accent-dashed",
    "smo": "second",
    "nearest": "slack",
}


def _step_axis(steps: Array) -> Array:
    """A logarithmic axis, with step 0 at a place that a click rounds to 0."""
    return np.log10(np.maximum(steps, 0.45))


@optional_panel("the chart", "distance")
def distance_chart(
    runs: Mapping[Algorithm, Course], chosen: Algorithm, step: int, limit: int
) -> Panel:
    floor = np.log10(ARRIVED)
    window = Window(-0.45, float(np.log10(limit)) + 0.1, floor - 0.6, 0.7)
    marks: list[Mark] = []
    for name in NAMES:
        if name not in runs:
            continue
        run = runs[name]
        heights = np.log10(np.maximum(run.distances, ARRIVED))
        curve = np.column_stack([_step_axis(np.arange(run.steps + 1.0)), heights])
        role = Role(f"run-{name}", NAMES[name], _LOOKS[name])
        marks.append(Path(role, curve))
        if not marks[-1].style.dash:  # In greyscale a legend cannot tell the solid curves apart.
            marks.append(Label(role, curve[-1], NAMES[name]))
        if name == chosen:
            now = curve[step, 0]
            marks += [Points(STEP, curve[[step]])]
            marks += [Path(roles.GUIDE, np.array([[now, window.bottom], [now, window.top]]))]
    steps = np.array([0.0, 1, 3, 10, 30, 100, 300, 1000, 3000])
    across = [(float(at), number(k)) for at, k in zip(_step_axis(steps), steps, strict=True)]
    up = [(-8.0, "10⁻⁸"), (-6.0, "10⁻⁶"), (-4.0, "10⁻⁴"), (-2.0, "10⁻²"), (0.0, "1")]
    return Panel(
        "distance",
        "Distance from the optimum",
        marks,
        window=window,
        axis_names=("step", "$(D_{opt} − D)/D_{opt}$"),
        equal=False,
        log=(True, True),
        ticks=([tick for tick in across if tick[0] < window.right], up),
        picks=("step", None),
        below=True,
    )


def alpha_chart(solution: Solution, course: Course) -> Panel:
    race, iterate = solution.race, solution.now
    labels, C = race.labels, race.C
    places = np.arange(1.0, len(labels) + 1)
    tops = np.column_stack([places, np.abs(iterate.g)])
    highest = max(race.best.alpha.max(), course.highest, tops[:, 1].max())
    if highest > C / 2:
        highest = C
    window = Window(0, len(labels) + 1, -0.1 * highest, 1.25 * highest)
    goals = np.column_stack([places, race.best.alpha])
    stems = np.stack([tops * [1, 0], tops], axis=1)
    marks: list[Mark] = [
        *(Segments(Role("stems", "", "thin"), stems[labels == y], of=y) for y in (1, -1)),
        Segments(
            Role(OPTIMUM.name, "", "second"),
            np.stack([goals - [0.5, 0], goals + [0.5, 0]], axis=1),
        ),
        *drawing.class_points(tops, labels),
    ]
    if window.top > C:
        marks += [Path(roles.GUIDE, np.array([[window.left, C], [window.right, C]]))]
        marks += [
            Label(roles.GUIDE, np.array([window.centre[0], 1.15 * C]), "cap $C$", centred=True)
        ]
    if iterate.working is not None:
        marks.append(Points(WORKING, tops[iterate.working]))
    point_ticks = None
    if len(labels) < 10:
        point_ticks = [(float(k), str(k)) for k in range(1, len(labels) + 1)]
    return Panel(
        "detail",
        "Each $α$, and a dash at its optimum",
        marks,
        window=window,
        axis_names=("point $i$", "$α_i$"),
        equal=False,
        ticks=(point_ticks, None),
    )


def pair_box(solution: Solution) -> Panel:
    """The square 0 ≤ αᵢ, αⱼ ≤ C, the segment on which Σαy stays 0, and the step along it."""
    C, iterate = solution.race.C, solution.now
    box = Window(0, C, 0, C).corners
    if iterate.working is None:
        note = Label(roles.NOTE, np.array([C, C]) / 2, "no pair yet", centred=True)
        return _box_panel([Polygon(BOX, box), note], C, C)
    pair = iterate.working
    before, after = np.abs(solution.before.g[pair]), np.abs(iterate.g[pair])
    direction = solution.race.labels[pair] * [1, -1]
    # Under a large C the whole step would vanish in a corner of the box.
    largest = max(*before, *after)
    side = C if largest > C / 8 else 2 * largest
    reach = np.sort(np.array([-before, C - before]) * direction, axis=0)
    ends = np.clip([reach[0].max(), reach[1].min()], -8 * side, 8 * side)
    marks: list[Mark] = [
        Polygon(BOX, np.minimum(box, 8 * side)),
        Path(SEGMENT, before + np.outer(ends, direction)),
        Path(STEP, np.array([before, after]), arrow=True),
        Points(roles.POINTS, before[None]),
    ]
    if iterate.wanted > iterate.taken:
        beyond = min(iterate.wanted - iterate.taken, 0.3 * side)
        top = after + beyond * direction
        in_sight = beyond < 0.3 * side
        marks.append(Path(roles.GUIDE, np.array([after, top]), arrow=not in_sight))
        if in_sight:
            marks.append(Points(UNCLIPPED, top[None]))
        marks.append(Label(UNCLIPPED, top, "unclipped"))
    marks += [Label(roles.NOTE, before, "before"), Label(STEP, after, "after")]
    return _box_panel(marks, side, C)


def _box_panel(marks: list[Mark], side: float, C: float) -> Panel:
    ticks = [(0.0, "0"), (C, "$C$")] if side == C else None
    return Panel(
        "detail",
        "The pair's box and segment",
        marks,
        window=Window(-0.38 * side, 1.38 * side, -0.38 * side, 1.38 * side),
        axis_names=("$α_i$", "$α_j$"),
        ticks=(ticks, ticks),
    )
