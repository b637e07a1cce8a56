"""The primal and the dual side by side."""

from dataclasses import replace
from typing import Any

import numpy as np

from figures import roles
from figures.marks import Mark
from figures.text import number, vector
from figures.view import Panel, Prediction, View
from geometry.arrays import spread
from pages.closest_points import messages
from pages.closest_points.marks import band_marks, own_marks, own_pair, pair_marks
from pages.closest_points.model import Solution
from pages.closest_points.strip import Strip
from scenes.phrases import phrase
from scenes.scene import Scene
from scenes.widgets import Scale
from solvers.capped_band import CappedBand
from solvers.closest_points import ClosestPoints
from solvers.core import Certificate, Status
from solvers.support import point_roles
from teaching import query
from teaching.marks import drawing

DISTANCE, STRIP_WIDTH = "distance from $c$ to $d$", "width of the strip"


def draw(scene: Scene, solution: Solution | Status) -> View:
    points, labels, mu = scene.points, scene.labels, scene.settings["mu"]
    hulls = drawing.hulls(points, labels, mu, roles.HULL if mu == 1 else roles.REDUCED_HULL)
    backdrop = hulls if mu == 1 else drawing.hulls(points, labels, role=roles.FULL_HULL) + hulls
    if isinstance(solution, str):
        return drawing.unsolved(solution, _panels(scene, [], backdrop))

    pair, band, least, touch = solution
    always_meet = touch is not None and touch <= least * (1 + 1e-6)
    if pair is None:
        shown = _empty(scene, backdrop, least)
    elif band is None:
        message = messages.why_overlap(scene, None if always_meet else touch or 1.0, least)
        shown = _overlap(scene, backdrop, pair, message)
    else:
        shown = _apart(scene, backdrop, hulls, pair, band, least)
    touching, marks = "none", []
    if touch is not None and not always_meet:
        touching, marks = messages.safe_cap(touch, least), [(touch, "hulls touch")]
    return replace(
        shown,
        readouts=[*shown.readouts, ("hulls touch at $μ$", touching)],
        values={**shown.values, "mu_touch": touch},
        scales={"mu": Scale(min(least, 0.5), 1, tuple(marks))},
    )


def _panels(
    scene: Scene, primal: list[Mark], dual: list[Mark], *titles: str, alone: str = ""
) -> list[Panel]:
    left, right = titles or ("Primal", "Dual")
    if not scene.settings["primal"]:
        return [drawing.plane(scene, dual, title=alone)]
    return [
        drawing.plane(scene, primal, key="primal", title=left),
        drawing.plane(scene, dual, title=right),
    ]


def _apart(
    scene: Scene,
    backdrop: list[Mark],
    hulls: list[Mark],
    pair: ClosestPoints,
    band: CappedBand,
    least: float,
) -> View:
    points, labels, mu = scene.points, scene.labels, scene.settings["mu"]
    # An interior-point weight is never exactly 0.
    weights = np.where(pair.weights > 1e-5 * pair.weights.max(), pair.weights, 0)
    # When the hulls all but touch, rounding has taken the direction of c − d.
    normal = pair.c - pair.d if pair.distance > 1e-5 * spread(points) else band.w
    primal, dual = band_marks(scene, band), backdrop + pair_marks(scene, pair, weights, normal)
    readouts = [
        (DISTANCE, number(pair.distance)),
        *_primal_terms(band, mu),
        ("$c$", vector(pair.c)),
        ("$d$", vector(pair.d)),
    ]
    values, message = _values(pair), messages.remark(scene, least)
    if scene.settings["own_pair"]:
        ends = own_pair(scene, hulls)
        primal, dual = primal + own_marks(ends)[:1], dual + own_marks(ends)
        values["own_distance"] = length = float(np.linalg.norm(ends[0] - ends[1]))
        readouts.insert(0, ("hand-drawn segment", number(length)))
        message = messages.own_pair_remark(length, band.value)
    prominent = 1 if scene.settings["own_pair"] or not scene.settings["primal"] else 2
    if scene.settings["strip"] is not None:
        strip = Strip.of(scene, pair, max(mu, least))
        dual, values["strip_width"] = dual + strip.marks(scene.window()), strip.width
        readouts.insert(0, (STRIP_WIDTH, number(strip.width)))
        message, prominent = messages.strip_remark(strip.width, pair.distance), prominent + 1
    distances = labels * (points @ band.w + band.b)
    value, distance = number(band.value), number(pair.distance)
    if mu == 1:
        primal_title = phrase("Primal: largest width = #", value)
        alone = phrase("Shortest distance = #", distance)
    else:
        primal_title = phrase("Primal: width *", f"$− μΣξ_i$ = {value}")
        alone = phrase("Shortest distance = # at $μ$ = #", distance, number(mu, 3))
    titles = primal_title, phrase("Dual: shortest distance = #", distance)
    return View(
        "solved",
        _panels(scene, primal, dual, *titles, alone=alone),
        message=message,
        readouts=readouts,
        summary=messages.summary(scene),
        hint=messages.hint(scene),
        prominent=prominent,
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


def _prediction(scene: Scene, band: CappedBand) -> Prediction | None:
    """By the w and b that `solve` prints. The dual's picture alone shows another line if μ < 1."""
    found = query.by_line(scene, band.w, band.b)
    if found and not scene.settings["primal"] and scene.settings["mu"] < 1:
        boundary = drawing.line(scene.window(), band.w, band.b)
        return found._replace(marks=[*boundary, *found.marks])
    return found


def _primal_terms(band: CappedBand, mu: float) -> list[tuple[str, str]]:
    width = [("width", number(band.width))]
    return width if mu == 1 else [*width, ("cost of slack $μΣξ_i$", number(mu * band.slack.sum()))]


def _values(pair: ClosestPoints) -> dict[str, Any]:
    return {
        "distance": 0.0 if pair.meet else pair.distance,
        "positive_point": pair.c,
        "negative_point": pair.d,
        "weights": pair.weights,
    }


def _overlap(scene: Scene, backdrop: list[Mark], pair: ClosestPoints, message: str) -> View:
    dual = backdrop + drawing.shared_point(pair.c)
    return drawing.unsolved(
        "overlap",
        _panels(scene, [], dual, "Primal: no margin, $w = 0$", "Dual: $c = d$"),
        message,
        readouts=[(DISTANCE, "0"), ("shared point", vector(pair.c))],
        prominent=1,
        values=_values(pair),
        table={"weight $u$": np.round(pair.weights, 9)},
    )


def _empty(scene: Scene, backdrop: list[Mark], least: float) -> View:
    return drawing.unsolved(
        "empty",
        _panels(scene, [], backdrop, "Primal: unbounded", "Dual: an empty hull"),
        messages.why_empty(scene.settings["mu"], least),
    )
