"""The picture of the hard margin."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number, vector
from figures.view import View
from geometry.arrays import Array
from geometry.hulls import reduced_hull
from geometry.lines import foot
from geometry.window import Window
from pages.max_margin.model import Solution
from pages.max_margin.own_line import comparison, own_line
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.linear_svm import Classifier
from solvers.support import point_roles
from teaching import drawing
from teaching.optional import optional_marks

DISTANCE = Role("distance", "distances", "guide")
MIRRORED = Role("mirrored", "hull of the $y_i x_i$", "faint-hull")
NEAREST = Role("nearest", "its nearest point", "third")
ORIGIN = np.zeros((1, 2))
# Beyond this many points, their distances are in the table only.
LABELLED_UP_TO = 12


def draw(scene: Scene, solution: Solution) -> View:
    points, labels = scene.points, scene.labels
    form, through_origin = scene.settings["form"], scene.settings["through_origin"]
    mirrored = labels[:, None] * points
    window = scene.window(ORIGIN, mirrored) if through_origin else scene.window()
    marks = _mirrored_hull(scene, mirrored) if through_origin and len(points) else []
    own_margin = None
    if scene.settings["own_line"] and len(points):
        own_marks, own_margin = own_line(scene, window)
        marks += own_marks

    if isinstance(solution, str):
        return drawing.unsolved(solution, [drawing.plane(scene, marks, window=window)])
    if isinstance(solution, ClosestPoints):
        return _overlap(scene, window, marks, solution)

    found, best = solution
    w, b, margins = found.w, found.b, labels * found.decision
    length, reach = float(np.linalg.norm(w)), float(margins.min())
    width = 2 * reach / length
    marks += drawing.band(window, w, b, reach) + drawing.hulls(points, labels, role=roles.FULL_HULL)
    marks += drawing.normal_arrow(window, w, b) + drawing.width_arrow(window, w, b, reach)
    marks += drawing.support_rings(points, found.alpha) + _distances(points, found)
    readouts = [
        ("width", number(width)),
        ("margin", number(width / 2)),
        ("$w$", vector(w)),
        ("$b$", number(b if abs(b) > 1e-9 * reach else 0)),
        ("$‖w‖$", number(length)),
        ("best width", number(best.width))
        if form == "any"
        else ("support vectors", str(np.count_nonzero(found.alpha))),
    ]
    values = {"w": w, "b": b, "width": width, "alpha": found.alpha, "decision": found.decision}
    values |= {"margin": width / 2, "norm": length}
    message = _remark(form, width / best.width)
    if through_origin and form != "any":
        marks += _nearest_to_origin(best)
        message = (
            "Mirror class −1 through the origin, and every $y_i x_i$ must lie on one side. "
            "The margin is the distance from the origin to their hull."
        )
    if own_margin is not None:
        values["own_margin"] = own_margin
        readouts.insert(2, ("your margin", number(own_margin) if own_margin > 0 else "none"))
        message = comparison(own_margin, best.width / 2)
    return View(
        "solved",
        [drawing.plane(scene, marks, window=window)],
        message=message,
        summary="A line that separates the classes, not always the best one." * (form == "any"),
        readouts=readouts,
        values=values,
        certificate=found.certificate,
        table={
            "$α$": found.alpha,
            "slack $ξ$": np.zeros(len(points)),
            "$y f(x)$": margins,
            "distance": margins / length,
            "role": point_roles(margins / reach),
        },
    )


def _remark(form: str, share_of_best: float) -> str:
    return {
        "any": "This problem asks only for a separator, and any will do. The one the solver "
        f"returned has {share_of_best:.0%} of the best width.",
        "unit": "With $‖w‖ = 1$, $f(x)$ is the signed distance from the line, and the optimum "
        "$t$ is the margin itself.",
        "canonical": "The nearest points have $y f(x) = 1$, so the band is $2/‖w‖$ wide. "
        "The larger a ring, the larger that point's $α$.",
    }[form]


def _overlap(scene: Scene, window: Window, marks: list[Mark], hulls: ClosestPoints) -> View:
    if scene.settings["through_origin"]:
        marks = marks + drawing.shared_point(ORIGIN[0], "inside the hull")
        message = (
            "No line through the origin separates the classes: "
            "the origin lies in the hull of the points $y_i x_i$."
        )
    else:
        role = replace(roles.HULL, name="meeting-hulls")
        marks = marks + drawing.hulls(scene.points, scene.labels, role=role)
        marks += drawing.shared_point(hulls.c)
        message = (
            "No line separates the classes. The marked point is a mixture of each class, "
            "so it would have to lie on both sides."
        )
    return drawing.unsolved(
        "overlap",
        [drawing.plane(scene, marks, window=window)],
        message,
        readouts=[("shared point", vector(hulls.d))],
        values={"shared_point": hulls.d},
        table={"weight $u$": np.round(hulls.weights[: len(scene.points)], 9)},
    )


def _nearest_to_origin(best: Classifier) -> list[Mark]:
    """The dual's answer when b = 0: Σuᵢyᵢxᵢ, which is w/‖w‖²."""
    nearest = best.w / (best.w @ best.w)
    return [Path(NEAREST, np.vstack([ORIGIN, nearest])), Points(NEAREST, nearest[None])]


@optional_marks("the hulls")
def _mirrored_hull(scene: Scene, mirrored: Array) -> list[Mark]:
    return [
        Polygon(MIRRORED, reduced_hull(mirrored)),
        Points(replace(MIRRORED, look="faint-points"), mirrored[scene.labels < 0], of=-1),
        Points(roles.GUIDE, ORIGIN),
        Label(roles.GUIDE, ORIGIN[0], "origin"),
    ]


def _distances(points: Array, found: Classifier) -> list[Mark]:
    ends = np.stack([points, foot(points, found.w, found.b)], axis=1)
    marks: list[Mark] = [Segments(DISTANCE, ends)]
    if len(points) <= LABELLED_UP_TO:
        lengths = np.abs(found.decision) / np.linalg.norm(found.w)
        marks += [
            Label(DISTANCE, pair.mean(axis=0), number(length, 3))
            for pair, length in zip(ends, lengths, strict=True)
        ]
    return marks
