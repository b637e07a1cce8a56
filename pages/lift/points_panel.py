"""The points themselves, in the plane or on a line, with the boundary that the lift gives them."""

from collections.abc import Callable

import numpy as np

from figures import roles
from figures.marks import Field, Handle, Label, Mark, Role
from figures.view import Panel
from geometry.arrays import Array
from geometry.lifts import FeatureMap, FormulaLift
from pages.lift import levels
from pages.lift.model import Lifted
from pages.lift.settings import Settings
from scenes.scene import Scene
from solvers.functions import on_grid
from teaching.marks import drawing, number_line
from teaching.optional import optional_marks

CENTRE = Role("centre", "", "handle", given=True)
_SHADE_NODES = 48
# On a number line, under the points and the margin.
_GRIP_HEIGHT = -1.6


def points_panel(scene: Scene[Settings], model: Lifted) -> Panel:
    lift, marks = model.lift, []
    if classifier := model.classifier:
        draw_f = _over_the_line if scene.on_a_line else _over_the_plane
        marks += draw_f(scene, lift, lambda points: model.decision(classifier, points))
        marks += drawing.support_rings(scene.points, classifier.alpha)
    if not isinstance(lift, FormulaLift) and lift.name == "bump":
        centre = np.array([*lift.centre, _GRIP_HEIGHT][:2])
        marks += [Handle(CENTRE, centre, "centre"), Label(CENTRE, centre, "centre")]
    return drawing.plane(scene, marks, title="The points")


@optional_marks("the contours")
def _over_the_plane(
    scene: Scene[Settings], lift: FeatureMap, f: Callable[[Array], Array]
) -> list[Mark]:
    window = scene.window()
    shade = on_grid(f, *window.axes(_SHADE_NODES))
    return [
        Field(roles.FIELD, window, 0.6 * np.tanh(shade)),
        *levels.curves(window, lift, f, 70 if scene.quick else 160),
    ]


@optional_marks("the curve")
def _over_the_line(
    scene: Scene[Settings], lift: FeatureMap, f: Callable[[Array], Array]
) -> list[Mark]:
    return number_line.decision_marks(levels.graph(scene, lift, f))
