"""The function as a vector, in two planes of its space, each true to scale; and the loss."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.function_space.function import Function, probe
from pages.function_space.graph import BOUND, WHOLE, F, H
from scenes.phrases import phrase
from solvers.losses import LOSSES
from teaching.marks import curves
from teaching.optional import optional_panel

BUMP = Role("probe", "", "second")
LOSS = Role("loss", "", "accent")
_ORIGIN = np.zeros(2)


@optional_panel("the angle", "angle")
def angle_panel(function: Function) -> Panel:
    """The plane through f and k(x, ·), with the bump along the first axis."""
    x = np.array([probe(function.scene)])
    if np.isnan(function.whole(x) + function.bump_norm(x)).any():
        return curves.blank("angle")
    length, norm = float(function.bump_norm(x)[0]), function.whole_norm
    along = float(np.clip(function.whole(x)[0] / length, -norm, norm)) if length else 0.0
    tip = np.array([along, np.sqrt(norm**2 - along**2)])
    role, name = (WHOLE, "f + h") if function.orthogonal else (F, "f")
    turn = np.linspace(0, np.pi, 60)
    reach = max(norm, length, 1e-90)
    marks: list[Mark] = [
        Path(roles.GUIDE, np.array([[-4 * reach, 0], [4 * reach, 0]])),
        Path(replace(BOUND, pinnable=False), norm * np.column_stack([np.cos(turn), np.sin(turn)])),
        Path(roles.GUIDE, np.array([tip, [along, 0]])),
        Points(replace(BUMP, look="second-dashed"), np.array([[along, 0]])),
        Path(BUMP, np.array([_ORIGIN, [length, 0]]), arrow=True),
        Label(
            BUMP, np.array([max(length / 2, 0.3 * reach), -0.16 * reach]), "$k(x, ·)$", centred=True
        ),
        *_arrow(role, _ORIGIN, tip, f"${name}$"),
    ]
    window = Window(-1.15 * reach, 1.15 * reach, -0.3 * reach, 1.2 * reach)
    value = f"({name})(x)" if function.orthogonal else "f(x)"
    return Panel("angle", f"Riesz: ${value} = ⟨{name}, k(x, ·)⟩$", marks, window=window)


@optional_panel("the triangle", "triangle")
def triangle_panel(function: Function) -> Panel:
    """The plane through f and h."""
    corner = np.array([function.norm, 0])
    tip = np.array([function.norm, function.amount])
    reach = max(function.norm, abs(function.amount), 1e-90)
    marks: list[Mark] = [
        Path(roles.GUIDE, np.array([[-8 * reach, 0], [8 * reach, 0]])),
        *_arrow(F, _ORIGIN, corner, "$f$", 0.5),
    ]
    if function.amount:
        side = 0.1 * min(function.norm, abs(function.amount))
        square = corner + side * np.array([[-1, 0], [-1, 1], [0, 1]]) * [1, np.sign(tip[1])]
        marks += _arrow(H, corner, tip, "$h$", 0.5) + _arrow(WHOLE, _ORIGIN, tip, "$f + h$", 0.55)
        marks.append(Path(replace(roles.GUIDE, look="thin"), square))
    return Panel(
        "triangle",
        "$‖f + h‖^2 = ‖f‖^2 + ‖h‖^2$",
        marks,
        window=Window.around(np.array([_ORIGIN, corner, tip]), padding=0.2),
        axis_names=("in the span of the bumps", "orthogonal"),
        below=True,
    )


@optional_panel("the loss", "loss")
def loss_panel(function: Function) -> Panel:
    """Each point on the graph of the loss."""
    scene = function.scene
    loss, t = LOSSES[scene.settings.loss], scene.points[:, 1]
    targets = loss.targets(t)
    if loss.classifies:
        axis, arguments = "$y f(x)$", targets * function.fitted
        reach = 2.0
    else:
        axis, arguments = "$f(x) − t$", function.fitted - t
        reach = 0.5 * np.abs(t).max() or 1.0
    reach = 1.15 * max(reach, float(np.abs(arguments).max()), 1e-45)
    across = np.union1d(np.linspace(-reach, reach, 81), [min(1, reach)])
    # Against this target, the loss is a function of the axis's own quantity.
    target = 1.0 if loss.classifies else 0.0
    curve = loss.value(np.full(len(across), target), across)
    places = np.column_stack([arguments, loss.value(targets, function.fitted)])
    return Panel(
        "loss",
        phrase("The * loss of each point", scene.settings.loss),
        [
            Path(LOSS, np.column_stack([across, curve])),
            Points(roles.POINTS, places, np.arange(len(t))),
        ],
        window=Window(-reach, reach, -0.08 * curve.max(), curve.max()),
        axis_names=(axis, ""),
        equal=False,
        below=True,
    )


def _arrow(role: Role, start: Array, end: Array, name: str, share: float = 1) -> list[Mark]:
    return [
        Path(role, np.array([start, end]), arrow=True),
        Label(role, start + share * (end - start), name),
    ]
