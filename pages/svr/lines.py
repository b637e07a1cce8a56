"""The lines t = ax + b of this lesson, as marks."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Polygon, Role
from figures.text import number
from figures.view import Panel, Prediction
from geometry.arrays import Array, round_up
from geometry.lines import band_in
from geometry.window import Window
from pages.svr.settings import is_shift
from scenes.phrases import phrase
from scenes.scene import Scene
from solvers.shift import Bisector
from solvers.tubes import Tube, least_squares
from teaching import query
from teaching.marks import drawing, tubes

THINNEST = Role("thinnest", "thinnest tube", "third")
# Shown unasked when ε is too small, so it is a layer of its own.
NEEDED_TUBE = replace(THINNEST, name="needed-tube")
LEAST_SQUARES = Role("least-squares", "least squares", "second-dashed")
SLOPE_STEPS = Role("slope-steps", "change in $x$ and in $f$", "accent")


def least_epsilon(thinnest: Tube) -> str:
    """ε_min, rounded up so that a tube of the height shown does hold every point."""
    return number(round_up(thinnest.epsilon, 4))


def matching_epsilon(found: Bisector, thinnest: Tube) -> float:
    """ε′ to show. A tube that holds every point must not be rounded to less than ε_min."""
    match = found.match
    return max(match.epsilon, round_up(thinnest.epsilon, 4)) if match.C is None else match.epsilon


def readouts(fit: Tube, points: Array) -> list[tuple[str, str]]:
    return [
        ("slope $a$", number(fit.slope)),
        ("intercept $b$", tubes.height(fit.intercept, points)),
    ]


def prediction(scene: Scene, window: Window, fit: Tube) -> Prediction | None:
    """With the way to read it off: up from the x axis to the line, and across to the t axis."""
    found = query.by_value(scene, lambda at: fit.slope * at[:, 0] + fit.intercept)
    if found is None:
        return None
    x, t, far = scene.settings["query"], found.value, window.enlarged(4)
    corner = np.array([[x, far.bottom], [x, t], [far.left, t]])
    return found._replace(marks=[Path(query.REASON, corner)])


def window_of(scene: Scene, thinnest: float) -> Window:
    """Room for the shifted copies. A tube far wider than the points may leave the picture."""
    points = scene.points
    if scene.ranges:
        return scene.ranges
    extent, equal = np.ptp(points, axis=0), _angles_matter(scene) and not scene.stretch
    reach = max(thinnest, scene.settings["epsilon"])
    if not is_shift(scene.settings):
        reach = min(reach, 3 * (extent.max() if equal else extent[1]) or reach)
    everything = np.vstack([points + [0, reach], points - [0, reach]])
    return Window.around(everything, padding=0.08, equal=equal)


def plane(scene: Scene, marks: list[Mark], window: Window) -> Panel:
    angles = _angles_matter(scene)
    return drawing.plane(scene, marks, window=window, regression=True, angles_matter=angles)


def _angles_matter(scene: Scene) -> bool:
    """Only the shift needs equal scales. The others keep them to compare, unless they squash."""
    width, height = np.ptp(scene.points, axis=0)
    squashed = height > 3 * width > 0 or width > 20 * height > 0
    return is_shift(scene.settings) or not (squashed or scene.stretch)


def line(
    window: Window, slope: float, intercept: float, role: Role, name_at: float = 0
) -> list[Mark]:
    """`name_at` is the share of the way along it at which the role's title stands."""
    normal = np.array([-slope, 1.0])
    place = drawing.place_on_line(window, normal, -intercept, name_at) if name_at else None
    label = [] if place is None else [Label(role, place, role.title)]
    return [*drawing.line(window, normal, -intercept, role), *label]


def edges(window: Window, slope: float, intercept: float, epsilon: float, role: Role) -> list[Mark]:
    return [m for side in (1, -1) for m in line(window, slope, intercept + side * epsilon, role)]


def tube(window: Window, points: Array, fit: Tube) -> list[Mark]:
    """The ε-tube, with its height marked just beyond the last point."""
    x = min(points[:, 0].max() + 0.04 * window.size[0], window.right - 0.04 * window.size[0])
    side = 1 if fit.slope * x + fit.intercept + fit.epsilon < window.top else -1
    start = np.array([x, fit.slope * x + fit.intercept])
    return [
        *edges(window, fit.slope, fit.intercept, fit.epsilon, roles.TUBE),
        Polygon(
            roles.TUBE_AREA, band_in(window, np.array([-fit.slope, 1]), -fit.intercept, fit.epsilon)
        ),
        *tubes.epsilon_arrow(start, side * fit.epsilon, window),
    ]


def thin_tube(window: Window, points: Array, fit: Tube, role: Role) -> list[Mark]:
    """The ε′-tube, with its height marked just before the first point."""
    x = max(points[:, 0].min() - 0.04 * window.size[0], window.left + 0.04 * window.size[0])
    start, arrow = np.array([x, fit.slope * x + fit.intercept]), replace(role, look="second")
    area = band_in(window.enlarged(1.1), np.array([-fit.slope, 1]), -fit.intercept, fit.epsilon)
    return [Polygon(role, area), *tubes.epsilon_arrow(start, fit.epsilon, window, arrow, "$ε′$")]


def slope_steps(points: Array, fit: Tube) -> list[Mark]:
    """A round step along x in the middle of the points, and how far the line rises over it."""
    run = round_up(float(np.ptp(points[:, 0])) / 3.3 or 1.0, 1)
    x, rise = points[:, 0].mean() - run / 2, fit.slope * run
    start = np.array([x, fit.slope * x + fit.intercept])
    corners = start + np.array([[0, 0], [run, 0], [run, rise]])
    return [
        Path(SLOPE_STEPS, corners),
        Label(SLOPE_STEPS, corners[:2].mean(axis=0), phrase("$x$ is off by #", number(run))),
        Label(
            SLOPE_STEPS, corners[1:].mean(axis=0), phrase("$f$ is off by #", number(abs(rise), 2))
        ),
    ]


def thinnest_marks(window: Window, thinnest: Tube, role: Role = THINNEST) -> list[Mark]:
    dashed = replace(role, look="third-dotted")
    return [
        *line(window, thinnest.slope, thinnest.intercept, role, 0.12),
        *edges(window, thinnest.slope, thinnest.intercept, thinnest.epsilon, dashed),
    ]


def comparisons(window: Window, points: Array, thinnest: Tube) -> list[Mark]:
    return thinnest_marks(window, thinnest) + line(
        window, *least_squares(points), LEAST_SQUARES, 0.88
    )
