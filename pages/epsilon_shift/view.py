"""The view of the ε-shift: its picture, its numbers and what is said of them."""

from dataclasses import replace

import numpy as np

from figures.text import number
from figures.view import Predictor, View
from geometry.arrays import Array
from geometry.window import Window
from pages.epsilon_shift import lines, marks, messages
from pages.epsilon_shift.model import Baselines, Solution
from pages.epsilon_shift.settings import CLOSEST, HULLS, LINE, TUBE, ShiftSettings
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.closest_points import ClosestPoints
from solvers.numerics.scaling import Standardised
from solvers.results import Status, Unsolved
from solvers.shift import Bisector
from solvers.tolerances import ON_EDGE
from solvers.tubes import Tube
from teaching.marks import curves, drawing, tubes


def draw(scene: Scene[ShiftSettings], solution: Solution | Unsolved) -> View:
    if isinstance(solution, Unsolved):
        return without_baselines(scene, solution.status)
    reach = max(solution.baselines.thinnest.epsilon, scene.settings.epsilon)
    window = lines.window_with_copies(scene, reach, equal=not scene.stretch)
    return with_baselines(_outcome_view(scene, window, solution), scene.points, solution.baselines)


def without_baselines(scene: Scene[ShiftSettings], status: Status) -> View:
    """There are no points, or not even the thinnest tube was found."""
    message = tubes.NO_POINTS if status == "incomplete" else ""
    return drawing.unsolved(status, [drawing.plane(scene, regression=True)], message)


def with_baselines(
    view: View, points: Array, baselines: Baselines, mark_least_epsilon: bool = True
) -> View:
    """With what the shift and the tubes of `svr` all have: ε_min, least squares, slider ranges."""
    thinnest = baselines.thinnest
    slider_marks = [(thinnest.epsilon, "$ε_{min}$")] if mark_least_epsilon else []
    units = Standardised.of(points)
    return replace(
        view,
        readouts=[*view.readouts, ("$ε_{min}$", lines.least_epsilon(thinnest))],
        values={
            **view.values,
            "epsilon_min": thinnest.epsilon,
            "least_squares": baselines.least_squares,
        },
        scales={
            "epsilon": tubes.epsilon_scale(points, 0.6, *slider_marks),
            "mu": Scale(1 / max(len(points), 2), 1),
            "C": curves.decades_around(units.slope_unit / units.x_unit, 3, 2),
        },
    )


def _outcome_view(scene: Scene[ShiftSettings], window: Window, solution: Solution) -> View:
    baselines, outcome = solution
    if isinstance(outcome, Bisector):
        return _bisected(scene, window, outcome, baselines)
    if isinstance(outcome, ClosestPoints):
        view = _meeting(scene, window, outcome, baselines.thinnest)
    elif outcome.status == "empty":
        view = drawing.unsolved("empty", marks.panels(scene, window, {}), messages.why_empty(scene))
    else:
        return drawing.unsolved("failed", marks.panels(scene, window, {}))
    view = replace(view, hint=messages.HINT)
    if scene.settings.stage_shown >= HULLS:
        return view
    message = messages.before_the_hulls(scene, baselines.thinnest)
    return replace(
        view, message=message, alarming=False, predictor=None, prediction=None, prominent=0
    )


def _meeting(
    scene: Scene[ShiftSettings], window: Window, meeting: ClosestPoints, thinnest: Tube
) -> View:
    epsilon, mu = scene.settings.epsilon, scene.settings.mu
    if mu < 1 or epsilon < thinnest.epsilon * (1 - ON_EDGE):
        panels = marks.panels(scene, window, marks.overlap_parts(meeting))
        return drawing.unsolved("overlap", panels, messages.why_overlapping(scene, thinnest))
    # At ε_min there is no gap to bisect, but a line still passes between the hulls.
    parts = marks.touching_parts(scene, window, meeting, thinnest)
    return drawing.unsolved(
        "overlap",
        marks.panels(scene, window, parts),
        messages.why_touching(scene),
        predictor=Predictor(thinnest.f),
        prediction=lines.prediction(scene, window, thinnest),
        readouts=lines.readouts(thinnest, scene.points),
        prominent=3 if scene.settings.stage_shown >= LINE else 0,
        values={"slope": thinnest.slope, "intercept": thinnest.intercept},
    )


def _bisected(
    scene: Scene[ShiftSettings], window: Window, bisector: Bisector, baselines: Baselines
) -> View:
    thinnest = baselines.thinnest
    points, fit, match = scene.points, bisector.tube, bisector.match
    matching = lines.matching_epsilon(bisector, thinnest)
    height = tubes.height(matching, points) if matching >= 0 else "none"
    if height == lines.least_epsilon(thinnest):
        # The same digits, which can then become the same fraction.
        height = lines.least_epsilon(thinnest)
    readouts = [
        ("distance $‖c − d‖$", number(bisector.hulls.distance)),
        *lines.readouts(fit, points),
        ("matching $ε′$", height),
    ]
    values = {"slope": fit.slope, "intercept": fit.intercept, "fitted": fit.fitted}
    values |= {"distance": bisector.hulls.distance, "matching_epsilon": match.epsilon}
    if match.C is not None and match.epsilon >= 0:
        readouts.append(("matching $C$", number(match.C)))
        values |= {"matching_C": match.C, "matching_intercept": match.intercept}
    parts = marks.bisector_parts(scene, window, bisector, baselines)
    return View(
        "solved",
        marks.panels(scene, window, parts),
        message=messages.solved_message(scene, bisector, thinnest),
        summary=messages.summary(scene),
        hint=messages.HINT,
        readouts=readouts,
        # A number comes into sight with the stage that draws it.
        prominent={CLOSEST: 1, LINE: 3, TUBE: 4}.get(scene.settings.stage_shown, 0),
        predictor=Predictor(fit.f),
        prediction=lines.prediction(scene, window, fit),
        values=values,
        certificate=fit.certificate,
        table=_table(scene, bisector),
    )


def _table(scene: Scene[ShiftSettings], bisector: Bisector) -> dict[str, Array | list[str]]:
    """Slacks and roles are those of the matching SVR, whose tube is the one with the rings."""
    points, fit, match = scene.points, bisector.tube, bisector.match
    up, down = np.split(np.where(bisector.hulls.weights > 1e-7, bisector.hulls.weights, 0), 2)
    table: dict[str, Array | list[str]] = {"weight in $c$": up, "weight in $d$": down}
    if match.epsilon >= 0:
        svr_fitted = fit.fitted + match.intercept - fit.intercept
        table |= tubes.tube_table(points, svr_fitted, match.epsilon)
    return table | {"$f(x)$": fit.fitted, "$t − f(x)$": points[:, 1] - fit.fitted}
