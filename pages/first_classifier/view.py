"""The chosen stage's picture, with the numbers that every stage prints."""

from dataclasses import replace

import numpy as np

from figures.view import View
from geometry.window import Window
from pages.first_classifier import stages
from pages.first_classifier.model import Solution
from pages.first_classifier.sources import Flowers
from scenes.scene import Scene
from teaching import query
from teaching.marks import drawing
from teaching.marks.own_line import OwnLine

_FOR_ANY_POINTS = {"draw": stages.own_line, "rain": stages.rain, "shake": stages.shake}
_FOR_SEPARABLE_POINTS = {"many": stages.many_lines, "contest": stages.contest, "svm": stages.svm}
# A line that is so many times the points' extent away was drawn for other points.
_FAR = 20


def own_line_of(scene: Scene) -> OwnLine:
    own, near = OwnLine.of(scene), Window.around(scene.points).enlarged(_FAR)
    if any(map(near.contains, own.grips.values())):
        return own
    return OwnLine.of(scene.with_settings(own_from=None, own_to=None))


def draw(scene: Scene, solution: Solution) -> View:
    if isinstance(solution, str):
        return drawing.unsolved(solution, [drawing.plane(scene)])
    stage, best, own = scene.settings["stage"], solution.best, own_line_of(scene)
    # One window for all stages, so that the points stay where they are from one to the next.
    window = scene.window(solution.fresh[0], np.array([*own.grips.values()]))
    setup = stages.Setup(scene, solution, own, window)
    if best and stage in _FOR_SEPARABLE_POINTS:
        view = _FOR_SEPARABLE_POINTS[stage](setup, best)
    else:
        view = _FOR_ANY_POINTS.get(stage, stages.own_line)(setup)
    values = {
        "own_mistakes": int(np.sum(own.distances <= 0)),
        "own_margin": own.margin,
        "source": "flowers" if isinstance(solution.source, Flowers) else "simulated",
        **view.values,
    }
    if best is None:
        message = "No straight line separates these classes: every line makes a mistake. "
        message += view.message if stage == "rain" else "The soft margin lesson deals with that."
        return replace(view, status="overlap", message=message, values=values)
    values = {
        "w": best.w,
        "b": best.b,
        "margin": best.width / 2,
        "decision": best.decision,
    } | values
    # Whichever line colours the "?", `query_decision` goes with the printed w and b.
    printed, shown = query.by_line(scene, best.w, best.b), view.prediction
    prediction = (
        printed
        and shown
        and shown._replace(value=printed.value, f=printed.f, classify=printed.classify)
    )
    return replace(view, values=values, prediction=prediction)
