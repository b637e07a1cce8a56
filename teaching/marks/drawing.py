"""The groups of marks that lessons have in common.

Given points or a w with one coordinate, they draw the same thing on a `number_line`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from figures import roles
from figures.clipping import unbroken
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number, verbatim
from figures.view import AnyPanel, Panel, View
from geometry.arrays import Array, Integers
from geometry.hulls import reduced_hull
from geometry.lines import band_in, line_in
from geometry.window import Window
from scenes.phrases import phrase
from scenes.scene import CLASS_LABELS, Scene
from solvers.results import Status
from teaching.marks import number_line
from teaching.optional import optional_marks

CLASS_AXES = ("$x_1$", "$x_2$")
REGRESSION_AXES = ("$x$", "$t$")
# So many points bury a reduced hull, unless its outline is drawn over them.
CROWD = 300
_MESSAGES: dict[Status, str] = {
    "incomplete": "Each class needs at least one point. Choose a class, and click to add one.",
    "failed": "The computed answer did not pass its check, so it is not drawn. The numbers are "
    "probably too large or too small for the computer. Try a less extreme setting.",
}


def unsolved(status: Status, panels: Sequence[AnyPanel], message: str = "", **rest: Any) -> View:
    """A view without a solution. "failed" has a standard message, and so has "incomplete".

    That one asks for both classes, so a lesson without classes gives its own.
    """
    return View(status, panels, message=message or _MESSAGES[status], **rest)


def area_between(role: Role, upper: Array, lower: Array) -> list[Mark]:
    """Between two curves over the same x. It has a gap where they have no value."""
    pieces = unbroken(np.hstack([upper, lower]))
    return [Polygon(role, np.vstack([at[:, :2], at[::-1, 2:]])) for at in pieces if len(at) > 1]


def axis_names(scene: Scene, standard: tuple[str, str] = CLASS_AXES) -> tuple[str, str]:
    own = scene.axis_names or ("", "")
    return verbatim(own[0]) or standard[0], verbatim(own[1]) or standard[1]


def plane(
    scene: Scene,
    marks: Sequence[Mark] = (),
    *,
    key: str = "plane",
    title: str = "",
    window: Window | None = None,
    regression: bool = False,
    angles_matter: bool = True,
    weight: float = 1,
) -> Panel:
    """The editable plane, or number line: the scene's points, with the given marks."""
    window, points = window or scene.window(), class_points(scene.points, scene.labels)
    if scene.on_a_line:
        tallies = number_line.tallies(scene.points, scene.labels)
        return Panel(
            key,
            title,
            [*number_line.axis(window), *marks, *tallies, *points],
            window=window,
            axis_names=axis_names(scene, number_line.AXIS_NAMES),
            editable=True,
            equal=False,
            ticks=(None, number_line.ticks()),
            weight=weight,
        )
    return Panel(
        key,
        title,
        [*marks, *points],
        window=window,
        axis_names=axis_names(scene, REGRESSION_AXES if regression else CLASS_AXES),
        editable=True,
        equal=angles_matter and not scene.stretch,
        distorted=angles_matter and scene.stretch,
        weight=weight,
    )


def blank_panel(key: str = "feature-space") -> Panel:
    """It keeps the place of a table's picture, which only a solution can give."""
    return Panel(key, "", [], window=Window(0, 1, 0, 1), axes=False)


def places(points: Array) -> Array:
    """Where (n, d) points are drawn: those with one coordinate at height 0, others as they are."""
    return number_line.at_height(points) if points.shape[1] == 1 else points


def class_points(at: Array, labels: Integers, role: Role = roles.POINTS) -> list[Mark]:
    """The scene's points, or their images in another panel, with one mark for each class."""
    at = places(at)
    if len(labels) == 0:
        return [Points(role, at, np.arange(len(at)))]
    present = set(labels.tolist())
    members = {label: np.flatnonzero(labels == label) for label in CLASS_LABELS if label in present}
    return [Points(role, at[ids], ids, of=label) for label, ids in members.items()]


def support_rings(
    at: Array, alpha: Array, role: Role = roles.SUPPORT, size: float = 1.0
) -> list[Mark]:
    """A ring on each point with α ≠ 0, whose area grows with |α|."""
    ids = np.flatnonzero(alpha)
    if len(ids) == 0:
        return []
    share = np.abs(alpha[ids]) / np.abs(alpha).max()
    return [Points(role, places(at[ids]), sizes=size * np.sqrt(0.7 + 1.3 * share))]


def crosses(at: Array, role: Role) -> list[Mark]:
    """A cross on each point. A few may reach past their points, so that the class still shows."""
    size = 1.6 if len(at) <= 30 else 1.0
    return [Points(role, places(at), sizes=np.full(len(at), size))] if len(at) else []


def line(window: Window, w: Array, b: float, role: Role = roles.BOUNDARY) -> list[Mark]:
    if len(w) == 1:
        return number_line.cuts(-b / w[w != 0], role)
    return [Path(role, line_in(window, w, b))]


def band(window: Window, w: Array, b: float, reach: float = 1.0) -> list[Mark]:
    """The line f = 0 and the margins f = ±reach, each in its class's colour.

    On a number line the curve is f/reach: see `number_line.with_margin_at`.
    """
    if len(w) == 1:
        return number_line.decision_marks(number_line.straight_graph(window, w / reach, b / reach))
    return [
        *line(window, w, b),
        *(Path(roles.MARGIN, line_in(window, w, b - y * reach), of=y) for y in (1, -1)),
        Polygon(roles.BAND, band_in(window, w, b, reach)),
    ]


def place_on_line(window: Window, w: Array, b: float, share: float) -> Array | None:
    """A place `share` of the way along the visible part of a line, if any of it is visible."""
    ends = line_in(window, w, b)
    return ends[0] + share * (ends[1] - ends[0]) if len(ends) else None


def _place_with_room(window: Window, w: Array, b: float, share: float, room: Array) -> Array | None:
    """As `place_on_line`, among the places that stay well in view when moved by ±room."""
    half = 0.44 * window.size - np.abs(room)
    (left, bottom), (right, top) = window.centre - half, window.centre + half
    return place_on_line(Window(left, right, bottom, top), w, b, share) if half.min() > 0 else None


def normal_arrow(window: Window, w: Array, b: float, share: float = 0.03) -> list[Mark]:
    """The direction of w. Its length is in other units than the plane's, so it is not to scale."""
    step = 0.15 * w / np.linalg.norm(w / window.size)
    start = _place_with_room(window, w, b, share, step)
    if start is None:
        return []
    tip = start + step
    return [Path(roles.NORMAL, np.array([start, tip]), arrow=True), Label(roles.NORMAL, tip, "$w$")]


def width_arrow(
    window: Window, w: Array, b: float, reach: float = 1.0, share: float = 0.95
) -> list[Mark]:
    """An arrow between the margin lines, with both its ends in view if they can be."""
    if len(w) == 1:
        return number_line.width_arrow(window, w / reach, b / reach)
    half = reach * w / (w @ w)
    if (middle := _place_with_room(window, w, b, share, half)) is not None:
        # Outside the margin, since a narrow one has no room for text.
        beside = middle + half
    elif (middle := place_on_line(window, w, b, 0.5)) is not None:
        beside = middle + half * min(1, 0.2 / np.linalg.norm(half / window.size))
    else:
        return []
    text = phrase("width #", number(2 * reach / float(np.linalg.norm(w)), 3))
    return [
        Path(roles.WIDTH, np.array([middle - half, middle + half]), arrow=True, both_ends=True),
        Label(roles.WIDTH, beside, text),
    ]


def slacks(at: Array, labels: Integers, w: Array, b: float) -> list[Mark]:
    """A stroke from each of these points to its own margin, f = ±1."""
    if len(w) == 1:
        return number_line.slacks(at, labels, at @ w + b)
    ends = at + np.outer(labels - (at @ w + b), w / (w @ w))
    return [Segments(roles.SLACK, np.stack([at, ends], axis=1))] if len(at) else []


@optional_marks("the hulls")
def hulls(
    at: Array, labels: Integers, mu: float | tuple[float, float] = 1.0, role: Role = roles.HULL
) -> list[Mark]:
    """Each class's hull, reduced to cap μ, or to μ₊ and μ₋. A class too small for it has none."""
    outlines = {
        label: reduced_hull(at[labels == label], cap)
        for label, cap in zip((1, -1), np.broadcast_to(mu, 2), strict=True)
        if np.sum(labels == label) * cap >= 1 - 1e-9
    }
    if at.shape[1] == 1:
        return [number_line.interval(ends[:, 0], role, label) for label, ends in outlines.items()]
    marks: list[Mark] = [Polygon(role, outline, of=label) for label, outline in outlines.items()]
    if np.min(mu) < 1 and len(at) > CROWD:
        on_top = replace(role, look="vector")
        marks += [Path(on_top, np.vstack([outline, outline[:1]])) for outline in outlines.values()]
    return marks


def closest_pair(c: Array, d: Array, role: Role = roles.CLOSEST) -> list[Mark]:
    """The segment between c and d, on a line, in the plane or in space."""
    c, d = ends = places(np.array([c, d]))
    return [Path(role, ends), Points(role, ends), Label(role, c, "$c$"), Label(role, d, "$d$")]


def right_angle(window: Window, c: Array, d: Array, role: Role = roles.CLOSEST) -> list[Mark]:
    """The small square where the bisector crosses the segment cd, if there is room for it."""
    side, length = 0.025 * window.size.min(), float(np.linalg.norm(c - d))
    if len(c) == 1 or length < 3 * side:
        return []
    along = side * (c - d) / length
    across = np.array([-along[1], along[0]])
    corner = (c + d) / 2 + np.array([along, along + across, across])
    return [Path(replace(role, look="thin", pinnable=False), corner)]


def spokes(at: Array, labels: Integers, weights: Array, c: Array, d: Array) -> list[Mark]:
    """A stroke from c and d to each point that has weight in it."""
    marks: list[Mark] = []
    for label, hub in ((1, c), (-1, d)):
        rim = at[(labels == label) & (weights > 1e-6 * weights.max())]
        ends = np.stack([rim, np.broadcast_to(hub, rim.shape)], axis=1)
        marks.append(Segments(roles.WEIGHTS, ends, of=label))
    return marks


def shared_point(at: Array, text: str = "in both hulls") -> list[Mark]:
    """The proof that two hulls meet."""
    role = Role("shared-point", "shared point", "accent")
    place = places(at[None])
    return [Points(role, place), Label(role, place[0], text)]
