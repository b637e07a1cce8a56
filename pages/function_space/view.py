"""The picture of function space."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number
from figures.view import Prediction, Predictor, View
from geometry.arrays import Array
from pages.function_space import messages, vectors
from pages.function_space.function import Function, probe, pulled_weights
from pages.function_space.graph import GRAPH_WEIGHT, graph
from pages.function_space.model import Solution, bumps_of
from pages.function_space.settings import Settings
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.losses import LOSSES
from solvers.regularised import Fit
from solvers.results import Status
from teaching import query
from teaching.marks import curves, drawing


def draw(scene: Scene[Settings], fit: Solution) -> View:
    if fit is None:
        return _bare(scene, "incomplete", "Each point brings one bump. Click to add some.")
    if isinstance(fit, curves.Waiting):
        bare = _bare(scene, "solved", messages.waiting(len(scene.points)))
        shown = [*bare.panels, curves.blank("angle")]
        return replace(bare, panels=shown, summary="The points.", progress=fit.progress)
    if not scene.settings.pulled and not fit.trusted:
        return _bare(
            scene,
            "failed",
            "The answer did not pass its own check: $λ$ is too small beside these kernel "
            "values. Raise $λ$.",
        )
    return _solved(scene, fit)


def _bare(scene: Scene[Settings], status: Status, message: str) -> View:
    plane = drawing.plane(scene, regression=True, angles_matter=False, weight=GRAPH_WEIGHT)
    return View(status, [plane], message=message)


def _solved(scene: Scene[Settings], fit: Fit) -> View:
    pulled, loss = scene.settings.pulled, LOSSES[scene.settings.loss]
    bumps = bumps_of(scene.settings.kernel, scene.points[:, :1])
    targets = loss.targets(scene.points[:, 1])
    best = Function(scene, bumps, fit.g)
    function = Function(scene, bumps, pulled_weights(scene, bumps.gram)) if pulled else best
    x = np.array([probe(scene)])
    peaks = bumps.gram.matrix.diagonal()
    fitted = function.fitted + function.h(scene.points[:, 0])
    # A point that lies exactly on its margin, or on the fit, has only rounding for a loss.
    met = np.abs(fitted - targets) <= 1e-10 * np.abs(targets)
    losses = loss.value(targets, np.where(met, targets, fitted))
    values: dict[str, Any] = {
        "weights": function.g,
        "fitted": fitted,
        "norm": function.norm,
        "whole_norm": function.whole_norm,
        "loss": float(losses.sum()),
        "objective": float(losses.sum() + scene.settings.lambda_ * function.whole_norm**2),
        "value": float(function.whole(x)[0]),
        "bound": float(function.whole_norm * function.bump_norm(x)[0]),
    }
    if fit.trusted:
        values |= {"optimum": fit.certificate.primal, "best_heights": fit.g * peaks}
    third_panel = vectors.triangle_panel if function.orthogonal else vectors.loss_panel
    return View(
        "repaired" if function.repaired else "solved",
        [
            graph(function, best if pulled and fit.trusted else None),
            vectors.angle_panel(function),
            third_panel(function),
        ],
        message=messages.message(function),
        summary=messages.summary(function),
        hint=messages.hint(function),
        readouts=_readouts(function, values),
        predictor=_predictor(function),
        prediction=_prediction(function),
        values=values,
        certificate=None if pulled or function.amount else fit.certificate,
        table={"weight $g$": function.g, "$f(x)$": fitted, "loss": losses},
        scales=_scales(scene, peaks, targets),
    )


def _scales(scene: Scene[Settings], peaks: Array, targets: Array) -> dict[str, Scale]:
    """The sliders follow a typical k(x, x), and the norm that it takes to reach the targets."""
    peak = 1.0
    if peaks.max() > 0:
        peak = max(float(np.quantile(peaks[peaks > 0], 0.25)), 1e-100)
    tallest = max(float(np.abs(targets).max()) or 1, 1e-100)
    norm = _decade(tallest / math.sqrt(peak))
    return {
        **curves.kernel_scales(scene),
        "lambda": Scale(1e-3 * _decade(peak), 100 * _decade(peak)),
        "amount": Scale(-3 * norm, 3 * norm, ((0.0, "0"),)),
    }


def _predictor(function: Function) -> Predictor:
    return Predictor(lambda at: function.whole(at[:, 0]))


def _prediction(function: Function) -> Prediction | None:
    prediction = query.by_value(function.scene, _predictor(function).f)
    if prediction is None or not function.orthogonal:
        return prediction
    x = number(probe(function.scene), 3)
    return prediction._replace(text=f"$(f + h)({x})$ = {number(prediction.value, 3)}")


def _decade(value: float) -> float:
    return 10.0 ** max(-24, min(24, round(math.log10(value))))


def _readouts(function: Function, values: dict[str, Any]) -> list[tuple[str, str]]:
    def listed(*names: str) -> str:
        return ", ".join(number(values[name]) for name in names)

    if function.orthogonal:
        norms = "$‖f‖$, $‖f + h‖$", listed("norm", "whole_norm")
    else:
        norms = "$‖f‖$", listed("norm")
    if "optimum" in values and (function.scene.settings.pulled or function.amount):
        objective = "objective, optimum", listed("objective", "optimum")
    else:
        objective = "objective", listed("objective")
    in_use = phrase("# of #", f"{np.count_nonzero(function.g):,}", f"{len(function.g):,}")
    return [
        norms,
        ("value at $x$, bound", listed("value", "bound")),
        objective,
        ("total loss", listed("loss")),
        ("points with a bump", in_use),
    ]
