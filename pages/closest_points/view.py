"""The primal and the dual side by side."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number, vector
from figures.view import Panel, Prediction, View
from geometry.arrays import spread
from pages.closest_points import messages
from pages.closest_points.marks import band_marks, own_grips, own_pair, own_segment, pair_marks
from pages.closest_points.model import Solution, significant
from pages.closest_points.settings import Settings
from pages.closest_points.strip import Strip
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.capped_band import CappedBand
from solvers.closest_points import ClosestPoints
from solvers.results import Certificate, Unsolved
from solvers.roles import point_roles
from teaching import query
from teaching.marks import drawing

DISTANCE = "distance from $c$ to $d$"
STRIP_WIDTH = "width of the strip"


class Titles(NamedTuple):
    primal: str
    dual: str
    dual_alone: str = ""
    """For the dual's panel when the primal's is not shown."""


def draw(scene: Scene[Settings], solution: Solution | Unsolved) -> View:
    points, labels, mu = scene.points, scene.labels, scene.settings.mu
    if mu == 1:
        hulls = drawing.hulls(points, labels, mu, roles.HULL)
        backdrop = hulls
    else:
        hulls = drawing.hulls(points, labels, mu, roles.REDUCED_HULL)
        backdrop = drawing.hulls(points, labels, role=roles.FULL_HULL) + hulls
    if isinstance(solution, Unsolved):
        return drawing.unsolved(
            solution.status, _panels(scene, [], backdrop, Titles("Primal", "Dual"))
        )

    pair, band, least_cap, mu_touch = solution
    always_meet = mu_touch is not None and mu_touch <= least_cap * (1 + 1e-6)
    if pair is None:
        view = _empty(scene, backdrop, least_cap)
    elif band is None:
        parting_cap = None if always_meet else (mu_touch or 1.0)
        message = messages.why_overlap(scene, parting_cap, least_cap)
        view = _overlap(scene, backdrop, pair, message)
    else:
        view = _apart(scene, backdrop, hulls, pair, band, least_cap)
    touching = "none"
    slider_marks = []
    if mu_touch is not None and not always_meet:
        touching = messages.safe_cap(mu_touch, least_cap)
        slider_marks.append((mu_touch, "hulls touch"))
    return replace(
        view,
        readouts=[*view.readouts, ("hulls touch at $μ$", touching)],
        values={**view.values, "mu_touch": mu_touch},
        scales={"mu": Scale(min(least_cap, 0.5), 1, tuple(slider_marks))},
    )


def _panels(
    scene: Scene[Settings], primal: list[Mark], dual: list[Mark], titles: Titles
) -> list[Panel]:
    if not scene.settings.primal:
        return [drawing.plane(scene, dual, title=titles.dual_alone)]
    return [
        drawing.plane(scene, primal, key="primal", title=titles.primal),
        drawing.plane(scene, dual, title=titles.dual),
    ]


def _titles(pair: ClosestPoints, band: CappedBand, mu: float) -> Titles:
    value, distance = number(band.value), number(pair.distance)
    if mu == 1:
        primal = phrase("Primal: largest width = #", value)
        dual_alone = phrase("Shortest distance = #", distance)
    else:
        primal = phrase("Primal: width *", f"$− μΣξ_i$ = {value}")
        dual_alone = phrase("Shortest distance = # at $μ$ = #", distance, number(mu, 3))
    return Titles(primal, phrase("Dual: shortest distance = #", distance), dual_alone)


def _apart(
    scene: Scene[Settings],
    backdrop: list[Mark],
    hulls: list[Mark],
    pair: ClosestPoints,
    band: CappedBand,
    least_cap: float,
) -> View:
    points, labels, mu = scene.points, scene.labels, scene.settings.mu
    weights = significant(pair.weights)
    # When the hulls all but touch, rounding has taken the direction of c − d.
    normal = pair.c - pair.d if pair.distance > 1e-5 * spread(points) else band.w
    primal = band_marks(scene, band)
    dual = backdrop + pair_marks(scene, pair, weights, normal)
    readouts = [
        (DISTANCE, number(pair.distance)),
        *_primal_terms(band, mu),
        ("$c$", vector(pair.c)),
        ("$d$", vector(pair.d)),
    ]
    values = _values(pair)
    message = messages.remark(scene, least_cap)
    prominent = 2 if scene.settings.primal else 1
    if scene.settings.own_pair:
        ends = own_pair(scene, hulls)
        length = float(np.linalg.norm(ends[0] - ends[1]))
        primal += own_segment(ends)
        dual += own_segment(ends) + own_grips(ends)
        values["own_distance"] = length
        readouts.insert(0, ("hand-drawn segment", number(length)))
        message = messages.own_pair_remark(length, band.value)
        prominent = 1
    if scene.settings.strip is not None:
        strip = Strip.of(scene, pair, max(mu, least_cap), scene.settings.strip)
        dual += strip.marks(scene.window())
        values["strip_width"] = strip.width
        readouts.insert(0, (STRIP_WIDTH, number(strip.width)))
        message = messages.strip_remark(strip.width, pair.distance)
        prominent += 1
    distances = labels * (points @ band.w + band.b)
    return View(
        "solved",
        _panels(scene, primal, dual, _titles(pair, band, mu)),
        message=message,
        readouts=readouts,
        summary=messages.summary(scene),
        hint=messages.hint(scene),
        prominent=prominent,
        predictor=query.line_predictor(scene, band.w, band.b),
        prediction=_prediction(scene, band),
        values=values | {"w": band.w, "b": band.b, "width": band.width},
        certificate=Certificate(band.value, pair.distance, pair.certificate.floor),
        table={
            "weight $u$": weights,
            "slack $ξ$": band.slack,
            "$y f(x)$": distances,
            "role": point_roles(2 * distances / band.width, scene.labels),
        },
    )


def _prediction(scene: Scene[Settings], band: CappedBand) -> Prediction | None:
    """By the w and b that `solve` prints. The dual's picture alone shows another line if μ < 1."""
    prediction = query.by_line(scene, band.w, band.b)
    if prediction and not scene.settings.primal and scene.settings.mu < 1:
        boundary = drawing.line(scene.window(), band.w, band.b)
        return prediction._replace(marks=[*boundary, *prediction.marks])
    return prediction


def _primal_terms(band: CappedBand, mu: float) -> list[tuple[str, str]]:
    readouts = [("width", number(band.width))]
    if mu < 1:
        readouts.append(("cost of slack $μΣξ_i$", number(mu * band.slack.sum())))
    return readouts


def _values(pair: ClosestPoints) -> dict[str, Any]:
    return {
        "distance": 0.0 if pair.meet else pair.distance,
        "positive_point": pair.c,
        "negative_point": pair.d,
        "weights": pair.weights,
    }


def _overlap(
    scene: Scene[Settings], backdrop: list[Mark], pair: ClosestPoints, message: str
) -> View:
    dual = backdrop + drawing.shared_point(pair.c)
    return drawing.unsolved(
        "overlap",
        _panels(scene, [], dual, Titles("Primal: no margin, $w = 0$", "Dual: $c = d$")),
        message,
        readouts=[(DISTANCE, "0"), ("shared point", vector(pair.c))],
        prominent=1,
        values=_values(pair),
        table={"weight $u$": np.round(pair.weights, 9)},
    )


def _empty(scene: Scene[Settings], backdrop: list[Mark], least_cap: float) -> View:
    return drawing.unsolved(
        "empty",
        _panels(scene, [], backdrop, Titles("Primal: unbounded", "Dual: an empty hull")),
        messages.why_empty(scene.settings.mu, least_cap),
    )
