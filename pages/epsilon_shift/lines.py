"""Lines t = ax + b and their tubes, as marks and read-outs. `svr` draws with them too."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Polygon, Role
from figures.text import number, rounded_up
from figures.view import Prediction
from geometry.arrays import Array, round_up
from geometry.lines import band_in
from geometry.window import Window
from pages.epsilon_shift.model import Baselines
from pages.epsilon_shift.settings import ShiftSettings
from scenes.scene import Scene
from solvers.shift import Bisector
from solvers.tubes import Tube
from teaching import query
from teaching.marks import drawing, tubes

THINNEST = Role("thinnest", "thinnest tube", "third")
LEAST_SQUARES = Role("least-squares", "least squares", "second-dashed")


def least_epsilon(thinnest: Tube) -> str:
    """ε_min, rounded up so that a tube of the height shown does hold every point."""
    return rounded_up(thinnest.epsilon)


def matching_epsilon(bisector: Bisector, thinnest: Tube) -> float:
    """ε′ to show. A tube that holds every point must not be rounded to less than ε_min."""
    match = bisector.match
    return max(match.epsilon, round_up(thinnest.epsilon, 4)) if match.C is None else match.epsilon


def readouts(fit: Tube, points: Array) -> list[tuple[str, str]]:
    return [
        ("slope $a$", number(fit.slope)),
        ("intercept $b$", tubes.height(fit.intercept, points)),
    ]


def prediction(scene: Scene[ShiftSettings], window: Window, fit: Tube) -> Prediction | None:
    """With the way to read it off: up from the x axis to the line, and across to the t axis."""
    answer = query.by_value(scene, fit.f)
    x = scene.settings.query
    if answer is None or x is None:
        return None
    t = answer.value
    far = window.enlarged(4)
    corner = np.array([[x, far.bottom], [x, t], [far.left, t]])
    return answer._replace(marks=[Path(query.REASON, corner)])


def window_with_copies(scene: Scene[ShiftSettings], reach: float, equal: bool) -> Window:
    """The user's ranges, or else room for a copy of each point `reach` above and below it."""
    if scene.ranges:
        return scene.ranges
    copies = np.vstack([scene.points + [0, reach], scene.points - [0, reach]])
    return scene.on_squares(Window.around(copies, padding=0.08, equal=equal))


def line(
    window: Window, slope: float, intercept: float, role: Role, name_at: float = 0
) -> list[Mark]:
    """`name_at` is the share of the way along it at which the role's title stands."""
    normal = np.array([-slope, 1.0])
    place = drawing.place_on_line(window, normal, -intercept, name_at) if name_at else None
    marks = drawing.line(window, normal, -intercept, role)
    if place is not None:
        marks.append(Label(role, place, role.title))
    return marks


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
    start = np.array([x, fit.slope * x + fit.intercept])
    arrow = replace(role, look="second")
    area = band_in(window.enlarged(1.1), np.array([-fit.slope, 1]), -fit.intercept, fit.epsilon)
    return [Polygon(role, area), *tubes.epsilon_arrow(start, fit.epsilon, window, arrow, "$ε′$")]


def thinnest_marks(window: Window, thinnest: Tube, role: Role = THINNEST) -> list[Mark]:
    dashed = replace(role, look="third-dotted")
    return [
        *line(window, thinnest.slope, thinnest.intercept, role, name_at=0.12),
        *edges(window, thinnest.slope, thinnest.intercept, thinnest.epsilon, dashed),
    ]


def baseline_marks(window: Window, baselines: Baselines) -> list[Mark]:
    slope, intercept = baselines.least_squares
    least_squares = line(window, slope, intercept, LEAST_SQUARES, name_at=0.88)
    return thinnest_marks(window, baselines.thinnest) + least_squares
