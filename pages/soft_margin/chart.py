"""Width and total slack against C."""

from dataclasses import replace

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array, spread
from geometry.window import Window
from pages.soft_margin.settings import Settings, penalty_scale
from scenes.scene import Scene
from teaching.optional import optional_panels
from teaching.penalty import sets_C

WIDTH_CURVE = Role("chart", "", "accent")
SLACK_CURVE = Role("chart", "", "slack")


@optional_panels("the chart", "chart")
def chart_panels(scene: Scene[Settings], rows: Array | None, now: Array | None) -> list[Panel]:
    """`rows` and `now` are from `chart_row`: along the slider, and at the scene's own C.

    The axes come from the scene and not from the curves, so that they hold still.
    """
    scale = penalty_scale(scene)
    left, right = np.log10([scale.low, scale.high]).tolist()
    table = np.empty((0, 3)) if rows is None else rows
    if now is not None:
        # A stroke out to a C beyond the slider would pass for values that were never solved.
        if left <= now[0] <= right:
            table = np.vstack([table, now])
        left, right = min(left, now[0] - 0.3), max(right, now[0] + 0.3)
    table = table[np.argsort(table[:, 0])]
    widest = 2.0 ** np.ceil(np.log2(4 * spread(scene.points)))
    most_slack = 1.05 * max(1, len(scene.labels))
    panels = []
    for column, name, top, role in (
        (1, "Width", widest, WIDTH_CURVE),
        (2, "Total slack $Σξ_i$", most_slack, SLACK_CURVE),
    ):
        window = Window(left, right, -0.04 * top, top)
        marks: list[Mark] = []
        if rows is not None:
            curve = table[np.isfinite(table[:, column])][:, [0, column]]
            marks.append(Path(role, np.minimum(curve, [np.inf, 50 * top])))
        if now is not None:
            marks += _current(window, now[[0, column]], role)
        panels.append(
            Panel(
                f"chart-{column}",
                name,
                marks,
                window=window,
                axis_names=("$C$", ""),
                equal=False,
                log=(True, False),
                picks=("C" if sets_C(scene.settings) else None, None),
                weight=0.55,
                below=column == 2,
            )
        )
    return panels


def _current(window: Window, place: Array, role: Role) -> list[Mark]:
    upright = Path(roles.GUIDE, np.array([[place[0], window.bottom], [place[0], window.top]]))
    if place[1] > window.top:
        top = np.array([place[0], 0.9 * window.top])
        return [upright, Label(roles.NOTE, top, f"↑ {number(place[1], 3)}")]
    return [upright, Points(replace(role, look="points"), place[None])]
