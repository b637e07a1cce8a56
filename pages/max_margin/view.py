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
from pages.max_margin.model import Separated, Solution
from pages.max_margin.own_line import margin_readouts, own_line
from pages.max_margin.settings import Settings
from pages.max_margin.side_view import side_panel
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.classifier import LinearClassifier
from solvers.closest_points import ClosestPoints
from solvers.results import Unsolved
from solvers.roles import point_roles
from teaching import query
from teaching.marks import drawing, number_line
from teaching.marks.own_line import OWN_MARGIN
from teaching.optional import optional_marks

DISTANCE = Role("distance", "distances", "guide")
MIRRORED = Role("mirrored", "hull of the $y_i x_i$", "faint-hull")
PUSH = Role("push", "multipliers $α_i$", "vector")
NEAREST = Role("nearest", "its nearest point", "third")
ORIGIN = np.zeros((1, 2))
# On a number line, in units of f: pushes and distances stand clear of the axis and of the curve.
_PUSH_HEIGHT, _DISTANCE_HEIGHTS = 0.5, (0.4, 2.6)
# Beyond this many, distances and multipliers are written in the table only.
LABELLED_UP_TO = 12


def draw(scene: Scene[Settings], solution: Solution) -> View:
    window = scene.window()
    marks: list[Mark] = []
    if scene.settings.through_origin:
        mirrored = scene.labels[:, None] * scene.points
        window = scene.window(ORIGIN, mirrored)
        if len(scene.points):
            marks += _mirrored_hull(scene, mirrored)
    own_margin = None
    if scene.settings.own_line and len(scene.points):
        own_marks, own_margin = own_line(scene, window)
        marks += own_marks

    if isinstance(solution, Unsolved):
        return drawing.unsolved(solution.status, [drawing.plane(scene, marks, window=window)])
    if isinstance(solution, ClosestPoints):
        return _overlap(scene, window, marks, solution)
    view = _separated(scene, window, marks, solution)
    if own_margin is None:
        return view
    return _with_own_margin(scene, view, own_margin, solution.best.width / 2)


def _separated(
    scene: Scene[Settings], window: Window, backdrop: list[Mark], solution: Separated
) -> View:
    classifier, best = solution
    w, b, alpha = classifier.w, classifier.b, classifier.alpha
    margins = scene.labels * classifier.decision
    # |f| on the margin lines. It is 1 only in the canonical form.
    reach = float(margins.min())
    length = float(np.linalg.norm(w))
    width = 2 * reach / length
    prediction = query.by_line(scene, w, b, reach)

    marks = backdrop + _solution_marks(scene, window, solution, reach)
    plane = drawing.plane(scene, marks, window=window)
    if scene.on_a_line and scene.settings.form != "canonical":
        plane = number_line.with_margin_at(plane, reach)
    panels = [plane]
    if scene.settings.side_view:
        panels.append(side_panel(scene, window, classifier, prediction))

    readouts = [("margin", number(width / 2)), ("width", number(width))]
    if scene.settings.form == "any":
        readouts.append(("best width", number(best.width)))
    else:
        readouts.append(("support vectors", str(np.count_nonzero(alpha))))
    readouts += [
        ("length $‖w‖$", number(length)),
        ("$w$", vector(w)),
        ("$b$", number(b if abs(b) > 1e-9 * reach else 0)),
    ]
    return View(
        "solved",
        panels,
        message=messages.remark(scene, solution, width, prediction),
        summary=messages.summary(scene),
        hint=messages.hint(scene),
        readouts=readouts,
        # ‖w‖ comes into sight with the arrow that explains it.
        prominent=3 if roles.NORMAL.name in scene.hidden else 4,
        predictor=query.line_predictor(scene, w, b),
        prediction=prediction,
        values={
            "w": w,
            "b": b,
            "width": width,
            "alpha": alpha,
            "decision": classifier.decision,
            "margin": width / 2,
            "norm": length,
        },
        certificate=classifier.certificate,
        table={
            "$α$": alpha,
            "slack $ξ$": np.zeros(len(scene.points)),
            "$y f(x)$": margins,
            "distance": margins / length,
            "role": point_roles(margins / reach, scene.labels),
        },
    )


def _solution_marks(
    scene: Scene[Settings], window: Window, solution: Separated, reach: float
) -> list[Mark]:
    classifier, best = solution
    w, b = classifier.w, classifier.b
    marks = [
        *drawing.band(window, w, b, reach),
        *drawing.hulls(scene.points, scene.labels, role=roles.FULL_HULL),
        *(
            number_line.slope_name(window, w, b, reach)
            if scene.on_a_line
            else drawing.normal_arrow(window, w, b)
        ),
        *drawing.width_arrow(window, w, b, reach),
        *drawing.support_rings(scene.points, classifier.alpha),
        *_distances(scene, classifier),
    ]
    if scene.on_a_line:
        support = classifier.alpha > 0
        marks += number_line.stems(scene.points[support], classifier.decision[support] / reach)
    if scene.settings.multipliers and classifier.alpha.any():
        marks += _pushes(scene, window, classifier)
    if scene.settings.through_origin and scene.settings.form != "any":
        marks += _nearest_to_origin(best)
    return marks


def _with_own_margin(
    scene: Scene[Settings], view: View, own_margin: float, best_margin: float
) -> View:
    """The two margins replace the first read-out. The rest wait under "More numbers"."""
    both_margins = margin_readouts(scene, own_margin, best_margin)
    return replace(
        view,
        message=messages.own_line_remark(scene, own_margin, best_margin),
        readouts=[*both_margins, *view.readouts[1:]],
        prominent=len(both_margins),
        given=[*view.given, OWN_MARGIN],
        values={**view.values, "own_margin": own_margin},
    )


def _pushes(scene: Scene[Settings], window: Window, classifier: LinearClassifier) -> list[Mark]:
    """An arrow from each support vector towards the boundary, with a length in proportion to α."""
    support = np.flatnonzero(classifier.alpha)
    if scene.on_a_line:
        # One stands over the axis and one under it, so that they never meet.
        starts = number_line.at_height(scene.points, -_PUSH_HEIGHT * scene.labels.astype(float))
        step = np.array([np.sign(classifier.w[0]) * window.size[0] / 2, 0])
    else:
        starts = scene.points
        step = classifier.w / np.linalg.norm(classifier.w / window.size.min())
    marks: list[Mark] = []
    for i in support.tolist():
        point, label, alpha = starts[i], int(scene.labels[i]), classifier.alpha[i]
        tip = point - 0.14 * label * step * alpha / classifier.alpha.max()
        marks.append(Path(PUSH, np.array([point, tip]), arrow=True, of=label, boldness=1.6))
        if len(support) <= LABELLED_UP_TO:
            behind = point + 0.03 * label * step
            marks.append(Label(PUSH, behind, phrase("$α$ = #", number(alpha, 3)), of=label))
    return marks


def _overlap(
    scene: Scene[Settings], window: Window, marks: list[Mark], hulls: ClosestPoints
) -> View:
    if scene.settings.through_origin:
        marks = marks + drawing.shared_point(ORIGIN[0], "inside the hull")
    else:
        role = replace(roles.HULL, name="meeting-hulls")
        marks = marks + drawing.hulls(scene.points, scene.labels, role=role)
        marks += drawing.shared_point(hulls.c)
    return drawing.unsolved(
        "overlap",
        [drawing.plane(scene, marks, window=window)],
        messages.why_overlap(scene),
        readouts=[("shared point", vector(hulls.d))],
        values={"shared_point": hulls.d},
        table={"weight $u$": np.round(hulls.weights[: len(scene.points)], 9)},
    )


def _nearest_to_origin(best: LinearClassifier) -> list[Mark]:
    """The dual's answer when b = 0: Σuᵢyᵢxᵢ, which is w/‖w‖²."""
    nearest = drawing.places(best.w[None] / (best.w @ best.w))
    return [Path(NEAREST, np.vstack([ORIGIN, nearest])), Points(NEAREST, nearest)]


@optional_marks("the hulls")
def _mirrored_hull(scene: Scene[Settings], mirrored: Array) -> list[Mark]:
    hull, images = reduced_hull(mirrored), drawing.places(mirrored[scene.labels < 0])
    return [
        number_line.interval(hull[:, 0], MIRRORED) if scene.on_a_line else Polygon(MIRRORED, hull),
        Points(replace(MIRRORED, look="faint-points"), images, of=-1),
        Points(roles.GUIDE, ORIGIN),
        Label(roles.GUIDE, ORIGIN[0], "origin"),
    ]


def _distances(scene: Scene[Settings], classifier: LinearClassifier) -> list[Mark]:
    points = scene.points
    feet = foot(points, classifier.w, classifier.b)
    if scene.on_a_line:
        # As on a technical drawing: the longer a distance, the farther it stands from the axis.
        shares = np.abs(classifier.decision) / np.abs(classifier.decision).max()
        heights = -scene.labels * np.interp(shares, (0, 1), _DISTANCE_HEIGHTS)
        starts, feet = (number_line.at_height(each, heights) for each in (points, feet))
        ends = np.stack([starts, feet], axis=1)
        strokes = np.vstack([ends, np.stack([drawing.places(points), starts], axis=1)])
    else:
        strokes = ends = np.stack([points, feet], axis=1)
    marks: list[Mark] = [Segments(DISTANCE, strokes)]
    if len(points) <= LABELLED_UP_TO:
        lengths = np.abs(classifier.decision) / np.linalg.norm(classifier.w)
        marks += [
            Label(DISTANCE, pair.mean(axis=0), number(length, 3))
            for pair, length in zip(ends, lengths, strict=True)
        ]
    return marks
