"""The kernel around the movable point x: as a field on the plane, and along a line through x."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.spatial.distance import cdist

from figures.contours import tracer
from figures.marks import Field, Handle, Label, Mark, Path, Points, Role
from figures.text import number
from figures.ticks import round_ticks
from figures.view import Panel
from geometry.arrays import Array
from geometry.feature_kernels import RBFSeries
from geometry.feature_space import FeatureSpace
from geometry.kernels import Kernel
from geometry.window import Window
from scenes.phrases import phrase
from teaching.optional import optional_marks, optional_panel

SHADING = Role("shading", "", "bar")
LEVELS = Role("levels", "level curves", "thin", pinnable=True)
GRIP = Role("x", "", "handle", given=True)
CUT = Role("cut", "", "guide")
CURVE = Role("curve", "", "accent")
PARTS = (Role("first-part", "$k_1$", "second-dashed"), Role("second-part", "$k_2$", "third-dotted"))
LIMIT = Role("limit", "the rbf", "margin")
# How many kernel values a field may take.
_BUDGET_IN_A_GESTURE = 600_000
_BUDGET = 5_000_000


@dataclass(frozen=True, eq=False)
class Surroundings:
    space: FeatureSpace
    x: Array
    distances: bool
    mean_square: float

    @property
    def name(self) -> str:
        if self.distances:
            return "‖φ(x) − φ(z)‖^2"
        return {"none": "k", "centred": "k_c", "normalised": "k_n"}[self.space.transform] + "(x, z)"

    def at(self, places: Array) -> Array:
        """NaN where the kernel overflows, or has no value."""
        if self.distances:
            values = self.space.squared_distance(self.x, places)
        else:
            values = self.space.similarity(self.x, places, self.mean_square)
        return np.where(np.abs(values) < 1e150, values, np.nan)

    def marks(self, window: Window, quick: bool) -> list[Mark]:
        return [*self._field(window, quick), Handle(GRIP, self.x, "x"), Label(GRIP, self.x, "$x$")]

    def cut(self, window: Window) -> Mark:
        """The line in the plane along which the profile is taken."""
        return Path(CUT, np.array([[window.left, self.x[1]], [window.right, self.x[1]]]))

    def _cost_of_a_node(self) -> int:
        """In kernel values."""
        if self.distances:
            return 32
        if self.space.transform == "centred":
            return max(len(self.space.points), 1)
        return 1

    @optional_marks("the shading")
    def _field(self, window: Window, quick: bool) -> list[Mark]:
        budget = _BUDGET_IN_A_GESTURE if quick else _BUDGET
        parts = len(list(self.space.kernel.walk()))
        affordable = np.sqrt(budget / self._cost_of_a_node() / parts)
        nodes = int(np.clip(affordable, 20, 56 if quick else 130))
        even = np.linspace(window.corners[0], window.corners[2], nodes).T
        across, up = (_closer_near(even[axis], self.x[axis]) for axis in (0, 1))
        values = self.at(np.stack(np.meshgrid(across, up), axis=-1).reshape(-1, 2))
        values = values.reshape(len(up), len(across))
        strongest = np.abs(np.nan_to_num(values)).max()
        if strongest <= 1e-200:
            return []
        shown = values[np.ix_(np.searchsorted(up, even[1]), np.searchsorted(across, even[0]))]
        shading = Field(replace(SHADING, title=f"${self.name}$"), window, 0.6 * shown / strongest)
        return [shading, *_level_curves(self, window, across, up, values)]

    @optional_panel("the profile", "profile")
    def profile(self, window: Window, axis_name: str) -> Panel:
        across = _closer_near(np.linspace(window.left, window.right, 160), self.x[0])
        line = np.column_stack([across, np.full(len(across), self.x[1])])
        curves = {CURVE: self.at(line)}
        for role, kernel in self._companions().items():
            space = replace(self.space, kernel=kernel)
            curves[role] = replace(self, space=space).at(line)
        # A part that grows without bound must not flatten the kernel's own curve.
        reach = 2 * np.abs(np.nan_to_num(curves[CURVE])).max() or np.inf
        heights = np.nan_to_num([*curves.values()]).clip(-reach, reach)
        low, high = min(0, heights.min()), max(0, heights.max())
        room = 0.1 * (high - low) if high - low > 1e-90 else 1.0
        marks: list[Mark] = [Path(CUT, np.array([[window.left, 0], [window.right, 0]]))]
        for role, values in curves.items():
            bounded = values.clip(low - 100 * room, high + 100 * room)
            marks.append(Path(role, np.column_stack([across, bounded])))
        value_at_x = self.at(self.x[None])[0]
        if np.isfinite(value_at_x):
            place = np.array([[self.x[0], value_at_x]])
            marks.append(Points(replace(GRIP, look="second"), place))
        return Panel(
            "profile",
            phrase("* on the dotted line", f"${self.name}$"),
            marks,
            window=Window(window.left, window.right, low - room, high + room),
            axis_names=(axis_name, ""),
            equal=False,
        )

    def _companions(self) -> dict[Role, Kernel]:
        kernel = self.space.kernel
        if self.space.transform == "centred":
            return {}
        if isinstance(kernel, RBFSeries):
            return {LIMIT: kernel.limit}
        # The rule combines the parts' plain values, not their cosines or distances.
        if self.distances or self.space.transform != "none":
            return {}
        return dict(zip(PARTS, kernel.parts().values(), strict=False))


def _closer_near(nodes: Array, place: float) -> Array:
    """Even nodes, and some more near one place, so that a narrow bump there is still drawn."""
    extra = place + (nodes[1] - nodes[0]) * np.array([-0.6, -0.25, -0.08, 0, 0.08, 0.25, 0.6])
    return np.union1d(nodes, extra[(extra > nodes[0]) & (extra < nodes[-1])])


@optional_marks("the contours")
def _level_curves(
    around: Surroundings, window: Window, across: Array, up: Array, values: Array
) -> list[Mark]:
    """Each is numbered near its top, if the points and the other numbers leave room."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    span = high - low
    if span <= 1e-9 * max(abs(low), abs(high)):
        return []
    curves_at = tracer(across, up, values)
    # x takes more room than a point: its name stands beside it.
    beside_x = around.x + 0.03 * window.size * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]])
    taken = np.vstack([around.space.points[:200], beside_x])
    marks: list[Mark] = []
    for level, _ in round_ticks(low + 0.02 * span, high - 0.02 * span, 5):
        curves = curves_at(level)
        if not curves:
            continue
        marks += [Path(LEVELS, curve) for curve in curves]
        for place in _roomy_places(window, max(curves, key=len), taken):
            # Where the kernel jumps, as a normalised one can, a curve is not at its level.
            if abs(around.at(place[None])[0] - level) < 0.005 * span:
                taken = np.vstack([taken, place])
                marks.append(Label(LEVELS, place, number(level, 6), centred=True))
                break
    return marks


def _roomy_places(window: Window, curve: Array, taken: Array) -> Array:
    """A few places on the curve that are clear of the taken ones, the highest inside first."""
    offsets = (curve - window.centre) / window.size
    outside = np.maximum(np.abs(offsets).max(axis=1) - 0.43, 0)
    room = cdist(offsets, (taken - window.centre) / window.size).min(axis=1)
    ranked = np.argsort(30 * outside - offsets[:, 1] - 20 * np.minimum(room, 0.07))
    return curve[ranked[room[ranked] > 0.045][:8]]
