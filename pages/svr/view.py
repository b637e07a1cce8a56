"""The picture of a tube, by whichever method."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import View
from geometry.window import Window
from pages.svr import lines
from pages.svr.model import Solution
from pages.svr.settings import is_shift, method_of
from pages.svr.shift_view import shift_view
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.core import Status
from solvers.tubes import Standardised, Tube, least_squares
from teaching.marks import curves, drawing, tubes

_SUMMARIES = {
    "flattest": "The flattest line whose $ε$-tube holds the points.",
    "soft": "A line that is as flat as it can be, with a penalty for points outside its $ε$-tube.",
}


def draw(scene: Scene, solution: Solution | Status) -> View:
    if isinstance(solution, str):
        message = tubes.NO_POINTS if solution == "incomplete" else ""
        return drawing.unsolved(solution, [drawing.plane(scene, regression=True)], message)
    thinnest = solution.thinnest
    method_view = shift_view if is_shift(scene.settings) else _tube_view
    shown = method_view(scene, lines.window_of(scene, thinnest.epsilon), solution)
    return replace(
        shown,
        readouts=[*shown.readouts, ("$ε_{min}$", lines.least_epsilon(thinnest))],
        values={
            **shown.values,
            "epsilon_min": thinnest.epsilon,
            "least_squares": least_squares(scene.points),
        },
        scales=_scales(scene, thinnest),
    )


def _scales(scene: Scene, thinnest: Tube) -> dict[str, Scale]:
    points, data = scene.points, Standardised.of(scene.points)
    # A soft tube may be as thin as it likes.
    least = [] if method_of(scene.settings) == "soft" else [(thinnest.epsilon, "$ε_{min}$")]
    return {
        "epsilon": tubes.epsilon_scale(points, 0.6, *least),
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
            f"Raise $ε$ to $ε_{{min}}$ = {lines.least_epsilon(thinnest)}, "
            "or choose the method “soft tube”, which lets points out."
        )
        return drawing.unsolved("overlap", [lines.plane(scene, marks, window)], message)
    if not isinstance(fit, Tube):
        return drawing.unsolved("failed", [lines.plane(scene, [], window)])

    marks += lines.line(window, fit.slope, fit.intercept, roles.FIT)
    marks += lines.tube(window, points, fit) + tubes.rings(points, fit.beta)
    marks += tubes.slack_strokes(points, fit.fitted, epsilon)
    marks += lines.comparisons(window, points, thinnest)
    if scene.settings["slope_steps"]:
        marks += lines.slope_steps(points, fit)
    slack = tubes.slacks(points, fit.fitted, epsilon)
    readouts = [
        ("support vectors", phrase("# of #", np.count_nonzero(fit.beta), len(points))),
        *([("total slack", number(slack.sum()))] if soft else []),
        *lines.readouts(fit, points),
    ]
    if match:
        readouts.append(
            ("matching shift $ε$, cap $μ$", f"{number(match['epsilon'])}, {number(match['mu'], 3)}")
        )
    return View(
        "solved",
        [lines.plane(scene, marks, window)],
        summary=_SUMMARIES[scene.settings["method"]],
        message=_remark(scene, fit, int(np.count_nonzero(slack))),
        readouts=readouts,
        prediction=lines.prediction(scene, window, fit),
        values={"slope": fit.slope, "intercept": fit.intercept, "fitted": fit.fitted}
        | {"beta": fit.beta, "slack": slack},
        certificate=fit.certificate,
        table={"$β$": fit.beta, **tubes.tube_table(points, fit.fitted, epsilon)},
    )


def _remark(scene: Scene, fit: Tube, outside: int) -> str:
    if roles.TUBE.name in scene.hidden:
        return "For any $x$, the height of the line is the prediction $f(x)$."
    if not fit.beta.any():
        return (
            "A level tube already holds every point, so the slope is 0 and there is no support "
            "vector. The line lies halfway between the highest and the lowest point."
        )
    if scene.settings["method"] == "flattest":
        return "The tube turns as flat as it can, until the ringed points stop it."
    if not outside:
        return "Every point is in the tube, and no flatter tube could hold them all."
    count = "One point is" if outside == 1 else f"{outside:,} points are"
    return f"{count} outside the tube. Only the points with rings pull on the line."
