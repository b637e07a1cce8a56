"""Feature space, framed on the margin. The distance from the hyperplane runs upwards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Role
from figures.text import number
from figures.view import AnyPanel, Panel, Space
from geometry.arrays import Array, Integers, Mask
from geometry.solids import box_around
from geometry.true_scale import near_margin
from geometry.window import Window
from scenes.phrases import phrase
from teaching.marks import drawing, space_drawing
from teaching.words.far_boundary import far_boundary_summary

# Low, so that the level hyperplane stays nearly edge-on however the picture is turned.
CAMERA = (0.9, -2.0, 0.42)
# Margins farther out than this many times the points' extent would leave the points a speck.
_FARTHEST_MARGIN = 0.8
# In windows. The board holds its axes in a drag, and the user may zoom out.
_MARGIN_REACH = 60
# The share of the picture's height that a margin needs, to hold its name beside the boundary.
_ROOM_FOR_A_NAME = 0.2
_ACROSS = "distance from the boundary"


@dataclass(frozen=True, eq=False)
class Projected:
    """A classifier's points along the axes of `geometry.true_scale`."""

    coordinates: Array
    """(n, 3). With a hyperplane, the first is the distance from it."""
    labels: Integers
    training: Mask
    exact: bool
    """Whether the panel's axes show every direction in which the training points differ."""
    width: float | None
    """None if there is no hyperplane."""
    mu: tuple[float, float] | None
    """The caps of the hulls of class +1 and class −1. Without them, no hulls are drawn."""
    closest: Array | None
    """(2, 3): c and d, which coincide if there is no hyperplane."""
    shared_name: str = "in both hulls"
    """Of the point at which they coincide."""

    def arranged(self, places: Array, dimensions: int) -> Array:
        """(..., 3) coordinates as the panel has them. With no hyperplane, the widest is level."""
        return places[..., [*range(1, dimensions), 0] if self.width else [*range(dimensions)]]


def true_scale_panel(
    key: str, solution: Projected, dimensions: int, points: Sequence[Mark], quick: bool
) -> AnyPanel:
    """`points` are the lesson's own marks, at places that `solution.arranged` has given."""
    images = solution.arranged(solution.coordinates, dimensions)
    closest = None if solution.closest is None else solution.arranged(solution.closest, dimensions)
    marks = list(points)
    if closest is not None and solution.width:
        marks += drawing.closest_pair(*closest)
    elif closest is not None:
        marks += drawing.shared_point(closest[0], solution.shared_name)
    shown, stretch = _to_show(solution, images)
    title = f"Feature space, {'true to scale' if stretch == 1 else 'stretched'}"
    if len(images):
        title += " (exact)" if solution.exact else " (a shadow)"
    if dimensions == 2:
        panel: AnyPanel = _flat(solution, images, marks, shown, equal=stretch == 1)
    else:
        panel = _space(
            solution, marks + _solid_hulls(solution, images, closest, quick), shown, stretch
        )
    summary = far_boundary_summary(panel) if solution.width else ""
    return replace(panel, key=key, title=title, distorted=stretch > 1, summary=summary)


def _flat(
    solution: Projected, images: Array, marks: list[Mark], shown: Array, equal: bool
) -> Panel:
    window = Window.around(shown, padding=0.08, equal=equal)
    if len(images) and solution.mu:
        points, labels = images[solution.training], solution.labels[solution.training]
        marks += drawing.hulls(points, labels, solution.mu, _hull_role(solution.mu))
        if min(solution.mu) < 1:
            marks += drawing.hulls(points, labels, role=roles.FULL_HULL)
    names = ("principal axis 1", "principal axis 2")
    if width := solution.width:
        # Room at the side for the width's arrow.
        window = window._replace(right=window.right + 0.1 * _side(window, equal))
        marks += drawing.band(window.enlarged(_MARGIN_REACH), np.array([0, 2 / width]), 0)
        marks += _width_arrow(window, width, images, equal)
        names = ("along the boundary", _ACROSS)
    return Panel("", "", marks, window=window, axis_names=names, equal=equal)


def _side(window: Window, equal: bool) -> float:
    """About the length that the panel shows across."""
    return float(window.size.max() if equal else window.size[0])


def _width_arrow(window: Window, width: float, images: Array, equal: bool) -> list[Mark]:
    """Its name stands on it: inside the margin if there is room, or else at the freer end."""
    across = window.right - 0.06 * _side(window, equal)
    ends = np.array([[across, -width / 2], [across, width / 2]])
    height = window.size.max() if equal else window.size[1]
    has_room = width > _ROOM_FOR_A_NAME * height and len(images) <= drawing.CROWD
    places = ends * [1, 0.5] if has_room else ends
    places = np.clip(places, window.corners[0], window.corners[2])
    clearances = np.linalg.norm((images - places[:, None]) / window.size, axis=2).min(axis=1)
    clearest = places[np.argmax(clearances)]
    return [
        Path(roles.WIDTH, ends, arrow=True, both_ends=True),
        Label(roles.WIDTH, clearest, phrase("width #", number(width, 3))),
    ]


def _solid_hulls(
    solution: Projected, images: Array, closest: Array | None, quick: bool
) -> list[Mark]:
    if len(images) == 0 or solution.mu is None:
        return []
    return space_drawing.hulls(
        images[solution.training],
        solution.labels[solution.training],
        solution.mu,
        _hull_role(solution.mu),
        quick=quick,
        closest=None if closest is None else (closest[0], closest[1]),
    )


def _space(solution: Projected, marks: list[Mark], shown: Array, stretch: float) -> Space:
    scales = (1, 1, stretch)
    box = box_around(shown * scales) / scales
    names = ("axis 1", "axis 2", "axis 3")
    if width := solution.width:
        marks += space_drawing.slab(box, np.array([0, 0, 2 / width]), 0)
        names = ("axis 1", "axis 2", "$f(x)/‖w‖$")
        if box[0, 2] < -width / 2 and width / 2 < box[1, 2]:
            ends = np.array([[box[1, 0], box[1, 1], side * width / 2] for side in (-1, 1)])
            marks += [
                Path(roles.WIDTH, ends, arrow=True, both_ends=True),
                Label(roles.WIDTH, ends[1], phrase("width #", number(width, 3))),
            ]
    return Space("", "", marks, box=box, axis_names=names, camera=CAMERA, stretch=scales)


def _hull_role(mu: tuple[float, float]) -> Role:
    return roles.REDUCED_HULL if min(mu) < 1 else roles.HULL


def _to_show(solution: Projected, images: Array) -> tuple[Array, float]:
    """Places that the picture must hold, and the factor by which it stretches heights."""
    if not (width := solution.width):
        return images, 1
    corners, stretch = near_margin(images, solution.labels, width)
    # As much of the margin as leaves the points large enough to see.
    edges = np.tile(corners.mean(axis=0), (2, 1))
    middle, reach = images[:, -1].mean(), _FARTHEST_MARGIN * float(np.ptp(images, axis=0).max())
    edges[:, -1] = np.clip([-width / 2, width / 2], middle - reach, middle + reach)
    return np.vstack([corners, edges]), stretch
