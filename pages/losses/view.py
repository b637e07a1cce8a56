"""The boundary in the plane, beside the loss that put it there."""

from typing import Any

import numpy as np
from scipy.special import expit

from figures import roles
from figures.marks import Mark, Points, Role
from figures.text import number, vector, verbatim
from figures.view import Prediction, View
from geometry.arrays import Array
from geometry.sides import mistakes
from pages.losses.chart import loss_panel
from pages.losses.model import HINGES, NAMES, Solution
from scenes.phrases import joined, phrase
from scenes.scene import Scene
from solvers.algorithms.perceptron import Perceptron
from solvers.linear_losses import LOSS_OF_MARGIN
from solvers.linear_svm import Classifier
from teaching import query
from teaching.marks import drawing

LINES = {
    "hinge": Role("hinge", NAMES["hinge"], "line", pinnable=True),
    "squared-hinge": Role("squared-hinge", NAMES["squared-hinge"], "second-dashed", pinnable=True),
    "logistic": Role("logistic", NAMES["logistic"], "accent", pinnable=True),
    "squared": Role("squared", NAMES["squared"], "third", pinnable=True),
}
PERCEPTRON = Role("perceptron", "perceptron", "margin", pinnable=True)
PULLING = Role("support", "pull", "ring")
PUSHING = Role("pulling-back", "pull backwards", "alert-ring")
_REMARKS = {
    "hinge": "Beyond its margin line a point costs nothing, so it does not pull. Only the ringed "
    "points do. They are the support vectors.",
    "squared-hinge": "Beyond its margin line a point costs nothing. Inside, the deeper it is, the "
    "harder it pulls, with no limit.",
    "logistic": "This curve is never flat, so every point pulls. The larger the ring, the harder "
    "the pull. This is logistic regression.",
    "squared": "This loss wants every point exactly on its margin line. A point beyond that line "
    "is right, but it still pays, and pulls the boundary towards itself.",
}


def draw(scene: Scene, solution: Solution) -> View:
    loss, compare = scene.settings["loss"], scene.settings["compare"]
    fit, curves = solution.fits[loss], LINES if compare else {loss: roles.BOUNDARY}
    if isinstance(fit, str):
        bare = loss_panel(loss, curves, np.empty(0), scene.labels[:0])
        return drawing.unsolved(fit, [drawing.plane(scene), bare])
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
        values["lines"] = {
            name: {"w": line.w, "b": line.b} for name, line in _lines(solution).items()
        }
    marks = _comparison(scene, solution) if compare else _own_marks(scene, fit)
    return View(
        "flat" if fit.flat else "solved",
        [drawing.plane(scene, marks), loss_panel(loss, curves, margins, scene.labels)],
        message=_message(scene, solution, fit),
        summary=_summary(scene),
        readouts=_readouts(scene, solution, fit, losses),
        prediction=_prediction(scene, fit),
        values=values,
        certificate=fit.certificate,
        table={"$y f(x)$": margins, "loss": np.round(losses, 12), "pull $α$": fit.alpha},
    )


def _summary(scene: Scene) -> str:
    if scene.settings["compare"]:
        return (
            "Straight boundaries for the same points under several losses, beside the losses’ "
            "curves. The results are for the loss in the settings, unless they name another."
        )
    return "A straight boundary, beside the loss that each point pays for its place."


def angle_name(loss: str) -> str:
    return f"angle of $w$, {NAMES[loss]}"


def pulling(scene: Scene, fit: Classifier) -> int:
    """How many points pull. A logistic pull is never 0, even where it underflows."""
    return len(fit.alpha) if scene.settings["loss"] == "logistic" else int(np.sum(fit.alpha != 0))


def _lines(solution: Solution) -> dict[str, Classifier | Perceptron]:
    lines = {**solution.fits, "perceptron": solution.perceptron}
    return {name: line for name, line in lines.items() if isinstance(line, Classifier | Perceptron)}


def _own_marks(scene: Scene, fit: Classifier) -> list[Mark]:
    if fit.flat:
        return []
    loss, window, at = scene.settings["loss"], scene.window(), scene.points
    # Nothing happens to the logistic loss at f = ±1.
    marks = (drawing.line if loss == "logistic" else drawing.band)(window, fit.w, fit.b)
    if loss in HINGES:
        return marks + drawing.support_rings(at, fit.alpha)
    # Every point has a ring, so the weak ones shrink to their points.
    sizes = 0.65 + 0.75 * np.sqrt(np.abs(fit.alpha) / np.abs(fit.alpha).max())
    for role, ids in ((PULLING, fit.alpha > 0), (PUSHING, fit.alpha < 0)):
        marks += [Points(role, at[ids], sizes=sizes[ids])] * bool(ids.any())
    return marks


def _comparison(scene: Scene, solution: Solution) -> list[Mark]:
    window, looks = scene.window(), {**LINES, "perceptron": PERCEPTRON}
    lines = _lines(solution).items()
    return [m for name, line in lines for m in drawing.line(window, line.w, line.b, looks[name])]


def _prediction(scene: Scene, fit: Classifier) -> Prediction | None:
    found = query.by_line(scene, fit.w, fit.b)
    if not (found and found.label and scene.settings["loss"] == "logistic"):
        return found
    name, chance = verbatim(scene.class_name(found.label)), expit(abs(found.value))
    sure = phrase("probability #%", f"{100 * chance:.0f}")
    if chance > 0.99:
        sure = phrase("probability over 99%")
    return found._replace(text=joined([name, sure, f"$f$ = {number(found.value, 3)}"]))


def _readouts(
    scene: Scene, solution: Solution, fit: Classifier, losses: Array
) -> list[tuple[str, str]]:
    def count(decision: Array) -> str:
        return phrase("# of #", f"{mistakes(scene.labels, decision).sum():,}", f"{len(decision):,}")

    readouts = [
        ("mistakes", count(fit.decision)),
        ("total loss", number(np.round(losses, 12).sum())),
        ("points that pull", phrase("# of #", f"{pulling(scene, fit):,}", f"{len(losses):,}")),
        ("$w$", vector(fit.w)),
        ("$b$", number(fit.b)),
    ]
    for name, line in _lines(solution).items() if scene.settings["compare"] else ():
        decision = line.decision if isinstance(line, Classifier) else scene.points @ line.w + line.b
        readouts.append((f"mistakes, {NAMES.get(name, name)}", count(decision)))
    for loss, each in solution.fits.items() if scene.settings["compare"] else ():
        if isinstance(each, Classifier) and not each.flat:
            degrees = round(np.degrees(np.arctan2(each.w[1], each.w[0])))
            readouts.append((angle_name(loss), f"{number(degrees)}°"))
    return readouts


def _message(scene: Scene, solution: Solution, fit: Classifier) -> str:
    if fit.flat:
        return (
            "There is no boundary. The pulls of the two classes cancel, so $w = 0$, and $f$ is "
            "the same everywhere. Move the two classes apart."
        )
    if (run := solution.perceptron) is None:
        return _REMARKS[scene.settings["loss"]]
    passes = f"{run.passes:,} passes over the points"
    if PERCEPTRON.name in scene.hidden:
        remarks = ["Each boundary is drawn in the same style as the curve of its loss."]
    elif run.stopped:
        remarks = [f"The perceptron stopped after {passes}, at the first line with no mistake."]
    else:
        remarks = [f"The perceptron had not stopped after {passes}. Its line is only its last try."]
    for name, other in solution.fits.items():
        if isinstance(other, str):
            remarks.append(f"The {NAMES[name]} answer did not pass its check, and is left out.")
        elif other.flat:
            remarks.append(f"The {NAMES[name]} loss has $w = 0$, and so no boundary.")
    return " ".join(remarks)
