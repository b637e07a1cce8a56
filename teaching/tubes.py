"""What the regression lessons draw and tabulate alike."""

import math
from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Polygon, Role, Segments
from figures.text import number
from geometry.arrays import Array, spread
from geometry.shift import DOWN, UP, shifted
from geometry.window import Window
from scenes.widgets import Scale

NO_POINTS = "There is nothing to fit yet. Click on the plane to add some points."
COPIES = Role("copies", "shifted copies", "faint-points")
EPSILON = replace(roles.TUBE, look="vector", pinnable=False)


def tube(x: Array, f: Array, epsilon: float, role: Role = roles.TUBE) -> list[Mark]:
    """The edges f ± ε over the places x. The standard tube is also shaded."""
    upper, lower = (np.column_stack([x, f + side * epsilon]) for side in (1, -1))
    area = [Polygon(roles.TUBE_AREA, np.vstack([upper, lower[::-1]]))] if role == roles.TUBE else []
    return [Path(role, upper), Path(role, lower), *area] if epsilon > 0 else []


def epsilon_arrow(start: Array, epsilon: float, window: Window, role: Role = EPSILON) -> list[Mark]:
    """An arrow of height ε, which may be negative, if there is room to see it."""
    if abs(epsilon) < 0.03 * window.size[1]:
        return []
    ends = np.array([start, start + [0, epsilon]])
    text = "$ε$" if epsilon > 0 else "$−ε$"
    return [Path(role, ends, arrow=True), Label(role, ends.mean(axis=0), text)]


def copies(points: Array, epsilon: float) -> list[Mark]:
    """Up and Down, each named beside its outermost point."""
    at, labels = shifted(points, epsilon)
    marks: list[Mark] = []
    for side, name in ((UP, "Up"), (DOWN, "Down")):
        own = at[labels == side]
        marks += [
            Points(COPIES, own, np.arange(len(own)), of=side),
            Label(replace(COPIES, look="note"), own[np.argmax(side * own[:, 1])], name, of=side),
        ]
    return marks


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
