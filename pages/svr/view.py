"""The picture of a tube. The method "shift" is drawn by the lesson `epsilon-shift`."""

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number
from figures.view import Predictor, View
from geometry.arrays import Array
from pages.epsilon_shift import lines
from pages.epsilon_shift import view as shift
from pages.svr import messages
from pages.svr.marks import NEEDED_TUBE, plane, slope_steps, window_of
from pages.svr.model import MatchingShift, Solution, TubeSolution
from pages.svr.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.results import Unsolved
from solvers.tubes import Tube
from teaching.marks import drawing, tubes


def draw(scene: Scene[Settings], solution: Solution) -> View:
    if isinstance(solution, Unsolved):
        return shift.without_baselines(scene, solution.status)
    if not isinstance(solution, TubeSolution):
        return shift.draw(scene, solution)
    return shift.with_baselines(
        _tube_view(scene, solution),
        scene.points,
        solution.baselines,
        # A soft tube may be as thin as it likes.
        mark_least_epsilon=scene.settings.method != "soft",
    )


def _tube_view(scene: Scene[Settings], solution: TubeSolution) -> View:
    points, epsilon = scene.points, scene.settings.epsilon
    baselines, fit, match = solution
    window = window_of(scene, baselines.thinnest)
    marks: list[Mark] = []
    if scene.settings.method == "flattest":
        marks += tubes.copies(points, epsilon)
        marks += tubes.hulls(points, epsilon, role=roles.FULL_HULL)
    if isinstance(fit, Unsolved) and fit.status == "overlap":
        marks += lines.thinnest_marks(window, baselines.thinnest, NEEDED_TUBE)
        message = messages.why_overlap(baselines.thinnest)
        return drawing.unsolved("overlap", [plane(scene, marks, window)], message)
    if isinstance(fit, Unsolved):
        return drawing.unsolved("failed", [plane(scene, [], window)])

    marks += lines.line(window, fit.slope, fit.intercept, roles.FIT)
    marks += lines.tube(window, points, fit) + tubes.rings(points, fit.beta)
    marks += tubes.slack_strokes(points, fit.fitted, epsilon)
    marks += lines.baseline_marks(window, baselines)
    if scene.settings.slope_steps:
        marks += slope_steps(points, fit)
    slack = tubes.slacks(points, fit.fitted, epsilon)
    return View(
        "solved",
        [plane(scene, marks, window)],
        summary=messages.summary(scene),
        message=messages.remark(scene, fit, int(np.count_nonzero(slack))),
        readouts=_readouts(scene, fit, slack, match),
        predictor=Predictor(fit.f),
        prediction=lines.prediction(scene, window, fit),
        values={
            "slope": fit.slope,
            "intercept": fit.intercept,
            "fitted": fit.fitted,
            "beta": fit.beta,
            "slack": slack,
        },
        certificate=fit.certificate,
        table={"$β$": fit.beta, **tubes.tube_table(points, fit.fitted, epsilon)},
    )


def _readouts(
    scene: Scene[Settings], fit: Tube, slack: Array, match: MatchingShift | None
) -> list[tuple[str, str]]:
    readouts = [("support vectors", phrase("# of #", np.count_nonzero(fit.beta), len(fit.beta)))]
    if scene.settings.method == "soft":
        readouts.append(("total slack", number(slack.sum())))
    readouts += lines.readouts(fit, scene.points)
    if match is not None:
        shift_and_cap = f"{number(match.epsilon)}, {number(match.mu, 3)}"
        readouts.append(("matching shift $ε$, cap $μ$", shift_and_cap))
    return readouts
