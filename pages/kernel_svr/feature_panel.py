"""The ε-shift in feature space, seen in the plane of w and t."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Polygon
from figures.view import Panel, Prediction
from geometry.shift import FeatureShift
from geometry.window import Window
from pages.kernel_svr.settings import Settings
from scenes.scene import Scene
from solvers.numerics.hinge import Optimum
from teaching import query
from teaching.marks import drawing, tubes
from teaching.optional import optional_panel

_TITLE = "Feature space, seen from the side"
_ALONG_W = "position along $w$"
# Equal scales are given up where they would leave the points less than this share of a side.
_LEAST_SHARE = 0.12
# The copies of more points than this would hide their hulls.
_COPIED_UP_TO = 60


@optional_panel("feature space", "features")
def feature_panel(
    scene: Scene[Settings],
    window: Window,
    fit: Optimum,
    shift: FeatureShift,
    prediction: Prediction | None,
) -> Panel:
    points = shift.points
    shown = _window(window, shift)
    share = float(np.ptp(points[:, 0])) / shown.size[1]
    equal = not scene.stretch and _LEAST_SHARE < share < 1 / _LEAST_SHARE

    # Far enough to cross the panel, however much equal scales widen it.
    reach = shown.size[0] + (3 * shown.size[1] if equal else 0)
    h = shown.centre[0] + np.array([-reach, reach])
    f = fit.norm * h + fit.decision.mean()
    middle = (shift.c + shift.d) / 2
    marks: list[Mark] = [
        *drawing.class_points(points, scene.labels),
        *tubes.rings(points, fit.g),
        *tubes.fit_and_tube(h, f, scene.settings.epsilon),
    ]
    if len(points) <= _COPIED_UP_TO:
        marks += tubes.copies(points, shift.epsilon, named=False)
    marks += [
        *drawing.closest_pair(shift.c, shift.d),
        *_named_hulls(shift),
        *tubes.hulls(points, shift.epsilon, role=roles.FULL_HULL),
        *drawing.line(
            shown.enlarged(30) if equal else shown,
            np.array([-fit.norm, 1]),
            fit.norm * middle[0] - middle[1],
            roles.BISECTOR,
        ),
    ]
    if prediction:
        along = (prediction.value - fit.decision.mean()) / fit.norm
        marks += query.image(np.array([along, prediction.value]), prediction)
    return _panel(scene, marks, shown, equal)


def _named_hulls(shift: FeatureShift) -> list[Mark]:
    """Each name stands on the side of its hull that faces away from the fit."""
    marks = [*tubes.hulls(shift.points, shift.epsilon, shift.mu, roles.REDUCED_HULL)]
    for hull in [mark for mark in marks if isinstance(mark, Polygon)]:
        side = hull.of or 0
        reach = side * hull.at @ (shift.c - shift.d)
        # An edge is often parallel to the fit. Rounding must not choose between its ends.
        outermost = hull.at[reach >= reach.max() - 1e-9 * np.ptp(reach)]
        rightmost = outermost[np.argmax(outermost[:, 0])]
        marks.append(Label(hull.role, rightmost, tubes.SIDE_NAMES[side], of=side))
    return marks


def without_direction(scene: Scene[Settings], window: Window) -> Panel:
    """With w = 0 there is no plane to draw."""
    shown = Window(-1, 1, window.bottom, window.top)
    note = Label(roles.NOTE, shown.centre, "$w = 0$ has no direction", centred=True)
    return replace(_panel(scene, [note], shown, False), distorted=False)


def _panel(scene: Scene[Settings], marks: list[Mark], window: Window, equal: bool) -> Panel:
    names = _ALONG_W, drawing.axis_names(scene, drawing.REGRESSION_AXES)[1]
    return Panel(
        "features", _TITLE, marks, window=window, axis_names=names, equal=equal, distorted=not equal
    )


def _window(plane: Window, shift: FeatureShift) -> Window:
    """As high as the plane, so that a point only moves sideways, unless a copy would be lost."""
    around = Window.around(shift.points, equal=False)
    t = shift.points[:, 1]
    reach = shift.epsilon + 0.04 * (np.ptp(t) + 2 * shift.epsilon)
    bottom, top = min(plane.bottom, t.min() - reach), max(plane.top, t.max() + reach)
    return Window(around.left, around.right, float(bottom), float(top))
