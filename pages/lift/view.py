"""The plane with its curved boundary, beside the space in which that boundary is flat."""

from typing import Any

import numpy as np

from figures import roles
from figures.contours import tracer
from figures.marks import Field, Handle, Label, Mark, Path, Role
from figures.text import number, plain, vector
from figures.view import AnyPanel, Prediction, View
from geometry.arrays import Array, spread
from geometry.sides import mistakes
from geometry.window import Window
from pages.lift import messages
from pages.lift.model import Lifted
from pages.lift.space import space
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.closest_points import ClosestPoints
from solvers.linear_svm import Classifier
from solvers.support import point_roles
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_marks
from teaching.words.withholding import gives_f

CENTRE = Role("centre", "", "handle")


def draw(scene: Scene, model: Lifted) -> View:
    found, name, quick = model.result, model.lift.name, scene.quick
    marks = _boundary(scene.window(), model, model.classifier, quick) if model.classifier else []
    if model.classifier:
        marks += drawing.support_rings(scene.points, model.classifier.alpha)
    if name == "bump":
        centre = np.array(model.lift.centre)
        marks += [Handle(CENTRE, centre, "centre"), Label(CENTRE, centre, "centre")]
    prediction = _prediction(scene, model)
    panels: list[AnyPanel] = [
        drawing.plane(scene, marks, title="The points"),
        space(scene, model, prediction),
    ]
    features = model.lift(scene.points)
    table = {"$φ(x)$": [] if quick else [vector(feature) for feature in features]}
    scales = {"C": _scale_of_C(features)}
    if isinstance(found, str):
        message = {"flat": messages.FLAT, "failed": messages.FAILED}.get(found, "")
        return drawing.unsolved(found, panels, message, table=table, scales=scales)
    if isinstance(found, ClosestPoints):
        shared = found.c + model.lift(model.origin)
        return View(
            "overlap",
            panels,
            message=messages.why_overlap(scene, model),
            readouts=[("shared point", vector(shared, 3))],
            values={"shared_point": shared},
            table={**table, "weight $u$": np.round(found.weights, 9)},
            scales=scales,
        )
    margins = scene.labels * found.decision
    values: dict[str, Any] = {
        "w": found.w,
        "b": model.bias(found),
        "decision": found.decision,
        "alpha": found.alpha,
        "width": None if found.flat else found.width,
        "mu": model.mu,
        "distance": _distance(found),
    }
    columns: dict[str, Any] = {
        "$α$": found.alpha,
        "slack $ξ$": np.maximum(0, 1 - margins).round(10),
        "$y f(x)$": margins,
        "role": point_roles(margins, scene.labels),
    }
    message = messages.FLAT if found.flat else messages.REMARKS[name]
    g = found.alpha * scene.labels
    if not gives_f(model.lift.kernel, scene.points, g, values["b"], found.decision):
        # b stays, since it also goes with w.
        withheld = messages.withheld(scene, model)
        values |= {"alpha": None, "withheld": plain(withheld)}
        message = f"{message} {withheld}" if found.flat else withheld
        del columns["$α$"]
    return View(
        "flat" if found.flat else "solved",
        panels,
        message=message,
        summary=messages.summary(scene),
        readouts=_readouts(scene, model, found),
        prominent=2 if scene.settings["rise"] == 1 else 0,
        prediction=prediction,
        values=values,
        certificate=found.certificate,
        table=table | columns,
        scales=scales,
    )


def _prediction(scene: Scene, model: Lifted) -> Prediction | None:
    found = model.classifier
    return query.by_value(scene, lambda at: model.decision(found, at)) if found else None


def _distance(found: Classifier) -> float:
    """c − d = 2w/Σα, which keeps its digits where c and d nearly coincide."""
    return float(2 * np.linalg.norm(found.w) / found.alpha.sum())


def _readouts(scene: Scene, model: Lifted, found: Classifier) -> list[tuple[str, str]]:
    wrong = mistakes(scene.labels, found.decision).sum()
    readouts = [("misclassified", str(wrong))]
    if model.classifier:
        readouts += [
            ("support vectors", str(np.count_nonzero(found.alpha))),
            ("width $2/‖w‖$", number(found.width)),
            ("$‖c − d‖$", number(_distance(found))),
        ]
    readouts += [("$w$", vector(found.w, 3)), ("$b$", number(model.bias(found)))]
    if scene.settings["C"] is not None:
        readouts.append(("cap $μ$", number(model.mu, 3)))
    return readouts


def _scale_of_C(features: Array) -> Scale:
    """C is in units of the lifted points' length⁻², in steps too coarse to creep in a drag."""
    decades = np.clip(-2 * round(np.log10(spread(features))), -26, 26)
    return Scale(10.0 ** (decades - 3), 10.0 ** (decades + 3))


@optional_marks("the contours")
def _boundary(window: Window, model: Lifted, found: Classifier, quick: bool) -> list[Mark]:
    shade = model.decision(found, window.grid(48)).reshape(48, 48)
    marks: list[Mark] = [Field(roles.FIELD, window, 0.6 * np.tanh(shade))]
    x, y = _grid_lines(window, model, 70 if quick else 160)
    values = model.decision(found, np.stack(np.meshgrid(x, y), axis=-1))
    curves_at = tracer(x, y, values)
    return marks + [
        Path(roles.MARGIN if f else roles.BOUNDARY, curve, of=f or None)
        for f in (0, 1, -1)
        for curve in curves_at(f)
    ]


def _grid_lines(window: Window, model: Lifted, count: int) -> tuple[Array, Array]:
    """Even lines, and more across the bump, which can be narrower than the space between them."""
    lift, lines = model.lift, []
    for centre, low, high in zip(lift.centre, *window.corners[[0, 2]], strict=True):
        across = centre + np.linspace(-4, 4, 41 * (lift.name == "bump")) / np.sqrt(lift.gamma)
        lines.append(np.union1d(np.linspace(low, high, count), np.clip(across, low, high)))
    return lines[0], lines[1]
