"""The points with their curved boundary, beside the space in which that boundary is flat."""

from functools import partial
from typing import Any

import numpy as np

from figures.text import number, plain, vector
from figures.view import AnyPanel, Prediction, Predictor, View
from geometry.arrays import Array, spread
from geometry.sides import mistakes
from pages.lift import messages, notation
from pages.lift.flat import feature_line, feature_plane
from pages.lift.many_features import projection
from pages.lift.model import Lifted
from pages.lift.points_panel import points_panel
from pages.lift.rising import KEY
from pages.lift.settings import Settings
from pages.lift.space import space
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.classifier import LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.results import Unsolved
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_panel
from teaching.words.withholding import gives_f

# In letters. The explanation has all of a longer kernel.
_ROOM_FOR_THE_KERNEL = 70


def draw(scene: Scene[Settings], model: Lifted) -> View:
    result = model.result
    prediction = _prediction(scene, model)
    panels: list[AnyPanel] = [points_panel(scene, model), _feature_panel(scene, model, prediction)]
    features = model.lift(scene.points)
    table = {"$φ(x)$": [] if scene.quick else [vector(feature) for feature in features]}
    scales = {"C": _scale_of_C(features)}
    kernel = _kernel(model)
    own_kernel = [kernel] if model.lift.name == "formula" else []
    if isinstance(result, Unsolved):
        message = {"flat": messages.flat(model), "failed": messages.FAILED}.get(result.status, "")
        return drawing.unsolved(
            result.status, panels, message, readouts=own_kernel, table=table, scales=scales
        )
    if isinstance(result, ClosestPoints):
        shared = result.c + model.lift(model.origin)
        return View(
            "overlap",
            panels,
            message=messages.why_overlap(scene, model),
            readouts=[("shared point", vector(shared, 3)), *own_kernel],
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
    message = messages.flat(model) if result.flat else messages.remark(scene, model, panels)
    coefficients = result.alpha * scene.labels
    if not gives_f(model.lift.kernel, scene.points, coefficients, values["b"], result.decision):
        # b stays, since it also goes with w.
        withheld = messages.withheld(scene, model)
        values |= {"alpha": None, "withheld": plain(withheld)}
        message = f"{message} {withheld}" if result.flat else withheld
        del columns["$α$"]
    readouts = _readouts(scene, model, result)
    return View(
        result.status,
        panels,
        message=message,
        summary=messages.summary(scene, model),
        hint="" if result.flat else messages.hint(scene, model),
        readouts=[kernel, *readouts] if own_kernel else [*readouts, kernel],
        prominent=len(own_kernel) + (2 if scene.settings.rise == 1 else 0),
        predictor=_predictor(scene, model),
        prediction=prediction,
        values=values,
        certificate=result.certificate,
        table=table | columns,
        scales=scales,
    )


@optional_panel("the lifted points", KEY)
def _feature_panel(
    scene: Scene[Settings], model: Lifted, prediction: Prediction | None
) -> AnyPanel:
    match len(notation.features(model.lift)):
        case 1:
            return feature_line(scene, model, prediction)
        case 2:
            return feature_plane(scene, model, prediction)
        case 3:
            return space(scene, model, prediction)
    return projection(scene, model, prediction)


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


def _kernel(model: Lifted) -> tuple[str, str]:
    """A line may break between its terms, and not inside one."""
    terms = notation.abridged(notation.kernel_forms(model.lift)[-1], _ROOM_FOR_THE_KERNEL)
    return "kernel", " + ".join(f"${term}$".replace(" ", "\u202f") for term in terms)


def _scale_of_C(features: Array) -> Scale:
    """C is in units of the lifted points' length⁻², in steps too coarse to creep in a drag."""
    decades = np.clip(-2 * round(np.log10(spread(features))), -26, 26)
    return Scale(10.0 ** (decades - 3), 10.0 ** (decades + 3))
