"""The lines t = ax + b of this lesson, as marks."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Polygon, Role
from geometry.arrays import Array
from geometry.lines import band_in
from geometry.window import Window
from scenes.scene import Scene
from solvers.tubes import Tube, least_squares
from teaching import drawing, tubes

THINNEST = Role("thinnest", "thinnest tube", "third")
LEAST_SQUARES = Role("least-squares", "least squares", "second-dashed")


def window_of(scene: Scene, thinnest: float = 0.0) -> Window:
    """Room for the shifted copies, unless they are so far away that the points would be lost."""
    points = scene.points
    if scene.ranges or len(points) == 0:
        return scene.window()
    extent = np.ptp(points, axis=0)
    reach = max(thinnest, scene.settings["epsilon"])
    reach = min(reach, 3 * (extent[1] if scene.stretch else extent.max()) or reach)
    everything = np.vstack([points + [0, reach], points - [0, reach]])
    return Window.around(everything, padding=0.08, equal=not scene.stretch)


def line(window: Window, slope: float, intercept: float, role: Role, name: str = "") -> list[Mark]:
    normal = np.array([-slope, 1.0])
    place = drawing.place_on_line(window, normal, -intercept, 0.12) if name else None
    label = [] if place is None else [Label(role, place, name)]
    return [*drawing.line(window, normal, -intercept, role), *label]


def edges(window: Window, slope: float, intercept: float, epsilon: float, role: Role) -> list[Mark]:
    return [m for side in (1, -1) for m in line(window, slope, intercept + side * epsilon, role)]


def tube(window: Window, points: Array, fit: Tube) -> list[Mark]:
    """The ε-tube, with its height marked just beyond the last point."""
    x = points[:, 0].max() + 0.04 * window.size[0]
    return [
        *edges(window, fit.slope, fit.intercept, fit.epsilon, roles.TUBE),
        Polygon(
            roles.TUBE_AREA, band_in(window, np.array([-fit.slope, 1]), -fit.intercept, fit.epsilon)
        ),
        *tubes.epsilon_arrow(np.array([x, fit.slope * x + fit.intercept]), fit.epsilon, window),
    ]


def thinnest_marks(window: Window, thinnest: Tube, role: Role = THINNEST) -> list[Mark]:
    dashed = replace(role, look="third-dotted")
    return [
        *line(window, thinnest.slope, thinnest.intercept, role, "thinnest tube"),
        *edges(window, thinnest.slope, thinnest.intercept, thinnest.epsilon, dashed),
    ]


def comparisons(window: Window, points: Array, thinnest: Tube) -> list[Mark]:
    slope, intercept = least_squares(points)
    place = drawing.place_on_line(window, np.array([-slope, 1]), -intercept, 0.88)
    name = [] if place is None else [Label(LEAST_SQUARES, place, "least squares")]
    return [
        *thinnest_marks(window, thinnest),
        *line(window, slope, intercept, LEAST_SQUARES),
        *name,
    ]
