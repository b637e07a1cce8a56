"""The boundary in the plane, beside the loss that put it there."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit

from figures import roles
from figures.marks import Mark, Points, Role
from figures.text import number, vector, verbatim
from figures.view import Prediction, View
from geometry.arrays import Array
from geometry.sides import mistakes
from pages.losses import messages
from pages.losses.chart import loss_panel
from pages.losses.model import Solution, count_pulling
from pages.losses.settings import HINGES, NAMES, Loss, Settings
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.algorithms.perceptron import Perceptron
from solvers.classifier import Classifier, LinearClassifier
from solvers.linear_losses import LOSS_OF_MARGIN
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing

LINES: Mapping[Loss, Role] = {
    "hinge": Role("hinge", NAMES["hinge"], "line", pinnable=True),
    "squared-hinge": Role("squared-hinge", NAMES["squared-hinge"], "second-dashed", pinnable=True),
    "logistic": Role("logistic", NAMES["logistic"], "accent", pinnable=True),
    "squared": Role("squared", NAMES["squared"], "third", pinnable=True),
}
PERCEPTRON = Role("perceptron", "perceptron", "margin", pinnable=True)
PULLING = Role("support", "pull", "ring")
PUSHING = Role("pulling-back", "pull backwards", "alert-ring")


def draw(scene: Scene[Settings], solution: Solution) -> View:
    loss, compare = scene.settings.loss, scene.settings.compare
    fit = solution.fits[loss]
    curves = LINES if compare else {loss: roles.BOUNDARY}
    if isinstance(fit, Unsolved):
        bare = loss_panel(loss, curves, np.empty(0), scene.labels[:0])
        return drawing.unsolved(fit.status, [drawing.plane(scene), bare])
    margins = scene.labels * fit.decision
    losses = LOSS_OF_MARGIN[loss](margins)
    values: dict[str, Any] = {
        "w": fit.w,
        "b": fit.b,
        "decision": fit.decision,
        "alpha": fit.alpha,
        "losses": losses,
        "training_error": float(mistakes(scene.labels, fit.decision).mean()),
    }
    if compare:
        values["lines"] = {role.name: {"w": line.w, "b": line.b} for role, line in _lines(solution)}
    marks = _comparison(scene, solution) if compare else _fit_marks(scene, fit)
    return View(
        fit.status,
        [drawing.plane(scene, marks), loss_panel(loss, curves, margins, scene.labels)],
        message=messages.remark(scene, solution, fit, PERCEPTRON.name not in scene.hidden),
        summary=messages.summary(scene),
        readouts=_readouts(scene, solution, fit, losses),
        predictor=query.line_predictor(scene, fit.w, fit.b),
        prediction=_prediction(scene, fit),
        values=values,
        certificate=fit.certificate,
        table={"$y f(x)$": margins, "loss": np.round(losses, 12), "pull $α$": fit.alpha},
    )


def angle_name(loss: Loss) -> str:
    return f"angle of $w$, {NAMES[loss]}"


def _lines(solution: Solution) -> list[tuple[Role, LinearClassifier | Perceptron]]:
    """Each line of the comparison that was found, with the role that names and styles it."""
    lines: list[tuple[Role, LinearClassifier | Perceptron]] = [
        (LINES[loss], fit) for loss, fit in solution.fits.items() if isinstance(fit, Classifier)
    ]
    if solution.perceptron is not None:
        lines.append((PERCEPTRON, solution.perceptron))
    return lines


def _fit_marks(scene: Scene[Settings], fit: LinearClassifier) -> list[Mark]:
    if fit.flat:
        return []
    loss, window, points = scene.settings.loss, scene.window(), scene.points
    # Nothing happens to the logistic loss at f = ±1.
    if loss == "logistic":
        marks = drawing.line(window, fit.w, fit.b)
    else:
        marks = drawing.band(window, fit.w, fit.b)
    if loss in HINGES:
        return marks + drawing.support_rings(points, fit.alpha)
    # Every point has a ring, so the weak ones shrink to their points.
    sizes = 0.65 + 0.75 * np.sqrt(np.abs(fit.alpha) / np.abs(fit.alpha).max())
    for role, members in ((PULLING, fit.alpha > 0), (PUSHING, fit.alpha < 0)):
        if members.any():
            marks.append(Points(role, points[members], sizes=sizes[members]))
    return marks


def _comparison(scene: Scene[Settings], solution: Solution) -> list[Mark]:
    window = scene.window()
    marks: list[Mark] = []
    for role, line in _lines(solution):
        marks += drawing.line(window, line.w, line.b, role)
    return marks


def _prediction(scene: Scene[Settings], fit: LinearClassifier) -> Prediction | None:
    prediction = query.by_line(scene, fit.w, fit.b)
    if not (prediction and prediction.label and scene.settings.loss == "logistic"):
        return prediction
    name = verbatim(scene.class_name(prediction.label))
    chance = expit(abs(prediction.value))
    if chance > 0.99:
        probability_text = phrase("probability over 99%")
    else:
        probability_text = phrase("probability #%", f"{100 * chance:.0f}")
    return prediction._replace(
        text=joined([name, probability_text, f"$f$ = {number(prediction.value, 3)}"])
    )


def _readouts(
    scene: Scene[Settings], solution: Solution, fit: LinearClassifier, losses: Array
) -> list[tuple[str, str]]:
    def mistakes_of(decision: Array) -> str:
        return phrase("# of #", f"{mistakes(scene.labels, decision).sum():,}", f"{len(decision):,}")

    pulling = count_pulling(scene.settings.loss, fit)
    readouts = [
        ("mistakes", mistakes_of(fit.decision)),
        ("total loss", number(np.round(losses, 12).sum())),
        ("points that pull", phrase("# of #", f"{pulling:,}", f"{len(losses):,}")),
        ("$w$", vector(fit.w)),
        ("$b$", number(fit.b)),
    ]
    if not scene.settings.compare:
        return readouts
    for role, line in _lines(solution):
        decision = line.decision if isinstance(line, Classifier) else scene.points @ line.w + line.b
        readouts.append((f"mistakes, {role.title}", mistakes_of(decision)))
    for loss, each in solution.fits.items():
        if isinstance(each, Classifier) and not each.flat:
            degrees = round(np.degrees(np.arctan2(each.w[1], each.w[0])))
            readouts.append((angle_name(loss), f"{number(degrees)}°"))
    return readouts
