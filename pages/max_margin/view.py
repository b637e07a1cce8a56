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
from pages.max_margin import messages
from pages.max_margin.model import Solution
from pages.max_margin.own_line import comparison, margin_readouts, own_line
from pages.max_margin.side_view import side_panel
from scenes.scene import Scene
from solvers.closest_points import ClosestPoints
from solvers.linear_svm import Classifier
from solvers.support import point_roles
from teaching import query
from teaching.marks import drawing
from teaching.optional import optional_marks

DISTANCE = Role("distance", "distances", "guide")
MIRRORED = Role("mirrored", "hull of the $y_i x_i$", "faint-hull")
PUSH = Role("push", "multipliers $α_i$", "vector")
NEAREST = Role("nearest", "its nearest point", "third")
ORIGIN = np.zeros((1, 2))
# Beyond this many, distances and multipliers are written in the table only.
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
    count = int(np.count_nonzero(found.alpha))
    readouts = [
        ("margin", number(width / 2)),
        ("width", number(width)),
        ("best width", number(best.width)) if form == "any" else ("support vectors", str(count)),
        ("length $‖w‖$", number(length)),
        ("$w$", vector(w)),
        ("$b$", number(b if abs(b) > 1e-9 * reach else 0)),
    ]
    values = {"w": w, "b": b, "width": width, "alpha": found.alpha, "decision": found.decision}
    values |= {"margin": width / 2, "norm": length}
    prediction = query.by_line(scene, w, b)
    message = messages.remark(scene, solution, width, prediction)
    # ‖w‖ comes into sight with the arrow that explains it.
    prominent = 3 if roles.NORMAL.name in scene.hidden else 4
    if scene.settings["multipliers"] and count:
        marks += _pushes(scene, window, found)
    if through_origin and form != "any":
        marks += _nearest_to_origin(best)
    if own_margin is not None:
        values["own_margin"] = own_margin
        both = margin_readouts(own_margin, best.width / 2)
        # The other numbers are of the solver's line, and wait under "More numbers".
        readouts = both + readouts[1:]
        message, prominent = comparison(own_margin, best.width / 2), len(both)
    panels = [drawing.plane(scene, marks, window=window)]
    if scene.settings["side_view"]:
        panels.append(side_panel(scene, window, found, prediction))
    return View(
        "solved",
        panels,
        message=message,
        summary=messages.summary(scene),
        hint=messages.hint(scene),
        readouts=readouts,
        prominent=prominent,
        prediction=prediction,
        values=values,
        certificate=found.certificate,
        table={
            "$α$": found.alpha,
            "slack $ξ$": np.zeros(len(points)),
            "$y f(x)$": margins,
            "distance": margins / length,
            "role": point_roles(margins / reach, labels),
        },
    )


def _pushes(scene: Scene, window: Window, found: Classifier) -> list[Mark]:
    """An arrow from each support vector towards the boundary, with a length in proportion to α."""
    ids = np.flatnonzero(found.alpha)
    step = found.w / np.linalg.norm(found.w / window.size.min())
    marks: list[Mark] = []
    for i in ids.tolist():
        at, label, alpha = scene.points[i], int(scene.labels[i]), found.alpha[i]
        tip = at - 0.14 * label * step * alpha / found.alpha.max()
        marks.append(Path(PUSH, np.array([at, tip]), arrow=True, of=label, boldness=1.6))
        if len(ids) <= LABELLED_UP_TO:
            behind = at + 0.03 * label * step
            marks.append(Label(PUSH, behind, f"$α$ = {number(alpha, 3)}", of=label))
    return marks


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
            "No line separates the classes. The marked point lies among the points of both, "
            "so it would have to be on both sides."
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
