"""The picture of function space."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from figures.text import number
from figures.view import Prediction, View
from pages.function_space import vectors, words
from pages.function_space.function import Function, probe, pulled_weights
from pages.function_space.graph import GRAPH_WEIGHT, graph
from pages.function_space.model import Solution, bumps_of
from scenes.kernel_setting import kernel_of
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.core import Status
from solvers.losses import LOSSES
from solvers.regularised import Fit
from teaching import query
from teaching.marks import curves, drawing

# In seconds, at 2,000 points whose Gram matrix has full rank.
_SLOWEST = 15


def draw(scene: Scene, fit: Solution) -> View:
    if fit is None:
        return _bare(scene, "incomplete", "Each point brings one bump. Click to add some.")
    if isinstance(fit, curves.Waiting):
        count = len(scene.points)
        seconds = round(_SLOWEST * (count / 2000) ** 3)
        wait = f" Under a rough kernel this may take {seconds} seconds." * (seconds > 1)
        bare = _bare(scene, "solved", f"Solving for {count:,} weights…{wait}")
        shown = [*bare.panels, curves.blank("angle")]
        return replace(bare, panels=shown, summary="The points.", progress=fit.progress)
    pulled = scene.settings["weights"] == "pulled"
    if not pulled and not fit.trusted:
        return _bare(
            scene,
            "failed",
            "The answer did not pass its own check: $λ$ is too small beside these kernel "
            "values. Raise $λ$.",
        )
    return _solved(scene, fit, pulled)


def _bare(scene: Scene, status: Status, message: str) -> View:
    plane = drawing.plane(scene, regression=True, angles_matter=False, weight=GRAPH_WEIGHT)
    return View(status, [plane], message=message)


def _solved(scene: Scene, fit: Fit, pulled: bool) -> View:
    bumps, loss = bumps_of(kernel_of(scene), scene.points[:, :1]), LOSSES[scene.settings["loss"]]
    best, targets = Function(scene, bumps, fit.g), loss.targets(scene.points[:, 1])
    function = Function(scene, bumps, pulled_weights(scene, bumps.gram)) if pulled else best
    x, own = np.array([probe(scene)]), bumps.gram.matrix.diagonal()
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
        "objective": float(losses.sum() + scene.settings["lambda"] * function.whole_norm**2),
        "value": float(function.whole(x)[0]),
        "bound": float(function.whole_norm * function.bump_norm(x)[0]),
    }
    if fit.trusted:
        values |= {"optimum": fit.certificate.primal, "best_heights": fit.g * own}
    size = max(float(np.quantile(own[own > 0], 0.25)), 1e-100) if own.max() > 0 else 1.0
    length = _decade(max(float(np.abs(targets).max()) or 1, 1e-100) / math.sqrt(size))
    return View(
        "repaired" if function.repaired else "solved",
        [
            graph(function, best if pulled and fit.trusted else None),
            vectors.angle_panel(function),
            (vectors.triangle_panel if function.orthogonal else vectors.loss_panel)(function),
        ],
        message=words.message(function),
        summary=words.summary(function),
        hint=words.hint(function),
        readouts=_readouts(function, values),
        prediction=_prediction(function),
        values=values,
        certificate=None if pulled or function.amount else fit.certificate,
        table={"weight $g$": function.g, "$f(x)$": fitted, "loss": losses},
        scales={
            **curves.kernel_scales(scene),
            "lambda": Scale(1e-3 * _decade(size), 100 * _decade(size)),
            "amount": Scale(-3 * length, 3 * length, ((0.0, "0"),)),
        },
    )


def _prediction(function: Function) -> Prediction | None:
    found = query.by_value(function.scene, lambda at: function.whole(at[:, 0]))
    if found is None or not function.orthogonal:
        return found
    x = number(probe(function.scene), 3)
    return found._replace(text=f"$(f + h)({x})$ = {number(found.value, 3)}")


def _decade(value: float) -> float:
    return 10.0 ** max(-24, min(24, round(math.log10(value))))


def _readouts(function: Function, values: dict[str, Any]) -> list[tuple[str, str]]:
    def listed(*names: str) -> str:
        return ", ".join(number(values[name]) for name in names)

    pulled = function.scene.settings["weights"] == "pulled"
    beside_optimum = "optimum" in values and (pulled or function.amount)
    return [
        ("$‖f‖$, $‖f + h‖$", listed("norm", "whole_norm"))
        if function.orthogonal
        else ("$‖f‖$", listed("norm")),
        ("value at $x$, bound", listed("value", "bound")),
        ("objective, optimum", listed("objective", "optimum"))
        if beside_optimum
        else ("objective", listed("objective")),
        ("total loss", listed("loss")),
        (
            "points with a bump",
            phrase("# of #", f"{np.count_nonzero(function.g):,}", f"{len(function.g):,}"),
        ),
    ]
