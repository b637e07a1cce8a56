"""The points and the ball, as both panels show them."""

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role
from figures.text import number
from geometry.arrays import Array
from solvers.enclosing_ball import Ball
from teaching.marks import drawing

OUTSIDE = Role("outside", "outside", "alert-ring")
INSIDE = Role("boundary", "boundary", "band")
CENTRE = Role("centre", "", "accent", pinnable=True)
RADIUS = Role("centre", "", "thin")


def ring_marks(points: Array, ball: Ball) -> list[Mark]:
    """A point outside is a support vector too, but has a ring of its own kind."""
    outside = ball.decision < 0
    rings = drawing.support_rings(points, np.where(outside, 0, ball.weights), size=0.85)
    if outside.any():
        rings.append(Points(OUTSIDE, points[outside]))
    return rings


def centre_marks(centre: Array) -> list[Mark]:
    return [Points(CENTRE, centre[None]), Label(CENTRE, centre, "centre $c$")]


def disc_marks(centre: Array, radius: float) -> list[Mark]:
    angles = np.linspace(0, 2 * np.pi, 181)
    rim = centre + radius * np.column_stack([np.cos(angles), np.sin(angles)])
    end = rim[len(rim) // 3]
    return [
        Polygon(INSIDE, rim, of=1),
        Path(roles.BOUNDARY, rim),
        Path(RADIUS, np.array([centre, end])),
        Label(RADIUS, 0.25 * centre + 0.75 * end, f"$R$ = {number(radius, 3)}"),
    ]


def disc_corners(centre: Array, radius: float) -> Array:
    return np.array([centre - 0.9 * radius, centre + 0.9 * radius])
