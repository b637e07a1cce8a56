"""What the regression lessons draw and tabulate alike."""

import math
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number
from geometry.arrays import Array, spread
from geometry.hulls import reduced_hull
from geometry.shift import DOWN, UP, shifted
from geometry.window import Window
from scenes.widgets import Scale
from teaching.marks.drawing import area_between
from teaching.optional import optional_marks

NO_POINTS = "There is nothing to fit yet. Click on the plane to add some points."
COPIES = Role("copies", "shifted copies", "small-points")
SIDE_NAMES = {UP: "Up", DOWN: "Down"}
EPSILON = replace(roles.TUBE, look="vector", pinnable=False)


def fit_and_tube(x: Array, f: Array, epsilon: float) -> list[Mark]:
    """The curve f over the places x, and the shaded tube f ± ε."""
    middle, upper, lower = (np.column_stack([x, f + side * epsilon]) for side in (0, 1, -1))
    marks: list[Mark] = [Path(roles.FIT, middle)]
    if epsilon > 0:
        marks += [Path(roles.TUBE, upper), Path(roles.TUBE, lower)]
        marks += area_between(roles.TUBE_AREA, upper, lower)
    return marks


def epsilon_arrow(
    start: Array, epsilon: float, window: Window, role: Role = EPSILON, name: str = "$ε$"
) -> list[Mark]:
    """An arrow of length ε, downwards if ε is negative, where there is room to see it."""
    if abs(epsilon) < 0.03 * window.size[1] or np.isnan(start).any():
        return []
    ends = np.array([start, start + [0, epsilon]])
    return [Path(role, ends, arrow=True), Label(role, ends.mean(axis=0), name)]


def copies(points: Array, epsilon: float, named: bool = True) -> list[Mark]:
    """Up and Down, each named beside its outermost point."""
    at, labels = shifted(points, epsilon)
    marks: list[Mark] = []
    for side, name in SIDE_NAMES.items():
        own = at[labels == side]
        marks.append(Points(COPIES, own, np.arange(len(own)), of=side))
        if named:
            outermost = own[np.argmax(side * own[:, 1])]
            marks.append(Label(replace(COPIES, look="note"), outermost, name, of=side))
    return marks


@optional_marks("the hulls")
def hulls(points: Array, epsilon: float, mu: float = 1.0, role: Role = roles.HULL) -> list[Polygon]:
    """The hulls of Up and Down at cap μ, which are one shape moved. Too small a μ leaves none."""
    if len(points) * mu < 1 - 1e-9:
        return []
    outline = reduced_hull(points, mu)
    return [Polygon(role, outline + [0, side * epsilon], of=side) for side in (UP, DOWN)]


def rings(points: Array, beta: Array) -> list[Mark]:
    """The support vectors. A tube can have many, and then their rings are drawn tighter."""
    used = np.flatnonzero(beta)
    if len(used) == 0:
        return []
    growth = min(0.55, 3 / len(used))
    sizes = 0.85 + growth * np.sqrt(np.abs(beta[used]) / np.abs(beta).max())
    return [Points(roles.SUPPORT, points[used], sizes=sizes)]


def slack_strokes(points: Array, fitted: Array, epsilon: float) -> list[Mark]:
    """From each point outside the tube to its edge. The longest is named."""
    slack = slacks(points, fitted, epsilon)
    outside = np.flatnonzero(slack)
    if len(outside) == 0:
        return []
    edges = points - np.outer(np.sign(points[:, 1] - fitted) * slack, [0, 1])
    ends = np.stack([points, edges], axis=1)
    return [
        Segments(roles.SLACK, ends[outside]),
        Label(roles.SLACK, ends[np.argmax(slack)].mean(axis=0), "$ξ$"),
    ]


def slacks(points: Array, fitted: Array, epsilon: float) -> Array:
    excess = np.abs(points[:, 1] - fitted) - epsilon
    return np.where(excess > _tolerance(points), excess, 0.0)


def tube_table(points: Array, fitted: Array, epsilon: float) -> dict[str, Array | list[str]]:
    errors = points[:, 1] - fitted
    excess, tolerance = np.abs(errors) - epsilon, _tolerance(points)
    places = np.select(
        [excess > tolerance, excess >= -tolerance],
        ["outside the tube", "on its edge"],
        "inside the tube",
    )
    return {
        "$f(x)$": fitted,
        "$t − f(x)$": errors,
        "slack $ξ$": slacks(points, fitted, epsilon),
        "role": places.tolist(),
    }


def height(value: float, points: Array) -> str:
    """A value of t, written as 0 if it is only rounding beside the targets."""
    return number(value if abs(value) > 1e-9 * spread(points[:, 1:]) else 0)


def epsilon_scale(points: Array, share: float, *marks: tuple[float, str]) -> Scale:
    """Up to a round number past a share of the targets' range, so that it seldom moves."""
    reach = share * (float(np.ptp(points[:, 1])) or 1.0)
    decade = 10.0 ** math.floor(math.log10(reach))
    return Scale(0, next(decade * k for k in (1, 2, 3, 5, 10) if decade * k >= reach), marks)


def _tolerance(points: Array) -> float:
    targets = points[:, 1:]
    return 1e-6 * spread(targets) + 1e-15 * float(np.abs(targets).max())
