"""The separable share against n/d."""

import numpy as np
from scipy.special import bdtr

from figures import roles
from figures.marks import Label, Mark, Path, Points, Role
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from pages.cover.model import Census
from teaching.optional import optional_panel

FORMULA = Role("formula", "Cover's formula", "accent")
COUNTED = Role("counted", "counted here", "ring")
MANY = Role("many-weights", "", "thin")
MANY_WEIGHTS = 50


def _curve(d: int, reach: int) -> Array:
    """Cover's share against n/d: at every n up to 6d, and at the chart's right edge."""
    sizes = np.unique(np.append(np.arange(1, 6 * d + 1), reach * d))
    # C(n, d)/2ⁿ is the chance of fewer than d heads in n − 1 tosses.
    return np.column_stack([sizes / d, bdtr(np.minimum(d, sizes) - 1, sizes - 1, 0.5)])


@optional_panel("the chart", "share")
def share_panel(census: Census) -> Panel:
    n, d = census.labellings.shape[1], census.features.dimension
    reach = max(4, int(np.ceil(1.05 * n / d)))
    counted = np.array([n / d, census.count / len(census.labellings)])
    curve, steep = _curve(d, reach), _curve(MANY_WEIGHTS, reach)
    marks: list[Mark] = [
        Path(roles.GUIDE, np.array([[0, 0.5], [2, 0.5], [2, -0.08]])),
        Path(MANY, steep),
        Path(FORMULA, curve),
        Points(FORMULA, curve[: 6 * d], sizes=np.full(6 * d, 0.55)),
        Points(COUNTED, counted[None]),
        Label(FORMULA, curve[3 * d - 1], f"$d = {d}$"),
        Label(MANY, steep[84], f"$d = {MANY_WEIGHTS}$"),
    ]
    return Panel(
        "share",
        "",
        marks,
        window=Window(0, reach, -0.08, 1.1),
        axis_names=("points for each weight, $n/d$", "separable share"),
        equal=False,
        ticks=(None, [(0, "0"), (0.5, "0.5"), (1, "1")]),
        below=True,
    )
