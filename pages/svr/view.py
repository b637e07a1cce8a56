"""The picture of a tube, by whichever method."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import View
from geometry.arrays import Array
from geometry.window import Window
from pages.svr import lines
from pages.svr.model import Solution
from pages.svr.shift_view import shift_view
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.core import Status
from solvers.tubes import Standardised, Tube, least_squares
from teaching import curves, drawing, tubes


def draw(scene: Scene, solution: Solution | Status) -> View:
    if isinstance(solution, str):
        message = tubes.NO_POINTS if solution == "incomplete" else ""
        return drawing.unsolved(solution, [drawing.plane(scene, regression=True)], message)
    thinnest = solution.thinnest
    method_view = shift_view if scene.settings["method"] == "shift" else _tube_view
    shown = method_view(scene, lines.window_of(scene, thinnest.epsilon), solution)
    return replace(
        shown,
        readouts=[*shown.readouts, ("$ε_{min}$", lines.least_epsilon(thinnest))],
        values={
            **shown.values,
            "epsilon_min": thinnest.epsilon,
            "least_squares": least_squares(scene.points),
        },
        scales=_scales(scene.points, thinnest),
    )


def _scales(points: Array, thinnest: Tube) -> dict[str, Scale]:
    data = Standardised.of(points)
    return {
        "epsilon": tubes.epsilon_scale(points, 0.6, (thinnest.epsilon, "$ε_{min}$")),
        "mu": Scale(1 / max(len(points), 2), 1),
        "C": curves.decades_around(data.slope_unit / data.x_unit, 3, 2),
    }


def _tube_view(scene: Scene, window: Window, solution: Solution) -> View:
    points, epsilon = scene.points, scene.settings["epsilon"]
    soft, (thinnest, fit, match) = scene.settings["method"] == "soft", solution
    marks: list[Mark] = []
    if not soft:
        marks += tubes.copies(points, epsilon)
        marks += tubes.hulls(points, epsilon, role=roles.FULL_HULL)
    if fit == "overlap":
        marks += lines.thinnest_marks(window, thinnest, lines.NEEDED_TUBE)
        message = (
            "No tube this thin holds every point: the hulls of Up and Down overlap. "
            f"The thinnest that does has $ε_{{min}}$ = {lines.least_epsilon(thinnest)}. "
            "Raise $ε$, or let points out with the soft tube."
        )
        return drawing.unsolved("overlap", [lines.plane(scene, marks, window)], message)
    if not isinstance(fit, Tube):
        return drawing.unsolved("failed", [lines.plane(scene, [], window)])

    marks += lines.line(window, fit.slope, fit.intercept, roles.FIT)
    marks += lines.tube(window, points, fit) + tubes.rings(points, fit.beta)
    marks += tubes.slack_strokes(points, fit.fitted, epsilon)
    marks += lines.comparisons(window, points, thinnest)
    slack = tubes.slacks(points, fit.fitted, epsilon)
    readouts = [
        *lines.readouts(fit, points),
        ("support vectors", str(np.count_nonzero(fit.beta))),
        *([("total slack $Σξ_i$", number(slack.sum()))] if soft else []),
    ]
    if match:
        readouts.append(
            ("shift's $ε$, $μ$", f"{number(match['epsilon'])}, {number(match['mu'], 3)}")
        )
    return View(
        "solved",
        [lines.plane(scene, marks, window)],
        summary="The flattest line whose $ε$-tube holds the points"
        + (", or pays for those outside it." if soft else "."),
        message=_remark(fit, soft, int(np.count_nonzero(slack))),
        readouts=readouts,
        values={"slope": fit.slope, "intercept": fit.intercept, "fitted": fit.fitted}
        | {"beta": fit.beta, "slack": slack},
        certificate=fit.certificate,
        table={"$β$": fit.beta, **tubes.tube_table(points, fit.fitted, epsilon)},
    )


def _remark(fit: Tube, soft: bool, outside: int) -> str:
    if not fit.beta.any():
        return (
            "A level tube already holds every point, so $a = 0$, there is no support vector and "
            "no shift matches. Of all level lines that would do, this is the middle one."
        )
    if not soft:
        return (
            "The tube turns as flat as it can, until the two ringed points stop it. "
            "The line then touches both hulls, so it is not their bisector."
        )
    if not outside:
        return "At this $C$ no point is worth letting out, so this is also the flattest tube."
    return (
        f"Points outside the tube ({outside} here) each pull with the same force, $|β| = C$, "
        "however far out they are. Points inside it do not pull at all."
    )
