"""The kernel trick on two small points: φ(x)·φ(z) by way of the lift, and (x·z)² without it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from figures import roles
from figures.marks import Handle, Label, Mark, Path, Role
from figures.text import number
from figures.view import AnyPanel, Panel, Space, View
from geometry.arrays import Array
from geometry.discs import Disc
from geometry.lifts import Lift
from geometry.solids import box_around
from geometry.window import Window
from pages.kernel_svm.settings import Settings
from scenes.scene import Scene
from teaching.marks import drawing, space_drawing

PAIR = Role("pair", "", "second")
GRIP = Role("pair", "", "handle")
_RESULT = replace(roles.NOTE, look="accent")
_LIFT = Lift("quadratic")
_FARTHEST = 9
# Nearly the lift's own, so that its cone is recognised.
_CAMERA = (0.5, -2.0, 0.35)


@dataclass(frozen=True)
class Pair:
    """Whole coordinates, so that every printed number is exact."""

    x: tuple[int, int]
    z: tuple[int, int]

    @classmethod
    def of(cls, scene: Scene[Settings]) -> "Pair":
        places = np.round([scene.settings.pair_x, scene.settings.pair_z])
        x, z = np.clip(places, -_FARTHEST, _FARTHEST).astype(int).tolist()
        return cls(tuple(x), tuple(z))

    @property
    def places(self) -> Array:
        return np.array([self.x, self.z], dtype=float)

    @property
    def dot(self) -> int:
        return self.x[0] * self.z[0] + self.x[1] * self.z[1]

    @property
    def lifted_terms(self) -> tuple[int, int, int]:
        """Of φ(x)·φ(z), one for each feature."""
        (x1, x2), (z1, z2) = self.x, self.z
        return x1**2 * z1**2, 2 * (x1 * x2) * (z1 * z2), x2**2 * z2**2


def with_worked_example(scene: Scene[Settings], view: View) -> View:
    """The lift and the two sums take the place of all panels but the plane."""
    pair = Pair.of(scene)
    plane = view.panels[0]
    x, z = pair.places
    grips = [
        _grip(scene.window(), "pair_x", scene.settings.pair_x, x),
        _grip(scene.window(), "pair_z", scene.settings.pair_z, z),
    ]
    arrows = _arrows(pair.places, ("$x$", "$z$"))
    panels: list[AnyPanel] = [
        replace(plane, marks=[*plane.marks, *arrows, *grips], weight=0.9),
        _space(scene, pair),
        _working(pair),
    ]
    prediction = view.prediction
    if prediction:
        prediction = prediction._replace(marks=(), panels=())
    view = replace(
        view,
        panels=panels,
        prediction=prediction,
        hint="Drag a green diamond. It jumps to whole numbers, so you can check both sums.",
        readouts=[
            ("$φ(x) · φ(z)$", number(sum(pair.lifted_terms), 9)),
            ("$(x · z)^2$", number(pair.dot**2, 9)),
            *view.readouts,
        ],
        prominent=2,
    )
    if view.status != "solved":
        return view
    return replace(
        view,
        message=view.values.get("withheld")
        or "The lift is $φ(x) = (x_1^2, √2 x_1 x_2, x_2^2)$. For an inner product, multiply the "
        "matching coordinates, and add the results.",
        summary="The kernel trick for two points $x$ and $z$: their inner product after the "
        "quadratic lift $φ$ is the square of their inner product before it.",
    )


def _grip(window: Window, setting: str, dragged_to: list[float], rounded: Array) -> Handle:
    """It jumps to whole numbers, unless that would take it out of sight."""
    return Handle(GRIP, rounded if window.contains(rounded) else np.array(dragged_to), setting)


def _arrows(tips: Array, names: Sequence[str]) -> list[Mark]:
    arrows = [Path(PAIR, np.array([0 * tip, tip]), arrow=True) for tip in tips if tip.any()]
    return [*arrows, *(Label(PAIR, tip, name) for tip, name in zip(tips, names, strict=True))]


def _space(scene: Scene[Settings], pair: Pair) -> Space:
    reach = np.linalg.norm(scene.points, axis=1).max(initial=1).clip(max=_FARTHEST)
    radius = max(reach, np.linalg.norm(pair.places, axis=1).max())
    # Half of the disc covers the whole cone.
    sheet = _LIFT(Disc(np.zeros(2), np.full(2, radius), np.zeros(2), sweep=np.pi).grid(6, 24))
    marks = [
        *space_drawing.surface(sheet, every=(2, 4)),
        *drawing.class_points(_LIFT(scene.points), scene.labels),
        *_arrows(_LIFT(pair.places), ("$φ(x)$", "$φ(z)$")),
    ]
    return Space(
        "lift",
        "The quadratic lift",
        marks,
        box=box_around(sheet.reshape(-1, 3), padding=0.02, equal=False),
        axis_names=("$x_1^2$", "$√2 x_1 x_2$", "$x_2^2$"),
        camera=_CAMERA,
        weight=1.1,
    )


def _working(pair: Pair) -> Panel:
    (x1, x2), (z1, z2) = ((_factor(first), _factor(second)) for first, second in (pair.x, pair.z))
    first, *others = pair.lifted_terms
    terms = str(first) + "".join(f" {'−' if term < 0 else '+'} {abs(term)}" for term in others)
    lines = {
        0: (PAIR, f"$x = {_listed(pair.x)}$"),
        1: (PAIR, f"$z = {_listed(pair.z)}$"),
        2.6: (roles.NOTE, "With the lift:"),
        3.6: (roles.NOTE, f"$φ(x) = {_lifted(pair.x)}$"),
        4.6: (roles.NOTE, f"$φ(z) = {_lifted(pair.z)}$"),
        5.6: (_RESULT, f"$φ(x) · φ(z) = {terms} = {sum(pair.lifted_terms)}$"),
        7.2: (roles.NOTE, "Without it:"),
        8.2: (roles.NOTE, f"$x · z = {x1} · {z1} + {x2} · {z2} = {number(pair.dot)}$"),
        9.2: (_RESULT, f"$(x · z)^2 = {_factor(pair.dot)}^2 = {pair.dot**2}$"),
    }
    marks = [
        Label(role, np.array([0, -depth]), text, placed=(1, 0))
        for depth, (role, text) in lines.items()
    ]
    return Panel(
        "working",
        "Two ways to one number",
        marks,
        window=Window(-0.01, 1, -10.2, 1),
        equal=False,
        axes=False,
        weight=0.9,
    )


def _factor(value: int) -> str:
    return f"({number(value)})" if value < 0 else str(value)


def _listed(point: tuple[int, int]) -> str:
    return f"({number(point[0])}, {number(point[1])})"


def _lifted(point: tuple[int, int]) -> str:
    mixed = point[0] * point[1]
    middle = {0: "0", 1: "√2", -1: "−√2"}.get(mixed, f"{number(mixed)}√2")
    return f"({point[0] ** 2}, {middle}, {point[1] ** 2})"
