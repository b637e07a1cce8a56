"""The loss against y f(x), with each point on the curve."""

from collections.abc import Mapping

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Role
from figures.view import Panel
from geometry.arrays import Array, Integers
from geometry.window import Window
from pages.losses.settings import NAMES, Loss
from scenes.phrases import phrase
from solvers.linear_losses import LOSS_OF_MARGIN
from teaching.marks import drawing
from teaching.optional import optional_panel

KEY = "loss"
ZERO_ONE = Role("zero-one", "0–1 loss", "thin")
# The curves span so many windows: the axes hold still in a drag, and the user may zoom out.
_REACH = 9


@optional_panel("the loss", KEY)
def loss_panel(loss: Loss, curves: Mapping[Loss, Role], margins: Array, labels: Integers) -> Panel:
    """The points stand on the curve of `loss`. `margins` are their yᵢf(xᵢ)."""
    on_the_curve = np.column_stack([margins, LOSS_OF_MARGIN[loss](margins)])
    # Whole numbers, so that the axes rest while a slider moves.
    left, right = np.floor(margins.min(initial=-2)), np.ceil(margins.max(initial=3))
    top = np.ceil(on_the_curve[:, 1].max(initial=3))
    room = 0.04 * (right - left)
    window = Window(left - room, right + room, -0.12 * top, 1.08 * top)
    wide = window.enlarged(_REACH)
    m = np.union1d(np.linspace(wide.left, wide.right, 60), np.linspace(left - 1, right + 1, 120))
    m = np.union1d(m, np.linspace(-2, 3, 41))
    marks: list[Mark] = [
        Path(ZERO_ONE, np.array([[wide.left, 1], [0, 1], [0, 0], [wide.right, 0]])),
        Label(ZERO_ONE, np.array([0.8 * left, 1]), "0–1 loss"),
        Path(roles.GUIDE, np.array([[1, 0], [1, wide.top]])),
        Label(roles.NOTE, np.array([left / 2, -0.06 * top]), "wrong side", centred=True),
        Label(roles.NOTE, np.array([right / 2, -0.06 * top]), "right side", centred=True),
    ]
    for name, role in curves.items():
        marks.append(Path(role, np.column_stack([m, LOSS_OF_MARGIN[name](m)])))
    return Panel(
        KEY,
        phrase("The * loss of each point", NAMES[loss]),
        [*marks, *drawing.class_points(on_the_curve, labels)],
        window=window,
        axis_names=("$y f(x)$", "loss"),
        equal=False,
        weight=0.8,
    )
