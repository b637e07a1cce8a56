"""The chosen stage's picture, with the numbers that every stage prints."""

from dataclasses import replace

import numpy as np

from figures.view import View
from geometry.window import Window
from pages.first_classifier import messages, stages
from pages.first_classifier.model import Solution
from pages.first_classifier.settings import Settings
from pages.first_classifier.sources import Flowers
from scenes.scene import Scene
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing
from teaching.marks.own_line import OwnLine

# A line that is so many times the points' extent away was drawn for other points.
_FAR = 20


def own_line_of(scene: Scene[Settings]) -> OwnLine:
    own = OwnLine.of(scene)
    near = Window.around(scene.points).enlarged(_FAR)
    if any(map(near.contains, own.grips.values())):
        return own
    return OwnLine.of(scene.with_settings(own_from=None, own_to=None))


def draw(scene: Scene[Settings], solution: Solution) -> View:
    if isinstance(solution, Unsolved):
        return drawing.unsolved(solution.status, [drawing.plane(scene)])
    best, own = solution.best, own_line_of(scene)
    # One window for all stages, so that the points stay where they are from one to the next.
    window = scene.window(solution.fresh[0], np.array([*own.grips.values()]))
    view = _stage_view(stages.Setup(scene, solution, own, window))
    values = {
        "own_mistakes": int(np.sum(own.distances <= 0)),
        "own_margin": own.margin,
        "source": "flowers" if isinstance(solution.source, Flowers) else "simulated",
        **view.values,
    }
    if best is None:
        message = messages.why_overlap(scene.settings.stage, view.message)
        predictor = query.line_predictor(scene, own.w, own.b)
        return replace(view, status="overlap", message=message, values=values, predictor=predictor)
    values = {
        "w": best.w,
        "b": best.b,
        "margin": best.width / 2,
        "decision": best.decision,
        **values,
    }
    # Whichever line colours the "?", `query_decision` goes with the printed w and b.
    printed, shown = query.by_line(scene, best.w, best.b), view.prediction
    prediction = None
    if printed and shown:
        prediction = shown._replace(value=printed.value)
    predictor = query.line_predictor(scene, best.w, best.b)
    return replace(view, values=values, predictor=predictor, prediction=prediction)


def _stage_view(setup: stages.Setup) -> View:
    """A stage that needs a separating line falls back on the first, if there is no such line."""
    best = setup.trained.best
    match setup.scene.settings.stage:
        case "rain":
            return stages.rain(setup)
        case "shake":
            return stages.shake(setup)
        case "many" if best:
            return stages.many_lines(setup, best)
        case "contest" if best:
            return stages.contest(setup, best)
        case "svm" if best:
            return stages.svm(setup, best)
        case _:
            return stages.own_line(setup)
