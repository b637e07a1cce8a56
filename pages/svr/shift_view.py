"""The view of the ε-shift: its picture, its numbers and what is said of them."""

from dataclasses import replace

import numpy as np

from figures.text import number
from figures.view import View
from geometry.arrays import Array
from geometry.window import Window
from pages.svr import lines, shift_marks, shift_text
from pages.svr.model import Solution
from pages.svr.settings import CLOSEST, HULLS, LINE, TUBE
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.shift import Bisector
from solvers.tubes import ON_EDGE, Tube
from teaching.marks import drawing, tubes


def shift_view(scene: Scene, window: Window, solution: Solution) -> View:
    thinnest, found = solution.thinnest, solution.found
    if isinstance(found, Bisector):
        return _bisected(scene, window, found, thinnest)
    if isinstance(found, ClosestPoints):
        view = _meeting(scene, window, found, thinnest)
    elif found == "empty":
        panels = shift_marks.panels(scene, window, {})
        view = drawing.unsolved("empty", panels, shift_text.why_empty(scene))
    else:
        return drawing.unsolved("failed", shift_marks.panels(scene, window, {}))
    view = replace(view, hint=shift_text.HINT)
    if shift_text.stage_of(scene) >= HULLS:
        return view
    message = shift_text.before_the_hulls(scene, thinnest)
    return replace(view, message=message, alarming=False, prediction=None, prominent=0)


def _meeting(scene: Scene, window: Window, meeting: ClosestPoints, thinnest: Tube) -> View:
    epsilon, mu = scene.settings["epsilon"], scene.settings["mu"]
    if mu < 1 or epsilon < thinnest.epsilon * (1 - ON_EDGE):
        panels = shift_marks.panels(scene, window, shift_marks.overlap_parts(meeting))
        return drawing.unsolved("overlap", panels, shift_text.why_overlapping(scene, thinnest))
    # At ε_min there is no gap to bisect, but a line still passes between the hulls.
    parts = shift_marks.touching_parts(scene, window, meeting, thinnest)
    return drawing.unsolved(
        "overlap",
        shift_marks.panels(scene, window, parts),
        shift_text.why_touching(scene),
        prediction=lines.prediction(scene, window, thinnest),
        readouts=lines.readouts(thinnest, scene.points),
        prominent=3 if shift_text.stage_of(scene) >= LINE else 0,
        values={"slope": thinnest.slope, "intercept": thinnest.intercept},
    )


def _bisected(scene: Scene, window: Window, found: Bisector, thinnest: Tube) -> View:
    points, fit, match = scene.points, found.tube, found.match
    matching = lines.matching_epsilon(found, thinnest)
    readouts = [
        ("distance $‖c − d‖$", number(found.hulls.distance)),
        *lines.readouts(fit, points),
        ("matching $ε′$", tubes.height(matching, points) if matching >= 0 else "none"),
    ]
    values = {"slope": fit.slope, "intercept": fit.intercept, "fitted": fit.fitted}
    values |= {"distance": found.hulls.distance, "matching_epsilon": match.epsilon}
    if match.C is not None and match.epsilon >= 0:
        readouts.append(("matching $C$", number(match.C)))
        values |= {"matching_C": match.C, "matching_intercept": match.intercept}
    parts = shift_marks.bisector_parts(scene, window, found, thinnest)
    return View(
        "solved",
        shift_marks.panels(scene, window, parts),
        message=shift_text.solved_message(scene, found, thinnest),
        summary=shift_text.summary(scene),
        hint=shift_text.HINT,
        readouts=readouts,
        # A number comes into sight with the stage that draws it.
        prominent={CLOSEST: 1, LINE: 3, TUBE: 4}.get(shift_text.stage_of(scene), 0),
        prediction=lines.prediction(scene, window, fit),
        values=values,
        certificate=fit.certificate,
        table=_table(scene, found),
    )


def _table(scene: Scene, found: Bisector) -> dict[str, Array | list[str]]:
    """Slacks and roles are those of the matching SVR, whose tube is the one with the rings."""
    points, fit, match = scene.points, found.tube, found.match
    up, down = np.split(np.where(found.hulls.weights > 1e-7, found.hulls.weights, 0), 2)
    table: dict[str, Array | list[str]] = {"weight in $c$": up, "weight in $d$": down}
    if match.epsilon >= 0:
        svr_fitted = fit.fitted + match.intercept - fit.intercept
        table |= tubes.tube_table(points, svr_fitted, match.epsilon)
    return table | {"$f(x)$": fit.fitted, "$t − f(x)$": points[:, 1] - fit.fitted}
