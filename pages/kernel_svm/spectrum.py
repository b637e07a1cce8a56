"""The eigenvalues that a repair sets to 0, beside the ones that it keeps."""

import numpy as np

from figures import roles
from figures.marks import Label, Mark, Path, Polygon, Role
from figures.text import number
from figures.view import Panel
from geometry.arrays import Array
from geometry.window import Window
from teaching.optional import optional_panel

KEPT = Role("kept-eigenvalues", "", "bar")
DROPPED = Role("dropped-eigenvalues", "eigenvalues set to 0", "slack")
_BARS_AT_EACH_END = 10


@optional_panel("the spectrum", "spectrum")
def spectrum_panel(eigenvalues: Array) -> Panel:
    """Both ends of a falling spectrum whose last value is negative."""
    ends = _BARS_AT_EACH_END
    shown = np.r_[eigenvalues[eigenvalues > 0][:ends], 0, eigenvalues[eigenvalues < 0][-ends:]]
    low, high = float(shown[-1]), float(shown[0])
    room = 0.15 * (high - low)
    window = Window(-1, len(shown), low - room, high + room)
    marks: list[Mark] = [
        Polygon(
            KEPT if value > 0 else DROPPED, Window(place - 0.35, place + 0.35, 0, value).corners
        )
        for place, value in enumerate(shown.tolist())
        if value
    ]
    marks += [
        Path(roles.GUIDE, np.array([[window.left, 0], [window.right, 0]])),
        Label(DROPPED, np.array([len(shown) - 1, low]), number(low, 3)),
    ]
    return Panel(
        "spectrum",
        "The largest and the lowest eigenvalues of $H K H$",
        marks,
        window=window,
        equal=False,
        ticks=((), None),
    )
