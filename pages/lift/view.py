"""The plane with its curved boundary, beside the space in which that boundary is flat."""

from functools import partial
from typing import Any

import numpy as np

from figures import roles
from figures.contours import tracer
from figures.marks import Field, Handle, Label, Mark, Path, Role
from figures.text import number, plain, vector
from figures.view import AnyPanel, Prediction, Predictor, View
from geometry.arrays import Array, spread
from geometry.sides import mistakes
from geometry.window import Window
from pages.lift import messages
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from pages.lift.space import space
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.classifier import LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_marks
from teaching.words.withholding import gives_f

CENTRE = Role("centre", "", "handle", given=True)


def draw(scene: Scene[Settings], model: Lifted) -> View:
    result = model.result
    prediction = _prediction(scene, model)
    panels: list[AnyPanel] = [
        drawing.plane(scene, _plane_marks(scene, model), title="The points"),
        space(scene, model, prediction),
    ]
    features = model.lift(scene.points)
    table = {"$φ(x)$": [] if scene.quick else [vector(feature) for feature in features]}
    scales = {"C": _scale_of_C(features)}
    if isinstance(result, Unsolved):
        message = {"flat": messages.FLAT, "failed": messages.FAILED}.get(result.status, "")
        return drawing.unsolved(result.status, panels, message, table=table, scales=scales)
    if isinstance(result, ClosestPoints):
        shared = result.c + model.lift(model.origin)
        return View(
            "overlap",
            panels,
            message=messages.why_overlap(scene, model),
            readouts=[("shared point", vector(shared, 3))],
            values={"shared_point": shared},
            table={**table, "weight $u$": np.round(result.weights, 9)},
            scales=scales,
        )
    margins = scene.labels * result.decision
    values: dict[str, Any] = {
        "w": result.w,
        "b": model.bias(result),
        "decision": result.decision,
        "alpha": result.alpha,
        "width": None if result.flat else result.width,
        "mu": model.mu,
        "distance": _distance(result),
    }
    columns: dict[str, Any] = {
        "$α$": result.alpha,
        "slack $ξ$": np.maximum(0, 1 - margins).round(10),
        "$y f(x)$": margins,
        "role": result.roles,
    }
    message = messages.FLAT if result.flat else messages.REMARKS[model.lift.name]
    coefficients = result.alpha * scene.labels
    if not gives_f(model.lift.kernel, scene.points, coefficients, values["b"], result.decision):
        # b stays, since it also goes with w.
        withheld = messages.withheld(scene, model)
        values |= {"alpha": None, "withheld": plain(withheld)}
        message = f"{message} {withheld}" if result.flat else withheld
        del columns["$α$"]
    return View(
        result.status,
        panels,
        message=message,
        summary=messages.summary(scene),
        readouts=_readouts(scene, model, result),
        prominent=2 if scene.settings.rise == 1 else 0,
        predictor=_predictor(scene, model),
        prediction=prediction,
        values=values,
        certificate=result.certificate,
        table=table | columns,
        scales=scales,
    )


def _plane_marks(scene: Scene[Settings], model: Lifted) -> list[Mark]:
    marks: list[Mark] = []
    if classifier := model.classifier:
        marks += _boundary(scene.window(), model, classifier, scene.quick)
        marks += drawing.support_rings(scene.points, classifier.alpha)
    if model.lift.name == "bump":
        centre = np.array(model.lift.centre)
        marks += [Handle(CENTRE, centre, "centre"), Label(CENTRE, centre, "centre")]
    return marks


def _predictor(scene: Scene[Settings], model: Lifted) -> Predictor | None:
    classifier = model.classifier
    if classifier is None:
        return None
    return query.predictor(scene, partial(model.decision, classifier))


def _prediction(scene: Scene[Settings], model: Lifted) -> Prediction | None:
    classifier = model.classifier
    if classifier is None:
        return None
    return query.by_value(scene, partial(model.decision, classifier))


def _distance(classifier: LinearClassifier) -> float:
    """c − d = 2w/Σα, which keeps its digits where c and d nearly coincide."""
    return float(2 * np.linalg.norm(classifier.w) / classifier.alpha.sum())


def _readouts(
    scene: Scene[Settings], model: Lifted, classifier: LinearClassifier
) -> list[tuple[str, str]]:
    wrong = mistakes(scene.labels, classifier.decision).sum()
    readouts = [("misclassified", str(wrong))]
    if model.classifier:
        readouts += [
            ("support vectors", str(np.count_nonzero(classifier.alpha))),
            ("width $2/‖w‖$", number(classifier.width)),
            ("$‖c − d‖$", number(_distance(classifier))),
        ]
    readouts += [("$w$", vector(classifier.w, 3)), ("$b$", number(model.bias(classifier)))]
    if scene.settings.C is not None:
        readouts.append(("cap $μ$", number(model.mu, 3)))
    return readouts


def _scale_of_C(features: Array) -> Scale:
    """C is in units of the lifted points' length⁻², in steps too coarse to creep in a drag."""
    decades = np.clip(-2 * round(np.log10(spread(features))), -26, 26)
    return Scale(10.0 ** (decades - 3), 10.0 ** (decades + 3))


@optional_marks("the contours")
def _boundary(
    window: Window, model: Lifted, classifier: LinearClassifier, quick: bool
) -> list[Mark]:
    shade = model.decision(classifier, window.grid(48)).reshape(48, 48)
    marks: list[Mark] = [Field(roles.FIELD, window, 0.6 * np.tanh(shade))]
    x, y = _grid_lines(window, model, 70 if quick else 160)
    values = model.decision(classifier, np.stack(np.meshgrid(x, y), axis=-1))
    curves_at = tracer(x, y, values)
    return marks + [
        Path(roles.MARGIN if f else roles.BOUNDARY, curve, of=f or None)
        for f in (0, 1, -1)
        for curve in curves_at(f)
    ]


def _grid_lines(window: Window, model: Lifted, count: int) -> tuple[Array, Array]:
    """Even lines, and more across the bump, which can be narrower than the space between them."""
    lift = model.lift
    lines = []
    for centre, low, high in zip(lift.centre, *window.corners[[0, 2]], strict=True):
        across = np.empty(0)
        if lift.name == "bump":
            across = centre + np.linspace(-4, 4, 41) / np.sqrt(lift.gamma)
        lines.append(np.union1d(np.linspace(low, high, count), np.clip(across, low, high)))
    return lines[0], lines[1]
